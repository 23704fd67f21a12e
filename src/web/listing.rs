//! The routes that list and delete the server's games.

use std::path::PathBuf;
use std::time::UNIX_EPOCH;

use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::http::HeaderMap;
use serde_json::json;

use super::journal::JournalFile;
use super::work::aside;
use super::{Shared, guard};
use crate::api::{Answer, Refusal, answer, limits};
use crate::source::abridged;

/// The games that are under way, the latest first. An id lets its holder play, so this takes the key.
pub(super) async fn list(State(server): Shared, headers: HeaderMap) -> Answer {
    guard::expect_key(&server.key, &headers, "list the games")?;
    let mut games = vec![];
    for id in server.store.ids() {
        let Ok(session) = server.store.enter(&id).await else { continue };
        if session.game.table.rolls() > 0 && session.game.table.next_player().is_some() {
            games.push((session.journal_as::<JournalFile>().map(|journal| journal.files.journal.clone()), id));
        }
    }
    let latest = tokio::task::spawn_blocking(move || {
        let time = |path: PathBuf| path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok();
        let mut games: Vec<_> = games.into_iter().map(|(path, id)| (path.and_then(time), id)).collect();
        games.sort_unstable();
        games.into_iter().rev().take(limits::GAMES_LISTED)
    });
    let mut listed = vec![];
    for (time, id) in latest.await.map_err(std::io::Error::from)? {
        let Ok(session) = server.store.enter(&id).await else { continue };
        let (table, time) = (&session.game.table, time.map(|time| time.as_millis() as u64));
        let players: Vec<_> = table.names().iter().map(|name| abridged(name, 80)).collect();
        let (title, computers) = (abridged(&table.rules().settings.title, 200), &session.history.setup.computers);
        listed.push(json!({
            "id": id, "title": title, "players": players, "computers": computers, "rolls": table.rolls(), "time": time,
        }));
    }
    answer(json!({"games": listed}))
}

pub(super) async fn delete(State(server): Shared, path: Result<Path<String>, PathRejection>) -> Answer {
    let Path(id) = path.map_err(|_| Refusal::no_such_game())?;
    let session = server.store.enter(&id).await;
    let remove = move || {
        match session {
            Ok(session) => server.store.remove(&id, &session)?,
            Err(_) => server.store.remove_unreadable(&id)?,
        }
        answer(json!({"id": id, "deleted": true}))
    };
    aside(Box::new(remove)).await
}
