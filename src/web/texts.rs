//! The routes that take a text of rules and keep nothing: check, test, format and render.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::library::{EXAMPLES, FIRST_GAME};
use super::request::{Fields, TextName};
use super::work::Watch;
use super::{Refusal, Shared, excerpt, limits};
use crate::game::front_ends::{Effort, Input};
use crate::ide::is_built_in;
use crate::ir::{Rules, Trait};
use crate::source::Loader;
use crate::syntax::{self, vocabulary};
use crate::{Game, render};

/// What the studio needs to begin: the files of its menu, and the words that its editor colours.
pub(super) async fn studio(State(server): Shared) -> Json<Value> {
    let file = |name: &str, text: &str| json!({"name": name, "rules": text});
    let words = |list: &[(&str, &str)]| -> Value {
        list.iter().map(|(word, example)| json!({"word": word, "example": example})).collect()
    };
    Json(json!({
        "served": server.library.served.as_ref().map(|served| {
            let (path, text) = server.file.as_ref().map(|file| (file.path(), file.latest_text())).unzip();
            json!({"name": served.name(), "rules": text.unwrap_or(served.text().into()), "path": path})
        }),
        "first_game": FIRST_GAME,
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
        "start": rules.board.start.0,
        "goal": rules.board.goal.0,
        "pieces": settings.pieces,
        "min_players": settings.players.start(),
        "max_players": settings.players.end(),
        "names": settings.default_players(),
        "has_choices": rules.traits.has(Trait::Chooses),
        "tests": rules.tests.len(),
        "other_files": rules.texts[1..].iter().filter(|base| !is_built_in(base)).count() + rules.spreadsheets.0.len(),
    })
}

/// A snapshot that the server does not have fails no test, since nothing could be written to mend that.
pub(super) async fn test(State(server): Shared, Fields(asked): Fields<TextRequest>) -> Result<Json<Value>, Refusal> {
    let shared = server.clone();
    let work = move |watch: &Watch| {
        let (game, keeps_going) = (shared.library.open(asked.name, asked.rules)?, || watch.check().is_ok());
        let (mut passed, mut failed, mut unread_snapshots, mut faults) = (0, 0, 0, vec![]);
        for (_, mut result) in game.tests(&shared.library, &keeps_going) {
            let name = game.rules.texts[0].name();
            if result.snapshot.as_ref().is_some_and(|snapshot| shared.library.load(name, &snapshot.path).is_err()) {
                (unread_snapshots, result.mismatch) = (unread_snapshots + 1, None);
            }
            let found: Vec<_> = result.into_faults().collect();
            *(if found.is_empty() { &mut passed } else { &mut failed }) += 1;
            faults.extend(found.into_iter().filter(|_| failed <= limits::DIAGNOSTICS));
        }
        watch.check()?;
        let diagnostics = excerpt::diagnostics(&game.diagnostics(faults));
        Ok(Json(
            json!({"passed": passed, "failed": failed, "unread_snapshots": unread_snapshots, "diagnostics": diagnostics}),
        ))
    };
    server.lengthy.run(work).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TextRequest {
    pub rules: String,
    pub name: Option<TextName>,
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
