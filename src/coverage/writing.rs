//! Writes a few rolls down as a `test` that expects what comes of them.

use std::collections::HashSet;

use crate::error::Error;
use crate::ir::Cell;
use crate::play::{Attempt, Outcome, Player, Seeded, Table};
use crate::script::Script;
use crate::source::{Source, printable};
use crate::syntax::quote;

/// Plays a script at a table that is seated so. Returns the lines of a test of that, and what each roll was given.
pub(super) fn record(
    mut table: Table,
    seating: &[(String, Vec<Cell>)],
    mut script: Script,
) -> Result<(Vec<String>, Vec<Script>), Error> {
    let (before, mut rolls) = (table.players(), vec![]);
    while let Some(Attempt { need: None, replies, .. }) = table.attempt(&mut script)? {
        rolls.push(replies);
    }
    // A test cannot stop before an extra move, so any choices for it will do.
    let mut dice = Seeded::new(0);
    while table.extra_move().is_some()
        && let Some(attempt) = table.attempt(&mut dice)?
    {
        rolls.push(attempt.replies);
    }
    let (after, script) = (table.players(), Script::joining(rolls.iter().cloned()));
    let mut lines = Vec::from_iter(seating.iter().map(|(name, cells)| match &cells[..] {
        [] => format!("player {name}"),
        cells => format!("player {name} at {}", listed(cells)),
    }));
    let throws = script.throws().map(|faces| listed(faces).replace(", ", "+"));
    let replies = [
        ("answers", listed(script.answers_in_words())),
        ("choices", listed(script.numbers_chosen())),
        ("rolls", listed(throws)),
    ];
    lines.extend(replies.iter().filter(|(_, list)| !list.is_empty()).map(|(word, list)| format!("{word} {list}")));
    for (seat, (before, Player { name, pieces, counters, rank, .. })) in before.iter().zip(&after).enumerate() {
        lines.extend((seat == 0 || *pieces != before.pieces).then(|| format!("expect {name} at {}", listed(pieces))));
        let changed = counters.iter().filter(|counter| !before.counters.contains(counter));
        lines.extend(changed.map(|(counter, value)| format!("expect {name} has {value} {counter}")));
        lines.extend((*rank == Some(1)).then(|| format!("expect {name} wins")));
    }
    let next = table.next_player().filter(|_| after.len() > 1);
    lines.extend(next.map(|seat| format!("expect {} next", after[seat].name)));
    lines.extend((table.outcome() == Outcome::Draw).then(|| "expect draw".into()));
    Ok((lines, rolls))
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// A tidy test with a blank line before it. It gets a number if its name is already `taken`.
pub(super) fn test(name: &str, lines: &[String], taken: &mut HashSet<String>) -> Result<String, Error> {
    let wished = printable(name).to_string();
    let numbered = (taken.len() + 1..).map(|number| format!("{wished} ({number})"));
    let name = std::iter::once(wished.clone()).chain(numbered).find(|name| taken.insert(name.clone()));
    let text = format!("test {} {{\n{}\n}}\n", quote(&name.expect("some number is free")), lines.join("\n"));
    Ok(format!("\n{}", crate::format::format(&Source::new("", text)).map_err(Error::Rules)?))
}
