//! Best play for one player or two, with a proved bound on its error.
//!
//! Each side gets a value for every state that it can be sure of whatever the other does, so the truth lies between the
//! two; a lone player's opponent decides nothing, and gives the bound from above. The values are also the strategy:
//! take the option that is worth most. Parts are solved from the end of the game to its start, by `sweeps` (of a
//! `packed`, for two) where those settle and else by `improvement`.

mod game_graph;
mod improvement;
mod length;
mod packed;
mod part;
mod played;
mod regions;
mod sweeps;

use game_graph::ENDS;
pub(crate) use game_graph::{GameGraph, SeatedState};
pub(crate) use length::Length;
use packed::{Batch, Formulas, PackedPart};
use part::{Cutter, PartGraph};
pub(crate) use played::BestPlay;
use regions::Regions;
use sweeps::{Aim, SLACK, Sweeps, size};

use super::chooser::Scorer;
use crate::diagnostic::count;
use crate::engine::Seat;
use crate::error::Error;
use crate::explore::{Branch, Budget, Overrun, Worth};
use crate::linear::ACCURACY;

/// Playing on for ever is taken to cost each side this much, so that it never stalls where moving on is as good.
const STALLING: f64 = 1e-10;
/// So many edges are swept in about the time of one unit of a budget's work.
const EDGES_PER_WORK: usize = 2;
/// Solving may take this many times the work that was allowed for exploring.
const SOLVING_SHARE: u64 = 4;

/// Parts are packed about so many states at a time. Tests have small games, and are to see several batches.
const BATCH_STATES: usize = if cfg!(test) { 1 << 4 } else { 1 << 16 };

/// For each slot of a part, what each of the two sides can be sure of.
type Bounds = [Vec<f64>; 2];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Objective {
    /// The chance of winning less that of losing. A lone player cannot lose.
    Value,
    /// The turns that a lone player takes to finish, as a cost. It is infinite where finishing is not certain.
    Turns,
}

impl Objective {
    fn aims(self) -> [Aim; 2] {
        let cost = if self == Objective::Turns { 1.0 } else { 0.0 };
        [Aim { side: Seat(0), per_turn: -cost }, Aim { side: Seat(1), per_turn: cost }]
    }

    /// What each side gets by each of the ways that a game can end, and then if it never does.
    fn outcomes(self) -> [[f64; ENDS + 1]; 2] {
        const NEVER: f64 = f64::INFINITY;
        match self {
            Objective::Value => [[0.0, 1.0, -1.0, 0.0, -STALLING], [0.0, -1.0, 1.0, 0.0, -STALLING]],
            Objective::Turns => [[-NEVER, 0.0, -NEVER, -NEVER, -NEVER], [NEVER, 0.0, NEVER, NEVER, NEVER]],
        }
    }
}

pub(crate) struct Values {
    /// Two for each place: what each side can be sure of.
    value: Vec<f64>,
    /// The same, as a cost. Empty for two players.
    turns: Vec<f64>,
    /// A bound on the error at the start: absolute for the value, relative for the turns.
    pub error: f64,
    /// In all the states' rolls.
    pub decisions: u64,
    /// Whether a game can end with no winner.
    may_draw: bool,
    /// Whether options that are each as good as any may together never end the game.
    pub may_stall: bool,
}

/// Whether an option is labelled best too. The margin grows with the turns, as their rounding does.
pub(crate) fn is_as_good(option: Worth, best: Worth) -> bool {
    let scale = if best.turns.is_finite() { (best.turns / 100.0).powi(2).max(1.0) } else { 1.0 };
    !best.beats(option, ACCURACY * scale)
}

/// An option's value, without the little that stalling is taken to cost.
pub(crate) fn plain_value(option: Worth) -> f64 {
    if option.value.abs() < 2.0 * STALLING { 0.0 } else { option.value.clamp(-1.0, 1.0) }
}

impl Scorer for Values {
    #[inline]
    fn score(&self, mover: Seat, branch: &Branch) -> Worth {
        self.worth(mover, SeatedState::after(branch), branch.turns)
    }
}

impl Values {
    /// What it is worth to the mover to end so many turns and be in this place.
    #[inline]
    pub fn worth(&self, mover: Seat, to: SeatedState, turns: u32) -> Worth {
        let turns = self.turns.get(to.index(mover)).map_or(f64::INFINITY, |cost| f64::from(turns) - cost);
        Worth { value: self.value[to.index(mover)], turns }
    }

