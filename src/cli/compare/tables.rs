//! The figures of variants as a table.

use super::Variant;
use crate::cli::figures::{self, percent, plus_or_minus};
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
    row("mean turns", &|variant| {
        variant.turns.mean.map(|mean| format!("{mean:.2}{}", plus_or_minus(variant.turns.std_error)))
    });
    row("mean minutes", &|variant| variant.minutes.mean.map(figures::minutes));
    row("standard deviation", &|variant| variant.turns.std_dev.map(|spread| format!("{spread:.2}")));
    row("median", &|variant| variant.turns.median.map(|turns| turns.to_string()));
    row("90% end within", &|variant| variant.turns.p90.map(|turns| turns.to_string()));
    row("99% end within", &|variant| variant.turns.p99.map(|turns| turns.to_string()));
    if players > 1 {
        for seat in (0..players).filter(|&seat| players <= 8 || seat == 0 || seat + 1 == players) {
            row(&format!("seat {} wins", seat + 1), &|variant| {
                let error = variant.win_std_error.as_ref().map(|errors| 100.0 * errors[seat]);
                Some(percent(variant.win[seat]) + &plus_or_minus(error))
            });
        }
        row("best less worst seat", &|variant| Some(gap(variant)));
    }
    let mut row_unless_zero = |name: &str, chance: fn(&Variant) -> f64| {
        if variants.iter().any(|variant| chance(variant) > 0.0) {
            row(name, &|variant| Some(percent(chance(variant))));
        }
    };
    let endless = if variants.iter().any(|variant| variant.simulated) { "did not end" } else { "never ends" };
    row_unless_zero("shared wins", |variant| variant.tie);
    row_unless_zero("draws", |variant| variant.draw);
    row_unless_zero(endless, |variant| variant.endless);
    figures::aligned(&rows, "")
}

fn gap(variant: &Variant) -> String {
    format!("{:.2}%{}", variant.gap().value, plus_or_minus(variant.gap().error))
}

/// A row for each variant, with a bar for its length in the room that is left.
pub(super) fn rows(heading: &str, variants: &[Variant]) -> String {
    const WIDEST_NAME: usize = 24;
    let has_seats = variants[0].win.len() > 1;
    let row = |variant: &Variant| {
        let name = variant.value.map_or_else(|| variant.rules.clone(), |value| value.to_string());
        let turns = variant.length().map(|length| figures::decimal(length.value) + &plus_or_minus(length.error));
        let minutes = variant.length().and(variant.minutes.mean).map_or("-".into(), figures::minutes);
        let p90 = variant.turns.p90.map_or("-".into(), |turns| turns.to_string());
        let cells = [cut_for_terminal(&name, WIDEST_NAME), turns.unwrap_or("may never end".into()), minutes, p90];
        cells.into_iter().chain(has_seats.then(|| gap(variant))).collect()
    };
    let heading = cut_for_terminal(heading, WIDEST_NAME);
    let headings = [&heading, "mean turns", "minutes", "90% within"].into_iter().chain(has_seats.then_some("seat gap"));
    let rows: Vec<Vec<String>> =
        std::iter::once(headings.map(String::from).collect()).chain(variants.iter().map(row)).collect();
    let longest = variants.iter().filter_map(|variant| Some(variant.length()?.value)).fold(0.0, f64::max);
    figures::with_bars(&rows, &|index, room| {
        variants[index].length().map_or(String::new(), |mean| figures::bar(mean.value / longest, room.min(30) as f64))
    })
}
