//! Saved games: versioned JSON that holds the rules' text, the state and the generator.
//!
//! These structs are the format. They may gain optional fields; any other change needs a new version and a migration.
//! A save has the lowest version that can hold it, so that older releases resume all that they can.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Generator, Player, Seeded, Table};
use crate::engine::{Engine, Field, Hold, Seat, Status};
use crate::error::Error;
use crate::ir::{CounterId, Edition, Rules, Trait};
use crate::source::Source;

const VERSION: u64 = Edition::LATEST as u64;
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

#[derive(PartialEq, Serialize, Deserialize)]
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

#[derive(PartialEq, Serialize, Deserialize)]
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
fn hold_place(rules: &Rules, index: u32) -> (usize, u32) {
    let span = rules.tables.holds[index as usize].1.span();
    let file = rules.texts.iter().position(|text| text.is(rules.sources.get(span.file)));
    (file.expect("a hold is written in one of the texts"), span.start)
}

impl SavedGame {
    pub fn new(table: &Table, dice: Option<&Seeded>) -> SavedGame {
        let (rules, state) = (table.rules(), table.engine().state());
        SavedGame {
            version: rules.edition as u64,
            files: rules
                .texts
                .iter()
                .map(|text| SavedFile { name: text.name().into(), text: text.text().into() })
                .collect(),
            players: SavedPlayer::all(table),
            next: state.mover().0 + 1,
            turn: table
                .mid_turn
                .then(|| SavedTurn { origin: state.origin().map(|cell| cell.0), streaks: state.streaks().collect() }),
            turns_ended: table.turns_ended,
            rolls: table.rolls,
            generator: dice.map(|dice| dice.committed.words().map(|word| word.to_string())),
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
        let (state, referee) = (table.engine.state(), table.engine.referee());
        table.ending = referee.ending(state);
        let mut ranks: Vec<usize> = table.ranks.iter().flatten().copied().collect();
        ranks.sort_unstable();
        // What no field asked for, or two players disagree on, shows up as a difference.
        let is_whole = SavedPlayer::all(&table) == self.players
            && self.turn.as_ref().is_none_or(|turn| state.streaks().count() == turn.streaks.len())
            && (self.turn.is_none() || rules.traits.has(Trait::RollsAgain))
            && ranks.iter().enumerate().all(|(finished, &rank)| referee.rank_after(finished) == Some(rank));
        if !is_whole || self.rolls.max(self.turns_ended) > MAX_COUNT {
            return Err(impossible());
        }
        let generator = |words: &[String; 4]| {
            let words: Vec<u64> = words.iter().map_while(|word| word.parse().ok()).collect();
            words.try_into().ok().and_then(Generator::from_words).ok_or_else(|| damaged("its `generator` is not valid"))
        };
        Ok((table, self.generator.as_ref().map(generator).transpose()?.map(Seeded::from_generator)))
    }

    fn value_of(&self, rules: &Rules, field: Field, seat: Seat) -> Option<i64> {
        let (player, turn) = (&self.players[seat.index()], self.turn.as_ref());
        Some(match field {
            Field::Mover => i64::from(self.next) - 1,
            // A save may have an origin that only an unused effect would read.
            Field::Origin(_) if !rules.traits.has(Trait::ReadsOrigin) => 0,
            Field::Origin(_) => turn.and_then(|turn| turn.origin).map_or(0, |cell| 1 + i64::from(cell)),
            Field::Streak(index) => turn.map_or(Some(0), |turn| turn.streaks.get(index).copied())?,
            Field::Round | Field::Closed | Field::Kind(..) | Field::Card(..) => return None,
            Field::Cell(_) => player.position.into(),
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

impl SavedPlayer {
    fn all(table: &Table) -> Vec<SavedPlayer> {
        let state = table.engine.state();
        let saved = |(Player { name, position, rank, out, skip, counters, .. }, seat): (Player, Seat)| {
            let hold = match state.hold(seat) {
                Hold::Free => None,
                Hold::UntilRelieved => Some(SavedHold::UntilRelieved),
                Hold::UntilRelievedOr(turns) => Some(SavedHold::UntilRelievedOr(turns)),
                Hold::UntilRoll(index) => {
                    Some(hold_place(table.rules(), index)).map(|(file, byte)| SavedHold::UntilRoll(file, byte))
                }
            };
            SavedPlayer { name, position, rank, out, skip: skip.into(), hold, counters: counters.into_iter().collect() }
        };
        table.players().into_iter().zip(state.seats()).map(saved).collect()
    }
}
