//! `snl test`.

mod adding;
mod coverage;
mod snapshots;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::failure::{self, AT_FAULT};
use super::input::{self, ExtraRules};
use super::output::{self, BAD, GOOD};
use super::{Failure, Result, github};
use crate::diagnostic::{Diagnostics, count};
use crate::game::Game;
use crate::game::front_ends::Untested;
use crate::report;
use crate::source::{Disk, one_line, printable};

/// Run the `test` blocks of rule files
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl test house.snl
  snl test variants --update
  snl test house.snl --suggest --write")]
pub(super) struct Test {
    /// Rule files, folders to search for .snl files, `-`, `classic`, `goose` or `ludo`
    #[arg(value_name = "RULES", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// Store what each `expect snapshot` sees now
    #[arg(long)]
    update: bool,
    /// List the rules of each file that no test ran
    #[arg(long)]
    coverage: bool,
    /// Print tests, ready to paste, for the rules that no test ran
    #[arg(long)]
    suggest: bool,
    /// With `--suggest`, add the tests to the end of each rule file
    #[arg(long, requires = "suggest", conflicts_with = "rules")]
    write: bool,
    /// Fail if there is no test at all
    #[arg(long)]
    require_tests: bool,
    /// `github` is one annotation for GitHub Actions for each failure
    #[arg(long, value_enum, default_value = "text")]
    format: TestFormat,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum TestFormat {
    Text,
    Json,
    Github,
}

/// What all the files have come to. It is also the JSON.
#[derive(Default, serde::Serialize)]
struct TestReport {
    tests: Vec<Value>,
    /// Of files whose tests could not be run.
    diagnostics: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uncovered: Option<Vec<Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestions: Option<Vec<Value>>,
    #[serde(skip)]
    passed: usize,
    #[serde(skip)]
    failed: usize,
    /// Snapshots that were stored, and those that are still not as they are stored.
    #[serde(skip)]
    written: usize,
    #[serde(skip)]
    changed: usize,
}

impl Test {
    pub fn run(self) -> Result {
        let (uncovered, suggestions) = (self.coverage.then(Vec::new), self.suggest.then(Vec::new));
        let mut report = TestReport { uncovered, suggestions, ..TestReport::default() };
        let paths = input::expand_folders(&self.paths)?;
        let result = failure::for_each(&paths, |path| {
            match (self.file(path, paths.len() > 1, &mut report), self.format) {
                (Err(Failure::Rules(faults)), TestFormat::Json) => {
                    report.diagnostics.extend(report::diagnostics(&faults))
                }
                (Err(Failure::Rules(faults)), TestFormat::Github) => github::diagnostics(&faults)?,
                (result, _) => return result,
            }
            Err(Failure::Silent(AT_FAULT))
        });
        self.sum_up(&format!("{} passed, {} failed\n", report.passed, report.failed))?;
        if self.format == TestFormat::Json {
            output::print(output::json_line(&report))?;
        }
        if report.written > 0 {
            output::note(format_args!("wrote {}", count(report.written, "snapshot")));
        } else if report.changed > 0 && !self.update {
            let snapshots = count(report.changed, "snapshot");
            output::note(format_args!("if what happened is right, `--update` stores {snapshots}"));
        }
        result?;
        match report.passed + report.failed {
            0 if self.require_tests => Err(Failure::fault("there is no test; `--suggest --write` adds some")),
            _ if report.failed > 0 => Err(Failure::Silent(AT_FAULT)),
            _ => Ok(()),
        }
    }

    /// Otherwise standard output is for a program, or for pasting.
    fn lists_tests(&self) -> bool {
        self.format == TestFormat::Text && !self.suggest
    }

    /// For people, wherever it is not in the way.
    fn sum_up(&self, text: &str) -> Result {
        match self.format {
            TestFormat::Json => {}
            _ if self.lists_tests() => output::print(printable(text))?,
            _ => output::to_stderr(printable(text)),
        }
        Ok(())
    }

    fn file(&self, path: &Path, is_one_of_many: bool, report: &mut TestReport) -> Result {
        let game = Game::open(self.extra.input(path)?.keeping_tests(), &Disk)?.without_denied_lints()?;
        if game.rules.tests.is_empty() && !self.suggest {
            output::note(format_args!("{} has no tests", path.display()));
        }
        let (mut failures, mut stored) = (vec![], Ok(()));
        let mut untested = (self.coverage || self.suggest).then(|| Untested::new(&game.rules));
        for (name, mut result) in game.tests(&Disk, &|| true) {
            untested.iter_mut().zip(result.played.take()).for_each(|(untested, played)| untested.strike(played));
            let had_changed = result.mismatch.is_some();
            stored = stored.and(snapshots::settle(path, &mut result, self.update));
            if result.mismatch.is_some() {
                report.changed += 1;
            } else if had_changed {
                report.written += 1;
            }
            let faults = game.diagnostics(result.into_faults().collect());
            self.tell(path, name, &faults, report)?;
            failures.extend(faults.list);
        }
        match self.format {
            TestFormat::Text => output::diagnostics(&game.diagnostics(failures)),
            TestFormat::Github => github::diagnostics(&game.diagnostics(failures))?,
            TestFormat::Json => {}
        }
        if let Some(untested) = untested {
            self.tell_coverage(&game, path, &untested, report)?;
            self.tell_suggestions(&game, path, is_one_of_many, untested, report)?;
        }
        stored
    }

    fn tell(&self, path: &Path, name: &str, faults: &Diagnostics, report: &mut TestReport) -> Result {
        let passed = faults.is_empty();
        *if passed { &mut report.passed } else { &mut report.failed } += 1;
        if self.format == TestFormat::Json {
            let (file, diagnostics) = (path.to_string_lossy(), report::diagnostics(faults).collect::<Value>());
            report.tests.push(json!({"file": file, "name": name, "passed": passed, "diagnostics": diagnostics}));
        } else if self.lists_tests() {
            let (style, verdict) = if passed { (GOOD, "ok") } else { (BAD, "FAIL") };
            let name = format!("{}: {name}", path.display());
            output::print(format_args!("{style}{verdict:4}{style:#} {}\n", printable(&one_line(&name))))?;
        }
        Ok(())
    }
}
