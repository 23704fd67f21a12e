//! Where the rules in force were written, for those that have no `Site`, and which statement a `Site` is in.

use std::collections::HashMap;

use super::CellSet;
use crate::source::Span;

/// A cell has one slot of each kind, which holds one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellSlot {
    JumpOrBody,
    Dice,
    Label,
    Paint,
    Picture,
}

#[derive(Debug, Default)]
pub(crate) struct Origins {
    /// All statements but jumps, in order.
    pub statements: Vec<Span>,
    /// By the keyword of a setting; or by `let`, `counter` or `message`, a blank and the key of the name.
    pub named: HashMap<String, Span>,
    /// As in `Rules::notes`.
    pub notes: Vec<Span>,
    /// All but jumps and bodies, with the cells that each still has.
    pub on_cells: Vec<(CellSlot, CellSet, Span)>,
}

impl Origins {
    pub fn statement_at(&self, part: Span) -> Option<Span> {
        let after = self.statements.partition_point(|one| (one.file, one.start) <= (part.file, part.start));
        self.statements[..after].last().copied().filter(|one| one.file == part.file && part.start < one.end)
    }
}
