//! The simplest leaves of the trees, in one flat table.
//!
//! A game draws one number for each roll. It stands for the throw and for some of the chance after it, and numbers that
//! no kept roll tells apart share a column. The table has a roll for each own state, column and value of the shared counters.

use super::table::Table;
use super::tree::{At, Step, Tree};
use crate::ir::Trait;
use crate::simulate::draws::{MAX_BOUND, throw_bound};

/// 32 MB.
const MAX_QUICK_ROLLS: usize = 4 << 20;
/// The numbers to each throw, which tell apart the answers to any question and the faces of most dice.
const AFTER_THROW: u64 = 300;

/// A player's own state: their spot in the low bits, and above those which of its states on that spot it is.
pub(super) type Short = u16;

/// A roll that looks at one spot at most.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(8))]
pub(super) struct QuickRoll {
    /// The mover's own state afterwards.
    pub next: Short,
    /// The spot that the roll looks at, above [`QuickRoll::NEVER`] and four bits: whether the next seat is up, a turn
    /// has ended, a roll was played, and a question was put.
    pub guarded: u16,
    /// It holds if nobody is on that spot; or one player in this state, whom it leaves in the `other`. In place of that
    /// player's spot, this has the shared counters afterwards.
    pub met: Short,
    pub other: Short,
}

impl QuickRoll {
    pub const GUARD_SHIFT: u32 = 5;
    pub const NEVER: u16 = 1 << 4;
    const UNKNOWN: QuickRoll = QuickRoll { next: 0, guarded: QuickRoll::NEVER, met: 0, other: 0 };
    /// One that wins, and has nothing to count but itself.
    pub const WINS: QuickRoll = QuickRoll { next: 1, ..QuickRoll::UNKNOWN };
}

pub(super) struct QuickRolls {
    pub rolls: Vec<QuickRoll>,
    pub spot_mask: u16,
    /// Of each number.
    pub columns: Vec<u16>,
    column_count: usize,
    most_columns: usize,
    /// For each shared counter that matters, its index among the slots that no player owns, and how many values it has.
    counters: Vec<(usize, u16)>,
    /// Of all those together.
    pub values: usize,
}

impl QuickRolls {
    /// `None` unless the counters and all own states are sure to fit, if there are so many to each spot.
    pub fn new(table: &Table, states: u64) -> Option<QuickRolls> {
        let counters = || table.common_slots.iter().enumerate().filter(|(_, slot)| !slot.is_tally && slot.values() > 1);
        let (rules, values) = (&table.rules, counters().map(|(_, slot)| slot.values()).fold(1, u64::saturating_mul));
        let spots = values.max(rules.features.len() as u64 + 2).checked_next_power_of_two()?;
        // The last state of a spot is nobody's.
        let shorts = states.saturating_add(1).saturating_mul(spots);
        (spots <= 1 << (u16::BITS - QuickRoll::GUARD_SHIFT) && shorts <= 1 << Short::BITS).then_some(())?;
        let most_columns = MAX_QUICK_ROLLS as u64 / shorts / values;
        let throws = throw_bound(rules).filter(|&throws| throws <= most_columns)?;
        let has_more = rules.traits.has(Trait::NeedsMoreChance) && throws * AFTER_THROW <= MAX_BOUND;
        let each = if has_more { AFTER_THROW } else { 1 };
        Some(QuickRolls {
            rolls: vec![],
            spot_mask: spots as u16 - 1,
            columns: (0..throws * each).map(|number| (number / each) as u16).collect(),
            column_count: throws as usize,
            most_columns: most_columns as usize,
            counters: counters().map(|(index, slot)| (index, slot.values() as u16)).collect(),
            values: values as usize,
        })
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.column_count * self.values
    }

    /// Within the rolls of one own state.
    #[inline(always)]
    pub fn entry(&self, number: u16, counter: u16) -> usize {
        usize::from(counter) * self.column_count + usize::from(self.columns[usize::from(number)])
    }

