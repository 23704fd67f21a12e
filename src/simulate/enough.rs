//! How many games to play when nobody has said: until the figures are close, or the work is spent.
//!
//! Work is reckoned from the rolls that were played, at what a roll cost before the run. What a thread has really done
//! depends on what it remembers, and so on how many threads there are.

use crate::figures::Simulation;

/// The standard error that is wanted of each seat's share.
const SEAT_ERROR: f64 = 0.005;
/// The same for the mean turns and minutes, as a share of them.
pub(super) const MEAN_ERROR: f64 = 0.01;
/// With fewer games, a rare outcome may not have shown yet in the errors.
const FEWEST_GAMES: u64 = 1000;
/// Hardly any run needs more.
pub(super) const PLENTY_OF_GAMES: u64 = 100_000;

pub(super) struct Enough {
    /// How many the work pays for.
    pub rolls: f64,
    pub mean_error: f64,
}

impl Enough {
    /// How many games the work pays for, if they are like these.
    pub fn affordable(&self, games: u64, rolls: u64) -> u64 {
        (self.rolls * games as f64 / rolls.max(1) as f64) as u64
    }

    /// The games to begin with: enough to have an error, and few enough to leave work for more if the sample misled.
    /// Then a guess at all of them: two even seats need 10,000.
    pub fn first_and_likely(affordable: u64) -> (u64, u64) {
        ((affordable / 8).clamp(2, FEWEST_GAMES), affordable.clamp(2, 10_000))
    }

    /// How many games there should be in all; `None` if these will do.
    pub fn after(&self, so_far: &Simulation) -> Option<u64> {
        let seats = so_far.win_std_error.iter().map(|error| error / SEAT_ERROR);
        let means = [(so_far.turns.mean, so_far.turns.std_error), (so_far.minutes.mean, so_far.minutes.std_error)];
        let means = means.into_iter().filter_map(|(mean, error)| Some(error? / mean? / self.mean_error));
        let excess = seats.chain(means).fold(0.0, f64::max);
        // An error falls with the root of the games.
        let needed = ((so_far.games as f64 * excess * excess).ceil() as u64).max(FEWEST_GAMES);
        Some(needed.min(self.affordable(so_far.games, so_far.total_rolls))).filter(|&games| games > so_far.games)
    }
}
