//! Rectangles of whole squares.

use crate::ir::GridPlace;

/// From its top left square to its bottom right one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Block {
    pub first: GridPlace,
    pub last: GridPlace,
}

impl Block {
    pub fn one(place: GridPlace) -> Block {
        Block { first: place, last: place }
    }

    pub fn new(first: GridPlace, (columns, rows): (usize, usize)) -> Block {
        Block { first, last: (first.0 + columns - 1, first.1 + rows - 1) }
    }

    /// The smallest that holds both.
    pub fn with(self, other: Block) -> Block {
        Block {
            first: (self.first.0.min(other.first.0), self.first.1.min(other.first.1)),
            last: (self.last.0.max(other.last.0), self.last.1.max(other.last.1)),
        }
    }

    /// Its columns and rows.
    pub fn size(self) -> (usize, usize) {
        (self.last.0 + 1 - self.first.0, self.last.1 + 1 - self.first.1)
    }

    /// Row by row.
    pub fn places(self) -> impl Iterator<Item = GridPlace> {
        (self.first.1..=self.last.1).flat_map(move |row| (self.first.0..=self.last.0).map(move |column| (column, row)))
    }

    /// Its square that is nearest to a place.
    pub fn nearest(self, (column, row): GridPlace) -> GridPlace {
        (column.clamp(self.first.0, self.last.0), row.clamp(self.first.1, self.last.1))
    }

    pub fn contains(self, place: GridPlace) -> bool {
        self.nearest(place) == place
    }

    pub fn overlaps(self, other: Block) -> bool {
        other.contains(self.nearest(other.first))
    }

    /// With its columns and rows counted from this place.
    pub fn counted_from(self, (left, top): GridPlace) -> Block {
        Block::new((self.first.0 - left, self.first.1 - top), self.size())
    }
}

/// How far apart two places are, squared: 1 for neighbours, and 2 if they touch at a corner.
pub(super) fn gap(one: GridPlace, other: GridPlace) -> usize {
    one.0.abs_diff(other.0).pow(2) + one.1.abs_diff(other.1).pow(2)
}
