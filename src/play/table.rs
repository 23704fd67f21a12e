//! One game in progress, with named players.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::record::until;
use super::{Attempt, Chance, Choice, Event, Need, Question, Transcript};
use crate::diagnostic::count;
use crate::engine::{Ending, Engine, Seat, Status};
use crate::error::Error;
use crate::ir::{CounterId, Rules, name_key};

/// A game in progress. Get one from [`Game::table`](crate::Game::table).
#[derive(Clone)]
pub struct Table {
    pub(super) engine: Engine,
    pub(super) names: Vec<String>,
    pub(super) ranks: Vec<Option<usize>>,
    pub(super) turns_ended: u64,
    /// The next roll is a bonus roll.
    pub(super) mid_turn: bool,
    pub(super) rolls: u64,
    pub(super) ending: Option<Ending>,
}

/// What [`Table::roll`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// One roll was played, and the missed turns after it.
    Rolled(Vec<Event>),
    /// Nothing was played, because a throw was not supplied.
    NeedsThrow,
    /// Nothing was played, because this question was not answered.
    NeedsAnswer(Question),
    /// The game had already ended.
    Over,
    /// Nothing was played, because this choice was not made.
    NeedsChoice(Choice),
}

impl Step {
    pub(crate) fn of(attempt: Option<Attempt>) -> Step {
        attempt.map_or(Step::Over, |Attempt { need, events, .. }| match need {
            None => Step::Rolled(events),
            Some(Need::Throw(..)) => Step::NeedsThrow,
            Some(Need::Answer(question)) => Step::NeedsAnswer(question),
            Some(Need::Choice(choice)) => Step::NeedsChoice(choice),
        })
    }
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It is over, and somebody finished.
    Win,
    /// It is over, and nobody finished.
    Draw,
    /// It is not over.
    Unfinished,
}

/// Where one player stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The player's name.
    pub name: String,
    /// Their cell; 0 is off the board.
    pub position: u32,
    /// 1 for the winner; `None` until they finish.
    pub rank: Option<usize>,
    /// Whether they were eliminated.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
    /// The turns that they will miss.
    #[serde(skip_serializing_if = "is_zero")]
    pub skip: u32,
    /// What they are held until, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_until: Option<String>,
    /// Each counter's name and value, shared ones included.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_map")]
    pub counters: Vec<(String, i64)>,
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

