//! What a row that is under no header says.

use super::rows::Row;
use crate::import::token::Token;
use crate::import::words::{Kind, Topic, Words};
use crate::syntax::Number;

pub(super) enum Line<'a> {
    Numbers(Vec<Number>),
    /// `Snakes`, `Number of ladders: 8`, `size 10 x 10`, `snake 40 7`.
    Label(Topic, Token<'a>, Vec<Number>),
    /// Numbers with a word for their kind: `S,40,7`, `8 52 ladder`, `3,plain`.
    Marked(Kind, Token<'a>, Vec<Number>),
    Text,
}

impl<'a> Line<'a> {
    pub fn of(row: &Row<'a>) -> Line<'a> {
        let all = row.words();
        let numbers: Vec<Number> = all.iter().filter_map(|word| word.number()).collect();
        let is_filler = |word: &Token| {
            !numbers.is_empty() && ["from", "to", "x", "by"].iter().any(|filler| word.text.eq_ignore_ascii_case(filler))
        };
        let words: Vec<Token> =
            all.iter().filter(|word| word.number().is_none() && !is_filler(word)).copied().collect();
        let Some(&first) = words.first() else {
            return if numbers.is_empty() || all[0].text.eq_ignore_ascii_case("to") {
                Line::Text
            } else {
                Line::Numbers(numbers)
            };
        };
        if words.iter().any(|word| word.begins_like_a_number()) {
            return Line::Text;
        }
        let phrase = Words::of(&words.iter().take(12).map(|word| word.text).collect::<Vec<_>>().join(" "));
        let is_marked = |word: &Token<'a>| {
            Some((Words::of(word.text).kind(), *word)).filter(|(kind, _)| matches!(kind, Kind::Jump(_)))
        };
        match phrase.topic() {
            // `Snakes and Ladders` is a title, and so is `Snakes and Ladders 2024`.
            Some(Topic::Jumps(None)) if phrase.has("and") && !phrase.has("number count") => Line::Text,
            Some(Topic::Jumps(Some(_))) if numbers.len() > 1 && phrase.has("snake ladder chute") => {
                Line::Marked(phrase.kind(), first, numbers)
            }
            Some(Topic::Goal) if all[0].number().is_some() => Line::Marked(Kind::Plain, first, numbers),
            Some(topic) => Line::Label(topic, first, numbers),
            None if numbers.is_empty() => Line::Text,
            None => match words.iter().take(3).find_map(is_marked) {
                Some((kind, word)) if numbers.len() == 2 || words.len() == 1 => Line::Marked(kind, word, numbers),
                _ if all[0].number().is_some() || phrase.kind() == Kind::Plain => {
                    Line::Marked(phrase.kind(), first, numbers)
                }
                _ => Line::Text,
            },
        }
    }
}
