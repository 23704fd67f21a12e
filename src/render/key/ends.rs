//! The entries on how a game begins and ends.

use super::KeyWriter;
use crate::ir::{Cell, Finish, MAX_PLAYERS, Overshoot};
use crate::language::{say, spaced};
use crate::render::icons::Icon;

impl KeyWriter<'_> {
    pub(super) fn beginning(&mut self) {
        let (rules, settings, words) = (self.rules, &self.rules.settings, &self.words);
        let players = match (*settings.players.start(), *settings.players.end()) {
            (1, MAX_PLAYERS) => None,
            (fewest, MAX_PLAYERS) => Some(say!(words, "for-players-from", fewest)),
            (fewest, count) if fewest == count => Some(say!(words, "for-players", count)),
            (fewest, most) => Some(say!(words, "for-players-between", fewest, most)),
        };
        let begin = if self.rules.board.start == Cell(0) { "begin-at-start" } else { "begin-on" };
        let begin = say!(words, begin, cell = self.rules.board.start, count = settings.pieces);
        let throw = self.throw_and_move(rules.dice);
        let throw = if rules.tables.thrown.is_empty() { throw } else { say!(words, "unless-other-dice", throw) };
        let turns = if *settings.players.end() == 1 { throw } else { say!(words, "take-turns", throw) };
        self.add_sentences(Some(Icon::Flag), players.into_iter().chain([begin, turns]));
        if let Some(pattern) = rules.enter {
            self.add(None, say!(self.words, "enter", roll = rules.pattern(pattern).in_words(settings.language)));
        }
        for counter in &rules.counters {
            let (name, low, high) = (spaced(&counter.name), counter.bounds.start(), counter.bounds.end());
            let kept = say!(self.words, if counter.shared { "counter-shared" } else { "counter-own" }, name, low, high);
            self.add_sentences(None, [kept, say!(self.words, "counter-begins", value = counter.initial)]);
        }
    }

    pub(super) fn ending(&mut self) {
        let settings = &self.rules.settings;
        let then = match self.rules.board.overshoot {
            Overshoot::Stay => say!(self.words, "overshoot-stay"),
            Overshoot::Bounce => say!(self.words, "overshoot-bounce"),
            Overshoot::Win => say!(self.words, "overshoot-win"),
            Overshoot::Goto(Cell(0)) => say!(self.words, "overshoot-start"),
            Overshoot::Goto(cell) => say!(self.words, "go-to", cell),
        };
        self.add(None, say!(self.words, "overshoot", last = self.rules.board.last, then));
        let (win, limit) = match settings.finish {
            _ if *settings.players.end() == 1 => ("win-alone", "limit-alone"),
            Finish::First => ("win-first", "limit-winner"),
            Finish::Round => ("win-round", "limit-winner"),
            Finish::All => ("win-all", "limit-places"),
        };
        self.add(Some(Icon::Cup), say!(self.words, win, goal = self.rules.board.goal));
        settings.rounds.into_iter().for_each(|count| self.add(None, say!(self.words, limit, count)));
    }
}
