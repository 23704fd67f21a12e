//! The titles and labels of the built-in games. They are snl's own words, so a drawing has them in its language.

use std::borrow::Cow;

use crate::ir::Rules;
use crate::language::say;

/// The game, the words in its file, and their message.
const WORDS: [(&str, &str, &str); 9] = [
    ("classic", "Snakes and Ladders", "classic-title"),
    ("goose", "The Game of the Goose", "goose-title"),
    ("goose", "Goose", "goose-goose"),
    ("goose", "Bridge", "goose-bridge"),
    ("goose", "Inn", "goose-inn"),
    ("goose", "Well", "goose-well"),
    ("goose", "Maze", "goose-maze"),
    ("goose", "Prison", "goose-prison"),
    ("goose", "Death", "goose-death"),
];

/// Any other text stays as it is written.
pub(super) fn translated<'a>(rules: &Rules, text: &'a str) -> Cow<'a, str> {
    let is_built_on = |game: &str| rules.texts.iter().any(|source| source.name() == game);
    let known = WORDS.iter().find(|&&(game, words, _)| words == text && is_built_on(game));
    known.map_or(text.into(), |(.., id)| say!(rules.settings.language, id).into())
}

pub(super) fn title(rules: &Rules) -> Cow<'_, str> {
    translated(rules, &rules.settings.title)
}
