//! One card at a time: listing, changing and removing them, and giving them pictures.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::deck_text::{WrittenCard, escaped, head_of, head_span};
use super::questions::is_of_questions;
use super::rule_text::put;
use super::{Editor, Result};
use crate::diagnostic::{count, join, quoted};
use crate::ide::{EDITED, Revision};
use crate::ir::{self, Deck, Picture};
use crate::source::{NoFiles, Span, Spanned, abridged};
use crate::syntax::{Card, Text, answer_key};

const CARDS_LISTED: usize = 50;
/// For the pictures of one list.
const PICTURE_BYTES: usize = 16 << 20;
const MOST_NAMED: usize = 20;

/// What is absent stays as it is. A blank colour or picture is taken away.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CardChange {
    text: Option<String>,
    options: Option<Vec<String>>,
    answers: Option<Vec<String>>,
    colour: Option<String>,
    pub picture: Option<String>,
}

/// Its texts are then shown and changed as the rules have them, and else as players read them.
fn has_placeholders(card: &Card) -> bool {
    let mut texts = [&card.text].into_iter().chain(&card.options).chain(&card.answers);
    texts.any(|text| text.value.replace("{{", "").contains('{'))
}

fn unplaced(value: String) -> Text {
    Spanned { value, span: Span::default() }
}

impl CardChange {
    fn apply(self, card: &mut Card) -> Result {
        let write = if has_placeholders(card) { str::to_string } else { escaped };
        let given = |text: &String| Some(text.trim()).filter(|text| !text.is_empty()).map(String::from);
        let texts = |texts: Vec<String>| texts.iter().filter_map(given).map(|text| unplaced(write(&text))).collect();
        self.text.into_iter().for_each(|text| card.text = unplaced(write(text.trim())));
        self.options.into_iter().for_each(|options| card.options = texts(options));
        self.answers.into_iter().for_each(|answers| card.answers = texts(answers));
        self.picture.into_iter().for_each(|picture| card.picture = given(&picture).map(unplaced));
        if let Some(colour) = self.colour {
            card.colour = super::paint_named(given(&colour))?.map(|paint| unplaced(paint.name().into()));
        }
        if card.text.value.is_empty() {
            // As in a spreadsheet, a picture can ask its question without words.
            card.text.value = card.picture.as_ref().map(|_| "?".into()).ok_or("a card needs a text or a picture")?;
        }
        Ok(())
    }
}

/// Without its folders and its ending, in any case.
fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    answer_key(&name.rsplit_once('.').map_or(name, |(stem, _)| stem).replace(['_', '-'], " "))
}

impl<'a> Editor<'a> {
    fn deck_with_card(&self, deck: Option<&str>, number: usize) -> Result<&'a Deck> {
        let deck = self.deck(deck)?.filter(|deck| (1..=deck.cards.len()).contains(&number));
        deck.ok_or(format!("there is no card {number}"))
    }

    /// Without a number, it is a new card.
    pub(super) fn change_card(
        &mut self,
        deck: Option<&str>,
        number: Option<usize>,
        change: CardChange,
    ) -> Result<String> {
        let Some(number) = number else {
            let mut card = Card::new(unplaced(String::new()));
            change.apply(&mut card)?;
            return self.add_cards(self.deck(deck)?, &[WrittenCard::plain(card)], false);
        };
        let mut card = self.own_cards(self.deck_with_card(deck, number)?)?.value.swap_remove(number - 1);
        let place = head_span(&card);
        change.apply(&mut card.value)?;
        self.text.apply([put(place, head_of(&card.value))]);
        Ok(format!("changed card {number}"))
    }

    /// The deck goes with its last card, and so do the switches that ask it.
    pub(super) fn remove_card(&mut self, deck: Option<&str>, number: usize) -> Result<String> {
        let deck = self.deck_with_card(deck, number)?;
        if deck.cards.len() > 1 {
            let card = self.own_cards(deck)?.value[number - 1].span;
            self.text.apply([self.text.removal(card)]);
            return Ok(format!("took out card {number}"));
        }
        let (statement, _) = self.statement_of(deck);
        if statement.file == EDITED {
            self.text.apply([self.text.removal(statement)]);
            self.stop_asking(&deck.name)?;
        }
        let is_gone = statement.file == EDITED && self.compiled().compiles();
        is_gone
            .then(|| "took out the last card".into())
            .ok_or("a cell or a rule still needs this deck's last card".into())
    }

    /// Each file goes to the cards that name it, or else to those with no picture whose answer or text is its name.
    pub(super) fn give_pictures(&mut self, deck: Option<&str>, files: &BTreeMap<String, String>) -> Result<String> {
        let deck = self.deck(deck)?.ok_or("there are no cards to put the pictures on")?;
        let by_stem: BTreeMap<String, &String> = files.keys().map(|name| (stem(name), name)).collect();
        let file_for = |card: &Card| match &card.picture {
            Some(path) if path.value.starts_with("data:") => None,
            Some(path) => by_stem.get(&stem(&path.value)).copied(),
            None => {
                card.answers.iter().chain([&card.text]).find_map(|text| by_stem.get(&answer_key(&text.value)).copied())
            }
        };
        let wanted: Vec<Option<&String>> = self.cards_of(deck).iter().map(|written| file_for(&written.card)).collect();
        let spare: Vec<_> =
            files.keys().filter(|name| !wanted.contains(&Some(name))).map(|name| quoted(name)).collect();
        let unmatched = format!(
            "no card names {}, or has it as its answer; drop a picture on the card that it is for",
            join(spare.iter().take(MOST_NAMED), "or")
        );
        if spare.len() == files.len() {
            return Err(unmatched);
        }
        self.notes.extend((!spare.is_empty()).then_some(unmatched));
        let edit = |(mut card, name): (Spanned<Card>, &Option<&String>)| {
            let place = head_span(&card);
            card.value.picture = Some(unplaced(files[(*name)?].clone()));
            Some(put(place, head_of(&card.value)))
        };
        let edits: Vec<_> = self.own_cards(deck)?.value.into_iter().zip(&wanted).filter_map(edit).collect();
        let told = format!("gave a picture to {}", count(edits.len(), "card"));
        self.text.apply(edits);
        Ok(told)
    }
}

