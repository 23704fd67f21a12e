//! The API in a browser's worker, which `studio/wasm` binds to WebAssembly.
//!
//! The page keeps the journal of every game, and sends it when a worker lacks the latest. So a worker has nothing to lose.

use std::io::{self, ErrorKind};
use std::sync::Mutex;

use crate::api::routes::{Handler, MAKING, PLAYING, Route};
use crate::api::{
    self, Caches, Content, Deadline, Entered, Host, Journal, Reason, Refusal, Request, Session, example_at, limits,
    lock,
};
use crate::source::{Loader, Source, path_from};

/// What a worker needs of its browser.
pub struct Browser {
    /// 64 random bits.
    pub random: fn() -> u64,
    /// Whether somebody waits for the call, and it has taken less than so many seconds.
    pub is_wanted: fn(u32) -> bool,
    /// See `render::Painter`.
    pub paint: fn(&str) -> Vec<u8>,
}

/// Answers one call at a time, and holds the game of the latest.
pub struct Worker {
    routes: [&'static [Route]; 2],
    browser: Browser,
    caches: Caches,
    game: Mutex<Option<(String, Session)>>,
}

/// The parts of an answer, as the page takes them.
#[derive(Default)]
pub struct Answered {
    /// Empty for a refusal, which is JSON.
    pub media_type: &'static str,
    /// The answer itself.
    pub bytes: Vec<u8>,
    /// Of a game that has just begun.
    pub first_line: String,
    /// The other lines of the journal of the game that the call was about.
    pub lines: String,
}

/// All of a journal but its first line.
#[derive(Default)]
struct Lines(String);

impl Journal for Lines {
    fn append(&mut self, line: &str) -> io::Result<()> {
        self.0 += line;
        Ok(())
    }

    fn keep_steps(&mut self, steps: u64) -> io::Result<()> {
        self.0 = self.0.split_inclusive('\n').take(steps as usize).collect();
        Ok(())
    }
}

impl Worker {
    /// For the whole studio.
    pub fn for_making(browser: Browser) -> Worker {
        Worker { routes: [PLAYING, MAKING], ..Worker::for_playing(browser) }
    }

    /// For a game that is sent.
    pub fn for_playing(browser: Browser) -> Worker {
        Worker { routes: [PLAYING, &[]], browser, caches: Caches::default(), game: Mutex::default() }
    }

    /// `path` is a JSON list of its steps. `journal` is that of the game that it names, or empty if the worker has that.
    pub fn answer(&self, path: &[u8], body: Vec<u8>, journal: &[u8]) -> Answered {
        let path: Vec<String> = serde_json::from_slice(path).unwrap_or_default();
        let (new_game, mut answered) = match self.call(&path, body, journal) {
            Ok(Content { media_type, bytes, new_game }) => {
                (new_game, Answered { media_type, bytes, ..Answered::default() })
            }
            Err(refusal) => (None, Answered { bytes: refusal.json().to_string().into(), ..Answered::default() }),
        };
        let game = lock(&self.game);
        if let Some((_, session)) = game.as_ref().filter(|(id, _)| new_game.as_ref().or(path.get(1)) == Some(id)) {
            answered.first_line = new_game.map(|_| session.first_line()).unwrap_or_default();
            answered.lines = session.journal_as::<Lines>().map(|lines| lines.0.clone()).unwrap_or_default();
        }
        answered
    }

    fn call(&self, path: &[String], body: Vec<u8>, journal: &[u8]) -> api::Answer {
        let fits = |route: &&Route| {
            let is_alike = |(pattern, step): (&str, &String)| pattern.starts_with('{') || pattern == step;
            route.path.split('/').count() == path.len() && route.path.split('/').zip(path).all(is_alike)
        };
        let no_route = || Refusal::new(Reason::NoSuchRoute, format!("there is nothing at {}", path.join("/")));
        let route = self.routes.into_iter().flatten().find(fits).ok_or_else(no_route)?;
        if body.len() > limits::BODY_BYTES {
            return Err(Refusal::body_too_large());
        }
        let step = |name| route.path.split('/').position(|pattern| pattern == name).map(|at| path[at].clone());
        let (request, id) = (Request { body, item: step("{item}") }, step("{id}").unwrap_or_default());
        let is_wanted = || (self.browser.is_wanted)(limits::WORK_SECONDS as u32);
        match route.handler {
            Handler::Alone(prepare) => (prepare(request)?.work)(self, &Deadline(&is_wanted)),
            Handler::OfGame(prepare) => {
                if !journal.is_empty() {
                    self.restore(&id, journal)?;
                }
                let mut game = lock(&self.game);
                let (_, session) = game.as_mut().filter(|game| game.0 == id).ok_or_else(Refusal::no_such_game)?;
                (prepare(request, Entered { id, session: Box::new(session) })?.work)(self, &Deadline(&is_wanted))
            }
        }
    }

    fn restore(&self, id: &str, journal: &[u8]) -> Result<(), Refusal> {
        let unreadable = |why| Refusal::new(Reason::UnreadableGame, format!("cannot use this game's record: {why}"));
        let mut session = Session::restore(journal, self).map_err(unreadable)?;
        let lines = String::from_utf8_lossy(journal).split_inclusive('\n').skip(1).collect();
        session.journal = Some(Box::new(Lines(lines)));
        *lock(&self.game) = Some((id.into(), session));
        Ok(())
    }
}

impl Host for Worker {
    fn caches(&self) -> &Caches {
        &self.caches
    }

    fn random(&self) -> io::Result<u64> {
        Ok((self.browser.random)())
    }

    fn add_game(&self, id: &str, mut session: Session) -> Result<(), Refusal> {
        session.journal = Some(Box::new(Lines::default()));
        *lock(&self.game) = Some((id.into(), session));
        Ok(())
    }

    #[cfg(feature = "print")]
    fn painter(&self) -> Option<crate::render::Painter> {
        Some(self.browser.paint)
    }
}

impl Loader for Worker {
    fn load(&self, from: &str, path: &str) -> io::Result<Source> {
        self.load_bytes(from, path).and_then(|(name, bytes)| Source::from_bytes(name, &bytes))
    }

    fn load_bytes(&self, from: &str, path: &str) -> io::Result<(String, Vec<u8>)> {
        let why = "a page can read a file only if you drop it here";
        example_at(&path_from(from, path)).ok_or_else(|| io::Error::new(ErrorKind::NotFound, why))
    }
}
