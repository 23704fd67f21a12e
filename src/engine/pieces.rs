//! Which piece a roll is for, and which piece of another player an action is for.

use smallvec::SmallVec;

use super::roll::{Acted, Roll};
use super::state::Piece;
use super::{Fact, Field, Gate, Hold, Look, Responder, Seat, Sink};
use crate::ir::{Cell, Landing, MAX_PIECES, Trait, Whose};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    #[inline(always)]
    pub(super) fn has_several_pieces(&self) -> bool {
        self.rules.traits.has(Trait::SeveralPieces)
    }

    /// A piece that has come to the goal in this roll may yet be moved on.
    #[inline]
    pub(super) fn is_home(&self, piece: Piece) -> bool {
        let has_just_come = || self.reached_goal && self.scratch.arrivals.contains(&piece);
        self.state.cell_of(piece) == self.rules.board.goal && !has_just_come()
    }

    /// The piece that `with` and `swap` act on, for a player who is in the game.
    #[inline]
    pub(super) fn piece_of(&self, seat: Seat) -> Piece {
        if seat == self.mover {
            return self.piece;
        }
        let movable = self.state.pieces(seat).filter(|&piece| !self.is_home(piece));
        movable.rev().max_by_key(|&piece| self.state.cell_of(piece)).unwrap_or(self.state.first_piece(seat))
    }

    /// A player's pieces on a cell, unless they are home or the player has left the game.
    #[inline]
    pub(super) fn pieces_on(&self, seat: Seat, cell: Cell) -> impl Iterator<Item = Piece> {
        let counts = move |piece| self.state.is_playing(seat) && !self.is_home(piece);
        self.state.pieces(seat).filter(move |&piece| self.state.cell_of(piece) == cell && counts(piece))
    }

    /// `own` and `others`.
    #[inline]
    pub(super) fn count_pieces(&mut self, whose: Whose, cell: i64) -> i64 {
        match whose {
            Whose::Own => self.sink.tell(Fact::Looked(Look::Own(cell))),
            Whose::Others => self.look(Look::Others(cell)),
        }
        let (state, subject) = (&*self.state, self.subject);
        let on_cell = |seat| match state.is_playing(seat) && cell != self.rules.board.goal.number() {
            true => state.cells(seat).iter().filter(|&&other| other == cell).count() as i64,
            false => 0,
        };
        match whose {
            Whose::Own => (on_cell(subject.seat) - i64::from(state.cell_of(subject).number() == cell)).max(0),
            Whose::Others => self.referee.others(subject.seat).map(on_cell).sum(),
        }
    }

    #[inline(always)]
    fn take_up(&mut self, piece: Piece) {
        (self.piece, self.subject, self.from) = (piece, piece, self.state.cell_of(piece));
    }

    /// The cells of the mover's pieces that are not home, as the roll begins.
    pub(super) fn cells_in_play(&self) -> impl Iterator<Item = Cell> {
        let cells = self.state.cells(self.mover).iter().map(|&cell| Cell(cell as u32));
        cells.filter(|&cell| cell != self.rules.board.goal)
    }

    /// Until one is picked, the roll is for the foremost piece that is not home.
    #[inline]
    pub(super) fn take_up_foremost(&mut self) {
        self.scratch.arrivals.clear();
        let goal = self.rules.board.goal;
        self.take_up(
            self.state.pieces(self.mover).find(|&piece| self.state.cell_of(piece) != goal).unwrap_or(self.piece),
        );
        if !self.rules.dice_at.is_empty() {
            let dice = self.rules.dice_for(self.from);
            let is_for_all = self.cells_in_play().all(|cell| self.rules.dice_for(cell) == dice);
            self.dice = if is_for_all { dice } else { self.rules.dice };
        }
        if self.rules.traits.has(Trait::ReadsOrigin) {
            let origins = &mut self.scratch.origins;
            origins.clear();
            match self.state.origin() {
                Some(_) => origins.extend(self.state.origins()),
                None => origins.extend(self.state.cells(self.mover).iter().map(|&cell| Cell(cell as u32))),
            }
        }
    }

    /// Step 2, where there is more to it than the gate. Returns whether a piece passes.
    #[inline]
    pub(super) fn pick(&mut self) -> Acted<bool> {
        self.scratch.stack.clear();
        let picked = match self.responder.known_pieces() {
            Some(open) => {
                self.scratch.stack.extend_from_slice(open);
                Ok(self.piece)
            }
            None => self.list_open_pieces()?,
        };
        let cell = match (picked, &self.scratch.stack[..]) {
            (Err(gate), _) => {
                self.sink.tell(Fact::Gated(gate));
                return Ok(false);
            }
            (Ok(foremost), []) => self.state.cell_of(foremost).number(),
            (_, &[only]) => only,
            _ => self.choose_piece()?,
        };
        let stands_there = |&piece: &Piece| self.state.cell_of(piece).number() == cell;
        self.take_up(self.state.pieces(self.mover).find(stands_there).expect("a piece is on each open cell"));
        self.sink.tell(Fact::Picked(self.from));
        if self.state.hold(self.mover) != Hold::Free {
            self.free(self.mover);
        }
        Ok(true)
    }

    /// Stacks the cells of the pieces that pass and are not stuck, and returns the foremost that passes.
    #[inline]
    fn list_open_pieces(&mut self) -> Acted<Result<Piece, Gate>> {
        let (usual, mut passing, mut latest) = (self.piece, Err(Gate::NotEntered), self.rules.board.goal);
        for piece in self.state.pieces(self.mover) {
            let cell = self.state.cell_of(piece);
            if cell == self.rules.board.goal || cell == std::mem::replace(&mut latest, cell) {
                continue;
            }
            self.take_up(piece);
            match self.gate() {
                Some(Gate::NotEntered) => {}
                Some(gate) => passing = passing.or(Err(gate)),
                None if self.is_forbidden()? => passing = passing.or(Err(Gate::Forbidden)),
                None => {
                    passing = passing.or(Ok(piece));
                    if self.has_several_pieces() && !self.is_stuck() {
                        self.scratch.stack.push(cell.number());
                    }
                }
            }
        }
        self.take_up(usual);
        Ok(passing)
    }

    #[inline]
    fn is_forbidden(&mut self) -> Acted<bool> {
        for forbidden in &self.rules.forbidden {
            if self.holds(&forbidden.condition, 0)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the roll is sure to leave the piece in hand where it is.
    #[inline]
    fn is_stuck(&mut self) -> bool {
        let rules = self.rules;
        if self.value != 0 && rules.board.landing(self.from, self.value) != Landing::Refused {
            return false;
        }
        let card_moves =
            self.card.is_some_and(|(deck, kind)| rules.traits.moving_cards[deck.0 as usize][kind as usize]);
        !card_moves
            && !rules.handlers.roll_by_cell.candidates(self.from).any(|index| {
                self.work += 1;
                rules.traits.moving_handlers[index] && self.sets_off(&rules.handlers.roll[index])
            })
    }

    /// `cancel turn`. Pieces that are where one began stay there, and the rest go back highest to highest.
    pub(super) fn go_back_to_origins(&mut self) {
        let mut vacant = SmallVec::<[Cell; MAX_PIECES]>::from_slice(&self.scratch.origins);
        let mut strays = SmallVec::<[Piece; MAX_PIECES]>::new();
        for piece in self.state.pieces(self.mover) {
            match vacant.iter().position(|&cell| cell == self.state.cell_of(piece)) {
                Some(index) => _ = vacant.remove(index),
                None => strays.push(piece),
            }
        }
        strays.sort_by_key(|&piece| std::cmp::Reverse(self.state.cell_of(piece)));
        strays.into_iter().zip(vacant).for_each(|(piece, cell)| self.place(piece, cell, true));
        self.scratch.arrivals.clear();
        self.state.sort_pieces(self.mover);
        self.piece = self.state.pieces(self.mover).find(|&piece| !self.is_home(piece)).unwrap_or(self.piece);
    }

    pub(super) fn keep_origins(&mut self) {
        for (piece, origin) in self.scratch.origins.iter().enumerate() {
            self.state.set(Field::Origin(piece), self.mover, origin.number() + 1);
        }
    }

    /// Tells where the roll's piece ended and which came home, and puts all back in order.
    #[inline]
    pub(super) fn put_pieces_down(&mut self) {
        self.sink.tell(Fact::PutDown(self.state.cell_of(self.piece)));
        for &piece in &self.scratch.arrivals {
            if self.state.cell_of(piece) == self.rules.board.goal && self.state.is_playing(piece.seat) {
                self.sink.tell(Fact::Home(piece.seat));
            }
        }
        self.state.sort_pieces(self.mover);
        if self.moved_others {
            self.work += self.state.slots().len() as u64 / 8;
            self.referee.others(self.mover).for_each(|seat| self.state.sort_pieces(seat));
        }
    }
}
