//! Plays a roll, or says what it waits for.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use super::computers::ComputerPool;
use super::excerpt::{self, RollReport};
use super::games::GameResponse;
use super::request::{Request, SentAnswer, SentPick};
use super::session::{RollInput, Session};
use super::{Answer, Cost, Deadline, Entered, Prepared, Refusal, answer, job, limits};
use crate::play::{Attempt, Choice, Landing, Need, Question, Strategy, Table};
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
    /// Tells where each option of that choice leads.
    landings: bool,
    /// Leaves to chance the questions and choices that nothing else reaches.
    auto: bool,
    /// Plays only if the game has had this many rolls, which makes a request safe to repeat.
    after: Option<u64>,
    /// The same for its extra moves.
    after_extra_moves: Option<u64>,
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
    report: RollReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<Waiting<Question>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    choice: Option<Waiting<Choice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<Vec<Advice>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    landings: Option<Vec<Landing>>,
}

/// What a roll waits for, and what has happened in it so far.
#[derive(Serialize)]
struct Waiting<T> {
    #[serde(flatten)]
    need: T,
    dice: Vec<u32>,
    #[serde(flatten)]
    so_far: RollReport,
}

pub(super) fn roll(request: Request, Entered { id, mut session }: Entered) -> Prepared {
    let asked: RollRequest = request.fields()?;
    let skills = [asked.strategy, asked.hint];
    let thinks = session.game.table.has_choices() && (skills != [None; 2] || asked.landings);
    let cost = match thinks {
        true if skills.contains(&Some(Skill::Best)) => Cost::Lengthy,
        true => Cost::Brief,
        false => Cost::Roll,
    };
    job(cost, move |host, deadline| {
        play_roll(&id, &mut session, asked, thinks.then_some((&host.caches().computers, deadline)))
    })
}

/// What it takes to follow a strategy, give a hint or try options out.
type Computers<'a> = Option<(&'a ComputerPool, &'a Deadline<'a>)>;

fn play_roll(id: &str, session: &mut Session, asked: RollRequest, computers: Computers) -> Answer {
    session.expect_rolls(asked.after)?;
    session.expect_extra_moves(asked.after_extra_moves)?;
    let (hinting, trying) = (asked.hint.zip(computers), computers.filter(|_| asked.landings));
    let attempt = attempt(session, asked, computers).map_err(|refusal| {
        match std::mem::take(&mut session.game.table.until_fault) {
            events if events.is_empty() => refusal,
            events => refusal.with("roll", RollReport::new(events, session.game.table.language())),
        }
    })?;
    let (dice, Attempt { need, events, .. }) = (attempt.dice().to_vec(), attempt);
    let landings = match (&need, trying) {
        (Some(Need::Choice(choice)), Some((_, deadline))) if choice.options.len() <= limits::LANDINGS => {
            let in_time = choice.options.iter().take_while(|_| deadline.check().is_ok());
            Some(in_time.filter_map(|option| session.game.table.landing(choice, option.choice, &events)).collect())
        }
        _ => None,
    };
    let (standing, so_far) = (GameResponse::of(id, session), RollReport::new(events, session.game.table.language()));
    let mut response =
        RollResponse { standing, report: RollReport::default(), question: None, choice: None, hint: None, landings };
    match need {
        None => response.report = so_far,
        Some(Need::Answer(need)) => response.question = Some(Waiting { need, dice, so_far }),
        Some(Need::Choice(choice)) => {
            let (need, table) = (excerpt::choice(choice), &session.game.table);
            if let Some((skill, (pool, deadline))) = hinting {
                response.hint = Some(pool.get(table, skill, deadline)?.rank(table, &need));
            }
            response.choice = Some(Waiting { need, dice, so_far });
        }
        Some(Need::Throw(..) | Need::Card(..)) => unreachable!("seeded dice never run out"),
    }
    answer(response)
}

fn attempt(session: &mut Session, asked: RollRequest, computers: Computers) -> Result<Attempt, Refusal> {
    let choices = asked.choices.into_iter().map(Into::into).collect();
    let answers = asked.answers.into_iter().map(Into::into).collect();
    let draws_choices = asked.strategy.map_or(asked.auto, |skill| skill == Skill::Random);
    let input = RollInput { answers, draws_answers: asked.auto, choices, strategy: None, draws_choices };
    let Some((skill, (pool, deadline))) = asked.strategy.filter(|_| !draws_choices).zip(computers) else {
        return session.roll(input);
    };
    let mut computer = pool.get(&session.game.table, skill, deadline)?;
    // Once time is up the choice is left open, so the roll is not played.
    let mut in_time =
        |table: &Table, choice: &Choice| deadline.check().ok().and_then(|()| computer.choose(table, choice));
    let attempt = session.roll(RollInput { strategy: Some(&mut in_time), ..input })?;
    if attempt.need.is_some() {
        deadline.check()?;
    }
    Ok(attempt)
}
