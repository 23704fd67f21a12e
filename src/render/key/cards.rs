//! What the key says of decks, and what the cards themselves say.

use super::KeyWriter;
use super::clauses::ClauseWriter;
use super::outline::Clause;
use super::words::Trigger;
use crate::ir::{Card, CardKind, DeckId, Rules};
use crate::language::say;
use crate::render::icons::Icon;
use crate::render::marks::beginning;

mod faces;
pub(in crate::render) use faces::{CardWords, card_words, known_answers};

/// Of the cards that do the same, no more are named.
const MOST_NAMED: usize = 4;

impl KeyWriter<'_> {
    pub(super) fn cards(&mut self) {
        let (rules, language) = (self.rules, self.words.language);
        for (id, deck) in (0..).map(DeckId).zip(&rules.decks) {
            let count: u32 = deck.kinds.iter().map(|kind| kind.copies).sum();
            let size = say!(self.words, "deck-size", deck = self.words.name(&deck.name), count);
            let used = say!(self.words, if deck.put_back { "deck-put-back" } else { "deck-shuffle" });
            self.add_sentences(Some(Icon::Card), [size, used]);
            let mut cards: Vec<&Card> = deck.cards.iter().filter(|card| card.copies > 0).collect();
            cards.sort_by_key(|card| card.kind);
            for alike in cards.chunk_by(|a, b| a.kind == b.kind) {
                let kind = &deck.kinds[alike[0].kind as usize];
                let (clauses, trigger) = rule(&mut self.writer, rules, id, kind);
                self.take_note(trigger);
                if clauses.is_empty() {
                    continue;
                }
                let named = alike.iter().take(MOST_NAMED);
                let named = named.map(|card| language.quote(beginning(&self.words.phrase(&card.text).0)));
                let others = alike.len().checked_sub(MOST_NAMED + 1);
                let others = others.map(|others| say!(language, "cards-unnamed", count = others + 1));
                let heading =
                    say!(language, "cards-alike", named = language.any_of(named.chain(others)), count = kind.copies);
                let lines = Clause::headed(language, heading, clauses).lines(language).into_iter();
                let entry = self.entries.last_mut().expect("the deck has one");
                entry.lines.extend(lines.map(|line| super::KeyLine { depth: line.depth + 1, ..line }));
            }
        }
    }
}

/// What a card does, and when. There is nothing to say if no card of its deck does anything.
fn rule<'a>(
    writer: &mut ClauseWriter<'a>,
    rules: &'a Rules,
    deck: DeckId,
    kind: &'a CardKind,
) -> (Vec<Clause>, Trigger) {
    let language = rules.settings.language;
    let is_dealt = |id| rules.dice(id).deck.as_ref().is_some_and(|dealt| dealt.0 == deck);
    let is_a_roll = kind.value > 0 && rules.roll_dice().any(is_dealt);
    let trigger = if is_a_roll { Trigger::Roll } else { Trigger::Other };
    let told = writer.body(&kind.body, trigger);
    let clauses = match (is_a_roll, kind.body.actions.is_empty()) {
        (false, true) if rules.deck(deck).kinds.len() == 1 => vec![],
        (false, _) => told,
        (true, true) => vec![Clause::simple(say!(language, "card-moves", count = kind.value))],
        (true, false) => vec![Clause::headed(language, say!(language, "card-is-roll", value = kind.value), told)],
    };
    (clauses, trigger)
}
