//! Follows the engine through one roll, and writes down all that the roll turns on.

use std::cell::RefCell;

use super::known::{CROWD, NOBODY, OwnId, Read, SOMEBODY, Step};
use crate::engine::{Fact, Look, Offer, Pile, Query, Responder, Seat, Sink};
use crate::ir::{Dice, DiceId};
use crate::play::Generator;
use crate::simulate::draws::{faces_of, throws_of};

/// A roll that turns on more is not kept.
pub(super) const LONGEST_PATH: usize = 8;

/// The table before the roll.
pub(super) struct Before<'a> {
    /// Each other player, their cell and their own state.
    pub others: &'a [(Seat, u16, OwnId)],
    /// Which values the shared counters have, among how many; `None` if those are too many to keep rolls by.
    pub common: Option<(u32, u32)>,
}

#[derive(Default)]
pub(super) struct Trace {
    /// It stops where the roll needs the whole table.
    pub path: Vec<Read>,
    pub needs_table: bool,
    /// The one other player whom it looked at.
    pub met: Option<Seat>,
}

impl Trace {
    fn add(&mut self, step: Step, found: Option<(u32, u32)>) {
        match found.filter(|_| !self.needs_table && self.path.len() < LONGEST_PATH) {
            Some((found, among)) => self.path.push(Read { step, found, among }),
            None => self.needs_table = true,
        }
    }

    pub fn has(&self, step: Step) -> bool {
        self.path.iter().any(|read| read.step == step)
    }
}

pub(super) struct Tracer<'a> {
    pub trace: &'a RefCell<Trace>,
    pub before: Before<'a>,
}

impl Sink for Tracer<'_> {
    fn tell(&mut self, fact: Fact) {
        let Fact::Looked(look) = fact else { return };
        let mut trace = self.trace.borrow_mut();
        match look {
            _ if trace.needs_table => {}
            Look::Own(_) | Look::Origin => {}
            Look::Everybody | Look::Rivals | Look::Others(..) | Look::Seat => trace.needs_table = true,
            Look::Common if trace.has(Step::Common) => {}
            Look::Common => trace.add(Step::Common, self.before.common),
            Look::Company(cell) | Look::Occupants(cell) if trace.has(Step::Occupant(cell.0 as u16)) => {}
            Look::Company(cell) | Look::Occupants(cell) => {
                let mut there = self.before.others.iter().filter(|other| u32::from(other.1) == cell.0);
                let step = Step::Occupant(cell.0 as u16);
                match (there.next(), there.next()) {
                    (None, _) => trace.add(step, Some((NOBODY, SOMEBODY))),
                    (Some(&(seat, _, own)), None) if trace.met.is_none() => {
                        trace.met = Some(seat);
                        trace.add(step, Some((SOMEBODY + u32::from(own), SOMEBODY)));
                    }
                    _ => {
                        trace.add(step, Some((CROWD, SOMEBODY)));
                        trace.needs_table = true;
                    }
                }
            }
        }
    }
}

/// The roll's own throw; then the replies that were drawn while it was looked up; then new ones.
pub(super) struct Replies<'a> {
    pub trace: &'a RefCell<Trace>,
    pub throw: Option<u16>,
    pub drawn: &'a [u32],
    pub generator: &'a mut Generator,
    /// How many have been answered.
    pub questions: u64,
}

impl Responder for Replies<'_> {
    fn throw(&mut self, _: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        if let Some(throw) = self.throw.take() {
            faces_of(throw.into(), dice, faces);
            return Some(());
        }
        let draw =
            |throws| self.drawn.split_off_first().copied().unwrap_or_else(|| self.generator.below(throws) as u32);
        let throw = throws_of(dice).map(draw);
        match throw {
            Some(throw) => faces_of(throw, dice, faces),
            None => Generator::throw(self.generator, dice, faces),
        }
        self.trace.borrow_mut().add(Step::Throw(id), throw.zip(throws_of(dice).map(|throws| throws as u32)));
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        self.questions += 1;
        let drawn = self.drawn.split_off_first().map(|&yes| yes == 1);
        let yes = drawn.unwrap_or_else(|| Generator::answer(self.generator, question.percent));
        self.trace.borrow_mut().add(Step::Answer(question.percent), Some((yes.into(), 2)));
        Some(yes)
    }

    fn choose(&mut self, _: &Offer) -> Option<usize> {
        unreachable!("this path does not carry choices")
    }

    fn draw(&mut self, _: &Pile) -> Option<usize> {
        unreachable!("this path does not carry cards")
    }
}
