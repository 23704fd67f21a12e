//! Some states that all lead to each other, with a vertex for each point of luck or decision in their rolls.
//!
//! Values are kept for the vertices, then for playing on for ever, and then for each *exit*: a place outside the part,
//! whose value is known. Most edges lead to an earlier vertex or an exit.

use super::game_graph::{GameGraph, SeatedState};
use crate::engine::Seat;
use crate::explore::{Graph, NodeKind};

#[derive(Clone, Default)]
pub(super) struct PartGraph {
    pub graph: Graph,
    /// By edge. Those of a decision are 1.
    pub chances: Vec<f64>,
    /// By vertex; `None` for luck.
    pub deciders: Vec<Option<Seat>>,
    /// By vertex, the mean turns that end on its edges, where those are counted. Only luck has any.
    pub turns: Vec<f64>,
    /// How many values it has.
    pub slots: usize,
}

impl PartGraph {
    #[inline]
    pub fn vertices(&self) -> usize {
        self.deciders.len()
    }

    /// The slot for playing on for ever.
    pub fn endless(&self) -> usize {
        self.vertices()
    }

    pub fn exits(&self) -> std::ops::Range<usize> {
        self.endless() + 1..self.slots
    }

    #[inline]
    pub fn target(&self, edge: usize) -> usize {
        self.graph.targets[edge] as usize
    }

    #[inline]
    pub fn add_edge(&mut self, to: u32, chance: f64) {
        self.graph.targets.push(to);
        self.chances.push(chance);
    }

    /// Closes a vertex, whose edges are those added since the last.
    #[inline]
    pub fn add_vertex(&mut self, decider: Option<Seat>, turns: f64) -> u32 {
        self.graph.end_row();
        self.deciders.push(decider);
        self.turns.push(turns);
        self.vertices() as u32 - 1
    }

    /// These vertices alone, with all else as exits; and for each of its slots, the slot here.
    pub fn restricted(&self, is_kept: impl Fn(usize) -> bool) -> (PartGraph, Vec<usize>) {
        let (mut origins, dropped): (Vec<usize>, Vec<usize>) =
            (0..self.vertices()).partition(|&vertex| is_kept(vertex));
        let kept = origins.len();
        origins.extend((self.endless()..self.slots).chain(dropped));
        let mut slots = vec![0; self.slots];
        (0..).zip(&origins).for_each(|(slot, &origin)| slots[origin] = slot);
        let mut part = PartGraph { slots: self.slots, ..PartGraph::default() };
        for &vertex in &origins[..kept] {
            self.graph.edges(vertex).for_each(|edge| part.add_edge(slots[self.target(edge)], self.chances[edge]));
            part.add_vertex(self.deciders[vertex], self.turns[vertex]);
        }
        (part, origins)
    }
}

/// Cuts parts out of a game graph, one after another, in the same memory.
pub(super) struct Cutter<'a> {
    pub game: &'a GameGraph,
    pub part: PartGraph,
    /// In a folded game graph, each state is there as it is and turned.
    pub states: Vec<SeatedState>,
    pub exits: Vec<SeatedState>,
    /// By seated state, its slot in the part, or [`NO_SLOT`].
    slots: Vec<u32>,
    /// The nodes whose parent is still to come: a vertex or a marked seated state, the chance of it, and the turns on the way.
    children: Vec<(u32, f64, u32)>,
}

const NO_SLOT: u32 = u32::MAX;
/// Marks a target that is still a seated state, since its slot is not yet known.
const ASPECT: u32 = 1 << 31;

impl<'a> Cutter<'a> {
    pub fn new(game: &'a GameGraph) -> Cutter<'a> {
        let slots = vec![NO_SLOT; 2 * game.graph.rows()];
        Cutter { game, part: PartGraph::default(), states: vec![], exits: vec![], slots, children: vec![] }
    }

    /// The vertex of one of the states in the latest part.
    #[inline]
    pub fn vertex_of(&self, state: SeatedState) -> usize {
        self.slots[state.0 as usize] as usize
    }

    pub fn cut(&mut self, places: &[u32]) {
        self.states.drain(..).chain(self.exits.drain(..)).for_each(|seated| self.slots[seated.0 as usize] = NO_SLOT);
        let part = &mut self.part;
        part.graph.clear();
        part.chances.clear();
        part.deciders.clear();
        part.turns.clear();
        let ways = &[false, true][..1 + usize::from(self.game.is_folded)];
        for state in
            places.iter().flat_map(|&place| ways.iter().map(move |&is_turned| SeatedState::new(place, is_turned)))
        {
            self.slots[state.0 as usize] = self.add_roll(state);
            self.states.push(state);
        }
        let first_exit = self.part.endless() + 1;
        for target in self.part.graph.targets.iter_mut().filter(|target| **target >= ASPECT) {
            let slot = &mut self.slots[(*target - ASPECT) as usize];
            if *slot == NO_SLOT {
                *slot = (first_exit + self.exits.len()) as u32;
                self.exits.push(SeatedState(*target - ASPECT));
            }
            *target = *slot;
        }
        self.part.slots = first_exit + self.exits.len();
    }

    /// Returns the vertex where the roll begins.
    #[inline]
    fn add_roll(&mut self, state: SeatedState) -> u32 {
        let (shape, part, turn) = (self.game.shape(state.place()), &mut self.part, u32::from(state.is_turned()));
        let counts_turns = self.game.players == 1;
        let mut targets = self.game.leaves(state.place()).rev();
        for (index, node) in shape.tree.iter().enumerate().rev() {
            if let NodeKind::Leaf(turns) = node.kind {
                let target = ASPECT | targets.next().expect("each leaf leads somewhere").0 ^ turn;
                self.children.push((target, node.chance, if counts_turns { turns } else { 0 }));
                continue;
            }
            let first = self.children.len() - node.children();
            let decider = matches!(node.kind, NodeKind::Decision(_)).then_some(Seat(shape.mover.0 ^ turn));
            // A decision costs no turns itself. Those of all its options go before it, and any others after it.
            let mut common_turns = 0;
            if decider.is_some() && counts_turns {
                let least = self.children[first..].iter().map(|&(.., turns)| turns).min();
                common_turns = least.filter(|_| index > 0).unwrap_or(0);
                for (target, _, turns) in &mut self.children[first..] {
                    if let own @ 1.. = std::mem::take(turns) - common_turns {
                        part.add_edge(*target, 1.0);
                        *target = part.add_vertex(None, own.into());
                    }
                }
            }
            let mut mean_turns = 0.0;
            for &(target, chance, turns) in self.children[first..].iter().rev() {
                part.add_edge(target, chance);
                mean_turns += chance * f64::from(turns);
            }
            self.children.truncate(first);
            self.children.push((part.add_vertex(decider, mean_turns), node.chance, common_turns));
        }
        self.children.pop().expect("a roll has a root").0
    }
}
