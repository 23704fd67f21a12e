//! What a game asks of a player: the forms of `choose` and `ask`.

use super::actions::Lowering;
use super::placement::{Construct, KnownInAdvance, Requirement};
use super::{limit_exceeded, out_of_range};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Answer, Condition, MAX_OPTIONS, Menu, MenuOption, Number, NumberMenu, Site};
use crate::source::{Span, Spanned};
use crate::syntax::{self, Amount, Asked, Expr, Name, Text};

const DEFAULT_CHANCE: i64 = 50;

impl Lowering<'_, '_> {
    pub(super) fn menu(&mut self, question: &Text, options: &[Spanned<syntax::MenuOption>], whole: Span) -> Box<Menu> {
        let heading = Span { end: question.span.end, ..whole };
        if let Some(option) = options.get(MAX_OPTIONS) {
            self.context.report(
                limit_exceeded("a choice may have at most 1,000 options")
                    .label(option.value.text.span, "one too many")
                    .label(heading, "the choice")
                    .with_help("ask in two steps, with a `choose` inside each option"),
            );
        }
        let question = self.phrase(question);
        let options = options.iter().map(|option| self.option(&option.value)).collect();
        Box::new(Menu { question, options, site: Site(heading) })
    }

    fn option(&mut self, syntax::MenuOption { text, condition, body }: &syntax::MenuOption) -> MenuOption {
        self.surroundings.known_in_advance = Some((KnownInAdvance::Option, text.span));
        let condition = condition.as_ref().map(|condition| self.condition(condition));
        self.surroundings.known_in_advance = None;
        MenuOption { text: self.phrase(text), condition, actions: self.block(body), site: Site(text.span) }
    }

    #[inline(never)]
    pub(super) fn number_menu(&mut self, (question, [first, last]): &(Text, [Expr; 2]), span: Span) -> Number {
        if self.allows(Construct { requirement: Requirement::Reply, what: "`choose`", span }) {
            self.allows(Construct { requirement: Requirement::Mover, what: "`choose`", span });
        }
        let (question, bounds) = (self.phrase(question), [self.number(first), self.number(last)]);
        if let [Number::Constant(low), Number::Constant(high)] = bounds
            && high.saturating_sub(low) >= MAX_OPTIONS as i64
        {
            self.context.report(
                limit_exceeded("a choice may have at most 1,000 numbers")
                    .label(first.span.to(last.span), format!("from {low} to {high}"))
                    .with_help("narrow the range, or choose the hundreds first and then the rest"),
            );
        }
        Number::Choose(Box::new(NumberMenu { question, bounds, site: Site(span) }))
    }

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
                let answer = match answer {
                    syntax::Answer::Unknown => Answer::Unknown,
                    syntax::Answer::Number(number) => Answer::Number(Box::new(self.number(number))),
                    syntax::Answer::Texts(texts) => Answer::Texts(texts.iter().map(|text| self.phrase(text)).collect()),
                };
                self.surroundings.known_in_advance = outer;
                Condition::Ask(self.phrase(question), percent, answer)
            }
        }
    }

    fn ask_card(&mut self, name: &Name, percent: u8, span: Span) -> Option<Condition> {
        let deck = self.context.deck_named(name)?;
        if let Some(body) = self.context.first_body_in(deck) {
            let message = format!("{} is asked, so its cards cannot act", quoted(&name.value));
            let fault = Diagnostic::new(Code::MisplacedAction, message).label(body, "this would never run");
            let help = "say what follows from the answer in the `if`, or keep cards that act in a deck to `draw`";
            self.context.report(fault.label(span, "asked here").with_help(help));
            return None;
        }
        self.runs(self.context.outline_of(deck), span);
        Some(Condition::AskCard(deck, percent))
    }
}
