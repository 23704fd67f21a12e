//! What `actions` notes about a body for `effects` to judge, once all bodies are known.

use super::placement::{Construct, Surroundings};
use crate::source::Span;

/// One body, reduced to what calling it entails.
#[derive(Default)]
pub(super) struct Outline {
    pub span: Span,
    /// Calls are not counted.
    pub actions: u64,
    /// The deepest nesting of blocks.
    pub depth: usize,
    pub constructs: FirstConstructs,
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

/// For each requirement, the first construct in an effect that has it.
#[derive(Clone, Default)]
pub(super) struct FirstConstructs(pub Vec<Construct>);

impl FirstConstructs {
    pub fn add(&mut self, construct: Construct) {
        if self.0.iter().all(|first| first.requirement != construct.requirement) {
            self.0.push(construct);
        }
    }
}
