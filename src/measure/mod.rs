//! Measuring for designers. [`measure`] solves a game if it can, and else simulates it; nothing else makes that choice.

mod compare;
mod impact;
mod measures;

use std::sync::Arc;

pub use compare::Compared;
pub(crate) use compare::compare;
pub(crate) use impact::impact;
pub use impact::{Impact, Removal, RuleKind};
pub use measures::Measures;
pub(crate) use measures::{Estimate, Figures};

use crate::error::Error;
use crate::exact::{AnalysisOptions, analyze_at_any_table, can_analyze};
use crate::explore::Monitor;
use crate::figures::Pace;
use crate::ir::{Rules, Trait};
use crate::simulate::{SimulationOptions, simulate};
use crate::strategy::Skill;

/// How [`compare`](crate::compare) and [`Game::impact`](crate::Game::impact) measure games.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MeasureOptions {
    pub(crate) players: Option<usize>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) games: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) pace: Pace,
    /// For each game that is worked out.
    pub(crate) max_states: Option<usize>,
    /// For all the games that are simulated.
    pub(crate) max_work: Option<u64>,
    /// For each simulation; by default one for each core.
    pub(crate) threads: Option<usize>,
    /// Only the means and chances are wanted.
    pub(crate) summary: bool,
}

impl MeasureOptions {
    /// The number of players; by default the smallest that all the rules allow.
    pub fn players(self, players: usize) -> Self {
        MeasureOptions { players: Some(players), ..self }
    }

    /// How choices are made. By default it is [`Skill::Best`] if every game can be solved, and else [`Skill::Strong`].
    pub fn skills(self, skills: impl IntoIterator<Item = Skill>) -> Self {
        MeasureOptions { skills: skills.into_iter().collect(), ..self }
    }

    /// How many games to play of each that is simulated; by default 100,000, or fewer if they are long or many.
    pub fn games(self, games: u64) -> Self {
        MeasureOptions { games: Some(games), ..self }
    }

    /// The seed of those games; by default 0.
    pub fn seed(self, seed: u64) -> Self {
        MeasureOptions { seed, ..self }
    }

    /// The seconds that one roll takes at the table; by default 10.
    pub fn pace(self, seconds: f64) -> Self {
        MeasureOptions { pace: Pace(seconds), ..self }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Method {
    Solve,
    Simulate,
    SolveOrSimulate,
}

/// How one or more games are to be measured.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub options: &'a MeasureOptions,
    /// In place of `options.players`. A game is solved for so many even if its rules do not seat them.
    pub players: usize,
    /// How many games share the work that simulation may take.
    pub games: usize,
    pub method: Method,
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a MeasureOptions, players: usize) -> Plan<'a> {
        Plan { options, players, games: 1, method: Method::SolveOrSimulate }
    }

    /// Does a job by solving; if that is too much, does it again by simulating, and says why.
    fn solve_or_simulate<T>(self, job: &dyn Fn(Plan) -> Result<T, Error>) -> Result<(T, Option<String>), Error> {
        match job(Plan { method: Method::Solve, ..self }) {
            Err(Error::TooLarge(why)) => Ok((job(Plan { method: Method::Simulate, ..self })?, Some(why))),
            solved => Ok((solved?, None)),
        }
    }

    /// Does a job that measures several games, so that their figures can be compared. Unless a skill is named, a solved
    /// game is played by `best` and a simulated one by `strong`. So if any has choices, all are solved or all are
    /// simulated; the text says why they were simulated.
    fn alike<T>(self, has_choices: bool, job: &dyn Fn(Plan) -> Result<T, Error>) -> Result<(T, Option<String>), Error> {
        if has_choices && self.options.skills.is_empty() { self.solve_or_simulate(job) } else { Ok((job(self)?, None)) }
    }
}

pub(crate) fn measure(rules: &Arc<Rules>, plan: Plan, monitor: &dyn Monitor) -> Result<Figures, Error> {
    /// So many simulations each get the work of one; more share theirs.
    const FULL_RUNS: u64 = 8;
    let MeasureOptions { games, seed, pace, max_states, max_work, threads, summary, .. } = *plan.options;
    let (players, skills, runs) = (plan.players, plan.options.skills.clone(), plan.games.max(1) as u64);
    let is_solvable = can_analyze(rules, players, &skills);
    let needs_best = is_solvable && rules.traits.has(Trait::Chooses) && skills.contains(&Skill::Best);
    match plan.method {
        // To simulate best play, it would have to be solved first.
        Method::SolveOrSimulate if !needs_best => Ok(plan.solve_or_simulate(&|plan| measure(rules, plan, monitor))?.0),
        Method::Solve if !is_solvable => {
            Err(Error::TooLarge(format!("best play is not defined for {players} players")))
        }
        Method::Solve | Method::SolveOrSimulate => {
            let options = AnalysisOptions { skills, pace, max_states, summary, ..Default::default() };
            analyze_at_any_table(rules, players, &options, monitor).map(Figures::MarkovChain)
        }
        Method::Simulate => {
            let (players, others, max_work) = (Some(players), (runs - 1) / FULL_RUNS, max_work.map(|work| work / runs));
            let options =
                SimulationOptions { players, skills, games, seed, pace, threads, others, max_work, max_turns: None };
            simulate(rules, &options, monitor).map(Figures::Simulation)
        }
    }
}
