//! Finds a state's number from the hash of its key.
//!
//! An entry holds 1 + the number in its low bits, and some of the hash in the rest. So a look-up reads one line of the
//! cache here and then, as a rule, only the key that it is after. Both can be fetched ahead, for many look-ups at once.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

pub(super) struct Index {
    /// A power of two of them; 0 is vacant.
    entries: Vec<u32>,
    hasher: DefaultHashBuilder,
}

/// Where a key that was not found would go, and what of its hash.
pub(super) struct Vacancy(usize, u32);

impl Index {
    /// It has room for more than there are keys.
    pub fn of<'k>(keys: impl ExactSizeIterator<Item = &'k [u64]>) -> Index {
        let entries = vec![0; (2 * keys.len() + 2).next_power_of_two()];
        let mut index = Index { entries, hasher: DefaultHashBuilder::default() };
        for (id, key) in (0..).zip(keys) {
            index.fill(index.find(key, |_| false).expect_err("no key is taken for it"), id);
        }
        index
    }

    #[inline(always)]
    pub fn has_room_for(&self, states: usize) -> bool {
        4 * states <= 3 * self.entries.len()
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.entries.len() - 1) as u32
    }

    /// Where the search for a key begins, and the bits that its entry has besides its number.
    #[inline(always)]
    fn home(&self, key: &[u64]) -> (usize, u32) {
        let hash = if let [word] = key { self.hasher.hash_one(word) } else { self.hasher.hash_one(key) };
        // Keys differ in regular ways, and a second mixing keeps them from piling up in runs.
        let hash = hash.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (((hash >> 32) as u32 & self.mask()) as usize, hash as u32 & !self.mask())
    }

    /// The number that the search for a key meets first, or 0.
    #[inline(always)]
    pub fn first_met(&self, key: &[u64]) -> u32 {
        (self.entries[self.home(key).0] & self.mask()).saturating_sub(1)
    }

    #[inline(always)]
    pub fn find(&self, key: &[u64], is_it: impl Fn(u32) -> bool) -> Result<u32, Vacancy> {
        let ((mut at, bits), mask) = (self.home(key), self.mask());
        loop {
            match self.entries[at] {
                0 => return Err(Vacancy(at, bits)),
                entry if entry & !mask == bits && is_it((entry & mask) - 1) => return Ok((entry & mask) - 1),
                _ => at = (at + 1) & mask as usize,
            }
        }
    }

    #[inline(always)]
    pub fn fill(&mut self, Vacancy(at, bits): Vacancy, id: u32) {
        self.entries[at] = bits | (id + 1);
    }
}
