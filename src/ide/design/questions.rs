//! Rows of a spreadsheet, written out as the cards of a deck.

use super::house_rules::{AT_A_SNAKE, AT_EACH_ROLL};
use super::rule_text::{at, put};
use super::{Editor, Result, pasted};
use crate::ide::EDITED;
use crate::ir::{Deck, JumpKind, Picture, PictureId};
use crate::language::{Language, say};
use crate::source::{Source, Span, Spanned};
use crate::syntax::{self, Card, Contents, Statement, name_key, quote, spreadsheet};

impl<'a> Editor<'a> {
    /// The first deck whose cards neither act nor have values.
    pub(super) fn question_deck(&self) -> Option<&'a Deck> {
        let is_plain =
            |deck: &&Deck| deck.kinds.iter().all(|kind| kind.value == 0 && kind.body.own_actions().next().is_none());
        self.rules.decks.iter().find(is_plain)
    }

    /// A game's first questions are asked at its snakes, or at each roll if it has none.
    pub(super) fn add_questions(&mut self, sheet: &str, replace: bool) -> Result {
        let pasted::Pasted { cards, shown, notes } = pasted::read(sheet)?;
        self.notes = notes;
        let new: String = cards.iter().map(|card| line_of(card, &shown)).collect();
        let Some(deck) = self.question_deck() else {
            let taken: Vec<String> =
                self.before.declarations().map(|one| name_key(self.before.text(one.span))).collect();
            let mut names = std::iter::once("questions".into()).chain((2..).map(|number| format!("questions{number}")));
            let name = names.find(|name| !taken.contains(name)).expect("there is no end to the names");
            let title = quote(&say!(self.rules.settings.language, "deck-of-questions"));
            self.text.add(&format!("deck {name} {title} {{\n{new}}}"), |_| false);
            let has_snakes = self.rules.jumps.iter().any(|jump| jump.kind == JumpKind::Snake);
            return self.switch(Some(&name), if has_snakes { AT_A_SNAKE } else { AT_EACH_ROLL }, true);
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
            Contents::Spreadsheet(written) => {
                self.cards_in(self.before.source(statement.span.file), written, Some(self.before.edited().name()))
            }
        };
        let whole = deck_of(written, &(old + &new));
        match statement.span.file {
            EDITED => self.text.apply([put(statement.span, whole)]),
            _ => self.text.add(&whole, |_| false),
        }
        Ok(())
    }

    /// The cards of a spreadsheet that a file has a deck of. `beside` is as for `Rules::picture_in_words`.
    pub(super) fn cards_in(&self, from: &Source, written: &syntax::Spreadsheet, beside: Option<&str>) -> String {
        let Some(index) = self.before.kept_sheet(from, written) else { return String::new() };
        let kept = &self.before.compiled.files.texts[index];
        let (mut sheet, shown) = spreadsheet::read(EDITED, &kept.text, &kept.form, Some(written));
        // A picture's path was from the sheet's folder.
        for picture in sheet.cards.iter_mut().filter_map(|card| card.value.picture.as_mut()) {
            picture.value = self.moved_picture(&kept.name, &picture.value, beside).unwrap_or(picture.value.clone());
        }
        sheet.cards.iter().map(|card| line_of(card, &shown)).collect()
    }

    /// How another file names the picture that this one names by its path.
    pub(super) fn moved_picture(&self, from: &str, path: &str, beside: Option<&str>) -> Option<String> {
        let bytes = self.rules.files.picture(from, path.trim())?;
        let is_it = |picture: &Picture| matches!(picture, Picture::Image(image) if image.bytes == *bytes);
        Some(self.rules.picture_in_words(PictureId(self.rules.pictures.iter().position(is_it)? as u32), beside))
    }

    /// A deck that has the title which the studio gave it follows the game's language.
    pub(super) fn retitle_questions(&mut self, language: Language) {
        let title = |language: Language| say!(language, "deck-of-questions");
        let edits = self.text.statements().iter().filter_map(|statement| {
            let Statement::Deck(deck) = &statement.value else { return None };
            match &deck.title {
                Some(old) => {
                    Language::all().any(|one| title(one) == old.value).then(|| put(old.span, quote(&title(language))))
                }
                None => (deck.name.value == "questions" && language != Language::ENGLISH)
                    .then(|| put(at(deck.name.span.end as usize), format!(" {}", quote(&title(language))))),
            }
        });
        self.text.apply(edits.collect::<Vec<_>>());
    }
}

pub(super) fn deck_of(deck: &syntax::Deck, cards: &str) -> String {
    let title = deck.title.as_ref().map(|title| format!(" {}", quote(&title.value))).unwrap_or_default();
    format!("deck {}{title}{} {{\n{cards}}}", deck.name.value, if deck.put_back { " put back" } else { "" })
}

fn line_of(Spanned { value: card, .. }: &Spanned<Card>, sheet: &str) -> String {
    // A spreadsheet has no placeholders.
    let literal = |text: &syntax::Text| quote(&text.value.replace('{', "{{").replace('}', "}}"));
    let mut line = format!("  card {}", literal(&card.text));
    line.extend(card.copies.iter().map(|copies| format!(" x {}", copies.value)));
    line.extend(card.value.iter().map(|value| format!(" value {}", value.value)));
    for (keyword, texts) in [("options", &card.options), ("answer", &card.answers)] {
        line.extend(
            (!texts.is_empty())
                .then(|| format!(" {keyword} {}", texts.iter().map(literal).collect::<Vec<_>>().join(", "))),
        );
    }
    line.extend(card.picture.iter().map(|picture| format!(" picture {}", quote(&picture.value))));
    line.extend(card.body.iter().map(|body| match &sheet[body.span.range()] {
        whole if whole.starts_with(['{', ':']) => format!(" {whole}"),
        actions if body.braced => format!(" {{\n    {actions}\n  }}"),
        action => format!(": {action}"),
    }));
    line + "\n"
}
