//! A game without one of its rules. Nothing takes the rule's place, not even what it replaced in a base.

use std::sync::Arc;

use super::{Body, CardKind, Cell, CellSet, DeckId, Feature, HandlersByCell, Rules, Site};

/// A jump, a `cell` statement or a handler, by its place in the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Omission {
    Jump(usize),
    Body(usize),
    /// The list, as in `Handlers::lists`, and the handler.
    Handler(usize, usize),
}

impl Rules {
    pub fn omissions(&self) -> Vec<Omission> {
        let bodies = (0..self.bodies.len()).filter(|&body| !self.bodies[body].cells.is_empty());
        let lists = self.handlers.lists().into_iter().enumerate();
        let handlers =
            lists.flat_map(|(list, handlers)| (0..handlers.len()).map(move |index| Omission::Handler(list, index)));
        (0..self.jumps.len()).map(Omission::Jump).chain(bodies.map(Omission::Body)).chain(handlers).collect()
    }

    pub fn site_of(&self, omission: Omission) -> Site {
        match omission {
            Omission::Jump(index) => self.jumps[index].site,
            Omission::Body(index) => self.bodies[index].site,
            Omission::Handler(list, index) => self.handlers.lists()[list][index].site,
        }
    }

    pub fn without(&self, omission: Omission) -> Arc<Rules> {
        let mut rules = self.clone();
        match omission {
            Omission::Jump(index) => {
                rules.empty(&CellSet::from_iter([rules.jumps[index].from]));
                rules.jumps.remove(index);
                for (id, jump) in (0..).zip(&rules.jumps).skip(index) {
                    rules.features[jump.from.index()] = Feature::Jump(id);
                }
            }
            Omission::Body(index) => {
                rules.empty(&self.bodies[index].cells);
                (rules.bodies[index].cells, rules.bodies[index].body) = (CellSet::default(), Body::default());
            }
            Omission::Handler(list, index) => {
                let (handlers, last) = (&mut rules.handlers, rules.board.last);
                handlers.lists_mut()[list].remove(index);
                handlers.before_roll_by_cell = HandlersByCell::new(&handlers.before_roll, last);
                handlers.roll_by_cell = HandlersByCell::new(&handlers.roll, last);
                handlers.land_by_cell = HandlersByCell::new(&handlers.land, last);
            }
        }
        rules.with_traits()
    }

    /// The same game with no round that ends it.
    pub fn without_rounds(&self) -> Arc<Rules> {
        let mut rules = self.clone();
        (rules.settings.rounds, rules.settings.finish) = (None, super::Finish::First);
        rules.with_traits()
    }

    /// The same game, in which each card of a deck is a kind of its own.
    pub fn telling_cards_apart(&self, deck: DeckId) -> Arc<Rules> {
        let mut rules = self.clone();
        let deck = &mut rules.decks[deck.0 as usize];
        let kinds = (0..).zip(&mut deck.cards).map(|(example, card)| {
            let kind = std::mem::replace(&mut card.kind, example);
            CardKind { copies: card.copies, example, ..deck.kinds[kind as usize].clone() }
        });
        deck.kinds = kinds.collect();
        rules.with_traits()
    }

    fn empty(&mut self, cells: &CellSet) {
        cells.iter().for_each(|cell| self.features[cell.index()] = Feature::Plain);
        let landmarks = self.tables.landmarks.iter_mut().filter(|landmark| !landmark.is_colour);
        landmarks.for_each(|landmark| landmark.cells.retain(|&cell| !cells.contains(cell)));
    }
}

/// One copy of some rules, in which one jump at a time does not fire. Their traits stay, and so do their states.
pub(crate) struct JumpRemover {
    rules: Arc<Rules>,
    muted: Option<(Cell, Feature)>,
}

impl JumpRemover {
    pub fn new(rules: &Rules) -> JumpRemover {
        JumpRemover { rules: Arc::new(rules.clone()), muted: None }
    }

    /// It copies nothing if the last that it gave is no longer in use.
    pub fn without_jump(&mut self, index: usize) -> &Arc<Rules> {
        let rules = Arc::make_mut(&mut self.rules);
        self.muted.into_iter().for_each(|(cell, feature)| rules.features[cell.index()] = feature);
        let cell = rules.jumps[index].from;
        self.muted = Some((cell, std::mem::replace(&mut rules.features[cell.index()], Feature::Plain)));
        &self.rules
    }
}
