//! One live game. How it began and the replies given since are all that it takes to play it again, so neither memory
//! nor the disk holds its events.

use std::sync::Arc;

use axum::http::StatusCode;
use serde::{Deserialize, Serialize};

use super::Refusal;
use super::journal::Journal;
use super::limits::{self, Lease, Memory};
use super::rulebook::Rulebook;
use crate::diagnostic::thousands;
use crate::error::Error;
use crate::play::{Chance, Event, Question, Script, Seeded, Step, Table, Throw};

/// How a game began.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opening {
    pub players: Vec<String>,
    pub seed: u64,
    /// Faces and answers that are used before any others, to replay a witness.
    pub faces: Vec<u32>,
    pub answers: Vec<bool>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Yes,
    No,
    /// Drawn from the seed, as `snl play` does.
    Chance,
}

/// A table with its dice.
#[derive(Clone)]
pub(super) struct Play {
    pub table: Table,
    pub script: Script,
    dice: Seeded,
}

/// What came of asking for a roll.
pub(super) struct Attempt {
    pub step: Step,
    /// The first throw, which a player should see before they answer a question.
    pub faces: Vec<u32>,
    replies: Vec<Reply>,
}

impl Play {
    fn new(book: &Rulebook, opening: &Opening) -> Result<Play, Error> {
        Ok(Play {
            table: Table::new(&book.rules, opening.players.clone())?,
            script: Script::new(opening.faces.iter().copied()).with_answers(opening.answers.iter().copied()),
            dice: Seeded::new(opening.seed),
        })
    }

    fn roll(&mut self, offered: &mut dyn Iterator<Item = Reply>) -> Result<Attempt, Error> {
        let Play { table, script, dice } = self;
        let mut supply = Supply { script, dice, offered, used: vec![], first_throw: None };
        let step = table.roll(&mut supply)?;
        Ok(Attempt { step, faces: supply.first_throw.unwrap_or_default(), replies: supply.used })
    }
}

struct Supply<'a> {
    script: &'a mut Script,
    dice: &'a mut Seeded,
    offered: &'a mut dyn Iterator<Item = Reply>,
    used: Vec<Reply>,
    first_throw: Option<Vec<u32>>,
}

impl Chance for Supply<'_> {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        let faces = self.script.throw(throw).or_else(|| self.dice.throw(throw))?;
        self.first_throw.get_or_insert_with(|| faces.clone());
        Some(faces)
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        self.script.answer(question).or_else(|| {
            let reply = self.offered.next()?;
            self.used.push(reply);
            match reply {
                Reply::Yes => Some(true),
                Reply::No => Some(false),
                Reply::Chance => self.dice.answer(question),
            }
        })
    }

    fn commit(&mut self) {
        self.script.commit();
        self.dice.commit();
    }

    fn rewind(&mut self) {
        self.script.rewind();
        self.dice.rewind();
    }
}

/// All that has happened in a game, apart from its lock.
#[derive(Clone)]
pub(super) struct History {
    pub book: Arc<Rulebook>,
    pub opening: Opening,
    replies: Vec<Reply>,
}

impl History {
    /// Plays the game again from its start. The iterator gives the events of each roll, and must not be taken further.
    pub fn replay(&self) -> Result<impl Iterator<Item = Vec<Event>>, Error> {
        let (mut play, mut replies) = (Play::new(&self.book, &self.opening)?, self.replies.iter().copied());
        Ok(std::iter::from_fn(move || match play.roll(&mut replies).ok()?.step {
            Step::Rolled(events) => Some(events),
            _ => None,
        }))
    }
}

pub(super) struct Session {
    pub history: History,
    pub play: Play,
    pub journal: Option<Journal>,
    /// For requests that were waiting for the lock when the game was deleted.
    pub is_deleted: bool,
    _memory: Lease,
}

impl Session {
    pub fn new(book: Arc<Rulebook>, opening: Opening, memory: &Memory) -> Result<Session, Refusal> {
        let play = Play::new(&book, &opening)?;
        // The engine keeps copies of the state to undo with, and the opening is held twice.
        let seat = 256 + 32 * book.rules.counters.len();
        let players: usize = opening.players.iter().map(|name| seat + 2 * name.len()).sum();
        let _memory = memory.lease(2048 + players + 8 * (opening.faces.len() + opening.answers.len()))?;
        let history = History { book, opening, replies: vec![] };
        Ok(Session { history, play, journal: None, is_deleted: false, _memory })
    }

    /// Plays a roll and writes it down, or leaves the game as it was.
    pub fn roll(&mut self, offered: impl Iterator<Item = Reply>) -> Result<Attempt, Refusal> {
        let too_long = |limit: String, what| {
            Refusal::new(StatusCode::CONFLICT, "game_too_long", format!("a game may have {limit} {what} at most"))
        };
        if self.play.table.rolls() >= limits::ROLLS_IN_A_GAME {
            return Err(too_long(thousands(limits::ROLLS_IN_A_GAME), "rolls"));
        }
        let before = self.journal.is_some().then(|| self.play.clone());
        let room = limits::ANSWERS_IN_A_GAME - self.history.replies.len();
        let attempt = self.play.roll(&mut offered.take(room))?;
        match &attempt.step {
            Step::Rolled(_) => {}
            Step::NeedsAnswer(_) if attempt.replies.len() == room => {
                return Err(too_long(thousands(limits::ANSWERS_IN_A_GAME), "answers"));
            }
            _ => return Ok(attempt),
        }
        if let Some((journal, before)) = self.journal.as_mut().zip(before)
            && let Err(error) = journal.append(&Entry::new(&self.play.table, &attempt))
        {
            self.play = before;
            return Err(Refusal::internal(format!(
                "the roll was not played, because it cannot be written down: {error}"
            )));
        }
        self.history.replies.extend(&attempt.replies);
        Ok(attempt)
    }

    /// Plays a roll that was written down. Returns whether it came out the same.
    pub fn repeat(&mut self, entry: &Entry) -> bool {
        self.roll(entry.replies.iter().copied()).is_ok_and(|attempt| {
            let again = Entry::new(&self.play.table, &attempt);
            matches!(attempt.step, Step::Rolled(_)) && (again.roll, &again.dice) == (entry.roll, &entry.dice)
        })
    }
}

/// A roll as the journal has it. The number and the dice are there to show up a damaged file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    roll: u64,
    dice: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    replies: Vec<Reply>,
}

impl Entry {
    fn new(table: &Table, attempt: &Attempt) -> Entry {
        Entry { roll: table.rolls(), dice: attempt.faces.clone(), replies: attempt.replies.clone() }
    }
}
