//! `snl fmt`.

use std::path::{Path, PathBuf};

use super::{Failure, Result, failure, input, output};
use crate::format::format;

/// Tidy rule files in place, keeping every comment and the meaning
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl fmt house.snl\n  snl fmt --check rules/")]
pub(super) struct Fmt {
    /// Rule files, or folders to search for them; `-` formats standard input to standard output
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing, and fail if a file is not tidy
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub fn run(self) -> Result {
        failure::for_each(input::expand_folders(&self.paths)?, |path| self.format_file(&path))
    }

    fn format_file(&self, path: &Path) -> Result {
        let source = input::read_file(path)?;
        let tidy = format(&source).map_err(Failure::Rules)?;
        if path == Path::new("-") && !self.check {
            return output::print_raw(&tidy);
        }
        if tidy == source.text() {
            return Ok(());
        }
        if self.check {
            return Err(Failure::fault(format!("{} is not tidy; `snl fmt` would change it", source.name())));
        }
        // A file from Windows keeps its line ends, so that only what was untidy shows as changed.
        let has_crlf = std::fs::read(path).is_ok_and(|bytes| bytes.contains(&b'\r') && bytes.contains(&b'\n'));
        output::write_file(path, if has_crlf { tidy.replace('\n', "\r\n") } else { tidy }.as_bytes())
    }
}
