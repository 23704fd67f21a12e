//! Strategy iteration, for a part in which sweeps do not settle: one where play is very long, or can go on for ever.
//!
//! The side's options are fixed, and the opponent's best reply is found with the linear solver and proved by a sweep.
//! Then the side takes better options, or stalls where that is better than all of them, until nothing helps.

use hashbrown::HashMap;

use super::part::PartGraph;
use super::regions::Regions;
use super::sweeps::{Aim, SLACK, Sweeps, size};
use crate::engine::Seat;
use crate::explore::{Budget, Overrun};
use crate::linear::{Draft, Solver};

/// Values this near may differ by nothing but what their proofs cost.
const TIE: f64 = 5e-11;
/// What solving a linear system is taken to cost, in sweeps.
const SWEEPS_PER_SOLUTION: usize = 200;
const USUAL_SOLUTIONS: usize = 6;

/// For each vertex, the edge that it takes if it is a decision.
type Picks = Vec<u32>;

/// Leaves the values that the side can be sure of, and returns whether they are proved.
pub(super) fn improve(part: &PartGraph, aim: Aim, values: &mut Vec<f64>, budget: &mut Budget) -> Result<bool, Overrun> {
    // What cannot be finished is not begun.
    super::spend(&mut budget.clone(), USUAL_SOLUTIONS * SWEEPS_PER_SOLUTION * part.chances.len())?;
    values[..part.vertices()].iter_mut().filter(|value| !value.is_finite()).for_each(|value| *value = 0.0);
    let regions = Regions::new(part);
    let mut picks = first_picks(&regions, part, aim, values);
    let mut is_proved = secure(part, aim, &picks, values, budget)?;
    let mut stalls = false;
    loop {
        let (mut other_picks, mut other_values) = (picks.clone(), values.clone());
        let has_changed = match stalls {
            false => switch(part, aim, aim.side, &mut other_picks, &mut other_values),
            true => stall(&regions, part, aim, &mut other_picks, values),
        };
        let is_other_proved = has_changed && secure(part, aim, &other_picks, &mut other_values, budget)?;
        if has_changed && is_gain(&values[..part.vertices()], &other_values) {
            (picks, *values, is_proved, stalls) = (other_picks, other_values, is_other_proved, false);
        } else if std::mem::replace(&mut stalls, true) {
            return Ok(is_proved);
        }
    }
}

/// Whether the values have risen by more than rounding.
fn is_gain(before: &[f64], after: &[f64]) -> bool {
    let mut gains = before.iter().zip(after).map(|(before, after)| (after - before) / size(*before));
    gains.clone().sum::<f64>() > 0.0 && gains.any(|gain| gain > SLACK)
}

/// The edge that a vertex's decider likes best.
fn favourite(part: &PartGraph, aim: Aim, vertex: usize, values: &[f64]) -> usize {
    let sign = if part.deciders[vertex] == Some(aim.side) { -1.0 } else { 1.0 };
    let dislike = |&edge: &usize| sign * values[part.target(edge)];
    part.graph.edges(vertex).min_by(|a, b| dislike(a).total_cmp(&dislike(b))).expect("a vertex has an edge")
}

/// The favourites, except where they would never leave the part.
fn first_picks(regions: &Regions, part: &PartGraph, aim: Aim, values: &[f64]) -> Picks {
    let favourites: Picks = (0..part.vertices()).map(|vertex| favourite(part, aim, vertex, values) as u32).collect();
    let ways = regions.ways_out(|slot| values[slot].is_finite(), |vertex, edge| favourites[vertex] as usize == edge);
    ways.into_iter().zip(favourites).map(|(way, favourite)| way.unwrap_or(favourite)).collect()
}

