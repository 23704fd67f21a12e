//! The figures of variants as a table.

use unicode_width::UnicodeWidthStr;

use super::Variant;
use crate::Measures;
use crate::cli::figures;
use crate::cli::margins::{self, percent};
use crate::game::front_ends::Estimate;
use crate::render::cut_for_terminal;
use crate::source::printable;

/// A column for each variant.
pub(super) fn columns(variants: &[Variant]) -> String {
    let players = variants[0].win.len();
    let mut rows: Vec<Vec<String>> = vec![];
    let mut row = |name: &str, value: &dyn Fn(&Variant) -> Option<String>| {
        let values = variants.iter().map(|variant| value(variant).unwrap_or("-".into()));
        rows.push(std::iter::once(name.into()).chain(values).collect());
    };
    row("", &|variant| Some(printable(&variant.rules).into()));
    row("mean minutes", &|variant| variant.mean(&variant.minutes).map(margins::minutes));
    if has_greedy(variants) {
        row("under greedy", &|variant| Some(greedy(variant)));
    }
    row("mean turns", &|variant| variant.mean_turns().map(|turns| margins::number(turns, 2)));
    row("standard deviation", &|variant| variant.std_dev().map(|spread| margins::number(spread, 2)));
    for (index, name) in ["median", "90% end within", "99% end within"].into_iter().enumerate() {
        row(name, &|variant| variant.quantiles()[index].map(|turns| margins::number(turns, 0)));
    }
    if players > 1 {
        for seat in (0..players).filter(|&seat| players <= 8 || seat == 0 || seat + 1 == players) {
            row(&format!("seat {} wins", seat + 1), &|variant| Some(percent(variant.seat(seat))));
        }
        row("best less worst seat", &|variant| Some(gap(variant)));
    }
    let mut row_unless_zero = |name: &str, chance: fn(&Variant) -> f64| {
        if variants.iter().any(|variant| chance(variant) > 0.0) {
            row(name, &|variant| Some(percent(variant.share(chance(variant)))));
        }
    };
    let endless = if variants.iter().any(|variant| variant.simulated) { "did not end" } else { "never ends" };
    row_unless_zero("shared wins", |variant| variant.tie);
    row_unless_zero("draws", |variant| variant.draw);
    row_unless_zero(endless, |variant| variant.endless);
    figures::aligned(&rows, "")
}

fn gap(variant: &Variant) -> String {
    points(variant.gap().times(100.0))
}

pub(super) fn points(points: Estimate) -> String {
    format!("{:.2}%{}", points.value, margins::margin(points, 2))
}

fn has_greedy(variants: &[Variant]) -> bool {
    variants.iter().any(|variant| variant.greedy.is_some())
}

fn greedy(variant: &Variant) -> String {
    variant.greedy.as_ref().map_or("-".into(), minutes)
}

fn minutes(game: &Measures) -> String {
    game.time().map_or("may never end".into(), margins::minutes)
}

/// A row for each variant, with a bar for its minutes in the room that is left.
pub(super) fn rows(heading: &str, variants: &[Variant]) -> String {
    /// The names are cut to leave the figures their room, but no shorter than the first of these.
    const NAME_WIDTHS: (usize, usize) = (12, 24);
    let mut rows: Vec<Vec<String>> = vec![vec![String::new()]; 1 + variants.len()];
    let mut column = |name: &str, is_shown: bool, cell: &dyn Fn(&Variant) -> Option<String>| {
        let cells = std::iter::once(name.into()).chain(variants.iter().map(|one| cell(one).unwrap_or("-".into())));
        rows.iter_mut().zip(cells).filter(|_| is_shown).for_each(|(row, cell)| row.push(cell));
    };
    let has_margins = variants.iter().any(|variant| variant.simulated);
    column("minutes", true, &|variant| Some(minutes(variant)));
    column("under greedy", has_greedy(variants), &|variant| Some(greedy(variant)));
    column("mean turns", true, &|variant| variant.length().map(|turns| margins::number(turns, 2)));
    let has_room = !(has_margins && has_greedy(variants));
    column("90% within", has_room, &|variant| variant.quantiles()[1].map(|turns| margins::number(turns, 0)));
    column("seat gap", variants[0].win.len() > 1, &|variant| Some(gap(variant)));
    let taken = figures::aligned(&rows, "").lines().map(str::width).max().unwrap_or(0);
    let widest = figures::WIDTH.saturating_sub(taken).clamp(NAME_WIDTHS.0, NAME_WIDTHS.1);
    let names =
        variants.iter().map(|variant| variant.value.map_or_else(|| variant.rules.clone(), |value| value.to_string()));
    let names = std::iter::once(heading.into()).chain(names);
    rows.iter_mut().zip(names).for_each(|(row, name)| row[0] = cut_for_terminal(&name, widest));
    let longest = variants.iter().filter_map(|variant| Some(variant.time()?.value)).fold(0.0, f64::max);
    figures::with_bars(&rows, &|index, room| {
        variants[index].time().map_or(String::new(), |mean| figures::bar(mean.value / longest, room.min(30) as f64))
    })
}
