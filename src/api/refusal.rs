//! The one shape of every error: `{"error": SENTENCE, "code": WORD}`.

use serde_json::{Value, json};

use super::{excerpt, limits};
use crate::diagnostic::Diagnostics;
use crate::error::Error;

/// The `code` of an error.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    BadRequest,
    Foreign,
    WrongKey,
    NoSuchRoute,
    NoSuchGame,
    NoSuchPicture,
    NoFile,
    WrongMethod,
    TooSlow,
    GameOver,
    OutOfStep,
    GameTooLong,
    ChangedOnDisk,
    OtherFile,
    UnreadableGame,
    BodyTooLarge,
    FaultyRules,
    FaultyScript,
    TooMuchWork,
    CannotEdit,
    Internal,
    #[cfg(not(feature = "print"))]
    LeftOut,
    Full,
}

#[derive(Debug)]
pub(crate) struct Refusal {
    pub reason: Reason,
    pub message: String,
    /// The other keys of the object.
    more: Vec<(&'static str, Value)>,
}

impl Refusal {
    pub fn new(reason: Reason, message: impl Into<String>) -> Refusal {
        Refusal { reason, message: message.into(), more: vec![] }
    }

    pub fn with(mut self, key: &'static str, value: impl serde::Serialize) -> Refusal {
        self.more.push((key, json!(value)));
        self
    }

    pub fn json(self) -> Value {
        let mut body = json!({"error": self.message, "code": self.reason});
        self.more.into_iter().for_each(|(key, value)| body[key] = value);
        body
    }

    pub fn no_such_game() -> Refusal {
        Refusal::new(Reason::NoSuchGame, "there is no game with this id")
    }

    pub fn body_too_large() -> Refusal {
        Refusal::new(Reason::BodyTooLarge, format!("a body may have {} MiB at most", limits::BODY_BYTES >> 20))
    }

    pub fn bad_request(message: impl Into<String>) -> Refusal {
        Refusal::new(Reason::BadRequest, message)
    }

    pub fn too_much_work(message: impl Into<String>) -> Refusal {
        Refusal::new(Reason::TooMuchWork, message)
    }

    pub fn full(message: impl Into<String>) -> Refusal {
        Refusal::new(Reason::Full, message)
    }

    pub fn internal(message: impl Into<String>) -> Refusal {
        Refusal::new(Reason::Internal, message)
    }
}

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Refusal {
        Refusal::internal(error.to_string())
    }
}

impl From<Diagnostics> for Refusal {
    fn from(diagnostics: Diagnostics) -> Refusal {
        let errors = diagnostics.without_warnings();
        let message = errors.iter().next().map_or("the rules are at fault", |first| first.message());
        Refusal::new(Reason::FaultyRules, message).with("diagnostics", excerpt::diagnostics(&errors))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Rules(diagnostics) => (*diagnostics).into(),
            Error::Usage(message) => Refusal::bad_request(message),
            Error::Script(message) => Refusal::new(Reason::FaultyScript, message),
            Error::TooLarge(message) => Refusal::too_much_work(message),
            Error::Cancelled => Refusal::too_much_work(format!(
                "stopped after {} seconds; the command line has no such limit",
                limits::WORK_SECONDS
            )),
            Error::Read(..) | Error::Save(_) => Refusal::internal(error.to_string()),
        }
    }
}
