//! What rolls have done, kept by all that they turned on.
//!
//! A roll turns on its mover's own state, on its throw, and on whatever the engine then reports: a look at one cell or
//! at the shared counters, an answer, another throw. Those make a tree for each own state and throw. A roll that looks at
//! one cell at most also has a `QuickRoll`, which is all that the inner loop reads.

use hashbrown::HashMap;

use crate::engine::{Referee, Seat, State};
use crate::ir::DiceId;

/// With their trees, about 50 MB.
const MAX_ENTRIES: usize = 1 << 20;
const MAX_NODES: usize = 1 << 20;
/// A guard must leave room for the bits beside it.
const MOST_CELL_BITS: u32 = 11;

/// A player's own state: their cell in the low bits, and above those which of its states on that cell it is.
pub(super) type OwnId = u16;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct QuickRoll {
    /// The mover's own state afterwards.
    pub next: OwnId,
    /// The cell that the roll looks at, above its count and [`QuickRoll::NEVER`].
    pub guarded: u16,
    /// It holds if nobody is on that cell; or one player in this state, whom it leaves in the `other`.
    pub met: OwnId,
    pub other: OwnId,
}

impl QuickRoll {
    pub const GUARD_SHIFT: u32 = 4;
    pub const NEVER: u16 = 1 << 3;
    /// Its cell is one that nobody is on.
    const NO_STATE: OwnId = OwnId::MAX;
    const UNKNOWN: QuickRoll = QuickRoll { next: 0, guarded: QuickRoll::NEVER, met: QuickRoll::NO_STATE, other: 0 };

    fn new(next: OwnId, guard: u16, count: TurnFlags) -> QuickRoll {
        QuickRoll { next, guarded: guard << QuickRoll::GUARD_SHIFT | count.0, ..QuickRoll::UNKNOWN }
    }

    pub fn numbers(self) -> [u16; 4] {
        [self.next, self.guarded, self.met, self.other]
    }
}

/// Whether the next seat is up, a turn has ended, and a roll was played.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct TurnFlags(pub u16);

impl TurnFlags {
    /// Where those three are.
    pub const BITS: [u32; 3] = [0, 1, 2];
    /// Of a player who has left the game.
    const PASSED_OVER: TurnFlags = TurnFlags(1);

    pub fn new(ends_turn: bool, is_a_roll: bool) -> TurnFlags {
        TurnFlags(3 * u16::from(ends_turn) + 4 * u16::from(is_a_roll))
    }

    pub fn passes(self) -> bool {
        self.0 & 1 == 1
    }
}

/// What a roll turns on next, or what it does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Unknown,
    /// More than is worth keeping.
    WholeTable,
    /// The own state of whoever else is on this cell.
    Occupant(u16),
    Common,
    Answer(u8),
    Throw(DiceId),
    Does {
        own: OwnId,
        other: OwnId,
        common: u16,
        count: TurnFlags,
    },
    Wins,
}

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub step: Step,
    /// Where the nodes after it begin: one for each thing that it can find.
    first: u32,
}

impl Node {
    const UNKNOWN: Node = Node { step: Step::Unknown, first: 0 };
}

/// What a look at a cell finds: nobody, more players than are followed, or this and a player's own state.
pub(super) const NOBODY: u32 = 0;
pub(super) const CROWD: u32 = 1;
pub(super) const SOMEBODY: u32 = 2;
/// In `Step::Does`, for shared counters that were not looked at.
pub(super) const UNTOUCHED: u16 = u16::MAX;

/// One thing that a roll turned on, and which `among` so many it `found`.
#[derive(Clone, Copy)]
pub(super) struct Read {
    pub step: Step,
    pub found: u32,
    pub among: u32,
}

pub(super) struct KnownRolls {
    /// For each own state and throw.
    pub quick_rolls: Vec<QuickRoll>,
    roots: Vec<Node>,
    nodes: Vec<Node>,
    /// The node after a look that finds somebody, by the look's `first` and what it found.
    meetings: HashMap<(u32, u32), u32>,
    pub most_nodes: usize,
    pub throws: usize,
    cell_bits: u32,
    /// How many own states a cell has room for.
    pub room: usize,
    /// How many each has, and the most of those.
    used: Vec<u16>,
    most_used: usize,
    ids: HashMap<Box<[i64]>, OwnId>,
    shares: Vec<Box<[i64]>>,
    commons: Vec<Box<[i64]>>,
    common_ids: HashMap<Box<[i64]>, u32>,
    key: Vec<i64>,
}

impl KnownRolls {
    /// `cells` counts the one off the board.
    pub fn new(cells: usize, throws: usize) -> Option<KnownRolls> {
        // One number is for those who have left the game, and one for a guard that nobody is on.
        let cell_bits = Some((cells + 2).next_power_of_two().ilog2()).filter(|&bits| bits <= MOST_CELL_BITS)?;
        let room = ((1 << OwnId::BITS).min(MAX_ENTRIES / throws) >> cell_bits).min(1024);
        let (quick_rolls, roots, nodes, meetings, ids, shares, commons, common_ids, key) = Default::default();
        let (used, most_used, most_nodes) = (vec![0; 1 << cell_bits], 0, MAX_NODES);
        Some(KnownRolls {
            quick_rolls,
            roots,
            nodes,
            meetings,
            most_nodes,
            throws,
            cell_bits,
            room,
            used,
            most_used,
            ids,
            shares,
            commons,
            common_ids,
            key,
        })
    }

