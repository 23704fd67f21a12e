//! New boards, for programs.

use crate::diagnostic::{count, thousands};
use crate::error::Error;
use crate::explore::{Monitor, Unwatched};
use crate::generate::{self, BoardRequest, Unmet};
use crate::ir::MAX_CELLS;

/// What [`generate`] is to make. Whatever is not set is as suits the rest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GenerateOptions {
    size: Option<u32>,
    snakes: Option<u32>,
    ladders: Option<u32>,
    turns: Option<f64>,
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

    /// How many turns one player is to need on average. It is met within 2%.
    pub fn turns(self, mean: f64) -> Self {
        GenerateOptions { turns: Some(mean), ..self }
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
        let GenerateOptions { size, snakes, ladders, turns, rules, seed } = self.clone();
        if size.is_some_and(|size| !(2..=MAX_CELLS).contains(&size)) {
            return Err(Error::Usage(format!("a board has from 2 to {} cells", thousands(MAX_CELLS))));
        } else if turns.is_some_and(|turns| !(1.0..=1e9).contains(&turns)) {
            return Err(Error::Usage("the mean number of turns must be from 1 to 1,000,000,000".into()));
        }
        let [snakes, ladders] = [snakes, ladders].map(|jumps| jumps.map(|jumps| jumps as usize));
        let request = BoardRequest { size, snakes, ladders, turns, base: None, rules, seed };
        generate::generate(&request, monitor)?.map(|board| board.text).map_err(|unmet| {
            Error::Usage(match unmet {
                Unmet::Room { asked, fewer, cells } => {
                    let [asked, fewer] = [asked, fewer].map(|jumps| {
                        format!("{} and {}", count(jumps.snakes, "snake"), count(jumps.ladders, "ladder"))
                    });
                    format!("there is no room for {asked} on {cells} cells; there is for {fewer}")
                }
                Unmet::Length(closest) => {
                    format!("found no board of that length; the closest takes {closest:.1} turns")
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
