//! A question as it is put to a player, and what is made of an answer that they type.

use serde::{Serialize, Serializer};

use crate::engine::{Expected, Query};
use crate::ir::{Phrase, Rules, name_key};
use crate::language::Language;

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
    #[serde(skip)]
    pub(crate) language: Language,
}

fn as_true<S: Serializer>(_: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bool(true)
}

/// What two texts share if a person would call them the same.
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
    let mut numbers = asked.answer_numbers;
    let filled = move |answer: &Phrase| {
        let own = numbers.split_off(..answer.numbers.len()).expect("each placeholder has its number");
        rules.text(answer.text).phrase(player, own)
    };
    number.into_iter().chain(texts.iter().map(filled))
}

impl Question {
    pub(super) fn new(rules: &Rules, player: &str, asked: Query) -> Question {
        Question {
            player: player.into(),
            text: rules.text(asked.text).phrase(player, asked.numbers),
            percent: asked.percent,
            right_answers: right_answers(rules, player, asked).collect(),
            language: rules.settings.language,
        }
    }

    /// Whether what a person typed is right, in any letter case and whatever the spaces around it.
    ///
    /// `yes` and `no`, also in the game's language, are a referee's verdict, unless a right answer is one of those words. The result is `None` for
    /// a blank, and for anything but a verdict where the rules know no answer.
    pub fn judge(&self, typed: &str) -> Option<bool> {
        let typed = text_key(typed);
        let right: Vec<String> = self.right_answers.iter().map(|answer| text_key(answer)).collect();
        // A lone letter is likelier an answer than a verdict.
        let as_word = |text: &String| self.language.verdict(text).filter(|_| text.chars().nth(1).is_some());
        match self.language.verdict(&typed) {
            _ if typed.is_empty() => None,
            verdict if right.is_empty() => verdict,
            _ if right.contains(&typed) => Some(true),
            Some(yes) if right.iter().any(|answer| as_word(answer).is_some()) => {
                Some(right.iter().any(|answer| as_word(answer) == Some(yes)))
            }
            Some(yes) if as_word(&typed).is_some() => Some(yes),
            _ => Some(false),
        }
    }
}
