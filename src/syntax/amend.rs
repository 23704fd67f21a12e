//! The edit that makes a file say one more statement.

use super::split::Splitter;
use super::token::tokens;
use super::{Statement, well_formed};
use crate::diagnostic::{Code, Fix};
use crate::source::{FileId, Span};

/// Puts the statement in place of the file's own that it contradicts, if there is one, and otherwise at the end.
pub(crate) fn amend(file: FileId, text: &str, statement: &str) -> Fix {
    contradicted(file, text, statement).unwrap_or_else(|| {
        let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        Fix { span: Span::new(file, text.len()..text.len()), replacement: format!("{line_end}{statement}\n") }
    })
}

/// The edit that replaces the same setting, or another level for the same lint. Only for these is the file read.
pub(super) fn contradicted(file: FileId, text: &str, statement: &str) -> Option<Fix> {
    let new = well_formed(Span::default(), statement, &mut vec![])?;
    let lint = match &new {
        Statement::Lints(_, names) => Code::from_name(&names[0].value),
        _ => new.setting().map(|_| None)?,
    };
    let keywords = match statement.split(' ').next()? {
        _ if lint.is_some() => vec!["allow", "warn", "deny"],
        "dice" | "spinner" => vec!["dice", "spinner"],
        keyword => vec![keyword],
    };
    let may_contradict = |span: &Span| tokens(&text[span.range()]).next().is_some_and(|first| first.is_any(&keywords));
    let spans = Splitter::new(file, text).filter(|chunk| chunk.error.is_none());
    spans.map(|chunk| chunk.span).filter(may_contradict).find_map(|span| {
        let old = &text[span.range()];
        let replacement = match well_formed(span, old, &mut vec![])? {
            Statement::Lints(_, names) if lint.is_some() => {
                let (same, others): (Vec<_>, Vec<_>) =
                    names.into_iter().map(|name| name.value).partition(|name| Code::from_name(name) == lint);
                let kept = format!("{} {}\n", old.split_whitespace().next()?, others.join(", "));
                same.first().map(|_| if others.is_empty() { statement.into() } else { kept + statement })?
            }
            old => (old.setting()? == new.setting()?).then(|| statement.into())?,
        };
        Some(Fix { span, replacement })
    })
}
