//! The checks that the commands, the server and the editor make.

use super::Game;
use crate::check::{self, Effort, Verdict};
use crate::compile::Input;
use crate::error::Error;
use crate::explore::Monitor;
use crate::source::Loader;

impl Game {
    /// Everything that is wrong with some rules, and their game if they compile.
    pub(crate) fn inspect(
        input: Input,
        loader: &dyn Loader,
        effort: Effort,
        monitor: &dyn Monitor,
    ) -> (Verdict, Option<Game>) {
        match Game::open_or_explain(input, loader) {
            Ok(game) => (check::check(&game.rules, &game.lints, effort, monitor), Some(game)),
            Err(faults) => (Verdict::of(*faults), None),
        }
    }

    /// As [`Game::check`], for this many players, even if the rules do not seat them.
    pub(crate) fn check_for(&self, players: usize, monitor: &dyn Monitor) -> Verdict {
        check::check_tables(&self.rules, &self.lints, players..=players, Effort::Full, monitor)
    }

    /// What exploring adds to the diagnostics of compiling.
    pub(crate) fn faults_in_play(&self, effort: Effort, monitor: &dyn Monitor) -> Verdict {
        check::check(&self.rules, &[], effort, monitor)
    }

    /// What to tell someone who draws the game, if a quick check finds an error.
    pub(crate) fn note_on_errors(&self, monitor: &dyn Monitor) -> Option<String> {
        let errors = check::check(&self.rules, &self.lints, Effort::Quick, monitor).diagnostics.without_warnings();
        errors.iter().next().map(|first| format!("this game has an error: {}", first.message))
    }

    /// Refuses a game that is to be played by chance, if a quick check of its table finds an error.
    pub(crate) fn vet(&self, players: usize, monitor: &dyn Monitor) -> Result<(), Error> {
        self.seats(players)?;
        let found =
            check::check_tables(&self.rules, &self.lints, players..=players, Effort::Quick, monitor).diagnostics;
        if found.has_errors() { Err(found.without_warnings().into()) } else { Ok(()) }
    }
}
