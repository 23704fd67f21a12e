//! The rows and edges of an absorbing chain, whatever its states are. This is all that the linear solvers see.
//!
//! They are quickest when most edges lead to earlier rows. An edge that leaves the chain points at the row after the
//! last.

use dashu_ratio::RBig;
use hashbrown::HashMap;

use crate::engine::{Ending, Winners};
use crate::explore::{Graph, Monitor};

/// How an edge leaves the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Exit {
    End(Ending),
    /// Into states from which the game never ends.
    Endless,
}

/// All about an edge but where it leads. Edges share these.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Link {
    pub chance: f64,
    /// The chance exactly, if the chain was built for that.
    pub fraction: Option<RBig>,
    pub turns: u32,
    pub winners: Winners,
    pub exit: Option<Exit>,
}

impl Link {
    /// Whether the same turn goes on.
    pub fn is_bonus(&self) -> bool {
        self.exit.is_none() && self.turns == 0
    }
}

pub(crate) struct Transitions<'b> {
    pub graph: Graph,
    /// For each edge, its index in `links`.
    pub link_of: Vec<u32>,
    pub links: Vec<Link>,
    /// The chance of each link, packed for the inner loops.
    pub chances: Vec<f64>,
    /// The row of the first state; `None` if the game can never end.
    pub start: Option<usize>,
    pub monitor: &'b dyn Monitor,
}

/// A chain that is being listed, whose edges have nothing but a chance.
#[derive(Default)]
pub(crate) struct Draft {
    pub graph: Graph,
    link_of: Vec<u32>,
    links: Vec<Link>,
    link_ids: HashMap<u64, u32>,
}

impl Draft {
    #[inline]
    pub fn add_edge(&mut self, to: usize, chance: f64) {
        self.graph.targets.push(to as u32);
        self.link_of.push(*self.link_ids.entry(chance.to_bits()).or_insert_with(|| {
            self.links.push(Link { chance, ..Link::default() });
            self.links.len() as u32 - 1
        }));
    }

    pub fn finish(self, monitor: &dyn Monitor) -> Transitions<'_> {
        Transitions::new(self.graph, self.link_of, self.links, None, monitor)
    }
}

impl<'b> Transitions<'b> {
    pub fn new(
        graph: Graph,
        link_of: Vec<u32>,
        links: Vec<Link>,
        start: Option<usize>,
        monitor: &'b dyn Monitor,
    ) -> Self {
        Transitions { graph, link_of, chances: links.iter().map(|link| link.chance).collect(), links, start, monitor }
    }

    /// The number of live states, which is also the row that stands for leaving.
    #[inline]
    pub fn rows(&self) -> usize {
        self.graph.rows()
    }

    /// Each edge of a row: where it leads, and its chance.
    #[inline]
    pub fn chances_from(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.weights_from(row, &self.chances)
    }

    /// Each edge of a row: where it leads, and the entry of `by_link` for its link.
    #[inline]
    pub fn weights_from(&self, row: usize, by_link: &[f64]) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let edges = self.graph.edges(row);
        let links = &self.link_of[edges.clone()];
        self.graph.targets[edges].iter().zip(links).map(|(&to, &link)| (to as usize, by_link[link as usize]))
    }

    #[inline]
    pub fn links_from(&self, row: usize) -> impl Iterator<Item = (usize, &Link)> {
        self.graph.edges(row).map(|edge| (self.graph.targets[edge] as usize, &self.links[self.link_of[edge] as usize]))
    }
}
