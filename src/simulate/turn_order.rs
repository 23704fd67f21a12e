//! The referee's turn order without those who have left the game, so that passing over them costs nothing.

use crate::engine::{Referee, Seat};

#[derive(Clone)]
pub(super) struct TurnOrder {
    referee: Referee,
    /// For each seat, the next one that is still in the game.
    pub following: Vec<u32>,
}

impl TurnOrder {
    pub fn new(referee: Referee, players: usize) -> TurnOrder {
        TurnOrder { referee, following: (0..players as u32).map(|seat| referee.after(Seat(seat)).0).collect() }
    }

    /// Changes nothing if the seat has been dropped before.
    pub fn drop_out(&mut self, seat: Seat) {
        let next = self.following[seat.index()];
        for earlier in self.referee.others(seat).rev() {
            match &mut self.following[earlier.index()] {
                following if *following == seat.0 => *following = next,
                _ => break,
            }
        }
    }
}
