//! Every file that a request can name as a base, a spreadsheet, a picture or a snapshot: those that the served file
//! names, as they are on the disk now, and the examples.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::Game;
use crate::api::{UNNAMED, example_at, lock};
use crate::game::front_ends::Input;
use crate::source::{Disk, Loader, Source, path_from, tidy_path};

#[derive(Default)]
pub(crate) struct Library {
    pub(super) served: Option<Source>,
    /// Where the served rules are, if they can change.
    path: Option<PathBuf>,
    named: Mutex<Named>,
}

/// What the served file has named at any time, since a text that is not saved yet may still need it.
#[derive(Default)]
struct Named {
    paths: BTreeSet<PathBuf>,
    /// Of those and the served file, when they were last read for names.
    version: Option<u64>,
}

/// Reads from the disk, and remembers what it was asked for.
#[derive(Default)]
struct RecordingLoader(Mutex<Vec<PathBuf>>);

impl Loader for RecordingLoader {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        lock(&self.0).push(path_from(from, path));
        Disk.load_bytes(from, path)
    }
}

fn version_of<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        path.metadata().ok().map(|found| (found.len(), found.modified().ok())).hash(&mut hasher);
    }
    hasher.finish()
}

impl Library {
    /// The rules need not compile: mending them is what the studio is for.
    pub fn serving(rules: &Source, path: &Path, can_change: bool) -> Library {
        let served = Source::new(if path == "-" { UNNAMED } else { rules.name() }, rules.text());
        let library = Library { served: Some(served), path: can_change.then(|| path.into()), named: Mutex::default() };
        library.look();
        library
    }

    /// Finds out what the served file names now. The number changes whenever one of those files does.
    pub(super) fn look(&self) -> u64 {
        let Some(served) = &self.served else { return 0 };
        let mut named = lock(&self.named);
        let version = Some(version_of(named.paths.iter().chain(&self.path)));
        if named.version != version {
            let on_disk = self.path.as_ref().and_then(|path| Disk.load("", &path.to_string_lossy()).ok());
            let (rules, recording) = (on_disk.unwrap_or_else(|| served.clone()), RecordingLoader::default());
            drop(Game::open(Input::new(rules), &recording).map(|game| game.read_snapshots(&recording)));
            named.paths.extend(lock(&recording.0).drain(..));
            named.version = version;
        }
        version_of(&named.paths)
    }
}

impl Loader for Library {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    /// A file is read by the path that the served file gave, since the request's own could lead through a link.
    fn load_bytes(&self, from: &str, path: &str) -> Result<(String, Vec<u8>)> {
        let wanted = tidy_path(path_from(from, path));
        let named = lock(&self.named).paths.iter().find(|named| tidy_path(named) == wanted).cloned();
        let unnamed = || Error::new(ErrorKind::NotFound, "the server reads only files that the saved rules name");
        named
            .ok_or_else(unnamed)
            .and_then(|named| Disk.load_bytes("", &named.to_string_lossy()))
            .or_else(|error| example_at(&wanted).ok_or(error))
    }
}
