//! A game as an absorbing Markov chain, with a step for each roll.
//!
//! Only live states have a row: those from which the game can still end or be won. Rows are sorted with the furthest
//! pieces first, so most edges lead to earlier rows, which both solvers rely on for speed. An edge that leaves the
//! chain points at the row after the last.

use dashu_int::UBig;
use dashu_ratio::RBig;
use hashbrown::HashMap;

use crate::diagnostic::{count, thousands};
use crate::engine::{Ending, Engine, Seat, Silence, State};
use crate::error::Error;
use crate::explore::{Branch, Budget, Graph, Monitor, Overrun, StateId, Target, Walk};
use crate::fault;

/// A state may have this many edges on average before the budget of states counts as used up.
const EDGES_PER_STATE: usize = 16;
const OUTSIDE: StateId = StateId::MAX;

/// How an edge leaves the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Exit {
    End(Ending),
    /// Into states from which the game never ends.
    Endless,
}

/// All about an edge but where it leads. Edges share these.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub chance: f64,
    /// The chance exactly, if the chain was built for that.
    pub fraction: Option<RBig>,
    pub turns: u32,
    pub winner: Option<Seat>,
    pub exit: Option<Exit>,
}

impl Step {
    /// Whether the same turn goes on.
    pub fn is_bonus(&self) -> bool {
        self.exit.is_none() && self.turns == 0
    }
}

pub(super) struct Chain<'b> {
    pub graph: Graph,
    /// For each edge, its index in `steps`.
    pub step_of: Vec<u32>,
    pub steps: Vec<Step>,
    /// The chance of each step, packed for the inner loops.
    pub chances: Vec<f64>,
    /// The row of the first state; `None` if the game can never end.
    pub start: Option<usize>,
    /// Whether a player can be stuck inside one turn, so that nobody else plays again.
    pub has_endless_turns: bool,
    pub players: usize,
    /// For each row, its state in `walk`.
    pub ids: Vec<StateId>,
    pub walk: Walk<'b>,
    pub monitor: &'b dyn Monitor,
}

/// A step's fields, with its chance as bits so that it can be hashed.
type StepKey = (u64, Option<RBig>, u32, Option<Seat>, Option<Exit>);

/// The chain as it is found, with rows for all states.
#[derive(Default)]
struct Found {
    graph: Graph,
    step_of: Vec<u32>,
    steps: Vec<Step>,
    step_ids: HashMap<StepKey, u32>,
    live: Vec<bool>,
    /// For each state, its [`progress`].
    progress: Vec<u32>,
}

/// A number that grows when a piece moves forwards. Its digits are the pieces' cells, so that neighbouring rows lead
/// to neighbouring rows; where those do not fit, it is their sum.
#[inline]
fn progress(state: &State, cells: u32) -> u32 {
    let pieces = || state.seats().map(|seat| state.cell(seat).0);
    match cells.checked_pow(state.players() as u32) {
        Some(_) => pieces().fold(0, |digits, cell| digits * cells + cell),
        None => pieces().sum(),
    }
}

impl Found {
    fn step_id(&mut self, step: Step) -> u32 {
        *self
            .step_ids
            .entry((step.chance.to_bits(), step.fraction.clone(), step.turns, step.winner, step.exit))
            .or_insert_with(|| {
                self.steps.push(step);
                self.steps.len() as u32 - 1
            })
    }

    #[inline]
    fn add_edge(&mut self, branch: &Branch, to: StateId, exit: Option<Exit>, exactly: bool) {
        let &Branch { chance, turns, winner, .. } = branch;
        let is_same = |step: &Step| {
            !exactly && (step.chance, step.turns, step.winner, step.exit) == (chance, turns, winner, exit)
        };
        let id = match self.step_of.last().filter(|&&last| is_same(&self.steps[last as usize])) {
            Some(&last) => last,
            None => {
                let fraction = |(weight, total): (u128, u128)| RBig::from_parts(weight.into(), UBig::from(total));
                let fraction =
                    exactly.then(|| branch.weights().map(fraction).fold(RBig::ONE, |product, factor| product * factor));
                self.step_id(Step { chance, fraction, turns, winner, exit })
            }
        };
        self.graph.targets.push(to);
        self.step_of.push(id);
    }
}

