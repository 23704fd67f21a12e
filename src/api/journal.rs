//! A game as lines of JSON: its beginning, and then one line a roll. A server keeps them in a file, and the page in
//! the browser.

use std::any::Any;
use std::io;

use serde::{Deserialize, Serialize};

use super::request::{SentAnswer, SentPick};
use crate::Skill;

/// How a game began.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Setup {
    pub players: Vec<String>,
    pub seed: u64,
    /// Faces, answers and choices that are used before any others, to replay a witness.
    pub faces: Vec<u32>,
    pub(super) answers: Vec<SentAnswer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) choices: Vec<SentPick>,
    /// The strategy that a client means to send for each seat, if any. It changes no roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computers: Vec<Option<Skill>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Yes,
    No,
    /// Drawn from the seed, as a seeded game does.
    Chance,
}

/// A roll, or an extra move, which has the number of the roll before it. The number and the first throw are there to show up a damaged file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RollLine {
    pub roll: u64,
    pub dice: Vec<u32>,
    /// To the questions that the setup did not answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Reply>,
    /// Those that the setup did not make; `None` was drawn from the seed. What a strategy picked is written out,
    /// since a later release may pick otherwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Option<i64>>,
}

impl RollLine {
    pub fn answers_and_choices(&self) -> usize {
        self.replies.len() + self.choices.len()
    }
}

/// Where the lines of a game's rolls go.
pub(crate) trait Journal: Any + Send {
    fn append(&mut self, line: &str) -> io::Result<()>;

    /// Cuts off the lines after those of so many rolls and extra moves.
    fn keep_steps(&mut self, steps: u64) -> io::Result<()>;
}

pub(super) fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a line is plain data") + "\n"
}
