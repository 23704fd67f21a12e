//! Writes a few rolls down as a `test` that expects what comes of them.

use std::collections::HashSet;

use crate::error::Error;
use crate::ir::{Cell, Rules};
use crate::play::{Attempt, Outcome, Player, Table};
use crate::script::Script;
use crate::source::{Source, printable};
use crate::syntax::quote;

/// Some rolls, and the table before and after them.
pub(super) struct Scene {
    seating: Vec<(String, Vec<Cell>)>,
    pub rolls: Vec<Script>,
    before: Vec<Player>,
    after: Vec<Player>,
    next: Option<usize>,
    outcome: Outcome,
}

impl Scene {
    pub fn play(mut table: Table, seating: Vec<(String, Vec<Cell>)>, mut script: Script) -> Result<Scene, Error> {
        let (before, mut rolls) = (table.players(), vec![]);
        while let Some(Attempt { need: None, replies, .. }) = table.attempt(&mut script)? {
            rolls.push(replies);
        }
        Ok(Scene {
            seating,
            rolls,
            before,
            after: table.players(),
            next: table.next_player(),
            outcome: table.outcome(),
        })
    }

    fn lines(&self) -> Vec<String> {
        let mut lines: Vec<String> = Vec::from_iter(self.seating.iter().map(|(name, cells)| match &cells[..] {
            [] => format!("player {name}"),
            cells => format!("player {name} at {}", listed(cells)),
        }));
        let script = Script::joining(self.rolls.iter().cloned());
        let throws = script.throws().map(|faces| listed(faces).replace(", ", "+"));
        let replies = [
            ("answers", listed(script.answers_in_words())),
            ("choices", listed(script.numbers_chosen())),
            ("rolls", listed(throws)),
        ];
        lines.extend(replies.iter().filter(|(_, list)| !list.is_empty()).map(|(word, list)| format!("{word} {list}")));
        for (seat, (before, Player { name, pieces, counters, rank, .. })) in
            self.before.iter().zip(&self.after).enumerate()
        {
            lines.extend(
                (seat == 0 || *pieces != before.pieces).then(|| format!("expect {name} at {}", listed(pieces))),
            );
            let changed = counters.iter().filter(|counter| !before.counters.contains(counter));
            lines.extend(changed.map(|(counter, value)| format!("expect {name} has {value} {counter}")));
            lines.extend((*rank == Some(1)).then(|| format!("expect {name} wins")));
        }
        let next = self.next.filter(|_| self.after.len() > 1);
        lines.extend(next.map(|seat| format!("expect {} next", self.after[seat].name)));
        lines.extend((self.outcome == Outcome::Draw).then(|| "expect draw".into()));
        lines
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub(super) struct TestWriter {
    names: HashSet<String>,
}

impl TestWriter {
    pub fn new(rules: &Rules) -> TestWriter {
        TestWriter { names: rules.tests.iter().map(|test| test.name.value.clone()).collect() }
    }

    /// With a blank line before it, and a name that no other test has.
    pub fn test(&mut self, name: &str, scene: &Scene) -> Result<String, Error> {
        let wished = printable(name).to_string();
        let numbered = (self.names.len() + 1..).map(|number| format!("{wished} ({number})"));
        let name = std::iter::once(wished.clone()).chain(numbered).find(|name| !self.names.contains(name));
        let name = name.expect("some number is free");
        self.names.insert(name.clone());
        let text = format!("test {} {{\n{}\n}}\n", quote(&name), scene.lines().join("\n"));
        Ok(format!("\n{}", crate::format::format(&Source::new("", text)).map_err(Error::Rules)?))
    }
}
