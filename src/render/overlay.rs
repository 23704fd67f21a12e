//! What is drawn over a board besides its rules.

use super::Heat;
use super::floor::{Floor, Square};
use super::key::{self, KeyEntry};
use super::sides::Livery;
use crate::ir::{Cell, Rules, Side};
use crate::language::say;

#[derive(Default)]
pub(crate) struct Overlay {
    pub heat: Option<Heat>,
    /// For each cell from 0, the option to take there. Empty if none are marked.
    pub tips: Vec<Option<String>>,
}

/// Which of a cell's words it has no room for.
#[derive(Clone, Copy, Default)]
pub(super) struct Overflow {
    pub label: bool,
    pub tip: bool,
}

impl Overlay {
    /// Heat and tips are those of a lone player, who has the first side.
    pub(super) fn is_for_one_side(&self) -> bool {
        self.heat.is_some() || !self.tips.is_empty()
    }

    /// The cells of a square that are drawn.
    pub(super) fn cells(&self, square: &Square) -> Vec<(Side, Cell)> {
        if self.is_for_one_side() { Vec::from_iter(square.seen_by(Side(0))) } else { square.cells.clone() }
    }

    pub(super) fn tip(&self, cell: Cell) -> Option<&str> {
        self.tips.get(cell.index())?.as_deref()
    }

    /// The game's key, and what the numbers and tips mean. `overflows` has an item for each cell from 0.
    pub(super) fn key(
        &self,
        rules: &Rules,
        floor: &Floor,
        is_of_one_side: bool,
        overflows: &[Overflow],
    ) -> Vec<KeyEntry> {
        let (mut entries, language) =
            (key::entries(rules, &|cell| overflows[cell.index()].label), rules.settings.language);
        if let Some(first) = Livery::of(rules.board.routes(), Side(0)).filter(|_| floor.numbers_differ) {
            let (icon, text) = match is_of_one_side {
                true => {
                    (Some(first.emblem()), say!(language, "numbers-of-side", colour = first.paint.name_in(language)))
                }
                false => (None, say!(language, "numbers-in-corners")),
            };
            // After the entries on how to begin and on the routes.
            entries.insert(entries.len().min(2), KeyEntry::new(icon, language.sentence(&text)));
        }
        if self.tips.iter().any(Option::is_some) {
            entries.push(KeyEntry::new(None, language.sentence(&say!(language, "tips"))));
        }
        for cell in (0..).map(Cell).take(self.tips.len()).filter(|cell| overflows[cell.index()].tip) {
            let place =
                if cell == Cell(0) { say!(language, "on-start") } else { say!(language, "on-cells", cells = cell) };
            let tip = say!(language, "tip-is", option = language.quote(self.tip(cell).unwrap_or_default()));
            entries.push(KeyEntry::new(None, language.sentence(&format!("{place}: {tip}"))));
        }
        entries
    }
}
