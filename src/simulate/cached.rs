//! The path for most house rules: rolls come from the `cache`, and the engine plays the rest at the whole table.
//!
//! Every roll and every missed turn uses one drawn throw, whichever way it is played, so what the cache happens to hold never
//! changes a result.

use std::hint::select_unpredictable;

use super::cache::{Cache, DrawnThrow, MAX_CELLS, MAX_ENTRIES, Memo, Outcome, OwnState};
use super::draws::{Draws, throw_bound};
use super::occupancy::Occupancy;
use super::tally::GameResult;
use super::turn_order::TurnOrder;
use super::{Batch, Progress, Setup, Simulator, Stop};
use crate::engine::{Ending, Engine, Referee, Rolled, Seat, State, Status};
use crate::figures::Questions;
use crate::ir::Trait;
use crate::play::{Generator, TurnLimit};

const MAX_THROWS: u64 = 1296;
/// A roll that the cache cannot keep costs a step for each player, which the engine alone does not.
const MOST_PLAYERS_TO_LOAD: usize = 64;
const BUFFERED_DRAWS: usize = 1024;

/// `None` if the dice have too many throws, the board too many cells or the table too many seats for a cache to pay.
pub(super) fn simulator(setup: Setup) -> Option<Cached> {
    let (cells, traits) = (setup.rules.features.len(), &setup.rules.traits);
    if setup.players > MOST_PLAYERS_TO_LOAD && (traits.has(Trait::NeedsMoreChance) || traits.has(Trait::ReadsSeat)) {
        return None;
    }
    let fits = |&throws: &u64| throws <= MAX_THROWS && cells.max(setup.players) * throws as usize <= MAX_ENTRIES / 3;
    let throws = throw_bound(setup.rules).filter(fits).filter(|_| cells <= MAX_CELLS)?;
    Some(Cached::new(setup, throws))
}

pub(super) struct Cached {
    cache: Cache,
    /// The whole table. Its shared counters are always up to date; its pieces only just after it has played a roll.
    table: Engine,
    first_state: State,
    first_own: Option<OwnState>,
    players: Vec<OwnState>,
    mover: usize,
    turn_order: TurnOrder,
    first_order: TurnOrder,
    finished: usize,
    /// At least so many [stay in](Referee::stays_in).
    staying: usize,
    occupancy: Occupancy,
    limit: TurnLimit,
    draws: Draws,
    drawn: [u16; BUFFERED_DRAWS],
    used: usize,
}

impl Cached {
    fn new(setup: Setup, throws: u64) -> Self {
        let (table, cache) = (Engine::new(setup.rules, setup.players), Cache::new(setup.rules, throws as usize));
        let mut occupancy = Occupancy::new(cache.cells());
        (0..setup.players).for_each(|seat| occupancy.place(seat, 0));
        let turn_order = TurnOrder::new(table.referee(), setup.players);
        Cached {
            cache,
            first_order: turn_order.clone(),
            turn_order,
            finished: 0,
            staying: 0,
            first_state: table.state().clone(),
            first_own: None,
            table,
            players: vec![OwnState { row: 0, cell: 0 }; setup.players],
            mover: 0,
            occupancy,
            limit: setup.limit,
            draws: Draws::new(throws),
            drawn: [0; BUFFERED_DRAWS],
            used: BUFFERED_DRAWS,
        }
    }

    fn game(&mut self, generator: &mut Generator, progress: &mut Progress) -> Result<GameResult, Stop> {
        self.table.state_mut().slots_mut().copy_from_slice(self.first_state.slots());
        let first = *self.first_own.get_or_insert_with(|| self.cache.own(&self.first_state, Seat(0)));
        (0..self.players.len()).for_each(|seat| put(&mut self.players, &mut self.occupancy, seat, first));
        self.turn_order.following.copy_from_slice(&self.first_order.following);
        (self.mover, self.finished, self.staying) = (0, 0, self.players.len());
        let mut game = GameResult::default();
        while game.ending.is_none() && !self.limit.is_reached(game.turns, game.rolls) {
            if self.used == BUFFERED_DRAWS {
                self.draws.fill(&mut self.drawn, generator);
                self.used = 0;
            }
            if self.play_from_the_cache(&mut game) && !self.learn_next_roll(&mut game) {
                self.play_at_the_table(&mut game, generator)?;
                progress.spend(self.table.work())?;
            }
            progress.spend(std::mem::take(&mut self.cache.work))?;
        }
        Ok(game)
    }

