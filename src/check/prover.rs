//! Which method is used for which table, and how much work each gets.

use std::sync::Arc;

use super::cures::Cures;
use super::findings::{self, Findings};
use super::survey::{Coverage, Survey, survey};
use super::verdict::{Claim, Open, Tables};
use super::{cycles, endings, patterns, trials};
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::engine::{Engine, Seat};
use crate::explore::{Budget, Monitor, Shortcut};
use crate::ir::{Rules, Tracer, Trait};

/// A walk of a few hundredths of a second, and one of a few seconds: their work and their states.
const SHORT_WALK: (u64, usize) = (6_000_000, 200_000);
pub(crate) const LONG_WALK: (u64, usize) = (200_000_000, 4_000_000);
/// For the random games of all tables together: about a third of a second.
pub(crate) const TRIAL_WORK: u64 = 30_000_000;
/// One step of the tracer takes about as long as so much of the engine's work.
const TRACING_WORK: u64 = 8;

/// How much work a check may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A few hundredths of a second at most, and no random games: before play, and while typing.
    Quick,
    /// A few seconds at most.
    Full,
}

pub(super) struct Prover<'a> {
    rules: &'a Arc<Rules>,
    tables: Tables,
    effort: Effort,
    /// What is left for walks, and for arguments.
    walking: Budget<'a>,
    arguing: Budget<'a>,
    /// What the arguments leave open for the largest table.
    open_for_the_largest: Option<Vec<Claim>>,
    /// The whole game of each seat alone, as far as it has been needed.
    lone: Vec<Survey>,
    /// Some table was too large to walk, so the next is too.
    is_outgrown: bool,
    /// Every table so far has been walked to its end, so `coverage` is all that can run there.
    is_all_walked: bool,
    coverage: Coverage,
    pub findings: Findings,
    pub open: Vec<Open>,
}

impl<'a> Prover<'a> {
    pub fn new(rules: &'a Arc<Rules>, tables: Tables, effort: Effort, monitor: &'a dyn Monitor) -> Self {
        let (work, states) = if effort == Effort::Full { LONG_WALK } else { SHORT_WALK };
        Prover {
            rules,
            effort,
            walking: Budget { work, states, monitor },
            arguing: Budget { work: work / 2, states, monitor },
            open_for_the_largest: None,
            lone: vec![],
            is_outgrown: false,
            // A cell that these tables never reach may be reached at another.
            is_all_walked: !rules.traits.company_matters() || tables == rules.settings.players,
            tables,
            coverage: Coverage::new(rules),
            findings: Findings::default(),
            open: vec![],
        }
    }

    pub fn prove(&mut self, cures: &mut Cures) -> Vec<Diagnostic> {
        let rules = self.rules;
        let mut found = patterns::impossible_patterns(rules, self.walking, cures);
        for players in self.tables.clone() {
            match self.open.last() {
                _ if players == *self.tables.start() || rules.traits.company_matters() => self.decide(players, cures),
                // Each goes through the same game as at the first table.
                Some(open) => self.open.push(Open { players, claims: open.claims.clone(), games: 0 }),
                None => {}
            }
        }
        self.open.retain_mut(|open| {
            open.claims.retain(|&claim| !self.findings.refute(claim));
            !open.claims.is_empty()
        });
        let is_noise =
            self.findings.has(Code::UnreachableGoal) && rules.lint_levels.of(Code::UnreachableGoal) != Level::Allow;
        // A cell may lie beyond a fault.
        let coverage = (self.is_all_walked && !self.findings.has_faults() && !is_noise).then_some(&self.coverage);
        let never_run = patterns::unreachable_counts(rules, coverage, &found, cures);
        found.extend(never_run);
        found.extend(coverage.into_iter().flat_map(|coverage| findings::unreachable_cells(rules, coverage)));
        found.extend(self.findings.diagnostics.iter().cloned());
        found
    }

