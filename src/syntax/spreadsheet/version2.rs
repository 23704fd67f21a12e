//! The columns of a sheet in a game that was stored in version 2. The game counts its cards by their places, so the
//! sheet must give the same cards as it did then, when only these six English words made a header.

use std::cmp::Reverse;

use super::columns::Columns;
use super::rows::{MOST_ROWS_ABOVE, NO_DELIMITER, Row, SheetText};
use super::{Read, Table};
use crate::source::rows::{records, stated_delimiter};
use crate::syntax::ColumnUse::{self, *};

/// A plural fits less well.
fn named(field: &str) -> Option<(ColumnUse, usize)> {
    let word = field.trim().trim_matches(['"', ':']).to_ascii_lowercase();
    let find = |word: &str| [Text, Question, Answer, Copies, Value, Action].into_iter().find(|one| one.name() == word);
    find(&word).map(|purpose| (purpose, 2)).or_else(|| Some((find(word.strip_suffix('s')?)?, 1)))
}

/// `None` if it has no such header, which no stored game lacks.
pub(super) fn table(text: SheetText) -> Read<Option<Table>> {
    let (delimiters, start) =
        stated_delimiter(text.value).map_or((vec![b',', b';', b'\t'], 0), |(one, end)| (vec![one], end));
    let headers = delimiters.into_iter().flat_map(|delimiter| {
        let rows = records(&text.value[start..], delimiter);
        let rows = rows.filter(|(_, row)| row.iter().any(|field| !field.trim().is_empty())).take(MOST_ROWS_ABOVE);
        rows.filter_map(move |(raw, row)| {
            let names = || row.iter().filter_map(named);
            names().find(|(purpose, _)| matches!(purpose, Text | Question))?;
            let fit: usize = names().map(|(_, fit)| fit).sum();
            Some((fit, start + raw.start, if row.len() == 1 { NO_DELIMITER } else { delimiter }))
        })
    });
    let Some((_, start, delimiter)) = headers.min_by_key(|&(fit, start, _)| (Reverse(fit), start)) else {
        return Ok(None);
    };
    let mut rows: Vec<Row> = SheetText { start, ..text }.rows(delimiter)?;
    let header = rows.remove(0);
    let mut columns = Columns::default();
    for (column, field) in &header.fields {
        named(&field.value).into_iter().for_each(|(purpose, _)| columns.assign(purpose, vec![*column]));
    }
    Ok(Some(Table::under(header, rows, columns)))
}
