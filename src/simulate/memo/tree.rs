//! What rolls have done, kept by all that they turned on.
//!
//! There is a tree for each own state of a player. A branch is a reply or a look, as the engine reported it, and a leaf
//! is what the roll then did.

use hashbrown::HashMap;

use crate::engine::Verdict;

/// With what is kept beside them, about 50 MB.
const MAX_NODES: usize = 2 << 20;

/// The index of a node. That of a root also stands for its own state.
pub(super) type At = u32;
/// One more than a cell's number, so that 0 is no piece.
pub(super) type Spot = i16;
/// Who is met: their own state, how many of their pieces, and the two seats if those have routes of their own.
pub(super) type Meeting = (At, u16, u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Unknown,
    /// Roots of a player who has left the game, and of one who misses a turn and is then in the state `Node::first`.
    Gone,
    Misses,
    /// More than is worth keeping.
    Engine,

    /// Replies: among so many throws, with this percentage of yes, of a kind of card from this deck, and among so many options.
    Throw(u16),
    Answer(u8),
    Draw(u16),
    Choice(u16),
    /// Its children are a tree for each spot that can be picked, and then for each test and spot a tree of verdicts.
    Pick,
    Verdict(Verdict),

    /// How many pieces of the mover and of the others are on the spots from the first to the last.
    Own(Spot, Spot),
    Others(Spot, Spot),
    /// Its one child is for nobody being there, and the rest are in `Tree::meetings`. Nobody is on spot 0.
    Company(Spot),
    Foremost,
    Seat,
    /// The slot of this index among those that no player owns.
    Common(u16),

    /// What the roll does, one after another: the mover finishes; to such a slot; to the own state and a piece of a
    /// player who was met; and last to the mover, whose own state becomes `Node::first`.
    Finishes,
    Sets(u16, u16),
    Becomes(At),
    Displaces(Spot, Spot),
    Moves {
        from: Spot,
        to: Spot,
        ends_turn: bool,
        is_a_roll: bool,
    },
    Wins {
        is_a_roll: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Node {
    pub step: Step,
    /// Of its children: one for each thing that it can find.
    pub first: At,
}

/// What a walk seldom needs of a node.
#[derive(Clone, Copy)]
pub(super) struct Aside {
    parent: Option<std::num::NonZero<At>>,
    /// Where what a roll does begins: how much the mover's lead grows, unless `greedy` might not work that out.
    pub gain: Option<i32>,
}

pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub asides: Vec<Aside>,
    /// By the first child of the look.
    pub meetings: HashMap<(At, Meeting), At>,
    /// For each root, a player's share of the state.
    pub shares: HashMap<At, Box<[i64]>>,
    roots: HashMap<Box<[i64]>, At>,
    /// How many more nodes fit, or their like in shares.
    pub room: isize,
}

impl Tree {
    pub fn new() -> Tree {
        let (nodes, asides, meetings, shares, roots) = Default::default();
        let mut tree = Tree { nodes, asides, meetings, shares, roots, room: MAX_NODES as isize };
        // So that 0 is no parent.
        tree.grow(0, 1);
        tree
    }

    fn grow(&mut self, parent: At, children: usize) -> At {
        let first = self.nodes.len();
        self.nodes.resize(first + children, Node { step: Step::Unknown, first: 0 });
        self.asides.resize(first + children, Aside { parent: parent.try_into().ok(), gain: None });
        self.room -= children as isize;
        first as At
    }

    pub fn root(&mut self, share: &[i64]) -> At {
        self.roots.get(share).copied().unwrap_or_else(|| {
            let root = self.grow(0, 1);
            self.roots.insert(share.into(), root);
            self.shares.insert(root, share.into());
            self.room -= 4 + share.len() as isize;
            root
        })
    }

    /// Makes a node take this step, if it is unknown. Returns its first child, unless the engine must play it.
    pub fn branch(&mut self, at: At, step: Step, children: usize) -> Option<At> {
        if self.nodes[at as usize].step == Step::Unknown {
            self.nodes[at as usize] = Node { step, first: self.grow(at, children) };
        }
        let node = self.nodes[at as usize];
        debug_assert!(node.step == step || node.step == Step::Engine, "a roll turned on something unreported");
        (node.step == step && step != Step::Engine).then_some(node.first)
    }

    pub fn meet(&mut self, at: At, meeting: Meeting) -> At {
        let key = (self.nodes[at as usize].first, meeting);
        self.meetings.get(&key).copied().unwrap_or_else(|| {
            let child = self.grow(at, 1);
            self.meetings.insert(key, child);
            self.room -= 2;
            child
        })
    }

    /// The steps that lead to a node, from the last, and which child each took.
    pub fn path_from(&self, mut at: At) -> impl Iterator<Item = (Step, u32)> {
        std::iter::from_fn(move || {
            let parent = self.asides[at as usize].parent?.get();
            let Node { step, first } = self.nodes[parent as usize];
            Some((step, std::mem::replace(&mut at, parent) - first))
        })
    }

    /// The replies and the pick among those.
    pub fn replies_to(&self, at: At) -> Vec<u32> {
        let is_reply =
            |step| matches!(step, Step::Throw(_) | Step::Answer(_) | Step::Draw(_) | Step::Choice(_) | Step::Pick);
        self.path_from(at).filter_map(|(step, child)| is_reply(step).then_some(child)).collect()
    }
}
