//! The path for house rules at a table of up to four: a whole table is one word, and many games go abreast.
//!
//! Each step plays one roll of every game from its `Shorthand`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and are then played from `Memory`'s trees, or by the engine,
//! which adds to those. Chance is drawn in the same order whichever way a roll is played, so what has been kept never
//! changes a result.

mod memory;
mod trace;

use std::cell::RefCell;
use std::hint::select_unpredictable;

use memory::{Count, Hinge, Memory, NOBODY, OwnId, Shorthand, UNTOUCHED, goes_on};
use trace::{Before, CROWD, LONGEST_PATH, Supply, Trace, Watcher};

use super::draws::{Dealer, throw_bound, throws_of};
use super::tally::{GameResult, Tally};
use super::{Pulse, Setup, Simulator, Stoppage};
use crate::engine::{Attendance, Ending, Engine, Seat, Silence, State};
use crate::ir::Trait;
use crate::play::{Generator, TurnLimit};

/// The 16-bit places in a word.
const PLACES: usize = 4;
const EACH: u64 = 0x0001_0001_0001_0001;
const MOST_GAMES: usize = 64;
/// With room for fewer own states on a cell, too few games go abreast.
const LEAST_ROOM: usize = 32;
/// Rolls that read the shared counters are kept only if those have no more values.
const MOST_COMMONS: u64 = 4096;
/// A turn that remembers where it began has about this many origins for each cell.
const ORIGINS: u64 = 12;

/// What the inner loop needs of one game.
#[derive(Clone, Copy)]
struct Runner {
    /// The own state in each place. The mover's is lowest, and the word is rotated when the turn passes.
    places: u64,
    /// Since it was last added to the game.
    count: Count,
    common: u32,
}

#[derive(Clone, Default)]
struct Record {
    result: GameResult,
    /// By how many bits its places have been rotated.
    rotation: u32,
}

pub(super) struct Abreast {
    memory: Memory,
    /// Plays the rolls that are not kept.
    engine: Engine,
    first_state: State,
    first: Runner,
    runners: Vec<Runner>,
    records: Vec<Record>,
    players: usize,
    /// From one seat's place to the next. Two players sit opposite, and three have a vacant place.
    stride: usize,
    keeps_commons: bool,
    limit: TurnLimit,
    dealer: Dealer,
    trace: RefCell<Trace>,
    #[cfg(test)]
    is_forgetful: bool,
}

impl Abreast {
    /// `None` if the table, the board or a player's state is too large for a word.
    pub fn new(setup: Setup) -> Option<Abreast> {
        let Setup { rules, players, limit, .. } = setup;
        let throws = throw_bound(rules).filter(|_| players <= PLACES)?;
        let (engine, stride) = (Engine::new(rules, players), if players < 3 { PLACES / players } else { 1 });
        let memory = Memory::new(rules.features.len(), throws as usize, (16 * stride as u32) % 64);
        let [commons, owns] = engine.state().layout().varieties();
        let has_origins = rules.traits.has(Trait::ReadsOrigin) && rules.traits.has(Trait::RollsAgain);
        if (memory.room as u64) < owns.saturating_mul(if has_origins { ORIGINS } else { 1 }).max(LEAST_ROOM as u64) {
            return None;
        }
        let mut abreast = Abreast {
            memory,
            first_state: engine.state().clone(),
            engine,
            first: Runner { places: 0, count: Count::default(), common: 0 },
            runners: vec![],
            records: vec![],
            players,
            stride,
            keeps_commons: commons <= MOST_COMMONS,
            limit,
            dealer: Dealer::new(throws),
            trace: RefCell::default(),
            #[cfg(test)]
            is_forgetful: false,
        };
        abreast.read_first_state();
        Some(abreast)
    }

    fn read_first_state(&mut self) {
        self.engine.state_mut().copy_from(&self.first_state);
        (self.first.places, self.first.common) = self.read(0);
    }

    /// Where a seat's own state is in the word, in bits.
    fn shift(&self, seat: Seat, rotation: u32) -> u32 {
        (16 * (seat.index() * self.stride) as u32).wrapping_sub(rotation) % 64
    }

