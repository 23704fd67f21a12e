//! What each token is, for colouring. Unlike a pattern grammar, this knows a counter named `turns` from the keyword.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::clause::{Clause, ClauseKind, is_dice};
use super::navigation::global_key;
use super::{EDITED, Revision};
use crate::compile::Symbol;
use crate::ir::Paint;
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::{Value, name_key, vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Keyword,
    Effect,
    /// A counter or a deck.
    Counter,
    Constant,
    /// A parameter or a `let`.
    Local,
    /// A number that the game supplies, such as `position`.
    Value,
    /// A lint, a message, a player, a colour, a built-in game or a placeholder.
    Choice,
    Number,
    String,
    Comment,
    Operator,
}

/// A stretch within one line.
#[derive(Clone, Debug)]
pub(crate) struct Highlight {
    pub range: Range<usize>,
    pub role: Role,
    pub declares: bool,
}

static KEYWORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| vocabulary::keywords().collect());

pub(super) fn role_of(symbol: &Symbol) -> Role {
    match symbol {
        Symbol::Effect(_) => Role::Effect,
        Symbol::Counter(_) | Symbol::Deck(_) => Role::Counter,
        Symbol::Constant(_) => Role::Constant,
        Symbol::Local(_) => Role::Local,
    }
}

impl Revision {
    /// In order, and without overlaps.
    pub fn colours(&self) -> Vec<Highlight> {
        let indexed = self.compiled.index.occurrences.iter().filter(|name| name.span.file == EDITED).map(|name| {
            let (range, declares) = (name.span.range(), name.declaration.is_some());
            (range.start, Highlight { range, role: role_of(&name.symbol), declares })
        });
        let indexed: BTreeMap<usize, Highlight> = indexed.collect();
        let declared: HashMap<&str, Role> =
            self.declarations().filter_map(|name| Some((global_key(&name.symbol)?, role_of(&name.symbol)))).collect();
        let mut starts = self.statements(EDITED).iter().map(|statement| statement.span.start as usize).peekable();
        let (mut clause, mut found) = (Clause::default(), vec![]);
        for token in tokens(self.edited().text()) {
            if starts.next_if(|&start| start <= token.start).is_some() {
                clause = Clause::default();
            }
            let role = role_by_place(token, &clause, &declared);
            let rest = |range: Range<usize>| {
                role.filter(|_| !range.is_empty()).map(|role| Highlight { range, role, declares: false })
            };
            // A name is the whole of a word, or a placeholder in a string.
            let mut at = token.start;
            for (_, name) in indexed.range(token.range()) {
                found.extend(rest(at..name.range.start).into_iter().chain([name.clone()]));
                at = name.range.end;
            }
            found.extend(rest(at..token.end()));
            clause.push(token);
        }
        found
    }
}

/// The role of a token that is not in the index.
fn role_by_place(token: Token, clause: &Clause, declared: &HashMap<&str, Role>) -> Option<Role> {
    match token.kind {
        TokenKind::Word => word_role(token, clause, declared),
        TokenKind::Number => Some(Role::Number),
        TokenKind::String | TokenKind::OpenString => Some(Role::String),
        TokenKind::Comment => Some(Role::Comment),
        TokenKind::Sign if !"()[]{},;:".contains(token.text) => Some(Role::Operator),
        TokenKind::Sign | TokenKind::LineEnd => None,
    }
}

fn word_role(word: Token, clause: &Clause, declared: &HashMap<&str, Role>) -> Option<Role> {
    let key = name_key(word.text);
    let is_choice = clause.wants_lint()
        || clause.is_only(ClauseKind::Statement, &["extends", "message", "language"])
        || clause.is_only(ClauseKind::TestStep, &["player", "expect"]) && key != "draw"
        || Paint::named(&key).is_some() && (clause.begins_with(&["colour", "color"]) || clause.last_is(&["("]));
    let is_value = Value::names().any(|name| name == key)
        && !clause.last_is(&["on", "before", "until", "with", "finish"])
        && !clause.begins_with(&["deck"])
        && (!clause.tokens.is_empty() || key == "steps");
    if is_choice {
        Some(Role::Choice)
    } else if is_value {
        Some(Role::Value)
    } else if KEYWORDS.contains(&*key) {
        Some(Role::Keyword)
    } else if let Some(&role) = declared.get(&*key) {
        Some(role)
    } else {
        // The `x10` of `10x10` is one token.
        (is_dice(&key) || clause.begins_with(&["board", "card"])).then_some(Role::Number)
    }
}
