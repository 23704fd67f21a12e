//! What happened in a game, for programs and for people.

use std::fmt;

use serde::Serialize;

use super::reason::StoryNotes;
use super::{CardLook, Outcome, Player};
use crate::engine::Purpose;
use crate::source::printable;

/// One thing that happened.
///
/// A roll gives its `Move`, `Cancel`, `ExtraMove` or `ExtraLost` first, as a summary. The details follow in the order in which they happened,
/// and then who was displaced, is out or has finished, the turns that were missed, and what the last round settled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
    /// To whom; `None` for a drawn game, and for the limit on rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Its line in the transcript, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// If it moves a piece: the cells that the piece passes, and then the one where it ends. A jump, a `goto` and a
    /// move of over 100 cells have only the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<u32>,
    /// Whether it happened in `before roll`, and so before the throw that its `Move` tells of.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub before_roll: bool,
    /// Of the card that is drawn.
    #[serde(flatten)]
    pub(super) look: CardLook,
    #[serde(skip)]
    pub(super) notes: StoryNotes,
}

/// The kinds of [`Event`]. Cells are numbered as in the rule file, and 0 is off the board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum EventKind {
    /// The mover threw `dice`, worth `roll`, and all in all their piece went `from` one cell `to` another.
    /// A card that is used as dice shows its value, and a `Card` follows.
    #[non_exhaustive]
    Move { roll: i64, dice: Vec<u32>, from: u32, to: u32 },
    /// As `Move`, for a roll that ended in `cancel turn`. An extra move has no `dice`.
    #[non_exhaustive]
    Cancel { roll: i64, dice: Vec<u32>, from: u32, to: u32 },
    /// The roll's own move, before any jump or effect.
    #[non_exhaustive]
    Step { from: u32, to: u32 },
    /// An action moved a piece.
    #[non_exhaustive]
    Sent { from: u32, to: u32 },
    /// A piece bounced off the last cell.
    #[non_exhaustive]
    Bounce { from: u32, to: u32 },
    /// A piece passed the last cell, and `overshoot` put it somewhere.
    #[non_exhaustive]
    Overshoot { from: u32, to: u32 },
    /// A move by `distance` was not made, because it would pass the last cell.
    #[non_exhaustive]
    Refused { distance: i64 },
    /// The roll was not one that enters the board.
    NotEntered,
    /// The roll was not one that ends the mover's hold.
    StillHeld,
    /// A piece slid down a snake.
    #[non_exhaustive]
    Snake { from: u32, to: u32 },
    /// A piece climbed a ladder.
    #[non_exhaustive]
    Ladder { from: u32, to: u32 },
    /// The mover landed on a `cell` that has a `label`.
    #[non_exhaustive]
    Label { cell: u32, label: String },
    /// The effect with this `name` ran.
    #[non_exhaustive]
    Effect { name: String },
    /// `stay` kept the mover on this `cell`.
    #[non_exhaustive]
    Stay { cell: u32 },
    /// An expression threw `dice`, worth `roll`.
    #[non_exhaustive]
    Throw { roll: i64, dice: Vec<u32> },
    /// A player was asked a `question`, and gave an `answer`: yes, or the `right_answer` if the rules have one.
    /// `options` are the texts that its card lists.
    #[non_exhaustive]
    Ask {
        question: String,
        answer: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        right_answer: Option<String>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        options: Vec<String>,
    },
    /// `say` ran.
    Say,
    /// The counter with this `name` has a new `value`.
    #[non_exhaustive]
    Counter { name: String, value: i64 },
    /// A player will miss this many `turns`.
    #[non_exhaustive]
    WillSkip { turns: i64 },
    /// A player is held `until` something happens.
    #[non_exhaustive]
    Hold { until: String },
    /// A player's hold has ended.
    Freed,
    /// The mover ended a move on the `cell` of an `other` player.
    #[non_exhaustive]
    Meet { other: String, cell: u32 },
    /// `cancel move` took back what the roll had done.
    Undo,
    /// The mover gets a bonus roll.
    Again,
    /// A piece of another player is not where it was before the roll.
    #[non_exhaustive]
    Displaced { from: u32, to: u32 },
    /// A player is out of the game.
    Out,
    /// A player took rank 1.
    Win,
    /// A player took a later `rank`.
    #[non_exhaustive]
    Rank { rank: usize },
    /// A player missed a turn.
    Skip,
    /// A player missed a turn, held on the cell `to`.
    #[non_exhaustive]
    Held { to: u32 },
    /// The game is over, and nobody has won: nobody can move, or a lone player has run out of rounds.
    Draw,
    /// A player was put a `question`, and picked the `option` that a script calls `choice`.
    #[non_exhaustive]
    Choice { question: String, option: String, choice: i64 },
    /// A player drew from a `deck`, for some `purpose`, the `card` that a script calls `number`.
    #[non_exhaustive]
    Card { deck: String, card: String, number: u32, purpose: Purpose },
    /// A `forbid`, or `stay` in `on throw`, left the mover no piece to move.
    Forbidden,
    /// One of a player's several pieces ended the roll on the goal.
    Home,
    /// The last of so many `rounds` is over. The ranks that this gives follow.
    #[non_exhaustive]
    RoundLimit { rounds: u32 },
    /// As `Move`, for an extra move whose length is `roll`.
    #[non_exhaustive]
    ExtraMove { roll: i64, from: u32, to: u32 },
    /// No piece could take an extra move whose length is `roll`.
    #[non_exhaustive]
    ExtraLost { roll: i64 },
}

impl EventKind {
    /// The bytes of the users' text in it, which can be of any length.
    pub(super) fn quoted_bytes(&self) -> usize {
        match self {
            EventKind::Label { label, .. } => label.len(),
            EventKind::Ask { question, right_answer, options, .. } => {
                options.iter().chain(right_answer).chain([question]).map(String::len).sum()
            }
            EventKind::Card { deck, card, .. } => deck.len() + card.len(),
            EventKind::Effect { name } | EventKind::Counter { name, .. } | EventKind::Meet { other: name, .. } => {
                name.len()
            }
            EventKind::Hold { until } => until.len(),
            EventKind::Choice { question, option, .. } => question.len() + option.len(),
            _ => 0,
        }
    }
}

/// A game as it was played. Displays as the lines that `snl play` prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Transcript {
    /// Everything that happened.
    pub events: Vec<Event>,
    /// How the game ended, if it did.
    pub outcome: Outcome,
    /// Where everybody stands now.
    pub players: Vec<Player>,
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.events.iter().filter_map(|event| event.text.as_deref());
        lines.try_for_each(|text| writeln!(f, "{}", printable(text)))
    }
}
