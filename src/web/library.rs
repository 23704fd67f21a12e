//! Every text that a request can name as a base, a spreadsheet or a snapshot: those of the served file, read once at
//! the start, and the examples.

use std::io::{Error, ErrorKind, Result};
use std::path::Path;
use std::sync::Mutex;

use super::lock;
use super::request::TextName;
use crate::Game;
use crate::game::front_ends::Input;
use crate::source::{Disk, Loader, Source, path_from, tidy_path};

/// The name of a text that comes without one, if no file is served.
const UNNAMED: &str = "rules.snl";

/// What the studio shows to someone who has no game yet.
pub(crate) const FIRST_GAME: &str = "game \"Snakes and Ladders\"\nextends classic\n";

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("examples/", $name, ".snl"), include_str!(concat!("../../examples/", $name, ".snl")))),*]
    };
}

/// In the order of the studio's menu.
#[rustfmt::skip]
pub(super) const EXAMPLES: &[(&str, &str)] = examples![
    "jungle", "interview", "bounce", "sixes", "send-home", "ranks", "ferry", "quiz", "goose", "leela", "big-board", "strict",
    "pig", "pick-a-die", "forward-or-back", "two-dice", "two-dice-bounce", "two-dice-max", "two-dice-min",
    "two-counters", "ur", "colour-race", "cherry-o", "times-tables", "lesson", "healthy-habits",
    "invalid/slips", "invalid/loop", "invalid/crocodile-loop", "invalid/dead-end", "invalid/wall",
];

const EXAMPLE_SPREADSHEETS: &[(&str, &str)] = &[
    ("examples/times-tables.csv", include_str!("../../examples/times-tables.csv")),
    ("examples/healthy-habits.csv", include_str!("../../examples/healthy-habits.csv")),
];

#[derive(Default)]
pub(crate) struct Library {
    pub(super) served: Option<Source>,
    bases: Vec<Source>,
}

/// Reads from the disk, and remembers what it read.
#[derive(Default)]
struct RecordingLoader(Mutex<Vec<Source>>);

impl Loader for RecordingLoader {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        Disk.load(from, path).inspect(|base| lock(&self.0).push(base.clone()))
    }
}

impl Library {
    /// The file need not compile: mending it is what the studio is for.
    pub fn serving(input: Input, path: &Path) -> Library {
        let (recording, file) = (RecordingLoader::default(), input.text().clone());
        drop(Game::open(input, &recording).map(|game| game.read_snapshots(&recording)));
        let name = if path == "-" { UNNAMED } else { file.name() };
        Library { served: Some(Source::new(name, file.text())), bases: lock(&recording.0).clone() }
    }

    /// A text without a name stands in for the served file, so that it finds the same bases.
    pub(super) fn source(&self, name: Option<TextName>, text: String) -> Source {
        Source::new(name.map_or_else(|| self.served.as_ref().map_or(UNNAMED, Source::name).into(), |name| name.0), text)
    }

    pub(super) fn open(&self, name: Option<TextName>, text: String) -> std::result::Result<Game, crate::Error> {
        Game::open(Input::new(self.source(name, text)), self)
    }
}

impl Loader for Library {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        let wanted = tidy_path(path_from(from, path));
        let is_wanted = |name: &str| tidy_path(name) == wanted;
        let example = || {
            EXAMPLES
                .iter()
                .chain(EXAMPLE_SPREADSHEETS)
                .find(|(name, _)| is_wanted(name))
                .map(|&(name, text)| Source::new(name, text))
        };
        self.bases.iter().find(|base| is_wanted(base.name())).cloned().or_else(example).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "the server has only the files that its own named when it started")
        })
    }
}
