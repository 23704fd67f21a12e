//! The numbers on cells that were read as plain. Under whatever key, they could say where those cells lead.

use std::collections::HashMap;

use super::{Field, Notes, Role, fault};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::{Span, Spanned};
use crate::syntax::Number;

/// By the key or column that they stand under.
#[derive(Default)]
pub(super) struct SpareNumbers(HashMap<String, Spare>);

struct Spare {
    name: Span,
    /// The one that most easily fits on the board.
    smallest: Number,
    /// How many cells have one.
    cells: i64,
    is_decoration: bool,
    /// Whether any is a whole value, and not a part of a text or a list.
    is_bare: bool,
}

impl SpareNumbers {
    /// Takes a field of a plain cell, unless it only tells of that cell, of a neighbour or of nothing.
    pub fn add(&mut self, field: &Field, cell: Option<Number>) {
        let (role, bare) = (field.heading.role, field.value.number());
        let is_near = |value: i64| cell.is_some_and(|cell| value.abs_diff(cell.value) <= 1);
        let says_nothing = |value: i64| match role {
            Role::Kind | Role::Unknown | Role::Distance => value == 0,
            // The last cell may name the first as its next one.
            Role::Next => (-1..=1).contains(&value) || is_near(value),
            _ => (-1..=0).contains(&value) || is_near(value),
        };
        let numbers = bare.map_or_else(|| field.value.numbers_within(), |number| vec![number]);
        let telling = numbers.into_iter().filter(|number| !says_nothing(number.value));
        let Some(number) = telling.map(|number| Spanned { value: number.value.abs(), ..number }).min_by_key(size)
        else {
            return;
        };
        let is_decoration = role == Role::Decoration;
        let fresh = Spare { name: field.name.span, smallest: number, cells: 0, is_decoration, is_bare: false };
        let spare = self.0.entry(quoted(field.name.text)).or_insert(fresh);
        spare.smallest = std::cmp::min_by_key(spare.smallest, number, size);
        spare.cells += 1;
        spare.is_bare |= bare.is_some();
    }

    /// Notes each key, and refuses one that could hold the jumps which the board lacks. Jumps are on few cells, so a
    /// key with a number on most is something else, unless the board has no jump and the key is no decoration.
    /// `highest` is the highest end of a jump, or 0 if there is none.
    pub fn weigh(&self, last: i64, highest: i64, has_both_kinds: bool, notes: &mut Notes) -> Option<Diagnostic> {
        let mut spares: Vec<_> = self.0.iter().filter(|(_, spare)| spare.smallest.value <= last).collect();
        spares.sort_by_key(|(_, spare)| spare.name);
        let is_data = |spare: &Spare| spare.is_bare && !spare.is_decoration;
        for (name, spare) in spares.iter().filter(|(_, spare)| is_data(spare)) {
            notes.add(spare.name, format!("{name} is not imported"));
        }
        let (name, spare) = spares.into_iter().find(|(_, spare)| match (highest, spare.cells * 2 < last) {
            (0, is_rare) => is_rare || !spare.is_decoration,
            (_, is_rare) => is_rare && is_data(spare) && !has_both_kinds,
        })?;
        let help = "call it `to` if it is where a cell leads, or `distance` if it is how far; or remove it";
        Some(fault(format!("{name} is not understood, and could hold jumps"), spare.smallest.span, "not read", help))
    }
}

fn size(number: &Number) -> i64 {
    number.value
}
