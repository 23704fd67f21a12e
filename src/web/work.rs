//! Runs computations away from the threads that answer requests, a few at a time, and stops those nobody waits for.

use std::sync::{Arc, LazyLock, Weak};
use std::time::Instant;

use tokio::sync::Semaphore;

use super::{Answer, Refusal, cores, limits};
use crate::error::Error;
use crate::game::front_ends::Monitor;

/// For work that a person waits on after a key press: compiling, quick checks, drawing, new games.
pub(super) static BRIEF: LazyLock<WorkQueue> = LazyLock::new(|| WorkQueue::new((2 * cores()).clamp(4, 16)));
/// For work that can take seconds. It has a queue of its own, so that it never holds up the brief kind.
pub(super) static LENGTHY: LazyLock<WorkQueue> = LazyLock::new(|| WorkQueue::new((cores() / 2).clamp(2, 4)));

pub(super) type Work = Box<dyn FnOnce(&Deadline) -> Answer + Send>;

/// A queue with a fixed number of places to work in.
pub(super) struct WorkQueue {
    working: Semaphore,
    waiting: Semaphore,
}

/// When a computation must stop: once its time is up, or sooner if its client has left.
pub(super) struct Deadline {
    /// Its owner is the request's future, which is dropped when the client has left.
    client: Weak<()>,
    time: Instant,
}

impl Deadline {
    pub fn check(&self) -> Result<(), Error> {
        if self.client.strong_count() > 0 && Instant::now() < self.time { Ok(()) } else { Err(Error::Cancelled) }
    }
}

impl Monitor for Deadline {
    fn keep_going(&self, _: &'static str, _: u64, _: Option<u64>) -> bool {
        self.check().is_ok()
    }
}

impl WorkQueue {
    fn new(places: usize) -> WorkQueue {
        WorkQueue { working: Semaphore::new(places), waiting: Semaphore::new(limits::WAITING) }
    }

    pub async fn run(&'static self, work: Work) -> Answer {
        let place = {
            let _in_line = self.waiting.try_acquire().map_err(|_| Refusal::full("the server is busy; try again"))?;
            self.working.acquire().await.expect("a queue is never closed")
        };
        let client = Arc::new(());
        let deadline = Deadline { client: Arc::downgrade(&client), time: Instant::now() + limits::WORK_TIME };
        aside(Box::new(move || {
            let _place = place;
            work(&deadline)
        }))
        .await
    }
}

/// For work that blocks, such as reading a file. It runs to its end even if the client leaves.
pub(super) async fn aside(work: Box<dyn FnOnce() -> Answer + Send>) -> Answer {
    tokio::task::spawn_blocking(work).await.map_err(|_| Refusal::internal("snl has a bug, which this request met"))?
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::time::Duration;

    use super::*;

    #[test]
    fn work_stops_when_its_request_is_dropped() {
        let runtime = tokio::runtime::Builder::new_multi_thread().build().unwrap();
        let (report, reports) = mpsc::channel();
        let work = move |deadline: &Deadline| {
            report.send(deadline.check().is_ok()).unwrap();
            while deadline.check().is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            report.send(Instant::now() < deadline.time).unwrap();
            Ok(Default::default())
        };
        let request = runtime.spawn(BRIEF.run(Box::new(work)));
        assert!(reports.recv().unwrap(), "it runs while the client waits");
        request.abort();
        assert!(reports.recv().unwrap(), "it stops before its deadline");
    }
}
