//! The options in a row, and which of them its answers stand for.

use std::hash::Hasher;

use super::columns::Columns;
use super::rows::Row;
use crate::syntax::{Text, answer_key};

/// How all the answers of a sheet name their options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Texts,
    Letters,
    /// With the number of the first.
    Places(usize),
}

/// The option with this text; or else the first that is the same answer.
pub(crate) fn option_written_as<'t>(
    answer: &str,
    mut options: impl Iterator<Item = &'t Text> + Clone,
) -> Option<usize> {
    options.clone().position(|option| option.value == answer).or_else(|| {
        let key = answer_key(answer);
        options.position(|option| answer_key(&option.value) == key)
    })
}

/// The place of the option that `B`, `b)` or `(B)` stands for.
pub(crate) fn option_lettered(text: &str) -> Option<usize> {
    match text.trim_matches(['(', ')', '.']).to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'J'] => Some(usize::from(letter - b'A')),
        _ => None,
    }
}

pub(super) fn options<'r>(row: &'r Row, columns: &'r Columns) -> impl Iterator<Item = &'r Text> + Clone {
    columns.options.iter().filter_map(|&column| row.get(column))
}

/// Each answer of a row that has options.
pub(super) fn answers<'r>(row: &'r Row, columns: &'r Columns) -> impl Iterator<Item = &'r Text> {
    let has_options = options(row, columns).next().is_some();
    columns.answers.iter().filter(move |_| has_options).filter_map(|&column| row.get(column))
}

/// Whether every answer names one of its row's options.
pub(super) fn answers_fit(rows: &[Row], columns: &Columns) -> bool {
    let naming = Naming::of(rows, columns, false);
    rows.iter().all(|row| naming.fits(row, columns))
        && rows.iter().any(|row| columns.answers.iter().any(|&column| row.get(column).is_some()))
}

impl Naming {
    /// The first way that fits every answer; or else the one that fits the most.
    pub fn of(rows: &[Row], columns: &Columns, has_an_index: bool) -> Naming {
        let mut ways = [Naming::Texts, Naming::Letters, Naming::Places(1), Naming::Places(0)];
        if has_an_index {
            ways.rotate_left(1);
        }
        let fitting = || ways.into_iter().find(|way| rows.iter().all(|row| way.fits(row, columns)));
        let closest = || ways.into_iter().min_by_key(|way| rows.iter().filter(|row| !way.fits(row, columns)).count());
        columns.first_place.map(Naming::Places).or_else(fitting).or_else(closest).expect("there are four ways")
    }

    fn fits(self, row: &Row, columns: &Columns) -> bool {
        answers(row, columns).all(|answer| self.meant(answer, row, columns).is_some())
    }

    /// The options that an answer stands for. A letter or a place goes by the columns, empty ones included.
    pub fn meant<'r>(self, answer: &Text, row: &'r Row, columns: &'r Columns) -> Option<Vec<&'r Text>> {
        let place = |item: &str| match self {
            Naming::Places(first) => item.strip_suffix(".0").unwrap_or(item).parse::<usize>().ok()?.checked_sub(first),
            _ => option_lettered(item),
        };
        match self {
            Naming::Texts => {
                Some(vec![options(row, columns).nth(option_written_as(&answer.value, options(row, columns))?)?])
            }
            _ => items(&answer.value).map(|item| row.get(*columns.options.get(place(item)?)?)).collect(),
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Naming::Texts => "the text of an option",
            Naming::Letters => "the letter of an option",
            Naming::Places(0) => "the place of an option, from 0",
            Naming::Places(_) => "the place of an option, from 1",
        }
    }
}

/// The letters or places in `1,3`, or in `Option B`.
pub(super) fn items(answer: &str) -> impl Iterator<Item = &str> {
    answer.split([',', ';']).map(str::trim).map(|item| {
        let is_a_word = |word: &str| ["option", "choice", "answer"].iter().any(|one| word.eq_ignore_ascii_case(one));
        item.split_at_checked(6)
            .filter(|(word, _)| is_a_word(word))
            .map_or(item, |(_, rest)| rest.trim_start_matches([' ', '_']))
    })
}

/// Puts a card's options in an order that depends only on its texts, and is the same on every machine.
pub(super) fn mix(question: &str, options: &mut [Text]) {
    options.sort_by_cached_key(|option| {
        #[expect(deprecated, reason = "unlike its successor, its algorithm is fixed")]
        let mut hasher = std::hash::SipHasher::new();
        [question, "\n", &option.value].iter().for_each(|text| hasher.write(text.as_bytes()));
        hasher.finish()
    });
}
