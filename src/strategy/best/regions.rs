//! What the edges of a part decide without any arithmetic: where play can be kept, and where it can be led.

use super::part::PartGraph;
use crate::explore::{Budget, Graph, Overrun};

/// A part with its edges reversed.
pub(super) struct Regions<'p> {
    part: &'p PartGraph,
    /// For each slot, the edges that lead to it.
    incoming: Graph,
    /// By edge.
    sources: Vec<u32>,
}

impl<'p> Regions<'p> {
    pub fn new(part: &'p PartGraph) -> Regions<'p> {
        let mut starts = vec![0; part.slots + 1];
        part.graph.targets.iter().for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|slot| starts[slot] += starts[slot - 1]);
        let mut edges = vec![0; part.chances.len()];
        for (edge, &to) in part.graph.targets.iter().enumerate().rev() {
            starts[to as usize] -= 1;
            edges[starts[to as usize] as usize] = edge as u32;
        }
        let sources = (0..part.vertices()).flat_map(|vertex| part.graph.edges(vertex).map(move |_| vertex as u32));
        Regions { part, incoming: Graph { starts, targets: edges }, sources: sources.collect() }
    }

    /// Most parts take a few rounds of the searches below, but one may take a round for each state.
    fn pay_for_a_round(&self, budget: &mut Budget) -> Result<(), Overrun> {
        const SWEEPS_PER_ROUND: usize = 40;
        super::spend(budget, SWEEPS_PER_ROUND * self.sources.len())?;
        let goes_on = self.sources.len() < 1 << 12 || budget.monitor.keep_going("looking for ways to stall", 0, None);
        if goes_on { Ok(()) } else { Err(Overrun::Cancelled) }
    }

    /// Each edge to a slot, with the vertex that it is from.
    fn edges_to(&self, slot: usize) -> impl Iterator<Item = (usize, usize)> {
        self.incoming.row(slot).iter().map(|&edge| (self.sources[edge as usize] as usize, edge as usize))
    }

    /// Shrinks a set of slots until play can be kept in it. Only the edges that `count` are taken; a vertex that
    /// `helps` needs one of them to stay inside, and any other needs them all to.
    pub fn confine(&self, inside: &mut [bool], helps: impl Fn(usize) -> bool, counts: impl Fn(usize, usize) -> bool) {
        let part = self.part;
        let may_lose = |vertex: usize| match helps(vertex) {
            true => part.graph.edges(vertex).filter(|&edge| counts(vertex, edge)).count(),
            false => 1,
        };
        let mut left: Vec<usize> = (0..part.vertices()).map(may_lose).collect();
        (0..part.vertices()).for_each(|vertex| inside[vertex] &= left[vertex] > 0);
        let mut outside: Vec<usize> = (0..part.slots).filter(|&slot| !inside[slot]).collect();
        while let Some(slot) = outside.pop() {
            for (vertex, edge) in self.edges_to(slot) {
                if inside[vertex] && counts(vertex, edge) {
                    left[vertex] -= 1;
                    inside[vertex] = left[vertex] > 0;
                    outside.extend((!inside[vertex]).then_some(vertex));
                }
            }
        }
    }

    /// For each vertex that can get to a `usable` exit through usable vertices, an edge that is a step nearer.
    /// A decision keeps to its `preferred` edge as long as the others allow.
    pub fn ways_out(
        &self,
        usable: impl Fn(usize) -> bool,
        preferred: impl Fn(usize, usize) -> bool,
    ) -> Vec<Option<u32>> {
        let mut ways = vec![None; self.part.vertices()];
        let mut reached: Vec<usize> = (self.part.endless()..self.part.slots).filter(|&slot| usable(slot)).collect();
        let mut reluctant = std::collections::VecDeque::new();
        loop {
            while let Some(slot) = reached.pop() {
                for (vertex, edge) in self.edges_to(slot).filter(|&(vertex, _)| usable(vertex)) {
                    if self.part.deciders[vertex].is_some() && !preferred(vertex, edge) {
                        reluctant.push_back((vertex, edge));
                    } else if ways[vertex].is_none() {
                        ways[vertex] = Some(edge as u32);
                        reached.push(vertex);
                    }
                }
            }
            let Some((vertex, edge)) = reluctant.pop_front() else { return ways };
            if ways[vertex].is_none() {
                ways[vertex] = Some(edge as u32);
                reached.push(vertex);
            }
        }
    }

    /// Given which exits are good, marks the vertices from which a lone player is certain to get to one.
    pub fn mark_certain(&self, is_certain: &mut [bool], budget: &mut Budget) -> Result<(), Overrun> {
        let part = self.part;
        is_certain[..part.vertices()].fill(true);
        loop {
            self.pay_for_a_round(budget)?;
            self.confine(is_certain, |vertex| part.deciders[vertex].is_some(), |_, _| true);
            let ways = self.ways_out(|slot| is_certain[slot], |_, _| true);
            if ways.iter().zip(&*is_certain).all(|(way, &is_certain)| way.is_some() == is_certain) {
                return Ok(());
            }
            ways.iter().zip(&mut *is_certain).for_each(|(way, is_certain)| *is_certain = way.is_some());
        }
    }

    /// The largest sets within which the deciders can keep play going for ever, using only `free` vertices.
    /// For each slot in one, its set's last vertex.
    pub fn rings(&self, is_free: impl Fn(usize) -> bool, budget: &mut Budget) -> Result<Vec<Option<u32>>, Overrun> {
        let part = self.part;
        let mut inside: Vec<bool> = (0..part.slots).map(|slot| slot < part.vertices() && is_free(slot)).collect();
        let mut rings = vec![Some(0); part.slots];
        let decides = |vertex: usize| part.deciders[vertex].is_some();
        loop {
            self.pay_for_a_round(budget)?;
            let stays = |vertex: usize, edge: usize| rings[part.target(edge)] == rings[vertex];
            for (vertex, inside) in inside[..part.vertices()].iter_mut().enumerate() {
                *inside &= decides(vertex) || part.graph.edges(vertex).all(|edge| stays(vertex, edge));
            }
            self.confine(&mut inside, decides, stays);
            let mut graph = Graph::default();
            for (vertex, &is_inside) in inside[..part.vertices()].iter().enumerate() {
                let kept = part.graph.edges(vertex).filter(|&edge| is_inside && stays(vertex, edge));
                graph.targets.extend(kept.map(|edge| part.graph.targets[edge]));
                graph.end_row();
            }
            let (components, mut found) = (graph.components(), vec![None; part.slots]);
            for members in (0..components.rows()).map(|component| components.row(component)) {
                let last = members.iter().copied().max().filter(|&last| inside[last as usize]);
                members.iter().for_each(|&member| found[member as usize] = last);
            }
            if found == rings {
                return Ok(rings);
            }
            rings = found;
        }
    }
}
