//! A chain's states in words. Tallies are left out, as they are from the states.
//!
//! Each text begins with a word of ours, so no spreadsheet takes it for a formula, a date or a number. Of users' text it
//! holds only names, which have no quote, backslash or line end.

use std::fmt::Write;

use crate::diagnostic::{count, join};
use crate::engine::{Ending, Field, Seat, Slot, State, Status};
use crate::ir::Rules;
use crate::language::Language;
use crate::play::until;
use crate::source::abridged;

const LONGEST_NAME: usize = 80;

pub(super) fn ending(ending: Ending, winners: &[Seat]) -> String {
    match (ending, winners) {
        (Ending::Draw, _) => "the game is a draw".into(),
        // In a game for places, the winner was settled earlier.
        (Ending::Win, []) => "the game is over".into(),
        (Ending::Win, [winner]) => format!("seat {} wins", winner.number()),
        (Ending::Win, _) => format!("seats {} share the win", join(winners.iter().map(|seat| seat.number()), "and")),
    }
}

/// As in `seat 2 to roll; seat 1 on 14, coins 3; seat 2 on 0, coins 0`.
pub(super) fn state(rules: &Rules, state: &State) -> String {
    let mut parts = vec![format!("seat {} to roll", state.mover().number())];
    parts.extend(state.seats().map(|seat| format!("seat {} on {}", seat.number(), join(state.cells(seat), "and"))));
    for (index, ((slot, seat), &value)) in state.layout().slots().zip(state.slots()).enumerate() {
        if let Some(words) = of_slot(rules, state, slot, seat, value) {
            let owner = state.layout().seat_of(index).map_or(0, |seat| 1 + seat.index());
            write!(parts[owner], ", {words}").expect("a string takes any text");
        }
    }
    parts.join("; ")
}

fn of_slot(rules: &Rules, state: &State, slot: &Slot, seat: Seat, value: i64) -> Option<String> {
    let is_set = value != 0;
    match slot.field {
        _ if slot.is_tally => None,
        Field::Mover | Field::Cell(_) | Field::Closed | Field::Card(..) => None,
        // No state of the chain has an extra move to come.
        Field::Bonus | Field::Extras | Field::Queued(_) => None,
        Field::Origin(_) => is_set.then(|| format!("turn began on {}", value - 1)),
        Field::Streak(index) => is_set.then(|| format!("streak {} is at {value}", index + 1)),
        Field::Round => rules.settings.rounds.map(|_| format!("round {value}")),
        Field::Skip => is_set.then(|| format!("misses {}", count(value, "turn"))),
        Field::Hold => until(rules, state.hold(seat), Language::ENGLISH).map(|until| format!("held until {until}")),
        Field::Status => is_set.then(|| if state.status(seat) == Status::Out { "out" } else { "finished" }.into()),
        Field::Counter(id) => Some(format!("{} {value}", abridged(&rules.counters[id.0 as usize].name, LONGEST_NAME))),
        Field::Kind(id, kind) => {
            let deck = rules.deck(id);
            let (name, card) = (abridged(&deck.name, LONGEST_NAME), deck.kinds[kind].example + 1);
            is_set.then(|| format!("{name} has {value} like card {card}"))
        }
    }
}
