//! Sets of whole numbers, and arithmetic on them. A result may hold more than it must, and never less.

use std::fmt;

use crate::ir::{Arithmetic, CellSet, Combine, Comparison, Dice, Die, merge_runs};

/// Past this many, neighbouring runs are joined, with the numbers between them.
const MOST_RUNS: usize = 16;

/// Sorted runs of numbers, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Values(Vec<(i64, i64)>);

impl Values {
    /// From inclusive runs in any order, of which some may be empty.
    pub fn new(runs: impl IntoIterator<Item = (i64, i64)>) -> Values {
        let mut runs: Vec<_> = runs.into_iter().filter(|(low, high)| low <= high).collect();
        merge_runs(&mut runs);
        let joined = runs.len().div_ceil(MOST_RUNS);
        Values(if joined > 1 {
            runs.chunks(joined).map(|near| (near[0].0, near[near.len() - 1].1)).collect()
        } else {
            runs
        })
    }

    pub fn between(low: i64, high: i64) -> Values {
        Values::new([(low, high)])
    }

    pub fn one(number: i64) -> Values {
        Values(vec![(number, number)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lowest and the highest.
    pub fn ends(&self) -> Option<(i64, i64)> {
        Some((self.0.first()?.0, self.0.last()?.1))
    }

    pub fn only(&self) -> Option<i64> {
        self.ends().filter(|(low, high)| low == high).map(|(only, _)| only)
    }

    pub fn len(&self) -> u64 {
        self.0.iter().fold(0, |len, &(low, high)| len.saturating_add(high.abs_diff(low)).saturating_add(1))
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&(low, high)| low..=high)
    }

    pub fn or(&self, other: &Values) -> Values {
        Values::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn and(&self, other: &Values) -> Values {
        Values::new(self.pairs(other).map(|(a, b)| (a.0.max(b.0), a.1.min(b.1))))
    }

    pub fn without(&self, low: i64, high: i64) -> Values {
        let below = low.checked_sub(1).map(|below| (i64::MIN, below));
        self.and(&Values::new(below.into_iter().chain(high.checked_add(1).map(|above| (above, i64::MAX)))))
    }

    pub fn clamp(&self, low: i64, high: i64) -> Values {
        Values::new(self.0.iter().map(|run| (run.0.clamp(low, high), run.1.clamp(low, high))))
    }

    pub fn negated(&self) -> Values {
        Values::new(self.0.iter().map(|&(low, high)| (high.saturating_neg(), low.saturating_neg())))
    }

    fn pairs<'a>(&'a self, other: &'a Values) -> impl Iterator<Item = ((i64, i64), (i64, i64))> + 'a {
        self.0.iter().flat_map(|&a| other.0.iter().map(move |&b| (a, b)))
    }

    /// Those that compare so with some of `other`.
    pub fn such_that(&self, comparison: Comparison, other: &Values) -> Values {
        let Some((low, high)) = other.ends() else { return Values::default() };
        match comparison {
            Comparison::Equal => self.and(other),
            Comparison::NotEqual if low == high => self.without(low, high),
            Comparison::NotEqual => self.clone(),
            Comparison::Less => self.without(high, i64::MAX),
            Comparison::Greater => self.without(i64::MIN, low),
            Comparison::AtMost => self.and(&Values::between(i64::MIN, high)),
            Comparison::AtLeast => self.and(&Values::between(low, i64::MAX)),
        }
    }

    /// The results, and whether the calculation may divide by zero or overflow.
    pub fn calculate(&self, operator: Arithmetic, other: &Values) -> (Values, bool) {
        let divides = matches!(operator, Arithmetic::Divide | Arithmetic::Modulo);
        let mut may_fault = divides && other.0.iter().any(|&(low, high)| low <= 0 && 0 <= high);
        // Each run of a divisor has one sign, so the results at its ends are the extremes.
        let signs = [Values::between(i64::MIN, -1), Values::between(1, i64::MAX)];
        let right =
            if divides { Values(signs.iter().flat_map(|sign| other.and(sign).0).collect()) } else { other.clone() };
        let results = Values::new(self.pairs(&right).map(|(a, b)| {
            let (low, high) = extremes(operator, (a.0.into(), a.1.into()), (b.0.into(), b.1.into()));
            may_fault |= low < i64::MIN.into() || high > i64::MAX.into();
            let fit = |number: i128| number.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
            (fit(low), fit(high))
        }));
        (results, may_fault)
    }
}

fn extremes(operator: Arithmetic, a: (i128, i128), b: (i128, i128)) -> (i128, i128) {
    let at_corners = |of: fn(i128, i128) -> i128| {
        let corners = [of(a.0, b.0), of(a.0, b.1), of(a.1, b.0), of(a.1, b.1)];
        corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), corner| (low.min(corner), high.max(corner)))
    };
    match operator {
        Arithmetic::Add => at_corners(|a, b| a + b),
        Arithmetic::Subtract => at_corners(|a, b| a - b),
        Arithmetic::Multiply => at_corners(|a, b| a * b),
        Arithmetic::Min => at_corners(i128::min),
        Arithmetic::Max => at_corners(i128::max),
        Arithmetic::Divide => at_corners(i128::div_euclid),
        Arithmetic::Modulo if b.0 == b.1 && a.0.div_euclid(b.0) == a.1.div_euclid(b.0) => at_corners(i128::rem_euclid),
        Arithmetic::Modulo => (0, b.0.abs().max(b.1.abs()) - 1),
    }
}

impl FromIterator<i64> for Values {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Values {
        Values::new(numbers.into_iter().map(|number| (number, number)))
    }
}

impl From<&CellSet> for Values {
    fn from(cells: &CellSet) -> Values {
        Values::new(cells.runs().iter().map(|&(first, last)| (first.into(), last.into())))
    }
}

impl From<&Die> for Values {
    fn from(die: &Die) -> Values {
        match die {
            Die::Listed(_) => die.faces().map(i64::from).collect(),
            Die::UpTo(_) | Die::Spinner(..) => Values::between(die.face(0).into(), die.face(die.sides() - 1).into()),
        }
    }
}

impl From<&Dice> for Values {
    fn from(dice: &Dice) -> Values {
        let operator = match dice.combine {
            Combine::Sum => Arithmetic::Add,
            Combine::Max => Arithmetic::Max,
            Combine::Min => Arithmetic::Min,
        };
        dice.dice.iter().map(Values::from).reduce(|all, die| all.calculate(operator, &die).0).unwrap_or_default()
    }
}

/// As in a rule file: `0, 2..5`.
impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let run = |&(low, high): &(i64, i64)| if low == high { low.to_string() } else { format!("{low}..{high}") };
        f.write_str(&self.0.iter().map(run).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    fn values() -> impl Strategy<Value = Values> {
        let low = prop_oneof![4 => -40..40i64, 1 => select(vec![i64::MIN, i64::MAX - 3, 1 << 32])];
        prop::collection::vec((low, 0..4i64), 1..24)
            .prop_map(|runs| Values::new(runs.iter().map(|run| (run.0, run.0 + run.1))))
    }

    proptest! {
        #![proptest_config(crate::properties::programs::config(60))]

        #[test]
        fn a_calculation_holds_every_result_and_foresees_every_fault(a in values(), b in values()) {
            use Arithmetic::*;
            let near_ends = |values: &Values| -> Vec<i64> {
                values.0.iter().flat_map(|&(low, high)| (low..=high).take(4).chain([high])).collect()
            };
            for operator in [Add, Subtract, Multiply, Divide, Modulo, Min, Max] {
                let (results, may_fault) = a.calculate(operator, &b);
                for (x, y) in near_ends(&a).into_iter().flat_map(|x| near_ends(&b).into_iter().map(move |y| (x, y))) {
                    let is_held = |result| results.0.iter().any(|&(low, high)| (low..=high).contains(&result));
                    prop_assert!(operator.of(x, y).map_or(may_fault, is_held), "{x} {operator:?} {y} is not in {results}");
                }
            }
        }
    }
}
