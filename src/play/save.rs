//! Saved games: versioned JSON that holds the rules' text, the state and the generator.
//!
//! These structs are the format. They may gain optional fields; any other change needs a new version and a migration.
//! Each version is the next without some optional fields, so the same structs read them all.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Generator, Player, Seeded, Table};
use crate::engine::{Engine, Field, Hold, Seat, State, Status};
use crate::error::Error;
use crate::ir::{CounterId, Finish, Rules, Trait};
use crate::source::{KeptFiles, Source};

const VERSION: u64 = 4;
/// Counts past this cannot come from play, and adding to them could overflow.
const MAX_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedGame {
    version: u64,
    /// The rule file, then each of its bases.
    files: Vec<SavedFile>,
    #[serde(default, skip_serializing_if = "KeptFiles::has_no_texts")]
    pub spreadsheets: KeptFiles,
    players: Vec<SavedPlayer>,
    /// The seat that throws next, from 1.
    next: u32,
    /// Present between two rolls of one turn.
    turn: Option<SavedTurn>,
    turns_ended: u64,
    rolls: u64,
    /// The four words of xoshiro256++, as strings since they exceed 2^53. Absent in a scripted game.
    generator: Option<[String; 4]>,
    /// From 1, if the rules set `rounds`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    /// The end of a round has ended the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    ended_with_round: bool,
    /// For each deck that is not put back, the copies that are left of each card as written.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decks: BTreeMap<String, Vec<u32>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFile {
    name: String,
    text: String,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPlayer {
    name: String,
    position: u32,
    /// From the highest, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<u32>,
    rank: Option<usize>,
    out: bool,
    skip: i64,
    hold: Option<SavedHold>,
    counters: BTreeMap<String, i64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the names are the format")]
enum SavedHold {
    UntilRelieved,
    UntilRelievedOr(u32),
    /// Where the `hold until roll` is: the index in `files` and then `spreadsheets`, and the byte in that text.
    UntilRoll(usize, u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTurn {
    origin: Option<u32>,
    /// In its place if there are several pieces: where each began the turn, from the highest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    origins: Vec<u32>,
    /// For each `on roll … times N` in the order in which they run, and then each such `on throw`, the matching rolls so far.
    streaks: Vec<i64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    extra_moves: Option<SavedQueue>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedQueue {
    /// Their lengths, from the next.
    pub waiting: Vec<i64>,
    /// These two tell of all since the throw.
    pub played: u8,
    pub bonus: SavedBonus,
}

/// In the order of the values of [`Field::Bonus`].
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedBonus {
    None,
    RollAgain,
    EndTurn,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::Save(format!("the saved game is damaged: {why}"))
}

/// A place in the rules' text means the same in every release, which an index into the IR might not.
fn hold_place(rules: &Rules, index: u32) -> (usize, u32) {
    let span = rules.tables.holds[index as usize].1.span();
    let file = rules.texts.iter().position(|text| text.is(rules.sources.get(span.file)));
    // The spreadsheets are the last of the sources.
    let among_sheets = || rules.texts.len() + rules.files.texts.len() + span.file.0 as usize - rules.sources.len();
    (file.unwrap_or_else(among_sheets), span.start)
}

fn saved_decks(table: &Table) -> BTreeMap<String, Vec<u32>> {
    table.decks().map(|left| (left.deck, left.copies)).collect()
}

impl SavedGame {
    pub fn new(table: &Table, dice: Option<&Seeded>) -> SavedGame {
        let (rules, state) = (table.rules(), table.engine().state());
        let file = |text: &Source| SavedFile { name: text.name().into(), text: text.text().into() };
        SavedGame {
            version: VERSION,
            files: rules.texts.iter().map(file).collect(),
            spreadsheets: rules.files.clone(),
            players: SavedPlayer::all(table),
            next: state.mover().0 + 1,
            turn: table.mid_turn.then(|| SavedTurn::of(table)),
            turns_ended: table.turns_ended,
            rolls: table.rolls,
            generator: dice.map(|dice| dice.committed.words().map(|word| word.to_string())),
            round: table.round().map(|(round, _)| round),
            ended_with_round: table.engine.referee().is_closed(state),
            decks: saved_decks(table),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a save has only strings for keys") + "\n"
    }

    pub fn from_json(json: &str) -> Result<SavedGame, Error> {
        let value: serde_json::Value =
            serde_json::from_str(json.trim_start_matches('\u{FEFF}')).map_err(|error| match error {
                _ if json.trim().is_empty() => Error::Save("this is not a saved game: the file is empty".into()),
                _ if error.is_eof() => damaged("it has been cut short"),
                _ => Error::Save(format!("this is not a saved game: it is not JSON ({error})")),
            })?;
        match value.get("version").and_then(serde_json::Value::as_u64) {
            Some(1..=VERSION) => serde_json::from_value(value).map_err(damaged),
            Some(version) if version > VERSION => Err(Error::Save(format!(
                "the game was saved by a newer snl (save version {version}; this one reads up to {VERSION}); upgrade snl to resume it"
            ))),
            _ => Err(Error::Save("this is not a saved game: it has no `version` that snl knows".into())),
        }
    }

    /// The rule file and its bases, to be compiled for [`SavedGame::restore`].
    pub fn texts(&self) -> Result<(Source, Vec<Source>), Error> {
        let mut texts = self.files.iter().map(|file| Source::new(&file.name, &file.text));
        Ok((texts.next().ok_or_else(|| damaged("it holds no rules"))?, texts.collect()))
    }

    pub fn restore(&self, rules: &Arc<Rules>) -> Result<(Table, Option<Seeded>), Error> {
        let names = self.players.iter().map(|player| player.name.clone()).collect();
        let mut table = Table::stored(rules, names).map_err(damaged)?;
        let impossible = || damaged("its rules cannot lead to this position");
        let value_of = |field, seat| self.value_of(rules, field, seat);
        table.engine = Engine::resume(rules, self.players.len(), value_of).ok_or_else(impossible)?;
        table.ranks = self.players.iter().map(|player| player.rank).collect();
        (table.turns_ended, table.mid_turn, table.rolls) = (self.turns_ended, self.turn.is_some(), self.rolls);
        table.ending = table.engine.referee().ending(table.engine.state());
        // What no field asked for, or two players disagree on, shows up as a difference.
        let is_whole = SavedPlayer::all(&table) == self.players
            && saved_decks(&table) == self.decks
            && self.turn.as_ref().is_none_or(|turn| turn.fits(&table))
            && self.has_possible_round(&table)
            && self.has_possible_ranks(&table);
        if !is_whole || self.rolls.max(self.turns_ended) > MAX_COUNT {
            return Err(impossible());
        }
        let generator = |words: &[String; 4]| {
            let words: Vec<u64> = words.iter().map_while(|word| word.parse().ok()).collect();
            words.try_into().ok().and_then(Generator::from_words).ok_or_else(|| damaged("its `generator` is not valid"))
        };
        Ok((table, self.generator.as_ref().map(generator).transpose()?.map(Seeded::from_generator)))
    }

    fn has_possible_round(&self, table: &Table) -> bool {
        let is_last = table.round().is_some_and(|(round, last)| round == last)
            || table.rules().settings.finish == Finish::Round && table.ranks.contains(&Some(1));
        self.round == table.round().map(|(round, _)| round)
            && (!self.ended_with_round || is_last && self.turn.is_none())
    }

    /// Those who are home took their ranks one by one. The last round ranks the rest, by their progress.
    fn has_possible_ranks(&self, table: &Table) -> bool {
        let (state, Rules { board, settings, .. }) = (table.engine.state(), &**table.rules());
        let is_home = |seat: &Seat| board.are_goals(state.cells(*seat));
        let (home, rest): (Vec<Seat>, Vec<Seat>) =
            state.seats().partition(|seat| is_home(seat) && table.ranks[seat.index()].is_some());
        let mut ranks: Vec<usize> = home.iter().filter_map(|seat| table.ranks[seat.index()]).collect();
        ranks.sort_unstable();
        let is_in = |seat: &&Seat| state.status(**seat) != Status::Out;
        let progress: Vec<i64> = rest.iter().filter(is_in).map(|&seat| state.progress(seat)).collect();
        let rank_at_the_limit = |seat: Seat| {
            let rank = 1 + home.len() + progress.iter().filter(|&&other| other > state.progress(seat)).count();
            let is_ranked = self.ended_with_round && state.players() > 1 && is_in(&&seat);
            Some(rank).filter(|&rank| is_ranked && (rank == 1 || settings.finish == Finish::All))
        };
        ranks.iter().enumerate().all(|(finished, &rank)| table.engine.referee().rank_after(finished) == Some(rank))
            && rest.iter().all(|&seat| table.ranks[seat.index()] == rank_at_the_limit(seat))
    }

    fn value_of(&self, rules: &Rules, field: Field, seat: Seat) -> Option<i64> {
        let (player, turn) = (&self.players[seat.index()], self.turn.as_ref());
        let queue = turn.and_then(|turn| turn.extra_moves.as_ref());
        Some(match field {
            Field::Mover => i64::from(self.next) - 1,
            // A save may have an origin that only an unused effect would read.
            Field::Origin(_) if !rules.traits.has(Trait::ReadsOrigin) => 0,
            Field::Origin(piece) => {
                let origin = turn.and_then(|turn| turn.origins.get(piece).copied().or(turn.origin));
                origin.map_or(0, |cell| 1 + i64::from(cell))
            }
            Field::Streak(index) => turn.map_or(Some(0), |turn| turn.streaks.get(index).copied())?,
            Field::Bonus => queue.map_or(0, |queue| queue.bonus as i64),
            Field::Extras => queue.map_or(0, |queue| i64::from(queue.played) + queue.waiting.len() as i64),
            Field::Queued(index) => queue.and_then(|queue| queue.waiting.get(index)).copied().unwrap_or(0),
            Field::Round => self.round.unwrap_or(1).into(),
            Field::Closed => self.ended_with_round.into(),
            Field::Card(deck, card) => (*self.decks.get(&rules.deck(deck).name)?.get(card)?).into(),
            Field::Kind(..) => unreachable!("kinds follow from the cards"),
            Field::Cell(piece) => player.pieces.get(piece).copied().unwrap_or(player.position).into(),
            Field::Skip => player.skip,
            Field::Hold => Hold::encode(match player.hold {
                None => Hold::Free,
                Some(SavedHold::UntilRelieved) => Hold::UntilRelieved,
                Some(SavedHold::UntilRelievedOr(turns)) => Hold::UntilRelievedOr(turns),
                Some(SavedHold::UntilRoll(file, byte)) => Hold::UntilRoll(
                    (0..rules.tables.holds.len() as u32).find(|&index| hold_place(rules, index) == (file, byte))?,
                ),
            }),
            Field::Status if player.rank.is_some() => Status::Finished as i64,
            Field::Status => (if player.out { Status::Out } else { Status::Playing }) as i64,
            Field::Counter(CounterId(id)) => *player.counters.get(&rules.counters[id as usize].name)?,
        })
    }
}

impl SavedQueue {
    pub fn of(state: &State) -> Option<SavedQueue> {
        use SavedBonus::*;
        Some(state.extra_moves()).filter(|waiting| !waiting.is_empty()).map(|waiting| SavedQueue {
            waiting: waiting.into(),
            played: (state.get(Field::Extras, Seat(0)) - waiting.len() as i64) as u8,
            bonus: [None, RollAgain, EndTurn][state.get(Field::Bonus, Seat(0)) as usize],
        })
    }
}

impl SavedTurn {
    fn of(table: &Table) -> SavedTurn {
        let state = table.engine.state();
        let (origin, origins) = match table.rules().settings.pieces {
            1 => (state.origin().map(|cell| cell.0), vec![]),
            _ => (None, state.origins().map(|cell| cell.0).collect()),
        };
        SavedTurn { origin, origins, streaks: state.streaks().collect(), extra_moves: SavedQueue::of(state) }
    }

    /// Whether the table that was made of it has all of it, and can be in the middle of a turn.
    fn fits(&self, table: &Table) -> bool {
        let (rules, kept) = (table.rules(), SavedTurn::of(table));
        let needs_origins = rules.settings.pieces > 1 && rules.traits.has(Trait::ReadsOrigin);
        (rules.traits.has(Trait::RollsAgain) || self.extra_moves.is_some())
            && kept.extra_moves == self.extra_moves
            && (&kept.streaks, &kept.origins) == (&self.streaks, &self.origins)
            && self.origins.len() == if needs_origins { rules.settings.pieces } else { 0 }
            && self.origins.is_sorted_by(|a, b| a >= b)
            && self.origins.iter().all(|&cell| cell >= rules.board.floor().0)
    }
}

impl SavedPlayer {
    fn all(table: &Table) -> Vec<SavedPlayer> {
        let state = table.engine.state();
        let saved = |(Player { name, position, pieces, rank, out, skip, counters, .. }, seat): (Player, Seat)| {
            let hold = match state.hold(seat) {
                Hold::Free => None,
                Hold::UntilRelieved => Some(SavedHold::UntilRelieved),
                Hold::UntilRelievedOr(turns) => Some(SavedHold::UntilRelievedOr(turns)),
                Hold::UntilRoll(index) => {
                    Some(hold_place(table.rules(), index)).map(|(file, byte)| SavedHold::UntilRoll(file, byte))
                }
            };
            let pieces = if pieces.len() > 1 { pieces } else { vec![] };
            let (skip, counters) = (skip.into(), counters.into_iter().collect());
            SavedPlayer { name, position, pieces, rank, out, skip, hold, counters }
        };
        table.players().into_iter().zip(state.seats()).map(saved).collect()
    }
}
