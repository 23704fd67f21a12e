//! The plan that every drawing of a board follows: its squares, whose cells lie on each, and the steps between them.

use std::collections::BTreeMap;

use kurbo::Vec2;

use super::block::Block;
use super::room;
use super::sides::Livery;
use crate::ir::{Cell, Grid, GridPlace, Routes, Rules, Side};

pub(super) struct Floor {
    pub columns: usize,
    pub rows: usize,
    /// In the order in which the first side meets them, and then the next.
    pub squares: Vec<Square>,
    /// For each side, the square of each cell from 0. If no piece is ever on cell 0, that has the square of cell 1.
    pub routes: Vec<Vec<usize>>,
    /// From one place to the next, and the sides that go that way.
    pub steps: BTreeMap<(GridPlace, GridPlace), Vec<Side>>,
    /// Where the goals meet in the middle.
    pub hub: Option<Block>,
    /// Without a map, pieces that begin off the board wait in a porch below cell 1.
    pub has_porch: bool,
    /// Some square has one number for one side, and another for another.
    pub numbers_differ: bool,
    /// Row by row.
    by_place: Vec<Option<usize>>,
}

/// A square of the board, or the place of a cell that is off it.
pub(super) struct Square {
    /// Only a yard is larger than one square.
    pub block: Block,
    /// At least one, in the order of the sides.
    pub cells: Vec<(Side, Cell)>,
    pub is_off_the_board: bool,
    /// The one side, of several, that alone comes here or begins here.
    pub owner: Option<Side>,
}

impl Square {
    /// Of the side that it belongs to.
    pub fn livery(&self, rules: &Rules) -> Option<Livery> {
        Livery::of(rules.board.routes(), self.owner?)
    }

    pub fn is_a_yard(&self) -> bool {
        self.block.first != self.block.last
    }

    pub fn cell_of(&self, side: Side) -> Option<Cell> {
        self.cells.iter().find(|cell| cell.0 == side).map(|cell| cell.1)
    }

    /// What a drawing for one side shows here: that side's cell, or else the only one.
    pub fn seen_by(&self, side: Side) -> Option<(Side, Cell)> {
        self.cells.iter().copied().find(|cell| cell.0 == side || self.cells.len() == 1)
    }
}

impl Floor {
    pub fn new(rules: &Rules) -> Floor {
        let (board, map) = (&rules.board, rules.board.map.as_ref());
        let has_porch = map.is_none() && board.start == Cell(0);
        let (blocks, hub) = map.map(|map| room::lay_out(map, board, rules.settings.pieces)).unwrap_or_else(|| {
            let grid = Grid::new(board);
            let places = grid.places().map(|(_, place)| Some(Block::one(place)));
            (vec![std::iter::once(has_porch.then(|| Block::one((0, grid.rows)))).chain(places).collect()], None)
        });
        let bounds = blocks.iter().flatten().flatten().copied().reduce(Block::with).expect("a board has cells");
        let (columns, rows) = bounds.size();
        let (mut squares, mut routes, mut by_place) = (Vec::<Square>::new(), vec![], vec![None; columns * rows]);
        for (blocks, side) in blocks.iter().zip((0..).map(Side)) {
            let mut route = vec![];
            for (block, cell) in blocks.iter().zip((0..).map(Cell)) {
                let Some(block) = block.map(|block| block.counted_from(bounds.first)) else { continue };
                let index = by_place[block.first.1 * columns + block.first.0].unwrap_or(squares.len());
                if index == squares.len() {
                    block.places().for_each(|(column, row)| by_place[row * columns + column] = Some(index));
                    let is_off_the_board = map.map_or(cell == Cell(0), |map| map.square(side, cell).is_none());
                    squares.push(Square { block, cells: vec![], is_off_the_board, owner: None });
                }
                squares[index].cells.push((side, cell));
                route.push(index);
            }
            if blocks[0].is_none() {
                route.insert(0, route[0]);
            }
            routes.push(route);
        }

        let entry = board.entry.filter(|_| map.is_some()).unwrap_or(board.start.max(Cell(1)));
        for square in squares.iter_mut().filter(|_| board.routes() != Routes::Shared) {
            let is_alone = square.cells.len() == 1;
            let mut owners = square.cells.iter().filter(|(_, cell)| is_alone || [board.start, entry].contains(cell));
            square.owner = owners.next().filter(|_| owners.next().is_none()).map(|owner| owner.0);
        }
        let mut steps = BTreeMap::<_, Vec<Side>>::new();
        for (route, side) in routes.iter().zip((0..).map(Side)) {
            let way_in = (board.start == Cell(0)).then_some((0, entry.index()));
            for (from, to) in way_in.into_iter().chain((2..route.len()).map(|cell| (cell - 1, cell))) {
                let to = squares[route[to]].block.first;
                steps.entry((squares[route[from]].block.nearest(to), to)).or_default().push(side);
            }
        }
        let numbers_differ = squares.iter().any(|square| square.cells.iter().any(|one| one.1 != square.cells[0].1));
        let hub = hub.map(|hub| hub.counted_from(bounds.first));
        Floor { columns, rows, squares, routes, steps, hub, has_porch, numbers_differ, by_place }
    }

    /// Its index in `squares`.
    pub fn square_at(&self, (column, row): GridPlace) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| self.by_place[row * self.columns + column])?
    }

    pub fn square_of(&self, side: Side, cell: Cell) -> usize {
        self.routes[usize::from(side.0)][cell.index()]
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.routes.len() as u8).map(Side)
    }

    /// Whether a route leads from either to the other.
    pub fn joins(&self, one: GridPlace, other: GridPlace) -> bool {
        self.steps.contains_key(&(one, other)) || self.steps.contains_key(&(other, one))
    }

    /// The corner of a square that is towards a side's start, as 1 or -1 each way. No two sides have the same.
    pub fn corner(&self, routes: Routes, side: Side) -> Vec2 {
        let Block { first, last } = self.squares[self.routes[0][0]].block;
        let way = |twice: usize, all: usize| if twice < all { -1.0 } else { 1.0 };
        let first = Vec2::new(way(first.0 + last.0, self.columns), way(first.1 + last.1, self.rows));
        (0..side.0)
            .fold(first, |way, _| if routes == Routes::Turned { way.turn_90() } else { Vec2::new(way.x, -way.y) })
    }

    pub fn is_in_the_hub(&self, square: &Square) -> bool {
        self.hub.is_some_and(|hub| hub.contains(square.block.first))
    }
}
