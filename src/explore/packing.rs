//! A set of states, each packed into as few words as its rules allow and numbered in the order found.
//!
//! Tallies are stored after the key and are no part of it. So states that differ only in tallies are one, and the
//! one that is kept is as real as the rolls that first led to it.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use crate::engine::State;

/// Keys up to this size index an array. Its untouched pages cost nothing.
const MAX_DIRECT_BITS: u32 = 24;

/// Where one slot of a state is in a key.
#[derive(Clone, Copy, Default)]
struct Bits {
    word: usize,
    shift: u32,
    mask: u64,
    lowest: i64,
}

enum Lookup {
    /// By key, 1 + the state's number, or 0.
    Direct(Vec<u32>),
    Hashed(HashTable<u32>, DefaultHashBuilder),
}

pub(crate) struct StateSet {
    fields: Vec<Bits>,
    /// For each state; the first `key_words` of them tell it from others.
    words: usize,
    key_words: usize,
    keys: Vec<u64>,
    count: usize,
    lookup: Lookup,
    /// The key that is being looked up.
    key: Vec<u64>,
}

impl StateSet {
    /// A set that holds `first`, as number 0.
    pub fn new(first: &State) -> StateSet {
        let (mut word, mut used, mut key_words, mut key_bits) = (0, 0, 1, 0);
        let mut slots: Vec<_> = first.layout().slots().map(|(slot, _)| slot).enumerate().collect();
        slots.sort_by_key(|(_, slot)| slot.is_tally);
        let mut fields = vec![Bits::default(); slots.len()];
        for (index, slot) in slots {
            let bits = u64::BITS - slot.range.end().abs_diff(*slot.range.start()).leading_zeros();
            if used + bits > u64::BITS || slot.is_tally && word < key_words {
                (word, used) = (word + 1, 0);
            }
            let mask = u64::MAX.checked_shr(u64::BITS - bits).unwrap_or(0);
            fields[index] = Bits { word, shift: used % u64::BITS, mask, lowest: *slot.range.start() };
            used += bits;
            if !slot.is_tally {
                (key_words, key_bits) = (word + 1, key_bits + bits);
            }
        }
        let lookup = match key_bits <= MAX_DIRECT_BITS {
            true => Lookup::Direct(vec![0; 1 << key_bits]),
            false => Lookup::Hashed(HashTable::new(), DefaultHashBuilder::default()),
        };
        let mut set =
            StateSet { fields, words: word + 1, key_words, keys: vec![], count: 0, lookup, key: vec![0; word + 1] };
        (0..set.fields.len()).for_each(|slot| set.pack(slot, first));
        set.intern();
        set
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.count
    }

    /// The words in each state.
    pub fn words(&self) -> usize {
        self.words
    }

    /// Whether a look-up hashes, and so probably misses the cache twice.
    pub fn is_hashed(&self) -> bool {
        matches!(self.lookup, Lookup::Hashed(..))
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
        let Bits { word, shift, mask, lowest } = self.fields[slot];
        let bits = state.slots()[slot].wrapping_sub(lowest) as u64;
        debug_assert!(bits <= mask, "slot {slot} is outside its range");
        self.key[word] = self.key[word] & !(mask << shift) | bits << shift;
    }

    /// The number of a state of the same table, if it is here.
    #[inline]
    pub fn find(&self, state: &State) -> Option<u32> {
        let mut key = SmallVec::<[u64; 4]>::from_elem(0, self.words);
        for (&value, field) in state.slots().iter().zip(&self.fields) {
            key[field.word] |=
                Some(value.wrapping_sub(field.lowest) as u64).filter(|&bits| bits <= field.mask)? << field.shift;
        }
        let key = &key[..self.key_words];
        match &self.lookup {
            Lookup::Direct(ids) => ids[key[0] as usize].checked_sub(1),
            Lookup::Hashed(table, hasher) => {
                table.find(hasher.hash_one(key), |&id| self.keys[id as usize * self.words..].starts_with(key)).copied()
            }
        }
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
        let (next, words, keys, key) = (self.count as u32, self.words, &self.keys, &self.key[..self.key_words]);
        let id = match &mut self.lookup {
            Lookup::Direct(ids) => {
                let id = &mut ids[key[0] as usize];
                if *id == 0 {
                    *id = next + 1;
                }
                *id - 1
            }
            Lookup::Hashed(table, hasher) => {
                let key_of = |id: &u32| &keys[*id as usize * words..][..key.len()];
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
