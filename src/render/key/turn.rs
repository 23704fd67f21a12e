//! The entries on what is thrown, which piece moves, and what a roll sets off.

use super::KeyWriter;
use super::words::{Trigger, Words};
use crate::ir::{Cell, CellSet, DiceId, Handler, MoveRule, Trait};
use crate::language::say;
use crate::render::icons::Icon;

impl<'a> KeyWriter<'a> {
    pub(super) fn turn(&mut self) {
        self.preparing();
        self.rolling(&self.rules.handlers.throw, Trigger::Throw);
        self.picking();
        self.rolling(&self.rules.handlers.roll, Trigger::Roll);
    }

    pub(super) fn throw_and_move(&self, id: DiceId) -> String {
        let dice = self.rules.dice(id);
        self.words.throw(if dice.deck.is_some() { "draw-and-move" } else { "throw-and-move" }, dice, &[])
    }

    /// Which dice are thrown, and what comes before that.
    fn preparing(&mut self) {
        let rules = self.rules;
        for (at, dice) in rules.dice_at.iter().filter(|(at, _)| !at.is_empty()) {
            self.dice_at(at, *dice);
        }
        let mut throwing = 0;
        for handler in &rules.handlers.before_roll {
            self.before_roll(handler);
            throwing += usize::from(self.writer.consequences.throws);
        }
        if throwing > 1 {
            self.add(None, say!(self.words, "last-throw-counts"));
        }
    }

    pub(super) fn dice_at(&mut self, at: &CellSet, dice: DiceId) {
        let (cells, throw) = (self.words.any_cell(at), self.throw_and_move(dice));
        self.add(Some(Icon::Die), say!(self.words, "dice-at", cells, throw));
    }

    pub(super) fn before_roll(&mut self, handler: &'a Handler) {
        let heading = match &handler.cells {
            Some(at) => say!(self.words, "before-roll-at", cells = self.words.any_cell(at)),
            None => say!(self.words, "before-roll"),
        };
        self.handler(die_mark(handler), heading, handler, Trigger::Other);
    }

    fn picking(&mut self) {
        let rules = self.rules;
        let has_several = rules.settings.pieces > 1;
        if has_several {
            let has_home = rules.board.is_home(rules.board.goal);
            self.add(None, say!(self.words, if has_home { "pick-a-piece" } else { "pick-any-piece" }));
        }
        self.move_rules(&rules.forbidden, "forbidden", Trigger::Pick);
        self.move_rules(&rules.impassable, "impassable", Trigger::Pass);
        if rules.forbidden.len() + rules.impassable.len() > 0 {
            let may_go_on = rules.traits.has_any(&[Trait::ActsOnThrow, Trait::MovesExtra]);
            self.add(None, say!(self.words, if may_go_on { "no-move-lost" } else { "no-move" }));
        }
        if has_several {
            self.move_rules(&rules.compulsory, "compulsory", Trigger::Pick);
            (rules.compulsory.len() > 1).then(|| self.add(None, say!(self.words, "earlier-comes-first")));
        }
    }

    pub(super) fn move_rules(&mut self, list: &[MoveRule], id: &str, trigger: Trigger) {
        let words = Words::new(self.rules, trigger);
        for MoveRule { condition, text, .. } in list {
            match text {
                Some(text) => self.quote(None, text),
                None => self.push(None, words.condition(condition).reworded(|condition| say!(words, id, condition))),
            }
        }
    }

    pub(super) fn rolling(&mut self, handlers: &'a [Handler], trigger: Trigger) {
        let rules = self.rules;
        for handler in handlers {
            let cells = handler.cells.as_ref().map(|at| self.words.any_cell(at));
            let roll = handler.pattern.map(|pattern| rules.pattern(pattern).in_words(self.words.language));
            let heading = match (roll, cells) {
                (None, None) => say!(self.words, "on-any-roll"),
                (None, Some(cells)) => say!(self.words, "on-any-roll-at", cells),
                (Some(roll), None) => say!(self.words, "on-roll", roll),
                (Some(roll), Some(cells)) => say!(self.words, "on-roll-at", roll, cells),
            };
            let heading = match handler.times {
                1 => heading,
                count => say!(self.words, "in-a-row", heading, count),
            };
            let heading =
                if trigger == Trigger::Throw { say!(self.words, "even-without-a-move", heading) } else { heading };
            self.handler(die_mark(handler), heading, handler, trigger);
        }
    }
}

/// The mark on the cells that a handler of rolls names. The start has none.
fn die_mark(handler: &Handler) -> Option<Icon> {
    handler.cells.as_ref().is_some_and(|at| at.iter().any(|cell| cell > Cell(0))).then_some(Icon::Die)
}
