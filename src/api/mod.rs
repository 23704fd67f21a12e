//! All that the studio can ask, as plain requests and answers. It knows no HTTP, threads, clock or disk.
//!
//! A transport finds a request's `Route`, whose handler reads it and gives a `Job`. The transport runs that where it
//! likes, as the `Host`, and says through a `Deadline` when to stop.

mod computers;
mod editing;
mod examples;
mod excerpt;
mod figures;
mod games;
mod given;
mod journal;
pub(crate) mod limits;
mod new_texts;
mod printing;
mod refusal;
mod request;
mod rolls;
pub(crate) mod routes;
mod session;
mod shared_rules;
mod stored;
mod texts;

use std::io;
use std::ops::DerefMut;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use examples::{FIRST_GAME, UNNAMED, example_at};
pub(crate) use journal::Journal;
pub(crate) use refusal::{Reason, Refusal};
pub(crate) use request::Request;
use request::TextName;
pub(crate) use session::Session;

use crate::game::front_ends::{Input, Monitor};
use crate::source::{Loader, Source};
use crate::{Error, Game};

/// What differs between a server and a page. As a `Loader`, it has the files that rules may name.
pub(crate) trait Host: Loader + Sync {
    fn caches(&self) -> &Caches;

    /// From the system, not from a seed.
    fn random(&self) -> io::Result<u64>;

    /// Keeps a game that has just begun, and may give it a journal.
    fn add_game(&self, id: &str, session: Session) -> Result<(), Refusal>;

    /// The name of a text that comes without one.
    fn usual_name(&self) -> &str {
        UNNAMED
    }

    /// Looks at its files again. The number changes whenever one of them does.
    fn files_version(&self) -> u64 {
        0
    }

    /// The file that the studio opens with, if any.
    fn served(&self) -> Option<serde_json::Value> {
        None
    }

    /// Whether it keeps games that the browser may not know of.
    fn has_a_folder(&self) -> bool {
        false
    }

    #[cfg(feature = "print")]
    fn painter(&self) -> Option<crate::render::Painter> {
        None
    }
}

impl dyn Host + '_ {
    fn source(&self, name: Option<TextName>, text: String) -> Source {
        self.files_version();
        Source::new(name.map_or_else(|| self.usual_name().into(), |name| name.0), text)
    }

    fn open(&self, name: Option<TextName>, text: String) -> Result<Game, Error> {
        Game::open(Input::new(self.source(name, text)), self)
    }
}

/// What the games of one host share.
#[derive(Default)]
pub(crate) struct Caches {
    rules: shared_rules::RulesCache,
    computers: computers::ComputerPool,
}

/// Whether there is still time for a computation, and somebody waits for it.
pub(crate) struct Deadline<'a>(pub &'a (dyn Fn() -> bool + Sync));

impl Deadline<'_> {
    pub fn check(&self) -> Result<(), Error> {
        if self.0() { Ok(()) } else { Err(Error::Cancelled) }
    }
}

impl Monitor for Deadline<'_> {
    fn keep_going(&self, _: &'static str, _: u64, _: Option<u64>) -> bool {
        self.0()
    }
}

/// A game that nothing else can play until this is dropped.
pub(crate) struct Entered<'a> {
    pub id: String,
    pub session: Box<dyn DerefMut<Target = Session> + Send + 'a>,
}

/// How long a job may take.
#[derive(Clone, Copy)]
pub(crate) enum Cost {
    Nothing,
    /// Nearly nothing, unless its rules loop or its journal is slow. It heeds no deadline.
    Roll,
    /// A person waits for it after a key press.
    Brief,
    /// Seconds.
    Lengthy,
}

/// A request that has been read.
pub(crate) struct Job<'a> {
    pub cost: Cost,
    pub work: Work<'a>,
}

type Work<'a> = Box<dyn FnOnce(&dyn Host, &Deadline) -> Answer + Send + 'a>;
pub(crate) type Prepared<'a> = Result<Job<'a>, Refusal>;

fn job<'a>(cost: Cost, work: impl FnOnce(&dyn Host, &Deadline) -> Answer + Send + 'a) -> Prepared<'a> {
    Ok(Job { cost, work: Box::new(work) })
}

pub(crate) type Answer = Result<Content, Refusal>;

pub(crate) struct Content {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// The id of the game that the request has begun.
    pub new_game: Option<String>,
}

pub(crate) fn answer(body: impl serde::Serialize) -> Answer {
    let bytes = serde_json::to_vec(&body).map_err(|error| Refusal::internal(error.to_string()))?;
    Ok(Content { media_type: "application/json", bytes, new_game: None })
}

/// 128 random bits, in hexadecimal.
pub(crate) fn secret(random: impl Fn() -> io::Result<u64>) -> io::Result<String> {
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}

/// No code under these locks can leave its value half changed, so a panic elsewhere need not spread.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
