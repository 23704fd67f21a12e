//! What is wrong with a game, where, and what to do about it.
//!
//! Messages speak of the board, never of the grammar. The first label is the primary one.

mod code;
mod location;
mod terminal;
mod wording;

use std::fmt;
use std::sync::Arc;

pub(crate) use code::{Code, Level};
pub use location::Location;
pub(crate) use wording::{closest, count, join, quoted, thousands};

use crate::script::Script;
use crate::source::{Sources, Span, printable};

/// The most diagnostics that are shown to a person; the rest are counted.
pub(crate) const MAX_SHOWN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub span: Span,
    pub text: String,
}

/// An edit that mends a fault. If a diagnostic has several, any one of them does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// A script that plays into a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// How many sit at the table.
    pub players: usize,
    /// Their throws, answers and choices, from the start of the game.
    pub script: Script,
    /// The rules do not seat that many, as when a lone player of a game for two is studied.
    pub(crate) is_against_the_rules: bool,
}

impl Witness {
    /// Each throw, as in `3+4`.
    pub(crate) fn throws(&self) -> impl Iterator<Item = String> {
        self.script.throws().map(|faces| faces.iter().map(u32::to_string).collect::<Vec<_>>().join("+"))
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = &'static str> {
        self.script.answers_in_words()
    }

    /// How to get there, for a reader who has no command at hand.
    pub(crate) fn in_words(&self) -> String {
        let (players, throws) = (count(self.players, "player"), self.script.throws().len());
        if throws > Witness::MOST_SHOWN {
            return format!("it takes {} to get there", count(throws, "throw"));
        }
        let replies = [
            ("throw", join(self.throws(), "and")),
            ("answer", join(self.answers(), "and")),
            ("choose", join(self.script.numbers_chosen(), "and")),
        ];
        let steps = replies.iter().filter(|(_, list)| !list.is_empty()).map(|(verb, list)| format!("{verb} {list}"));
        let mut steps: Vec<String> = steps.collect();
        steps.last_mut().into_iter().for_each(|last| last.insert_str(0, "and "));
        steps.insert(0, format!("seat {players}"));
        format!("to get there: {}", steps.join(", "))
    }

    /// More throws than this are not shown to a person.
    pub(crate) const MOST_SHOWN: usize = 400;
}

/// One fault or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) labels: Vec<Label>,
    pub(crate) help: Option<String>,
    pub(crate) fixes: Vec<Fix>,
    pub(crate) witness: Option<Box<Witness>>,
    pub(crate) files: SourceFiles,
}

/// The files that a diagnostic's spans point into, once it is among [`Diagnostics`]. They are no part of what it says.
#[derive(Clone, Default)]
pub(crate) struct SourceFiles(Option<Arc<Sources>>);

impl PartialEq for SourceFiles {
    fn eq(&self, _: &SourceFiles) -> bool {
        true
    }
}

impl Eq for SourceFiles {}

impl fmt::Debug for SourceFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl Diagnostic {
    /// An error. Lints get their severity later, from the file's levels.
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code,
            severity: Severity::Error,
            message: message.into(),
            labels: vec![],
            help: None,
            fixes: vec![],
            witness: None,
            files: SourceFiles::default(),
        }
    }

    pub(crate) fn label(mut self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    pub(crate) fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn fix(self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.with_fix(Some(Fix { span, replacement: replacement.into() }))
    }

    pub(crate) fn with_fix(mut self, fix: Option<Fix>) -> Diagnostic {
        self.fixes.extend(fix);
        self
    }

    /// Adds "did you mean" and its fix if there is a suggestion, and otherwise the fallback help.
    pub(crate) fn suggest(self, span: Span, suggestion: Option<&str>, otherwise: impl Into<String>) -> Diagnostic {
        match suggestion {
            Some(name) => self.with_help(format!("did you mean `{name}`?")).fix(span, name),
            None => self.with_help(otherwise),
        }
    }

    pub(crate) fn with_witness(mut self, witness: Witness) -> Diagnostic {
        self.witness = Some(Box::new(witness));
        self
    }

    pub(crate) fn primary_span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }

    /// The code that `snl explain` takes, such as `snl::dead_end`.
    pub fn code(&self) -> &'static str {
        self.code.path()
    }

    /// Whether this is an error rather than a warning.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The places that it points at, the primary one first, each with what it says there.
    pub fn places(&self) -> impl Iterator<Item = (Location, &str)> {
        self.labels.iter().filter_map(|label| Some((self.locate(label.span)?, &*label.text)))
    }

    /// Edits that mend it, each a place and the text to put there. If there are several, any one of them does.
    pub fn fixes(&self) -> impl Iterator<Item = (Location, &str)> {
        self.fixes.iter().filter_map(|fix| Some((self.locate(fix.span)?, &*fix.replacement)))
    }

    /// The fewest rolls that lead to it, if it shows only in play.
    pub fn witness(&self) -> Option<&Witness> {
        self.witness.as_deref()
    }

    fn locate(&self, span: Span) -> Option<Location> {
        Some(Location::of(span, self.files.0.as_ref()?))
    }
}

/// Diagnostics in source order, with the files that they point into.
///
/// Displayed, they are one line each. Turned into an [`Error`](crate::Error), they convert to a report with excerpts.
#[derive(Clone, Default)]
pub struct Diagnostics {
    pub(crate) sources: Sources,
    pub(crate) list: Vec<Diagnostic>,
    reports: terminal::Reports,
}

impl Diagnostics {
    pub(crate) fn new(sources: Sources, mut list: Vec<Diagnostic>) -> Diagnostics {
        list.sort_by_key(|diagnostic| diagnostic.primary_span().map(|span| (span.file, span.start)));
        let files = SourceFiles(Some(Arc::new(sources.clone())));
        list.iter_mut().for_each(|diagnostic| diagnostic.files = files.clone());
        Diagnostics { sources, list, ..Diagnostics::default() }
    }

    /// Each diagnostic.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter()
    }

    /// Whether there are neither errors nor warnings.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Whether any of them is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    pub(crate) fn without_warnings(self) -> Diagnostics {
        let list = self.list.into_iter().filter(Diagnostic::is_error).collect();
        Diagnostics { list, reports: Default::default(), ..self }
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            if index > 0 {
                f.write_str("\n")?;
            }
            if let Some(span) = diagnostic.primary_span() {
                let source = self.sources.get(span.file);
                let position = source.position(span.start as usize);
                write!(f, "{}:{}:{}: ", printable(source.name()), position.line, position.column)?;
            }
            let message = printable(&diagnostic.message).replace('\n', " ");
            write!(f, "{}[{}]: {message}", diagnostic.severity.name(), diagnostic.code())?;
        }
        Ok(())
    }
}

// `unwrap` and `?` in `main` print with `Debug`, and people should be able to read that.
impl fmt::Debug for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostics {}
