//! The cards in a spreadsheet, as people save or type it.

mod action;
mod fields;
mod header;

use header::Heading;

use super::unexpected::syntax;
use super::{Amount, Card, Figure, MAX_REPAIRS, Text};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::rows::records;
use crate::source::{FileId, Span, Spanned};

/// One card past the limit is read, so that the limit has a place to point at.
pub(crate) const MAX_CARDS: usize = 10_000;

#[derive(Default)]
pub(crate) struct SheetCards {
    pub cards: Vec<Spanned<Card>>,
    pub named_figures: Vec<Span>,
    pub faults: Vec<Diagnostic>,
    /// The names of the columns that are passed over.
    pub unread_columns: Vec<String>,
}

/// Also gives the text that the spans point into. It has each action as it is meant, without doubled quotes.
pub(crate) fn read(file: FileId, text: &str) -> (SheetCards, String) {
    let mut reader = SheetReader { sheet: SheetCards::default(), shown: text.into(), columns: vec![] };
    if let Err(fault) = reader.rows(Spanned { value: text, span: Span::new(file, 0..text.len()) }) {
        reader.sheet.faults.push(*fault);
    }
    (reader.sheet, reader.shown)
}

/// The option with this text; or else the first that is the same answer.
pub(crate) fn option_written_as(answer: &str, options: &[Text]) -> Option<usize> {
    options.iter().position(|option| option.value == answer).or_else(|| {
        let key = super::answer_key(answer);
        options.iter().position(|option| super::answer_key(&option.value) == key)
    })
}

/// The place of the option that `B`, `b)` or `(B)` stands for.
pub(crate) fn option_lettered(text: &str) -> Option<usize> {
    match text.trim_matches(['(', ')', '.']).to_ascii_uppercase().as_bytes() {
        &[letter @ b'A'..=b'J'] => Some(usize::from(letter - b'A')),
        _ => None,
    }
}

/// The byte where the row that names the columns begins.
pub(crate) fn header_at(text: &str) -> Option<usize> {
    header::find(text).map(|(start, _)| start)
}

struct SheetReader {
    sheet: SheetCards,
    shown: String,
    columns: Vec<Option<Heading>>,
}

impl SheetReader {
    fn rows(&mut self, whole: Spanned<&str>) -> Result<(), Box<Diagnostic>> {
        let (start, delimiter) = header::find(whole.value).ok_or_else(|| no_header(whole))?;
        let mut rows = records(&whole.value[start..], delimiter)
            .filter(|(_, record)| record.iter().any(|field| !field.trim().trim_matches('`').is_empty()))
            .map(|(raw, record)| fields::fields(whole, start + raw.start..start + raw.end, &record, delimiter));
        let header = rows.next().expect("a header has been found")?;
        for field in &header {
            let heading = Heading::named(&field.value);
            if let Some(first) = self.columns.iter().position(|known| known.is_some() && *known == heading) {
                let fault = syntax("two columns have the same use").label(field.span, "the second");
                return Err(Box::new(fault.label(header[first].span, "the first").with_help("rename or remove one")));
            }
            self.columns.push(heading);
            self.sheet
                .unread_columns
                .extend((heading.is_none() && !field.value.is_empty()).then(|| field.value.clone()));
        }
        for row in rows {
            let row = row?;
            let is_the_header = row.iter().map(|field| &field.value).eq(header.iter().map(|field| &field.value));
            if is_the_header && header.len() > 1 {
                continue;
            }
            match self.card(&row) {
                Ok(card) => self.sheet.cards.extend(card),
                Err(fault) => self.sheet.faults.push(*fault),
            }
            if self.sheet.cards.len() + self.sheet.faults.len() > MAX_CARDS {
                break;
            }
        }
        self.refuse_a_total()
    }

    /// A last row that sums the others up would be a card with half the deck's copies.
    fn refuse_a_total(&self) -> Result<(), Box<Diagnostic>> {
        let Some((Spanned { value: last, span }, [_, ..])) = self.sheet.cards.split_last() else { return Ok(()) };
        let word = last.text.value.trim_end_matches(':').to_lowercase();
        let has_numbers = last.copies.is_some() || last.value.is_some();
        if !(matches!(&*word, "total" | "totals" | "sum" | "grand total") && has_numbers && last.body.is_none()) {
            return Ok(());
        }
        let fault = syntax("this row looks like a total, not a card").label(*span, "the last row");
        Err(Box::new(fault.with_help("remove it; or, if it is a card, move it up")))
    }

    /// `None` for a row with nothing in the columns that are read.
    fn card(&mut self, row: &[Text]) -> Result<Option<Spanned<Card>>, Box<Diagnostic>> {
        if let Some(extra) = row.iter().skip(self.columns.len()).find(|field| !field.value.is_empty()) {
            let fault = syntax("this row has more fields than the header").label(extra.span, "in no column");
            return Err(Box::new(fault.with_help("put quotes around a text that has the separator in it")));
        }
        let read = self.columns.iter().zip(row).filter_map(|(&heading, field)| Some((heading?, field)));
        let filled: Vec<(Heading, &Text)> = read.filter(|(_, field)| !field.value.is_empty()).collect();
        let field = |wanted| filled.iter().find(|(heading, _)| *heading == wanted).map(|&(_, field)| field);
        let (Some((_, first)), Some((_, last))) = (filled.first(), filled.last()) else { return Ok(None) };
        let span = first.span.to(last.span);
        let Some(text) = field(Heading::Text).cloned() else {
            let fault = syntax("this card has no text").label(span, "the rest of its row");
            return Err(Box::new(fault.with_help("write its text or question, or empty the row")));
        };
        let body = field(Heading::Action).map(|field| {
            let padding = " ".repeat(field.span.range().len() - field.value.len());
            self.shown.replace_range(field.span.range(), &format!("{}{padding}", field.value));
            let place = Span { end: field.span.start + field.value.len() as u32, ..field.span };
            action::body(&field.value, place, self.sheet.faults.len() < MAX_REPAIRS, &mut self.sheet.named_figures)
        });
        let card = Card {
            copies: field(Heading::Copies).map(whole_number).transpose()?,
            value: field(Heading::Value).map(whole_number).transpose()?,
            answers: field(Heading::Answer).cloned().into_iter().collect(),
            body: body.transpose()?,
            ..Card::new(text)
        };
        Ok(Some(Spanned { value: card, span }))
    }
}

/// A spreadsheet may write 2 as `2.0` or `2,00`. `2,000` could be either of two numbers.
fn whole_number(field: &Text) -> Result<Amount, Box<Diagnostic>> {
    let whole = field.value.rsplit_once(['.', ',']).filter(|(_, fraction)| matches!(*fraction, "0" | "00"));
    let number = whole.map_or(&*field.value, |(whole, _)| whole).parse().map_err(|_| {
        syntax(format!("{} is not a whole number", quoted(&field.value)))
            .label(field.span, "expected digits")
            .with_help("write it in plain digits, as in `2` or `1000`, or leave the field empty")
    })?;
    Ok(Spanned { value: Figure::Digits(number), span: field.span })
}

fn no_header(whole: Spanned<&str>) -> Diagnostic {
    let start = whole.value.len() - whole.value.trim_start().len();
    let first = start..start + whole.value[start..].lines().next().map_or(0, str::len);
    syntax("this spreadsheet has no column named `text` or `question`")
        .label(Span::new(whole.span.file, first), "expected the names of the columns")
        .with_help("begin it with a row such as `question,answer`; `copies`, `value` and `action` may follow")
}
