//! What each rule does to a game: the game is measured again without it.

mod updates;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;

use super::compare::{Gauge, MeasureOptions, Measures};
use super::figures::Mean;
use super::players_or_fewest;
use crate::diagnostic::{Location, count};
use crate::error::Error;
use crate::explore::Monitor;
use crate::ir::{JumpKind, Omission, Rules};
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
    let mut gauge = Gauge::new(options, players, 1 + omissions.len());
    gauge.analysis.summary = true;
    let worked_out = gauge.measure(rules, monitor).and_then(|game| {
        let without =
            if game.simulated { None } else { Some(work_out_each(rules, &omissions, &game, &gauge, monitor)?) };
        Ok((game, without))
    });
    let mut notes = vec![];
    let (game, without) = match worked_out {
        Err(Error::TooLarge(why)) if gauge.would_change_play(rules) => {
            notes.push(format!("{why}, so every game is simulated"));
            (gauge.sample(rules, monitor)?, None)
        }
        Ok((game, None)) => {
            notes.push("the game cannot be worked out, so every game is simulated".into());
            (game, None)
        }
        worked_out => worked_out?,
    };
    let without = match without {
        Some(without) => without,
        None if omissions.len() > MOST_SIMULATED => return Err(too_many(omissions.len())),
        None => in_parallel(omissions.len(), false, monitor, |index| {
            or_fault(gauge.sample(&rules.without(omissions[index]), &within(monitor, index, omissions.len())))
        })?,
    };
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

fn or_fault(measured: Result<Measures, Error>) -> Result<Remeasured, Error> {
    match measured {
        Err(Error::Rules(faults)) => Ok(Err(faults.list.first().map_or(String::new(), |fault| fault.message.clone()))),
        measured => measured.map(Ok),
    }
}

fn too_many(rules: usize) -> Error {
    Error::TooLarge(format!("this game is too large to measure again without each of {}", count(rules, "rule")))
}

/// For one of several jobs, which shows the progress of them all.
fn within(monitor: &dyn Monitor, done: usize, jobs: usize) -> impl Monitor {
    move |_, _, _| monitor.keep_going("trying each rule", done as u64, Some(jobs as u64))
}

fn work_out_each(
    rules: &Arc<Rules>,
    omissions: &[Omission],
    game: &Measures,
    gauge: &Gauge,
    monitor: &dyn Monitor,
) -> Result<Vec<Remeasured>, Error> {
    let suits_updates = gauge.players() == 1 && game.win == [1.0];
    let updates = if suits_updates { updates::without_each_jump(rules, monitor)? } else { vec![] };
    let left = omissions.len() - updates.iter().flatten().count();
    if left as u64 * game.cost.max(rules.features.len() as u64 / 16) > MOST_STATES {
        return Err(too_many(omissions.len()));
    }
    in_parallel(omissions.len(), game.cost <= MOST_STATES_IN_PARALLEL, monitor, |index| match omissions[index] {
        Omission::Jump(jump) if let Some(&Some([turns, rolls])) = updates.get(jump) => {
            let minutes = gauge.analysis.pace.minutes(&Mean { mean: Some(rolls) });
            let mut without = Measures { win: vec![1.0], minutes, ..Measures::default() };
            without.turns.mean = Some(turns);
            Ok(Ok(without))
        }
        omission => or_fault(gauge.measure(&rules.without(omission), &within(monitor, index, omissions.len()))),
    })
}

/// The result of each job, in order; or the first error. They share the cores if they `may_overlap`.
fn in_parallel<T: Send>(
    jobs: usize,
    may_overlap: bool,
    monitor: &dyn Monitor,
    job: impl Fn(usize) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = vec![];
        while let index = next.fetch_add(1, Relaxed)
            && index < jobs
        {
            let result =
                if within(monitor, index, jobs).keep_going("", 0, None) { job(index) } else { Err(Error::Cancelled) };
            next.fetch_max(if result.is_err() { jobs } else { 0 }, Relaxed);
            done.push((index, result));
        }
        done
    };
    let threads = if may_overlap { std::thread::available_parallelism().map_or(1, usize::from).min(jobs) } else { 1 };
    let mut done = std::thread::scope(|scope| {
        let helpers: Vec<_> =
            (1..threads).filter_map(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
        let mut done = work();
        helpers
            .into_iter()
            .for_each(|helper| done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))));
        done
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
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
