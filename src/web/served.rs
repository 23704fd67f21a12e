//! The served file, which is the only one that a request can write, and only with the key that was printed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use axum::extract::State;
use axum::http::HeaderMap;
use serde::{Deserialize, Serialize};

use super::wire::Body;
use super::work::aside;
use super::{Server, Shared, guard};
use crate::api::{Answer, Reason, Refusal, Request, answer, lock};
use crate::source::{Disk, Source, encode_like};

/// Writes a file whole or not at all.
pub(crate) type WriteWhole = fn(&Path, &[u8]) -> io::Result<()>;

pub(crate) struct ServedFile {
    /// From the root and through every link, so that it names one file however it was typed.
    path: PathBuf,
    write: WriteWhole,
    /// Locked for as long as a save takes.
    turn: Mutex<()>,
}

/// What is on the disk. `rules` and `version` are `None` if there is no file.
#[derive(Default, Serialize)]
struct OnDisk {
    path: String,
    rules: Option<String>,
    version: Option<String>,
    /// Of the files that it names.
    others: String,
    #[serde(skip)]
    bytes: Vec<u8>,
}

impl OnDisk {
    fn new(bytes: Vec<u8>) -> io::Result<OnDisk> {
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let rules = Some(Source::from_bytes("", &bytes)?.text().into());
        Ok(OnDisk { rules, version: Some(format!("{:016x}", hasher.finish())), bytes, ..OnDisk::default() })
    }
}

impl ServedFile {
    /// The file need not be there yet, but its folder must.
    pub fn new(path: &Path, write: WriteWhole) -> io::Result<ServedFile> {
        let whole = std::path::absolute(path)?;
        let path = whole.canonicalize().or_else(|error| {
            let (folder, name) = whole.parent().zip(whole.file_name()).ok_or(error)?;
            folder.canonicalize().map(|folder| folder.join(name))
        })?;
        Ok(ServedFile { path, write, turn: Mutex::default() })
    }

    pub(super) fn path(&self) -> String {
        self.path.display().to_string()
    }

    fn read(&self) -> Result<OnDisk, Refusal> {
        let read = match self.path.metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(OnDisk::default()),
            // Opening a pipe would wait for ever.
            Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
            _ => Disk::open(&self.path).and_then(Disk::read_bytes).and_then(OnDisk::new),
        };
        let read = read.map_err(|error| Refusal::internal(format!("cannot read {}: {error}", self.path())))?;
        Ok(OnDisk { path: self.path(), ..read })
    }

    fn show(&self) -> Result<OnDisk, Refusal> {
        let _turn = lock(&self.turn);
        self.read()
    }

    /// `None` if it is not there, or cannot be read.
    pub(super) fn text(&self) -> Option<String> {
        self.show().ok()?.rules
    }

    /// The file keeps its line ends, and its encoding unless that cannot hold the text.
    fn save(&self, asked: SaveRequest) -> Result<OnDisk, Refusal> {
        let (_turn, old, text) = (lock(&self.turn), self.read()?, Source::new("", asked.rules));
        if let Some(meant) = asked.path.filter(|meant| *meant != old.path) {
            let message = format!("this server has {} open, not {meant}", old.path);
            return Err(Refusal::new(Reason::OtherFile, message));
        } else if old.version != asked.version {
            let message = format!("{} has changed on the disk since it was read", self.path());
            return Err(Refusal::new(Reason::ChangedOnDisk, message));
        }
        let mut encodings = encode_like(&old.bytes, text.text()).into_iter().chain([text.text().into()]);
        let new =
            encodings.find_map(|bytes| OnDisk::new(bytes).ok().filter(|new| new.rules.as_deref() == Some(text.text())));
        let new = new.ok_or_else(|| Refusal::bad_request("the rules hold a character that no text file may"))?;
        let written = (self.write)(&self.path, &new.bytes);
        written.map_err(|error| Refusal::internal(format!("cannot write {}: {error}", self.path())))?;
        Ok(OnDisk { path: old.path, ..new })
    }
}

fn file_of(server: &Server) -> Result<&ServedFile, Refusal> {
    let none = || Refusal::new(Reason::NoFile, "the server was not started with a rule file");
    server.file.as_ref().ok_or_else(none)
}

fn with_others(server: &Server, file: OnDisk) -> Answer {
    answer(OnDisk { others: server.library.look().to_string(), ..file })
}

pub(super) async fn show(State(server): Shared) -> Answer {
    let file = file_of(server)?;
    aside(Box::new(|| with_others(server, file.show()?))).await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SaveRequest {
    /// The file that the client means. Another server may have taken the port since it read that.
    path: Option<String>,
    rules: String,
    /// Of the text that these rules are to replace.
    version: Option<String>,
}

pub(super) async fn save(State(server): Shared, headers: HeaderMap, Body(body): Body) -> Answer {
    let (asked, file) = (Request { body, item: None }.fields()?, file_of(server)?);
    guard::expect_key(&server.key, &headers, "save")?;
    aside(Box::new(|| with_others(server, file.save(asked)?))).await
}