    /// Returns whether it stopped at a roll that the cache does not have.
    #[inline(never)]
    fn play_from_the_cache(&mut self, game: &mut GameResult) -> bool {
        let (entries, players) = (&self.cache.entries[..], &mut self.players[..]);
        let turn_order = &self.turn_order.following[..players.len()];
        let occupancy = &mut self.occupancy;
        // No entry ends more than one turn, so this many cannot pass the limit.
        let room =
            (self.limit.0 - game.turns).min(self.limit.rolls() - game.rolls).min((BUFFERED_DRAWS - self.used) as u64);
        let mut throws = &self.drawn[self.used..][..room as usize];
        let (mut seat, mut row, mut turns, mut rolls) = (self.mover, players[self.mover].row, 0, 0);
        let mut following = turn_order[seat] as usize;
        while let [throw, later @ ..] = throws {
            let at = row as usize + usize::from(*throw);
            let (mut entry, here) = (entries[at], players[seat].cell);
            occupancy.lift(seat, here);
            let crowd = occupancy.on(entry.guard());
            if crowd.is_some() || !entry.is_whole() {
                let (meeting, other) = (&self.cache.latest_meetings[at], crowd.unwrap_or(usize::MAX));
                if players.get(other).is_none_or(|other| other.row != meeting.met) {
                    occupancy.place(seat, here);
                    break;
                }
                put(players, occupancy, other, meeting.other);
                entry = meeting.entry;
            }
            players[seat] = entry.next();
            occupancy.place(seat, entry.next().cell);
            // A bonus roll is luck, so a branch on it would often be guessed wrong.
            row = select_unpredictable(entry.passes(), players[following].row, entry.next().row);
            seat = select_unpredictable(entry.passes(), following, seat);
            following = select_unpredictable(entry.passes(), turn_order[following] as usize, following);
            (turns, rolls, throws) = (turns + entry.turns(), rolls + entry.rolls(), later);
        }
        (game.turns, game.rolls) = (game.turns + turns, game.rolls + rolls);
        (self.mover, self.used) = (seat, self.used + room as usize - throws.len());
        !throws.is_empty()
    }

    /// Asks the engine about the next roll, or lets its mover leave. Returns `false` if it needs the whole table.
    fn learn_next_roll(&mut self, game: &mut GameResult) -> bool {
        let (own, throw) = (self.players[self.mover], u32::from(self.drawn[self.used]));
        let entry = self.cache.entries[(own.row + throw) as usize];
        if entry.is(Outcome::NeedsTable) {
            return false;
        } else if entry.is(Outcome::Finishes) || entry.is(Outcome::IsOut) {
            return self.leave(entry, game);
        } else if self.cache.is_full() {
            self.start_cache_afresh();
        } else if entry.is(Outcome::NotYetAsked) {
            self.cache.learn(own, throw);
        } else {
            self.occupancy.lift(self.mover, own.cell);
            let other = self.occupancy.on(entry.guard()).and_then(|seat| self.players.get(seat));
            self.occupancy.place(self.mover, own.cell);
            return other.is_some_and(|&other| self.cache.recall_meeting(own, throw, other));
        }
        true
    }

    /// Returns `false` if it takes the whole table to tell whether the game is over.
    fn leave(&mut self, entry: Memo, game: &mut GameResult) -> bool {
        let (referee, seat, finishes) = (self.table.referee(), Seat(self.mover as u32), entry.is(Outcome::Finishes));
        let ending = (finishes && referee.is_won_outright()).then_some(Ending::Win);
        if ending.is_none() {
            if referee.is_decided(finishes || self.finished > 0, self.staying.saturating_sub(1)) {
                return false;
            }
            put(&mut self.players, &mut self.occupancy, self.mover, entry.next());
            self.turn_order.drop_out(seat);
        }
        let wins = finishes && referee.rank_after(self.finished) == Some(1);
        game.add(Rolled { turns: 1, winners: wins.then_some(seat).into_iter().collect(), ending });
        (self.finished, self.staying) = (self.finished + usize::from(finishes), self.staying.saturating_sub(1));
        (self.mover, self.used) = (self.turn_order.following[self.mover] as usize, self.used + 1);
        true
    }

