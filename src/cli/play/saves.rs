//! Reading and writing the files of saved games.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use crate::cli::{Failure, Result, output};
use crate::error::Error;
use crate::play::{SavedGame, Seeded, Table};
use crate::source::{Disk, Source};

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

/// Saves the game before its first roll, so that a path that cannot be written costs no play.
pub(super) fn begin(path: &Path, table: &Table, dice: Option<&Seeded>) -> Result {
    match path.metadata() {
        Ok(_) if Disk::is_rule_file(path) => {
            Err(Failure::usage(format!("--save would replace the rule file {}; give another name", path.display())))
        }
        // A pipe or a device must get one save, not two.
        Ok(existing) if !existing.is_file() && !existing.is_dir() => Ok(()),
        _ => store(path, table, dice),
    }
}

/// Whether a file is there that a save must not replace.
pub(super) fn holds_something_else(path: &Path) -> bool {
    let is_save = |json: String| json.is_empty() || SavedGame::from_json(&json).is_ok();
    path.is_file() && !File::open(path).and_then(read_text).is_ok_and(is_save)
}