    fn rotation(&self, game: usize) -> u32 {
        (self.records[game].rotation + self.runners[game].count.parts().0) % 64
    }

    /// The engine's table as a word, and its shared counters.
    fn read(&mut self, rotation: u32) -> (u64, u32) {
        let vacant = u64::from(self.memory.vacant());
        let mut places = vacant * EACH;
        for seat in self.engine.state().seats() {
            places ^= (vacant ^ u64::from(self.memory.own(self.engine.state(), seat))) << self.shift(seat, rotation);
        }
        (places, self.memory.common(self.engine.state()))
    }

    fn mover(&self, rotation: u32) -> Seat {
        Seat(rotation / 16 / self.stride as u32)
    }

    fn load(&mut self, game: usize, memory: Option<&Memory>) {
        let (runner, rotation) = (self.runners[game], self.rotation(game));
        // While the vacant place is at the front, nobody is in the middle of a turn.
        let mover = Seat(self.mover(rotation).0 % self.players as u32);
        self.engine.state_mut().set_mover(mover);
        let memory = memory.unwrap_or(&self.memory);
        memory.load_common(runner.common, self.engine.state_mut());
        for seat in (0..self.players as u32).map(Seat) {
            let own = (runner.places >> self.shift(seat, rotation)) as OwnId;
            memory.load(own, seat, self.engine.state_mut());
        }
    }

    fn start_memory_afresh(&mut self) {
        let emptied = self.memory.emptied();
        let old = std::mem::replace(&mut self.memory, emptied);
        self.read_first_state();
        for game in 0..self.runners.len() {
            self.load(game, Some(&old));
            (self.runners[game].places, self.runners[game].common) = self.read(self.rotation(game));
        }
    }

    /// Plays a roll that has no shorthand. Returns whether the game is over.
    #[inline]
    fn play_stalled(
        &mut self,
        game: usize,
        throw: u16,
        generator: &mut Generator,
        pulse: &mut Pulse,
    ) -> Result<bool, Stoppage> {
        let (memory, runner) = (&self.memory, &mut self.runners[game]);
        let mut twig = memory.root(runner.places as OwnId, throw);
        let (mut drawn, mut replies, mut met) = ([0; LONGEST_PATH], 0, 0);
        loop {
            let mut reply = |found: u32| {
                drawn[replies] = found;
                replies += 1;
                found
            };
            let found = match twig.hinge {
                Hinge::Occupant(cell) => match occupied(runner.places, cell, memory.cell_bits) >> 16 << 16 {
                    0 => NOBODY,
                    one if one.is_power_of_two() && met == 0 => {
                        met = one.trailing_zeros() & !15;
                        (runner.places >> met) as OwnId as u32
                    }
                    _ => CROWD,
                },
                Hinge::Common => runner.common,
                Hinge::Answer(percent) => reply(generator.answer(percent).into()),
                Hinge::Throw(id) => {
                    reply(generator.below(throws_of(self.engine.rules().dice(id)).expect("it has been kept")) as u32)
                }
                Hinge::Does { own, other, common, count } => {
                    let with =
                        |places: u64, own: OwnId, shift: u32| places & !(0xffff << shift) | u64::from(own) << shift;
                    runner.places = with(with(runner.places, other, met), own, 0).rotate_right(count);
                    runner.common = if common == UNTOUCHED { runner.common } else { common.into() };
                    runner.count.0 += count;
                    return Ok(false);
                }
                Hinge::Wins => {
                    runner.count.0 += Count::new(0, 1, 1).0;
                    let winner = self.mover(self.rotation(game));
                    let result = &mut self.records[game].result;
                    result.winners.push(winner);
                    result.ending = Some(Ending::Win);
                    return Ok(true);
                }
                Hinge::Unknown | Hinge::WholeTable => {
                    let is_new = twig.hinge == Hinge::Unknown;
                    let is_over = self.play_at_the_table(game, throw, &drawn[..replies], is_new, generator)?;
                    return pulse.spend(self.engine.work()).map(|()| is_over);
                }
            };
            twig = memory.after(twig, found);
        }
    }

