//! How a command fails, and the exit status for each way.

use std::io::{self, ErrorKind};

use super::output;
use crate::diagnostic::Diagnostics;
use crate::error::Error;

pub(super) type Result<T = ()> = std::result::Result<T, Failure>;

/// The rules, a test, a save or a script is at fault.
pub(super) const AT_FAULT: u8 = 1;
/// Wrong usage, or a failed read or write.
pub(super) const WRONG_USAGE: u8 = 2;

pub(super) enum Failure {
    Rules(Box<Diagnostics>),
    /// An exit status and a sentence.
    Message(u8, String),
    /// An exit status; all has been said, or nobody is listening.
    Silent(u8),
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Failure {
        Failure::Message(WRONG_USAGE, message.into())
    }

    pub fn fault(message: impl Into<String>) -> Failure {
        Failure::Message(AT_FAULT, message.into())
    }

    /// Says what to do instead, if the game is too large for what was asked.
    pub fn with_advice(error: Error, advice: &str) -> Failure {
        match error {
            Error::TooLarge(why) => Failure::fault(format!("{why}; {advice}")),
            error => error.into(),
        }
    }

    /// For a command or format that this build does not have.
    #[cfg(not(all(feature = "lsp", feature = "web", feature = "print")))]
    pub fn left_out(what: &str, feature: &str) -> Failure {
        Failure::usage(format!("this snl was built without {what}; install it again with `--features {feature}`"))
    }

    /// Prints the failure and returns the exit status.
    pub fn report(self) -> u8 {
        match self {
            Failure::Rules(diagnostics) => {
                output::diagnostics(&diagnostics);
                AT_FAULT
            }
            Failure::Message(status, message) => {
                output::error(message);
                status
            }
            Failure::Silent(status) => status,
        }
    }
}

/// Runs a command on each of several inputs, whatever becomes of the others, and ends with the worst status.
pub(super) fn for_each<T>(inputs: impl IntoIterator<Item = T>, mut run: impl FnMut(T) -> Result) -> Result {
    match inputs.into_iter().map(|input| run(input).map_or_else(Failure::report, |()| 0)).max() {
        None | Some(0) => Ok(()),
        Some(status) => Err(Failure::Silent(status)),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        match error {
            Error::Rules(diagnostics) => Failure::Rules(diagnostics),
            // A file that is not text was read well enough; it is the file that is at fault.
            Error::Read(_, ref cause) if cause.kind() == ErrorKind::InvalidData => Failure::fault(error.to_string()),
            Error::Read(..) | Error::Usage(_) => Failure::usage(error.to_string()),
            _ => Failure::fault(error.to_string()),
        }
    }
}

/// A failed write to standard output. A closed pipe ends a game that is being played, as `quit` would.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::BrokenPipe => Failure::Silent(0),
            _ => Failure::usage(format!("cannot write the output: {error}")),
        }
    }
}
