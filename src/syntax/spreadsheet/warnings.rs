//! `unused_column` and `ruined_field`: what is in a sheet, and does not reach the cards.

use super::Table;
use super::columns::Columns;
use super::doubts::Doubt;
use crate::diagnostic::{Code, Diagnostic, count, join, quoted};
use crate::syntax::{Column, Spreadsheet};

/// More than these are counted.
const MOST_NAMED: usize = 20;

/// One warning for them all.
pub(super) fn unused_columns(table: &Table, unread: &[Column], written: Option<&Spreadsheet>) -> Option<Diagnostic> {
    let named: Vec<_> = unread.iter().take(MOST_NAMED).map(|&column| table.name_of(column)).collect();
    let more = (unread.len() > MOST_NAMED).then(|| count(unread.len() - MOST_NAMED, "more column"));
    let names = join(named.iter().map(|(name, _)| name.clone()).chain(more), "and");
    let (noun, verb) = if unread.len() == 1 { ("column", "is") } else { ("columns", "are") };
    let advice = "if the cards need it, name it `Question`, `Answer`, `Option A` or `Picture`";
    let lint = Doubt::new(format!("the {noun} {names} {verb} not read"), named.first()?.1, "left out", advice);
    let lint = named[1..].iter().take(4).fold(lint, |lint, (_, place)| lint.also(*place, "left out"));
    Some(Diagnostic { code: Code::UnusedColumn, ..lint.or_read_as([table.columns.clone()]).diagnostic(table, written) })
}

pub(super) fn asking_title(table: &Table, written: Option<&Spreadsheet>) -> Option<Diagnostic> {
    let title = table.asking_title.as_ref()?;
    let message = format!("{} is taken for a title, and is no card", quoted(&title.first().value));
    let lint = Doubt::new(message, title.span(), "left out", "if it is a question, move it down or give it an answer");
    let readings = [Columns { first_row: title.number, ..table.columns.clone() }, table.columns.clone()];
    Some(Diagnostic { code: Code::UnusedColumn, ..lint.or_read_as(readings).diagnostic(table, written) })
}

pub(super) fn ruined_fields(table: &Table) -> Vec<Diagnostic> {
    let read = table.columns.all();
    let fields = table.rows.iter().flat_map(|row| &row.fields).filter(|(column, _)| read.binary_search(column).is_ok());
    let lint = |(_, field): &(Column, crate::syntax::Text)| {
        let (cause, help) = match &*field.value {
            text if is_an_error(text) => (
                "the spreadsheet's error",
                "mend it there; begin a text such as `-ed` or `=5` with `'`, or it is taken for a formula",
            ),
            text if has_lost_letters(text) => {
                ("letters have been lost", "open the original, and save it as xlsx or as CSV in UTF-8")
            }
            text if ["&quot;", "&#039;", "&#39;", "&nbsp;"].iter().any(|code| text.contains(code)) => {
                ("this would be printed as it stands", "replace each code of HTML with the sign that it stands for")
            }
            text if (text.starts_with("['") || text.starts_with("[\"")) && text.ends_with(']') => {
                ("a list in one field", "give each of its items a column")
            }
            _ => return None,
        };
        let message = format!("{} looks like a field that a spreadsheet has ruined", quoted(&field.value));
        Some(Diagnostic::new(Code::RuinedField, message).label(field.span, cause).with_help(help))
    };
    fields.filter_map(lint).collect()
}

/// `#NAME?`, `#DIV/0!` and their kin in any language; `#N/A`; `Err:502`; or `#####` for a number too wide to show.
fn is_an_error(text: &str) -> bool {
    let is_shouted =
        |word: &str| word.chars().count() > 2 && word.chars().all(|sign| sign.is_uppercase() || "/0¿¡".contains(sign));
    match text.strip_prefix('#') {
        Some(rest) => {
            rest.strip_suffix(['?', '!']).is_some_and(is_shouted)
                || ["N/A", "N/D", "NV"].contains(&rest)
                || rest.len() > 3 && rest.bytes().all(|byte| byte == b'#')
        }
        None => text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()),
    }
}

/// A code page writes `?` for each letter that it lacks: `???? ?????`, or `Wis?a`.
fn has_lost_letters(text: &str) -> bool {
    let is_lost = |word: &str| {
        let mut inner = word.match_indices('?').map(|(at, _)| (&word[..at], word[at..].trim_start_matches('?')));
        word.contains("???") && !word.contains(char::is_alphanumeric)
            || !word.contains(['/', '='])
                && inner.any(|(before, after)| {
                    before.ends_with(char::is_alphabetic) && after.starts_with(char::is_lowercase)
                })
    };
    text.contains('\u{FFFD}')
        || text.contains("??") && text.chars().all(|sign| sign == '?' || sign == ' ')
        || text.contains('?') && text.split_whitespace().filter(|word| word.len() < 100).any(is_lost)
}
