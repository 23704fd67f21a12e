//! Which pieces are offered, given how each does in each test. A set of pieces has a bit for each, from the foremost.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Barred,
    /// It may use the roll, which is sure to leave it where it is.
    Stuck,
    Open,
}

/// Test 0 is whether a piece may use the roll, and each further one is a `must move`.
#[inline(always)]
pub(crate) fn offer<E>(
    pieces: u32,
    compulsory: usize,
    mut judge: impl FnMut(usize, usize) -> Result<Verdict, E>,
) -> Result<u32, E> {
    let (mut offered, mut test) = (pieces, 0);
    loop {
        let (mut passing, mut open) = (0u32, 0);
        for piece in members(offered) {
            let verdict = judge(piece, test)?;
            passing |= u32::from(verdict != Verdict::Barred) << piece;
            open |= u32::from(verdict == Verdict::Open) << piece;
        }
        let otherwise = if test == 0 { passing & passing.wrapping_neg() } else { offered };
        offered = std::hint::select_unpredictable(open == 0, otherwise, open);
        if test == compulsory || offered & offered.wrapping_sub(1) == 0 {
            return Ok(offered);
        }
        test += 1;
    }
}

#[inline(always)]
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = std::num::NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(first as usize)
    })
}
