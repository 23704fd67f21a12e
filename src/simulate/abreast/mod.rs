//! The path for house rules at a table of up to eight: each player's state is one number, and many games go abreast.
//!
//! Each step plays one roll of every game from its `QuickRoll`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and are then played from the trees of `KnownRolls`, or by the
//! engine, which adds to those. Chance is drawn in the same order whichever way a roll is played, so what has been
//! kept never changes a result.

mod known;
mod pack;
mod stalled;
mod trace;

use std::cell::RefCell;

use known::{KnownRolls, OwnId};
use pack::{MOST_PLAYERS, PACK, Pack};
use trace::Trace;

use super::draws::{Thrower, throw_bound};
use super::tally::{GameResult, Tally};
use super::{Batch, Setup, Simulator, Stop};
use crate::engine::{Engine, Seat, State};
use crate::ir::Trait;
use crate::play::TurnLimit;

const MOST_GAMES: usize = 64;
/// Fewer abreast would not pay.
const FEWEST_GAMES: usize = 6;
/// What a step of all games costs, in the engine's actions.
const STEP_WORK: u64 = 16;
/// Rolls that read the shared counters are kept only if those have no more values.
const MOST_COMMONS: u64 = 256;
/// A turn that remembers where it began has about this many origins for each cell.
const ORIGINS: u64 = 12;

/// What the inner loop does not need of a game.
#[derive(Clone, Default)]
struct Record {
    /// Up to the counts that its pack holds.
    result: GameResult,
    mover: usize,
    common: u32,
}

pub(super) struct Abreast {
    memory: KnownRolls,
    /// Plays the rolls that are not kept.
    engine: Engine,
    first_state: State,
    /// The own state that everybody begins in, the shared counters', and that of a place that no game uses.
    first: (OwnId, u32, OwnId),
    packs: [Pack; MOST_GAMES / PACK],
    /// Of the games under way, which are the first in the packs.
    records: Vec<Record>,
    players: usize,
    /// How many values the shared counters can have, unless that is too many.
    commons: Option<u32>,
    limit: TurnLimit,
    thrower: Thrower,
    trace: RefCell<Trace>,
    #[cfg(test)]
    is_forgetful: bool,
}

impl Abreast {
    /// `None` if the table, the board or a player's state is too large.
    pub fn new(setup: Setup) -> Option<Abreast> {
        let Setup { rules, players, limit, .. } = setup;
        let throws = throw_bound(rules).filter(|_| players <= MOST_PLAYERS)?;
        let (memory, engine) = (KnownRolls::new(rules.features.len(), throws as usize)?, Engine::new(rules, players));
        let [commons, owns] = engine.state().layout().varieties();
        let has_origins = rules.traits.has(Trait::ReadsOrigin) && rules.traits.has(Trait::RollsAgain);
        let mut abreast = Abreast {
            memory,
            first_state: engine.state().clone(),
            engine,
            first: (0, 0, 0),
            packs: Default::default(),
            records: vec![],
            players,
            commons: (commons <= MOST_COMMONS).then_some(commons as u32),
            limit,
            thrower: Thrower::new(throws),
            trace: RefCell::default(),
            #[cfg(test)]
            is_forgetful: false,
        };
        let has_room = owns.saturating_mul(if has_origins { ORIGINS } else { 1 }) <= abreast.memory.room as u64;
        (has_room && abreast.most_games() >= FEWEST_GAMES).then(|| abreast.read_first_state())?;
        Some(abreast)
    }

    /// After a fresh start of the memory, all their players may be on one cell.
    fn most_games(&self) -> usize {
        (self.memory.room.saturating_sub(2) / self.players).saturating_sub(1).min(MOST_GAMES)
    }

    fn read_first_state(&mut self) {
        let (memory, state) = (&mut self.memory, &self.first_state);
        self.first = (memory.own(state, Seat(0)), memory.common(state), memory.vacant());
    }

    fn seat_all(&mut self, game: usize, own: OwnId) {
        self.packs[game / PACK].places.iter_mut().for_each(|place| place[game % PACK] = own);
    }

    /// In turn order from the mover.
    fn seats(&self, game: usize) -> impl Iterator<Item = Seat> + use<> {
        let (players, mover) = (self.players, self.records[game].mover + self.packs[game / PACK].passes(game % PACK));
        (0..players).map(move |place| Seat(((mover + place) % players) as u32))
    }

    fn mover(&self, game: usize) -> Seat {
        self.seats(game).next().expect("somebody plays")
    }

    /// Puts a game on the engine's table. Its numbers are those of the `older` memory, if there is one.
    fn load(&mut self, game: usize, older: Option<&KnownRolls>) {
        let (memory, seats, mover) = (older.unwrap_or(&self.memory), self.seats(game), self.mover(game));
        let state = self.engine.state_mut();
        state.set_mover(mover);
        memory.load_common(self.records[game].common, state);
        seats
            .zip(&self.packs[game / PACK].places)
            .for_each(|(seat, place)| memory.load(place[game % PACK], seat, state));
    }

