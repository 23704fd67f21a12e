//! The track: where a move ends, which cells it passes, which square that is, and who is ahead.
//! Nothing else works these out.

use super::{BoardLayout, Cell, Map, Routes};

#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub last: Cell,
    pub start: Cell,
    /// The first and the last of a range of goals, or else both the one goal.
    pub goal: Cell,
    pub last_goal: Cell,
    /// The cell of `enter … at`.
    pub entry: Option<Cell>,
    pub overshoot: Overshoot,
    /// As in `board 9 x 8`.
    pub columns: Option<u32>,
    pub layout: BoardLayout,
    /// It takes the place of the two above.
    pub map: Option<Map>,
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
    #[inline(always)]
    pub fn is_goal(&self, cell: Cell) -> bool {
        cell.0.wrapping_sub(self.goal.0) <= self.last_goal.0 - self.goal.0
    }

    /// Whether a piece that rests on this cell is out of play. One on a range of goals is not.
    #[inline(always)]
    pub fn is_home(&self, cell: Cell) -> bool {
        cell == self.goal && cell == self.last_goal
    }

    /// Whether a player with pieces on these cells has finished.
    #[inline]
    pub fn are_goals(&self, cells: &[i64]) -> bool {
        cells.iter().all(|&cell| self.is_goal(Cell(cell as u32)))
    }

    #[inline]
    pub fn routes(&self) -> Routes {
        self.map.as_ref().map_or(Routes::Shared, |map| map.routes)
    }

    /// The cell of the second seat that is on the same square as this cell of the first, if its route comes there.
    #[inline]
    pub fn across(&self, cell: Cell, seats: [usize; 2], players: usize) -> Option<Cell> {
        match &self.map {
            Some(map) if map.routes != Routes::Shared && seats[0] != seats[1] => {
                let [from, to] = seats.map(|seat| map.routes.side(seat, players));
                map.across(cell, from, to)
            }
            _ => Some(cell),
        }
    }

    /// The same for a swap, in which a start or a goal that is off the board leads to the second seat's own.
    pub fn swapped(&self, cell: Cell, seats: [usize; 2], players: usize) -> Option<Cell> {
        let is_off = || self.map.as_ref().is_some_and(|map| map.square(Default::default(), cell).is_none());
        self.across(cell, seats, players).or_else(|| is_off().then_some(cell))
    }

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
            Overshoot::Win => Landing::Diverted(self.last_goal),
            Overshoot::Goto(cell) => Landing::Diverted(cell),
        }
    }

    /// Where `enter … at` puts a piece, in place of a roll's own move.
    #[inline(always)]
    pub fn entering(&self, from: Cell, steps: i64) -> Option<Cell> {
        self.entry.filter(|_| from == self.start && steps > 0)
    }

    /// Where a roll's own move ends; `None` if it is no move. A bounce and an `overshoot goto` always are.
    #[inline]
    pub fn target(&self, from: Cell, steps: i64) -> Option<Cell> {
        self.entering(from, steps).or(match self.landing(from, steps) {
            Landing::Bounced(to) => Some(to),
            Landing::Diverted(to) if self.overshoot != Overshoot::Win => Some(to),
            Landing::On(to) | Landing::Diverted(to) => Some(to).filter(|&to| to != from),
            Landing::Refused => None,
        })
    }

    /// The cells that `forbid passing` asks about for a roll's own move, in the order in which it passes them.
    #[inline]
    pub fn passed(&self, from: Cell, steps: i64) -> impl Iterator<Item = Cell> + use<> {
        let (up, down) = match self.landing(from, steps) {
            _ if self.entering(from, steps).is_some() => (0..0, 0..0),
            Landing::Diverted(_) if self.overshoot != Overshoot::Win => (0..0, 0..0),
            Landing::On(to) | Landing::Diverted(to) => (from.0 + 1..to.0, to.0 + 1..from.0),
            Landing::Bounced(to) => (from.0 + 1..self.last.0 + 1, to.0 + 1..self.last.0),
            Landing::Refused => (0..0, 0..0),
        };
        up.chain(down.rev()).map(Cell)
    }

    /// The cells that a move by this distance passes, and then the one where it ends.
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

    /// Of a player's cells, from the highest, the first that is not home; the goal if all are.
    pub fn foremost(&self, cells: &[i64]) -> Cell {
        cells.iter().map(|&cell| Cell(cell as u32)).find(|&cell| !self.is_home(cell)).unwrap_or(self.goal)
    }
}
