//! Runs numbered jobs, perhaps side by side, and shows their progress as one.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::error::Error;
use crate::explore::Monitor;

/// Progress counts each job as so many steps.
const STEPS: u64 = 100;

type Job<'a, T> = dyn Fn(usize, &dyn Monitor) -> Result<T, Error> + Sync + 'a;

pub(super) struct Jobs<'a> {
    /// What the monitor is told that they are.
    pub task: &'static str,
    pub count: usize,
    /// Whether they share the cores, and so the memory.
    pub may_overlap: bool,
    pub monitor: &'a dyn Monitor,
}

impl Jobs<'_> {
    /// The result of each job, in order; or the first error.
    pub fn run<T: Send>(self, job: &Job<T>) -> Result<Vec<T>, Error> {
        let Jobs { task, count, may_overlap, monitor } = self;
        let (steps, first_failed) = (AtomicU64::new(0), AtomicUsize::new(count));
        let run = |index| {
            let own_steps = AtomicU64::new(0);
            let reach = |step: u64| steps.fetch_add(step.saturating_sub(own_steps.fetch_max(step, Relaxed)), Relaxed);
            let of_all = |_, done: u64, total: Option<u64>| {
                reach(total.map_or(0, |total| (done.saturating_mul(STEPS) / total.max(1)).min(STEPS)));
                monitor.keep_going(task, steps.load(Relaxed), Some(STEPS * count as u64))
            };
            let is_wanted = index < first_failed.load(Relaxed) && of_all("", 0, None);
            let result = if is_wanted { job(index, &of_all) } else { Err(Error::Cancelled) };
            reach(STEPS);
            result.inspect_err(|_| _ = first_failed.fetch_min(index, Relaxed))
        };
        // In the shared pool these long jobs would hold up other callers' short ones.
        match (may_overlap && count > 1).then(|| rayon::ThreadPoolBuilder::new().build()) {
            Some(Ok(pool)) => {
                pool.install(|| (0..count).into_par_iter().map(run).collect::<Vec<_>>()).into_iter().collect()
            }
            _ => (0..count).map(run).collect(),
        }
    }
}
