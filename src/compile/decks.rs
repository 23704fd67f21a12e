//! Decks: their cards sorted into kinds, and their uses as dice.

use std::collections::HashMap;

use super::effects::{Call, Outline};
use super::names::{MAX_SUGGESTIONS, Meaning};
use super::placement::{Surroundings, Timing};
use super::{Context, limit_exceeded, no_such, out_of_range};
use crate::diagnostic::{Diagnostic, closest, quoted};
use crate::ir::{Body, Card, CardKind, Deck, DeckId, Die, MAX_CARD_OPTIONS, MAX_DECKS, Part, Site, Template};
use crate::source::{Span, Spanned};
use crate::syntax::spreadsheet::{MAX_CARDS, option_lettered, option_written_as};
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::{self, Amount, Contents, Name, Text, name_key};

impl<'a> Context<'a> {
    /// Must run straight after the effects, so that the outlines of the decks follow theirs.
    pub(super) fn decks(&mut self) -> Vec<Deck> {
        if let Some(deck) = self.names.decks.get(MAX_DECKS) {
            let fault = limit_exceeded(format!("a game may have at most {MAX_DECKS} decks"));
            self.report(fault.label(deck.name.span, "one too many"));
        }
        self.outlines.resize_with(self.outlines.len() + self.names.decks.len(), Outline::default);
        let written = self.names.decks.clone();
        let compile = |(id, deck)| {
            let ((deck, outline), index) = (self.deck(deck), self.outline_of(DeckId(id)));
            self.outlines[index] = outline;
            deck
        };
        (0..).zip(written).map(compile).collect()
    }

    pub(super) fn outline_of(&self, deck: DeckId) -> usize {
        self.names.effects.len() + deck.0 as usize
    }

