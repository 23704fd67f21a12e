//! The files of `expect snapshot`.

use std::io::ErrorKind;
use std::path::Path;

use crate::cli::output::{write_file, write_whole};
use crate::cli::{Failure, Result};
use crate::game::front_ends::TestResult;
use crate::play::snapshot::UPGRADE;

/// Stores a snapshot that has changed, if it is to be updated; or else leaves it beside the old one, for review.
/// The mismatch is gone once the snapshot is stored.
pub(super) fn settle(rule_file: &Path, result: &mut TestResult, update: bool) -> Result {
    let Some(snapshot) = &result.snapshot else { return Ok(()) };
    let helps = result.mismatch.iter_mut().flat_map(|mismatch| &mut mismatch.help);
    helps.filter(|help| help.lines().last() == Some(UPGRADE)).for_each(|help| *help += " with `snl test --update`");
    // Nobody is there to review, and a job must leave its checkout as it was.
    if !update && is_ci() {
        return Ok(());
    }
    let stored = rule_file.with_file_name(&snapshot.path);
    let pending = stored.with_added_extension("new");
    let cannot = |what, path: &Path, error| Failure::usage(format!("cannot {what} {}: {error}", path.display()));
    if result.mismatch.is_some() {
        let folder = stored.parent().expect("a snapshot is in a folder");
        std::fs::create_dir_all(folder).map_err(|error| cannot("make the folder", folder, error))?;
        if !update {
            return match write_whole(&pending, snapshot.contents.as_bytes()) {
                // The longest names leave no room for `.new`.
                Err(error) if error.kind() != ErrorKind::InvalidFilename => Err(cannot("write", &pending, error)),
                _ => Ok(()),
            };
        }
        write_file(&stored, snapshot.contents.as_bytes())?;
        result.mismatch = None;
    }
    if pending.is_file() {
        std::fs::remove_file(&pending).map_err(|error| cannot("remove", &pending, error))?;
    }
    Ok(())
}

fn is_ci() -> bool {
    std::env::var_os("CI").is_some_and(|value| !["", "0", "false"].iter().any(|no| value.eq_ignore_ascii_case(no)))
}
