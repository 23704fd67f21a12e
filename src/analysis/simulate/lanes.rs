//! The fastest path, for a plain race: players who cannot affect each other, and one roll to every turn.
//!
//! Each player's game is then played alone, and the shortest wins. One table look-up plays several rolls, and several
//! games go side by side, without a branch, so that the look-ups overlap.

use super::draws::{Draws, MAX_BOUND, common_multiple};
use super::tally::{GameResult, Tally};
use super::{Player, Setup};
use crate::engine::{Ending, Engine, Fault, Seat, Silence};
use crate::explore::{Budget, StateId, Target, Unwatched, Walk};
use crate::ir::Finish;
use crate::play::Generator;

const LANES: usize = 8;
/// Look-ups in each lane between two checks on its progress.
const BLOCK: usize = 128;
/// Room for a lane's games, a power of two.
const CAPACITY: usize = 4096;
/// More rolls to a look-up are worth it while the table stays in the second-level cache.
const CACHED_ENTRIES: usize = 128 << 10;
const MAX_ENTRIES: usize = 4 << 20;
const MAX_STATES: usize = 60_000;
/// In place of a row: the game was cut off.
const CUT_OFF: u64 = 0xFFFF;

/// For each row and each sequence of `rolls` outcomes, the row after them.
///
/// The rows from `states` on are copies of the first. Row `states + n` means that the game was won with `n` of the
/// rolls to spare, and that the next game begins.
pub(super) struct Table {
    next: Vec<u16>,
    width: usize,
    states: usize,
    rolls: u64,
}

impl Table {
    /// `None` if the game is not a plain race, or is too large.
    pub fn new(setup: Setup) -> Option<Table> {
        let traits = setup.rules.traits();
        if setup.players > 1 && (traits.interacts || traits.reads_seat || setup.rules.settings.finish == Finish::All) {
            return None;
        }
        let single = Table::of_single_rolls(setup)?;
        let mut table = Table { next: single.next.clone(), ..single };
        while table.width * single.width <= MAX_BOUND as usize
            && (table.states + 16) * table.width * single.width <= CACHED_ENTRIES
        {
            table = table.followed_by(&single);
        }
        (0..table.rolls).for_each(|_| table.next.extend_from_within(..table.width));
        Some(table)
    }

    fn of_single_rolls(setup: Setup) -> Option<Table> {
        let mut walk = Walk::new(
            Engine::new(setup.rules, 1),
            Budget { work: 20_000_000, states: MAX_STATES, monitor: &Unwatched },
        )
        .ignoring_impossible_answers();
        // Each outcome: the state that it leads to, or none for a win, and its chance as a fraction.
        let mut outcomes: Vec<(Option<StateId>, u128, u128)> = vec![];
        let (mut states, mut width, mut is_plain) = (0, 1, true);
        while states < walk.len() && is_plain {
            let expansion = walk.expand(states as StateId, &mut Silence, |_, branch| {
                let multiply =
                    |(a, b): (u128, u128), (weight, total)| (a.saturating_mul(weight), b.saturating_mul(total));
                let (weight, total) = branch.weights().fold((1, 1), multiply);
                let to = match branch.target {
                    _ if weight == 0 => return,
                    Target::State(to) => Some(to),
                    _ => None,
                };
                let common = common_multiple(width, total);
                is_plain &= common.is_some() && branch.turns == 1 && (to.is_some() || branch.winner.is_some());
                width = common.unwrap_or(width);
                outcomes.push((to, weight, total));
            });
            is_plain &= expansion.is_ok() && walk.len() * width as usize <= MAX_ENTRIES;
            states += 1;
        }
        let entries = |(to, weight, total): (Option<StateId>, u128, u128)| {
            std::iter::repeat_n(to.unwrap_or(states as StateId) as u16, (weight * (u128::from(width) / total)) as usize)
        };
        is_plain.then(|| Table {
            next: outcomes.into_iter().flat_map(entries).collect(),
            width: width as usize,
            states,
            rolls: 1,
        })
    }

    fn followed_by(&self, single: &Table) -> Table {
        let mut next = Vec::with_capacity(self.next.len() * single.width);
        for &row in &self.next {
            match usize::from(row) < self.states {
                true => next.extend(&single.next[usize::from(row) * single.width..][..single.width]),
                false => next.extend(std::iter::repeat_n(row + 1, single.width)),
            }
        }
        Table { next, width: self.width * single.width, states: self.states, rolls: self.rolls + 1 }
    }
}

