//! Eight games side by side, and the step that plays a roll of each.

use std::array::from_fn;
use std::hint::select_unpredictable;

use wide::{bytemuck, u16x8, u64x2};

pub(super) const PACK: usize = 8;
pub(super) const MOST_PLAYERS: usize = 8;

/// A player's own state: their spot in the low bits, and above those which of its states on that spot it is.
pub(super) type Short = u16;

/// A roll that looks at one spot at most.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct QuickRoll {
    /// The mover's own state afterwards.
    pub next: Short,
    /// The spot that the roll looks at, above [`QuickRoll::NEVER`] and three bits: whether the next seat is up, a turn
    /// has ended, and a roll was played.
    pub guarded: u16,
    /// It holds if nobody is on that spot; or one player in this state, whom it leaves in the `other`.
    pub met: Short,
    pub other: Short,
}

impl QuickRoll {
    const GUARD_SHIFT: u32 = 4;
    const NEVER: u16 = 1 << 3;
    /// A spot must leave room for the bits beside it.
    pub const MOST_SPOT_BITS: u32 = 11;
    /// Nobody is on spot 0, or in state 0.
    pub const UNKNOWN: QuickRoll = QuickRoll { next: 0, guarded: QuickRoll::NEVER, met: 0, other: 0 };

    pub fn new(next: Short, guard: u16, [passes, ends_turn, is_a_roll]: [bool; 3]) -> QuickRoll {
        let counts = u16::from(passes) + 2 * u16::from(ends_turn) + 4 * u16::from(is_a_roll);
        QuickRoll { next, guarded: guard << QuickRoll::GUARD_SHIFT | counts, ..QuickRoll::UNKNOWN }
    }

    /// One that never holds has room for the node that its throw leads to. It is 0 if that is not known.
    #[inline(always)]
    pub fn start(self) -> u32 {
        if self.guarded == QuickRoll::NEVER { u32::from(self.next) | u32::from(self.other) << 16 } else { 0 }
    }

    pub fn keep_start(&mut self, node: u32) {
        if self.guarded == QuickRoll::NEVER {
            (self.next, self.other) = (node as u16, (node >> 16) as u16);
        }
    }
}

/// For each own state and throw.
pub(super) struct QuickRolls {
    pub rolls: Vec<QuickRoll>,
    pub throws: usize,
    pub spot_bits: u32,
}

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
#[inline(never)]
pub(super) fn step<const PLAYERS: usize>(packs: &mut [Pack], throws: &[Row], known: &QuickRolls) -> u64 {
    let (quick_rolls, width, spot_mask) = (&known.rolls[..], known.throws, u16x8::splat((1 << known.spot_bits) - 1));
    let mut stalled = 0;
    for (pack, throws) in packs.iter_mut().zip(throws).rev() {
        let look_up = |game: usize| {
            let QuickRoll { next, guarded, met, other } =
                quick_rolls[usize::from(pack.places[0][game]) * width + usize::from(throws[game])];
            bytemuck::cast(u64x2::from_array([bytemuck::cast([next, guarded, met, other]), 0]))
        };
        let hand = [look_up(0), look_up(1), look_up(2), look_up(3), look_up(4), look_up(5), look_up(6), look_up(7)];
        let [next, guarded, met, other, ..] = u16x8::transpose(hand);
        stalled = stalled << PACK | u64::from(pack.play::<PLAYERS>([next, guarded, met, other], spot_mask));
    }
    stalled
}

impl Pack {
    /// So many steps can be counted.
    pub const MOST_STEPS: u64 = 1 << 12;

    /// Plays each game's quick roll, if that holds. Returns a bit for each game where it does not.
    #[inline(always)]
    fn play<const PLAYERS: usize>(&mut self, [next, guarded, met, other]: [u16x8; 4], spot_mask: u16x8) -> u32 {
        let before: [u16x8; PLAYERS] = from_fn(|place| self.places[place].into());
        let (guard, is_met) = (guarded >> QuickRoll::GUARD_SHIFT, before.map(|own| own.simd_eq(met)));
        // A mask is minus one. The very player whom the roll is known to meet counts one, and anyone else on its spot two.
        let mut trouble = guarded & u16x8::splat(QuickRoll::NEVER);
        for place in 1..PLAYERS {
            let is_there = (before[place] & spot_mask).simd_eq(guard);
            trouble = trouble - is_there - is_there + is_met[place];
        }
        let holds = (trouble >> 1u32).simd_eq(u16x8::ZERO);
        let count = [0u32, 1, 2].map(|bit| (guarded & holds) >> bit & u16x8::ONE);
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
    #[inline(always)]
    pub fn end_roll<const PLAYERS: usize>(&mut self, game: usize, after: [Short; PLAYERS], counts: [bool; 3]) {
        self.counts.iter_mut().zip(counts).for_each(|(counts, more)| counts[game] += u16::from(more));
        for place in 0..PLAYERS {
            self.places[place][game] = select_unpredictable(counts[0], after[(place + 1) % PLAYERS], after[place]);
        }
    }

    pub fn take_counts(&mut self, game: usize) -> [u64; 3] {
        self.counts.each_mut().map(|counts| std::mem::take(&mut counts[game]).into())
    }
}
