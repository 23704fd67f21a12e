//! Every state of a game for one or two, with the tree of its roll. States whose trees are alike share one.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::engine::Seat;
use crate::error::Error;
use crate::explore::{
    Branch, Graph, Leads, Node, NodeKind, Scouts, StateId, Successor, Walk, expand, most_edges, too_large,
};
use crate::strategy::chooser::{Chooser, Preference};

/// The ways that a game can end are its first places, by their winners, and the states follow.
pub(super) const WINNERS: [&[Seat]; 4] = [&[], &[Seat(0)], &[Seat(1)], &[Seat(0), Seat(1)]];
pub(super) const ENDS: usize = WINNERS.len();

/// A place, as it is or with its seats changed round. Only a folded game graph has any of the second sort.
#[derive(Clone, Copy)]
pub(crate) struct SeatedState(pub(super) u32);

impl SeatedState {
    #[inline]
    pub(super) fn new(place: u32, is_turned: bool) -> SeatedState {
        SeatedState(2 * place + u32::from(is_turned))
    }

    #[inline]
    pub fn of_end(winners: &[Seat]) -> SeatedState {
        SeatedState::new(place_of_end(winners), false)
    }

    #[inline]
    pub fn of_state(id: StateId, is_turned: bool) -> SeatedState {
        SeatedState::new(ENDS as u32 + id, is_turned)
    }

    #[inline]
    pub fn after(branch: &Branch) -> SeatedState {
        if let Leads::State(id) = branch.leads {
            SeatedState::of_state(id, branch.is_turned)
        } else {
            SeatedState::of_end(branch.winners)
        }
    }

    #[inline]
    pub(super) fn place(self) -> u32 {
        self.0 / 2
    }

    #[inline]
    pub(super) fn is_turned(self) -> bool {
        self.0 % 2 == 1
    }

    /// Where a seat's figure is, in a list that has two for each place.
    #[inline]
    pub(super) fn index(self, seat: Seat) -> usize {
        (self.0 ^ seat.0) as usize
    }
}

#[inline]
fn place_of_end(winners: &[Seat]) -> u32 {
    winners.iter().map(|seat| 1 << seat.0).sum()
}

pub(super) struct RollShape {
    pub mover: Seat,
    pub tree: Box<[Node]>,
    /// By leaf, whether its place is turned.
    pub turned: Box<[bool]>,
}

pub(crate) struct GameGraph {
    /// For each place, where each leaf of its tree leads.
    pub(super) graph: Graph,
    /// The sets of places that all lead to each other, each after those that it leads to. The ends come first.
    pub(super) parts: Graph,
    /// For each place, each seat's.
    pub(super) progress: Vec<[u32; 2]>,
    pub(super) players: usize,
    pub(super) is_folded: bool,
    pub(super) shape_of: Vec<u32>,
    pub(super) shapes: Vec<RollShape>,
    shape_ids: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// In all the shapes.
    nodes: usize,
    most_edges: usize,
    /// Of the roll that is being added.
    turned: Vec<bool>,
}

/// A node takes as much room as this many edges.
const NODE_SIZE: usize = size_of::<Node>() / size_of::<StateId>();

impl GameGraph {
    /// A seat that has a preference decides nothing here: its choices become part of the luck.
    pub fn explore(walk: &mut Walk, preferences: &[Option<Preference>]) -> Result<GameGraph, Error> {
        let mut game = GameGraph {
            graph: Graph { starts: vec![0; ENDS + 1], targets: vec![] },
            parts: Graph::default(),
            progress: vec![[0; 2]; ENDS],
            players: preferences.len(),
            is_folded: walk.is_folded(),
            shape_of: vec![0; ENDS],
            shapes: vec![],
            shape_ids: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            nodes: 0,
            // An edge is half the size here that it is in a chain.
            most_edges: 2 * most_edges(walk.budget()),
            turned: vec![],
        };
        let mut scouts = preferences.iter().all(Option::is_none).then(|| Scouts::new(walk, place_of_end));
        let (mut tree, mut chooser) = (vec![], Chooser::default());
        while let from = game.states()
            && from < walk.len()
        {
            let add = |walk: &mut Walk, tree: &[Node], leaves: &[Successor]| {
                leaves.iter().for_each(|&leaf| {
                    game.add_leaf(match leaf {
                        Successor::State(id, is_turned) => SeatedState::of_state(id, is_turned),
                        Successor::End(place) => SeatedState::new(place, false),
                    })
                });
                game.add_state(walk, tree);
                game.has_room_for(0)
            };
            if let Some(Err(overrun)) = scouts.as_mut().map(|scouts| scouts.expand(walk, from, add)) {
                return Err(too_large(overrun, walk));
            }
            if game.states() > from {
                continue;
            }
            tree.clear();
            match preferences[walk.state(from as StateId).mover().index()] {
                None => expand(walk, from as StateId, |branch| {
                    branch.grow(&mut tree);
                    game.add_leaf(SeatedState::after(branch));
                    game.has_room_for(tree.len())
                })?,
                Some(preference) => game.follow(walk, (preference, &mut chooser), &mut tree)?,
            }
            game.add_state(walk, &tree);
        }
        drop(scouts);
        game.parts = game.graph.furthest_first(|place| game.progress[place].iter().sum());
        Ok(game)
    }

