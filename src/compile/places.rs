//! The board's bounds, and the cells that written places and lists stand for.
//!
//! `None` means that a fault has been reported.

use super::{Context, limit_exceeded, out_of_range};
use crate::diagnostic::{Diagnostic, quoted};
use crate::ir::{Cell, CellSet, MAX_CELLS, Progression};
use crate::source::{Span, Spanned};
use crate::syntax::{CellRange, Cells, Number, Place};

/// The most cells that all of a game's lists may name together. It keeps a file of wide ranges from taking minutes.
const MAX_LISTED_CELLS: u64 = 50_000_000;

#[derive(Default)]
pub(super) struct Bounds {
    /// [`MAX_CELLS`] if the size is not known, so that no cell is blamed for it.
    pub last: Cell,
    pub start: Cell,
    pub goal: Cell,
    pub last_goal: Cell,
    /// The lowest place where a piece can be.
    pub floor: Cell,
    /// `None` if the size is not known.
    pub board_span: Option<Span>,
    /// Where the goal is set; `None` if it is not known.
    pub goal_span: Option<Span>,
    listed_cells: u64,
}

impl Bounds {
    pub fn is_goal(&self, cell: Cell) -> bool {
        (self.goal..=self.last_goal).contains(&cell)
    }

    pub fn goal_label(&self) -> String {
        match self.goal == self.last_goal {
            true => format!("the goal is {}", self.goal),
            false => format!("the goals are {} to {}", self.goal, self.last_goal),
        }
    }

    pub fn off_the_board(&self, number: i64, lowest: Cell, span: Span) -> Diagnostic {
        let fault = out_of_range(format!("cell {number} is not on the board"));
        match self.board_span {
            _ if number == 0 && self.floor == Cell(0) => {
                fault.label(span, "0 is where pieces wait to enter").with_help("the first cell is 1")
            }
            _ if number < lowest.number() => {
                fault.label(span, "too low").with_help(format!("the lowest place here is {lowest}"))
            }
            Some(board) => fault
                .label(span, "past the last cell")
                .label(board, format!("the board ends at {}", self.last))
                .with_help(format!("use a cell up to {}, or a larger board", self.last)),
            None => fault.label(span, "past the last cell of any board"),
        }
    }
}

impl Context<'_> {
    pub(super) fn set_bounds(&mut self, board: Option<(Cell, Span)>, start: Option<Number>, goal: Option<Number>) {
        let (last, board_span) = (board.map_or(Cell(MAX_CELLS), |(last, _)| last), board.map(|(_, span)| span));
        self.bounds =
            Bounds { last, goal: last, last_goal: last, board_span, goal_span: board_span, ..Bounds::default() };
        self.bounds.start = start.and_then(|start| self.cell(start.value, Cell(0), start.span)).unwrap_or_default();
        if let Some(goal) = goal {
            let cell = self.cell(goal.value, Cell(1), goal.span);
            (self.bounds.goal, self.bounds.goal_span) = (cell.unwrap_or(last), cell.and(Some(goal.span)));
            self.bounds.last_goal = self.bounds.goal;
        }
        self.bounds.goal_span.take_if(|_| self.layers.may_lack("goal"));
        if let Some((start, goal)) = start.zip(self.bounds.goal_span)
            && self.bounds.start == self.bounds.goal
        {
            let fault = out_of_range(format!("the game would start on its goal, cell {}", self.bounds.goal));
            self.report(fault.label(start.span, "the start").label(goal, "the goal").with_help("move one of the two"));
        }
        self.bounds.floor = if self.layers.may_lack("start") { Cell(0) } else { self.bounds.start.min(Cell(1)) };
    }

    /// Makes the goal the first of a range.
    pub(super) fn set_last_goal(&mut self, first: Number, last: Number) {
        let Bounds { start, goal, last: end, board_span, .. } = self.bounds;
        if first.value == last.value || self.bounds.goal_span.take().is_none() {
            return;
        }
        if last.value < first.value {
            self.report_empty_range(first.value, last.value, [first.span, last.span]);
        } else if let Some(board) = board_span.filter(|_| last.value != end.number()) {
            let fault = out_of_range("a range of goals must end on the last cell");
            let fault = fault.label(last.span, "not the last").label(board, format!("the board ends at {end}"));
            let help = format!("end the range on {end}, or change the size of the board");
            self.report(fault.with_help(help).fix(last.span, end.to_string()));
        } else if goal < start {
            let fault = out_of_range(format!("a range of goals must begin above the start, cell {start}"));
            self.report(fault.label(first.span, "too low").with_help("move one of the two"));
        } else if board_span.is_some() {
            (self.bounds.last_goal, self.bounds.goal_span) = (end, Some(first.span.to(last.span)));
        }
    }

    /// A cell from `lowest` to the last.
    pub(super) fn cell(&mut self, number: i64, lowest: Cell, span: Span) -> Option<Cell> {
        if (lowest.number()..=self.bounds.last.number()).contains(&number) {
            return Some(Cell(number as u32));
        }
        self.report(self.bounds.off_the_board(number, lowest, span));
        None
    }

    /// Counts cells that are about to be visited one by one. Only the first refusal is reported.
    pub(super) fn may_list(&mut self, cells: u64, span: Span) -> bool {
        let was_within = self.bounds.listed_cells <= MAX_LISTED_CELLS;
        self.bounds.listed_cells += cells;
        let is_within = self.bounds.listed_cells <= MAX_LISTED_CELLS;
        if was_within && !is_within {
            let fault = limit_exceeded("this game's lists name too many cells in all").label(span, "one list too many");
            self.report(fault.with_help("join the rules that name the same cells"));
        }
        is_within
    }

    /// A place as a number, which need not be a cell.
    pub(super) fn place(&mut self, place: &Spanned<Place>) -> Option<i64> {
        match &place.value {
            Place::Figure(figure) => self.figure(figure, place.span),
            Place::Start => Some(self.bounds.start.number()),
            Place::Goal => Some(self.bounds.goal.number()),
        }
    }

    /// A place where a piece can be.
    pub(super) fn position(&mut self, place: &Spanned<Place>) -> Option<Cell> {
        let number = self.place(place)?;
        self.cell(number, self.bounds.floor, place.span)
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
            if first < lowest.number() {
                self.report(self.bounds.off_the_board(first, lowest, range.first.span));
            } else if last > highest.number() {
                let span = range.last.as_ref().unwrap_or(&range.first).span;
                self.report(self.bounds.off_the_board(last, lowest, span));
            } else if step == 1 {
                runs.push((first as u32, last as u32));
            } else if self.may_list(4 * (last.abs_diff(first) / step), range.span) {
                runs.extend((first as u32..=last as u32).step_by(step as usize).map(|cell| (cell, cell)));
            }
        }
        CellSet::new(runs)
    }

    /// Places where a piece can be.
    pub(super) fn positions(&mut self, cells: &Cells) -> CellSet {
        self.cells(cells, self.bounds.floor, self.bounds.last)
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