    fn cards_of(&self, deck: &'a syntax::Deck) -> &'a [Spanned<syntax::Card>] {
        match &deck.contents {
            Contents::Cards(cards) => &cards.value,
            Contents::Spreadsheet(file) => self.layers.sheets.get(&file.path.span).map_or(&[], |sheet| &sheet.cards),
        }
    }

    pub(super) fn first_body_in(&mut self, id: DeckId) -> Option<Span> {
        let cards = self.cards_of(self.names.decks[id.0 as usize]);
        let first = || cards.iter().find_map(|card| acting_body(&card.value)).map(syntax::Body::actions_span);
        *self.names.first_bodies.entry(id).or_insert_with(first)
    }

    pub(super) fn deck(&mut self, written: &'a syntax::Deck) -> (Deck, Outline) {
        let (name, faults) = (&written.name, self.diagnostics.len());
        if let Contents::Spreadsheet(file) = &written.contents {
            let sheet = self.layers.sheets.get(&file.path.span);
            self.diagnostics.extend(sheet.into_iter().flat_map(|sheet| sheet.faults.clone()));
        }
        let (site, put_back) = (Site(name.span), written.put_back);
        let title = written.title.as_ref().map(|title| self.fixed_text(title)).filter(|title| !title.trim().is_empty());
        let mut deck = Deck { name: name.value.clone(), title, put_back, cards: vec![], kinds: vec![], site };
        let mut outline = Outline { span: name.span, is_a_deck: true, ..Outline::default() };
        let (mut kinds, mut total) = (HashMap::new(), 0);
        for Spanned { value: card, span } in self.cards_of(written) {
            let copies = self.card_number(&card.copies, "the copies of a card are 0 or more", i64::MAX).unwrap_or(1);
            total = copies.saturating_add(total);
            if total.max(deck.cards.len() as i64 + 1) > MAX_CARDS as i64 {
                let fault = limit_exceeded("a deck may have at most 10,000 cards, copies included");
                self.report(fault.label(card.copies.as_ref().map_or(card.text.span, |copies| copies.span), "too many"));
                break;
            }
            let value = self.card_number(&card.value, "a card's value is from 0 to 4,294,967,295", u32::MAX.into());
            let (value, body) = (value.unwrap_or(0) as u32, acting_body(card));
            let kind = *kinds.entry((value, body.map(|body| self.wording(body)))).or_insert(deck.kinds.len());
            if kind == deck.kinds.len() {
                let (next, surroundings) = (self.outlines.len(), Surroundings::default());
                outline.calls.extend(body.map(|body| Call { outline: next, span: body.span, depth: 0, surroundings }));
                let body = body.map_or(Body::default(), |body| self.body(body, &[], Timing::Callers));
                deck.kinds.push(CardKind { value, body, copies: 0, example: 0 });
            } else if let Some(body) = body {
                self.only_index(|context| context.body(body, &[], Timing::Callers));
            }
            let alike = &mut deck.kinds[kind];
            alike.example = if alike.copies == 0 { deck.cards.len() as u32 } else { alike.example };
            alike.copies += copies as u32;
            let picture = card.picture.as_ref().and_then(|picture| self.picture(picture));
            let (colour, right) = (card.colour.as_ref().and_then(|name| self.paint(name)), self.right_answers(card));
            let mut lowering = self.lowering(*span, Timing::Callers);
            let mut phrase = |text: &Text| match written.contents {
                Contents::Cards(_) => lowering.phrase(text),
                Contents::Spreadsheet(_) => {
                    lowering.add_phrase(Template(vec![Part::Literal(text.value.clone())]), vec![])
                }
            };
            let (text, options) = (phrase(&card.text), card.options.iter().map(&mut phrase).collect::<Vec<_>>());
            let answers = match right {
                Some(places) => places.into_iter().map(|place| options[place].clone()).collect(),
                None => card.answers.iter().map(phrase).collect(),
            };
            lowering.outline.constructs.into_iter().for_each(|construct| construct.add_to(&mut outline.constructs));
            let (copies, kind, site) = (copies as u32, kind as u32, Site(*span));
            deck.cards.push(Card { text, options, answers, picture, colour, copies, kind, site });
        }
        if total == 0 && self.diagnostics.len() == faults && self.names.decks.len() <= MAX_DECKS {
            let help = match written.contents {
                Contents::Cards(_) => "add one, as in `card \"Tailwind!\": forward 3`",
                Contents::Spreadsheet(_) => "write a card in each row under the header",
            };
            let fault = out_of_range(format!("the deck {} has no card", quoted(&name.value)));
            self.report(fault.label(name.span, "nothing to draw").with_help(help));
        }
        (deck, outline)
    }

    /// The places of the right options, if the card has options.
    fn right_answers(&mut self, card: &syntax::Card) -> Option<Vec<usize>> {
        let all = card.options.first()?.span.to(card.options.last()?.span);
        let (rule, beyond) = ("a card has from two to ten options", card.options.get(MAX_CARD_OPTIONS));
        if let Some(option) = beyond {
            self.report(out_of_range(rule).label(option.span, "one too many").with_help("leave some out"));
            return None;
        }
        if card.options.len() == 1 {
            self.report(out_of_range(rule).label(all, "the only one").with_help("add another, or leave this one out"));
        }
        let place = |answer: &Text| {
            let found = option_written_as(&answer.value, card.options.iter());
            if found.is_none() {
                let texts = || card.options.iter().map(|option| &*option.value);
                let by_letter = option_lettered(&answer.value).and_then(|place| texts().nth(place));
                let meant = by_letter.or_else(|| closest(&answer.value, texts())).map(syntax::quote);
                let fault = out_of_range(format!("the answer {} is none of the options", quoted(&answer.value)));
                let fault = fault.label(answer.span, "not an option").label(all, "the options");
                self.report(fault.suggest(answer.span, meant.as_deref(), "write the text of the right option"));
            }
            found
        };
        Some(card.answers.iter().filter_map(place).collect())
    }

    fn card_number(&mut self, written: &Option<Amount>, rule: &str, most: i64) -> Option<i64> {
        let number = self.amount(written.as_ref()?)?;
        let is_allowed = (0..=most).contains(&number.value);
        if !is_allowed {
            self.report(out_of_range(rule).label(number.span, if number.value < 0 { "below 0" } else { "too large" }));
        }
        is_allowed.then_some(number.value)
    }

    /// What two bodies share if they differ only in their layout, comments and letter case.
    fn wording(&self, body: &syntax::Body) -> Vec<String> {
        let mut words = vec![];
        for action in &body.actions {
            let written = tokens(self.sources.text(action.span)).filter(|token| token.kind != TokenKind::Comment);
            let written = written.map(|token| match token.kind {
                TokenKind::Word => name_key(token.text),
                _ => token.text.replace('\n', ";"),
            });
            for word in written.chain([";".into()]) {
                words.pop_if(|last: &mut String| last == ";" && matches!(&*word, ";" | "}"));
                if word != ";" || words.last().is_none_or(|last| last != "{") {
                    words.push(word);
                }
            }
        }
        words
    }

    /// What is amiss in a spreadsheet depends on whether its deck is asked or thrown. Must run before `deal`.
    pub(super) fn report_spreadsheets(&mut self) {
        for (id, deck) in (0..).map(DeckId).zip(&self.names.decks) {
            let Contents::Spreadsheet(file) = &deck.contents else { continue };
            let (is_asked, is_thrown) =
                (self.names.first_bodies.contains_key(&id), self.dealt.iter().any(|one| one.0 == id));
            let sheet = self.layers.sheets.get(&file.path.span);
            self.diagnostics.extend(sheet.into_iter().flat_map(|sheet| sheet.diagnostics_for(is_asked, is_thrown)));
        }
    }

    /// Gives the dice that are decks their faces. A card that is drawn as dice runs as an `on roll` does.
    pub(super) fn deal(&mut self, decks: &[Deck]) {
        let mut dies = HashMap::new();
        for (id, span) in std::mem::take(&mut self.dealt) {
            dies.entry(id).or_insert_with(|| {
                let mut lowering = self.lowering(span, Timing::BeforeMove);
                lowering.runs(lowering.context.outline_of(id), span);
                let outline = lowering.outline;
                self.outlines.push(outline);
                let kinds = decks[id.0 as usize].kinds.iter();
                Die::Listed(kinds.flat_map(|kind| std::iter::repeat_n(kind.value, kind.copies as usize)).collect())
            });
        }
        for dice in &mut self.tables.dice {
            dice.dice.extend(dice.deck.as_ref().map(|(id, _)| dies[id].clone()));
        }
    }

    pub(super) fn deck_named(&mut self, name: &Name) -> Option<DeckId> {
        let fault = no_such("deck", &name.value);
        let help = format!("declare it, as in `deck {} {{ card \"Tailwind!\": forward 3 }}`", name.value);
        let fault = match self.look_up(&name.value, name.span) {
            Some(Meaning::Deck(id)) => return Some(id),
            Some(Meaning::Broken) => return None,
            Some(other) => fault.label(name.span, format!("this is {}", other.sort())),
            None if self.diagnostics.len() >= MAX_SUGGESTIONS || self.names.only_indexing => {
                fault.label(name.span, "not declared")
            }
            None => {
                let decks = self.names.decks.iter().take(MAX_DECKS).map(|deck| deck.name.value.as_str());
                let (fault, meant) = (fault.label(name.span, "not declared"), closest(&name.value, decks));
                match meant.is_none().then(|| self.advice_for_stray_word(name.span)).flatten() {
                    Some((advice, fixes)) => Diagnostic { fixes, ..fault.with_help(format!("{advice}; or {help}")) },
                    None => fault.suggest(name.span, meant, help),
                }
            }
        };
        self.report(fault);
        None
    }
}

fn acting_body(card: &syntax::Card) -> Option<&syntax::Body> {
    card.body.as_ref().filter(|body| !body.actions.is_empty())
}
