//! All the chance of one roll, from one random word. So the roll can be begun again, by the memo or by the engine.

use super::draws::{MAX_BOUND, throws_of};
use crate::engine::{Offer, Pile, Query, Responder, Seat};
use crate::ir::{Dice, DiceId};

/// The words of one game: the wyrand generator, whose state fits a register.
#[derive(Clone, Copy)]
pub(super) struct Words(pub u64);

impl Words {
    #[inline(always)]
    pub fn next(&mut self) -> u64 {
        *self = self.skip(1);
        self.latest()
    }

    #[inline(always)]
    pub fn skip(self, words: u64) -> Words {
        Words(self.0.wrapping_add(words.wrapping_mul(0xa076_1d64_78bd_642f)))
    }

    #[inline(always)]
    pub fn latest(self) -> u64 {
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        (product >> 64) as u64 ^ product as u64
    }
}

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

    /// Luck that begins with a number below a bound, where `step` is 2^64 over the bound, rounded up.
    #[inline(always)]
    pub fn after_drawing(number: u16, step: u64, word: u64) -> Luck {
        let within = (u128::from(word) * u128::from(step.wrapping_sub(MAX_BOUND))) >> 64;
        Luck { word, rest: u64::from(number) * step + within as u64, spent: 1 }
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
            *self = Luck { spent: outcomes.into(), ..Luck::new(Words(self.word).next()) };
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
