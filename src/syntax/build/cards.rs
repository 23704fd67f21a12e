//! Decks and their cards.

use super::{Builder, Built, Pair, Parts, not_built};
use crate::source::Spanned;
use crate::syntax::{Card, Contents, Deck, DiceOrDeck, Rule};

impl Builder {
    pub(super) fn deck(&self, mut parts: Parts) -> Built<Deck> {
        let name = self.text(&parts.part());
        let rest: Vec<Pair> = parts.collect();
        let last = rest[rest.len() - 1].clone();
        let contents = match last.as_rule() {
            Rule::string => Contents::Spreadsheet(self.text(&last)),
            Rule::cards => {
                let span = self.span(&last);
                let value = Parts::of(last).map(|card| self.card(card)).collect::<Built<_>>()?;
                Contents::Cards(Spanned { value, span })
            }
            other => not_built(other),
        };
        Ok(Deck { name, put_back: rest[0].as_rule() == Rule::kw_put, contents })
    }

    fn card(&self, pair: Pair) -> Built<Spanned<Card>> {
        let span = self.span(&pair);
        let mut parts = Parts::of(pair);
        let text = self.text(&parts.after_keyword().expect("a card has a text"));
        let mut card = Card { text, copies: None, value: None, answers: vec![], body: None };
        while let Some(part) = parts.next() {
            match part.as_rule() {
                Rule::number | Rule::constant => card.copies = Some(self.amount(&part)?),
                Rule::kw_value => card.value = Some(self.amount(&parts.part())?),
                Rule::kw_answer => {}
                Rule::string => card.answers.push(self.text(&part)),
                Rule::single | Rule::block => card.body = Some(self.body(part)?),
                other => not_built(other),
            }
        }
        Ok(Spanned { value: card, span })
    }

    pub(super) fn dice_or_deck(&self, pair: Pair) -> Built<DiceOrDeck> {
        match pair.as_rule() {
            Rule::dice => self.dice(pair).map(DiceOrDeck::Dice),
            Rule::deck_name => Ok(DiceOrDeck::Deck(self.text(&pair))),
            other => not_built(other),
        }
    }
}
