//! Which piece a roll is for, and which piece of another player an action is for.

use smallvec::SmallVec;

use super::roll::{Acted, Roll};
use super::state::Piece;
use super::{Fact, Field, Gate, Hold, Look, Responder, Seat, Sink, Verdict, members, offer};
use crate::ir::{Cell, MAX_PIECES, Trait, Whose};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    #[inline(always)]
    pub(super) fn has_several_pieces(&self) -> bool {
        self.rules.traits.has(Trait::SeveralPieces)
    }

    /// A piece that has come to the goal in this roll may yet be moved on.
    #[inline]
    pub(super) fn is_home(&self, piece: Piece) -> bool {
        let has_just_come = || self.reached_goal && self.scratch.arrivals.contains(&piece);
        self.rules.board.is_home(self.state.cell_of(piece)) && !has_just_come()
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

    /// The cell of the seat `to` that is on the same square as this cell of the seat `from`.
    #[inline(always)]
    pub(super) fn across(&self, cell: Cell, from: Seat, to: Seat) -> Option<Cell> {
        self.rules.board.across(cell, [from.index(), to.index()], self.state.players())
    }

    /// A player's pieces on the square of a cell of the mover's, unless they are home or the player has left the game.
    /// On a range of goals nobody meets.
    #[inline]
    pub(super) fn pieces_on(&self, seat: Seat, cell: Cell) -> impl Iterator<Item = Piece> {
        let meets = |&cell: &Cell| !self.rules.board.is_goal(cell) || self.rules.board.is_home(cell);
        let theirs = Some(cell).filter(meets).and_then(|cell| self.across(cell, self.mover, seat)).filter(meets);
        let counts = move |piece| self.state.is_playing(seat) && !self.is_home(piece);
        self.state.pieces(seat).filter(move |&piece| Some(self.state.cell_of(piece)) == theirs && counts(piece))
    }

    /// `own` and `others`, of the subject's cells from the first to the last.
    #[inline]
    pub(super) fn count_pieces(&mut self, whose: Whose, first: i64, last: i64) -> i64 {
        match whose {
            Whose::Own => self.sink.tell(Fact::Looked(Look::Own(self.subject.seat, first, last))),
            Whose::Others => self.look(Look::Others(self.subject.seat, first, last)),
        }
        let (state, board, subject) = (&*self.state, &self.rules.board, self.subject);
        let is_within = |cell: Cell| (first <= cell.number()) & (cell.number() <= last);
        let cells =
            |seat| if state.is_playing(seat) { state.cells(seat) } else { &[] }.iter().map(|&cell| Cell(cell as u32));
        match whose {
            Whose::Own => {
                let counts = |cell| i64::from(is_within(cell) & !board.is_home(cell));
                (cells(subject.seat).map(counts).sum::<i64>() - counts(state.cell_of(subject))).max(0)
            }
            Whose::Others => {
                let counts =
                    |seat, cell| self.across(cell, seat, subject.seat).is_some_and(is_within) & !board.is_goal(cell);
                let count = |seat| cells(seat).filter(|&cell| counts(seat, cell)).count() as i64;
                self.referee.others(subject.seat).map(count).sum()
            }
        }
    }

    #[inline(always)]
    fn take_up(&mut self, piece: Piece) {
        (self.piece, self.subject, self.from) = (piece, piece, self.state.cell_of(piece));
    }

    #[inline(always)]
    fn take_up_from(&mut self, cell: i64) {
        let stands_there = |&piece: &Piece| self.state.cell_of(piece).number() == cell;
        self.take_up(self.state.pieces(self.mover).find(stands_there).expect("a piece is on each open cell"));
    }

    /// The cells of the mover's pieces that are not home, as the roll begins.
    pub(super) fn cells_in_play(&self) -> impl Iterator<Item = Cell> {
        let cells = self.state.cells(self.mover).iter().map(|&cell| Cell(cell as u32));
        cells.filter(|&cell| !self.rules.board.is_home(cell))
    }

    /// Until one is picked, the roll is for the foremost piece that is not home.
    #[inline]
    pub(super) fn take_up_foremost(&mut self) {
        self.scratch.arrivals.clear();
        let board = &self.rules.board;
        self.take_up(
            self.state
                .pieces(self.mover)
                .find(|&piece| !board.is_home(self.state.cell_of(piece)))
                .unwrap_or(self.piece),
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
        match self.responder.known_pieces() {
            Some(open) => self.scratch.stack.extend_from_slice(open),
            None => self.list_open_pieces()?,
        }
        let cell = match self.scratch.stack[..] {
            [] => return Ok(false),
            [only] => only,
            _ => self.choose_piece()?,
        };
        self.take_up_from(cell);
        self.sink.tell(Fact::Picked(self.from));
        if self.state.hold(self.mover) != Hold::Free {
            self.free(self.mover);
        }
        Ok(true)
    }

    /// Stacks the cells of the pieces among which the mover picks, or else tells why there are none.
    #[inline]
    fn list_open_pieces(&mut self) -> Acted {
        self.sink.tell(Fact::Looked(Look::Offer));
        let (usual, first, cells) = (self.piece, self.state.first_piece(self.mover), self.state.cells(self.mover));
        let is_candidate = |index: usize| {
            !self.rules.board.is_home(Cell(cells[index] as u32)) && (index == 0 || cells[index] != cells[index - 1])
        };
        let candidates = (0..cells.len()).fold(0, |set, index| set | u32::from(is_candidate(index)) << index);
        let mut gate = Gate::NotEntered;
        let open = offer(candidates, self.rules.compulsory.len(), |index, test| {
            self.take_up(Piece { slot: first.slot + index as u32, ..first });
            let verdict = match test.checked_sub(1) {
                None => self.try_piece(&mut gate)?,
                Some(rule) if self.holds(&self.rules.compulsory[rule].condition, 0)? => Verdict::Open,
                Some(_) => Verdict::Barred,
            };
            self.sink.tell(Fact::Looked(Look::Tested(self.from, test, verdict)));
            Ok(verdict)
        })?;
        self.take_up(usual);
        let cells = self.state.cells(self.mover);
        self.scratch.stack.extend(members(open).map(|index| cells[index]));
        if open == 0 {
            self.sink.tell(Fact::Gated(gate));
        }
        Ok(())
    }

    /// Whether the piece in hand may use the roll. If not, `reason` may get a better one.
    #[inline]
    fn try_piece(&mut self, reason: &mut Gate) -> Acted<Verdict> {
        let gate = match self.gate() {
            Some(gate) => gate,
            None if self.is_forbidden()? => Gate::Forbidden,
            None if !(self.has_several_pieces() || self.is_extra()) || !self.is_stuck() => return Ok(Verdict::Open),
            None if self.is_extra() => Gate::Stuck,
            None => return Ok(Verdict::Stuck),
        };
        if gate != Gate::NotEntered && *reason != Gate::Stuck {
            *reason = gate;
        }
        Ok(Verdict::Barred)
    }

    #[inline]
    fn is_forbidden(&mut self) -> Acted<bool> {
        for forbidden in &self.rules.forbidden {
            if self.holds(&forbidden.condition, 0)? {
                return Ok(true);
            }
        }
        if self.rules.impassable.is_empty() { Ok(false) } else { self.is_barred() }
    }

    /// `forbid passing`.
    #[inline(never)]
    fn is_barred(&mut self) -> Acted<bool> {
        for rule in &self.rules.impassable {
            for cell in self.rules.board.passed(self.from, self.steps) {
                self.spend()?;
                self.passing = Some(cell);
                let holds = self.holds(&rule.condition, 0);
                self.passing = None;
                if holds? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether the roll is sure to leave the piece in hand where it is.
    #[inline]
    fn is_stuck(&mut self) -> bool {
        let rules = self.rules;
        if rules.board.target(self.from, self.steps).is_some() {
            return false;
        } else if self.is_extra() {
            return true;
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
            if self.rules.board.is_home(self.state.cell_of(piece)) && self.state.is_playing(piece.seat) {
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
