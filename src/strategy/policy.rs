//! How every seat chooses in every state, which turns a game into a Markov chain.

use super::best::{BestPlay, GameGraph, Values};
use super::chooser::Preference;
use super::skill::{Skill, check_solvable};
use crate::engine::Seat;
use crate::error::Error;
use crate::explore::{StateId, Walk, expand};

pub(crate) struct Policy {
    skills: Vec<Skill>,
    /// If any seat plays `best`.
    pub values: Option<Values>,
}

impl Policy {
    /// A fault that any choices can reach is an error, here or when the policy is followed.
    /// If any seat plays `best`, where that leads comes with it.
    pub fn new(walk: &mut Walk, skills: &[Skill]) -> Result<(Policy, Option<BestPlay>), Error> {
        let preferences: Vec<_> = skills.iter().copied().map(Preference::of).collect();
        let (mut values, mut play) = (None, None);
        if preferences.iter().any(Option::is_none) {
            check_solvable(skills.len())?;
            let budget = walk.budget();
            (values, play) = Some(BestPlay::solve(GameGraph::explore(walk, &preferences)?, budget)?).unzip();
            walk.lift_work_limit();
        } else if skills.contains(&Skill::Greedy) {
            let mut from = 0;
            while from < walk.len() {
                expand(walk, from as StateId, |_| true)?;
                from += 1;
            }
            walk.lift_work_limit();
        }
        Ok((Policy { skills: skills.into(), values }, play))
    }

    pub fn preference(&self, seat: Seat) -> Preference<'_> {
        Preference::of(self.skills[seat.index()])
            .unwrap_or_else(|| Preference::By(self.values.as_ref().expect("best play has been solved")))
    }
}
