//! One live game. How it began and the replies given since are all that it takes to play it again, so neither memory
//! nor the disk holds its events.

use std::sync::Arc;

use super::journal::{self, Journal, Reply, RollLine, Setup};
use super::limits::{self, Reservation};
use super::request::{SentAnswer, SentPick};
use super::shared_rules::SharedRules;
use super::{Deadline, Reason, Refusal};
use crate::diagnostic::{count, thousands};
use crate::error::Error;
use crate::play::{self, Attempt, Choice, Event, Need, Seeded, Strategy, Table};
use crate::script::{Answer, Pick, Script};

/// A table with its dice.
#[derive(Clone)]
pub(crate) struct LiveGame {
    pub table: Table,
    pub dice: Seeded,
}

/// What a roll is given, for the questions and choices that the setup does not reach.
#[derive(Default)]
pub(super) struct RollInput<'a> {
    pub answers: Vec<Answer>,
    /// Whether the questions after those are left to the seed.
    pub draws_answers: bool,
    pub choices: Vec<Pick>,
    /// For the choices after those.
    pub strategy: Option<&'a mut dyn Strategy>,
    /// Whether a choice that is still not made is drawn from the seed.
    pub draws_choices: bool,
}

impl LiveGame {
    fn new(shared: &SharedRules, setup: &Setup) -> Result<LiveGame, Error> {
        let mut dice = Seeded::new(setup.seed);
        dice.opening = Script::new(setup.faces.iter().copied())
            .with_any_answers(setup.answers.iter().cloned().map(Into::into))
            .with_choices(setup.choices.iter().cloned());
        Ok(LiveGame { table: Table::stored(&shared.game.rules, setup.players.clone())?, dice })
    }

    /// `None` if the game is over.
    fn roll(&mut self, mut input: RollInput) -> Result<Option<(Attempt, RollLine)>, Error> {
        let (scripted, sent) = (self.dice.opening.answers_left().len(), input.answers.len());
        self.dice.draws_answers = input.draws_answers;
        let (scripted_choices, listed) = (self.dice.opening.choices_left().len(), input.choices.len());
        self.dice.later = Script::default().with_any_answers(input.answers).with_choices(input.choices);
        self.dice.draws_choices = input.draws_choices;

        let mut decided = vec![];
        let mut decide = |table: &Table, choice: &Choice| {
            *decided.push_mut(input.strategy.as_mut().and_then(|strategy| strategy.choose(table, choice)))
        };
        let attempt = self.table.attempt_with(&mut self.dice, &mut play::after(scripted_choices + listed, &mut decide));
        // What a request left over would be held for as long as the game.
        self.dice.later = Script::default();
        let Some(attempt) = attempt? else { return Ok(None) };

        let reply = |(index, &yes): (usize, &bool)| match yes {
            _ if index >= sent => Reply::Chance,
            true => Reply::Yes,
            false => Reply::No,
        };
        let replies = attempt.replies.answers_left().iter().skip(scripted).enumerate().map(reply).collect();
        let choices = attempt.replies.numbers_chosen().skip(scripted_choices).take(listed).map(Some).chain(decided);
        let dice = attempt.replies.throws().next().unwrap_or_default().into();
        let line = RollLine { roll: self.table.rolls(), dice, replies, choices: choices.collect() };
        Ok(Some((attempt, line)))
    }
}

/// Calls `roll` with what a line says that its roll was given.
fn with_input<T>(line: &RollLine, roll: impl FnOnce(RollInput) -> T) -> T {
    let mut choices = line.choices.iter();
    let mut recorded = |_: &Table, _: &Choice| *choices.next()?;
    let given = line.replies.iter().take_while(|&&reply| reply != Reply::Chance);
    let answers: Vec<Answer> = given.map(|&reply| Answer::Verdict(reply == Reply::Yes)).collect();
    let draws_answers = answers.len() < line.replies.len();
    roll(RollInput { answers, draws_answers, choices: vec![], strategy: Some(&mut recorded), draws_choices: true })
}

/// All that has happened in a game, apart from its lock.
#[derive(Clone)]
pub(crate) struct History {
    pub shared: Arc<SharedRules>,
    pub setup: Setup,
    /// How many rolls and extra moves have been played. Each is a *step*, and a line of the journal.
    pub steps: u64,
    /// Those that were given replies, each with the number of steps before it.
    answered: Vec<(u64, RollLine)>,
}

impl History {
    /// Plays the first `rolls` rolls again, with the extra moves that followed them, and calls `each` after every step.
    pub fn replay(
        &self,
        rolls: u64,
        deadline: &Deadline,
        mut each: impl FnMut(&Table, Vec<Event>),
    ) -> Result<LiveGame, Error> {
        let (mut game, mut answered) = (LiveGame::new(&self.shared, &self.setup)?, self.answered.iter().peekable());
        for step in 0..self.steps {
            if game.table.rolls() == rolls && game.table.extra_move().is_none() {
                break;
            }
            let rolled = match answered.next_if(|(before, _)| *before == step) {
                Some((_, line)) => with_input(line, |input| game.roll(input)),
                None => game.roll(RollInput::default()),
            };
            let Ok(Some((attempt, _))) = rolled else { break };
            deadline.check()?;
            each(&game.table, attempt.events);
        }
        Ok(game)
    }
}

fn out_of_step(played: u64, expected: Option<u64>, what: &str) -> Result<(), Refusal> {
    expected.filter(|&expected| expected != played).map_or(Ok(()), |expected| {
        let message = format!("the game has had {}, not {expected}", count(played, what));
        Err(Refusal::new(Reason::OutOfStep, message))
    })
}

