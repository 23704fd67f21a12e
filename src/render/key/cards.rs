//! The entries on decks and colours.

use super::KeyWriter;
use crate::diagnostic::{count, join};
use crate::ir::{Card, Cell, CellSet, Deck, DeckId, Paint};
use crate::render::icons::Icon;
use crate::render::words::{Moment, Wording, beginning, cells, spaced};

/// Of the cards that do the same, no more are named.
const MOST_NAMED: usize = 4;

impl<'a> KeyWriter<'a> {
    pub(super) fn cards(&mut self) {
        let rules = self.rules;
        let dealt: Vec<DeckId> = rules.roll_dice().filter_map(|id| Some(rules.dice(id).deck.as_ref()?.0)).collect();
        for (id, deck) in (0..).map(DeckId).zip(&rules.decks) {
            let size = count(deck.kinds.iter().map(|kind| kind.copies).sum::<u32>(), "card");
            let used = match deck.put_back {
                true => "Put each back, and shuffle before every draw",
                false => "Shuffle them, and again when all have been drawn",
            };
            self.add(Some(Icon::Card), format!("the “{}” deck has {size}. {used}", spaced(beginning(&deck.name))));
            self.kinds(deck, dealt.contains(&id));
        }
    }

    fn kinds(&mut self, deck: &'a Deck, is_dice: bool) {
        let mut cards: Vec<&Card> = deck.cards.iter().filter(|card| card.copies > 0).collect();
        cards.sort_by_key(|card| card.kind);
        for alike in cards.chunk_by(|a, b| a.kind == b.kind) {
            let kind = &deck.kinds[alike[0].kind as usize];
            let steps = (is_dice && kind.value > 0).then(|| count(kind.value, "cell"));
            let told = match (steps, kind.body.actions.is_empty()) {
                (None, true) if deck.kinds.len() == 1 => continue,
                (None, _) => self.tell(&kind.body, Moment::Other),
                (Some(steps), true) => format!("move {steps}"),
                (Some(_), false) => {
                    format!("this is a roll of {}. First {}", kind.value, self.tell(&kind.body, Moment::Roll))
                }
            };
            let words = Wording::new(self.rules, &kind.body, Moment::Other);
            let named = alike.iter().take(MOST_NAMED).map(|card| format!("“{}”", beginning(&words.phrase(&card.text))));
            let others = (alike.len() > MOST_NAMED).then(|| format!("one of {} more", alike.len() - MOST_NAMED));
            self.add(None, format!("{} ({}): {told}", join(named.chain(others), "or"), count(kind.copies, "card")));
        }
    }

    /// For those who cannot tell the colours apart, or have a board in black and white.
    pub(super) fn colours(&mut self) {
        let rules = self.rules;
        for (paint, name) in Paint::ALL {
            let painted: CellSet = (0..)
                .map(Cell)
                .zip(&rules.paints)
                .filter(|(_, at)| **at == Some(paint))
                .map(|(cell, _)| cell)
                .collect();
            if !painted.is_empty() {
                self.add(None, format!("{name}: {}", cells(&painted, "and")));
            }
        }
        if rules.tables.landmarks.iter().any(|landmark| landmark.is_colour) {
            self.add(None, "if no cell of the colour lies ahead, go to the finish".into());
        }
    }
}
