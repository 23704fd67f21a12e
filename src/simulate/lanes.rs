//! The fastest path, for a plain race: players who cannot affect each other, and one roll to every turn.
//!
//! Each player's game is then played alone, and the referee compares them. One table look-up plays several rolls, and several
//! games go side by side, without a branch, so that the look-ups overlap.

use super::draws::{Draws, MAX_BOUND, common_multiple};
use super::tally::{GameResult, Tally};
use super::{Batch, Setup, Simulator, Stop};
use crate::engine::{Ending, Engine, Referee, Seat, Silence, Winners};
use crate::explore::{Budget, Leads, Shortcut, StateId, Unwatched, Walk};
use crate::play::Generator;

pub(super) const LANES: usize = 12;
/// Look-ups in each lane before the games that ended are collected.
const BLOCK: usize = 256;
/// More rolls to a look-up are worth it while the table stays in the second-level cache.
const CACHED_ENTRIES: usize = 128 << 10;
const MAX_ENTRIES: usize = 4 << 20;
/// Rows must leave the top bit of a table entry free.
const MAX_STATES: usize = 30_000;

/// For each row and each sequence of `rolls` outcomes, the row after them.
///
/// The rows from `states` on are copies of the first. Row `states + n` means that the game was won with `n` of the
/// rolls to spare, and that the next game begins.
pub(super) struct RollTable {
    next: Vec<u16>,
    width: usize,
    states: usize,
    rolls: u64,
}

pub(super) struct Race {
    several: RollTable,
    single: RollTable,
    /// How far the player of each row has come.
    progress: Vec<i64>,
}

impl Race {
    /// `None` if the game is no plain race or too large, or a roll can meet a fault.
    pub fn new(Setup { rules, players, .. }: Setup) -> Option<Race> {
        (Shortcut::Lanes.carries(rules, players) && !rules.traits.reads_round).then_some(())?;
        let endless = rules.traits.has_rounds().then(|| rules.without_rounds());
        let budget = Budget { work: 20_000_000, states: MAX_STATES, monitor: &Unwatched };
        let mut walk =
            Walk::new(Engine::new(endless.as_ref().unwrap_or(rules), 1), budget).ignoring_impossible_answers();
        let mut single = RollTable::of_single_rolls(&mut walk)?;
        let mut several = RollTable { next: single.next.clone(), ..single };
        while several.width * single.width <= MAX_BOUND as usize
            && several.rolls < 16
            && (several.states + 16) * several.width * single.width <= CACHED_ENTRIES
        {
            several = several.followed_by(&single);
        }
        let (rolls, rows) = (several.rolls as usize, 0..several.states as StateId);
        for table in [&mut several, &mut single] {
            (0..rolls).for_each(|_| table.next.extend_from_within(..table.width));
        }
        let progress = rows.map(|row| walk.state(row).progress(Seat(0))).chain(vec![0; rolls]).collect();
        Some(Race { several, single, progress })
    }
}

impl RollTable {
    fn of_single_rolls(walk: &mut Walk) -> Option<RollTable> {
        // Each outcome: the state that it leads to, or none for a win, and its chance as a fraction.
        let mut outcomes: Vec<(Option<StateId>, u128, u128)> = vec![];
        let (mut states, mut width, mut is_plain) = (0, 1, true);
        while states < walk.len() && is_plain {
            let expansion = walk.expand(states as StateId, &mut Silence, |_, branch| {
                let multiply =
                    |(a, b): (u128, u128), (weight, total)| (a.saturating_mul(weight), b.saturating_mul(total));
                let (weight, total) = branch.weights().fold((1, 1), multiply);
                let to = match branch.leads {
                    _ if weight == 0 => return,
                    Leads::State(to) => Some(to),
                    _ => None,
                };
                let common = common_multiple(width, total);
                is_plain &= common.is_some() && branch.turns == 1 && (to.is_some() || !branch.winners.is_empty());
                width = common.unwrap_or(width);
                outcomes.push((to, weight, total));
            });
            is_plain &= expansion.is_ok() && walk.len() * width as usize <= MAX_ENTRIES;
            states += 1;
        }
        let entries = |(to, weight, total): (Option<StateId>, u128, u128)| {
            std::iter::repeat_n(to.unwrap_or(states as StateId) as u16, (weight * (u128::from(width) / total)) as usize)
        };
        is_plain.then(|| RollTable {
            next: outcomes.into_iter().flat_map(entries).collect(),
            width: width as usize,
            states,
            rolls: 1,
        })
    }

