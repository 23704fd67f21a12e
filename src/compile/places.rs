//! Turns written places and lists of cells into cells of this board. `None` means that a fault has been reported.

use super::{Context, out_of_range};
use crate::diagnostic::quoted;
use crate::ir::{Cell, CellSet, Progression};
use crate::source::{Span, Spanned};
use crate::syntax::{CellRange, Cells, Place};

impl Context<'_> {
    /// A place as a number, which need not be a cell.
    pub(super) fn place(&mut self, place: &Spanned<Place>) -> Option<i64> {
        match &place.value {
            Place::Figure(figure) => self.figure(figure, place.span),
            Place::Start => Some(self.geometry.start.number()),
            Place::Goal => Some(self.geometry.goal.number()),
        }
    }

    /// A place where a piece can be.
    pub(super) fn position(&mut self, place: &Spanned<Place>) -> Option<Cell> {
        let number = self.place(place)?;
        self.geometry.cell(number, self.geometry.floor, place.span, &mut self.diagnostics)
    }

    /// A range as numbers, which need not be cells. Its `last` is a member.
    pub(super) fn progression(&mut self, range: &CellRange) -> Option<Progression> {
        let first = self.place(&range.first);
        let last = range.last.as_ref().map_or(first, |last| self.place(last));
        let step = match &range.step {
            Some(step) => self.amount(step)?,
            None => Spanned { value: 1, span: range.span },
        };
        if step.value < 1 {
            self.report(out_of_range("a step must be at least 1").label(step.span, "too small"));
            return None;
        }
        let (first, last, step) = (first?, last?, step.value as u64);
        if last < first {
            self.report_empty_range(first, last, [range.first.span, range.last.as_ref()?.span]);
            return None;
        }
        Some(Progression { first, last: last.wrapping_sub_unsigned(last.abs_diff(first) % step), step })
    }

    /// The cells of a list, each from `lowest` to `highest`. Faulty ranges are left out.
    pub(super) fn cells(&mut self, cells: &Cells, lowest: Cell, highest: Cell) -> CellSet {
        let mut runs = Vec::with_capacity(cells.value.len());
        for range in &cells.value {
            let Some(Progression { first, last, step }) = self.progression(range) else { continue };
            let Context { geometry, diagnostics, .. } = self;
            if first < lowest.number() {
                diagnostics.push(geometry.off_the_board(first, lowest, range.first.span));
            } else if last > highest.number() {
                diagnostics.push(geometry.off_the_board(
                    last,
                    lowest,
                    range.last.as_ref().unwrap_or(&range.first).span,
                ));
            } else if step == 1 {
                runs.push((first as u32, last as u32));
            } else if geometry.may_list(4 * (last.abs_diff(first) / step), range.span, diagnostics) {
                runs.extend((first as u32..=last as u32).step_by(step as usize).map(|cell| (cell, cell)));
            }
        }
        CellSet::new(runs)
    }

    /// Places where a piece can be.
    pub(super) fn positions(&mut self, cells: &Cells) -> CellSet {
        self.cells(cells, self.geometry.floor, self.geometry.last)
    }

    pub(super) fn report_empty_range(&mut self, first: i64, last: i64, [from, to]: [Span; 2]) {
        let (span, mended) = (from.to(to), format!("{}..{}", self.sources.text(to), self.sources.text(from)));
        let label = match mended == format!("{last}..{first}") {
            true => "it runs backwards".into(),
            false => format!("it runs backwards, from {first} to {last}"),
        };
        let fault = out_of_range("this range is empty").label(span, label);
        self.report(fault.with_help(format!("write {}", quoted(&mended))).fix(span, mended));
    }
}
