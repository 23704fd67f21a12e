//! The routes that take a text of rules and keep nothing: check, format, render and print.

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::library::EXAMPLES;
use super::request::{Fields, TextName};
use super::{Refusal, Shared, excerpt};
use crate::Game;
use crate::game::front_ends::{Effort, Input};
use crate::ir::Rules;
use crate::render::{self, Ink, Paper, PrintOptions, Printout};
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
            "values": syntax::Value::names().collect::<Vec<_>>(),
            "others": vocabulary::CARDS.iter().map(|(word, _)| word).chain(vocabulary::OTHER_KEYWORDS).collect::<Vec<_>>(),
        },
        "print_formats": if cfg!(feature = "print") { &["pdf", "png", "svg"][..] } else { &["svg"] },
    }))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CheckRequest {
    rules: String,
    name: Option<TextName>,
    #[serde(default)]
    quick: bool,
}

pub(super) async fn check(State(server): Shared, Fields(asked): Fields<CheckRequest>) -> Result<Json<Value>, Refusal> {
    let (queue, effort) = if asked.quick { (&server.brief, Effort::Quick) } else { (&server.lengthy, Effort::Full) };
    let server = server.clone();
    queue
        .run(move |watch| {
            let input = Input::new(server.library.source(asked.name, asked.rules));
            let (found, game) = Game::inspect(input, &server.library, effort, watch);
            watch.check()?;
            let diagnostics = excerpt::diagnostics(&found.diagnostics);
            Ok(Json(json!({
                "ok": !found.diagnostics.has_errors(),
                "diagnostics": diagnostics,
                "omitted": found.diagnostics.iter().count() - diagnostics.len(),
                "unproved": found.unproved,
                "game": game.map(|game| outline(&game.rules)),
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
        "goal": settings.goal.0,
        "pieces": settings.pieces,
        "min_players": settings.players.start(),
        "max_players": settings.players.end(),
        "names": settings.default_players(),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextRequest {
    rules: String,
    name: Option<TextName>,
}

pub(super) async fn format(State(server): Shared, Fields(asked): Fields<TextRequest>) -> Result<Json<Value>, Refusal> {
    let source = server.library.source(asked.name, asked.rules);
    server
        .brief
        .run(move |_| Ok(Json(json!({"rules": crate::format::format(&source).map_err(|faults| *faults)?}))))
        .await
}

pub(super) async fn render(State(server): Shared, Fields(asked): Fields<TextRequest>) -> Result<Json<Value>, Refusal> {
    let shared = server.clone();
    let draw = move |_: &_| {
        let rules = shared.library.open(asked.name, asked.rules)?.rules;
        Ok(Json(json!(render::board(&rules)?)))
    };
    server.brief.run(draw).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PrintRequest {
    rules: String,
    name: Option<TextName>,
    #[serde(default)]
    format: PrintFormat,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    mono: bool,
    #[serde(default)]
    kit: bool,
    pages: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PrintFormat {
    #[default]
    Svg,
    Png,
    Pdf,
}

pub(super) async fn print(
    State(server): Shared,
    Fields(asked): Fields<PrintRequest>,
) -> Result<impl IntoResponse, Refusal> {
    let shared = server.clone();
    let print = move |_: &_| {
        let rules = shared.library.open(asked.name, asked.rules)?.rules;
        let PrintRequest { format, paper, mono, kit, pages, .. } = asked;
        let printout = if format == PrintFormat::Pdf || kit || pages.is_some() {
            render::pages(
                &rules,
                &Default::default(),
                &PrintOptions { paper, mono, kit, sheets: pages.unwrap_or((1, 1)) },
            )?
        } else {
            render::picture(&rules, &Default::default(), Ink::unless_mono(mono))?
        };
        let (media_type, bytes) = match format {
            PrintFormat::Svg => ("image/svg+xml", printout.svg().into_bytes()),
            PrintFormat::Png => ("image/png", printed(&printout, format)?),
            PrintFormat::Pdf => ("application/pdf", printed(&printout, format)?),
        };
        Ok(([(header::CONTENT_TYPE, media_type)], bytes))
    };
    server.lengthy.run(print).await
}

#[cfg(feature = "print")]
fn printed(printout: &Printout, format: PrintFormat) -> Result<Vec<u8>, Refusal> {
    let print = if format == PrintFormat::Pdf { Printout::pdf } else { Printout::png };
    Ok(print(printout, |fonts| fonts.load_system_fonts())?.bytes)
}

#[cfg(not(feature = "print"))]
fn printed(_: &Printout, _: PrintFormat) -> Result<Vec<u8>, Refusal> {
    let message = "this snl was built without PNG and PDF output; install it again with the feature `print`";
    Err(Refusal::new(axum::http::StatusCode::NOT_IMPLEMENTED, "left_out", message))
}
