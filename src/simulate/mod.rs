//! Figures from games played at random.
//!
//! Games are played in batches, each with a generator of its own, and results are added up as integers. So a seed
//! gives the same figures however the batches are shared among threads. Four simulators all derive from the
//! engine: `lanes`, else `abreast`, else `cached`, where [`Shortcut`] allows them and their tables fit; else the engine itself.

mod abreast;
mod cache;
mod cached;
mod choosers;
mod drama;
mod draws;
mod lanes;
mod occupancy;
mod tally;
mod turn_order;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use choosers::Choosers;
use drama::LeadWatcher;
use tally::{GameResult, Tally};

use crate::engine::{Engine, Fault, Halt, Responder, Silence};
use crate::error::Error;
use crate::explore::{Monitor, Shortcut};
use crate::fault;
use crate::figures::{HitCounts, Pace, Simulation};
use crate::ir::Rules;
use crate::play::{Generator, TurnLimit, players_or_fewest};
use crate::strategy::{Preparation, Skill, WorkLimits};

const DEFAULT_GAMES: u64 = 100_000;
/// Unless a number is asked for, fewer games are played if they would take more rolls than this.
const DEFAULT_ROLLS: u64 = 300_000_000;
/// The same for a game with choices, in work: a few seconds' worth.
const DEFAULT_CHOOSING_WORK: u64 = 600_000_000;
/// Thinking makes a game about this many times as slow.
const THINKING: u64 = 100;
const MAX_THREADS: usize = 256;
/// A batch is about this many cells of board for its players to cross, so that it takes well under a second.
const CELLS_PER_BATCH: u64 = 1_600_000;
/// Hits and drama are counted with the engine, in at most this many games and about this many rolls.
const HIT_GAMES: u64 = 10_000;
const HIT_ROLLS: u64 = 300_000;
/// What a roll costs besides its actions.
const ROLL_WORK: u64 = 10;
/// Figures from fewer games than this are not worth giving unasked.
const FEWEST_GAMES: u64 = 64;

/// What [`Game::simulate`](crate::Game::simulate) plays.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SimulationOptions {
    pub(crate) games: Option<u64>,
    pub(crate) players: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) max_turns: Option<u64>,
    /// Plays fewer games if they would take more work than this in the engine.
    pub(crate) max_work: Option<u64>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) pace: Pace,
    /// So many other runs share the work that decides the default number of games.
    pub(crate) others: u64,
}

impl SimulationOptions {
    /// How many games; by default 100,000, or fewer if that would take over 300 million rolls, or a few seconds
    /// of making choices.
    pub fn games(self, games: u64) -> Self {
        SimulationOptions { games: Some(games), ..self }
    }

    /// The number of players; by default the smallest that the rules allow.
    pub fn players(self, players: usize) -> Self {
        SimulationOptions { players: Some(players), ..self }
    }

    /// By default 0. A seed gives the same figures on any machine, though not in every release.
    pub fn seed(self, seed: u64) -> Self {
        SimulationOptions { seed, ..self }
    }

    /// By default one for each core. It does not change the figures.
    pub fn threads(self, threads: usize) -> Self {
        SimulationOptions { threads: Some(threads), ..self }
    }

    /// Cuts a game off after this many turns, or 100 times as many rolls.
    pub fn max_turns(self, turns: u64) -> Self {
        SimulationOptions { max_turns: Some(turns), ..self }
    }

    /// The seconds that one roll takes at the table; by default 10.
    pub fn pace(self, seconds: f64) -> Self {
        SimulationOptions { pace: Pace(seconds), ..self }
    }

    /// How choices are made: one skill for all, or one for each seat. The default is [`Skill::Strong`].
    pub fn skills(self, skills: impl IntoIterator<Item = Skill>) -> Self {
        SimulationOptions { skills: skills.into_iter().collect(), ..self }
    }
}

/// What every game of a run has in common.
#[derive(Clone, Copy)]
struct Setup<'a> {
    rules: &'a Arc<Rules>,
    players: usize,
    limit: TurnLimit,
    /// For each seat, with what they have worked out; `None` if nobody has to think.
    thinking: Option<(&'a [Skill], &'a Arc<Preparation>)>,
}

/// Some games with a generator of their own, and where their results go.
struct Batch<'a, 'p> {
    games: u64,
    generator: Generator,
    tally: &'a mut Tally,
    progress: &'a mut Progress<'p>,
}

/// Plays batches of games on one thread.
trait Simulator {
    fn play(&mut self, batch: Batch) -> Result<(), Stop>;
}

#[derive(Debug, PartialEq)]
enum Stop {
    Fault(Box<Fault>),
    Interrupted,
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Stop {
        match halt {
            Halt::Fault(fault) => Stop::Fault(fault),
            Halt::Lacking => unreachable!("a generator never runs out"),
        }
    }
}

impl Stop {
    fn error(&self, rules: &Rules) -> Error {
        match self {
            Stop::Fault(met) => fault::error(rules, met, None),
            Stop::Interrupted => Error::Cancelled,
        }
    }
}

