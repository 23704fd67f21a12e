//! Finds the few blocks of like advice among the many decisions of one question.
//!
//! Each decision has a place along a yardstick, such as the mover's cell. Circumstances that make no difference are
//! dropped, and neighbours with the same advice are joined.

use std::collections::{BTreeMap, BTreeSet};

use super::circumstances::{Circumstance, circumstances};
use crate::game::front_ends::{Decision, Guide};

pub(super) const HINDMOST: i64 = i64::MAX;

/// The options that are as good as any, as [`option_key`] names them.
type Good = Vec<i64>;
/// The advice at each place.
type Row = BTreeMap<i64, Good>;
/// For each circumstance that matters, the indexes of the first and last of some values.
type Extent = Vec<[u32; 2]>;

/// Places in a row that have one piece of advice. No such decision comes up at any that are missing between them.
pub(super) struct AdviceRun {
    pub first: i64,
    pub last: i64,
    pub choice: i64,
}

pub(super) struct AdviceBlock<'a> {
    /// The first and last value of each circumstance that sets it apart.
    pub setting: Vec<[&'a Circumstance; 2]>,
    pub runs: Vec<AdviceRun>,
}

pub(super) fn good(decision: &Decision, may_stall: bool) -> Good {
    let options = decision.options.iter().enumerate();
    let good = options.filter(|&(index, option)| index == decision.played || option.best && !may_stall);
    good.map(|(index, _)| option_key(decision, index)).collect()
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
fn agree(known: &mut Good, other: &Good) -> bool {
    known.retain(|choice| other.contains(choice));
    !known.is_empty()
}

/// Returns whether any option is still best at that place.
fn add_to_row(row: &mut Row, place: i64, good: &Good) -> bool {
    agree(row.entry(place).or_insert_with(|| good.clone()), good)
}

/// The best options in each decision of one `choose`, and what they may depend on.
pub(super) struct Dilemma {
    good: Vec<Good>,
    /// For each circumstance, its values in order.
    values: Vec<Vec<Circumstance>>,
    /// For each decision, the index of each circumstance's value.
    contexts: Vec<Vec<u32>>,
    /// The listing stops somewhere along the first circumstance, so nothing shows that it makes no difference.
    is_cut_short: bool,
}

impl Dilemma {
    pub fn new(decisions: &[&Decision], guide: &Guide, has_origins: bool) -> Dilemma {
        let all: Vec<_> = decisions.iter().map(|decision| circumstances(decision, has_origins)).collect();
        let values_of =
            |index: usize| Vec::from_iter(BTreeSet::from_iter(all.iter().map(|all| &all[index])).into_iter().cloned());
        let values: Vec<_> = (0..all[0].len()).map(values_of).collect();
        let indexes = |context: &Vec<Circumstance>| {
            context.iter().zip(&values).map(|(value, all)| all.partition_point(|other| other < value) as u32).collect()
        };
        let good = decisions.iter().map(|decision| good(decision, guide.may_stall)).collect();
        let contexts = all.iter().map(indexes).collect();
        Dilemma { good, values, contexts, is_cut_short: guide.omitted > 0 }
    }

    /// `None` if even all the circumstances together leave the advice in doubt.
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
        let block = |(extent, row): (Extent, Row)| {
            let is_all =
                |index: usize, ends: [u32; 2]| ends == [0, self.values[index].len() as u32 - 1] && !is_needed(index);
            let ends = kept.iter().zip(extent).filter(|&(&index, ends)| !is_all(index, ends));
            let setting = ends.map(|(&index, ends)| ends.map(|end| &self.values[index][end as usize])).collect();
            AdviceBlock { setting, runs: runs(row) }
        };
        Some(rows.into_iter().map(block).collect())
    }

    /// A row for each combination of these circumstances; `None` if they leave the advice in doubt.
    fn rows(&self, places: &[i64], kept: &[usize]) -> Option<BTreeMap<Extent, Row>> {
        let mut rows = BTreeMap::<Extent, Row>::new();
        for ((context, &place), good) in self.contexts.iter().zip(places).zip(&self.good) {
            let row = rows.entry(kept.iter().map(|&index| [context[index]; 2]).collect()).or_default();
            add_to_row(row, place, good).then_some(())?;
        }
        Some(rows)
    }

    /// Joins rows that agree, and differ only in neighbouring values of one circumstance that is a number.
    fn joined_along(&self, rows: BTreeMap<Extent, Row>, kept: &[usize], along: usize) -> BTreeMap<Extent, Row> {
        let is_number = |value: u32| matches!(self.values[kept[along]][value as usize], Circumstance::Number(..));
        let others = |extent: &Extent| [&extent[..along], &extent[along + 1..]].concat();
        let mut rows = Vec::from_iter(rows);
        rows.sort_by_cached_key(|(extent, _)| (others(extent), extent[along]));
        rows.dedup_by(|(next, next_row), (extent, row)| {
            let ([_, last], [first, _]) = (extent[along], next[along]);
            // Until some rows have been joined, values that are skipped do not occur with these others.
            let is_beside = first == last + 1 || along + 1 == kept.len();
            let agrees =
                |(place, good): (&i64, &Good)| row.get(place).is_none_or(|known| agree(&mut known.clone(), good));
            let joins = is_beside
                && is_number(last)
                && is_number(first)
                && others(extent) == others(next)
                && next_row.iter().all(agrees);
            if joins {
                next_row.iter().for_each(|(&place, good)| _ = add_to_row(row, place, good));
                extent[along][1] = next[along][1];
            }
            joins
        });
        rows.into_iter().collect()
    }
}

fn runs(row: Row) -> Vec<AdviceRun> {
    let mut runs: Vec<(i64, i64, Good)> = vec![];
    for (place, good) in row {
        match runs.last_mut().filter(|(.., known)| known.iter().any(|choice| good.contains(choice))) {
            Some((_, last, known)) => (*last, _) = (place, agree(known, &good)),
            None => runs.push((place, place, good)),
        }
    }
    runs.into_iter().map(|(first, last, good)| AdviceRun { first, last, choice: good[0] }).collect()
}
