//! Moves pieces, and keeps track of what a move sets off.

use super::roll::Roll;
use super::state::Piece;
use super::{Cause, Fact, Hold, Responder, Sink};
use crate::ir::{Cell, Landing};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    /// Step 4.
    #[inline(always)]
    pub fn take_steps(&mut self) {
        match self.rules.board.entering(self.from, self.steps) {
            None => self.advance(self.piece, self.steps, false, Cause::Steps),
            Some(to) => {
                self.sink.tell(Fact::Moved {
                    seat: self.mover,
                    from: self.from,
                    to,
                    cause: Cause::Steps,
                    distance: None,
                });
                self.put(self.piece, to, false);
            }
        }
    }

    /// Moves a piece by a distance, unless it has left the game.
    #[inline(always)]
    pub fn advance(&mut self, piece: Piece, distance: i64, quietly: bool, cause: Cause) {
        let (seat, from) = (piece.seat, self.state.cell_of(piece));
        let (to, cause) = match self.rules.board.landing(from, distance) {
            _ if !self.state.is_playing(seat) => return,
            Landing::On(to) => (to, cause),
            Landing::Diverted(to) => (to, Cause::Overshoot),
            Landing::Refused => return self.sink.tell(Fact::Refused(seat, distance)),
            Landing::Bounced(to) => {
                if seat == self.mover && self.steps > 0 {
                    self.steps = -self.steps;
                }
                (to, Cause::Bounce)
            }
        };
        // A bounce can end where it began, and is a move all the same.
        if to != from || cause == Cause::Bounce {
            self.sink.tell(Fact::Moved { seat, from, to, cause, distance: Some(distance) });
            self.put(piece, to, quietly);
        }
    }

    /// Sends a piece straight to a cell, unless it is there already or has left the game.
    #[inline(always)]
    pub fn place(&mut self, piece: Piece, to: Cell, quietly: bool) {
        let (seat, from) = (piece.seat, self.state.cell_of(piece));
        if to != from && self.state.is_playing(seat) {
            self.sink.tell(Fact::Moved { seat, from, to, cause: Cause::Action, distance: None });
            self.put(piece, to, quietly);
        }
    }

    #[inline(always)]
    pub fn put(&mut self, piece: Piece, to: Cell, quietly: bool) {
        self.state.set_cell(piece, to);
        if self.rules.traits.has_holds() {
            self.state.set_hold(piece.seat, Hold::Free);
        }
        if self.rules.board.is_goal(to) {
            self.arrive(piece);
        }
        if piece.seat == self.mover {
            (self.moved, self.lands) = (true, !quietly && !self.all_quiet);
        } else {
            self.moved_others = true;
        }
    }

    #[inline(never)]
    fn arrive(&mut self, piece: Piece) {
        let arrivals = &mut self.scratch.arrivals;
        if !std::mem::replace(&mut self.reached_goal, true) {
            arrivals.clear();
        }
        self.work += arrivals.len() as u64 / 8;
        if !arrivals.contains(&piece) {
            arrivals.push(piece);
        }
    }
}
