//! Where a table gets its throws and answers: a script, a seed, or the embedding program.

use std::fmt;

use super::Generator;
use crate::ir::Dice;

/// A source of throws and answers. Implement it to supply your own dice.
///
/// One roll may ask for several of each. If a method returns `None` the roll is not played, [`Chance::rewind`] is
/// called, and the table is as it was.
pub trait Chance {
    /// The face of each die.
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>>;

    /// A yes or a no.
    fn answer(&mut self, question: &Question) -> Option<bool>;

    /// The roll has been played, so what was given for it is used up.
    fn commit(&mut self) {}

    /// The roll was not played; the next one will ask for the same things again.
    fn rewind(&mut self) {}
}

/// Dice that a player must throw. Displays as in a rule file: `2d6`.
#[derive(Clone, Copy, Debug)]
pub struct Throw<'a> {
    pub(super) player: &'a str,
    pub(crate) dice: &'a Dice,
}

impl Throw<'_> {
    /// Who throws.
    pub fn player(&self) -> &str {
        self.player
    }

    /// For each die, the number on each of its sides.
    pub fn dice(&self) -> Vec<Vec<u32>> {
        self.dice.dice.iter().map(|die| die.faces().collect()).collect()
    }
}

impl fmt::Display for Throw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.dice.fmt(f)
    }
}

/// An `ask` that a player must answer.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Question {
    /// Who is asked.
    pub player: String,
    /// The question, with its placeholders filled in.
    pub text: String,
    /// The chance of a yes when nobody is there to answer, in percent.
    pub percent: u8,
}

/// A list that is read from the front, and can go back to its last commit.
#[derive(Clone, Debug, Default)]
struct Queue<T> {
    items: Vec<T>,
    committed: usize,
    taken: usize,
}

impl<T> Queue<T> {
    fn take(&mut self, count: usize) -> Option<&[T]> {
        let items = self.items.get(self.taken..self.taken + count)?;
        self.taken += count;
        Some(items)
    }
}

/// Faces and answers that are fixed in advance. Nothing is random.
#[derive(Clone, Debug, Default)]
pub struct Script {
    faces: Queue<u32>,
    answers: Queue<bool>,
}

impl Script {
    /// One face for each die that is thrown, those in expressions included.
    pub fn new(faces: impl IntoIterator<Item = u32>) -> Script {
        Script::default().with_faces(faces)
    }

    pub(crate) fn with_faces(mut self, faces: impl IntoIterator<Item = u32>) -> Script {
        self.faces.items.extend(faces);
        self
    }

    /// Adds answers to `ask`, in order.
    #[must_use]
    pub fn with_answers(mut self, answers: impl IntoIterator<Item = bool>) -> Script {
        self.answers.items.extend(answers);
        self
    }

    /// The faces that no roll has used.
    pub fn faces_left(&self) -> &[u32] {
        &self.faces.items[self.faces.committed..]
    }

    /// The answers that no roll has used.
    pub fn answers_left(&self) -> &[bool] {
        &self.answers.items[self.answers.committed..]
    }
}

impl Chance for Script {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        self.faces.take(throw.dice.dice.len()).map(<[u32]>::to_vec)
    }

    fn answer(&mut self, _: &Question) -> Option<bool> {
        self.answers.take(1).map(|answers| answers[0])
    }

    fn commit(&mut self) {
        (self.faces.committed, self.answers.committed) = (self.faces.taken, self.answers.taken);
    }

    fn rewind(&mut self) {
        (self.faces.taken, self.answers.taken) = (self.faces.committed, self.answers.committed);
    }
}

/// Random throws and answers. A seed gives the same game on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Seeded {
    committed: Generator,
    generator: Generator,
    /// If set, answers come from here and are never random.
    answers: Option<Script>,
}

impl Seeded {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Seeded {
        Seeded::from_generator(Generator::new(seed))
    }

    pub(super) fn from_generator(generator: Generator) -> Seeded {
        Seeded { committed: generator.clone(), generator, answers: None }
    }

    pub(super) fn committed(&self) -> &Generator {
        &self.committed
    }

    /// Answers `ask` from this list, in place of any earlier one. When it runs out, the table waits.
    #[must_use]
    pub fn with_answers(self, answers: impl IntoIterator<Item = bool>) -> Seeded {
        Seeded { answers: Some(Script::default().with_answers(answers)), ..self }
    }
}

impl Chance for Seeded {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        let mut faces = vec![0; throw.dice.dice.len()];
        self.generator.throw(throw.dice, &mut faces);
        Some(faces)
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        match &mut self.answers {
            Some(answers) => answers.answer(question),
            None => Some(self.generator.answer(question.percent)),
        }
    }

    fn commit(&mut self) {
        self.committed = self.generator.clone();
        self.answers.iter_mut().for_each(Script::commit);
    }

    fn rewind(&mut self) {
        self.generator = self.committed.clone();
        self.answers.iter_mut().for_each(Script::rewind);
    }
}
