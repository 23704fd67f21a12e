//! Which column and row each cell is in, for those who draw a board or design one.

use super::{Board, BoardLayout, Cell, Side};

/// A column from the left and a row from the top.
pub(crate) type GridPlace = (usize, usize);

pub(crate) struct Grid {
    pub columns: usize,
    pub rows: usize,
    /// For each cell from 1. Those of a map are its first side's, and may lack the last.
    places: Vec<GridPlace>,
    /// Row by row; `None` where there is no cell.
    cells: Vec<Option<Cell>>,
}

impl Grid {
    pub fn new(board: &Board) -> Grid {
        let count = board.last.index();
        let columns = board.columns.map_or_else(|| columns_for(count), |columns| columns as usize);
        let (columns, rows) =
            board.map.as_ref().map_or((columns, count.div_ceil(columns)), |map| (map.columns, map.rows));
        let places: Vec<GridPlace> = match (&board.map, board.layout) {
            (Some(map), _) => (1..=board.last.0).filter_map(|cell| map.square(Side(0), Cell(cell))).collect(),
            (None, BoardLayout::Zigzag) => zigzag(columns, rows).take(count).collect(),
            (None, BoardLayout::Spiral) => spiral(columns, rows).take(count).collect(),
        };
        let mut cells = vec![None; columns * rows];
        for (&(column, row), number) in places.iter().zip(1..) {
            cells[row * columns + column] = Some(Cell(number));
        }
        Grid { columns, rows, places, cells }
    }

    /// Every cell of the board, from 1.
    pub fn places(&self) -> impl Iterator<Item = (Cell, GridPlace)> {
        (1..).map(Cell).zip(self.places.iter().copied())
    }

    pub fn cell_at(&self, (column, row): GridPlace) -> Option<Cell> {
        (column < self.columns && row < self.rows).then(|| self.cells[row * self.columns + column]).flatten()
    }
}

/// A full rectangle if one is nearly square; else a square with a short last row.
pub(crate) fn columns_for(count: usize) -> usize {
    let square = (count - 1).isqrt() + 1;
    let nearly_square = (square..).take_while(|columns| columns * columns <= 2 * count);
    nearly_square.into_iter().find(|&columns| count.is_multiple_of(columns)).unwrap_or(square)
}

fn zigzag(columns: usize, rows: usize) -> impl Iterator<Item = GridPlace> {
    (0..rows).flat_map(move |level| {
        (0..columns).map(move |step| (if level % 2 == 0 { step } else { columns - 1 - step }, rows - 1 - level))
    })
}

/// From the bottom left, anticlockwise and inwards.
fn spiral(columns: usize, rows: usize) -> impl Iterator<Item = GridPlace> {
    const HEADINGS: [(isize, isize); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];
    let legs = (0..).map(move |leg: usize| (leg, if leg.is_multiple_of(2) { columns } else { rows } - leg.div_ceil(2)));
    let steps = legs.take_while(|&(_, length)| length > 0);
    steps.flat_map(|(leg, length)| std::iter::repeat_n(HEADINGS[leg % 4], length)).scan(
        (-1, rows as isize - 1),
        |place, (right, down)| {
            *place = (place.0 + right, place.1 + down);
            Some((place.0 as usize, place.1 as usize))
        },
    )
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_path_visits_every_place_once_by_single_steps() {
        for (columns, rows) in (1..9).flat_map(|columns| (1..9).map(move |rows| (columns, rows))) {
            for path in [zigzag(columns, rows).collect::<Vec<_>>(), spiral(columns, rows).collect()] {
                assert_eq!(path[0], (0, rows - 1));
                assert_eq!(path.len(), columns * rows);
                assert_eq!(
                    path.iter().filter(|at| at.0 < columns && at.1 < rows).collect::<HashSet<_>>().len(),
                    path.len()
                );
                assert!(path.windows(2).all(|pair| pair[0].0.abs_diff(pair[1].0) + pair[0].1.abs_diff(pair[1].1) == 1));
            }
        }
    }

    #[test]
    fn boards_are_nearly_square() {
        assert_eq!([2, 12, 30, 37, 50, 63, 100, 101].map(columns_for), [2, 4, 6, 7, 10, 9, 10, 11]);
    }
}
