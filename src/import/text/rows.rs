//! Text to rows of fields, split by whichever delimiter the file uses.

use csv::StringRecord;

use crate::import::{Read, Snippet, Unescaped, refuse};
use crate::source::rows::{records, stated_delimiter};
use crate::syntax::Number;

pub(super) struct TextRow<'a> {
    pub line: Snippet<'a>,
    /// Without quotes and padding. A line that lacks the delimiter has its words for fields.
    pub fields: Vec<Snippet<'a>>,
    pub is_delimited: bool,
}

impl<'a> TextRow<'a> {
    pub fn of_words(line: Snippet<'a>) -> TextRow<'a> {
        TextRow { line, fields: line.without_comment().words(), is_delimited: false }
    }

    pub fn filled(&self) -> impl Iterator<Item = Snippet<'a>> {
        let end = self.line.without_comment().span.end;
        self.fields.iter().copied().filter(move |field| field.span.start < end && !field.is_blank())
    }

    pub fn words(&self) -> Vec<Snippet<'a>> {
        let words = |field: Snippet<'a>| if field.number().is_some() { vec![field] } else { field.words() };
        self.filled().map(Snippet::without_comment).flat_map(words).collect()
    }

    /// The row's numbers, if it has nothing else.
    pub fn numbers(&self) -> Option<Vec<Number>> {
        self.words().iter().map(|word| word.number()).collect()
    }
}

/// Rows that have neither a letter nor a digit are left out.
pub(super) fn split<'a>(whole: Snippet<'a>, unescaped: &'a Unescaped) -> Read<Vec<TextRow<'a>>> {
    let (text, delimiter) = match stated_delimiter(whole.text) {
        Some((stated, length)) => (whole.after(length), Some(stated)),
        None => (whole, likeliest_delimiter(whole.text)),
    };
    let row = |(raw, record)| row(text.slice(raw), &record, unescaped);
    let mut rows = match delimiter {
        Some(delimiter) => records(text.text, delimiter).map(row).collect::<Read<Vec<_>>>()?,
        None => text.lines().map(TextRow::of_words).collect(),
    };
    rows.retain(|row| row.line.text.contains(char::is_alphanumeric));
    Ok(rows)
}

/// The one that sets the most numbers apart. Of equals the last wins: a comma is the likeliest to be in a field.
fn likeliest_delimiter(text: &str) -> Option<u8> {
    let is_a_number = |text: &&str| Snippet { text, span: Default::default() }.unquoted().number().is_some();
    let numbers = |delimiter| {
        let split = records(text, delimiter).take(200).filter(|(_, record)| record.len() > 1);
        split.map(|(_, record)| record.iter().filter(is_a_number).count()).sum::<usize>()
    };
    let best = [b',', b'|', b';', b'\t'].into_iter().max_by_key(|&delimiter| numbers(delimiter))?;
    // A quote that is never closed hides every number.
    if numbers(best) > 0 { Some(best) } else { text.contains("\n\"").then_some(b',') }
}

/// The reader gives the place of a record alone, so that of each field is found from its length.
fn row<'a>(raw: Snippet<'a>, record: &StringRecord, unescaped: &'a Unescaped) -> Read<TextRow<'a>> {
    let mut at = raw.text.len() - raw.text.trim_start_matches('\n').len();
    let mut fields = vec![];
    for field in record {
        let rest = raw.text.get(at..).unwrap_or_default();
        let is_quoted = rest.starts_with('"');
        let spelling = if is_quoted { format!("\"{}\"", field.replace('"', "\"\"")) } else { field.into() };
        let place = (!rest.is_empty() && rest.starts_with(&spelling)).then(|| raw.slice(at..at + spelling.len()));
        fields.push(match place {
            // `="40"` is how a spreadsheet is told to leave a value alone.
            Some(place) if !is_quoted => place.after(usize::from(field.starts_with("=\""))).unquoted(),
            Some(place) => place.slice(1..spelling.len() - 1).meaning(field, unescaped).trim(),
            None if field.contains('\n') => {
                let (quote, help) = (raw.span_of(at.min(raw.text.len() - 1)), "add the missing \", or remove this one");
                return refuse("this quote is never closed", quote, "opened here", help);
            }
            None => raw.meaning(field, unescaped).trim(),
        });
        at += spelling.len() + 1;
    }
    Ok(match fields[..] {
        [only] if raw.trim().text.starts_with('"') && raw.trim().text.ends_with('"') => TextRow::of_words(only),
        [_] => TextRow::of_words(raw.trim()),
        _ => TextRow { line: raw.trim(), fields, is_delimited: true },
    })
}
