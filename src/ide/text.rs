//! Comparing texts, and showing users' text as text.

use std::ops::Range;

use crate::source::{Source, printable};

/// The parts of two texts that are left without their common beginning and end.
pub(super) fn difference(old: &str, new: &str) -> (Range<usize>, Range<usize>) {
    fn common(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
        old.zip(new).take_while(|(old, new)| old == new).map(|(same, _)| same.len_utf8()).sum()
    }
    let before = common(old.chars(), new.chars());
    let after = common(old[before..].chars().rev(), new[before..].chars().rev());
    (before..old.len() - after, before..new.len() - after)
}

fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into(),
    }
}

/// The beginning of a text, on one line.
pub(super) fn one_line(text: &str) -> String {
    shortened(text, 80).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Rules as a Markdown block that nothing in them can close.
pub(super) fn code_block(rules: &str) -> String {
    let rules = shortened(rules, 1200);
    let longest_run = rules.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}snl\n{rules}\n{fence}")
}

/// Markdown that shows the text as it is.
pub(super) fn escaped(text: &str) -> String {
    let escape = |character| "\\`*_[]<>&#~|$".contains(character).then_some('\\').into_iter().chain([character]);
    printable(text).replace('\n', " ").chars().flat_map(escape).collect()
}

pub(super) fn file_name(source: &Source) -> &str {
    source.name().rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or_default()
}

/// As in "line 3 of base.snl".
pub(super) fn line_in(source: &Source, offset: u32) -> String {
    format!("line {} of {}", source.line_of(offset as usize) + 1, file_name(source))
}
