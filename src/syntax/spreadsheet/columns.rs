//! What each column of a sheet is for, and the lines in braces that say so.

use std::fmt;

use super::Read;
use super::rows::Row;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Spanned;
use crate::syntax::unexpected::syntax;
use crate::syntax::{Column, ColumnUse, SheetLine};

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Columns {
    /// As a spreadsheet numbers them; 0 if it is not given.
    pub first_row: usize,
    pub question: Option<Column>,
    /// If the answer's column is among them, the others are wrong answers, to be mixed with it.
    pub options: Vec<Column>,
    pub answers: Vec<Column>,
    /// The number of the first option, if the answers are known to be places.
    pub first_place: Option<usize>,
    pub picture: Option<Column>,
    pub copies: Option<Column>,
    pub value: Option<Column>,
    pub action: Option<Column>,
}

impl Columns {
    /// Questions in one column and answers in others, from a row on.
    pub fn pair(first: &Row, question: Column, answers: impl IntoIterator<Item = Column>) -> Columns {
        let answers = answers.into_iter().collect();
        Columns { first_row: first.number, question: Some(question), answers, ..Columns::default() }
    }

    pub fn assign(&mut self, purpose: ColumnUse, columns: Vec<Column>) {
        let first = columns.first().copied();
        match purpose {
            ColumnUse::Question | ColumnUse::Text => self.question = first,
            ColumnUse::Options => self.options = columns,
            ColumnUse::Answer => self.answers = columns,
            ColumnUse::Picture => self.picture = first,
            ColumnUse::Copies => self.copies = first,
            ColumnUse::Value => self.value = first,
            ColumnUse::Action => self.action = first,
        }
    }

    fn by_use(&self) -> [(ColumnUse, &[Column]); 7] {
        [
            (ColumnUse::Question, self.question.as_slice()),
            (ColumnUse::Picture, self.picture.as_slice()),
            (ColumnUse::Options, &self.options),
            (ColumnUse::Answer, &self.answers),
            (ColumnUse::Copies, self.copies.as_slice()),
            (ColumnUse::Value, self.value.as_slice()),
            (ColumnUse::Action, self.action.as_slice()),
        ]
    }

    /// Those that are read, from the left.
    pub fn all(&self) -> Vec<Column> {
        let mut all: Vec<Column> = self.by_use().into_iter().flat_map(|(_, columns)| columns).copied().collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    pub fn has_wrong_answers(&self) -> bool {
        self.answers.iter().any(|column| self.options.contains(column))
    }

    pub fn written(lines: &[Spanned<SheetLine>]) -> Read<Columns> {
        let (mut columns, mut seen) = (Columns::default(), vec![]);
        let out_of_range =
            |rule: &str, span, label| Box::new(Diagnostic::new(Code::OutOfRange, rule).label(span, label));
        for Spanned { value: line, span } in lines {
            let keyword = match line {
                SheetLine::Sheet(_) => "sheet",
                SheetLine::FirstRow(_) => "first row",
                SheetLine::Columns(ColumnUse::Text, ..) => "question",
                SheetLine::Columns(purpose, ..) => purpose.name(),
            };
            if let Some(&(_, first)) = seen.iter().find(|(known, _)| *known == keyword) {
                let fault = Diagnostic::new(Code::DuplicateSetting, format!("`{keyword}` is given twice"));
                let help = "keep one; `answer` and `options` take several columns, as in `B, D..F`";
                return Err(Box::new(fault.label(*span, "the second").label(first, "the first").with_help(help)));
            }
            seen.push((keyword, *span));
            match line {
                SheetLine::Sheet(_) => {}
                SheetLine::FirstRow(row) => {
                    let number = usize::try_from(row.value).ok().filter(|&number| number > 0);
                    columns.first_row =
                        number.ok_or_else(|| out_of_range("rows are counted from 1", row.span, "no row"))?;
                }
                SheetLine::Columns(purpose, ranges, first_place) => {
                    let mut listed = vec![];
                    for &Spanned { value: (first, last), span } in ranges {
                        let range = (first.0..=last.unwrap_or(first).0).map(Column);
                        if range.clone().next().is_none() {
                            return Err(out_of_range("a range of columns goes from left to right", span, "backwards"));
                        }
                        if range.clone().any(|column| listed.contains(&column)) {
                            return Err(out_of_range("a column is listed twice", span, "the second time"));
                        }
                        listed.extend(range);
                    }
                    columns.assign(*purpose, listed);
                    match first_place {
                        Some(Spanned { value: place @ (0 | 1), .. }) => columns.first_place = Some(*place as usize),
                        Some(other) => {
                            return Err(out_of_range("places are counted from 0 or 1", other.span, "neither"));
                        }
                        None => {}
                    }
                }
            }
        }
        match seen.iter().find(|(keyword, _)| !["sheet", "first row"].contains(keyword)) {
            Some(&(_, span)) if columns.question.is_none() => {
                let fault =
                    syntax("these lines do not say which column has the questions").label(span, "another column");
                Err(Box::new(fault.with_help("add a line such as `question A`")))
            }
            _ => Ok(columns),
        }
    }
}

/// The lines that go in the braces, with `;` between them.
impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> =
            (self.first_row > 1).then(|| format!("first row {}", self.first_row)).into_iter().collect();
        for (purpose, columns) in self.by_use().into_iter().filter(|(_, columns)| !columns.is_empty()) {
            let run = |run: &[Column]| match run {
                [first, .., last] => format!("{first}..{last}"),
                _ => run[0].to_string(),
            };
            let runs: Vec<String> = columns.chunk_by(|a, b| a.0 + 1 == b.0).map(run).collect();
            let place = self.first_place.filter(|_| purpose == ColumnUse::Answer).map(|place| format!(" from {place}"));
            lines.push(format!("{} {}{}", purpose.name(), runs.join(", "), place.unwrap_or_default()));
        }
        f.write_str(&lines.join("; "))
    }
}
