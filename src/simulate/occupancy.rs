//! Who stands on a cell, answered quickly enough to be asked on every roll.

/// A sum for each cell. A piece is lifted before it is placed elsewhere.
pub(super) struct Occupancy(Vec<u32>);

impl Occupancy {
    /// A piece adds this and its seat, so a crowd of one says who it is.
    const PIECE: u32 = 1 << 20;

    /// With every piece lifted.
    pub fn new(cells: usize) -> Occupancy {
        Occupancy(vec![0; cells])
    }

    pub fn place(&mut self, seat: usize, cell: u32) {
        self.0[cell as usize] += Occupancy::PIECE + seat as u32;
    }

    pub fn lift(&mut self, seat: usize, cell: u32) {
        self.0[cell as usize] -= Occupancy::PIECE + seat as u32;
    }

    /// `None` if nobody is there; the seat of one who is alone there; and for a crowd, a number that is no seat.
    pub fn on(&self, cell: u32) -> Option<usize> {
        self.0[cell as usize].checked_sub(Occupancy::PIECE).map(|seat| seat as usize)
    }
}
