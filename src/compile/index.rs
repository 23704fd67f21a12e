//! Where each name is declared and used, for the editor. It is built even if the text has faults.

use crate::source::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    /// By `name_key`. A variant's effect and the one that it replaces are one symbol.
    Effect(String),
    Counter(String),
    Constant(String),
    Deck(String),
    /// A parameter or a `let`, by the place where it is declared.
    Local(Span),
}

#[derive(Clone, Debug)]
pub(crate) struct Occurrence {
    pub symbol: Symbol,
    /// The name alone.
    pub span: Span,
    /// The whole declaration, if this is one. Among several, the one in force comes first.
    pub declaration: Option<Span>,
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    pub occurrences: Vec<Occurrence>,
    /// Where a word such as `players` is used, which a name of the file's own would hide.
    pub unreserved_words: Vec<Span>,
}

impl Index {
    pub(super) fn declare(&mut self, symbol: Symbol, span: Span, declaration: Span) {
        self.occurrences.push(Occurrence { symbol, span, declaration: Some(declaration) });
    }

    pub(super) fn refer(&mut self, symbol: Symbol, span: Span) {
        self.occurrences.push(Occurrence { symbol, span, declaration: None });
    }
}
