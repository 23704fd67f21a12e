//! What a sheet leaves in doubt, and the ways of reading it that would settle that.

use super::Table;
use super::columns::Columns;
use super::options::{answers_fit, option_lettered};
use super::rows::only_numbers_the_rows;
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::unexpected::syntax;
use crate::syntax::{Column, Spreadsheet, quote};

/// A reading is tried on so many rows, and with so many columns for its answers.
const ROWS_TRIED: usize = 200;
const COLUMNS_TRIED: usize = 12;

/// An error about columns.
pub(super) struct Doubt {
    fault: Diagnostic,
    /// A reading that may lack its options, and those that are whole. The likeliest is first.
    sketch: Option<Columns>,
    readings: Vec<Columns>,
}

impl Doubt {
    /// `advice` says how to change the sheet.
    pub fn new(message: String, place: Span, label: &str, advice: &str) -> Doubt {
        Doubt { fault: syntax(message).label(place, label).with_help(advice), sketch: None, readings: vec![] }
    }

    pub fn also(self, place: Span, label: &str) -> Doubt {
        Doubt { fault: self.fault.label(place, label), ..self }
    }

    pub fn or_read_as(mut self, readings: impl IntoIterator<Item = Columns>) -> Doubt {
        self.readings.extend(readings);
        self
    }

    /// As `or_read_as`, but first with the columns that are left over as options, if they fit the answers.
    pub fn or_read_like(self, sketch: Columns) -> Doubt {
        Doubt { sketch: Some(sketch), ..self }
    }

    /// Each reading is a fix of the deck's statement, if there is one.
    pub fn diagnostic(self, table: &Table, written: Option<&Spreadsheet>) -> Diagnostic {
        let Some(written) = written else { return self.fault };
        let sketched =
            self.sketch.into_iter().flat_map(|sketch| with_options(table, &sketch).into_iter().chain([sketch]));
        let sheet = written.sheet_name().map(|name| format!("sheet {}; ", quote(&name.value))).unwrap_or_default();
        let works =
            |columns: &Columns| columns.options.is_empty() || columns.answers.is_empty() || fits(table, columns);
        let mut braces: Vec<String> =
            sketched.chain(self.readings).filter(works).map(|columns| format!("{{ {sheet}{columns} }}")).collect();
        braces.dedup();
        let Some(first) = braces.first() else { return self.fault };
        let help = format!(
            "{}; or say how to read it, by writing `{first}` after its path",
            self.fault.help.as_deref().unwrap_or_default()
        );
        let place = Span {
            start: written.path.span.end,
            ..written.lines.as_ref().map_or(written.path.span, |lines| lines.span)
        };
        braces.iter().fold(self.fault.with_help(help), |fault, braces| fault.fix(place, format!(" {braces}")))
    }
}

fn fits(table: &Table, columns: &Columns) -> bool {
    let rows = &table.rows[table.rows.partition_point(|row| row.number < columns.first_row)..];
    answers_fit(&rows[..rows.len().min(ROWS_TRIED)], columns)
}

/// The reading with a run of unread columns for its options, and one beside them whose answers fit those.
fn with_options(table: &Table, sketch: &Columns) -> Option<Columns> {
    let read = Columns { answers: vec![], ..sketch.clone() }.all();
    let spare = table.filled().into_iter().filter(|column| Some(*column) > sketch.question && !read.contains(column));
    let spare: Vec<Column> = spare.take(COLUMNS_TRIED).collect();
    let beside = |(index, &answer): (usize, &Column)| {
        let runs = [&spare[..index], &spare[index + 1..]].into_iter();
        runs.map(|run| if sketch.options.is_empty() { run.to_vec() } else { sketch.options.clone() })
            .filter(|options| options.len() > 1)
            .map(|options| Columns { options, answers: vec![answer], ..sketch.clone() })
            .find(|columns| fits(table, columns))
    };
    spare
        .iter()
        .enumerate()
        .filter(|(_, column)| table.columns.answers.contains(column))
        .chain(spare.iter().enumerate().rev())
        .find_map(beside)
}

/// An unread column that may be what an asked deck lacks.
pub(super) fn when_asked(table: &Table, unread: &[Column], has_answers: bool) -> Option<Doubt> {
    let columns = &table.columns;
    let question = columns.question?;
    let has_words = |column: &&Column| !only_numbers_the_rows(&table.rows, **column) || table.rows.len() == 1;
    let after = || unread.iter().filter(|&&column| column > question);
    let doubt = |column: Column, may_be: &str, advice: &str| {
        let (name, place) = table.name_of(column);
        Doubt::new(
            format!("the column {name} is not read, but it may have the {may_be}"),
            place,
            "not a name that snl knows",
            advice,
        )
    };
    let mut answers =
        table.rows.iter().flat_map(|row| columns.answers.iter().filter_map(|&column| row.get(column))).peekable();
    if let Some(&column) =
        after().find(has_words).filter(|_| table.rows.len() > 1 && only_numbers_the_rows(&table.rows, question))
    {
        let (numbers, place) = table.name_of(question);
        let reading = Columns { question: Some(column), ..columns.clone() };
        let doubt = doubt(column, "questions", &format!("name it `Question`, and rename the column {numbers}"));
        return Some(doubt.also(place, "this only numbers the rows").or_read_as([reading, columns.clone()]));
    }
    if !has_answers {
        let first = *after().next()?;
        let answering = |column: Column| Columns { answers: vec![column], ..columns.clone() };
        let others = after().skip(1).take(2).copied().map(answering).chain([columns.clone()]);
        return Some(
            doubt(first, "answers", "name the column of the answers `Answer`")
                .or_read_like(answering(first))
                .or_read_as(others),
        );
    }
    let letter = answers.peek().copied()?;
    let are_letters = answers.all(|answer| answer.value.split(',').all(|one| option_lettered(one.trim()).is_some()));
    let column = *after().next().or(unread.first()).filter(|_| are_letters && columns.options.is_empty())?;
    let doubt = doubt(column, "options", "name the columns of the options `Option A`, `Option B` and so on");
    Some(
        doubt
            .also(letter.span, &format!("{} may stand for an option", quoted(&letter.value)))
            .or_read_like(columns.clone()),
    )
}

/// Places that may be counted from 0 or from 1. `zero` is the first answer that has a 0.
pub(super) fn about_places(table: &Table, zero: Option<Span>) -> Doubt {
    let (name, place) = table.name_of(table.columns.answers[0]);
    let counted = |first| Columns { first_place: Some(first), ..table.columns.clone() };
    let advice = "write each answer as its option's letter or text";
    let doubt = Doubt::new(
        format!("the column {name} may count the options from 0"),
        place,
        "these are places among the options",
        advice,
    );
    match zero {
        Some(zero) => doubt.also(zero, "no option is number 0").or_read_as([counted(0)]),
        None => doubt.or_read_as([counted(0), counted(1)]),
    }
}
