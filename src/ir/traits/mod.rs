//! What a game's rules can ever do, so that states hold nothing else and a shortcut knows what it must carry.

mod fold;
mod moving;

use super::{Ranges, Site, Throws};

/// Something that a game may do beyond moving one piece a turn. A shortcut past the engine must opt in to each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trait {
    /// One player can change, or decide by, another's piece or a shared counter.
    Interacts,
    /// Something happens when pieces stand on one cell.
    Meets,
    ReadsSeat,
    /// The number of seats can change what a roll does.
    CountsSeats,
    PlaysForPlaces,
    ReadsOrigin,
    RollsAgain,
    MissesTurns,
    HoldsUntilRoll,
    Eliminates,
    /// A roll may need more than its first throw: another, or an answer.
    NeedsMoreChance,
    /// A roll may put a question, which takes time at the table.
    Asks,
    /// A player may have a decision to make.
    Chooses,
    /// Something may happen before a roll's throw, which may then be of other dice.
    ActsBeforeThrow,
    SeveralPieces,
    /// It has a `forbid` or a `must move`.
    ForbidsMoves,
    Draws,
    /// Which cards are left can change how the game goes on.
    CountsCards,
    Releases,
    /// The game ends after so many rounds.
    LimitsRounds,
    /// A round in which somebody finishes is played out.
    FinishesRound,
    /// Seats have routes of their own, so one cell of two seats need not be one square.
    HasRoutes,
    /// Several cells are goals, and no piece is ever home.
    HasGoalRange,
    /// Some pieces do not begin on the start.
    BeginsOnBoard,
    /// Something may happen between a throw and the pick of a piece.
    ActsOnThrow,
    /// Some rolls have no throw.
    MovesExtra,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Traits {
    /// A bit for each [`Trait`].
    found: u32,
    /// Bit `n` is set if `die(n + 1)` may be read.
    pub faces_read: u16,
    /// What any pattern looks for in a throw, besides its value.
    pub throws_sought: Throws,
    pub ranges: Ranges,
    /// Whether `own` may be read.
    pub counts_own_pieces: bool,
    /// Whether a roll may look at who is on some squares; and at players wherever they are.
    pub looks_at_squares: bool,
    pub looks_at_table: bool,
    pub reads_round: bool,
    /// Whether there is a `choose`.
    pub has_menus: bool,
    /// Whether there is a `hold until relieved`.
    pub awaits_relief: bool,
    /// The `hold until relieved` actions that have no limit.
    pub endless_holds: Vec<Site>,
    /// By id, whether a counter can change how the game goes. One that cannot is a tally: it is only kept and told.
    pub decisive_counters: Vec<bool>,
    /// For each `on roll`, whether it may move a piece that the roll alone would not. Empty with one piece.
    pub moving_handlers: Vec<bool>,
    /// The same for each kind of card, by deck.
    pub moving_cards: Vec<Vec<bool>>,
}

impl Traits {
    #[inline]
    pub fn has(&self, wanted: Trait) -> bool {
        self.found >> wanted as u32 & 1 == 1
    }

    #[inline(always)]
    pub fn has_any(&self, wanted: &[Trait]) -> bool {
        self.found & wanted.iter().fold(0, |bits, &wanted| bits | 1 << wanted as u32) != 0
    }

    pub fn are_among(&self, known: &[Trait]) -> bool {
        known.iter().fold(self.found, |unknown, &known| unknown & !(1 << known as u32)) == 0
    }

    /// Whether a game for several can go in ways that a lone player's does not show.
    pub fn company_matters(&self) -> bool {
        self.has_any(&[Trait::Interacts, Trait::ReadsSeat, Trait::CountsSeats]) || self.has_rounds()
    }

    #[inline]
    pub fn has_holds(&self) -> bool {
        self.has_any(&[Trait::MissesTurns, Trait::HoldsUntilRoll])
    }

    /// Whether a turn can have more than one roll.
    #[inline]
    pub fn has_long_turns(&self) -> bool {
        self.has_any(&[Trait::RollsAgain, Trait::MovesExtra])
    }

    /// Whether the end of a round can end the game.
    #[inline]
    pub fn has_rounds(&self) -> bool {
        self.has_any(&[Trait::LimitsRounds, Trait::FinishesRound])
    }

    fn add(&mut self, found: Trait) {
        self.found |= 1 << found as u32;
    }
}
