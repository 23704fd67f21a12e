//! Sparse elimination of states, in floating point or in fractions.
//!
//! A state's pivot is the sum of the chances of leaving it, not 1 less the chance of staying (Grassmann, Taksar and
//! Heyman), so nothing is ever subtracted and no digits cancel.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::ops::BitTest;
use dashu_ratio::RBig;

use super::{Link, Transitions};

/// The most entries that the factors may have.
const MAX_ENTRIES: usize = 60_000_000;

pub(crate) trait Scalar: Clone + Default {
    fn chance(link: &Link) -> Self;
    fn add(&mut self, other: &Self);
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    /// About what an operation on a number of this size costs.
    fn work(&self) -> u64;
}

impl Scalar for f64 {
    fn chance(link: &Link) -> f64 {
        link.chance
    }

    fn add(&mut self, other: &f64) {
        *self += other;
    }

    fn times(&self, other: &f64) -> f64 {
        self * other
    }

    fn over(&self, other: &f64) -> f64 {
        self / other
    }

    fn work(&self) -> u64 {
        1
    }
}

impl Scalar for RBig {
    fn chance(link: &Link) -> RBig {
        link.fraction.clone().expect("the chain was built with fractions")
    }

    fn add(&mut self, other: &RBig) {
        *self += other;
    }

    fn times(&self, other: &RBig) -> RBig {
        self * other
    }

    fn over(&self, other: &RBig) -> RBig {
        self / other
    }

    fn work(&self) -> u64 {
        let words = self.denominator().bit_len().max(self.numerator().bit_len()) as u64 / 64;
        50 + words * (100 + words)
    }
}

/// The work that may still be done. It can grow with each row, which stops a hopeless attempt early.
pub(crate) struct Allowance {
    pub work: u64,
    pub work_per_row: u64,
}

impl Allowance {
    #[inline]
    pub fn add_product<T: Scalar>(&mut self, sum: &mut T, a: &T, b: &T) -> Option<()> {
        sum.add(&a.times(b));
        self.work = self.work.checked_sub(sum.work())?;
        Some(())
    }
}

/// Rows of column numbers and values.
struct Rows<T> {
    starts: Vec<u32>,
    columns: Vec<u32>,
    values: Vec<T>,
}

impl<T> Rows<T> {
    fn new() -> Self {
        Rows { starts: vec![0], columns: vec![], values: vec![] }
    }

    #[inline]
    fn push(&mut self, column: u32, value: T) {
        self.columns.push(column);
        self.values.push(value);
    }

    #[inline]
    fn end_row(&mut self) {
        self.starts.push(self.columns.len() as u32);
    }

    #[inline]
    fn row(&self, row: usize) -> impl Iterator<Item = (usize, &T)> {
        let range = self.starts[row] as usize..self.starts[row + 1] as usize;
        self.columns[range.clone()].iter().map(|&column| column as usize).zip(&self.values[range])
    }
}

pub(crate) struct Factors<T> {
    /// For each row, the chance of getting to each earlier row before any later one.
    earlier: Rows<T>,
    /// For each row, the chance that each later row is the first later one to be reached.
    later: Rows<T>,
    /// For each row, the chance of reaching a later row, or leaving, before coming back.
    pivots: Vec<T>,
}

impl<T: Scalar> Factors<T> {
    /// `None` if it would take more than the allowance.
    pub fn new(chain: &Transitions, allowance: &mut Allowance) -> Option<Factors<T>> {
        let rows = chain.rows();
        let mut factors = Factors { earlier: Rows::new(), later: Rows::new(), pivots: Vec::new() };
        let (mut sums, mut touched_in) = (vec![T::default(); rows + 1], vec![0u32; rows + 1]);
        let (mut earlier, mut later) = (BinaryHeap::new(), Vec::new());
        for row in 0..rows {
            allowance.work = allowance.work.saturating_add(allowance.work_per_row);
            let mut touch = |column: usize, earlier: &mut BinaryHeap<Reverse<u32>>| {
                if std::mem::replace(&mut touched_in[column], row as u32 + 1) != row as u32 + 1 && column != row {
                    if column < row { earlier.push(Reverse(column as u32)) } else { later.push(column) }
                }
            };
            for (column, link) in chain.links_from(row) {
                touch(column, &mut earlier);
                sums[column].add(&T::chance(link));
            }
            while let Some(Reverse(through)) = earlier.pop() {
                let weight = std::mem::take(&mut sums[through as usize]);
                for (column, chance) in factors.later.row(through as usize) {
                    touch(column, &mut earlier);
                    allowance.add_product(&mut sums[column], &weight, chance)?;
                }
                factors.earlier.push(through, weight);
            }
            sums[row] = T::default();
            let mut pivot = T::default();
            later.iter().for_each(|&column| pivot.add(&sums[column]));
            later
                .drain(..)
                .for_each(|column| factors.later.push(column as u32, std::mem::take(&mut sums[column]).over(&pivot)));
            factors.pivots.push(pivot);
            factors.earlier.end_row();
            factors.later.end_row();
            let is_stopped =
                || row % 4096 == 0 && !chain.monitor.keep_going("eliminating states", row as u64, Some(rows as u64));
            if factors.earlier.columns.len() + factors.later.columns.len() > MAX_ENTRIES || is_stopped() {
                return None;
            }
        }
        Some(factors)
    }

    /// Turns where games start into how often they visit each row.
    pub fn visits(&self, mut flow: Vec<T>, allowance: &mut Allowance) -> Option<Vec<T>> {
        let rows = self.pivots.len();
        for row in 0..rows {
            let here = flow[row].clone();
            self.later
                .row(row)
                .try_for_each(|(column, chance)| allowance.add_product(&mut flow[column], &here, chance))?;
        }
        for row in (0..rows).rev() {
            let here = flow[row].over(&self.pivots[row]);
            self.earlier
                .row(row)
                .try_for_each(|(column, weight)| allowance.add_product(&mut flow[column], &here, weight))?;
            flow[row] = here;
        }
        flow[rows] = T::default();
        Some(flow)
    }
}

impl Factors<f64> {
    /// Turns each row's reward into the total from there on.
    pub fn totals(&self, mut values: Vec<f64>) -> Vec<f64> {
        for (row, pivot) in self.pivots.iter().enumerate() {
            values[row] =
                self.earlier.row(row).fold(values[row], |sum, (column, weight)| sum + weight * values[column]) / pivot;
        }
        for row in (0..self.pivots.len()).rev() {
            values[row] = self.later.row(row).fold(values[row], |sum, (column, chance)| sum + chance * values[column]);
        }
        values
    }

    /// [`Factors::totals`] for several rewards at once, which share the reading of the factors.
    pub fn totals_abreast<const N: usize>(&self, values: &mut [[f64; N]]) {
        let with =
            |sums: [f64; N], weight: f64, more: &[f64; N]| std::array::from_fn(|at| sums[at] + weight * more[at]);
        for (row, pivot) in self.pivots.iter().enumerate() {
            let sums =
                self.earlier.row(row).fold(values[row], |sums, (column, &weight)| with(sums, weight, &values[column]));
            values[row] = sums.map(|sum| sum * pivot.recip());
        }
        for row in (0..self.pivots.len()).rev() {
            values[row] =
                self.later.row(row).fold(values[row], |sums, (column, &chance)| with(sums, chance, &values[column]));
        }
    }

    /// What one solution costs.
    pub fn size(&self) -> usize {
        self.pivots.len() + self.earlier.columns.len() + self.later.columns.len()
    }
}
