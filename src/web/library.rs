//! Every file that a request can name as a base, a spreadsheet, a picture or a snapshot: those of the served file, read
//! once at the start, and the examples.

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
    ($ending:literal: $($name:literal),* $(,)?) => {
        &[$((concat!("examples/", $name, $ending), include_str!(concat!("../../examples/", $name, $ending)))),*]
    };
}

/// In the order of the studio's menu.
#[rustfmt::skip]
pub(super) const EXAMPLES: &[(&str, &str)] = examples![".snl":
    "jungle", "interview", "bounce", "sixes", "send-home", "ranks", "ferry", "quiz", "goose", "leela", "big-board", "strict",
    "pig", "pick-a-die", "forward-or-back", "two-dice", "two-dice-bounce", "two-dice-max", "two-dice-min",
    "two-counters", "ur", "maedn", "colour-race", "cherry-o", "times-tables", "lesson", "healthy-habits", "animals",
    "invalid/slips", "invalid/loop", "invalid/crocodile-loop", "invalid/dead-end", "invalid/wall",
];

/// The spreadsheets and pictures of the examples.
#[rustfmt::skip]
const EXAMPLE_FILES: &[(&str, &str)] = examples!["":
    "times-tables.csv", "healthy-habits.csv", "animals.csv", "animals/bee.svg", "animals/fish.svg", "animals/frog.svg",
    "animals/owl.svg", "animals/snail.svg", "animals/tortoise.svg",
];

#[derive(Default)]
pub(crate) struct Library {
    pub(super) served: Option<Source>,
    files: Vec<(String, Vec<u8>)>,
}

/// Reads from the disk, and remembers what it read.
#[derive(Default)]
struct RecordingLoader(Mutex<Vec<(String, Vec<u8>)>>);

impl Loader for RecordingLoader {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        Disk.load_bytes(from, path).inspect(|file| lock(&self.0).push(file.clone()))
    }
}

impl Library {
    /// The file need not compile: mending it is what the studio is for.
    pub fn serving(input: Input, path: &Path) -> Library {
        let (recording, file) = (RecordingLoader::default(), input.text().clone());
        drop(Game::open(input, &recording).map(|game| game.read_snapshots(&recording)));
        let name = if path == "-" { UNNAMED } else { file.name() };
        Library { served: Some(Source::new(name, file.text())), files: std::mem::take(&mut lock(&recording.0)) }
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
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        let wanted = tidy_path(path_from(from, path));
        let examples = EXAMPLES.iter().chain(EXAMPLE_FILES).map(|(name, text)| (*name, text.as_bytes()));
        let mut files = self.files.iter().map(|(name, bytes)| (&**name, &**bytes)).chain(examples);
        let found = files.find(|(name, _)| tidy_path(name) == wanted);
        found.map(|(name, bytes)| (name.into(), bytes.into())).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "the server has only the files that its own named when it started")
        })
    }
}
