//! What `--coverage` and `--suggest` print.

use std::path::Path;

use serde_json::json;

use super::{Test, TestFormat, TestReport, adding};
use crate::cli::progress::Progress;
use crate::cli::{Result, github, output};
use crate::diagnostic::{Location, count};
use crate::game::Game;
use crate::game::front_ends::{Rule, Suggestions, Untested, WhyUntested};
use crate::source::{one_line, printable};

fn described(game: &Game, rule: Rule) -> (Location, String) {
    (Location::of(rule.site.span(), &game.rules.sources), rule.in_words(&game.rules))
}

impl Test {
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
            let remark = format!("no test runs `{words}`");
            match self.format {
                TestFormat::Text => text += &format!("{}\n", one_line(&format!("{file}:{line}: {remark}"))),
                TestFormat::Github => github::annotate("notice", Some(&place), "not tested", &remark)?,
                TestFormat::Json => {
                    uncovered.push(json!({"file": file, "line": line, "kind": rule.kind, "text": words}))
                }
            }
        }
        let (run, all) = (untested.total - untested.iter().count(), count(untested.total, "rule"));
        self.sum_up(&format!("{text}{}: the tests run {run} of its {all}\n", path.display()))
    }

    pub(super) fn tell_suggestions(
        &self,
        game: &Game,
        path: &Path,
        is_one_of_many: bool,
        untested: Untested,
        report: &mut TestReport,
    ) -> Result {
        let Some(suggestions) = &mut report.suggestions else { return Ok(()) };
        let Suggestions { text, left, why } = game.suggest_tests(untested, &Progress::new())?;
        let (word, why) = match why {
            WhyUntested::Unreachable => ("never", "cannot be reached".into()),
            WhyUntested::NeedsMoreThan(players) => {
                ("larger_table", format!("cannot be reached by {players} players or fewer"))
            }
            WhyUntested::PastTheBudget => ("past_the_budget", "was not found within the budget of the search".into()),
        };
        let (file, mut unreached) = (path.to_string_lossy(), vec![]);
        for &rule in &left {
            let (Location { file, line, .. }, words) = described(game, rule);
            match self.format {
                TestFormat::Json => unreached.push(json!({"file": file, "line": line, "kind": rule.kind, "why": word})),
                _ => output::note(one_line(&format!("{file}:{line}: `{words}` {why}"))),
            }
        }
        if self.write && !text.is_empty() {
            adding::write(path, &game.rules.texts[game.rules.main], &text)?;
        }
        match self.format {
            TestFormat::Json => suggestions.push(json!({"file": file, "text": text, "unreached": unreached})),
            _ if text.is_empty() && left.is_empty() => {
                output::note(format_args!("the tests of {file} run all its rules"))
            }
            _ if text.is_empty() || self.write => {}
            _ if is_one_of_many => adding::print(path, &format!("\n# For {}\n{text}", printable(&one_line(&file))))?,
            _ => adding::print(path, &text)?,
        }
        Ok(())
    }
}
