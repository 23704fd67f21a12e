//! The figures of variants as a table.

use unicode_width::UnicodeWidthStr;

use super::Variant;
use crate::cli::figures::{self, percent};
use crate::cli::measuring::plus_or_minus;
use crate::render::cut_for_terminal;
use crate::source::printable;

/// A column for each variant.
pub(super) fn columns(variants: &[Variant]) -> String {
    let players = variants[0].win.len();
    let mut rows: Vec<Vec<String>> = vec![];
    let mut row = |name: &str, value: &dyn Fn(&Variant) -> Option<String>| {
        rows.push(
            std::iter::once(name.into())
                .chain(variants.iter().map(|variant| value(variant).unwrap_or("-".into())))
                .collect(),
        );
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
        row("best less worst seat", &|variant| {
            Some(format!("{:.2}%{}", variant.gap().value, plus_or_minus(variant.gap().error)))
        });
    }
    if variants.iter().any(|variant| variant.tie > 0.0) {
        row("shared wins", &|variant| Some(percent(variant.tie)));
    }
    if variants.iter().any(|variant| variant.draw > 0.0) {
        row("draws", &|variant| Some(percent(variant.draw)));
    }
    if variants.iter().any(|variant| variant.endless > 0.0) {
        row(if variants.iter().any(|variant| variant.simulated) { "did not end" } else { "never ends" }, &|variant| {
            Some(percent(variant.endless))
        });
    }
    figures::aligned(&rows, "")
}

/// A row for each variant, with a bar for its length in the room that is left.
pub(super) fn rows(heading: &str, variants: &[Variant], width: usize) -> String {
    const WIDEST_NAME: usize = 24;
    let has_seats = variants[0].win.len() > 1;
    let row = |variant: &Variant| {
        let name = variant.value.map_or_else(|| variant.rules.clone(), |value| value.to_string());
        let turns = variant.length().map(|length| figures::decimal(length.value) + &plus_or_minus(length.error));
        let figures = [
            variant.length().and(variant.minutes.mean).map(figures::minutes),
            variant.turns.p90.map(|turns| turns.to_string()),
        ];
        let gap = has_seats.then(|| format!("{:.2}%{}", variant.gap().value, plus_or_minus(variant.gap().error)));
        let first = [cut_for_terminal(&name, WIDEST_NAME), turns.unwrap_or("may never end".into())];
        first.into_iter().chain(figures.map(|figure| figure.unwrap_or("-".into()))).chain(gap).collect()
    };
    let heading = cut_for_terminal(heading, WIDEST_NAME);
    let headings = [&heading, "mean turns", "minutes", "90% within"].into_iter().chain(has_seats.then_some("seat gap"));
    let rows: Vec<Vec<String>> =
        std::iter::once(headings.map(String::from).collect()).chain(variants.iter().map(row)).collect();
    let table = figures::aligned(&rows, "");
    let room = width.saturating_sub(2 + table.lines().map(str::width).max().unwrap_or(0)).min(30);
    let longest =
        variants.iter().filter_map(|variant| variant.length()).fold(0.0, |longest, length| length.value.max(longest));
    let bars = variants.iter().map(|variant| {
        variant.length().map_or(String::new(), |length| figures::bar(length.value / longest, room as f64))
    });
    let lines = table.lines().zip(std::iter::once(String::new()).chain(bars));
    lines.map(|(line, bar)| format!("{line}  {bar}").trim_end().to_string() + "\n").collect()
}
