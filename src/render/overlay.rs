//! What is drawn over a board besides its rules.

use super::Heat;
use super::key::{self, KeyEntry};
use crate::ir::{Cell, Rules};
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
    pub(super) fn tip(&self, cell: Cell) -> Option<&str> {
        self.tips.get(cell.index())?.as_deref()
    }

    /// The game's key, and what the tips mean. `overflows` has an item for each cell from 0.
    pub(super) fn key(&self, rules: &Rules, overflows: &[Overflow]) -> Vec<KeyEntry> {
        let (mut entries, language) =
            (key::entries(rules, &|cell| overflows[cell.index()].label), rules.settings.language);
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
