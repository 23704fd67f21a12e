//! The front door, for the library and for snl's own front ends: a compiled game, and what can be done with it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{self, Effort, Verdict};
use crate::compile::{self, Compiled, Input};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::error::Error;
use crate::explore::Unwatched;
use crate::ir::Rules;
use crate::play::tests_in_file::TestResult;
use crate::play::{Chance, SavedGame, Seeded, Table, Transcript, tests_in_file};
use crate::source::{Disk, Loader, NoFiles, Root, Source};
use crate::{
    Analysis, AnalysisOptions, ChainFormat, Computer, MarkovChain, Simulation, SimulationOptions, Skill, Solution,
};

mod board;
#[cfg(any(feature = "cli", feature = "ide"))]
mod checked;
mod designed;
#[cfg(any(feature = "cli", feature = "ide"))]
pub(crate) mod front_ends;
mod generated;
#[cfg(feature = "print")]
mod printed;
mod watched;

pub use designed::{compare, compare_watched};
pub use generated::{GenerateOptions, generate};

/// A set of rules that has compiled. It never changes, is cheap to clone, and can be shared between threads.
///
/// Loading a game checks all that needs no play. [`Game::check`] goes on to prove that it can be played to its end.
#[derive(Clone)]
pub struct Game {
    pub(crate) rules: Arc<Rules>,
    lints: Arc<[Diagnostic]>,
    /// What the names of its files are relative to, if it was read from the disk.
    root: Option<Root>,
}

impl Game {
    /// Reads a `.snl` file, and the files that it extends.
    ///
    /// # Errors
    /// If the file cannot be read, or its rules are at fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Game, Error> {
        let path = path.as_ref();
        let source = Disk::read(path).map_err(|error| Error::reading(&path.to_string_lossy(), error))?;
        Ok(Game { root: Some(Root(PathBuf::new())), ..Game::compile(source, &Disk)? })
    }

    /// As [`Game::load`], but files are named by their paths from `folder`, so that errors read the same on every
    /// machine. `path` is relative to the folder, or a whole path inside it.
    ///
    /// # Errors
    /// As [`Game::load`].
    pub fn load_in(folder: impl AsRef<Path>, path: impl AsRef<Path>) -> Result<Game, Error> {
        let root = Root(folder.as_ref().into());
        let (name, source) = root.read(path.as_ref());
        let game = Game::compile(source.map_err(|error| Error::reading(&name, error))?, &root)?;
        Ok(Game { root: Some(root), ..game })
    }

    /// A variant with more statements, as if in a file that extends this game. Its tests are kept.
    ///
    /// # Errors
    /// If the rules are then at fault.
    pub fn with_rules(&self, statements: &str) -> Result<Game, Error> {
        let input = self.under(Source::new("added rules", statements)).keeping_tests();
        self.reopened(input, self.loader())?.without_denied_lints()
    }

    /// As [`Game::with_rules`], but with no tests, and whatever the lints say.
    pub(crate) fn overlaid(&self, statements: Source) -> Result<Game, Error> {
        self.reopened(self.under(statements), &Disk)
    }

    fn under(&self, statements: Source) -> Input {
        let texts = &self.rules.texts;
        Input::frozen(texts[0].clone(), texts[1..].to_vec(), &self.rules.files).with_rules(Some(statements))
    }

    fn reopened(&self, input: Input, loader: &dyn Loader) -> Result<Game, Error> {
        Ok(Game { root: self.root.clone(), ..Game::open(input, loader)? })
    }

    fn loader(&self) -> &dyn Loader {
        self.root.as_ref().map_or(&NoFiles, |root| root)
    }

    /// Compiles rules from text. They may extend the built-in games, as in `"extends classic"`, but no file.
    ///
    /// # Errors
    /// If the rules are at fault.
    pub fn parse(text: &str) -> Result<Game, Error> {
        Game::compile(Source::new("game.snl", text), &NoFiles)
    }

    /// Compiles rules whose bases come from `loader`.
    ///
    /// # Errors
    /// If the rules are at fault.
    pub fn compile(source: Source, loader: &dyn Loader) -> Result<Game, Error> {
        Game::open(Input::new(source), loader)?.without_denied_lints()
    }

    /// A game whatever its lints say; or else the errors.
    pub(crate) fn open(input: Input, loader: &dyn Loader) -> Result<Game, Error> {
        Game::open_or_explain(input, loader).map_err(|faults| faults.without_warnings().into())
    }

    /// The game; or else the errors, and the warnings too.
    pub(crate) fn open_or_explain(input: Input, loader: &dyn Loader) -> Result<Game, Box<Diagnostics>> {
        Game::new(&compile::compile(input, loader))
    }

    pub(crate) fn new(Compiled { rules, sources, diagnostics, .. }: &Compiled) -> Result<Game, Box<Diagnostics>> {
        let game = rules.clone().map(|rules| Game { rules, lints: diagnostics[..].into(), root: None });
        game.ok_or_else(|| Box::new(Diagnostics::new(sources.clone(), diagnostics.clone())))
    }

    pub(crate) fn without_denied_lints(self) -> Result<Game, Error> {
        let denied = self.diagnostics(self.lints.iter().filter(|lint| lint.is_error()).cloned().collect());
        if denied.is_empty() { Ok(self) } else { Err(denied.into()) }
    }

    pub(crate) fn diagnostics(&self, list: Vec<Diagnostic>) -> Diagnostics {
        Diagnostics::new(self.rules.sources.clone(), list)
    }

    /// The `game` setting, or else the file's name.
    pub fn title(&self) -> &str {
        &self.rules.settings.title
    }

    /// Explores the game's states for cycles, dead ends and the other faults that show only in play.
    pub fn check(&self) -> Verdict {
        check::check(&self.rules, &self.lints, Effort::Full, &Unwatched)
    }

    /// Runs the file's `test` blocks, and returns how many there are. A game that was loaded from the disk finds its
    /// snapshots there, and never writes one.
    ///
    /// # Errors
    /// With a diagnostic for each test that fails.
    pub fn run_tests(&self) -> Result<usize, Error> {
        self.run_tests_with(self.loader())
    }

    /// The same, with snapshots that `loader` reads.
    ///
    /// # Errors
    /// With a diagnostic for each test that fails.
    pub fn run_tests_with(&self, loader: &dyn Loader) -> Result<usize, Error> {
        let failures = self.tests(loader, &|| true).flat_map(|(_, result)| result.into_faults());
        let failures = self.diagnostics(failures.collect());
        if failures.is_empty() { Ok(self.rules.tests.len()) } else { Err(failures.into()) }
    }

    /// Runs each test in turn, and gives its name with what came of it.
    pub(crate) fn tests<'a>(
        &'a self,
        loader: &'a dyn Loader,
        keeps_going: &'a dyn Fn() -> bool,
    ) -> impl Iterator<Item = (&'a str, TestResult)> {
        let tests = self.rules.tests.iter().take_while(move |_| keeps_going());
        tests.map(move |test| (&*test.name.value, tests_in_file::run(&self.rules, test, loader, keeps_going)))
    }

    /// Plays one game with the default players, on a [`Seeded`] or a [`Script`](crate::Script).
    ///
    /// # Errors
    /// As [`Game::table`] and [`Table::roll`].
    pub fn play(&self, mut chance: impl Chance) -> Result<Transcript, Error> {
        self.table(self.default_players())?.play(&mut chance)
    }

    /// A shortest game for a lone player; `None` if the goal cannot be reached.
    ///
    /// # Errors
    /// If the game is too large to search, or a fault in the rules is in the way.
    pub fn solve(&self) -> Result<Option<Solution>, Error> {
        self.solve_watched(&Unwatched)
    }

    /// How long and how fair the game is, from its Markov chain. [`Game::measure`] answers for any game.
    ///
    /// # Errors
    /// If the rules do not allow the number of players, the game has too many states, or a roll can meet a fault.
    pub fn analyze(&self, options: &AnalysisOptions) -> Result<Analysis, Error> {
        self.analyze_watched(options, &Unwatched)
    }

    /// The chain of the whole table that has those figures, with one step for each roll, to be written for other tools.
    ///
    /// # Errors
    /// As [`Game::analyze`], or if the chain is too large for the format.
    pub fn chain(&self, options: &AnalysisOptions, format: ChainFormat) -> Result<MarkovChain<'static>, Error> {
        self.chain_watched(options, format, &Unwatched)
    }

    /// The same figures from games played at random, for a game of any size.
    ///
    /// # Errors
    /// If the rules do not allow the number of players, or a roll meets a fault.
    pub fn simulate(&self, options: &SimulationOptions) -> Result<Simulation, Error> {
        self.simulate_watched(options, &Unwatched)
    }

    /// The board and a key to its rules, as an SVG document.
    ///
    /// # Errors
    /// If the board is too large to draw.
    pub fn render_svg(&self) -> Result<String, Error> {
        Ok(crate::render::Printout::picture(&self.rules, &Default::default(), Default::default())?.svg())
    }

    /// The file's `names`; else two players, or the nearest count that it allows.
    pub fn default_players(&self) -> Vec<String> {
        self.rules.settings.default_players()
    }

    /// Seats players, in turn order, for a game that is played roll by roll.
    ///
    /// # Errors
    /// If a name is blank or given twice, or the rules do not allow this many players.
    pub fn table(&self, players: impl IntoIterator<Item = impl Into<String>>) -> Result<Table, Error> {
        Table::new(&self.rules, players.into_iter().map(Into::into).collect())
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game").field("title", &self.title()).finish_non_exhaustive()
    }
}

