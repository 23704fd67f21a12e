//! The HTTP API, and the studio that uses it.
//!
//! A request names no file: bases come from the `Library`, which has what the served file names. Whatever can take
//! long runs on a `WorkQueue`, off the threads that answer requests. Every refusal is JSON.

mod assets;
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
mod new_texts;
mod printing;
mod refusal;
mod request;
mod rolls;
mod served;
mod session;
mod shared_rules;
mod store;
mod texts;
mod work;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router, middleware};
use computers::ComputerPool;
pub(crate) use library::{FIRST_GAME, Library};
use refusal::Refusal;
use request::Body;
use serde::de::DeserializeOwned;
use serde_json::json;
pub(crate) use served::ServedFile;
use store::GameStore;
use work::{BRIEF, Deadline, LENGTHY, Work, WorkQueue};

use crate::game::front_ends::cores;

/// As much as a main thread has, since the compiler and the engine recurse as deeply as rules nest.
const STACK_BYTES: usize = 8 << 20;

pub(crate) struct Server {
    library: Library,
    /// `None` unless the served rules are a file that can be saved.
    file: Option<ServedFile>,
    /// Only who started the server sees it. It takes this to save, and to list the games.
    pub key: String,
    /// How long a client may take over each of these: to send a head, to send a body, and to take an answer.
    client_time: Duration,
    store: GameStore,
    computers: ComputerPool,
}

/// The server lives as long as the process, so work on other threads can borrow it.
type Shared = State<&'static Server>;

/// What every route gives.
type Answer = Result<Response, Refusal>;

fn answer(body: impl serde::Serialize) -> Answer {
    Ok(Json(body).into_response())
}

impl Server {
    pub fn new(library: Library, file: Option<ServedFile>, client_time: Duration) -> io::Result<Server> {
        let (store, computers) = Default::default();
        Ok(Server { library, file, key: secret()?, client_time, store, computers })
    }

    /// See [`GameStore::keep_in`].
    pub fn keep_games_in(&mut self, folder: &std::path::Path) -> io::Result<Vec<String>> {
        self.store.keep_in(folder, &self.library)
    }

    /// Serves until the process is stopped.
    pub fn run(self, listener: TcpListener) -> io::Result<()> {
        listener.set_nonblocking(true)?;
        let (client_time, routes) = (self.client_time, self.routes(random()?));
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        runtime.worker_threads(cores().max(2)).thread_stack_size(STACK_BYTES).enable_all().build()?.block_on(async {
            connection::accept_all(tokio::net::TcpListener::from_std(listener)?, client_time, routes).await
        })
    }

    fn routes(self, run: u64) -> Router {
        assets::routes()
            .route("/api/health", get(async || Json(json!({"version": env!("CARGO_PKG_VERSION")}))))
            .route("/api/studio", get(texts::studio))
            .route("/api/check", queued(texts::check, |asked| if asked.quick { &BRIEF } else { &LENGTHY }))
            .route("/api/format", queued(texts::format, |_| &BRIEF))
            .route("/api/render", queued(texts::render, |_| &BRIEF))
            .route("/api/print", queued(printing::print, |_| &LENGTHY))
            .route("/api/preview", queued(printing::preview, |_| &LENGTHY))
            .route("/api/test", queued(texts::test, |_| &LENGTHY))
            .route("/api/complete", queued(editing::complete, |_| &BRIEF))
            .route("/api/hover", queued(editing::hover, |_| &BRIEF))
            .route("/api/overview", queued(editing::overview, |_| &BRIEF))
            .route("/api/cards", queued(editing::cards, |_| &BRIEF))
            .route("/api/columns", queued(editing::columns, |_| &BRIEF))
            .route("/api/edit", queued(editing::edit, |_| &BRIEF))
            .route("/api/generate", queued(new_texts::generate, |_| &LENGTHY))
            .route("/api/import", queued(new_texts::import, |_| &BRIEF))
            .route("/api/decode", post(new_texts::decode))
            .route("/api/sheet", post(new_texts::sheet))
            .route("/api/sheet/{name}", post(new_texts::sheet))
            .route("/api/file", get(served::show).put(served::save))
            .route("/api/impact", queued(figures::impact, |_| &LENGTHY))
            .route("/api/diff", queued(figures::diff, |_| &LENGTHY))
            .route("/api/analyze", queued(figures::analyze, |_| &LENGTHY))
            .route("/api/games", queued(games::create, |_| &BRIEF).get(games::list))
            .route("/api/games/{id}", get(games::show).delete(games::delete))
            .route("/api/games/{id}/roll", post(rolls::roll))
            .route("/api/games/{id}/undo", post(games::undo))
            .route("/api/games/{id}/rules", get(games::rules))
            .route("/api/games/{id}/board", get(games::board))
            .route("/api/games/{id}/pictures/{number}", get(games::picture))
            .route("/api/games/{id}/transcript", get(games::transcript))
            .fallback(async |uri: Uri| {
                Refusal::new(StatusCode::NOT_FOUND, "no_such_route", format!("there is nothing at {}", uri.path()))
            })
            .method_not_allowed_fallback(async |method: Method, uri: Uri| {
                let message = format!("{} does not take {method}; the `Allow` header lists what it does", uri.path());
                Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", message)
            })
            .layer(middleware::from_fn_with_state(run.into(), guard::guard))
            .with_state(Box::leak(Box::new(self)))
    }
}

/// A `POST` route that reads its request at once, and answers it on the queue that `queue` picks.
fn queued<R: DeserializeOwned + Send + 'static>(
    handler: fn(&Server, R, &Deadline) -> Answer,
    queue: fn(&R) -> &'static WorkQueue,
) -> MethodRouter<&'static Server> {
    type Prepare = dyn Fn(&'static Server, Body) -> Result<(&'static WorkQueue, Work), Refusal> + Send + Sync;
    // Not generic, so that axum's large handler is compiled once for all these routes.
    fn route(prepare: Arc<Prepare>) -> MethodRouter<&'static Server> {
        post(move |State(server): Shared, body: Body| async move {
            let (queue, work) = prepare(server, body)?;
            queue.run(work).await
        })
    }
    route(Arc::new(move |server, body| {
        let asked = body.fields()?;
        Ok((queue(&asked), Box::new(move |deadline| handler(server, asked, deadline))))
    }))
}

/// 128 bits from the operating system, in hexadecimal.
fn secret() -> io::Result<String> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

fn random() -> io::Result<u64> {
    let drawn = rand::TryRng::try_next_u64(&mut rand::rngs::SysRng);
    drawn.map_err(|error| io::Error::other(format!("cannot draw a random number: {error}")))
}

/// No code under these locks can leave its value half changed, so a panic elsewhere need not spread.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
