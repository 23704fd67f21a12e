//! What `RULES`, `--rule` and `--seed` mean on every command.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use rand::TryRng;

use super::replay::{EXTRA_RULES, STANDARD_INPUT};
use super::{Failure, Result, output};
use crate::diagnostic::{Code, closest};
use crate::error::Error;
use crate::game::Game;
use crate::game::front_ends::{BUILT_IN, Input, built_in};
use crate::import::{self, Imported};
use crate::language::Language;
use crate::source::{Disk, Source};

#[derive(clap::Args, Default)]
pub(super) struct ExtraRules {
    /// Add statements, as if in a file that extends RULES; may be repeated
    #[arg(long = "rule", value_name = "TEXT")]
    pub rules: Vec<String>,
}

/// One game.
#[derive(clap::Args)]
pub(super) struct GameArguments {
    /// A .snl file, a board in another format, `-` for standard input, `classic`, `goose` or `ludo`
    #[arg(value_name = "RULES")]
    pub path: PathBuf,
    #[command(flatten)]
    pub extra: ExtraRules,
}

#[derive(clap::Args)]
pub(super) struct LanguageFlag {
    /// The language of all that players read, in place of the game's own
    #[arg(long, value_name = "CODE", ignore_case = true, value_parser = PossibleValuesParser::new(Language::all().map(Language::code)))]
    language: Option<String>,
}

impl LanguageFlag {
    /// The setting is laid over the game, so that a save holds it.
    pub fn apply(&self, game: Game) -> Result<Game> {
        match &self.language {
            Some(code) if Language::named(code) != Some(game.rules.settings.language) => {
                Ok(game.overlaid(Source::new("--language", format!("language {code}")))?)
            }
            _ => Ok(game),
        }
    }
}

/// A file, or standard input for `-`.
pub(super) fn read_file(path: &Path) -> Result<Source> {
    Ok(read_with_bytes(path)?.0)
}

/// As [`read_file`], with the bytes that the text was decoded from.
pub(super) fn read_with_bytes(path: &Path) -> Result<(Source, Vec<u8>)> {
    let (name, bytes) = match path.to_str() {
        Some("-") => (STANDARD_INPUT.into(), Disk::read_bytes(std::io::stdin())),
        _ => (path.to_string_lossy(), Disk::open(path).and_then(Disk::read_bytes)),
    };
    let read = bytes.and_then(|bytes| Ok((Source::from_bytes(&*name, &bytes)?, bytes)));
    Ok(read.map_err(|error| Error::reading(&name, error))?)
}

/// As [`read_file`], or a built-in game if no such file exists.
fn read_rules(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if let Some(source) = built_in(&name).filter(|_| !path.is_file()) {
        return Ok(source);
    }
    read_file(path).map_err(|failure| {
        let with_extension = format!("{name}.snl");
        let near_name = || closest(name.trim_end_matches(".snl"), BUILT_IN.map(|(name, _)| name));
        match (failure, Some(&*with_extension).filter(|file| Path::new(file).is_file()).or_else(near_name)) {
            (Failure::Message(status, message), Some(meant)) if !path.exists() => {
                Failure::Message(status, format!("{message}; did you mean `{meant}`?"))
            }
            (failure, _) => failure,
        }
    })
}

/// Import advises another size for a cell that is off the board. This adds how to give one.
pub(super) fn name_the_flag(mut error: Error) -> Error {
    if let Error::Rules(diagnostics) = &mut error {
        let off_the_board = diagnostics.list.iter_mut().filter(|fault| fault.code == Code::OutOfRange);
        off_the_board.flat_map(|fault| &mut fault.help).for_each(|help| *help += " with `snl import --size N`");
    }
    error
}

impl ExtraRules {
    pub fn input(&self, path: &Path) -> Result<Input> {
        let source = read_rules(path)?;
        let rules = (!self.rules.is_empty()).then(|| Source::new(EXTRA_RULES, self.rules.join("\n")));
        let Some(read) = import::read_unless_rules(&source) else { return Ok(Input::new(source).with_rules(rules)) };
        let Imported { sources, tree, text, notes } = read.map_err(name_the_flag)?;
        notes.iter().for_each(output::note);
        Ok(Input::imported(sources, tree, text).with_rules(rules))
    }

    /// The game, whatever its lints say.
    pub fn open(&self, path: &Path) -> Result<Game> {
        Ok(Game::open(self.input(path)?, &Disk)?)
    }
}

impl GameArguments {
    pub fn open(&self) -> Result<Game> {
        self.extra.open(&self.path)
    }
}

/// The paths, with each folder replaced by the `.snl` files in and below it.
pub(super) fn expand_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = vec![];
    for path in paths {
        let is_built_in = built_in(&path.to_string_lossy()).is_some();
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let found: std::io::Result<Vec<_>> = Disk::rule_files(path, usize::MAX).collect();
        let found = found.map_err(|error| Error::Read(path.display().to_string(), error))?;
        match found.len() {
            0 if is_built_in => files.push(path.clone()),
            0 => return Err(Failure::usage(format!("there are no .snl files in the folder {}", path.display()))),
            _ => files.extend(found),
        }
    }
    Ok(files)
}

/// The given seed; or a random one, which is printed so that the run can be repeated.
pub(super) fn seed_or_random(seed: Option<u64>) -> Result<u64> {
    if let Some(seed) = seed {
        return Ok(seed);
    }
    // Short enough to read out and type in.
    let seed = rand::rngs::SysRng
        .try_next_u32()
        .map_err(|error| Failure::usage(format!("cannot draw a seed ({error}); give `--seed`")))?;
    output::note(format_args!("the seed is {seed}"));
    Ok(seed.into())
}
