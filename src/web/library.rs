//! Every text that a request can name as a base: those of the served file, read once at the start, and the examples.

use std::io::{Error, ErrorKind, Result};
use std::path::Path;
use std::sync::{Arc, Mutex};

use super::{Refusal, lock};
use crate::compile::{self, Compiled, Input};
use crate::ir::Rules;
use crate::source::{Disk, FileId, Loader, Source, path_from, tidy_path};

/// The name of a text that comes without one, if no file is served.
const UNNAMED: &str = "rules.snl";

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("examples/", $name, ".snl"), include_str!(concat!("../../examples/", $name, ".snl")))),*]
    };
}

/// In the order of the studio's menu.
#[rustfmt::skip]
pub(super) const EXAMPLES: &[(&str, &str)] = examples![
    "jungle", "interview", "bounce", "sixes", "send-home", "ranks", "ferry", "goose", "leela", "big-board", "strict",
    "two-dice", "two-dice-bounce", "two-dice-max", "two-dice-min",
    "invalid/slips", "invalid/loop", "invalid/crocodile-loop", "invalid/dead-end", "invalid/wall",
];

#[derive(Default)]
pub(crate) struct Library {
    pub(super) served: Option<Source>,
    bases: Vec<Source>,
}

/// Reads from the disk, and remembers what it read.
#[derive(Default)]
struct Recording(Mutex<Vec<Source>>);

impl Loader for Recording {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        Disk.load(from, path).inspect(|base| lock(&self.0).push(base.clone()))
    }
}

impl Library {
    /// The file need not compile: mending it is what the studio is for.
    pub fn serving(input: Input, path: &Path) -> Library {
        let recording = Recording::default();
        let compiled = compile::compile(input, &recording);
        // Only the rules know a board from another format as `.snl` text.
        let file = compiled.rules.as_ref().map_or(compiled.sources.get(FileId(0)), |rules| &rules.texts[0]);
        let name = if path == "-" { UNNAMED } else { file.name() };
        Library { served: Some(Source::new(name, file.text())), bases: lock(&recording.0).clone() }
    }

    /// A text without a name stands in for the served file, so that it finds the same bases.
    pub(super) fn source(&self, name: Option<String>, text: String) -> Source {
        Source::new(name.unwrap_or_else(|| self.served.as_ref().map_or(UNNAMED, Source::name).into()), text)
    }

    pub(super) fn compile(&self, source: Source) -> Compiled {
        compile::compile(Input::new(source), self)
    }

    pub(super) fn rules(&self, name: Option<String>, text: String) -> std::result::Result<Arc<Rules>, Refusal> {
        Ok(self.compile(self.source(name, text)).into_rules()?)
    }
}

impl Loader for Library {
    fn load(&self, from: &str, path: &str) -> Result<Source> {
        let wanted = tidy_path(path_from(from, path));
        let is_wanted = |name: &str| tidy_path(name) == wanted;
        let example = || EXAMPLES.iter().find(|(name, _)| is_wanted(name)).map(|&(name, text)| Source::new(name, text));
        self.bases.iter().find(|base| is_wanted(base.name())).cloned().or_else(example).ok_or_else(|| {
            Error::new(ErrorKind::NotFound, "the server has only the bases that its file had when it started")
        })
    }
}
