//! Where in a statement a token is, judged from tokens alone, since the statement being typed seldom parses.

use super::{EDITED, Revision};
use crate::source::Span;
use crate::syntax::token::{Token, TokenKind, tokens};

/// What a clause is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ClauseKind {
    /// A statement up to its body.
    #[default]
    Statement,
    Action,
    /// An option of a `choose`, up to its body.
    Option,
    /// A card of a deck, up to its body.
    Card,
    /// A line in the braces after a spreadsheet's path.
    SheetLine,
    MapRow,
    TestStep,
}

/// Follows the tokens of a file, and holds those of the statement heading, action or test step under way.
#[derive(Clone, Default)]
pub(super) struct Clause<'t> {
    pub kind: ClauseKind,
    pub tokens: Vec<Token<'t>>,
    /// The parameters and `let` names in scope, each with the number of braces around it.
    pub locals: Vec<(&'t str, usize)>,
    /// The players that the test has seated.
    pub players: Vec<&'t str>,
    /// Whether a `}` came just before, so that `else` may follow.
    pub follows_block: bool,
    /// For each open brace, what the clauses in it are.
    braces: Vec<ClauseKind>,
    brackets: usize,
}

impl<'t> Clause<'t> {
    /// Whether the token belongs to no clause, and ends this one.
    fn is_ended_by(&self, token: Token) -> bool {
        match token.kind {
            TokenKind::LineEnd => self.brackets == 0 && !self.last_is(&[","]),
            TokenKind::Sign => matches!(token.text, ";" | ":" | "{" | "}"),
            _ => false,
        }
    }

    pub fn push(&mut self, token: Token<'t>) {
        if self.is_ended_by(token) {
            return self.end(token);
        }
        match (token.kind, token.text) {
            (TokenKind::LineEnd | TokenKind::Comment, _) => return,
            (TokenKind::Sign, "(" | "[") => self.brackets += 1,
            (TokenKind::Sign, ")" | "]") => self.brackets = self.brackets.saturating_sub(1),
            _ => {}
        }
        self.tokens.push(token);
    }

    fn end(&mut self, by: Token) {
        let inner = match (self.kind, &self.tokens[..]) {
            (ClauseKind::Statement, [first, ..]) if first.is("test") => ClauseKind::TestStep,
            (ClauseKind::Statement, [first, .., from, _]) if first.is("deck") && from.is("from") => {
                ClauseKind::SheetLine
            }
            (ClauseKind::Statement, [first, ..]) if first.is("deck") => ClauseKind::Card,
            (ClauseKind::Statement, [only]) if only.is("map") => ClauseKind::MapRow,
            (ClauseKind::TestStep, _) => ClauseKind::TestStep,
            (ClauseKind::Action, [first, _]) if first.is("choose") => ClauseKind::Option,
            _ => ClauseKind::Action,
        };
        match (self.kind, &self.tokens[..]) {
            (ClauseKind::Statement, [first, _, rest @ ..]) if first.is("effect") => {
                self.locals
                    .extend(rest.iter().filter(|token| token.kind == TokenKind::Word).map(|name| (name.text, 0)));
            }
            (ClauseKind::Action, [first, name, ..]) if first.is("let") => {
                self.locals.push((name.text, self.braces.len()))
            }
            (ClauseKind::TestStep, [first, name, ..]) if first.is("player") => self.players.push(name.text),
            _ => {}
        }
        self.follows_block =
            by.text == "}" || by.kind == TokenKind::LineEnd && self.follows_block && self.tokens.is_empty();
        self.tokens.clear();
        self.brackets = 0;
        match by.text {
            "{" => self.braces.push(inner),
            "}" => drop(self.braces.pop()),
            _ => {}
        }
        while self.locals.pop_if(|&mut (_, braces)| braces > self.braces.len()).is_some() {}
        match self.braces.last() {
            _ if by.text == ":" => self.kind = if inner == ClauseKind::TestStep { inner } else { ClauseKind::Action },
            Some(&kind) => self.kind = kind,
            None => *self = Clause { follows_block: self.follows_block, ..Clause::default() },
        }
    }

