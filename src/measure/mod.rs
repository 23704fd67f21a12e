//! Measuring for designers. [`measure`] solves a game if it can, and else simulates it; nothing else makes that choice.

mod compare;
mod impact;
mod jobs;
mod measures;

use std::sync::Arc;

pub use compare::Compared;
pub(crate) use compare::{compare, table_for, under_greedy};
pub(crate) use impact::impact;
pub use impact::{Impact, Removal, RuleKind};
pub(crate) use measures::Estimate;
pub use measures::{Figures, Measures};

use crate::error::Error;
use crate::exact::{AnalysisOptions, Patience, analyze_within, can_analyze};
use crate::explore::Monitor;
use crate::figures::Pace;
use crate::ir::{Rules, Trait};
use crate::simulate::{Effort, SimulationOptions, cores, simulate};
use crate::strategy::Skill;

/// So many games that are solved each get the budget of one; more share theirs.
const SOLVED_IN_FULL: usize = 8;
/// The same for games that are simulated.
const SIMULATED_IN_FULL: u64 = 5;
/// However many share, each may have so many states.
const FEWEST_STATES: usize = 10_000;
/// A lone player's game may have so many states for each cell, since it is long to simulate too.
const STATES_PER_CELL: usize = 4;

/// How [`Game::measure`](crate::Game::measure), [`Game::impact`](crate::Game::impact) and [`compare`](crate::compare)
/// measure games.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct MeasureOptions {
    pub(crate) players: Option<usize>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) games: Option<u64>,
    pub(crate) seed: u64,
    pub(crate) pace: Pace,
    /// Nothing is simulated, and solving may take long.
    pub(crate) must_solve: bool,
    /// For a game that must be solved, or is played by `best`.
    pub(crate) max_states: Option<usize>,
    /// The fractions of a solved game are wanted too.
    pub(crate) exact: bool,
    /// So is its chain.
    pub(crate) unfolded: bool,
    pub(crate) budget: Budget,
    /// For each simulation; by default one for each core.
    pub(crate) threads: Option<usize>,
    /// Only the means and chances are wanted.
    pub(crate) summary: bool,
}

/// What one game may take, unless more is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    /// Past this it is simulated.
    pub states: usize,
    /// For simulating.
    pub work: u64,
    /// A game gets no more for being long: it is refused.
    pub is_firm: bool,
    /// The standard error that is wanted of the means, as a share of them, in place of the default.
    pub mean_error: Option<f64>,
}

/// About a second to find out whether a game can be solved, and as long to simulate it on two cores.
impl Default for Budget {
    fn default() -> Budget {
        Budget { states: 600_000, work: 150_000_000, is_firm: false, mean_error: None }
    }
}

impl MeasureOptions {
    /// The number of players; by default as many as [`Game::default_players`](crate::Game::default_players).
    /// Of several games it is the first's, or the nearest number that all allow.
    pub fn players(self, players: usize) -> Self {
        MeasureOptions { players: Some(players), ..self }
    }

    /// How choices are made. By default it is [`Skill::Best`] if every game can be solved, and else [`Skill::Strong`].
    pub fn skills(self, skills: impl IntoIterator<Item = Skill>) -> Self {
        MeasureOptions { skills: skills.into_iter().collect(), ..self }
    }

    /// Solves each game, with up to so many states, or else refuses it. Without this, a game that would take over a
    /// second or so to solve is simulated.
    pub fn max_states(self, states: usize) -> Self {
        MeasureOptions { max_states: Some(states), must_solve: true, ..self }
    }

    /// How many games to play of each that is simulated. By default they are played until each seat's share is known
    /// to ±0.5 points and the mean length to ±1%, or the work is spent.
    pub fn games(self, games: u64) -> Self {
        MeasureOptions { games: Some(games), ..self }
    }

    /// The seed of those games; by default 0.
    pub fn seed(self, seed: u64) -> Self {
        MeasureOptions { seed, ..self }
    }

    /// The seconds that one roll takes at the table; by default 10.
    pub fn pace(self, seconds: f64) -> Self {
        MeasureOptions { pace: Pace { roll: seconds, ..self.pace }, ..self }
    }

    /// The seconds that each question adds; by default 20.
    pub fn question_time(self, seconds: f64) -> Self {
        MeasureOptions { pace: Pace { question: seconds, ..self.pace }, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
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
    /// How many games share the budget.
    pub games: usize,
    pub method: Method,
}

impl<'a> Plan<'a> {
    pub fn new(options: &'a MeasureOptions, players: usize) -> Plan<'a> {
        Plan { options, players, games: 1, method: Method::SolveOrSimulate }
    }

    /// Whether a game is solved at length, and refused if that fails. To simulate best play, it would have to be
    /// solved first.
    fn insists(self, rules: &Rules) -> bool {
        let skills = &self.options.skills;
        let is_best = rules.traits.has(Trait::Chooses) && skills.contains(&Skill::Best);
        self.options.must_solve || is_best && can_analyze(rules, self.players, skills)
    }

    /// Whether each game keeps within its share of memory, so that several may be measured at once.
    fn is_modest(self) -> bool {
        !self.options.must_solve && !self.options.skills.contains(&Skill::Best)
    }

    /// The most that one of the games may have, unless it [must be solved](Plan::insists).
    fn states(self, rules: &Rules) -> usize {
        let Budget { states, is_firm, .. } = self.options.budget;
        let for_the_board = if self.players == 1 && !is_firm { STATES_PER_CELL * rules.features.len() } else { 0 };
        (states * SOLVED_IN_FULL / self.games.max(SOLVED_IN_FULL)).max(FEWEST_STATES).max(for_the_board)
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
        let may_differ = has_choices && self.options.skills.is_empty() && !self.options.must_solve;
        if may_differ { self.solve_or_simulate(job) } else { Ok((job(self)?, None)) }
    }
}

pub(crate) fn measure(rules: &Arc<Rules>, plan: Plan, monitor: &dyn Monitor) -> Result<Figures, Error> {
    let MeasureOptions { games, seed, pace, max_states, exact, unfolded, budget, threads, summary, .. } = *plan.options;
    let (players, skills) = (plan.players, plan.options.skills.clone());
    let solve = |patience| {
        let options = AnalysisOptions { skills: skills.clone(), pace, exact, unfolded, summary, ..Default::default() };
        analyze_within(rules, players, &options, patience, monitor).map(Figures::MarkovChain)
    };
    match plan.method {
        _ if plan.insists(rules) => solve(Patience::Full(max_states)),
        Method::SolveOrSimulate => Ok(plan.solve_or_simulate(&|plan| measure(rules, plan, monitor))?.0),
        Method::Solve if can_analyze(rules, players, &skills) => solve(Patience::Brief(plan.states(rules))),
        Method::Solve => Err(Error::TooLarge(format!("best play is not defined for {players} players"))),
        Method::Simulate => {
            let work = budget.work * SIMULATED_IN_FULL / SIMULATED_IN_FULL.max(plan.games as u64);
            let Budget { is_firm, mean_error, .. } = budget;
            let effort = Effort { work: Some(work), is_too_large: skills.is_empty(), is_firm, mean_error };
            // Games that are measured side by side share the cores already.
            let cores = cores();
            let threads = threads.or(plan.is_modest().then(|| (2 * cores / plan.games).clamp(1, cores)));
            let players = Some(players);
            let options = SimulationOptions { players, skills, games, seed, pace, threads, effort, max_turns: None };
            simulate(rules, &options, monitor).map(Figures::Simulation)
        }
    }
}
