//! Squares and routes: where each seat's cells lie, and so which cells of two seats are one square.

use super::{Cell, GridPlace, Routes};

/// The most rows, and the most columns, of a map.
pub(crate) const MAX_MAP_SIDE: usize = 200;

/// One way round a map, from 0: the map as it is written, turned so many quarters, or flipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Side(pub u8);

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub columns: usize,
    pub rows: usize,
    pub routes: Routes,
    /// For the first side, by cell from 0. `None` is off the board.
    squares: Vec<Option<GridPlace>>,
    /// For the first side, row by row.
    cells: Vec<Option<Cell>>,
    /// By cell, the cell on its square of each side in turn, counted on from the cell's own.
    crossings: Vec<[Option<Cell>; 4]>,
}

impl Map {
    /// `cells` are its rows, one after another. A map that is turned must be square.
    pub fn new(columns: usize, cells: Vec<Option<Cell>>, last: Cell, routes: Routes) -> Map {
        let mut squares = vec![None; last.index() + 1];
        for (index, cell) in cells.iter().enumerate() {
            cell.iter().for_each(|cell| squares[cell.index()] = Some((index % columns, index / columns)));
        }
        let mut map = Map { columns, rows: cells.len() / columns, routes, squares, cells, crossings: vec![] };
        let crossing = |square: &Option<GridPlace>| [0, 1, 2, 3].map(|side| map.cell_on(Side(side), (*square)?));
        map.crossings = map.squares.iter().map(crossing).collect();
        map
    }

    /// `None` for a cell that is off the board.
    pub fn square(&self, side: Side, cell: Cell) -> Option<GridPlace> {
        Some(self.shifted(self.squares[cell.index()]?, side.0))
    }

    /// `None` if this side's route misses the square.
    pub fn cell_on(&self, side: Side, square: GridPlace) -> Option<Cell> {
        let (column, row) = self.shifted(square, 4 - side.0);
        self.cells[row * self.columns + column]
    }

    /// The cell of the side `to` that is on the same square as a cell of another side.
    #[inline]
    pub(super) fn across(&self, cell: Cell, from: Side, to: Side) -> Option<Cell> {
        self.crossings[cell.index()][usize::from(to.0.wrapping_sub(from.0) % 4)]
    }

    /// Turns or flips a square so many times. Four times bring it back.
    pub fn shifted(&self, square: GridPlace, times: u8) -> GridPlace {
        (0..times).fold(square, |(column, row), _| match self.routes {
            Routes::Shared => (column, row),
            Routes::Turned => (self.rows - 1 - row, column),
            Routes::Mirrored => (column, self.rows - 1 - row),
        })
    }
}

impl Routes {
    /// How many different routes there are.
    pub fn sides(self) -> usize {
        match self {
            Routes::Shared => 1,
            Routes::Turned => 4,
            Routes::Mirrored => 2,
        }
    }

    /// The side of a seat, from 0, at a table of so many.
    #[inline]
    pub fn side(self, seat: usize, players: usize) -> Side {
        Side(match self {
            Routes::Shared => 0,
            Routes::Turned if players == 2 => 2 * seat as u8,
            Routes::Turned | Routes::Mirrored => seat as u8,
        })
    }
}
