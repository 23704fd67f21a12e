//! What actions bring about, which decides what the key may leave out and what it must add.

use super::outline::Form;

impl Form {
    /// Whether an action of this form comes to nothing if the other follows it.
    pub fn is_undone_by(self, later: Form) -> bool {
        use Form::*;
        matches!((self, later), (Skip, Skip) | (Throw, Throw) | (Hold, Hold | Move) | (RollAgain, RollAgain | EndTurn))
    }

    /// Whether it does if the other came first.
    pub fn is_void_after(self, earlier: Form) -> bool {
        use Form::*;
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
        let Consequences {
            moves,
            moves_outright,
            moves_others,
            moves_a_rival,
            stays,
            rolls_again,
            throws,
            holds,
            skips,
            actions,
        } = self;
        (*moves, *moves_others) = (*moves || more.moves, *moves_others || more.moves_others);
        *moves_outright |= more.moves_outright;
        (*moves_a_rival, *stays) = (*moves_a_rival || more.moves_a_rival, *stays || more.stays);
        (*rolls_again, *throws) = (*rolls_again || more.rolls_again, *throws || more.throws);
        (*holds, *skips, *actions) = (*holds + more.holds, *skips + more.skips, *actions + more.actions);
    }
}
