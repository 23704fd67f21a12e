//! One roll as a tree: luck and decisions branch, and each leaf is one way that the roll can go.
//!
//! Nodes are listed with each before its children, so a pass from the end meets children first and needs no recursion.

use std::hash::{Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum NodeKind {
    /// A throw or an answer, with this many outcomes.
    Luck(u32),
    /// A choice of the mover's, with this many open options.
    Decision(u32),
    /// The roll is over, and so are this many turns.
    Leaf(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Node {
    pub kind: NodeKind,
    /// Of coming here from its parent; 1 for an option.
    pub chance: f64,
}

/// No chance is NaN.
impl Eq for Node {}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.kind, self.chance.to_bits()).hash(hasher);
    }
}

impl Node {
    #[inline]
    pub fn children(self) -> usize {
        match self.kind {
            NodeKind::Luck(count) | NodeKind::Decision(count) => count as usize,
            NodeKind::Leaf(_) => 0,
        }
    }
}

/// What a place in a roll is worth to the mover. Fewer turns are better; where neither has any, a higher value is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Worth {
    pub value: f64,
    /// For a lone player who is certain to finish, the turns still to end; else infinite.
    pub turns: f64,
}

impl Worth {
    #[inline]
    pub fn of(value: f64) -> Worth {
        Worth { value, turns: f64::INFINITY }
    }

    /// Whether it is better by more than the margin.
    #[inline]
    pub fn beats(self, other: Worth, margin: f64) -> bool {
        match self.turns.min(other.turns).is_finite() {
            true => self.turns + margin < other.turns,
            false => self.value > other.value + margin,
        }
    }
}

/// What each node of a tree is worth to a mover who takes the best option, or the first of equals.
#[derive(Clone, Default)]
pub(crate) struct Weighing {
    nodes: Vec<Weighed>,
}

#[derive(Clone, Copy)]
struct Weighed {
    worth: Worth,
    /// The node after all that are under this one.
    end: u32,
    /// For a decision, the node of the option that is taken.
    taken: u32,
}

impl Weighing {
    /// Options within `margin` of each other are equals.
    pub fn weigh(&mut self, tree: &[Node], leaves: &[Worth], margin: f64) {
        self.nodes.clear();
        self.nodes.resize(tree.len(), Weighed { worth: Worth::of(0.0), end: 0, taken: 0 });
        let mut leaves = leaves.iter().rev();
        for (index, node) in tree.iter().enumerate().rev() {
            let (mut child, mut taken) = (index + 1, index + 1);
            let mut mean = Worth { value: 0.0, turns: 0.0 };
            for _ in 0..node.children() {
                let (Weighed { worth, end, .. }, chance) = (self.nodes[child], tree[child].chance);
                mean = Worth { value: mean.value + chance * worth.value, turns: mean.turns + chance * worth.turns };
                if worth.beats(self.nodes[taken].worth, margin) {
                    taken = child;
                }
                child = end as usize;
            }
            let worth = match node.kind {
                NodeKind::Luck(_) => mean,
                NodeKind::Decision(_) => self.nodes[taken].worth,
                NodeKind::Leaf(_) => *leaves.next().expect("each leaf has a worth"),
            };
            self.nodes[index] = Weighed { worth, end: child as u32, taken: taken as u32 };
        }
    }

    pub fn worth(&self, node: usize) -> Worth {
        self.nodes[node].worth
    }

    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        let within = move |child: usize| Some(child).filter(|&child| child < self.nodes[node].end as usize);
        std::iter::successors(within(node + 1), move |&child| within(self.nodes[child].end as usize))
    }

    /// The index of the option that is taken at a decision.
    pub fn taken(&self, node: usize) -> usize {
        self.children(node).take_while(|&child| child != self.nodes[node].taken as usize).count()
    }

    /// Marks the nodes that the mover's options allow.
    pub fn mark_played(&self, tree: &[Node], played: &mut Vec<bool>) {
        played.clear();
        played.resize(tree.len(), true);
        for (index, node) in tree.iter().enumerate() {
            if played[index] && matches!(node.kind, NodeKind::Decision(_)) {
                let Weighed { end, taken, .. } = self.nodes[index];
                played[index + 1..taken as usize].fill(false);
                played[self.nodes[taken as usize].end as usize..end as usize].fill(false);
            }
        }
    }
}