pub(crate) struct Session {
    pub history: History,
    pub game: LiveGame,
    /// How many answers and choices the history holds.
    replies: usize,
    pub journal: Option<Box<dyn Journal>>,
    _memory: Reservation,
}

impl Session {
    pub fn new(shared: Arc<SharedRules>, setup: Setup) -> Result<Session, Refusal> {
        let game = LiveGame::new(&shared, &setup)?;
        // The engine keeps copies of the state to undo with, and the setup is held twice.
        let rules = &shared.game.rules;
        let seat = 224 + 32 * (rules.counters.len() + rules.settings.pieces);
        let cards: usize = rules.decks.iter().map(|deck| 128 * (1 + deck.cards.len() + deck.kinds.len())).sum();
        let players: usize = setup.players.iter().map(|name| seat + 2 * name.len()).sum();
        let text = |pick: &SentPick| if let SentPick::Text(text) = pick { text.len() } else { 0 };
        let choices: usize = setup.choices.iter().map(|pick| 2 * (size_of_val(pick) + text(pick))).sum();
        let typed = |answer: &SentAnswer| match answer {
            SentAnswer::Typed { typed } | SentAnswer::TypedEarlier { typed_earlier: typed } => typed.len(),
            SentAnswer::Verdict(_) => 0,
        };
        let answers: usize = setup.answers.iter().map(|answer| 2 * (size_of_val(answer) + typed(answer))).sum();
        let _memory = Reservation::new(2048 + players + cards + 8 * setup.faces.len() + answers + choices)?;
        let history = History { shared, setup, steps: 0, answered: vec![] };
        Ok(Session { history, game, replies: 0, journal: None, _memory })
    }

    /// Its journal, if that is of this kind.
    pub fn journal_as<J: Journal>(&self) -> Option<&J> {
        (self.journal.as_deref()? as &dyn std::any::Any).downcast_ref()
    }

    /// Refuses a request that was meant for the game as it stood at another time.
    pub fn expect_rolls(&self, after: Option<u64>) -> Result<(), Refusal> {
        out_of_step(self.game.table.rolls(), after, "roll")
    }

    pub fn extra_moves(&self) -> u64 {
        self.history.steps - self.game.table.rolls()
    }

    /// The same for the count of extra moves, which `rolls` leaves out.
    pub fn expect_extra_moves(&self, after: Option<u64>) -> Result<(), Refusal> {
        out_of_step(self.extra_moves(), after, "extra move")
    }

    /// Takes back all but the first so many rolls, or leaves the game as it was.
    pub fn rewind(&mut self, kept: u64, deadline: &Deadline) -> Result<(), Refusal> {
        let mut steps = 0;
        let game = self.history.replay(kept, deadline, |_, _| steps += 1)?;
        let cut = self.journal.as_mut().map_or(Ok(()), |journal| journal.keep_steps(steps));
        cut.map_err(|error| Refusal::internal(format!("cannot take the rolls out of the game's file: {error}")))?;
        self.history.answered.retain(|&(before, _)| before < steps);
        self.replies = self.history.answered.iter().map(|(_, line)| line.answers_and_choices()).sum();
        (self.game, self.history.steps) = (game, steps);
        Ok(())
    }

    /// Plays a roll and writes it down, or leaves the game as it was.
    pub(super) fn roll(&mut self, input: RollInput) -> Result<Attempt, Refusal> {
        let too_long =
            |limit: String, what| Refusal::new(Reason::GameTooLong, format!("a game may have {limit} {what} at most"));
        if self.history.steps >= limits::ROLLS_IN_A_GAME {
            return Err(too_long(thousands(limits::ROLLS_IN_A_GAME), "rolls"));
        }
        let has_answers = !input.answers.is_empty() || input.draws_answers;
        let may_be_refused = self.journal.is_some() || has_answers || self.game.table.has_choices();
        let before = may_be_refused.then(|| self.game.clone());
        let over = || Refusal::new(Reason::GameOver, "the game is over");
        let (attempt, line) = self.game.roll(input)?.ok_or_else(over)?;
        // A choice that is waited for is on the line already.
        let given = line.answers_and_choices() + usize::from(matches!(attempt.need, Some(Need::Answer(_))));
        let kept = if self.replies + given > limits::REPLIES_IN_A_GAME {
            Err(too_long(thousands(limits::REPLIES_IN_A_GAME), "answers and choices"))
        } else if attempt.need.is_some() {
            return Ok(attempt);
        } else {
            self.journal.as_mut().map_or(Ok(()), |journal| journal.append(&journal::line(&line))).map_err(|error| {
                Refusal::internal(format!("the roll was not played, because it cannot be written down: {error}"))
            })
        };
        if let Err(refusal) = kept {
            before.into_iter().for_each(|before| self.game = before);
            return Err(refusal);
        }
        self.replies += given;
        self.history.answered.extend((given > 0).then_some((self.history.steps, line)));
        self.history.steps += 1;
        Ok(attempt)
    }

    /// Plays a roll that was written down. Returns whether it came out the same.
    pub(super) fn repeat(&mut self, line: &RollLine) -> bool {
        let scripted = self.game.dice.opening.choices_left().len();
        with_input(line, |input| self.roll(input)).is_ok_and(|Attempt { need, replies, .. }| {
            need.is_none()
                && self.game.table.rolls() == line.roll
                && replies.throws().next().unwrap_or_default() == line.dice
                && replies.choices_left().len().saturating_sub(scripted) == line.choices.len()
        })
    }
}
