//! The forms of `ask`.

use super::actions::Lowering;
use super::out_of_range;
use super::placement::{Construct, KnownInAdvance, Requirement};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Condition, Number};
use crate::source::Span;
use crate::syntax::{Amount, Asked, Name};

const DEFAULT_CHANCE: i64 = 50;

impl Lowering<'_, '_> {
    #[inline(never)]
    pub(super) fn ask(&mut self, (asked, chance): &(Asked, Option<Amount>), span: Span) -> Condition {
        self.allows(Construct { requirement: Requirement::Reply, what: "`ask`", span });
        let chance = chance.as_ref().and_then(|chance| self.context.amount(chance));
        if let Some(chance) = chance.filter(|chance| !(0..=100).contains(&chance.value)) {
            self.context.report(out_of_range("a chance is between 0% and 100%").label(chance.span, "not a chance"));
        }
        let percent = chance.map_or(DEFAULT_CHANCE, |chance| chance.value) as u8;
        match asked {
            Asked::Deck(name) => {
                self.ask_card(name, percent, span).unwrap_or(Condition::In(Number::Constant(0), vec![]))
            }
            Asked::Text(question, answer) => {
                let outer = self.surroundings.known_in_advance.replace((KnownInAdvance::Answer, question.span));
                let answer = answer.as_ref().map(|answer| Box::new(self.number(answer)));
                self.surroundings.known_in_advance = outer;
                Condition::Ask(self.phrase(question), percent, answer)
            }
        }
    }

    fn ask_card(&mut self, name: &Name, percent: u8, span: Span) -> Option<Condition> {
        let deck = self.context.deck_named(name)?;
        if let Some(body) = self.context.first_body_in(deck) {
            self.context.report(
                Diagnostic::new(
                    Code::MisplacedAction,
                    format!("{} is asked, so its cards cannot act", quoted(&name.value)),
                )
                .label(body, "this would never run")
                .label(span, "asked here")
                .with_help("say what follows from the answer in the `if`, or keep cards that act in a deck to `draw`"),
            );
            return None;
        }
        self.runs(self.context.outline_of(deck), span);
        Some(Condition::AskCard(deck, percent))
    }
}
