//! Says what is wrong with a statement that does not parse, in the user's terms.

use std::collections::HashSet;
use std::ops::Range;

use super::amend::contradicted;
use super::recipes::{NearestRecipe, nearest};
use super::repair::{
    MAX_STATEMENT_BYTES, ParseError, ParseMode, Repair, advice_on_ask, close_brace, parse_error, repair,
};
use super::split::{SplitError, Splitter};
use super::token::{Token, TokenKind, tokens};
use super::unexpected::{action_named_by, describe, on_a_cell, syntax, token_at, unexpected};
use super::vocabulary::DECLARATIONS;
use super::{MAX_NESTING, Rule, Statement, is_constant_name, is_name, is_word, name_key, too_many_operators};
use crate::diagnostic::{Code, Diagnostic, Fix, closest, join, quoted};
use crate::source::{Span, Spanned};

/// Fitting a recipe into a file reads the file again, and may rewrite all that lies between two of its lines.
const MAX_REFITTED_BYTES: usize = 20_000;

/// What a statement with this fault was meant to declare, so that its uses are not faults too.
pub(super) fn broken(fault: &Diagnostic, span: Span, statement: &str) -> Statement {
    let meant = fault.fixes.iter().find(|fix| fix.span.start == span.start).map_or(statement, |fix| &fix.replacement);
    let mut words = tokens(meant).take(4).filter(|token| token.kind == TokenKind::Word && !token.is("shared"));
    let first = words.next().map_or("", |word| word.text);
    let keyword = closest(first, DECLARATIONS.iter().map(|&(word, _)| word)).unwrap_or_default();
    let declares = words.next().filter(|_| matches!(keyword, "effect" | "counter" | "let" | "deck")).and_then(|name| {
        let typed = tokens(statement).take(5).find(|token| token.text.trim_matches(['"', '“', '”']) == name.text)?;
        Some(Spanned { value: name.text.into(), span: within(span, typed.range()) })
    });
    Statement::Broken(keyword.into(), declares)
}

fn within(statement: Span, range: Range<usize>) -> Span {
    let base = statement.start as usize;
    Span::new(statement.file, base + range.start..base + range.end)
}

/// A statement that does not parse.
pub(super) struct BrokenStatement<'t> {
    /// The whole file.
    text: &'t str,
    span: Span,
    /// Whether to search for what was meant.
    gets_advice: bool,
    mode: ParseMode,
}

/// The keys of the names that these statements declare with `let` or `deck`.
pub(super) fn constants_declared(text: &str, statements: impl Iterator<Item = Span>) -> HashSet<String> {
    let declared = |span: Span| {
        let mut words = tokens(&text[span.range()]);
        words.next().filter(|first| first.is_any(&["let", "deck"])).and(words.next()).map(|name| name_key(name.text))
    };
    statements.filter_map(declared).collect()
}

/// The help and the fixes for a statement that parses only because a stray word is taken for a constant or a deck.
pub(crate) fn advice_without_constants(text: &str, span: Span) -> Option<(String, Vec<Fix>)> {
    let broken = BrokenStatement { text, span, gets_advice: true, mode: ParseMode::DigitsOnly };
    let statement = Some(broken.statement()).filter(|statement| statement.len() <= MAX_STATEMENT_BYTES)?;
    let advice = match broken.repair() {
        Some(repair) => broken.mended(syntax(""), &repair),
        None => broken.in_plain_english(&nearest(statement).filter(|_| !statement.contains(':'))?),
    };
    Some((advice.help?, advice.fixes))
}

