//! What the engine tells about a roll, in causal order, as numbers and ids.

use super::{Field, Hold, Offer, Query, Seat, Verdict};
use crate::ir::{Cell, CounterId, DeckId, EffectId, Jump, Site, TextId};

pub(crate) trait Sink {
    fn tell(&mut self, fact: Fact);
}

/// Hears nothing, and costs nothing.
pub(crate) struct Silence;

impl Sink for Silence {
    #[inline(always)]
    fn tell(&mut self, _: Fact) {}
}

#[derive(Clone, Copy)]
pub(crate) enum Fact<'a> {
    /// The throw that begins a roll: its faces and their value. A card as dice shows its value, and `Drew` follows.
    Rolled(&'a [u32], i64),
    /// The roll is an extra move of this length. It takes the place of `Rolled`.
    MovesExtra(i64),
    /// A throw in an expression.
    Threw(Seat, &'a [u32], i64),
    /// With the card's index as written, and the numbers for its text.
    Drew {
        seat: Seat,
        deck: DeckId,
        card: usize,
        numbers: &'a [i64],
        purpose: Purpose,
    },
    Gated(Gate),
    /// The roll is for the piece on this cell. Until then it is for the foremost that is not home.
    Picked(Cell),
    /// With several pieces, where that one ended the roll; after `cancel turn`, the foremost that is not home.
    PutDown(Cell),
    /// One of several pieces has ended a roll on the goal.
    Home(Seat),
    HandlerRan(Site),
    /// An arm of an `if`, or an option, is about to run.
    Entered(Site),
    Moved {
        seat: Seat,
        from: Cell,
        to: Cell,
        cause: Cause,
        /// By how many cells; `None` if it went straight there.
        distance: Option<i64>,
    },
    /// A move of this many cells would have passed the last cell.
    Refused(Seat, i64),
    Fired(Cell),
    /// `stay` kept the mover from the move, body or jump that was due.
    Stayed(Cell),
    BodyRan(Cell),
    /// The handlers of this jump are about to run.
    Reached(&'a Jump),
    Jumped(&'a Jump),
    EffectRan(Seat, EffectId),
    Said(Seat, TextId, &'a [i64]),
    Asked(Query<'a>, bool),
    /// With the index of the option.
    Chose(&'a Offer<'a>, usize),
    Counted(Seat, CounterId, i64),
    WillSkip(Seat, i64),
    Held(Seat, Hold),
    Freed(Seat),
    /// The mover has ended a move on the cell of this player.
    Met(Seat, Cell),
    MoveCancelled,
    TurnCancelled,
    Finished(Seat, usize),
    RollsAgain,
    Missed(Seat),
    MissedHeld(Seat, Cell),
    /// The last round is over. The ranks that it gives follow.
    RoundLimit,
    Looked(Look),
}

/// Why a roll moves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gate {
    Held,
    NotEntered,
    Forbidden,
    /// `on throw` ran `stay`.
    Stayed,
    /// All that pass are stuck, which ends only an extra move.
    Stuck,
}

/// What a card is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Purpose {
    /// In place of the roll's throw.
    Dice,
    /// To do what it says.
    Action,
    /// To be asked it.
    Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The roll's own move.
    Steps,
    Action,
    Bounce,
    /// `overshoot win` or `overshoot goto`.
    Overshoot,
}

/// What a roll depended on, besides its replies and what the mover has of their own. One that never looks goes the same
/// way at any table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// Whether another player is on the cell where the move ended.
    Company(Cell),
    /// `with occupants`, on this cell.
    Occupants(Cell),
    /// `with others` or `with chosen`.
    Everybody,
    /// Who is the leader, or the last; or whom there is to swap with.
    Rivals,
    /// `others` and `own`, of this seat's cells from the first to the last.
    Others(Seat, i64, i64),
    Own(Seat, i64, i64),
    /// The round or a shared counter, which it may go on to change.
    Common(Field),
    Seat(Seat),
    Origin,
    /// Where the piece in hand is.
    Position,
    /// Whether all the mover's pieces are on goals.
    Goals,
    /// The [offer](super::offer) of pieces begins.
    Offer,
    /// The looks since the last of these were for this test of the piece on this cell.
    Tested(Cell, usize, Verdict),
}
