//! Runs computations away from the threads that answer requests, a few at a time, and stops those nobody waits for.

use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use tokio::sync::Semaphore;

use crate::api::{Answer, Deadline, Refusal, limits};
use crate::game::front_ends::cores;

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

impl WorkQueue {
    fn new(places: usize) -> WorkQueue {
        WorkQueue { working: Semaphore::new(places), waiting: Semaphore::new(limits::WAITING) }
    }

    pub async fn run(&'static self, work: Work) -> Answer {
        let place = {
            let _in_line = self.waiting.try_acquire().map_err(|_| Refusal::full("the server is busy; try again"))?;
            self.working.acquire().await.expect("a queue is never closed")
        };
        // This future is dropped when the client has left.
        let client = Arc::new(());
        let (waiting, end) = (Arc::downgrade(&client), Instant::now() + Duration::from_secs(limits::WORK_SECONDS));
        aside(Box::new(move || {
            let _place = place;
            work(&Deadline(&|| waiting.strong_count() > 0 && Instant::now() < end))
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

    use super::*;

    #[test]
    fn work_stops_when_its_request_is_dropped() {
        let runtime = tokio::runtime::Builder::new_multi_thread().build().unwrap();
        let (began, (report, reports)) = (Instant::now(), mpsc::channel());
        let work = move |deadline: &Deadline| {
            report.send(deadline.check().is_ok()).unwrap();
            while deadline.check().is_ok() {
                std::thread::sleep(Duration::from_millis(1));
            }
            report.send(began.elapsed().as_secs() < limits::WORK_SECONDS).unwrap();
            crate::api::answer(())
        };
        let request = runtime.spawn(BRIEF.run(Box::new(work)));
        assert!(reports.recv().unwrap(), "it runs while the client waits");
        request.abort();
        assert!(reports.recv().unwrap(), "it stops before its deadline");
    }
}
