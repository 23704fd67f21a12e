//! Decides whether a game's arithmetic, cycles and endings are sound, for each number of players.
//!
//! A claim is proved by an argument that needs no states of the table, or else by a walk of them all. What is still open
//! is tried on random games. A fault is reported only with the rolls that lead to it.

mod blockage;
mod blocked;
mod cures;
mod cycles;
mod endings;
mod findings;
mod passes;
mod patterns;
mod prover;
mod reliance;
mod survey;
mod thrown;
mod trials;
mod verdict;

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::explore::Monitor;
use crate::ir::Rules;
use cures::Cures;
use prover::Prover;
pub(crate) use prover::{Effort, LONG_WALK, TRIAL_WORK, is_hopeless};
pub(crate) use trials::{ROLL_WORK, longest_trial};
use verdict::Tables;
pub use verdict::Verdict;

/// The most places that one diagnostic points at.
const MOST_LABELS: usize = 6;
/// Larger tables are checked only if they are asked for, or no smaller one may play.
const MOST_PLAYERS: usize = 6;

/// The faults that show only in play, together with those that are `known` already.
pub(crate) fn check(rules: &Arc<Rules>, known: &[Diagnostic], effort: Effort, monitor: &dyn Monitor) -> Verdict {
    let (fewest, most) = rules.settings.players.clone().into_inner();
    check_tables(rules, known, fewest..=most.min(MOST_PLAYERS).max(fewest), effort, monitor)
}

/// As [`check`], for these numbers of players.
pub(crate) fn check_tables(
    rules: &Arc<Rules>,
    known: &[Diagnostic],
    tables: Tables,
    effort: Effort,
    monitor: &dyn Monitor,
) -> Verdict {
    let trial = |rules: &Arc<Rules>| {
        Prover::new(rules, tables.clone(), Effort::Quick, monitor).prove(&mut Cures::new(rules, None))
    };
    let mut prover = Prover::new(rules, tables.clone(), effort, monitor);
    let mut found = prover.prove(&mut Cures::new(rules, Some(&trial)));
    rules.lint_levels.apply(&mut found);
    let diagnostics = Diagnostics::new(rules.sources.clone(), [known, &found].concat());
    Verdict::new(diagnostics, &tables, &prover.open, prover.findings.stuck_at, crate::fault::put_back_hint(rules))
}

#[cfg(test)]
mod soundness;
