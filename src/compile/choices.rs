//! The two forms of `choose`.

use super::actions::Lowering;
use super::limit_exceeded;
use super::placement::{Construct, KnownInAdvance, Requirement};
use crate::ir::{MAX_OPTIONS, Menu, MenuOption, Number, NumberMenu, Site};
use crate::source::{Span, Spanned};
use crate::syntax::{self, Expr, Text};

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
        let _ = [Requirement::Reply, Requirement::Mover]
            .iter()
            .all(|&requirement| self.allows(Construct { requirement, what: "`choose`", span }));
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
}