impl<'b> Chain<'b> {
    pub fn build(engine: Engine, budget: Budget<'b>) -> Result<Chain<'b>, Error> {
        Chain::explore(engine, budget, false)
    }

    pub fn build_with_fractions(engine: Engine, budget: Budget<'b>) -> Result<Chain<'b>, Error> {
        Chain::explore(engine, budget, true)
    }

    fn explore(engine: Engine, budget: Budget<'b>, exactly: bool) -> Result<Chain<'b>, Error> {
        let (rules, players) = (engine.rules().clone(), engine.state().players());
        let most_edges = budget.states.max(100_000).saturating_mul(EDGES_PER_STATE).min(u32::MAX as usize / 2);
        let cells = rules.features.len() as u32;
        let mut found = Found { progress: vec![progress(engine.state(), cells)], ..Found::default() };
        let mut walk = Walk::new(engine, budget).ignoring_impossible_answers();
        while found.graph.rows() < walk.len() {
            let (from, mut is_live, mut met) = (found.graph.rows() as StateId, false, None);
            let expansion = walk.expand(from, &mut Silence, |_, branch| {
                match branch.target {
                    _ if branch.chance == 0.0 || found.step_of.len() > most_edges => return,
                    Target::State(to) => {
                        if to as usize == found.progress.len() {
                            found.progress.push(progress(branch.state, cells));
                        }
                        found.add_edge(branch, to, None, exactly);
                    }
                    Target::End(ending) => found.add_edge(branch, from, Some(Exit::End(ending)), exactly),
                    Target::Fault(fault) => drop(met.get_or_insert_with(|| (fault.clone(), branch.script()))),
                }
                is_live |= branch.winner.is_some() || matches!(branch.target, Target::End(_));
            });
            if let Some((met, last)) = met {
                let witness = walk.script_through(from, last).into_witness(players);
                return Err(fault::error(&rules, fault::describe(&rules, &met).with_witness(witness)));
            }
            let room = if found.step_of.len() > most_edges { Err(Overrun::Work) } else { Ok(()) };
            expansion.and(room).map_err(|overrun| too_large(overrun, players, budget))?;
            found.live.push(is_live);
            found.graph.end_row();
        }
        Ok(Chain::arrange(found, walk, players, budget.monitor))
    }

    fn arrange(mut found: Found, walk: Walk<'b>, players: usize, monitor: &'b dyn Monitor) -> Chain<'b> {
        let mut live = std::mem::take(&mut found.live);
        found.graph.mark_backwards(&mut live);
        let has_endless_turns = live.contains(&false) && {
            let ends_turn =
                |state| found.graph.edges(state).any(|edge| found.steps[found.step_of[edge] as usize].turns > 0);
            let mut can_end_turn: Vec<bool> = (0..live.len()).map(ends_turn).collect();
            found.graph.mark_backwards(&mut can_end_turn);
            can_end_turn.contains(&false)
        };
        let progress = std::mem::take(&mut found.progress);
        let mut order: Vec<_> = progress.into_iter().zip(0..).filter(|&(_, id)| live[id as usize]).collect();
        order.sort_unstable_by_key(|&(progress, _)| progress);
        let ids: Vec<StateId> = order.iter().rev().map(|&(_, id)| id).collect();
        drop(order);
        let mut rows = vec![OUTSIDE; live.len()];
        (0..).zip(&ids).for_each(|(row, &id)| rows[id as usize] = row);

        let edges = found.step_of.len();
        let (mut graph, mut step_of) =
            (Graph { targets: Vec::with_capacity(edges), ..Graph::default() }, Vec::with_capacity(edges));
        let ends: Vec<bool> = found.steps.iter().map(|step| step.exit.is_some()).collect();
        for &id in &ids {
            for edge in found.graph.edges(id as usize) {
                let (mut step, mut row) = (found.step_of[edge], rows[found.graph.targets[edge] as usize]);
                if row == OUTSIDE {
                    step = found.step_id(Step { exit: Some(Exit::Endless), ..found.steps[step as usize].clone() });
                }
                if row == OUTSIDE || ends[step as usize] {
                    row = ids.len() as StateId;
                }
                graph.targets.push(row);
                step_of.push(step);
            }
            graph.end_row();
        }
        let start = Some(rows[0]).filter(|&row| row != OUTSIDE).map(|row| row as usize);
        let (chances, steps) = (found.steps.iter().map(|step| step.chance).collect(), found.steps);
        Chain { graph, step_of, steps, chances, start, has_endless_turns, players, ids, walk, monitor }
    }

    /// The number of live states, which is also the row that stands for leaving.
    #[inline]
    pub fn rows(&self) -> usize {
        self.graph.rows()
    }

    /// Each edge of a row: where it leads, and its chance.
    #[inline]
    pub fn chances_from(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        self.weights_from(row, &self.chances)
    }

    /// Each edge of a row: where it leads, and the entry of `by_step` for its step.
    #[inline]
    pub fn weights_from(&self, row: usize, by_step: &[f64]) -> impl ExactSizeIterator<Item = (usize, f64)> {
        let edges = self.graph.edges(row);
        let steps = &self.step_of[edges.clone()];
        self.graph.targets[edges].iter().zip(steps).map(|(&to, &step)| (to as usize, by_step[step as usize]))
    }

    #[inline]
    pub fn steps_from(&self, row: usize) -> impl Iterator<Item = (usize, &Step)> {
        self.graph.edges(row).map(|edge| (self.graph.targets[edge] as usize, &self.steps[self.step_of[edge] as usize]))
    }

    pub fn may_never_end(&self) -> bool {
        self.start.is_none() || self.steps.iter().any(|step| step.exit == Some(Exit::Endless))
    }
}

pub(super) fn too_large(overrun: Overrun, players: usize, budget: Budget) -> Error {
    let game = format!("the game for {}", count(players, "player"));
    match overrun {
        Overrun::Cancelled => Error::Cancelled,
        Overrun::States => Error::TooLarge(format!(
            "{game} has more than {} states (--max-states); use `snl simulate` instead",
            thousands(budget.states)
        )),
        Overrun::Work => {
            Error::TooLarge(format!("{game} has too many outcomes to list (--max-states); use `snl simulate` instead"))
        }
    }
}

/// How many states a table has, if that is quick to find out.
pub(super) fn count_states(engine: Engine, budget: Budget) -> Option<usize> {
    let mut walk = Walk::new(engine, Budget { work: 30_000_000, states: 300_000, ..budget });
    let mut expanded = 0;
    while expanded < walk.len() && walk.expand(expanded as StateId, &mut Silence, |_, _| {}).is_ok() {
        expanded += 1;
    }
    (expanded == walk.len()).then_some(expanded)
}
