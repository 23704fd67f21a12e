//! Every way that a roll can go, and the graph of a game's states, both derived from the engine.
//!
//! A roll is replayed with a prefix of replies, and branches, by luck or by a decision, where the prefix runs out.
//! Throws that the rules cannot tell apart are one branch. Nothing is allocated for a transition.

mod branching;
mod expansion;
mod graph;
mod index;
mod lookahead;
mod packing;
mod shortcut;
mod throws;
mod tree;
mod walk;

pub(crate) use branching::Branching;
pub(crate) use expansion::{expand, fault_error, most_edges, refuse_if_hopeless, too_large, walk_for_table};
pub(crate) use graph::Graph;
pub(crate) use lookahead::{Lookahead, RollResult};
pub(crate) use packing::StateSet;
pub(crate) use shortcut::Shortcut;
pub(crate) use throws::{ThrowClass, roll_classes};
pub(crate) use tree::{Node, NodeKind, Weighing, Worth};
pub(crate) use walk::{Branch, Leads, Scouts, StateId, Successor, Walk};

/// Lets long work show its progress, and be stopped. A closure with the arguments of its one method is a monitor.
pub trait Monitor: Sync {
    /// Called now and then, perhaps from several threads, with some words for what is being done, how much of it is,
    /// and how much there is if that is known. `false` stops the work, with [`Error::Cancelled`](crate::Error).
    fn keep_going(&self, task: &'static str, done: u64, total: Option<u64>) -> bool;
}

impl<F: Fn(&'static str, u64, Option<u64>) -> bool + Sync> Monitor for F {
    fn keep_going(&self, task: &'static str, done: u64, total: Option<u64>) -> bool {
        self(task, done, total)
    }
}

/// Never stops anything.
pub(crate) struct Unwatched;

impl Monitor for Unwatched {
    fn keep_going(&self, _: &'static str, _: u64, _: Option<u64>) -> bool {
        true
    }
}

/// How far an exploration may go. It counts work and storage, never time, so results are the same on every machine.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// A unit is about one action; a plain transition costs [`walk::TRANSITION_WORK`].
    pub work: u64,
    pub states: usize,
    pub monitor: &'a dyn Monitor,
}

/// Why an exploration ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overrun {
    States,
    Work,
    Cancelled,
}

impl Budget<'_> {
    /// For a game that is to be solved; by default it may have 5,000,000 states.
    pub fn for_solving(max_states: Option<usize>, monitor: &dyn Monitor) -> Budget<'_> {
        /// This stops rules whose few states have millions of outcomes.
        const WORK_PER_STATE: u64 = 300;
        let states = max_states.unwrap_or(5_000_000);
        Budget { work: (states.max(100_000) as u64).saturating_mul(WORK_PER_STATE), states, monitor }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<(), Overrun> {
        let left = self.work.checked_sub(work);
        self.work = left.unwrap_or(0);
        left.map(drop).ok_or(Overrun::Work)
    }
}
