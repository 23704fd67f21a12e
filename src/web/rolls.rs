//! `POST /api/games/ID/roll`: plays a roll, or says what it waits for.

use std::time::Instant;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::excerpt::{self, Told};
use super::games::{GameResponse, Id};
use super::journal::Reply;
use super::request::{Answer, Fields, SentPick};
use super::session::{Session, Supply};
use super::work::aside;
use super::{Refusal, Shared};
use crate::diagnostic::count;
use crate::play::{Attempt, Choice, Need, Question};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RollRequest {
    answers: Vec<Answer>,
    choices: Vec<SentPick>,
    /// Leaves to chance the questions and choices that nothing else reaches.
    auto: bool,
    /// Plays only if the game has had this many rolls, which makes a request safe to repeat.
    after: Option<u64>,
}

#[derive(Serialize)]
struct RollResponse<'a> {
    #[serde(flatten)]
    standing: GameResponse<'a>,
    #[serde(flatten)]
    told: Told,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<Waiting<Question>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Waiting<Choice>>,
}

/// What a roll waits for, and what has happened in it so far.
#[derive(Serialize)]
struct Waiting<T> {
    #[serde(flatten)]
    need: T,
    dice: Vec<u32>,
    #[serde(flatten)]
    so_far: Told,
}

pub(super) async fn roll(
    State(server): Shared,
    Id(id): Id,
    Fields(asked): Fields<RollRequest>,
) -> Result<Response, Refusal> {
    let mut session = server.lobby.enter(&id).await?;
    if session.journal.is_some() {
        aside(move || play_roll(&id, &mut session, asked)).await
    } else if session.history.book.has_slow_rolls() {
        server.brief.run(move |_| play_roll(&id, &mut session, asked)).await
    } else {
        play_roll(&id, &mut session, asked)
    }
}

fn play_roll(id: &str, session: &mut Session, asked: RollRequest) -> Result<Response, Refusal> {
    let rolls = session.game.table.rolls();
    if let Some(after) = asked.after.filter(|&after| after != rolls) {
        let message = format!("the game has had {}, not {after}", count(rolls, "roll"));
        return Err(Refusal::new(StatusCode::CONFLICT, "out_of_step", message));
    }
    let given = asked.answers.iter().map(|&Answer(yes)| if yes { Reply::Yes } else { Reply::No });
    let (offered, began) = (given.chain(asked.auto.then_some(Reply::Chance)).collect::<Vec<_>>(), Instant::now());
    let choices = asked.choices.into_iter().map(|SentPick(pick)| pick).collect();
    let attempt = session.roll(Supply { replies: &offered, choices, strategy: None, draws_choices: asked.auto });
    session.history.book.note_roll(began.elapsed());
    let attempt = attempt?;
    let (dice, Attempt { need, events, .. }) = (attempt.dice().to_vec(), attempt);
    let (standing, so_far) = (GameResponse::of(id, session), Told::new(events));
    let mut response = RollResponse { standing, told: Told::default(), question: None, choice: None };
    match need {
        None => response.told = so_far,
        Some(Need::Answer(need)) => response.question = Some(Waiting { need, dice, so_far }),
        Some(Need::Choice(choice)) => response.choice = Some(Waiting { need: excerpt::choice(choice), dice, so_far }),
        Some(Need::Throw(..)) => unreachable!("seeded dice never run out"),
    }
    Ok(Json(response).into_response())
}
