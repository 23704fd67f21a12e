//! The tokens around a parse error, and the edits that are worth trying there.

use std::ops::Range;

use crate::source::line_start;
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, example, keywords};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Confidence {
    /// Taken even if the statement fails to parse again straight away.
    Sure,
    /// Taken if it gets the statement further.
    Likely,
    /// As likely as any other keyword that is this many letters away, and that also does not begin with what was typed.
    Misspelling(usize, bool),
}

/// One change to a statement, and what was wrong.
pub(in crate::syntax) struct Edit {
    pub range: Range<usize>,
    pub replacement: String,
    pub complaint: String,
    pub(super) confidence: Confidence,
}

impl Edit {
    pub(super) fn new(range: Range<usize>, replacement: impl Into<String>, complaint: impl Into<String>) -> Edit {
        Edit { range, replacement: replacement.into(), complaint: complaint.into(), confidence: Confidence::Likely }
    }

    pub(super) fn mend(&self, text: &str) -> String {
        [&text[..self.range.start], &self.replacement, &text[self.range.end..]].concat()
    }
}

/// A statement's tokens, split at the one at fault (`here`), and the edits that have been proposed for it.
pub(super) struct ErrorSite<'t> {
    pub text: &'t str,
    pub keyword: Token<'t>,
    pub earlier: &'t [Token<'t>],
    pub here: Token<'t>,
    pub after: &'t [Token<'t>],
    /// Every token but the line end that [`ErrorSite::tokens_of`] adds.
    pub all: &'t [Token<'t>],
    pub edits: Vec<Edit>,
}

impl<'t> ErrorSite<'t> {
    /// Without comments, and with a line end at the end.
    pub fn tokens_of(text: &str) -> Vec<Token<'_>> {
        let end = Token { kind: TokenKind::LineEnd, text: "", start: text.len() };
        let code = tokens(text).filter(|token| token.kind != TokenKind::Comment);
        code.skip_while(|token| token.text == "\n").chain([end]).collect()
    }

    pub fn new(text: &'t str, all: &'t [Token<'t>], index: usize) -> ErrorSite<'t> {
        let (earlier, here, after) = (&all[..index], all[index], &all[index + 1..]);
        ErrorSite { text, keyword: all[0], earlier, here, after, all: &all[..all.len() - 1], edits: vec![] }
    }

    pub fn propose(&mut self, range: Range<usize>, replacement: impl Into<String>, complaint: impl Into<String>) {
        self.edits.push(Edit::new(range, replacement, complaint));
    }

    pub fn insist(&mut self, range: Range<usize>, replacement: impl Into<String>, complaint: impl Into<String>) {
        self.edits.push(Edit { confidence: Confidence::Sure, ..Edit::new(range, replacement, complaint) });
    }

    pub fn before(&self) -> Option<Token<'t>> {
        self.earlier.last().copied()
    }

    pub fn follows(&self, words: &[&str]) -> bool {
        self.before().is_some_and(|before| before.is_any(words))
    }

    /// Whether the token at fault is an action's keyword, or could be the name of an effect or a counter.
    pub fn could_begin_an_action(&self) -> bool {
        let is_other_keyword = self.here.is("then") || keywords().any(|word| self.here.is(word) && word != "steps");
        self.here.kind == TokenKind::Word && (example(ACTIONS, self.here.text).is_some() || !is_other_keyword)
    }

    /// The token after the one at fault; at the end, the line end.
    pub fn next(&self) -> Token<'t> {
        self.after.first().copied().unwrap_or(self.here)
    }

    /// The token at fault and the blanks around it.
    pub fn with_blanks(&self) -> Range<usize> {
        self.gap().start..if self.next().kind == TokenKind::LineEnd { self.here.end() } else { self.next().start }
    }

    /// The blanks before the token at fault.
    pub fn gap(&self) -> Range<usize> {
        let start = self.before().map_or(self.here.start, |before| before.end());
        if self.here.kind == TokenKind::LineEnd { start..start } else { start..self.here.start }
    }

    /// The tokens after the one at fault, to the end of their action, with any braces that they open.
    fn rest_of_action(&self, also_ends: &str) -> &'t [Token<'t>] {
        let mut depth = i32::from(self.here.is("{"));
        let ends = |token: &Token| {
            let ends = depth == 0 && (token.kind == TokenKind::LineEnd || token.is_any(&[";", "}", also_ends]));
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            ends || token.text.is_empty()
        };
        &self.after[..self.after.iter().position(ends).unwrap_or(0)]
    }

    /// From the token at fault to the end of its action or list item.
    pub fn rest(&self, also_ends: &str) -> Range<usize> {
        self.here.start..self.rest_of_action(also_ends).last().unwrap_or(&self.here).end()
    }

    /// The action that the fault is in or just after; empty if it is in the statement's heading.
    pub fn action(&self) -> &'t [Token<'t>] {
        let Some(opening) = self.earlier.iter().rposition(|token| token.is_any(&[":", "{", ";", "\n"])) else {
            return &[];
        };
        let is_past_it = self.here.kind == TokenKind::LineEnd || self.here.is_any(&[";", "}"]);
        &self.all[opening + 1..self.earlier.len() + if is_past_it { 0 } else { 1 + self.rest_of_action("").len() }]
    }

    /// The text from the first of these tokens to the last.
    pub fn range_of(tokens: &[Token]) -> Range<usize> {
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.start..last.end())
    }
}

/// The blanks that begin the line that holds a byte.
pub(super) fn indent_at(text: &str, at: usize) -> &str {
    let line = &text[line_start(text, at)..];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
