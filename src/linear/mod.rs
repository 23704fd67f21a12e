//! Solves the two linear systems of an absorbing chain, and bounds the error of each answer.
//!
//! With `Q` the chances between live states and `N = (I - Q)⁻¹`, the totals are `N·b` and the visits are `start·N`.
//! Whichever method proposes a solution, its residual is computed apart, with a bound on that computation's own
//! rounding, and the solution is refined until the residual is small. `N` has no negative entry, so:
//! - a total is off by at most the largest residual times the mean number of rolls;
//! - a chance computed from the visits is off by at most the sum of the residuals' sizes.

mod elimination;
mod iteration;
mod transitions;

use std::sync::OnceLock;

pub(crate) use elimination::{Allowance, Factors, Scalar};
pub(crate) use iteration::dot;

use crate::error::Error;
pub(crate) use transitions::{Draft, Exit, Link, Transitions};

/// The relative error that figures may have without a note.
pub(crate) const ACCURACY: f64 = 1e-9;

const MOST_REFINEMENTS: usize = 6;
/// The relative error of a link's chance and of one term made with it, in units of the last place, generously.
const TERM_ROUNDING: f64 = 6.0 * f64::EPSILON;

#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Totals,
    Visits,
}

pub(crate) struct Solved {
    /// By row, with a 0 at the end for leaving the chain.
    pub values: Vec<f64>,
    /// A bound on the residual: its largest entry for totals, the sum of its entries for visits.
    pub residual: f64,
}

pub(crate) struct Solver<'c, 'b> {
    chain: &'c Transitions<'b>,
    /// Elimination, if it stays as sparse as it does when jumps are short or the chain is small.
    cheap_factors: Option<Factors<f64>>,
    /// Elimination at any bearable cost, tried if iteration is slow to converge.
    dear_factors: OnceLock<Option<Factors<f64>>>,
    sweeper: OnceLock<iteration::Sweeper<'c, 'b>>,
}

impl<'c, 'b> Solver<'c, 'b> {
    pub fn new(chain: &'c Transitions<'b>) -> Self {
        Solver::eliminating_within(chain, Allowance { work: 1_000_000, work_per_row: 120 })
    }

    /// It iterates if elimination would take more than this.
    pub fn eliminating_within(chain: &'c Transitions<'b>, mut allowance: Allowance) -> Self {
        let cheap_factors = Factors::new(chain, &mut allowance);
        Solver { chain, cheap_factors, dear_factors: OnceLock::new(), sweeper: OnceLock::new() }
    }

    /// For each row, the mean sum of `reward` over the rolls from there on.
    pub fn totals(&self, reward: impl FnMut(usize) -> f64, tolerance: impl Fn(&[f64]) -> f64) -> Result<Solved, Error> {
        self.solve(System::Totals, (0..self.chain.rows()).map(reward).chain([0.0]).collect(), tolerance)
    }

    /// For each row, how often a game is in that state.
    pub fn visits(&self, tolerance: impl Fn(&[f64]) -> f64) -> Result<Solved, Error> {
        let mut start = vec![0.0; self.chain.rows() + 1];
        self.chain.start.into_iter().for_each(|row| start[row] = 1.0);
        self.solve(System::Visits, start, tolerance)
    }

    /// The solution is the exact sum of its corrections, so the residual can fall below the rounding of `values`.
    fn solve(
        &self,
        system: System,
        mut residual: Vec<f64>,
        tolerance: impl Fn(&[f64]) -> f64,
    ) -> Result<Solved, Error> {
        let size_of = |residual: &[f64]| match system {
            System::Totals => residual
                .iter()
                .fold(0.0, |largest: f64, entry| if entry.is_nan() { f64::INFINITY } else { largest.max(entry.abs()) }),
            System::Visits => residual.iter().map(|entry| entry.abs()).sum(),
        };
        let mut values = vec![0.0; residual.len()];
        let (mut size, mut rounding) = (size_of(&residual), 0.0);
        for round in 0..MOST_REFINEMENTS {
            let wanted = tolerance(&values).max(rounding);
            if size <= wanted {
                break;
            }
            let correction = self.propose(system, &residual, wanted / size)?;
            rounding += match system {
                System::Totals => self.apply_to_totals(&correction, &mut residual),
                System::Visits => self.apply_to_visits(&correction, &mut residual),
            };
            values.iter_mut().zip(correction).for_each(|(value, change)| *value += change);
            let before = std::mem::replace(&mut size, size_of(&residual));
            if !size.is_finite() || round > 0 && size > before / 2.0 {
                break;
            }
        }
        Ok(Solved { values, residual: if size.is_finite() { size + rounding } else { f64::INFINITY } })
    }

    /// An approximate solution, whose residual should be `reduction` times the right-hand side.
    fn propose(&self, system: System, right: &[f64], reduction: f64) -> Result<Vec<f64>, Error> {
        const QUICK_SWEEPS: usize = 400;
        const MOST_SWEPT_EDGES: u64 = 20_000_000_000;
        let sweeper = || self.sweeper.get_or_init(|| iteration::Sweeper::new(self.chain));
        if self.cheap_factors.is_none() && self.dear_factors.get().is_none() {
            if let (solution, true) = sweeper().solve(system, right, reduction, QUICK_SWEEPS)? {
                return Ok(solution);
            }
            self.dear_factors
                .get_or_init(|| Factors::new(self.chain, &mut Allowance { work: 4_000_000_000, work_per_row: 0 }));
        }
        let unlimited = &mut Allowance { work: u64::MAX, work_per_row: 0 };
        let solution = match (self.cheap_factors.as_ref().or(self.dear_factors.get().and_then(Option::as_ref)), system)
        {
            (Some(factors), System::Totals) => Some(factors.totals(right.to_vec())),
            (Some(factors), System::Visits) => factors.visits(right.to_vec(), unlimited),
            (None, _) => None,
        };
        let sweeps =
            (MOST_SWEPT_EDGES / MOST_REFINEMENTS as u64 / self.chain.link_of.len().max(1) as u64).min(50_000) as usize;
        solution.map_or_else(|| Ok(sweeper().solve(system, right, reduction, sweeps)?.0), Ok)
    }

    /// Updates the residual for a correction, and returns a bound on the rounding in any entry.
    /// Working with differences keeps that small when the totals are large and alike.
    fn apply_to_totals(&self, correction: &[f64], residual: &mut [f64]) -> f64 {
        let mut worst: f64 = 0.0;
        for (row, entry) in residual[..self.chain.rows()].iter_mut().enumerate() {
            let mut rounding = TERM_ROUNDING * entry.abs();
            for (to, chance) in self.chain.chances_from(row) {
                let term = chance * (correction[to] - correction[row]);
                *entry += term;
                rounding += TERM_ROUNDING / 2.0 * term.abs() + f64::EPSILON / 2.0 * entry.abs();
            }
            worst = worst.max(rounding);
        }
        worst
    }

    /// As above, with a bound on the rounding in all entries together.
    fn apply_to_visits(&self, correction: &[f64], residual: &mut [f64]) -> f64 {
        let mut rounding = 0.0;
        let outside = self.chain.rows();
        for (row, &visits) in correction[..outside].iter().enumerate() {
            for (to, chance) in self.chain.chances_from(row).filter(|&(to, _)| to != row) {
                let flow = visits * chance;
                residual[row] -= flow;
                residual[to] += flow;
                residual[outside] = 0.0;
                rounding +=
                    TERM_ROUNDING / 2.0 * flow.abs() + f64::EPSILON / 2.0 * (residual[row].abs() + residual[to].abs());
            }
        }
        rounding
    }
}
