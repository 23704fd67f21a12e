//! Every state of a game for one or two, with the tree of its roll. States whose trees are alike share one.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::analysis::expansion::{expand, most_edges};
use crate::analysis::steering::{Manner, Steering};
use crate::engine::Seat;
use crate::error::Error;
use crate::explore::{Branch, Graph, Leads, Node, NodeKind, StateId, Walk};

/// The ways that a game can end are its first places, and the states follow: nobody wins alone, or either seat does.
pub(super) const ENDS: usize = 3;

#[inline]
pub(in crate::analysis) fn place_of_end(winners: &[Seat]) -> u32 {
    if let [winner] = winners { 1 + winner.0 } else { 0 }
}

#[inline]
pub(in crate::analysis) fn place_of_state(id: StateId) -> u32 {
    ENDS as u32 + id
}

#[inline]
pub(in crate::analysis) fn place_of(branch: &Branch) -> u32 {
    if let Leads::State(id) = branch.leads { place_of_state(id) } else { place_of_end(branch.winners) }
}

pub(super) struct RollShape {
    pub mover: Seat,
    pub tree: Box<[Node]>,
}

pub(in crate::analysis) struct Arena {
    /// For each place, where each leaf of its tree leads.
    pub(super) graph: Graph,
    /// For each place, each seat's.
    pub(super) progress: Vec<[u32; 2]>,
    pub(super) players: usize,
    shape_of: Vec<u32>,
    shapes: Vec<RollShape>,
    shape_ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// In all the shapes.
    nodes: usize,
}

impl Arena {
    /// A seat that has a manner decides nothing here: its choices become part of the luck.
    pub fn explore(walk: &mut Walk, manners: &[Option<Manner>]) -> Result<Arena, Error> {
        /// A node takes as much room as this many edges.
        const NODE_SIZE: usize = size_of::<Node>() / size_of::<StateId>();
        let mut arena = Arena {
            graph: Graph { starts: vec![0; ENDS + 1], targets: vec![] },
            progress: vec![[0; 2]; ENDS],
            players: manners.len(),
            shape_of: vec![0; ENDS],
            shapes: vec![],
            shape_ids: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            nodes: 0,
        };
        // An edge is half the size here that it is in a chain.
        let most_edges = 2 * most_edges(walk.budget());
        let (mut tree, mut steering, mut leaves) = (vec![], Steering::default(), vec![]);
        while arena.graph.rows() - ENDS < walk.len() {
            let from = (arena.graph.rows() - ENDS) as StateId;
            let state = walk.state(from);
            let mover = state.mover();
            arena
                .progress
                .push([0, 1].map(|seat| state.seats().nth(seat).map_or(0, |seat| state.progress(seat) as u32)));
            let (targets, room) = (&mut arena.graph.targets, most_edges.saturating_sub(NODE_SIZE * arena.nodes));
            tree.clear();
            match manners[mover.index()] {
                None => expand(walk, from, |branch| {
                    branch.grow(&mut tree);
                    targets.push(place_of(branch));
                    targets.len() + NODE_SIZE * tree.len() <= room
                })?,
                Some(manner) => {
                    let played = steering.follow(walk, from, manner, |branch| {
                        let leaf = Node { kind: NodeKind::Leaf(branch.turns), chance: manner.chance(branch) };
                        leaves.push((leaf, place_of(branch)));
                        targets.len() + NODE_SIZE * leaves.len() <= room
                    })?;
                    for ((leaf, place), _) in leaves.drain(..).zip(played).filter(|&(_, &played)| played) {
                        tree.push(leaf);
                        targets.push(place);
                    }
                    tree.insert(0, Node { kind: NodeKind::Luck(tree.len() as u32), chance: 1.0 });
                }
            }
            let shape = arena.shape_id(mover, &tree);
            arena.shape_of.push(shape);
            arena.graph.end_row();
        }
        Ok(arena)
    }

    #[inline]
    fn shape_id(&mut self, mover: Seat, tree: &[Node]) -> u32 {
        let (shapes, hasher) = (&self.shapes, &self.hasher);
        let is_same =
            |&id: &u32| shapes.get(id as usize).is_some_and(|shape| shape.mover == mover && *shape.tree == *tree);
        if let Some(&latest) = self.shape_of.last().filter(|&latest| is_same(latest)) {
            return latest;
        }
        let hash_of = |&id: &u32| hasher.hash_one((shapes[id as usize].mover, &*shapes[id as usize].tree));
        let entry = self.shape_ids.entry(hasher.hash_one((mover, tree)), is_same, hash_of);
        let id = *entry.or_insert(shapes.len() as u32).get();
        if id as usize == shapes.len() {
            self.nodes += tree.len();
            self.shapes.push(RollShape { mover, tree: tree.into() });
        }
        id
    }

    pub(super) fn decisions(&self) -> u64 {
        let is_decision = |node: &&Node| matches!(node.kind, NodeKind::Decision(_));
        let by_shape: Vec<_> = self.shapes.iter().map(|shape| shape.tree.iter().filter(is_decision).count()).collect();
        self.shape_of[ENDS..].iter().map(|&shape| by_shape[shape as usize] as u64).sum()
    }

    #[inline]
    pub(super) fn shape(&self, place: u32) -> &RollShape {
        &self.shapes[self.shape_of[place as usize] as usize]
    }
}
