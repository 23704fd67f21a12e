//! Notices when a roll fires a cell twice with nothing changed. Cards that are left are no change.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::State;
use crate::ir::Cell;

/// Up to this many firings are compared one by one, which is all that ordinary games need.
const FEW: usize = 16;

#[derive(Clone, Copy)]
struct FiredCell {
    cell: Cell,
    steps: i64,
    /// The journal's length at the time.
    mark: usize,
}

/// The cells that have fired in this roll.
#[derive(Clone, Default)]
pub(super) struct Trail {
    firings: Vec<FiredCell>,
    /// For a long trail: each firing by a hash of all that it depends on.
    by_hash: HashMap<u64, usize>,
    /// The state at the latest hashed firing, and the sum of its slots' hashes, up to a constant.
    hashed: Vec<i64>,
    hash: u64,
    hasher: DefaultHashBuilder,
    seen: HashMap<usize, i64>,
}

impl Trail {
    #[inline]
    pub fn clear(&mut self) {
        self.firings.clear();
    }

    /// Records a firing. If it repeats an earlier one, returns the cells from that one on.
    #[inline]
    pub fn repeats(&mut self, cell: Cell, steps: i64, state: &State) -> Option<Vec<Cell>> {
        let firing = FiredCell { cell, steps, mark: state.mark() };
        let earlier = if self.firings.is_empty() { None } else { self.find(firing, state) };
        self.firings.push(firing);
        earlier.map(|first| self.firings[first..self.firings.len() - 1].iter().map(|firing| firing.cell).collect())
    }

    #[inline(never)]
    fn find(&mut self, firing: FiredCell, state: &State) -> Option<usize> {
        let count = self.firings.len();
        if count < FEW {
            return (0..count).find(|&index| self.is_same(index, firing, state));
        }
        if count == FEW {
            self.hash_earlier_firings(state);
        }
        self.advance(self.firings[count - 1].mark, state);
        let earlier = self.by_hash.insert(self.hasher.hash_one((self.hash, firing.steps)), count)?;
        self.is_same(earlier, firing, state).then_some(earlier)
    }

    /// Walks the journal backwards to hash the firings made before the trail grew long.
    fn hash_earlier_firings(&mut self, state: &State) {
        self.by_hash.clear();
        self.hashed.clear();
        self.hashed.extend_from_slice(state.slots());
        self.hash = 0;
        let mut end = state.mark();
        for index in (0..FEW).rev() {
            let FiredCell { mark, steps, .. } = self.firings[index];
            for &(slot, old) in state.writes_since(mark)[..end - mark].iter().rev() {
                self.set(slot, old, state);
            }
            self.by_hash.insert(self.hasher.hash_one((self.hash, steps)), index);
            end = mark;
        }
        self.advance(end, state);
    }

    fn advance(&mut self, mark: usize, state: &State) {
        state.writes_since(mark).iter().for_each(|&(slot, _)| self.set(slot, state.slots()[slot], state));
    }

    fn set(&mut self, slot: usize, value: i64, state: &State) {
        if state.layout().counts_cards(slot) {
            return;
        }
        let old = std::mem::replace(&mut self.hashed[slot], value);
        self.hash = self.hash.wrapping_sub(mix(slot, old)).wrapping_add(mix(slot, value));
    }

    fn is_same(&mut self, index: usize, now: FiredCell, state: &State) -> bool {
        let then = self.firings[index];
        if (then.cell, then.steps) != (now.cell, now.steps) {
            return false;
        }
        // A slot's first write since then holds the value that it had then.
        self.seen.clear();
        let mut writes = state.writes_since(then.mark).iter().filter(|&&(slot, _)| !state.layout().counts_cards(slot));
        writes.all(|&(slot, old)| *self.seen.entry(slot).or_insert(old) == state.slots()[slot])
    }
}

fn mix(slot: usize, value: i64) -> u64 {
    let mixed = (value as u64 ^ (slot as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    (mixed ^ (mixed >> 29)).wrapping_mul(0x94d0_49bb_1331_11eb).rotate_left(32)
}
