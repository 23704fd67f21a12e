//! A sheet's text as rows, numbered as a spreadsheet numbers them.

use super::Read;
use super::fields::fields;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::rows::{records, stated_delimiter};
use crate::source::{FileId, Span, Spanned};
use crate::syntax::{Column, Text};

/// A header is looked for among so many rows that are not blank.
pub(super) const MOST_ROWS_ABOVE: usize = 50;
/// Stands for the delimiter of a single column, whose fields may then hold any of the others.
pub(super) const NO_DELIMITER: u8 = 0x1F;
const MOST_COLUMNS: usize = 16_384;
const MOST_FIELDS: usize = 2_000_000;

/// It has something in it.
#[derive(Clone)]
pub(super) struct Row {
    pub number: usize,
    /// Those that are not empty, from the left.
    pub fields: Vec<(Column, Text)>,
    /// How many fields it has, empty ones included.
    pub width: usize,
}

impl Row {
    pub fn get(&self, column: Column) -> Option<&Text> {
        let index = self.fields.binary_search_by_key(&column, |(column, _)| *column).ok()?;
        Some(&self.fields[index].1)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|(_, field)| &*field.value)
    }

    pub fn first(&self) -> &Text {
        &self.fields[0].1
    }

    pub fn is_lone(&self) -> bool {
        self.fields.len() == 1
    }

    pub fn span(&self) -> Span {
        self.first().span.to(self.fields[self.fields.len() - 1].1.span)
    }
}

#[derive(Clone, Copy)]
pub(super) struct SheetText<'t> {
    pub file: FileId,
    pub value: &'t str,
    /// Where the rows begin, and how many lie above that.
    pub start: usize,
    pub rows_above: usize,
    /// The delimiter, if it need not be guessed.
    pub stated: Option<u8>,
}

impl<'t> SheetText<'t> {
    /// The rows begin under a line such as `sep=;`, which a spreadsheet hides, or `#separator:tab`, which it shows.
    pub fn new(file: FileId, value: &'t str) -> SheetText<'t> {
        if let Some((delimiter, end)) = stated_delimiter(value) {
            return SheetText { file, value, start: value.len().min(end + 1), rows_above: 0, stated: Some(delimiter) };
        }
        let mut text = SheetText { file, value, start: 0, rows_above: 0, stated: None };
        for line in value.split_inclusive('\n') {
            let Some((name, setting)) = line.strip_prefix('#').and_then(|line| line.split_once(':')) else { break };
            // A card may begin so too, as `#define: what does it do?` does.
            let is_a_name = name.starts_with(char::is_alphabetic)
                && name.chars().all(|one| one.is_ascii_alphabetic() || one == ' ');
            if !is_a_name || setting.contains('?') {
                break;
            }
            if name.eq_ignore_ascii_case("separator") {
                let named = [
                    ("tab", b'\t'),
                    ("comma", b','),
                    ("semicolon", b';'),
                    ("pipe", b'|'),
                    ("colon", b':'),
                    ("space", b' '),
                ];
                let setting = setting.trim_end_matches('\n');
                let is_meant = |&(word, sign): &(&str, u8)| {
                    setting.trim().eq_ignore_ascii_case(word) || setting.as_bytes() == [sign]
                };
                text.stated = named.into_iter().find(is_meant).map(|(_, sign)| sign);
            }
            (text.start, text.rows_above) = (text.start + line.len(), text.rows_above + 1);
        }
        text
    }

    /// Those that a line such as `#tags column:3` names.
    pub fn columns_set_aside(self) -> Vec<Column> {
        let numbers =
            self.value[..self.start].lines().filter_map(|line| line.split_once(" column:")?.1.trim().parse().ok());
        numbers.take(MOST_ROWS_ABOVE).filter_map(|number: usize| number.checked_sub(1)).map(Column).collect()
    }

    pub fn delimiters(self) -> Vec<u8> {
        self.stated.map_or(vec![b'\t', b';', b','], |stated| vec![stated])
    }

    pub fn rows(self, delimiter: u8) -> Read<Vec<Row>> {
        self.each_row(delimiter, |fields| fields).collect()
    }

    /// `rejoin` may put fields together again.
    pub fn each_row(self, delimiter: u8, rejoin: impl Fn(Vec<Text>) -> Vec<Text>) -> impl Iterator<Item = Read<Row>> {
        let (whole, start) =
            (Spanned { value: self.value, span: Span::new(self.file, 0..self.value.len()) }, self.start);
        let (mut number, mut filled) = (self.rows_above, 0);
        records(&self.value[start..], delimiter).filter_map(move |(raw, record)| {
            let raw = start + raw.start..start + raw.end;
            let empty_lines = self.value[raw.clone()].bytes().take_while(|&byte| byte == b'\n').count();
            number += empty_lines + 1;
            // Text that is copied from a chat has a line of backticks around it.
            let is_blank =
                |field: &str| matches!(field.trim().trim_matches('`'), "") || ["```csv", "```tsv"].contains(&field);
            if record.iter().all(is_blank) {
                return None;
            }
            filled += record.iter().filter(|field| !field.is_empty()).count();
            if record.len() > MOST_COLUMNS || filled > MOST_FIELDS {
                let message = "a spreadsheet may have 16,384 columns, and 2,000,000 fields with something in them";
                let place = Span::new(self.file, raw.start + empty_lines..raw.start + empty_lines);
                let fault = Diagnostic::new(Code::LimitExceeded, message).label(place, "not read from here on");
                return Some(Err(Box::new(fault.with_help("save only the rows and columns that the cards need"))));
            }
            let row = fields(whole, raw, &record, delimiter).map(&rejoin).map(|all| {
                let width = all.len();
                let fields = (0..).map(Column).zip(all).filter(|(_, field)| !field.value.is_empty()).collect();
                Row { number, fields, width }
            });
            Some(row).filter(|row| !row.as_ref().is_ok_and(|row| row.fields.is_empty()))
        })
    }
}

/// Whether a field ends as a question does.
pub(super) fn asks(field: &str) -> bool {
    field.ends_with(['?', '؟', '？'])
}

/// Whether a column holds only 1, 2, 3 and so on.
pub(super) fn only_numbers_the_rows(rows: &[Row], column: Column) -> bool {
    let number =
        |field: &Text| field.value.trim_start_matches(['Q', 'q', '#']).trim_end_matches(['.', ')']).parse().ok();
    let numbers: Option<Vec<usize>> = rows.iter().filter_map(|row| row.get(column)).map(number).collect();
    numbers.is_some_and(|all| {
        all.first().is_some_and(|&first| first <= 1)
            && all.is_sorted_by(|a, b| a < b)
            && all[all.len() - 1] <= 2 * all.len()
    })
}