fn as_map<S: serde::Serializer>(pairs: &[(String, i64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

/// When a game that has not ended is stopped: after this many turns, or 100 times as many rolls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TurnLimit(pub u64);

impl TurnLimit {
    /// One that no ordinary game on this board reaches.
    pub fn default_for(rules: &Rules, players: usize) -> TurnLimit {
        TurnLimit(100_000 + 100 * u64::from(rules.settings.last.0) * players as u64)
    }

    #[inline]
    pub fn rolls(self) -> u64 {
        self.0.saturating_mul(100)
    }

    #[inline]
    pub fn is_reached(self, turns_ended: u64, rolls: u64) -> bool {
        turns_ended >= self.0 || rolls >= self.rolls()
    }
}

pub(crate) fn check_player_count(rules: &Rules, players: usize) -> Result<(), Error> {
    let allowed = &rules.settings.players;
    if allowed.contains(&players) {
        return Ok(());
    }
    let fewest = if allowed.start() == allowed.end() { String::new() } else { format!("{} to ", allowed.start()) };
    Err(Error::Usage(format!("this game is for {fewest}{}, not {players}", count(allowed.end(), "player"))))
}

impl Table {
    pub(crate) fn new(rules: &Arc<Rules>, names: Vec<String>) -> Result<Table, Error> {
        Table::seating(rules, names)?.told_apart(name_key)
    }

    /// For a stored game, which may be from a release that told more names apart.
    pub(crate) fn stored(rules: &Arc<Rules>, names: Vec<String>) -> Result<Table, Error> {
        Table::seating(rules, names)?.told_apart(str::to_string)
    }

    fn told_apart(self, key: fn(&str) -> String) -> Result<Table, Error> {
        let mut seen = HashSet::new();
        match self.names.iter().find(|name| !seen.insert(key(name))) {
            Some(name) => Err(Error::Usage(format!("two players are called {name}"))),
            None => Ok(self),
        }
    }

    fn seating(rules: &Arc<Rules>, names: Vec<String>) -> Result<Table, Error> {
        check_player_count(rules, names.len())?;
        let names: Vec<String> = names.iter().map(|name| name.trim().to_string()).collect();
        if names.iter().any(String::is_empty) {
            return Err(Error::Usage("a player's name cannot be blank".into()));
        }
        let (engine, ranks) = (Engine::for_a_table(rules, names.len()), vec![None; names.len()]);
        Ok(Table { engine, names, ranks, turns_ended: 0, mid_turn: false, rolls: 0, ending: None })
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    #[cfg(feature = "cli")]
    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Plays one roll. Unless the result is [`Step::Rolled`], the table and `chance` are as they were.
    ///
    /// # Errors
    /// If `chance` gives a face that a die does not have or an option that is not open, or the roll meets a fault
    /// in the rules.
    pub fn roll(&mut self, chance: &mut dyn Chance) -> Result<Step, Error> {
        self.attempt(chance).map(Step::of)
    }

    /// Plays until the game ends, `chance` runs out, or far more turns have passed than an ordinary game takes.
    ///
    /// # Errors
    /// As [`Table::roll`].
    pub fn play(&mut self, chance: &mut dyn Chance) -> Result<Transcript, Error> {
        self.play_by(|table| table.roll(chance))
    }

    pub(super) fn play_by(
        &mut self,
        mut roll: impl FnMut(&mut Table) -> Result<Step, Error>,
    ) -> Result<Transcript, Error> {
        let limit = self.default_limit();
        let mut events = Vec::new();
        while !self.has_reached(limit)
            && let Step::Rolled(rolled) = roll(self)?
        {
            events.extend(rolled);
        }
        Ok(Transcript { events, outcome: self.outcome(), players: self.players() })
    }

    pub(crate) fn default_limit(&self) -> TurnLimit {
        TurnLimit::default_for(self.rules(), self.names.len())
    }

    pub(crate) fn has_reached(&self, limit: TurnLimit) -> bool {
        self.ending.is_none() && limit.is_reached(self.turns_ended, self.rolls)
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        match self.ending {
            Some(Ending::Win) => Outcome::Win,
            Some(Ending::Draw) => Outcome::Draw,
            None => Outcome::Unfinished,
        }
    }

    /// Everybody, in turn order.
    pub fn players(&self) -> Vec<Player> {
        let (rules, state) = (self.rules(), self.engine.state());
        let player = |seat: Seat| Player {
            name: self.names[seat.index()].clone(),
            position: state.cell(seat).0,
            rank: self.ranks[seat.index()],
            out: state.status(seat) == Status::Out,
            skip: state.skip(seat) as u32,
            held_until: until(rules, state.hold(seat)),
            counters: (0..)
                .zip(&rules.counters)
                .map(|(id, counter)| (counter.name.clone(), state.counter(seat, CounterId(id))))
                .collect(),
        };
        state.seats().map(player).collect()
    }

    /// The index in [`Table::players`] of whoever throws next; `None` once the game is over.
    pub fn next_player(&self) -> Option<usize> {
        self.ending.is_none().then(|| self.engine.state().mover().index())
    }

    /// The turns begun by all players together, missed ones included.
    pub fn turns(&self) -> u64 {
        self.turns_ended + u64::from(self.mid_turn)
    }

    /// The rolls played.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("players", &self.players()).field("rolls", &self.rolls).finish_non_exhaustive()
    }
}