    /// The first seat's value at the start, halfway between what the two can be sure of.
    pub fn at_start(&self) -> f64 {
        (self.value[2 * ENDS] - self.value[2 * ENDS + 1]) / 2.0
    }

    /// Whether the chance of winning follows from the value. For two it does not, if a game can have no winner.
    pub fn tells_wins(&self) -> bool {
        !self.turns.is_empty() || !self.may_draw && !self.may_stall
    }

    pub fn chance_of_winning(&self, worth: Worth) -> Option<f64> {
        let chance = if self.turns.is_empty() { (1.0 + worth.value) / 2.0 } else { worth.value };
        self.tells_wins().then(|| if worth.turns.is_finite() { 1.0 } else { chance.clamp(0.0, 1.0) })
    }

    pub fn solve(game: &GameGraph, budget: Budget) -> Result<Values, Error> {
        Values::solve_from(first_values(game), game, budget)
    }

    fn solve_from(value: Vec<f64>, game: &GameGraph, budget: Budget) -> Result<Values, Error> {
        let budget = Budget { work: budget.work.saturating_mul(SOLVING_SHARE), ..budget };
        Values::solve_within(value, game, budget).map_err(|overrun| match overrun {
            Overrun::Cancelled => Error::Cancelled,
            Overrun::States | Overrun::Work => Error::TooLarge(format!(
                "the game for {} has {}, and its best play takes too long to find",
                count(game.players, "player"),
                count(game.states(), "state")
            )),
        })
    }

    fn solve_within(mut value: Vec<f64>, game: &GameGraph, budget: Budget) -> Result<Values, Overrun> {
        const STATES_BETWEEN_REPORTS: usize = 1 << 12;
        let places = game.graph.rows();
        let mut turns = if game.players == 1 { unsolved(game, Objective::Turns) } else { vec![] };
        // A lone player's long game is a thin one, which the linear solver is good at. That of two is not.
        let patience = if game.players == 1 { [24, 24] } else { [40, 400] };
        let (sweeps, values) = Default::default();
        let mut prover = PartSolver { sweeps, values, patience, budget, is_proved: true, may_stall: false };
        let (mut cutter, mut part_value, mut part_turns) = (None, Bounds::default(), Bounds::default());
        let mut solve_part = |part: usize, packed: Option<PackedPart>| {
            let (states, done) = (game.parts.row(part), game.parts.starts[part + 1] as usize);
            let widening = packed.map(|packed| packed.solve(states, &mut value, &mut prover));
            // Each side may have settled for a way out where both could do better by stalling.
            if widening.transpose()?.flatten().is_none_or(|widening| widening > STALLING) {
                let cutter = cutter.get_or_insert_with(|| Cutter::new(game));
                cutter.cut(states);
                load(cutter, Objective::Value, &value, &mut part_value);
                if game.players == 1 {
                    load(cutter, Objective::Turns, &turns, &mut part_turns);
                    guess_turns(cutter, &mut part_turns[0]);
                    prover.solve_alone(&cutter.part, &mut part_value, &mut part_turns)?;
                    store(cutter, &part_turns, &mut turns);
                } else {
                    // The decisions within the rolls have no values yet.
                    let ([aim, _], [own, _], part) = (Objective::Value.aims(), &mut part_value, &cutter.part);
                    (0..part.vertices()).for_each(|vertex| own[vertex] = aim.value(part, vertex, own));
                    prover.improve(part, Objective::Value, &mut part_value, game.is_folded)?;
                }
                store(cutter, &part_value, &mut value);
            }
            let is_time_to_ask = done / STATES_BETWEEN_REPORTS > (done - states.len()) / STATES_BETWEEN_REPORTS;
            if is_time_to_ask && !budget.monitor.keep_going("finding best play", done as u64, Some(places as u64)) {
                return Err(Overrun::Cancelled);
            }
            Ok(())
        };
        match game.players {
            1 => (ENDS..game.parts.rows()).try_for_each(|part| solve_part(part, None))?,
            _ => for_each_packed(game, |part, packed| solve_part(part, Some(packed)))?,
        }
        let gap_at_start =
            |bounds: &[f64]| bounds.get(2 * ENDS..2 * ENDS + 2).map_or(0.0, |both| gap(both[0], both[1]));
        let error =
            if prover.is_proved { gap_at_start(&value).max(gap_at_start(&turns)).max(0.0) } else { f64::INFINITY };
        let (decisions, may_draw) = (game.decisions(), game.graph.targets.contains(&SeatedState::of_end(&[]).place()));
        Ok(Values { value, turns, error, decisions, may_draw, may_stall: prover.may_stall })
    }
}