impl Table {
    /// A built-in strategy for tables like this one. All but [`Skill::Best`] are ready in well under a second.
    ///
    /// # Errors
    /// For [`Skill::Best`], if more than two play, the game is too large to solve, or a roll can meet a fault.
    pub fn computer(&self, skill: Skill) -> Result<Computer, Error> {
        self.computer_watched(skill, &Unwatched)
    }

    /// The game as JSON that holds its rules too, and its dice if they are given. Every later release can resume it.
    pub fn save(&self, dice: Option<&Seeded>) -> String {
        SavedGame::new(self, dice).to_json()
    }

    /// The table and the dice that [`Table::save`] saved.
    ///
    /// # Errors
    /// If the save is damaged, or from a later release.
    pub fn resume(json: &str) -> Result<(Table, Option<Seeded>), Error> {
        let saved = SavedGame::from_json(json)?;
        let (file, bases) = saved.texts()?;
        let game =
            Game::open_or_explain(Input::frozen(file, bases, &saved.spreadsheets), &NoFiles).map_err(|faults| {
                let fault = faults.iter().find(|fault| fault.is_error()).map_or("", Diagnostic::message);
                Error::Save(format!("the saved game is damaged: its rules do not compile ({fault})"))
            })?;
        saved.restore(&game.rules)
    }
}

/// Rules in the usual layout. Comments and meaning are kept.
///
/// # Errors
/// If the text has a syntax error.
pub fn format(text: &str) -> Result<String, Error> {
    crate::format::format(&Source::new("game.snl", text)).map_err(Error::Rules)
}