impl<'t> BrokenStatement<'t> {
    /// `constants` are the file's own. Without them, nothing is searched for.
    pub fn new(text: &'t str, span: Span, constants: Option<&HashSet<String>>) -> Self {
        // A text that is left open takes in the rules after it.
        let words = tokens(&text[span.range()]).flat_map(|token| match token.kind {
            TokenKind::OpenString => tokens(token.text.trim_start_matches(['"', '“', '„', '«'])),
            _ => tokens(token.text),
        });
        let words = words.filter(|token| token.kind == TokenKind::Word);
        let names_one = constants.is_some_and(|known| { words }.any(|word| known.contains(&name_key(word.text))));
        // A deck that is asked may be a base's.
        let mut after_ask = tokens(&text[span.range()]).skip_while(|token| !token.is("ask")).skip(1);
        let asks_a_deck = after_ask.next().is_some_and(|deck| is_name(deck.text))
            && after_ask.next().is_some_and(|next| next.kind == TokenKind::Number || next.is_any(&["{", "."]));
        let mode = if names_one || asks_a_deck { ParseMode::WithConstants } else { ParseMode::DigitsOnly };
        BrokenStatement { text, span, gets_advice: constants.is_some(), mode }
    }

    fn statement(&self) -> &str {
        &self.text[self.span.range()]
    }

    /// The repair, and the text that it replaces: with a `:` in it, a statement may take in the actions after it.
    fn repair(&self) -> Option<(Repair, Span)> {
        let found = self.gets_advice.then(|| repair(self.statement(), self.mode)).flatten()?;
        let taken_in = self.taken_in_by(&found.mended);
        let span = Span { end: self.span.end + taken_in.len() as u32, ..self.span };
        let mended =
            if taken_in.is_empty() { found.mended } else { repair(&(found.mended + taken_in), self.mode)?.mended };
        Some((Repair { first: found.first, mended }, span))
    }

    /// The text after this statement that would be read as part of another in its place.
    fn taken_in_by(&self, statement: &str) -> &str {
        const REACH: usize = 5000;
        let (before, after) = (&self.text[..self.span.start as usize], &self.text[self.span.end as usize..]);
        let indent = before.bytes().rev().take(REACH).take_while(|&byte| byte != b'\n').count();
        let (placed, after) = (" ".repeat(indent) + statement, &after[..after.floor_char_boundary(REACH)]);
        let end = Splitter::new(self.span.file, &format!("{placed}{after}")).next().map(|chunk| chunk.span.end);
        &after[..(end.unwrap_or(0) as usize).saturating_sub(placed.len())]
    }

    pub fn explain_split_error(&self, error: SplitError) -> Diagnostic {
        match error {
            SplitError::OpenString(string) => {
                let fault = syntax("this `\"` has no partner").label(string, "the text runs to the end of the line");
                let Some(repair) = self.repair() else {
                    return fault.with_help("a text goes between double quotes, on one line");
                };
                self.mended(Diagnostic { message: repair.0.first.complaint.clone(), ..fault }, &repair)
            }
            SplitError::Unclosed(open) => {
                let closing = self.gets_advice.then(|| close_brace(self.statement())).flatten();
                let fix =
                    closing.map(|edit| Fix { span: within(self.span, edit.range), replacement: edit.replacement });
                let end = fix.as_ref().map_or(Span { start: self.span.end, ..self.span }, |fix| fix.span);
                let fault = match end.end < self.span.end {
                    true => syntax("a `}` is missing")
                        .label(end, "a block seems to end here")
                        .label(open, "so this one is never closed")
                        .with_help("add a `}` after the block's last action"),
                    false => syntax("this `{` is never closed")
                        .label(open, "opened here")
                        .label(end, "still open here")
                        .with_help("add a `}` after its last action"),
                };
                fault.with_fix(fix)
            }
            SplitError::TooDeep(at) => Diagnostic::new(
                Code::LimitExceeded,
                format!("brackets and blocks are nested more than {MAX_NESTING} deep"),
            )
            .label(at, "one level too many")
            .with_help("name the inner parts with `let` or `effect`"),
            SplitError::TooManyOperators(at) => too_many_operators(at),
        }
    }

