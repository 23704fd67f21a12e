//! What each rule does to a game: the game is measured again without it.

mod updates;

use std::sync::Arc;

use serde::Serialize;

use super::jobs::Jobs;
use super::{Estimate, MeasureOptions, Measures, Method, Plan, SOLVED_IN_FULL, measure};
use crate::diagnostic::{Diagnostic, Location, count};
use crate::error::Error;
use crate::explore::Monitor;
use crate::ir::{JumpKind, Omission, Rules, Trait};
use crate::play::players_or_default;
use crate::source::{abridged, one_line};

/// For all the games that must be worked out one by one, in states: a few minutes.
const MOST_STATES: u64 = 100_000_000;
/// Games with more states are worked out one at a time, since each may take much memory, and both cores.
const MOST_STATES_IN_PARALLEL: u64 = 200_000;
const MOST_SIMULATED: usize = 2000;
const TASK: &str = "trying each rule";

/// A game, and the same without each of its rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// How many play.
    pub players: usize,
    /// With all its rules.
    #[serde(flatten)]
    pub game: Measures,
    /// From the one that changes the mean minutes most. Those that the game needs in order to end come first.
    pub rules: Vec<Removal>,
    /// Why the games were simulated, if they were.
    pub notes: Vec<String>,
}

/// The game without one rule.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Removal {
    /// What the rule is.
    #[serde(flatten)]
    pub kind: RuleKind,
    /// How it begins, as in `snake 87 -> 24` or `on roll 6`.
    pub text: String,
    /// The file that it is in.
    pub file: String,
    /// Its line, from 1.
    pub line: usize,
    /// The mean turns without it; `None` if that game may never end, or meets a fault.
    pub mean: Option<f64>,
    /// Their standard error, if that game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_std_error: Option<f64>,
    /// The mean turns without it, less those with it.
    pub change: Option<f64>,
    /// The standard error of the change, if either game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_error: Option<f64>,
    /// The mean minutes without it.
    pub minutes: Option<f64>,
    /// Their standard error, if that game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes_std_error: Option<f64>,
    /// The mean minutes without it, less those with it.
    pub minutes_change: Option<f64>,
    /// The standard error of that change, if either game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes_change_std_error: Option<f64>,
    /// Whether chance could well be all that there is to the change in minutes.
    pub within_noise: bool,
    /// Each seat's chance of rank 1 without it.
    pub win: Vec<f64>,
    /// The standard error of each, if that game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_std_error: Option<Vec<f64>>,
    /// The chance that the game never ends without it; or the share of the games that were cut off.
    pub endless: f64,
    /// What goes wrong without it, if a roll then meets a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// Whether the figures are from games played at random.
    pub simulated: bool,
    /// How many of those were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// `minutes_change` with its error.
    #[serde(skip)]
    pub(crate) time_change: Option<Estimate>,
}

/// The rules that a [`Removal`] takes away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum RuleKind {
    /// A snake `from` one cell `to` another.
    #[non_exhaustive]
    Snake { from: u32, to: u32 },
    /// A ladder `from` one cell `to` another.
    #[non_exhaustive]
    Ladder { from: u32, to: u32 },
    /// A `cell` statement, with all its cells.
    Cell,
    /// An `on …` or a `before roll`.
    Handler,
}

pub(crate) fn impact(rules: &Arc<Rules>, options: &MeasureOptions, monitor: &dyn Monitor) -> Result<Impact, Error> {
    let (players, omissions) = (players_or_default(rules, options.players)?, rules.omissions());
    let options = MeasureOptions { summary: true, ..options.clone() };
    let plan = Plan { games: 1 + omissions.len(), ..Plan::new(&options, players) };
    let has_choices = rules.traits.has(Trait::Chooses);
    let ((game, without), why) = plan.alike(has_choices, &|plan| {
        // Every change rests on this game, so it gets a whole budget, unless that would have it played better.
        let first = if has_choices { plan } else { Plan { games: 1, ..plan } };
        let game = Measures::from(measure(rules, first, monitor)?);
        without_each(rules, &omissions, &game, plan, monitor).map(|without| (game, without))
    })?;
    let why = why.or(game.simulated.then(|| "the game cannot be worked out quickly".into()));
    let notes = Vec::from_iter(why.map(|why| format!("{why}, so every game is simulated")));
    let mut removals: Vec<Removal> =
        omissions.iter().zip(without).map(|(&omission, without)| removal(rules, omission, &game, without)).collect();
    let size = |removal: &Removal| match (game.length(), removal.minutes_change) {
        (Some(_), change) => change.map_or(f64::INFINITY, f64::abs),
        // If the game may never end, what cures that matters most.
        (None, _) => -removal.minutes.unwrap_or(f64::INFINITY),
    };
    removals.sort_by(|a, b| size(b).total_cmp(&size(a)));
    Ok(Impact { players, game, rules: removals, notes })
}

