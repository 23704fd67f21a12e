//! What `RULES`, `--rule` and `--seed` mean on every command.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;

use super::{Failure, Result, output};
use crate::check::{self, Effort};
use crate::compile::{self, BUILT_IN, Compiled, Input};
use crate::diagnostic::closest;
use crate::error::Error;
use crate::explore::Unwatched;
use crate::game::Game;
use crate::import::{self, Imported};
use crate::ir::Rules;
use crate::source::{Disk, Source};

#[derive(clap::Args, Default)]
pub(super) struct ExtraRules {
    /// Add statements, as if in a file that extends RULES; may be repeated
    #[arg(long = "rule", value_name = "TEXT")]
    rules: Vec<String>,
}

/// One game.
#[derive(clap::Args)]
pub(super) struct GameArguments {
    /// A .snl file, a board in another format, `-` for standard input, `classic` or `goose`
    #[arg(value_name = "RULES")]
    pub path: PathBuf,
    #[command(flatten)]
    pub extra: ExtraRules,
}

/// A file, or standard input for `-`.
pub(super) fn read_file(path: &Path) -> Result<Source> {
    let (name, source) = match path.to_str() {
        Some("-") => (
            "standard input".into(),
            Disk::read_bytes(std::io::stdin()).and_then(|bytes| Source::from_bytes("<stdin>", &bytes)),
        ),
        _ => (path.display().to_string(), Disk::read(path)),
    };
    Ok(source.map_err(|error| Error::Read(name, error))?)
}

/// As [`read_file`], or a built-in game if no such file exists.
fn read_rules(path: &Path) -> Result<Source> {
    let name = path.to_string_lossy();
    if let Some(source) = compile::built_in(&name).filter(|_| !path.is_file()) {
        return Ok(source);
    }
    read_file(path).map_err(|failure| {
        let with_extension = format!("{name}.snl");
        let built_in = || closest(name.trim_end_matches(".snl"), BUILT_IN.map(|(name, _)| name));
        match (failure, Some(&*with_extension).filter(|file| Path::new(file).is_file()).or_else(built_in)) {
            (Failure::Message(status, message), Some(meant)) if !path.exists() => {
                Failure::Message(status, format!("{message}; did you mean `{meant}`?"))
            }
            (failure, _) => failure,
        }
    })
}

impl ExtraRules {
    pub fn statements(&self) -> &[String] {
        &self.rules
    }

    pub fn input(&self, path: &Path) -> Result<Input> {
        let source = read_rules(path)?;
        if !import::is_foreign(&source) {
            return Ok(Input::new(source).with_rules(&self.rules));
        }
        let Imported { sources, tree, text, notes } = import::read(vec![source], import::Options::default())?;
        notes.iter().for_each(output::note);
        Ok(Input::imported(sources, tree, text).with_rules(&self.rules))
    }

    pub fn compile(&self, path: &Path) -> Result<Compiled> {
        Ok(compile::compile(self.input(path)?, &Disk))
    }

    /// The rules, whatever their lints say.
    pub fn rules(&self, path: &Path) -> Result<Arc<Rules>> {
        Ok(self.compile(path)?.into_rules()?)
    }

    /// How to name the same rules to another command.
    pub fn command_line(&self, path: &Path) -> String {
        let rules = self.rules.iter().map(|rule| format!(" --rule {}", shell_word(rule)));
        shell_word(&path.to_string_lossy()) + &rules.collect::<String>()
    }
}

impl GameArguments {
    pub fn rules(&self) -> Result<Arc<Rules>> {
        self.extra.rules(&self.path)
    }

    /// The rules, unless a check that needs no play finds an error.
    pub fn rules_for_a_script(&self) -> Result<Arc<Rules>> {
        Ok(Game::from_compiled(self.extra.compile(&self.path)?)?.rules)
    }

    /// The rules, unless a quick check finds an error.
    pub fn checked_rules(&self) -> Result<Arc<Rules>> {
        let compiled = self.extra.compile(&self.path)?;
        let mut diagnostics = check::check(&compiled, Effort::Quick, &Unwatched).diagnostics;
        diagnostics.rules_argument = Some(self.command_line());
        compiled
            .rules
            .filter(|_| !diagnostics.has_errors())
            .ok_or_else(|| Failure::Rules(Box::new(diagnostics.without_warnings())))
    }

    pub fn command_line(&self) -> String {
        self.extra.command_line(&self.path)
    }
}

pub(super) fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// The paths, with each folder replaced by the `.snl` files in and below it.
pub(super) fn expand_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = vec![];
    for path in paths {
        let is_built_in = compile::built_in(&path.to_string_lossy()).is_some();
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
