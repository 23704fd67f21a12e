//! `snl solve`.

use serde_json::json;

use super::Result;
use super::input::GameArguments;
use super::output::{self, Format};
use super::progress::Progress;
use crate::analysis::{self, Solution};
use crate::diagnostic::{Witness, count};
use crate::report;
use crate::source::printable;

/// A longer game is left to the JSON format.
const MOST_ROLLS_SHOWN: usize = 400;

/// Find the fewest rolls in which a lone player can finish
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl solve classic\n  snl solve board.json --format json")]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArguments,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

impl Solve {
    pub fn run(self) -> Result {
        let rules = self.game.rules()?;
        let solution = analysis::solve(&rules, &Progress::new()).map_err(|error| self.game.explain(error))?;
        output::print(match (self.format, solution) {
            (Format::Json, None) => output::json_line(&json!({"rolls": null, "script": null, "path": null})),
            (Format::Json, Some(Solution { rolls, throws, answers, path })) => {
                let script = json!({"rolls": throws.concat(), "answers": report::answers(&answers)});
                output::json_line(&json!({"rolls": rolls, "script": script, "path": path}))
            }
            (Format::Text, None) => "The goal cannot be reached.\n".into(),
            (Format::Text, Some(Solution { rolls, .. })) if rolls > MOST_ROLLS_SHOWN => {
                format!("The shortest game takes {}. `--format json` lists them.\n", count(rolls, "roll"))
            }
            (Format::Text, Some(Solution { rolls, throws, answers, path })) => {
                let path = path.iter().map(u32::to_string).collect::<Vec<_>>().join(" -> ");
                let alone = if rules.settings.players.contains(&1) { "" } else { " --rule 'players 1'" };
                let replay =
                    format!("{}{alone} {}", self.game.command_line(), Witness { players: 1, throws, answers }.flags());
                format!(
                    "The shortest game takes {}: {path}\nTo watch it: snl play {}\n",
                    count(rolls, "roll"),
                    printable(&replay)
                )
            }
        })
    }
}
