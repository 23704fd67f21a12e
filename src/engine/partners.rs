//! The one piece that a `with` or a `swap` is for, and swapping with it.

use smallvec::SmallVec;

use super::choices::Open;
use super::roll::{Acted, Roll};
use super::state::Piece;
use super::{Look, Responder, Seat, Sink};
use crate::ir::{Cell, Chosen, Partner, Rival};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    /// A tie goes to whoever is next in turn order, the mover last of all.
    pub(super) fn rival(&self, rival: Rival) -> Option<Piece> {
        let playing = self.referee.others(self.mover).chain([self.mover]).filter(|&seat| self.state.is_playing(seat));
        let sign = if rival == Rival::Leader { -1 } else { 1 };
        playing.min_by_key(|&seat| sign * self.state.progress(seat)).map(|seat| self.piece_of(seat))
    }

    /// Asks the mover for a player, and then for one of that player's pieces that `suits`.
    #[inline(never)]
    pub(super) fn chosen(&mut self, chosen: &Chosen, suits: impl Fn(&Self, Piece) -> bool) -> Acted<Option<Piece>> {
        let open_cells = |roll: &Self, seat: Seat| {
            let is_open = |&piece: &Piece| {
                let is_listed = chosen.cells.as_ref().is_none_or(|cells| cells.contains(roll.state.cell_of(piece)));
                roll.state.is_playing(seat) && !roll.is_home(piece) && is_listed && suits(roll, piece)
            };
            let pieces = roll.state.pieces(seat).filter(is_open);
            let mut cells: SmallVec<[i64; 8]> = pieces.map(|piece| roll.state.cell_of(piece).number()).collect();
            cells.sort_unstable_by(|a, b| b.cmp(a));
            cells.dedup();
            cells
        };
        self.work += self.state.slots().len() as u64 / 8;
        let others = self.referee.others(self.mover).filter(|&seat| !open_cells(self, seat).is_empty());
        let seats: SmallVec<[i64; 8]> = others.map(Seat::number).collect();
        let seat = match seats[..] {
            [] => return Ok(None),
            [only] => only,
            _ => self.choose_among(Open::Players(&seats), chosen.site)?,
        };
        let seat = Seat(seat as u32 - 1);
        let cell = match &open_cells(self, seat)[..] {
            &[only] => only,
            cells => self.choose_among(Open::PiecesOf(seat, cells), chosen.site)?,
        };
        Ok(self.state.pieces(seat).find(|&piece| self.state.cell_of(piece).number() == cell && !self.is_home(piece)))
    }

    pub(super) fn swap(&mut self, partner: &Partner) -> Acted {
        self.redirected = true;
        self.look(Look::Rivals);
        let other = match partner {
            _ if !self.state.is_playing(self.mover) => None,
            &Partner::Rival(rival) => self.rival(rival),
            Partner::Chosen(chosen) => self.chosen(chosen, |roll, other| roll.ends_of_swap(other).is_some())?,
        };
        if let Some((other, [own, theirs])) = other.and_then(|other| Some((other, self.ends_of_swap(other)?))) {
            self.place(self.piece, own, true);
            self.place(other, theirs, true);
        }
        Ok(())
    }

    /// Where the mover's piece and another would go, if each has a cell on the other's square.
    fn ends_of_swap(&self, other: Piece) -> Option<[Cell; 2]> {
        let end = |piece: Piece, seat| self.swapped(self.state.cell_of(piece), piece.seat, seat);
        Some([end(other, self.mover)?, end(self.piece, other.seat)?])
    }

    /// Where a piece of the seat `to` goes, if it is swapped onto this cell of the seat `from`.
    pub(super) fn swapped(&self, cell: Cell, from: Seat, to: Seat) -> Option<Cell> {
        self.rules.board.swapped(cell, [from.index(), to.index()], self.state.players())
    }
}
