//! What rolls have done, kept by all that they turned on.
//!
//! A roll turns on its mover's own state, on its throw, and on whatever the engine then reports: a look at one cell or
//! at the shared counters, an answer, another throw. Those make a tree for each own state and throw. A roll that looks at
//! one cell at most also has a `Shorthand`, which is all that the inner loop reads.

use hashbrown::HashMap;

use crate::engine::{Referee, Seat, State};
use crate::ir::DiceId;

/// With their trees, about 50 MB.
const MAX_ENTRIES: usize = 1 << 20;
const MAX_TWIGS: usize = 1 << 20;
/// A guard must leave room for the bits beside it.
const MOST_CELL_BITS: u32 = 11;

/// A player's own state: their cell in the low bits, and above those which of its states on that cell it is.
pub(super) type OwnId = u16;

#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
pub(super) struct Shorthand {
    /// The mover's own state afterwards.
    pub next: OwnId,
    /// The cell that the roll looks at, above its count and [`Shorthand::NEVER`].
    pub guarded: u16,
    /// It holds if nobody is on that cell; or one player in this state, whom it leaves in the `other`.
    pub met: OwnId,
    pub other: OwnId,
}

impl Shorthand {
    pub const GUARD_SHIFT: u32 = 4;
    pub const NEVER: u16 = 1 << 3;
    /// Its cell is one that nobody is on.
    const NO_STATE: OwnId = OwnId::MAX;
    const UNKNOWN: Shorthand = Shorthand { next: 0, guarded: Shorthand::NEVER, met: Shorthand::NO_STATE, other: 0 };

    fn new(next: OwnId, guard: u16, count: Count) -> Shorthand {
        Shorthand { next, guarded: guard << Shorthand::GUARD_SHIFT | count.0, ..Shorthand::UNKNOWN }
    }

    pub fn numbers(self) -> [u16; 4] {
        [self.next, self.guarded, self.met, self.other]
    }
}

/// Whether the next seat is up, a turn has ended, and a roll was played.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Count(pub u16);

impl Count {
    /// Where those three are.
    pub const BITS: [u32; 3] = [0, 1, 2];
    /// Of a player who has left the game.
    const PASSED_OVER: Count = Count(1);

    pub fn new(ends_turn: bool, is_a_roll: bool) -> Count {
        Count(3 * u16::from(ends_turn) + 4 * u16::from(is_a_roll))
    }

    pub fn passes(self) -> bool {
        self.0 & 1 == 1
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
        count: Count,
    },
    Wins,
}

#[derive(Clone, Copy)]
pub(super) struct Twig {
    pub hinge: Hinge,
    /// Where the twigs after it begin: one for each thing that it can find.
    first: u32,
}

impl Twig {
    const UNKNOWN: Twig = Twig { hinge: Hinge::Unknown, first: 0 };
}

/// What a look at a cell finds: nobody, more players than are followed, or this and a player's own state.
pub(super) const NOBODY: u32 = 0;
pub(super) const CROWD: u32 = 1;
pub(super) const SOMEBODY: u32 = 2;
/// In `Hinge::Does`, for shared counters that were not looked at.
pub(super) const UNTOUCHED: u16 = u16::MAX;

/// One thing that a roll turned on, and which `among` so many it `found`.
#[derive(Clone, Copy)]
pub(super) struct Finding {
    pub hinge: Hinge,
    pub found: u32,
    pub among: u32,
}

pub(super) struct KnownRolls {
    /// For each own state and throw.
    pub shorthands: Vec<Shorthand>,
    roots: Vec<Twig>,
    twigs: Vec<Twig>,
    /// The twig after a look that finds somebody, by the look's `first` and what it found.
    meetings: HashMap<(u32, u32), u32>,
    pub most_twigs: usize,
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
        let (shorthands, roots, twigs, meetings, ids, shares, commons, common_ids, key) = Default::default();
        let (used, most_used, most_twigs) = (vec![0; 1 << cell_bits], 0, MAX_TWIGS);
        Some(KnownRolls {
            shorthands,
            roots,
            twigs,
            meetings,
            most_twigs,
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
        KnownRolls { most_twigs: self.most_twigs, ..empty }
    }

    /// Whether one more roll of so many players may not fit.
    pub fn is_full(&self, players: usize) -> bool {
        self.most_used + players > self.room || self.twigs.len() > self.most_twigs || self.commons.len() > MAX_TWIGS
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
        self.shorthands.resize(ids * self.throws, Shorthand::UNKNOWN);
        if on.is_none() {
            let passed_over = Shorthand::new(id, self.nowhere(), Count::PASSED_OVER);
            self.shorthands[usize::from(id) * self.throws..][..self.throws].fill(passed_over);
        }
        self.roots.resize(ids * self.throws, Twig::UNKNOWN);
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
        self.twigs[(twig.first + found) as usize]
    }

    /// As [`KnownRolls::after`], for a look that has found somebody.
    pub fn after_meeting(&self, twig: Twig, found: u32) -> Twig {
        self.meetings.get(&(twig.first, found)).map_or(Twig::UNKNOWN, |&next| self.twigs[next as usize])
    }

    /// Keeps a roll: each thing that it turned on, and how it ended.
    pub fn keep(&mut self, own: OwnId, throw: u16, path: &[Finding], end: Hinge) {
        let (at, mut place) = (usize::from(own) * self.throws + usize::from(throw), None::<u32>);
        for &Finding { hinge, found, among } in path.iter().chain(&[Finding { hinge: end, found: 0, among: 0 }]) {
            let unused = self.twigs.len() as u32;
            let twig = place.map_or(&mut self.roots[at], |place| &mut self.twigs[place as usize]);
            let (is_new, first) = (twig.hinge == Hinge::Unknown, twig.first);
            if is_new {
                *twig = Twig { hinge, first: unused };
                self.twigs.resize((unused + among) as usize, Twig::UNKNOWN);
            } else if twig.hinge != hinge {
                // Another way from here was too much to keep, or this one is.
                return;
            }
            let first = if is_new { unused } else { first };
            place = Some(match hinge {
                Hinge::Occupant(_) if found >= SOMEBODY => *self.meetings.entry((first, found)).or_insert_with(|| {
                    self.twigs.push(Twig::UNKNOWN);
                    self.twigs.len() as u32 - 1
                }),
                _ => first + found,
            });
        }
        let Hinge::Does { own: next, other, count, .. } = end else { return };
        match *path {
            [] => self.shorthands[at] = Shorthand::new(next, self.nowhere(), count),
            [Finding { hinge: Hinge::Occupant(cell), found, .. }] => {
                let (alone, kept) = (Shorthand::new(next, cell, count), &mut self.shorthands[at]);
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