    /// `drawn` are the replies that the roll has had. It is kept if it `is_new`.
    #[inline(never)]
    fn play_at_the_table(
        &mut self,
        game: usize,
        throw: u16,
        drawn: &[u32],
        is_new: bool,
        generator: &mut Generator,
    ) -> Result<bool, Stoppage> {
        if self.memory.is_full(self.players) {
            self.start_memory_afresh();
        }
        self.load(game, None);
        let (before, rotation, referee) = (self.runners[game], self.rotation(game), self.engine.referee());
        let mover = self.mover(rotation);
        let other = |seat| {
            let own = (before.places >> self.shift(seat, rotation)) as OwnId;
            (seat, self.memory.cell_of(own), own)
        };
        let others: smallvec::SmallVec<[_; PLACES]> = referee.others(mover).map(other).collect();
        let trace = self.trace.get_mut();
        trace.path.clear();
        (trace.needs_table, trace.met) = (!is_new, None);
        let (turns, rolls) = if referee.attend(self.engine.state_mut(), mover, &mut Silence) == Attendance::Plays {
            let (trace, common) = (&self.trace, self.keeps_commons.then_some(before.common));
            let mut supply = Supply { trace, throw: Some(throw), drawn, generator };
            let rolled = self.engine.roll_without_passing(
                &mut supply,
                &mut Watcher { trace, before: Before { others: &others, common } },
            )?;
            let result = &mut self.records[game].result;
            result.winners.extend(rolled.winners);
            result.ending = rolled.ending;
            (rolled.turns, 1)
        } else {
            (1, 0)
        };
        let (count, ending) =
            (Count::new(turns * self.memory.rotation, turns, rolls), self.records[game].result.ending);
        let (places, common) = self.read(rotation);
        self.runners[game] =
            Runner { places: places.rotate_right(count.0), count: Count(before.count.0 + count.0), common };

        #[cfg(test)]
        let is_new = is_new && !self.is_forgetful;
        if is_new {
            let (trace, state) = (self.trace.borrow(), self.engine.state());
            let end = if trace.needs_table {
                Hinge::WholeTable
            } else if rolls == 0 || goes_on(state, trace.met.into_iter().chain([mover])) {
                let other = trace.met.map_or(0, |seat| (places >> self.shift(seat, rotation)) as OwnId);
                let common = if trace.has(Hinge::Common) { common as u16 } else { UNTOUCHED };
                Hinge::Does { own: places as OwnId, other, common, count: count.0 }
            } else if referee.is_won_outright() && self.records[game].result.winners[..] == [mover] {
                Hinge::Wins
            } else {
                Hinge::WholeTable
            };
            self.memory.keep(before.places as OwnId, throw, &trace.path, end);
        }
        Ok(ending.is_some())
    }

    /// Adds what the inner loop has counted to a game's record.
    fn settle(&mut self, game: usize) {
        let (record, (rotation, turns, rolls)) =
            (&mut self.records[game], std::mem::take(&mut self.runners[game].count).parts());
        record.rotation = (record.rotation + rotation) % 64;
        (record.result.turns, record.result.rolls) = (record.result.turns + turns, record.result.rolls + rolls);
    }

    /// Counts a game, and begins the next in its place if any is still `to_begin`.
    fn finish(&mut self, game: usize, to_begin: &mut u64, tally: &mut Tally) {
        self.settle(game);
        tally.add(std::mem::take(&mut self.records[game]).result);
        if let Some(left) = to_begin.checked_sub(1) {
            (self.runners[game], *to_begin) = (self.first, left);
        } else {
            self.runners.swap_remove(game);
            self.records.swap_remove(game);
        }
    }
}