    fn followed_by(&self, single: &RollTable) -> RollTable {
        let mut next = Vec::with_capacity(self.next.len() * single.width);
        for &row in &self.next {
            match usize::from(row) < self.states {
                true => next.extend(&single.next[usize::from(row) * single.width..][..single.width]),
                false => next.extend(std::iter::repeat_n(row + 1, single.width)),
            }
        }
        RollTable { next, width: self.width * single.width, states: self.states, rolls: self.rolls + 1 }
    }
}

pub(super) struct Lanes<'t> {
    race: &'t Race,
    players: usize,
    rounds: Option<u32>,
    referee: Referee,
    max_turns: u64,
    /// For each lane, its row before the latest block, and after each look-up of it.
    trails: [[u16; 1 + BLOCK]; LANES],
    /// The lengths of lone games; each lane fills a share of its own.
    lengths: Vec<u64>,
    /// The row in which each stood after the last round.
    ends: Vec<u16>,
}

/// How far a lane has come.
#[derive(Clone, Copy, Default)]
struct Lane {
    games: usize,
    /// The look-ups that its current game took in earlier blocks.
    look_ups: u64,
}

impl<'t> Lanes<'t> {
    pub fn new(race: &'t Race, setup: Setup) -> Lanes<'t> {
        Lanes {
            race,
            rounds: setup.rules.settings.rounds,
            ends: vec![],
            players: setup.players,
            referee: Referee::new(setup.rules, setup.players),
            max_turns: setup.limit.0,
            trails: [[0; 1 + BLOCK]; LANES],
            lengths: vec![],
        }
    }

    /// Plays until every lane has ended `quota` games. Taking whichever games end first would favour short ones.
    fn play_alone(&mut self, quota: usize, generator: &mut Generator) {
        self.lengths.resize(quota * LANES, 0);
        let mut lanes = [Lane::default(); LANES];
        self.trails.iter_mut().for_each(|trail| trail[0] = 0);
        while lanes.iter().any(|lane| lane.games < quota) {
            self.play_block(generator);
            for ((trail, lane), lengths) in
                self.trails.iter_mut().zip(&mut lanes).zip(self.lengths.chunks_exact_mut(quota))
            {
                (*lane, trail[0]) = (self.race.several.collect(&trail[1..], *lane, lengths), trail[BLOCK]);
                let rolls = lane.look_ups * self.race.several.rolls;
                if let Some(cut_off) = lengths.get_mut(lane.games).filter(|_| rolls >= self.max_turns) {
                    (*cut_off, trail[0], *lane) = (rolls + 1, 0, Lane { games: lane.games + 1, look_ups: 0 });
                }
            }
        }
    }

    /// Plays one game in each lane for so many rounds, `quota` times over.
    #[inline(never)]
    fn play_rounds(&mut self, quota: usize, rounds: u64, generator: &mut Generator) {
        self.lengths.clear();
        self.ends.clear();
        let tables = [&self.race.several, &self.race.single].map(|table| (table, Draws::new(table.width as u64)));
        for _ in 0..quota {
            let (mut rows, mut lengths, mut played) = ([0; LANES], [rounds + 1; LANES], 0);
            for (table, draws) in tables {
                while played + table.rolls <= rounds && (played < 64 || lengths.contains(&(rounds + 1))) {
                    played += table.rolls;
                    for (rows, lengths) in rows.as_chunks_mut::<4>().0.iter_mut().zip(lengths.as_chunks_mut::<4>().0) {
                        for ((row, length), number) in rows.iter_mut().zip(lengths).zip(draws.four(generator)) {
                            *row = table.next[usize::from(*row) * table.width + number];
                            let (spare, goes_on) = u64::from(*row).overflowing_sub(table.states as u64);
                            *length = std::hint::select_unpredictable(
                                goes_on,
                                *length,
                                played.wrapping_sub(spare).min(*length),
                            );
                        }
                    }
                }
            }
            self.lengths.extend(lengths);
            self.ends.extend(rows);
        }
    }

    #[inline(always)]
    fn count(&self, (winners, won, turns): (Winners, u64, u64), tally: &mut Tally) {
        if turns <= self.max_turns {
            let ending = Some(if winners.is_empty() { Ending::Draw } else { Ending::Win });
            return tally.add(GameResult { turns, rolls: turns, questions: 0, winners, ending });
        }
        let winners = if won <= self.max_turns { winners } else { Winners::new() };
        tally.add(GameResult { turns: self.max_turns, rolls: self.max_turns, winners, ..GameResult::default() });
    }

    #[inline(never)]
    fn play_block(&mut self, generator: &mut Generator) {
        let (next, width) = (&self.race.several.next[..], self.race.several.width);
        // A copy can stay in registers.
        let (draws, mut own_generator) = (Draws::new(width as u64), generator.clone());
        for tick in 0..BLOCK {
            for trails in self.trails.as_chunks_mut::<4>().0 {
                for (trail, number) in trails.iter_mut().zip(draws.four(&mut own_generator)) {
                    trail[tick + 1] = next[usize::from(trail[tick]) * width + number];
                }
            }
        }
        *generator = own_generator;
    }
}

impl RollTable {
    /// Writes down the length of each game that ends in a trail, as long as there is room.
    fn collect(&self, trail: &[u16], mut lane: Lane, lengths: &mut [u64]) -> Lane {
        for rows in trail.as_chunks::<64>().0 {
            let mut ends = self.ends_among(rows);
            let mut began = lane.look_ups.wrapping_neg();
            while ends != 0
                && let Some(length) = lengths.get_mut(lane.games)
            {
                let tick = u64::from(ends.trailing_zeros());
                let spare = u64::from(rows[tick as usize]) - self.states as u64;
                *length = (tick + 1).wrapping_sub(began) * self.rolls - spare;
                (began, ends, lane.games) = (tick + 1, ends & (ends - 1), lane.games + 1);
            }
            lane.look_ups = 64u64.wrapping_sub(began);
        }
        lane
    }

