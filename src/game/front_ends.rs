//! What the commands, the server and the editor need of a `Game` besides its public methods. Long work is watched.

use super::Game;
pub(crate) use super::designed::compare_named;
pub(crate) use crate::check::Effort;
pub(crate) use crate::compile::{BUILT_IN, Input, built_in};
pub(crate) use crate::coverage::{Rule, Suggestions, Untested, WhyUntested};
pub(crate) use crate::diff::diff as diff_named;
use crate::error::Error;
pub(crate) use crate::exact::guide::{Decision, Guide, RatedOption, Situation};
use crate::exact::{self, guide};
pub(crate) use crate::explore::Monitor;
pub(crate) use crate::figures::Pace;
use crate::ir::{Cell, Trait};
pub(crate) use crate::measure::{Budget, Estimate};
use crate::measure::{MeasureOptions, Measures};
pub(crate) use crate::play::tests_in_file::TestResult;
use crate::play::{check_player_count, players_or_default};
#[cfg(feature = "web")]
pub(crate) use crate::simulate::cores;
use crate::source::{KeptFile, KeptFiles, Loader};
use crate::strategy::Skill;

impl Game {
    /// The snapshots of its tests as they are now, for running those later.
    pub(crate) fn read_snapshots(&self, loader: &dyn Loader) -> KeptFiles {
        let from = self.rules.texts[self.rules.main].name();
        let read = self.rules.tests.iter().filter(|test| test.has_snapshot()).filter_map(|test| {
            let path = crate::play::snapshot::path_for(&self.rules, test, loader)?;
            let file = loader.load(from, &path).ok()?;
            Some(KeptFile {
                from: from.into(),
                path,
                name: file.name().into(),
                text: file.text().into(),
                ..KeptFile::default()
            })
        });
        read.collect()
    }

    /// The game that its file extends, if there is one.
    pub(crate) fn base(&self, loader: &dyn Loader) -> Option<Result<Game, Error>> {
        let (base, below) = self.rules.texts[self.rules.main + 1..].split_first()?;
        Some(Game::open(Input::frozen(base.clone(), below.to_vec(), &self.rules.files), loader))
    }

    pub(crate) fn fewest_players(&self) -> usize {
        *self.rules.settings.players.start()
    }

    /// How many play a game that is measured.
    pub(crate) fn players_or_default(&self, players: Option<usize>) -> Result<usize, Error> {
        players_or_default(&self.rules, players)
    }

    /// Whether the rules concern other players, or name them.
    pub(crate) fn is_about_company(&self) -> bool {
        let traits = &self.rules.traits;
        traits.company_matters() || traits.has(Trait::PlaysForPlaces) || !self.rules.settings.names.is_empty()
    }

    /// Refuses a number of players that the rules do not allow.
    pub(crate) fn seats(&self, players: usize) -> Result<(), Error> {
        check_player_count(&self.rules, players)
    }

    /// The names of this many players who did not give their own.
    pub(crate) fn player_names(&self, players: usize) -> Result<Vec<String>, Error> {
        self.seats(players).map(|()| self.rules.settings.player_names(players))
    }

    /// Tests for the rules that are still untested.
    pub(crate) fn suggest_tests(&self, untested: Untested, monitor: &dyn Monitor) -> Result<Suggestions, Error> {
        crate::coverage::suggest(&self.rules, untested, monitor)
    }

    /// How to play best; from these cells only, if they are given, the mover's first.
    pub(crate) fn guide(
        &self,
        players: usize,
        at: Option<&[Vec<Cell>]>,
        max_states: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<Guide, Error> {
        guide::guide(&self.rules, players, at, max_states, monitor)
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.rules.traits.has(Trait::Chooses)
    }

    /// Whether analysis is defined for these skills, or by default, however large the game.
    pub(crate) fn can_analyze(&self, players: usize, skills: &[Skill]) -> bool {
        exact::can_analyze(&self.rules, players, skills)
    }

    /// Why a game that was measured with these skills was simulated.
    pub(crate) fn why_simulated(&self, players: usize, skills: &[Skill]) -> String {
        match self.can_analyze(players, skills) {
            true => "the game is too large to solve quickly".into(),
            false if skills.contains(&Skill::Strong) => "`strong` cannot be solved".into(),
            false => format!("best play is not defined for {players} players"),
        }
    }

    /// For each cell from 0 to the last, how often a lone player lands there while the game can still end.
    pub(crate) fn landings(&self, monitor: &dyn Monitor) -> Result<Vec<f64>, Error> {
        exact::visits(&self.rules, monitor)
    }
}

/// The figures of each game under `greedy`, where those add to what `options` gives.
pub(crate) fn under_greedy<'a>(
    games: impl IntoIterator<Item = &'a Game>,
    players: usize,
    options: &MeasureOptions,
    monitor: &dyn Monitor,
) -> Result<Vec<Option<Measures>>, Error> {
    let games: Vec<_> = games.into_iter().map(|game| &game.rules).collect();
    crate::measure::under_greedy(&games, players, options, monitor)
}
