//! `forbid move`, and what a game with several pieces cannot have.

use super::Context;
use super::placement::{KnownInAdvance, Timing};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{ForbiddenMove, Site};
use crate::source::Span;
use crate::syntax::Statement;

/// The words that need to know a player's piece between rolls, and so work only if each player has one.
#[derive(Clone, Copy)]
pub(super) enum OnePiece {
    Hold,
    Origin,
}

impl Context<'_> {
    pub(super) fn forbidden_moves(&mut self) -> Vec<ForbiddenMove> {
        let mut forbidden = vec![];
        for (_, statement) in self.layers.base_first() {
            let Statement::Forbid(condition, text) = &statement.value else { continue };
            let mut lowering = self.lowering(condition.span, Timing::AfterThrow);
            let heading = Span { end: statement.span.start + "forbid".len() as u32, ..statement.span };
            lowering.surroundings.known_in_advance = Some((KnownInAdvance::ForbiddenMove, heading));
            let site = Site(statement.span.to(condition.span));
            let condition = lowering.condition(condition);
            forbidden.push(ForbiddenMove { condition, text: text.as_ref().map(|text| self.fixed_text(text)), site });
        }
        forbidden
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