/// Shows `solve` each part in its turn, while a second thread packs those that come next.
fn for_each_packed(
    game: &GameGraph,
    mut solve: impl FnMut(usize, PackedPart) -> Result<(), Overrun> + Send,
) -> Result<(), Overrun> {
    let (formulas, mut slots, mut batch, mut next) = (Formulas::new(game), vec![], Batch::default(), Batch::default());
    let mut runs = game.parts.runs(ENDS, BATCH_STATES);
    let mut parts = runs.next().expect("a game has a state");
    batch.cut(game, &formulas, parts.clone(), &mut slots);
    loop {
        let mut solve_all =
            || parts.clone().try_for_each(|part| solve(part, batch.part(part - parts.start, &formulas)));
        let Some(run) = runs.next() else { return solve_all() };
        rayon::join(solve_all, || next.cut(game, &formulas, run.clone(), &mut slots)).0?;
        (batch, next, parts) = (next, batch, run);
    }
}

/// Pays for sweeping so many edges.
fn spend(budget: &mut Budget, edges: usize) -> Result<(), Overrun> {
    budget.spend(1 + (edges / EDGES_PER_WORK) as u64)
}

/// How far apart the two sides' claims are. It is NaN where they are infinite.
fn gap(first: f64, second: f64) -> f64 {
    -(first + second) / size(first)
}

fn load(cutter: &Cutter, objective: Objective, by_place: &[f64], by_slot: &mut Bounds) {
    for ((by_slot, side), outcomes) in by_slot.iter_mut().zip([Seat(0), Seat(1)]).zip(objective.outcomes()) {
        by_slot.clear();
        by_slot.resize(cutter.part.vertices(), 0.0);
        cutter.states.iter().for_each(|&state| by_slot[cutter.vertex_of(state)] = by_place[state.index(side)]);
        by_slot.push(outcomes[ENDS]);
        by_slot.extend(cutter.exits.iter().map(|exit| by_place[exit.index(side)]));
    }
}

/// In a folded game graph the first side has been in both seats, and so speaks for both.
fn store(cutter: &Cutter, by_slot: &Bounds, by_place: &mut [f64]) {
    for (by_slot, side) in by_slot.iter().zip([Seat(0), Seat(1)]).take(if cutter.game.is_folded { 1 } else { 2 }) {
        cutter.states.iter().for_each(|&state| by_place[state.index(side)] = by_slot[cutter.vertex_of(state)]);
    }
}

/// Two for each place, of which only those of the ends are known.
fn unsolved(game: &GameGraph, objective: Objective) -> Vec<f64> {
    let ends = (0..ENDS).flat_map(|end| objective.outcomes().map(|outcomes| outcomes[end]));
    ends.chain(std::iter::repeat_n(0.0, 2 * game.states())).collect()
}

/// Gives the sweeps somewhere to start, which for two is a guess by the lead. No result depends on it.
fn first_values(game: &GameGraph) -> Vec<f64> {
    let mut by_place = unsolved(game, Objective::Value);
    if game.players == 1 {
        return by_place;
    }
    let furthest = f64::from(game.progress.as_flattened().iter().copied().max().unwrap_or(0));
    for (both, progress) in by_place.chunks_mut(2).zip(&game.progress).skip(ENDS) {
        let [own, other] = progress.map(f64::from);
        let value = ((own - other) / (2.0 * furthest + 2.0 - own - other).sqrt() / 4.0).clamp(-1.0, 1.0);
        both.copy_from_slice(&[value, -value]);
    }
    by_place
}

/// The same for a lone player. Guesses that are too good make going back look best, and are undone only a turn a sweep.
fn guess_turns(cutter: &Cutter, costs: &mut [f64]) {
    let worst_exit = costs[cutter.part.exits()].iter().filter(|cost| cost.is_finite()).fold(0.0, |a, &b| b.min(a));
    let progress = |state: SeatedState| f64::from(cutter.game.progress[state.place() as usize][0]);
    for &state in &cutter.states {
        costs[cutter.vertex_of(state)] = worst_exit - 1.0 - (progress(cutter.states[0]) - progress(state));
    }
}

