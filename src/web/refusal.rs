//! The one shape of every error: a status, and `{"error": SENTENCE, "code": WORD}`.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};

use super::{excerpt, limits};
use crate::diagnostic::Diagnostics;
use crate::error::Error;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    code: &'static str,
    pub message: String,
    /// The other keys of the object.
    more: Vec<(&'static str, Value)>,
}

impl Refusal {
    pub fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Refusal {
        Refusal { status, code, message: message.into(), more: vec![] }
    }

    pub fn with(mut self, key: &'static str, value: impl serde::Serialize) -> Refusal {
        self.more.push((key, json!(value)));
        self
    }

    pub fn bad_request(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::BAD_REQUEST, "bad_request", message)
    }

    pub fn too_much_work(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "too_much_work", message)
    }

    pub fn full(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::SERVICE_UNAVAILABLE, "full", message)
    }

    pub fn internal(message: impl Into<String>) -> Refusal {
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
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
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "faulty_rules", message)
            .with("diagnostics", excerpt::diagnostics(&errors))
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match error {
            Error::Rules(diagnostics) => (*diagnostics).into(),
            Error::Usage(message) => Refusal::bad_request(message),
            Error::Script(message) => Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, "faulty_script", message),
            Error::TooLarge(message) => Refusal::too_much_work(message),
            Error::Cancelled => Refusal::too_much_work(format!(
                "stopped after {} seconds; the command line has no such limit",
                limits::WORK_TIME.as_secs()
            )),
            Error::Read(..) | Error::Save(_) => Refusal::internal(error.to_string()),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({"error": self.message, "code": self.code});
        self.more.into_iter().for_each(|(key, value)| body[key] = value);
        // The rest of a late body could pass for the next request.
        let closing = (self.status == StatusCode::REQUEST_TIMEOUT).then_some([(header::CONNECTION, "close")]);
        (self.status, closing, Json(body)).into_response()
    }
}
