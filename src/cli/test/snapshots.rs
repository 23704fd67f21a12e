//! The files of `expect snapshot`.

use std::path::Path;

use crate::cli::output::write_file;
use crate::cli::{Failure, Result};
use crate::game::front_ends::TestResult;

/// Stores a snapshot that has changed, if it is to be updated; or else leaves it beside the old one, for review.
pub(super) fn settle(rule_file: &Path, result: &mut TestResult, update: bool) -> Result {
    let Some(snapshot) = &result.snapshot else { return Ok(()) };
    let stored = rule_file.with_file_name(&snapshot.path);
    let pending = stored.with_added_extension("new");
    // Nobody is there to review, and a job must leave its checkout as it was.
    if !update && std::env::var_os("CI").is_some_and(|value| !value.is_empty()) {
        return Ok(());
    }
    if result.mismatch.is_some() {
        let folder = stored.parent().expect("a snapshot is in a folder");
        std::fs::create_dir_all(folder)
            .map_err(|error| Failure::usage(format!("cannot make the folder {}: {error}", folder.display())))?;
        write_file(if update { &stored } else { &pending }, snapshot.contents.as_bytes())?;
        result.mismatch.take_if(|_| update);
    }
    if result.mismatch.is_none() && pending.is_file() {
        std::fs::remove_file(&pending)
            .map_err(|error| Failure::usage(format!("cannot remove {}: {error}", pending.display())))?;
    }
    Ok(())
}
