//! Decks of cards. Cards that no rule can tell apart are one kind, and only kinds decide how a game goes.

use super::{Body, Paint, Phrase, PictureId, Site};
use crate::language::spaced;

pub(crate) const MAX_DECKS: usize = 256;
/// The options of a card are lettered from A to J.
pub(crate) const MAX_CARD_OPTIONS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DeckId(pub u32);

/// It has at least one card, copies included.
#[derive(Clone, Debug)]
pub(crate) struct Deck {
    pub name: String,
    pub title: Option<String>,
    pub put_back: bool,
    /// As written.
    pub cards: Vec<Card>,
    pub kinds: Vec<CardKind>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct Card {
    /// Its numbers, like those of the options and the answers, are no locals.
    pub text: Phrase,
    /// None, or at least two.
    pub options: Vec<Phrase>,
    /// If there are options, each is the same text as one of them.
    pub answers: Vec<Phrase>,
    pub picture: Option<PictureId>,
    pub colour: Option<Paint>,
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

impl Card {
    /// Its text, its answers and its options.
    pub fn phrases(&self) -> impl Iterator<Item = &Phrase> {
        [&self.text].into_iter().chain(&self.answers).chain(&self.options)
    }
}

impl Deck {
    /// What its cards are called on paper and on screen.
    pub fn shown_name(&self) -> String {
        self.title.clone().unwrap_or_else(|| spaced(&self.name))
    }

    /// Whether what has been drawn can change how the game goes on.
    pub fn runs_down(&self) -> bool {
        !self.put_back && self.kinds.iter().filter(|kind| kind.copies > 0).nth(1).is_some()
    }

    pub fn kind_of(&self, card: usize) -> &CardKind {
        &self.kinds[self.cards[card].kind as usize]
    }
}