    /// The next state's roll as one point of luck.
    fn follow(
        &mut self,
        walk: &mut Walk,
        (preference, chooser): (Preference, &mut Chooser),
        tree: &mut Vec<Node>,
    ) -> Result<(), Error> {
        let mut leaves = vec![];
        let played = chooser.follow(walk, self.states() as StateId, preference, |branch| {
            leaves.push((
                Node { kind: NodeKind::Leaf(branch.turns), chance: preference.chance(branch) },
                SeatedState::after(branch),
            ));
            self.has_room_for(leaves.len())
        })?;
        for ((leaf, seated), _) in leaves.into_iter().zip(played).filter(|&(_, &played)| played) {
            tree.push(leaf);
            self.add_leaf(seated);
        }
        tree.insert(0, Node { kind: NodeKind::Luck(tree.len() as u32), chance: 1.0 });
        Ok(())
    }

    pub(super) fn states(&self) -> usize {
        self.graph.rows() - ENDS
    }

    #[inline]
    fn has_room_for(&self, nodes: usize) -> bool {
        self.graph.targets.len() + NODE_SIZE * (self.nodes + nodes) <= self.most_edges
    }

    #[inline]
    fn add_leaf(&mut self, seated: SeatedState) {
        self.graph.targets.push(seated.place());
        self.turned.push(seated.is_turned());
    }

    /// Its leaves are those added since the last.
    #[inline]
    fn add_state(&mut self, walk: &mut Walk, tree: &[Node]) {
        let state = walk.state(self.states() as StateId);
        self.progress.push([0, 1].map(|seat| state.seats().nth(seat).map_or(0, |seat| state.progress(seat) as u32)));
        let shape = self.shape_id(state.mover(), tree);
        self.shape_of.push(shape);
        self.graph.end_row();
        self.turned.clear();
    }

    #[inline]
    fn shape_id(&mut self, mover: Seat, tree: &[Node]) -> u32 {
        let (shapes, hasher, turned) = (&self.shapes, &self.hasher, &self.turned[..]);
        let is_same = |&id: &u32| {
            shapes
                .get(id as usize)
                .is_some_and(|shape| (shape.mover, &*shape.tree, &*shape.turned) == (mover, tree, turned))
        };
        if let Some(&latest) = self.shape_of.last().filter(|&latest| is_same(latest)) {
            return latest;
        }
        let hash_of = |&id: &u32| {
            let RollShape { mover, tree, turned } = &shapes[id as usize];
            hasher.hash_one((*mover, &**tree, &**turned))
        };
        let entry = self.shape_ids.entry(hasher.hash_one((mover, tree, turned)), is_same, hash_of);
        let id = *entry.or_insert(shapes.len() as u32).get();
        if id as usize == shapes.len() {
            self.nodes += tree.len();
            self.shapes.push(RollShape { mover, tree: tree.into(), turned: turned.into() });
        }
        id
    }

    /// Where each leaf of a place's roll leads.
    #[inline]
    pub(super) fn leaves(&self, place: u32) -> impl DoubleEndedIterator<Item = SeatedState> {
        let places = self.graph.row(place as usize).iter().zip(&self.shape(place).turned);
        places.map(|(&place, &is_turned)| SeatedState::new(place, is_turned))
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
