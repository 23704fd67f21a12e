//! Where the places of a floor are in a picture.

use kurbo::{Rect, Vec2};

use super::CELL;
use super::block::Block;
use super::floor::Floor;
use super::svg::{around, vector};
use crate::ir::{GridPlace, Rules};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// Room for the outer wall, and round a map for the ground that it lies on.
    pub margin: f64,
}

impl Frame {
    pub fn new(rules: &Rules) -> Frame {
        Frame { margin: if rules.board.map.is_some() { 24.0 } else { 6.0 } }
    }

    pub fn size(self, floor: &Floor) -> Vec2 {
        vector(floor.columns as f64, floor.rows as f64) * CELL + vector(self.margin, self.margin) * 2.0
    }

    pub fn centre(self, (column, row): GridPlace) -> Vec2 {
        vector(column as f64 + 0.5, row as f64 + 0.5) * CELL + vector(self.margin, self.margin)
    }

    pub fn area(self, block: Block) -> Rect {
        let [first, last] = [block.first, block.last].map(|place| around(self.centre(place), vector(CELL, CELL)));
        first.union(last)
    }
}
