//! Finds room on a map, or beside it, for the cells that are off the board: the start and the goal.
//!
//! Room is found for the first side, and the other sides get it turned or flipped, as they get their routes.

use super::block::{Block, gap};
use crate::ir::{Board, Cell, GridPlace, Map, Routes, Side};

const LARGEST_YARD: usize = 8;
const LARGEST_HUB: usize = 5;
/// Empty squares round the map. A corner of them holds any yard, so there is always room.
const BORDER: usize = LARGEST_YARD + 1;

/// For each side, where each cell from 0 is drawn; and the block where the goals meet, if they do.
pub(super) fn lay_out(map: &Map, board: &Board, pieces: usize) -> (Vec<Vec<Option<Block>>>, Option<Block>) {
    let mut ground = Ground::new(map, board.last);
    let mut route: Vec<Option<Block>> =
        (0..=board.last.0).map(|cell| ground.map.square(Side(0), Cell(cell)).map(Block::one)).collect();
    route.iter().flatten().for_each(|&block| ground.take(block));
    let last = board.last.index();
    let on_map = last - usize::from(route[last].is_none());
    let squares: Vec<GridPlace> = route.iter().flatten().map(|block| block.first).collect();
    let square = |cell: usize| squares[cell.clamp(1, on_map) - 1];
    // One step further, the way that leads from another cell to this one.
    let beyond = |cell: usize, other: usize| {
        let step = |at: usize, from: usize| at.wrapping_add_signed(at.cmp(&from) as isize);
        (step(square(cell).0, square(other).0), step(square(cell).1, square(other).1))
    };
    let goal = route[last].unwrap_or_else(|| ground.nearest(&[(1, 1)], square(last), beyond(on_map, on_map - 1)));
    route[last] = Some(goal);
    ground.take(goal);
    let hub = ground.hub(goal).filter(|_| board.goal == board.last);
    hub.into_iter().for_each(|hub| ground.take(hub));
    if board.start == Cell(0) {
        let entry = board.entry.map_or(1, Cell::index);
        let tray = (pieces * 4).div_ceil(7).min(LARGEST_YARD);
        route[0] = Some(match map.routes {
            Routes::Shared => ground.nearest(&[(1, 1)], square(entry), beyond(entry, entry + 1)),
            Routes::Turned | Routes::Mirrored => ground
                .yard(square(entry))
                .unwrap_or_else(|| ground.nearest(&[(tray, 1), (1, tray)], square(entry), square(entry + 2))),
        });
    }
    let of_side = |side| route.iter().map(|block| block.map(|block| ground.shifted(block, side))).collect();
    ((0..map.routes.sides()).map(of_side).collect(), hub)
}

struct Ground {
    /// With the border.
    map: Map,
    /// Row by row.
    is_taken: Vec<bool>,
    /// Holds all that is taken.
    bounds: Option<Block>,
}

impl Ground {
    fn new(map: &Map, last: Cell) -> Ground {
        let inside = Block::new((BORDER, BORDER), (map.columns, map.rows));
        let all = Block::new((0, 0), (map.columns + 2 * BORDER, map.rows + 2 * BORDER));
        let cell = |at: GridPlace| inside.contains(at).then(|| map.cell_on(Side(0), (at.0 - BORDER, at.1 - BORDER)))?;
        let map = Map::new(all.size().0, all.places().map(cell).collect(), last, map.routes);
        Ground { is_taken: vec![false; map.columns * map.rows], map, bounds: None }
    }

    fn shifted(&self, block: Block, side: usize) -> Block {
        let [first, last] = [block.first, block.last].map(|place| Block::one(self.map.shifted(place, side as u8)));
        first.with(last)
    }

    /// The block itself, and those of the other sides.
    fn copies(&self, block: Block) -> Vec<Block> {
        (0..self.map.routes.sides()).map(|side| self.shifted(block, side)).collect()
    }

    fn take(&mut self, block: Block) {
        for copy in self.copies(block) {
            copy.places().for_each(|(column, row)| self.is_taken[row * self.map.columns + column] = true);
            self.bounds = Some(self.bounds.unwrap_or(copy).with(copy));
        }
    }

    fn taken_in(&self, block: Block) -> impl Iterator<Item = GridPlace> {
        block.places().filter(|(column, row)| self.is_taken[row * self.map.columns + column])
    }

    /// Sides may share a single square, but no part of a larger block.
    fn is_free(&self, block: Block) -> bool {
        self.taken_in(block).next().is_none()
            && (block.first == block.last || !self.copies(block)[1..].iter().any(|copy| copy.overlaps(block)))
    }

    /// The free block of one of these sizes that is next to `door`, enlarges the picture least, and is nearest `wish`.
    fn nearest(&self, sizes: &[(usize, usize)], door: GridPlace, wish: GridPlace) -> Block {
        let corners = Block::new((0, 0), (self.map.columns - LARGEST_YARD, self.map.rows - LARGEST_YARD));
        let blocks = sizes.iter().flat_map(|&size| corners.places().map(move |first| Block::new(first, size)));
        let cost = |block: Block| {
            let (columns, rows) = self.bounds.unwrap_or(block).with(block).size();
            let middle = (block.first.0 + block.last.0, block.first.1 + block.last.1);
            (gap(block.nearest(door), door), columns + rows, gap(middle, (2 * wish.0, 2 * wish.1)))
        };
        let mut best = None;
        for block in blocks {
            if best.is_none_or(|best| cost(block) < cost(best)) && self.is_free(block) {
                best = Some(block);
            }
        }
        best.expect("a corner of the border is free")
    }

    /// The largest square block that the routes leave free among them, and that touches `door`.
    fn yard(&self, door: GridPlace) -> Option<Block> {
        let bounds = self.bounds?;
        let largest = (bounds.size().0.min(bounds.size().1).saturating_sub(3) / 2).min(LARGEST_YARD);
        (2..=largest).rev().find_map(|side| {
            let corners = Block::new((door.0 - side, door.1 - side), (side + 2, side + 2));
            let blocks = corners.places().map(|first| Block::new(first, (side, side)));
            let free = blocks.filter(|&block| bounds.with(block) == bounds && self.is_free(block));
            free.min_by_key(|block| gap(block.nearest(door), door))
        })
    }

    /// Four goals that face each other across an empty middle.
    fn hub(&self, goal: Block) -> Option<Block> {
        let hub = self.copies(goal).into_iter().fold(goal, Block::with);
        let is_a_corner = goal.first.0.abs_diff(hub.first.0).is_multiple_of(hub.size().0.max(2) - 1)
            && goal.first.1.abs_diff(hub.first.1).is_multiple_of(hub.size().1.max(2) - 1);
        let fits = self.map.routes == Routes::Turned && hub.size().0 <= LARGEST_HUB && !is_a_corner;
        (fits && self.taken_in(hub).count() == 4).then_some(hub)
    }
}
