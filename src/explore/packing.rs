//! A set of states, each packed into as few words as its rules allow and numbered in the order found.
//!
//! Tallies are stored after the key and are no part of it. So states that differ only in tallies are one, and the
//! one that is kept is as real as the rolls that first led to it.
//!
//! A *folded* set keeps a state in which the second of two seats moves as if they had changed places.

use smallvec::SmallVec;

use super::index::Index;
use crate::engine::{Seat, Slot, State};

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

#[inline(always)]
fn copy(from: &[u64], key: &mut [u64]) {
    match key {
        [word] => *word = from[0],
        key => key.copy_from_slice(from),
    }
}

/// How the states of one table become keys.
#[derive(Clone)]
pub(super) struct Packing {
    fields: Vec<Bits>,
    /// If it is folded: each slot that can vary, but for the mover's number, and where it goes when the seats turn.
    turned_fields: Option<Vec<(usize, Bits)>>,
}

impl Packing {
    #[inline(always)]
    pub fn turns(&self, state: &State) -> bool {
        self.turned_fields.is_some() && state.mover() != Seat(0)
    }

    /// The key of a state, from that of the one before the latest roll.
    #[inline(always)]
    pub fn pack(&self, before: &[u64], state: &State, key: &mut [u64]) {
        copy(before, key);
        match &self.turned_fields {
            Some(turned) if state.mover() != Seat(0) => {
                turned.iter().for_each(|&(slot, field)| field.pack(state.slots()[slot], key))
            }
            _ => state.changed_slots().for_each(|slot| self.fields[slot].pack(state.slots()[slot], key)),
        }
    }

    #[inline]
    pub fn unpack(&self, key: &[u64], state: &mut State) {
        for (slot, field) in state.slots_mut().iter_mut().zip(&self.fields) {
            *slot = field.lowest.wrapping_add((key[field.word] >> field.shift & field.mask) as i64);
        }
    }
}

enum Lookup {
    /// By key, 1 + the state's number, or 0.
    Direct(Vec<u32>),
    Hashed(Index),
}

/// Most keys are one word, which a loop is slow to compare.
#[inline(always)]
fn begins_with(words: &[u64], key: &[u64]) -> bool {
    words[0] == key[0] && (key.len() == 1 || words[..key.len()].iter().eq(key))
}