    pub fn explain_parse_error(&self, &ParseError { at, ref expected }: &ParseError) -> Diagnostic {
        let statement = self.statement();
        let here = token_at(statement, at);
        let place = within(self.span, here.range());
        let names_something = expected == &[Rule::name] || expected == &[Rule::close_round, Rule::name];
        let is_taken = names_something && !is_name(here.text)
            || expected == &[Rule::constant] && !is_constant_name(here.text)
            || expected == &[Rule::deck_name];
        if is_taken && is_word(here.text) {
            let what = match expected[..] {
                _ if !is_name(here.text) => "be a name",
                [Rule::deck_name] => "name a deck",
                _ => "name a constant",
            };
            return syntax(format!("{} is one of snl's own words, so it cannot {what}", quoted(here.text)))
                .label(place, "reserved")
                .with_help(format!("choose another name, such as `my_{}`", here.text));
        }
        if let Some(fault) = self.misplaced_constant(here, expected) {
            return fault;
        }
        if let Some(repair) = self.repair() {
            let fault = syntax(&repair.0.first.complaint);
            let ParseError { at, expected } = parse_error(statement, self.mode).unwrap_or_default();
            let (range, label) = blamed(&repair.0, token_at(statement, at), &expected, statement);
            return self.mended(fault.label(within(self.span, range), label), &repair);
        }
        if let Some((range, complaint, help)) = advice_on_ask(statement, at) {
            return syntax(complaint).label(within(self.span, range), "here").with_help(help);
        }
        // An action alone, or a rule with a heading and an action, is better served by pointing at the word.
        let is_an_action = || here.start == 0 && action_named_by(here).is_some() && on_a_cell(statement).is_some();
        let is_nearly_right = || here.start > 0 && statement.contains(':') || is_an_action();
        match (self.gets_advice && !is_nearly_right()).then(|| nearest(statement)).flatten() {
            Some(recipe) => self.in_plain_english(&recipe),
            None => unexpected(here, expected, place, statement, self.gets_advice),
        }
    }

    /// A constant where only digits can stand, or in a calculation where only one number can.
    fn misplaced_constant(&self, here: Token, expected: &[Rule]) -> Option<Diagnostic> {
        let statement = Some(self.statement()).filter(|_| self.mode == ParseMode::WithConstants)?;
        let earlier: Vec<Token> = tokens(statement).take_while(|token| token.start < here.start).collect();
        let clause = earlier.rsplit(|token| token.is_any(&[":", "{", ";", "\n"])).next()?;
        let is_named = |token: &Token| is_constant_name(token.text) && !token.is_any(&["choose", "spinner"]);
        let is_of_faces = clause.iter().rfind(|token| token.is_any(&["roll", "enter", "at", "times"]));
        let is_of_faces = is_of_faces.is_some_and(|word| word.is_any(&["roll", "enter"]));
        let place = within(self.span, here.range());
        if expected == [Rule::number] && is_named(&here)
            || here.is("+") && is_of_faces && clause.last().is_some_and(is_named)
        {
            let fault = syntax("a constant cannot stand for the face of a die here").label(place, "only digits");
            return Some(
                fault.with_help("in a pattern such as `3+6` and in a test's `rolls`, write the number itself"),
            );
        }
        let is_a_calculation = here.is_any(&["+", "-", "/"]) || here.is("*") && !clause.first()?.is("board");
        let is_beside_one = clause.last().is_some_and(is_named) || is_named(&token_at(statement, here.end()));
        let may_calculate =
            expected.contains(&Rule::value) || clause.iter().any(|word| word.is_any(&["choose", "let"]));
        (is_a_calculation && is_beside_one && !may_calculate).then(|| {
            syntax("a calculation cannot stand here")
                .label(place, "only a number or a constant can")
                .with_help("give the result a name of its own, as in `let last_row = top - 9`")
        })
    }

