//! Runs whole-game checks beside the main loop, one at a time, which bounds their memory.
//!
//! Each version of a document gets a quick check and then a full one. An edit cancels the check of the version before
//! it, and a full check gives way to any document's quick one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

use super::workspace::Document;
use super::{Event, spawn};
use crate::ide::{Effort, Exploration, Revision};

struct Job {
    revision: Arc<Revision>,
    effort: Effort,
    cancelled: AtomicBool,
}

impl Job {
    fn is_for(&self, document: &Document) -> bool {
        Arc::ptr_eq(&self.revision, &document.revision)
    }
}

pub(super) struct Explorer {
    events: Sender<Event>,
    running: Option<Arc<Job>>,
}

impl Explorer {
    pub fn new(events: Sender<Event>) -> Explorer {
        Explorer { events, running: None }
    }

    /// Starts the most pressing check, or cancels one that is in its way.
    pub fn attend_to(&mut self, documents: &[Document]) {
        let wanting = |effort| Some((documents.iter().find(|document| document.wanted == Some(effort))?, effort));
        if let Some(job) = &self.running {
            let gives_way = job.effort == Effort::Full && wanting(Effort::Quick).is_some();
            if gives_way || !documents.iter().any(|document| job.is_for(document)) {
                job.cancelled.store(true, Ordering::Relaxed);
            }
        } else if let Some((document, effort)) = wanting(Effort::Quick).or(wanting(Effort::Full)) {
            let job = Arc::new(Job { revision: document.revision.clone(), effort, cancelled: false.into() });
            let (shared, events) = (job.clone(), self.events.clone());
            let started = spawn(move || {
                let findings = catch_unwind(AssertUnwindSafe(|| shared.revision.explore(effort, &shared.cancelled)));
                let _ = events.send(Event::Explored(findings.unwrap_or_default()));
            });
            self.running = started.is_ok().then_some(job);
        }
    }

    /// Takes the result of the running check. One that was cancelled is still wanted.
    pub fn finish(&mut self, findings: Option<Exploration>, documents: &mut [Document]) {
        let Some(job) = self.running.take() else { return };
        let Some(document) = documents.iter_mut().find(|document| job.is_for(document)) else { return };
        match findings {
            Some(findings) => {
                document.findings.update(findings, job.effort);
                document.wanted = (job.effort == Effort::Quick).then_some(Effort::Full);
                document.due = Some(Instant::now());
            }
            None if job.cancelled.load(Ordering::Relaxed) => {}
            None => document.wanted = None,
        }
    }
}