/// One decider takes each option that is clearly better, and later vertices see the gain at once.
fn switch(part: &PartGraph, aim: Aim, decider: Seat, picks: &mut Picks, values: &mut [f64]) -> bool {
    let (sign, mut has_changed) = (if decider == aim.side { 1.0 } else { -1.0 }, false);
    for vertex in 0..part.vertices() {
        if part.deciders[vertex] == Some(decider) {
            let edge = favourite(part, aim, vertex, values);
            let (old, new) = (values[part.target(picks[vertex] as usize)], values[part.target(edge)]);
            if sign * (new - old) > SLACK / 4.0 * size(new) {
                (picks[vertex], has_changed) = (edge as u32, true);
            }
        }
        let value = aim.value(part, vertex, values);
        if has_changed && sign * (value - values[vertex]) > 4.0 * SLACK * size(value) {
            values[vertex] = value - sign * 2.0 * SLACK * size(value);
        }
    }
    has_changed
}

/// A way round that costs nothing never looks better than the way out that it puts off. So the side is made to keep
/// play wherever it is behind and can do so, unless the opponent pays to leave.
fn stall(regions: &Regions, part: &PartGraph, aim: Aim, picks: &mut Picks, values: &[f64]) -> bool {
    let is_behind = |slot: usize| slot < part.vertices() && values[slot] < values[part.endless()] - TIE;
    let mut inside: Vec<bool> = (0..part.slots).map(is_behind).collect();
    let is_own = |vertex: usize| part.deciders[vertex] == Some(aim.side);
    let is_free = |vertex: usize, edge: usize| {
        part.deciders[vertex].is_none() || (values[part.target(edge)] - values[vertex]).abs() <= TIE
    };
    regions.confine(&mut inside, is_own, is_free);
    let mut has_changed = false;
    for vertex in (0..part.vertices()).filter(|&vertex| inside[vertex] && is_own(vertex)) {
        let stays = |&edge: &usize| inside[part.target(edge)] && is_free(vertex, edge);
        if !stays(&(picks[vertex] as usize)) {
            picks[vertex] = part.graph.edges(vertex).find(stays).expect("play can be kept inside") as u32;
            has_changed = true;
        }
    }
    has_changed
}

/// Finds what the side's picks are worth against the best reply, and returns whether that is proved.
fn secure(
    part: &PartGraph,
    aim: Aim,
    picks: &Picks,
    values: &mut Vec<f64>,
    budget: &mut Budget,
) -> Result<bool, Overrun> {
    const MOST_SLACK: f64 = 1e-9;
    const PATIENCE: [usize; 2] = [4, 4];
    let opponent = Seat(1 - aim.side.0);
    let fixed = with_picks(part, aim.side, picks);
    let rings = Regions::new(&fixed).rings(|vertex| aim.per_turn * part.turns[vertex] == 0.0, budget)?;
    let replies = without_rings(fixed, &rings, opponent);
    let (mut answers, mut sweeps) = (first_picks(&Regions::new(&replies), &replies, aim, values), Sweeps::default());
    sweeps.prepare(&replies);
    let mut slack = SLACK;
    evaluate((&replies, &sweeps), aim, &answers, slack, values, budget)?;
    while slack < MOST_SLACK {
        let (mut other_answers, mut other_values) = (answers.clone(), values.clone());
        if switch(&replies, aim, opponent, &mut other_answers, &mut other_values) {
            evaluate((&replies, &sweeps), aim, &other_answers, slack, &mut other_values, budget)?;
            if is_gain(&other_values[..part.vertices()], values) {
                (answers, *values) = (other_answers, other_values);
                continue;
            }
        }
        other_values.copy_from_slice(values);
        if sweeps.settle(&replies, (aim, &mut other_values), (slack, PATIENCE), budget)? {
            *values =
                (0..part.slots).map(|slot| other_values[rings[slot].map_or(slot, |last| last as usize)]).collect();
            return Ok(true);
        }
        slack *= 4.0;
        evaluate((&replies, &sweeps), aim, &answers, slack, values, budget)?;
    }
    Ok(false)
}

