//! The JSON that the command line and the HTTP API share. Its keys are a promise: add, never rename.

use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::diagnostic::{Diagnostic, Diagnostics, Label, Location, Witness};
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
        object["witness"] = with_script(json!({"players": witness.players}), witness);
    }
    object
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

/// What belongs to the table and to no player. It has no keys in a game without `rounds` and decks.
#[derive(Serialize)]
pub(crate) struct CommonGround {
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    last_round: Option<u32>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    cards_left: Map<String, Value>,
}

impl CommonGround {
    pub fn of(table: &Table) -> CommonGround {
        let (round, last_round) = table.round().unzip();
        let cards_left = table.cards_left().into_iter().map(|(deck, left)| (deck, left.into())).collect();
        CommonGround { round, last_round, cards_left }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename = "end")]
struct EndLine {
    outcome: Outcome,
    turns: u64,
    rolls: u64,
    players: Vec<Player>,
    #[serde(flatten)]
    common: CommonGround,
}

/// The last object of `play --format json`.
pub(crate) fn end(table: &Table) -> impl Serialize {
    let common = CommonGround::of(table);
    EndLine { outcome: table.outcome(), turns: table.turns(), rolls: table.rolls(), players: table.players(), common }
}
