//! What the key says of decks, and what the cards themselves say.

use std::collections::HashMap;

use super::KeyWriter;
use super::clauses::ClauseWriter;
use super::consequences::Consequences;
use super::outline::{Clause, ClauseKind};
use super::words::Trigger;
use crate::ir::{Card, CardKind, DeckId, Rules};
use crate::language::{Language, say};
use crate::render::icons::Icon;
use crate::render::marks::beginning;

mod colours;
mod faces;
mod unfold;

pub(in crate::render) use colours::Colours;
pub(in crate::render) use faces::{CardWords, card_words, letter, other_answers};

/// Of the cards that do the same, no more are named.
const MOST_NAMED: usize = 8;

/// Cards of which the key says one thing.
struct Alike<'a> {
    cards: Vec<&'a Card>,
    clauses: Vec<Clause>,
    /// How many cells of their colour they lead on, if they do nothing else.
    colour_steps: Option<usize>,
}

impl<'a> KeyWriter<'a> {
    pub(super) fn cards(&mut self) {
        (0..self.rules.decks.len() as u32).for_each(|id| self.deck(DeckId(id)));
    }

    pub(super) fn deck(&mut self, id: DeckId) {
        let (deck, language) = (self.rules.deck(id), self.words.language);
        let count: u32 = deck.kinds.iter().map(|kind| kind.copies).sum();
        let size = say!(self.words, "deck-size", deck = self.words.deck(id), count);
        let used = say!(self.words, if deck.put_back { "deck-put-back" } else { "deck-shuffle" });
        self.add_sentences(Some(Icon::Card), [size, used]);
        for Alike { cards, clauses, .. } in likened(self.groups(id), language) {
            let others = (cards.len() > MOST_NAMED + 1).then(|| cards.len() - MOST_NAMED);
            let named = cards[..cards.len() - others.unwrap_or(0)].iter();
            let named = named.map(|card| language.quote(beginning(&self.words.phrase(&card.text).0)));
            let named = language.any_of(named.chain(others.map(|count| say!(language, "cards-unnamed", count))));
            let count: u32 = cards.iter().map(|card| card.copies).sum();
            let lines = Clause::headed(language, say!(language, "cards-alike", named, count), clauses).lines(language);
            let entry = self.entries.last_mut().expect("the deck has one");
            entry.lines.extend(lines.into_iter().map(|line| super::KeyLine { depth: line.depth + 1, ..line }));
        }
    }

    /// The cards that do something, by the words for that.
    fn groups(&mut self, id: DeckId) -> Vec<Alike<'a>> {
        let (rules, deck) = (self.rules, self.rules.deck(id));
        let mut cards: Vec<&Card> = deck.cards.iter().filter(|card| card.copies > 0).collect();
        cards.sort_by_key(|card| card.kind);
        let (mut groups, mut places) = (Vec::<Alike>::new(), HashMap::new());
        for cards in cards.chunk_by(|a, b| a.kind == b.kind) {
            let kind = &deck.kinds[cards[0].kind as usize];
            let colours = Colours::of(rules, kind);
            let (clauses, trigger) = rule(&mut self.writer, rules, id, kind, &colours);
            self.take_note(trigger);
            if clauses.is_empty() {
                continue;
            }
            let steps = Some(colours.paints.len()).filter(|_| colours.say_it_all && trigger == Trigger::Other);
            let place = *places.entry(clauses.clone()).or_insert_with(|| {
                groups.push(Alike { cards: vec![], clauses, colour_steps: steps });
                groups.len() - 1
            });
            groups[place].cards.extend(cards);
            if cards.iter().any(|card| card.colour.is_some_and(|own| Some(&own) != colours.paints.first())) {
                groups[place].colour_steps = None;
            }
        }
        groups
    }
}

/// Of three or more groups that differ only in colour, the first is told and the others follow it as one.
fn likened(mut groups: Vec<Alike>, language: Language) -> Vec<Alike> {
    for steps in (1..=colours::FURTHEST_NAMED).map(Some) {
        let like: Vec<usize> = (0..groups.len()).filter(|&place| groups[place].colour_steps == steps).collect();
        if let [first, _, _, ..] = like[..] {
            let cards =
                groups.extract_if(first + 1.., |group| group.colour_steps == steps).flat_map(|group| group.cards);
            let (cards, clauses) = (cards.collect(), vec![Clause::simple(say!(language, "cards-likewise"))]);
            groups.insert(first + 1, Alike { cards, clauses, colour_steps: None });
        }
    }
    groups
}

/// What a card does, and when. There is nothing to say if no card of its deck does anything.
fn rule<'a>(
    writer: &mut ClauseWriter<'a>,
    rules: &'a Rules,
    deck: DeckId,
    kind: &'a CardKind,
    colours: &Colours,
) -> (Vec<Clause>, Trigger) {
    let language = rules.settings.language;
    let is_dealt = |id| rules.dice(id).deck.as_ref().is_some_and(|dealt| dealt.0 == deck);
    let is_a_roll = kind.value > 0 && rules.roll_dice().any(is_dealt);
    let trigger = if is_a_roll { Trigger::Roll } else { Trigger::Other };
    if colours.say_it_all && !is_a_roll {
        writer.consequences = Consequences { moves: true, moves_outright: true, ..Consequences::default() };
        let (count, colour) = (colours.paints.len(), colours.paints[0].name_in(language));
        return (vec![Clause::new(say!(language, "go-to-colour", count, colour), ClauseKind::Move)], trigger);
    }
    let told = writer.body(&kind.body, trigger);
    let clauses = match (is_a_roll, kind.body.actions.is_empty()) {
        (false, true) if rules.deck(deck).kinds.len() == 1 => vec![],
        (false, _) => told,
        (true, true) => vec![Clause::simple(say!(language, "card-moves", count = kind.value))],
        (true, false) => vec![Clause::headed(language, say!(language, "card-is-roll", value = kind.value), told)],
    };
    (clauses, trigger)
}
