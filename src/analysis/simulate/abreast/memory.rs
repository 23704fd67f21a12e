//! What rolls have done, kept by all that they turned on.
//!
//! A roll turns on its mover's own state, on its throw, and on whatever the engine then reports: a look at one cell or
//! at the shared counters, an answer, another throw. Those make a tree for each own state and throw. A roll that only
//! finds one cell empty also has a `Shorthand`, which is all that the inner loop reads.

use hashbrown::HashMap;

use crate::engine::{Referee, Seat, State};
use crate::ir::DiceId;

/// With their trees, about 50 MB.
const MAX_ENTRIES: usize = 1 << 20;
const MAX_FORKS: usize = 1 << 19;

/// A player's own state: their cell in the low bits, and above those which of its states on that cell it is.
pub(super) type OwnId = u16;

#[derive(Clone, Copy)]
pub(super) struct Shorthand {
    /// The bits of the own state that flip.
    pub change: OwnId,
    /// It holds only while nobody is on this cell. To hold never, it is the mover's own.
    pub guard: u16,
    pub count: Count,
}

/// The bits by which the seats turn, the turns and the rolls, side by side. Up to [`Count::MOST`] can be added up.
#[derive(Clone, Copy, Default)]
pub(super) struct Count(pub u32);

impl Count {
    pub const MOST: usize = 255;

    pub fn new(rotation: u32, turns: u32, rolls: u32) -> Count {
        Count(rotation | turns << 16 | rolls << 24)
    }

    pub fn parts(self) -> (u32, u64, u64) {
        (self.0 & 0xffff, (self.0 >> 16 & 0xff).into(), (self.0 >> 24).into())
    }
}

/// What a roll turns on next, or what it does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hinge {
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
        count: u32,
    },
    Wins,
}

#[derive(Clone, Copy)]
pub(super) struct Twig {
    pub id: u32,
    pub hinge: Hinge,
}

/// The key of an empty cell.
pub(super) const NOBODY: u32 = u32::MAX;
/// In `Hinge::Does`, for shared counters that were not looked at.
pub(super) const UNTOUCHED: u16 = u16::MAX;

pub(super) struct Memory {
    /// For each own state and throw.
    pub shorthands: Vec<Shorthand>,
    roots: Vec<Twig>,
    /// By a twig's id and what was found there.
    forks: HashMap<u64, Twig>,
    twigs: u32,
    pub most_forks: usize,
    pub throws: usize,
    pub cell_bits: u32,
    /// How many own states a cell has room for.
    pub room: usize,
    /// How many each has, and the most of those.
    used: Vec<u16>,
    most_used: usize,
    ids: HashMap<Box<[i64]>, OwnId>,
    shares: Vec<Box<[i64]>>,
    commons: Vec<Box<[i64]>>,
    common_ids: HashMap<Box<[i64]>, u32>,
    /// The bits by which the seats turn when a turn passes.
    pub rotation: u32,
    key: Vec<i64>,
}

impl Memory {
    /// `cells` counts the one off the board.
    pub fn new(cells: usize, throws: usize, rotation: u32) -> Memory {
        // One number is for those who have left the game, and one for a guard that nobody is on.
        let cell_bits = (cells + 2).next_power_of_two().ilog2();
        let room = ((1 << OwnId::BITS) >> cell_bits).min((MAX_ENTRIES / throws) >> cell_bits).min(1024);
        let (shorthands, roots, forks, ids, shares, commons, common_ids, key) = Default::default();
        let used = vec![0; if room > 0 { 1 << cell_bits } else { 0 }];
        Memory {
            shorthands,
            roots,
            forks,
            twigs: 0,
            most_forks: MAX_FORKS,
            throws,
            cell_bits,
            room,
            used,
            most_used: 0,
            ids,
            shares,
            commons,
            common_ids,
            rotation,
            key,
        }
    }

    /// With nothing kept.
    pub fn emptied(&self) -> Memory {
        Memory { most_forks: self.most_forks, ..Memory::new(self.used.len() - 2, self.throws, self.rotation) }
    }

    /// Whether one more roll of so many players may not fit.
    pub fn is_full(&self, players: usize) -> bool {
        self.most_used + players > self.room || self.forks.len() > self.most_forks || self.commons.len() > MAX_FORKS
    }

    pub fn cell_of(&self, own: OwnId) -> u16 {
        own & self.nowhere()
    }

    fn nowhere(&self) -> u16 {
        (1 << self.cell_bits) - 1
    }

    /// Of a place that nobody sits in.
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
        let mut shorthand = Shorthand { change: 0, guard: cell, count: Count::default() };
        if on.is_none() {
            (shorthand.guard, shorthand.count) = (self.nowhere(), Count::new(self.rotation, 0, 0));
        }
        let ids = self.most_used << self.cell_bits;
        self.shorthands.resize(ids * self.throws, shorthand);
        self.shorthands[usize::from(id) * self.throws..][..self.throws].fill(shorthand);
        self.roots.resize(ids * self.throws, Twig { id: 0, hinge: Hinge::Unknown });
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
    pub fn root(&self, own: OwnId, throw: u16) -> Twig {
        self.roots[usize::from(own) * self.throws + usize::from(throw)]
    }

    #[inline]
    pub fn after(&self, twig: Twig, found: u32) -> Twig {
        self.forks.get(&fork(twig.id, found)).copied().unwrap_or(Twig { id: 0, hinge: Hinge::Unknown })
    }

    /// Keeps a roll: each thing that it turned on with what it found there, and how it ended.
    pub fn keep(&mut self, own: OwnId, throw: u16, path: &[(Hinge, u32)], end: Hinge) {
        let at = usize::from(own) * self.throws + usize::from(throw);
        let mut before = None;
        for &(hinge, found) in path.iter().chain(&[(end, 0)]) {
            let twig = match before {
                None => &mut self.roots[at],
                Some(fork) => self.forks.entry(fork).or_insert(Twig { id: 0, hinge: Hinge::Unknown }),
            };
            if twig.hinge == Hinge::Unknown {
                self.twigs += 1;
                *twig = Twig { id: self.twigs, hinge };
            } else if twig.hinge != hinge {
                // Another way from here was too much to keep, or this one is.
                return;
            }
            before = Some(fork(twig.id, found));
        }
        let guard = match path {
            [] => self.nowhere(),
            [(Hinge::Occupant(cell), NOBODY)] => *cell,
            _ => return,
        };
        if let Hinge::Does { own: next, count, .. } = end {
            self.shorthands[at] = Shorthand { change: own ^ next, guard, count: Count(count) };
        }
    }
}

fn fork(twig: u32, found: u32) -> u64 {
    u64::from(twig) << 32 | u64::from(found)
}

/// Whether a roll that changed only these players is sure not to have ended the game.
pub(super) fn goes_on(state: &State, changed: impl IntoIterator<Item = Seat>) -> bool {
    changed.into_iter().all(|seat| Referee::stays_in(state, seat))
}
