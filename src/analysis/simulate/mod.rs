//! Figures from games played at random.
//!
//! Games are played in batches, each with a generator of its own, and results are added up as integers. So a seed
//! gives the same figures however the batches are shared among threads. Three players of games all derive from the
//! engine, and the rules alone decide which is used: `lanes`, else `cached`, else the engine itself.

mod cache;
mod cached;
mod crowds;
mod draws;
mod lanes;
mod tally;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use tally::{GameResult, Tally};

use super::figures::Simulation;
use super::hits::Counts;
use crate::engine::{Chance, Engine, Fault, Halt, Question, Seat, Silence, Sink};
use crate::error::Error;
use crate::explore::Monitor;
use crate::fault;
use crate::ir::{Dice, DiceId, Rules};
use crate::play::{Generator, TurnLimit};

const DEFAULT_GAMES: u64 = 100_000;
/// Unless a number is asked for, fewer games are played if they would take more rolls than this.
const DEFAULT_ROLLS: u64 = 300_000_000;
const MAX_THREADS: usize = 256;
/// A batch is about this many cells of board for its players to cross, so that it takes well under a second.
const CELLS_PER_BATCH: u64 = 1_600_000;
/// Hits are counted with the engine, in at most this many games and about this many rolls.
const HIT_GAMES: u64 = 10_000;
const HIT_ROLLS: u64 = 300_000;

/// What [`Game::simulate`](crate::Game::simulate) plays.
#[derive(Clone, Debug, Default)]
pub struct SimulationOptions {
    pub(crate) games: Option<u64>,
    pub(crate) players: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) max_turns: Option<u64>,
}

impl SimulationOptions {
    /// How many games; by default 100,000, or fewer if that would take over 300 million rolls.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        SimulationOptions { games: Some(games), ..self }
    }

    /// The number of players; by default the smallest that the rules allow.
    #[must_use]
    pub fn players(self, players: usize) -> Self {
        SimulationOptions { players: Some(players), ..self }
    }

    /// By default 0. A seed gives the same figures on any machine, though not in every release.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        SimulationOptions { seed, ..self }
    }

    /// By default one for each core. It does not change the figures.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        SimulationOptions { threads: Some(threads), ..self }
    }

    /// Cuts a game off after this many turns, or 100 times as many rolls.
    #[must_use]
    pub fn max_turns(self, turns: u64) -> Self {
        SimulationOptions { max_turns: Some(turns), ..self }
    }
}

/// What every game of a run has in common.
#[derive(Clone, Copy)]
struct Setup<'a> {
    rules: &'a Arc<Rules>,
    players: usize,
    limit: TurnLimit,
}

/// Plays batches of games on one thread.
trait Player {
    fn play(&mut self, games: u64, generator: Generator, tally: &mut Tally) -> Result<(), Box<Fault>>;
}

pub(crate) fn simulate(
    rules: &Arc<Rules>,
    options: &SimulationOptions,
    monitor: &dyn Monitor,
) -> Result<Simulation, Error> {
    let players = super::players_or_fewest(rules, options.players)?;
    let (games, threads) = (options.games.unwrap_or(DEFAULT_GAMES), options.threads);
    if games == 0 || threads == Some(0) {
        return Err(Error::Usage(format!(
            "a simulation needs at least one {}",
            if games == 0 { "game" } else { "thread" }
        )));
    }
    let threads =
        threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)).min(MAX_THREADS);
    let setup =
        Setup { rules, players, limit: options.max_turns.map_or(TurnLimit::default_for(rules, players), TurnLimit) };
    let table = lanes::Table::new(setup);
    let new_player = || -> Box<dyn Player + '_> {
        match &table {
            Some(table) => Box::new(lanes::Lanes::new(table, setup)),
            None => cached::player(setup).unwrap_or_else(|| Box::new(Interpreter::new(setup))),
        }
    };
    let (counts, hit_games, hit_rolls) =
        sample_hits(setup, games, options.seed).map_err(|met| fault::error(rules, fault::describe(rules, &met)))?;
    let games = options.games.unwrap_or((DEFAULT_ROLLS * hit_games / hit_rolls.max(1)).clamp(1, games));
    let tally = run(setup, games, options.seed, threads, monitor, new_player)?;
    Ok(tally.into_figures(options.seed, counts.list(rules, hit_games as f64), hit_games))
}

