//! The words that can come next. All that fit the place are offered, and the editor narrows them by what is typed.

use super::clause::{Clause, ClauseKind};
use super::highlight::{Role, role_of};
use super::hover::{describe_code, describe_message};
use super::text::one_line;
use super::{EDITED, Markup, Revision, manual};
use crate::compile::{BUILT_IN, Symbol};
use crate::diagnostic::Code;
use crate::ir::{Message, Paint};
use crate::language::Language;
use crate::source::Span;
use crate::syntax::Value;
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, CARDS, DECLARATIONS, SHEET_LINES, TEST_STEPS};

#[derive(Clone, Debug)]
pub(crate) struct Completion {
    pub text: String,
    pub role: Role,
    /// An example, or the declaration.
    pub detail: Option<String>,
    pub documentation: Option<String>,
}

struct Completer<'a> {
    revision: &'a Revision,
    clause: &'a Clause<'a>,
    markup: Markup,
    list: Vec<Completion>,
}

impl Revision {
    /// The part of a word that is already typed, and what it could become.
    pub fn completions(&self, offset: usize, markup: Markup) -> (Span, Vec<Completion>) {
        let mut cursor = self.cursor(offset);
        let mut start = offset;
        let mut in_placeholder = false;
        let is_over = |token: &Token| token.kind == TokenKind::String && token.end() == offset;
        match cursor.token.filter(|token| token.start < offset) {
            None => {}
            Some(word) if word.kind == TokenKind::Word => start = word.start,
            Some(text) if is_over(&text) => cursor.clause.push(text),
            Some(other) => match open_placeholder(&other.text[..offset - other.start]) {
                Some(typed) if other.kind != TokenKind::Comment => {
                    (start, in_placeholder) = (offset - typed.len(), true)
                }
                _ => return (Span::new(EDITED, offset..offset), vec![]),
            },
        }
        let mut completer = Completer { revision: self, clause: &cursor.clause, markup, list: vec![] };
        let words: Vec<String> = cursor.clause.tokens.iter().map(|token| token.text.to_ascii_lowercase()).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        match cursor.clause.kind {
            _ if in_placeholder => completer.placeholders(&words),
            ClauseKind::Statement => completer.in_statement(&words),
            ClauseKind::Action => completer.in_action(&words),
            ClauseKind::Option => completer.in_option(&words),
            ClauseKind::Card => completer.in_card(&words),
            ClauseKind::SheetLine => completer.in_sheet_line(&words),
            ClauseKind::MapRow => {}
            ClauseKind::TestStep => completer.in_test(&words),
        }
        if !in_placeholder && completer.wants_figure(&words) {
            completer.constants();
        }
        (Span::new(EDITED, start..offset), completer.list)
    }
}

/// What follows the `{` of a placeholder that the text ends in.
fn open_placeholder(text: &str) -> Option<&str> {
    let (before, name) = text.rsplit_once('{')?;
    let is_doubled = (before.len() - before.trim_end_matches('{').len()) % 2 == 1;
    (!is_doubled && tokens(name).all(|token| token.kind == TokenKind::Word)).then_some(name)
}

