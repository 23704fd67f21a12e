//! The API over HTTP, and the studio that uses it.
//!
//! A request names no file: bases come from the `Library`, which has what the served file names. Whatever can take
//! long runs on a `WorkQueue`, off the threads that answer requests. Every refusal is JSON.

mod assets;
mod calls;
mod connection;
mod folder;
mod guard;
mod journal;
mod library;
mod listing;
mod served;
mod store;
mod wire;
mod work;

use std::io;
use std::net::TcpListener;
use std::time::Duration;

use axum::extract::State;
use axum::http::{Method, Uri};
use axum::routing::{delete, get};
use axum::{Json, Router, middleware};
pub(crate) use library::Library;
use serde_json::{Value, json};
pub(crate) use served::ServedFile;
use store::GameStore;

pub(crate) use crate::api::FIRST_GAME;
use crate::api::{Caches, Host, Reason, Refusal, Session, UNNAMED, secret};
use crate::game::front_ends::cores;
use crate::source::{Loader, Source};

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
    caches: Caches,
}

/// The server lives as long as the process, so work on other threads can borrow it.
type Shared = State<&'static Server>;

impl Server {
    pub fn new(library: Library, file: Option<ServedFile>, client_time: Duration) -> io::Result<Server> {
        let (store, caches) = Default::default();
        Ok(Server { library, file, key: secret(random)?, client_time, store, caches })
    }

    /// See [`GameStore::keep_in`].
    pub fn keep_games_in(&self, folder: &std::path::Path) -> io::Result<Vec<String>> {
        self.store.keep_in(folder, self)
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
            .route("/api/file", get(served::show).put(served::save))
            .route("/api/games", get(listing::list))
            .route("/api/games/{id}", delete(listing::delete))
            .merge(calls::routes())
            .fallback(async |uri: Uri| Refusal::new(Reason::NoSuchRoute, format!("there is nothing at {}", uri.path())))
            .method_not_allowed_fallback(async |method: Method, uri: Uri| {
                let message = format!("{} does not take {method}; the `Allow` header lists what it does", uri.path());
                Refusal::new(Reason::WrongMethod, message)
            })
            .layer(middleware::from_fn_with_state(run.into(), guard::guard))
            .with_state(Box::leak(Box::new(self)))
    }
}

impl Host for Server {
    fn caches(&self) -> &Caches {
        &self.caches
    }

    fn random(&self) -> io::Result<u64> {
        random()
    }

    fn add_game(&self, id: &str, session: Session) -> Result<(), Refusal> {
        self.store.add(id, session)
    }

    /// A text without a name stands in for the served file, so that it finds the same bases.
    fn usual_name(&self) -> &str {
        self.library.served.as_ref().map_or(UNNAMED, Source::name)
    }

    fn files_version(&self) -> u64 {
        self.library.look()
    }

    fn served(&self) -> Option<Value> {
        let served = self.library.served.as_ref()?;
        let (path, text) = self.file.as_ref().map(|file| (file.path(), file.text())).unzip();
        let (rules, others) = (text.flatten().unwrap_or(served.text().into()), self.library.look().to_string());
        Some(json!({"name": served.name(), "rules": rules, "path": path, "others": others}))
    }

    fn has_a_folder(&self) -> bool {
        self.store.has_a_folder()
    }
}

impl Loader for Server {
    fn load(&self, from: &str, path: &str) -> io::Result<Source> {
        self.library.load(from, path)
    }

    fn load_bytes(&self, from: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        self.library.load_bytes(from, path)
    }
}

fn random() -> io::Result<u64> {
    let drawn = rand::TryRng::try_next_u64(&mut rand::rngs::SysRng);
    drawn.map_err(|error| io::Error::other(format!("cannot draw a random number: {error}")))
}