pub(super) struct Lanes<'t> {
    table: &'t Table,
    players: usize,
    max_turns: u64,
    /// For each lane, each game's end: the number of look-ups so far, shifted left by 16, and the row.
    ends: Box<[[u64; CAPACITY]; LANES]>,
    lengths: Vec<u64>,
}

impl<'t> Lanes<'t> {
    pub fn new(table: &'t Table, setup: Setup) -> Lanes<'t> {
        let ends = vec![[0; CAPACITY]; LANES].into_boxed_slice().try_into().expect("there is a row for each lane");
        Lanes { table, players: setup.players, max_turns: setup.limit.0, ends, lengths: vec![] }
    }

    /// Plays until every lane has ended `quota` games. Taking whichever games end first would favour short ones.
    fn fill(&mut self, quota: usize, generator: &mut Generator) {
        let (mut rows, mut ended, mut clock) = ([0; LANES], [0; LANES], 0);
        while ended.iter().any(|&ended| ended < quota) {
            self.play_block(&mut rows, &mut ended, clock, generator);
            clock += BLOCK as u64;
            for ((row, ended), ends) in rows.iter_mut().zip(&mut ended).zip(self.ends.iter_mut()) {
                let began = ended.checked_sub(1).map_or(0, |last| ends[last] >> 16);
                if *ended < quota && (clock - began) * self.table.rolls > self.max_turns {
                    ends[*ended] = clock << 16 | CUT_OFF;
                    (*row, *ended) = (0, *ended + 1);
                }
                *ended = quota.min(*ended);
            }
        }
    }

    #[inline(never)]
    fn play_block(
        &mut self,
        rows: &mut [usize; LANES],
        ended: &mut [usize; LANES],
        clock: u64,
        generator: &mut Generator,
    ) {
        let &Table { ref next, width, states, .. } = self.table;
        let (draws, mut numbers) = (Draws::new(width as u64), [[0u16; LANES]; BLOCK]);
        let mut own_generator = generator.clone();
        for four in numbers.as_flattened_mut().as_chunks_mut::<4>().0 {
            *four = draws.four(&mut own_generator).map(|number| number as u16);
        }
        *generator = own_generator;
        let (mut now, mut count) = (*rows, *ended);
        for (tick, numbers) in (clock + 1..).zip(&numbers) {
            for lane in 0..LANES {
                now[lane] = usize::from(next[now[lane] * width + usize::from(numbers[lane])]);
                self.ends[lane][count[lane] % CAPACITY] = tick << 16 | now[lane] as u64;
                count[lane] += usize::from(now[lane] >= states);
            }
        }
        (*rows, *ended) = (now, count);
    }

    /// Appends the lengths of lone games until there are at least `count`.
    fn play_alone(&mut self, count: usize, generator: &mut Generator) {
        while self.lengths.len() < count {
            let quota = (count - self.lengths.len()).div_ceil(LANES).min(CAPACITY - BLOCK - 1);
            self.fill(quota, generator);
            let (states, rolls) = (self.table.states as u64, self.table.rolls);
            for ends in self.ends.iter() {
                let mut began = 0;
                self.lengths.extend(ends[..quota].iter().map(|&end| {
                    let (look_ups, row) = ((end >> 16) - std::mem::replace(&mut began, end >> 16), end & 0xFFFF);
                    if row == CUT_OFF { look_ups * rolls + 1 } else { look_ups * rolls - (row - states) }
                }));
            }
        }
    }
}

impl Player for Lanes<'_> {
    fn play(&mut self, games: u64, mut generator: Generator, tally: &mut Tally) -> Result<(), Box<Fault>> {
        /// Enough bits for a seat.
        const SEAT_BITS: u32 = 10;
        self.lengths.clear();
        self.play_alone(games as usize * self.players, &mut generator);
        for lengths in self.lengths.chunks_exact(self.players).take(games as usize) {
            let first = (0..).zip(lengths).map(|(seat, length)| length << SEAT_BITS | seat).fold(u64::MAX, u64::min);
            let (rounds, seat) = (first >> SEAT_BITS, first % (1 << SEAT_BITS));
            let turns = (rounds - 1) * self.players as u64 + seat + 1;
            tally.add(match turns <= self.max_turns {
                true => GameResult { turns, rolls: turns, winner: Some(Seat(seat as u32)), ending: Some(Ending::Win) },
                false => GameResult { turns: self.max_turns, rolls: self.max_turns, winner: None, ending: None },
            });
        }
        Ok(())
    }
}
