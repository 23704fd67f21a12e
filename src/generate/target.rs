//! The length that is asked for, and how a whole table's game is brought to it.
//!
//! Only a lone player's game is quick enough to solve at every step. So that is tuned, to the length that would be
//! right if the table's changed in proportion; then the table is measured, and so on.

use std::cell::Cell;
use std::sync::Arc;

use crate::error::Error;
use crate::explore::Monitor;
use crate::figures::Pace;
use crate::ir::Rules;
use crate::measure::{Budget, MeasureOptions, Measures, Method, Plan, measure};

/// While a length is sought, a table with more states is simulated, which is then quicker.
const MOST_STATES: usize = 100_000;
/// A simulated length must be known much better than it is promised.
const MEAN_ERROR: f64 = 0.002;

/// A mean.
#[derive(Clone, Copy, Debug)]
pub(crate) enum WantedLength {
    Turns(f64),
    Minutes(f64),
}

impl WantedLength {
    pub fn value(self) -> f64 {
        let (WantedLength::Turns(mean) | WantedLength::Minutes(mean)) = self;
        mean
    }

    pub fn unit(self) -> &'static str {
        if let WantedLength::Turns(_) = self { "turns" } else { "minutes" }
    }

    pub fn is_possible(self) -> bool {
        (if let WantedLength::Turns(_) = self { 1.0 } else { 1e-9 }..=1e9).contains(&self.value())
    }

    /// The same figure of a game; `None` if it may never end.
    pub fn of(self, game: &Measures) -> Option<f64> {
        Some(if let WantedLength::Turns(_) = self { game.length()? } else { game.time()? }.value)
    }
}

/// Measures the games of one table.
pub(super) struct TableMeasurer {
    players: usize,
    pace: Pace,
    budget: Budget,
    /// Once one board has been too large to work out, the next will be too.
    method: Cell<Method>,
}

impl TableMeasurer {
    pub fn new(players: usize, pace: Pace, length: Option<WantedLength>) -> TableMeasurer {
        let mut budget = Budget::default();
        if length.is_some() {
            let states = if players > 1 { MOST_STATES } else { budget.states };
            budget = Budget { states, work: 4 * budget.work, mean_error: Some(MEAN_ERROR), ..budget };
        }
        TableMeasurer { players, pace, budget, method: Cell::new(Method::SolveOrSimulate) }
    }

    /// `None` if a roll can meet a fault.
    pub fn measure(&self, rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Option<Measures>, Error> {
        let options = MeasureOptions { pace: self.pace, budget: self.budget, summary: true, ..Default::default() };
        let plan = Plan { method: self.method.get(), ..Plan::new(&options, self.players) };
        let measures = match measure(rules, plan, monitor) {
            Err(Error::Rules(_)) => return Ok(None),
            figures => Measures::from(figures?),
        };
        self.method.set(if measures.simulated { Method::Simulate } else { plan.method });
        Ok(Some(measures))
    }
}
