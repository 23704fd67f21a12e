//! Proves that a game can be played to its end, by exploring its real states with the engine.
//!
//! Only what was proved is reported. Past the budget, the report says what was left open, and that is no fault.

mod blockage;
mod blocked;
mod cures;
mod findings;
mod patterns;
mod survey;
mod thrown;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Level, count};
use crate::engine::{Engine, Seat};
use crate::explore::{Budget, Monitor, Shortcut};
use crate::ir::{Rules, Trait};
use cures::Cures;
use survey::{Coverage, Survey};

/// The most places that one diagnostic points at.
const MOST_LABELS: usize = 6;

/// The numbers of players to check for.
type Tables = RangeInclusive<usize>;

/// How much of a game to explore.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few hundredths of a second at most: before play, and while typing.
    Quick,
    /// A few seconds at most.
    Full,
}

impl Effort {
    pub fn budget(self, monitor: &dyn Monitor) -> Budget<'_> {
        match self {
            Effort::Quick => Budget { work: 6_000_000, states: 200_000, monitor },
            Effort::Full => Budget { work: 200_000_000, states: 4_000_000, monitor },
        }
    }
}

/// What [`Game::check`](crate::Game::check) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Verdict {
    /// Errors and warnings.
    pub diagnostics: Diagnostics,
    /// What was left unproved because the game is too large, in sentences.
    pub unproved: Vec<String>,
    /// The numbers of players whose games were explored to the end.
    pub(crate) proved: Vec<usize>,
}

impl Verdict {
    /// With nothing explored.
    pub(crate) fn of(diagnostics: Diagnostics) -> Verdict {
        Verdict { diagnostics, unproved: vec![], proved: vec![] }
    }
}

/// The faults that show only in play, together with those that are `known` already.
pub(crate) fn check(rules: &Arc<Rules>, known: &[Diagnostic], effort: Effort, monitor: &dyn Monitor) -> Verdict {
    let (fewest, most) = rules.settings.players.clone().into_inner();
    let tables = if fewest == 1 && most > 1 && rules.traits.company_matters() { 1..=2 } else { fewest..=fewest };
    check_tables(rules, known, tables, effort.budget(monitor))
}

/// As [`check`], for these numbers of players.
pub(crate) fn check_tables(rules: &Arc<Rules>, known: &[Diagnostic], tables: Tables, budget: Budget) -> Verdict {
    let trial = |rules: &Arc<Rules>| {
        Prover::new(rules, Effort::Quick.budget(budget.monitor)).prove(tables.clone(), &mut Cures::new(rules, None))
    };
    let mut prover = Prover::new(rules, budget);
    let mut found = prover.prove(tables.clone(), &mut Cures::new(rules, Some(&trial)));
    rules.lint_levels.apply(&mut found);
    Verdict { diagnostics: Diagnostics::new(rules.sources.clone(), [known, &found].concat()), ..prover.verdict }
}

fn left_open(rules: &Rules, players: usize, explored: usize) -> String {
    let extent = match explored {
        0 | 1 => "is too large to explore;".into(),
        _ => format!("is too large to explore whole; past its first {},", count(explored, "state")),
    };
    let hint = crate::fault::put_back_hint(rules);
    let game = format!("the game for {}", count(players, "player"));
    format!("{game} {extent} cycles, bad arithmetic and dead ends are not ruled out{hint}")
}

struct Prover<'a> {
    rules: &'a Arc<Rules>,
    budget: Budget<'a>,
    verdict: Verdict,
}

impl<'a> Prover<'a> {
    fn new(rules: &'a Arc<Rules>, budget: Budget<'a>) -> Self {
        Prover { rules, budget, verdict: Verdict::of(Diagnostics::default()) }
    }

    fn prove(&mut self, tables: Tables, cures: &mut Cures) -> Vec<Diagnostic> {
        let rules = self.rules;
        let mut found = patterns::impossible_patterns(rules, self.budget, cures);
        let mut coverage = Coverage::new(rules);
        let (mut is_complete, mut has_faults) = (true, false);
        let mut findings = findings::Findings::default();
        for players in tables.clone() {
            let survey = match Shortcut::OneAtATime.carries(rules, players) {
                true => self.survey_one_for_all(players, &mut coverage),
                false => self.survey(Engine::new(rules, players), &mut coverage),
            };
            match survey.is_complete {
                true => self.verdict.proved.push(players),
                false => self.verdict.unproved.push(left_open(rules, players, survey.states)),
            }
            is_complete &= survey.is_complete;
            has_faults |= !survey.faults.is_empty();
            findings.add(rules, players, survey, cures);
        }
        // A cell that these tables never reach may be reached at another, or lie beyond a fault.
        let covers_every_table = !rules.traits.company_matters() || tables == rules.settings.players;
        let is_noise =
            findings.has(Code::UnreachableGoal) && rules.lint_levels.of(Code::UnreachableGoal) != Level::Allow;
        let coverage = (is_complete && covers_every_table && !has_faults && !is_noise).then_some(&coverage);
        let never_run = patterns::unreachable_counts(rules, coverage, &found, cures);
        found.extend(never_run);
        found.extend(coverage.into_iter().flat_map(|coverage| findings::unreachable_cells(rules, coverage)));
        found.extend(findings.diagnostics);
        found
    }

    fn survey(&mut self, engine: Engine, coverage: &mut Coverage) -> Survey {
        survey::survey(engine, &mut self.budget, coverage)
    }

    /// Players who cannot affect each other are sound together if each is sound alone. If one is not, the whole table
    /// is explored after all, since lints and witnesses describe the table.
    fn survey_one_for_all(&mut self, players: usize, coverage: &mut Coverage) -> Survey {
        let seats = if self.rules.traits.has(Trait::ReadsSeat) { players } else { 1 };
        let mut lone: Vec<Survey> = vec![];
        while lone.len() < seats && lone.last().is_none_or(|last| last.is_complete) {
            lone.push(self.survey(Engine::alone(self.rules, Seat(lone.len() as u32)), coverage));
        }
        let is_sound = |survey: &Survey| survey.faults.is_empty() && survey.dead_end.is_none() && survey.draw.is_none();
        let one_finishes = lone.iter().any(|survey| survey.reaches_goal);
        if lone.iter().all(|survey| is_sound(survey) && survey.reaches_goal == one_finishes) {
            let states = lone.iter().map(|survey| survey.states).sum();
            return Survey { states, ..lone.pop().expect("there is a first seat") };
        }
        let table = self.survey(Engine::new(self.rules, players), &mut Coverage::new(self.rules));
        match lone.pop() {
            Some(alone) if seats == 1 && !table.is_complete => {
                table.completed_by(alone, &Engine::new(self.rules, players))
            }
            _ => table,
        }
    }
}
