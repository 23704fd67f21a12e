//! Which pieces are offered, given how each does in each test. A set of pieces has a bit for each, from the foremost.

use std::hint::select_unpredictable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Barred = 0,
    /// It may use the roll, which is sure to leave it where it is.
    Stuck = 1,
    Open = 1 << 16,
}

/// Test 0 is whether a piece may use the roll, and each further one is a `must move`.
#[inline(always)]
pub(crate) fn offer<E>(
    pieces: u32,
    compulsory: usize,
    mut judge: impl FnMut(usize, usize) -> Result<Verdict, E>,
) -> Result<u32, E> {
    let sets = sift(pieces, 0, &mut judge)?;
    let mut offered = select_unpredictable(sets >> 16 == 0, sets & sets.wrapping_neg(), sets >> 16);
    for test in 1..compulsory + 1 {
        if offered & offered.wrapping_sub(1) != 0 {
            let kept = sift(offered, test, &mut judge)? >> 16;
            offered = select_unpredictable(kept == 0, offered, kept);
        }
    }
    Ok(offered)
}

/// Those that are stuck, and above bit 16 those that are open.
#[inline(always)]
fn sift<E>(pieces: u32, test: usize, judge: &mut impl FnMut(usize, usize) -> Result<Verdict, E>) -> Result<u32, E> {
    let mut sets = 0;
    for piece in members(pieces) {
        sets |= (judge(piece, test)? as u32) << piece;
    }
    Ok(sets)
}

#[inline(always)]
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = std::num::NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(first as usize)
    })
}
