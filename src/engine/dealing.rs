//! Turns a script that knows cards only by their kinds into one that a real table can play.

use std::sync::Arc;

use super::{Engine, Offer, Pile, Query, Responder, Seat, Silence};
use crate::ir::{Dice, DiceId, Rules, Trait};
use crate::script::Script;

/// The same game from the start, in which each draw names the first card of its kind that is really left.
pub(crate) fn with_real_cards(rules: &Arc<Rules>, players: usize, script: Script) -> Script {
    if !rules.traits.has(Trait::Draws) {
        return script;
    }
    let (mut engine, mut dealer) = (Engine::for_a_table(rules, players), Dealer { script, dealt: Script::default() });
    while engine.roll(&mut dealer, &mut Silence).is_ok_and(|rolled| rolled.ending.is_none()) {}
    dealer.dealt
}

struct Dealer {
    script: Script,
    dealt: Script,
}

impl Responder for Dealer {
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Responder::throw(&mut self.script, seat, id, dice, faces).map(|()| self.dealt.add_throw(faces))
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Responder::answer(&mut self.script, question).inspect(|&yes| self.dealt.add_answer(yes))
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        Responder::choose(&mut self.script, offer).inspect(|&index| self.dealt.add_choice(offer.choice(index)))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let (cards, named) = (&pile.deck.cards, Responder::draw(&mut self.script, pile)?);
        let is_alike_and_left = |&card: &usize| cards[card].kind == cards[named].kind && pile.copies_left(card) > 0;
        (0..cards.len()).find(is_alike_and_left).inspect(|&card| self.dealt.add_draw(card))
    }
}
