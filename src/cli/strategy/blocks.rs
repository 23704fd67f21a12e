//! Finds the few blocks of like advice among the many decisions of one question.
//!
//! Each decision has a place along an axis, such as the mover's cell. Factors that make no difference are
//! dropped, and neighbours with the same advice are joined.

use std::collections::{BTreeMap, BTreeSet};

use super::factors::{Factor, factors};
use crate::game::front_ends::{Decision, Guide};

pub(super) const HINDMOST: i64 = i64::MAX;

/// The options that are as good as any, as [`option_key`] names them.
type BestOptions = Vec<i64>;
/// The advice at each place.
type Row = BTreeMap<i64, BestOptions>;
/// For each factor that matters, the indexes of the first and last of some values.
type Ranges = Vec<[u32; 2]>;

/// Places in a row that have one piece of advice. No such decision comes up at any that are missing between them.
pub(super) struct AdviceRun {
    pub first: i64,
    pub last: i64,
    pub choice: i64,
}

pub(super) struct AdviceBlock<'a> {
    /// The first and last value of each factor that sets it apart.
    pub setting: Vec<[&'a Factor; 2]>,
    pub runs: Vec<AdviceRun>,
}

pub(super) fn best_options(decision: &Decision, may_stall: bool) -> BestOptions {
    let options = decision.options.iter().enumerate();
    let best = options.filter(|&(index, option)| index == decision.played || option.best && !may_stall);
    best.map(|(index, _)| option_key(decision, index)).collect()
}

/// What an option has in common with those of other decisions. A piece is known by its place among those that can
/// move: from 1 at the front, or [`HINDMOST`]. Any other option is known by what a script says for it.
pub(super) fn option_key(decision: &Decision, index: usize) -> i64 {
    match decision.picks_piece {
        true if index + 1 == decision.options.len() => HINDMOST,
        true => index as i64 + 1,
        false => decision.options[index].choice,
    }
}

/// Keeps the options that both have, and returns whether there are any.
fn agree(known: &mut BestOptions, other: &BestOptions) -> bool {
    known.retain(|choice| other.contains(choice));
    !known.is_empty()
}

/// Returns whether any option is still best at that place.
fn add_to_row(row: &mut Row, place: i64, best: &BestOptions) -> bool {
    agree(row.entry(place).or_insert_with(|| best.clone()), best)
}

/// The best options in each decision of one `choose`, and what they may depend on.
pub(super) struct AdviceTable {
    best: Vec<BestOptions>,
    /// For each factor, its values in order.
    values: Vec<Vec<Factor>>,
    /// For each decision, the index of each factor's value.
    contexts: Vec<Vec<u32>>,
    /// The listing stops somewhere along the first factor, so nothing shows that it makes no difference.
    is_cut_short: bool,
}

impl AdviceTable {
    pub fn new(decisions: &[&Decision], guide: &Guide, has_origins: bool) -> AdviceTable {
        let all: Vec<_> = decisions.iter().map(|decision| factors(decision, has_origins)).collect();
        let values_of =
            |index: usize| Vec::from_iter(BTreeSet::from_iter(all.iter().map(|all| &all[index])).into_iter().cloned());
        let values: Vec<_> = (0..all[0].len()).map(values_of).collect();
        let indexes = |context: &Vec<Factor>| {
            context.iter().zip(&values).map(|(value, all)| all.partition_point(|other| other < value) as u32).collect()
        };
        let best = decisions.iter().map(|decision| best_options(decision, guide.may_stall)).collect();
        let contexts = all.iter().map(indexes).collect();
        AdviceTable { best, values, contexts, is_cut_short: guide.omitted > 0 }
    }

    /// `None` if even all the factors together leave the advice in doubt.
    pub fn blocks(&self, places: &[i64]) -> Option<Vec<AdviceBlock<'_>>> {
        let is_needed = |index: usize| self.is_cut_short && (index == 0 || self.values[0].len() == 1);
        let varies = |index: usize| self.values[index].len() > 1;
        let mut kept: Vec<usize> =
            (0..self.values.len()).filter(|&index| varies(index) || index == 0 && is_needed(0)).collect();
        for index in kept.clone().into_iter().filter(|&index| !is_needed(index)) {
            let fewer: Vec<usize> = kept.iter().copied().filter(|&other| other != index).collect();
            kept = if self.rows(places, &fewer).is_some() { fewer } else { kept };
        }
        let rows =
            (0..kept.len()).rev().fold(self.rows(places, &kept)?, |rows, along| self.joined_along(rows, &kept, along));
        let block = |(ranges, row): (Ranges, Row)| {
            let is_all =
                |index: usize, ends: [u32; 2]| ends == [0, self.values[index].len() as u32 - 1] && !is_needed(index);
            let ends = kept.iter().zip(ranges).filter(|&(&index, ends)| !is_all(index, ends));
            let setting = ends.map(|(&index, ends)| ends.map(|end| &self.values[index][end as usize])).collect();
            AdviceBlock { setting, runs: runs(row) }
        };
        Some(rows.into_iter().map(block).collect())
    }

    /// A row for each combination of these factors; `None` if they leave the advice in doubt.
    fn rows(&self, places: &[i64], kept: &[usize]) -> Option<BTreeMap<Ranges, Row>> {
        let mut rows = BTreeMap::<Ranges, Row>::new();
        for ((context, &place), best) in self.contexts.iter().zip(places).zip(&self.best) {
            let row = rows.entry(kept.iter().map(|&index| [context[index]; 2]).collect()).or_default();
            add_to_row(row, place, best).then_some(())?;
        }
        Some(rows)
    }

    /// Joins rows that agree, and differ only in neighbouring values of one factor that is a number.
    fn joined_along(&self, rows: BTreeMap<Ranges, Row>, kept: &[usize], along: usize) -> BTreeMap<Ranges, Row> {
        let is_number = |value: u32| matches!(self.values[kept[along]][value as usize], Factor::Number(..));
        let others = |ranges: &Ranges| [&ranges[..along], &ranges[along + 1..]].concat();
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_cached_key(|(ranges, _)| (others(ranges), ranges[along]));
        rows.dedup_by(|(next, next_row), (ranges, row)| {
            let ([_, last], [first, _]) = (ranges[along], next[along]);
            // Until some rows have been joined, values that are skipped do not occur with these others.
            let is_beside = first == last + 1 || along + 1 == kept.len();
            let agrees = |(place, best): (&i64, &BestOptions)| {
                row.get(place).is_none_or(|known| agree(&mut known.clone(), best))
            };
            let joins = is_beside
                && is_number(last)
                && is_number(first)
                && others(ranges) == others(next)
                && next_row.iter().all(agrees);
            if joins {
                next_row.iter().for_each(|(&place, best)| _ = add_to_row(row, place, best));
                ranges[along][1] = next[along][1];
            }
            joins
        });
        rows.into_iter().collect()
    }
}

fn runs(row: Row) -> Vec<AdviceRun> {
    let mut runs: Vec<(i64, i64, BestOptions)> = vec![];
    for (place, best) in row {
        match runs.last_mut().filter(|(.., known)| known.iter().any(|choice| best.contains(choice))) {
            Some((_, last, known)) => (*last, _) = (place, agree(known, &best)),
            None => runs.push((place, place, best)),
        }
    }
    runs.into_iter().map(|(first, last, best)| AdviceRun { first, last, choice: best[0] }).collect()
}
