//! Messages in and out, and why one is refused. `lsp_server`'s own transport ends at the first malformed message; this
//! one reads on.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::source::MAX_FILE_BYTES;

/// Room for the largest file with its escapes.
const MAX_BODY_BYTES: u64 = 8 * MAX_FILE_BYTES as u64;
const MAX_HEADER_BYTES: u64 = 4096;

/// Why a request is not answered.
pub(super) struct Refusal(pub ErrorCode, pub String);

impl Refusal {
    pub fn failed(reason: String) -> Refusal {
        Refusal(ErrorCode::RequestFailed, reason)
    }

    pub fn invalid(reason: String) -> Refusal {
        Refusal(ErrorCode::InvalidParams, reason)
    }
}

pub(super) fn parameters<P: DeserializeOwned>(value: Value) -> Result<P, Refusal> {
    serde_json::from_value(value).map_err(|error| Refusal::invalid(format!("wrong parameters: {error}")))
}

/// A message that could not be understood: the id to answer it under, which may be null, and what is wrong.
pub(super) struct Malformed(Value, Refusal);

/// The next message; `None` at the end of the input. After an error, it is not known where a message begins.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Option<Result<Message, Malformed>>> {
    let Some(length) = read_headers(input)? else { return Ok(None) };
    let mut body = vec![];
    if length > MAX_BODY_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        let reason = format!("a message may have at most {} MiB", MAX_BODY_BYTES >> 20);
        return Ok(Some(Err(Malformed(Value::Null, Refusal(ErrorCode::InvalidRequest, reason)))));
    }
    if (input.take(length).read_to_end(&mut body)? as u64) < length {
        return Err(io::Error::new(ErrorKind::UnexpectedEof, "the input ends inside a message"));
    }
    Ok(Some(parse(&String::from_utf8_lossy(&body))))
}

/// The length of the body.
fn read_headers(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let (mut length, mut has_headers) = (None, false);
    loop {
        let mut line = vec![];
        if input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        match String::from_utf8_lossy(&line).trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => length = value.trim().parse().ok(),
            Some(_) => {}
            None if line.trim_ascii().is_empty() && !has_headers => continue,
            None if line.trim_ascii().is_empty() && length.is_some() => return Ok(length),
            None => return Err(io::Error::new(ErrorKind::InvalidData, "a message has no `Content-Length` header")),
        }
        has_headers = true;
    }
}

fn parse(body: &str) -> Result<Message, Malformed> {
    let not_json = |error| Refusal(ErrorCode::ParseError, format!("the message is not JSON: {error}"));
    let value: Value = serde_json::from_str(body).map_err(|error| Malformed(Value::Null, not_json(error)))?;
    let id = value.get("id").filter(|id| id.is_number() || id.is_string()).cloned().unwrap_or_default();
    let (is_object, has_id) = (value.is_object(), value.get("id").is_some());
    match serde_json::from_value(value) {
        // A request whose id is of no use passes for a notification.
        Ok(message) if is_object && !(has_id && matches!(message, Message::Notification(_))) => Ok(message),
        _ => {
            let reason = "a request is an object with a `method`, and an `id` that is a string or a 32-bit integer";
            Err(Malformed(id, Refusal(ErrorCode::InvalidRequest, reason.into())))
        }
    }
}

impl Malformed {
    pub fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let Malformed(id, Refusal(code, reason)) = self;
        let body = json!({"jsonrpc": "2.0", "id": id, "error": {"code": code as i32, "message": reason}}).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        output.flush()
    }
}
