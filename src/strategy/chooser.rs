//! Which ways through a roll a mover's choices allow.
//!
//! Every strategy but `random` gives each leaf of the roll's tree a worth, and takes the option that is worth most.

use super::skill::Skill;
use crate::engine::{Seat, State};
use crate::error::Error;
use crate::explore::{Branch, Node, NodeKind, StateId, Walk, Weighing, Worth, expand};

/// Mean leads that differ by less than this differ only by rounding.
pub(crate) const EQUAL_LEADS: f64 = 1e-9;

/// A seat's lead, times the number of other seats so that it is whole.
#[inline]
pub(crate) fn lead(state: &State, seat: Seat) -> i64 {
    let all: i64 = state.seats().map(|seat| state.progress(seat)).sum();
    (state.players() as i64 - 1).max(1) * state.progress(seat) - (all - state.progress(seat))
}

/// Knows what the end of a roll is worth to its mover.
pub(crate) trait Scorer {
    fn score(&self, mover: Seat, branch: &Branch) -> Worth;
}

#[derive(Clone, Copy)]
pub(crate) enum Preference<'a> {
    Evenly,
    ByLead,
    By(&'a dyn Scorer),
}

impl Preference<'_> {
    /// `None` for a skill whose play has to be worked out.
    pub fn of(skill: Skill) -> Option<Preference<'static>> {
        match skill {
            Skill::Random => Some(Preference::Evenly),
            Skill::Greedy => Some(Preference::ByLead),
            Skill::Best | Skill::Strong => None,
        }
    }

    /// The numbers of options among which a branch's chance is shared.
    pub fn ways(self, branch: &Branch) -> impl Iterator<Item = u32> {
        matches!(self, Preference::Evenly).then(|| branch.open_options()).into_iter().flatten()
    }

    /// The chance of a branch that is played.
    pub fn chance(self, branch: &Branch) -> f64 {
        self.ways(branch).fold(branch.chance, |chance, ways| chance / f64::from(ways))
    }
}

#[derive(Default)]
pub(crate) struct Chooser {
    pub tree: Vec<Node>,
    pub weighing: Weighing,
    leaves: Vec<Worth>,
    played: Vec<bool>,
}

impl Chooser {
    /// Shows `visit` each branch from a state, as [`expand`] does, and then says of each whether it is played.
    #[inline]
    pub fn follow(
        &mut self,
        walk: &mut Walk,
        from: StateId,
        preference: Preference,
        mut visit: impl FnMut(&Branch) -> bool,
    ) -> Result<&[bool], Error> {
        let scorer = match preference {
            Preference::Evenly => return self.follow_all(walk, from, visit),
            Preference::ByLead => None,
            Preference::By(scorer) => Some(scorer),
        };
        let state = walk.state(from);
        let (mover, lead_before) = (state.mover(), lead(state, state.mover()));
        self.tree.clear();
        self.leaves.clear();
        expand(walk, from, |branch| {
            branch.grow(&mut self.tree);
            self.leaves.push(match scorer {
                None => Worth::of((lead(branch.state, mover) - lead_before) as f64),
                Some(scorer) => scorer.score(mover, branch),
            });
            visit(branch)
        })?;
        self.weighing.weigh(&self.tree, &self.leaves, if scorer.is_none() { EQUAL_LEADS } else { 0.0 });
        self.weighing.mark_played(&self.tree, &mut self.played);
        let mut nodes = self.tree.iter();
        self.played.retain(|_| nodes.next().is_some_and(|node| matches!(node.kind, NodeKind::Leaf(_))));
        Ok(&self.played)
    }

    /// Where every option is played, there is nothing to weigh.
    fn follow_all(
        &mut self,
        walk: &mut Walk,
        from: StateId,
        mut visit: impl FnMut(&Branch) -> bool,
    ) -> Result<&[bool], Error> {
        self.played.clear();
        expand(walk, from, |branch| {
            self.played.push(true);
            visit(branch)
        })?;
        Ok(&self.played)
    }
}
