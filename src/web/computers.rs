//! What the built-in strategies have worked out, shared by all games with the same rules and as many players.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use super::work::Watch;
use super::{limits, lock};
use crate::ir::Rules;
use crate::play::Table;
use crate::{Computer, Error, Skill};

/// Only the latest are kept, which bounds their memory. One that was dropped is worked out the same way again.
#[derive(Default)]
pub(super) struct ComputerPool(Mutex<VecDeque<Arc<Berth>>>);

struct Berth {
    rules: Weak<Rules>,
    players: usize,
    skill: Skill,
    /// Locked while it is worked out, so that this is done once.
    computer: Mutex<Option<Computer>>,
}

impl ComputerPool {
    pub fn get(&self, table: &Table, skill: Skill, watch: &Watch) -> Result<Computer, Error> {
        let berth = self.berth(table, skill);
        let mut kept = lock(&berth.computer);
        let computer = kept.take().map_or_else(|| table.computer_within(skill, limits::STATES, watch), Ok)?;
        Ok(kept.insert(computer).clone())
    }

    fn berth(&self, table: &Table, skill: Skill) -> Arc<Berth> {
        let (rules, players, mut berths) = (Arc::downgrade(table.rules()), table.names().len(), lock(&self.0));
        let is_wanted =
            |berth: &Arc<Berth>| berth.rules.ptr_eq(&rules) && (berth.players, berth.skill) == (players, skill);
        let found = berths.iter().position(is_wanted).and_then(|index| berths.remove(index));
        let berth = found.unwrap_or_else(|| Arc::new(Berth { rules, players, skill, computer: Mutex::default() }));
        berths.push_front(berth.clone());
        berths.truncate(limits::COMPUTERS);
        berth
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Game;

    #[test]
    fn tables_of_one_game_share_a_computer_until_it_is_the_longest_unused() {
        let (pool, game) = (ComputerPool::default(), Game::parse("board 10").unwrap());
        let berth = |players, skill| pool.berth(&game.table(game.player_names(players).unwrap()).unwrap(), skill);
        let (first, second) = (berth(1, Skill::Strong), berth(1, Skill::Greedy));
        assert!(!Arc::ptr_eq(&first, &second));
        for players in 2..=limits::COMPUTERS {
            assert!(Arc::ptr_eq(&first, &berth(1, Skill::Strong)));
            berth(players, Skill::Strong);
        }
        assert!(!Arc::ptr_eq(&second, &berth(1, Skill::Greedy)));
    }
}
