//! A question as it is put to a player, and what is made of an answer that they type.

use serde::{Serialize, Serializer};

use super::{CardLook, judging};
use crate::diagnostic::quoted;
use crate::engine::{Expected, Query};
use crate::ir::{Phrase, Rules, answer_key, name_key};
use crate::language::Language;
use crate::script::Answer;
use crate::source::{abridged, one_line};

/// An `ask` that a player must answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Question {
    /// Who is asked.
    pub player: String,
    /// The question, with its placeholders filled in.
    pub text: String,
    /// The chance of a yes when nobody is there to answer, in percent.
    pub percent: u8,
    /// Each answer that is right; none if the rules do not know. JSON tells only that there are some.
    #[serde(rename = "has_answer", skip_serializing_if = "Vec::is_empty", serialize_with = "as_true")]
    pub right_answers: Vec<String>,
    /// The texts of its options, which are lettered from A; none unless its card has some.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    #[serde(flatten)]
    pub(crate) look: CardLook,
    #[serde(skip)]
    pub(crate) language: Language,
}

fn as_true<S: Serializer>(_: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

/// What the texts of two cards, or of two options of a choice, share if a person would call them the same.
pub(crate) fn text_key(text: &str) -> String {
    name_key(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// In the order in which they are written.
pub(super) fn right_answers(rules: &Rules, player: &str, asked: Query) -> impl Iterator<Item = String> {
    let (number, texts) = match asked.expected {
        Expected::Verdict => (None, &[][..]),
        Expected::Number(number) => (Some(number.to_string()), &[][..]),
        Expected::Texts(texts) => (None, texts),
    };
    number.into_iter().chain(filled(rules, player, texts, asked.answer_numbers))
}

pub(super) fn options(rules: &Rules, player: &str, asked: Query) -> Vec<String> {
    let options = asked.card.map_or(&[][..], |card| &card.options);
    let own: usize = options.iter().map(|option| option.numbers.len()).sum();
    filled(rules, player, options, &asked.answer_numbers[asked.answer_numbers.len() - own..]).collect()
}

/// `numbers` are for the placeholders of all the texts, one after another.
fn filled(rules: &Rules, player: &str, texts: &[Phrase], mut numbers: &[i64]) -> impl Iterator<Item = String> {
    texts.iter().map(move |text| {
        let own = numbers.split_off(..text.numbers.len()).expect("each placeholder has its number");
        rules.text(text.text).phrase(player, own)
    })
}

impl Question {
    pub(super) fn new(rules: &Rules, player: &str, asked: Query) -> Question {
        Question {
            player: player.into(),
            text: rules.text(asked.text).phrase(player, asked.numbers),
            percent: asked.percent,
            right_answers: right_answers(rules, player, asked).collect(),
            options: options(rules, player, asked),
            look: asked.card.map(|card| CardLook::of(rules, card)).unwrap_or_default(),
            language: rules.settings.language,
        }
    }

    /// Whether what a person typed is right: an answer, or an option's letter. Letter case, blanks, closing marks and
    /// the way that a number is written make no difference.
    ///
    /// `/yes` and `/no`, also in the game's language, are a referee's verdict. Where the rules know no answer, so are
    /// `yes` and `no`, and the result is `None` for anything else. It is also `None` for a blank.
    pub fn judge(&self, typed: &str) -> Option<bool> {
        let key = answer_key(typed);
        let word = key.strip_prefix('/');
        if self.right_answers.is_empty() {
            return self.language.verdict(word.unwrap_or(&key));
        }
        let verdict = word.and_then(|word| self.language.verdict(word)).filter(|_| !self.lists(typed));
        let is_right = || judging::is_right(typed, &self.right_answers, &self.options, self.language);
        verdict.or_else(|| (!key.is_empty()).then(is_right))
    }

    /// Whether this is a right answer or the text of an option, which is then no command.
    pub(crate) fn lists(&self, typed: &str) -> bool {
        let mut texts = self.right_answers.iter().chain(&self.options);
        !self.right_answers.is_empty() && texts.any(judging::same_as(typed, self.language))
    }

    /// See [`Answer::TypedEarlier`]. Only case and blanks made no difference, and `yes` was a verdict unless it could be
    /// an answer.
    fn was_right(&self, typed: &str) -> bool {
        let (typed, mut right) = (text_key(typed), self.right_answers.iter().map(|answer| text_key(answer)));
        let as_word = |text: &str| self.language.verdict(text).filter(|_| text.chars().nth(1).is_some());
        let words: Vec<bool> = right.clone().filter_map(|answer| as_word(&answer)).collect();
        let by_verdict = match self.language.verdict(&typed) {
            Some(yes) if !words.is_empty() => words.contains(&yes),
            _ => as_word(&typed) == Some(true),
        };
        by_verdict || right.any(|answer| answer == typed)
    }

    /// `Err` says why a typed answer cannot be judged.
    pub(super) fn verdict(&self, answer: Answer) -> Result<bool, String> {
        let typed = match answer {
            Answer::Verdict(yes) => return Ok(yes),
            Answer::TypedEarlier(typed) if !self.right_answers.is_empty() => return Ok(self.was_right(&typed)),
            Answer::Typed(typed) | Answer::TypedEarlier(typed) => typed,
        };
        self.judge(&typed).ok_or_else(|| {
            let asked = abridged(&one_line(&self.text), 200).into_owned();
            match self.right_answers.is_empty() {
                true => {
                    format!("\"{asked}\" has no answer in the rules, so it takes yes or no, not {}", quoted(&typed))
                }
                false => format!("\"{asked}\" takes an answer that is not blank"),
            }
        })
    }
}
