//! Questions as people paste or type them. They are read as a file is, and what is amiss is said in a sentence.

use serde_json::{Value, json};

use super::Result;
use crate::source::{Source, Spanned, abridged};
use crate::syntax::spreadsheet::survey::{Reading, Remark, Separator, Survey, survey};
use crate::syntax::{Card, Column};

const MOST_NOTES: usize = 10;
/// So much of a sheet is shown.
const ROWS: usize = 100;
const COLUMNS: usize = 52;
const FIELD_BYTES: usize = 200;

pub(crate) struct Pasted {
    survey: Survey,
}

fn in_words(Remark { row, message, .. }: &Remark) -> String {
    row.map_or(message.clone(), |row| format!("row {row}: {message}"))
}

fn with_help(remark: &Remark) -> String {
    if remark.help.is_empty() { in_words(remark) } else { format!("{}; {}", in_words(remark), remark.help) }
}

impl Pasted {
    /// What is not given is worked out from the sheet.
    pub fn new(sheet: &str, separator: Option<Separator>, reading: Option<Reading>) -> Pasted {
        let is_told = reading.is_some();
        let mut survey = survey(Source::new("", sheet).text(), separator, reading);
        let remark = |message: &str, help: &str| Some(Remark { row: None, message: message.into(), help: help.into() });
        let runs_on = |card: &&Spanned<Card>| {
            let Card { text, answers, options, .. } = &card.value;
            answers.is_empty() && options.is_empty() && !text.value.ends_with('?') && text.value.contains("? ")
        };
        if survey.fault.is_none() && survey.cards.is_empty() {
            survey.fault = remark("there is no question here", "give one in each row, with its answer beside it");
        } else if !is_told && 2 * survey.cards.iter().filter(runs_on).count() > survey.cards.len() {
            let message = "the answers seem to follow their questions in one column";
            survey.doubt = survey.doubt.or(remark(message, "put each in a column of its own"));
        }
        Pasted { survey }
    }

    /// The top of the sheet, how it is read, and what comes of that.
    pub fn table(&self) -> Value {
        let Survey { rows, reading, doubt, fault, cards, .. } = &self.survey;
        let width = rows.iter().filter_map(|(_, fields)| fields.last()).map(|(column, _)| column.0 + 1).max();
        let row = |(number, fields): &(usize, Vec<(Column, String)>)| {
            let mut texts = vec![Default::default(); width.unwrap_or(0).min(COLUMNS)];
            for (Column(column), text) in fields.iter().filter(|(column, _)| column.0 < COLUMNS) {
                texts[*column] = abridged(text, FIELD_BYTES);
            }
            json!({"number": number, "fields": texts})
        };
        let texts =
            |texts: &[Spanned<String>]| texts.iter().map(|text| abridged(&text.value, FIELD_BYTES)).collect::<Value>();
        let example = cards.first().map(|Spanned { value: card, .. }| {
            json!({"text": abridged(&card.text.value, FIELD_BYTES), "options": texts(&card.options), "answers": texts(&card.answers)})
        });
        json!({
            "rows": rows.iter().take(ROWS).map(row).collect::<Value>(),
            "row_count": rows.len(),
            "columns": reading,
            "doubt": doubt.as_ref().map(in_words),
            "fault": fault.as_ref().map(with_help),
            "notes": self.notes(),
            "card_count": cards.len(),
            "example": example,
        })
    }

    /// What was left out, or looks ruined.
    pub(super) fn notes(&self) -> Vec<String> {
        self.survey.warnings.iter().take(MOST_NOTES).map(with_help).collect()
    }

    /// Also gives the text that their spans point into. A guess is refused.
    pub(super) fn into_cards(self) -> Result<(Vec<Card>, String)> {
        let Survey { doubt, fault, cards, shown, .. } = self.survey;
        doubt
            .or(fault)
            .map_or(Ok((cards.into_iter().map(|card| card.value).collect(), shown)), |why| Err(with_help(&why)))
    }
}
