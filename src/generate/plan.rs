//! The board as it will be drawn: where each cell is, and which cells may hold the end of a new jump.

use crate::ir::{Cell, CellSet, Feature, Layout, Rules};

/// A column from the left and a row from the bottom.
pub(super) type Point = (i64, i64);

pub(super) struct Plan {
    pub columns: i64,
    pub rows: i64,
    /// For each cell from 1.
    points: Vec<Point>,
    /// Row by row; cell 0 where the cells have run out.
    cells: Vec<Cell>,
    /// In ascending order: the cells between start and goal that the rules leave alone.
    pub open: Vec<Cell>,
    /// The cells that have something drawn on them.
    pub marked: Vec<Point>,
}

/// The columns of a board that states only its size.
pub(super) fn columns_for(size: u32) -> u32 {
    let square = (size - 1).isqrt() + 1;
    (square..)
        .take_while(|columns| columns * columns <= 2 * size)
        .find(|&columns| size.is_multiple_of(columns))
        .unwrap_or(square)
}

impl Plan {
    pub fn new(rules: &Rules) -> Plan {
        let settings = &rules.settings;
        let size = settings.last.0;
        let columns = settings.columns.unwrap_or_else(|| columns_for(size));
        let (columns, rows) = (i64::from(columns), i64::from(size.div_ceil(columns)));
        let points: Vec<Point> = match settings.layout {
            Layout::Zigzag => zigzag(columns, rows).take(size as usize).collect(),
            Layout::Spiral => spiral(columns, rows).take(size as usize).collect(),
        };
        let mut cells = vec![Cell(0); (columns * rows) as usize];
        for (&(column, row), number) in points.iter().zip(1..) {
            cells[(row * columns + column) as usize] = Cell(number);
        }
        let jump_ends: CellSet = rules.jumps.iter().map(|jump| jump.to).collect();
        let is_open = |&cell: &Cell| {
            rules.feature(cell) == Feature::Plain && !jump_ends.contains(cell) && rules.label_at(cell).is_none()
        };
        let open = (settings.start.0.max(1) + 1..settings.goal.0).map(Cell).filter(is_open).collect();
        let is_marked =
            |cell: Cell| cell == settings.goal || rules.body_at(cell).is_some() || rules.label_at(cell).is_some();
        let marked =
            points.iter().zip(1..).filter(|&(_, number)| is_marked(Cell(number))).map(|(&point, _)| point).collect();
        Plan { columns, rows, points, cells, open, marked }
    }

    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// The place off the board counts as cell 1.
    pub fn point(&self, cell: Cell) -> Point {
        self.points[cell.index().saturating_sub(1)]
    }

    pub fn cell_at(&self, (column, row): Point) -> Option<Cell> {
        let is_inside = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        is_inside.then(|| self.cells[(row * self.columns + column) as usize])
    }
}

fn zigzag(columns: i64, rows: i64) -> impl Iterator<Item = Point> {
    (0..rows)
        .flat_map(move |row| (0..columns).map(move |step| (if row % 2 == 0 { step } else { columns - 1 - step }, row)))
}

/// Ring by ring from the bottom left, anticlockwise.
fn spiral(columns: i64, rows: i64) -> impl Iterator<Item = Point> {
    (0..).flat_map(move |ring| {
        let (right, top) = (columns - 1 - ring, rows - 1 - ring);
        let along = (ring..=right).map(move |column| (column, ring));
        let up = (ring + 1..=top).map(move |row| (right, row));
        let back = (ring..right).rev().map(move |column| (column, top));
        along.chain(up).chain(back).chain((ring + 1..top).rev().map(move |row| (ring, row)))
    })
}
