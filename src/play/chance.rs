//! Where a table gets its throws, answers and choices: a script, a seed, or the embedding program.

use std::fmt;

use super::{CardsLeft, Choice, Generator, Question};
use crate::diagnostic::{count, quoted};
use crate::ir::Dice;
use crate::script::{Answer, Pick, Script};

/// A source of throws, answers and choices. Implement it to supply your own dice.
///
/// One roll may ask for several of each. If a method returns `None` the roll is not played, [`Chance::rewind`] is
/// called, and the table is as it was.
pub trait Chance {
    /// The face of each die. A draw from a deck is the throw of one die, which shows the card's place.
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>>;

    /// A yes or a no.
    fn answer(&mut self, question: &Question) -> Option<bool>;

    /// A verdict, or a text for the rules to judge. By default it is the verdict of [`Chance::answer`]; a table calls
    /// only this method. A text that [`Question::judge`] cannot mark is an error.
    fn reply(&mut self, question: &Question) -> Option<Answer> {
        self.answer(question).map(Answer::Verdict)
    }

    /// One of the open options. By default there is none, and the table waits.
    fn choose(&mut self, _choice: &Choice) -> Option<Pick> {
        None
    }

    /// The roll has been played, so what was given for it is used up.
    fn commit(&mut self) {}

    /// The roll was not played; the next one will ask for the same things again.
    fn rewind(&mut self) {}
}

/// Dice that a player must throw, or a deck that they must draw from. Displays as in a rule file: `2d6`.
#[derive(Clone, Copy, Debug)]
pub struct Throw<'a> {
    pub(crate) player: &'a str,
    pub(crate) source: DiceOrCards<'a>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum DiceOrCards<'a> {
    Dice(&'a Dice),
    Cards(&'a CardsLeft),
}

impl Throw<'_> {
    /// Who throws.
    pub fn player(&self) -> &str {
        self.player
    }

    /// For each die, the number on each of its sides.
    ///
    /// A deck is one die, with a side for each copy that is left. It shows that card's place as written, from 1.
    pub fn dice(&self) -> Vec<Vec<u32>> {
        match self.source {
            DiceOrCards::Dice(dice) => dice.dice.iter().map(|die| die.faces().collect()).collect(),
            DiceOrCards::Cards(left) => vec![left.each_copy().collect()],
        }
    }

    /// The name of the deck, if this is a draw.
    pub fn deck(&self) -> Option<&str> {
        if let DiceOrCards::Cards(left) = self.source { Some(&left.deck) } else { None }
    }

    /// How many numbers it takes.
    pub(crate) fn size(&self) -> usize {
        if let DiceOrCards::Dice(dice) = self.source { dice.dice.len() } else { 1 }
    }

    /// What is wrong with these faces for this throw, if anything.
    pub(crate) fn objection_to(&self, faces: &[u32]) -> Option<String> {
        let player = self.player;
        match (self.source, faces) {
            (DiceOrCards::Cards(left), &[place]) => {
                let why = left.objection_to(place)?;
                Some(format!("{player} cannot draw card {place} from the deck {}: {why}", quoted(left.called())))
            }
            (DiceOrCards::Cards(left), _) => {
                Some(format!("{player} draws one card from the deck {}, not {}", quoted(left.called()), faces.len()))
            }
            (DiceOrCards::Dice(dice), _) if faces.len() != dice.dice.len() => {
                let shown = count(dice.dice.len(), "face");
                Some(format!("{player} throws {dice}, which shows {shown}, not {}", faces.len()))
            }
            (DiceOrCards::Dice(dice), _) => {
                let (face, die) = faces.iter().zip(&dice.dice).find(|&(&face, die)| !die.has(face.into()))?;
                Some(format!("{player} cannot throw {face} with a {die}"))
            }
        }
    }
}

impl fmt::Display for Throw<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            DiceOrCards::Dice(dice) => dice.fmt(f),
            DiceOrCards::Cards(left) => left.deck.fmt(f),
        }
    }
}

impl Chance for Script {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        self.take_faces(throw.size()).map(<[u32]>::to_vec)
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        question.verdict(self.reply(question)?).ok()
    }

    fn reply(&mut self, _: &Question) -> Option<Answer> {
        self.take_any_answer()
    }

    fn choose(&mut self, _: &Choice) -> Option<Pick> {
        self.take_choice().cloned()
    }

    fn commit(&mut self) {
        self.keep_place();
    }

    fn rewind(&mut self) {
        self.go_back();
    }
}

/// Random throws, cards, answers and choices. A seed gives the same game on every machine and in every release.
#[derive(Clone, Debug)]
pub struct Seeded {
    pub(super) committed: Generator,
    generator: Generator,
    /// What is given before anything else.
    pub(crate) opening: Script,
    /// Whether dice are thrown at random once that has run out.
    pub(crate) draws_throws: bool,
    /// Whether a question is answered at random then.
    pub(crate) draws_answers: bool,
    /// Answers and choices that come after those of the opening.
    pub(crate) later: Script,
    pub(crate) draws_choices: bool,
}

impl Seeded {
    /// The dice of this seed.
    pub fn new(seed: u64) -> Seeded {
        Seeded::from_generator(Generator::new(seed))
    }

    pub(super) fn from_generator(generator: Generator) -> Seeded {
        let (committed, (opening, later)) = (generator.clone(), Default::default());
        Seeded { committed, generator, opening, later, draws_throws: true, draws_answers: true, draws_choices: true }
    }

    /// Answers `ask` from this list, in place of any earlier one. When it runs out, the table waits.
    #[must_use]
    pub fn with_answers(self, answers: impl IntoIterator<Item = bool>) -> Seeded {
        Seeded { opening: Script::default().with_answers(answers), draws_answers: false, ..self }
    }

    /// Makes choices from this list, in place of any earlier one. When it runs out, the table waits.
    #[must_use]
    pub fn with_choices(self, choices: impl IntoIterator<Item = impl Into<Pick>>) -> Seeded {
        Seeded { later: Script::default().with_choices(choices), draws_choices: false, ..self }
    }
}

impl Chance for Seeded {
    fn throw(&mut self, throw: &Throw) -> Option<Vec<u32>> {
        self.opening.throw(throw).or_else(|| {
            let mut faces = self.draws_throws.then(|| vec![0; throw.size()])?;
            match throw.source {
                DiceOrCards::Dice(dice) => self.generator.throw(dice, &mut faces),
                DiceOrCards::Cards(left) => faces[0] = self.generator.card(left),
            }
            Some(faces)
        })
    }

    fn answer(&mut self, question: &Question) -> Option<bool> {
        question.verdict(self.reply(question)?).ok()
    }

    fn reply(&mut self, question: &Question) -> Option<Answer> {
        let given = self.opening.reply(question).or_else(|| self.later.reply(question));
        given.or_else(|| self.draws_answers.then(|| Answer::Verdict(self.generator.answer(question.percent))))
    }

    fn choose(&mut self, choice: &Choice) -> Option<Pick> {
        let given = self.opening.choose(choice).or_else(|| self.later.choose(choice));
        let open = &choice.options;
        given.or_else(|| self.draws_choices.then(|| open[self.generator.choose(open.len())].choice.into()))
    }

    fn commit(&mut self) {
        self.committed = self.generator.clone();
        self.opening.commit();
        self.later.commit();
    }

    fn rewind(&mut self) {
        self.generator = self.committed.clone();
        self.opening.rewind();
        self.later.rewind();
    }
}
