//! The one error type of the public API.

use std::fmt;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::source::{Source, Span};

/// Why something could not be done.
#[non_exhaustive]
pub enum Error {
    /// The rules are at fault: they do not compile, or a roll met a cycle or bad arithmetic.
    Rules(Box<Diagnostics>),
    /// The file with this name could not be read.
    Read(String, std::io::Error),
    /// The caller asked for something that cannot be, such as five players where the rules allow four.
    Usage(String),
    /// A die was said to show a face that it does not have, or an option was picked that is not open.
    Script(String),
    /// A saved game is damaged, or from a later release.
    Save(String),
    /// The work would go past a limit, or no answer was found within it.
    TooLarge(String),
    /// The work was stopped before it was done.
    Cancelled,
}

impl Error {
    /// A failed read of a rule file. One that is too large is at fault, as if it had passed any other limit.
    pub(crate) fn reading(name: &str, cause: std::io::Error) -> Error {
        if cause.kind() != std::io::ErrorKind::FileTooLarge {
            return Error::Read(name.into(), cause);
        }
        let fault = Diagnostic::new(Code::LimitExceeded, format!("cannot read {name}: {cause}"))
            .label(Span::default(), "not read")
            .with_help("list several jumps in one statement, write cells as ranges, or leave out comments");
        Diagnostics::new(Source::new(name, "").into(), vec![fault]).into()
    }
}

/// For work that can be done without: any other error gives `None`.
pub(crate) fn unless_cancelled<T>(result: Result<T, Error>) -> Result<Option<T>, Error> {
    if let Err(Error::Cancelled) = result { Err(Error::Cancelled) } else { Ok(result.ok()) }
}

impl From<Diagnostics> for Error {
    fn from(diagnostics: Diagnostics) -> Error {
        Error::Rules(Box::new(diagnostics))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Rules(diagnostics) => diagnostics.fmt(f),
            Error::Read(name, error) => write!(f, "cannot read {name}: {error}"),
            Error::Usage(text) | Error::Script(text) | Error::Save(text) | Error::TooLarge(text) => f.write_str(text),
            Error::Cancelled => f.write_str("stopped before it was done"),
        }
    }
}

// `unwrap` and `?` in `main` print with `Debug`, and people should be able to read that.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

// `Error` is no `miette::Diagnostic` itself, since it displays as all of its diagnostics, and each would print twice.
impl From<Error> for miette::Report {
    fn from(error: Error) -> miette::Report {
        let report = if let Error::Rules(diagnostics) = &error { diagnostics.report() } else { None };
        report.unwrap_or_else(|| miette::Report::from_err(error))
    }
}
