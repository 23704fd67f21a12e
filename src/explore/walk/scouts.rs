//! Expands many states at once, on two threads, and looks their successors up together so that the waits overlap.
//!
//! States get the same numbers as they would one by one. Whatever is unusual is left for [`Walk::expand`] to meet.

use std::ops::Range;

use super::{StateId, TRANSITION_WORK, Walk, work_of_roll};
use crate::engine::{Engine, Seat, Silence};
use crate::explore::branching::Branching;
use crate::explore::{Budget, Node, Overrun, StateSet, Unwatched};

/// With fewer states in hand, a second thread costs more than it saves.
const FEWEST_STATES: usize = 1 << 10;
const MOST_STATES: usize = 1 << 14;
/// What one scout may do before it reports. This bounds its memory too.
const MOST_WORK: u64 = 1 << 23;
const NOT_FOUND: StateId = StateId::MAX;

/// Where one way through a roll leads.
#[derive(Clone, Copy)]
pub(crate) enum Successor {
    /// With whether the state is kept with its seats changed round.
    State(StateId, bool),
    /// With what the caller makes of the winners.
    End(u32),
}

pub(crate) struct Scouts {
    both: [Scout; 2],
    /// After a start that came to nothing, they rest until this state.
    resting_until: usize,
}

struct Scout {
    engine: Engine,
    branching: Branching<'static>,
    name_end: fn(&[Seat]) -> u32,
    nodes: Vec<Node>,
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
            let (nodes, leaves, keys, rolls) = Default::default();
            Scout { engine: walk.engine.clone(), branching, name_end, nodes, leaves, keys, rolls }
        };
        Scouts { both: std::array::from_fn(scout), resting_until: 0 }
    }

    /// Expands some states from this one on, perhaps none, and shows `visit` the tree and the leaves of each.
    /// It returns whether it has room for more.
    pub fn expand(
        &mut self,
        walk: &mut Walk,
        from: usize,
        mut visit: impl FnMut(&mut Walk, &[Node], &[Successor]) -> bool,
    ) -> Result<(), Overrun> {
        let count = (walk.len() - from).min(MOST_STATES);
        if count < FEWEST_STATES || from < self.resting_until {
            return Ok(());
        }
        let ([first, second], middle, states) = (&mut self.both, from + count / 2, &walk.states);
        rayon::join(|| first.explore(states, from..middle), || second.explore(states, middle..from + count));
        if first.rolls.len() < middle - from {
            second.rolls.clear();
            self.resting_until = if first.rolls.is_empty() { from + FEWEST_STATES } else { 0 };
        }
        let mut id = from as StateId;
        for scout in &mut self.both {
            let (mut first_node, mut first_leaf, words) = (0, 0, walk.states.words());
            for &(nodes, leaves, work) in &scout.rolls {
                for leaf in first_leaf..leaves {
                    if let Successor::State(to @ NOT_FOUND, _) = &mut scout.leaves[leaf] {
                        *to = walk.states.insert_key(&scout.keys[leaf * words..][..words]);
                        walk.parents.resize(walk.states.len(), id);
                    }
                }
                walk.pay(id, work)?;
                if !visit(walk, &scout.nodes[first_node..nodes], &scout.leaves[first_leaf..leaves]) {
                    return Err(Overrun::Work);
                }
                (first_node, first_leaf, id) = (nodes, leaves, id + 1);
            }
        }
        Ok(())
    }
}

impl Scout {
    fn explore(&mut self, states: &StateSet, ids: Range<usize>) {
        self.nodes.clear();
        self.leaves.clear();
        self.keys.clear();
        self.rolls.clear();
        self.branching.budget.work = MOST_WORK;
        let _ = ids.into_iter().try_for_each(|id| self.expand(states, id as StateId));
        for (leaf, key) in self.leaves.iter_mut().zip(self.keys.chunks_exact(states.words())) {
            if let Successor::State(id, _) = leaf {
                *id = states.find_key(key).unwrap_or(NOT_FOUND);
            }
        }
    }

    #[inline]
    fn expand(&mut self, states: &StateSet, id: StateId) -> Option<()> {
        let Scout { engine, branching, keys, .. } = self;
        states.load(id, engine.state_mut());
        let (work_before, words) = (branching.budget.work, states.words());
        branching.budget.spend(engine.state().slots().len() as u64 / 8).ok()?;
        branching.first_path();
        loop {
            let rolled = engine.roll_inline(branching, &mut Silence).ok()?;
            branching.grow(&mut self.nodes, rolled.turns);
            let first_word = keys.len();
            keys.resize(first_word + words, 0);
            self.leaves.push(match rolled.ending {
                Some(_) => Successor::End((self.name_end)(&rolled.winners)),
                None => {
                    states.pack(id, engine.state(), &mut keys[first_word..]);
                    Successor::State(NOT_FOUND, states.turns(engine.state()))
                }
            });
            let work = work_of_roll(engine, branching, engine.state().changed_slots().len());
            engine.state_mut().undo();
            branching.budget.spend(TRANSITION_WORK + words as u64 + work).ok()?;
            if !branching.next_path() {
                self.rolls.push((self.nodes.len(), self.leaves.len(), work_before - branching.budget.work));
                return Some(());
            }
        }
    }
}
