//! Counts how often each snake, ladder, cell rule, effect and card acts.

use super::{Hit, HitKind};
use crate::engine::{Fact, Sink};
use crate::ir::{Cell, JumpKind, Rules};
use crate::source::abridged;

/// What the cells in one list share for their labels: one label may be on a million of them.
const LABEL_BYTES: usize = 1 << 20;

pub(crate) struct HitCounts {
    /// By cell: a piece arrived.
    pub landings: Vec<f64>,
    /// By cell: its jump or body ran.
    acts: Vec<f64>,
    effects: Vec<f64>,
    /// By card, deck after deck. Each draw is put down to the card that stands for its kind.
    cards: Vec<f64>,
    /// By deck, where its cards begin.
    first_cards: Vec<u32>,
    /// What the latest roll did, until its weight is known.
    heard: Vec<(Column, u32)>,
}

#[derive(Clone, Copy)]
enum Column {
    Landing,
    Act,
    Effect,
    Card,
}

impl Sink for HitCounts {
    #[inline]
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Moved { to, .. } => self.heard.push((Column::Landing, to.0)),
            Fact::Jumped(jump) => self.heard.extend([(Column::Act, jump.from.0), (Column::Landing, jump.to.0)]),
            Fact::BodyRan(cell) => self.heard.push((Column::Act, cell.0)),
            Fact::EffectRan(_, effect) => self.heard.push((Column::Effect, effect.0)),
            Fact::Drew { deck, card, .. } => {
                self.heard.push((Column::Card, self.first_cards[deck.0 as usize] + card as u32))
            }
            _ => {}
        }
    }
}

impl HitCounts {
    pub fn new(rules: &Rules) -> HitCounts {
        let cells = rules.features.len();
        let sizes = rules.decks.iter().map(|deck| deck.cards.len() as u32);
        HitCounts {
            cards: vec![0.0; sizes.clone().sum::<u32>() as usize],
            first_cards: sizes.scan(0, |next, size| Some(std::mem::replace(next, *next + size))).collect(),
            landings: vec![0.0; cells],
            acts: vec![0.0; cells],
            effects: vec![0.0; rules.effects.len()],
            heard: vec![],
        }
    }

    /// Counts what has been heard since the last call.
    #[inline]
    pub fn weigh(&mut self, weight: f64) {
        for (counter, index) in self.heard.drain(..) {
            let counts = match counter {
                Column::Landing => &mut self.landings,
                Column::Act => &mut self.acts,
                Column::Effect => &mut self.effects,
                Column::Card => &mut self.cards,
            };
            counts[index as usize] += weight;
        }
    }

    /// Jumps and cell rules in the order of their cells, then effects, then cards.
    pub fn list(&self, rules: &Rules, games: f64) -> Vec<Hit> {
        let label_bytes =
            (LABEL_BYTES / rules.bodies.iter().map(|body| body.cells.len()).sum::<usize>().max(1)).max(40);
        let label = |cell| rules.label_at(cell).map(|label| abridged(label, label_bytes).into());
        let on_cell = |(cell, count): (Cell, &f64)| {
            let kind = match rules.jump_at(cell) {
                Some(jump) if jump.kind == JumpKind::Snake => HitKind::Snake { from: cell.0, to: jump.to.0 },
                Some(jump) => HitKind::Ladder { from: cell.0, to: jump.to.0 },
                None => rules.body_at(cell).map(|_| HitKind::Cell { cell: cell.0, label: label(cell) })?,
            };
            Some(Hit { kind, per_game: count / games })
        };
        let effects = rules.effects.iter().zip(&self.effects);
        let effects = effects.map(|(effect, count)| Hit {
            kind: HitKind::Effect { name: effect.name.clone() },
            per_game: count / games,
        });
        (0..).map(Cell).zip(&self.acts).filter_map(on_cell).chain(effects).chain(self.drawn(rules, games)).collect()
    }

    /// The cards of one kind are drawn as often as each other, copy for copy.
    fn drawn(&self, rules: &Rules, games: f64) -> Vec<Hit> {
        const TEXT_BYTES: usize = 400;
        let mut hits = vec![];
        for (deck, &first) in rules.decks.iter().zip(&self.first_cards) {
            let mut by_kind = vec![0.0; deck.kinds.len()];
            let counts = deck.cards.iter().zip(&self.cards[first as usize..]);
            counts.for_each(|(card, count)| by_kind[card.kind as usize] += count);
            hits.extend((1..).zip(&deck.cards).filter(|(_, card)| card.copies > 0).map(|(number, card)| {
                let share = f64::from(card.copies) / f64::from(deck.kinds[card.kind as usize].copies);
                let text = abridged(&rules.text(card.text.text).outline(), TEXT_BYTES).into();
                let kind = HitKind::Card { deck: abridged(&deck.name, TEXT_BYTES).into(), card: text, number };
                Hit { kind, per_game: by_kind[card.kind as usize] * share / games }
            }));
        }
        hits
    }
}
