//! The track: where a move ends, which cells it passes, and who is ahead. Nothing else works these out.

use super::{BoardLayout, Cell};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub last: Cell,
    pub start: Cell,
    pub goal: Cell,
    pub overshoot: Overshoot,
    /// As in `board 9 x 8`.
    pub columns: Option<u32>,
    pub layout: BoardLayout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Overshoot {
    Stay,
    Bounce,
    Win,
    Goto(Cell),
}

/// Where a move ends. All but the first are for a move past the last cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Landing {
    On(Cell),
    Bounced(Cell),
    /// By `overshoot win` or `overshoot goto`.
    Diverted(Cell),
    Refused,
}

impl Board {
    /// The lowest cell that a piece can be on.
    #[inline]
    pub fn floor(&self) -> Cell {
        self.start.min(Cell(1))
    }

    /// The cell with this number, or else the nearest that a piece can be on.
    #[inline]
    pub fn nearest(&self, number: i64) -> Cell {
        Cell(number.min(self.last.number()).max(self.floor().number()) as u32)
    }

    /// A negative distance is backwards, as far as the floor.
    #[inline]
    pub fn landing(&self, from: Cell, distance: i64) -> Landing {
        let (target, last) = (from.number().saturating_add(distance), self.last.number());
        match self.overshoot {
            _ if target <= last => Landing::On(self.nearest(target)),
            Overshoot::Stay => Landing::Refused,
            Overshoot::Bounce => Landing::Bounced(self.nearest(last - (target - last))),
            Overshoot::Win => Landing::Diverted(self.goal),
            Overshoot::Goto(cell) => Landing::Diverted(cell),
        }
    }

    /// The cells that the same move passes, and then the one where it ends.
    pub fn path(&self, from: Cell, distance: i64) -> impl Iterator<Item = Cell> + use<> {
        let (turn, end, diversion) = match self.landing(from, distance) {
            Landing::On(to) => (to.max(from), to, None),
            Landing::Bounced(to) => (self.last, to, None),
            Landing::Diverted(to) => (self.last, self.last, Some(to).filter(|&to| to != self.last)),
            Landing::Refused => (from, from, None),
        };
        (from.0 + 1..=turn.0).chain((end.0..turn.0).rev()).map(Cell).chain(diversion)
    }

    /// How far a player with pieces on these cells has come. Of two players, the one with more is ahead.
    #[inline]
    pub fn progress(cells: &[i64]) -> i64 {
        cells.iter().sum()
    }

    /// Of a player's cells, from the highest, the first that is not the goal; the goal if all are.
    pub fn foremost(&self, cells: &[i64]) -> Cell {
        cells.iter().map(|&cell| Cell(cell as u32)).find(|&cell| cell != self.goal).unwrap_or(self.goal)
    }
}
