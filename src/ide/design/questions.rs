//! Rows of a spreadsheet, written out as the cards of a deck.

use super::house_rules::AT_A_SNAKE;
use super::manuscript::{at, put};
use super::{Done, Workbench};
use crate::diagnostic::quoted;
use crate::ide::EDITED;
use crate::ir::Deck;
use crate::source::rows::records;
use crate::source::{Source, Span, Spanned};
use crate::syntax::{self, Card, Contents, Statement, name_key, quote, spreadsheet};

impl<'a> Workbench<'a> {
    /// The first deck whose cards neither act nor have values.
    pub(super) fn question_deck(&self) -> Option<&'a Deck> {
        let is_plain =
            |deck: &&Deck| deck.kinds.iter().all(|kind| kind.value == 0 && kind.body.own_actions().next().is_none());
        self.rules.decks.iter().find(is_plain)
    }

    /// A game's first questions are asked at its snakes.
    pub(super) fn add_questions(&mut self, sheet: &str, replace: bool) -> Done {
        let new = pasted_cards(sheet)?;
        let Some(deck) = self.question_deck() else {
            let taken: Vec<String> =
                self.before.declarations().map(|one| name_key(self.before.text(one.span))).collect();
            let mut names = std::iter::once("questions".into()).chain((2..).map(|number| format!("questions{number}")));
            let name = names.find(|name| !taken.contains(name)).expect("there is no end to the names");
            self.text.add(&format!("deck {name} {{\n{new}}}"), |_| false);
            return self.switch_with(Some(&name), AT_A_SNAKE, true);
        };
        let statement = self.before.statement_at(deck.site.span()).expect("a deck has a statement");
        let Statement::Deck(written) = &statement.value else { unreachable!("its name is in it") };
        let old = match &written.contents {
            _ if replace => String::new(),
            Contents::Cards(cards) if statement.span.file == EDITED => {
                let inside = self.text.as_str()[..cards.span.end as usize - 1].trim_end_matches([' ', '\t']);
                let (end, gap) = (at(inside.len()), if inside.ends_with('\n') { "" } else { "\n" });
                self.text.apply([put(Span { end: cards.span.end - 1, ..end }, format!("{gap}{new}"))]);
                return Ok(());
            }
            Contents::Cards(cards) => {
                cards.value.iter().map(|card| format!("  {}\n", self.before.text(card.span))).collect()
            }
            Contents::Spreadsheet(path) => self.cards_in(self.before.source(path.span.file).name(), &path.value),
        };
        let whole = deck_of(written, &(old + &new));
        match statement.span.file {
            EDITED => self.text.apply([put(statement.span, whole)]),
            _ => self.text.add(&whole, |_| false),
        }
        Ok(())
    }

    /// The cards of a spreadsheet that the file named `from` has a deck of.
    pub(super) fn cards_in(&self, from: &str, path: &str) -> String {
        let kept = self.rules.spreadsheets.0.iter().find(|one| one.from == from && one.path == path);
        let (sheet, shown) = spreadsheet::read(EDITED, kept.map_or("", |kept| &kept.text));
        sheet.cards.iter().map(|card| line_of(card, &shown)).collect()
    }
}

pub(super) fn deck_of(deck: &syntax::Deck, cards: &str) -> String {
    format!("deck {}{} {{\n{cards}}}", deck.name.value, if deck.put_back { " put back" } else { "" })
}

fn line_of(Spanned { value: card, .. }: &Spanned<Card>, sheet: &str) -> String {
    // A spreadsheet has no placeholders.
    let literal = |text: &syntax::Text| quote(&text.value.replace('{', "{{").replace('}', "}}"));
    let mut line = format!("  card {}", literal(&card.text));
    line.extend(card.copies.iter().map(|copies| format!(" x {}", copies.value)));
    line.extend(card.value.iter().map(|value| format!(" value {}", value.value)));
    line.extend(card.answers.iter().map(|answer| format!(" answer {}", literal(answer))));
    line.extend(card.body.iter().map(|body| match &sheet[body.span.range()] {
        whole if whole.starts_with(['{', ':']) => format!(" {whole}"),
        actions if body.braced => format!(" {{\n    {actions}\n  }}"),
        action => format!(": {action}"),
    }));
    line + "\n"
}

/// Rows that are pasted seldom come with a header. Without one, each is a question and perhaps its answer.
fn pasted_cards(sheet: &str) -> Done<String> {
    let sheet = Source::new("", sheet);
    let sheet = sheet.text();
    let header = match spreadsheet::has_header(sheet) {
        true => String::new(),
        false => delimiter_of(sheet).map_or("question\n".into(), |one| format!("question{}answer\n", char::from(one))),
    };
    let text = Source::new("", format!("{header}{sheet}"));
    let (read, shown) = spreadsheet::read(EDITED, text.text());
    if let Some(fault) = read.faults.first() {
        let row =
            text.line_of(fault.primary_span().unwrap_or_default().start as usize) + usize::from(header.is_empty());
        let help = if header.is_empty() { fault.help.as_deref() } else { None };
        let help = help.unwrap_or("give a question and its answer in each row, or name the columns in a first row");
        return Err(format!("row {row}: {}; {help}", fault.message.replace("the header", "there are columns")));
    }
    if read.cards.is_empty() {
        return Err("there is no question here; give one in each row, with its answer beside it".into());
    }
    if let Some(doubt) = doubt_about(&read.cards).filter(|_| !header.is_empty()) {
        return Err(format!("{doubt}; or name the columns in a first row, as `question,answer`"));
    }
    Ok(read.cards.iter().map(|card| line_of(card, &shown)).collect())
}

/// Why rows without a header may not be questions, each with its answer beside it.
fn doubt_about(cards: &[Spanned<Card>]) -> Option<String> {
    let most = |test: &dyn Fn(&Card) -> bool| 2 * cards.iter().filter(|card| test(&card.value)).count() > cards.len();
    let (asks, first) = (|text: &syntax::Text| text.value.ends_with('?'), &cards[0].value);
    if most(&|card| !asks(&card.text) && card.answers.iter().any(asks)) {
        Some("the questions seem to be in the second column; put them first, in quotes if they have commas".into())
    } else if most(&|card| card.answers.is_empty() && !asks(&card.text) && card.text.value.contains("? ")) {
        Some("the answers seem to follow their questions in one column; put a comma between them".into())
    } else if first.answers.is_empty() && !asks(&first.text) && most(&|card| !card.answers.is_empty()) {
        Some(format!(
            "{} looks like a title; take it out, or move it down if it is a question",
            quoted(&first.text.value)
        ))
    } else {
        None
    }
}

/// A tab is never part of a question. A comma may be, so it divides only if most rows have one.
fn delimiter_of(sheet: &str) -> Option<u8> {
    let divides = |&delimiter: &u8| {
        let rows = || records(sheet, delimiter).filter(|(_, row)| row.iter().any(|field| !field.trim().is_empty()));
        2 * rows().filter(|(_, row)| row.len() > 1).count() > rows().count()
    };
    if sheet.contains('\t') { Some(b'\t') } else { [b';', b','].into_iter().find(divides) }
}
