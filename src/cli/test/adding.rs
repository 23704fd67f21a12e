//! Puts suggested tests at the end of a file, whose own bytes stay as they are.

use std::path::Path;

use crate::cli::{Failure, Result, input, output};
use crate::diagnostic::count;
use crate::source::{Disk, MAX_FILE_BYTES, Source, encode_after};

/// Adds tests to the file that `rules` were read from.
pub(super) fn write(path: &Path, rules: &Source, tests: &str) -> Result {
    let name = path.display();
    // The text of an imported board is not that of its file.
    let read = (path.is_file() && path != "-").then(|| input::read_with_bytes(path)).transpose()?;
    let Some((_, old)) = read.filter(|(now, _)| now.text() == rules.text()) else {
        return Err(Failure::usage(format!("cannot add tests to {name}: it is no rule file, or it has just changed")));
    };
    let line_end = if rules.text().ends_with('\n') { "" } else { "\n" };
    let added = addition(&name.to_string(), &old, &format!("{line_end}{tests}"))?;
    output::write_file(path, &[old, added].concat())?;
    output::note(format_args!("added {} to {name}", count(tests.matches("\ntest ").count(), "test")));
    Ok(())
}

/// If the shell adds standard output to a file, the tests must be in that file's encoding.
pub(super) fn print(rule_file: &Path, tests: &str) -> Result {
    let target = [rule_file, Path::new("/dev/stdout")].into_iter().find(|path| output::is_standard_output(path));
    match target.and_then(|path| Disk::open(path).and_then(Disk::read_bytes).ok()) {
        Some(old) => output::print_raw(&addition("the file that the output goes to", &old, tests)?),
        None => output::print_raw(tests),
    }
}

fn addition(name: &str, old: &[u8], tests: &str) -> Result<Vec<u8>> {
    let why = match encode_after(old, tests) {
        Some(added) if old.len() + added.len() <= MAX_FILE_BYTES => return Ok(added),
        Some(_) => "it would be larger than 32 MiB, the most that snl reads",
        None => "its encoding cannot hold them; save it in UTF-8 first",
    };
    Err(Failure::fault(format!("cannot add tests to {name}: {why}")))
}
