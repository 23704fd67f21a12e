//! Text to a syntax tree.
//!
//! `split` cuts a file into statements, pest parses each alone, and `build` turns its pairs into a tree. A statement
//! that fails becomes `Statement::Broken` and a diagnostic from `mistake`, and the rest of the file is still read.

mod amend;
mod answers;
mod build;
mod mistake;
mod recipes;
mod repair;
mod split;
pub(crate) mod spreadsheet;
pub(crate) mod token;
mod tree;
mod unexpected;
pub(crate) mod vocabulary;

use std::cell::LazyCell;

pub(crate) use amend::amend;
pub(crate) use answers::answer_key;
pub(crate) use mistake::advice_without_constants;
use pest::Parser;
#[cfg(feature = "api")]
pub(crate) use recipes::Recipe;
pub(crate) use recipes::{RECIPES, jumps_to_remove};
pub(crate) use tree::*;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{FileId, MAX_FILE_BYTES, Span, Spanned};

/// The most levels of brackets, blocks, effect calls or bases.
pub(crate) const MAX_NESTING: usize = 64;
/// The most operators in one expression.
const MAX_OPERATORS: usize = 1000;
/// A file of the shortest statements would take gigabytes and half a minute. The largest board fits in these.
const MAX_STATEMENTS: usize = 1_200_000;
/// With fewer, a second thread costs more than it saves.
const STATEMENTS_FOR_A_THREAD: usize = 10_000;
const MAX_TOKENS: usize = 5_000_000;
/// Searching for a repair parses a statement many times, so only the first mistakes get one, or a recipe.
const MAX_REPAIRS: usize = 100;
/// Past this many mistakes the rest of a file is not read.
const MAX_MISTAKES: usize = 100_000;

#[derive(pest_derive::Parser)]
#[grammar = "grammar/snl.pest"]
struct Grammar;

/// Parses a whole file. There is always a tree; it is complete if no diagnostic was added.
pub(crate) fn parse(file: FileId, text: &str, diagnostics: &mut Vec<Diagnostic>) -> File {
    let unread = |span| Spanned { value: Statement::Broken("extends".into(), None), span };
    let mut splitter = split::Splitter::new(file, text);
    let is_too_large = text.len() > MAX_FILE_BYTES;
    let chunks: Vec<_> = splitter.by_ref().take(if is_too_large { 0 } else { MAX_STATEMENTS + 1 }).collect();
    if is_too_large || chunks.len() > MAX_STATEMENTS || splitter.tokens_read > MAX_TOKENS {
        let excess = if is_too_large {
            "is larger than 32 MiB"
        } else {
            "has more than 1,200,000 statements or 5,000,000 words and signs"
        };
        let span = Span::new(file, 0..0);
        diagnostics.push(
            Diagnostic::new(Code::LimitExceeded, format!("this file {excess}, the most that snl reads"))
                .label(span, "not read")
                .with_help("list several jumps in one statement, write cells as ranges, or leave out comments"),
        );
        return File { statements: vec![unread(span)], ..File::default() };
    }
    let mut read = File::with_two_threads(text, &chunks);
    let constants = LazyCell::new(|| mistake::constants_declared(text, chunks.iter().map(|chunk| chunk.span)));
    let (mut mistakes, mut brace_left_open) = (0, false);
    for chunk in &chunks[read.statements.len()..] {
        let (span, statement) = (chunk.span, &text[chunk.span.range()]);
        if mistakes == MAX_MISTAKES {
            let message = "this file has too many mistakes to go on; is it a rule file?";
            diagnostics.push(Diagnostic::new(Code::LimitExceeded, message).label(span, "not read from here on"));
            read.statements.push(unread(span));
            break;
        }
        if statement == "}" && std::mem::take(&mut brace_left_open) {
            continue;
        }
        brace_left_open |= matches!(chunk.error, Some(split::SplitError::Unclosed(..)));
        let broken = || mistake::BrokenStatement::new(text, span, (mistakes < MAX_REPAIRS).then(|| &*constants));
        let parsed = match chunk.error {
            Some(error) => Err(broken().explain_split_error(error).into()),
            None => Grammar::parse(Rule::statement, statement)
                .map_err(|error| broken().explain_parse_error(&error.into()).into())
                .and_then(|pairs| build::statement(span, pairs, &mut read.named_figures)),
        };
        let value = parsed.unwrap_or_else(|fault| {
            mistakes += 1;
            mistake::broken(diagnostics.push_mut(*fault), span, statement)
        });
        read.statements.push(Spanned { value, span });
    }
    File { trivia: splitter.trivia, ..read }
}

impl File {
    /// As [`File::up_to_a_mistake`], but a large file is read in halves.
    fn with_two_threads(text: &str, chunks: &[split::Chunk]) -> File {
        if chunks.len() < STATEMENTS_FOR_A_THREAD {
            return File::up_to_a_mistake(text, chunks, chunks.len());
        }
        let (early, late) = chunks.split_at(chunks.len() / 2);
        let (mut read, mut ahead) = rayon::join(
            || File::up_to_a_mistake(text, early, chunks.len()),
            || File::up_to_a_mistake(text, late, late.len()),
        );
        if read.statements.len() == early.len() {
            read.statements.append(&mut ahead.statements);
            read.named_figures.append(&mut ahead.named_figures);
        }
        read
    }

    /// Statements with no mistake do not depend on each other, so any run of them can be read apart.
    fn up_to_a_mistake(text: &str, chunks: &[split::Chunk], room: usize) -> File {
        let mut file = File { statements: Vec::with_capacity(room), ..File::default() };
        for &split::Chunk { span, .. } in chunks.iter().take_while(|chunk| chunk.error.is_none()) {
            let Some(value) = well_formed(span, &text[span.range()], &mut file.named_figures) else { break };
            file.statements.push(Spanned { value, span });
        }
        file
    }
}

/// A statement's tree, or `None` if it has a mistake.
fn well_formed(span: Span, statement: &str, named_figures: &mut Vec<Span>) -> Option<Statement> {
    build::statement(span, Grammar::parse(Rule::statement, statement).ok()?, named_figures).ok()
}

/// Whether a text could be typed as a name without quotes.
pub(crate) fn is_word(text: &str) -> bool {
    Grammar::parse(Rule::word, text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// Whether a text can name an effect or a counter.
pub(crate) fn is_name(text: &str) -> bool {
    Grammar::parse(Rule::name, text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// Whether a text can name a constant.
pub(crate) fn is_constant_name(text: &str) -> bool {
    Grammar::parse(Rule::constant, text).is_ok_and(|pairs| pairs.as_str() == text)
}

pub(crate) fn is_deck_name(text: &str) -> bool {
    Grammar::parse(Rule::deck_name, text).is_ok_and(|pairs| pairs.as_str() == text)
}

/// A text as a string literal.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

fn too_many_operators(span: Span) -> Diagnostic {
    Diagnostic::new(Code::LimitExceeded, "this calculation has more than 1,000 operators")
        .label(span, "too long")
        .with_help("name its parts with `let`")
}
