//! Texts with placeholders, and the transcript's messages.

use std::fmt::{Display, Write};

use crate::language::Language;
use crate::source::{abridged, one_line};

/// A line is cut short once its placeholders have added this many bytes.
const MOST_FILLED_IN: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TextId(pub u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Template(pub Vec<Part>);

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Literal(String),
    /// An index into the values that fill the template.
    Placeholder(usize),
}

impl Template {
    /// A message takes the values of [`Message::placeholders`]; a phrase takes the player and then its numbers.
    pub fn fill(&self, values: &[&dyn Display]) -> String {
        let (mut text, mut written) = (String::new(), 0);
        for part in &self.0 {
            match part {
                Part::Literal(literal) => {
                    text.push_str(literal);
                    written += literal.len();
                }
                Part::Placeholder(index) => write!(text, "{}", values[*index]).expect("a string takes any text"),
            }
            if text.len() > written + MOST_FILLED_IN {
                return abridged(&text, written + MOST_FILLED_IN).into();
            }
        }
        text
    }

    /// The text, with `…` for each placeholder.
    pub fn outline(&self) -> String {
        self.0.iter().map(|part| if let Part::Literal(text) = part { text } else { "…" }).collect()
    }

    /// The text of a `say` or an `ask`.
    pub fn phrase(&self, player: &str, numbers: &[i64]) -> String {
        let numbers = numbers.iter().map(|number| number as &dyn Display);
        self.fill(&std::iter::once(&one_line(player) as &dyn Display).chain(numbers).collect::<Vec<_>>())
    }
}

/// A kind of transcript line that `message` can reword.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Message {
    Move,
    Cancel,
    Snake,
    Ladder,
    Ask,
    Displaced,
    Skip,
    Held,
    Out,
    Win,
    Rank,
    Draw,
    Choice,
    Card,
    CardMove,
    RoundsOver,
    ExtraMove,
    ExtraLost,
}

impl Message {
    /// In the order of the variants: each one's name.
    pub const ALL: [(Message, &'static str); 18] = [
        (Message::Move, "move"),
        (Message::Cancel, "cancel"),
        (Message::Snake, "snake"),
        (Message::Ladder, "ladder"),
        (Message::Ask, "ask"),
        (Message::Displaced, "displaced"),
        (Message::Skip, "skip"),
        (Message::Held, "held"),
        (Message::Out, "out"),
        (Message::Win, "win"),
        (Message::Rank, "rank"),
        (Message::Draw, "draw"),
        (Message::Choice, "choice"),
        (Message::Card, "card"),
        (Message::CardMove, "card_move"),
        (Message::RoundsOver, "rounds_over"),
        (Message::ExtraMove, "extra_move"),
        (Message::ExtraLost, "extra_lost"),
    ];

    /// As a rule file would write it. A jump has no line of its own.
    pub fn default_text(self, language: Language) -> String {
        if matches!(self, Message::Snake | Message::Ladder) {
            return String::new();
        }
        let braced: Vec<String> = self.placeholders().iter().map(|name| format!("{{{name}}}")).collect();
        let parts: Vec<(&str, &dyn Display)> =
            self.placeholders().iter().zip(&braced).map(|(name, text)| (*name, text as _)).collect();
        language.say(&format!("message-{}", Message::ALL[self as usize].1.replace('_', "-")), &parts)
    }

    pub fn placeholders(self) -> &'static [&'static str] {
        match self {
            Message::Move | Message::Cancel => &["player", "from", "to", "roll", "dice"],
            Message::Snake | Message::Ladder | Message::Displaced => &["player", "from", "to"],
            Message::Ask => &["player", "question", "answer"],
            Message::Choice => &["player", "question", "option"],
            Message::Card => &["player", "card", "deck"],
            Message::CardMove => &["player", "card", "deck", "from", "to", "roll"],
            Message::ExtraMove => &["player", "from", "to", "roll"],
            Message::ExtraLost => &["player", "roll"],
            Message::Held => &["player", "to"],
            Message::Rank => &["player", "rank"],
            Message::Skip | Message::Out | Message::Win => &["player"],
            Message::Draw | Message::RoundsOver => &[],
        }
    }
}
