//! Beginning a game, and all that is asked about one but for a roll.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::excerpt::{LatestRolls, RollReport};
use super::journal::Setup;
use super::request::{Players, Request, Seed, SentAnswer, SentPick, seed_or_random, text_request};
use super::session::Session;
use super::{Answer, Content, Cost, Deadline, Entered, Host, Prepared, Reason, Refusal, answer, job, limits, secret};
use crate::diagnostic::{count, quoted};
use crate::game::front_ends::Input;
use crate::ir::Picture;
use crate::report::Standing;
use crate::{Game, Skill};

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

pub(super) fn create(host: &dyn Host, asked: CreateRequest, deadline: &Deadline) -> Answer {
    let source = host.source(asked.name, asked.rules);
    let files = vec![(source.name().into(), source.text().into())];
    let compile = || Game::open(Input::new(source.clone()), host);
    let shared = host.caches().rules.get((files, Default::default(), host.files_version()), &compile)?;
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
    let (seed, computers) = (seed_or_random(asked.seed, host)?, asked.computers);
    let ScriptRequest { rolls: faces, answers, choices } = asked.script.unwrap_or_default();
    let setup = Setup { players, seed, faces, answers, choices, computers };
    let (id, session) = (secret(|| host.random())?, Session::new(shared, setup)?);
    let standing = answer(GameResponse::of(&id, &session))?;
    host.add_game(&id, session)?;
    Ok(Content { new_game: Some(id), ..standing })
}

/// The text that the game began with.
pub(super) fn rules(_: Request, game: Entered) -> Prepared {
    let text = game.session.game.table.rules().texts[0].clone();
    job(Cost::Nothing, move |_, _| answer(json!({"name": text.name(), "rules": text.text()})))
}

pub(super) fn show(_: Request, game: Entered) -> Prepared {
    job(Cost::Nothing, move |_, _| answer(GameResponse::of(&game.id, &game.session)))
}

pub(super) fn transcript(_: Request, Entered { session, .. }: Entered) -> Prepared {
    let (history, rolls) = (session.history.clone(), session.game.table.rolls());
    let is_long = history.steps > limits::TRANSCRIPT_ROLLS || history.shared.has_slow_rolls();
    job(if is_long { Cost::Lengthy } else { Cost::Brief }, move |_, deadline| {
        let (mut latest, mut left) = (LatestRolls::default(), history.steps);
        history.replay(rolls, deadline, |table, events| {
            left -= 1;
            if left < limits::TRANSCRIPT_ROLLS {
                latest.push(RollReport::new(events, table.language()));
            }
        })?;
        answer(json!({"omitted": history.steps - latest.rolls.len() as u64, "rolls": latest.rolls}))
    })
}

/// The board of the rules that the game began with.
pub(super) fn board(_: Request, game: Entered) -> Prepared {
    let rules = game.session.game.table.rules().clone();
    job(Cost::Brief, move |_, _| answer(json!(crate::render::board(&rules)?)))
}

/// As a `data:` URI in JSON, so that no browser can be led to open a user's SVG as a page of a server.
pub(super) fn picture(request: Request, game: Entered) -> Prepared {
    let (rules, number) = (game.session.game.table.rules().clone(), request.item.unwrap_or_default());
    job(Cost::Brief, move |_, _| match number.parse().ok().and_then(|index: usize| rules.pictures.get(index)) {
        Some(Picture::Image(image)) => answer(json!({"uri": image.data_uri()})),
        _ => Err(Refusal::new(Reason::NoSuchPicture, format!("this game has no picture {}", quoted(&number)))),
    })
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UndoRequest {
    rolls: Option<u64>,
    after: Option<u64>,
}

pub(super) fn undo(request: Request, Entered { id, mut session }: Entered) -> Prepared {
    let asked: UndoRequest = request.fields()?;
    session.expect_rolls(asked.after)?;
    let (played, undone) = (session.game.table.rolls(), asked.rolls.unwrap_or(1));
    let too_many =
        || Refusal::bad_request(format!("the game has had {}, so {undone} cannot be undone", count(played, "roll")));
    let kept = played.checked_sub(undone).ok_or_else(too_many)?;
    job(Cost::Brief, move |_, deadline| {
        session.rewind(kept, deadline)?;
        answer(GameResponse::of(&id, &session))
    })
}