pub(crate) struct StateSet {
    pub(super) packing: Packing,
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
        StateSet::keyed(first, |slot| !slot.is_tally)
    }

    /// The same, but states that differ in a tally are two.
    pub fn with_tallies(first: &State) -> StateSet {
        StateSet::keyed(first, |_| true)
    }

    fn keyed(first: &State, is_in_key: fn(&Slot) -> bool) -> StateSet {
        let (mut word, mut used, mut key_words, mut key_bits) = (0, 0, 1, 0);
        let mut slots: Vec<_> = first.layout().slots().map(|(slot, _)| slot).enumerate().collect();
        slots.sort_by_key(|(_, slot)| !is_in_key(slot));
        let mut fields = vec![Bits::default(); slots.len()];
        for (index, slot) in slots {
            let bits = u64::BITS - slot.range.end().abs_diff(*slot.range.start()).leading_zeros();
            if used + bits > u64::BITS || !is_in_key(slot) && word < key_words {
                (word, used) = (word + 1, 0);
            }
            let mask = u64::MAX.checked_shr(u64::BITS - bits).unwrap_or(0);
            fields[index] = Bits { word, shift: used % u64::BITS, mask, lowest: *slot.range.start() };
            used += bits;
            if is_in_key(slot) {
                (key_words, key_bits) = (word + 1, key_bits + bits);
            }
        }
        let lookup = match key_bits <= MAX_DIRECT_BITS {
            true => Lookup::Direct(vec![0; 1 << key_bits]),
            false => Lookup::Hashed(Index::of(std::iter::empty())),
        };
        let (key, packing) = (vec![0; word + 1], Packing { fields, turned_fields: None });
        let mut set = StateSet { packing, words: word + 1, key_words, keys: vec![], count: 0, lookup, key };
        set.insert_whole(first);
        set
    }

    /// For a table of two whose rules cannot tell the seats apart, while the set has only its first state.
    pub fn fold(&mut self, first: &State) {
        debug_assert!(self.count == 1 && first.players() == 2 && first.mover() == Seat(0));
        let Packing { fields, turned_fields } = &mut self.packing;
        let turned = (0..fields.len()).filter_map(|slot| Some((slot, fields[first.layout().opposite(slot)?])));
        *turned_fields = Some(turned.filter(|(_, field)| field.mask != 0).collect());
    }

    /// Frees its memory. After that it can only tell how many states it had.
    pub(super) fn forget(&mut self) {
        (self.keys, self.lookup) = (vec![], Lookup::Direct(vec![]));
    }

    pub fn is_folded(&self) -> bool {
        self.packing.turned_fields.is_some()
    }

    /// Whether a state is kept with its seats changed round.
    #[inline(always)]
    pub fn turns(&self, state: &State) -> bool {
        self.packing.turns(state)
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
        self.packing.unpack(self.keys_of(id as usize, 1), state);
    }

    /// The keys of so many states, from this one on.
    #[inline(always)]
    pub(super) fn keys_of(&self, first: usize, count: usize) -> &[u64] {
        &self.keys[first * self.words..][..count * self.words]
    }

    /// The number of a state of the same table, if it is here.
    #[inline]
    pub fn find(&self, state: &State) -> Option<u32> {
        let mut key = SmallVec::<[u64; 4]>::from_elem(0, self.words);
        let mut add = |(slot, field): (usize, &Bits)| {
            let bits = state.slots()[slot].wrapping_sub(field.lowest) as u64;
            (bits <= field.mask).then(|| key[field.word] |= bits << field.shift)
        };
        match &self.packing.turned_fields {
            Some(turned) if self.turns(state) => turned.iter().try_for_each(|(slot, field)| add((*slot, field))),
            _ => self.packing.fields.iter().enumerate().try_for_each(add),
        }?;
        let key = &key[..self.key_words];
        match &self.lookup {
            Lookup::Direct(ids) => ids[key[0] as usize].checked_sub(1),
            Lookup::Hashed(index) => index.find(key, |id| begins_with(self.keys_of(id as usize, 1), key)).ok(),
        }
    }

    /// Brings into the cache what these keys' look-ups will read. No read waits for another, so the waits overlap.
    #[inline]
    pub(super) fn fetch(&self, keys: &[u64], ids: &mut Vec<u32>) {
        let keys = keys.chunks_exact(self.words).map(|key| &key[..self.key_words]);
        std::hint::black_box(match &self.lookup {
            Lookup::Direct(ids) => keys.fold(0, |all, key| all ^ u64::from(ids[key[0] as usize])),
            Lookup::Hashed(index) => {
                ids.clear();
                ids.extend(keys.map(|key| index.first_met(key)));
                ids.iter().fold(0, |all, &id| all ^ self.keys[id as usize * self.words])
            }
        });
    }

    /// The number of `state`, which is one roll on from the state `from`. A new state gets the next number.
    #[inline(always)]
    pub fn insert(&mut self, from: u32, state: &State) -> u32 {
        self.packing.pack(&self.keys[from as usize * self.words..][..self.words], state, &mut self.key);
        self.intern()
    }

    /// The same for any state of the table, in a set that is not folded.
    #[inline]
    pub fn insert_whole(&mut self, state: &State) -> u32 {
        self.packing.fields.iter().zip(state.slots()).for_each(|(field, &value)| field.pack(value, &mut self.key));
        self.intern()
    }

    #[inline(always)]
    pub(super) fn insert_key(&mut self, key: &[u64]) -> u32 {
        copy(key, &mut self.key);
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
            Lookup::Hashed(index) => {
                if !index.has_room_for(self.count + 1) {
                    *index = Index::of(keys.chunks_exact(words).map(|words| &words[..key.len()]));
                }
                index.find(key, |id| begins_with(&keys[id as usize * words..], key)).unwrap_or_else(|vacancy| {
                    index.fill(vacancy, next);
                    next
                })
            }
        };
        if id == next {
            self.keys.extend_from_slice(&self.key);
            self.count += 1;
        }
        id
    }
}
