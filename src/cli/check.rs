//! `snl check`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::failure::{self, AT_FAULT};
use super::input::{self, ExtraRules};
use super::output::{self, BAD, GOOD};
use super::progress::Progress;
use super::{Failure, Result};
use crate::diagnostic::{count, join};
use crate::game::front_ends::Effort;
use crate::source::printable;
use crate::{Disk, Game, Verdict, report};

/// Find every fault in rule files, and prove that their games can end
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl check house.snl\n  snl check classic --rule 'dice 2d6'")]
pub(super) struct Check {
    /// Rule files, folders to search for .snl files, `-`, `classic`, `goose` or `ludo`
    #[arg(value_name = "RULES", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// Check the game for this many alone [default: each number that the rules allow, up to 6]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// `short` is one line for each diagnostic, and `github` one annotation for GitHub Actions
    #[arg(long, value_enum, default_value = "human")]
    format: CheckFormat,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Fail unless arithmetic, cycles and endings are all proved
    #[arg(long)]
    require_proof: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum CheckFormat {
    Human,
    Short,
    Json,
    Github,
}

impl Check {
    pub fn run(self) -> Result {
        let (mut diagnostics, mut unproved): (Vec<String>, Vec<Value>) = (vec![], vec![]);
        let mut are_proved = vec![];
        let result = failure::for_each(input::expand_folders(&self.paths)?, |path| {
            let verdict = self.verdict(&path);
            are_proved.push(verdict.as_ref().is_ok_and(|verdict| verdict.proved));
            let verdict = match verdict {
                Err(Failure::Rules(diagnostics)) => Verdict::of(*diagnostics),
                other => other?,
            };
            let is_faulty = verdict.diagnostics.has_errors() || self.deny_warnings && !verdict.diagnostics.is_empty();
            let fails = is_faulty || self.require_proof && !verdict.proved;
            match self.format {
                CheckFormat::Json => {
                    // As text at once: a flood of faults takes ten times the memory as values.
                    let objects = report::diagnostics(&verdict.diagnostics);
                    diagnostics.extend(objects.map(|one| output::json_line(&one).trim_end().into()));
                    let file = path.to_string_lossy();
                    unproved.extend(verdict.unproved.iter().map(|text| json!({"file": file, "text": text})));
                }
                CheckFormat::Short if verdict.diagnostics.is_empty() => {}
                CheckFormat::Short => output::to_stderr(format_args!("{}\n", verdict.diagnostics)),
                CheckFormat::Human => output::diagnostics(&verdict.diagnostics),
                CheckFormat::Github => super::github::diagnostics(&verdict.diagnostics)?,
            }
            let style = if fails { BAD } else { GOOD };
            let line = format!(
                "{}: {style}{}{style:#}\n",
                printable(&path.to_string_lossy()),
                printable(&summary(&verdict, is_faulty))
            );
            match self.format {
                CheckFormat::Human if is_faulty => output::to_stderr(line),
                CheckFormat::Human => output::print(line)?,
                CheckFormat::Json => {}
                _ => verdict.unproved.iter().for_each(|text| output::note(format_args!("{}: {text}", path.display()))),
            }
            if fails && !is_faulty {
                output::error(format_args!("{} is not proved, and `--require-proof` was given", path.display()));
            }
            if fails { Err(Failure::Silent(AT_FAULT)) } else { Ok(()) }
        });
        if self.format == CheckFormat::Json {
            let (diagnostics, unproved) = (diagnostics.join(","), output::json_line(&unproved));
            let (unproved, proved) = (unproved.trim_end(), are_proved.iter().all(|&is_proved| is_proved));
            output::print(format_args!(
                "{{\"diagnostics\":[{diagnostics}],\"unproved\":{unproved},\"proved\":{proved}}}\n"
            ))?;
        }
        result
    }

    fn verdict(&self, path: &Path) -> Result<Verdict> {
        let input = self.extra.input(path)?;
        let Some(players) = self.players else {
            return Ok(Game::inspect(input, &Disk, Effort::Full, &Progress::new()).0);
        };
        let game = Game::open_or_explain(input, &Disk).map_err(Failure::Rules)?;
        game.seats(players).map_err(|why| Failure::usage(format!("{}: {why}", path.display())))?;
        Ok(game.check_for(players, &Progress::new()))
    }
}

fn summary(verdict: &Verdict, is_faulty: bool) -> String {
    let errors = verdict.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let counts = [(errors, "error"), (verdict.diagnostics.list.len() - errors, "warning")];
    let counts = counts.into_iter().filter(|&(number, _)| number > 0).map(|(number, noun)| count(number, noun));
    let (counts, all_clear) = (join(counts, "and"), if verdict.proved { "no faults" } else { "no faults found" });
    let mut parts = vec![match &*counts {
        _ if is_faulty => counts,
        "" => all_clear.into(),
        _ => format!("{counts}, but {all_clear}"),
    }];
    if !is_faulty {
        parts.extend(verdict.unproved.iter().chain([&verdict.proofs]).filter(|part| !part.is_empty()).cloned());
    }
    parts.extend(
        verdict.diagnostics.iter().next().map(|first| format!("`snl explain {}` says more", first.code.name())),
    );
    parts.join("; ")
}