struct PartSolver<'b> {
    sweeps: Sweeps,
    /// Room for those of a packed part.
    values: Vec<[f64; 2]>,
    patience: [usize; 2],
    budget: Budget<'b>,
    is_proved: bool,
    may_stall: bool,
}

impl PartSolver<'_> {
    fn solve(&mut self, part: &PartGraph, objective: Objective, bounds: &mut Bounds) -> Result<(), Overrun> {
        let (has_loops, vertices) = (self.sweeps.prepare(part), 0..part.vertices());
        let ([own_aim, other_aim], [own, other]) = (objective.aims(), &mut *bounds);
        let mut has_settled = self.sweeps.settle(part, (own_aim, own), (SLACK, self.patience), &mut self.budget)?;
        vertices.clone().for_each(|vertex| other[vertex] = -own[vertex]);
        has_settled =
            has_settled && self.sweeps.settle(part, (other_aim, other), (SLACK, self.patience), &mut self.budget)?;
        let widest = |slots: std::ops::Range<usize>| slots.map(|slot| gap(own[slot], other[slot])).fold(0.0, f64::max);
        if !has_loops || has_settled && widest(vertices) <= widest(part.exits()) + STALLING {
            return Ok(());
        }
        self.improve(part, objective, bounds, false)
    }

    /// From the first side's values, however rough.
    fn improve(
        &mut self,
        part: &PartGraph,
        objective: Objective,
        [own, other]: &mut Bounds,
        is_folded: bool,
    ) -> Result<(), Overrun> {
        let [own_aim, other_aim] = objective.aims();
        self.may_stall = true;
        self.is_proved &= improvement::improve(part, own_aim, own, &mut self.budget)?;
        (0..part.vertices()).for_each(|vertex| other[vertex] = -own[vertex]);
        self.is_proved &= is_folded || improvement::improve(part, other_aim, other, &mut self.budget)?;
        Ok(())
    }

    /// Whether finishing is certain follows from the edges alone, so that no risk is too small to count.
    fn solve_alone(&mut self, part: &PartGraph, value: &mut Bounds, turns: &mut Bounds) -> Result<(), Overrun> {
        let mut is_certain: Vec<bool> = turns[0].iter().map(|cost| cost.is_finite()).collect();
        match part.exits().filter(|&exit| is_certain[exit]).count() {
            0 => is_certain[..part.vertices()].fill(false),
            certain if certain == part.exits().len() => {}
            _ => Regions::new(part).mark_certain(&mut is_certain, &mut self.budget)?,
        }
        for (vertex, &is_certain) in is_certain[..part.vertices()].iter().enumerate() {
            let (bounds, known) = if is_certain { (&mut *value, 1.0) } else { (&mut *turns, f64::NEG_INFINITY) };
            (bounds[0][vertex], bounds[1][vertex]) = (known, -known);
        }
        self.solve_among(part, |vertex| is_certain[vertex], Objective::Turns, turns)?;
        self.solve_among(part, |vertex| !is_certain[vertex], Objective::Value, value)?;
        // Where all options are as good, the bound from above pays for the longest game that they allow. None is worth
        // more than the best way out.
        if !is_certain[..part.vertices()].contains(&true) {
            let least = value[1][part.endless()..].iter().copied().fold(f64::INFINITY, f64::min);
            value[1][..part.vertices()].iter_mut().for_each(|claim| *claim = claim.max(least));
        }
        Ok(())
    }

    fn solve_among(
        &mut self,
        part: &PartGraph,
        is_among: impl Fn(usize) -> bool,
        objective: Objective,
        bounds: &mut Bounds,
    ) -> Result<(), Overrun> {
        match (0..part.vertices()).filter(|&vertex| is_among(vertex)).count() {
            0 => Ok(()),
            all if all == part.vertices() => self.solve(part, objective, bounds),
            _ => {
                let (part, origins) = part.restricted(is_among);
                let mut own = bounds.each_ref().map(|all| origins.iter().map(|&origin| all[origin]).collect());
                self.solve(&part, objective, &mut own)?;
                for (all, own) in bounds.iter_mut().zip(own) {
                    origins.iter().zip(own).for_each(|(&origin, value)| all[origin] = value);
                }
                Ok(())
            }
        }
    }
}
