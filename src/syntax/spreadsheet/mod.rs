//! The cards in a spreadsheet, as people save or type it. All that is in a sheet is used, or is named in a diagnostic.
//!
//! Text becomes `Row`s. The rules' own lines, a header, or else the shape of the rows give the `Columns`. Where the
//! sheet could be read in two ways, a `Doubt` offers each as a fix.

mod action;
mod bare;
mod cards;
mod columns;
mod commas;
mod doubts;
mod fields;
mod header;
mod headings;
mod options;
mod rows;
#[cfg(feature = "api")]
pub(crate) mod survey;
mod version2;
mod warnings;

use std::collections::BTreeSet;

use cards::CardReader;
use columns::Columns;
use header::Found;
pub(crate) use options::{option_lettered, option_written_as};
use rows::{Row, SheetText};

use super::{Card, Column, Spreadsheet};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::{FileId, SheetForm, Span, Spanned};

/// One card past the limit is read, so that the limit has a place to point at.
pub(crate) const MAX_CARDS: usize = 10_000;

type Read<T> = Result<T, Box<Diagnostic>>;

#[derive(Default)]
pub(crate) struct SheetCards {
    pub cards: Vec<Spanned<Card>>,
    pub named_figures: Vec<Span>,
    pub faults: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    /// Faults that depend on what the game does with the deck.
    if_asked: Vec<Diagnostic>,
    unless_only_asked: Vec<Diagnostic>,
}

impl SheetCards {
    pub fn unread(fault: Diagnostic) -> SheetCards {
        SheetCards { faults: vec![fault], ..SheetCards::default() }
    }

    /// What is to be reported beside `faults`, once the deck's uses are known. An error about columns says all.
    pub fn diagnostics_for(&self, is_asked: bool, is_thrown: bool) -> Vec<Diagnostic> {
        let if_asked = self.if_asked.iter().filter(|_| is_asked);
        let faults: Vec<_> =
            if_asked.chain(self.unless_only_asked.iter().filter(|_| is_thrown || !is_asked)).cloned().collect();
        if faults.is_empty() && self.faults.is_empty() { self.warnings.clone() } else { faults }
    }
}

/// The rows that may be cards, and how to read them.
struct Table {
    header: Option<Row>,
    rows: Vec<Row>,
    columns: Columns,
    /// The rules say which columns to read.
    is_by_letter: bool,
    has_an_index: bool,
    /// It may be a question that has no answer.
    asking_title: Option<Row>,
}

impl Table {
    fn of(rows: Vec<Row>, columns: Columns) -> Table {
        Table { header: None, rows, columns, is_by_letter: false, has_an_index: false, asking_title: None }
    }

    /// A header that is repeated, as at the top of each printed page, is no card.
    fn under(header: Row, mut rows: Vec<Row>, columns: Columns) -> Table {
        rows.retain(|row| header.width == 1 || !row.texts().eq(header.texts()));
        Table { header: Some(header), ..Table::of(rows, columns) }
    }

    /// The columns that have something in them.
    fn filled(&self) -> BTreeSet<Column> {
        self.rows.iter().flat_map(|row| &row.fields).map(|(column, _)| *column).collect()
    }

    fn unread(&self) -> Vec<Column> {
        let read = self.columns.all();
        self.filled().into_iter().filter(|column| read.binary_search(column).is_err()).collect()
    }

    /// The quoted name, or else the letter, of a column that has something in it, and where that is.
    fn name_of(&self, column: Column) -> (String, Span) {
        match self.header.as_ref().and_then(|header| header.get(column)) {
            Some(name) => (quoted(&name.value), name.span),
            None => {
                let first = self.rows.iter().find_map(|row| row.get(column)).unwrap_or(self.rows[0].first());
                (column.to_string(), first.span)
            }
        }
    }
}

/// `written` is the deck's statement, if it has one. Also gives the text that the spans point into, which has each
/// action as it is meant, without doubled quotes.
pub(crate) fn read(file: FileId, text: &str, form: &SheetForm, written: Option<&Spreadsheet>) -> (SheetCards, String) {
    read_text(SheetText::new(file, text), form, written)
}

