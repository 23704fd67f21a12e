//! The board's size, start and goal, and what is said of a number that is not one of its cells.

use super::layers::Layers;
use super::{limit_exceeded, out_of_range};
use crate::diagnostic::Diagnostic;
use crate::ir::{Cell, MAX_CELLS};
use crate::source::Span;
use crate::syntax::Number;

/// The most cells that all of a game's lists may name together. It keeps a file of wide ranges from taking minutes.
const MAX_LISTED_CELLS: u64 = 50_000_000;

#[derive(Default)]
pub(super) struct Geometry {
    /// [`MAX_CELLS`] if the size is not known, so that no cell is blamed for it.
    pub last: Cell,
    pub start: Cell,
    pub goal: Cell,
    /// The lowest place where a piece can be.
    pub floor: Cell,
    board_span: Option<Span>,
    /// Where the goal is set; `None` if it is not known.
    pub goal_span: Option<Span>,
    listed_cells: u64,
}

impl Geometry {
    pub fn new(
        board: Option<(Cell, Span)>,
        start: Option<Number>,
        goal: Option<Number>,
        layers: &Layers,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Geometry {
        let (last, board_span) = (board.map_or(Cell(MAX_CELLS), |(last, _)| last), board.map(|(_, span)| span));
        let mut geometry = Geometry {
            last,
            start: Cell(0),
            goal: last,
            floor: Cell(0),
            board_span,
            goal_span: board_span,
            listed_cells: 0,
        };
        if let Some(start) = start {
            geometry.start = geometry.cell(start.value, Cell(0), start.span, diagnostics).unwrap_or_default();
        }
        if let Some(goal) = goal {
            let cell = geometry.cell(goal.value, Cell(1), goal.span, diagnostics);
            (geometry.goal, geometry.goal_span) = (cell.unwrap_or(last), cell.and(Some(goal.span)));
        }
        if layers.may_lack("goal") {
            geometry.goal_span = None;
        }
        if let Some((start, goal)) = start.zip(geometry.goal_span)
            && geometry.start == geometry.goal
        {
            let fault = out_of_range(format!("the game would start on its goal, cell {}", geometry.goal));
            diagnostics
                .push(fault.label(start.span, "the start").label(goal, "the goal").with_help("move one of the two"));
        }
        geometry.floor = if layers.may_lack("start") { Cell(0) } else { geometry.start.min(Cell(1)) };
        geometry
    }

    /// A cell from `lowest` to the last.
    pub fn cell(&self, number: i64, lowest: Cell, span: Span, diagnostics: &mut Vec<Diagnostic>) -> Option<Cell> {
        if (lowest.number()..=self.last.number()).contains(&number) {
            return Some(Cell(number as u32));
        }
        diagnostics.push(self.off_the_board(number, lowest, span));
        None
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

    /// Counts cells that are about to be visited one by one. Only the first refusal is reported.
    pub fn may_list(&mut self, cells: u64, span: Span, diagnostics: &mut Vec<Diagnostic>) -> bool {
        let was_within = self.listed_cells <= MAX_LISTED_CELLS;
        self.listed_cells += cells;
        if was_within && self.listed_cells > MAX_LISTED_CELLS {
            let fault = limit_exceeded("this game's lists name too many cells in all").label(span, "one list too many");
            diagnostics.push(fault.with_help("join the rules that name the same cells"));
        }
        self.listed_cells <= MAX_LISTED_CELLS
    }
}
