//! Cuts a file into statements, in one pass, and stops too deep or too long a statement before pest sees it.

use std::ops::Range;

use super::token::{Token, TokenKind, Tokens, tokens};
use super::vocabulary::{ACTIONS, DECLARATIONS, example};
use super::{MAX_NESTING, MAX_OPERATORS, Trivia};
use crate::source::{FileId, Span, Spanned, line_start};

const WITH_TARGETS: [&str; 4] = ["occupants", "others", "leader", "last"];

pub(super) struct Chunk {
    pub span: Span,
    /// Set if splitting has shown that the statement cannot parse.
    pub error: Option<SplitError>,
}

#[derive(Clone, Copy)]
pub(super) enum SplitError {
    OpenString(Span),
    /// A `{`.
    Unclosed(Span),
    TooDeep(Span),
    TooManyOperators(Span),
}

impl SplitError {
    /// Whether pest must not see the statement.
    pub fn is_a_limit(&self) -> bool {
        matches!(self, SplitError::TooDeep(_) | SplitError::TooManyOperators(_))
    }
}

#[derive(Default)]
pub(super) struct Splitter<'t> {
    file: FileId,
    text: &'t str,
    tokens: Tokens<'t>,
    pub trivia: Vec<Spanned<Trivia>>,
    line_start: usize,
    line_is_empty: bool,
    /// The words, numbers and signs so far.
    pub tokens_read: usize,
    /// The brackets that are open, each with the nesting just outside it.
    open: Vec<(Token<'t>, usize)>,
    /// The statement has a `:` outside any brackets, and so room for one action.
    has_colon: bool,
    /// The statement is a `let`, a `forbid` or a `must`.
    ends_in_calculation: bool,
}

impl<'t> Splitter<'t> {
    pub fn new(file: FileId, text: &'t str) -> Self {
        Splitter { file, text, tokens: tokens(text), line_is_empty: true, ..Splitter::default() }
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.file, range)
    }

    /// The next token but a comment, with trivia recorded on the way.
    fn advance(&mut self) -> Option<Token<'t>> {
        loop {
            let token = self.tokens.next()?;
            let was_empty = std::mem::replace(&mut self.line_is_empty, token.kind == TokenKind::LineEnd);
            let span = self.span(token.range());
            match (token.kind, self.trivia.last_mut()) {
                (TokenKind::Comment, _) if was_empty => self.trivia.push(Spanned { value: Trivia::Comment, span }),
                (TokenKind::Comment, _) => self.trivia.push(Spanned { value: Trivia::TrailingComment, span }),
                (TokenKind::LineEnd, Some(run)) if run.value == Trivia::BlankLine && run.span.end == span.start => {
                    run.span.end = span.end
                }
                (TokenKind::LineEnd, _) if was_empty => self.trivia.push(Spanned { value: Trivia::BlankLine, span }),
                _ => {}
            }
            match token.kind {
                TokenKind::Comment => continue,
                TokenKind::LineEnd => self.line_start = token.end(),
                _ => {}
            }
            return Some(token);
        }
    }

    /// Closes a bracket and returns the nesting outside it. A brace also closes the brackets left open inside it.
    fn close(&mut self, closing: Token) -> Option<usize> {
        if closing.text != "}" {
            return self.open.pop_if(|(open, _)| open.text != "{").map(|(_, outside)| outside);
        }
        std::iter::from_fn(|| self.open.pop()).find(|(open, _)| open.text == "{").map(|(_, outside)| outside)
    }

    fn ahead(&self) -> impl Iterator<Item = Token<'t>> + Clone + use<'t> {
        self.tokens.clone().filter(|token| token.kind != TokenKind::Comment)
    }

    /// Whether the statement goes on after the line end that was just read.
    fn continues_after(&self, last: Token, indent: usize) -> bool {
        let mut ahead = self.ahead();
        let Some(next) = ahead.find(|token| token.kind != TokenKind::LineEnd) else { return false };
        let next_indent = next.start - line_start(self.text, next.start);
        let is_arrow = |token: Token| token.is_any(&["->", "→"]);
        // In these places a line end is a mistake, but one mistake and not two statements.
        let is_broken = last.is(":")
            || next.is("{")
            || is_arrow(next)
            || is_arrow(last) && next.kind == TokenKind::Number
            || (self.has_colon || self.ends_in_calculation)
                && (last.is_operator()
                    // A dash or a star that is not indented is a bullet.
                    || next.is_operator() && (next_indent > indent || !next.is_any(&["-", "*"]))
                    || self.has_colon && next_indent > indent && begins_action(std::iter::once(next).chain(ahead.clone())));
        let goes_on = is_broken || !self.open.is_empty() || last.is(",") || next.is("else");
        // No action is a keyword followed by a word, number or string, so this is where a bracket was left open.
        let is_within = match self.open.first().map(|(open, _)| open.text) {
            Some("{") if next.is("let") => true,
            Some(_) => next.is("spinner") && self.open.last().is_some_and(|(open, _)| open.text == "("),
            None => false,
        };
        let mut begins_statement = || {
            (next_indent <= indent || self.open.is_empty())
                && example(DECLARATIONS, next.text).is_some()
                && ahead.next().is_some_and(|second| {
                    let continues_expression =
                        ["and", "or", "mod", "in", "not", "step", "at"].iter().any(|word| second.is(word));
                    matches!(second.kind, TokenKind::Word | TokenKind::Number | TokenKind::String)
                        && !continues_expression
                        // These may be constants in a list, so they are known by what follows them.
                        && (!next.is_any(&["map", "routes", "must"])
                            || second.is_any(&["move", "shared", "turned", "mirrored"]))
                })
                && !(last.is(",") && (next.is("start") || next.is("goal")))
        };
        goes_on && (is_within || !begins_statement())
    }
}

