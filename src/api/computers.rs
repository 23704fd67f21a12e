//! What the built-in strategies have worked out, shared by all games with the same rules and as many players.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use super::{Deadline, limits, lock};
use crate::ir::Rules;
use crate::play::Table;
use crate::{Computer, Error, Skill};

/// Only the latest are kept, which bounds their memory. One that was dropped is worked out the same way again.
#[derive(Default)]
pub(super) struct ComputerPool(Mutex<VecDeque<Arc<Entry>>>);

struct Entry {
    rules: Weak<Rules>,
    players: usize,
    skill: Skill,
    /// Locked while it is worked out, so that this is done once.
    computer: Mutex<Option<Computer>>,
}

impl ComputerPool {
    pub fn get(&self, table: &Table, skill: Skill, deadline: &Deadline) -> Result<Computer, Error> {
        let entry = self.entry(table, skill);
        let mut kept = lock(&entry.computer);
        let computer = kept.take().map_or_else(|| Computer::new(table, skill, Some(limits::STATES), deadline), Ok)?;
        Ok(kept.insert(computer).clone())
    }

    fn entry(&self, table: &Table, skill: Skill) -> Arc<Entry> {
        let (rules, players, mut entries) = (Arc::downgrade(table.rules()), table.names().len(), lock(&self.0));
        let is_wanted =
            |entry: &Arc<Entry>| entry.rules.ptr_eq(&rules) && (entry.players, entry.skill) == (players, skill);
        let found = entries.iter().position(is_wanted).and_then(|index| entries.remove(index));
        let entry = found.unwrap_or_else(|| Arc::new(Entry { rules, players, skill, computer: Mutex::default() }));
        entries.push_front(entry.clone());
        entries.truncate(limits::COMPUTERS);
        entry
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn tables_of_one_game_share_a_computer_until_it_is_the_longest_unused() {
        let (pool, game) = (ComputerPool::default(), Game::parse("board 10").unwrap());
        let entry = |players, skill| pool.entry(&game.table(game.player_names(players).unwrap()).unwrap(), skill);
        let (first, second) = (entry(1, Skill::Strong), entry(1, Skill::Greedy));
        assert!(!Arc::ptr_eq(&first, &second));
        for players in 2..=limits::COMPUTERS {
            assert!(Arc::ptr_eq(&first, &entry(1, Skill::Strong)));
            entry(players, Skill::Strong);
        }
        assert!(!Arc::ptr_eq(&second, &entry(1, Skill::Greedy)));
    }
}