fn run<'p>(
    setup: Setup,
    games: u64,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
    new_player: impl Fn() -> Box<dyn Player + 'p> + Sync,
) -> Result<Tally, Error> {
    let batch_size =
        (CELLS_PER_BATCH / (u64::from(setup.rules.settings.last.0).max(100) * setup.players as u64)).max(1);
    let batches = games.div_ceil(batch_size);
    let (next_batch, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    // Batches are begun in order and always finished, so the first fault is the same with any number of threads.
    let work = || -> Result<Tally, (u64, Option<Box<Fault>>)> {
        let (mut player, mut tally) = (new_player(), Tally::new(setup.players));
        while !stopped.load(Relaxed)
            && let batch = next_batch.fetch_add(1, Relaxed)
            && batch < batches
        {
            let done = batch * batch_size;
            let played = match monitor.keep_going("simulating", done, Some(games)) {
                true => {
                    player.play(batch_size.min(games - done), Generator::stream(seed, batch), &mut tally).map_err(Some)
                }
                false => Err(None),
            };
            played.inspect_err(|_| stopped.store(true, Relaxed)).map_err(|fault| (batch, fault))?;
        }
        Ok(tally)
    };
    let results = std::thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let helpers: Vec<_> = (1..batches.min(threads as u64))
            .filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let own = work();
        helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .chain([own])
            .collect::<Vec<_>>()
    });
    match results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|(batch, _)| batch) {
        Some((_, Some(met))) => Err(fault::error(setup.rules, fault::describe(setup.rules, met))),
        Some((_, None)) => Err(Error::Cancelled),
        None => Ok(results.into_iter().flatten().fold(Tally::new(setup.players), Tally::merge)),
    }
}

/// The counts, and the games and rolls that they are from.
fn sample_hits(setup: Setup, games: u64, seed: u64) -> Result<(Counts, u64, u64), Box<Fault>> {
    let (mut interpreter, mut counts) = (Interpreter::new(setup), Counts::new(setup.rules));
    let mut generator = Generator::stream(seed, u64::MAX);
    let (mut played, mut rolls) = (0, 0);
    while played < games.min(HIT_GAMES) && rolls < HIT_ROLLS {
        rolls += interpreter.game(&mut generator, &mut counts, |counts| counts.weigh(1.0))?.rolls;
        played += 1;
    }
    Ok((counts, played, rolls))
}

impl Chance for Generator {
    #[inline]
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Generator::throw(self, dice, faces);
        Some(())
    }

    fn answer(&mut self, question: Question) -> Option<bool> {
        Some(Generator::answer(self, question.percent))
    }
}

fn fault_of(halt: Halt) -> Box<Fault> {
    match halt {
        Halt::Fault(fault) => fault,
        Halt::Lacking => unreachable!("a generator never runs out"),
    }
}

/// The general path: the engine plays every roll.
struct Interpreter {
    engine: Engine,
    first_state: Vec<i64>,
    limit: TurnLimit,
}

impl Interpreter {
    fn new(setup: Setup) -> Interpreter {
        let engine = Engine::new(setup.rules, setup.players);
        Interpreter { first_state: engine.state().slots().into(), engine, limit: setup.limit }
    }

    fn game<S: Sink>(
        &mut self,
        generator: &mut Generator,
        sink: &mut S,
        after_roll: impl Fn(&mut S),
    ) -> Result<GameResult, Box<Fault>> {
        self.engine.state_mut().slots_mut().copy_from_slice(&self.first_state);
        let mut game = GameResult::default();
        while game.ending.is_none() && !self.limit.is_reached(game.turns, game.rolls) {
            game.add(self.engine.roll(generator, sink).map_err(fault_of)?);
            after_roll(sink);
        }
        Ok(game)
    }
}

impl Player for Interpreter {
    fn play(&mut self, games: u64, mut generator: Generator, tally: &mut Tally) -> Result<(), Box<Fault>> {
        (0..games).try_for_each(|_| self.game(&mut generator, &mut Silence, |_| {}).map(|game| tally.add(game)))
    }
}
