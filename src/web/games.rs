//! The routes under `/api/games`, but for that of a roll.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use axum::Json;
use axum::extract::rejection::PathRejection;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::excerpt::{LatestRolls, RollReport};
use super::journal::Setup;
use super::request::{Body, Players, Seed, SentAnswer, SentPick, seed_or_random, text_request};
use super::session::Session;
use super::store::no_such_game;
use super::work::{BRIEF, Deadline, LENGTHY, aside};
use super::{Answer, Refusal, Server, Shared, answer, guard, limits};
use crate::diagnostic::{count, quoted};
use crate::game::front_ends::Input;
use crate::ir::Picture;
use crate::report::Standing;
use crate::source::abridged;
use crate::{Game, Skill};

pub(super) struct Id(pub String);

impl<S: Send + Sync> FromRequestParts<S> for Id {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Id, Refusal> {
        Path::from_request_parts(parts, state).await.map(|Path(id)| Id(id)).map_err(|_| no_such_game())
    }
}

/// How a game stands.
#[derive(Serialize)]
pub(super) struct GameResponse<'a> {
    id: &'a str,
    title: &'a str,
    language: &'static str,
    seed: String,
    #[serde(flatten)]
    standing: Standing,
    /// For each player, if they have several.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pieces_home: Vec<usize>,
    /// How many have been played.
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_moves: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripted_faces: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripted_choices: Option<usize>,
    /// By name, for the decks that have one.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    deck_titles: BTreeMap<&'a str, &'a str>,
}

impl<'a> GameResponse<'a> {
    pub fn of(id: &'a str, session: &'a Session) -> GameResponse<'a> {
        let table = &session.game.table;
        GameResponse {
            id,
            title: &table.rules().settings.title,
            seed: session.history.setup.seed.to_string(),
            language: table.language().code(),
            standing: Standing::of(table),
            pieces_home: if table.rules().settings.pieces > 1 { table.pieces_home() } else { vec![] },
            extra_moves: Some(session.extra_moves()).filter(|&played| played > 0),
            scripted_faces: Some(session.game.dice.opening.faces_left().len()).filter(|&left| left > 0),
            scripted_choices: Some(session.game.dice.opening.choices_left().len()).filter(|&left| left > 0),
            deck_titles: table
                .rules()
                .decks
                .iter()
                .filter_map(|deck| Some((&*deck.name, deck.title.as_deref()?)))
                .collect(),
        }
    }
}

text_request!(CreateRequest {
    players: Option<Players>,
    seed: Option<Seed>,
    script: Option<ScriptRequest>,
    #[serde(default)]
    computers: Vec<Option<Skill>>,
});

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScriptRequest {
    rolls: Vec<u32>,
    answers: Vec<SentAnswer>,
    choices: Vec<SentPick>,
}

pub(super) fn create(server: &Server, asked: CreateRequest, deadline: &Deadline) -> Answer {
    let source = server.library.source(asked.name, asked.rules);
    let files = vec![(source.name().into(), source.text().into())];
    let compile = || Game::open(Input::new(source.clone()), &server.library);
    let shared = server.store.cache.get((files, Default::default(), server.library.look()), &compile)?;
    let players = match asked.players {
        None => shared.game.default_players(),
        Some(Players::Names(names)) => names,
        Some(Players::Count(players)) => shared.game.player_names(players)?,
    };
    // A script is let through, so that a witness plays into its fault.
    if asked.script.is_none() {
        shared.check(players.len(), deadline)?;
    }
    shared.game.table(&players)?;
    shared.check_size_for(players.len())?;
    if ![0, players.len()].contains(&asked.computers.len()) {
        return Err(Refusal::bad_request("`computers` must have a strategy, or null, for each player"));
    }
    let (seed, computers) = (seed_or_random(asked.seed)?, asked.computers);
    let ScriptRequest { rolls: faces, answers, choices } = asked.script.unwrap_or_default();
    let setup = Setup { players, seed, faces, answers, choices, computers };
    let (id, session) = server.store.add(Session::new(shared, setup)?)?;
    let location = [(header::LOCATION, format!("/api/games/{id}"))];
    Ok((StatusCode::CREATED, location, Json(GameResponse::of(&id, &session))).into_response())
}