impl Iterator for Splitter<'_> {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let mut token = std::iter::from_fn(|| self.advance())
            .find(|token| token.kind != TokenKind::LineEnd && token.text != ";")?;
        let (first, indent) = (token, token.start - self.line_start);
        let (mut last, mut error) = (first, None);
        let (mut nesting, mut operators) = (0, 0);
        // Blank lines between `last` and the next token are judged once, not once each.
        let mut continues = false;
        self.open.clear();
        (self.has_colon, self.ends_in_calculation) = (false, first.is_any(&["let", "forbid", "must"]));
        loop {
            self.has_colon |= token.text == ":" && self.open.is_empty();
            match (token.kind, token.text) {
                (TokenKind::LineEnd, _) if continues => {}
                (TokenKind::LineEnd, _) if !self.continues_after(last, indent) => break,
                (TokenKind::Sign, ";") if self.open.is_empty() && !(self.has_colon && begins_action(self.ahead())) => {
                    break;
                }
                (TokenKind::LineEnd, _) | (TokenKind::Sign, ";")
                    if self.open.last().is_some_and(|(open, _)| open.text == "{") =>
                {
                    nesting = self.open.last().map_or(0, |&(_, outside)| outside + 1);
                    operators = 0;
                }
                (TokenKind::OpenString, text) => {
                    error = error.or(Some(SplitError::OpenString(self.span(token.range()))));
                    // The text has swallowed the beginning of a block.
                    if text.trim_end().ends_with(" {") {
                        self.open.push((Token { text: "{", ..token }, nesting));
                    }
                }
                (TokenKind::Sign, "(" | "[" | "{") => {
                    self.open.push((token, nesting));
                    nesting += 1;
                }
                (TokenKind::Sign, ")" | "]" | "}") => nesting = self.close(token).unwrap_or(nesting),
                // `with` nests without brackets.
                (TokenKind::Sign, ":") if WITH_TARGETS.iter().any(|who| last.is(who)) => nesting += 1,
                (TokenKind::Word, _) if token.is("chosen") && last.is("with") => nesting += 1,
                (TokenKind::Sign, "+" | "*" | "/") if !first.is("test") => operators += 1,
                _ => {}
            }
            if matches!(token.text, "{" | "}" | ":" | ",") {
                operators = 0;
            }
            if nesting > MAX_NESTING {
                error = error.filter(SplitError::is_a_limit).or(Some(SplitError::TooDeep(self.span(token.range()))));
            } else if operators > MAX_OPERATORS {
                error = error
                    .filter(SplitError::is_a_limit)
                    .or(Some(SplitError::TooManyOperators(self.span(token.range()))));
            }
            continues = token.kind == TokenKind::LineEnd;
            if !continues {
                self.tokens_read += 1;
                last = token;
            }
            let Some(next) = self.advance() else { break };
            token = next;
        }
        let unclosed = self.open.iter().rfind(|(open, _)| open.text == "{");
        let error = error.or(unclosed.map(|(open, _)| SplitError::Unclosed(self.span(open.range()))));
        Some(Chunk { span: self.span(first.start..last.end()), error })
    }
}

/// Whether these tokens are an action or an option, which no statement can be.
fn begins_action<'t>(mut ahead: impl Iterator<Item = Token<'t>>) -> bool {
    let Some(first) = ahead.next() else { return false };
    if first.kind != TokenKind::Word {
        return first.kind == TokenKind::String && ahead.next().is_some_and(|second| second.is_any(&[":", "{", "if"]));
    }
    let is_a_call_or_write = |second: Token| second.is_any(&["\n", ";", "(", "=", "+=", "-="]);
    example(DECLARATIONS, first.text).is_none()
        && (example(ACTIONS, first.text).is_some() || first.is("ask") || ahead.next().is_none_or(is_a_call_or_write))
}
