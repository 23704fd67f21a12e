//! Eight games side by side, and the step that plays a roll of each.

use std::array::from_fn;

use wide::{bytemuck, u16x8, u64x2};

use super::quick::{QuickRoll, QuickRolls};

pub(super) const PACK: usize = 8;
pub(super) const MOST_PLAYERS: usize = 8;

/// One number of each game.
type Row = [u16; PACK];

#[derive(Clone, Copy, Default)]
pub(super) struct Pack {
    /// Each player's own state, in turn order from the mover.
    pub places: [Row; MOST_PLAYERS],
    /// See [`QuickRolls::counter_of`].
    pub counter: Row,
    /// What the quick rolls have counted since these were last taken.
    pub counts: [Row; 4],
}

/// Plays each game whose quick roll holds, for the number that it has drawn. Returns a bit for each of the others.
pub(super) type Stepper = fn(&mut [Pack], &[Row], &QuickRolls) -> u64;

pub(super) fn stepper<const IS_PLAIN: bool>(players: usize) -> Stepper {
    let few: [Stepper; 4] = [step::<1, IS_PLAIN>, step::<2, IS_PLAIN>, step::<3, IS_PLAIN>, step::<4, IS_PLAIN>];
    [few, [step::<5, IS_PLAIN>, step::<6, IS_PLAIN>, step::<7, IS_PLAIN>, step::<8, IS_PLAIN>]].as_flattened()
        [players - 1]
}

/// In a plain game each number is its own column, and there is no counter or question.
fn step<const PLAYERS: usize, const IS_PLAIN: bool>(packs: &mut [Pack], numbers: &[Row], known: &QuickRolls) -> u64 {
    let (rolls, width, spot_mask) = (&known.rolls[..], known.width(), u16x8::splat(known.spot_mask));
    let mut stalled = 0;
    for (pack, numbers) in packs.iter_mut().zip(numbers).rev() {
        let look_up = |game: usize| {
            let entry = if IS_PLAIN { numbers[game].into() } else { known.entry(numbers[game], pack.counter[game]) };
            let QuickRoll { next, guarded, met, other } = rolls[usize::from(pack.places[0][game]) * width + entry];
            bytemuck::cast(u64x2::from_array([bytemuck::cast([next, guarded, met, other]), 0]))
        };
        let hand = [look_up(0), look_up(1), look_up(2), look_up(3), look_up(4), look_up(5), look_up(6), look_up(7)];
        let [next, guarded, met, other, ..] = u16x8::transpose(hand);
        stalled = stalled << PACK | u64::from(pack.play::<PLAYERS, IS_PLAIN>([next, guarded, met, other], spot_mask));
    }
    stalled
}

impl Pack {
    /// So many steps can be counted.
    pub const MOST_STEPS: u64 = 1 << 12;

    /// Plays each game's quick roll, if that holds. Returns a bit for each game where it does not.
    #[inline(always)]
    fn play<const PLAYERS: usize, const IS_PLAIN: bool>(&mut self, roll: [u16x8; 4], spot_mask: u16x8) -> u32 {
        let ([next, guarded, met, other], guard) = (roll, roll[1] >> QuickRoll::GUARD_SHIFT);
        let before: [u16x8; PLAYERS] = from_fn(|place| self.places[place].into());
        let is_met = before.map(|own| own.simd_eq(if IS_PLAIN { met } else { met & !spot_mask } | guard));
        // A mask is minus one. The very player whom the roll is known to meet counts one, and anyone else on its spot two.
        let mut trouble = guarded & u16x8::splat(QuickRoll::NEVER);
        for place in 1..PLAYERS {
            let is_there = (before[place] & spot_mask).simd_eq(guard);
            trouble = trouble - is_there - is_there + is_met[place];
        }
        let holds = (trouble >> 1u32).simd_eq(u16x8::ZERO);
        let count = [0u32, 1, 2, 3].map(|bit| (guarded & holds) >> bit & u16x8::ONE);
        let after: [u16x8; PLAYERS] = from_fn(|place| match place {
            0 => holds.select(next, before[0]),
            _ => (holds & is_met[place]).select(other, before[place]),
        });
        let passes = u16x8::ZERO - count[0];
        for place in 0..PLAYERS {
            self.places[place] = passes.select(after[(place + 1) % PLAYERS], after[place]).to_array();
        }
        for (counts, more) in self.counts.iter_mut().zip(count).take(if IS_PLAIN { 3 } else { 4 }) {
            *counts = (u16x8::from(*counts) + more).to_array();
        }
        if !IS_PLAIN {
            self.counter = holds.select(met & spot_mask, self.counter.into()).to_array();
        }
        !holds.to_bitmask() & 0xff
    }
}
