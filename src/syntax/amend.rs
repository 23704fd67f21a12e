//! The edit that makes a file say one more statement.

use pest::Parser;

use super::split::Splitter;
use super::token::tokens;
use super::{Grammar, Rule, Statement, build};
use crate::diagnostic::{Code, Fix};
use crate::source::{FileId, Span};

fn read(span: Span, statement: &str) -> Option<Statement> {
    build::statement(span, Grammar::parse(Rule::statement, statement).ok()?, &mut vec![]).ok()
}

/// Puts the statement in place of the file's own that it contradicts, if there is one, and otherwise at the end.
pub(crate) fn amend(file: FileId, text: &str, statement: &str) -> Fix {
    contradicted(file, text, statement).unwrap_or_else(|| {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Fix { span: Span::new(file, text.len()..text.len()), replacement: format!("{line_end}{statement}\n") }
    })
}

/// The edit that replaces the same setting, or another level for the same lint. Only for these is the file read.
pub(super) fn contradicted(file: FileId, text: &str, statement: &str) -> Option<Fix> {
    let new = read(Span::default(), statement)?;
    let lint = match &new {
        Statement::Lints(_, names) => Code::from_name(&names[0].value),
        _ => new.setting().map(|_| None)?,
    };
    let mut splitter = Splitter::new(file, text);
    let keywords = match statement.split(' ').next()? {
        _ if lint.is_some() => vec!["allow", "warn", "deny"],
        "dice" | "spinner" => vec!["dice", "spinner"],
        keyword => vec![keyword],
    };
    let may_contradict = |span: &Span| tokens(&text[span.range()]).next().is_some_and(|first| first.is_any(&keywords));
    let spans = std::iter::from_fn(|| splitter.next_statement()).filter(|chunk| chunk.flaw.is_none());
    spans.map(|chunk| chunk.span).filter(may_contradict).find_map(|span| {
        let old = &text[span.range()];
        let replacement = match read(span, old)? {
            Statement::Lints(_, names) if lint.is_some() => {
                let (same, others): (Vec<_>, Vec<_>) =
                    names.into_iter().map(|name| name.value).partition(|name| Code::from_name(name) == lint);
                match (same.first()?, old.split_whitespace().next()?) {
                    _ if others.is_empty() => statement.into(),
                    (_, level) => format!("{level} {}\n{statement}", others.join(", ")),
                }
            }
            old => (old.setting()? == new.setting()?).then(|| statement.into())?,
        };
        Some(Fix { span, replacement })
    })
}
