//! What is drawn over a board besides its rules.

use super::Heat;
use super::key::{self, KeyEntry};
use crate::ir::{Cell, Rules};

#[derive(Default)]
pub(crate) struct Overlay {
    pub heat: Option<Heat>,
    /// For each cell from 0, the option to take there. Empty if none are marked.
    pub tips: Vec<Option<String>>,
}

impl Overlay {
    pub(super) fn tip(&self, cell: Cell) -> Option<&str> {
        self.tips.get(cell.index())?.as_deref()
    }

    /// The game's key, and what the tips mean.
    pub(super) fn key(&self, rules: &Rules) -> Vec<KeyEntry> {
        let mut entries = key::entries(rules);
        if self.tips.iter().any(Option::is_some) {
            let at_the_start = self.tip(Cell(0)).map_or(String::new(), |tip| format!(" At the start it is “{tip}”."));
            let text = format!(
                "A blue tag on a cell is the best choice there for someone who plays alone.{at_the_start} Where there \
                 is none, there is no choice, or it depends on more than the cell."
            );
            entries.push(KeyEntry { icon: None, text });
        }
        entries
    }
}
