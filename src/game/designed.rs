//! A game's figures by whichever method suits it, and what to change: each rule's part in a game, and variants side by side.

use super::Game;
use crate::diff::{self, Diff};
use crate::error::Error;
use crate::explore::{Monitor, Unwatched};
use crate::measure::{self, Compared, Figures, Impact, MeasureOptions, Plan};
use crate::play::players_or_default;

impl Game {
    /// How long and how fair the game is. It is solved if that takes a second or so, and else simulated.
    ///
    /// # Errors
    /// If the rules do not allow the players or the skills, or a roll meets a fault. A game is too large only for
    /// [`MeasureOptions::max_states`] or [`Skill::Best`](crate::Skill::Best).
    pub fn measure(&self, options: &MeasureOptions) -> Result<Figures, Error> {
        self.measure_watched(options, &Unwatched)
    }

    /// As [`Game::measure`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn measure_watched(&self, options: &MeasureOptions, monitor: &dyn Monitor) -> Result<Figures, Error> {
        measure::measure(&self.rules, Plan::new(options, players_or_default(&self.rules, options.players)?), monitor)
    }

    /// Measures the game without each jump, `cell` statement and handler in turn.
    ///
    /// # Errors
    /// If the rules do not allow the players or the skills, a roll meets a fault, or the game is too large.
    pub fn impact(&self, options: &MeasureOptions) -> Result<Impact, Error> {
        self.impact_watched(options, &Unwatched)
    }

    /// As [`Game::impact`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn impact_watched(&self, options: &MeasureOptions, monitor: &dyn Monitor) -> Result<Impact, Error> {
        measure::impact(&self.rules, options, monitor)
    }

    /// How a variant differs from this game: in its rules, in play, and in length and fairness.
    ///
    /// # Errors
    /// If either does not allow the players or the skills.
    pub fn diff(&self, variant: &Game, options: &MeasureOptions) -> Result<Diff, Error> {
        self.diff_watched(variant, options, &Unwatched)
    }

    /// As [`Game::diff`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn diff_watched(&self, variant: &Game, options: &MeasureOptions, monitor: &dyn Monitor) -> Result<Diff, Error> {
        let games = self.beside(variant);
        let mut diff = diff::diff(games, options.players, usize::MAX, monitor)?;
        diff.measure(games, options, monitor).map(|()| diff)
    }

    pub(crate) fn beside<'a>(&'a self, variant: &'a Game) -> diff::Named<'a> {
        [("the base", &self.rules), ("the variant", &variant.rules)]
    }
}

/// Measures games alike: each is worked out if it can be, and else simulated. [`Game::with_rules`] makes variants.
///
/// # Errors
/// If one of them does not allow the players or the skills, or a roll meets a fault.
pub fn compare(games: &[Game], options: &MeasureOptions) -> Result<Compared, Error> {
    compare_watched(games, options, &Unwatched)
}

/// As [`compare`].
///
/// # Errors
/// As that, or if `monitor` stops it.
pub fn compare_watched(games: &[Game], options: &MeasureOptions, monitor: &dyn Monitor) -> Result<Compared, Error> {
    compare_named(games.iter().map(|game| (game.title(), game)), options, monitor)
}

pub(crate) fn compare_named<'a>(
    games: impl Iterator<Item = (&'a str, &'a Game)>,
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Compared, Error> {
    measure::compare(&games.map(|(name, game)| (name, &game.rules)).collect::<Vec<_>>(), options, monitor)
}
