//! A part of a game for two, in the form that is quickest to sweep.
//!
//! A vertex is a point of luck together with the decisions straight after it: the mean, over some groups of edges, of
//! the best of each. Both seats' values stand side by side, so an edge that turns the seats only reads the other one.
//! Rolls of one shape share their chances, and a sweep has no branch but for the end of a vertex.

use super::game_graph::{GameGraph, RollShape, SeatedState};
use super::sweeps::{Aim, Convergence, SLACK, Sweeps};
use crate::engine::Seat;
use crate::explore::{Budget, NodeKind, Overrun};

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
    terms: std::ops::Range<usize>,
    mover: Seat,
    groups: usize,
}

/// The vertices of each shape, its root last.
#[derive(Default)]
struct Formulas {
    all: Vec<Formula>,
    /// By shape, where its formulas end.
    ends: Vec<u32>,
    terms: Vec<Term>,
    /// By term.
    operands: Vec<Operand>,
}

impl Formulas {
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
    fn of_shape(&self, shape: u32) -> std::ops::Range<u32> {
        shape.checked_sub(1).map_or(0, |before| self.ends[before as usize])..self.ends[shape as usize]
    }
}

/// Holds one part after another, in the same memory.
pub(super) struct PackedPart<'a> {
    game: &'a GameGraph,
    formulas: Formulas,
    /// Each one's formula.
    vertices: Vec<u32>,
    /// Where the mover's value is. The other seat's is beside it.
    edges: Vec<u32>,
    /// By place, its slot in the part, or [`NO_SLOT`].
    slots: Vec<u32>,
    exits: Vec<u32>,
    /// Two for each slot: the vertices, and then the exits.
    values: Vec<f64>,
    /// By vertex, whether it is read before it is written.
    is_loop: Vec<bool>,
    leaves: Vec<SeatedState>,
}

impl<'a> PackedPart<'a> {
    pub fn new(game: &'a GameGraph) -> PackedPart<'a> {
        let mut formulas = Formulas::default();
        game.shapes().iter().for_each(|shape| formulas.add(shape));
        let (vertices, edges, exits, values, is_loop, leaves) = Default::default();
        PackedPart {
            game,
            formulas,
            slots: vec![NO_SLOT; game.graph.rows()],
            vertices,
            edges,
            exits,
            values,
            is_loop,
            leaves,
        }
    }

    /// Puts in `by_place` what each seat can be sure of in some states that all lead to each other, and returns
    /// how much further apart that is than at the exits. `None` if the values did not settle, and so are not proved.
    pub fn solve(
        &mut self,
        places: &[u32],
        by_place: &mut [f64],
        (sweeps, patience): (&mut Sweeps, [usize; 2]),
        budget: &mut Budget,
    ) -> Result<Option<f64>, Overrun> {
        /// A proof begins about this far from where it will settle, however good the estimate is.
        const ESTIMATE: f64 = 1e-12;
        self.cut(places, by_place);
        let mut values = std::mem::take(&mut self.values);
        let loops = || (0..).zip(&self.is_loop).filter(|(_, is_loop)| **is_loop).map(|(vertex, _)| 2 * vertex);
        let mut has_settled = true;
        if loops().next().is_none() {
            super::spend(budget, self.edges.len())?;
            self.sweep::<true>(&mut values);
        } else {
            // Until the last few digits, one seat's value is the other's with its sign changed.
            let firsts: Vec<u32> = loops().collect();
            let estimate = |values: &mut [f64]| {
                firsts.iter().for_each(|&first| values[first as usize + 1] = -values[first as usize]);
                self.sweep::<false>(values);
            };
            sweeps.prepare_with(firsts.iter().copied());
            let settling = Convergence { slack: 0.0, tolerance: ESTIMATE, patience };
            has_settled = sweeps.repeat((estimate, self.edges.len()), &mut values, settling, budget)?;
            sweeps.prepare_with(firsts.iter().flat_map(|&first| [first, first + 1]));
            let proof = (|values: &mut [f64]| self.sweep::<true>(values), 2 * self.edges.len());
            let settling = Convergence { slack: SLACK, tolerance: SLACK / 2.0, patience };
            has_settled = has_settled && sweeps.repeat(proof, &mut values, settling, budget)?;
        }
        for &place in places {
            let slot = self.slots[place as usize] as usize;
            by_place[2 * place as usize..][..2].copy_from_slice(&values[2 * slot..][..2]);
        }
        places.iter().chain(&self.exits).for_each(|&place| self.slots[place as usize] = NO_SLOT);
        let widest = |values: &[f64]| values.chunks(2).map(|both| -(both[0] + both[1])).fold(0.0, f64::max);
        let (inside, exits) = values.split_at(2 * self.vertices.len());
        let widening = has_settled.then(|| widest(inside) - widest(exits));
        self.values = values;
        Ok(widening)
    }

    fn cut(&mut self, places: &[u32], by_place: &[f64]) {
        let PackedPart { game, formulas, vertices, edges, slots, exits, values, is_loop, leaves } = self;
        vertices.clear();
        values.clear();
        for &place in places {
            vertices.extend(formulas.of_shape(game.shape_of[place as usize]));
            slots[place as usize] = vertices.len() as u32 - 1;
            values.resize(2 * vertices.len() - 2, 0.0);
            values.extend_from_slice(&by_place[2 * place as usize..][..2]);
        }
        edges.clear();
        exits.clear();
        is_loop.clear();
        is_loop.resize(vertices.len(), false);
        let mut vertex = 0;
        for &place in places {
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
                                *slot = (vertices.len() + exits.len()) as u32;
                                exits.push(to.place());
                            } else if (vertex..vertices.len() as u32).contains(slot) {
                                is_loop[*slot as usize] = true;
                            }
                            (*slot, to.is_turned())
                        }
                    };
                    edges.push(SeatedState::new(slot, is_turned).index(*mover) as u32);
                }
                vertex += 1;
            }
        }
        exits.iter().for_each(|&place| values.extend_from_slice(&by_place[2 * place as usize..][..2]));
    }

    /// A proof works out each seat's value apart, and takes off more than rounding can have added.
    #[inline(never)]
    fn sweep<const IS_PROOF: bool>(&self, values: &mut [f64]) {
        let mut edges = &self.edges[..];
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