    fn mended(&self, fault: Diagnostic, (Repair { mended, .. }, span): &(Repair, Span)) -> Diagnostic {
        let is_new = |line: &&str| self.statement().lines().all(|old| old.trim() != *line);
        let changed: Vec<&str> =
            mended.lines().map(str::trim).filter(is_new).filter(|line| !line.starts_with(['#', '/'])).collect();
        let help = match changed[..] {
            [] => "join the lines".into(),
            [.., "}"] => format!("write {}, and end the block with `}}`", quoted(changed[0])),
            _ => format!("write {}", join(changed.iter().take(3).map(|line| quoted(line)), "and")),
        };
        fault.with_help(help).fix(*span, mended)
    }

    fn in_plain_english(&self, recipe: &NearestRecipe) -> Diagnostic {
        let NearestRecipe { title, statements, is_certain } = recipe;
        let fault = syntax("snl cannot read this as a rule").label(self.span, "not in snl's words");
        if let Some(jump) = statements[0].strip_prefix("clear ").and_then(|cells| self.own_jump_from(cells)) {
            return fault.label(jump, "this file's own jump").with_help("remove the jump itself, and this line");
        }
        let help = format!("the nearest recipe in the cookbook is “{title}”: write `{}`", statements.join("; "));
        let stands_alone = statements.iter().all(|statement| self.taken_in_by(statement).is_empty());
        let fixes = (*is_certain && stands_alone).then(|| self.replaced_by(statements)).flatten().into_iter().collect();
        Diagnostic { fixes, ..fault.with_help(help) }
    }

    /// `clear` removes only what a base has put on a cell.
    fn own_jump_from(&self, cells: &str) -> Option<Span> {
        let all: Vec<Token> = tokens(self.text).take_while(|token| token.start < MAX_REFITTED_BYTES).collect();
        let begins_there =
            |jump: &&[Token]| cells.split(", ").any(|cell| jump[0].is(cell)) && jump[1].is_any(&["->", "→"]);
        all.windows(3).find(begins_there).map(|jump| Span::new(self.span.file, jump[0].start..jump[2].end()))
    }

    /// The statements in place of this one, and of a setting of the file's that they contradict.
    fn replaced_by(&self, statements: &[String]) -> Option<Fix> {
        let (text, span) = (Some(self.text).filter(|text| text.len() <= MAX_REFITTED_BYTES)?, self.span);
        let settings: Vec<Fix> =
            statements.iter().filter_map(|statement| contradicted(span.file, text, statement)).collect();
        let is_new =
            |statement: &&String| !statement.starts_with("on ") || text.lines().all(|line| line.trim() != *statement);
        let replacement = statements.iter().filter(is_new).cloned().collect::<Vec<_>>().join("\n");
        let (first, second) = match settings[..] {
            [] => return Some(Fix { span, replacement }),
            [Fix { span: old, .. }] => (old.min(span), old.max(span)),
            _ => return None,
        };
        let between = text[first.end as usize..second.start as usize].trim_end();
        Some(Fix { span: first.to(second), replacement: replacement + between })
    }
}

/// The bytes to point at for a repair's first edit, and what to say of them.
fn blamed(Repair { first, .. }: &Repair, here: Token, expected: &[Rule], statement: &str) -> (Range<usize>, String) {
    let edited = &statement[first.range.clone()];
    let start = first.range.end - edited.trim_start().len();
    let is_between_tokens = edited.trim().is_empty() || edited.contains('\n');
    let range = if is_between_tokens { here.range() } else { start..start + edited.trim().len() };
    let label = match describe(expected).filter(|_| range == here.range() && here.start > 0) {
        Some(expected) => format!("expected {expected}"),
        None if first.replacement.trim().is_empty() => "not needed".into(),
        None if first.range.is_empty() => format!("expected {} first", quoted(first.replacement.trim())),
        None if first.replacement.contains('\n') => "here".into(),
        None => format!("should be {}", quoted(first.replacement.trim())),
    };
    (range, label)
}
