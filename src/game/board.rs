//! A game's board as plain numbers, in and out.

use std::ops::RangeInclusive;

use super::Game;
use crate::error::Error;
use crate::ir::Cell;

impl Game {
    /// The usual game on so many cells. Each jump is its first cell and its last: a snake if it leads down.
    /// [`Game::with_rules`] adds house rules.
    ///
    /// # Errors
    /// If a jump is off the board or leads nowhere, two begin on one cell, or some form a loop.
    pub fn from_jumps(size: u32, jumps: impl IntoIterator<Item = (u32, u32)>) -> Result<Game, Error> {
        let jump = |(from, to)| format!("{} {from} -> {to}\n", if to < from { "snake" } else { "ladder" });
        Game::parse(&std::iter::once(format!("board {size}\n")).chain(jumps.into_iter().map(jump)).collect::<String>())
    }

    /// How many cells there are. They are numbered from 1.
    pub fn size(&self) -> u32 {
        self.rules.board.last.0
    }

    /// Where pieces begin; 0 is off the board.
    pub fn start(&self) -> u32 {
        self.rules.board.start.0
    }

    /// The cell to reach.
    pub fn goal(&self) -> u32 {
        self.rules.board.goal.0
    }

    /// The first and last cell of each snake and ladder, in the order of their first cells.
    pub fn jumps(&self) -> impl Iterator<Item = (u32, u32)> {
        self.rules.jumps.iter().map(|jump| (jump.from.0, jump.to.0))
    }

    /// Each cell that has a label, in order, with its text.
    pub fn labels(&self) -> impl Iterator<Item = (u32, &str)> {
        (0..=self.size()).filter_map(|cell| Some((cell, self.rules.label_at(Cell(cell))?)))
    }

    /// How many may play.
    pub fn player_range(&self) -> RangeInclusive<usize> {
        self.rules.settings.players.clone()
    }
}
