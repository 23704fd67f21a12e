//! The ways that one roll can go on, from any state and any point in the roll. No state is stored.

use super::branching::Branching;
use super::walk::TRANSITION_WORK;
use super::{Budget, Node, Unwatched};
use crate::engine::{Engine, Halt, Offer, Pile, Query, Responder, Rolled, Seat, Silence, Sink, State};
use crate::ir::{Dice, DiceId};
use crate::script::Script;

/// What working out the throws of one set of dice may cost.
const CLASSIFYING_WORK: u64 = 3_000_000;

pub(crate) struct Lookahead {
    engine: Engine,
    branching: Branching<'static>,
}

/// The replies that a roll has had, and then others.
struct Continuing<'a, R>(&'a mut Script, &'a mut R);

impl<R: Responder> Responder for Continuing<'_, R> {
    #[inline]
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Responder::throw(self.0, seat, id, dice, faces).or_else(|| self.1.throw(seat, id, dice, faces))
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Responder::answer(self.0, question).or_else(|| self.1.answer(question))
    }

    #[inline]
    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        Responder::choose(self.0, offer).or_else(|| self.1.choose(offer))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        Responder::draw(self.0, pile).or_else(|| self.1.draw(pile))
    }
}

/// How a roll went: the state after it and what it did; or the state before it and `None`, if it met a fault.
pub(crate) struct RollResult<'a> {
    pub state: &'a State,
    pub rolled: Option<&'a Rolled>,
    pub work: u64,
}

impl Lookahead {
    pub fn new(engine: Engine) -> Lookahead {
        let budget = Budget { work: CLASSIFYING_WORK, states: 0, monitor: &Unwatched };
        let mut branching = Branching::new(engine.rules(), budget);
        branching.gives_impossible_answers = false;
        Lookahead { engine, branching }
    }

    /// Lists the tree of all that can follow `so_far` in the roll from a state, and shows `visit` each leaf.
    /// `None` if `visit` gives up, or some dice have too many throws.
    #[inline]
    pub fn expand(
        &mut self,
        from: &State,
        so_far: &mut Script,
        tree: &mut Vec<Node>,
        mut visit: impl FnMut(RollResult) -> Option<()>,
    ) -> Option<()> {
        tree.clear();
        self.engine.state_mut().copy_from(from);
        self.branching.first_path();
        loop {
            self.branching.budget.work = CLASSIFYING_WORK;
            let result = self.engine.roll_inline(&mut Continuing(so_far, &mut self.branching), &mut Silence);
            let turns = result.as_ref().map_or(0, |rolled| rolled.turns);
            self.show_and_undo(result, so_far, &mut visit)?;
            self.branching.grow(tree, turns);
            if !self.branching.next_path() {
                return Some(());
            }
        }
    }

    /// Plays the roll from a state in one way after another, until `visit` returns `false`. `sink` hears each way first.
    /// One that throws dice with too many throws to list is shown as if it met a fault.
    pub fn try_each<S: Sink>(&mut self, from: &State, sink: &mut S, mut visit: impl FnMut(&mut S, RollResult) -> bool) {
        self.engine.state_mut().copy_from(from);
        self.branching.first_path();
        loop {
            self.branching.budget.work = CLASSIFYING_WORK;
            let result = self.engine.roll(&mut self.branching, sink);
            let work = self.work() + (CLASSIFYING_WORK - self.branching.budget.work) + self.branching.forks() as u64;
            let goes_on = visit(sink, RollResult { state: self.engine.state(), rolled: result.as_ref().ok(), work });
            self.engine.state_mut().undo();
            if !goes_on || !self.branching.next_path() {
                return;
            }
        }
    }

    /// Of the latest roll.
    #[inline]
    fn work(&self) -> u64 {
        2 * TRANSITION_WORK + self.engine.work() + self.engine.state().slots().len() as u64 / 8
    }

    /// Plays one way of going on, for a roll that has too many to list.
    pub fn sample<T>(
        &mut self,
        from: &State,
        so_far: &mut Script,
        then: &mut impl Responder,
        visit: impl FnOnce(RollResult) -> Option<T>,
    ) -> Option<T> {
        self.engine.state_mut().copy_from(from);
        let result = self.engine.roll(&mut Continuing(so_far, then), &mut Silence);
        self.show_and_undo(result, so_far, visit)
    }

    #[inline]
    fn show_and_undo<T>(
        &mut self,
        result: Result<Rolled, Halt>,
        so_far: &mut Script,
        visit: impl FnOnce(RollResult) -> Option<T>,
    ) -> Option<T> {
        so_far.go_back();
        let (state, work) = (self.engine.state(), self.work());
        let seen = match &result {
            Err(Halt::Lacking) => None,
            result => visit(RollResult { state, rolled: result.as_ref().ok(), work }),
        };
        self.engine.state_mut().undo();
        seen
    }
}