/// The part in which one side has no choice left.
fn with_picks(part: &PartGraph, side: Seat, picks: &Picks) -> PartGraph {
    let mut fixed = PartGraph { slots: part.slots, ..PartGraph::default() };
    for (vertex, &pick) in picks.iter().enumerate() {
        let is_fixed = part.deciders[vertex] == Some(side);
        let edges = part.graph.edges(vertex).filter(|&edge| !is_fixed || edge == pick as usize);
        edges.for_each(|edge| fixed.add_edge(part.graph.targets[edge], part.chances[edge]));
        fixed.add_vertex(part.deciders[vertex].filter(|_| !is_fixed), part.turns[vertex]);
    }
    fixed
}

/// Within a ring the opponent can get anywhere for nothing, so it becomes one decision: any way out, or none.
fn without_rings(part: PartGraph, rings: &[Option<u32>], opponent: Seat) -> PartGraph {
    let (mut ways_out, mut open) =
        (HashMap::<u32, Vec<u32>>::new(), PartGraph { slots: part.slots, ..PartGraph::default() });
    for (vertex, &ring) in rings[..part.vertices()].iter().enumerate() {
        let Some(last) = ring else {
            part.graph.edges(vertex).for_each(|edge| open.add_edge(part.graph.targets[edge], part.chances[edge]));
            open.add_vertex(part.deciders[vertex], part.turns[vertex]);
            continue;
        };
        let ways = ways_out.entry(last).or_insert_with(|| vec![part.endless() as u32]);
        ways.extend(part.graph.row(vertex).iter().filter(|&&to| rings[to as usize] != ring));
        let targets = if vertex == last as usize { &ways[..] } else { &[last] };
        targets.iter().for_each(|&to| open.add_edge(to, 1.0));
        open.add_vertex(Some(opponent), 0.0);
    }
    open
}

/// Solves for the values that sweeps would settle at, if every decision kept to its pick.
fn evaluate(
    (part, sweeps): (&PartGraph, &Sweeps),
    aim: Aim,
    picks: &Picks,
    slack: f64,
    values: &mut [f64],
    budget: &mut Budget,
) -> Result<(), Overrun> {
    super::spend(budget, SWEEPS_PER_SOLUTION * part.chances.len())?;
    let played = |vertex: usize| match part.deciders[vertex] {
        Some(_) => picks[vertex] as usize..picks[vertex] as usize + 1,
        None => part.graph.edges(vertex),
    };
    // A vertex that only passes play on needs no row. Each slot is worth a row's total, or none, and so much more.
    let has_row = |vertex: usize| played(vertex).len() > 1 || sweeps.is_loop(vertex);
    let rows = (0..part.vertices()).filter(|&vertex| has_row(vertex)).count();
    let mut terms: Vec<(usize, f64)> = values.iter().map(|&value| (rows, value)).collect();
    (0..part.vertices())
        .filter(|&vertex| has_row(vertex))
        .zip(0..)
        .for_each(|(vertex, row)| terms[vertex] = (row, 0.0));
    let (mut draft, mut rewards) = (Draft::default(), vec![]);
    for vertex in 0..part.vertices() {
        let summed = if part.deciders[vertex].is_some() { 0 } else { played(vertex).len() };
        let mut reward = aim.per_turn * part.turns[vertex] - Aim::charge(summed, values[vertex]);
        for edge in played(vertex) {
            let (to, chance) = (part.target(edge), part.chances[edge]);
            let assumed = if (vertex..part.vertices()).contains(&to) { slack * size(values[to]) } else { 0.0 };
            reward += chance * (terms[to].1 - assumed);
            if !has_row(vertex) {
                terms[vertex] = (terms[to].0, reward);
                continue;
            }
            draft.add_edge(terms[to].0, chance);
        }
        if has_row(vertex) {
            draft.graph.end_row();
            rewards.push(reward);
        }
    }
    let transitions = draft.finish(budget.monitor);
    let solved = Solver::new(&transitions).totals(|row| rewards[row], |_| f64::EPSILON / 2.0);
    let totals = solved.map_err(|_| Overrun::Cancelled)?.values;
    values.iter_mut().zip(terms).for_each(|(value, (row, more))| *value = totals[row] + more);
    Ok(())
}
