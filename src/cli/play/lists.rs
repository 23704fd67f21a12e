//! Faces, answers and choices as people type them.

use crate::Pick;
use crate::diagnostic::quoted;

pub(super) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|character: char| matches!(character, ',' | '+') || character.is_whitespace())
        .filter(|item| !item.is_empty())
}

/// `Err` is the item that is not a face.
pub(super) fn parse_faces(list: &str) -> Result<Vec<u32>, &str> {
    items(list).map(|item| item.parse().map_err(|_| item)).collect()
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