    fn play_at_the_table(&mut self, game: &mut GameResult, generator: &mut Generator) -> Result<(), Stop> {
        self.load_table();
        let mut chance = DrawnThrow { throw: Some(self.drawn[self.used].into()), then: Some(generator) };
        let mut asked = Questions(0);
        let rolled = self.table.roll_without_passing(&mut chance, &mut asked)?;
        game.questions += asked.0;
        if rolled.ending.is_none() {
            self.read_table();
        }
        if rolled.turns > 0 {
            self.mover = self.turn_order.following[self.mover] as usize;
        }
        game.add(rolled);
        self.used += 1;
        Ok(())
    }

    fn load_table(&mut self) {
        let state = self.table.state_mut();
        state.set_mover(Seat(self.mover as u32));
        state.seats().zip(&self.players).for_each(|(seat, &own)| self.cache.load(own, seat, state));
    }

    fn read_table(&mut self) {
        let state = self.table.state();
        (self.finished, self.staying) = (0, 0);
        for seat in state.seats() {
            put(&mut self.players, &mut self.occupancy, seat.index(), self.cache.own(state, seat));
            self.finished += usize::from(state.status(seat) == Status::Finished);
            self.staying += usize::from(Referee::stays_in(state, seat));
            if !state.is_playing(seat) {
                self.turn_order.drop_out(seat);
            }
        }
    }

    fn start_cache_afresh(&mut self) {
        self.load_table();
        self.cache.clear();
        self.first_own = None;
        self.read_table();
    }
}

#[inline]
fn put(players: &mut [OwnState], occupancy: &mut Occupancy, seat: usize, own: OwnState) {
    occupancy.lift(seat, std::mem::replace(&mut players[seat], own).cell);
    occupancy.place(seat, own.cell);
}

impl Simulator for Cached {
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        self.used = BUFFERED_DRAWS;
        (0..games).try_for_each(|_| self.game(&mut generator, progress).map(|game| tally.add(game)))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::engine::{Silence, TurnStart};
    use crate::properties::programs::{config, game_without, rules};

    /// The same game with the engine alone, which takes its throws as `Cached` does.
    fn uncached(setup: Setup, throws: &mut Vec<u16>, generator: &mut Generator) -> Result<GameResult, Stop> {
        let (mut engine, mut game) = (Engine::new(setup.rules, setup.players), GameResult::default());
        let mut asked = Questions(0);
        while game.ending.is_none() && !setup.limit.is_reached(game.turns, game.rolls) {
            if throws.is_empty() {
                throws.resize(BUFFERED_DRAWS, 0);
                Draws::new(throw_bound(setup.rules).unwrap()).fill(throws, generator);
                throws.reverse();
            }
            let (mut chance, mover) =
                (DrawnThrow { throw: throws.pop().map(u32::from), then: Some(generator) }, engine.state().mover());
            let turns = game.turns;
            match engine.referee().attend(engine.state_mut(), mover, &mut Silence) {
                TurnStart::Plays => game.add(engine.roll_without_passing(&mut chance, &mut asked)?),
                _ => game.turns += 1,
            }
            let next = engine.referee().others(mover).find(|&seat| engine.state().is_playing(seat));
            engine.state_mut().set_mover(next.filter(|_| game.turns > turns).unwrap_or(mover));
        }
        Ok(GameResult { questions: asked.0, ..game })
    }

    fn check(text: &str, players: usize) -> Result<(), TestCaseError> {
        let setup = Setup { rules: &rules(text), players, limit: TurnLimit(40), thinking: None };
        let (mut cached, mut throws) = (Cached::new(setup, throw_bound(setup.rules).unwrap()), vec![]);
        let mut generators = [Generator::new(1), Generator::new(1)];
        for game in 0..30 {
            let expected = uncached(setup, &mut throws, &mut generators[0]);
            prop_assert_eq!(&cached.game(&mut generators[1], &mut Progress::new(&|_| true)), &expected);
            match expected {
                Ok(_) if game == 20 => cached.start_cache_afresh(),
                Ok(_) => {}
                Err(_) => break,
            }
        }
        Ok(())
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn the_cache_plays_the_very_games_of_the_engine(text in game_without(&["routes", "on throw", "must move", "forbid", "pieces", "7..8"]), players in 1..=6usize) {
            prop_assume!(crate::explore::Shortcut::Cache.carries(&rules(&text), players));
            check(&text, players)?;
        }
    }
}