fn read_text(text: SheetText, form: &SheetForm, written: Option<&Spreadsheet>) -> (SheetCards, String) {
    let (mut sheet, mut shown) = (SheetCards::default(), String::from(text.value));
    let table = match table(text, form, written) {
        Ok(table) => table,
        Err(fault) => return (SheetCards::unread(*fault), shown),
    };
    CardReader { table: &table, written, sheet: &mut sheet, shown: &mut shown }.read();
    if *form == SheetForm::Version2 {
        return (sheet, shown);
    }
    if !table.is_by_letter {
        let has_answers = sheet.cards.iter().any(|card| !card.value.answers.is_empty());
        let mut unread = table.unread();
        let doubt = doubts::when_asked(&table, &unread, has_answers);
        sheet.if_asked.extend(doubt.map(|doubt| doubt.diagnostic(&table, written)));
        unread.extend(table.columns.value.filter(|_| !sheet.unless_only_asked.is_empty()));
        unread.sort_unstable();
        sheet.warnings.extend(warnings::unused_columns(&table, &unread, written));
    }
    sheet.warnings.extend(warnings::asking_title(&table, written));
    sheet.warnings.extend(warnings::ruined_fields(&table));
    (sheet, shown)
}

fn table(mut text: SheetText, form: &SheetForm, written: Option<&Spreadsheet>) -> Read<Table> {
    let columns = Columns::written(written.map_or(&[], Spreadsheet::lines))?;
    if let SheetForm::Workbook(_) = form {
        text.stated = Some(b',');
    }
    if *form == SheetForm::Version2
        && let Some(table) = version2::table(text)?
    {
        return Ok(table);
    }
    let is_by_letter = columns.question.is_some();
    let (found, mut rows) = all_rows(text, &columns)?;
    rows.retain(|row| row.number >= columns.first_row);
    let table = match found {
        _ if is_by_letter => return by_letter(rows, columns, written),
        Found::Header(number, _) => header::table(rows, number),
        Found::Word(number) if rows.iter().all(Row::is_lone) => header::table(rows, number),
        Found::Word(_) | Found::Nothing => bare::table(rows, &text.columns_set_aside()),
    };
    table.map_err(|doubtful| Box::new(doubtful.1.diagnostic(&doubtful.0, written)))
}

/// `columns` are those that the rules give.
fn all_rows(text: SheetText, columns: &Columns) -> Read<(Found, Vec<Row>)> {
    let found = header::find(text, if columns.question.is_some() { 0 } else { columns.first_row });
    let rows = match found {
        Found::Header(_, delimiter) => text.rows(delimiter)?,
        _ => commas::rows(text, matches!(found, Found::Word(_)), columns.all().last().map_or(0, |last| last.0 + 1))?,
    };
    Ok((found, rows))
}

/// A column that is named and empty is likelier a wrong letter than meant.
fn by_letter(rows: Vec<Row>, columns: Columns, written: Option<&Spreadsheet>) -> Read<Table> {
    let table = Table { is_by_letter: true, ..Table::of(rows, columns) };
    let filled = table.filled();
    for line in written.map_or(&[][..], Spreadsheet::lines).iter().filter(|_| !filled.is_empty()) {
        use super::{ColumnUse::*, SheetLine};
        let (named, what) = match line.value {
            SheetLine::Columns(Question | Text, ..) => (table.columns.question.as_slice(), "questions"),
            SheetLine::Columns(Answer, ..) => (&table.columns.answers[..], "answers"),
            SheetLine::Columns(Options, ..) => (&table.columns.options[..], "options"),
            _ => continue,
        };
        if !named.iter().any(|column| filled.contains(column)) {
            let fault = Diagnostic::new(
                crate::diagnostic::Code::OutOfRange,
                format!("the sheet has no {what} in these columns"),
            );
            let help = format!(
                "the columns that have something in them are {}",
                crate::diagnostic::join(filled.iter().take(26), "and")
            );
            return Err(Box::new(fault.label(line.span, "nothing there").with_help(help)));
        }
    }
    Ok(table)
}
