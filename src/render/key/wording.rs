//! What the key says of one rule.

use std::slice::from_ref;

use super::KeyWriter;
use super::words::Trigger;
use crate::ir::{Body, CellSet, Counter, DeckId, DiceId, Effect, Handler, MoveRule, Rules};

#[derive(Clone, Copy)]
pub(crate) enum Topic<'a> {
    /// By its keyword.
    Setting(&'static str),
    Counter(&'a Counter),
    Effect(&'a Effect),
    Deck(DeckId),
    /// With its place in `Handlers::lists`.
    Handler(usize, &'a Handler),
    /// A `forbid move`, a `forbid passing` or a `must move`, from 0.
    MoveRule(usize, &'a MoveRule),
    /// These two are on cells.
    Body(&'a Body),
    Dice(DiceId),
}

pub(crate) struct Wording<'a>(KeyWriter<'a>);

impl<'a> Wording<'a> {
    pub fn new(rules: &'a Rules) -> Wording<'a> {
        Wording(KeyWriter::new(rules))
    }

    /// The lines of a list are indented. They hold users' text as it was written.
    pub fn lines(&mut self, topic: Topic<'a>, cells: &CellSet) -> Vec<String> {
        let key = &mut self.0;
        match topic {
            Topic::Setting("players" | "start" | "pieces" | "dice") => key.starting(),
            Topic::Setting("routes") => key.routes(),
            Topic::Setting("enter") => key.entering(),
            Topic::Setting("overshoot") => key.overshooting(),
            Topic::Setting("chain") => key.chain_setting(),
            Topic::Setting("collision") => key.collision_setting(),
            Topic::Setting("goal" | "finish" | "rounds") => key.winning(),
            Topic::Setting(_) => {}
            Topic::Counter(counter) => key.counter(counter),
            Topic::Effect(effect) => key.effect(effect),
            Topic::Deck(id) => key.deck(id),
            Topic::Handler(0, handler) => key.before_roll(handler),
            Topic::Handler(1, handler) => key.rolling(from_ref(handler), Trigger::Throw),
            Topic::Handler(2, handler) => key.rolling(from_ref(handler), Trigger::Roll),
            Topic::Handler(3, handler) => key.landing(from_ref(handler)),
            Topic::Handler(4, handler) => key.handlers(from_ref(handler), "on-snake", Trigger::Snake),
            Topic::Handler(5, handler) => key.handlers(from_ref(handler), "on-ladder", Trigger::Ladder),
            Topic::Handler(_, handler) => key.handlers(from_ref(handler), "on-collision", Trigger::Collision),
            Topic::MoveRule(0, rule) => key.move_rules(from_ref(rule), "forbidden", Trigger::Pick),
            Topic::MoveRule(1, rule) => key.move_rules(from_ref(rule), "impassable", Trigger::Pass),
            Topic::MoveRule(_, rule) => key.move_rules(from_ref(rule), "compulsory", Trigger::Pick),
            Topic::Body(body) => {
                let clauses = key.cell_rule(body);
                key.add_headed(None, key.on_cells(cells), clauses);
            }
            Topic::Dice(id) => key.dice_at(cells, id),
        }
        let lines = key.entries.drain(..).flat_map(|entry| entry.lines);
        lines.map(|line| "  ".repeat(line.depth) + &line.text).collect()
    }
}
