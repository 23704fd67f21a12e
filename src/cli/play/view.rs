//! What people at the table see: the board with its pieces, where everybody stands, and hints.

use std::collections::HashSet;

use crate::Advice;
use crate::cli::output::GOOD;
use crate::cli::render::terminal_width;
use crate::diagnostic::count;
use crate::play::{Choice, Player, Table};
use crate::render::{Piece, Terminal};
use crate::source::{one_line, printable};

/// The board, if it fits in the terminal, and a line for each player.
pub(super) fn position(table: &Table) -> String {
    let players = table.players();
    let pieces = pieces(&players);
    let standings: String = players.iter().zip(&pieces).map(|(player, piece)| standing(player, piece)).collect();
    let on_board: Vec<Piece> = pieces.into_iter().filter(|piece| !players[piece.seat].out).collect();
    let terminal = Terminal::new(table.rules(), terminal_width(table.rules()));
    terminal.map(|terminal| terminal.board(&Default::default(), &on_board)).unwrap_or_default() + &standings
}

/// Initials if they tell the players apart, and else their seats.
fn pieces(players: &[Player]) -> Vec<Piece> {
    let initial =
        |player: &Player| Some(player.name.chars().find(|first| first.is_alphabetic())?.to_uppercase().to_string());
    let initials = players.iter().map(initial).collect::<Option<Vec<String>>>();
    let tokens = initials
        .filter(|initials| initials.iter().collect::<HashSet<_>>().len() == players.len())
        .unwrap_or_else(|| (1..=players.len()).map(|seat| seat.to_string()).collect());
    tokens.into_iter().enumerate().map(|(seat, token)| Piece { token, seat, cell: players[seat].position }).collect()
}

fn standing(player: &Player, piece: &Piece) -> String {
    let mut facts = vec![match (player.rank, player.position) {
        _ if player.out => "is out".into(),
        (Some(1), _) => "has won".into(),
        (Some(rank), _) => format!("has finished at rank {rank}"),
        (None, 0) => "is at the start".into(),
        (None, cell) => format!("is on {cell}"),
    }];
    facts.extend((player.skip > 0).then(|| format!("misses {}", count(player.skip, "turn"))));
    facts.extend(player.held_until.as_ref().map(|until| format!("held until {until}")));
    facts.extend(player.counters.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " "))));
    format!("{} {}\n", piece.painted(), printable(&format!("{} {}", one_line(&player.name), facts.join(", "))))
}

/// The best options first, with what is known of each.
pub(super) fn ranking(choice: &Choice, ranking: &[Advice]) -> String {
    const MOST_SHOWN: usize = 10;
    let is_risky = ranking.iter().any(|advice| advice.turns.is_none() || advice.win.is_some_and(|win| win < 0.9995));
    let is_of_numbers = super::typed::reads_as_numbers(choice);
    let line = |advice: &Advice| {
        let name = match is_of_numbers {
            true => advice.text.clone(),
            false => format!("{} ({})", one_line(&advice.text), advice.choice),
        };
        let win = advice.win.filter(|_| is_risky).map(|win| format!("{:.1}% to win", 100.0 * win));
        let edge = advice.value.filter(|_| advice.win.is_none());
        let win = win.or(edge.map(|value| format!("{:+.1}% in wins less losses", 100.0 * value)));
        let facts: Vec<String> =
            win.into_iter().chain(advice.turns.map(|turns| format!("{turns:.1} turns to go"))).collect();
        let facts = if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", ")) };
        let verdict = if advice.best { format!("{GOOD}best{GOOD:#}") } else { "then".into() };
        format!("  {verdict}  {}{facts}\n", printable(&name))
    };
    let rest = ranking.len().checked_sub(MOST_SHOWN + 1).map(|rest| format!("  and {} more\n", rest + 1));
    ranking.iter().take(MOST_SHOWN).map(line).chain(rest).collect()
}
