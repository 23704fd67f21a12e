//! Finds what one side can be sure of in a part, and proves it.
//!
//! A sweep works out each vertex from those that it leads to, and takes off more than rounding can have added. Only the
//! *loops*, the vertices that are read before they are written, need a guess. If each comes out above what was assumed,
//! then every vertex is worth strictly less than the mean of what follows it, whatever the opponent does. No play can go
//! on for ever like that, so the side gets at least these values by always taking the option that is worth most.

use smallvec::SmallVec;

use super::part::PartGraph;
use crate::engine::Seat;
use crate::explore::{Budget, Overrun};
use crate::linear::dot;

/// How far below its guess a loop is assumed to be. It is what a proof costs in accuracy, each time round.
pub(super) const SLACK: f64 = 64.0 * f64::EPSILON;

/// In a part with more, each sweep is worth showing.
const MANY_EDGES: usize = 1 << 17;

/// Errors are relative to this.
#[inline]
pub(super) fn size(value: f64) -> f64 {
    value.abs().max(1.0)
}

/// What one side is after.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub side: Seat,
    /// What each turn that ends is worth to it.
    pub per_turn: f64,
}

impl Aim {
    /// More than rounding can add to a sum of so many terms. It also makes the shorter of two equal ways the better.
    #[inline]
    pub fn charge(terms: usize, value: f64) -> f64 {
        (terms + 2) as f64 * f64::EPSILON * size(value)
    }

    /// A vertex's value, from those of the next.
    #[inline(always)]
    pub fn value(self, part: &PartGraph, vertex: usize, values: &[f64]) -> f64 {
        let edges = part.graph.edges(vertex);
        let (count, next) = (edges.len(), part.graph.targets[edges.clone()].iter().map(|&to| values[to as usize]));
        let (value, terms) = match part.deciders[vertex] {
            None => {
                let terms = next.zip(&part.chances[edges]).map(|(value, chance)| value * chance);
                (terms.fold(self.per_turn * part.turns[vertex], |sum, term| sum + term), count)
            }
            Some(own) if own == self.side => (next.fold(f64::NEG_INFINITY, |a, b| if b > a { b } else { a }), 0),
            Some(_) => (next.fold(f64::INFINITY, |a, b| if b < a { b } else { a }), 0),
        };
        value - Aim::charge(terms, value)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Convergence {
    pub slack: f64,
    /// Half the slack proves the values.
    pub tolerance: f64,
    /// It gives up after so many sweeps that together do not halve the error. While news of the end is still
    /// spreading through a long game, the error falls slowly, and its patience grows from the least to the most.
    pub patience: [usize; 2],
}

#[derive(Default)]
pub(super) struct Sweeps {
    loops: Vec<u32>,
    is_loop: Vec<bool>,
    guesses: Vec<f64>,
    extrapolation: Extrapolation,
}

impl Sweeps {
    /// Returns whether the part has any loop.
    pub fn prepare(&mut self, part: &PartGraph) -> bool {
        self.is_loop.clear();
        self.is_loop.resize(part.slots, false);
        for vertex in 0..part.vertices() {
            part.graph.row(vertex).iter().for_each(|&to| self.is_loop[to as usize] |= to as usize >= vertex);
        }
        self.loops.clear();
        self.loops.extend((0..part.vertices() as u32).filter(|&vertex| self.is_loop[vertex as usize]));
        !self.loops.is_empty()
    }

    /// For values that are not a part's.
    pub fn prepare_with(&mut self, loops: impl Iterator<Item = u32>) {
        self.loops.clear();
        self.loops.extend(loops);
    }

    pub fn is_loop(&self, vertex: usize) -> bool {
        self.is_loop[vertex]
    }

    /// Sweeps the prepared part from the values that it has, and returns whether they settled, which proves them.
    pub fn settle(
        &mut self,
        part: &PartGraph,
        (aim, values): (Aim, &mut [f64]),
        (slack, patience): (f64, [usize; 2]),
        budget: &mut Budget,
    ) -> Result<bool, Overrun> {
        let sweep = |values: &mut [f64]| {
            (0..part.vertices()).for_each(|vertex| values[vertex] = aim.value(part, vertex, values))
        };
        self.repeat(
            (sweep, part.chances.len()),
            values,
            Convergence { slack, tolerance: slack / 2.0, patience },
            budget,
        )
    }

    /// Repeats a sweep of so many edges until the loops settle, and returns whether they did.
    pub fn repeat(
        &mut self,
        (mut sweep, edges): (impl FnMut(&mut [f64]), usize),
        values: &mut [f64],
        Convergence { slack, tolerance, patience: [least_patience, most_patience] }: Convergence,
        budget: &mut Budget,
    ) -> Result<bool, Overrun> {
        const SPREADING: f64 = 1e-6;
        self.guesses.clear();
        self.guesses.extend(self.loops.iter().map(|&vertex| values[vertex as usize]));
        self.extrapolation.restart();
        let (mut mark, mut sweeps_left) = (f64::INFINITY, least_patience);
        let mut done = 0;
        while sweeps_left > 0 {
            done += 1;
            super::spend(budget, edges)?;
            if edges > MANY_EDGES && !budget.monitor.keep_going("refining best play", done as u64, None) {
                return Err(Overrun::Cancelled);
            }
            for (&vertex, &guess) in self.loops.iter().zip(&self.guesses) {
                values[vertex as usize] = guess - slack * size(guess);
            }
            sweep(values);
            let results = self.loops.iter().map(|&vertex| values[vertex as usize]);
            let errors =
                results.clone().zip(&self.guesses).map(|(result, guess)| (result - guess).abs() / size(*guess));
            let error = errors.fold(0.0, |worst, error| if error <= worst { worst } else { error.min(f64::MAX) });
            if error <= tolerance {
                return Ok(true);
            }
            let patience = least_patience + if error > SPREADING { 3 * done } else { 0 };
            (mark, sweeps_left) =
                if error < mark / 2.0 { (error, patience.min(most_patience)) } else { (mark, sweeps_left - 1) };
            self.extrapolation.guess_again(&mut self.guesses, results);
        }
        Ok(false)
    }
}

/// Anderson's acceleration: the next guess is the mix of the latest results whose errors cancel best.
#[derive(Default)]
struct Extrapolation {
    latest: SweepResult,
    /// Differences between sweeps, recombined so that their errors are orthonormal. The first `used` are in use.
    steps: Vec<SweepResult>,
    used: usize,
}

#[derive(Default)]
struct SweepResult {
    results: Vec<f64>,
    errors: Vec<f64>,
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(entry, other)| *entry -= times * other);
}

impl Extrapolation {
    fn restart(&mut self) {
        self.latest.results.clear();
        self.used = 0;
    }

