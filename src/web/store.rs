//! The live games by id. The list is locked only to look a game up; each game has a lock of its own.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::http::StatusCode;
use tokio::sync::{Mutex as GameLock, OwnedMutexGuard};

use super::folder::{Folder, GameFiles, is_id};
use super::journal::{FirstLine, Journal, StoredGame, looks_like_journal};
use super::session::Session;
use super::shared_rules::RulesCache;
use super::{Refusal, limits, lock, secret};
use crate::Game;
use crate::diagnostic::thousands;
use crate::game::front_ends::Input;
use crate::source::{Loader, Source};

#[derive(Default)]
pub(crate) struct GameStore {
    games: Mutex<HashMap<String, Arc<GameLock<Session>>>>,
    /// By id, the files of each game that could not be taken up, and why not.
    unreadable: Mutex<HashMap<String, (GameFiles, String)>>,
    folder: Option<Folder>,
    pub(super) cache: RulesCache,
}

impl GameStore {
    /// Takes up the games in the folder, and writes every later one there. Returns a note on each file that is amiss.
    pub fn keep_in(&mut self, path: &Path, pictures: &dyn Loader) -> io::Result<Vec<String>> {
        let (folder, mut notes) = (Folder::open(path)?, vec![]);
        for (id, files) in folder.take_stock()? {
            let path = &files.journal;
            if path.symlink_metadata().is_err() {
                let note = |copy: &PathBuf| format!("{} is left alone: its game is gone", copy.display());
                notes.extend(files.copies.iter().map(note));
                continue;
            }
            match Journal::read(&files).and_then(|record| Ok((record.is_cut_short, self.restore(record, pictures)?))) {
                Ok((is_cut_short, session)) => {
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
        self.folder = Some(folder);
        Ok(notes)
    }

    fn restore(&self, record: StoredGame, pictures: &dyn Loader) -> Result<Session, String> {
        let FirstLine { files, spreadsheets, setup, .. } = record.first;
        let sources: Vec<_> = files.iter().map(|(name, text)| Source::new(name, text)).collect();
        let (file, bases) = sources.split_first().ok_or("it holds no rules")?;
        let compile = || Game::open(Input::frozen(file.clone(), bases.to_vec(), &spreadsheets), pictures);
        let shared = self.cache.get((files, spreadsheets.clone(), 0), &compile);
        let mut session = shared.and_then(|shared| Session::new(shared, setup)).map_err(|refusal| refusal.message)?;
        if let Some(index) = record.lines.iter().position(|line| !session.repeat(line)) {
            return Err(format!("line {} does not follow from the lines before it", index + 2));
        }
        session.journal = Some(record.journal);
        Ok(session)
    }

    /// Returns the new game's id, and the game. It may wait for the disk.
    pub(super) fn add(&self, session: Session) -> Result<(String, OwnedMutexGuard<Session>), Refusal> {
        let (id, game) = (secret()?, Arc::new(GameLock::new(session)));
        let mut session = game.clone().try_lock_owned().expect("nobody else knows of this game");
        {
            let mut games = lock(&self.games);
            if games.len() >= limits::LIVE_GAMES {
                return Err(Refusal::full(format!("there are {} live games; delete some", thousands(games.len()))));
            }
            games.insert(id.clone(), game);
        }
        if let Some(folder) = &self.folder {
            let journal = Journal::begin(folder, &id, &session.history.shared.game.rules, &session.history.setup);
            session.journal = Some(journal.map_err(|error| {
                lock(&self.games).remove(&id);
                Refusal::internal(format!("cannot write the game down: {error}"))
            })?);
        }
        Ok((id, session))
    }

    pub(super) fn has_a_folder(&self) -> bool {
        self.folder.is_some()
    }

    pub(super) fn ids(&self) -> Vec<String> {
        lock(&self.games).keys().cloned().collect()
    }

    /// Waits for the game's lock.
    pub(super) async fn enter(&self, id: &str) -> Result<OwnedMutexGuard<Session>, Refusal> {
        let game = lock(&self.games).get(id).cloned().ok_or_else(|| self.missing(id))?;
        Some(game.lock_owned().await).filter(|session| !session.is_deleted).ok_or_else(|| self.missing(id))
    }

    /// It may wait for the disk.
    pub(super) fn remove(&self, id: &str, session: &mut Session) -> Result<(), Refusal> {
        session.journal.iter().try_for_each(|journal| self.remove_files(&journal.files))?;
        session.is_deleted = true;
        lock(&self.games).remove(id);
        Ok(())
    }

    /// It may wait for the disk.
    pub(super) fn remove_unreadable(&self, id: &str) -> Result<(), Refusal> {
        let (files, _) = lock(&self.unreadable).get(id).cloned().ok_or_else(no_such_game)?;
        if !is_id(id) && !looks_like_journal(&files.journal) {
            return Err(unreadable("neither its name nor its first line is that of a game, so it is not deleted"));
        }
        self.remove_files(&files)?;
        lock(&self.unreadable).remove(id);
        Ok(())
    }

    fn remove_files(&self, files: &GameFiles) -> Result<(), Refusal> {
        let removed = self.folder.iter().try_for_each(|folder| folder.remove(files));
        removed.map_err(|error| Refusal::internal(format!("cannot delete the game: {error}")))
    }

    fn missing(&self, id: &str) -> Refusal {
        lock(&self.unreadable).get(id).map_or_else(no_such_game, |(_, why)| unreadable(why))
    }
}

fn unreadable(why: &str) -> Refusal {
    Refusal::new(StatusCode::GONE, "unreadable_game", format!("cannot use this game's file: {why}"))
}

pub(super) fn no_such_game() -> Refusal {
    Refusal::new(StatusCode::NOT_FOUND, "no_such_game", "there is no game with this id")
}
