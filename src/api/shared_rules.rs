//! Compiled rules, shared by all live games that were made from the same text.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};

use super::limits::{self, Reservation};
use super::{Deadline, Refusal, lock};
use crate::diagnostic::count;
use crate::ir::Rules;
use crate::source::KeptFiles;
use crate::{Error, Game};

pub(crate) struct SharedRules {
    pub game: Game,
    /// The numbers of players for which a quick check has found no error.
    sound_tables: Mutex<Vec<usize>>,
    /// How many more quick rolls it takes to forget the last slow one.
    distrust: AtomicU32,
    _memory: Reservation,
}

impl SharedRules {
    /// Refuses what so many cannot play by chance.
    pub fn check(&self, players: usize, deadline: &Deadline) -> Result<(), Refusal> {
        if !lock(&self.sound_tables).contains(&players) {
            self.game.vet(players, deadline)?;
            // A check that was stopped has proved nothing.
            deadline.check()?;
            lock(&self.sound_tables).push(players);
        }
        Ok(())
    }

    /// Refuses so many players that how they stand could not be told in one answer.
    pub fn check_size_for(&self, players: usize) -> Result<(), Refusal> {
        const NUMBER_AND_SIGNS: usize = 24;
        let rules = &self.game.rules;
        let counters: usize = rules.counters.iter().map(|counter| counter.name.len() + NUMBER_AND_SIGNS).sum();
        let hold = rules.tables.holds.iter().map(|hold| rules.pattern(hold.0).to_string().len()).max().unwrap_or(0);
        if players.saturating_mul(counters + hold) <= limits::PLAYERS_BYTES {
            return Ok(());
        }
        Err(Refusal::too_much_work(format!(
            "the counters and holds of {} could take more than {} MiB in each answer; seat fewer, or shorten them",
            count(players, "player"),
            limits::PLAYERS_BYTES >> 20
        )))
    }

    /// Nearly all rolls take less time than handing them to another thread would, but rules can loop for millions of steps.
    pub fn has_slow_rolls(&self) -> bool {
        self.distrust.load(Relaxed) > 0
    }

    pub fn note_roll(&self, was_slow: bool) {
        const ROLLS_TO_FORGET: u32 = 1000;
        if was_slow {
            self.distrust.store(ROLLS_TO_FORGET, Relaxed);
        } else {
            let _ = self.distrust.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        }
    }
}

/// The name and text of each file that decides what the rules are, their spreadsheets, and the version of the files on
/// the disk that they may name.
type Texts = (Vec<(String, String)>, KeptFiles, u64);

#[derive(Default)]
pub(super) struct RulesCache(Mutex<HashMap<Texts, Weak<SharedRules>>>);

impl RulesCache {
    /// The rules that `compile` makes of these texts. It is called only if no live game has them.
    pub fn get(&self, key: Texts, compile: &dyn Fn() -> Result<Game, Error>) -> Result<Arc<SharedRules>, Refusal> {
        if let Some(shared) = lock(&self.0).get(&key).and_then(Weak::upgrade) {
            return Ok(shared);
        }
        let game = compile()?;
        let mut cached = lock(&self.0);
        // Another request may have compiled the same text meanwhile.
        if let Some(shared) = cached.get(&key).and_then(Weak::upgrade) {
            return Ok(shared);
        }
        let _memory = Reservation::new(size_of_rules(&game.rules))?;
        let shared =
            Arc::new(SharedRules { game, sound_tables: Mutex::default(), distrust: AtomicU32::new(0), _memory });
        cached.retain(|_, shared| shared.strong_count() > 0);
        cached.insert(key, Arc::downgrade(&shared));
        Ok(shared)
    }
}

/// A generous guess in bytes. Text grows into trees, there are tables by cell, and a `step` lists its cells one by one.
fn size_of_rules(rules: &Rules) -> usize {
    let texts = || rules.sources.files().map(|file| rules.sources.get(file));
    let text: usize = texts().map(|file| file.name().len() + file.text().len()).sum();
    let steps: usize = texts().map(|file| file.text().to_ascii_lowercase().matches("step").count()).sum();
    let pictures: usize = rules.files.pictures.iter().map(|picture| picture.bytes.len()).sum();
    4096 + 32 * text + pictures + rules.features.len() * (16 + 4 * steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_text_is_compiled_once_and_forgotten_with_its_last_game() {
        let cache = RulesCache::default();
        let get = |text: &str| {
            cache.get((vec![("rules.snl".into(), text.into())], Default::default(), 0), &|| Game::parse(text)).unwrap()
        };
        let first = get("board 10");
        assert!(Arc::ptr_eq(&first, &get("board 10")));
        assert!(!Arc::ptr_eq(&first, &get("board 11")));
        drop(first);
        get("board 12");
        assert_eq!(lock(&cache.0).len(), 1);
    }
}
