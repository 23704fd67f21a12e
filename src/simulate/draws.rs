//! Several evenly drawn numbers from each random word, and the throws that they stand for.

use crate::ir::{Dice, Rules};
use crate::play::Generator;

/// Four numbers below this fit in a word with few rejections.
pub(super) const MAX_BOUND: u64 = 1 << 14;

/// Draws four numbers below one bound at a time: Lemire's method, applied to the bound's fourth power.
#[derive(Clone, Copy)]
pub(super) struct Draws {
    bound: u64,
    reject_below: u64,
}

impl Draws {
    pub fn new(bound: u64) -> Draws {
        assert!((1..=MAX_BOUND).contains(&bound));
        Draws { bound, reject_below: bound.pow(4).wrapping_neg() % bound.pow(4) }
    }

    pub fn fill(self, numbers: &mut [u16], generator: &mut Generator) {
        // A copy can stay in registers.
        let mut own_generator = generator.clone();
        numbers
            .as_chunks_mut()
            .0
            .iter_mut()
            .for_each(|four| *four = self.four(&mut own_generator).map(|number| number as u16));
        *generator = own_generator;
    }

    /// WebAssembly has no wide multiplication, but the bound is small enough to do without.
    #[inline(always)]
    fn times_bound(self, word: u64) -> u128 {
        if cfg!(target_family = "wasm") {
            let high = ((word >> 32) * self.bound + ((u64::from(word as u32) * self.bound) >> 32)) >> 32;
            return u128::from(high) << 64 | u128::from(word.wrapping_mul(self.bound));
        }
        u128::from(word) * u128::from(self.bound)
    }

    #[inline(always)]
    pub fn four(self, generator: &mut Generator) -> [usize; 4] {
        loop {
            let mut rest = generator.word();
            let numbers = std::array::from_fn(|_| {
                let product = self.times_bound(rest);
                rest = product as u64;
                (product >> 64) as usize
            });
            if rest >= self.reject_below {
                return numbers;
            }
        }
    }
}

/// Deals one throw to each of many games. Few throws come four at a time from a table, and so sixteen from a word.
pub(super) struct Thrower {
    draws: Draws,
    fours: Vec<[u16; 4]>,
}

impl Thrower {
    pub fn new(throws: u64) -> Thrower {
        let fours = Some(throws.pow(4)).filter(|&fours| fours <= MAX_BOUND);
        let digits = |four: u64| [0, 1, 2, 3].map(|place| (four / throws.pow(place) % throws) as u16);
        Thrower { draws: Draws::new(fours.unwrap_or(throws)), fours: (0..fours.unwrap_or(0)).map(digits).collect() }
    }

    /// Fills at least the first `wanted`.
    #[inline]
    pub fn deal(&self, throws: &mut [u16; 64], wanted: usize, generator: &mut Generator) {
        if self.fours.is_empty() {
            return self.draws.fill(&mut throws[..wanted.next_multiple_of(4)], generator);
        }
        for sixteen in throws.as_chunks_mut::<4>().0.as_chunks_mut::<4>().0.iter_mut().take(wanted.div_ceil(16)) {
            *sixteen = self.draws.four(generator).map(|four| self.fours[four]);
        }
    }
}

/// How many evenly likely throws some dice have, if that is at most [`MAX_BOUND`].
pub(super) fn throws_of(dice: &Dice) -> Option<u64> {
    dice.dice
        .iter()
        .try_fold(1, |throws, die| Some(throws * u64::from(die.sides())).filter(|&throws| throws <= MAX_BOUND))
}

/// The least common multiple, if it is at most [`MAX_BOUND`].
pub(super) fn common_multiple(a: u64, b: u128) -> Option<u64> {
    let b = u64::try_from(b).ok().filter(|&b| b <= MAX_BOUND)?;
    let (mut divisor, mut rest) = (a, b);
    while rest > 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    Some(a / divisor * b).filter(|&multiple| multiple <= MAX_BOUND)
}

/// A bound such that a number below it picks an evenly likely throw of whichever dice begin a roll.
pub(super) fn throw_bound(rules: &Rules) -> Option<u64> {
    rules.roll_dice().try_fold(1, |bound, id| common_multiple(bound, throws_of(rules.dice(id))?.into()))
}
