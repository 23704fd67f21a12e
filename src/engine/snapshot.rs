//! A state in named fields, for saves and diagnostics.

use super::{Hold, Seat, State, Status};
use crate::ir::{Cell, CounterId, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub mover: Seat,
    pub origin: Option<Cell>,
    pub streaks: Vec<i64>,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub cell: Cell,
    pub skip: i64,
    pub hold: Hold,
    pub status: Status,
    /// By id, as this player sees them: the shared ones too.
    pub counters: Vec<i64>,
}

impl State {
    pub fn snapshot(&self) -> Snapshot {
        let piece = |seat| Piece {
            cell: self.cell(seat),
            skip: self.skip(seat),
            hold: self.hold(seat),
            status: self.status(seat),
            counters: self.counter_ids().map(|id| self.counter(seat, id)).collect(),
        };
        let streaks = (0..self.streaks()).map(|index| self.streak(index)).collect();
        Snapshot { mover: self.mover(), origin: self.origin(), streaks, pieces: self.seats().map(piece).collect() }
    }

    /// `None` if these rules cannot be in such a state.
    pub fn restore(rules: &Rules, snapshot: &Snapshot) -> Option<State> {
        let mut state = State::new(rules, snapshot.pieces.len());
        state.set_mover(snapshot.mover);
        snapshot.origin.into_iter().for_each(|origin| state.set_origin(origin));
        (0..state.streaks()).zip(&snapshot.streaks).for_each(|(index, &count)| state.set_streak(index, count));
        for (seat, piece) in state.seats().zip(&snapshot.pieces) {
            state.set_cell(seat, piece.cell);
            state.set_skip(seat, piece.skip);
            state.set_hold(seat, piece.hold);
            (0..rules.counters.len() as u32)
                .zip(&piece.counters)
                .for_each(|(id, &value)| state.set_counter(seat, CounterId(id), value));
        }
        let in_range = state.ranges(rules).iter().zip(state.slots()).all(|(range, value)| range.contains(value));
        for (seat, piece) in state.seats().zip(&snapshot.pieces).filter(|(_, piece)| piece.status != Status::Playing) {
            state.leave(seat, piece.status);
        }
        let settings = &rules.settings;
        let is_placed = |piece: &Piece| {
            let on_goal = piece.cell == settings.goal;
            piece.cell >= settings.floor() && (piece.status != Status::Finished || on_goal)
        };
        // What `restore` ignored or overwrote shows up as a difference.
        let is_whole = in_range && snapshot.pieces.iter().all(is_placed) && state.snapshot() == *snapshot;
        let rests_before_a_throw = || {
            let mover = &snapshot.pieces[snapshot.mover.index()];
            let waits_on_goal = |piece: &Piece| piece.status == Status::Playing && piece.cell == settings.goal;
            mover.status == Status::Playing
                && mover.skip == 0
                && !mover.hold.awaits_relief()
                && !snapshot.pieces.iter().any(waits_on_goal)
        };
        (is_whole && (super::ending(rules, &state).is_some() || rests_before_a_throw())).then_some(state)
    }
}
