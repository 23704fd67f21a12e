//! Random numbers that are the same on every machine and in every release.
//!
//! The generator is xoshiro256++, seeded through SplitMix64. Ranges are drawn from its raw words here, because rand's
//! own range sampling may change.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use super::CardsLeft;
use crate::engine::{Offer, Pile, Query, Responder, Seat};
use crate::ir::{Dice, DiceId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Generator(Xoshiro256PlusPlus);

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated generators that belong to one seed.
    pub fn stream(seed: u64, index: u64) -> Generator {
        /// SplitMix64 adds this to its state before it mixes it.
        const STEP: u64 = 0x9e37_79b9_7f4a_7c15;
        let mix = |state| SplitMix64::seed_from_u64(state).next_u64();
        Generator::new(mix(seed) ^ mix(index.wrapping_sub(STEP)))
    }

    /// `None` for the all-zero state, from which xoshiro gives only zeros.
    pub fn from_words(words: [u64; 4]) -> Option<Generator> {
        let bytes = std::array::from_fn(|index| words[index / 8].to_le_bytes()[index % 8]);
        (words != [0; 4]).then(|| Generator(Xoshiro256PlusPlus::from_seed(bytes)))
    }

    pub fn words(&self) -> [u64; 4] {
        let bytes = self.0.state();
        std::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Evenly from `0..bound`, by Lemire's method of multiplying and rejecting.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            if product as u64 >= bound || product as u64 >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    #[inline]
    pub fn throw(&mut self, dice: &Dice, faces: &mut [u32]) {
        for (face, die) in faces.iter_mut().zip(&dice.dice) {
            *face = die.face(self.below(die.sides().into()) as u32);
        }
    }

    /// The place of a card. It takes one number, even for a last card, and counts that far through the copies that
    /// are left, in the order in which they are written. So no deck is ever shuffled, and a save holds no order.
    pub fn card(&mut self, left: &CardsLeft) -> u32 {
        left.each_copy().nth(self.below(left.total().into()) as usize).expect("a deck is never empty")
    }

    #[inline]
    pub fn answer(&mut self, percent: u8) -> bool {
        self.below(100) < u64::from(percent)
    }

    /// The index of one of so many open options.
    #[inline]
    pub fn choose(&mut self, open: usize) -> usize {
        self.below(open as u64) as usize
    }
}

impl Responder for Generator {
    #[inline]
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Generator::throw(self, dice, faces);
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Some(Generator::answer(self, question.percent))
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        Some(Generator::choose(self, offer.count()))
    }

    /// A card that stands for its kind.
    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        pile.kind_below(|left| self.below(left.into()) as u32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_the_reference_implementations() {
        // From Blackman and Vigna's xoshiro256plusplus.c and splitmix64.c.
        let mut generator = Generator::from_words([1, 2, 3, 4]).unwrap();
        assert_eq!([(); 3].map(|()| generator.word()), [41_943_041, 58_720_359, 3_588_806_011_781_223]);
        assert_eq!(Generator::new(0).words()[..2], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn a_choice_scales_one_word_to_the_open_options() {
        // Worked out apart from this code, as the top of each word's product with the count.
        let mut generator = Generator::new(0);
        assert_eq!([2, 3, 1000, 7, 1000].map(|open| generator.choose(open)), [0, 1, 359, 0, 495]);
    }

    #[test]
    fn a_draw_counts_through_the_copies_that_are_left() {
        // The same words as above, so the copies at 0 of 2, 1 of 3, 359 of 1000, 0 of 7 and 495 of 1000.
        let decks = [vec![0, 1, 1], vec![1, 0, 2], vec![359, 1, 640], vec![7], vec![495, 0, 1, 504]];
        let mut generator = Generator::new(0);
        let drawn = decks.map(|copies| {
            generator.card(&CardsLeft { id: crate::ir::DeckId(0), deck: "".into(), title: None, copies })
        });
        assert_eq!(drawn, [2, 3, 2, 1, 3]);
    }

    #[test]
    fn a_word_that_would_bias_a_range_is_rejected() {
        // This state's first word is 0, whose product falls in the rejected zone of any bound but a power of two.
        let mut generator = Generator::from_words([0, 1, 1, 0]).unwrap();
        let mut expected = generator.clone();
        assert_eq!(expected.word(), 0);
        expected.below(6);
        generator.below(6);
        assert_eq!(generator, expected);
    }

    #[test]
    fn the_all_zero_state_is_refused() {
        assert_eq!(Generator::from_words([0; 4]), None);
    }
}
