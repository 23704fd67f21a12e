//! The routes that take a text of rules and keep nothing: check, format, render and print.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::library::EXAMPLES;
use super::request::Fields;
use super::{Refusal, Shared, limits};
use crate::check::{self, Effort};
use crate::ir::Rules;
use crate::render::{self, Paper, Sheet};
use crate::report;
use crate::syntax::{self, vocabulary};

/// What the studio needs to begin: the files of its menu, and the words that its editor colours and completes.
pub(super) async fn studio(State(server): Shared) -> Json<Value> {
    let file = |name: &str, text: &str| json!({"name": name, "rules": text});
    let words = |list: &[(&str, &str)]| -> Value {
        list.iter().map(|(word, example)| json!({"word": word, "example": example})).collect()
    };
    Json(json!({
        "served": server.library.served.as_ref().map(|served| file(served.name(), served.text())),
        "examples": EXAMPLES.iter().map(|(name, text)| file(name, text)).collect::<Value>(),
        "vocabulary": {
            "declarations": words(vocabulary::DECLARATIONS),
            "actions": words(vocabulary::ACTIONS),
            "test_steps": words(vocabulary::TEST_STEPS),
            "values": syntax::Value::NAMED.map(|(word, _)| word),
            "others": vocabulary::OTHER_KEYWORDS,
        },
        "print_formats": if cfg!(feature = "print") { &["pdf", "png", "svg"][..] } else { &["svg"] },
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Check {
    rules: String,
    name: Option<String>,
    #[serde(default)]
    quick: bool,
}

pub(super) async fn check(State(server): Shared, Fields(asked): Fields<Check>) -> Result<Json<Value>, Refusal> {
    let (lane, effort) = if asked.quick { (&server.brief, Effort::Quick) } else { (&server.lengthy, Effort::Full) };
    let server = server.clone();
    lane.run(move |watch| {
        let compiled = server.library.compile(server.library.source(asked.name, asked.rules));
        let found = check::check(&compiled, effort, watch);
        Ok(Json(json!({
            "ok": !found.diagnostics.has_errors(),
            "diagnostics": report::diagnostics(&found.diagnostics).take(limits::DIAGNOSTICS).collect::<Value>(),
            "omitted": found.diagnostics.iter().count().saturating_sub(limits::DIAGNOSTICS),
            "unproved": found.unproved,
            "game": compiled.rules.as_deref().map(outline),
        })))
    })
    .await
}

fn outline(rules: &Rules) -> Value {
    let settings = &rules.settings;
    json!({
        "title": settings.title,
        "base": rules.texts.get(1).map(|base| base.name()),
        "start": settings.start.0,
        "min_players": settings.players.start(),
        "max_players": settings.players.end(),
        "names": settings.default_players(),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Text {
    rules: String,
    name: Option<String>,
}

pub(super) async fn format(State(server): Shared, Fields(asked): Fields<Text>) -> Result<Json<Value>, Refusal> {
    let source = server.library.source(asked.name, asked.rules);
    server
        .brief
        .run(move |_| Ok(Json(json!({"rules": crate::format::format(&source).map_err(|faults| *faults)?}))))
        .await
}

pub(super) async fn render(State(server): Shared, Fields(asked): Fields<Text>) -> Result<Json<Value>, Refusal> {
    let shared = server.clone();
    let draw = move |_: &_| {
        let rules = shared.library.rules(asked.name, asked.rules)?;
        let mut board = json!(render::board(&rules, None)?);
        board["key"] = render::key(&rules).into();
        Ok(Json(board))
    };
    server.brief.run(draw).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Print {
    rules: String,
    name: Option<String>,
    #[serde(default)]
    format: Format,
    #[serde(default)]
    paper: Paper,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format {
    #[default]
    Svg,
    Png,
    Pdf,
}

pub(super) async fn print(State(server): Shared, Fields(asked): Fields<Print>) -> Result<impl IntoResponse, Refusal> {
    let shared = server.clone();
    let print = move |_: &_| {
        let rules = shared.library.rules(asked.name, asked.rules)?;
        let sheet = render::sheet(&rules, None)?;
        let (media_type, bytes) = match asked.format {
            Format::Svg => ("image/svg+xml", sheet.svg().into_bytes()),
            Format::Png => ("image/png", printed(&sheet, None)?),
            Format::Pdf => ("application/pdf", printed(&sheet, Some(asked.paper))?),
        };
        Ok(([(header::CONTENT_TYPE, media_type)], bytes))
    };
    server.lengthy.run(print).await
}

#[cfg(feature = "print")]
fn printed(sheet: &Sheet, paper: Option<Paper>) -> Result<Vec<u8>, Refusal> {
    Ok(render::print(sheet, paper, |fonts| fonts.load_system_fonts())?.bytes)
}

#[cfg(not(feature = "print"))]
fn printed(_: &Sheet, _: Option<Paper>) -> Result<Vec<u8>, Refusal> {
    let message = "this snl was built without PNG and PDF output; install it again with `--features print`";
    Err(Refusal::new(axum::http::StatusCode::NOT_IMPLEMENTED, "left_out", message))
}
