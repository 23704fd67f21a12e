//! Best play, kept so that it can be looked up at a table.

use std::sync::Arc;

use crate::engine::{Seat, State};
use crate::error::Error;
use crate::explore::{Budget, Glimpse, StateSet, Worth, walk_for_table};
use crate::ir::Rules;
use crate::strategy::best::{Arena, Aspect, Values};
use crate::strategy::steering::Manner;

pub(super) struct Playbook {
    pub states: StateSet,
    pub values: Values,
}

impl Playbook {
    /// The seats that have a manner are taken to keep to it.
    pub fn solve(rules: &Arc<Rules>, manners: &[Option<Manner>], budget: Budget) -> Result<Playbook, Error> {
        let mut walk = walk_for_table(rules, manners.len(), manners.iter().all(Option::is_none), budget)?;
        let values = Values::solve(&Arena::explore(&mut walk, manners)?, budget)?;
        Ok(Playbook { states: walk.into_states(), values })
    }

    /// `None` for a state that luck and choices alone never lead to.
    #[inline]
    pub fn worth_of(&self, mover: Seat, state: &State) -> Option<Worth> {
        Some(self.values.worth(mover, self.aspect_of(state)?, 0))
    }

    #[inline]
    fn aspect_of(&self, state: &State) -> Option<Aspect> {
        Some(Aspect::of_state(self.states.find(state)?, self.states.turns(state)))
    }

    #[inline]
    pub fn appraise(&self, mover: Seat, glimpse: &Glimpse) -> Option<Worth> {
        let rolled = glimpse.rolled?;
        let to = match rolled.ending {
            Some(_) => Aspect::of_end(&rolled.winners),
            None => self.aspect_of(glimpse.state)?,
        };
        Some(self.values.worth(mover, to, rolled.turns))
    }
}