/// The figures, or the fault that a roll meets.
type Remeasured = Result<Measures, String>;

fn without_each(
    rules: &Arc<Rules>,
    omissions: &[Omission],
    game: &Measures,
    plan: Plan,
    monitor: &dyn Monitor,
) -> Result<Vec<Remeasured>, Error> {
    let suits_updates = !game.simulated && plan.players == 1 && game.win == [1.0];
    let updates = if suits_updates { updates::without_each_jump(rules, monitor)? } else { vec![] };
    let left = omissions.len() - updates.iter().flatten().count();
    let mut plan = Plan { games: if rules.traits.has(Trait::Chooses) { plan.games } else { left.max(1) }, ..plan };
    if game.simulated || is_over_its_share(rules, plan, monitor)? {
        plan.method = Method::Simulate;
    }
    let states = left as u64 * game.states.max(rules.features.len() as u64 / 16);
    let is_simulated = plan.method == Method::Simulate;
    if if is_simulated { left > MOST_SIMULATED } else { states > MOST_STATES } {
        let rules = count(omissions.len(), "rule");
        return Err(Error::TooLarge(format!("this game is too large to measure again without each of {rules}")));
    }
    let may_overlap = if is_simulated { plan.is_modest() } else { game.states <= MOST_STATES_IN_PARALLEL };
    Jobs { task: TASK, count: omissions.len(), may_overlap, monitor }.run(&|index, monitor| match omissions[index] {
        Omission::Jump(jump) if let Some(&Some([turns, questions, rolls])) = updates.get(jump) => {
            let mut without = Measures { win: vec![1.0], ..Measures::default() };
            (without.turns.mean, without.minutes.mean) =
                (Some(turns), Some(plan.options.pace.minutes(rolls, questions)));
            Ok(Ok(without))
        }
        omission => match measure(&rules.without(omission), plan, monitor) {
            Err(Error::Rules(faults)) => Ok(Err(faults.iter().next().map_or("", Diagnostic::message).into())),
            figures => Ok(Ok(figures?.into())),
        },
    })
}

/// Whether a game that was solved with a whole budget is too large for its share of one. The games without each rule
/// are much like it, and each would spend its share on finding that out.
fn is_over_its_share(rules: &Arc<Rules>, plan: Plan, monitor: &dyn Monitor) -> Result<bool, Error> {
    if plan.games <= SOLVED_IN_FULL || rules.traits.has(Trait::Chooses) || plan.insists(rules) {
        return Ok(false);
    }
    match measure(rules, Plan { method: Method::Solve, ..plan }, monitor) {
        Err(Error::TooLarge(_)) => Ok(true),
        solved => solved.map(|_| false),
    }
}

fn removal(rules: &Rules, omission: Omission, game: &Measures, without: Remeasured) -> Removal {
    let span = rules.site_of(omission).span();
    let Location { file, line, .. } = Location::of(span, &rules.sources);
    let written = || abridged(&one_line(rules.sources.text(span)), 200).into_owned();
    let (kind, text) = match omission {
        Omission::Jump(index) => {
            let jump = rules.jumps[index];
            let (from, to) = (jump.from.0, jump.to.0);
            let kind =
                if jump.kind == JumpKind::Snake { RuleKind::Snake { from, to } } else { RuleKind::Ladder { from, to } };
            (kind, format!("{} {from} -> {to}", jump.kind.name()))
        }
        Omission::Body(_) => (RuleKind::Cell, format!("cell {}", written())),
        Omission::Handler(..) => (RuleKind::Handler, written()),
    };
    let (without, fault) = match without {
        Ok(without) => (without, None),
        Err(fault) => (Measures { simulated: game.simulated, ..Measures::default() }, Some(fault)),
    };
    let (length, time) = (without.length(), without.time());
    let [change, time_change] =
        [length.zip(game.length()), time.zip(game.time())].map(|both| both.map(|(without, with)| without.less(with)));
    let (value, error) = (|figure: Estimate| figure.value, |figure: Estimate| figure.error);
    Removal {
        kind,
        text,
        file,
        line,
        mean: length.map(value),
        mean_std_error: length.and_then(error),
        change: change.map(value),
        std_error: change.and_then(error),
        minutes: time.map(value),
        minutes_std_error: time.and_then(error),
        minutes_change: time_change.map(value),
        minutes_change_std_error: time_change.and_then(error),
        within_noise: time_change.is_some_and(Estimate::is_noise),
        time_change,
        games: without.games,
        win: without.win,
        win_std_error: without.win_std_error,
        endless: without.endless,
        fault,
        simulated: without.simulated,
    }
}
