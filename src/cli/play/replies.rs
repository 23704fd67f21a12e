//! What people at the table type, and how it reaches the engine.

use std::path::PathBuf;

use super::{parse_answer, parse_faces};
use crate::play::{self, Chance, EventKind, Question, Seeded, Step, Table, Throw, Tone};

pub(super) const COMMANDS: [&str; 6] = ["undo", "save", "board", "rules", "help", "quit"];

pub(super) enum Reply {
    /// snl throws the dice.
    Roll,
    /// What real dice showed.
    Faces(Vec<u32>),
    Answer(bool),
    Undo,
    Save(Option<PathBuf>),
    Board,
    Rules,
    Help,
    Quit,
}

impl Reply {
    pub fn parse(line: &str) -> Option<Reply> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("" | "roll", "") => Reply::Roll,
            ("undo" | "u", "") => Reply::Undo,
            ("save", "") => Reply::Save(None),
            ("save", file) => Reply::Save(Some(file.trim_matches(['"', '\'']).into())),
            ("board", "") => Reply::Board,
            ("rules", "") => Reply::Rules,
            ("help" | "h" | "?", "") => Reply::Help,
            ("quit" | "q" | "exit", "") => Reply::Quit,
            _ => parse_answer(line).map(Reply::Answer).or_else(|| parse_faces(line).ok().map(Reply::Faces))?,
        })
    }
}

/// What has been given for a roll that is not played yet. The roll is tried afresh after each reply.
#[derive(Default)]
pub(super) struct Given {
    /// `None` for a throw that snl makes.
    pub throws: Vec<Option<Vec<u32>>>,
    pub answers: Vec<bool>,
}

/// Dice that somebody has yet to throw.
#[derive(Default)]
pub(super) struct Wanted {
    pub player: String,
    /// As in a rule file.
    pub dice: String,
    /// A face for each die, to show how they are typed.
    pub example: Vec<u32>,
}

impl Given {
    pub fn is_empty(&self) -> bool {
        self.throws.is_empty()
    }

    pub fn supply<'a>(&'a self, dice: &'a mut Seeded) -> Supply<'a> {
        Supply { throws: self.throws.iter(), answers: self.answers.iter(), dice, improvises: false, wanted: None }
    }

    /// The story of the roll up to what it lacks, so that a player knows where they stand before they reply.
    pub fn story_so_far(&self, table: &Table, dice: &Seeded) -> Vec<(Tone, String)> {
        // Only a whole roll has events, so a copy of the game plays on by chance, and that part is left out.
        let mut dice = dice.clone();
        let mut supply = Supply { improvises: true, ..self.supply(&mut dice) };
        let Ok(Step::Rolled(mut events)) = table.clone().roll(&mut supply) else { return vec![] };
        let is_reply = |kind: &EventKind| {
            matches!(
                kind,
                EventKind::Move { .. } | EventKind::Cancel { .. } | EventKind::Throw { .. } | EventKind::Ask { .. }
            )
        };
        let mut replies = (0..events.len()).filter(|&index| is_reply(&events[index].kind));
        let known = replies.nth(self.throws.len() + self.answers.len()).unwrap_or(0);
        events.truncate(known);
        if let Some(first) = events.first_mut()
            && let EventKind::Cancel { roll, dice, from, to } = first.kind.clone()
        {
            first.kind = EventKind::Move { roll, dice, from, to };
        }
        play::story(&events)
    }
}

/// One try at a roll.
pub(super) struct Supply<'a> {
    throws: std::slice::Iter<'a, Option<Vec<u32>>>,
    answers: std::slice::Iter<'a, bool>,
    dice: &'a mut Seeded,
    /// Whatever has not been given is left to chance.
    improvises: bool,
    pub wanted: Option<Wanted>,
}

impl Chance for Supply<'_> {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        match self.throws.next() {
            Some(Some(faces)) => Some(faces.clone()),
            None if !self.improvises => {
                let example = throw.dice.dice.iter().zip(2..).map(|(die, side)| die.face(side % die.sides())).collect();
                self.wanted = Some(Wanted { player: throw.player().into(), dice: throw.to_string(), example });
                None
            }
            _ => self.dice.throw(throw),
        }
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        self.answers.next().copied().or_else(|| self.improvises.then(|| self.dice.answer(question)).flatten())
    }

    fn commit(&mut self) {
        self.dice.commit();
    }

    fn rewind(&mut self) {
        self.dice.rewind();
    }
}