impl Revision {
    /// The decks, and some cards of one: by default that of the questions. `first` counts from 1.
    pub fn cards(&self, deck: Option<&str>, first: usize) -> Result<Value> {
        let editor = Editor::new(self, &NoFiles)?;
        let (rules, deck) = (editor.rules, editor.deck(deck).unwrap_or_else(|_| editor.question_deck()));
        let written = deck.map(|deck| editor.cards_of(deck)).unwrap_or_default();
        let cards = || written.iter().map(|one| &one.card).zip(deck.iter().flat_map(|deck| &deck.cards));
        let lacking = |(card, compiled): (&Card, &ir::Card)| {
            Some(abridged(&card.picture.as_ref().filter(|_| compiled.picture.is_none())?.value, 80).into_owned())
        };
        let mut room = PICTURE_BYTES;
        let listed = |(number, (card, compiled)): (usize, (&Card, &ir::Card))| {
            let shown = |text: &Text| match has_placeholders(card) {
                true => text.value.clone(),
                false => text.value.replace("{{", "{").replace("}}", "}"),
            };
            let (emoji, uri) = match compiled.picture.map(|id| rules.picture(id)) {
                Some(Picture::Emoji(emoji)) => (Some(emoji), None),
                Some(Picture::Image(image)) => {
                    room = room.saturating_sub(image.bytes.len());
                    (None, Some(if room > 0 { image.data_uri() } else { String::new() }))
                }
                None => (None, None),
            };
            json!({
                "number": number,
                "text": shown(&card.text),
                "options": card.options.iter().map(shown).collect::<Value>(),
                "answers": card.answers.iter().map(shown).collect::<Value>(),
                "colour": compiled.colour.map(|paint| paint.name()),
                "emoji": emoji,
                "uri": uri,
                "lacks": lacking((card, compiled)),
            })
        };
        let about = |deck: &Deck| json!({"name": deck.name, "title": deck.shown_name(), "count": deck.cards.len(), "is_of_questions": is_of_questions(deck)});
        let skipped = first.min(written.len()).saturating_sub(1) / CARDS_LISTED * CARDS_LISTED;
        let lacked: Vec<String> = cards().filter_map(lacking).collect();
        Ok(json!({
            "decks": rules.decks.iter().map(about).collect::<Value>(),
            "deck": deck.map(|deck| &deck.name),
            "cards": (1..).zip(cards()).skip(skipped).take(CARDS_LISTED).map(listed).collect::<Value>(),
            "lacking_count": lacked.len(),
            "lacking": lacked[..lacked.len().min(MOST_NAMED)],
        }))
    }
}
