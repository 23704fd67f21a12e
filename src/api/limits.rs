//! What one server or worker takes on. docs/http.md states the same numbers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Refusal;

/// As much as a rule file may have, since a text can hold pictures.
pub(crate) const BODY_BYTES: usize = 32 << 20;
pub(crate) const LIVE_GAMES: usize = 50_000;
/// For the rules and tables of all live games, by estimate.
pub(crate) const MEMORY_BYTES: usize = 512 << 20;
pub(crate) const ROLLS_IN_A_GAME: u64 = 1_000_000;
/// Answers and choices together.
pub(crate) const REPLIES_IN_A_GAME: usize = 100_000;
/// How long one request may compute. Past it the request is refused; no answer depends on it.
pub(crate) const WORK_SECONDS: u64 = 20;
/// How many requests may wait for a place in one queue.
pub(crate) const WAITING: usize = 256;
/// Past this, a game is simulated and not solved, and `best` is refused.
pub(crate) const STATES: usize = 250_000;
/// How many strategies are kept as they were worked out.
pub(crate) const COMPUTERS: usize = 16;
/// How many rules an impact lists.
pub(crate) const RULES_MEASURED: usize = 200;
/// How many of the games that are under way are listed.
pub(crate) const GAMES_LISTED: usize = 200;
/// A choice with more options is not tried out.
pub(crate) const LANDINGS: usize = 26;
pub(crate) const COMPLETIONS: usize = 1000;
pub(crate) const DIAGNOSTICS: usize = 200;
pub(crate) const TRANSCRIPT_ROLLS: u64 = 500;
/// The events in one answer. Only rules that loop many times in a roll come near it.
pub(crate) const EVENTS: usize = 10_000;
/// For the events, the options or the diagnostics of one answer, as JSON.
pub(crate) const LIST_BYTES: usize = 2 << 20;
/// For the players of one game, who are in every answer about it, each with the name of every counter.
pub(crate) const PLAYERS_BYTES: usize = 16 << 20;
/// For the name of a text, which each place in a diagnostic repeats. No path on Linux is longer.
pub(crate) const NAME_BYTES: usize = 4096;

/// The bytes that live games hold.
static RESERVED: AtomicUsize = AtomicUsize::new(0);

/// Bytes that count against [`MEMORY_BYTES`] until this is dropped.
pub(crate) struct Reservation(usize);

impl Reservation {
    pub fn new(bytes: usize) -> Result<Reservation, Refusal> {
        let add = |used: usize| used.checked_add(bytes).filter(|&used| used <= MEMORY_BYTES);
        match RESERVED.fetch_update(Relaxed, Relaxed, add) {
            Ok(_) => Ok(Reservation(bytes)),
            Err(_) => Err(Refusal::full(format!(
                "with this game, the live games would hold more than {} MiB; delete some, or use smaller rules",
                MEMORY_BYTES >> 20
            ))),
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        RESERVED.fetch_sub(self.0, Relaxed);
    }
}
