//! The statements of a file, as a table of contents.

use super::text::one_line;
use super::{Analysis, EDITED};
use crate::source::{Span, Spanned};
use crate::syntax::Statement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HeadingKind {
    Setting,
    /// Something on the board.
    Cells,
    Effect,
    Counter,
    Handler,
    Test,
}

#[derive(Clone, Debug)]
pub(crate) struct Heading {
    /// Never blank.
    pub name: String,
    pub detail: Option<String>,
    pub kind: HeadingKind,
    pub statement: Span,
    /// The part of the statement to put the cursor on.
    pub focus: Span,
}

impl Analysis {
    pub fn outline(&self) -> Vec<Heading> {
        let headings = self.statements(EDITED).iter().filter_map(|statement| self.heading(statement));
        headings.filter(|heading| !heading.name.is_empty()).collect()
    }

    fn heading(&self, statement: &Spanned<Statement>) -> Option<Heading> {
        let whole = statement.span;
        let (kind, focus, detail) = match &statement.value {
            Statement::Effect(effect) => (HeadingKind::Effect, effect.name.span, Some(effect.body.actions_span())),
            Statement::Counter(counter) => {
                (HeadingKind::Counter, counter.name.span, Some(counter.low.span.to(counter.high.span)))
            }
            Statement::Broken(keyword, Some(name)) if keyword == "effect" => (HeadingKind::Effect, name.span, None),
            Statement::Broken(_, name) => (HeadingKind::Counter, name.as_ref()?.span, None),
            Statement::Handler(handler) => (HeadingKind::Handler, handler.heading, Some(handler.body.actions_span())),
            Statement::Cell(cells, body) => (HeadingKind::Cells, whole.to(cells.span), Some(body.actions_span())),
            Statement::Test(name, _) => (HeadingKind::Test, whole.to(name.span), None),
            Statement::Jumps(..) | Statement::Label(..) | Statement::Clear(_) | Statement::Dice(_, Some(_)) => {
                (HeadingKind::Cells, whole, None)
            }
            _ => (HeadingKind::Setting, whole, None),
        };
        let shown = |span| one_line(self.text(span));
        Some(Heading { name: shown(focus), detail: detail.map(shown), kind, statement: whole, focus })
    }
}
