//! Saved games: versioned JSON that holds the rules' text, the state and the generator.
//!
//! These structs are the format. They may gain optional fields; any other change needs a new version and a migration.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Generator, Seeded, Table};
use crate::engine::{Hold, Piece, Seat, Snapshot, State, Status};
use crate::error::Error;
use crate::ir::{Cell, Rules};
use crate::source::Source;

const VERSION: u64 = 1;
/// Counts past this cannot come from play, and adding to them could overflow.
const MAX_COUNT: u64 = 1 << 53;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedGame {
    version: u64,
    /// The rule file, then each of its bases.
    files: Vec<SavedFile>,
    players: Vec<SavedPlayer>,
    /// The seat that throws next, from 1.
    next: u32,
    /// Present between two rolls of one turn.
    turn: Option<SavedTurn>,
    turns_ended: u64,
    rolls: u64,
    /// The four words of xoshiro256++, as strings since they exceed 2^53. Absent in a scripted game.
    generator: Option<[String; 4]>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedFile {
    name: String,
    text: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedPlayer {
    name: String,
    position: u32,
    rank: Option<usize>,
    out: bool,
    skip: i64,
    hold: Option<SavedHold>,
    counters: BTreeMap<String, i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(clippy::enum_variant_names, reason = "the names are the format")]
enum SavedHold {
    UntilRelieved,
    UntilRelievedOr(u32),
    /// Where the `hold until roll` is: the index in `files`, and the byte in that text.
    UntilRoll(usize, u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedTurn {
    origin: Option<u32>,
    /// For each `on roll … times N` in the order in which they run, the matching rolls so far.
    streaks: Vec<i64>,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::Save(format!("the saved game is damaged: {why}"))
}

/// A place in the rules' text means the same in every release, which an index into the IR might not.
fn hold_place(rules: &Rules, index: usize) -> (usize, u32) {
    let span = rules.tables.holds[index].1.span();
    let file = rules.texts.iter().position(|text| text.is(rules.sources.get(span.file)));
    (file.expect("a hold is written in one of the texts"), span.start)
}

impl SavedGame {
    pub fn new(table: &Table, dice: Option<&Seeded>) -> SavedGame {
        let rules = table.rules();
        let Snapshot { mover, origin, streaks, pieces } = table.engine.state().snapshot();
        let player = |((name, &rank), piece): ((&String, _), Piece)| SavedPlayer {
            name: name.clone(),
            position: piece.cell.0,
            rank,
            out: piece.status == Status::Out,
            skip: piece.skip,
            hold: match piece.hold {
                Hold::Free => None,
                Hold::UntilRelieved => Some(SavedHold::UntilRelieved),
                Hold::UntilRelievedOr(turns) => Some(SavedHold::UntilRelievedOr(turns)),
                Hold::UntilRoll(index) => {
                    Some(hold_place(rules, index as usize)).map(|(file, byte)| SavedHold::UntilRoll(file, byte))
                }
            },
            counters: rules.counters.iter().map(|counter| counter.name.clone()).zip(piece.counters).collect(),
        };
        SavedGame {
            version: VERSION,
            files: rules
                .texts
                .iter()
                .map(|text| SavedFile { name: text.name().into(), text: text.text().into() })
                .collect(),
            players: table.names.iter().zip(&table.ranks).zip(pieces).map(player).collect(),
            next: mover.0 + 1,
            turn: table.mid_turn.then(|| SavedTurn { origin: origin.map(|cell| cell.0), streaks }),
            turns_ended: table.turns_ended,
            rolls: table.rolls,
            generator: dice.map(|dice| dice.committed().words().map(|word| word.to_string())),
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
            Some(VERSION) => serde_json::from_value(value).map_err(damaged),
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
        let mut table =
            Table::new(rules, self.players.iter().map(|player| player.name.clone()).collect()).map_err(damaged)?;
        let impossible = || damaged("its rules cannot lead to this position");
        let fresh_turn = table.engine.state().snapshot().streaks;
        let snapshot = Snapshot {
            mover: Seat(self.next.checked_sub(1).ok_or_else(impossible)?),
            origin: self.turn.as_ref().and_then(|turn| turn.origin).map(Cell),
            streaks: self.turn.as_ref().map_or(fresh_turn, |turn| turn.streaks.clone()),
            pieces: self
                .players
                .iter()
                .map(|player| player.piece(rules))
                .collect::<Option<_>>()
                .ok_or_else(impossible)?,
        };
        *table.engine.state_mut() = State::restore(rules, &snapshot).ok_or_else(impossible)?;
        let mut ranks: Vec<usize> = self.players.iter().filter_map(|player| player.rank).collect();
        ranks.sort_unstable();
        if !ranks.iter().copied().eq(1..=ranks.len()) || self.rolls.max(self.turns_ended) > MAX_COUNT {
            return Err(impossible());
        }
        table.ranks = self.players.iter().map(|player| player.rank).collect();
        (table.turns_ended, table.mid_turn, table.rolls) = (self.turns_ended, self.turn.is_some(), self.rolls);
        table.ending = table.engine.ending();
        let generator = |words: &[String; 4]| {
            let words: Vec<u64> = words.iter().map_while(|word| word.parse().ok()).collect();
            words.try_into().ok().and_then(Generator::from_words).ok_or_else(|| damaged("its `generator` is not valid"))
        };
        Ok((table, self.generator.as_ref().map(generator).transpose()?.map(Seeded::from_generator)))
    }
}

impl SavedPlayer {
    fn piece(&self, rules: &Rules) -> Option<Piece> {
        let hold = match self.hold {
            None => Hold::Free,
            Some(SavedHold::UntilRelieved) => Hold::UntilRelieved,
            Some(SavedHold::UntilRelievedOr(turns)) => Hold::UntilRelievedOr(turns),
            Some(SavedHold::UntilRoll(file, byte)) => Hold::UntilRoll(
                (0..rules.tables.holds.len()).find(|&index| hold_place(rules, index) == (file, byte))? as u32,
            ),
        };
        let status = match (self.out, self.rank) {
            (false, None) => Status::Playing,
            (false, Some(_)) => Status::Finished,
            (true, None) => Status::Out,
            (true, Some(_)) => return None,
        };
        let counters: Vec<i64> =
            rules.counters.iter().map(|counter| self.counters.get(&counter.name).copied()).collect::<Option<_>>()?;
        (counters.len() == self.counters.len()).then_some(Piece {
            cell: Cell(self.position),
            skip: self.skip,
            hold,
            status,
            counters,
        })
    }
}
