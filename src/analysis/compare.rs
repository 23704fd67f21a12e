//! Several games measured alike: each worked out if it can be, and else simulated.

use std::sync::Arc;

use serde::Serialize;

use super::figures::{Analysis, Length, Mean, Pace, Simulation};
use super::simulate::{SimulationOptions, simulate};
use super::skill::Skill;
use super::{AnalysisOptions, analyze, can_analyze};
use crate::error::Error;
use crate::explore::Monitor;
use crate::ir::{Rules, Trait};

/// With fewer games, their standard errors cannot be trusted.
const FEWEST_GAMES: u64 = 200;
/// So many simulations each get the work of one; more share theirs.
const FULL_RUNS: u64 = 8;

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

/// Length and fairness, whether worked out or simulated.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// How each seat chooses. Empty if the game has no choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategy: Vec<Skill>,
    /// Whether these are from games played at random.
    pub simulated: bool,
    /// How many of those were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// Each seat's chance of rank 1.
    pub win: Vec<f64>,
    /// The standard error of each, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_std_error: Option<Vec<f64>>,
    /// The chance of a shared win.
    pub tie: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance that the game never ends; or the share of the games that were cut off.
    pub endless: f64,
    /// The turns of all players together.
    pub turns: Length,
    /// How long a game takes at the table.
    pub minutes: Mean,
    /// The chance of 0, 1, 2, … turns. It is not in the JSON.
    #[serde(skip)]
    pub distribution: Vec<f64>,
    /// What to bear in mind. It is not in the JSON.
    #[serde(skip)]
    pub notes: Vec<String>,
    #[serde(skip)]
    pub(super) cost: u64,
}

/// A figure, and its standard error if it is simulated.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: f64,
    pub error: Option<f64>,
}

impl Estimate {
    /// Of its difference from another.
    pub fn error_from(self, other: Estimate) -> Option<f64> {
        self.error.or(other.error).map(|_| self.error.unwrap_or(0.0).hypot(other.error.unwrap_or(0.0)))
    }

    /// Whether chance could well be all that sets the two apart.
    #[cfg(feature = "cli")]
    pub fn is_blurred_with(self, other: Estimate) -> bool {
        self.error_from(other).is_some_and(|error| (self.value - other.value).abs() <= 3.0 * error)
    }
}

impl Measures {
    fn trusted(&self, error: Option<f64>) -> Option<f64> {
        self.games.map(|games| error.filter(|_| games >= FEWEST_GAMES).unwrap_or(f64::INFINITY))
    }

    /// `None` unless every game ends.
    pub(crate) fn length(&self) -> Option<Estimate> {
        Some(Estimate {
            value: self.turns.mean.filter(|_| self.endless == 0.0)?,
            error: self.trusted(self.turns.std_error),
        })
    }

    /// How far the luckiest seat is ahead of the unluckiest, in percentage points.
    #[cfg(feature = "cli")]
    pub(crate) fn gap(&self) -> Estimate {
        let value = self.win.iter().copied().fold(0.0, f64::max) - self.win.iter().copied().fold(1.0, f64::min);
        // What one seat gains another loses, so their errors add up. It also allows for picking the two extremes.
        let error = self.win_std_error.as_ref().map(|errors| 200.0 * errors.iter().copied().fold(0.0, f64::max));
        Estimate { value: 100.0 * value, error: self.trusted(error) }
    }

    pub(crate) fn worked_out(analysis: Analysis) -> Measures {
        let Analysis { strategy, win, tie, draw, endless, turns, minutes, distribution, notes, states, .. } = analysis;
        Measures {
            strategy,
            win,
            tie,
            draw,
            endless,
            turns,
            minutes,
            distribution,
            notes,
            cost: states as u64,
            ..Measures::default()
        }
    }

    pub(crate) fn sampled(simulation: Simulation) -> Measures {
        let Simulation { strategy, win, tie, draw, turns, minutes, distribution, notes, games, .. } = simulation;
        let (endless, win_std_error) = (simulation.unfinished as f64 / games as f64, Some(simulation.win_std_error));
        let (simulated, games, cost) = (true, Some(games), simulation.total_rolls);
        Measures {
            strategy,
            simulated,
            games,
            win,
            win_std_error,
            tie,
            draw,
            endless,
            turns,
            minutes,
            distribution,
            notes,
            cost,
        }
    }
}

