//! Long work, with a [`Monitor`] that hears of its progress and can stop it.

use std::sync::atomic::{AtomicBool, Ordering};

use super::Game;
use crate::check::{self, Effort, Verdict};
use crate::error::Error;
use crate::exact::{self, AnalysisOptions, ChainFormat, MarkovChain, Solution};
use crate::explore::Monitor;
use crate::figures::{Analysis, Simulation};
use crate::play::Table;
use crate::simulate::{SimulationOptions, simulate};
use crate::strategy::{Computer, Skill};

impl Game {
    /// As [`Game::check`].
    ///
    /// # Errors
    /// If `monitor` stops it.
    pub fn check_watched(&self, monitor: &dyn Monitor) -> Result<Verdict, Error> {
        // A check that is stopped goes on to report what it has, which would pass for a game that is too large.
        let is_stopped = AtomicBool::new(false);
        let latched = |task, done, total| {
            let goes_on = !is_stopped.load(Ordering::Relaxed) && monitor.keep_going(task, done, total);
            is_stopped.fetch_or(!goes_on, Ordering::Relaxed);
            goes_on
        };
        let verdict = check::check(&self.rules, &self.lints, Effort::Full, &latched);
        if is_stopped.into_inner() { Err(Error::Cancelled) } else { Ok(verdict) }
    }

    /// As [`Game::solve`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn solve_watched(&self, monitor: &dyn Monitor) -> Result<Option<Solution>, Error> {
        exact::solve(&self.rules, monitor)
    }

    /// As [`Game::analyze`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn analyze_watched(&self, options: &AnalysisOptions, monitor: &dyn Monitor) -> Result<Analysis, Error> {
        exact::analyze(&self.rules, options, monitor)
    }

    /// As [`Game::chain`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn chain_watched<'m>(
        &self,
        options: &AnalysisOptions,
        format: ChainFormat,
        monitor: &'m dyn Monitor,
    ) -> Result<MarkovChain<'m>, Error> {
        MarkovChain::new(&self.rules, options, format, monitor)
    }

    /// As [`Game::simulate`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn simulate_watched(&self, options: &SimulationOptions, monitor: &dyn Monitor) -> Result<Simulation, Error> {
        simulate(&self.rules, options, monitor)
    }
}

impl Table {
    /// As [`Table::computer`].
    ///
    /// # Errors
    /// As that, or if `monitor` stops it.
    pub fn computer_watched(&self, skill: Skill, monitor: &dyn Monitor) -> Result<Computer, Error> {
        Computer::new(self, skill, None, monitor)
    }
}
