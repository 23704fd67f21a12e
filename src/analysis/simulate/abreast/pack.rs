//! Sixteen games side by side, and the step that plays a roll of each.
//!
//! Every loop here runs over all sixteen without a branch, so that the compiler makes vector instructions of it.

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

/// All ones or all zeros.
#[inline(always)]
fn mask(is_so: bool) -> u16 {
    u16::from(is_so).wrapping_neg()
}

#[inline(always)]
fn select(masks: &Row, ones: &Row, zeros: &Row) -> Row {
    from_fn(|game| zeros[game] ^ (masks[game] & (ones[game] ^ zeros[game])))
}

impl Pack {
    /// So many steps can be counted.
    pub const MOST_STEPS: u64 = 1 << 12;

    /// Plays each game's shorthand, if that holds. Returns a bit for each game where it does not.
    #[inline(always)]
    pub fn step(&mut self, shorthands: &[Shorthand; PACK], players: usize, cell_mask: u16) -> u16 {
        let field = |of: fn(&Shorthand) -> u16| -> Row { from_fn(|game| of(&shorthands[game])) };
        let (next, guarded) = (field(|one| one.next), field(|one| one.guarded));
        let (met, other) = (field(|one| one.met), field(|one| one.other));
        // One for the very player whom the roll is known to meet, and two for anyone else on its cell.
        let mut trouble: Row = from_fn(|game| guarded[game] & Shorthand::NEVER);
        for place in &self.places[1..players] {
            let is_there = |game: usize| mask(place[game] & cell_mask == guarded[game] >> Shorthand::GUARD_SHIFT);
            trouble = from_fn(|game| {
                trouble[game].wrapping_add(is_there(game) & 2).wrapping_add(mask(place[game] == met[game]))
            });
        }
        let holds: Row = from_fn(|game| mask((trouble[game] as i16) < 2));
        for (counts, bit) in self.counts.iter_mut().zip(Count::BITS) {
            *counts = from_fn(|game| counts[game].wrapping_add((guarded[game] & holds[game]) >> bit & 1));
        }
        let passes: Row = from_fn(|game| mask(guarded[game] & holds[game] & 1 << Count::BITS[0] != 0));
        let mover = select(&holds, &next, &self.places[0]);
        let mut earlier = mover;
        for place in 1..players {
            let before = &self.places[place];
            let after = select(&from_fn(|game| holds[game] & mask(before[game] == met[game])), &other, before);
            (self.places[place - 1], earlier) = (select(&passes, &after, &earlier), after);
        }
        self.places[players - 1] = select(&passes, &mover, &earlier);
        (0..PACK).fold(0, |stalled, game| stalled | (!holds[game] & 1 << game))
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