    fn decide(&mut self, players: usize, cures: &mut Cures) {
        let rules = self.rules;
        if self.findings.has_a_runaway_roll() {
            return self.open.push(Open { players, claims: Claim::ALL.into(), games: 0 });
        }
        // To walk one piece costs no more than to argue about it, and decides the lints too.
        let walks_first = are_apart(rules, players) && rules.settings.pieces == 1;
        let mut claims = if walks_first { Claim::ALL.into() } else { self.left_open(players) };
        if self.walk(players, &claims, cures) {
            return;
        }
        self.is_all_walked = false;
        if self.findings.has_a_runaway_roll() {
            return self.decide(players, cures);
        }
        if walks_first {
            claims = self.left_open(players);
        }
        let is_open = claims.iter().any(|&claim| !self.findings.refute(claim));
        let mut games = 0;
        if self.effort == Effort::Full && (is_open || self.seeks_a_witness(players)) {
            let tables = if rules.traits.company_matters() { self.tables.clone().count() as u64 } else { 1 };
            let budget = Budget { work: TRIAL_WORK / if is_open { tables } else { 16 }, ..self.walking };
            let found;
            (found, games) = trials::try_games(rules, players, self.seeks(Code::FreePass), budget);
            // If nobody won, the dead end may be the start, which has a lint of its own.
            let is_a_dead_end = found.reaches_goal || rules.lint_levels.of(Code::UnreachableGoal) == Level::Deny;
            let found = Survey { reaches_goal: is_a_dead_end || rules.traits.has(Trait::LimitsRounds), ..found };
            self.findings.add(rules, players, found, cures);
        }
        self.open.extend((!claims.is_empty()).then_some(Open { players, claims, games }));
    }

    /// The claims that no argument proves.
    fn left_open(&mut self, players: usize) -> Vec<Claim> {
        // More players only add to what can happen, unless the rules count them.
        if !counts_players(self.rules) {
            let largest = self
                .open_for_the_largest
                .take()
                .unwrap_or_else(|| argue(self.rules, *self.tables.end(), &mut self.arguing));
            let largest = self.open_for_the_largest.insert(largest);
            if largest.is_empty() || players == *self.tables.end() || !self.rules.traits.company_matters() {
                return largest.clone();
            }
        }
        argue(self.rules, players, &mut self.arguing)
    }

    /// Walks a table as far as that may tell something. Returns whether it got to the end.
    fn walk(&mut self, players: usize, claims: &[Claim], cures: &mut Cures) -> bool {
        let is_small = self.is_small(players);
        let is_wanted = |prover: &Self, is_long: bool| {
            let has_a_gap = prover.is_all_walked && prover.coverage.has_a_gap(prover.rules);
            claims.iter().any(|&claim| !prover.findings.refute(claim))
                || (is_small || !is_long) && (has_a_gap || prover.seeks_a_witness(players))
        };
        if !is_wanted(self, false) {
            return false;
        }
        let (work, states) = SHORT_WALK;
        let work = if self.effort == Effort::Full { work } else { work.min(self.walking.work) };
        let mut found = self.survey(players, Budget { work, states, ..self.walking });
        if !found.is_complete && self.effort == Effort::Full && is_wanted(self, true) {
            self.is_outgrown |= is_hopeless(self.rules, players) || self.findings.has_faults();
            if !self.is_outgrown {
                found = self.survey(players, self.walking);
                self.is_outgrown = !found.is_complete;
            }
        }
        let is_complete = found.is_complete;
        self.findings.add(self.rules, players, found, cures);
        is_complete
    }

    /// Whether a lint that only a game can show is possible, is wanted and has yet to be found.
    fn seeks(&self, lint: Code) -> bool {
        let traits = &self.rules.traits;
        let is_possible = match lint {
            Code::FreePass => self.coverage.watches_picks,
            _ => traits.has(Trait::Eliminates) || !traits.endless_holds.is_empty(),
        };
        is_possible && self.rules.lint_levels.of(lint) != Level::Allow && !self.findings.has(lint)
    }

    /// Whether it is one of the two smallest tables.
    fn is_small(&self, players: usize) -> bool {
        players <= self.tables.start() + 1
    }

