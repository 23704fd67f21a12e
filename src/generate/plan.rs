//! The board as it will be drawn: where each cell is, and which cells may hold the end of a new jump.

use crate::ir::{Cell, CellSet, Feature, Grid, Rules};

/// A column from the left and a row from the bottom.
pub(super) type PlanPoint = (i64, i64);

pub(super) struct Plan {
    pub columns: i64,
    pub rows: i64,
    /// For each cell from 1.
    points: Vec<PlanPoint>,
    grid: Grid,
    /// In ascending order: the cells between start and goal that the rules leave alone.
    pub open: Vec<Cell>,
    /// The cells that have something drawn on them.
    pub marked: Vec<PlanPoint>,
}

impl Plan {
    pub fn new(rules: &Rules) -> Plan {
        let board = &rules.board;
        let grid = Grid::new(board);
        let (columns, rows) = (grid.columns as i64, grid.rows as i64);
        let mut points: Vec<PlanPoint> =
            grid.places().map(|(_, (column, row))| (column as i64, rows - 1 - row as i64)).collect();
        // A goal that is off a map counts as the cell before it.
        points.resize(board.last.index(), points[points.len() - 1]);
        let jump_ends: CellSet = rules.jumps.iter().map(|jump| jump.to).collect();
        let shows_something = |cell| rules.label_at(cell).is_some() || rules.picture_at(cell).is_some();
        let is_used = |cell| jump_ends.contains(cell) || shows_something(cell) || board.entry == Some(cell);
        let is_open = |&cell: &Cell| rules.feature(cell) == Feature::Plain && !is_used(cell);
        let open = (board.start.0.max(1) + 1..board.goal.0).map(Cell).filter(is_open).collect();
        let is_marked = |cell: Cell| board.is_goal(cell) || rules.body_at(cell).is_some() || shows_something(cell);
        let marked =
            points.iter().zip(1..).filter(|&(_, number)| is_marked(Cell(number))).map(|(&point, _)| point).collect();
        Plan { columns, rows, points, grid, open, marked }
    }

    pub fn size(&self) -> usize {
        self.points.len()
    }

    /// The place off the board counts as cell 1.
    pub fn point(&self, cell: Cell) -> PlanPoint {
        self.points[cell.index().saturating_sub(1)]
    }

    pub fn cell_at(&self, (column, row): PlanPoint) -> Option<Cell> {
        self.grid.cell_at((column.try_into().ok()?, (self.rows - 1 - row).try_into().ok()?))
    }
}