/// Counts the engine's work, and now and then asks whether to go on: one game can take hours.
struct Progress<'a> {
    work: u64,
    goes_on: &'a dyn Fn(u64) -> bool,
}

impl Progress<'_> {
    fn new(goes_on: &dyn Fn(u64) -> bool) -> Progress<'_> {
        Progress { work: 0, goes_on }
    }

    #[inline]
    fn spend(&mut self, work: u64) -> Result<(), Stop> {
        let is_time_to_ask = self.work >> 20 != (self.work + work) >> 20;
        self.work += work;
        if is_time_to_ask && !(self.goes_on)(self.work) { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

pub(crate) fn simulate(
    rules: &Arc<Rules>,
    options: &SimulationOptions,
    monitor: &dyn Monitor,
) -> Result<Simulation, Error> {
    let players = players_or_fewest(rules, options.players)?;
    let pace = options.pace.checked()?;
    let (games, threads) = (options.games.unwrap_or(DEFAULT_GAMES), options.threads);
    if games == 0 || threads == Some(0) {
        return Err(Error::Usage(format!(
            "a simulation needs at least one {}",
            if games == 0 { "game" } else { "thread" }
        )));
    }
    let threads =
        threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from)).min(MAX_THREADS);
    let skills = Skill::seated(rules, &options.skills, Skill::Strong, players)?;
    let plan =
        || Preparation::new(rules, &skills, WorkLimits::IN_BULK.within(options.max_work.map(|work| work / 4)), monitor);
    let plan = skills.iter().any(|&skill| skill != Skill::Random).then(plan).transpose()?.map(Arc::new);
    let limit = options.max_turns.map_or(TurnLimit::default_for(rules, players), TurnLimit);
    let setup = Setup { rules, players, limit, thinking: plan.as_ref().map(|plan| (&skills[..], plan)) };
    let (counts, leads, sample) = sample(setup, games, options, monitor)?;
    let affordable = |budget: u64, cost: u64| budget.saturating_mul(sample.games) / cost.max(1);
    let games = match options.max_work.map(|work| affordable(work, sample.work)) {
        Some(..FEWEST_GAMES) => return Err(too_slow()),
        Some(most) => games.min(most),
        None if options.games.is_some() => games,
        None if skills.is_empty() => affordable(DEFAULT_ROLLS / (1 + options.others), sample.rolls).clamp(1, games),
        None => round_down(affordable(DEFAULT_CHOOSING_WORK / (1 + options.others), sample.work).clamp(1, games)),
    };
    let table = Shortcut::Lanes.carries(rules, players).then(|| lanes::RollTable::new(setup)).flatten();
    let new_simulator = || -> Box<dyn Simulator + '_> {
        let may_cache = Shortcut::Cache.carries(rules, players);
        match &table {
            Some(table) => Box::new(lanes::Lanes::new(table, setup)),
            None if may_cache && let Some(abreast) = abreast::Abreast::new(setup) => Box::new(abreast),
            None if may_cache && let Some(cached) = cached::simulator(setup) => Box::new(cached),
            None => Box::new(Interpreter::new(setup)),
        }
    };
    let tally = run(setup, games, options.seed, threads, monitor, new_simulator)?;
    let figures = tally.into_figures(options.seed, counts.list(rules, sample.games as f64), sample.games);
    let (minutes, drama) = (pace.minutes(&figures.rolls), (players > 1).then(|| leads.drama()));
    Ok(Simulation { strategy: skills.clone(), minutes, drama, ..figures })
}

/// To two figures.
fn round_down(games: u64) -> u64 {
    games - games % 10u64.pow(games.ilog10().saturating_sub(1))
}

fn too_slow() -> Error {
    Error::TooLarge("this game is too large to solve or to simulate here".into())
}

fn run<'p>(
    setup: Setup,
    games: u64,
    seed: u64,
    threads: usize,
    monitor: &dyn Monitor,
    new_simulator: impl Fn() -> Box<dyn Simulator + 'p> + Sync,
) -> Result<Tally, Error> {
    let cells_per_batch = CELLS_PER_BATCH / if setup.thinking.is_some() { THINKING } else { 1 };
    let batch_size = (cells_per_batch / (u64::from(setup.rules.board.last.0).max(100) * setup.players as u64)).max(1);
    let batches = games.div_ceil(batch_size);
    let (next_batch, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
    // Batches are begun in order and always finished, so the first fault is the same with any number of threads.
    let work = || -> Result<Tally, (u64, Stop)> {
        let (mut simulator, mut tally) = (new_simulator(), Tally::new(setup.players));
        while !stopped.load(Relaxed)
            && let batch = next_batch.fetch_add(1, Relaxed)
            && batch < batches
        {
            let done = batch * batch_size;
            let goes_on = |_| monitor.keep_going("simulating", done, Some(games));
            let (size, generator) = (batch_size.min(games - done), Generator::stream(seed, batch));
            let progress = &mut Progress::new(&goes_on);
            let played = match goes_on(0) {
                true => simulator.play(Batch { games: size, generator, tally: &mut tally, progress }),
                false => Err(Stop::Interrupted),
            };
            played.inspect_err(|_| stopped.store(true, Relaxed)).map_err(|stop| (batch, stop))?;
        }
        Ok(tally)
    };
    let threads = batches.min(threads as u64) as usize;
    let results = match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
        Some(Ok(pool)) => pool.broadcast(|_| work()),
        _ => vec![work()],
    };
    match results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|(batch, _)| batch) {
        Some((_, stop)) => Err(stop.error(setup.rules)),
        None => Ok(results.into_iter().flatten().fold(Tally::new(setup.players), Tally::merge)),
    }
}

