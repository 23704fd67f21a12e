//! The routes under `/api/games`, but for that of a roll.

use axum::Json;
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::excerpt::{LatestRolls, Told};
use super::journal::Opening;
use super::lobby::no_such_game;
use super::request::{Answer, Fields, Players, Seed, SentPick, TextName};
use super::session::Session;
use super::work::{Watch, aside};
use super::{Refusal, Server, Shared, limits, random};
use crate::Game;
use crate::diagnostic::count;
use crate::game::front_ends::Input;
use crate::play::{Outcome, Player};
use crate::report::CommonGround;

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
    seed: String,
    outcome: Outcome,
    turns: u64,
    rolls: u64,
    players: Vec<Player>,
    /// An index into `players`.
    next: Option<usize>,
    #[serde(flatten)]
    common: CommonGround,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripted_faces: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scripted_choices: Option<usize>,
}

impl<'a> GameResponse<'a> {
    pub fn of(id: &'a str, session: &'a Session) -> GameResponse<'a> {
        let table = &session.game.table;
        GameResponse {
            id,
            title: &table.rules().settings.title,
            seed: session.history.opening.seed.to_string(),
            outcome: table.outcome(),
            turns: table.turns(),
            rolls: table.rolls(),
            players: table.players(),
            next: table.next_player(),
            common: CommonGround::of(table),
            scripted_faces: Some(session.game.dice.opening.faces_left().len()).filter(|&left| left > 0),
            scripted_choices: Some(session.game.dice.opening.choices_left().len()).filter(|&left| left > 0),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CreateRequest {
    rules: String,
    name: Option<TextName>,
    players: Option<Players>,
    seed: Option<Seed>,
    script: Option<ScriptRequest>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ScriptRequest {
    rolls: Vec<u32>,
    answers: Vec<Answer>,
    choices: Vec<SentPick>,
}

pub(super) async fn create(State(server): Shared, Fields(asked): Fields<CreateRequest>) -> Result<Response, Refusal> {
    let shared = server.clone();
    let work = move |watch: &Watch| {
        let (id, session) = shared.lobby.add(seat(&shared, asked, watch)?)?;
        let location = [(header::LOCATION, format!("/api/games/{id}"))];
        Ok((StatusCode::CREATED, location, Json(GameResponse::of(&id, &session))).into_response())
    };
    server.brief.run(work).await
}

fn seat(server: &Server, asked: CreateRequest, watch: &Watch) -> Result<Session, Refusal> {
    let source = server.library.source(asked.name, asked.rules);
    let compile = || Game::open(Input::new(source.clone()), &server.library);
    let book =
        server.lobby.shelf.get(std::slice::from_ref(&source), &Default::default(), &server.lobby.memory, compile)?;
    // A script is let through, so that a witness plays into its fault.
    if asked.script.is_none() {
        book.check(watch)?;
    }
    let players = match asked.players {
        None => book.game.default_players(),
        Some(Players::Names(names)) => names,
        Some(Players::Count(players)) => book.game.player_names(players)?,
    };
    book.game.table(&players)?;
    book.make_room_for(players.len())?;
    let seed = match asked.seed {
        Some(Seed(seed)) => seed,
        // Short enough to read out and type in.
        None => random()? >> 32,
    };
    let ScriptRequest { rolls: faces, answers, choices } = asked.script.unwrap_or_default();
    let answers = answers.into_iter().map(|Answer(yes)| yes).collect();
    Session::new(book, Opening { players, seed, faces, answers, choices }, &server.lobby.memory)
}

pub(super) async fn show(State(server): Shared, Id(id): Id) -> Result<Response, Refusal> {
    let session = server.lobby.enter(&id).await?;
    Ok(Json(GameResponse::of(&id, &session)).into_response())
}

pub(super) async fn delete(State(server): Shared, Id(id): Id) -> Result<Json<Value>, Refusal> {
    let (session, answer) = (server.lobby.enter(&id).await, Json(json!({"id": id, "deleted": true})));
    let remove = move || match session {
        Ok(mut session) => server.lobby.remove(&id, &mut session),
        Err(_) => server.lobby.remove_unreadable(&id),
    };
    aside(remove).await.map(|()| answer)
}

pub(super) async fn transcript(State(server): Shared, Id(id): Id) -> Result<Json<Value>, Refusal> {
    let (history, rolls, language) = {
        let session = server.lobby.enter(&id).await?;
        (session.history.clone(), session.game.table.rolls(), session.game.table.language())
    };
    let is_slow = history.book.has_slow_rolls();
    let work = move |watch: &Watch| {
        let mut latest = LatestRolls::default();
        for (to_go, events) in (0..rolls).rev().zip(history.replay()?) {
            watch.check()?;
            if to_go < limits::TRANSCRIPT_ROLLS {
                latest.push(Told::new(events, language));
            }
        }
        Ok(Json(json!({"omitted": rolls - latest.rolls.len() as u64, "rolls": latest.rolls})))
    };
    (if rolls > limits::TRANSCRIPT_ROLLS || is_slow { &server.lengthy } else { &server.brief }).run(work).await
}

/// The board of the rules that the game began with.
pub(super) async fn board(State(server): Shared, Id(id): Id) -> Result<Json<Value>, Refusal> {
    let rules = server.lobby.enter(&id).await?.game.table.rules().clone();
    server.brief.run(move |_| Ok(Json(json!(crate::render::board(&rules)?)))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UndoRequest {
    rolls: Option<u64>,
    after: Option<u64>,
}

pub(super) async fn undo(
    State(server): Shared,
    Id(id): Id,
    Fields(asked): Fields<UndoRequest>,
) -> Result<Response, Refusal> {
    let mut session = server.lobby.enter(&id).await?;
    session.expect_rolls(asked.after)?;
    let (played, undone) = (session.game.table.rolls(), asked.rolls.unwrap_or(1));
    let too_many =
        || Refusal::bad_request(format!("the game has had {}, so {undone} cannot be undone", count(played, "roll")));
    let kept = played.checked_sub(undone).ok_or_else(too_many)?;
    let work = move |watch: &Watch| {
        session.rewind(kept, watch)?;
        Ok(Json(GameResponse::of(&id, &session)).into_response())
    };
    server.brief.run(work).await
}