    /// A table of more than two has seldom one of its own, unless the rules count the players.
    fn seeks_a_witness(&self, players: usize) -> bool {
        (self.is_small(players) || counts_players(self.rules))
            && (self.seeks(Code::Stalemate) || self.seeks(Code::FreePass))
    }

    fn survey(&mut self, players: usize, mut budget: Budget) -> Survey {
        let before = budget.work;
        let found = match are_apart(self.rules, players) {
            true => self.survey_one_for_all(players, &mut budget),
            false => survey(Engine::new(self.rules, players), false, &mut budget, &mut self.coverage),
        };
        let _ = self.walking.spend(before - budget.work);
        found
    }

    /// Players who cannot affect each other are sound together if each is sound alone. If one is not, the whole table
    /// is explored after all, since lints and witnesses describe the table.
    fn survey_one_for_all(&mut self, players: usize, budget: &mut Budget) -> Survey {
        let rules = self.rules;
        let seats = if rules.traits.has(Trait::ReadsSeat) { players } else { 1 };
        self.lone.retain(|survey| survey.is_complete);
        while self.lone.len() < seats && self.lone.last().is_none_or(|last| last.is_complete) {
            let alone = Engine::alone(rules, Seat(self.lone.len() as u32));
            self.lone.push(survey(alone, false, budget, &mut self.coverage));
        }
        let last = self.lone[self.lone.len() - 1].clone();
        if players == 1 {
            return last;
        }
        let one_finishes = self.lone.iter().any(|survey| survey.reaches_goal);
        let is_sound = |survey: &Survey| {
            let has_a_lint = survey.draw.is_some() && self.seeks(Code::Stalemate)
                || survey.free_pass.is_some() && self.seeks(Code::FreePass);
            survey.faults.is_empty() && survey.dead_end.is_none() && survey.reaches_goal == one_finishes && !has_a_lint
        };
        if self.lone.iter().all(is_sound) {
            return Survey { draw: None, free_pass: None, ..last };
        }
        let table = survey(Engine::new(rules, players), false, budget, &mut Coverage::new(rules));
        if seats == 1 && !table.is_complete { table.completed_by(last, &Engine::new(rules, players)) } else { table }
    }
}

/// Whether each player's game can be walked alone.
fn are_apart(rules: &Rules, players: usize) -> bool {
    players == 1 || Shortcut::OneAtATime.carries(rules, players)
}

fn counts_players(rules: &Rules) -> bool {
    rules.traits.has_any(&[Trait::ReadsSeat, Trait::CountsSeats])
}

/// The claims that are left open for a table, without a walk of its states.
pub(super) fn argue(rules: &Arc<Rules>, players: usize, budget: &mut Budget) -> Vec<Claim> {
    let work = budget.work / TRACING_WORK / 2;
    let mut tracer = Tracer::new(rules, players..=players, work);
    let arithmetic = tracer.as_ref().is_some_and(|tracer| tracer.ranges.rule_out_bad_arithmetic());
    let cycles = tracer.as_mut().is_some_and(|tracer| cycles::rules_out_cycles(rules, tracer));
    let _ = budget.spend((work - tracer.map_or(0, |tracer| tracer.work_left)) * TRACING_WORK);
    let proved = [arithmetic, cycles, endings::can_always_end(rules, players, budget)];
    Claim::ALL.into_iter().zip(proved).filter(|&(_, is_proved)| !is_proved).map(|(claim, _)| claim).collect()
}

/// Whether the ways in which the pieces and the cards can lie are far more than a walk has room for.
pub(crate) fn is_hopeless(rules: &Rules, players: usize) -> bool {
    let cells = rules.features.len() as f64;
    let of_one: f64 = (0..rules.settings.pieces).map(|piece| (cells + piece as f64) / (1.0 + piece as f64)).product();
    let decks = rules.decks.iter().filter(|deck| deck.runs_down() && rules.traits.has(Trait::CountsCards));
    let cards: f64 = decks.flat_map(|deck| &deck.kinds).map(|kind| 1.0 + f64::from(kind.copies)).product();
    let players = if are_apart(rules, players) { 1 } else { players };
    of_one.powi(players as i32) * players as f64 * cards > 2.0 * LONG_WALK.1 as f64
}
