//! Which ways past the engine's whole table may be taken for a game.

use crate::ir::{Rules, Trait};

#[derive(Clone, Copy)]
pub(crate) enum Shortcut {
    /// `check` and `analyze` work out a table from its players alone.
    OneAtATime,
    /// `simulate` plays lone games from a table of rolls, and the shortest wins.
    Lanes,
    /// `simulate` keeps what rolls have done.
    Memo,
    /// It plays the simplest of those for many games at once.
    Abreast,
    /// Best play for two keeps a state and the same with the seats changed round as one.
    Folding,
}

impl Shortcut {
    /// Each lists the traits that it is known to get right. A game with any other is left to the engine.
    pub fn carries(self, rules: &Rules, players: usize) -> bool {
        use Trait::*;
        let of_one = [ReadsOrigin, HoldsUntilRoll, NeedsMoreChance];
        let (of_turns, of_seats) = ([RollsAgain, MissesTurns, Eliminates], [ReadsSeat, PlaysForPlaces]);
        let of_company = [Interacts, Meets];
        // Two seats see each other's routes alike, and players who never meet do not see them at all.
        let of_ludo = [HasRoutes, HasGoalRange, BeginsOnBoard, ActsOnThrow, MovesExtra];
        let of_races = [PlaysForPlaces, LimitsRounds, FinishesRound, HasRoutes, HasGoalRange, BeginsOnBoard];
        let known: &[&[Trait]] = match self {
            Shortcut::OneAtATime if players == 1 => return false,
            Shortcut::OneAtATime => &[
                &of_one,
                &of_turns,
                &of_seats,
                &of_ludo,
                &[Chooses, ActsBeforeThrow, SeveralPieces, ForbidsMoves, Draws, Releases, FinishesRound, Asks],
            ],
            Shortcut::Lanes if players == 1 => &[&of_one, &of_races, &of_seats, &of_company],
            Shortcut::Lanes => &[&of_one, &of_races],
            Shortcut::Memo => &[
                &of_one,
                &of_turns,
                &of_seats,
                &of_company,
                &of_ludo,
                &[Chooses, ActsBeforeThrow, SeveralPieces, ForbidsMoves, Draws, CountsCards, Releases],
                &[CountsSeats, LimitsRounds, FinishesRound, Asks],
            ],
            Shortcut::Abreast => &[
                &of_one,
                &of_turns,
                &of_company,
                &[PlaysForPlaces, CountsSeats, Asks, Releases, BeginsOnBoard, ActsOnThrow],
            ],
            Shortcut::Folding if players != 2 => return false,
            Shortcut::Folding => &[
                &of_one,
                &of_turns,
                &of_company,
                &of_ludo,
                &[Chooses, ActsBeforeThrow, SeveralPieces, ForbidsMoves, Draws, CountsCards, Releases],
                &[CountsSeats, PlaysForPlaces, Asks],
            ],
        };
        rules.traits.are_among(&known.concat())
    }
}
