//! The HTTP API, and the studio that uses it.
//!
//! A request names no file: bases come from the `Library`, which is filled before the server starts. Whatever can take
//! long runs on a `WorkQueue`, off the threads that answer requests. Every refusal is JSON.

mod assets;
mod beginnings;
mod computers;
mod connection;
mod editing;
mod excerpt;
mod figures;
mod folder;
mod games;
mod guard;
mod journal;
mod library;
mod limits;
mod lobby;
mod printing;
mod refusal;
mod request;
mod rolls;
mod rulebook;
mod served;
mod session;
mod texts;
mod work;

use std::io;
use std::net::TcpListener;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use axum::http::{Method, StatusCode, Uri};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use computers::ComputerPool;
pub(crate) use library::{FIRST_GAME, Library};
use lobby::Lobby;
use refusal::Refusal;
use serde_json::json;
pub(crate) use served::ServedFile;
use work::WorkQueue;

/// As much as a main thread has, since the compiler and the engine recurse as deeply as rules nest.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Server {
    library: Library,
    /// `None` unless the served rules are a file that can be saved.
    file: Option<ServedFile>,
    /// How long a client may take over each of these: to send a head, to send a body, and to take an answer.
    client_time: Duration,
    lobby: Lobby,
    computers: ComputerPool,
    /// For work that a person waits on after a key press: compiling, quick checks, drawing, new games.
    brief: WorkQueue,
    /// For work that can take seconds. It has a queue of its own, so that it never holds up the brief kind.
    lengthy: WorkQueue,
}

type Shared = axum::extract::State<Arc<Server>>;

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Server {
    pub fn new(library: Library, file: Option<ServedFile>, client_time: Duration) -> Server {
        let (brief, lengthy) = (WorkQueue::new((2 * cores()).clamp(4, 16)), WorkQueue::new((cores() / 2).clamp(2, 4)));
        Server {
            library,
            file,
            client_time,
            lobby: Lobby::default(),
            computers: ComputerPool::default(),
            brief,
            lengthy,
        }
    }

    /// Takes up the games in the folder, and writes every later one there. Returns a note on each file that is amiss.
    pub fn keep_games_in(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.lobby.keep_in(folder)
    }

    /// Serves until the process is stopped.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let run = random().map_err(|refusal| io::Error::other(refusal.message))?;
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        runtime.worker_threads(cores().max(2)).thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(async {
            connection::accept_all(tokio::net::TcpListener::from_std(listener)?, self.client_time, self.routes(run))
                .await
        })
    }

    fn routes(self, run: u64) -> Router {
        assets::routes()
            .route("/api/health", get(async || Json(json!({"version": env!("CARGO_PKG_VERSION")}))))
            .route("/api/studio", get(texts::studio))
            .route("/api/check", post(texts::check))
            .route("/api/format", post(texts::format))
            .route("/api/render", post(texts::render))
            .route("/api/print", post(printing::print))
            .route("/api/preview", post(printing::preview))
            .route("/api/test", post(texts::test))
            .route("/api/complete", post(editing::complete))
            .route("/api/hover", post(editing::hover))
            .route("/api/overview", post(editing::overview))
            .route("/api/edit", post(editing::edit))
            .route("/api/generate", post(beginnings::generate))
            .route("/api/import", post(beginnings::import))
            .route("/api/decode", post(beginnings::decode))
            .route("/api/file", get(served::show).put(served::save))
            .route("/api/impact", post(figures::impact))
            .route("/api/analyze", post(figures::analyze))
            .route("/api/games", post(games::create))
            .route("/api/games/{id}", get(games::show).delete(games::delete))
            .route("/api/games/{id}/roll", post(rolls::roll))
            .route("/api/games/{id}/undo", post(games::undo))
            .route("/api/games/{id}/board", get(games::board))
            .route("/api/games/{id}/transcript", get(games::transcript))
            .fallback(async |uri: Uri| {
                Refusal::new(StatusCode::NOT_FOUND, "no_such_route", format!("there is nothing at {}", uri.path()))
            })
            .method_not_allowed_fallback(async |method: Method, uri: Uri| {
                let message = format!("{} does not take {method}; the `Allow` header lists what it does", uri.path());
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", message)
            })
            .layer(middleware::from_fn_with_state(run.into(), guard::guard))
            .with_state(Arc::new(self))
    }
}

/// 128 bits from the operating system, in hexadecimal.
fn secret() -> Result<String, Refusal> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

fn random() -> Result<u64, Refusal> {
    use rand::TryRng;
    rand::rngs::SysRng
        .try_next_u64()
        .map_err(|error| Refusal::internal(format!("cannot draw a random number: {error}")))
}

/// No code under these locks can leave its value half changed, so a panic elsewhere need not spread.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