    /// The shared counters as the digits of one number.
    pub fn counter_of(&self, common: &[i64]) -> u16 {
        self.counters.iter().rev().fold(0, |counter, &(index, values)| counter * values + common[index] as u16)
    }

    pub fn set_counters(&self, common: &mut [i64], mut counter: u16) {
        for &(index, values) in &self.counters {
            (common[index], counter) = ((counter % values).into(), counter / values);
        }
    }

    pub fn make_room(&mut self, shorts: usize) {
        self.rolls.resize(shorts * self.width(), QuickRoll::UNKNOWN);
    }

    /// Keeps the roll that has just come to a leaf, if it is simple enough. It found and left the players, from the
    /// mover on, and the counter as given.
    pub fn keep(&mut self, tree: &Tree, leaf: At, [before, after]: [&[Short]; 2], counter: [u16; 2]) -> Option<()> {
        // The luck that leads to the leaf is between these two of so many parts.
        let (mut ends, mut parts, numbers) = ([0, 1], 1, self.columns.len() as u64);
        let (mut guard, mut asks, mut values) = (0, false, 0..self.values as u16);
        for (step, child) in tree.path_from(leaf) {
            match step {
                Step::Throw(throws) if parts <= numbers => {
                    (ends, parts) = (ends.map(|end| end + u64::from(child) * parts), parts * u64::from(throws));
                }
                Step::Answer(yes) if parts == 1 => {
                    (ends, parts, asks) = ([[yes, 100], [0, yes]][child as usize].map(u64::from), 100, true);
                }
                Step::Common(_) => values = counter[0]..counter[0] + 1,
                Step::Company(spot) if guard == 0 || spot == 0 => guard |= spot as u16,
                Step::Sets(..) | Step::Becomes(_) | Step::Displaces(..) => {}
                _ => return None,
            }
        }
        let met = (1..before.len()).find(|&place| before[place] & self.spot_mask == guard);
        let counts = match tree.nodes[leaf as usize].step {
            Step::Moves { ends_turn, is_a_roll, .. } => Some([ends_turn, ends_turn, is_a_roll, asks]),
            Step::Misses => Some([true, true, false, false]),
            Step::Gone => Some([true, false, false, false]),
            Step::Wins { is_a_roll: true } if guard == 0 && !asks => None,
            _ => return None,
        };
        ends.iter().all(|end| end * numbers % parts == 0).then_some(())?;
        let [first, end] = ends.map(|end| (end * numbers / parts) as usize);
        self.begin_column(first).and(self.begin_column(end))?;
        let (row, mask) = (usize::from(before[0]) * self.width(), self.spot_mask);
        for value in values {
            let (state, other) = met.map_or((!mask, 0), |place| (before[place] & !mask, after[place]));
            let roll = counts.map_or(QuickRoll::WINS, |counts| QuickRoll {
                next: after[0],
                guarded: counts.iter().rev().fold(guard << 1, |bits, &bit| bits << 1 | u16::from(bit)),
                met: state | if value == counter[0] { counter[1] } else { value },
                other,
            });
            let entries = row + self.entry(first as u16, value)..=row + self.entry(end as u16 - 1, value);
            let alone = |roll: QuickRoll| (roll.next, roll.guarded, roll.met & mask);
            // One that meets a player must hold for nobody being there, too.
            self.rolls[entries]
                .iter_mut()
                .filter(|kept| met.is_none() || alone(**kept) == alone(roll))
                .for_each(|kept| *kept = roll);
        }
        Some(())
    }

    /// If that makes a new column, all rolls are forgotten.
    fn begin_column(&mut self, number: usize) -> Option<()> {
        if number > 0 && self.columns.get(number) == Some(&self.columns[number - 1]) {
            (self.column_count < self.most_columns).then_some(())?;
            let shorts = std::mem::take(&mut self.rolls).len() / self.width();
            self.columns[number..].iter_mut().for_each(|column| *column += 1);
            self.column_count += 1;
            self.make_room(shorts);
        }
        Some(())
    }
}
