//! What `--coverage` and `--suggest` print.

use std::path::Path;

use serde_json::json;

use super::{TestCommand, TestFormat, TestReport};
use crate::cli::progress::Progress;
use crate::cli::{Result, github, output};
use crate::diagnostic::{Location, count};
use crate::game::Game;
use crate::game::front_ends::{Reach, Suggestions, Testable, Untested};
use crate::source::{one_line, printable};

fn described(game: &Game, rule: Testable) -> (Location, String) {
    (Location::of(rule.site.span(), &game.rules.sources), rule.in_words(&game.rules))
}

impl TestCommand {
    pub(super) fn tell_coverage(
        &self,
        game: &Game,
        path: &Path,
        untested: &Untested,
        report: &mut TestReport,
    ) -> Result {
        let Some(uncovered) = &mut report.uncovered else { return Ok(()) };
        let mut text = String::new();
        for rule in untested.iter() {
            let (place, words) = described(game, rule);
            let (file, line) = (&place.file, place.line);
            match self.format {
                TestFormat::Text => text += &one_line(&format!("{file}:{line}: no test runs `{words}`")),
                TestFormat::Json => {
                    uncovered.push(json!({"file": file, "line": line, "kind": rule.kind, "text": words}))
                }
                TestFormat::Github => {
                    github::annotate("notice", Some(&place), "not tested", &format!("no test runs `{words}`"))?
                }
            }
            text.extend((self.format == TestFormat::Text).then_some('\n'));
        }
        let (run, all) = (untested.total - untested.iter().count(), count(untested.total, "rule"));
        text += &format!("{}: the tests run {run} of its {all}\n", path.display());
        match self.format {
            TestFormat::Json => {}
            _ if self.lists_tests() => output::print(printable(&text))?,
            _ => output::to_stderr(printable(&text)),
        }
        Ok(())
    }

    pub(super) fn tell_suggestions(
        &self,
        game: &Game,
        (path, is_one_of_many): (&Path, bool),
        untested: Untested,
        report: &mut TestReport,
    ) -> Result {
        let Some(suggestions) = &mut report.suggestions else { return Ok(()) };
        let Suggestions { text, left } = game.suggest_tests(untested, &Progress::new())?;
        let file = path.to_string_lossy();
        let mut unreached = vec![];
        for &(rule, reach) in &left {
            let (place, words) = described(game, rule);
            let (word, why) = match reach {
                Reach::Never => ("never", "cannot be reached".into()),
                Reach::NotWith(players) => ("larger_table", format!("cannot be reached by {players} players or fewer")),
                Reach::PastTheBudget => ("past_the_budget", "was not found within the budget of the search".into()),
            };
            match self.format {
                TestFormat::Json => {
                    unreached.push(json!({"file": place.file, "line": place.line, "kind": rule.kind, "why": word}))
                }
                _ => output::note(one_line(&format!("{}:{}: `{words}` {why}", place.file, place.line))),
            }
        }
        match self.format {
            TestFormat::Json => suggestions.push(json!({"file": file, "text": text, "unreached": unreached})),
            _ if text.is_empty() && left.is_empty() => {
                output::note(format_args!("the tests of {file} run all its rules"))
            }
            _ if is_one_of_many && !text.is_empty() => {
                output::print_raw(&format!("\n# For {}\n{text}", printable(&one_line(&file))))?
            }
            _ => output::print_raw(&text)?,
        }
        Ok(())
    }
}
