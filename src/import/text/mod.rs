//! The formats that are lines of text.
//!
//! A matrix is told by its shape. Otherwise `lists` reads the rows that a label, a header or a word explains, and
//! `counted` finds the shape that accounts for the remaining numbers.

mod counted;
mod header;
mod lists;
mod players;
mod row_kind;
mod rows;

use header::Header;
use row_kind::RowKind;
use rows::TextRow;

use super::{BoardFormat, BoardPart, Draft, Grouping, Read, Snippet, Unescaped, faults, matrix};
use crate::source::Spanned;

pub(super) fn read(whole: Snippet, format: Option<BoardFormat>, draft: &mut Draft) -> Read {
    let unescaped = Unescaped::new();
    let rows = rows::split(whole, &unescaped)?;
    let mut wordy = rows.iter().filter(|row| !row.line.is_comment() && !row.line.text.contains(char::is_numeric));
    if let Some(row) = wordy.nth(faults::MOST_OTHER_ROWS) {
        return faults::too_many_other_rows(row.line.span);
    }
    let mut rows = header::without_comments(rows, &mut draft.notes);
    // A whole interview may be on one line, names and all.
    if rows.len() == 1 && rows[0].fields.iter().take_while(|field| field.number().is_some()).count() > 4 {
        rows = rows[0].words().into_iter().map(TextRow::of_words).collect();
    }
    // A matrix may have a title and its side above it.
    let (titles, body) = rows.split_at(rows.iter().take_while(|row| row.numbers().is_none()).count());
    let numbers = |row: &TextRow| Some(Spanned { value: row.numbers()?, span: row.line.span });
    let mut square: Vec<matrix::MatrixRow> = body.iter().filter_map(numbers).collect();
    let is_side = |first: &matrix::MatrixRow| match first.value[..] {
        [columns, rows] => columns.value == rows.value && rows.value > 1 && square.len() > 2,
        _ => matches!(first.value[..], [side] if side.value > 1),
    };
    let side = square.first().is_some_and(is_side).then(|| square.remove(0));
    let is_a_matrix = || matrix::is_meant(&square) && titles.iter().all(|row| Header::of(row).is_none());
    if !format.map_or_else(is_a_matrix, |format| format == BoardFormat::Matrix) {
        return lists::read(&rows, format, draft);
    }
    body.iter().flat_map(TextRow::words).try_for_each(|word| word.expect_number().map(drop))?;
    for title in titles.iter().map(|row| row.line).filter(|line| line.text.contains(char::is_numeric)) {
        draft.notes.pass_over(title, &title.numbers_within(), Grouping::Loose);
    }
    draft.measure(BoardPart::Cells, &side.map_or(vec![], |side| side.value));
    matrix::read(&square, whole.span_of(0), draft)
}