/// Games side by side.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compared {
    /// How many play.
    pub players: usize,
    /// Of each game, in order.
    pub variants: Vec<Measures>,
    /// Why all were simulated, if they were.
    pub notes: Vec<String>,
}

/// Measures some games in one way.
pub(super) struct Gauge {
    pub analysis: AnalysisOptions,
    pub simulation: SimulationOptions,
}

impl Gauge {
    pub fn new(options: &MeasureOptions, players: usize, runs: usize) -> Gauge {
        let MeasureOptions { ref skills, games, seed, pace, max_states, max_work, .. } = *options;
        let (players, others) = (Some(players), (runs as u64).saturating_sub(1) / FULL_RUNS);
        Gauge {
            analysis: AnalysisOptions { players, skills: skills.clone(), pace, max_states, ..Default::default() },
            simulation: SimulationOptions {
                players,
                skills: skills.clone(),
                games,
                seed,
                pace,
                others,
                max_work: max_work.map(|work| work / runs.max(1) as u64),
                ..Default::default()
            },
        }
    }

    pub fn players(&self) -> usize {
        self.analysis.players.expect("a gauge is for a number of players")
    }

    pub fn work_out(&self, rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Measures, Error> {
        analyze(rules, &self.analysis, monitor).map(Measures::worked_out)
    }

    pub fn sample(&self, rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Measures, Error> {
        simulate(rules, &self.simulation, monitor).map(Measures::sampled)
    }

    /// Whether its choices would be made in another way if it were simulated.
    pub fn would_change_play(&self, rules: &Rules) -> bool {
        rules.traits.has(Trait::Chooses) && self.analysis.skills.is_empty()
    }

    /// Worked out if it can be, and else simulated, unless that changes how it is played.
    pub fn measure(&self, rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Measures, Error> {
        if can_analyze(rules, self.players(), &self.analysis.skills) {
            let needs_best = rules.traits.has(Trait::Chooses) && self.analysis.skills.contains(&Skill::Best);
            match self.work_out(rules, monitor) {
                Err(Error::TooLarge(_)) if !needs_best && !self.would_change_play(rules) => {}
                worked_out => return worked_out,
            }
        } else if self.would_change_play(rules) {
            return Err(Error::TooLarge(format!("best play is not defined for {} players", self.players())));
        }
        self.sample(rules, monitor)
    }
}

/// Each game has the name that an error gives it.
pub(crate) fn compare(
    games: &[(&str, &Arc<Rules>)],
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Compared, Error> {
    let fewest = games.iter().map(|(_, rules)| *rules.settings.players.start()).max();
    let players = options.players.or(fewest).unwrap_or(1);
    let gauge = Gauge::new(options, players, games.len());
    let each = |measure: &dyn Fn(&Arc<Rules>) -> Result<Measures, Error>| {
        let named = |&(name, rules): &(&str, _)| {
            measure(rules).map_err(|error| match error {
                Error::Usage(why) => Error::Usage(format!("{name}: {why}")),
                Error::TooLarge(why) => Error::TooLarge(format!("{name}: {why}")),
                error => error,
            })
        };
        games.iter().map(named).collect::<Result<Vec<_>, Error>>()
    };
    // Variants with choices are compared under one strategy, so unless it is named they are all solved or all simulated.
    let is_all_or_none = games.iter().any(|(_, rules)| gauge.would_change_play(rules));
    let measured = match is_all_or_none {
        true if !games.iter().all(|(_, rules)| can_analyze(rules, players, &[])) => {
            Err(Error::TooLarge(format!("best play is not defined for {players} players")))
        }
        true => each(&|rules| gauge.work_out(rules, monitor)),
        false => each(&|rules| gauge.measure(rules, monitor)),
    };
    match measured {
        Err(Error::TooLarge(why)) if is_all_or_none => {
            let variants = each(&|rules| gauge.sample(rules, monitor))?;
            Ok(Compared { players, variants, notes: vec![format!("{why}, so every variant is simulated")] })
        }
        measured => Ok(Compared { players, variants: measured?, notes: vec![] }),
    }
}
