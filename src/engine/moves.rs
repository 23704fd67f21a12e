//! Moves pieces, and keeps track of what a move sets off.

use super::roll::Roll;
use super::state::Pawn;
use super::{Cause, Fact, Hold, Responder, Sink};
use crate::ir::{Cell, Overshoot};

impl<C: Responder, S: Sink> Roll<'_, C, S> {
    /// Moves a piece by a distance: backwards as far as the floor, forwards as `overshoot` allows.
    #[inline]
    pub fn advance(&mut self, piece: Pawn, distance: i64, quietly: bool, cause: Cause) {
        let (settings, seat) = (&self.rules.settings, piece.seat);
        let (from, floor, last) = (self.state.cell_of(piece), settings.floor().number(), settings.last.number());
        let target = from.number().saturating_add(distance);
        if target <= last {
            return self.place(piece, Cell(target.max(floor) as u32), quietly, cause);
        }
        match settings.overshoot {
            _ if !self.state.is_playing(seat) => {}
            Overshoot::Stay => self.sink.tell(Fact::Refused(seat, distance)),
            Overshoot::Win => self.place(piece, settings.goal, quietly, Cause::Overshoot),
            Overshoot::Goto(cell) => self.place(piece, cell, quietly, Cause::Overshoot),
            // A bounce can end where it began, and is a move all the same.
            Overshoot::Bounce => {
                let to = Cell((last - (target - last)).max(floor) as u32);
                if seat == self.mover && self.steps > 0 {
                    self.steps = -self.steps;
                }
                self.sink.tell(Fact::Moved { seat, from, to, cause: Cause::Bounce });
                self.put(piece, to, quietly);
            }
        }
    }

    /// Moves a piece to a cell, unless it is there already or has left the game.
    #[inline(always)]
    pub fn place(&mut self, piece: Pawn, to: Cell, quietly: bool, cause: Cause) {
        let (seat, from) = (piece.seat, self.state.cell_of(piece));
        if to != from && self.state.is_playing(seat) {
            self.sink.tell(Fact::Moved { seat, from, to, cause });
            self.put(piece, to, quietly);
        }
    }

    #[inline(always)]
    pub fn put(&mut self, piece: Pawn, to: Cell, quietly: bool) {
        self.state.set_cell(piece, to);
        if self.rules.traits.has_holds() {
            self.state.set_hold(piece.seat, Hold::Free);
        }
        if to == self.rules.settings.goal {
            self.arrive(piece);
        }
        if piece.seat == self.mover {
            (self.moved, self.lands) = (true, !quietly && !self.all_quiet);
        } else {
            self.moved_others = true;
        }
    }

    #[inline(never)]
    fn arrive(&mut self, piece: Pawn) {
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
