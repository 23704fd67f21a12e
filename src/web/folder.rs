//! The folder of stored games, and which of its files belong to which game. It may hold other people's files too.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const JOURNAL: &str = "jsonl";
/// A journal that is not whole yet.
const DRAFT: &str = "draft";
/// Followed by a number.
const COPY: &str = "cut-at-";

pub(super) struct Folder {
    path: PathBuf,
    /// Two servers would write over each other's rolls. The system lets go of it however the process ends.
    _lock: File,
}

/// All that one game has on the disk.
#[derive(Clone)]
pub(super) struct GameFiles {
    pub journal: PathBuf,
    pub copies: Vec<PathBuf>,
}

/// Whether this is an id as the server makes them.
pub(super) fn is_id(name: &str) -> bool {
    name.len() == 32 && name.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn remove_if_there(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

impl GameFiles {
    /// Keeps the journal as it is now, before it is cut to this length.
    pub fn keep_copy(&mut self, length: u64) -> io::Result<()> {
        let copy = self.journal.with_extension(format!("{COPY}{length}"));
        // Listed first, since a copy that fails may leave a part.
        if !self.copies.contains(&copy) {
            self.copies.push(copy.clone());
        }
        fs::copy(&self.journal, copy).map(drop)
    }
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Folder> {
        if path.exists() && !path.is_dir() {
            return Err(io::Error::other("it is not a folder"));
        }
        fs::create_dir_all(path)?;
        // Windows cannot lock a file that is open only for appending.
        let lock = File::options().read(true).write(true).create(true).truncate(false).open(path.join(".lock"))?;
        match lock.try_lock() {
            Ok(()) => Ok(Folder { path: path.into(), _lock: lock }),
            Err(TryLockError::WouldBlock) => Err(io::Error::other("another server is using it")),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The files of each game, by id; one with copies may have lost its journal. Drafts are cleared away: the server
    /// that wrote one was stopped before it told anybody of the game.
    pub fn take_stock(&self) -> io::Result<BTreeMap<String, GameFiles>> {
        let mut games = BTreeMap::new();
        for entry in self.path.read_dir()? {
            let path = entry?.path();
            let Some((id, extension)) = path.file_name().and_then(|name| name.to_str()?.rsplit_once('.')) else {
                continue;
            };
            let is_copy = extension.strip_prefix(COPY).is_some_and(|length| length.parse::<u64>().is_ok());
            if extension == DRAFT && is_id(id) {
                remove_if_there(&path)?;
            } else if extension == JOURNAL || is_copy {
                let files = games.entry(id.to_string()).or_insert_with(|| self.files_of(id));
                files.copies.extend(is_copy.then_some(path));
            }
        }
        Ok(games)
    }

    fn files_of(&self, id: &str) -> GameFiles {
        GameFiles { journal: self.path.join(format!("{id}.{JOURNAL}")), copies: vec![] }
    }

    /// The journal appears whole or not at all.
    pub fn create(&self, id: &str, text: &str) -> io::Result<GameFiles> {
        let (files, name) = (self.files_of(id), format!("{id}.{DRAFT}"));
        let mut draft = tempfile::Builder::new().prefix(&name).rand_bytes(0).tempfile_in(&self.path)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&files.journal)?;
        self.sync().inspect_err(|_| drop(fs::remove_file(&files.journal)))?;
        Ok(files)
    }

    /// The journal goes last, so that a game that is half removed can be removed again.
    pub fn remove(&self, files: &GameFiles) -> io::Result<()> {
        files.copies.iter().chain([&files.journal]).try_for_each(|path| remove_if_there(path))?;
        self.sync()
    }

    /// Makes a change of names last. Windows cannot open a folder, and does not need to.
    fn sync(&self) -> io::Result<()> {
        if cfg!(unix) { File::open(&self.path)?.sync_all() } else { Ok(()) }
    }
}