    /// A bit for each row that marks the end of a game, four rows at a time.
    #[inline]
    fn ends_among(&self, rows: &[u16; 64]) -> u64 {
        const EACH: u64 = 0x0001_0001_0001_0001;
        /// Multiplying by this gathers the top bits of four 16-bit fields at the top of the word.
        const GATHER: u64 = 1 | 1 << 15 | 1 << 30 | 1 << 45;
        let lift = (0x8000 - self.states as u64) * EACH;
        rows.as_chunks::<4>().0.iter().rev().fold(0, |ends, four| {
            let word = four.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row));
            ends << 4 | ((word + lift) & (0x8000 * EACH)).wrapping_mul(GATHER) >> 60
        })
    }
}

impl Simulator for Lanes<'_> {
    fn play(&mut self, Batch { games, mut generator, tally, .. }: Batch) -> Result<(), Stop> {
        let quota = (games as usize * self.players).div_ceil(LANES);
        match self.rounds {
            Some(rounds) => self.play_rounds(quota, self.max_turns.min(rounds.into()), &mut generator),
            None => self.play_alone(quota, &mut generator),
        }
        let games = self.lengths.chunks_exact(self.players).take(games as usize);
        if self.rounds.is_none() && self.referee.is_won_outright() {
            games.for_each(|lengths| self.count(self.referee.sprint(lengths), tally));
        } else {
            for (game, lengths) in games.enumerate() {
                let progress = |seat: usize| self.race.progress[usize::from(self.ends[game * self.players + seat])];
                self.count(self.referee.race(lengths, progress), tally);
            }
        }
        Ok(())
    }
}
