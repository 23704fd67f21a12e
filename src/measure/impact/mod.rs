//! What each rule does to a game: the game is measured again without it.

mod updates;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;
use serde::Serialize;

use super::{MeasureOptions, Measures, Method, Plan, measure};
use crate::diagnostic::{Diagnostic, Location, count};
use crate::error::Error;
use crate::explore::Monitor;
use crate::figures::Mean;
use crate::ir::{JumpKind, Omission, Rules, Trait};
use crate::play::players_or_fewest;
use crate::source::{abridged, one_line};

/// For all the games that are worked out one by one, in states: a few minutes.
const MOST_STATES: u64 = 100_000_000;
/// Games with more states are worked out one at a time, since each may take much memory, and both cores.
const MOST_STATES_IN_PARALLEL: u64 = 200_000;
const MOST_SIMULATED: usize = 2000;

/// A game, and the same without each of its rules.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Impact {
    /// How many play.
    pub players: usize,
    /// With all its rules.
    #[serde(flatten)]
    pub game: Measures,
    /// From the one that changes the mean length most. Those that the game needs in order to end come first.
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
    /// That less the mean with it.
    pub change: Option<f64>,
    /// The standard error of the change, if either game is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_error: Option<f64>,
    /// The mean minutes without it.
    pub minutes: Option<f64>,
    /// Each seat's chance of rank 1 without it.
    pub win: Vec<f64>,
    /// The chance that the game never ends without it; or the share of the games that were cut off.
    pub endless: f64,
    /// What goes wrong without it, if a roll then meets a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
    /// Whether the figures are from games played at random.
    pub simulated: bool,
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
    let (players, omissions) = (players_or_fewest(rules, options.players)?, rules.omissions());
    let options = MeasureOptions { summary: true, ..options.clone() };
    let plan = Plan { games: 1 + omissions.len(), ..Plan::new(&options, players) };
    let ((game, without), why) = plan.alike(rules.traits.has(Trait::Chooses), &|plan| {
        let game = Measures::from(measure(rules, plan, monitor)?);
        without_each(rules, &omissions, &game, plan, monitor).map(|without| (game, without))
    })?;
    let why = why.or(game.simulated.then(|| "the game cannot be worked out".into()));
    let notes = Vec::from_iter(why.map(|why| format!("{why}, so every game is simulated")));
    let mut removals: Vec<Removal> =
        omissions.iter().zip(without).map(|(&omission, without)| removal(rules, omission, &game, without)).collect();
    let size = |removal: &Removal| match (game.length(), removal.change) {
        (Some(_), change) => change.map_or(f64::INFINITY, f64::abs),
        // If the game may never end, what cures that matters most.
        (None, _) => -removal.mean.unwrap_or(f64::INFINITY),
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
    let states = left as u64 * game.states.max(rules.features.len() as u64 / 16);
    if if game.simulated { left > MOST_SIMULATED } else { states > MOST_STATES } {
        let rules = count(omissions.len(), "rule");
        return Err(Error::TooLarge(format!("this game is too large to measure again without each of {rules}")));
    }
    let plan = if game.simulated { Plan { method: Method::Simulate, ..plan } } else { plan };
    let may_overlap = !game.simulated && game.states <= MOST_STATES_IN_PARALLEL;
    in_parallel(omissions.len(), may_overlap, monitor, &|index, monitor| match omissions[index] {
        Omission::Jump(jump) if let Some(&Some([turns, rolls])) = updates.get(jump) => {
            let minutes = plan.options.pace.minutes(&Mean { mean: Some(rolls) });
            let mut without = Measures { win: vec![1.0], minutes, ..Measures::default() };
            without.turns.mean = Some(turns);
            Ok(Ok(without))
        }
        omission => match measure(&rules.without(omission), plan, monitor) {
            Err(Error::Rules(faults)) => Ok(Err(faults.iter().next().map_or("", Diagnostic::message).into())),
            figures => Ok(Ok(figures?.into())),
        },
    })
}

/// One of several numbered jobs. Its monitor shows the progress of them all.
type Job<'a, T> = dyn Fn(usize, &dyn Monitor) -> Result<T, Error> + Sync + 'a;

/// The result of each job, in order; or the first error. They share the cores if they `may_overlap`.
fn in_parallel<T: Send>(jobs: usize, may_overlap: bool, monitor: &dyn Monitor, job: &Job<T>) -> Result<Vec<T>, Error> {
    let (done, first_failed) = (AtomicU64::new(0), AtomicUsize::new(jobs));
    let of_all = |_, _, _| monitor.keep_going("trying each rule", done.load(Relaxed), Some(jobs as u64));
    let run = |index| {
        let is_wanted = index < first_failed.load(Relaxed) && of_all("", 0, None);
        let result = if is_wanted { job(index, &of_all) } else { Err(Error::Cancelled) };
        done.fetch_add(1, Relaxed);
        result.inspect_err(|_| _ = first_failed.fetch_min(index, Relaxed))
    };
    // In the shared pool these long jobs would hold up other callers' short ones.
    match may_overlap.then(|| rayon::ThreadPoolBuilder::new().build()) {
        Some(Ok(pool)) => pool.install(|| (0..jobs).into_par_iter().map(run).collect::<Vec<_>>()).into_iter().collect(),
        _ => (0..jobs).map(run).collect(),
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
    let both = without.length().zip(game.length());
    Removal {
        kind,
        text,
        file,
        line,
        mean: without.length().map(|length| length.value),
        change: both.map(|(without, with)| without.value - with.value),
        std_error: both.and_then(|(without, with)| without.error_from(with)),
        minutes: without.length().and(without.minutes.mean),
        win: without.win,
        endless: without.endless,
        fault,
        simulated: without.simulated,
    }
}
