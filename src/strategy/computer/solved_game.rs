//! Best play, kept so that it can be looked up at a table.

use std::sync::Arc;

use crate::engine::{Seat, State};
use crate::error::Error;
use crate::explore::{Budget, RollResult, StateSet, Worth, walk_for_table};
use crate::ir::Rules;
use crate::strategy::best::{GameGraph, SeatedState, Values};
use crate::strategy::chooser::Preference;

pub(super) struct SolvedGame {
    pub states: StateSet,
    pub values: Values,
}

impl SolvedGame {
    /// The seats that have a preference are taken to keep to it.
    pub fn solve(rules: &Arc<Rules>, preferences: &[Option<Preference>], budget: Budget) -> Result<SolvedGame, Error> {
        let mut walk = walk_for_table(rules, preferences.len(), preferences.iter().all(Option::is_none), budget)?;
        let values = Values::solve(&GameGraph::explore(&mut walk, preferences)?, budget)?;
        Ok(SolvedGame { states: walk.into_states(), values })
    }

    /// `None` for a state that luck and choices alone never lead to.
    #[inline]
    pub fn worth_of(&self, mover: Seat, state: &State) -> Option<Worth> {
        Some(self.values.worth(mover, self.find(state)?, 0))
    }

    #[inline]
    fn find(&self, state: &State) -> Option<SeatedState> {
        Some(SeatedState::of_state(self.states.find(state)?, self.states.turns(state)))
    }

    #[inline]
    pub fn score(&self, mover: Seat, outcome: &RollResult) -> Option<Worth> {
        let rolled = outcome.rolled?;
        let to = match rolled.ending {
            Some(_) => SeatedState::of_end(&rolled.winners),
            None => self.find(outcome.state)?,
        };
        Some(self.values.worth(mover, to, rolled.turns))
    }
}
