//! Questions as people paste or type them. Without a header, each row is a question and perhaps its answer.

use super::Result;
use crate::diagnostic::quoted;
use crate::ide::EDITED;
use crate::source::rows::records;
use crate::source::{Source, Spanned};
use crate::syntax::spreadsheet::{self, SheetCards};
use crate::syntax::{Card, Text};

const OR_A_HEADER: &str = "or name the columns in a first row, as `question,answer`";

/// With the text that their spans point into.
pub(super) fn cards(sheet: &str) -> Result<(Vec<Spanned<Card>>, String)> {
    let sheet = Source::new("", sheet);
    let own_header = spreadsheet::header_at(sheet.text());
    let header = match own_header {
        Some(start) if sheet.text()[..start].contains('?') => {
            let row = sheet.line_of(start + usize::from(sheet.text()[start..].starts_with('\n'))) + 1;
            return Err(format!("row {row} names the columns, but there are questions above it; move it to the top"));
        }
        Some(_) => String::new(),
        None => {
            delimiter_of(sheet.text()).map_or("question\n".into(), |one| format!("question{}answer\n", char::from(one)))
        }
    };
    let text = Source::new("", header + sheet.text());
    let (read, shown) = spreadsheet::read(EDITED, text.text());
    if let Some(fault) = read.faults.first() {
        let row =
            text.line_of(fault.primary_span().unwrap_or_default().start as usize) + usize::from(own_header.is_some());
        let message = fault.message.replace("the header", "there are columns");
        return Err(match own_header {
            Some(_) => format!("row {row}: {message}; {}", fault.help.as_deref().unwrap_or_default()),
            None => format!(
                "row {row}: {message}; give a question, in quotes if it has commas, and its answer, {OR_A_HEADER}"
            ),
        });
    }
    if read.cards.is_empty() {
        return Err("there is no question here; give one in each row, with its answer beside it".into());
    }
    let doubt = if own_header.is_some() { unread_answers(&read) } else { doubt_about(&read.cards) };
    doubt.map_or(Ok((read.cards, shown)), Err)
}

fn unread_answers(read: &SheetCards) -> Option<String> {
    let column = read.unread_columns.first().filter(|_| read.cards.iter().all(|card| card.value.answers.is_empty()))?;
    Some(format!(
        "the column {} would not be read; name it `answer` if it has the answers, or leave it out",
        quoted(column)
    ))
}

/// Why rows without a header may not be questions, each with its answer beside it.
fn doubt_about(cards: &[Spanned<Card>]) -> Option<String> {
    let most = |test: &dyn Fn(&Card) -> bool| 2 * cards.iter().filter(|card| test(&card.value)).count() > cards.len();
    let (asks, first) = (|text: &Text| text.value.ends_with('?'), &cards[0].value);
    let is_a_heading = match first.answers[..] {
        [] => most(&|card| !card.answers.is_empty()),
        _ => !first.text.value.contains(' ') && cards.len() > 1 && cards[1..].iter().all(|card| asks(&card.value.text)),
    };
    let turned = cards
        .iter()
        .filter(|card| !asks(&card.value.text))
        .find_map(|card| card.value.answers.iter().find(|one| asks(one)));
    let doubt = if let Some(answer) = turned {
        format!(
            "{} is in the second column; put each question first, in quotes if it has commas",
            quoted(&answer.value)
        )
    } else if most(&|card| card.answers.is_empty() && !asks(&card.text) && card.text.value.contains("? ")) {
        "the answers seem to follow their questions in one column; put a comma between them".into()
    } else if is_a_heading && !asks(&first.text) {
        format!(
            "{} looks like a title; take its row out, or move it down if it is a question",
            quoted(&first.text.value)
        )
    } else {
        return None;
    };
    Some(format!("{doubt}; {OR_A_HEADER}"))
}

/// A tab is never part of a question. A comma may be, so it divides only after a question mark, or if most rows have
/// one and do not end as a question does.
fn delimiter_of(sheet: &str) -> Option<u8> {
    let divides = |&delimiter: &u8| {
        let rows = || {
            records(sheet, delimiter).map(|(_, row)| row).filter(|row| row.iter().any(|field| !field.trim().is_empty()))
        };
        let asks = |field: &str| field.trim_end().ends_with('?');
        let divided = || rows().filter(|row| row.len() > 1 && !asks(&row[row.len() - 1]));
        2 * divided().count() > rows().count() || divided().any(|row| asks(&row[0]))
    };
    if sheet.contains('\t') { Some(b'\t') } else { [b';', b','].into_iter().find(divides) }
}
