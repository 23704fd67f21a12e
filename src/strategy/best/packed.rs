//! A part of a game for two, in the form that is quickest to sweep.
//!
//! A vertex is a point of luck together with the decisions straight after it: the mean, over some groups of edges, of
//! the best of each. Both seats' values stand side by side, so an edge that turns the seats only reads the other one.
//! Rolls of one shape share their chances, and a sweep has no branch but for the end of a vertex.

use std::ops::Range;

use super::PartSolver;
use super::game_graph::{GameGraph, RollShape, SeatedState};
use super::sweeps::{Aim, Convergence, SLACK};
use crate::engine::Seat;
use crate::explore::{Graph, NodeKind, Overrun};

/// Added to the best of a group when it is over, so that any value beats it.
const FORGOTTEN: f64 = -1e30;
const NO_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Term {
    /// For the last edge of a group, the group's chance; else 0.
    chance: f64,
    /// [`FORGOTTEN`] for the last; else 0.
    reset: f64,
}

#[derive(Clone, Copy)]
enum Operand {
    Leaf(u32),
    /// An earlier vertex of the same roll, counted from its first.
    Vertex(u32),
}

/// One vertex of a shape.
struct Formula {
    terms: Range<usize>,
    mover: Seat,
    groups: usize,
}

/// The vertices of each shape, its root last.
#[derive(Default)]
pub(super) struct Formulas {
    all: Vec<Formula>,
    /// By shape, where its formulas end.
    ends: Vec<u32>,
    terms: Vec<Term>,
    /// By term.
    operands: Vec<Operand>,
}

impl Formulas {
    pub fn new(game: &GameGraph) -> Formulas {
        let mut formulas = Formulas::default();
        game.shapes.iter().for_each(|shape| formulas.add(shape));
        formulas
    }

    fn add(&mut self, RollShape { mover, tree, turned }: &RollShape) {
        let (first, mut leaves) = (self.all.len(), (0..turned.len() as u32).rev());
        // For each node whose parent is still to come, where its operands begin, and its chance.
        let (mut operands, mut groups) = (vec![], Vec::<(usize, f64)>::new());
        for (index, node) in tree.iter().enumerate().rev() {
            let children = groups.len() - node.children();
            let start = groups.get(children).map_or(operands.len(), |&(start, _)| start);
            if !matches!(node.kind, NodeKind::Luck(_)) {
                operands.extend((node.children() == 0).then(|| leaves.next().map(Operand::Leaf)).flatten());
                groups.truncate(children);
                groups.push((start, node.chance));
                if index > 0 {
                    continue;
                }
            }
            let first_term = self.terms.len();
            let ends = groups[children + 1..].iter().map(|&(start, _)| start).chain([operands.len()]);
            for (&(start, chance), end) in groups[children..].iter().zip(ends) {
                self.terms.extend((start + 1..end).map(|_| Term { chance: 0.0, reset: 0.0 }));
                self.terms.push(Term { chance, reset: FORGOTTEN });
            }
            self.operands.extend(operands.drain(start..));
            operands.push(Operand::Vertex((self.all.len() - first) as u32));
            self.all.push(Formula {
                terms: first_term..self.terms.len(),
                mover: *mover,
                groups: groups.len() - children,
            });
            groups.truncate(children);
            groups.push((start, node.chance));
        }
        self.ends.push(self.all.len() as u32);
    }

    #[inline]
    fn of_shape(&self, shape: u32) -> Range<u32> {
        shape.checked_sub(1).map_or(0, |before| self.ends[before as usize])..self.ends[shape as usize]
    }
}

/// Some parts that follow each other, with a row for each in every list.
#[derive(Default)]
pub(super) struct Batch {
    /// Each one's formula.
    vertices: Graph,
    /// Where the mover's value is. The other seat's is beside it.
    edges: Graph,
    /// For each place, the vertex where its roll begins.
    roots: Graph,
    exits: Graph,
    /// Where the first seat's value is, for each vertex that is read before it is written.
    loops: Graph,
}

impl Batch {
    /// It reads no values, so it can be done while earlier parts are solved. `slots` is its room to work in.
    pub fn cut(&mut self, game: &GameGraph, formulas: &Formulas, parts: Range<usize>, slots: &mut Vec<u32>) {
        let Batch { vertices, edges, roots, exits, loops } = self;
        [&mut *vertices, edges, roots, exits, loops].into_iter().for_each(Graph::clear);
        slots.resize(game.graph.rows(), NO_SLOT);
        let (mut leaves, mut is_loop) = (vec![], vec![]);
        for (nth, places) in parts.map(|part| game.parts.row(part)).enumerate() {
            let mut count = 0;
            for &place in places {
                let own = formulas.of_shape(game.shape_of[place as usize]);
                count += own.len() as u32;
                vertices.targets.extend(own);
                roots.targets.push(count - 1);
                slots[place as usize] = count - 1;
            }
            is_loop.clear();
            is_loop.resize(count as usize, false);
            let (mut vertex, mut next_exit) = (0, count..);
            for &place in places.chunks(64).inspect(|places| game.graph.fetch(places)).flatten() {
                leaves.clear();
                leaves.extend(game.leaves(place));
                let first_vertex = vertex;
                for formula in formulas.of_shape(game.shape_of[place as usize]) {
                    let Formula { terms, mover, .. } = &formulas.all[formula as usize];
                    for &operand in &formulas.operands[terms.clone()] {
                        let (slot, is_turned) = match operand {
                            Operand::Vertex(nth) => (first_vertex + nth, false),
                            Operand::Leaf(leaf) => {
                                let to = leaves[leaf as usize];
                                let slot = &mut slots[to.place() as usize];
                                if *slot == NO_SLOT {
                                    *slot = next_exit.next().expect("numbers do not run out");
                                    exits.targets.push(to.place());
                                } else if (vertex..count).contains(slot) {
                                    is_loop[*slot as usize] = true;
                                }
                                (*slot, to.is_turned())
                            }
                        };
                        edges.targets.push(SeatedState::new(slot, is_turned).index(*mover) as u32);
                    }
                    vertex += 1;
                }
            }
            loops.targets.extend((0..count).filter(|&vertex| is_loop[vertex as usize]).map(|vertex| 2 * vertex));
            [&mut *vertices, edges, roots, exits, loops].into_iter().for_each(Graph::end_row);
            places.iter().chain(exits.row(nth)).for_each(|&place| slots[place as usize] = NO_SLOT);
        }
    }

