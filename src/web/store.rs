//! The live games by id. The list is locked only to look a game up; each game has a lock of its own.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use tokio::sync::{Mutex as GameLock, OwnedMutexGuard};

use super::folder::{Folder, GameFiles, is_id};
use super::journal::{JournalFile, looks_like_journal};
use crate::api::{Host, Reason, Refusal, Session, limits, lock};
use crate::diagnostic::thousands;

#[derive(Default)]
pub(crate) struct GameStore {
    games: Mutex<HashMap<String, Arc<GameLock<Session>>>>,
    /// By id, the files of each game that could not be taken up, and why not.
    unreadable: Mutex<HashMap<String, (GameFiles, String)>>,
    folder: OnceLock<Folder>,
}

impl GameStore {
    /// Takes up the games in the folder, and writes every later one there. Returns a note on each file that is amiss.
    pub fn keep_in(&self, path: &Path, host: &dyn Host) -> io::Result<Vec<String>> {
        let (folder, mut notes) = (Folder::open(path)?, vec![]);
        for (id, files) in folder.take_stock()? {
            let path = &files.journal;
            if path.symlink_metadata().is_err() {
                let note = |copy: &PathBuf| format!("{} is left alone: its game is gone", copy.display());
                notes.extend(files.copies.iter().map(note));
                continue;
            }
            match JournalFile::restore(&files, host) {
                Ok((session, is_cut_short)) => {
                    if is_cut_short {
                        notes.push(format!("{} ends in half a line; the game goes on from before it", path.display()));
                    }
                    lock(&self.games).insert(id, Arc::new(GameLock::new(session)));
                }
                Err(why) => {
                    notes.push(format!("{} is left alone: {why}", path.display()));
                    lock(&self.unreadable).insert(id, (files, why));
                }
            }
        }
        self.folder.get_or_init(|| folder);
        Ok(notes)
    }

    /// It may wait for the disk.
    pub(super) fn add(&self, id: &str, session: Session) -> Result<(), Refusal> {
        let game = Arc::new(GameLock::new(session));
        let mut session = game.clone().try_lock_owned().expect("nobody else knows of this game");
        {
            let mut games = lock(&self.games);
            if games.len() >= limits::LIVE_GAMES {
                return Err(Refusal::full(format!("there are {} live games; delete some", thousands(games.len()))));
            }
            games.insert(id.into(), game);
        }
        if let Some(folder) = self.folder.get() {
            let journal = JournalFile::begin(folder, id, &session).map_err(|error| {
                lock(&self.games).remove(id);
                Refusal::internal(format!("cannot write the game down: {error}"))
            })?;
            session.journal = Some(Box::new(journal));
        }
        Ok(())
    }

    pub(super) fn has_a_folder(&self) -> bool {
        self.folder.get().is_some()
    }

    pub(super) fn ids(&self) -> Vec<String> {
        lock(&self.games).keys().cloned().collect()
    }

    /// Waits for the game's lock.
    pub(super) async fn enter(&self, id: &str) -> Result<OwnedMutexGuard<Session>, Refusal> {
        let game = lock(&self.games).get(id).cloned().ok_or_else(|| self.missing(id))?;
        let session = game.lock_owned().await;
        // It may have been deleted meanwhile.
        let is_there = lock(&self.games).contains_key(id);
        is_there.then_some(session).ok_or_else(|| self.missing(id))
    }

    /// It may wait for the disk.
    pub(super) fn remove(&self, id: &str, session: &Session) -> Result<(), Refusal> {
        session.journal_as::<JournalFile>().iter().try_for_each(|journal| self.remove_files(&journal.files))?;
        lock(&self.games).remove(id);
        Ok(())
    }

    /// It may wait for the disk.
    pub(super) fn remove_unreadable(&self, id: &str) -> Result<(), Refusal> {
        let (files, _) = lock(&self.unreadable).get(id).cloned().ok_or_else(Refusal::no_such_game)?;
        if !is_id(id) && !looks_like_journal(&files.journal) {
            return Err(unreadable("neither its name nor its first line is that of a game, so it is not deleted"));
        }
        self.remove_files(&files)?;
        lock(&self.unreadable).remove(id);
        Ok(())
    }

    fn remove_files(&self, files: &GameFiles) -> Result<(), Refusal> {
        let removed = self.folder.get().iter().try_for_each(|folder| folder.remove(files));
        removed.map_err(|error| Refusal::internal(format!("cannot delete the game: {error}")))
    }

    fn missing(&self, id: &str) -> Refusal {
        lock(&self.unreadable).get(id).map_or_else(Refusal::no_such_game, |(_, why)| unreadable(why))
    }
}

fn unreadable(why: &str) -> Refusal {
    Refusal::new(Reason::UnreadableGame, format!("cannot use this game's file: {why}"))
}