/// What some games cost in the engine.
#[derive(Default)]
struct Sample {
    games: u64,
    rolls: u64,
    work: u64,
}

fn sample(
    setup: Setup,
    games: u64,
    options: &SimulationOptions,
    monitor: &dyn Monitor,
) -> Result<(HitCounts, LeadWatcher, Sample), Error> {
    let (mut interpreter, mut counts) = (Interpreter::new(setup), HitCounts::new(setup.rules));
    let (mut generator, mut sample) = (Generator::stream(options.seed, u64::MAX), Sample::default());
    let most_work = options.max_work.map_or(u64::MAX, |work| work / 8);
    let goes_on = |work| work < most_work && monitor.keep_going("simulating", 0, Some(games));
    let (mut progress, mut leads) =
        (Progress::new(&goes_on), LeadWatcher::new(setup.rules, interpreter.engine.state()));
    let enough_work = (most_work / 4).min(if setup.thinking.is_some() {
        DEFAULT_CHOOSING_WORK / 10 / (1 + options.others)
    } else {
        u64::MAX
    });
    while sample.games < games.min(HIT_GAMES) && sample.rolls < HIT_ROLLS && sample.work < enough_work {
        let game = interpreter.game(&mut generator, &mut progress, Some((&mut counts, &mut leads)));
        let game = game.map_err(|stop| if progress.work < most_work { stop.error(setup.rules) } else { too_slow() })?;
        leads.end_game(&game.winners);
        sample = Sample { games: sample.games + 1, rolls: sample.rolls + game.rolls, work: progress.work };
    }
    Ok((counts, leads, sample))
}

/// The general path: the engine plays every roll.
struct Interpreter {
    engine: Engine,
    first_state: Vec<i64>,
    choosers: Option<Choosers>,
    limit: TurnLimit,
}

impl Interpreter {
    fn new(setup: Setup) -> Interpreter {
        let engine = Engine::new(setup.rules, setup.players);
        let choosers = setup.thinking.map(|(skills, plan)| Choosers::new(skills, plan, engine.state()));
        Interpreter { first_state: engine.state().slots().into(), choosers, engine, limit: setup.limit }
    }

    fn game(
        &mut self,
        generator: &mut Generator,
        progress: &mut Progress,
        mut watchers: Option<(&mut HitCounts, &mut LeadWatcher)>,
    ) -> Result<GameResult, Stop> {
        let Interpreter { engine, first_state, choosers, limit } = self;
        engine.state_mut().slots_mut().copy_from_slice(first_state);
        let mut game = GameResult::default();
        while game.ending.is_none() && !limit.is_reached(game.turns, game.rolls) {
            let mover = engine.state().mover();
            game.add(match (choosers.as_mut(), &mut watchers) {
                (None, None) => engine.roll_inline(generator, &mut Silence),
                (None, Some((hits, _))) => engine.roll(generator, *hits),
                (Some(choosers), watchers) => {
                    let replies: &mut dyn Responder = &mut choosers.replies(engine.state(), generator);
                    match watchers {
                        None => engine.roll_inline(replies, &mut Silence),
                        Some((hits, _)) => engine.roll(replies, *hits),
                    }
                }
            }?);
            progress.spend(ROLL_WORK + engine.work() + choosers.as_mut().map_or(0, Choosers::take_work))?;
            if let Some((hits, leads)) = &mut watchers {
                hits.weigh(1.0);
                leads.see(mover, engine.state());
            }
        }
        Ok(game)
    }
}

impl Simulator for Interpreter {
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        (0..games).try_for_each(|_| self.game(&mut generator, progress, None).map(|game| tally.add(game)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::Unwatched;

    #[test]
    fn a_limit_on_work_decides_the_number_of_games() {
        let rules = crate::properties::programs::rules("extends classic");
        let games = |work| {
            let options = SimulationOptions { max_work: Some(work), ..SimulationOptions::default().games(5000) };
            simulate(&rules, &options, &Unwatched).map(|simulation| simulation.games)
        };
        assert!(matches!(games(5000), Err(Error::TooLarge(_))));
        assert!((1500..3500).contains(&games(1_000_000).unwrap()));
        assert_eq!(games(10_000_000).unwrap(), 5000);
    }
}