    /// Takes it back, with the same player in the first place.
    fn read(&mut self, game: usize) {
        for (seat, place) in self.seats(game).zip(&mut self.packs[game / PACK].places) {
            place[game % PACK] = self.memory.own(self.engine.state(), seat);
        }
        self.records[game].common = self.memory.common(self.engine.state());
    }

    fn start_memory_afresh(&mut self) {
        let emptied = self.memory.emptied();
        let older = std::mem::replace(&mut self.memory, emptied);
        self.read_first_state();
        for game in 0..self.records.len() {
            self.load(game, Some(&older));
            self.read(game);
        }
        (self.records.len()..MOST_GAMES).for_each(|unused| self.seat_all(unused, self.first.2));
    }

    /// Adds what its pack has counted to a game's record.
    fn settle(&mut self, game: usize) {
        let (record, [passes, turns, rolls]) =
            (&mut self.records[game], self.packs[game / PACK].take_counts(game % PACK));
        record.mover = (record.mover + passes as usize) % self.players;
        (record.result.turns, record.result.rolls) = (record.result.turns + turns, record.result.rolls + rolls);
    }

    /// Counts a game. The next that is still `to_begin` takes its place, or else the last that is under way.
    fn finish(&mut self, game: usize, to_begin: &mut u64, tally: &mut Tally) {
        let [_, turns, rolls] = self.packs[game / PACK].take_counts(game % PACK);
        let result =
            std::mem::replace(&mut self.records[game], Record { common: self.first.1, ..Record::default() }).result;
        tally.add(GameResult { turns: result.turns + turns, rolls: result.rolls + rolls, ..result });
        if let Some(left) = to_begin.checked_sub(1) {
            *to_begin = left;
            return self.seat_all(game, self.first.0);
        }
        let last = self.records.len() - 1;
        self.settle(last);
        self.records.swap_remove(game);
        for place in 0..self.players {
            self.packs[game / PACK].places[place][game % PACK] = self.packs[last / PACK].places[place][last % PACK];
        }
        self.seat_all(last, self.first.2);
    }
}

impl Simulator for Abreast {
    /// Every game that is begun is played to its end, since taking those that end first would favour short ones.
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        let abreast = games.min(self.most_games() as u64) as usize;
        (self.packs, self.records) =
            (Default::default(), vec![Record { common: self.first.1, ..Record::default() }; abreast]);
        (0..MOST_GAMES).for_each(|game| self.seat_all(game, if game < abreast { self.first.0 } else { self.first.2 }));
        let (mut to_begin, mut throws) = (games - abreast as u64, [0; MOST_GAMES]);
        let step = pack::stepper(self.players);
        while !self.records.is_empty() {
            // No step ends more than one turn, so this many cannot pass the limit.
            let room =
                |record: &Record| (self.limit.0 - record.result.turns).min(self.limit.rolls() - record.result.rolls);
            let steps = self.records.iter().map(room).fold(Pack::MOST_STEPS, u64::min);
            for _ in 0..steps {
                if self.records.is_empty() {
                    break;
                }
                self.thrower.deal(&mut throws, self.records.len(), &mut generator);
                let packs = &mut self.packs[..self.records.len().div_ceil(PACK)];
                let mut stalled = step(packs, throws.as_chunks().0, &self.memory);
                // From the last, so that a game that takes another's place has had its step.
                while let Some(game) = stalled.checked_ilog2().map(|game| game as usize) {
                    stalled ^= 1 << game;
                    if self.play_stalled(game, throws[game], &mut generator, progress)? {
                        self.finish(game, &mut to_begin, tally);
                    }
                }
            }
            for game in (0..self.records.len()).rev() {
                self.settle(game);
                if self.limit.is_reached(self.records[game].result.turns, self.records[game].result.rolls) {
                    self.finish(game, &mut to_begin, tally);
                }
            }
            progress.spend(steps * STEP_WORK)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::explore::Shortcut;
    use crate::play::Generator;
    use crate::properties::programs::{config, game_without, rules};
    use crate::simulate::Progress;

    proptest! {
        #![proptest_config(config(300))]

        #[test]
        fn what_is_kept_never_changes_a_result(text in game_without(&["routes", "on throw", "must move", "forbid", "pieces", "7..8"]), players in 1..=5usize) {
            let setup = Setup { rules: &rules(&text), players, limit: TurnLimit(60), thinking: None };
            prop_assume!(Shortcut::Cache.carries(setup.rules, players) && Abreast::new(setup).is_some());
            let [kept, cramped, forgotten] = [(false, false), (true, false), (false, true)].map(|(is_cramped, is_forgetful)| {
                let (mut abreast, mut tally) = (Abreast { is_forgetful, ..Abreast::new(setup).unwrap() }, Tally::new(players));
                abreast.memory.most_nodes = if is_cramped { 20 } else { abreast.memory.most_nodes };
                let (generator, progress) = (Generator::new(1), &mut Progress::new(&|_| true));
                let played = abreast.play(Batch { games: 100, generator, tally: &mut tally, progress });
                (played, tally)
            });
            prop_assert_eq!(&kept, &forgotten);
            prop_assert_eq!(&cramped, &forgotten);
        }
    }
}
