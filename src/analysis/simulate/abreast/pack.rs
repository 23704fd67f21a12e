//! Sixteen games side by side, and the step that plays a roll of each.

use std::array::from_fn;

use super::memory::{Count, OwnId, Shorthand};

pub(super) const PACK: usize = 16;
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

/// The shorthand for each game's roll.
pub(super) type Hand = [Shorthand; PACK];

pub(super) type Stepper = fn(&mut Pack, &Hand, u16) -> u128;

/// All ones or all zeros.
#[inline(always)]
fn mask(is_so: bool) -> u16 {
    u16::from(is_so).wrapping_neg()
}

#[inline(always)]
fn select(mask: u16, ones: u16, zeros: u16) -> u16 {
    mask & ones | !mask & zeros
}

impl Pack {
    /// So many steps can be counted.
    pub const MOST_STEPS: u64 = 1 << 12;

    pub fn stepper(players: usize) -> Stepper {
        use Pack as P;
        [P::step::<1>, P::step::<2>, P::step::<3>, P::step::<4>, P::step::<5>, P::step::<6>, P::step::<7>, P::step::<8>]
            [players - 1]
    }

    /// Plays each game's shorthand, if that holds. Returns a byte for each game, which is 1 where it does not.
    ///
    /// The loop has no branch, and none within it is left after unrolling, so the compiler makes vector instructions of it.
    fn step<const PLAYERS: usize>(&mut self, hand: &Hand, cell_mask: u16) -> u128 {
        let mut stalled = [0; PACK];
        for (game, stalls) in stalled.iter_mut().enumerate() {
            let (before, guarded): ([u16; PLAYERS], _) =
                (from_fn(|place| self.places[place][game]), hand[game].guarded);
            let is_met = before.map(|own| mask(own == hand[game].met));
            // One for the very player whom the roll is known to meet, and two for anyone else on its cell.
            let trouble = |place: usize| {
                (mask(before[place] & cell_mask == guarded >> Shorthand::GUARD_SHIFT) & 2).wrapping_add(is_met[place])
            };
            let holds =
                mask(((1..PLAYERS).map(trouble).fold(guarded & Shorthand::NEVER, u16::wrapping_add) as i16) < 2);
            let count = Count::BITS.map(|bit| (guarded & holds) >> bit & 1);
            let after: [u16; PLAYERS] = from_fn(|place| match place {
                0 => select(holds, hand[game].next, before[0]),
                _ => select(holds & is_met[place], hand[game].other, before[place]),
            });
            for place in 0..PLAYERS {
                self.places[place][game] = select(count[0].wrapping_neg(), after[(place + 1) % PLAYERS], after[place]);
            }
            for (counts, more) in self.counts.iter_mut().zip(count) {
                counts[game] = counts[game].wrapping_add(more);
            }
            *stalls = !holds as u8 & 1;
        }
        u128::from_le_bytes(stalled)
    }

    /// Counts a roll of one game that was played otherwise, and passes the turn if it does.
    #[inline]
    pub fn count(&mut self, game: usize, count: Count, players: usize) {
        self.counts.iter_mut().zip(Count::BITS).for_each(|(counts, bit)| counts[game] += count.0 >> bit & 1);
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
