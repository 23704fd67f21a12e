//! The routes that take a text of rules and keep nothing: check, test, format and render.

use serde_json::{Value, json};

use super::examples::{EXAMPLES, FIRST_GAME};
use super::request::text_request;
use super::{Answer, Cost, Deadline, Host, answer, excerpt, limits};
use crate::game::front_ends::{BUILT_IN, Effort, Input};
use crate::ide::is_built_in;
use crate::ir::{Rules, Trait};
use crate::language::Language;
use crate::syntax::{self, vocabulary};
use crate::{Game, render};

/// What the studio needs to begin: the files of its menu, the words of Play, and those that its editor colours.
pub(super) fn studio(host: &dyn Host, _: &Deadline) -> Answer {
    let words = |list: &[(&str, &str)]| -> Value {
        list.iter().map(|(word, example)| json!({"word": word, "example": example})).collect()
    };
    let built_in = |(name, text): &(&str, &str)| {
        let title = text.lines().find(|line| line.starts_with("game ")).unwrap_or_default();
        json!({"name": name, "rules": format!("{title}\nextends {name}\n")})
    };
    let table_words = |language: Language| language.templates("table-").collect::<Value>();
    answer(json!({
        "served": host.served(),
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
        "keeps_games": host.has_a_folder(),
        "print_formats": if cfg!(feature = "print") { &["pdf", "png", "svg"][..] } else { &["svg"] },
    }))
}

text_request!(CheckRequest {
    #[serde(default)]
    quick: bool,
});

pub(super) fn cost_of_check(asked: &CheckRequest) -> Cost {
    if asked.quick { Cost::Brief } else { Cost::Lengthy }
}

pub(super) fn check(host: &dyn Host, asked: CheckRequest, deadline: &Deadline) -> Answer {
    let effort = if asked.quick { Effort::Quick } else { Effort::Full };
    let input = Input::new(host.source(asked.name, asked.rules));
    let (found, game) = Game::inspect(input, host, effort, deadline);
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
pub(super) fn test(host: &dyn Host, asked: TextRequest, deadline: &Deadline) -> Answer {
    let (game, keeps_going) = (host.open(asked.name, asked.rules)?, || deadline.check().is_ok());
    let (mut passed, mut failed, mut unread_snapshots, mut faults) = (0, 0, 0, vec![]);
    for (_, mut result) in game.tests(host, &keeps_going) {
        let name = game.rules.texts[0].name();
        if result.snapshot.as_ref().is_some_and(|snapshot| host.load(name, &snapshot.path).is_err()) {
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

pub(super) fn format(host: &dyn Host, asked: TextRequest, _: &Deadline) -> Answer {
    let source = host.source(asked.name, asked.rules);
    answer(json!({"rules": crate::format::format(&source).map_err(|faults| *faults)?}))
}

pub(super) fn render(host: &dyn Host, asked: TextRequest, _: &Deadline) -> Answer {
    answer(json!(render::board(&host.open(asked.name, asked.rules)?.rules)?))
}
