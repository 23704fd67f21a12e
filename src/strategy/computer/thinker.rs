//! Makes one choice in the way of a skill, at a table or in a simulation.

use std::cell::Cell;
use std::sync::Arc;

use super::estimator::Estimator;
use super::ply::{RollWeigher, WorkLeft};
use super::search::{RollSearch, Spent};
use super::solved_game::SolvedGame;
use crate::engine::{Engine, State};
use crate::error::{Error, unless_cancelled};
use crate::explore::{Budget, Monitor, RollResult, Weighing, Worth};
use crate::ir::{Rules, Trait};
use crate::script::Script;
use crate::strategy::chooser::{EQUAL_LEADS, Preference, lead};
use crate::strategy::skill::{MOST_SOLVED_PLAYERS, Skill, check_solvable};

/// What `greedy` may spend on listing the rest of a roll, and on sampling it if that is not enough.
const ROLL_WORK: u64 = 3_000_000;
const MOST_PLIES: usize = 12;

/// How much `strong` may work, once to solve the game and else on each choice.
#[derive(Clone, Copy)]
pub(crate) struct WorkLimits {
    pub(super) solving: u64,
    /// The table's game is known to be too large, so only a lone player's is solved.
    pub(super) is_too_large: bool,
    /// For the rest of the roll itself, and again for a sample of it.
    pub(super) listing: u64,
    pub(super) searching: u64,
    /// For `best`, in place of the default.
    pub(super) max_states: Option<usize>,
}

impl WorkLimits {
    /// Somebody is waiting for each choice, the first included.
    pub const AT_A_TABLE: WorkLimits = WorkLimits {
        solving: 8_000_000,
        is_too_large: false,
        listing: ROLL_WORK,
        searching: 2_000_000,
        max_states: None,
    };
    /// A few seconds are soon made up for over thousands of games.
    pub const IN_BULK: WorkLimits =
        WorkLimits { solving: 300_000_000, is_too_large: false, listing: 100_000, searching: 10_000, max_states: None };

    /// No more solving than this.
    pub fn within(self, work: Option<u64>, is_too_large: bool) -> WorkLimits {
        WorkLimits { solving: work.map_or(self.solving, |work| work.min(self.solving)), is_too_large, ..self }
    }

    fn budget(self, monitor: &dyn Monitor) -> Budget<'_> {
        Budget { work: self.solving, states: (self.solving / 100) as usize, monitor }
    }
}

/// What is worked out once for a table, and shared.
pub(crate) struct Preparation {
    pub(super) rules: Arc<Rules>,
    pub(super) players: usize,
    pub(super) solved_game: Option<SolvedGame>,
    estimator: Estimator,
    limits: WorkLimits,
}

impl Preparation {
    /// For these skills, one for each seat. Beside a fixed skill, `best` is the best reply to it.
    pub fn new(
        rules: &Arc<Rules>,
        skills: &[Skill],
        limits: WorkLimits,
        monitor: &dyn Monitor,
    ) -> Result<Preparation, Error> {
        let (players, quick) = (skills.len(), limits.budget(monitor));
        let needs = |skill| skills.contains(&skill) && rules.traits.has(Trait::Chooses);
        let solve = |preferences: &[Option<Preference>], budget| SolvedGame::solve(rules, preferences, budget);
        let mut solved_game = None;
        if needs(Skill::Best) {
            check_solvable(players)?;
            let preferences: Vec<_> = skills.iter().copied().map(Preference::of).collect();
            solved_game = Some(solve(&preferences, Budget::for_solving(limits.max_states, monitor))?);
        } else if needs(Skill::Strong) && players <= MOST_SOLVED_PLAYERS && !limits.is_too_large {
            // Being too large or at fault is no reason not to play.
            solved_game = unless_cancelled(solve(&vec![None; players], quick))?;
        }
        let mut alone = None;
        // Against a limit on rounds, a lone player must finish where a table only compares progress.
        if needs(Skill::Strong) && solved_game.is_none() && players > 1 && !rules.traits.has(Trait::LimitsRounds) {
            alone = unless_cancelled(solve(&[None], quick))?.map(|solved_game| (solved_game, Engine::new(rules, 1)));
        }
        let estimator = Estimator::new(rules, alone);
        Ok(Preparation { rules: rules.clone(), players, solved_game, estimator, limits })
    }
}

/// What the worths of some options are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ScoreKind {
    Lead,
    SolvedGame,
    Search,
}

