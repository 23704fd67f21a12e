//! A set of states, each packed into as few words as its rules allow and numbered in the order found.
//!
//! Tallies are stored after the key and are no part of it. So states that differ only in tallies are one, and the
//! one that is kept is as real as the rolls that first led to it.
//!
//! A *folded* set keeps a state in which the second of two seats moves as if they had changed places.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};
use smallvec::SmallVec;

use crate::engine::{Seat, State};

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

impl Bits {
    #[inline(always)]
    fn pack(self, value: i64, key: &mut [u64]) {
        let bits = value.wrapping_sub(self.lowest) as u64;
        debug_assert!(bits <= self.mask, "{value} is outside its slot's range");
        key[self.word] = key[self.word] & !(self.mask << self.shift) | bits << self.shift;
    }
}

/// The key of a state, from that of the one before the latest roll.
#[inline(always)]
fn pack(fields: &[Bits], turned: Option<&[(usize, Bits)]>, before: &[u64], state: &State, key: &mut [u64]) {
    match &mut *key {
        [word] => *word = before[0],
        key => key.copy_from_slice(before),
    }
    match turned {
        Some(turned) if state.mover() != Seat(0) => {
            turned.iter().for_each(|&(slot, field)| field.pack(state.slots()[slot], key))
        }
        _ => state.changed_slots().for_each(|slot| fields[slot].pack(state.slots()[slot], key)),
    }
}

enum Lookup {
    /// By key, 1 + the state's number, or 0.
    Direct(Vec<u32>),
    Hashed(HashTable<u32>, DefaultHashBuilder),
}

pub(crate) struct StateSet {
    fields: Vec<Bits>,
    /// If it is folded: each slot that can vary, but for the mover's number, and where it goes when the seats turn.
    turned_fields: Option<Vec<(usize, Bits)>>,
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
        let mut key = vec![0; word + 1];
        fields.iter().zip(first.slots()).for_each(|(field, &value)| field.pack(value, &mut key));
        let mut set =
            StateSet { fields, turned_fields: None, words: word + 1, key_words, keys: vec![], count: 0, lookup, key };
        set.intern();
        set
    }

    /// For a table of two whose rules cannot tell the seats apart, while the set has only its first state.
    pub fn fold(&mut self, first: &State) {
        debug_assert!(self.count == 1 && first.players() == 2 && first.mover() == Seat(0));
        let turned =
            (0..self.fields.len()).filter_map(|slot| Some((slot, self.fields[first.layout().opposite(slot)?])));
        self.turned_fields = Some(turned.filter(|(_, field)| field.mask != 0).collect());
    }

    pub fn is_folded(&self) -> bool {
        self.turned_fields.is_some()
    }

    /// Whether a state is kept with its seats changed round.
    #[inline(always)]
    pub fn turns(&self, state: &State) -> bool {
        self.is_folded() && state.mover() != Seat(0)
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

    /// The number of a state of the same table, if it is here.
    #[inline]
    pub fn find(&self, state: &State) -> Option<u32> {
        let mut key = SmallVec::<[u64; 4]>::from_elem(0, self.words);
        let mut add = |(slot, field): (usize, &Bits)| {
            let bits = state.slots()[slot].wrapping_sub(field.lowest) as u64;
            (bits <= field.mask).then(|| key[field.word] |= bits << field.shift)
        };
        match &self.turned_fields {
            Some(turned) if self.turns(state) => turned.iter().try_for_each(|(slot, field)| add((*slot, field))),
            _ => self.fields.iter().enumerate().try_for_each(add),
        }?;
        self.find_key(&key)
    }

    #[inline(always)]
    pub(super) fn find_key(&self, key: &[u64]) -> Option<u32> {
        let key = &key[..self.key_words];
        match &self.lookup {
            Lookup::Direct(ids) => ids[key[0] as usize].checked_sub(1),
            Lookup::Hashed(table, hasher) => {
                let is_it = |&id: &u32| self.keys[id as usize * self.words..][..key.len()].iter().eq(key);
                table.find(hasher.hash_one(key), is_it).copied()
            }
        }
    }

    /// The number of `state`, which is one roll on from the state `from`. A new state gets the next number.
    #[inline(always)]
    pub fn insert(&mut self, from: u32, state: &State) -> u32 {
        let turned = self.turned_fields.as_deref();
        pack(&self.fields, turned, &self.keys[from as usize * self.words..][..self.words], state, &mut self.key);
        self.intern()
    }

    /// What [`StateSet::insert`] would look up.
    #[inline(always)]
    pub(super) fn pack(&self, from: u32, state: &State, key: &mut [u64]) {
        let turned = self.turned_fields.as_deref();
        pack(&self.fields, turned, &self.keys[from as usize * self.words..][..self.words], state, key);
    }

    #[inline]
    pub(super) fn insert_key(&mut self, key: &[u64]) -> u32 {
        self.key.copy_from_slice(key);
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
