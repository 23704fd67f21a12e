//! A deck from which a card is drawn without a branch.

use std::array::from_fn;

use wide::i8x32;

use crate::ir::Deck;

/// For each kind of card in a deck, how many are left of it and of the kinds before it.
#[derive(Clone, Copy)]
pub(super) struct Pile {
    ends: i8x32,
    full: i8x32,
    pub runs_down: bool,
    /// A deck with too many cards or kinds is not.
    pub is_kept: bool,
}

impl Pile {
    pub fn new(deck: &Deck) -> Pile {
        let left = |kinds| deck.kinds.iter().take(kinds).map(|kind| kind.copies).sum::<u32>();
        let is_kept = deck.kinds.len() <= 32 && left(32) <= i8::MAX as u32;
        let ends = i8x32::from_array(from_fn(|kind| left(kind + 1) as i8));
        Pile { ends, full: ends, runs_down: deck.runs_down(), is_kept }
    }

    #[inline(always)]
    pub fn left(&self) -> u32 {
        (self.ends.as_array()[31] as u8).into()
    }

    pub fn left_of(&self, kind: usize) -> u32 {
        let ends = self.ends.as_array();
        (ends[kind] - kind.checked_sub(1).map_or(0, |before| ends[before])) as u32
    }

    /// The later kinds must be set after it.
    pub fn set(&mut self, kind: usize, left: i64) {
        if self.is_kept {
            let (before, rest) = self.ends.as_mut_array().split_at_mut(kind);
            rest.fill(before.last().unwrap_or(&0) + left as i8);
        }
    }

    #[inline(always)]
    pub fn refill(&mut self) {
        self.ends = self.full;
    }

    /// The kind of the card with so many above it.
    #[inline(always)]
    pub fn kind(&self, above: u32) -> u32 {
        self.ends.simd_gt(i8x32::splat(above as i8)).to_bitmask().trailing_zeros()
    }

    /// The last card refills the deck.
    #[inline(always)]
    pub fn take(&mut self, above: u32) {
        match self.left() {
            1 => self.refill(),
            _ if !self.runs_down => {}
            _ => self.ends += self.ends.simd_gt(i8x32::splat(above as i8)),
        }
    }
}
