//! The routes that take a text of rules and keep nothing: check, test, format and render.

use axum::extract::State;
use serde_json::{Value, json};

use super::library::{EXAMPLES, FIRST_GAME};
use super::request::text_request;
use super::work::aside;
use super::{Answer, Deadline, Server, Shared, answer, excerpt, limits};
use crate::game::front_ends::{BUILT_IN, Effort, Input};
use crate::ide::is_built_in;
use crate::ir::{Rules, Trait};
use crate::language::Language;
use crate::source::Loader;
use crate::syntax::{self, vocabulary};
use crate::{Game, render};

/// What the studio needs to begin: the files of its menu, the words of Play, and those that its editor colours.
pub(super) async fn studio(State(server): Shared) -> Answer {
    aside(Box::new(|| beginning(server))).await
}

fn beginning(server: &Server) -> Answer {
    let served = server.library.served.as_ref().map(|served| {
        let (path, text) = server.file.as_ref().map(|file| (file.path(), file.text())).unzip();
        let (rules, others) = (text.flatten().unwrap_or(served.text().into()), server.library.look().to_string());
        json!({"name": served.name(), "rules": rules, "path": path, "others": others})
    });
    let words = |list: &[(&str, &str)]| -> Value {
        list.iter().map(|(word, example)| json!({"word": word, "example": example})).collect()
    };
    let built_in = |(name, text): &(&str, &str)| {
        let title = text.lines().find(|line| line.starts_with("game ")).unwrap_or_default();
        json!({"name": name, "rules": format!("{title}\nextends {name}\n")})
    };
    let table_words = |language: Language| language.templates("table-").collect::<Value>();
    answer(json!({
        "served": served,
        "first_game": FIRST_GAME,
        "built_in": BUILT_IN.iter().map(built_in).collect::<Value>(),
        "words": Language::all().map(|language| (language.code(), table_words(language))).collect::<Value>(),
        "examples": EXAMPLES.iter().map(|(name, text)| json!({"name": name, "rules": text})).collect::<Value>(),
        "vocabulary": {
            "declarations": words(vocabulary::DECLARATIONS),
            "actions": words(vocabulary::ACTIONS),
            "test_steps": words(vocabulary::TEST_STEPS),
            "values": syntax::Value::names().collect::<Vec<_>>(),
            "others": vocabulary::CARDS.iter().map(|(word, _)| word).chain(vocabulary::OTHER_KEYWORDS).collect::<Vec<_>>(),
        },
        "keeps_games": server.store.has_a_folder(),
        "print_formats": if cfg!(feature = "print") { &["pdf", "png", "svg"][..] } else { &["svg"] },
    }))
}

text_request!(CheckRequest {
    #[serde(default)]
    pub quick: bool,
});

pub(super) fn check(server: &Server, asked: CheckRequest, deadline: &Deadline) -> Answer {
    let effort = if asked.quick { Effort::Quick } else { Effort::Full };
    let input = Input::new(server.library.source(asked.name, asked.rules));
    let (found, game) = Game::inspect(input, &server.library, effort, deadline);
    deadline.check()?;
    let diagnostics = excerpt::diagnostics(&found.diagnostics);
    answer(json!({
        "ok": !found.diagnostics.has_errors(),
        "diagnostics": diagnostics,
        "omitted": found.diagnostics.iter().count() - diagnostics.len(),
        "proved": found.proved,
        "unproved": found.unproved,
        "game": game.map(|game| outline(&game.rules)),
    }))
}

fn outline(rules: &Rules) -> Value {
    let settings = &rules.settings;
    json!({
        "title": settings.title,
        "language": settings.language.code(),
        "base": rules.texts.get(1).map(|base| base.name()),
        "start": rules.board.start.0,
        "goal": rules.board.goal.0,
        "pieces": settings.pieces,
        "first_cells": settings.first_cells.iter().map(|cell| cell.0).collect::<Value>(),
        "min_players": settings.players.start(),
        "max_players": settings.players.end(),
        "names": settings.default_players(),
        "has_choices": rules.traits.has(Trait::Chooses),
        "tests": rules.tests.len(),
        "other_files": rules.texts[1..].iter().filter(|base| !is_built_in(base)).count()
            + rules.files.texts.len()
            + rules.files.pictures.len(),
    })
}

text_request!(TextRequest {});

/// A snapshot that the server does not have fails no test, since nothing could be written to mend that.
pub(super) fn test(server: &Server, asked: TextRequest, deadline: &Deadline) -> Answer {
    let (game, keeps_going) = (server.library.open(asked.name, asked.rules)?, || deadline.check().is_ok());
    let (mut passed, mut failed, mut unread_snapshots, mut faults) = (0, 0, 0, vec![]);
    for (_, mut result) in game.tests(&server.library, &keeps_going) {
        let name = game.rules.texts[0].name();
        if result.snapshot.as_ref().is_some_and(|snapshot| server.library.load(name, &snapshot.path).is_err()) {
            (unread_snapshots, result.mismatch) = (unread_snapshots + 1, None);
        }
        let found: Vec<_> = result.into_faults().collect();
        *(if found.is_empty() { &mut passed } else { &mut failed }) += 1;
        faults.extend(found.into_iter().filter(|_| failed <= limits::DIAGNOSTICS));
    }
    deadline.check()?;
    let diagnostics = excerpt::diagnostics(&game.diagnostics(faults));
    answer(
        json!({"passed": passed, "failed": failed, "unread_snapshots": unread_snapshots, "diagnostics": diagnostics}),
    )
}

pub(super) fn format(server: &Server, asked: TextRequest, _: &Deadline) -> Answer {
    let source = server.library.source(asked.name, asked.rules);
    answer(json!({"rules": crate::format::format(&source).map_err(|faults| *faults)?}))
}

pub(super) fn render(server: &Server, asked: TextRequest, _: &Deadline) -> Answer {
    answer(json!(render::board(&server.library.open(asked.name, asked.rules)?.rules)?))
}
