//! Mends common small mistakes, by trying edits until the statement parses.
//!
//! A repair is offered only if the mended text is one statement that parses and has all its comments. No edit makes up
//! a number or drops a word that carries meaning, and of two equally likely respellings neither is taken.

mod asks;
mod braces;
mod choices;
mod phrases;
mod signs;
mod site;
mod texts;
mod times;
mod words;

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::split::{Chunk, SplitError, Splitter};
use super::token::{TokenKind, tokens};
use super::{Grammar, Rule};
use crate::source::FileId;
pub(super) use asks::advice_on_ask;
pub(super) use braces::close_brace;
use site::{Confidence, Edit, ErrorSite};

const MAX_EDITS: usize = 24;
pub(super) const MAX_STATEMENT_BYTES: usize = 4000;

/// Where a statement stops making sense, and what could have stood there.
#[derive(Default)]
pub(super) struct ParseError {
    pub at: usize,
    pub expected: Vec<Rule>,
}

impl From<Error<Rule>> for ParseError {
    fn from(error: Error<Rule>) -> ParseError {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        match error.variant {
            ErrorVariant::ParsingError { positives, .. } => ParseError { at, expected: positives },
            ErrorVariant::CustomError { .. } => ParseError { at, expected: vec![] },
        }
    }
}

/// Whether a word where a number belongs is read as a constant. If it were always, most sentences could be "mended".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ParseMode {
    WithConstants,
    DigitsOnly,
}

/// `None` if a file would read this text as one statement.
pub(super) fn parse_error(text: &str, mode: ParseMode) -> Option<ParseError> {
    let chunks: Vec<Chunk> = Splitter::new(FileId(0), text).collect();
    let is_past_a_limit = chunks.iter().any(|chunk| chunk.error.as_ref().is_some_and(SplitError::is_a_limit));
    let Some(last) = chunks.last().filter(|_| !is_past_a_limit) else { return Some(ParseError::default()) };
    let range = chunks[0].span.to(last.span).range();
    let rule = if mode == ParseMode::WithConstants { Rule::statement } else { Rule::plain_statement };
    match Grammar::parse(rule, &text[range.clone()]).map_err(ParseError::from) {
        Ok(_) => (chunks.len() > 1).then(ParseError::default),
        Err(error) => Some(ParseError { at: range.start + error.at, ..error }),
    }
}

pub(super) struct Repair {
    /// The first edit; its range is in the original text.
    pub first: Edit,
    pub mended: String,
}

/// Edits the statement until it parses.
pub(super) fn repair(statement: &str, mode: ParseMode) -> Option<Repair> {
    if statement.len() > MAX_STATEMENT_BYTES {
        return None;
    }
    let (first, mut next) = best_edit(statement, &parse_error(statement, mode)?, mode)?;
    let mut mended = first.mend(statement);
    for _ in 1..MAX_EDITS {
        let Some(error) = next else { break };
        let (edit, later) = best_edit(&mended, &error, mode)?;
        (mended, next) = (edit.mend(&mended), later);
    }
    (next.is_none() && keeps_the_meaning(statement, &mended)).then_some(Repair { first, mended })
}

/// The edit that leaves the least text unparsed, and the parse error that remains after it.
fn best_edit(text: &str, error: &ParseError, mode: ParseMode) -> Option<(Edit, Option<ParseError>)> {
    let mut tried = vec![];
    for edit in candidates(text, error) {
        let edited = edit.mend(text);
        let next = parse_error(&edited, mode);
        let unparsed = next.as_ref().map(|next| edited.len() - next.at);
        let gets_past = next.as_ref().is_none_or(|next| {
            edited.len() - next.at < text.len() - error.at
                && next.at >= edit.range.start + edit.replacement.trim_end().len()
        });
        if gets_past || edit.confidence == Confidence::Sure {
            tried.push((unparsed, edit, next));
        }
    }
    tried.sort_by_key(|(unparsed, edit, _)| (edit.confidence != Confidence::Sure, *unparsed));
    let (unparsed, best, _) = tried.first()?;
    let has_a_rival = matches!(best.confidence, Confidence::Misspelling(..))
        && tried[1..]
            .iter()
            .any(|(rest, other, _)| (rest, other.confidence, &other.range) == (unparsed, best.confidence, &best.range));
    tried.into_iter().next().filter(|_| !has_a_rival).map(|(_, edit, next)| (edit, next))
}

/// The edits worth trying at a parse error, likeliest first.
fn candidates(text: &str, error: &ParseError) -> Vec<Edit> {
    let all = ErrorSite::tokens_of(text);
    let index = all.iter().position(|token| token.end() > error.at).unwrap_or(all.len() - 1);
    let mut site = ErrorSite::new(text, &all, index);
    choices::mistakes(&mut site, &error.expected);
    asks::mistakes(&mut site);
    times::count(&mut site);
    // The edits below would turn a choice's options into actions, and take a phrase apart.
    if site.edits.iter().any(|edit| edit.confidence == Confidence::Sure) {
        return site.edits;
    }
    phrases::statement(&mut site);
    phrases::action(&mut site);
    texts::quotes(&mut site);
    signs::punctuation(&mut site);
    braces::around_actions(&mut site);
    signs::line_ends(&mut site);
    words::respellings(&mut site, Some(&error.expected));
    // A misspelt action reads as an effect's name, and a filler as a number's, so the fault shows one token late.
    if index > 0 {
        let mut before = ErrorSite::new(text, &all, index - 1);
        words::fillers(&mut before);
        words::respellings(&mut before, None);
        braces::around_joined_actions(&mut before);
        site.edits.append(&mut before.edits);
    }
    // In a text that lacks its quotes, every word counts.
    if error.expected != [Rule::string] {
        words::fillers(&mut site);
    }
    braces::around_a_branch(&mut site);
    signs::omissions(&mut site, &error.expected);
    texts::bare(&mut site);
    site.edits
}

/// Many a sentence parses once signs are added: "Game over at last" as `game "over at last"`.
fn keeps_the_meaning(statement: &str, mended: &str) -> bool {
    let of_kind = |text, kind| tokens(text).filter(move |token| token.kind == kind).map(|token| token.text);
    let words: Vec<&str> = of_kind(statement, TokenKind::Word).collect();
    let quotes_a_sentence = matches!(words[..], [first, second, _, ..]
        if first.starts_with(char::is_uppercase) && first.contains(char::is_lowercase) && second.starts_with(char::is_lowercase))
        && words.len() == tokens(statement).filter(|token| !matches!(token.text, "." | "!")).count()
        && of_kind(mended, TokenKind::String).next().is_some();
    !quotes_a_sentence && of_kind(statement, TokenKind::Comment).all(|comment| mended.contains(comment))
}
