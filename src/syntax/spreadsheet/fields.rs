//! The fields of a row, each with its place.

use std::ops::Range;

use csv::StringRecord;

use crate::diagnostic::Diagnostic;
use crate::source::{Span, Spanned};
use crate::syntax::Text;
use crate::syntax::unexpected::syntax;

/// Without quotes and padding. The reader gives the place of a record alone, so that of each field is found from
/// its length.
pub(super) fn fields(
    whole: Spanned<&str>,
    raw: Range<usize>,
    record: &StringRecord,
    delimiter: u8,
) -> Result<Vec<Text>, Box<Diagnostic>> {
    let place = |range: Range<usize>| Span::new(whole.span.file, range);
    let text = &whole.value[..raw.end];
    let mut at = raw.end - text[raw].trim_start_matches('\n').len();
    let field = |field: &str| {
        let (start, rest) = (at.min(text.len()), text.get(at..).unwrap_or_default());
        let in_quotes = format!("\"{}\"", field.replace('"', "\"\""));
        if rest.starts_with(&in_quotes) {
            at += in_quotes.len() + 1;
            let inside = trimmed(text, start + 1..start + in_quotes.len() - 1);
            return Ok(Spanned { value: field.trim().into(), span: place(inside) });
        }
        // What is typed by hand may have quotes in it, or a space before them.
        let typed = rest.split([char::from(delimiter), '\n']).next().unwrap_or_default();
        if typed.replace('"', "") != field.replace('"', "") {
            let fault = syntax("this quote is never closed").label(place(start..start + 1), "opened here");
            return Err(Box::new(fault.with_help("put the whole field in quotes, and double each quote inside it")));
        }
        at += typed.len() + 1;
        let mut range = trimmed(text, start..start + typed.len());
        let inside =
            typed.trim().strip_prefix('"').or(typed.strip_prefix("=\"")).and_then(|rest| rest.strip_suffix('"'));
        if let Some(inside) = inside.filter(|inside| !inside.contains('"')) {
            range = range.end - 1 - inside.len()..range.end - 1;
        }
        Ok(Spanned { value: text[range.clone()].into(), span: place(range) })
    };
    record.iter().map(field).collect()
}

fn trimmed(text: &str, range: Range<usize>) -> Range<usize> {
    let start = range.end - text[range.clone()].trim_start().len();
    start..start + text[range].trim().len()
}
