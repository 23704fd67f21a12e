//! Expands many states at once. Scouts play the rolls of one batch while the walk looks up where the last batch led.
//!
//! States get the same numbers as they would one by one. Whatever is unusual is left for [`Walk::expand`] to meet.

use rayon::prelude::*;

use super::{StateId, TRANSITION_WORK, Walk, work_of_roll};
use crate::engine::{Engine, Seat, Silence};
use crate::explore::branching::Branching;
use crate::explore::packing::Packing;
use crate::explore::{Budget, Node, Overrun, Unwatched};

/// More than there are threads to be had, so that the one that looks states up can take a smaller part.
const SCOUTS: usize = 6;
/// With fewer states in hand, a second thread costs more than it saves.
const FEWEST_STATES: usize = 1 << 10;
/// For one scout in one batch.
const MOST_STATES: usize = 1 << 10;
/// What one scout may do before it reports. This bounds its memory too.
const MOST_WORK: u64 = 1 << 21;
/// The look-ups of so many states are fetched ahead together.
const FETCHED_STATES: usize = 32;

/// Where one way through a roll leads.
#[derive(Clone, Copy)]
pub(crate) enum Successor {
    /// With whether the state is kept with its seats changed round.
    State(StateId, bool),
    /// With what the caller makes of the winners.
    End(u32),
}

pub(crate) struct Scouts {
    all: Vec<Scout>,
    /// Of the latest batch, one for each scout.
    reports: Vec<Report>,
    /// How many states a scout can be expected to finish.
    share: usize,
    /// After a start that came to nothing, they rest until this state.
    resting_until: usize,
}

/// Each is written all the time, so no two may share a line of the cache.
#[repr(align(128))]
struct Scout {
    engine: Engine,
    branching: Branching<'static>,
    packing: Packing,
    name_end: fn(&[Seat]) -> u32,
    /// The keys of the states that it is to expand.
    task: Vec<u64>,
    report: Report,
}

#[derive(Default)]
struct Report {
    nodes: Vec<Node>,
    /// The numbers of their states are filled in by the walk.
    leaves: Vec<Successor>,
    /// For each leaf.
    keys: Vec<u64>,
    /// For each state that is done: where its nodes and leaves end, and its work.
    rolls: Vec<(usize, usize, u64)>,
}

impl Scouts {
    pub fn new(walk: &Walk, name_end: fn(&[Seat]) -> u32) -> Scouts {
        let scout = |_| {
            let mut branching = Branching::new(walk.engine.rules(), Budget { work: 0, states: 0, monitor: &Unwatched });
            branching.gives_impossible_answers = walk.branching.gives_impossible_answers;
            let (engine, packing) = (walk.engine.clone(), walk.states.packing.clone());
            Scout { engine, branching, packing, name_end, task: vec![], report: Report::default() }
        };
        let reports = (0..SCOUTS).map(|_| Report::default()).collect();
        Scouts { all: (0..SCOUTS).map(scout).collect(), reports, share: MOST_STATES, resting_until: 0 }
    }

    /// Expands some states from this one on, perhaps none, and shows `visit` the tree and the leaves of each.
    /// It returns whether it has room for more.
    pub fn expand(
        &mut self,
        walk: &mut Walk,
        mut from: usize,
        mut visit: impl FnMut(&mut Walk, &[Node], &[Successor]) -> bool + Send,
    ) -> Result<(), Overrun> {
        let (words, mut reported) = (walk.states.words(), 0);
        loop {
            let next = from + reported;
            let is_worth_it = walk.len() - next >= FEWEST_STATES && next >= self.resting_until;
            let share = if is_worth_it { self.share.min((walk.len() - next) / SCOUTS) } else { 0 };
            if share == 0 && reported == 0 {
                return Ok(());
            }
            for (nth, scout) in self.all.iter_mut().enumerate() {
                walk.states.keys_of(next + nth * share, share).clone_into(&mut scout.task);
            }
            let take_in = || self.reports.iter_mut().try_for_each(|report| report.take_in(walk, &mut from, &mut visit));
            rayon::join(take_in, || self.all.par_iter_mut().with_max_len(1).for_each(|scout| scout.explore(words))).0?;
            reported = 0;
            for (scout, report) in self.all.iter_mut().zip(&mut self.reports) {
                std::mem::swap(&mut scout.report, report);
                reported += report.rolls.len();
                if report.rolls.len() < share {
                    break;
                }
            }
            let work: u64 = self.reports.iter().flat_map(|report| &report.rolls).map(|&(.., work)| work).sum();
            match (reported as u64 * MOST_WORK / 2).checked_div(work) {
                Some(share) => self.share = (share as usize).clamp(1, MOST_STATES),
                None if share > 0 => self.resting_until = next + FEWEST_STATES,
                None => {}
            }
        }
    }
}

