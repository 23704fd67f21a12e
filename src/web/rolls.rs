//! `POST /api/games/ID/roll`: plays a roll, or says what it waits for.

use std::time::Instant;

use axum::extract::State;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::computers::ComputerPool;
use super::excerpt::{self, Told};
use super::games::{GameResponse, Id};
use super::request::{Body, SentAnswer, SentPick};
use super::session::{Session, Supply};
use super::work::{BRIEF, LENGTHY, Watch, aside};
use super::{Answer, Refusal, Shared, answer};
use crate::play::{Attempt, Choice, Need, Question, Strategy, Table};
use crate::{Advice, Skill};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RollRequest {
    answers: Vec<SentAnswer>,
    choices: Vec<SentPick>,
    /// Makes the choices that `choices` does not reach.
    #[serde(deserialize_with = "skill_named")]
    strategy: Option<Skill>,
    /// Ranks the options of a choice that the roll waits for.
    #[serde(deserialize_with = "hinting")]
    hint: Option<Skill>,
    /// Leaves to chance the questions and choices that nothing else reaches.
    auto: bool,
    /// Plays only if the game has had this many rolls, which makes a request safe to repeat.
    after: Option<u64>,
}

fn skill_named<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Skill>, D::Error> {
    Option::<String>::deserialize(deserializer)?.map(|name| name.parse().map_err(D::Error::custom)).transpose()
}

/// `true` is `strong`.
fn hinting<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Skill>, D::Error> {
    match Value::deserialize(deserializer)? {
        Value::Null | Value::Bool(false) => Ok(None),
        Value::Bool(true) => Ok(Some(Skill::Strong)),
        Value::String(name) => name.parse().map(Some).map_err(D::Error::custom),
        _ => Err(D::Error::custom("`hint` must be true, false or the name of a strategy")),
    }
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
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Vec<Advice>>,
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

pub(super) async fn roll(State(server): Shared, Id(id): Id, body: Body) -> Answer {
    let asked: RollRequest = body.fields()?;
    let mut session = server.lobby.enter(&id).await?;
    let skills = [asked.strategy, asked.hint];
    if session.game.table.has_choices() && skills != [None; 2] {
        let queue = if skills.contains(&Some(Skill::Best)) { &LENGTHY } else { &BRIEF };
        queue.run(Box::new(move |watch| play_roll(&id, &mut session, asked, Some((&server.computers, watch))))).await
    } else if session.journal.is_some() {
        aside(Box::new(move || play_roll(&id, &mut session, asked, None))).await
    } else if session.history.book.has_slow_rolls() {
        BRIEF.run(Box::new(move |_| play_roll(&id, &mut session, asked, None))).await
    } else {
        play_roll(&id, &mut session, asked, None)
    }
}

/// What it takes to follow a strategy or give a hint.
type Computers<'a> = Option<(&'a ComputerPool, &'a Watch)>;

fn play_roll(id: &str, session: &mut Session, asked: RollRequest, computers: Computers) -> Answer {
    session.expect_rolls(asked.after)?;
    let hinting = asked.hint.zip(computers);
    let attempt = attempt(session, asked, computers).map_err(|refusal| {
        match std::mem::take(&mut session.game.table.until_fault) {
            events if events.is_empty() => refusal,
            events => refusal.with("roll", Told::new(events, session.game.table.language())),
        }
    })?;
    let (dice, Attempt { need, events, .. }) = (attempt.dice().to_vec(), attempt);
    let (standing, so_far) = (GameResponse::of(id, session), Told::new(events, session.game.table.language()));
    let mut response = RollResponse { standing, told: Told::default(), question: None, choice: None, hint: None };
    match need {
        None => response.told = so_far,
        Some(Need::Answer(need)) => response.question = Some(Waiting { need, dice, so_far }),
        Some(Need::Choice(choice)) => {
            let (need, table) = (excerpt::choice(choice), &session.game.table);
            if let Some((skill, (pool, watch))) = hinting {
                response.hint = Some(pool.get(table, skill, watch)?.rank(table, &need));
            }
            response.choice = Some(Waiting { need, dice, so_far });
        }
        Some(Need::Throw(..) | Need::Card(..)) => unreachable!("seeded dice never run out"),
    }
    answer(response)
}

fn attempt(session: &mut Session, asked: RollRequest, computers: Computers) -> Result<Attempt, Refusal> {
    let choices = asked.choices.into_iter().map(Into::into).collect();
    let draws_choices = asked.strategy.map_or(asked.auto, |skill| skill == Skill::Random);
    let supply = Supply { answers: &asked.answers, draws_answers: asked.auto, choices, strategy: None, draws_choices };
    let Some((skill, (pool, watch))) = asked.strategy.filter(|_| !draws_choices).zip(computers) else {
        let began = Instant::now();
        let attempt = session.roll(supply);
        session.history.book.note_roll(began.elapsed());
        return attempt;
    };
    let mut computer = pool.get(&session.game.table, skill, watch)?;
    // Once time is up the choice is left open, so the roll is not played.
    let mut in_time = |table: &Table, choice: &Choice| watch.check().ok().and_then(|()| computer.choose(table, choice));
    let attempt = session.roll(Supply { strategy: Some(&mut in_time), ..supply })?;
    if attempt.need.is_some() {
        watch.check()?;
    }
    Ok(attempt)
}