/// The games that are under way, the latest first. An id lets its holder play, so this takes the key.
pub(super) async fn list(State(server): Shared, headers: HeaderMap) -> Answer {
    guard::expect_key(&server.key, &headers, "list the games")?;
    let mut games = vec![];
    for id in server.store.ids() {
        let Ok(session) = server.store.enter(&id).await else { continue };
        if session.game.table.rolls() > 0 && session.game.table.next_player().is_some() {
            games.push((session.journal.as_ref().map(|journal| journal.files.journal.clone()), id));
        }
    }
    let latest = tokio::task::spawn_blocking(move || {
        let time = |path: PathBuf| path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
        let mut games: Vec<_> = games.into_iter().map(|(path, id)| (path.and_then(time), id)).collect();
        games.sort_unstable();
        games.into_iter().rev().take(limits::GAMES_LISTED)
    });
    let mut listed = vec![];
    for (time, id) in latest.await.map_err(std::io::Error::from)? {
        let Ok(session) = server.store.enter(&id).await else { continue };
        let (table, time) = (&session.game.table, time.map(|time| time.as_millis() as u64));
        let players: Vec<_> = table.names().iter().map(|name| abridged(name, 80)).collect();
        let (title, computers) = (abridged(&table.rules().settings.title, 200), &session.history.setup.computers);
        listed.push(json!({
            "id": id, "title": title, "players": players, "computers": computers, "rolls": table.rolls(), "time": time,
        }));
    }
    answer(json!({"games": listed}))
}

/// The text that the game began with.
pub(super) async fn rules(State(server): Shared, Id(id): Id) -> Answer {
    let rules = server.store.enter(&id).await?.game.table.rules().clone();
    answer(json!({"name": rules.texts[0].name(), "rules": rules.texts[0].text()}))
}

pub(super) async fn show(State(server): Shared, Id(id): Id) -> Answer {
    answer(GameResponse::of(&id, &*server.store.enter(&id).await?))
}

pub(super) async fn delete(State(server): Shared, Id(id): Id) -> Answer {
    let session = server.store.enter(&id).await;
    let remove = move || {
        match session {
            Ok(mut session) => server.store.remove(&id, &mut session)?,
            Err(_) => server.store.remove_unreadable(&id)?,
        }
        answer(json!({"id": id, "deleted": true}))
    };
    aside(Box::new(remove)).await
}

pub(super) async fn transcript(State(server): Shared, Id(id): Id) -> Answer {
    let (history, rolls) = server.store.enter(&id).await.map(|one| (one.history.clone(), one.game.table.rolls()))?;
    let queue =
        if history.steps > limits::TRANSCRIPT_ROLLS || history.shared.has_slow_rolls() { &LENGTHY } else { &BRIEF };
    let work = move |deadline: &Deadline| {
        let (mut latest, mut left) = (LatestRolls::default(), history.steps);
        history.replay(rolls, deadline, |table, events| {
            left -= 1;
            if left < limits::TRANSCRIPT_ROLLS {
                latest.push(RollReport::new(events, table.language()));
            }
        })?;
        answer(json!({"omitted": history.steps - latest.rolls.len() as u64, "rolls": latest.rolls}))
    };
    queue.run(Box::new(work)).await
}

/// The board of the rules that the game began with.
pub(super) async fn board(State(server): Shared, Id(id): Id) -> Answer {
    let rules = server.store.enter(&id).await?.game.table.rules().clone();
    BRIEF.run(Box::new(move |_| answer(json!(crate::render::board(&rules)?)))).await
}

/// As a `data:` URI in JSON, so that no browser can be led to open a user's SVG as a page of this server.
pub(super) async fn picture(State(server): Shared, path: Result<Path<(String, String)>, PathRejection>) -> Answer {
    let Path((id, number)) = path.map_err(|_| no_such_game())?;
    let rules = server.store.enter(&id).await?.game.table.rules().clone();
    let work = move |_: &Deadline| match number.parse().ok().and_then(|index: usize| rules.pictures.get(index)) {
        Some(Picture::Image(image)) => answer(json!({"uri": image.data_uri()})),
        _ => {
            let message = format!("this game has no picture {}", quoted(&number));
            Err(Refusal::new(StatusCode::NOT_FOUND, "no_such_picture", message))
        }
    };
    BRIEF.run(Box::new(work)).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UndoRequest {
    rolls: Option<u64>,
    after: Option<u64>,
}

pub(super) async fn undo(State(server): Shared, Id(id): Id, body: Body) -> Answer {
    let asked: UndoRequest = body.fields()?;
    let mut session = server.store.enter(&id).await?;
    session.expect_rolls(asked.after)?;
    let (played, undone) = (session.game.table.rolls(), asked.rolls.unwrap_or(1));
    let too_many =
        || Refusal::bad_request(format!("the game has had {}, so {undone} cannot be undone", count(played, "roll")));
    let kept = played.checked_sub(undone).ok_or_else(too_many)?;
    let work = move |deadline: &Deadline| {
        session.rewind(kept, deadline)?;
        answer(GameResponse::of(&id, &session))
    };
    BRIEF.run(Box::new(work)).await
}