pub(crate) struct Thinker {
    pub(super) plan: Arc<Preparation>,
    plies: Vec<RollWeigher>,
    table: Engine,
    alone: State,
    /// What each option of the latest choice is worth.
    pub(super) options: Vec<Worth>,
    /// All that has been done.
    pub work: u64,
}

impl Thinker {
    pub fn new(plan: Arc<Preparation>) -> Thinker {
        let (table, alone) = (Engine::new(&plan.rules, plan.players), Engine::new(&plan.rules, 1).state().clone());
        Thinker { plan, plies: vec![RollWeigher::new(table.clone())], table, alone, options: vec![], work: 0 }
    }

    /// The index of the option to take, among the `open` ones that follow `so_far` in the roll from a state.
    pub fn choose(&mut self, skill: Skill, from: &State, so_far: &mut Script, open: usize) -> usize {
        let margin = if self.weigh(skill, from, so_far, open) == ScoreKind::Lead { EQUAL_LEADS } else { 0.0 };
        (1..open.min(self.options.len()))
            .fold(0, |best, next| if self.options[next].beats(self.options[best], margin) { next } else { best })
    }

    pub(super) fn weigh(&mut self, skill: Skill, from: &State, so_far: &mut Script, open: usize) -> ScoreKind {
        let Thinker { plan, plies, table, alone, options, work } = self;
        let (mover, mut meter) = (from.mover(), WorkCounter(work));
        if skill == Skill::Greedy {
            let before = lead(from, mover);
            let gain = |outcome: &RollResult| Some((lead(outcome.state, mover) - before) as f64);
            let score = |outcome: &RollResult| gain(outcome).map(Worth::of);
            if !meter.run(ROLL_WORK, |left| keep(plies[0].weigh(from, so_far, EQUAL_LEADS, left, score), options)) {
                *options = meter.run(ROLL_WORK, |left| plies[0].sample(from, (so_far, open), left, gain));
            }
            return ScoreKind::Lead;
        }
        if let Some(solved_game) = &plan.solved_game {
            let score = |outcome: &RollResult| solved_game.score(mover, outcome);
            if meter.run(u64::MAX, |left| keep(plies[0].weigh(from, so_far, 0.0, left, score), options)) {
                return ScoreKind::SolvedGame;
            }
        }
        let mut search = RollSearch::new(&plan.estimator, table.referee(), from, alone);
        let (began, mut last_cost, mut first_sight) = (*meter.0, 0, vec![]);
        for depth in 0..MOST_PLIES {
            plies.resize_with(plies.len().max(depth + 1), || RollWeigher::new(table.clone()));
            let (ply, deeper) = plies[..=depth].split_first_mut().expect("there is a first ply");
            let before = *meter.0;
            let is_whole = meter.run(if depth == 0 { plan.limits.listing } else { plan.limits.searching }, |left| {
                let score = |outcome: &RollResult| search.worth(outcome, deeper, Spent::default(), left).map(Worth::of);
                keep(ply.weigh(from, so_far, 0.0, left, score), options)
            });
            if !is_whole && depth == 0 {
                *options = meter.run(plan.limits.listing, |left| {
                    ply.sample(from, (so_far, open), left, |outcome| {
                        search.worth(outcome, &mut [], Spent::default(), left)
                    })
                });
                break;
            }
            // Putting the rivals' rolls off past the last ply would look like a gain, again and again.
            if search.has_idled {
                if depth > 0 {
                    *options = first_sight;
                }
                break;
            }
            if depth == 0 {
                first_sight.clone_from(options);
            }
            // Each ply multiplies the cost by about as much as the one before did.
            let cost = *meter.0 - before;
            let next_cost = if depth == 0 { 2 * cost } else { cost * cost / last_cost };
            if !is_whole || cost == last_cost || *meter.0 - began + next_cost > plan.limits.searching {
                break;
            }
            last_cost = cost;
        }
        ScoreKind::Search
    }
}

/// Keeps the worths of the first choice's options, if the weighing was finished; and returns whether it was.
fn keep(weighing: Option<&Weighing>, options: &mut Vec<Worth>) -> bool {
    let Some(weighing) = weighing else { return false };
    options.clear();
    options.extend(weighing.children(0).map(|option| weighing.worth(option)));
    true
}

/// Adds up the work of each job.
struct WorkCounter<'a>(&'a mut u64);

impl WorkCounter<'_> {
    fn run<T>(&mut self, most: u64, job: impl FnOnce(&WorkLeft) -> T) -> T {
        let allowance = WorkLeft(Cell::new(most));
        let result = job(&allowance);
        *self.0 += most - allowance.0.get();
        result
    }
}
