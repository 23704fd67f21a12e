//! `snl test`.

use std::path::PathBuf;

use super::failure::{self, AT_FAULT};
use super::input::{self, ExtraRules};
use super::output::{self, BAD, GOOD};
use super::{Failure, Result};
use crate::compile::compile;
use crate::diagnostic::Diagnostics;
use crate::game::Game;
use crate::play::tests_in_file;
use crate::source::{Disk, printable};

/// Run the `test` blocks of rule files
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl test house.snl\n  snl test goose")]
pub(super) struct Test {
    /// Rule files, folders to search for .snl files, `-`, `classic` or `goose`
    #[arg(value_name = "RULES", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
}

impl Test {
    pub fn run(self) -> Result {
        let (mut passed, mut failed) = (0, 0);
        let result = failure::for_each(input::expand_folders(&self.paths)?, |path| {
            let rules = Game::from_compiled(compile(self.extra.input(&path)?.keeping_tests(), &Disk))?.rules;
            if rules.tests.is_empty() {
                output::note(format_args!("{} has no tests", path.display()));
            }
            let mut failures = vec![];
            for test in &rules.tests {
                let failure = tests_in_file::failure(&rules, test);
                let (style, verdict, tally) =
                    if failure.is_some() { (BAD, "FAIL", &mut failed) } else { (GOOD, "ok", &mut passed) };
                *tally += 1;
                let name = format!("{}: {}", path.display(), test.name.value);
                output::print(format_args!("{style}{verdict:4}{style:#} {}\n", printable(&name)))?;
                failures.extend(failure);
            }
            output::diagnostics(&Diagnostics::new(rules.sources.clone(), failures));
            Ok(())
        });
        output::print(format_args!("{passed} passed, {failed} failed\n"))?;
        result.and(if failed > 0 { Err(Failure::Silent(AT_FAULT)) } else { Ok(()) })
    }
}
