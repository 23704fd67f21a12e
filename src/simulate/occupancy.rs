//! Who stands on a cell, answered quickly enough to be asked on every roll.

/// Where the pieces are. A piece is lifted before it is placed elsewhere.
pub(super) trait Occupancy: Default {
    /// With every piece lifted. Cell numbers are below `cells`.
    fn new(cells: usize) -> Self;

    fn place(&mut self, seat: usize, cell: u32);

    fn lift(&mut self, seat: usize, cell: u32);

    /// 0 if nobody is there.
    fn on(&self, cell: u32) -> u64;

    /// The seat of a crowd of one; for any other crowd, a number that is no seat.
    fn seat_of(crowd: u64) -> usize;
}

/// A cell for each seat, in one word. It stays in a register, where [`ByCell`] makes the processor wait for memory.
#[derive(Default)]
pub(super) struct BySeat(u64);

impl BySeat {
    pub const MAX_PLAYERS: usize = 4;
    const LIFTED: u64 = 0xffff;
    const EACH: u64 = 0x0001_0001_0001_0001;
}

impl Occupancy for BySeat {
    fn new(cells: usize) -> BySeat {
        assert!(cells as u64 <= BySeat::LIFTED);
        BySeat(BySeat::LIFTED * BySeat::EACH)
    }

    fn place(&mut self, seat: usize, cell: u32) {
        self.0 ^= (BySeat::LIFTED ^ u64::from(cell)) << (16 * seat);
    }

    fn lift(&mut self, seat: usize, _: u32) {
        self.0 |= BySeat::LIFTED << (16 * seat);
    }

    /// The top bit of each seat's field that holds the cell.
    fn on(&self, cell: u32) -> u64 {
        const LOW_BITS: u64 = 0x7fff * BySeat::EACH;
        let differences = self.0 ^ (u64::from(cell) * BySeat::EACH);
        !(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS)
    }

    fn seat_of(crowd: u64) -> usize {
        if crowd.is_power_of_two() { crowd.trailing_zeros() as usize / 16 } else { usize::MAX }
    }
}

/// A sum for each cell, for any number of players.
#[derive(Default)]
pub(super) struct ByCell(Vec<u32>);

impl ByCell {
    /// A piece adds this and its seat, so a crowd of one says who it is.
    const PIECE: u32 = 1 << 20;
}

impl Occupancy for ByCell {
    fn new(cells: usize) -> ByCell {
        ByCell(vec![0; cells])
    }

    fn place(&mut self, seat: usize, cell: u32) {
        self.0[cell as usize] += ByCell::PIECE + seat as u32;
    }

    fn lift(&mut self, seat: usize, cell: u32) {
        self.0[cell as usize] -= ByCell::PIECE + seat as u32;
    }

    fn on(&self, cell: u32) -> u64 {
        self.0[cell as usize].into()
    }

    fn seat_of(crowd: u64) -> usize {
        (crowd as u32).wrapping_sub(ByCell::PIECE) as usize
    }
}
