//! Cells and sets of them.

use std::fmt;

/// A place that a piece can be: 0 (off the board) or a cell of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Cell(pub u32);

impl Cell {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn number(self) -> i64 {
        i64::from(self.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Sorted runs of cells with gaps between them, so that equal sets are equal values.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(Vec<(u32, u32)>);

impl CellSet {
    /// From inclusive runs in any order.
    pub fn new(mut runs: Vec<(u32, u32)>) -> CellSet {
        merge_runs(&mut runs);
        CellSet(runs)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let after = self.0.partition_point(|&(first, _)| first <= cell.0);
        after > 0 && cell.0 <= self.0[after - 1].1
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|&(first, last)| (last - first) as usize + 1).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> + Clone {
        self.0.iter().flat_map(|&(first, last)| first..=last).map(Cell)
    }

    pub fn runs(&self) -> &[(u32, u32)] {
        &self.0
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellSet {
        CellSet::new(cells.into_iter().map(|cell| (cell.0, cell.0)).collect())
    }
}

/// As in a rule file: `3, 7..9`.
impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, &(first, last)) in self.0.iter().enumerate() {
            write!(f, "{}{first}", if index > 0 { ", " } else { "" })?;
            if last > first {
                write!(f, "..{last}")?;
            }
        }
        Ok(())
    }
}

/// Sorts inclusive runs and joins those that overlap or touch.
pub(crate) fn merge_runs<T: Copy + Ord + Into<i128>>(runs: &mut Vec<(T, T)>) {
    runs.sort_unstable();
    runs.dedup_by(|next, kept| {
        let touches = next.0.into() <= kept.1.into() + 1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    runs.shrink_to_fit();
}