impl Report {
    /// Numbers the successors of the states from this one on, and leaves no roll in the report.
    fn take_in(
        &mut self,
        walk: &mut Walk,
        id: &mut usize,
        visit: &mut impl FnMut(&mut Walk, &[Node], &[Successor]) -> bool,
    ) -> Result<(), Overrun> {
        let (mut first_node, mut first_leaf, words) = (0, 0, walk.states.words());
        let mut ids = vec![];
        for (nth, &(nodes, leaves, work)) in self.rolls.iter().enumerate() {
            if nth % FETCHED_STATES == 0 {
                let (_, end, _) = self.rolls[(nth + FETCHED_STATES).min(self.rolls.len()) - 1];
                walk.states.fetch(&self.keys[first_leaf * words..end * words], &mut ids);
            }
            for leaf in first_leaf..leaves {
                if let Successor::State(to, _) = &mut self.leaves[leaf] {
                    *to = walk.states.insert_key(&self.keys[leaf * words..][..words]);
                }
            }
            walk.parents.resize(walk.states.len(), *id as StateId);
            walk.pay(*id as StateId, work)?;
            if !visit(walk, &self.nodes[first_node..nodes], &self.leaves[first_leaf..leaves]) {
                return Err(Overrun::Work);
            }
            (first_node, first_leaf, *id) = (nodes, leaves, *id + 1);
        }
        self.rolls.clear();
        Ok(())
    }
}

impl Scout {
    fn explore(&mut self, words: usize) {
        self.report.nodes.clear();
        self.report.leaves.clear();
        self.report.keys.clear();
        self.report.rolls.clear();
        self.branching.budget.work = MOST_WORK;
        let _ = (0..self.task.len() / words).try_for_each(|nth| self.expand(nth, words));
    }

    #[inline]
    fn expand(&mut self, nth: usize, words: usize) -> Option<()> {
        let Scout { engine, branching, packing, report: Report { nodes, leaves, keys, rolls }, .. } = self;
        let (key, work_before) = (&self.task[nth * words..][..words], branching.budget.work);
        packing.unpack(key, engine.state_mut());
        branching.budget.spend(engine.state().slots().len() as u64 / 8).ok()?;
        branching.first_path();
        loop {
            let rolled = engine.roll_inline(branching, &mut Silence).ok()?;
            branching.grow(nodes, rolled.turns);
            let first_word = keys.len();
            keys.resize(first_word + words, 0);
            leaves.push(match rolled.ending {
                Some(_) => Successor::End((self.name_end)(&rolled.winners)),
                None => {
                    packing.pack(key, engine.state(), &mut keys[first_word..]);
                    Successor::State(0, packing.turns(engine.state()))
                }
            });
            let work = work_of_roll(engine, branching, engine.state().changed_slots().len());
            engine.state_mut().undo();
            branching.budget.spend(TRANSITION_WORK + words as u64 + work).ok()?;
            if !branching.next_path() {
                rolls.push((nodes.len(), leaves.len(), work_before - branching.budget.work));
                return Some(());
            }
        }
    }
}
