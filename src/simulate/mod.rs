//! Figures from games played at random.
//!
//! Games are played in batches, each with a generator of its own, and results are added up as integers. So a seed
//! gives the same figures however the batches are shared among threads. Two fast paths derive from the engine: `lanes`
//! for a plain race, and `memo` for the rest. The `interpreter` plays what both decline.

mod batches;
mod choosers;
mod drama;
mod draws;
mod enough;
mod interpreter;
mod lanes;
mod luck;
mod memo;
mod sample;
mod tally;

use std::sync::Arc;

use batches::{Batches, Until};
use enough::Enough;
use interpreter::Interpreter;
use memo::{Abreast, Memo};
use sample::Sample;
use tally::Tally;

use crate::engine::{Fault, Halt};
use crate::error::Error;
use crate::explore::Monitor;
use crate::fault;
use crate::figures::{Pace, Simulation};
use crate::ir::Rules;
use crate::play::{Generator, TurnLimit, players_or_default};
use crate::strategy::{Preparation, Skill, WorkLimits};

/// A few seconds' worth.
const DEFAULT_WORK: u64 = 600_000_000;
/// For the games whose choices and counters are listed: about a million rolls.
const WATCHED_WORK: u64 = 16_000_000;
const MAX_THREADS: usize = 256;
/// Where the work is a firm limit, a game is refused if that pays for fewer.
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
    pub(crate) skills: Vec<Skill>,
    pub(crate) pace: Pace,
    pub(crate) effort: Effort,
}

/// How hard a simulation tries, where it is one of several or somebody is waiting for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// In place of the default. It also bounds what `strong` works out beforehand.
    /// A run that has one is only asked for length and fairness, so it watches no games.
    pub work: Option<u64>,
    /// Solving has been tried, so `strong` need not try it again.
    pub is_too_large: bool,
    /// Refuses a game that is too slow for the work, and does not play even a few of it.
    pub is_firm: bool,
    /// The standard error that is wanted of the means, as a share of them, in place of the default.
    pub mean_error: Option<f64>,
}

impl SimulationOptions {
    /// How many games. By default they are played until each seat's share is known to ±0.5 points and the mean length
    /// to ±1%, or a few seconds' work is spent.
    pub fn games(self, games: u64) -> Self {
        SimulationOptions { games: Some(games), ..self }
    }

    /// The number of players; by default as many as [`Game::default_players`](crate::Game::default_players).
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
        SimulationOptions { pace: Pace { roll: seconds, ..self.pace }, ..self }
    }

    /// The seconds that each question adds; by default 20.
    pub fn question_time(self, seconds: f64) -> Self {
        SimulationOptions { pace: Pace { question: seconds, ..self.pace }, ..self }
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
trait Simulator: Send {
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
    let players = players_or_default(rules, options.players)?;
    let (&SimulationOptions { games, seed, threads, effort, .. }, pace) = (options, options.pace.checked()?);
    if games == Some(0) || threads == Some(0) {
        let what = if games == Some(0) { "game" } else { "thread" };
        return Err(Error::Usage(format!("a simulation needs at least one {what}")));
    }
    let threads = threads.unwrap_or_else(cores).min(MAX_THREADS);
    let skills = Skill::seated(rules, &options.skills, Skill::Strong, players)?;
    let plan = || {
        Preparation::new(
            rules,
            &skills,
            WorkLimits::IN_BULK.within(effort.work.map(|work| work / 4), effort.is_too_large),
            monitor,
        )
    };
    let plan = skills.iter().any(|&skill| skill != Skill::Random).then(plan).transpose()?.map(Arc::new);
    let limit = options.max_turns.map_or(TurnLimit::default_for(rules, players), TurnLimit);
    let setup = Setup { rules, players, limit, thinking: plan.as_ref().map(|plan| (&skills[..], plan)) };
    let work = effort.work.unwrap_or(DEFAULT_WORK);
    let sample = Sample::new(setup, work, options, monitor)?;
    let table = lanes::Race::new(setup);
    let new_simulator = || -> Box<dyn Simulator + '_> {
        match &table {
            Some(table) => Box::new(lanes::Lanes::new(table, setup)),
            None if let Some(abreast) = Abreast::new(setup) => Box::new(abreast),
            None if let Some(memo) = Memo::new(setup) => Box::new(memo),
            None => Box::new(Interpreter::new(setup)),
        }
    };
    // Every lane plays a game, whether the batch needs it or not.
    let mut batches =
        Batches::new(setup, seed, threads, if table.is_some() { lanes::LANES as u64 } else { 1 }, &new_simulator);
    if effort.work.is_none() && (rules.traits.has_menus || !rules.counters.is_empty()) {
        // Thinking costs the same whether or not a game is watched.
        batches.watched = (WATCHED_WORK * sample.games).div_ceil((sample.work - sample.thought).max(1));
    }
    let tally = match games {
        Some(games) => batches.play(Until::Exactly(games), monitor)?,
        None => {
            let mean_error = effort.mean_error.unwrap_or(enough::MEAN_ERROR);
            let mut enough =
                Enough { rolls: work as f64 * sample.rolls as f64 / sample.work.max(1) as f64, mean_error };
            // A fast path may stretch the work, unless most of that is thinking.
            if enough.affordable(sample.games, sample.rolls) < enough::PLENTY_OF_GAMES
                && 2 * sample.thought < sample.work
            {
                enough.rolls = enough.rolls.max(work as f64 / batches.price(sample.games, monitor)?);
            }
            let affordable = enough.affordable(sample.games, sample.rolls);
            if effort.is_firm && affordable < FEWEST_GAMES {
                return Err(too_slow());
            }
            let (first, likely) = Enough::first_and_likely(affordable);
            let of_all = |task, done, _| monitor.keep_going(task, done, Some(likely));
            let mut tally = batches.play(Until::AtLeast(first), &of_all)?;
            while let Some(games) = enough.after(&tally.figures(seed, pace)) {
                tally = tally.merge(batches.play(Until::AtLeast(games), monitor)?);
            }
            tally
        }
    };
    Ok(Simulation {
        strategy: skills.clone(),
        hits: sample.hits.list(rules),
        hit_games: sample.games,
        drama: (players > 1).then(|| sample.leads.drama()),
        choices: tally.ledger.choices(),
        counters: tally.ledger.counters(rules, players),
        ..tally.figures(seed, pace)
    })
}

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

fn too_slow() -> Error {
    Error::TooLarge("this game is too large to solve or to simulate here".into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::Unwatched;

    #[test]
    fn a_limit_on_work_decides_the_number_of_games() {
        let rules = crate::properties::programs::rules("extends classic; on roll 6: roll again");
        let games = |work, is_firm| {
            let effort = Effort { work: Some(work), is_firm, ..Effort::default() };
            simulate(&rules, &SimulationOptions { effort, ..Default::default() }, &Unwatched).map(|run| run.games)
        };
        assert!(matches!(games(5000, true), Err(Error::TooLarge(_))));
        assert!((2..20).contains(&games(5000, false).unwrap()));
        assert!((100..1000).contains(&games(100_000, true).unwrap()));
        // It pays for under 6,000 games of the engine, but the memo soon learns.
        assert!((9900..11_000).contains(&games(2_000_000, true).unwrap()));
    }
}
