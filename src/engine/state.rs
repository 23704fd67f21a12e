//! Everything that can change a game's future, as flat integers, and nothing else.
//!
//! Every write goes into a journal, which gives undo, cycle detection and the explorer's packed keys a cost that
//! depends on what changed, not on the table's size.

use super::layout::Dealing;
use super::{Field, Layout};
use crate::ir::{Board, Cell, CounterId, Rules};

/// A place in turn order, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Seat(pub u32);

impl Seat {
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// As people count, from 1.
    pub fn number(self) -> i64 {
        i64::from(self.0) + 1
    }
}

/// One of a player's pieces. It is the same piece only within a roll, after which they are put in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Piece {
    pub seat: Seat,
    pub slot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Playing,
    Out,
    Finished,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    Free,
    UntilRelieved,
    /// Or until this many more turns have been missed.
    UntilRelievedOr(u32),
    /// An index into `Tables::holds`.
    UntilRoll(u32),
}

impl Hold {
    #[inline]
    pub fn encode(self) -> i64 {
        match self {
            Hold::Free => 0,
            Hold::UntilRelieved => 1,
            Hold::UntilRelievedOr(turns) => 1 + i64::from(turns),
            Hold::UntilRoll(index) => -1 - i64::from(index),
        }
    }

    #[inline]
    fn decode(slot: i64) -> Hold {
        match slot {
            0 => Hold::Free,
            1 => Hold::UntilRelieved,
            2.. => Hold::UntilRelievedOr(slot as u32 - 1),
            _ => Hold::UntilRoll((-1 - slot) as u32),
        }
    }

