//! All the chance of one roll, from one random word. So the roll can be begun again, by the memo or by the engine.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::draws::throws_of;
use crate::engine::{Offer, Pile, Query, Responder, Seat};
use crate::ir::{Dice, DiceId};

/// A word is read as a fraction, and each number is its next digit. Half its bits are left unused, so no outcome's
/// chance is off by more than one part in 2^32.
#[derive(Clone, Copy)]
pub(super) struct Luck {
    word: u64,
    rest: u64,
    /// Among how many outcomes this word has decided.
    spent: u64,
}

impl Luck {
    #[inline(always)]
    pub fn new(word: u64) -> Luck {
        Luck { word, rest: word, spent: 1 }
    }

    /// Luck that begins with a number that has been drawn already.
    pub fn after_drawing(number: u16, bound: u64, word: u64) -> Luck {
        let step = (u64::MAX / bound).wrapping_add(1);
        let within = (u128::from(word) * u128::from(step.wrapping_sub(bound + 1))) >> 64;
        Luck { word, rest: u64::from(number) * step + within as u64, spent: 1 }
    }

    /// One of many unrelated words that belong to one.
    #[inline(always)]
    pub fn word_for(index: u64, word: u64) -> u64 {
        SplitMix64::seed_from_u64(word.wrapping_add(index)).next_u64()
    }

    /// A bound of 1 uses up nothing.
    #[inline(always)]
    pub fn below(&mut self, bound: u32) -> u32 {
        self.reserve(bound);
        self.digit(bound)
    }

    #[inline(always)]
    fn reserve(&mut self, outcomes: u32) {
        self.spent *= u64::from(outcomes);
        if self.spent > 1 << 32 {
            std::hint::cold_path();
            *self = Luck { spent: outcomes.into(), ..Luck::new(Luck::word_for(0, self.word)) };
        }
    }

    #[inline(always)]
    fn digit(&mut self, bound: u32) -> u32 {
        let product = u128::from(self.rest) * u128::from(bound);
        self.rest = product as u64;
        (product >> 64) as u32
    }
}

impl Responder for Luck {
    /// The faces are the digits of one number below [`throws_of`] the dice, if they have few.
    #[inline]
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        let is_one_number = throws_of(dice).map(|throws| self.reserve(throws as u32)).is_some();
        for (face, die) in faces.iter_mut().zip(&dice.dice) {
            *face = die.face(if is_one_number { self.digit(die.sides()) } else { self.below(die.sides()) });
        }
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Some(self.below(100) < question.percent.into())
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        Some(self.below(offer.count() as u32) as usize)
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        pile.kind_below(|left| if pile.deck.kinds.len() > 1 { self.below(left) } else { 0 })
    }
}
