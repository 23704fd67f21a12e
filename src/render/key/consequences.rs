//! What actions bring about, which decides what the key may leave out and what it must add.

use super::outline::ClauseKind;

impl ClauseKind {
    /// Whether an action of this kind comes to nothing if the other follows it.
    pub fn is_undone_by(self, later: ClauseKind) -> bool {
        use ClauseKind::*;
        matches!((self, later), (Skip, Skip) | (Throw, Throw) | (Hold, Hold | Move) | (RollAgain, RollAgain | EndTurn))
    }

    /// Whether it does if the other came first.
    pub fn is_void_after(self, earlier: ClauseKind) -> bool {
        use ClauseKind::*;
        matches!((earlier, self), (EndTurn, RollAgain) | (Leave, Move | Skip | Hold | RollAgain))
    }
}

/// What the rest of the key must know of some actions.
#[derive(Clone, Copy, Default)]
pub(super) struct Consequences {
    /// They can move the one whom they are about.
    pub moves: bool,
    /// They do so other than by an option, which says for itself what that replaces.
    pub moves_outright: bool,
    pub moves_others: bool,
    /// They move the leader or the last, who may be the mover.
    pub moves_a_rival: bool,
    pub stays: bool,
    pub rolls_again: bool,
    /// They pick the dice.
    pub throws: bool,
    pub holds: usize,
    pub skips: usize,
    pub actions: usize,
}

impl Consequences {
    pub fn add(&mut self, more: Consequences) {
        self.moves |= more.moves;
        self.moves_outright |= more.moves_outright;
        self.moves_others |= more.moves_others;
        self.moves_a_rival |= more.moves_a_rival;
        self.stays |= more.stays;
        self.rolls_again |= more.rolls_again;
        self.throws |= more.throws;
        self.holds += more.holds;
        self.skips += more.skips;
        self.actions += more.actions;
    }
}
