//! The checks that the commands, the server and the editor make.

use super::Game;
use crate::check::{self, Effort, Verdict};
use crate::compile::Input;
use crate::diagnostic::Code;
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

    /// What to tell someone who draws the game: the first error that a quick check finds, and the missing pictures.
    pub(crate) fn notes_for_drawing(&self, monitor: &dyn Monitor) -> Vec<String> {
        const MOST_PICTURES: usize = 10;
        let found = check::check(&self.rules, &self.lints, Effort::Quick, monitor).diagnostics;
        let (pictures, others): (Vec<_>, Vec<_>) = found.iter().partition(|fault| fault.code == Code::PictureNotFound);
        let error = others.iter().find(|fault| fault.is_error());
        let more = pictures.len().checked_sub(MOST_PICTURES + 1);
        (error.map(|error| format!("this game has an error: {}", error.message)).into_iter())
            .chain(pictures.iter().take(MOST_PICTURES).map(|missing| missing.message.clone()))
            .chain(more.map(|_| format!("in all, {} pictures are left out", pictures.len())))
            .collect()
    }

    /// Refuses a game that is to be played by chance, if a quick check of its table finds an error.
    pub(crate) fn vet(&self, players: usize, monitor: &dyn Monitor) -> Result<(), Error> {
        self.seats(players)?;
        let found =
            check::check_tables(&self.rules, &self.lints, players..=players, Effort::Quick, monitor).diagnostics;
        if found.has_errors() { Err(found.without_warnings().into()) } else { Ok(()) }
    }
}
