//! Turns a script that knows cards only by their kinds into one that a real table can play.

use std::sync::Arc;

use super::{Engine, Offer, Pile, Query, Responder, Seat, Silence};
use crate::ir::{Dice, DiceId, Rules, Site, Trait};
use crate::script::Script;

/// The same game from the start, in which each draw names the first card of its kind that is really left.
pub(crate) fn with_real_cards(rules: &Arc<Rules>, players: usize, script: Script) -> Script {
    if !rules.traits.has(Trait::Draws) {
        return script;
    }
    deal(Engine::for_a_table(rules, players), script, &|_| false)
}

/// The same from where a real table stands. Among the cards of a kind, those that are wanted come first.
pub(crate) fn deal(mut table: Engine, script: Script, is_wanted: &dyn Fn(Site) -> bool) -> Script {
    let mut dealer = Dealer { script, dealt: Script::default(), is_wanted };
    while table.roll(&mut dealer, &mut Silence).is_ok_and(|rolled| rolled.ending.is_none()) {}
    dealer.dealt
}

struct Dealer<'a> {
    script: Script,
    dealt: Script,
    is_wanted: &'a dyn Fn(Site) -> bool,
}

impl Responder for Dealer<'_> {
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
        let mut alike = (0..cards.len()).filter(is_alike_and_left);
        let wanted = alike.clone().find(|&card| (self.is_wanted)(cards[card].site));
        wanted.or_else(|| alike.next()).inspect(|&card| self.dealt.add_draw(card))
    }
}
