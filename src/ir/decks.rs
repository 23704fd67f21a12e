//! Decks of cards. Cards that no rule can tell apart are one kind, and only kinds decide how a game goes.

use super::{Body, Phrase, Site};

pub(crate) const MAX_DECKS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DeckId(pub u32);

/// It has at least one card, copies included.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub name: String,
    pub put_back: bool,
    /// As written.
    pub cards: Vec<Card>,
    pub kinds: Vec<CardKind>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    /// Its numbers, like those of the answers, are no locals.
    pub text: Phrase,
    pub answers: Vec<Phrase>,
    pub copies: u32,
    /// An index into `Deck::kinds`.
    pub kind: u32,
    pub site: Site,
}

/// The cards that have one value and one body.
#[derive(Clone, Debug)]
pub(crate) struct CardKind {
    pub value: u32,
    pub body: Body,
    /// Of all its cards together.
    pub copies: u32,
    /// The index of its first card that has copies, if any has.
    pub example: u32,
}

impl Deck {
    /// Whether what has been drawn can change how the game goes on.
    pub fn runs_down(&self) -> bool {
        !self.put_back && self.kinds.iter().filter(|kind| kind.copies > 0).nth(1).is_some()
    }

    pub fn kind_of(&self, card: usize) -> &CardKind {
        &self.kinds[self.cards[card].kind as usize]
    }
}
