//! A request, and the kinds of field that several have.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::{Cost, Deadline, Host, Prepared, Refusal, job, limits};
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
            pub name: Option<$crate::api::request::TextName>,
            $($fields)*
        }
    };
}
pub(super) use text_request;

#[derive(Default)]
pub(crate) struct Request {
    pub body: Vec<u8>,
    /// What stands in its path for `{item}`.
    pub item: Option<String>,
}

type Handler<R> = fn(&dyn Host, R, &Deadline) -> super::Answer;

impl Request {
    pub(super) fn brief<R: DeserializeOwned + Send + 'static>(self, handler: Handler<R>) -> Prepared<'static> {
        self.costing(|_| Cost::Brief, handler)
    }

    pub(super) fn lengthy<R: DeserializeOwned + Send + 'static>(self, handler: Handler<R>) -> Prepared<'static> {
        self.costing(|_| Cost::Lengthy, handler)
    }

    pub(super) fn costing<R: DeserializeOwned + Send + 'static>(
        self,
        cost: fn(&R) -> Cost,
        handler: Handler<R>,
    ) -> Prepared<'static> {
        let asked = self.fields()?;
        job(cost(&asked), move |host, deadline| handler(host, asked, deadline))
    }

    /// Reads a JSON object. An empty body counts as `{}`.
    pub fn fields<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let json = match self.body.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&self.body).trim_ascii_end() {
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
pub(super) fn seed_or_random(seed: Option<Seed>, host: &dyn Host) -> std::io::Result<u64> {
    seed.map_or_else(|| Ok(host.random()? >> 32), |Seed(seed)| Ok(seed))
}

/// The file name of a text.
pub(crate) struct TextName(pub String);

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
