//! Makes a card of each row.

use super::columns::Columns;
use super::doubts::{self, Doubt};
use super::options::{self, Naming};
use super::rows::Row;
use super::{MAX_CARDS, Read, SheetCards, Table, action};
use crate::diagnostic::quoted;
use crate::source::Spanned;
use crate::syntax::unexpected::syntax;
use crate::syntax::{Amount, Card, Column, Figure, MAX_REPAIRS, Spreadsheet, Text};

pub(super) struct CardReader<'a> {
    pub table: &'a Table,
    pub written: Option<&'a Spreadsheet>,
    pub sheet: &'a mut SheetCards,
    /// The sheet's text, in which each action is put as it is meant.
    pub shown: &'a mut String,
}

impl CardReader<'_> {
    pub fn read(&mut self) {
        let Table { rows, columns, has_an_index, .. } = self.table;
        let naming = if columns.has_wrong_answers() { Naming::Texts } else { Naming::of(rows, columns, *has_an_index) };
        let answers = || rows.iter().flat_map(|row| options::answers(row, columns));
        let zero = answers().find(|answer| options::items(&answer.value).any(|item| item == "0")).map(|zero| zero.span);
        let is_said = self.table.is_by_letter && columns.first_place.is_some();
        let naming = match naming {
            Naming::Places(first) if !is_said && (zero.is_some() || *has_an_index && answers().next().is_some()) => {
                self.sheet.if_asked.push(doubts::about_places(self.table, zero).diagnostic(self.table, self.written));
                Naming::Places(if zero.is_some() { 0 } else { first })
            }
            other => other,
        };
        let read = columns.all();
        for row in rows {
            match self.card(row, &read, naming) {
                Ok(card) => self.sheet.cards.extend(card),
                Err(fault) => self.sheet.faults.push(*fault),
            }
            if self.sheet.cards.len() + self.sheet.faults.len() > MAX_CARDS {
                break;
            }
        }
        if !self.sheet.unless_only_asked.is_empty() {
            self.sheet.cards.iter_mut().for_each(|card| card.value.value = None);
        }
        self.refuse_a_total();
    }

    /// A last row that sums the others up would be a card with half the deck's copies.
    fn refuse_a_total(&mut self) {
        let Some((Spanned { value: last, span }, [_, ..])) = self.sheet.cards.split_last() else { return };
        let word = last.text.value.trim_end_matches(':').to_lowercase();
        let has_numbers = last.copies.is_some() || last.value.is_some();
        if matches!(&*word, "total" | "totals" | "sum" | "grand total") && has_numbers && last.body.is_none() {
            let fault = syntax("this row looks like a total, not a card").label(*span, "the last row");
            self.sheet.faults.push(fault.with_help("remove it; or, if it is a card, move it up"));
        }
    }

    /// `None` for a row with nothing in the columns that are read.
    fn card(&mut self, row: &Row, read: &[Column], naming: Naming) -> Read<Option<Spanned<Card>>> {
        let columns = &self.table.columns;
        if let Some(header) = &self.table.header
            && let Some((_, extra)) = row.fields.iter().find(|(column, _)| column.0 >= header.width)
        {
            let fault = syntax("this row has more fields than the header").label(extra.span, "in no column");
            let help = "if it is one more answer, name the columns `Answer 1` and `Answer 2`; if the separator is part \
                        of a text, put quotes around that text";
            return Err(Box::new(fault.with_help(help)));
        }
        let mut filled =
            row.fields.iter().filter(|(column, _)| read.binary_search(column).is_ok()).map(|field| field.1.span);
        let Some(first) = filled.next() else { return Ok(None) };
        let (span, field) = (first.to(filled.next_back().unwrap_or(first)), |column: Option<Column>| row.get(column?));
        // A picture can ask its question without words.
        let wordless = field(columns.picture).map(|picture| Spanned { value: "?".into(), span: picture.span });
        let Some(text) = field(columns.question).cloned().or(wordless) else {
            let fault = syntax("this card has no text").label(span, "the rest of its row");
            return Err(Box::new(fault.with_help("write its text or question, or empty the row")));
        };
        let mut card = Card::new(text);
        self.fill_in_answers(&mut card, row, naming)?;
        card.picture = field(columns.picture).cloned();
        card.copies = field(columns.copies).map(whole_number).transpose()?;
        let value = field(columns.value).map(whole_number).transpose();
        card.value = value.map_err(|fault| self.sheet.unless_only_asked.push(*fault)).unwrap_or_default();
        if let Some(field) = field(columns.action) {
            let padding = " ".repeat(field.span.range().len() - field.value.len());
            self.shown.replace_range(field.span.range(), &format!("{}{padding}", field.value));
            let place = crate::source::Span { end: field.span.start + field.value.len() as u32, ..field.span };
            let gets_advice = self.sheet.faults.len() < MAX_REPAIRS;
            card.body = Some(action::body(&field.value, place, gets_advice, &mut self.sheet.named_figures)?);
        }
        Ok(Some(Spanned { value: card, span }))
    }

    fn fill_in_answers(&self, card: &mut Card, row: &Row, naming: Naming) -> Read<()> {
        let columns = &self.table.columns;
        card.options = options::options(row, columns).cloned().collect();
        card.answers = columns.answers.iter().filter_map(|&column| row.get(column)).cloned().collect();
        if columns.has_wrong_answers() {
            if card.answers.is_empty() && !card.options.is_empty() {
                let fault = syntax("this card has wrong answers, but no right one").label(row.span(), "this row");
                return Err(Box::new(fault.with_help("write its right answer, or empty the row")));
            }
            if card.options.len() == card.answers.len() {
                card.options.clear();
            }
            options::mix(&card.text.value, &mut card.options);
        } else if card.options.len() == 1 && card.answers.is_empty() {
            // Quiz tools keep an answer that is to be typed as the only option.
            card.answers = std::mem::take(&mut card.options);
        } else if !card.options.is_empty() {
            let meant =
                |answer: &Text| naming.meant(answer, row, columns).ok_or_else(|| self.misfit(answer, row, naming));
            let meant: Vec<Vec<&Text>> = card.answers.iter().map(meant).collect::<Read<_>>()?;
            card.answers = meant.concat().into_iter().cloned().collect();
        }
        Ok(())
    }

    /// A template may have a row of instructions under its header. If no answer fits, the columns may be no options.
    fn misfit(&self, answer: &Text, row: &Row, naming: Naming) -> Box<crate::diagnostic::Diagnostic> {
        let message = format!("the answer {} is not {}", quoted(&answer.value), naming.in_words());
        let advice = "write all the answers one way: as the options' texts, as letters, or as places";
        let Table { rows, columns, .. } = self.table;
        let is_first = rows[0].number == row.number;
        let instructs = is_first && rows.len() > 1 && naming != Naming::Texts && answer.value.contains(' ');
        let none_fits = || rows.iter().all(|row| !options::answers_fit(std::slice::from_ref(row), columns));
        let later = match instructs {
            true => Some(Columns { first_row: row.number + 1, ..columns.clone() }),
            false => {
                (is_first && none_fits()).then(|| Columns { options: vec![], first_place: None, ..columns.clone() })
            }
        };
        let doubt = Doubt::new(message, answer.span, "fits none of this row's options", advice).or_read_as(later);
        Box::new(doubt.diagnostic(self.table, self.written))
    }
}

/// A spreadsheet may write 2 as `2.0` or `2,00`. `2,000` could be either of two numbers.
fn whole_number(field: &Text) -> Read<Amount> {
    let whole = field.value.rsplit_once(['.', ',']).filter(|(_, fraction)| matches!(*fraction, "0" | "00"));
    let number = whole.map_or(&*field.value, |(whole, _)| whole).parse().map_err(|_| {
        syntax(format!("{} is not a whole number", quoted(&field.value)))
            .label(field.span, "expected digits")
            .with_help("write it in plain digits, as in `2` or `1000`, or leave the field empty")
    })?;
    Ok(Spanned { value: Figure::Digits(number), span: field.span })
}