    #[inline]
    pub fn part<'a>(&'a self, nth: usize, formulas: &'a Formulas) -> PackedPart<'a> {
        let [vertices, edges, roots, exits, loops] =
            [&self.vertices, &self.edges, &self.roots, &self.exits, &self.loops].map(|lists| lists.row(nth));
        PackedPart { formulas, vertices, edges, roots, exits, loops }
    }
}

/// One row of a [`Batch`]. It has two values for each slot: the vertices, and then the exits.
pub(super) struct PackedPart<'a> {
    formulas: &'a Formulas,
    vertices: &'a [u32],
    edges: &'a [u32],
    roots: &'a [u32],
    exits: &'a [u32],
    loops: &'a [u32],
}

impl PackedPart<'_> {
    /// Puts in `by_place` what each seat can be sure of in some states that all lead to each other, and returns
    /// how much further apart that is than at the exits. `None` if the values did not settle, and so are not proved.
    pub fn solve(
        &self,
        places: &[u32],
        by_place: &mut [f64],
        PartSolver { sweeps, patience, budget, values, .. }: &mut PartSolver,
    ) -> Result<Option<f64>, Overrun> {
        /// A proof begins about this far from where it will settle, however good the estimate is.
        const ESTIMATE: f64 = 1e-12;
        let (by_place, patience) = (by_place.as_chunks_mut::<2>().0, *patience);
        values.clear();
        values.resize(self.vertices.len(), [0.0; 2]);
        places.iter().zip(self.roots).for_each(|(&place, &root)| values[root as usize] = by_place[place as usize]);
        values.extend(self.exits.iter().map(|&place| by_place[place as usize]));
        let (flat, mut has_settled) = (values.as_flattened_mut(), true);
        if self.loops.is_empty() {
            super::spend(budget, self.edges.len())?;
            self.sweep::<true>(flat);
        } else {
            // Until the last few digits, one seat's value is the other's with its sign changed.
            let estimate = |values: &mut [f64]| {
                self.loops.iter().for_each(|&first| values[first as usize + 1] = -values[first as usize]);
                self.sweep::<false>(values);
            };
            sweeps.prepare_with(self.loops.iter().copied());
            let settling = Convergence { slack: 0.0, tolerance: ESTIMATE, patience };
            has_settled = sweeps.repeat((estimate, self.edges.len()), flat, settling, budget)?;
            sweeps.prepare_with(self.loops.iter().flat_map(|&first| [first, first + 1]));
            let proof = (|values: &mut [f64]| self.sweep::<true>(values), 2 * self.edges.len());
            let settling = Convergence { slack: SLACK, tolerance: SLACK / 2.0, patience };
            has_settled = has_settled && sweeps.repeat(proof, flat, settling, budget)?;
        }
        places.iter().zip(self.roots).for_each(|(&place, &root)| by_place[place as usize] = values[root as usize]);
        let widest = |values: &[[f64; 2]]| values.iter().map(|[own, other]| -(own + other)).fold(0.0, f64::max);
        let (inside, exits) = values.split_at(self.vertices.len());
        Ok(has_settled.then(|| widest(inside) - widest(exits)))
    }

    /// A proof works out each seat's value apart, and takes off more than rounding can have added.
    #[inline(never)]
    fn sweep<const IS_PROOF: bool>(&self, values: &mut [f64]) {
        let mut edges = self.edges;
        for (vertex, &formula) in self.vertices.iter().enumerate() {
            let Formula { ref terms, mover, groups } = self.formulas.all[formula as usize];
            let own_edges = edges.split_off(..terms.len()).expect("each term has its edge");
            let (mut best, mut worst, mut own, mut other) = (FORGOTTEN, -FORGOTTEN, 0.0, 0.0);
            for (&edge, &Term { chance, reset }) in own_edges.iter().zip(&self.formulas.terms[terms.clone()]) {
                let value = values[edge as usize];
                best = if best > value { best } else { value };
                (own, best) = (own + chance * best, best + reset);
                if IS_PROOF {
                    let value = values[edge as usize ^ 1];
                    worst = if worst < value { worst } else { value };
                    (other, worst) = (other + chance * worst, worst - reset);
                }
            }
            let index = 2 * vertex + mover.index();
            (values[index], values[index ^ 1]) = match IS_PROOF {
                true => (own - Aim::charge(groups, own), other - Aim::charge(groups, other)),
                false => (own, -own),
            };
        }
    }
}
