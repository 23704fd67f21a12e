//! The JSON that the command line and the HTTP API share. Its keys are a promise: add, never rename.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::diagnostic::{Diagnostic, Diagnostics, Label, Location, Witness};
use crate::diff::Diff;
use crate::play::{Outcome, Player, Table};
use crate::source::{Sources, Span};

/// The objects of `check --format json`'s `diagnostics`.
pub(crate) fn diagnostics(diagnostics: &Diagnostics) -> impl Iterator<Item = Value> {
    diagnostics.iter().map(|one| diagnostic(one, &diagnostics.sources))
}

fn diagnostic(diagnostic: &Diagnostic, sources: &Sources) -> Value {
    let label = |label: &Label| place(label.span, sources, "text", &label.text);
    let mut object = json!({
        "code": diagnostic.code(),
        "severity": diagnostic.severity.name(),
        "message": diagnostic.message,
        "help": diagnostic.help,
        "labels": diagnostic.labels.iter().map(label).collect::<Value>(),
    });
    if !diagnostic.fixes.is_empty() {
        object["fixes"] =
            diagnostic.fixes.iter().map(|fix| place(fix.span, sources, "replacement", &fix.replacement)).collect();
    }
    if let Some(witness) = &diagnostic.witness {
        object["witness"] = witness_of(witness);
    }
    object
}

fn witness_of(witness: &Witness) -> Value {
    with_script(json!({"players": witness.players}), witness)
}

pub(crate) fn diff(diff: &Diff) -> Value {
    let parting = diff.parting.as_ref();
    let minutes = diff.figures.each_ref().map(|figures| figures.as_ref()?.time());
    json!({
        "players": diff.players,
        "changes": diff.changes,
        "unlisted": diff.unlisted,
        "plays_alike": diff.plays_alike(),
        "proved": diff.proved,
        "verdict": diff.verdict(),
        "witness": parting.map(|parting| witness_of(&parting.witness)),
        "fewest": parting.map(|parting| parting.is_fewest),
        "then": parting.map(|parting| &parting.then),
        "minutes": minutes.map(|minutes| Some(minutes?.value)),
        "minutes_std_error": minutes.map(|minutes| minutes?.error),
        "figures": diff.figures,
        "notes": diff.notes,
    })
}

/// Adds the keys of a witness's script.
pub(crate) fn with_script(mut object: Value, witness: &Witness) -> Value {
    object["rolls"] = witness.script.faces_left().into();
    object["answers"] = witness.answers().collect();
    if !witness.script.choices_left().is_empty() {
        object["choices"] = witness.script.numbers_chosen().collect();
    }
    object
}

fn place(span: Span, sources: &Sources, key: &str, text: &str) -> Value {
    let mut object = json!(Location::of(span, sources));
    object[key] = text.into();
    object
}

/// How a game stands. A game without `rounds` and decks has no keys for them.
#[derive(Serialize)]
pub(crate) struct Standing {
    outcome: Outcome,
    turns: u64,
    rolls: u64,
    players: Vec<Player>,
    /// An index into `players`, or null at the end. Only the HTTP API has this key.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Option<usize>>,
    /// The length of the extra move that is to be played next.
    #[serde(skip_serializing_if = "Option::is_none")]
    extra_move: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_round: Option<u32>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    cards_left: Map<String, Value>,
}

impl Standing {
    pub fn of(table: &Table) -> Standing {
        let (outcome, turns, rolls, players) = (table.outcome(), table.turns(), table.rolls(), table.players());
        let (round, last_round) = table.round().unzip();
        let cards_left = table.cards_left().into_iter().map(|(deck, left)| (deck, left.into())).collect();
        let (next, extra_move) = (Some(table.next_player()), table.extra_move());
        Standing { outcome, turns, rolls, players, next, extra_move, round, last_round, cards_left }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum LastLine {
    End(Standing),
}

/// The last object of `play --format json`.
pub(crate) fn end(table: &Table) -> impl Serialize {
    LastLine::End(Standing { next: None, ..Standing::of(table) })
}
