//! `snl solve`.

use serde_json::json;

use super::input::GameArguments;
use super::output::{self, FiguresFormat};
use super::progress::Progress;
use super::{Result, replay};
use crate::diagnostic::{Witness, count};
use crate::source::printable;
use crate::{Solution, report};

/// Find the fewest rolls in which a lone player can finish
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl solve classic\n  snl solve board.json --format json")]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArguments,
    /// How to print the answer
    #[arg(long, value_enum, default_value = "text")]
    format: FiguresFormat,
}

impl Solve {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        let solution = game.solve_watched(&Progress::new())?;
        output::print(match (self.format, solution) {
            (FiguresFormat::Json, None) => output::json_line(&json!({"rolls": null, "script": null, "path": null})),
            (FiguresFormat::Json, Some(Solution { rolls, script, path, pieces, .. })) => {
                let script = report::with_script(json!({}), &Witness { script, ..Witness::default() });
                let mut report = json!({"rolls": rolls, "script": script, "path": path});
                if !pieces.is_empty() {
                    report["pieces"] = json!(pieces);
                }
                output::json_line(&report)
            }
            (FiguresFormat::Text, None) => match game.rules.settings.rounds {
                Some(rounds) => format!("A lone player cannot finish within {}.\n", count(rounds, "round")),
                None if game.rules.settings.pieces > 1 => "A lone player cannot bring all their pieces home.\n".into(),
                None => "A lone player cannot reach the goal.\n".into(),
            },
            (FiguresFormat::Text, Some(Solution { rolls, .. })) if rolls > Witness::MOST_SHOWN => {
                format!("A lone player's shortest game takes {}. `--format json` lists them.\n", count(rolls, "roll"))
            }
            (FiguresFormat::Text, Some(Solution { rolls, script, path, pieces, .. })) => {
                let stops: Vec<String> = match pieces.is_empty() {
                    true => path.iter().map(u32::to_string).collect(),
                    false => pieces.iter().map(|cells| format!("{cells:?}")).collect(),
                };
                let path = stops.join(" -> ");
                let witness = Witness { players: 1, script, is_against_the_rules: game.fewest_players() > 1 };
                let replay = replay::play(&game.rules.sources, &witness);
                let replay = replay.map_or(String::new(), |replay| format!("To watch it: {replay}\n"));
                format!("A lone player's shortest game takes {}: {path}\n{}", count(rolls, "roll"), printable(&replay))
            }
        })
    }
}
