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
        let why = format!("no saved game is larger than {MAX_MEBIBYTES} MiB");
        return Err(io::Error::new(ErrorKind::InvalidData, why));
    }
    // An editor or a shell may have stored it in another encoding.
    String::from_utf8(bytes).or_else(|other| Ok(Source::from_bytes("", other.as_bytes())?.text().into()))
}

pub(super) fn store(path: &Path, table: &Table, dice: Option<&Seeded>) -> Result {
    output::write_file(path, table.save(dice).as_bytes())
}

/// Whether saving here would replace another game that is unfinished. `own` is a file that holds the game that is being
/// saved. `Err` says that the file is no save at all, and so must be kept.
pub(super) fn holds_another_game(path: &Path, own: Option<&Path>) -> std::result::Result<bool, String> {
    if !path.is_file() || output::is_stream(path) {
        return Ok(false);
    }
    let is_own = own.is_some_and(|own| same_file::is_same_file(own, path).unwrap_or(false));
    match File::open(path).and_then(read_text) {
        Ok(json) if json.is_empty() => Ok(false),
        Ok(json) if let Ok((table, _)) = Table::resume(&json) => Ok(table.next_player().is_some() && !is_own),
        _ => {
            Err(format!("{} exists, and is not a saved game that snl can resume; choose another name", path.display()))
        }
    }
}

/// The command that goes on with a saved game.
pub(super) fn resuming(path: &Path, flags: &str) -> String {
    let file = path_word(&path.to_string_lossy());
    format!("snl resume {file} --interactive --save {file}{flags}")
}
