//! What people at the table see: the board with its pieces, where everybody stands, and hints.

use std::collections::HashSet;

use crate::Advice;
use crate::cli::output::GOOD;
use crate::cli::render::terminal_width;
use crate::ir::{Finish, Rules};
use crate::language::{Language, say};
use crate::play::{CardsLeft, Choice, Player, Table};
use crate::render::{Piece, Terminal};
use crate::source::{one_line, printable};

/// The board, if it fits in the terminal, a line for each player, and one for the round and the decks.
pub(super) fn position(table: &Table) -> String {
    let (players, rules) = (table.players(), table.rules());
    let routes = rules.board.routes();
    let side = |seat| routes.side(seat, players.len());
    let (mut standings, mut on_board) = (String::new(), vec![]);
    for ((seat, player), token) in players.iter().enumerate().zip(tokens(&players, rules)) {
        let piece = |cell, count| Piece { token: token.clone(), seat, routes, side: side(seat), cell, count };
        standings += &standing(player, &piece(player.position, 1), rules);
        let stacks = player.pieces.chunk_by(|a, b| a == b).filter(|_| !player.out);
        on_board.extend(stacks.map(|stack| piece(stack[0], stack.len())));
    }
    let terminal = Terminal::new(rules, terminal_width(rules));
    let viewer = side(table.next_player().unwrap_or(0));
    let board = terminal.map(|terminal| terminal.board(&Default::default(), &on_board, viewer)).unwrap_or_default();
    board + &standings + &round_and_decks(table, &players)
}

/// Initials if they tell the players apart, and else their seats. On a map, where a cell follows, those are letters.
fn tokens(players: &[Player], rules: &Rules) -> Vec<String> {
    let initial =
        |player: &Player| Some(player.name.chars().find(|first| first.is_alphabetic())?.to_uppercase().to_string());
    let initials = players.iter().map(initial).collect::<Option<Vec<String>>>();
    let letters = ('A'..='Z').map(String::from).take(players.len()).collect::<Vec<_>>();
    initials
        .filter(|initials| initials.iter().collect::<HashSet<_>>().len() == players.len())
        .or(Some(letters).filter(|letters| rules.board.map.is_some() && letters.len() == players.len()))
        .unwrap_or_else(|| (1..=players.len()).map(|seat| seat.to_string()).collect())
}

/// Empty once the game is over.
fn round_and_decks(table: &Table, players: &[Player]) -> String {
    let is_played_out = table.rules().settings.finish == Finish::Round && players.iter().any(|one| one.rank.is_some());
    let language = table.language();
    let round = match table.round() {
        _ if is_played_out => Some(say!(language, "last-round")),
        round => round.map(|(round, last)| say!(language, "round-of", round, last)),
    };
    let deck = |left: CardsLeft| {
        let deck = table.rules().deck(left.id).shown_name();
        say!(language, "deck-left", deck = printable(&one_line(&deck)), count = left.total())
    };
    let facts: Vec<String> = round.into_iter().chain(table.decks().map(deck)).collect();
    if facts.is_empty() || table.next_player().is_none() { String::new() } else { facts.join(" ") + "\n" }
}

/// Where several pieces are. Their numbers are in letters, so as not to be taken for cells.
fn whereabouts(pieces: &[u32], rules: &Rules) -> String {
    let (start, goal) = (Some(rules.board.start.0), Some(rules.board.goal).filter(|&goal| rules.board.is_home(goal)));
    let goal = goal.map(|goal| goal.0);
    let under_way: Vec<u32> = pieces.iter().copied().filter(|&cell| ![start, goal].contains(&Some(cell))).collect();
    let (language, mut parts) = (rules.settings.language, vec![]);
    if !under_way.is_empty() {
        let pile =
            |pile: &[u32]| if pile.len() > 1 { format!("{} (×{})", pile[0], pile.len()) } else { pile[0].to_string() };
        let cells = language.all_of(under_way.chunk_by(|a, b| a == b).map(pile));
        parts.push(say!(language, "pieces-on", count = under_way.len(), cells));
    }
    for (cell, id) in [(start, "pieces-at-start"), (goal, "pieces-home")] {
        let (count, place) = (
            pieces.iter().filter(|&&piece| Some(piece) == cell).count(),
            if parts.is_empty() { "first" } else { "later" },
        );
        parts.extend((count > 0).then(|| say!(language, id, count, place)));
    }
    say!(language, "standing-pieces", pieces = parts.join(", "))
}

fn standing(player: &Player, piece: &Piece, rules: &Rules) -> String {
    let language = rules.settings.language;
    let mut facts = vec![match (player.rank, player.position) {
        _ if player.out => say!(language, "standing-out"),
        (Some(1), _) => say!(language, "standing-won"),
        (Some(rank), _) => say!(language, "standing-rank", rank),
        _ if player.pieces.len() > 1 => whereabouts(&player.pieces, rules),
        (None, 0) => say!(language, "standing-start"),
        (None, cell) => say!(language, "standing-on", cell),
    }];
    facts.extend((player.skip > 0).then(|| say!(language, "standing-skip", count = player.skip)));
    facts.extend(player.held_until.as_ref().map(|until| say!(language, "standing-held", until)));
    facts.extend(player.counters.iter().map(|(name, value)| format!("{} {value}", name.replace('_', " "))));
    format!("{} {}\n", piece.painted(), printable(&format!("{} {}", one_line(&player.name), facts.join(", "))))
}

/// The best options first, with what is known of each.
pub(super) fn ranking(choice: &Choice, ranking: &[Advice], language: Language) -> String {
    const MOST_SHOWN: usize = 10;
    let is_risky = ranking.iter().any(|advice| advice.turns.is_none() || advice.win.is_some_and(|win| win < 0.9995));
    let is_of_numbers = super::input::reads_as_numbers(choice);
    let line = |advice: &Advice| {
        let name = match is_of_numbers {
            true if choice.picks_piece && advice.choice == 0 => say!(language, "hint-piece-at-start"),
            true if choice.picks_piece => say!(language, "hint-piece", cell = advice.text),
            true => advice.text.clone(),
            false => format!("{} ({})", one_line(&advice.text), advice.choice),
        };
        let odds = match (advice.win, advice.value) {
            (Some(win), _) => is_risky.then(|| say!(language, "hint-win", percent = format!("{:.1}", 100.0 * win))),
            (None, edge) => edge.map(|edge| say!(language, "hint-edge", percent = format!("{:+.1}", 100.0 * edge))),
        };
        let turns = advice.turns.map(|turns| say!(language, "hint-turns", turns = format!("{turns:.1}")));
        let facts: Vec<String> = odds.into_iter().chain(turns).collect();
        let facts = if facts.is_empty() { String::new() } else { format!(": {}", facts.join(", ")) };
        let verdict = match advice.best {
            true => format!("{GOOD}{}{GOOD:#}", say!(language, "hint-best")),
            false => say!(language, "hint-then"),
        };
        format!("  {verdict}  {}{facts}\n", printable(&name))
    };
    let more = ranking.len().saturating_sub(MOST_SHOWN);
    let rest = (more > 0).then(|| format!("  {}\n", say!(language, "hint-more", count = more)));
    ranking.iter().take(MOST_SHOWN).map(line).chain(rest).collect()
}