    /// Whether the first token is one of these.
    pub fn begins_with(&self, words: &[&str]) -> bool {
        self.tokens.first().is_some_and(|token| token.is_any(words))
    }

    pub fn last_is(&self, words: &[&str]) -> bool {
        self.tokens.last().is_some_and(|token| token.is_any(words))
    }

    /// Whether the next word names a lint.
    pub fn wants_lint(&self) -> bool {
        let is_list = self.kind == ClauseKind::Statement && self.begins_with(&["allow", "warn", "deny"]);
        is_list && (self.tokens.len() == 1 || self.last_is(&[","]))
    }

    /// Whether the clause so far is of this kind, and just one of these keywords.
    pub fn is_only(&self, kind: ClauseKind, keywords: &[&str]) -> bool {
        self.kind == kind && self.tokens.len() == 1 && self.begins_with(keywords)
    }

    /// Whether a number that came next would be a cell.
    pub fn wants_cell(&self) -> bool {
        const BEFORE_CELLS: &[&str] =
            &["snake", "ladder", "cell", "label", "clear", "at", "except", "goto", "colour", "color", "picture"];
        const IN_LISTS: &[&str] = &[",", "..", "->", "→", "[", "start", "goal", "step"];
        const PLACES: &[&str] = &["position", "from", "origin", "destination", "target", "leader", "last"];
        const COMPARING: &[&str] = &["==", "!=", "<", "<=", ">", ">=", "in", "not"];
        let is_a_goal = self.kind == ClauseKind::Statement && self.begins_with(&["goal"]);
        if self.is_only(ClauseKind::Statement, &["start"]) || is_a_goal || self.kind == ClauseKind::MapRow {
            return true;
        }
        let mut before =
            self.tokens.iter().rev().skip_while(|token| token.kind == TokenKind::Number || token.is_any(IN_LISTS));
        match before.next() {
            _ if self.last_is(&["step"]) => false,
            Some(token) if token.is_any(COMPARING) => {
                before.find(|token| !token.is("not")).is_some_and(|compared| compared.is_any(PLACES))
            }
            token => token.is_some_and(|token| token.is_any(BEFORE_CELLS)),
        }
    }
}

/// Whether a word is such as `d6`, `2d6` or the `6d` of `6d[0, 1]`.
pub(super) fn is_dice(word: &str) -> bool {
    word.split_once(['d', 'D'])
        .is_some_and(|(count, sides)| count.bytes().chain(sides.bytes()).all(|byte| byte.is_ascii_digit()))
}

/// A token and its surroundings.
pub(super) struct Cursor<'t> {
    /// What comes before the token.
    pub clause: Clause<'t>,
    /// The word, number, string or comment that the cursor is in or just behind.
    pub token: Option<Token<'t>>,
    /// The rest of the clause.
    pub after: Vec<Token<'t>>,
}

impl Revision {
    pub(super) fn cursor(&self, offset: usize) -> Cursor<'_> {
        let start = self.statement_at(Span::new(EDITED, offset..offset)).map_or(0, |one| one.span.start as usize);
        let mut rest = tokens(&self.edited().text()[start..])
            .map(|token| Token { start: token.start + start, ..token })
            .peekable();
        let is_text = |token: &Token| !matches!(token.kind, TokenKind::Sign | TokenKind::LineEnd);
        let mut clause = Clause::default();
        while let Some(token) = rest.next_if(|token| token.end() < offset || token.end() == offset && !is_text(token)) {
            clause.push(token);
        }
        let token = rest.next_if(|token| token.start <= offset && is_text(token));
        let after = rest.take_while(|token| token.kind != TokenKind::LineEnd && !clause.is_ended_by(*token)).collect();
        Cursor { clause, token, after }
    }
}