impl Completer<'_> {
    fn in_statement(&mut self, words: &[&str]) {
        let markup = self.markup;
        match words {
            [] => {
                self.with_examples(DECLARATIONS);
                self.keywords(if self.clause.follows_block { &["else"] } else { &[] });
            }
            ["extends"] => self.choices(BUILT_IN.map(|(name, _)| (name, None))),
            ["message"] => self.choices(Message::ALL.map(|(_, name)| (name, describe_message(name, markup)))),
            _ if self.clause.wants_lint() => {
                let lints = Code::ALL.iter().filter(|code| code.lint_level().is_some());
                self.choices(lints.map(|&lint| (lint.name(), Some(describe_code(lint, markup)))));
            }
            ["layout"] => self.keywords(&["zigzag", "spiral"]),
            ["overshoot"] => self.keywords(&["stay", "bounce", "win", "goto"]),
            ["chain"] => self.keywords(&["on", "off"]),
            ["finish"] => self.keywords(&["first", "all", "round"]),
            ["routes"] => self.keywords(&["shared", "turned", "mirrored"]),
            ["forbid"] => self.keywords(&["move if", "passing if"]),
            ["must"] => self.keywords(&["move if"]),
            ["forbid" | "must", _] => self.keywords(&["if"]),
            ["forbid" | "must", ..] => self.in_option(words),
            ["deck", _, .., "put"] => self.keywords(&["back"]),
            ["deck", .., "put", "back"] => self.keywords(&["from"]),
            ["deck", _] | ["deck", _, _] if !words.contains(&"from") => self.keywords(&["put back", "from"]),
            ["pieces", _] => self.keywords(&["at"]),
            ["deck" | "pieces" | "rounds" | "routes" | "map", ..] | ["enter", .., "at"] | ["enter", .., "at", _] => {}
            ["colour" | "color", _, ..] if self.follows_operand() => {
                self.colours();
                self.in_cells(words);
            }
            ["language"] => self.choices(Language::all().map(|language| (language.code(), None))),
            ["shared"] => self.keywords(&["counter"]),
            ["enter"] => self.keywords(&["on", "at"]),
            ["collision"] => self.keywords(&["share", "send home", "swap", "block"]),
            ["collision", "send"] => self.keywords(&["home"]),
            ["collision", _] | ["collision", "send", "home"] => self.keywords(&["except"]),
            ["on"] => self.keywords(&["roll", "throw", "land", "snake", "ladder", "collision"]),
            ["before"] => self.keywords(&["roll"]),
            ["on", "land"] | ["before", "roll"] | ["spinner", _, "..", _] => self.keywords(&["at"]),
            ["let", _, "=", ..] if self.follows_operand() => self.keywords(&["mod"]),
            ["let", _, "=", ..] => {
                self.constants();
                self.keywords(&["min", "max"]);
            }
            [.., "spinner"] | [.., "spinner", _] | [.., "spinner", _, ".."] => {}
            ["on", "roll"] => self.keywords(&["doubles", "any", "at", "times"]),
            ["on", "throw"] => self.keywords(&["doubles", "any", "times"]),
            ["start" | "goal", ..] | ["on", "snake" | "ladder"] | [.., "times" | "any" | "step"] | [.., "times", _] => {
            }
            _ if self.clause.wants_cell() => self.in_cells(words),
            ["enter", "on"] | ["enter" | "on", .., ","] => self.keywords(&["doubles", "any"]),
            ["on", "roll", ..] => self.keywords(&["at", "times"]),
            ["on", "throw", ..] => self.keywords(&["times"]),
            ["enter", ..] => self.keywords(&["at"]),
            ["dice"] => self.dice_or_decks(),
            ["dice", .., "and"] => self.keywords(&["d6", "2d6", "spinner"]),
            ["dice", .., "max" | "min"] => self.keywords(&["at"]),
            ["dice", ..] => self.keywords(&["and", "max", "min", "at"]),
            _ => {}
        }
    }

    fn in_cells(&mut self, words: &[&str]) {
        if !self.follows_operand() {
            return self.keywords(&["start", "goal"]);
        }
        if matches!(words, [.., "..", _]) {
            self.keywords(&["step"]);
        }
        if matches!(words, ["on", "roll", ..]) {
            self.keywords(&["times"]);
        }
    }

    fn in_action(&mut self, words: &[&str]) {
        match words {
            [] => {
                self.names(|symbol| !matches!(symbol, Symbol::Constant(_) | Symbol::Deck(_)));
                self.with_examples(ACTIONS);
                self.keywords(if self.clause.follows_block { &["steps", "else"] } else { &["steps"] });
            }
            ["else"] => self.keywords(&["if"]),
            ["swap"] => self.keywords(&["with leader", "with last", "with chosen"]),
            ["swap", "with"] => self.keywords(&["leader", "last", "chosen"]),
            ["with"] => self.keywords(&["occupants", "others", "leader", "last", "chosen"]),
            [.., "with", "chosen"] => self.keywords(&["at"]),
            ["with", "chosen", "at", ..] | ["swap", _, "chosen", "at", ..] => self.in_cells(words),
            ["extra"] => self.keywords(&["move"]),
            ["extra", "move"] => self.operands(),
            ["hold"] => self.keywords(&["until relieved", "until roll"]),
            ["hold", "until"] => self.keywords(&["relieved", "roll"]),
            ["hold", "until", "relieved"] => self.keywords(&["or"]),
            ["hold", "until", "roll"] | ["hold", "until", "roll", .., ","] => self.keywords(&["doubles", "any"]),
            ["roll"] => self.keywords(&["again"]),
            ["end"] => self.keywords(&["turn"]),
            ["cancel"] => self.keywords(&["move", "turn"]),
            ["throw"] => self.dice_or_decks(),
            ["draw"] | [.., "ask"] => self.decks(),
            [.., "ask", text] | [.., "ask", text, _, "%"] if text.starts_with(['"', '“']) => {
                self.keywords(&["answer", "and", "or"])
            }
            ["throw", .., "and"] => self.keywords(&["d6", "2d6", "spinner"]),
            [.., "choose"]
            | [.., "spinner"]
            | [.., "spinner", _]
            | [.., "spinner", _, ".."]
            | ["choose" | "throw", ..] => {}
            [.., "choose", _] => self.operands(),
            ["swap" | "with" | "roll" | "end" | "cancel" | "say" | "stay" | "eliminate" | "draw" | "release", ..]
            | ["hold", "until", "roll", ..]
            | ["let"]
            | ["let", _]
            | [.., "quietly" | "in"] => {}
            [.., "next" | "previous", "("] => {
                self.names(|symbol| matches!(symbol, Symbol::Effect(_)));
                self.keywords(&["snake", "ladder"]);
                self.colours();
            }
            ["goto" | "forward" | "back" | "skip" | "if"] => self.operands(),
            [_] => {}
            _ if !self.follows_operand() => self.operands(),
            ["goto" | "forward" | "back", ..] => self.keywords(&["quietly", "mod"]),
            ["skip" | "hold", ..] => self.keywords(&["turns", "turn", "mod"]),
            ["if" | "else", ..] => self.keywords(&["and", "or", "in", "not in", "mod"]),
            _ => self.keywords(&["mod"]),
        }
    }

    fn in_option(&mut self, words: &[&str]) {
        match words {
            [] | [.., "in"] => {}
            [_] => self.keywords(&["if"]),
            [.., "next" | "previous", "("] => self.in_action(words),
            _ if self.follows_operand() => self.keywords(&["and", "or", "in", "not in", "mod"]),
            _ => {
                self.numbers();
                self.keywords(&["die", "next", "previous", "min", "max", "own", "others", "not"]);
            }
        }
    }

    fn in_card(&mut self, words: &[&str]) {
        const PARTS: [&str; 6] = ["x", "value", "options", "answer", "picture", "colour"];
        match words {
            [] => self.with_examples(CARDS),
            [.., "colour" | "color"] => self.colours(),
            ["card"] | [.., "×" | ","] => {}
            [.., last] if PARTS.contains(last) => {}
            _ => {
                let is_there = |part: &str| words.contains(&part) || part == "colour" && words.contains(&"color");
                self.keywords(&PARTS.into_iter().filter(|part| !is_there(part)).collect::<Vec<_>>())
            }
        }
    }

    fn in_sheet_line(&mut self, words: &[&str]) {
        match words {
            [] => self.with_examples(SHEET_LINES),
            ["first"] => self.keywords(&["row"]),
            ["answer", .., last] if !words.contains(&"from") && ![",", ".."].contains(last) => self.keywords(&["from"]),
            _ => {}
        }
    }

    /// Whether a number that came next would be outside any calculation, where a constant can stand for it.
    fn wants_figure(&self, words: &[&str]) -> bool {
        #[rustfmt::skip]
        const BEFORE_FIGURES: &[&str] = &[
            "board", "x", "×", "players", "snake", "ladder", "cell", "label", "clear", "at", "except", "goto", "times",
            "any", "step", "spinner", "->", "→", "..", ",", "[", "=", "pieces", "rounds", "colour", "color", "picture",
        ];
        match (self.clause.kind, words) {
            (
                ClauseKind::Statement,
                ["let" | "forbid" | "must" | "deck" | "effect" | "names" | "allow" | "warn" | "deny", ..],
            ) => false,
            (ClauseKind::Statement, ["on", "snake" | "ladder"]) => false,
            (
                ClauseKind::Statement,
                ["start" | "goal"] | ["on", "roll" | "throw"] | ["enter", "on"] | [.., "counter", _],
            ) => true,
            (ClauseKind::Statement, _) => self.clause.last_is(BEFORE_FIGURES),
            (ClauseKind::MapRow, _) => true,
            (ClauseKind::Card, _) => self.clause.last_is(&["x", "×", "value"]),
            (ClauseKind::TestStep, _) => {
                matches!(
                    words,
                    [_, _, "at" | "has"] | [_, _, "at", .., ","] | ["choices" | "seed"] | ["choices", .., ","]
                )
            }
            (_, ["hold", "until", "roll"] | [.., "spinner"] | [.., "spinner", _, ".."] | [.., "ask", _]) => true,
            (_, ["hold", "until", "roll", ..] | ["throw" | "with" | "swap", ..]) => self.clause.last_is(BEFORE_FIGURES),
            _ => false,
        }
    }

    fn in_test(&mut self, words: &[&str]) {
        match words {
            [] => self.with_examples(TEST_STEPS),
            ["player", _] => self.keywords(&["at"]),
            ["answers"] | ["answers", .., ","] => self.keywords(&["yes", "no"]),
            ["expect"] => {
                self.choices(self.clause.players.iter().map(|&player| (player, None)));
                self.keywords(&["draw", "says", "snapshot"]);
            }
            ["expect", _] => self.keywords(&["at", "wins", "next", "has"]),
            ["expect", _, "has", .., last] if *last != "-" => self.names(|symbol| matches!(symbol, Symbol::Counter(_))),
            [_, _, "at"] | [_, _, "at", .., ","] => self.keywords(&["start", "goal"]),
            _ => {}
        }
    }

    fn placeholders(&mut self, words: &[&str]) {
        match (self.clause.kind, words) {
            (ClauseKind::Statement, ["message", event]) => {
                let message = Message::ALL.into_iter().find(|(_, name)| name == event);
                self.choices(message.iter().flat_map(|(message, ..)| message.placeholders()).map(|&name| (name, None)));
                self.constants();
            }
            (ClauseKind::Statement, ["note" | "forbid" | "must" | "on" | "before" | "effect", ..] | ["deck", _]) => {
                self.constants()
            }
            (ClauseKind::Action | ClauseKind::Option | ClauseKind::Card, _) => {
                self.choices([("player", None)]);
                self.numbers();
            }
            _ => {}
        }
    }

    fn follows_operand(&self) -> bool {
        #[rustfmt::skip]
        const BEFORE_OPERANDS: &[&str] = &[
            "and", "or", "not", "mod", "if", "goto", "at", "except", "snake", "ladder", "cell", "label", "clear",
            "answer", "picture",
        ];
        self.clause.tokens.last().is_some_and(|last| match last.kind {
            TokenKind::Sign => matches!(last.text, ")" | "]" | "%"),
            _ => !last.is_any(BEFORE_OPERANDS),
        })
    }

    fn numbers(&mut self) {
        for &(local, _) in self.clause.locals.iter().rev() {
            self.add(local, Role::Local, None, None);
        }
        self.names(|symbol| matches!(symbol, Symbol::Counter(_)));
        self.constants();
        self.keywords(&Value::names().collect::<Vec<_>>());
    }

    fn constants(&mut self) {
        self.names(|symbol| matches!(symbol, Symbol::Constant(_)));
    }

    fn decks(&mut self) {
        self.names(|symbol| matches!(symbol, Symbol::Deck(_)));
    }

    fn dice_or_decks(&mut self) {
        self.keywords(&["d6", "2d6", "spinner"]);
        self.decks();
    }

    fn colours(&mut self) {
        self.choices(Paint::ALL.map(|(_, name)| (name, None)));
    }

    fn operands(&mut self) {
        self.numbers();
        self.keywords(&["die", "next", "previous", "min", "max", "own", "others", "d6", "spinner", "choose"]);
        self.keywords(if self.clause.begins_with(&["if", "else"]) { &["not", "ask"] } else { &[] });
    }

    fn names(&mut self, is_wanted: impl Fn(&Symbol) -> bool) {
        let revision = self.revision;
        for declared in revision.declarations().filter(|declared| is_wanted(&declared.symbol)) {
            let detail = declared.declaration.map(|whole| one_line(revision.text(whole)));
            self.add(revision.text(declared.span), role_of(&declared.symbol), detail, None);
        }
    }

    fn keywords(&mut self, phrases: &[&str]) {
        phrases.iter().for_each(|phrase| self.keyword(phrase, None));
    }

    fn with_examples(&mut self, keywords: &[(&str, &str)]) {
        keywords.iter().for_each(|&(word, example)| self.keyword(word, Some(example)));
    }

    fn keyword(&mut self, phrase: &str, example: Option<&str>) {
        let words: Vec<Token> = tokens(example.unwrap_or(phrase)).collect();
        let entry = manual::entry(words[0].text, self.clause, &words[1..], self.markup);
        self.add(phrase, Role::Keyword, example.map(String::from), entry);
    }

    fn choices<'c>(&mut self, choices: impl IntoIterator<Item = (&'c str, Option<String>)>) {
        choices.into_iter().for_each(|(text, about)| self.add(text, Role::Choice, None, about));
    }

    fn add(&mut self, text: &str, role: Role, detail: Option<String>, documentation: Option<String>) {
        self.list.push(Completion { text: text.into(), role, detail, documentation });
    }
}
