//! A breadth-first walk over a game's states.
//!
//! States are numbered as they are found. Expanding them in that order visits each at its least number of rolls from
//! the start, which is what makes witnesses and solutions shortest.

mod scouts;

pub(crate) use scouts::{Scouts, Successor};

use super::branching::Branching;
use super::packing::StateSet;
use super::{Budget, Node, Overrun};
use crate::engine::{Ending, Engine, Fault, Halt, Rolled, Seat, Silence, Sink, State};
use crate::script::Script;

pub(crate) type StateId = u32;
type Expanded = Result<(), Overrun>;

/// What playing and storing a transition costs, besides its actions.
pub(super) const TRANSITION_WORK: u64 = 6;
/// The extra for a state that has to be hashed.
const HASHING_WORK: u64 = 12;
/// Keys may take this many words on average before states count for more than one.
const WORDS_PER_STATE: usize = 2;
/// The monitor is asked after about this much work.
const WORK_BETWEEN_REPORTS: u64 = 1 << 19;

/// Where a roll leads.
#[derive(Clone, Copy)]
pub(crate) enum Leads<'a> {
    State(StateId),
    End(Ending),
    Fault(&'a Fault),
}

/// One way that a roll can go.
pub(crate) struct Branch<'a> {
    pub leads: Leads<'a>,
    /// If the mover takes these options. It can be 0: see [`Walk::ignoring_impossible_answers`].
    pub chance: f64,
    pub turns: u32,
    /// The state that it leads to is kept with its seats changed round.
    pub is_turned: bool,
    pub winners: &'a [Seat],
    /// After the roll; before it, for a fault.
    pub state: &'a State,
    forks: &'a Branching<'a>,
}

impl Branch<'_> {
    /// The chance as a product of fractions.
    pub fn weights(&self) -> impl Iterator<Item = (u128, u128)> {
        self.forks.weights()
    }

    /// How many options were open at each of its choices.
    pub fn open_options(&self) -> impl Iterator<Item = u32> {
        self.forks.open_options()
    }

    /// The branches of one state, in their order, grow its roll's tree from nothing.
    #[inline]
    pub fn grow(&self, tree: &mut Vec<Node>) {
        self.forks.grow(tree, self.turns);
    }

    /// The replies of this roll.
    pub fn script(&self) -> Script {
        self.forks.script()
    }
}

pub(crate) struct Walk<'b> {
    engine: Engine,
    branching: Branching<'b>,
    states: StateSet,
    /// For each state, the one from which it was first reached.
    parents: Vec<StateId>,
    transition_work: u64,
    most_states: usize,
    next_report: u64,
}

impl<'b> Walk<'b> {
    /// A walk from the engine's state, which is number 0.
    pub fn new(engine: Engine, budget: Budget<'b>) -> Walk<'b> {
        let states = StateSet::new(engine.state());
        Walk {
            branching: Branching::new(engine.rules(), budget),
            transition_work: TRANSITION_WORK
                + if states.is_hashed() { HASHING_WORK + states.words() as u64 } else { 0 },
            most_states: (budget.states / states.words().div_ceil(WORDS_PER_STATE)).min(StateId::MAX as usize / 8),
            next_report: budget.work,
            parents: vec![0],
            engine,
            states,
        }
    }

    /// Leaves out the answers that only a person would give: yes at 0% and no at 100%.
    pub fn ignoring_impossible_answers(mut self) -> Walk<'b> {
        self.branching.gives_impossible_answers = false;
        self
    }

