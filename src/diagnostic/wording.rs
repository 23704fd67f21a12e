//! Small pieces of English that messages share.

use std::fmt::Display;

/// `1234567` as `1,234,567`.
pub(crate) fn thousands(number: impl Display) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    let mut at = text.len();
    while at > sign + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// `1 player`, `2 players`.
pub(crate) fn count(number: impl Display, noun: &str) -> String {
    let number = thousands(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a, b or c`, for the conjunction `or`.
pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The user's text between backticks, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 40;
    const MOST_CANDIDATES: usize = 500;
    let length = Some(word.chars().count()).filter(|&length| length <= LONGEST)?;
    let word = word.to_lowercase();
    let near = ((length + 1) / 3).max(1).min(length.saturating_sub(1));
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= near)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= near)
        .min()
        .map(|(_, candidate)| candidate)
}
