//! Weighs the rest of one roll, within an allowance of work.

use std::cell::Cell;

use crate::engine::{Engine, Offer, Pile, Query, Responder, Seat, State};
use crate::explore::{Lookahead, Node, RollResult, Weighing, Worth};
use crate::ir::{Dice, DiceId};
use crate::play::Generator;
use crate::script::Script;

/// The work that is left.
pub(super) struct WorkLeft(pub Cell<u64>);

impl WorkLeft {
    #[inline]
    pub fn spend(&self, work: u64) -> Option<()> {
        let left = self.0.get().checked_sub(work);
        self.0.set(left.unwrap_or(0));
        left.map(drop)
    }
}

pub(super) struct RollWeigher {
    lookahead: Lookahead,
    tree: Vec<Node>,
    leaves: Vec<Worth>,
    weighing: Weighing,
}

impl RollWeigher {
    pub fn new(engine: Engine) -> RollWeigher {
        RollWeigher { lookahead: Lookahead::new(engine), tree: vec![], leaves: vec![], weighing: Weighing::default() }
    }

    /// `None` if the allowance runs out, or `score` gives up.
    #[inline]
    pub fn weigh(
        &mut self,
        from: &State,
        so_far: &mut Script,
        margin: f64,
        allowance: &WorkLeft,
        mut score: impl FnMut(&RollResult) -> Option<Worth>,
    ) -> Option<&Weighing> {
        self.leaves.clear();
        self.lookahead.expand(from, so_far, &mut self.tree, |outcome| {
            allowance.spend(outcome.work)?;
            self.leaves.push(score(&outcome)?);
            Some(())
        })?;
        self.weighing.weigh(&self.tree, &self.leaves, margin);
        Some(&self.weighing)
    }

    /// For a roll that can go too many ways: each option's mean value when the rest is played at random.
    /// An option that the allowance leaves untried is worth least.
    pub fn sample(
        &mut self,
        from: &State,
        (so_far, options): (&mut Script, usize),
        allowance: &WorkLeft,
        mut score: impl FnMut(&RollResult) -> Option<f64>,
    ) -> Vec<Worth> {
        const MOST_TRIES: u64 = 2000;
        let mut sums = vec![(0.0, 0.0); options];
        // Every option meets the same luck, so that what is left of the difference is its own.
        let _ = (0..MOST_TRIES).try_for_each(|seed| {
            sums.iter_mut().enumerate().try_for_each(|(option, (sum, tries))| {
                let then = &mut Playout { option: Some(option), generator: Generator::new(seed) };
                *sum += self.lookahead.sample(from, so_far, then, |outcome| {
                    allowance.spend(outcome.work)?;
                    score(&outcome)
                })?;
                *tries += 1.0;
                Some(())
            })
        });
        sums.into_iter().map(|(sum, tries)| Worth::of(if tries > 0.0 { sum / tries } else { f64::MIN })).collect()
    }
}

/// Takes one option, and then plays at random.
struct Playout {
    option: Option<usize>,
    generator: Generator,
}

impl Responder for Playout {
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Responder::throw(&mut self.generator, seat, id, dice, faces)
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Responder::answer(&mut self.generator, question)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        self.option.take().or_else(|| Responder::choose(&mut self.generator, offer))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        self.generator.draw(pile)
    }
}
