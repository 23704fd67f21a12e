//! Looks for rolls that tell two games apart: with one player for all, at the whole table, and then at random.

use std::sync::Arc;

use super::Parting;
use super::pair::{Difference, Pair, Stop, led_by};
use super::replies::Finer;
use super::trials::try_games;
use super::walk::walk;
use crate::check::{LONG_WALK, TRIAL_WORK, is_hopeless};
use crate::engine::{Engine, Seat};
use crate::error::Error;
use crate::explore::{Budget, Monitor, Overrun, Shortcut};
use crate::ir::{Rules, Throws, Trait};
use crate::script::Script;

pub(super) enum Found {
    Alike,
    /// On so many random games.
    Tried(u64),
    Apart(Box<Parting>),
}

struct Search<'b> {
    games: [Arc<Rules>; 2],
    players: usize,
    tells_faces: bool,
    /// What is left for walks, and for random games.
    walking: Budget<'b>,
    trying: Budget<'b>,
}

pub(super) fn search(games: [&Arc<Rules>; 2], players: usize, monitor: &dyn Monitor) -> Result<Found, Error> {
    let (work, states) = LONG_WALK;
    search_within(games, players, Budget { work, states, monitor }, TRIAL_WORK)
}

fn search_within(games: [&Arc<Rules>; 2], players: usize, walking: Budget, trial_work: u64) -> Result<Found, Error> {
    let reads_faces =
        |game: &&Arc<Rules>| game.traits.faces_read != 0 || game.traits.throws_sought != Throws::default();
    let (tells_faces, trying) = (games.iter().any(reads_faces), Budget { work: trial_work, ..walking });
    let mut search = Search { games: games.map(Arc::clone), players, tells_faces, walking, trying };
    // Each time round, more is told apart; and the budgets are not renewed.
    loop {
        match search.decide() {
            Ok(found) => return Ok(found),
            Err(Stop::Overrun(Overrun::Cancelled)) => return Err(Error::Cancelled),
            Err(Stop::Overrun(_)) => return Ok(Found::Tried(0)),
            Err(Stop::TooCoarse(_, Finer::Faces)) => search.tells_faces = true,
            Err(Stop::TooCoarse(lead, Finer::Cards(decks))) => {
                for (game, deck) in search.games.iter_mut().zip(led_by(lead, decks)) {
                    deck.into_iter().for_each(|deck| *game = game.telling_cards_apart(deck));
                }
            }
        }
    }
}

impl Search<'_> {
    fn decide(&mut self) -> Result<Found, Stop> {
        let (players, reads_seat) = (self.players, self.games.iter().any(|game| game.traits.has(Trait::ReadsSeat)));
        let is_hopeless = self.games.iter().any(|game| is_hopeless(game, players));
        let (mut guide, mut is_outgrown) = (None, is_hopeless);
        if self.are_apart() {
            let mut walked = (None, true);
            for seat in (0..if reads_seat { players as u32 } else { 1 }).map(Seat) {
                if let (None, true) = walked {
                    walked = self.walk(self.games.each_ref().map(|game| Engine::alone(game, seat)), is_hopeless)?;
                }
            }
            (guide, is_outgrown) = match walked {
                (None, true) => return Ok(Found::Alike),
                (found, is_complete) => (found.filter(|_| !reads_seat), !is_complete),
            };
        }
        let engines = self.games.each_ref().map(|game| Engine::new(game, players));
        let walked = match self.walk(engines.clone(), is_outgrown)? {
            (found, true) => return Ok(found.map_or(Found::Alike, |found| self.apart(found, true))),
            (found, false) => found,
        };
        let mut pair = Pair::new(engines, true, self.trying);
        let tried = try_games(&mut pair, guide.as_ref());
        self.trying = pair.budget;
        let (tried, games) = tried?;
        let plainest = walked.into_iter().chain(tried).min_by_key(|found| found.evidence);
        Ok(plainest.map_or(Found::Tried(games), |found| self.apart(found, false)))
    }

    /// Players who cannot affect each other play alike together if each does alone, and the game ends by the same rule.
    fn are_apart(&self) -> bool {
        let is_apart = |game: &Arc<Rules>| {
            Shortcut::OneAtATime.carries(game, self.players) && game.counters.iter().all(|counter| !counter.shared)
        };
        self.games.iter().all(is_apart) && self.games[0].settings.finish == self.games[1].settings.finish
    }

    /// A walk that cannot get to its end is still worth a little, since a difference may lie near the start.
    fn walk(&mut self, engines: [Engine; 2], is_hopeless: bool) -> Result<(Option<Difference>, bool), Stop> {
        let counts_turns = engines[0].state().players() < self.players;
        let work = self.walking.work / if is_hopeless { 16 } else { 2 };
        let mut pair = Pair::new(engines, self.tells_faces, Budget { work, ..self.walking });
        pair.counts_turns = counts_turns;
        let walked = walk(&mut pair);
        self.walking.work -= work - pair.budget.work;
        walked
    }

    fn apart(&self, Difference { then, owner, rolls, scripts, .. }: Difference, is_walked: bool) -> Found {
        let witness = crate::fault::witness(&self.games[owner], self.players, Script::joining(scripts));
        Found::Apart(Box::new(Parting { witness, rolls, is_fewest: is_walked || rolls == 1, then }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::Unwatched;
    use crate::properties::programs::rules;

    /// With so little work that no table of several is walked to its end.
    fn briefly(base: &str, added: &str, players: usize) -> Found {
        let games = [rules(base), rules(&format!("{base}; {added}"))];
        search_within(games.each_ref(), players, Budget { work: 400_000, states: 10_000, monitor: &Unwatched }, 100_000)
            .unwrap()
    }

    #[test]
    fn play_finds_what_a_walk_does_not_reach_and_proves_nothing() {
        let base = "board 40; pieces 2; collision send home";
        assert!(matches!(briefly(base, "cell 38: back 1", 2), Found::Apart(found) if !found.is_fewest));
        assert!(matches!(briefly(base, "cell 38 {}", 2), Found::Tried(1..)));
    }

    #[test]
    fn a_table_is_led_to_what_a_lone_player_meets() {
        let lock = "board 90; counter run 0..9; on roll: if roll == 1 { run += 1 } else { run = 0 }";
        let Found::Apart(found) = briefly(lock, "cell 9: if run == 9 { back 1 }", 4) else { panic!("not found") };
        assert_eq!((found.rolls, &*found.then[1]), (33, "seat 1 is on 8"));
    }
}
