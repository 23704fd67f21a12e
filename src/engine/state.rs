//! Everything that can change a game's future, as flat integers, and nothing else.
//!
//! The table's slots come first, then one run of slots for each seat. Every write goes into a journal, which gives
//! undo, cycle detection and the explorer's packed keys a cost that depends on what changed, not on the table's size.

use std::ops::{Range, RangeInclusive};

use crate::ir::{Cell, CounterId, Finish, Rules};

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
    fn encode(self) -> i64 {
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

const MOVER: usize = 0;
/// 1 + the cell where the turn began, between two rolls of a turn whose rules ask for it; else 0.
const ORIGIN: usize = 1;
/// One for each `on roll … times N` handler, then the shared counters.
const STREAKS: usize = 2;

const CELL: usize = 0;
const SKIP: usize = 1;
const HOLD: usize = 2;
const STATUS: usize = 3;
const COUNTERS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct State {
    slots: Vec<i64>,
    /// Each slot written since `begin`, and what it held before.
    journal: Vec<(usize, i64)>,
    players: u32,
    streaks: usize,
    first_piece: usize,
    piece_length: usize,
    /// Each counter's slot for the first seat, and the distance to the next seat's: 0 if it is shared.
    counters: Vec<(usize, usize)>,
}

impl State {
    pub(super) fn new(rules: &Rules, players: usize) -> State {
        let streaks = rules.handlers.roll.iter().filter(|handler| handler.times > 1).count();
        let shared = rules.counters.iter().filter(|counter| counter.shared).count();
        let (first_piece, piece_length) = (STREAKS + streaks + shared, COUNTERS + rules.counters.len() - shared);
        let (mut shared_slots, mut own_slots) = (STREAKS + streaks.., first_piece + COUNTERS..);
        let place = |counter: &crate::ir::Counter| match counter.shared {
            true => shared_slots.next().map(|slot| (slot, 0)),
            false => own_slots.next().map(|slot| (slot, piece_length)),
        };
        let mut state = State {
            slots: vec![0; first_piece + players * piece_length],
            journal: vec![],
            players: players as u32,
            streaks,
            first_piece,
            piece_length,
            counters: rules.counters.iter().filter_map(place).collect(),
        };
        for seat in state.seats() {
            state.set_cell(seat, rules.settings.start);
            (0..)
                .zip(&rules.counters)
                .for_each(|(id, counter)| state.set_counter(seat, CounterId(id), counter.initial));
            state.begin();
        }
        state
    }

    /// The values that each slot can hold while the game goes on.
    pub fn ranges(&self, rules: &Rules) -> Vec<RangeInclusive<i64>> {
        let (traits, last) = (rules.traits(), rules.settings.last.number());
        let within_turn = |highest| 0..=if traits.rolls_again { highest } else { 0 };
        let counters = |shared| {
            rules.counters.iter().filter(move |counter| counter.shared == shared).map(|counter| counter.bounds.clone())
        };
        let streaks = rules.handlers.roll.iter().filter(|handler| handler.times > 1);
        let mut ranges =
            vec![0..=i64::from(self.players) - 1, within_turn(if traits.reads_origin { last + 1 } else { 0 })];
        ranges.extend(streaks.map(|handler| within_turn(handler.times - 1)).chain(counters(true)));
        let status = match rules.settings.finish {
            _ if self.players == 1 => Status::Playing,
            Finish::All => Status::Finished,
            Finish::First if traits.eliminations.is_empty() => Status::Playing,
            Finish::First => Status::Out,
        };
        let hold = -(rules.tables.holds.len() as i64)..=traits.longest_hold.map_or(0, |turns| 1 + turns);
        for _ in self.seats() {
            ranges.extend(
                [0..=last, 0..=traits.longest_skip, hold.clone(), 0..=status as i64].into_iter().chain(counters(false)),
            );
        }
        ranges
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

    /// The slots of the turn in progress, all 0 when a turn begins.
    pub fn turn_slots(&self) -> Range<usize> {
        ORIGIN..STREAKS + self.streaks
    }

    pub fn piece_slots(&self, seat: Seat) -> Range<usize> {
        self.slot(seat, 0)..self.slot(seat, self.piece_length)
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
    fn write(&mut self, slot: usize, value: i64) {
        let old = std::mem::replace(&mut self.slots[slot], value);
        self.journal.push((slot, old));
    }

    /// For slots that seldom change, where the test is cheaper than the journal.
    #[inline]
    fn write_if_changed(&mut self, slot: usize, value: i64) {
        if self.slots[slot] != value {
            self.write(slot, value);
        }
    }

    #[inline]
    fn slot(&self, seat: Seat, field: usize) -> usize {
        self.first_piece + seat.index() * self.piece_length + field
    }

    #[inline]
    pub fn players(&self) -> usize {
        self.players as usize
    }

    #[inline]
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.players).map(Seat)
    }

    #[inline]
    pub fn after(&self, seat: Seat) -> Seat {
        Seat(if seat.0 + 1 == self.players { 0 } else { seat.0 + 1 })
    }

    /// Everybody else, in turn order after this seat.
    #[inline]
    pub fn seats_after(&self, seat: Seat) -> impl Iterator<Item = Seat> + use<> {
        (seat.0 + 1..self.players).chain(0..seat.0).map(Seat)
    }

    #[inline]
    pub fn mover(&self) -> Seat {
        Seat(self.slots[MOVER] as u32)
    }

    #[inline]
    pub fn set_mover(&mut self, seat: Seat) {
        self.write_if_changed(MOVER, seat.0.into());
    }

    #[inline]
    pub(super) fn origin(&self) -> Option<Cell> {
        (self.slots[ORIGIN] as u32).checked_sub(1).map(Cell)
    }

    #[inline]
    pub(super) fn set_origin(&mut self, origin: Cell) {
        self.write_if_changed(ORIGIN, origin.number() + 1);
    }

    pub(super) fn streaks(&self) -> usize {
        self.streaks
    }

    pub(super) fn counter_ids(&self) -> impl Iterator<Item = CounterId> {
        (0..self.counters.len() as u32).map(CounterId)
    }

    #[inline]
    pub(super) fn streak(&self, index: usize) -> i64 {
        self.slots[STREAKS + index]
    }

    #[inline]
    pub(super) fn set_streak(&mut self, index: usize, count: i64) {
        self.write_if_changed(STREAKS + index, count);
    }

    #[inline]
    pub(super) fn forget_turn(&mut self) {
        self.turn_slots().for_each(|slot| self.write_if_changed(slot, 0));
    }

    #[inline]
    pub fn cell(&self, seat: Seat) -> Cell {
        Cell(self.slots[self.slot(seat, CELL)] as u32)
    }

    #[inline]
    pub fn set_cell(&mut self, seat: Seat, cell: Cell) {
        self.write(self.slot(seat, CELL), cell.number());
    }

    #[inline]
    pub fn skip(&self, seat: Seat) -> i64 {
        self.slots[self.slot(seat, SKIP)]
    }

    #[inline]
    pub(super) fn set_skip(&mut self, seat: Seat, turns: i64) {
        self.write_if_changed(self.slot(seat, SKIP), turns);
    }

    #[inline]
    pub fn hold(&self, seat: Seat) -> Hold {
        Hold::decode(self.slots[self.slot(seat, HOLD)])
    }

    #[inline]
    pub(super) fn set_hold(&mut self, seat: Seat, hold: Hold) {
        self.write_if_changed(self.slot(seat, HOLD), hold.encode());
    }

    #[inline]
    pub fn status(&self, seat: Seat) -> Status {
        match self.slots[self.slot(seat, STATUS)] {
            0 => Status::Playing,
            1 => Status::Out,
            _ => Status::Finished,
        }
    }

    #[inline]
    pub fn is_playing(&self, seat: Seat) -> bool {
        self.status(seat) == Status::Playing
    }

    /// A piece that has left the game keeps no skip and no hold, or equal states would differ.
    pub(super) fn leave(&mut self, seat: Seat, status: Status) {
        self.write(self.slot(seat, STATUS), status as i64);
        self.set_skip(seat, 0);
        self.set_hold(seat, Hold::Free);
    }

    #[inline]
    fn counter_slot(&self, seat: Seat, id: CounterId) -> usize {
        let (first, stride) = self.counters[id.0 as usize];
        first + seat.index() * stride
    }

    #[inline]
    pub fn counter(&self, seat: Seat, id: CounterId) -> i64 {
        self.slots[self.counter_slot(seat, id)]
    }

    #[inline]
    pub(super) fn set_counter(&mut self, seat: Seat, id: CounterId, value: i64) {
        self.write_if_changed(self.counter_slot(seat, id), value);
    }
}
