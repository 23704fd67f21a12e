//! Which handlers and cards can move the mover's piece. Where one of them runs, no piece is stuck.

use crate::ir::{Action, DeckId, Rules, Target, Traits};

pub(super) fn find_what_moves(rules: &Rules, traits: &mut Traits) {
    let mut search =
        MoveSearch { rules, effects: vec![None; rules.effects.len()], cards: vec![vec![]; rules.decks.len()] };
    traits.moving_handlers = rules.handlers.roll.iter().map(|handler| search.moves(&handler.body.actions)).collect();
    (0..rules.decks.len() as u32).for_each(|deck| _ = search.deck_moves(DeckId(deck)));
    traits.moving_cards = search.cards;
}

struct MoveSearch<'r> {
    rules: &'r Rules,
    effects: Vec<Option<bool>>,
    /// Empty for a deck that has not been looked at.
    cards: Vec<Vec<bool>>,
}

impl MoveSearch<'_> {
    fn moves(&mut self, actions: &[Action]) -> bool {
        actions.iter().any(|action| match action {
            Action::Move { .. } | Action::Swap(_) | Action::Write(Target::Steps, _) => true,
            Action::If(arms, otherwise, _) => {
                arms.iter().any(|(_, actions)| self.moves(actions)) || self.moves(otherwise)
            }
            Action::Choose(menu) => menu.options.iter().any(|option| self.moves(&option.actions)),
            &Action::Draw(deck) => self.deck_moves(deck),
            Action::Call(effect, _) => {
                let index = effect.0 as usize;
                let moves = self.effects[index].unwrap_or_else(|| self.moves(&self.rules.effects[index].body.actions));
                *self.effects[index].insert(moves)
            }
            _ => false,
        })
    }

    fn deck_moves(&mut self, id: DeckId) -> bool {
        if self.cards[id.0 as usize].is_empty() {
            let kinds = self.rules.deck(id).kinds.iter();
            self.cards[id.0 as usize] = kinds.map(|kind| kind.copies > 0 && self.moves(&kind.body.actions)).collect();
        }
        self.cards[id.0 as usize].contains(&true)
    }
}