    pub fn awaits_relief(self) -> bool {
        matches!(self, Hold::UntilRelieved | Hold::UntilRelievedOr(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    layout: Layout,
    slots: Vec<i64>,
    /// Each slot written since `begin`, and what it held before.
    journal: Vec<(usize, i64)>,
}

impl State {
    pub(super) fn new(rules: &Rules, players: usize, dealing: Dealing) -> State {
        let layout = Layout::new(rules, players, dealing);
        State { slots: layout.slots().map(|(slot, _)| slot.first).collect(), layout, journal: vec![] }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    #[inline]
    pub fn slots(&self) -> &[i64] {
        &self.slots
    }

    /// For loading a state that was read from `slots` earlier.
    #[inline]
    pub fn slots_mut(&mut self) -> &mut [i64] {
        self.journal.clear();
        &mut self.slots
    }

    /// Takes over a state of the same table, which may know more of its cards.
    #[inline]
    pub fn copy_from(&mut self, other: &State) {
        let slots = self.slots_mut();
        slots.copy_from_slice(&other.slots[..slots.len()]);
    }

    /// Whether the two differ in tallies at most.
    pub fn is_like(&self, other: &State) -> bool {
        self.layout.slots().zip(self.slots.iter().zip(&other.slots)).all(|((slot, _), (a, b))| a == b || slot.is_tally)
    }

    /// What belongs to one player: their seat's slots, and the turn's if it is theirs.
    pub fn share_of(&self, seat: Seat) -> impl Iterator<Item = i64> {
        let is_mover = seat == self.mover();
        let turn = self.slots[self.layout.turn.clone()].iter().map(move |&value| if is_mover { value } else { 0 });
        turn.chain(self.slots[self.layout.run_of(seat)].iter().copied())
    }

    pub fn set_share_of(&mut self, seat: Seat, share: &[i64]) {
        let (turn, own) = share.split_at(self.layout.turn.len());
        if seat == self.mover() {
            self.slots[self.layout.turn.clone()].copy_from_slice(turn);
        }
        self.slots[self.layout.run_of(seat)].copy_from_slice(own);
    }

    /// What belongs to no player and to no turn, such as shared counters.
    pub fn common(&self) -> &[i64] {
        &self.slots[self.layout.common()]
    }

    /// It is no change that can be undone, and forgets those that could.
    pub fn set_common(&mut self, common: &[i64]) {
        self.begin();
        self.slots[self.layout.common()].copy_from_slice(common);
    }

    #[inline]
    pub fn progress(&self, seat: Seat) -> i64 {
        Board::progress(self.cells(seat))
    }

    /// Makes a state for one player as like this seat's place at the table as it can be. No lone player rests while
    /// they wait, so the turns that the seat has to miss are returned instead; `None` if they have no limit.
    pub fn isolate(&self, seat: Seat, alone: &mut State) -> Option<i64> {
        let (own, lone) = (self.layout.run_of(seat), self.layout.run_of(Seat(0)));
        alone.slots[..lone.start].copy_from_slice(&self.slots[..lone.start]);
        alone.slots[lone].copy_from_slice(&self.slots[own]);
        if seat != self.mover() {
            alone.forget_turn();
        }
        alone.set_mover(Seat(0));
        alone.set(Field::Skip, Seat(0), 0);
        if self.hold(seat).awaits_relief() {
            alone.set_hold(Seat(0), Hold::Free);
        }
        alone.begin();
        match self.hold(seat) {
            Hold::UntilRelieved => None,
            Hold::UntilRelievedOr(turns) => Some(self.skip(seat) + i64::from(turns)),
            Hold::Free | Hold::UntilRoll(_) => Some(self.skip(seat)),
        }
    }

    /// The slots that the latest roll wrote, some perhaps more than once.
    #[inline]
    pub fn changed_slots(&self) -> impl ExactSizeIterator<Item = usize> {
        self.journal.iter().map(|&(slot, _)| slot)
    }

    #[inline]
    pub(super) fn begin(&mut self) {
        self.journal.clear();
    }

    #[inline]
    pub(super) fn mark(&self) -> usize {
        self.journal.len()
    }

    /// The writes made since a mark: each one's slot, and what it held before.
    pub(super) fn writes_since(&self, mark: usize) -> &[(usize, i64)] {
        &self.journal[mark..]
    }

    #[inline]
    pub(super) fn undo_to(&mut self, mark: usize) {
        while self.journal.len() > mark
            && let Some((slot, old)) = self.journal.pop()
        {
            self.slots[slot] = old;
        }
    }

    /// Takes back the latest roll.
    #[inline]
    pub fn undo(&mut self) {
        self.undo_to(0);
    }

    #[inline(always)]
    pub fn get(&self, field: Field, seat: Seat) -> i64 {
        self.slots[self.layout.index(field, seat)]
    }

    #[inline(always)]
    pub(super) fn write(&mut self, slot: usize, value: i64) {
        let old = std::mem::replace(&mut self.slots[slot], value);
        self.journal.push((slot, old));
    }

    /// Most slots seldom change, and then the test is cheaper than the journal.
    #[inline(always)]
    pub(super) fn set(&mut self, field: Field, seat: Seat, value: i64) {
        let slot = self.layout.index(field, seat);
        if self.slots[slot] != value {
            self.write(slot, value);
        }
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.layout.players as usize
    }

    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.layout.players).map(Seat)
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        Seat(self.get(Field::Mover, Seat(0)) as u32)
    }

    #[inline]
    pub fn set_mover(&mut self, seat: Seat) {
        self.set(Field::Mover, seat, seat.0.into());
    }

    /// Where the mover's first piece began the turn.
    #[inline]
    pub fn origin(&self) -> Option<Cell> {
        (self.get(Field::Origin(0), Seat(0)) as u32).checked_sub(1).map(Cell)
    }

    /// The same for each piece, from the highest; none if [`State::origin`] is `None`.
    pub fn origins(&self) -> impl Iterator<Item = Cell> {
        (0..self.layout.pieces)
            .map_while(|piece| (self.get(Field::Origin(piece), Seat(0)) as u32).checked_sub(1).map(Cell))
    }

    pub fn streaks(&self) -> impl Iterator<Item = i64> {
        let slots = self.layout.slots().zip(&self.slots);
        slots.filter(|((slot, _), _)| matches!(slot.field, Field::Streak(_))).map(|(_, &count)| count)
    }

    /// The lengths of the extra moves that wait, from the next.
    #[inline]
    pub fn extra_moves(&self) -> &[i64] {
        if !self.layout.has_queue {
            return &[];
        }
        let queue = &self.slots[self.layout.index(Field::Queued(0), Seat(0))..self.layout.turn.end];
        &queue[..queue.iter().take_while(|&&length| length != 0).count()]
    }

    /// Whether the next roll begins with a throw. An extra move does not, and is not counted among a game's rolls.
    #[inline]
    pub fn throws_next(&self) -> bool {
        self.extra_moves().is_empty()
    }

    #[inline]
    pub(super) fn forget_turn(&mut self) {
        for slot in self.layout.turn.clone() {
            if self.slots[slot] != 0 {
                self.write(slot, 0);
            }
        }
    }

    /// Between rolls, that of the player's highest piece.
    #[inline]
    pub fn cell(&self, seat: Seat) -> Cell {
        Cell(self.get(Field::Cell(0), seat) as u32)
    }

    /// Between rolls, from the highest.
    #[inline(always)]
    pub fn cells(&self, seat: Seat) -> &[i64] {
        &self.slots[self.layout.index(Field::Cell(0), seat)..][..self.layout.pieces]
    }

    /// Puts some of a player's pieces on these cells, and the rest on `others`.
    pub fn set_cells(&mut self, seat: Seat, cells: &[Cell], others: Cell) {
        for (piece, cell) in self.pieces(seat).zip(cells.iter().copied().chain(std::iter::repeat(others))) {
            self.set_cell(piece, cell);
        }
        self.sort_pieces(seat);
    }

    #[inline(always)]
    pub(super) fn first_piece(&self, seat: Seat) -> Piece {
        Piece { seat, slot: self.layout.index(Field::Cell(0), seat) as u32 }
    }

    #[inline(always)]
    pub(super) fn pieces(&self, seat: Seat) -> impl DoubleEndedIterator<Item = Piece> + use<> {
        let first = self.first_piece(seat).slot;
        (first..first + self.layout.pieces as u32).map(move |slot| Piece { seat, slot })
    }

    #[inline(always)]
    pub(super) fn cell_of(&self, piece: Piece) -> Cell {
        Cell(self.slots[piece.slot as usize] as u32)
    }

    #[inline(always)]
    pub(super) fn set_cell(&mut self, piece: Piece, cell: Cell) {
        self.write(piece.slot as usize, cell.number());
    }

    /// A player's pieces are alike, so states that differ only in which is where must be one.
    #[inline]
    pub(super) fn sort_pieces(&mut self, seat: Seat) {
        let first = self.first_piece(seat).slot as usize;
        for next in first + 1..first + self.layout.pieces {
            let (cell, mut slot) = (self.slots[next], next);
            while slot > first && self.slots[slot - 1] < cell {
                self.write(slot, self.slots[slot - 1]);
                slot -= 1;
            }
            if slot < next {
                self.write(slot, cell);
            }
        }
    }

    #[inline]
    pub fn skip(&self, seat: Seat) -> i64 {
        self.get(Field::Skip, seat)
    }

    #[inline]
    pub fn hold(&self, seat: Seat) -> Hold {
        Hold::decode(self.get(Field::Hold, seat))
    }

    #[inline]
    pub(super) fn set_hold(&mut self, seat: Seat, hold: Hold) {
        self.set(Field::Hold, seat, hold.encode());
    }

    #[inline]
    pub fn status(&self, seat: Seat) -> Status {
        match self.get(Field::Status, seat) {
            0 => Status::Playing,
            1 => Status::Out,
            _ => Status::Finished,
        }
    }

    #[inline]
    pub fn is_playing(&self, seat: Seat) -> bool {
        self.status(seat) == Status::Playing
    }

    /// A player who has left the game keeps no skip and no hold, or equal states would differ.
    pub(super) fn leave(&mut self, seat: Seat, status: Status) {
        self.set(Field::Status, seat, status as i64);
        self.set(Field::Skip, seat, 0);
        self.set_hold(seat, Hold::Free);
    }

    #[inline]
    pub fn counter(&self, seat: Seat, id: CounterId) -> i64 {
        self.get(Field::Counter(id), seat)
    }
}
