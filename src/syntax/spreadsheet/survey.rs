//! A sheet for a person to look at, who can say which column is what. What they say is read as the lines in a deck's
//! braces are, and snl's guess at a sheet that is in doubt is the first fix that a rule file would be offered and that works.

use serde::{Deserialize, Serialize};

use super::columns::Columns;
use super::rows::{NO_DELIMITER, SheetText};
use super::{SheetCards, all_rows, read_text, table};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, SheetForm, Spanned};
use crate::syntax::{self, Card, Column, Contents, Spreadsheet, Statement};

/// As in a workbook, from A to ZZ.
const MOST_COLUMNS: usize = 702;
const SHEET: FileId = FileId(0);
const LINES: FileId = FileId(1);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Separator {
    Tab,
    Comma,
    Semicolon,
    /// Each line is one field.
    Nothing,
}

/// What each column is for, counted from 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Reading {
    first_row: usize,
    question: Option<Column>,
    answers: Vec<Column>,
    options: Vec<Column>,
    /// They are mixed with the answer, to make the options.
    wrong_answers: Vec<Column>,
    picture: Option<Column>,
    copies: Option<Column>,
    value: Option<Column>,
    action: Option<Column>,
    /// The number of the first option, if the answers are places among the options.
    first_place: Option<usize>,
}

impl Reading {
    fn of(columns: Columns) -> Reading {
        let are_wrong = columns.has_wrong_answers();
        let Columns { first_row, question, options, answers, first_place, picture, copies, value, action } = columns;
        let others = options.into_iter().filter(|column| !answers.contains(column)).collect();
        let (options, wrong_answers) = if are_wrong { (vec![], others) } else { (others, vec![]) };
        Reading { first_row, question, answers, options, wrong_answers, picture, copies, value, action, first_place }
    }

    fn columns(&self) -> Result<Columns, String> {
        let Reading { first_row, question, picture, copies, value, action, .. } = *self;
        let options = match (&self.options[..], &self.wrong_answers[..]) {
            (options, []) => options.into(),
            ([], _) if self.answers.is_empty() => return Err("wrong answers need a column with the right one".into()),
            ([], wrong) => [&self.answers, wrong].concat(),
            _ => return Err("a sheet has options or wrong answers, not both".into()),
        };
        let (answers, first_place) = (self.answers.clone(), self.first_place.filter(|_| !self.options.is_empty()));
        let columns = Columns { first_row, question, options, answers, first_place, picture, copies, value, action };
        match columns.all().last() {
            _ if question.is_none() => Err("say which column has the questions".into()),
            _ if first_place > Some(1) => Err("places are counted from 0 or 1".into()),
            _ if first_row > u32::MAX as usize => Err("no sheet has so many rows".into()),
            Some(last) if last.0 >= MOST_COLUMNS => Err(format!("snl reads {MOST_COLUMNS} columns at most")),
            _ => Ok(columns),
        }
    }
}

/// Something that is amiss.
pub(crate) struct Remark {
    pub row: Option<usize>,
    pub message: String,
    /// How to change the sheet.
    pub help: String,
}

impl Remark {
    fn of_no_row(message: String) -> Remark {
        Remark { row: None, message, help: String::new() }
    }
}

#[derive(Default)]
pub(crate) struct Survey {
    /// Each row that is not blank: its number, and its fields that are not empty.
    pub rows: Vec<(usize, Vec<(Column, String)>)>,
    pub reading: Reading,
    /// Why that is only a guess.
    pub doubt: Option<Remark>,
    /// Why the sheet cannot be read so.
    pub fault: Option<Remark>,
    pub warnings: Vec<Remark>,
    pub cards: Vec<Spanned<Card>>,
    /// The text that their spans point into.
    pub shown: String,
}

/// `braces` follow a deck's path.
fn written(braces: &str) -> Option<Spreadsheet> {
    let deck = syntax::parse(LINES, &format!("deck cards from \"sheet\" {braces}"), &mut vec![]).statements.pop()?;
    let Statement::Deck(deck) = deck.value else { return None };
    if let Contents::Spreadsheet(written) = deck.contents { Some(written) } else { None }
}

/// The sheet is taken for one of questions.
pub(crate) fn survey(text: &str, separator: Option<Separator>, reading: Option<Reading>) -> Survey {
    let mut text = SheetText::new(SHEET, text);
    text.stated = separator.map_or(text.stated, |separator| {
        Some(match separator {
            Separator::Tab => b'\t',
            Separator::Comma => b',',
            Separator::Semicolon => b';',
            Separator::Nothing => NO_DELIMITER,
        })
    });
    if let Some(reading) = reading {
        return match reading.columns() {
            Ok(columns) => Survey { reading, ..read_as(text, &columns).0 },
            Err(why) => {
                let rows = read_as(text, &Columns::default()).0.rows;
                Survey { rows, reading, fault: Some(Remark::of_no_row(why)), ..Survey::default() }
            }
        };
    }
    let (unaided, fixes) = read_as(text, &Columns::default());
    let found = table(text, &SheetForm::Text, None).ok().map(|table| table.columns);
    let Some(fault) = &unaided.fault else {
        return Survey { reading: Reading::of(found.unwrap_or_default()), ..unaided };
    };
    let fixed = fixes.iter().filter_map(|braces| Columns::written(written(braces)?.lines()).ok());
    let guesses = fixed.chain(found).filter(|guess| guess.question.is_some());
    let mut guesses = guesses.map(|guess| (read_as(text, &guess).0, guess));
    let Some(first) = guesses.next() else { return unaided };
    let works = |(guessed, _): &(Survey, Columns)| guessed.fault.is_none();
    let (guessed, guess) = if works(&first) { first } else { guesses.find(works).unwrap_or(first) };
    let is_same = guessed.fault.as_ref().is_some_and(|still| still.message == fault.message);
    Survey { reading: Reading::of(guess), doubt: unaided.fault.filter(|_| !is_same), ..guessed }
}

/// Also gives the fixes of its fault.
fn read_as(text: SheetText, columns: &Columns) -> (Survey, Vec<String>) {
    let lines = written(&format!("{{ {columns} }}"));
    let rows = all_rows(text, columns).map(|(_, rows)| rows).unwrap_or_default();
    let (read, shown) = read_text(text, &SheetForm::Text, lines.as_ref());
    let remark = |found: &Diagnostic| {
        let start = found.primary_span().filter(|span| span.file == SHEET).map(|span| span.start);
        let row = start.map(|start| match rows.partition_point(|row| row.span().start <= start) {
            0 => text.value[text.start..(start as usize).max(text.start)].matches('\n').count() + text.rows_above + 1,
            after => rows[after - 1].number,
        });
        let help =
            found.help.as_deref().unwrap_or_default().split("; or say how to read it").next().unwrap_or_default();
        Remark { row, message: found.message.clone(), help: help.into() }
    };
    let (warnings, faults): (Vec<_>, Vec<_>) =
        read.diagnostics_for(true, false).into_iter().partition(|found| found.code.lint_level().is_some());
    let SheetCards { cards, faults: earlier, .. } = read;
    let first = earlier.iter().chain(&faults).next();
    let fixes = first.iter().flat_map(|fault| &fault.fixes).map(|fix| fix.replacement.clone()).collect();
    let fault = first.map(remark);
    let warnings = warnings.iter().map(remark).collect();
    let fields = |row: super::Row| (row.number, row.fields.into_iter().map(|(at, field)| (at, field.value)).collect());
    let rows = rows.into_iter().map(fields).collect();
    (Survey { rows, fault, warnings, cards, shown, ..Survey::default() }, fixes)
}
