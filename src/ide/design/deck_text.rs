//! Decks and cards as text, and making a deck the file's own so that its cards can be changed.

use super::rule_text::put;
use super::{Editor, Result};
use crate::ide::EDITED;
use crate::ir::{Deck, Picture, PictureId};
use crate::source::{Source, Span, Spanned};
use crate::syntax::{self, Card, Contents, Statement, name_key, quote, spreadsheet};

/// A card as a rule file has it.
pub(super) struct WrittenCard {
    pub card: Card,
    /// Empty, or with the blank or colon before it.
    body: String,
}

/// For a text that has no placeholders, such as a spreadsheet's.
pub(super) fn escaped(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

/// All of a card but its body.
pub(super) fn head_of(card: &Card) -> String {
    let mut head = format!("card {}", quote(&card.text.value));
    head.extend(card.copies.iter().map(|copies| format!(" x {}", copies.value)));
    head.extend(card.value.iter().map(|value| format!(" value {}", value.value)));
    for (keyword, texts) in [("options", &card.options), ("answer", &card.answers)] {
        let texts: Vec<String> = texts.iter().map(|text| quote(&text.value)).collect();
        head.extend((!texts.is_empty()).then(|| format!(" {keyword} {}", texts.join(", "))));
    }
    head.extend(card.colour.iter().map(|colour| format!(" colour {}", colour.value)));
    head.extend(card.picture.iter().map(|picture| format!(" picture {}", quote(&picture.value))));
    head
}

/// Where [`head_of`] stands.
pub(super) fn head_span(Spanned { value: card, span }: &Spanned<Card>) -> Span {
    let texts =
        [&card.text].into_iter().chain(&card.options).chain(&card.answers).chain(&card.picture).chain(&card.colour);
    let ends =
        texts.map(|text| text.span.end).chain(card.copies.iter().chain(&card.value).map(|amount| amount.span.end));
    Span { end: ends.max().unwrap_or(span.end), ..*span }
}

impl WrittenCard {
    pub fn plain(card: Card) -> WrittenCard {
        WrittenCard { card, body: String::new() }
    }

    /// `sheet` is the text that its spans point into.
    pub fn from_sheet(mut card: Card, sheet: &str) -> WrittenCard {
        for text in [&mut card.text].into_iter().chain(&mut card.options).chain(&mut card.answers) {
            text.value = escaped(&text.value);
        }
        let body = card.body.as_ref().map(|body| match &sheet[body.span.range()] {
            whole if whole.starts_with(['{', ':']) => format!(" {whole}"),
            actions if body.braced => format!(" {{\n    {actions}\n  }}"),
            action => format!(": {action}"),
        });
        WrittenCard { card, body: body.unwrap_or_default() }
    }
}

pub(super) fn lines_of(cards: &[WrittenCard]) -> String {
    cards.iter().map(|WrittenCard { card, body }| format!("  {}{body}\n", head_of(card))).collect()
}

pub(super) fn deck_of(deck: &syntax::Deck, cards: &[WrittenCard]) -> String {
    let title = deck.title.as_ref().map(|title| format!(" {}", quote(&title.value))).unwrap_or_default();
    format!("deck {}{title}{} {{\n{}}}", deck.name.value, if deck.put_back { " put back" } else { "" }, lines_of(cards))
}

/// The cards of a statement that lists them, with spans in `text`.
fn parse_cards(text: &str, deck: &str) -> Option<Spanned<Vec<Spanned<Card>>>> {
    syntax::parse(EDITED, text, &mut vec![]).statements.into_iter().find_map(|statement| {
        let Statement::Deck(written) = statement.value else { return None };
        let Contents::Cards(cards) = written.contents else { return None };
        (name_key(&written.name.value) == name_key(deck)).then_some(cards)
    })
}

impl<'a> Editor<'a> {
    pub(super) fn statement_of(&self, deck: &Deck) -> (Span, &'a syntax::Deck) {
        let statement = self.before.statement_at(deck.site.span()).expect("a deck has a statement");
        let Statement::Deck(written) = &statement.value else { unreachable!("its name is in it") };
        (statement.span, written)
    }

    /// As they would stand in the edited file.
    pub(super) fn cards_of(&self, deck: &Deck) -> Vec<WrittenCard> {
        let ((span, written), beside) = (self.statement_of(deck), Some(self.before.edited().name()));
        let from = self.before.source(span.file);
        if let Contents::Spreadsheet(sheet) = &written.contents {
            return self.cards_in(from, sheet, beside);
        }
        let text = self.before.text(span);
        let written = |one: Spanned<Card>| {
            let body = text[head_span(&one).end as usize..one.span.end as usize].trim_end().into();
            WrittenCard { card: one.value, body }
        };
        let mut cards: Vec<_> =
            parse_cards(text, &deck.name).into_iter().flat_map(|all| all.value).map(written).collect();
        if span.file != EDITED {
            self.move_pictures(&mut cards, from.name(), beside);
        }
        cards
    }

    /// The cards of a spreadsheet that a file has a deck of. `beside` is as for `Rules::picture_in_words`.
    pub(super) fn cards_in(
        &self,
        from: &Source,
        written: &syntax::Spreadsheet,
        beside: Option<&str>,
    ) -> Vec<WrittenCard> {
        let Some(index) = self.before.kept_sheet(from, written) else { return vec![] };
        let kept = &self.before.compiled.files.texts[index];
        let (sheet, shown) = spreadsheet::read(EDITED, &kept.text, &kept.form, Some(written));
        let mut cards: Vec<_> =
            sheet.cards.into_iter().map(|card| WrittenCard::from_sheet(card.value, &shown)).collect();
        self.move_pictures(&mut cards, &kept.name, beside);
        cards
    }

    fn move_pictures(&self, cards: &mut [WrittenCard], from: &str, beside: Option<&str>) {
        for picture in cards.iter_mut().filter_map(|written| written.card.picture.as_mut()) {
            if let Some(moved) = self.moved_picture(from, &picture.value, beside) {
                picture.value = moved;
            }
        }
    }

    /// How another file names the picture that this one names by its path.
    pub(super) fn moved_picture(&self, from: &str, path: &str, beside: Option<&str>) -> Option<String> {
        let bytes = self.rules.files.picture(from, path.trim())?;
        let is_it = |picture: &Picture| matches!(picture, Picture::Image(image) if image.bytes == *bytes);
        Some(self.rules.picture_in_words(PictureId(self.rules.pictures.iter().position(is_it)? as u32), beside))
    }

    /// Writes the deck into the file, with these cards.
    pub(super) fn write_deck(&mut self, deck: &Deck, cards: &[WrittenCard]) {
        let (span, written) = self.statement_of(deck);
        if let Contents::Spreadsheet(sheet) = &written.contents {
            self.notes.push(format!("the cards are now in the rules, which no longer read {}", sheet.path.value));
        }
        match span.file {
            EDITED => self.text.apply([put(span, deck_of(written, cards))]),
            _ => self.text.add(&deck_of(written, cards), |_| false),
        }
    }

    /// The deck's cards in the edited text, where they are first written if a base or a spreadsheet has them.
    pub(super) fn own_cards(&mut self, deck: &Deck) -> Result<Spanned<Vec<Spanned<Card>>>> {
        let (span, written) = self.statement_of(deck);
        if span.file != EDITED || matches!(written.contents, Contents::Spreadsheet(_)) {
            self.write_deck(deck, &self.cards_of(deck));
        }
        parse_cards(self.text.as_str(), &deck.name).ok_or("these cards cannot be written into the rules".into())
    }
}
