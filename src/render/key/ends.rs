//! The entries on how a game begins and ends.

use super::KeyWriter;
use crate::ir::{Cell, CellSet, Counter, Finish, MAX_PLAYERS, Overshoot, Routes};
use crate::language::{say, spaced};
use crate::render::icons::Icon;

impl KeyWriter<'_> {
    pub(super) fn beginning(&mut self) {
        self.starting();
        self.routes();
        self.entering();
        self.rules.counters.iter().for_each(|counter| self.counter(counter));
    }

    pub(super) fn starting(&mut self) {
        let (rules, settings, words) = (self.rules, &self.rules.settings, &self.words);
        let players = match (*settings.players.start(), *settings.players.end()) {
            (1, MAX_PLAYERS) => None,
            (fewest, MAX_PLAYERS) => Some(say!(words, "for-players-from", fewest)),
            (fewest, count) if fewest == count => Some(say!(words, "for-players", count)),
            (fewest, most) => Some(say!(words, "for-players-between", fewest, most)),
        };
        let (board, first) = (&rules.board, &settings.first_cells);
        let usual = if first.contains(&board.start) { board.start } else { first[first.len() - 1] };
        let begin = if usual == Cell(0) { "begin-at-start" } else { "begin-on" };
        let begin = say!(words, begin, cell = usual, count = settings.pieces);
        let elsewhere: Vec<_> = first.iter().rev().filter(|&&cell| cell != usual).collect();
        let some = (!elsewhere.is_empty()).then(|| {
            say!(words, "begin-some-on", count = elsewhere.len(), cells = settings.language.all_of(elsewhere.iter()))
        });
        let throw = self.throw_and_move(rules.dice);
        let throw = if rules.tables.thrown.is_empty() { throw } else { say!(words, "unless-other-dice", throw) };
        let turns = if *settings.players.end() == 1 { throw } else { say!(words, "take-turns", throw) };
        self.add_sentences(Some(Icon::Flag), players.into_iter().chain([begin]).chain(some).chain([turns]));
    }

    pub(super) fn routes(&mut self) {
        let (board, settings) = (&self.rules.board, &self.rules.settings);
        if board.routes() != Routes::Shared && *settings.players.end() > 1 {
            let sit_opposite = board.routes() == Routes::Turned && settings.players.contains(&2);
            let sentences = ["own-routes"].into_iter().chain(sit_opposite.then_some("two-sit-opposite"));
            self.add_sentences(None, Vec::from_iter(sentences.map(|id| say!(self.words, id))));
        }
    }

    pub(super) fn entering(&mut self) {
        let (rules, board, settings) = (self.rules, &self.rules.board, &self.rules.settings);
        if let Some(pattern) = rules.enter {
            self.add(None, say!(self.words, "enter", roll = rules.pattern(pattern).in_words(settings.language)));
        }
        board.entry.into_iter().for_each(|cell| self.add(None, say!(self.words, "enter-at", cell)));
    }

    pub(super) fn counter(&mut self, counter: &Counter) {
        let (name, low, high) = (spaced(&counter.name), counter.bounds.start(), counter.bounds.end());
        let kept = say!(self.words, if counter.shared { "counter-shared" } else { "counter-own" }, name, low, high);
        self.add_sentences(None, [kept, say!(self.words, "counter-begins", value = counter.initial)]);
    }

    pub(super) fn ending(&mut self) {
        self.overshooting();
        self.winning();
    }

    pub(super) fn overshooting(&mut self) {
        let (board, has_home) = (&self.rules.board, self.rules.board.is_home(self.rules.board.goal));
        let then = match self.rules.board.overshoot {
            Overshoot::Stay => say!(self.words, "overshoot-stay"),
            Overshoot::Bounce => say!(self.words, "overshoot-bounce"),
            Overshoot::Win if !has_home => say!(self.words, "go-to", cell = board.last),
            Overshoot::Win => say!(self.words, "overshoot-win"),
            Overshoot::Goto(Cell(0)) => say!(self.words, "overshoot-start"),
            Overshoot::Goto(cell) => say!(self.words, "go-to", cell),
        };
        self.add(None, say!(self.words, "overshoot", last = self.rules.board.last, then));
    }

    pub(super) fn winning(&mut self) {
        let (board, settings) = (&self.rules.board, &self.rules.settings);
        let (win, limit) = match settings.finish {
            _ if *settings.players.end() == 1 => ("win-alone", "limit-alone"),
            Finish::First => ("win-first", "limit-winner"),
            Finish::Round => ("win-round", "limit-winner"),
            Finish::All => ("win-all", "limit-places"),
        };
        let goal = self.words.any_cell(&CellSet::new(vec![(board.goal.0, board.last_goal.0)]));
        if !board.is_home(board.goal) && settings.pieces > 1 {
            self.add(None, say!(self.words, "goal-range", cells = goal));
        }
        self.add(Some(Icon::Cup), say!(self.words, win, goal));
        settings.rounds.into_iter().for_each(|count| self.add(None, say!(self.words, limit, count)));
    }
}
