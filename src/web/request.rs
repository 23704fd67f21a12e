//! Reads a request's body as JSON, whatever content type it claims, since plain clients claim the wrong one.

use std::future::poll_fn;
use std::pin::Pin;

use axum::body::HttpBody;
use axum::extract::{FromRequest, Request};
use axum::http::StatusCode;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{Refusal, Server, limits, random};
use crate::diagnostic::thousands;
use crate::language::Language;
use crate::script::{Answer, Pick};

/// Declares a request about a text: its `rules`, perhaps its `name`, and then the route's own fields. serde's `flatten`
/// would not refuse unknown fields.
macro_rules! text_request {
    ($request:ident { $($fields:tt)* }) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct $request {
            pub rules: String,
            pub name: Option<$crate::web::request::TextName>,
            $($fields)*
        }
    };
}
pub(super) use text_request;

pub(super) struct Body(pub Vec<u8>);

impl FromRequest<&'static Server> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, server: &&'static Server) -> Result<Self, Refusal> {
        let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "too_slow", "the body did not arrive in time");
        tokio::time::timeout(server.client_time, read(request.into_body())).await.map_err(too_slow)?.map(Body)
    }
}

impl Body {
    /// Reads a JSON object. An empty body counts as `{}`.
    pub fn fields<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let json = match self.0.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&self.0).trim_ascii_end() {
            [] => b"{}",
            json if json.trim_ascii_start().starts_with(b"{") => json,
            _ => return Err(Refusal::bad_request("the body must be a JSON object")),
        };
        serde_json::from_slice(json).map_err(|error| match error.is_data() {
            true => Refusal::bad_request(error.to_string()),
            false => Refusal::bad_request(format!("the body is not JSON: {error}")),
        })
    }
}

/// A body that is too long is still read to its end: a client that is cut off while sending never sees the reason.
async fn read(mut body: axum::body::Body) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut length) = (vec![], 0usize);
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let frame = frame.map_err(|error| Refusal::bad_request(format!("cannot read the body: {error}")))?;
        let data = frame.into_data().unwrap_or_default();
        length = length.saturating_add(data.len());
        if length <= limits::BODY_BYTES {
            bytes.extend_from_slice(&data);
        }
    }
    if length > limits::BODY_BYTES {
        let message = format!("a body may have {} MiB at most", limits::BODY_BYTES >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "body_too_large", message));
    }
    Ok(bytes)
}

/// A reply to `ask`. A journal keeps it as `true`, `false` or `{"typed": …}`.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum SentAnswer {
    Verdict(bool),
    Typed { typed: String },
    TypedEarlier { typed_earlier: String },
}

impl<'de> Deserialize<'de> for SentAnswer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<SentAnswer, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let text = |key| Some(value.as_object().filter(|object| object.len() == 1)?.get(key)?.as_str()?.to_string());
        let verdict = value.as_str().and_then(|word| Language::ENGLISH.verdict(word)).or(value.as_bool());
        let answer = (verdict.map(SentAnswer::Verdict))
            .or_else(|| text("typed").map(|typed| SentAnswer::Typed { typed }))
            .or_else(|| text("typed_earlier").map(|typed_earlier| SentAnswer::TypedEarlier { typed_earlier }));
        answer.ok_or_else(|| D::Error::custom(r#"an answer must be "yes", "no", true, false or {"typed": "a text"}"#))
    }
}

impl From<SentAnswer> for Answer {
    fn from(sent: SentAnswer) -> Answer {
        match sent {
            SentAnswer::Verdict(yes) => Answer::Verdict(yes),
            SentAnswer::Typed { typed } => Answer::Typed(typed),
            SentAnswer::TypedEarlier { typed_earlier } => Answer::TypedEarlier(typed_earlier),
        }
    }
}

/// A reply to `choose`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged, expecting = "a choice must be a whole number, or an option's text")]
pub(super) enum SentPick {
    Number(i64),
    Text(String),
}

impl From<SentPick> for Pick {
    fn from(sent: SentPick) -> Pick {
        match sent {
            SentPick::Number(number) => Pick::Number(number),
            SentPick::Text(text) => Pick::Text(text),
        }
    }
}

/// A seed is best sent as a string, since many JSON writers round numbers past 2^53.
pub(super) struct Seed(pub u64);

impl<'de> Deserialize<'de> for Seed {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Seed, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let seed = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        seed.map(Seed).ok_or_else(|| D::Error::custom(format!("`seed` must be a whole number from 0 to {}", u64::MAX)))
    }
}

/// A random one is short enough to read out and type in.
pub(super) fn seed_or_random(seed: Option<Seed>) -> std::io::Result<u64> {
    seed.map_or_else(|| Ok(random()? >> 32), |Seed(seed)| Ok(seed))
}

/// The file name of a text.
pub(super) struct TextName(pub String);

impl<'de> Deserialize<'de> for TextName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<TextName, D::Error> {
        let name = Some(String::deserialize(deserializer)?).filter(|name| name.len() <= limits::NAME_BYTES);
        let too_long = || D::Error::custom(format!("`name` may have {} bytes at most", thousands(limits::NAME_BYTES)));
        name.map(TextName).ok_or_else(too_long)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`players` must be a list of names, or a number")]
pub(super) enum Players {
    Count(usize),
    Names(Vec<String>),
}
