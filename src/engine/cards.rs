//! Draws cards, and keeps count of those that are left.

use super::roll::{Acted, Roll, Stop};
use super::{Expected, Fact, Purpose, Responder, Seat, Sink, State};
use crate::ir::{Deck, DeckId};

/// The cards that a player draws from, which are indexed as written, from 0.
#[derive(Clone, Copy)]
pub(crate) struct Pile<'a> {
    pub seat: Seat,
    pub id: DeckId,
    pub deck: &'a Deck,
    /// Empty if the state does not count them.
    kinds: &'a [i64],
    cards: &'a [i64],
}

impl<'a> Pile<'a> {
    pub fn new(state: &'a State, seat: Seat, id: DeckId, deck: &'a Deck) -> Pile<'a> {
        let stock = &state.layout().decks[id.0 as usize];
        Pile { seat, id, deck, kinds: &state.slots()[stock.kinds.clone()], cards: &state.slots()[stock.cards.clone()] }
    }

    /// For each kind that is left, a card that stands for it and how many there are.
    #[inline]
    pub fn kinds_left(&self) -> impl Iterator<Item = (usize, u32)> + Clone {
        let left = |index: usize, copies| self.kinds.get(index).map_or(copies, |&left| left as u32);
        let kinds = self.deck.kinds.iter().enumerate();
        kinds.map(move |(index, kind)| (kind.example as usize, left(index, kind.copies))).filter(|&(_, left)| left > 0)
    }

    /// A card that stands for the kind of the one with so many `above` it, given how many are left.
    #[inline]
    pub fn kind_below(&self, above: impl FnOnce(u32) -> u32) -> Option<usize> {
        let mut above = above(self.kinds_left().map(|(_, left)| left).sum());
        self.kinds_left().find_map(|(card, left)| {
            let is_drawn = above < left;
            above = above.wrapping_sub(left);
            is_drawn.then_some(card)
        })
    }

    /// The copies of a card that are left. It is for a real table, or a deck that is put back.
    pub fn copies_left(&self, card: usize) -> u32 {
        self.cards.get(card).map_or(self.deck.cards[card].copies, |&left| left as u32)
    }
}

impl<'a, C: Responder + ?Sized, S: Sink + ?Sized> Roll<'a, C, S> {
    /// Returns the card's index.
    #[inline(never)]
    fn take_card(&mut self, id: DeckId) -> Acted<usize> {
        let deck = self.rules.deck(id);
        let card = self.responder.draw(&Pile::new(self.state, self.subject.seat, id, deck)).ok_or(Stop::Halt)?;
        let stock = self.state.layout().decks[id.0 as usize].clone();
        self.work += 1 + (deck.kinds.len() + stock.cards.len()) as u64 / 4;
        self.take_one(stock.kinds, deck.cards[card].kind as usize, |kind| deck.kinds[kind].copies);
        self.take_one(stock.cards, card, |card| deck.cards[card].copies);
        Ok(card)
    }

    /// A draw that takes the last card refills the deck.
    fn take_one(&mut self, slots: std::ops::Range<usize>, index: usize, copies: impl Fn(usize) -> u32) {
        let Some(&left) = self.state.slots()[slots.clone()].get(index) else { return };
        self.state.write(slots.start + index, left - 1);
        if left == 1 && self.state.slots()[slots.clone()].iter().all(|&left| left == 0) {
            slots.enumerate().for_each(|(index, slot)| self.state.write(slot, copies(index).into()));
        }
    }

    /// Leaves the numbers of the card's text on the stack, and returns where they begin.
    fn show_card(&mut self, deck: DeckId, card: usize, purpose: Purpose) -> Acted<usize> {
        let first = self.push_all(&self.rules.deck(deck).cards[card].text.numbers, 0)?;
        let numbers = &self.scratch.stack[first..];
        self.sink.tell(Fact::Drew { seat: self.subject.seat, deck, card, numbers, purpose });
        Ok(first)
    }

    /// Step 1, with a deck for dice.
    #[inline(never)]
    pub(super) fn draw_as_dice(&mut self, id: DeckId) -> Acted {
        let (deck, card) = (self.rules.deck(id), self.take_card(id)?);
        self.card = Some((id, deck.cards[card].kind));
        self.scratch.faces[0] = deck.kind_of(card).value;
        self.begin_with(deck.kind_of(card).value.into(), 1);
        self.scratch.stack.clear();
        self.show_card(id, card, Purpose::Dice).map(drop)
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, id: DeckId) -> Acted {
        let card = self.take_card(id)?;
        let frame = self.show_card(id, card, Purpose::Action)?;
        self.scratch.stack.truncate(frame);
        self.run_body(&self.rules.deck(id).kind_of(card).body, frame)
    }

    #[inline(never)]
    pub(super) fn ask_card(&mut self, id: DeckId, percent: u8) -> Acted<bool> {
        let index = self.take_card(id)?;
        let (card, first) = (&self.rules.deck(id).cards[index], self.show_card(id, index, Purpose::Question)?);
        let answers = self.scratch.stack.len();
        card.phrases().skip(1).try_for_each(|text| self.push_all(&text.numbers, 0).map(drop))?;
        self.put_question(card.text.text, first..answers, percent, Expected::texts(&card.answers), Some(card))
    }
}
