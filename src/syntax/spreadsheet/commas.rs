//! Rows with no header of several columns to go by. A comma or a semicolon may then be part of a sentence.

use super::Read;
use super::rows::{MOST_ROWS_ABOVE, NO_DELIMITER, Row, SheetText, asks};
use crate::syntax::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    Parts,
    /// As in `Hop, skip and jump`.
    InSentence,
    /// As in `Is 1,000 even?`, but also in `10 x 10,100`.
    InNumber,
}

/// The rows, parted where that gives most of them several fields. `is_named` says that a word such as `Question`
/// stands above them, and `width` how many columns they are known to have.
pub(super) fn rows(text: SheetText, is_named: bool, width: usize) -> Read<Vec<Row>> {
    if let Some(stated) = text.stated {
        return text.rows(stated);
    }
    let sample = |delimiter, width| -> Vec<Row> {
        let rows = text.each_row(delimiter, |fields| rejoined(text, fields, width));
        rows.take(4 * MOST_ROWS_ABOVE).map_while(Result::ok).skip(is_named.into()).collect()
    };
    let wide = |rows: &[Row]| rows.iter().filter(|row| row.width > 1).count();
    // A tab is never part of a sentence, so it needs less evidence.
    let weight = |delimiter, rows: &[Row]| wide(rows) * if delimiter == b'\t' { 2 } else { 1 };
    let samples = text.delimiters().into_iter().rev().map(|delimiter| (delimiter, sample(delimiter, 0)));
    let (delimiter, rows) = samples.max_by_key(|(delimiter, rows)| weight(*delimiter, rows)).expect("there are three");
    let is_answered = |row: &Row| !is_named && !row.is_lone() && asks(&row.first().value);
    // One row that is surely parted decides for those such as `10 x 10,100`.
    let is_mostly_wide = 2 * wide(&sample(delimiter, 2)) > rows.len() || rows.len() == 2 && rows[1].width > 1;
    let is_parted = wide(&rows) > 0 && (delimiter == b'\t' || is_mostly_wide || rows.iter().any(is_answered));
    let usual = rows.iter().map(|row| row.width).max().filter(|_| is_parted).unwrap_or(1);
    if width > usual {
        let count = |&delimiter: &u8| text.value.bytes().filter(|&byte| byte == delimiter).count();
        let commonest = text.delimiters().into_iter().rev().max_by_key(count);
        return text.rows(commonest.filter(|_| !is_parted).unwrap_or(delimiter));
    }
    text.each_row(if is_parted { delimiter } else { NO_DELIMITER }, |fields| rejoined(text, fields, usual)).collect()
}

/// A row that has the `usual` number of fields is parted also between digits, unless it ends as a question.
fn rejoined(text: SheetText, fields: Vec<Text>, usual: usize) -> Vec<Text> {
    let is_a_question = fields.last().is_some_and(|last| asks(&last.value));
    let joints: Vec<Joint> =
        fields.windows(2).map(|pair| joint(text.value, &pair[0], &pair[1], is_a_question)).collect();
    let parts_numbers =
        !is_a_question && 1 + joints.iter().filter(|&&joint| joint != Joint::InSentence).count() == usual;
    let mut rejoined: Vec<Text> = vec![];
    for (field, joint) in fields.into_iter().zip([Joint::Parts].into_iter().chain(joints)) {
        match rejoined.last_mut() {
            Some(last) if joint == Joint::InSentence || joint == Joint::InNumber && !parts_numbers => {
                last.value += &text.value[last.span.end as usize..field.span.end as usize];
                last.span = last.span.to(field.span);
            }
            _ => rejoined.push(field),
        }
    }
    rejoined
}

fn joint(text: &str, left: &Text, right: &Text, is_a_question: bool) -> Joint {
    let gap = text.get(left.span.end as usize..right.span.start as usize).unwrap_or_default();
    let is_digit = |sign: &char| sign.is_ascii_digit();
    let before = left.value.chars().rev().take_while(is_digit).count();
    let after = right.value.chars().take_while(is_digit).count();
    match gap.trim_end_matches(' ') {
        _ if left.value.is_empty() || right.value.is_empty() || asks(&left.value) || left.value.ends_with('=') => {
            Joint::Parts
        }
        "," | ";" if gap.len() > 1 => Joint::InSentence,
        "," if (1..=3).contains(&before) && (after == 3 || after > 0 && is_a_question) => Joint::InNumber,
        _ => Joint::Parts,
    }
}
