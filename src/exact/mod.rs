//! Exact figures: a game's shortest win, and how long and how fair it is, from its Markov chain.
//!
//! Players who cannot affect each other are solved from the one-player chain (`race`); otherwise the chain of the whole
//! table is (`joint`). Figures come with a checked bound on their error.

mod bonuses;
mod chain;
mod distribution;
mod export;
mod flow;
mod fractions;
pub(crate) mod guide;
mod joint;
mod race;
mod shortest;

use std::sync::Arc;

pub(crate) use chain::{Chain, OUTSIDE, Precision};
pub use export::{ChainFormat, MarkovChain};
pub use shortest::Solution;
pub(crate) use shortest::solve;

use crate::engine::Engine;
use crate::error::Error;
use crate::explore::{Budget, Monitor, Shortcut, walk_for_table};
use crate::figures::{Analysis, Pace};
use crate::ir::{Rules, Trait};
use crate::linear::{ACCURACY, Solver};
use crate::play::players_or_default;
use crate::strategy::{MOST_SOLVED_PLAYERS, Skill, check_solvable};

/// What [`Game::analyze`](crate::Game::analyze) works out.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct AnalysisOptions {
    pub(crate) players: Option<usize>,
    pub(crate) exact: bool,
    pub(crate) summary: bool,
    /// The figures must be those of a [`MarkovChain`], which is never folded.
    pub(crate) unfolded: bool,
    pub(crate) max_states: Option<usize>,
    pub(crate) skills: Vec<Skill>,
    pub(crate) pace: Pace,
}

impl AnalysisOptions {
    /// The number of players; by default as many as [`Game::default_players`](crate::Game::default_players).
    pub fn players(self, players: usize) -> Self {
        AnalysisOptions { players: Some(players), ..self }
    }

    /// Also gives the means and chances as fractions.
    pub fn exact(self) -> Self {
        AnalysisOptions { exact: true, ..self }
    }

    /// Gives only the means and chances, which is quicker.
    pub fn summary(self) -> Self {
        AnalysisOptions { summary: true, ..self }
    }

    /// The most states to explore; by default 5,000,000, which can take about 1 GB.
    pub fn max_states(self, states: usize) -> Self {
        AnalysisOptions { max_states: Some(states), ..self }
    }

    /// The seconds that one roll takes at the table; by default 10.
    pub fn pace(self, seconds: f64) -> Self {
        AnalysisOptions { pace: Pace { roll: seconds, ..self.pace }, ..self }
    }

    /// The seconds that each question adds; by default 20.
    pub fn question_time(self, seconds: f64) -> Self {
        AnalysisOptions { pace: Pace { question: seconds, ..self.pace }, ..self }
    }

    /// How choices are made: one skill for all, or one for each seat. The default is [`Skill::Best`], which needs a
    /// game for one or two, and which beside another skill is the best reply to it. [`Skill::Strong`] is refused.
    pub fn skills(self, skills: impl IntoIterator<Item = Skill>) -> Self {
        AnalysisOptions { skills: skills.into_iter().collect(), ..self }
    }
}

/// How far solving goes before it gives up.
#[derive(Clone, Copy)]
pub(crate) enum Patience {
    /// Up to so many states, or the default; and some seconds for any game, however few its states.
    Full(Option<usize>),
    /// Up to so many states, and no more work than those usually take.
    Brief(usize),
}

impl Patience {
    /// With the work that following a race may take.
    fn budget(self, monitor: &dyn Monitor) -> (Budget<'_>, u64) {
        match self {
            Patience::Full(max_states) => (Budget::for_solving(max_states, monitor), flow::FLOW_WORK),
            Patience::Brief(states) => (Budget { work: 300 * states as u64, states, monitor }, 1000 * states as u64),
        }
    }
}

pub(crate) fn analyze(rules: &Arc<Rules>, options: &AnalysisOptions, monitor: &dyn Monitor) -> Result<Analysis, Error> {
    let players = players_or_default(rules, options.players)?;
    analyze_within(rules, players, options, Patience::Full(options.max_states), monitor)
}

