//! What the user is told of a board that is read, and the numbers that keep one from being read.

use super::{Snippet, Words, fault, size};
use crate::diagnostic::{Diagnostic, quoted};
use crate::source::Span;
use crate::syntax::Number;

const MOST_NOTES: usize = 20;

/// How numbers that were not read stand together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// As the ends of a jump would: on a row, in a map, or in an item of a list.
    Paired,
    /// In a title, or in a flat list with a name of its own, such as the cells that have a mine.
    Loose,
}

#[derive(Default)]
pub(super) struct Notes {
    pub told: Vec<(Span, String)>,
    unread: Vec<(String, Vec<Number>, Grouping)>,
}

impl Notes {
    /// The same note is given once.
    pub fn add(&mut self, span: Span, text: impl Into<String>) {
        let text = text.into();
        match self.told.len() {
            _ if self.told.iter().any(|(_, known)| *known == text) => {}
            0..MOST_NOTES => self.told.insert(self.told.partition_point(|(at, _)| *at <= span), (span, text)),
            MOST_NOTES => self.told.push((span, "further notes are left out".into())),
            _ => {}
        }
    }

    /// A note that begins by quoting the user's text.
    pub fn remark(&mut self, what: Snippet, predicate: &str) {
        self.add(what.span, format!("{} {predicate}", quoted(what.text)));
    }

    /// For something that is known to be neither a jump nor the size.
    pub fn leave_out(&mut self, what: Snippet) {
        self.remark(what, "is not imported");
    }

    /// For something that is not understood, with the numbers in it.
    pub fn pass_over(&mut self, name: Snippet, numbers: &[Number], grouping: Grouping) {
        if numbers.len() > 1 || numbers.len() == 1 && !Words::of(name.text).measures_something_else() {
            self.unread.push((quoted(name.text), numbers.to_vec(), grouping));
        }
        self.leave_out(name);
    }

    /// A refusal, if an end of a jump was passed over, as in `to: 7` on a line of its own.
    pub fn stray_end(&self) -> Option<Diagnostic> {
        let (name, numbers, _) = self.unread.iter().find(|(name, ..)| Words::of(name).heading().role.is_place())?;
        Some(not_understood(name, numbers[0], "number could be a cell"))
    }

    /// A refusal, if any numbers that were passed over could be a jump, or the size that nothing else states.
    /// Loose cells are taken for what their name says, unless the snakes or the ladders are missing.
    /// Where there is no jump at all, which `highest` tells by 0, the numbers could also be distances.
    pub fn doubt(&self, stated: Option<i64>, highest: i64, has_both_kinds: bool) -> Option<Diagnostic> {
        let (cells, last) = stated.map_or((size::BoardSize::USUAL, 2 * highest.max(100)), |cells| (cells, cells));
        let (name, numbers, _) = self.unread.iter().find(|(_, numbers, grouping)| {
            let sizes = size::possible_sizes(numbers, highest);
            let fitting = if highest == 0 { -last..=last } else { 1..=last };
            let are_cells = numbers.len() > 1 && numbers.iter().all(|number| fitting.contains(&number.value));
            let could_be_jumps = are_cells && (*grouping == Grouping::Paired || !has_both_kinds);
            !sizes.contains(&cells) && (could_be_jumps || stated.is_none() && !sizes.is_empty())
        })?;
        let rival = if numbers.len() > 1 { "numbers could be cells or the size" } else { "number could be the size" };
        Some(not_understood(name, numbers[0], rival))
    }
}

fn not_understood(name: &str, first: Number, rival: &str) -> Diagnostic {
    let help = "write jumps as plain pairs under `snakes` or `ladders`, and the size as `size`; remove the rest";
    fault(format!("{name} is not understood, and its {rival}"), first.span, "not read", help)
}
