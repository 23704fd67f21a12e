//! The flags of the commands that solve a game if they can, and else simulate it.

use super::figures::FigureFlags;
use super::skills::{self, StrategyFlag};
use super::{Failure, output};
use crate::diagnostic::count;
use crate::{Error, MeasureOptions, Skill};

#[derive(clap::Args)]
pub(super) struct MeasureFlags {
    /// How many play [default: the game's names, else 2, within what the rules allow]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    #[command(flatten)]
    skills: StrategyFlag,
    /// Solve with up to this many states, or else refuse [default: simulate what takes over a second to solve]
    #[arg(long, value_name = "N", conflicts_with = "games")]
    max_states: Option<usize>,
    /// How many games to play of a game that is simulated [default: enough for ±0.5 points and ±1%, if that is quick]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of those games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub figures: FigureFlags,
}

impl MeasureFlags {
    pub fn options(&self) -> MeasureOptions {
        let MeasureFlags { players, games, seed, max_states, .. } = *self;
        let (skills, pace) = (self.skills.named.clone(), self.figures.pace.pace());
        let must_solve = max_states.is_some();
        MeasureOptions { players, skills, games, seed, pace, max_states, must_solve, ..Default::default() }
    }

    /// Says how to have an answer for a game that is too large for what was asked.
    pub fn failure(&self, error: Error) -> Failure {
        match (self.skills.named.contains(&Skill::Best), self.max_states) {
            (_, Some(_)) => Failure::with_advice(error, "without `--max-states`, snl simulates it instead"),
            (true, None) => skills::or_strong(error),
            (false, None) if self.players.is_none() => Failure::with_advice(error, "`--players 1` is far less work"),
            (false, None) => error.into(),
        }
    }

    /// Says what simulated figures are from, if these are.
    pub fn note_source(&self, subject: &str, games: Option<u64>) {
        if let Some(games) = games {
            let (games, seed) = (count(games, "game"), self.seed);
            output::note(format_args!("{subject} are from {games} with seed {seed}; ± is one standard error"));
        }
    }
}
