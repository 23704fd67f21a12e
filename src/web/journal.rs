//! Games on disk: a file of JSON lines for each, with its beginning and then one line a roll.
//!
//! A file appears whole or not at all, and a line is on the disk before its roll is acknowledged. So a last line
//! without its end is a roll that nobody was told of.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, GameFiles};
use super::request::{SentAnswer, SentPick};
use crate::Skill;
use crate::ir::Rules;
use crate::source::KeptFiles;

const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FirstLine {
    version: u64,
    /// The name and text of the rules and then of each base, so that a game outlives changes to those files.
    pub files: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "KeptFiles::has_no_texts")]
    pub spreadsheets: KeptFiles,
    #[serde(rename = "opening")]
    pub setup: Setup,
}

/// How a game began.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Setup {
    pub players: Vec<String>,
    pub seed: u64,
    /// Faces, answers and choices that are used before any others, to replay a witness.
    pub faces: Vec<u32>,
    pub answers: Vec<SentAnswer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<SentPick>,
    /// The strategy that a client means to send for each seat, if any. It changes no roll.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub computers: Vec<Option<Skill>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Yes,
    No,
    /// Drawn from the seed, as a seeded game does.
    Chance,
}

/// A roll, or an extra move, which has the number of the roll before it. The number and the first throw are there to show up a damaged file.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RollLine {
    pub roll: u64,
    pub dice: Vec<u32>,
    /// To the questions that the setup did not answer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<Reply>,
    /// Those that the setup did not make; `None` was drawn from the seed. What a strategy picked is written out,
    /// since a later release may pick otherwise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Option<i64>>,
}

impl RollLine {
    pub fn answers_and_choices(&self) -> usize {
        self.replies.len() + self.choices.len()
    }
}

pub(super) struct Journal {
    pub files: GameFiles,
    /// Where the last whole line ends.
    length: u64,
}

/// What a file holds.
pub(super) struct StoredGame {
    pub first: FirstLine,
    pub lines: Vec<RollLine>,
    pub journal: Journal,
    pub is_cut_short: bool,
}

fn line(value: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

/// Whether a file begins as the journals of every version do.
pub(super) fn looks_like_journal(path: &Path) -> bool {
    let mut start = vec![];
    let is_read = path.is_file() && File::open(path).and_then(|file| file.take(32).read_to_end(&mut start)).is_ok();
    let mut around_version = start.split(u8::is_ascii_digit).filter(|part| !part.is_empty());
    is_read
        && around_version.next() == Some(br#"{"version":"#)
        && around_version.next().is_some_and(|rest| rest.starts_with(br#","files":[["#))
}

impl Journal {
    pub fn begin(folder: &Folder, id: &str, rules: &Rules, setup: &Setup) -> io::Result<Journal> {
        let files = rules.texts.iter().map(|file| (file.name().into(), file.text().into())).collect();
        let (spreadsheets, setup) = (rules.files.clone(), setup.clone());
        let first = line(&FirstLine { version: VERSION, files, spreadsheets, setup })?;
        Ok(Journal { files: folder.create(id, &first)?, length: first.len() as u64 })
    }

    /// `Err` says what is wrong with the file.
    pub fn read(files: &GameFiles) -> Result<StoredGame, String> {
        let path = &files.journal;
        // Opening a pipe would wait for ever.
        if !path.is_file() {
            return Err("it is not an ordinary file".into());
        }
        let bytes = fs::read(path).map_err(|error| error.to_string())?;
        let end = bytes.iter().rposition(|&byte| byte == b'\n').ok_or("it has no whole line")?;
        let mut lines = bytes[..end].split(|&byte| byte == b'\n');
        let first: serde_json::Value =
            serde_json::from_slice(lines.next().unwrap_or_default()).map_err(|_| "line 1 is damaged")?;
        if first["version"].as_u64().is_some_and(|version| version > VERSION) {
            return Err("a newer snl wrote it".into());
        }
        let roll = |(line, number)| serde_json::from_slice(line).map_err(|_| format!("line {number} is damaged"));
        Ok(StoredGame {
            first: FirstLine::deserialize(first).map_err(|_| "line 1 is damaged")?,
            lines: lines.zip(2u64..).map(roll).collect::<Result<_, _>>()?,
            journal: Journal { files: files.clone(), length: end as u64 + 1 },
            is_cut_short: end + 1 < bytes.len(),
        })
    }

    /// Cuts off the lines after those of so many rolls and extra moves.
    pub fn keep_rolls(&mut self, rolls: u64) -> io::Result<()> {
        let bytes = fs::read(&self.files.journal)?;
        if bytes.len() as u64 > self.length {
            self.files.keep_copy(self.length)?;
        }
        let mut ends = (1..=self.length).zip(bytes).filter(|&(_, byte)| byte == b'\n');
        let (length, _) = ends.nth(rolls as usize).ok_or_else(|| io::Error::other("something else has changed it"))?;
        let file = File::options().write(true).open(&self.files.journal)?;
        file.set_len(length)?;
        self.length = length;
        file.sync_data()
    }

    /// The file is opened each time, since a process may hold far fewer files than games.
    pub fn append(&mut self, roll: &RollLine) -> io::Result<()> {
        let line = line(roll)?;
        let mut file = File::options().write(true).open(&self.files.journal)?;
        let length = file.metadata()?.len();
        if length < self.length {
            return Err(io::Error::other("something else has changed its file"));
        }
        if length > self.length {
            // Most likely half a line; but it is not this server's to destroy.
            self.files.keep_copy(self.length)?;
            file.set_len(self.length)?;
        }
        file.seek(SeekFrom::Start(self.length))?;
        if let Err(error) = file.write_all(line.as_bytes()).and_then(|()| file.sync_data()) {
            // If this fails too, the next append sees to it.
            let _ = file.set_len(self.length);
            return Err(error);
        }
        self.length += line.len() as u64;
        Ok(())
    }
}
