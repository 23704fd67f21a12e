//! All that the files say about how large the board is, and the one size that agrees with it.

use super::{BoardPart, Read, clash, refuse};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::source::{Span, Spanned};
use crate::syntax::Number;

/// The sizes that one or two numbers could mean, for a board whose jumps reach up to `highest`.
pub(super) fn possible_sizes(numbers: &[Number], highest: i64) -> Vec<i64> {
    let mut sizes = match *numbers {
        [cells] if (highest.max(100)..=150).contains(&cells.value) => return vec![cells.value],
        [number] => vec![number.value, number.value * number.value],
        [one, other] if one.value <= 2 * other.value && other.value <= 2 * one.value => vec![one.value * other.value],
        _ => vec![],
    };
    sizes.retain(|cells| (highest.max(4)..=if highest > 100 { 2 * highest } else { 100 }).contains(cells));
    sizes
}

/// A number of cells, or columns and rows.
#[derive(Clone, Copy)]
pub(super) struct BoardSize(pub Number, pub Option<Number>);

impl BoardSize {
    pub const USUAL: i64 = 100;

    /// A size that is in no file.
    pub fn of(value: i64) -> BoardSize {
        BoardSize(Spanned { value, span: Span::default() }, None)
    }

    pub fn cells(self) -> i64 {
        self.0.value * self.1.map_or(1, |rows| rows.value)
    }

    pub fn span(self) -> Span {
        let is_later = |rows: &Number| rows.span.file == self.0.span.file && rows.span > self.0.span;
        self.1.filter(is_later).map_or(self.0.span, |rows| self.0.span.to(rows.span))
    }
}

/// Each number or pair that was stated, by what it measures.
pub(super) type StatedSizes = Vec<(BoardPart, BoardSize)>;

/// The size, and the goal if that is not the last cell.
pub(super) fn settle(sizes: &StatedSizes, given: Option<u32>) -> Read<(Option<BoardSize>, Option<Number>)> {
    let all = |wanted| sizes.iter().filter(move |(about, _)| *about == wanted).map(|&(_, size)| size);
    let sides =
        all(BoardPart::Columns).zip(all(BoardPart::Rows)).map(|(columns, rows)| BoardSize(columns.0, Some(rows.0)));
    let stated: Vec<BoardSize> = all(BoardPart::Cells).chain(sides).collect();
    let largest = all(BoardPart::Goal).chain(stated.clone()).max_by_key(|size| (size.cells(), size.1.is_some()));
    let given = given.map(|cells| BoardSize::of(cells.into()));
    let size = largest.filter(|size| given.is_none_or(|given| given.cells() == size.cells())).or(given);
    let (cells, goal) = (size.map_or(BoardSize::USUAL, BoardSize::cells), all(BoardPart::Goal).next());
    let is_side = |side: &BoardSize| side.1.is_none() && side.cells().pow(2) == cells;
    let is_stray =
        |other: &BoardSize| other.cells() * 2 <= cells || goal.is_some_and(|goal| goal.cells() != other.cells());
    let mut others = stated.into_iter().filter(|other| !is_side(other)).chain(all(BoardPart::Goal).filter(is_stray));
    if let (Some(other), Some(size), None) = (others.find(|other| other.cells() != cells), size, given) {
        let places = [(other.span(), &*count(other.cells(), "cell")), (size.span(), &*count(cells, "cell"))];
        return clash("the board is given two sizes", places, "remove the wrong one");
    }
    if let Some(side) =
        all(BoardPart::Columns).chain(all(BoardPart::Rows)).find(|side| size.is_none() && !is_side(side))
    {
        let help = "give both `rows` and `columns`, or the number of cells as `size`";
        return refuse("one side alone does not give the size", side.span(), "and the other side?", help);
    }
    Ok((size, goal.filter(|goal| goal.cells() != cells).map(|goal| goal.0)))
}

pub(super) fn past_the_end(cell: Number, stated: Option<BoardSize>, highest: i64) -> Diagnostic {
    let message = format!("cell {} is not on the board", cell.value);
    let mut fault = Diagnostic::new(Code::OutOfRange, message).label(cell.span, "past the last cell");
    let Some((size, cells)) = stated.map(|size| (size, size.cells())) else {
        return fault.with_help(format!("no size is stated, so it is 100; give a size of {highest} or more"));
    };
    if !size.span().range().is_empty() {
        fault = fault.label(size.span(), format!("the board ends at {cells}"));
    }
    let square = cells.saturating_mul(cells);
    fault.with_help(match size.1.is_none() && (highest..=2 * highest).contains(&square) {
        true => format!("if {cells} is the side of the board, give a size of {square}"),
        false => format!("use a cell up to {cells}, or give a size of {highest} or more"),
    })
}
