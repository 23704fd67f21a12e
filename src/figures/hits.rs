//! Counts how often each snake, ladder, cell rule, effect and card acts.

use hashbrown::HashMap;

use super::{Hit, HitKind, std_error};
use crate::engine::{Fact, Sink};
use crate::ir::{Cell, JumpKind, Rules, TextId};
use crate::source::abridged;

/// What the cells in one list share for their labels: one label may be on a million of them.
const LABEL_BYTES: usize = 1 << 20;
const TEXT_BYTES: usize = 400;

/// How a list of figures names a card, a question or an option.
pub(super) fn outline(rules: &Rules, text: TextId) -> String {
    abridged(&rules.text(text).outline(), TEXT_BYTES).into()
}

pub(crate) struct HitCounts {
    /// By slot. Each cell has one for its jump or body, then each effect has one, and each kind of card. Last, each
    /// cell has one for the pieces that arrive.
    counts: Vec<f64>,
    first_effect: usize,
    /// By deck and card, the slot of its kind.
    cards: Vec<Vec<usize>>,
    first_landing: usize,
    /// The slots of what the latest roll did, until its weight is known.
    heard: Vec<usize>,
}

impl Sink for HitCounts {
    #[inline]
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Moved { to, .. } => self.heard.push(self.first_landing + to.index()),
            Fact::Jumped(jump) => self.heard.extend([jump.from.index(), self.first_landing + jump.to.index()]),
            Fact::BodyRan(cell) => self.heard.push(cell.index()),
            Fact::EffectRan(_, effect) => self.heard.push(self.first_effect + effect.0 as usize),
            Fact::Drew { deck, card, .. } => self.heard.push(self.cards[deck.0 as usize][card]),
            _ => {}
        }
    }
}

impl HitCounts {
    pub fn new(rules: &Rules) -> HitCounts {
        let cells = rules.features.len();
        let (mut slots, mut cards) = (cells + rules.effects.len(), vec![]);
        for deck in &rules.decks {
            cards.push(deck.cards.iter().map(|card| slots + card.kind as usize).collect());
            slots += deck.kinds.len();
        }
        HitCounts { counts: vec![0.0; slots + cells], first_effect: cells, cards, first_landing: slots, heard: vec![] }
    }

    /// Counts what has been heard since the last call.
    #[inline]
    pub fn weigh(&mut self, weight: f64) {
        self.heard.drain(..).for_each(|slot| self.counts[slot] += weight);
    }

    /// By cell, how often a piece arrived.
    pub fn into_landings(mut self) -> Vec<f64> {
        self.counts.split_off(self.first_landing)
    }

    /// For counts that are those of one game.
    pub fn list(&self, rules: &Rules) -> Vec<Hit> {
        let hit = |(kind, slot, share)| Hit { kind, per_game: share * self.counts[slot], std_error: None };
        self.things(rules).into_iter().map(hit).collect()
    }

    /// Jumps and cell rules in the order of their cells, then effects, then cards. Each has its slot, and its share of
    /// that: the cards of one kind are drawn as often as each other, copy for copy.
    fn things(&self, rules: &Rules) -> Vec<(HitKind, usize, f64)> {
        let label_bytes =
            (LABEL_BYTES / rules.bodies.iter().map(|body| body.cells.len()).sum::<usize>().max(1)).max(40);
        let label = |cell| rules.label_at(cell).map(|label| abridged(label, label_bytes).into());
        let on_cell = |cell: Cell| {
            let kind = match rules.jump_at(cell) {
                Some(jump) if jump.kind == JumpKind::Snake => HitKind::Snake { from: cell.0, to: jump.to.0 },
                Some(jump) => HitKind::Ladder { from: cell.0, to: jump.to.0 },
                None => rules.body_at(cell).map(|_| HitKind::Cell { cell: cell.0, label: label(cell) })?,
            };
            Some((kind, cell.index(), 1.0))
        };
        let mut things: Vec<_> = (0..rules.features.len() as u32).map(Cell).filter_map(on_cell).collect();
        for (effect, slot) in rules.effects.iter().zip(self.first_effect..) {
            things.push((HitKind::Effect { name: effect.name.clone() }, slot, 1.0));
        }
        for (deck, slots) in rules.decks.iter().zip(&self.cards) {
            for ((number, card), &slot) in (1..).zip(&deck.cards).zip(slots).filter(|((_, card), _)| card.copies > 0) {
                let text = outline(rules, card.text.text);
                let kind = HitKind::Card { deck: abridged(&deck.name, TEXT_BYTES).into(), card: text, number };
                things.push((kind, slot, f64::from(card.copies) / f64::from(deck.kinds[card.kind as usize].copies)));
            }
        }
        things
    }
}

/// The hits of some games, with how much they differ from game to game.
pub(crate) struct HitSample {
    pub counts: HitCounts,
    /// By slot, in the game that is being played.
    in_this_game: HashMap<usize, f64>,
    /// By slot, the sum of the square of each game's count.
    squares: Vec<f64>,
    games: u64,
}

impl HitSample {
    pub fn new(rules: &Rules) -> HitSample {
        let counts = HitCounts::new(rules);
        HitSample { squares: vec![0.0; counts.first_landing], counts, in_this_game: HashMap::new(), games: 0 }
    }

    pub fn end_roll(&mut self) {
        for &slot in self.counts.heard.iter().filter(|&&slot| slot < self.squares.len()) {
            *self.in_this_game.entry(slot).or_default() += 1.0;
        }
        self.counts.weigh(1.0);
    }

    pub fn end_game(&mut self) {
        self.in_this_game.drain().for_each(|(slot, count)| self.squares[slot] += count * count);
        self.games += 1;
    }

    pub fn list(&self, rules: &Rules) -> Vec<Hit> {
        let hit = |(kind, slot, share): (HitKind, usize, f64)| {
            let sum = self.counts.counts[slot];
            let std_error = std_error(self.games, sum, self.squares[slot]).map(|error| share * error);
            Hit { kind, per_game: share * sum / self.games as f64, std_error }
        };
        self.counts.things(rules).into_iter().map(hit).collect()
    }
}
