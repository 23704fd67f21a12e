//! Faces, answers and choices as people type them.

use crate::diagnostic::quoted;
use crate::language::Language;
use crate::{Answer, Pick};

fn is_separator(character: char) -> bool {
    matches!(character, ',' | '+') || character.is_whitespace()
}

/// `Err` is the item that is not a face.
pub(super) fn parse_faces(list: &str) -> Result<Vec<u32>, &str> {
    list.split(is_separator).filter(|item| !item.is_empty()).map(|item| item.parse().map_err(|_| item)).collect()
}

/// A bare word is a verdict, and a text in double quotes a typed answer. `Err` says what is wrong.
pub(super) fn parse_answers(mut list: &str, language: Language) -> Result<Vec<Answer>, String> {
    let mut answers = vec![];
    while let rest = list.trim_start_matches(is_separator)
        && !rest.is_empty()
    {
        let (answer, after) = if let Some(text) = rest.strip_prefix('"') {
            let unclosed = || format!("{} in --answers has no closing quote", quoted(rest));
            up_to_quote(text).map(|(text, after)| (Answer::Typed(text), after)).ok_or_else(unclosed)?
        } else {
            let (word, after) = rest.split_once(is_separator).unwrap_or((rest, ""));
            let advice = r#"a typed answer needs double quotes that the shell leaves, as in --answers 'no,"Lima"'"#;
            let unknown = || format!("{} in --answers is neither yes nor no; {advice}", quoted(word));
            (Answer::Verdict(language.verdict(word).ok_or_else(unknown)?), after)
        };
        answers.push(answer);
        list = after;
    }
    Ok(answers)
}

/// The text before the quote that ends an item, in which `\"` and `\\` are a quote and a backslash; and the rest.
fn up_to_quote(list: &str) -> Option<(String, &str)> {
    let (mut text, mut rest) = (String::new(), list.chars());
    loop {
        match rest.next()? {
            '"' if rest.clone().next().is_none_or(is_separator) => return Some((text, rest.as_str())),
            '\\' if rest.as_str().starts_with(['"', '\\']) => text.extend(rest.next()),
            other => text.push(other),
        }
    }
}

/// A bare number is never a text.
pub(super) fn parse_pick(item: &str) -> Pick {
    // "+1" is more likely an option's text than its place.
    item.parse().ok().filter(|_| !item.starts_with('+')).map_or_else(|| item.into(), Pick::Number)
}

/// An item in double quotes is a text, and may hold commas. `Err` says what is wrong.
pub(super) fn parse_choices(list: &str) -> Result<Vec<Pick>, String> {
    let (mut picks, mut rest) = (vec![], list.trim());
    while !rest.is_empty() {
        let after = if let Some(text) = rest.strip_prefix('"') {
            let ends_item = |after: &str| after.trim_start().chars().next().is_none_or(|next| next == ',');
            let end = text.match_indices('"').map(|(at, _)| at).find(|&at| ends_item(&text[at + 1..]));
            let end = end.ok_or_else(|| format!("{} in --choices has no closing quote", quoted(rest)))?;
            picks.push(text[..end].into());
            &text[end + 1..]
        } else {
            let (item, after) = rest.split_once(',').unwrap_or((rest, ""));
            picks.extend(Some(item.trim()).filter(|item| !item.is_empty()).map(parse_pick));
            after
        };
        rest = after.trim_start();
    }
    Ok(picks)
}

/// Whether choices look like numbers with something else between them, which makes one text.
pub(super) fn lacks_commas(list: &str) -> bool {
    let numbers = list.split([' ', '+', ';']).filter(|item| !item.is_empty());
    numbers.clone().count() > 1 && numbers.into_iter().all(|item| item.parse::<i64>().is_ok())
}