impl Simulator for Abreast {
    /// Every game that is begun is played to its end, since taking those that end first would favour short ones.
    fn play(
        &mut self,
        games: u64,
        mut generator: Generator,
        tally: &mut Tally,
        pulse: &mut Pulse,
    ) -> Result<(), Stoppage> {
        // After a fresh start of the memory, all their players may be on one cell.
        let abreast = MOST_GAMES.min(self.memory.room / PLACES - 2).min(games as usize);
        (self.runners, self.records) = (vec![self.first; abreast], vec![Record::default(); abreast]);
        let (mut to_begin, mut throws, mut stalled) = (games - abreast as u64, [0; MOST_GAMES], [0; MOST_GAMES]);
        while !self.runners.is_empty() {
            // No step ends more than one turn, so this many cannot pass the limit.
            let room =
                |record: &Record| (self.limit.0 - record.result.turns).min(self.limit.rolls() - record.result.rolls);
            let steps = self.records.iter().map(room).fold(Count::MOST as u64, u64::min);
            for _ in 0..steps {
                self.dealer.deal(&mut throws, self.runners.len(), &mut generator);
                let count = step(&self.memory, &mut self.runners, &throws, &mut stalled);
                // From the last, so that a game that takes another's place has had its step.
                for game in stalled[..count].iter().rev().map(|&game| usize::from(game)) {
                    if self.play_stalled(game, throws[game], &mut generator, pulse)? {
                        self.finish(game, &mut to_begin, tally);
                    }
                }
            }
            for game in (0..self.runners.len()).rev() {
                self.settle(game);
                if self.limit.is_reached(self.records[game].result.turns, self.records[game].result.rolls) {
                    self.finish(game, &mut to_begin, tally);
                }
            }
            pulse.spend(steps * self.runners.len() as u64 / 8)?;
        }
        Ok(())
    }
}

/// In each place whose player is on this cell, the bit above the cell's.
#[inline(always)]
fn occupied(places: u64, cell: u16, cell_bits: u32) -> u64 {
    let (cells, carries) = (((1 << cell_bits) - 1) * EACH, EACH << cell_bits);
    !(((places ^ (u64::from(cell) * EACH)) & cells) + cells) & carries
}

/// Plays one throw of each game that has a shorthand for it. Returns how many of the others it has listed.
#[inline(never)]
fn step(memory: &Memory, runners: &mut [Runner], throws: &[u16; MOST_GAMES], stalled: &mut [u8; MOST_GAMES]) -> usize {
    let (shorthands, width, cell_bits, mut stalls) = (&memory.shorthands[..], memory.throws, memory.cell_bits, 0);
    for (game, (runner, &throw)) in runners.iter_mut().zip(throws).enumerate() {
        let Shorthand { change, guard, count } =
            shorthands[usize::from(runner.places as OwnId) * width + usize::from(throw)];
        let is_clear = occupied(runner.places, guard, cell_bits) == 0;
        stalled[stalls % MOST_GAMES] = game as u8;
        stalls += usize::from(!is_clear);
        let count = select_unpredictable(is_clear, count.0, 0);
        runner.places = (runner.places ^ select_unpredictable(is_clear, change.into(), 0)).rotate_right(count);
        runner.count.0 += count;
    }
    stalls
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::explore::Shortcut;
    use crate::properties::programs::{any_game, config, rules};

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn what_is_kept_never_changes_a_result(text in any_game(), players in 1..=PLACES) {
            let setup = Setup { rules: &rules(&text), players, limit: TurnLimit(60), thinking: None };
            prop_assume!(Shortcut::Cache.carries(setup.rules, players) && Abreast::new(setup).is_some());
            let [kept, cramped, forgotten] = [(false, false), (true, false), (false, true)].map(|(is_cramped, is_forgetful)| {
                let (mut abreast, mut tally) = (Abreast { is_forgetful, ..Abreast::new(setup).unwrap() }, Tally::new(players));
                abreast.memory.most_forks = if is_cramped { 20 } else { abreast.memory.most_forks };
                let played = abreast.play(100, Generator::new(1), &mut tally, &mut Pulse::new(&|_| true));
                (played, tally)
            });
            prop_assert_eq!(&kept, &forgotten);
            prop_assert_eq!(&cramped, &forgotten);
        }
    }
}
