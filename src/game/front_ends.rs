//! What the commands, the server and the editor need of a `Game` besides its public methods. Long work is watched.

use super::Game;
use crate::analysis::{
    self, Analysis, AnalysisOptions, Computer, MOST_SOLVED_PLAYERS, Simulation, SimulationOptions, Skill, Solution,
};
pub(crate) use crate::analysis::{Decision, Guide, Rated, Situation};
pub(crate) use crate::check::Effort;
use crate::check::{self, Verdict};
use crate::compile::amended;
pub(crate) use crate::compile::{BUILT_IN, Input, built_in};
use crate::error::Error;
pub(crate) use crate::explore::Monitor;
use crate::ir::{Cell, Trait};
use crate::play::{Table, check_player_count};
use crate::source::Loader;

/// Length and fairness, by the best method that the game's size allows.
#[derive(serde::Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub(crate) enum Figures {
    MarkovChain(Analysis),
    Simulation(Simulation),
}

impl Game {
    /// Everything that is wrong with some rules, and their game if they compile.
    pub(crate) fn inspect(
        input: Input,
        loader: &dyn Loader,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> (Verdict, Option<Game>) {
        match Game::open_or_explain(input, loader) {
            Ok(game) => (check::check(&game.rules, &game.lints, effort, monitor, amended), Some(game)),
            Err(faults) => (Verdict::of(*faults), None),
        }
    }

    /// As [`Game::check`], for this many players, even if the rules do not seat them.
    pub(crate) fn check_for(&self, players: usize, monitor: &dyn Monitor) -> Verdict {
        check::check_tables(&self.rules, &self.lints, players..=players, Effort::Full, monitor, amended)
    }

    /// What exploring adds to the diagnostics of compiling.
    #[cfg(feature = "lsp")]
    pub(crate) fn faults_in_play(&self, effort: Effort, monitor: &dyn Monitor) -> Verdict {
        check::check(&self.rules, &[], effort, monitor, amended)
    }

    /// Refuses a game that is to be played by chance, if a quick check finds an error.
    pub(crate) fn vet(&self, monitor: &dyn Monitor) -> Result<(), Error> {
        let found = check::check(&self.rules, &self.lints, Effort::Quick, monitor, amended).diagnostics;
        if found.has_errors() { Err(found.without_warnings().into()) } else { Ok(()) }
    }

    pub(crate) fn fewest_players(&self) -> usize {
        *self.rules.settings.players.start()
    }

    /// A number of players, if a lone player's game leaves out some of what the rules are about.
    pub(crate) fn company(&self) -> Option<usize> {
        let (traits, settings) = (&self.rules.traits, &self.rules.settings);
        let is_social = traits.company_matters() || traits.has(Trait::PlaysForPlaces) || settings.names.len() > 1;
        Some(settings.names.len().max(2)).filter(|players| is_social && settings.players.contains(players))
    }

    /// Refuses a number of players that the rules do not allow.
    pub(crate) fn seats(&self, players: usize) -> Result<(), Error> {
        check_player_count(&self.rules, players)
    }

    /// The names of this many players who did not give their own.
    pub(crate) fn player_names(&self, players: usize) -> Result<Vec<String>, Error> {
        self.seats(players).map(|()| self.rules.settings.player_names(players))
    }

    pub(crate) fn solution(&self, monitor: &dyn Monitor) -> Result<Option<Solution>, Error> {
        analysis::solve(&self.rules, monitor)
    }

    pub(crate) fn analysis(&self, options: &AnalysisOptions, monitor: &dyn Monitor) -> Result<Analysis, Error> {
        analysis::analyze(&self.rules, options, monitor)
    }

    pub(crate) fn simulation(&self, options: &SimulationOptions, monitor: &dyn Monitor) -> Result<Simulation, Error> {
        analysis::simulate(&self.rules, options, monitor)
    }

    /// How to play best; from these cells only, if they are given, the mover's first.
    pub(crate) fn guide(
        &self,
        players: usize,
        at: Option<&[Vec<Cell>]>,
        max_states: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<Guide, Error> {
        analysis::guide(&self.rules, players, at, max_states, monitor)
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.rules.traits.has(Trait::Chooses)
    }

    /// Whether analysis is defined for these skills, or by default, however large the game.
    pub(crate) fn can_analyze(&self, players: usize, skills: &[Skill]) -> bool {
        let is_solved = skills.is_empty() || skills.contains(&Skill::Best);
        !self.has_choices() || !skills.contains(&Skill::Strong) && (players <= MOST_SOLVED_PLAYERS || !is_solved)
    }

    /// Analyses the game; if that cannot be done, simulates it for the same players and skills.
    pub(crate) fn measure(
        &self,
        options: &AnalysisOptions,
        otherwise: &SimulationOptions,
        monitor: &dyn Monitor,
    ) -> Result<Figures, Error> {
        if self.can_analyze(options.players.unwrap_or(self.fewest_players()), &options.skills) {
            match self.analysis(options, monitor) {
                Err(Error::TooLarge(_)) if !(self.has_choices() && options.skills.contains(&Skill::Best)) => {}
                analysed => return analysed.map(Figures::MarkovChain),
            }
        }
        let (players, skills) = (options.players, options.skills.clone());
        self.simulation(&SimulationOptions { players, skills, ..*otherwise }, monitor).map(Figures::Simulation)
    }

    /// For each cell from 0 to the last, how often a lone player lands there while the game can still end.
    pub(crate) fn landings(&self, monitor: &dyn Monitor) -> Result<Vec<f64>, Error> {
        analysis::visits(&self.rules, monitor)
    }
}

impl Table {
    /// `max_states` is for [`Skill::Best`].
    pub(crate) fn watched_computer(
        &self,
        skill: Skill,
        max_states: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<Computer, Error> {
        Computer::new(self, skill, max_states, monitor)
    }
}
