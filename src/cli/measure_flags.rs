//! The flags of the commands that measure many games alike.

use super::figures::FigureFlags;
use super::output;
use super::skills::StrategyFlag;
use crate::diagnostic::count;
use crate::{MeasureOptions, Measures};

#[derive(clap::Args)]
pub(super) struct MeasureFlags {
    /// How many play [default: the fewest that the rules allow]
    #[arg(long, value_name = "N")]
    pub players: Option<usize>,
    #[command(flatten)]
    skills: StrategyFlag,
    /// How many games to play of a variant that is too large to work out [default: 100000, or fewer if they are long]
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
        let MeasureFlags { players, games, seed, .. } = *self;
        let (skills, pace) = (self.skills.named.clone(), self.figures.pace.pace());
        MeasureOptions { players, skills, games, seed, pace, ..Default::default() }
    }

    /// Only a strategy that was asked for can be swapped for one that plays any game.
    pub fn failure(&self, error: crate::Error) -> super::Failure {
        if self.skills.named.contains(&crate::Skill::Best) { super::skills::or_strong(error) } else { error.into() }
    }

    /// Says what simulated figures are from, if these are.
    pub fn note_source(&self, subject: &str, measures: &Measures) {
        if let Some(games) = measures.games {
            let (games, seed) = (count(games, "game"), self.seed);
            output::note(format_args!("{subject} are from {games} with seed {seed}; ± is one standard error"));
        }
    }
}
