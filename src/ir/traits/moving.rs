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
        use Action::*;
        actions.iter().any(|action| match action {
            Move { .. } | Swap(_) => true,
            Write(target, _) => matches!(target, Target::Steps),
            If(..) | Choose(_) => action.blocks().into_iter().any(|block| self.moves(block)),
            &Draw(deck) => self.deck_moves(deck),
            Call(effect, _) => {
                let index = effect.0 as usize;
                let moves = self.effects[index].unwrap_or_else(|| self.moves(&self.rules.effects[index].body.actions));
                *self.effects[index].insert(moves)
            }
            // These are about other pieces, or about moves that have been made.
            With(..) | CancelMove | CancelTurn => false,
            Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release => false,
            RollAgain | EndTurn | Stay | Say(_) | Throw(_) | ExtraMove(_) => false,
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