    /// With nothing kept.
    pub fn emptied(&self) -> KnownRolls {
        let empty = KnownRolls::new(self.used.len() - 2, self.throws).expect("the cells fit as before");
        KnownRolls { most_nodes: self.most_nodes, ..empty }
    }

    /// Whether one more roll of so many players may not fit.
    pub fn is_full(&self, players: usize) -> bool {
        self.most_used + players > self.room || self.nodes.len() > self.most_nodes || self.commons.len() > MAX_NODES
    }

    pub fn cell_of(&self, own: OwnId) -> u16 {
        own & self.nowhere()
    }

    /// It is also the mask of a cell's bits.
    pub fn nowhere(&self) -> u16 {
        (1 << self.cell_bits) - 1
    }

    /// Of a place that no game uses.
    pub fn vacant(&mut self) -> OwnId {
        self.key.clear();
        self.intern(None)
    }

    pub fn own(&mut self, state: &State, seat: Seat) -> OwnId {
        self.key.clear();
        self.key.extend(state.share_of(seat));
        self.intern(state.is_playing(seat).then(|| state.cell(seat).0 as u16))
    }

    fn intern(&mut self, on: Option<u16>) -> OwnId {
        if let Some(&id) = self.ids.get(&self.key[..]) {
            return id;
        }
        let cell = on.unwrap_or(self.nowhere() - 1);
        let used = &mut self.used[usize::from(cell)];
        let id = *used << self.cell_bits | cell;
        *used += 1;
        self.most_used = self.most_used.max((*used).into());
        let ids = self.most_used << self.cell_bits;
        self.quick_rolls.resize(ids * self.throws, QuickRoll::UNKNOWN);
        if on.is_none() {
            let passed_over = QuickRoll::new(id, self.nowhere(), TurnFlags::PASSED_OVER);
            self.quick_rolls[usize::from(id) * self.throws..][..self.throws].fill(passed_over);
        }
        self.roots.resize(ids * self.throws, Node::UNKNOWN);
        self.shares.resize(ids, Box::default());
        self.shares[usize::from(id)] = self.key[..].into();
        self.ids.insert(self.key[..].into(), id);
        id
    }

    pub fn load(&self, own: OwnId, seat: Seat, state: &mut State) {
        state.set_share_of(seat, &self.shares[usize::from(own)]);
    }

    pub fn common(&mut self, state: &State) -> u32 {
        if let Some(&id) = self.common_ids.get(state.common()) {
            return id;
        }
        self.common_ids.insert(state.common().into(), self.commons.len() as u32);
        self.commons.push(state.common().into());
        self.commons.len() as u32 - 1
    }

    pub fn load_common(&self, common: u32, state: &mut State) {
        state.set_common(&self.commons[common as usize]);
    }

    #[inline]
    pub fn root(&self, own: OwnId, throw: u16) -> Node {
        self.roots[usize::from(own) * self.throws + usize::from(throw)]
    }

    #[inline]
    pub fn after(&self, node: Node, found: u32) -> Node {
        self.nodes[(node.first + found) as usize]
    }

    /// As [`KnownRolls::after`], for a look that has found somebody.
    pub fn after_meeting(&self, node: Node, found: u32) -> Node {
        self.meetings.get(&(node.first, found)).map_or(Node::UNKNOWN, |&next| self.nodes[next as usize])
    }

    /// Keeps a roll: each thing that it turned on, and how it ended.
    pub fn keep(&mut self, own: OwnId, throw: u16, path: &[Read], end: Step) {
        let (at, mut place) = (usize::from(own) * self.throws + usize::from(throw), None::<u32>);
        for &Read { step, found, among } in path.iter().chain(&[Read { step: end, found: 0, among: 0 }]) {
            let unused = self.nodes.len() as u32;
            let node = place.map_or(&mut self.roots[at], |place| &mut self.nodes[place as usize]);
            let (is_new, first) = (node.step == Step::Unknown, node.first);
            if is_new {
                *node = Node { step, first: unused };
                self.nodes.resize((unused + among) as usize, Node::UNKNOWN);
            } else if node.step != step {
                // Another way from here was too much to keep, or this one is.
                return;
            }
            let first = if is_new { unused } else { first };
            place = Some(match step {
                Step::Occupant(_) if found >= SOMEBODY => *self.meetings.entry((first, found)).or_insert_with(|| {
                    self.nodes.push(Node::UNKNOWN);
                    self.nodes.len() as u32 - 1
                }),
                _ => first + found,
            });
        }
        let Step::Does { own: next, other, count, .. } = end else { return };
        match *path {
            [] => self.quick_rolls[at] = QuickRoll::new(next, self.nowhere(), count),
            [Read { step: Step::Occupant(cell), found, .. }] => {
                let (alone, kept) = (QuickRoll::new(next, cell, count), &mut self.quick_rolls[at]);
                if found == NOBODY {
                    *kept = alone;
                } else if (kept.next, kept.guarded, kept.met) == (alone.next, alone.guarded, alone.met) {
                    (kept.met, kept.other) = ((found - SOMEBODY) as OwnId, other);
                }
            }
            _ => {}
        }
    }
}

/// Whether a roll that changed only these players is sure not to have ended the game.
pub(super) fn goes_on(state: &State, changed: impl IntoIterator<Item = Seat>) -> bool {
    changed.into_iter().all(|seat| Referee::stays_in(state, seat))
}
