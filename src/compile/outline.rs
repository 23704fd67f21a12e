//! What `actions` notes about a body for `effects` to judge, once all bodies are known.

use super::placement::{Deed, Surroundings};
use crate::source::Span;

/// One body, reduced to what calling it entails.
#[derive(Default)]
pub(super) struct Outline {
    pub span: Span,
    /// Calls are not counted.
    pub actions: u64,
    /// The deepest nesting of blocks.
    pub depth: usize,
    pub deeds: FirstDeeds,
    pub calls: Vec<Call>,
    /// It is a deck's: its calls are its cards, of which one runs.
    pub is_a_deck: bool,
}

pub(super) struct Call {
    /// The outlines of the effects come first, by id, and then those of the decks.
    pub outline: usize,
    pub span: Span,
    pub depth: usize,
    pub surroundings: Surroundings,
}

/// For each demand, the first deed that makes it of whoever runs an effect.
#[derive(Clone, Default)]
pub(super) struct FirstDeeds(pub Vec<Deed>);

impl FirstDeeds {
    pub fn add(&mut self, deed: Deed) {
        if self.0.iter().all(|first| first.demand != deed.demand) {
            self.0.push(deed);
        }
    }
}
