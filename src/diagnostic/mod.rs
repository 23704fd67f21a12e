//! What is wrong with a game, where, and what to do about it.
//!
//! Messages speak of the board, never of the grammar. The first label is the primary one.

mod code;
mod terminal;
mod wording;

use std::fmt;

pub(crate) use code::{Code, Level};
pub(crate) use wording::{closest, count, join, quoted, thousands};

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

/// An edit that an editor can apply to mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// A script that plays into a fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Witness {
    pub players: usize,
    /// The faces of each throw.
    pub throws: Vec<Vec<u32>>,
    pub answers: Vec<bool>,
}

impl Witness {
    pub fn faces(&self) -> Vec<u32> {
        self.throws.concat()
    }

    /// The flags of `snl play` that replay it.
    pub fn flags(&self) -> String {
        let throw = |faces: &Vec<u32>| faces.iter().map(u32::to_string).collect::<Vec<_>>().join("+");
        let rolls = self.throws.iter().map(throw).collect::<Vec<_>>().join(",");
        let mut flags = format!("--players {} --rolls {}", self.players, if rolls.is_empty() { "''" } else { &rolls });
        if !self.answers.is_empty() {
            let answers: Vec<_> = self.answers.iter().map(|&yes| if yes { "yes" } else { "no" }).collect();
            flags += &format!(" --answers {}", answers.join(","));
        }
        flags
    }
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
}

impl Diagnostic {
    /// An error. Lints get their severity later, from the file's levels.
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        let message = message.into();
        Diagnostic {
            code,
            severity: Severity::Error,
            message,
            labels: vec![],
            help: None,
            fixes: vec![],
            witness: None,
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

    pub(crate) fn fix(mut self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.fixes.push(Fix { span, replacement: replacement.into() });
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
}

/// Diagnostics in source order, with the files that they point into.
///
/// Displayed, they are one line each. As a [`miette::Diagnostic`] they carry source excerpts.
#[derive(Clone, Default)]
pub struct Diagnostics {
    pub(crate) sources: Sources,
    pub(crate) list: Vec<Diagnostic>,
    /// How to name these rules to `snl play`, for replaying a witness.
    pub(crate) rules_argument: Option<String>,
    excerpts: terminal::Excerpts,
}

impl Diagnostics {
    pub(crate) fn new(sources: Sources, mut list: Vec<Diagnostic>) -> Diagnostics {
        list.sort_by_key(|diagnostic| diagnostic.primary_span().map(|span| (span.file, span.start)));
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
        Diagnostics { list, excerpts: Default::default(), ..self }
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
