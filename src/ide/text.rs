//! Comparing texts, and shortening them.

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

pub(super) fn shortened(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", printable(&text[..cut])),
        None => printable(text).into(),
    }
}

/// The beginning of a text, on one line.
pub(super) fn one_line(text: &str) -> String {
    shortened(text, 80).split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn file_name(source: &Source) -> &str {
    source.name().rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or_default()
}
