//! BiCGSTAB, preconditioned by Gauss-Seidel sweeps, for chains that elimination would fill in.
//!
//! A sweep follows every forward move exactly, so only the moves backwards are left for the iteration to resolve.

use super::{System, Transitions};
use crate::error::Error;

pub(super) struct Sweeper<'c, 'b> {
    chain: &'c Transitions<'b>,
    /// For each row, 1 over the chance of moving to another.
    scales: Vec<f64>,
    /// The chance of every edge, if they are all alike, as with one fair die. A sweep then reads half as much.
    common_chance: Option<f64>,
}

/// Sums in four lanes, in a fixed order, so that it is both quick and the same everywhere.
pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_blocks, a_rest), (b_blocks, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let add =
        |sums: [f64; 4], (a, b): (&[f64; 4], &[f64; 4])| std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    let sums = a_blocks.iter().zip(b_blocks).fold([0.0; 4], add);
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

impl<'c, 'b> Sweeper<'c, 'b> {
    pub fn new(chain: &'c Transitions<'b>) -> Self {
        let leaving = |row| chain.chances_from(row).filter(|&(to, _)| to != row).map(|(_, chance)| chance).sum::<f64>();
        let common_chance =
            chain.chances.first().copied().filter(|first| chain.chances.iter().all(|chance| chance == first));
        Sweeper { chain, scales: (0..chain.rows()).map(|row| 1.0 / leaving(row)).collect(), common_chance }
    }

    /// Recomputes each total from the others, furthest states first.
    #[inline]
    fn pull(&self, values: &mut [f64], reward: impl Fn(usize) -> f64) {
        for (row, scale) in self.scales.iter().enumerate() {
            values[row] = 0.0;
            let onwards: f64 = match self.common_chance {
                Some(chance) => chance * self.chain.graph.row(row).iter().map(|&to| values[to as usize]).sum::<f64>(),
                None => self.chain.chances_from(row).map(|(to, chance)| chance * values[to]).sum(),
            };
            values[row] = scale * (reward(row) + onwards);
        }
    }

    /// Passes each row's inflow on, nearest states first. What flows backwards is left in `inflow`.
    #[inline]
    fn push(&self, inflow: &mut [f64], mut visited: impl FnMut(usize, f64)) {
        for (row, scale) in self.scales.iter().enumerate().rev() {
            let visits = scale * inflow[row];
            match self.common_chance {
                Some(chance) => self.chain.graph.row(row).iter().for_each(|&to| inflow[to as usize] += chance * visits),
                None => self.chain.chances_from(row).for_each(|(to, chance)| inflow[to] += chance * visits),
            }
            inflow[row] = 0.0;
            visited(row, visits);
        }
        inflow[self.scales.len()] = 0.0;
    }

    /// `result = vector - sweep(vector)`.
    fn apply(&self, system: System, vector: &[f64], result: &mut [f64]) {
        result.copy_from_slice(vector);
        match system {
            System::Totals => self.pull(result, |_| 0.0),
            System::Visits => self.push(result, |_, _| {}),
        }
        result.iter_mut().zip(vector).for_each(|(swept, value)| *swept = value - *swept);
    }

    /// The best solution within so many sweeps, and whether it reached the reduction.
    pub fn solve(
        &self,
        system: System,
        right: &[f64],
        reduction: f64,
        sweeps: usize,
    ) -> Result<(Vec<f64>, bool), Error> {
        let mut right = right.to_vec();
        if system == System::Totals {
            let rewards = std::mem::replace(&mut right, vec![0.0; self.scales.len() + 1]);
            self.pull(&mut right, |row| rewards[row]);
        }
        let (mut solution, converged) = self.bicgstab(system, right, reduction, sweeps)?;
        if system == System::Visits {
            let mut inflow = solution.clone();
            self.push(&mut inflow, |row, visits| solution[row] = visits);
        }
        Ok((solution, converged))
    }

    fn bicgstab(
        &self,
        system: System,
        mut r: Vec<f64>,
        reduction: f64,
        sweeps: usize,
    ) -> Result<(Vec<f64>, bool), Error> {
        /// The iteration measures its residual in another way than the caller, so it aims lower.
        const SAFETY: f64 = 0.004;
        let size = |r: &[f64]| match system {
            System::Totals => dot(r, r).sqrt(),
            System::Visits => r.iter().map(|entry| entry.abs()).sum(),
        };
        let wanted = size(&r) * (reduction * if system == System::Totals { SAFETY } else { 0.5 }).max(1e-14);
        // Any fixed vector serves as the shadow residual; a dense one breaks down least.
        let shadow: Vec<f64> = (0..r.len() as u64)
            .map(|row| 0.5 + (row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as f64 / 1024.0)
            .collect();
        let [mut x, mut p, mut v, mut t] = [(); 4].map(|()| vec![0.0; r.len()]);
        let (mut rho, mut alpha, mut omega) = (1.0, 1.0, 1.0);
        for sweep in (0..sweeps).step_by(2) {
            if !self.chain.monitor.keep_going("solving", sweep as u64, None) {
                return Err(Error::Cancelled);
            }
            if size(&r) <= wanted {
                return Ok((x, true));
            }
            let rho_before = std::mem::replace(&mut rho, dot(&shadow, &r));
            // After a breakdown, begin again from where the solution stands.
            let beta = Some(rho / rho_before * alpha / omega).filter(|beta| beta.is_finite()).unwrap_or(0.0);
            p.iter_mut().zip(&r).zip(&v).for_each(|((p, r), v)| *p = r + beta * (*p - omega * v));
            self.apply(system, &p, &mut v);
            alpha = Some(rho / dot(&shadow, &v)).filter(|alpha| alpha.is_finite()).unwrap_or(0.0);
            r.iter_mut().zip(&v).for_each(|(r, v)| *r -= alpha * v);
            self.apply(system, &r, &mut t);
            omega = Some(dot(&t, &r) / dot(&t, &t)).filter(|omega| omega.is_finite()).unwrap_or(0.0);
            for (((x, r), p), t) in x.iter_mut().zip(&mut r).zip(&p).zip(&t) {
                *x += alpha * p + omega * *r;
                *r -= omega * t;
            }
        }
        Ok((x, false))
    }
}
