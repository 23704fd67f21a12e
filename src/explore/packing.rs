//! A set of states, each packed into as few words as its rules allow and numbered in the order found.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::engine::State;
use crate::ir::Rules;

/// Keys up to this size index an array. Its untouched pages cost nothing.
const MAX_DIRECT_BITS: u32 = 24;

/// Where one slot of a state is in a key.
#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    lowest: i64,
}

enum Index {
    /// By key, 1 + the state's number, or 0.
    Direct(Vec<u32>),
    Hashed(HashTable<u32>, DefaultHashBuilder),
}

pub(super) struct StateSet {
    fields: Vec<Field>,
    words: usize,
    keys: Vec<u64>,
    count: usize,
    index: Index,
    /// The key that is being looked up.
    key: Vec<u64>,
}

impl StateSet {
    /// A set that holds `first`, as number 0.
    pub fn new(rules: &Rules, first: &State) -> StateSet {
        let (mut word, mut used) = (0, 0);
        let field = |range: std::ops::RangeInclusive<i64>| {
            let bits = u64::BITS - range.end().abs_diff(*range.start()).leading_zeros();
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            let mask = u64::MAX.checked_shr(u64::BITS - bits).unwrap_or(0);
            Field { word, shift: (used - bits) % u64::BITS, mask, lowest: *range.start() }
        };
        let fields: Vec<Field> = first.ranges(rules).into_iter().map(field).collect();
        let index = match word == 0 && used <= MAX_DIRECT_BITS {
            true => Index::Direct(vec![0; 1 << used]),
            false => Index::Hashed(HashTable::new(), DefaultHashBuilder::default()),
        };
        let mut set = StateSet { fields, words: word + 1, keys: vec![], count: 0, index, key: vec![0; word + 1] };
        (0..set.fields.len()).for_each(|slot| set.pack(slot, first));
        set.intern();
        set
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The words in each key.
    pub fn words(&self) -> usize {
        self.words
    }

    /// Whether a look-up hashes, and so probably misses the cache twice.
    pub fn is_hashed(&self) -> bool {
        matches!(self.index, Index::Hashed(..))
    }

    #[inline]
    pub fn load(&self, id: u32, state: &mut State) {
        let key = &self.keys[id as usize * self.words..][..self.words];
        for (slot, field) in state.slots_mut().iter_mut().zip(&self.fields) {
            *slot = field.lowest.wrapping_add((key[field.word] >> field.shift & field.mask) as i64);
        }
    }

    #[inline(always)]
    fn pack(&mut self, slot: usize, state: &State) {
        let Field { word, shift, mask, lowest } = self.fields[slot];
        let bits = state.slots()[slot].wrapping_sub(lowest) as u64;
        debug_assert!(bits <= mask, "slot {slot} is outside its range");
        self.key[word] = self.key[word] & !(mask << shift) | bits << shift;
    }

    /// The number of `state`, which is one roll on from the state `from`. A new state gets the next number.
    #[inline(always)]
    pub fn insert(&mut self, from: u32, state: &State) -> u32 {
        match &mut self.key[..] {
            [word] => *word = self.keys[from as usize],
            key => key.copy_from_slice(&self.keys[from as usize * self.words..][..self.words]),
        }
        state.changed_slots().for_each(|slot| self.pack(slot, state));
        self.intern()
    }

    #[inline(always)]
    fn intern(&mut self) -> u32 {
        let (next, words, keys, key) = (self.count as u32, self.words, &self.keys, &self.key[..]);
        let id = match &mut self.index {
            Index::Direct(ids) => {
                let id = &mut ids[key[0] as usize];
                if *id == 0 {
                    *id = next + 1;
                }
                *id - 1
            }
            Index::Hashed(table, hasher) => {
                let key_of = |id: &u32| &keys[*id as usize * words..][..words];
                *table
                    .entry(hasher.hash_one(key), |id| key_of(id).iter().eq(key), |id| hasher.hash_one(key_of(id)))
                    .or_insert(next)
                    .get()
            }
        };
        if id == next {
            self.keys.extend_from_slice(&self.key);
            self.count += 1;
        }
        id
    }
}