    /// Makes one state of two that differ only in who sits where. It needs [`Shortcut::Folding`](super::Shortcut).
    pub fn folding_seats(mut self) -> Walk<'b> {
        self.states.fold(self.engine.state());
        self
    }

    pub fn is_folded(&self) -> bool {
        self.states.is_folded()
    }

    /// In no state in particular.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Goes on under rules that have the same dice and traits.
    pub fn change_rules(&mut self, rules: &std::sync::Arc<crate::ir::Rules>) {
        self.engine.change_rules(rules);
    }

    pub fn budget(&self) -> Budget<'b> {
        self.branching.budget
    }

    pub fn find(&self, state: &State) -> Option<StateId> {
        self.states.find(state)
    }

    pub fn into_states(self) -> StateSet {
        self.states
    }

    /// Frees the states' memory, for a caller who will neither play a roll nor look at a state again.
    pub fn forget_states(&mut self) {
        self.states.forget();
        self.parents = vec![];
    }

    /// How many states have been found.
    pub fn len(&self) -> usize {
        self.states.len()
    }

    /// How many its budget has room for.
    pub fn most_states(&self) -> usize {
        self.most_states
    }

    pub fn work_left(&self) -> u64 {
        self.branching.budget.work
    }

    /// For playing rolls again that have been paid for once.
    pub fn lift_work_limit(&mut self) {
        (self.branching.budget.work, self.next_report) = (u64::MAX, u64::MAX);
    }

    pub fn state(&mut self, id: StateId) -> &State {
        self.states.load(id, self.engine.state_mut());
        self.engine.state()
    }

    /// Plays every roll from a state. `sink` hears each, just before `visit` is shown where it led.
    pub fn expand<S: Sink>(&mut self, id: StateId, sink: &mut S, visit: impl FnMut(&mut S, &Branch)) -> Expanded {
        self.expand_by(id, sink, |engine, branching, sink| engine.roll(branching, sink), visit)
    }

    /// The same with [`Engine::roll_inline`].
    #[inline]
    pub fn expand_inline<S: Sink>(
        &mut self,
        id: StateId,
        sink: &mut S,
        visit: impl FnMut(&mut S, &Branch),
    ) -> Expanded {
        self.expand_by(id, sink, |engine, branching, sink| engine.roll_inline(branching, sink), visit)
    }

    #[inline(always)]
    fn expand_by<S>(
        &mut self,
        id: StateId,
        sink: &mut S,
        roll: impl Fn(&mut Engine, &mut Branching, &mut S) -> Result<Rolled, Halt>,
        mut visit: impl FnMut(&mut S, &Branch),
    ) -> Expanded {
        self.states.load(id, self.engine.state_mut());
        self.branching.budget.spend(self.engine.state().slots().len() as u64 / 8)?;
        self.branching.first_path();
        loop {
            let result = roll(&mut self.engine, &mut self.branching, sink);
            let (leads, turns, winners) = match &result {
                Ok(rolled) => (
                    rolled.ending.map_or_else(|| Leads::State(self.insert(id)), Leads::End),
                    rolled.turns,
                    &rolled.winners[..],
                ),
                Err(Halt::Fault(fault)) => (Leads::Fault(fault), 0, &[][..]),
                Err(Halt::Lacking) => return Err(self.branching.overrun),
            };
            let (state, forks) = (self.engine.state(), &self.branching);
            let is_turned = self.states.turns(state);
            visit(sink, &Branch { leads, chance: forks.chance, turns, is_turned, winners, state, forks });
            let writes = self.engine.state().changed_slots().len();
            self.engine.state_mut().undo();
            self.account(id, writes)?;
            if !self.branching.next_path() {
                return Ok(());
            }
        }
    }

    #[inline(always)]
    fn insert(&mut self, from: StateId) -> StateId {
        let id = self.states.insert(from, self.engine.state());
        if id as usize == self.parents.len() {
            self.parents.push(from);
        }
        id
    }

    #[inline(always)]
    fn account(&mut self, expanding: StateId, writes: usize) -> Result<(), Overrun> {
        self.pay(expanding, self.transition_work + work_of_roll(&self.engine, &self.branching, writes))
    }

    #[inline(always)]
    fn pay(&mut self, expanding: StateId, work: u64) -> Result<(), Overrun> {
        let budget = &mut self.branching.budget;
        budget.spend(work)?;
        if budget.work < self.next_report {
            self.next_report = budget.work.saturating_sub(WORK_BETWEEN_REPORTS);
            if !budget.monitor.keep_going("exploring states", expanding.into(), None) {
                return Err(Overrun::Cancelled);
            }
        }
        if self.states.len() > self.most_states { Err(Overrun::States) } else { Ok(()) }
    }

    /// The states from the start to this one, by the fewest rolls.
    pub fn path_to(&self, id: StateId) -> Vec<StateId> {
        let mut path: Vec<_> =
            std::iter::successors(Some(id), |&id| (id != 0).then(|| self.parents[id as usize])).collect();
        path.reverse();
        path
    }

    /// The script of each roll on [`Walk::path_to`].
    pub fn scripts_to(&mut self, id: StateId) -> Vec<Script> {
        // These rolls were played once within the budget, and are not paid for again.
        let work = std::mem::replace(&mut self.branching.budget.work, u64::MAX);
        let scripts = self.path_to(id).windows(2).map(|step| self.script_between(step[0], step[1])).collect();
        self.branching.budget.work = work;
        scripts
    }

    /// The latest state on the way to this one that a game can be set up in, and the script of each roll from there.
    pub fn scripts_from_latest(
        &mut self,
        mut id: StateId,
        can_begin: impl Fn(&State) -> bool,
    ) -> (StateId, Vec<Script>) {
        self.lift_work_limit();
        let mut scripts = vec![];
        while id != 0 && !can_begin(self.state(id)) {
            scripts.push(self.script_between(self.parents[id as usize], id));
            id = self.parents[id as usize];
        }
        scripts.reverse();
        (id, scripts)
    }

    /// The whole script of the way to a state and one roll more.
    pub fn script_through(&mut self, id: StateId, last: Script) -> Script {
        Script::joining(self.scripts_to(id).into_iter().chain([last]))
    }

    fn script_between(&mut self, from: StateId, to: StateId) -> Script {
        self.states.load(from, self.engine.state_mut());
        self.branching.first_path();
        loop {
            let goes_on =
                self.engine.roll(&mut self.branching, &mut Silence).is_ok_and(|rolled| rolled.ending.is_none());
            if goes_on && self.insert(from) == to {
                return self.branching.script();
            }
            self.engine.state_mut().undo();
            assert!(self.branching.next_path(), "some roll leads from a state's parent to it");
        }
    }
}

#[inline(always)]
fn work_of_roll(engine: &Engine, branching: &Branching, writes: usize) -> u64 {
    engine.work() + (2 * branching.forks() + writes) as u64
}
