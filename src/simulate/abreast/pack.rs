//! Eight games side by side, and the step that plays a roll of each.

use std::array::from_fn;

use wide::{bytemuck, u16x8, u64x2};

use super::known::{KnownRolls, OwnId, QuickRoll, TurnFlags};

pub(super) const PACK: usize = 8;
pub(super) const MOST_PLAYERS: usize = 8;

/// One number of each game.
type Row = [u16; PACK];

#[derive(Clone, Copy, Default)]
pub(super) struct Pack {
    /// Each player's own state, in turn order from the mover.
    pub places: [Row; MOST_PLAYERS],
    /// Since they were last taken: how often the turn has passed, the turns and the rolls.
    counts: [Row; 3],
}

/// Plays one throw of each game whose quick roll holds. Returns a bit for each of the others.
pub(super) type Stepper = fn(&mut [Pack], &[Row], &KnownRolls) -> u64;

pub(super) fn stepper(players: usize) -> Stepper {
    [step::<1>, step::<2>, step::<3>, step::<4>, step::<5>, step::<6>, step::<7>, step::<8>][players - 1]
}

fn step<const PLAYERS: usize>(packs: &mut [Pack], throws: &[Row], memory: &KnownRolls) -> u64 {
    let (quick_rolls, width, cell_mask) = (&memory.quick_rolls[..], memory.throws, u16x8::splat(memory.nowhere()));
    let mut stalled = 0;
    for (pack, throws) in packs.iter_mut().zip(throws).rev() {
        let look_up = |game: usize| {
            let quick_roll = quick_rolls[usize::from(pack.places[0][game]) * width + usize::from(throws[game])];
            bytemuck::cast(u64x2::from_array([bytemuck::cast(quick_roll.numbers()), 0]))
        };
        let hand = [look_up(0), look_up(1), look_up(2), look_up(3), look_up(4), look_up(5), look_up(6), look_up(7)];
        let [next, guarded, met, other, ..] = u16x8::transpose(hand);
        stalled = stalled << PACK | u64::from(pack.play::<PLAYERS>([next, guarded, met, other], cell_mask));
    }
    stalled
}

impl Pack {
    /// So many steps can be counted.
    pub const MOST_STEPS: u64 = 1 << 12;

    /// Plays each game's quick roll, if that holds. Returns a bit for each game where it does not.
    #[inline(always)]
    fn play<const PLAYERS: usize>(&mut self, [next, guarded, met, other]: [u16x8; 4], cell_mask: u16x8) -> u32 {
        let before: [u16x8; PLAYERS] = from_fn(|place| self.places[place].into());
        let (guard, is_met) = (guarded >> QuickRoll::GUARD_SHIFT, before.map(|own| own.simd_eq(met)));
        // A mask is minus one. The very player whom the roll is known to meet counts one, and anyone else on its cell two.
        let mut trouble = guarded & u16x8::splat(QuickRoll::NEVER);
        for place in 1..PLAYERS {
            let is_there = (before[place] & cell_mask).simd_eq(guard);
            trouble = trouble - is_there - is_there + is_met[place];
        }
        let holds = (trouble >> 1u32).simd_eq(u16x8::ZERO);
        let count = TurnFlags::BITS.map(|bit| (guarded & holds) >> bit & u16x8::ONE);
        let after: [u16x8; PLAYERS] = from_fn(|place| match place {
            0 => holds.select(next, before[0]),
            _ => (holds & is_met[place]).select(other, before[place]),
        });
        let passes = u16x8::ZERO - count[0];
        for place in 0..PLAYERS {
            self.places[place] = passes.select(after[(place + 1) % PLAYERS], after[place]).to_array();
        }
        for (counts, more) in self.counts.iter_mut().zip(count) {
            *counts = (u16x8::from(*counts) + more).to_array();
        }
        !holds.to_bitmask() & 0xff
    }

    /// Counts a roll of one game that was played otherwise, and passes the turn if it does.
    #[inline]
    pub fn count(&mut self, game: usize, count: TurnFlags, players: usize) {
        self.counts.iter_mut().zip(TurnFlags::BITS).for_each(|(counts, bit)| counts[game] += count.0 >> bit & 1);
        if count.passes() {
            let mover: OwnId = self.places[0][game];
            (1..players).for_each(|place| self.places[place - 1][game] = self.places[place][game]);
            self.places[players - 1][game] = mover;
        }
    }

    pub fn passes(&self, game: usize) -> usize {
        self.counts[0][game].into()
    }

    pub fn take_counts(&mut self, game: usize) -> [u64; 3] {
        self.counts.each_mut().map(|counts| std::mem::take(&mut counts[game]).into())
    }
}
