//! New boards, for programs.

use super::Game;
use crate::diagnostic::{count, thousands};
use crate::error::Error;
use crate::explore::{Monitor, Unwatched};
use crate::figures::Pace;
use crate::generate::{self, BaseGame, BoardRequest, Unmet, WantedLength};
use crate::ir::MAX_CELLS;

/// What [`generate`] is to make. Whatever is not set is as suits the rest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GenerateOptions {
    size: Option<u32>,
    snakes: Option<u32>,
    ladders: Option<u32>,
    players: Option<usize>,
    length: Option<WantedLength>,
    pace: Pace,
    base: Option<Game>,
    rules: Vec<String>,
    seed: u64,
}

impl GenerateOptions {
    /// The number of cells, by default 100.
    pub fn size(self, cells: u32) -> Self {
        GenerateOptions { size: Some(cells), ..self }
    }

    /// The number of snakes.
    pub fn snakes(self, snakes: u32) -> Self {
        GenerateOptions { snakes: Some(snakes), ..self }
    }

    /// The number of ladders.
    pub fn ladders(self, ladders: u32) -> Self {
        GenerateOptions { ladders: Some(ladders), ..self }
    }

    /// How many play the game that `turns` or `minutes` is the length of; by default as many as
    /// [`Game::default_players`] of the new board.
    pub fn players(self, players: usize) -> Self {
        GenerateOptions { players: Some(players), ..self }
    }

    /// How many turns all the players together are to need on average. It is met within 2%.
    pub fn turns(self, mean: f64) -> Self {
        GenerateOptions { length: Some(WantedLength::Turns(mean)), ..self }
    }

    /// In place of `turns`: how many minutes a game is to take on average.
    pub fn minutes(self, mean: f64) -> Self {
        GenerateOptions { length: Some(WantedLength::Minutes(mean)), ..self }
    }

    /// The seconds that one roll takes at the table; by default 10.
    pub fn pace(self, seconds: f64) -> Self {
        GenerateOptions { pace: Pace { roll: seconds, ..self.pace }, ..self }
    }

    /// The seconds that each question adds; by default 20.
    pub fn question_time(self, seconds: f64) -> Self {
        GenerateOptions { pace: Pace { question: seconds, ..self.pace }, ..self }
    }

    /// Keeps this game's rules and the texts of its jumps, and replaces the jumps. The statements of its topmost
    /// file are copied, with any `extends`.
    pub fn base(self, game: &Game) -> Self {
        GenerateOptions { base: Some(game.clone()), ..self }
    }

    /// Adds statements, such as `overshoot bounce`, that the board is made for.
    pub fn rules(mut self, statements: &str) -> Self {
        self.rules.push(statements.into());
        self
    }

    /// The same seed gives the same board. By default it is 0.
    pub fn seed(self, seed: u64) -> Self {
        GenerateOptions { seed, ..self }
    }

    /// As [`generate`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn generate_watched(&self, monitor: &dyn Monitor) -> Result<String, Error> {
        let GenerateOptions { size, snakes, ladders, players, length, pace, base, rules, seed } = self.clone();
        if size.is_some_and(|size| !(2..=MAX_CELLS).contains(&size)) {
            return Err(Error::Usage(format!("a board has from 2 to {} cells", thousands(MAX_CELLS))));
        } else if length.is_some_and(|length| !length.is_possible()) {
            return Err(Error::Usage("the mean must be from 1 turn, or over 0 minutes, to 1,000,000,000".into()));
        }
        let [snakes, ladders] = [snakes, ladders].map(|jumps| jumps.map(|jumps| jumps as usize));
        let base = base.map(|game| BaseGame { rules: game.rules, name: None });
        let request = BoardRequest { size, snakes, ladders, players, length, pace, base, rules, seed };
        generate::generate(&request, monitor)?.map(|board| board.text).map_err(|unmet| {
            Error::Usage(match unmet {
                Unmet::Room { asked, fewer, cells } => {
                    let [asked, fewer] = [asked, fewer].map(|jumps| {
                        format!("{} and {}", count(jumps.snakes, "snake"), count(jumps.ladders, "ladder"))
                    });
                    format!("there is no room for {asked} on {cells} cells; there is for {fewer}")
                }
                Unmet::Length(closest) => {
                    format!(
                        "found no board of that length; the closest takes {closest:.1} {}",
                        length.map_or("turns", WantedLength::unit)
                    )
                }
            })
        })
    }
}

/// The rules of a new board that passes every check, for [`Game::parse`](super::Game::parse) or for a file.
///
/// # Errors
/// If the added rules are at fault, or no board is as it was asked for.
pub fn generate(options: &GenerateOptions) -> Result<String, Error> {
    options.generate_watched(&Unwatched)
}
