//! Best play, kept so that it can be looked up at a table.

use crate::analysis::best::{Arena, Values, place_of_end, place_of_state};
use crate::analysis::steering::Manner;
use crate::engine::{Engine, Seat, State};
use crate::error::Error;
use crate::explore::{Budget, Glimpse, StateSet, Walk, Worth};

pub(super) struct Playbook {
    pub states: StateSet,
    pub values: Values,
}

impl Playbook {
    /// The seats that have a manner are taken to keep to it.
    pub fn solve(engine: Engine, manners: &[Option<Manner>], budget: Budget) -> Result<Playbook, Error> {
        let mut walk = Walk::new(engine, budget).ignoring_impossible_answers();
        let values = Values::solve(&Arena::explore(&mut walk, manners)?, budget)?;
        Ok(Playbook { states: walk.into_states(), values })
    }

    /// `None` for a state that luck and choices alone never lead to.
    #[inline]
    pub fn worth_of(&self, mover: Seat, state: &State) -> Option<Worth> {
        Some(self.values.worth(mover, place_of_state(self.states.find(state)?), 0))
    }

    #[inline]
    pub fn appraise(&self, mover: Seat, glimpse: &Glimpse) -> Option<Worth> {
        let rolled = glimpse.rolled?;
        let place = match rolled.ending {
            Some(_) => place_of_end(&rolled.winners),
            None => place_of_state(self.states.find(glimpse.state)?),
        };
        Some(self.values.worth(mover, place, rolled.turns))
    }
}
