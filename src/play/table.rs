//! One game in progress, with named players.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::reason::Reason;
use super::record::until;
use super::{Attempt, CardsLeft, Chance, Choice, Event, Need, Question, Transcript};
use crate::diagnostic::count;
use crate::engine::{Ending, Engine, Pile, Seat, Status};
use crate::error::Error;
use crate::ir::{Cell, CounterId, DeckId, Rules, name_key};

/// A game in progress. Get one from [`Game::table`](crate::Game::table).
#[derive(Clone)]
pub struct Table {
    pub(super) engine: Engine,
    pub(super) names: Vec<String>,
    pub(super) ranks: Vec<Option<usize>>,
    /// Why each player misses turns. A save does not keep it.
    pub(super) reasons: Vec<Option<Reason>>,
    pub(super) turns_ended: u64,
    /// The next roll is a bonus roll or an extra move.
    pub(super) mid_turn: bool,
    pub(super) rolls: u64,
    pub(super) ending: Option<Ending>,
    /// What the latest roll that met a fault had done until then.
    pub(crate) until_fault: Vec<Event>,
}

/// What [`Table::roll`] did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// One roll was played, and the missed turns after it.
    Rolled(Vec<Event>),
    /// Nothing was played, because a throw or a card was not supplied.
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
            Some(Need::Throw(..) | Need::Card(..)) => Step::NeedsThrow,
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
    /// It is over, and somebody has won. Several may share rank 1.
    Win,
    /// It is over, and nobody has won.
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
    /// Their cell, or the highest of their `pieces`; 0 is off the board.
    pub position: u32,
    /// The cell of each of their pieces, from the highest. JSON has it only if there are several.
    #[serde(skip_serializing_if = "is_single")]
    pub pieces: Vec<u32>,
    /// 1 for a winner; `None` until they finish, or the last round ranks them.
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

fn is_single(pieces: &[u32]) -> bool {
    pieces.len() == 1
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
        let (settings, players) = (&rules.settings, players as u64);
        let usual = 100_000 + 100 * u64::from(rules.board.last.0) * settings.pieces as u64 * players;
        TurnLimit(usual.max(u64::from(settings.rounds.unwrap_or(0)) * players + 1))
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

/// How many play a game that is measured: those asked for, or else as many as a game that is played seats.
pub(crate) fn players_or_default(rules: &Rules, players: Option<usize>) -> Result<usize, Error> {
    let players = players.unwrap_or_else(|| rules.settings.default_players().len());
    check_player_count(rules, players).map(|()| players)
}

impl Table {
    pub(crate) fn new(rules: &Arc<Rules>, names: Vec<String>) -> Result<Table, Error> {
        Table::seating(rules, names, name_key)
    }

    /// For a stored game, which may be from a release that told more names apart.
    pub(crate) fn stored(rules: &Arc<Rules>, names: Vec<String>) -> Result<Table, Error> {
        Table::seating(rules, names, str::to_string)
    }

    /// Two names with the same `key` are refused.
    fn seating(rules: &Arc<Rules>, names: Vec<String>, key: fn(&str) -> String) -> Result<Table, Error> {
        check_player_count(rules, names.len())?;
        let names: Vec<String> = names.iter().map(|name| name.trim().to_string()).collect();
        if names.iter().any(String::is_empty) {
            return Err(Error::Usage("a player's name cannot be blank".into()));
        }
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| !seen.insert(key(name))) {
            return Err(Error::Usage(format!("two players are called {name}")));
        }
        Ok(Table {
            engine: Engine::for_a_table(rules, names.len()),
            ranks: vec![None; names.len()],
            reasons: vec![None; names.len()],
            names,
            turns_ended: 0,
            mid_turn: false,
            rolls: 0,
            ending: None,
            until_fault: vec![],
        })
    }

    pub(crate) fn rules(&self) -> &Arc<Rules> {
        self.engine.rules()
    }

    pub(crate) fn language(&self) -> crate::language::Language {
        self.rules().settings.language
    }

    /// For each player.
    pub(crate) fn pieces_home(&self) -> Vec<usize> {
        let (board, state) = (&self.rules().board, self.engine.state());
        let home = |seat| state.cells(seat).iter().filter(|&&cell| board.is_home(Cell(cell as u32))).count();
        state.seats().map(home).collect()
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.names
    }

    /// How many numbers its state has.
    pub(crate) fn state_size(&self) -> usize {
        self.engine.state().slots().len()
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Plays one roll. Unless the result is [`Step::Rolled`], the table and `chance` are as they were.
    ///
    /// # Errors
    /// If `chance` gives a face that a die does not have, a card that is not left, an option that is not open or a
    /// text that cannot be judged, or the roll meets a fault in the rules.
    pub fn roll(&mut self, chance: &mut dyn Chance) -> Result<Step, Error> {
        self.attempt(chance).map(Step::of)
    }

    /// Plays until the game ends, `chance` runs out, or far more turns have passed than an ordinary game takes.
    ///
    /// # Errors
    /// As [`Table::roll`].
    pub fn play(&mut self, chance: &mut dyn Chance) -> Result<Transcript, Error> {
        self.play_by(&mut |table| table.roll(chance))
    }

    pub(super) fn play_by(
        &mut self,
        roll: &mut dyn FnMut(&mut Table) -> Result<Step, Error>,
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
            pieces: state.cells(seat).iter().map(|&cell| cell as u32).collect(),
            rank: self.ranks[seat.index()],
            out: state.status(seat) == Status::Out,
            skip: state.skip(seat) as u32,
            held_until: until(rules, state.hold(seat), rules.settings.language),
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

    /// The length of the `extra move` that is to be played next, if one is. [`Table::roll`] plays it, and needs no throw.
    pub fn extra_move(&self) -> Option<i64> {
        self.engine.state().extra_moves().first().copied()
    }

    /// The number of this round, from 1, and of the last; `None` unless the rules set `rounds`.
    pub fn round(&self) -> Option<(u32, u32)> {
        self.engine.referee().round(self.engine.state())
    }

    /// The name of each deck that is not put back, and how many cards are left in it.
    pub fn cards_left(&self) -> Vec<(String, u32)> {
        self.decks().map(|left| (left.deck.clone(), left.total())).collect()
    }

    /// Those that are not put back.
    pub(crate) fn decks(&self) -> impl Iterator<Item = CardsLeft> {
        let decks = (0..).map(DeckId).zip(&self.rules().decks).filter(|(_, deck)| !deck.put_back);
        decks.map(|(id, deck)| CardsLeft::of(&Pile::new(self.engine.state(), Seat(0), id, deck)))
    }

    /// The turns begun by all players together, missed ones included.
    pub fn turns(&self) -> u64 {
        self.turns_ended + u64::from(self.mid_turn)
    }

    /// The rolls played, without extra moves.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }
}

impl std::fmt::Debug for Table {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Table").field("players", &self.players()).field("rolls", &self.rolls).finish_non_exhaustive()
    }
}
