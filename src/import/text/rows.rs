//! Text to rows of fields, split by whichever delimiter the file uses.

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::import::token::Token;
use crate::import::{Read, refuse};
use crate::syntax::Number;

pub(super) struct Row<'a> {
    pub line: Token<'a>,
    /// Without quotes and padding. A line that lacks the delimiter has its words for fields.
    pub fields: Vec<Token<'a>>,
    pub is_delimited: bool,
}

impl<'a> Row<'a> {
    pub fn of_words(line: Token<'a>) -> Row<'a> {
        Row { line, fields: line.without_comment().words(), is_delimited: false }
    }

    pub fn words(&self) -> Vec<Token<'a>> {
        let end = self.line.without_comment().span.end;
        let fields = self.fields.iter().filter(|field| field.span.start < end && !field.is_blank());
        fields
            .flat_map(|field| if field.number().is_some() { vec![*field] } else { field.without_comment().words() })
            .collect()
    }

    /// The row's numbers, if it has nothing else.
    pub fn numbers(&self) -> Option<Vec<Number>> {
        self.words().iter().map(|word| word.number()).collect()
    }
}

/// Rows that have neither a letter nor a digit are left out.
pub(super) fn split(whole: Token) -> Read<Vec<Row>> {
    let lines = || whole.split(|character| character == '\n');
    let sample: Vec<Token> =
        lines().filter(|line| !line.is_comment() && line.text.contains(char::is_numeric)).take(200).collect();
    let uses = |delimiter: char| sample.iter().filter(|line| line.text.contains(delimiter)).count();
    // Of equals the last wins, and a comma is the likeliest to be part of a field.
    let delimiter = [',', '|', ';', '\t'].into_iter().max_by_key(|&delimiter| uses(delimiter));
    let mut rows = match delimiter.filter(|&delimiter| uses(delimiter) * 3 >= sample.len()) {
        Some(delimiter) if !sample.is_empty() => delimited(whole, delimiter)?,
        _ => lines().map(Row::of_words).collect(),
    };
    rows.retain(|row| row.line.text.contains(char::is_alphanumeric) && !row.line.text.starts_with("sep="));
    Ok(rows)
}

fn delimited(whole: Token, delimiter: char) -> Read<Vec<Row>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter as u8).build();
    let (mut rows, mut fields) = (vec![], vec![]);
    let (mut row_start, mut field_start, mut at) = (0, 0, 0);
    // Only the boundaries are wanted, so that each field stays a piece of the user's text.
    let mut unused = [0; 256];
    loop {
        let (result, length, _) = reader.read_field(&whole.text.as_bytes()[at..], &mut unused);
        at += length;
        let ends_row = match result {
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => continue,
            ReadFieldResult::End => return Ok(rows),
            ReadFieldResult::Field { record_end } => record_end,
        };
        let field = whole.slice(field_start..at - usize::from(!ends_row)).trim();
        if field.text.starts_with('"') && field.text.contains('\n') && !field.text.ends_with('"') {
            return refuse(
                "this quote is never closed",
                field.slice(0..1).span,
                "opened here",
                "add the missing \", or remove this one",
            );
        }
        // `="40"` is how a spreadsheet is told to leave a value alone.
        fields.push(field.after(usize::from(field.text.starts_with("=\""))).unquoted());
        field_start = at;
        if ends_row {
            let (line, fields) = (whole.slice(row_start..at).trim(), std::mem::take(&mut fields));
            rows.push(if fields.len() > 1 { Row { line, fields, is_delimited: true } } else { Row::of_words(line) });
            row_start = at;
        }
    }
}