    fn guess_again(&mut self, guesses: &mut [f64], results: impl Iterator<Item = f64>) {
        const MOST_STEPS: usize = 6;
        if self.used == MOST_STEPS.min(guesses.len()) {
            self.used = 0;
        }
        self.steps.resize_with(self.steps.len().max(self.used + 1), SweepResult::default);
        let (earlier, [step, ..]) = self.steps.split_at_mut(self.used) else { unreachable!("a step was just added") };
        std::mem::swap(step, &mut self.latest);
        let latest = &mut self.latest;
        latest.results.clear();
        latest.results.extend(results);
        latest.errors.clear();
        latest.errors.extend(latest.results.iter().zip(&*guesses).map(|(result, guess)| result - guess));
        guesses.copy_from_slice(&latest.results);
        let (error_squared, earlier_squared) = (dot(&latest.errors, &latest.errors), dot(&step.errors, &step.errors));
        // An error that has grown means that other options are being taken, of which the earlier steps know nothing.
        if step.results.is_empty() || error_squared > 4.0 * earlier_squared {
            self.used = 0;
            return;
        }
        subtract(&mut step.results, 1.0, &latest.results);
        subtract(&mut step.errors, 1.0, &latest.errors);
        let whole = error_squared.max(earlier_squared).sqrt();
        for other in &*earlier {
            let overlap = dot(&step.errors, &other.errors);
            subtract(&mut step.errors, overlap, &other.errors);
            subtract(&mut step.results, overlap, &other.results);
        }
        let length = dot(&step.errors, &step.errors).sqrt();
        if length <= 1e-6 * whole {
            self.used = 0;
            return;
        }
        step.errors.iter_mut().chain(&mut step.results).for_each(|entry| *entry /= length);
        self.used += 1;
        let steps = &self.steps[..self.used];
        let weights: SmallVec<[f64; MOST_STEPS]> = steps.iter().map(|step| dot(&latest.errors, &step.errors)).collect();
        // A mix that cancels little can keep undoing what plain sweeps would get done.
        if dot(&weights, &weights) > 0.75 * error_squared {
            steps.iter().zip(weights).for_each(|(step, weight)| subtract(guesses, weight, &step.results));
        }
    }
}
