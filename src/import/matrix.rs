//! A square of numbers that is laid out like the board: zigzag from the bottom left, with -1 for a plain cell.

use super::{BoardPart, Draft, Read, refuse};
use crate::diagnostic::count;
use crate::source::{Span, Spanned};
use crate::syntax::Number;

pub(super) type MatrixRow = Spanned<Vec<Number>>;

/// Whether rows of numbers are meant as a matrix, even a faulty one, rather than as a jump each.
pub(super) fn is_meant(rows: &[MatrixRow]) -> bool {
    let values = || rows.iter().flat_map(|row| &row.value).map(|number| number.value);
    let is_square = rows.len() > 1 && rows.iter().all(|row| row.value.len() == rows.len());
    let is_wide = rows.iter().filter(|row| row.value.len() > 2).count() * 2 > rows.len();
    // A row of a table begins with a cell, and never with -1.
    let begins_plain = is_wide && rows.iter().any(|row| row.value.first().is_some_and(|first| first.value == -1));
    match values().any(|value| value == -1) {
        true => is_square || begins_plain || is_wide && rows[0].value.len() > 3,
        false => is_square && is_wide && values().all(|value| value <= (rows.len() * rows.len()) as i64),
    }
}

pub(super) fn read(rows: &[MatrixRow], whole: Span, draft: &mut Draft) -> Read {
    let side = rows.len();
    if side < 2 {
        return refuse("a matrix needs at least two rows", whole, "too few", "write a row for each row of the board");
    }
    if let Some(odd) = rows.iter().find(|row| row.value.len() != side) {
        let message = format!("this matrix is not square: it has {side} rows");
        let help = "give every row as many numbers as there are rows, with -1 for a plain cell";
        return refuse(message, odd.span, format!("this row has {}", count(odd.value.len(), "number")), help);
    }
    let (span, before) = (rows[0].span, draft.jumps.len());
    draft.measure(BoardPart::Cells, &[Spanned { value: side as i64, span }; 2]);
    (draft.matrix, draft.has_list) = (Some(span), true);
    for (height, row) in rows.iter().rev().enumerate() {
        for step in 0..side {
            let to = row.value[if height % 2 == 0 { step } else { side - 1 - step }];
            draft.add(Spanned { value: (height * side + step + 1) as i64, span: to.span }, to, None);
        }
    }
    // Other programs keep other things in a square: the cells' own numbers in another order, or distances.
    let (jumps, has_mark) = (&draft.jumps[before..], rows.iter().flat_map(|row| &row.value).any(|to| to.value == -1));
    let odd = jumps.iter().find(|jump| jump.to.value < 1 || !has_mark && side > 2 && jumps.len() * 2 > side * side);
    let help = "write -1 for a plain cell and the destination for a jump, in zigzag rows from the bottom left";
    odd.map_or(Ok(()), |odd| {
        refuse("this square is no matrix of destinations", odd.to.span, "what does it mean?", help)
    })
}
