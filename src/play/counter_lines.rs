//! The lines that a snapshot has for counters. They are in no language, so no catalogue can change them.

use std::collections::HashMap;

use crate::engine::{Engine, Fact, Seat, Sink};
use crate::ir::CounterId;
use crate::script::Script;
use crate::source::one_line;

/// Plays a game's rolls again, since the events of a long roll leave out details.
pub(super) struct CounterLines<'a> {
    engine: Engine,
    names: &'a [String],
    /// Of each counter that has changed. A shared one has no seat.
    values: HashMap<(Option<usize>, u32), i64>,
}

impl<'a> CounterLines<'a> {
    pub fn new(start: &Engine, names: &'a [String]) -> Self {
        CounterLines { engine: start.clone(), names, values: HashMap::new() }
    }

    /// A line for each change that the next roll makes and does not take back.
    pub fn of(&mut self, roll: &Script) -> impl Iterator<Item = String> {
        let mut changes = Changes::default();
        if !self.engine.rules().counters.is_empty() {
            self.engine.roll(&mut roll.clone(), &mut changes).expect("a roll that was played can be played again");
        }
        changes.list.into_iter().map(|(seat, CounterId(id), new)| {
            let counter = &self.engine.rules().counters[id as usize];
            let owner = (!counter.shared).then(|| seat.index());
            let old = self.values.insert((owner, id), new).unwrap_or(counter.initial);
            let owner = owner.map_or(String::new(), |seat| format!("{}: ", one_line(&self.names[seat])));
            format!("[{owner}{} {old} -> {new}]", counter.name)
        })
    }
}

#[derive(Default)]
struct Changes {
    list: Vec<(Seat, CounterId, i64)>,
    /// So many were made by `before roll` and `on throw`, which `cancel move` does not undo.
    before_throw: usize,
}

impl Sink for Changes {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Counted(seat, counter, value) => self.list.push((seat, counter, value)),
            Fact::Rolled(..) | Fact::Picked(_) => self.before_throw = self.list.len(),
            Fact::MoveCancelled => self.list.truncate(self.before_throw),
            _ => {}
        }
    }
}
