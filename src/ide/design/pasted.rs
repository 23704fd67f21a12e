//! Questions as people paste or type them. They are read as a file is, and what is amiss is said in a sentence.

use super::Result;
use crate::diagnostic::Diagnostic;
use crate::ide::EDITED;
use crate::source::{SheetForm, Source, Spanned};
use crate::syntax::{Card, spreadsheet};

const MOST_NOTES: usize = 10;

pub(super) struct Pasted {
    pub cards: Vec<Spanned<Card>>,
    /// The text that their spans point into.
    pub shown: String,
    /// What was left out, or looks ruined.
    pub notes: Vec<String>,
}

pub(super) fn read(sheet: &str) -> Result<Pasted> {
    let sheet = Source::new("", sheet);
    let (read, shown) = spreadsheet::read(EDITED, sheet.text(), &SheetForm::Text, None);
    let in_words = |found: &Diagnostic| {
        let line = sheet.line_of(found.primary_span().unwrap_or_default().start as usize) + 1;
        format!("line {line}: {}; {}", found.message, found.help.as_deref().unwrap_or_default())
    };
    let (warnings, faults): (Vec<_>, Vec<_>) =
        read.diagnostics_for(true, false).into_iter().partition(|found| found.code.lint_level().is_some());
    if let Some(fault) = read.faults.iter().chain(&faults).next() {
        return Err(in_words(fault));
    }
    let runs_on = |card: &&Spanned<Card>| {
        let Card { text, answers, options, .. } = &card.value;
        answers.is_empty() && options.is_empty() && !text.value.ends_with('?') && text.value.contains("? ")
    };
    match read.cards.len() {
        0 => Err("there is no question here; give one in each row, with its answer beside it".into()),
        all if 2 * read.cards.iter().filter(runs_on).count() > all => {
            Err("the answers seem to follow their questions in one column; put a comma between them".into())
        }
        _ => Ok(Pasted { cards: read.cards, shown, notes: warnings.iter().take(MOST_NOTES).map(in_words).collect() }),
    }
}
