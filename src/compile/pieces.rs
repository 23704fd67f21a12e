//! Where pieces begin and enter, which of them may use a roll, and what a game with several pieces cannot have.

use super::placement::{KnownInAdvance, Timing};
use super::{Context, out_of_range};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::ir::{Cell, MoveRule, Site};
use crate::source::{Span, Spanned};
use crate::syntax::{Place, Statement};

/// The words that need to know a player's piece between rolls, and so work only if each player has one.
#[derive(Clone, Copy)]
pub(super) enum OnePiece {
    Hold,
    Origin,
}

impl Context<'_> {
    /// Those of each kind, in the order of the kinds.
    pub(super) fn move_rules(&mut self) -> [Vec<MoveRule>; 3] {
        let mut rules = <[Vec<MoveRule>; 3]>::default();
        for (_, statement) in self.layers.base_first() {
            let Statement::MoveRule(kind, condition, text) = &statement.value else { continue };
            let mut lowering = self.lowering(condition.span, Timing::BeforeMove);
            let keyword = kind.name().find(' ').unwrap_or_default();
            let heading = Span { end: statement.span.start + keyword as u32, ..statement.span };
            lowering.surroundings.known_in_advance = Some((KnownInAdvance::MoveRule(*kind), heading));
            let site = Site(statement.span.to(condition.span));
            let (condition, text) = (lowering.condition(condition), text.as_ref().map(|text| self.fixed_text(text)));
            rules[*kind as usize].push(MoveRule { condition, text, site });
        }
        rules
    }

    /// The cell of each of a player's pieces, from the highest.
    pub(super) fn first_cells(&mut self, places: &[Spanned<Place>], pieces: usize) -> Vec<Cell> {
        let mut cells = self.cells_of_pieces(places, pieces).unwrap_or_default();
        for (&cell, place) in cells.iter().zip(places) {
            if let Some(goal) = self.bounds.goal_span.filter(|_| self.bounds.is_goal(cell)) {
                let fault = out_of_range(format!("a piece cannot begin on cell {cell}, which is a goal"));
                self.report(fault.label(place.span, "it would begin here").label(goal, self.bounds.goal_label()));
            }
        }
        cells.resize(pieces, self.bounds.start);
        cells.sort_unstable_by(|a, b| b.cmp(a));
        cells
    }

    pub(super) fn cells_of_pieces(&mut self, places: &[Spanned<Place>], pieces: usize) -> Option<Vec<Cell>> {
        if let Some(extra) = places.get(pieces) {
            let fault = out_of_range(format!("a player has only {}", count(pieces, "piece")));
            let help = format!("list fewer cells, or write `pieces {}`", places.len());
            self.report(fault.label(extra.span, "one cell too many").with_help(help));
            return None;
        }
        places.iter().map(|place| self.position(place)).collect::<Vec<_>>().into_iter().collect()
    }

    /// The cell of `enter … at`.
    pub(super) fn entry(&mut self, place: &Spanned<Place>) -> Option<Cell> {
        let number = self.place(place)?;
        if number == self.bounds.start.number() && !self.layers.may_lack("start") {
            let fault = out_of_range(format!("a piece cannot enter at {number}, where it waits"));
            self.report(fault.label(place.span, "the start").with_help("name the cell that it goes to from there"));
            return None;
        }
        self.cell(number, Cell(1), place.span)
    }

    pub(super) fn needs_one_piece(&mut self, what: OnePiece, span: Span) {
        let Some(pieces) = self.several_pieces else { return };
        let (word, label, help) = match what {
            OnePiece::Hold => (
                "hold",
                "this would hold the player, not the piece",
                "keep one piece in its place with a rule such as `forbid move if position == 31 and roll != 6`",
            ),
            OnePiece::Origin => (
                "origin",
                "a turn may move several pieces",
                "use `from`, where this piece began the roll; to stop a move, use a rule such as `forbid move if from == 31`",
            ),
        };
        self.report(
            Diagnostic::new(Code::NeedsOnePiece, format!("`{word}` is only for games with one piece each"))
                .label(span, label)
                .label(pieces, "this game has several")
                .with_help(help),
        );
    }
}
