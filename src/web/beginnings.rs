//! Texts to begin from: a new board, a board in another format, and the text in a file's bytes.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::{Fields, RawBody, Seed, TextName};
use super::work::Watch;
use super::{Refusal, Shared, random};
use crate::game::front_ends::Input;
use crate::import::{self, Imported};
use crate::source::{NoFiles, Source};
use crate::{Game, GenerateOptions};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GenerateRequest {
    size: Option<u32>,
    snakes: Option<u32>,
    ladders: Option<u32>,
    players: Option<usize>,
    minutes: Option<f64>,
    seed: Option<Seed>,
}

pub(super) async fn generate(
    State(server): Shared,
    Fields(asked): Fields<GenerateRequest>,
) -> Result<Json<Value>, Refusal> {
    let seed = asked.seed.map_or_else(|| random().map(|seed| seed >> 32), |Seed(seed)| Ok(seed))?;
    let mut options = GenerateOptions::default().seed(seed);
    options = asked.size.into_iter().fold(options, GenerateOptions::size);
    options = asked.snakes.into_iter().fold(options, GenerateOptions::snakes);
    options = asked.ladders.into_iter().fold(options, GenerateOptions::ladders);
    options = asked.players.into_iter().fold(options, GenerateOptions::players);
    options = asked.minutes.into_iter().fold(options, GenerateOptions::minutes);
    let work =
        move |watch: &Watch| Ok(Json(json!({"rules": options.generate_watched(watch)?, "seed": seed.to_string()})));
    server.lengthy.run(work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ImportRequest {
    text: String,
    name: Option<TextName>,
}

/// A rule file comes back as it is, whatever its faults.
pub(super) async fn import(
    State(server): Shared,
    Fields(asked): Fields<ImportRequest>,
) -> Result<Json<Value>, Refusal> {
    let source = Source::new(asked.name.map_or("board".into(), |name| name.0), asked.text);
    let work = move |_: &_| {
        let Some(Imported { sources, tree, text, notes }) = import::read_unless_rules(&source).transpose()? else {
            return Ok(Json(json!({"rules": source.text(), "notes": []})));
        };
        Game::open(Input::imported(sources, tree, text.clone()), &NoFiles)?;
        Ok(Json(json!({"rules": text, "notes": notes})))
    };
    server.brief.run(work).await
}

pub(super) async fn decode(RawBody(bytes): RawBody) -> Result<Json<Value>, Refusal> {
    let source = Source::from_bytes("", &bytes).map_err(|error| Refusal::bad_request(error.to_string()))?;
    Ok(Json(json!({"text": source.text()})))
}
