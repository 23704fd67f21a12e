//! Where best play leads from each state: the game graph with the other options struck out. No roll is played again.

use rayon::prelude::*;

use super::game_graph::{ENDS, GameGraph, RollShape, SeatedState, WINNERS};
use super::{BATCH_STATES, Values, first_values};
use crate::engine::{Ending, Seat};
use crate::error::Error;
use crate::explore::{Budget, Graph, NodeKind, StateId, Weighing};
use crate::linear::{Exit, Link};

/// In place of the target of an edge that is not played.
const STRUCK_OUT: u32 = u32::MAX;

/// The end of one way through a roll.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    node: u32,
    /// If the options on the way are taken.
    pub chance: f64,
    pub turns: u32,
}

pub(crate) struct BestPlay {
    pub(super) graph: Graph,
    shape_of: Vec<u32>,
    /// By shape.
    leaves: Vec<Vec<Leaf>>,
    is_folded: bool,
    /// Those of the game graph, with only the ends and the places that best play comes to.
    pub(super) parts: Graph,
    /// For each such place, where it stands among those of all the parts.
    pub(super) ranks: Vec<u32>,
}

impl BestPlay {
    /// It takes the game graph's memory over.
    pub fn solve(mut game: GameGraph, budget: Budget) -> Result<(Values, BestPlay), Error> {
        let value = first_values(&game);
        if game.players == 2 {
            game.progress = vec![];
        }
        let values = Values::solve_from(value, &game, budget)?;
        let leaves: Vec<_> = game.shapes.iter().map(leaves_of).collect();
        strike_out(&mut game, &leaves, &values);
        let GameGraph { graph, shape_of, is_folded, mut parts, .. } = game;
        let is_reached = reached(&graph);
        parts.retain(|place| is_reached[place as usize]);
        let mut ranks = vec![0; graph.rows()];
        (0..).zip(&parts.targets).for_each(|(rank, &place)| ranks[place as usize] = rank);
        Ok((values, BestPlay { graph, shape_of, leaves, is_folded, parts, ranks }))
    }

    /// Each way that a place's roll is played, with the place that it leads to.
    #[inline]
    pub(super) fn ways_from(&self, place: u32) -> impl Iterator<Item = (u32, Leaf)> {
        let leaves = &self.leaves[self.shape_of[place as usize] as usize];
        self.graph.row(place as usize).iter().copied().zip(leaves.iter().copied()).filter(|&(to, _)| to != STRUCK_OUT)
    }

    /// Lists each way that a state's roll is played, and returns a number that is greater for states further on.
    /// A folded game graph does not know who sits where, so every win is put down to the first seat.
    #[inline]
    pub fn links_from(&self, from: StateId, links: &mut Vec<(StateId, Link)>) -> u32 {
        let place = ENDS as u32 + from;
        for (to, Leaf { chance, turns, .. }) in self.ways_from(place) {
            let link = Link { chance, turns, ..Link::default() };
            links.push(match WINNERS.get(to as usize) {
                None => (to - ENDS as u32, link),
                Some([]) => (from, Link { exit: Some(Exit::End(Ending::Draw)), ..link }),
                Some(&winners) => {
                    let winners = if self.is_folded { &[Seat(0)] } else { winners };
                    (from, Link { exit: Some(Exit::End(Ending::Win)), winners: winners.into(), ..link })
                }
            });
        }
        !self.ranks[place as usize]
    }
}

fn leaves_of(shape: &RollShape) -> Vec<Leaf> {
    // For each node that is still to come, the chance of its parent.
    let (mut parents, mut leaves) = (vec![1.0], vec![]);
    for (index, node) in (0..).zip(&shape.tree) {
        let chance = parents.pop().expect("each node has a parent") * node.chance;
        match node.kind {
            NodeKind::Leaf(turns) => leaves.push(Leaf { node: index, chance, turns }),
            _ => parents.extend(std::iter::repeat_n(chance, node.children())),
        }
    }
    leaves
}

fn strike_out(game: &mut GameGraph, leaves: &[Vec<Leaf>], values: &Values) {
    /// So many places have their leaves' worths read together, so that the waits for memory overlap.
    const READ_TOGETHER: usize = 64;
    let (mut all_targets, graph) = (std::mem::take(&mut game.graph.targets), &game.graph);
    let mut rest = &mut all_targets[..];
    let with_targets = |places: std::ops::Range<usize>| {
        let edges = (graph.starts[places.end] - graph.starts[places.start]) as usize;
        (places, rest.split_off_mut(..edges).expect("each row has its targets"))
    };
    let runs: Vec<_> = graph.runs(ENDS, BATCH_STATES).map(with_targets).collect();
    let strike = |(places, mut targets): (std::ops::Range<usize>, &mut [u32])| {
        let (mut weighing, mut worths, mut is_played) = (Weighing::default(), vec![], vec![]);
        for shapes in game.shape_of[places].chunks(READ_TOGETHER) {
            let shapes = shapes.iter().map(|&shape| (&game.shapes[shape as usize], &leaves[shape as usize]));
            worths.clear();
            for (shape, leaves) in shapes.clone() {
                let ways = targets[worths.len()..].iter().zip(&shape.turned).zip(leaves);
                worths.extend(ways.map(|((&to, &is_turned), leaf)| {
                    values.worth(shape.mover, SeatedState::new(to, is_turned), leaf.turns)
                }));
            }
            let mut worths = &worths[..];
            for (shape, leaves) in shapes {
                weighing.weigh(&shape.tree, worths.split_off(..leaves.len()).expect("each leaf has a worth"), 0.0);
                weighing.mark_played(&shape.tree, &mut is_played);
                for (to, leaf) in targets.split_off_mut(..leaves.len()).into_iter().flatten().zip(leaves) {
                    *to = if is_played[leaf.node as usize] && leaf.chance > 0.0 { *to } else { STRUCK_OUT };
                }
            }
        }
    };
    if runs.len() == 1 {
        runs.into_iter().for_each(strike)
    } else {
        runs.into_par_iter().for_each(strike)
    }
    game.graph.targets = all_targets;
}

/// The ends, and the places that play comes to. Most edges lead to later places, so the rows are mostly read in order.
fn reached(graph: &Graph) -> Vec<bool> {
    let (mut is_reached, mut pending) = (vec![false; graph.rows()], vec![]);
    is_reached[..=ENDS].fill(true);
    for latest in ENDS..graph.rows() {
        pending.extend(is_reached[latest].then_some(latest));
        while let Some(place) = pending.pop() {
            for &to in graph.row(place) {
                // An edge that is struck out counts as one to the start, which spares a branch.
                let to = if to == STRUCK_OUT { ENDS } else { to as usize };
                pending.extend((!std::mem::replace(&mut is_reached[to], true) & (to < latest)).then_some(to));
            }
        }
    }
    is_reached
}