/// `players` and `patience` stand in for what `options` says of them.
pub(crate) fn analyze_within(
    rules: &Arc<Rules>,
    players: usize,
    options: &AnalysisOptions,
    patience: Patience,
    monitor: &dyn Monitor,
) -> Result<Analysis, Error> {
    let ((budget, flow_work), pace) = (patience.budget(monitor), options.pace.checked()?);
    let skills = solvable_skills(rules, options, players)?;
    // Whoever trails takes risks, so players who do their best are solved together even if they never meet.
    let is_solved = skills.contains(&Skill::Best);
    let raced = if !is_solved && Shortcut::OneAtATime.carries(rules, players) {
        race::analyze(rules, players, &skills, options.summary, budget, flow_work)?
    } else {
        None
    };
    let mut analysis = match raced {
        Some(analysis) => analysis,
        None => {
            // Fractions are worked out unfolded, and must be of the same strategy.
            let is_whole = options.exact || options.unfolded;
            let may_fold = is_solved && skills.iter().all(|&skill| skill == Skill::Best) && !is_whole;
            joint::analyze_walk(rules, walk_for_table(rules, players, may_fold, budget)?, &skills, options.summary)?
        }
    };
    if !options.summary && players > 1 && joint::has_turns_by_cell(rules) {
        let alone = Chain::build(Engine::new(rules, 1), &skills[..skills.len().min(1)], budget);
        analysis.turns_left = alone.ok().and_then(|mut alone| {
            let turns = joint::mean_turns(&alone).ok()??;
            Some(joint::by_cell(rules, &mut alone, &turns))
        });
    }
    if options.exact {
        analysis.exact = fractions::analyze(rules, players, &skills, budget)?;
        if analysis.exact.is_none() {
            analysis.notes.push("the exact fractions are too large to work out".into());
        }
    }
    analysis.strategy = skills;
    let mut analysis = analysis.qualified();
    let means = analysis.rolls.mean.zip(analysis.questions.mean);
    analysis.minutes.mean = means.map(|(rolls, questions)| pace.minutes(rolls, questions));
    Ok(analysis)
}

/// One for each seat; none in a game of luck.
fn solvable_skills(rules: &Rules, options: &AnalysisOptions, players: usize) -> Result<Vec<Skill>, Error> {
    let skills = Skill::seated(rules, &options.skills, Skill::Best, players)?;
    if skills.contains(&Skill::Strong) {
        return Err(Error::Usage("`strong` cannot be analysed, only simulated".into()));
    }
    if skills.contains(&Skill::Best) {
        check_solvable(players)?;
    }
    Ok(skills)
}

/// Whether analysis is defined for these skills, or by default, however large the game.
pub(crate) fn can_analyze(rules: &Rules, players: usize, skills: &[Skill]) -> bool {
    let is_solved = skills.is_empty() || skills.contains(&Skill::Best);
    !rules.traits.has(Trait::Chooses)
        || !skills.contains(&Skill::Strong) && (players <= MOST_SOLVED_PLAYERS || !is_solved)
}

impl Analysis {
    /// Without figures that are not finite, and with a note if the rest are less exact than promised.
    fn qualified(mut self) -> Analysis {
        for figure in [&mut self.turns.mean, &mut self.turns.std_dev, &mut self.rolls.mean, &mut self.questions.mean] {
            *figure = figure.filter(|figure| figure.is_finite());
        }
        if self.error_bound.is_nan() || self.error_bound > ACCURACY {
            self.notes.push(match self.error_bound < 1.0 {
                true => format!("the figures could only be shown to be right to {:.0e}, not 1e-9", self.error_bound),
                false => "the figures could not be shown to be right, and may be far off".into(),
            });
        }
        self
    }
}

/// The mean length of a lone player's game; `None` if it may never end.
pub(crate) fn mean_turns_alone(rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Option<f64>, Error> {
    let chain = Chain::build(Engine::new(rules, 1), &[Skill::Best], Budget::for_solving(None, monitor))?;
    Ok(joint::mean_turns(&chain)?.zip(chain.start).map(|(turns, start)| turns[start]))
}

/// For each cell from 0 to the last, how often a lone player lands there while the game can still end.
pub(crate) fn visits(rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Vec<f64>, Error> {
    let mut chain = Chain::build(Engine::new(rules, 1), &[Skill::Best], Budget::for_solving(None, monitor))?;
    let mut counts = crate::figures::HitCounts::new(rules);
    if chain.start.is_some() {
        let visits = Solver::new(&chain).visits(|_| ACCURACY)?;
        chain.count_hits(&mut counts, &visits.values)?;
    }
    Ok(counts.into_landings())
}
