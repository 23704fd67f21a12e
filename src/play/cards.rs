//! A deck as a player finds it. A card is known by its place as written, from 1.

use serde::Serialize;

use crate::diagnostic::{count, join};
use crate::engine::Pile;
use crate::ir::{Card, DeckId, Paint, Picture, Rules};

/// What a card shows besides its words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct CardLook {
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub emoji: Option<String>,
    /// Any other picture is told by its number, since it may be large and the card drawn many times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<u32>,
}

impl CardLook {
    pub fn of(rules: &Rules, card: &Card) -> CardLook {
        let (emoji, picture) = match card.picture.map(|id| (id, rules.picture(id))) {
            Some((_, Picture::Emoji(emoji))) => (Some(emoji.clone()), None),
            Some((id, Picture::Image(_))) => (None, Some(id.0)),
            None => (None, None),
        };
        CardLook { colour: card.colour.map(Paint::name), emoji, picture }
    }

    /// A card's words, after its emoji if it has one.
    pub fn before(&self, words: &str) -> String {
        self.emoji.as_ref().map_or_else(|| words.into(), |emoji| format!("{emoji} {words}"))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct CardsLeft {
    pub id: DeckId,
    pub deck: String,
    pub title: Option<String>,
    /// For each card as written.
    pub copies: Vec<u32>,
}

impl CardsLeft {
    pub(super) fn of(pile: &Pile) -> CardsLeft {
        let copies = (0..pile.deck.cards.len()).map(|card| pile.copies_left(card)).collect();
        CardsLeft { id: pile.id, deck: pile.deck.name.clone(), title: pile.deck.title.clone(), copies }
    }

    /// Its title, or else its name as it is written.
    pub fn called(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.deck)
    }

    pub fn total(&self) -> u32 {
        self.copies.iter().sum()
    }

    /// Each card that is left, and its copies.
    pub fn places(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (1..).zip(self.copies.iter().copied()).filter(|&(_, copies)| copies > 0)
    }

    /// The place of each copy that is left, from the lowest.
    pub(super) fn each_copy(&self) -> impl Iterator<Item = u32> {
        self.places().flat_map(|(place, copies)| std::iter::repeat_n(place, copies as usize))
    }

    /// Why this card cannot be drawn, if it cannot.
    pub(super) fn objection_to(&self, place: u32) -> Option<String> {
        const MOST_NAMED: usize = 12;
        match (place as usize).checked_sub(1).and_then(|card| self.copies.get(card)) {
            Some(1..) => None,
            Some(0) => {
                let named = self.places().take(MOST_NAMED).map(|(place, _)| place.to_string());
                let others = self.places().count().saturating_sub(MOST_NAMED);
                let left = join(named.chain((others > 0).then(|| format!("{others} more"))), "and");
                Some(format!("no copy of it is left, only of {left}"))
            }
            None => Some(format!("it lists {}, counted from 1", count(self.copies.len(), "card"))),
        }
    }
}
