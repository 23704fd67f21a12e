//! The entries on how a game begins and ends.

use super::{KeyWriter, throw};
use crate::diagnostic::count;
use crate::ir::{Cell, Finish, MAX_PLAYERS, Overshoot};
use crate::render::icons::Icon;
use crate::render::words::{capitalised, small, spaced};

impl KeyWriter<'_> {
    pub(super) fn beginning(&mut self) {
        let (rules, settings) = (self.rules, &self.rules.settings);
        let players = match (*settings.players.start(), *settings.players.end()) {
            (1, MAX_PLAYERS) => String::new(),
            (fewest, MAX_PLAYERS) => format!("For {fewest} or more players. "),
            (fewest, most) if fewest == most => format!("For {}. ", count(most, "player")),
            (fewest, most) => format!("For {fewest} to {most} players. "),
        };
        let start = if settings.start == Cell(0) { "at the start".into() } else { format!("on {}", settings.start) };
        let unless = if rules.tables.thrown.is_empty() { "" } else { ", unless a rule below names other dice" };
        let throw = throw(rules, rules.dice) + unless;
        let take_turns =
            if *settings.players.end() == 1 { capitalised(&throw) } else { format!("Take turns to {throw}") };
        let pieces =
            if settings.pieces > 1 { format!("with {} pieces each ", small(settings.pieces)) } else { String::new() };
        self.add(Some(Icon::Flag), format!("{players}Begin {pieces}{start}. {take_turns}"));
        if let Some(pattern) = rules.enter {
            let leave = if settings.pieces > 1 { "for a piece to leave" } else { "to leave" };
            self.add(None, format!("you must roll {} {leave} the start", rules.pattern(pattern)));
        }
        for counter in &rules.counters {
            let (name, low, high) = (spaced(&counter.name), counter.bounds.start(), counter.bounds.end());
            let keeper = if counter.shared { "all players share one" } else { "keep your own" };
            self.add(None, format!("{keeper} {name} count, from {low} to {high}. It begins at {}", counter.initial));
        }
    }

    pub(super) fn ending(&mut self) {
        let settings = &self.rules.settings;
        let (goal, last) = (settings.goal, settings.last);
        let has_several = settings.pieces > 1;
        let past = match settings.overshoot {
            Overshoot::Stay if has_several => "it cannot take the roll".into(),
            Overshoot::Win if has_several => "it is home all the same".into(),
            Overshoot::Stay => "stay where you are".into(),
            Overshoot::Bounce => "count the extra steps backwards".into(),
            Overshoot::Win => "you finish all the same".into(),
            Overshoot::Goto(Cell(0)) => "go back to the start".into(),
            Overshoot::Goto(cell) => format!("go to {cell}"),
        };
        let who = if has_several { "a piece" } else { "you" };
        self.add(None, format!("if a move would take {who} past {last}, {past}"));
        let finish =
            |whose| if has_several { format!("bring all {whose} pieces to {goal}") } else { format!("land on {goal}") };
        let (is_alone, first) = (*settings.players.end() == 1, format!("the first player to {}", finish("their")));
        let text = match settings.finish {
            _ if is_alone => format!("{} to win", finish("your")),
            Finish::First => format!("{first} wins"),
            Finish::Round => {
                format!("{first} wins, but the round is played out, and all who finish in it share the win")
            }
            Finish::All => format!("{first} wins, and the others play on for places"),
        };
        self.add(Some(Icon::Cup), text);
        let Some(rounds) = settings.rounds.map(|rounds| count(rounds, "round")) else { return };
        let ahead = if has_several { "whose pieces’ cells add up to most" } else { "who is furthest ahead" };
        self.add(None, match settings.finish {
            _ if is_alone => format!("you have {rounds} to do it"),
            Finish::All => format!("the game stops after {rounds}. The places that are left go in order, from the player {ahead}"),
            _ => format!("the game stops after {rounds}. If nobody has finished, the player {ahead} wins; a tie shares the win"),
        });
    }
}
