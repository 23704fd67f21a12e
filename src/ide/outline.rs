//! The statements of a file, as a table of contents.

use super::text::one_line;
use super::{EDITED, Revision};
use crate::source::{Span, Spanned};
use crate::syntax::Statement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutlineKind {
    Setting,
    /// Something on the board.
    Cells,
    Effect,
    Counter,
    Constant,
    Deck,
    Handler,
    Test,
}

#[derive(Clone, Debug)]
pub(crate) struct OutlineItem {
    /// Never blank.
    pub name: String,
    pub detail: Option<String>,
    pub kind: OutlineKind,
    pub statement: Span,
    /// The part of the statement to put the cursor on.
    pub focus: Span,
}

impl Revision {
    pub fn outline(&self) -> Vec<OutlineItem> {
        let headings = self.statements(EDITED).iter().filter_map(|statement| self.heading(statement));
        headings.filter(|heading| !heading.name.is_empty()).collect()
    }

    fn heading(&self, statement: &Spanned<Statement>) -> Option<OutlineItem> {
        let whole = statement.span;
        let (kind, focus, detail) = match &statement.value {
            Statement::Effect(effect) => (OutlineKind::Effect, effect.name.span, Some(effect.body.actions_span())),
            Statement::Counter(counter) => {
                (OutlineKind::Counter, counter.name.span, Some(counter.low.span.to(counter.high.span)))
            }
            Statement::Constant(constant) => (OutlineKind::Constant, constant.name.span, Some(constant.value.span)),
            Statement::Deck(deck) => (OutlineKind::Deck, deck.name.span, None),
            Statement::Broken(keyword, Some(name)) if keyword == "deck" => (OutlineKind::Deck, name.span, None),
            Statement::MoveRule(..) => (OutlineKind::Handler, whole, None),
            Statement::Broken(keyword, Some(name)) if keyword == "let" => (OutlineKind::Constant, name.span, None),
            Statement::Broken(keyword, Some(name)) if keyword == "effect" => (OutlineKind::Effect, name.span, None),
            Statement::Broken(_, name) => (OutlineKind::Counter, name.as_ref()?.span, None),
            Statement::Handler(handler) => (OutlineKind::Handler, handler.heading, Some(handler.body.actions_span())),
            Statement::Cell(cells, _, body) => (OutlineKind::Cells, whole.to(cells.span), Some(body.actions_span())),
            Statement::Test(name, _) => (OutlineKind::Test, whole.to(name.span), None),
            Statement::Jumps(..)
            | Statement::Label(..)
            | Statement::Picture(..)
            | Statement::Colour(..)
            | Statement::Clear(_)
            | Statement::Dice(_, Some(_)) => (OutlineKind::Cells, whole, None),
            _ => (OutlineKind::Setting, whole, None),
        };
        let shown = |span| one_line(self.text(span));
        Some(OutlineItem { name: shown(focus), detail: detail.map(shown), kind, statement: whole, focus })
    }
}
