//! Mends the slips that people make.
//!
//! A repair is offered only if the mended text is one statement that parses and has all its comments. No edit makes up
//! a number or drops a word that carries meaning, and of two equally likely respellings neither is taken.

mod braces;
mod choices;
mod phrases;
mod signs;
mod spot;
mod texts;
mod words;

use pest::Parser;
use pest::error::{Error, ErrorVariant, InputLocation};

use super::split::{Chunk, Flaw, Splitter};
use super::token::{TokenKind, tokens};
use super::{Grammar, Rule};
use crate::source::FileId;
pub(super) use braces::close_brace;
use spot::{Confidence, Slip, Spot};

const MAX_EDITS: usize = 24;
pub(super) const MAX_STATEMENT_BYTES: usize = 4000;

/// Where a statement stops making sense, and what could have stood there.
#[derive(Default)]
pub(super) struct Stumble {
    pub at: usize,
    pub expected: Vec<Rule>,
}

impl From<Error<Rule>> for Stumble {
    fn from(error: Error<Rule>) -> Stumble {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        match error.variant {
            ErrorVariant::ParsingError { positives, .. } => Stumble { at, expected: positives },
            ErrorVariant::CustomError { .. } => Stumble { at, expected: vec![] },
        }
    }
}

/// Whether a word where a number belongs is read as a constant. If it were always, most sentences could be "mended".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    WithConstants,
    DigitsOnly,
}

/// `None` if a file would read this text as one statement.
pub(super) fn stumble_in(text: &str, reading: Reading) -> Option<Stumble> {
    let chunks: Vec<Chunk> = Splitter::new(FileId(0), text).collect();
    let is_past_a_limit = chunks.iter().any(|chunk| chunk.flaw.as_ref().is_some_and(Flaw::is_a_limit));
    let Some(last) = chunks.last().filter(|_| !is_past_a_limit) else { return Some(Stumble::default()) };
    let range = chunks[0].span.to(last.span).range();
    let rule = if reading == Reading::WithConstants { Rule::statement } else { Rule::plain_statement };
    match Grammar::parse(rule, &text[range.clone()]).map_err(Stumble::from) {
        Ok(_) => (chunks.len() > 1).then(Stumble::default),
        Err(stumble) => Some(Stumble { at: range.start + stumble.at, ..stumble }),
    }
}

pub(super) struct Repair {
    /// The first slip; its range is in the original text.
    pub first: Slip,
    pub mended: String,
}

/// Edits the statement until it parses.
pub(super) fn repair(statement: &str, reading: Reading) -> Option<Repair> {
    if statement.len() > MAX_STATEMENT_BYTES {
        return None;
    }
    let (first, mut next) = best_slip(statement, &stumble_in(statement, reading)?, reading)?;
    let mut mended = first.mend(statement);
    for _ in 1..MAX_EDITS {
        let Some(stumble) = next else { break };
        let (slip, later) = best_slip(&mended, &stumble, reading)?;
        (mended, next) = (slip.mend(&mended), later);
    }
    (next.is_none() && keeps_the_meaning(statement, &mended)).then_some(Repair { first, mended })
}

/// The edit that leaves the least text unparsed, and where the text stumbles after it.
fn best_slip(text: &str, stumble: &Stumble, reading: Reading) -> Option<(Slip, Option<Stumble>)> {
    let mut tried = vec![];
    for slip in candidates(text, stumble) {
        let edited = slip.mend(text);
        let next = stumble_in(&edited, reading);
        let unparsed = next.as_ref().map(|next| edited.len() - next.at);
        let gets_past = next.as_ref().is_none_or(|next| {
            edited.len() - next.at < text.len() - stumble.at
                && next.at >= slip.range.start + slip.replacement.trim_end().len()
        });
        if gets_past || slip.confidence == Confidence::Sure {
            tried.push((unparsed, slip, next));
        }
    }
    tried.sort_by_key(|(unparsed, slip, _)| (slip.confidence != Confidence::Sure, *unparsed));
    let (unparsed, best, _) = tried.first()?;
    let has_a_rival = matches!(best.confidence, Confidence::Respelt(..))
        && tried[1..]
            .iter()
            .any(|(rest, other, _)| (rest, other.confidence, &other.range) == (unparsed, best.confidence, &best.range));
    tried.into_iter().next().filter(|_| !has_a_rival).map(|(_, slip, next)| (slip, next))
}

/// The edits worth trying where a statement stumbles, likeliest first.
fn candidates(text: &str, stumble: &Stumble) -> Vec<Slip> {
    let all = Spot::tokens_of(text);
    let index = all.iter().position(|token| token.end() > stumble.at).unwrap_or(all.len() - 1);
    let mut spot = Spot::new(text, &all, index);
    choices::slips(&mut spot, &stumble.expected);
    // The slips of other statements would make actions of options.
    if spot.slips.iter().any(|slip| slip.confidence == Confidence::Sure) {
        return spot.slips;
    }
    phrases::statement(&mut spot);
    phrases::action(&mut spot);
    texts::quotes(&mut spot);
    signs::punctuation(&mut spot);
    braces::around_actions(&mut spot);
    signs::line_ends(&mut spot);
    words::respellings(&mut spot, Some(&stumble.expected));
    // A misspelt action reads as an effect's name, and a filler as a number's, so the fault shows one token late.
    if index > 0 {
        let mut before = Spot::new(text, &all, index - 1);
        words::fillers(&mut before);
        words::respellings(&mut before, None);
        braces::around_joined_actions(&mut before);
        spot.slips.append(&mut before.slips);
    }
    // In a text that lacks its quotes, every word counts.
    if stumble.expected != [Rule::string] {
        words::fillers(&mut spot);
    }
    braces::around_a_branch(&mut spot);
    signs::omissions(&mut spot, &stumble.expected);
    texts::bare(&mut spot);
    spot.slips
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
