//! Reading and writing the files of saved games.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::cli::replay::path_word;
use crate::cli::{Failure, Result, output};
use crate::error::Error;
use crate::play::{Seeded, Table};
use crate::source::Source;

/// A save holds several rule files, so it may be larger than one.
const MAX_MEBIBYTES: u64 = 256;

/// From a file, or standard input for `-`.
pub(super) fn load(path: &Path) -> Result<(Table, Option<Seeded>)> {
    let (name, json) = match path.to_str() {
        Some("-") => ("standard input".into(), read_text(io::stdin())),
        _ => (path.display().to_string(), File::open(path).and_then(read_text)),
    };
    let json = json.map_err(|error| Error::Read(name.clone(), error))?;
    Table::resume(&json).map_err(|error| Failure::fault(format!("{name}: {error}")))
}

fn read_text(reader: impl Read) -> io::Result<String> {
    let (mut bytes, limit) = (vec![], MAX_MEBIBYTES << 20);
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::new(
            ErrorKind::InvalidData,
            format!("no saved game is larger than {MAX_MEBIBYTES} MiB"),
        ));
    }
    // An editor or a shell may have stored it in another encoding.
    String::from_utf8(bytes).or_else(|other| Ok(Source::from_bytes("", other.as_bytes())?.text().into()))
}

pub(super) fn store(path: &Path, table: &Table, dice: Option<&Seeded>) -> Result {
    output::write_file(path, table.save(dice).as_bytes())
}

/// What a save would take the place of.
#[derive(PartialEq)]
pub(super) enum Occupant {
    NothingOfValue,
    UnfinishedGame,
    NotASave,
}

impl Occupant {
    /// `own` is a file that holds the very game that is being saved.
    pub fn of(path: &Path, own: Option<&Path>) -> Occupant {
        if !path.is_file() || output::is_stream(path) {
            return Occupant::NothingOfValue;
        }
        let is_own = own.is_some_and(|own| same_file::is_same_file(own, path).unwrap_or(false));
        match File::open(path).and_then(read_text) {
            Ok(json) if json.is_empty() => Occupant::NothingOfValue,
            Ok(json) if let Ok((table, _)) = Table::resume(&json) => match table.next_player() {
                Some(_) if !is_own => Occupant::UnfinishedGame,
                _ => Occupant::NothingOfValue,
            },
            _ => Occupant::NotASave,
        }
    }
}

pub(super) fn not_a_save(path: &Path) -> String {
    format!("{} exists, and is not a saved game that snl can resume; choose another name", path.display())
}

/// The command that goes on with a saved game.
pub(super) fn resuming(path: &Path, flags: &str) -> String {
    let file = path_word(&path.to_string_lossy());
    format!("snl resume {file} --interactive --save {file}{flags}")
}
