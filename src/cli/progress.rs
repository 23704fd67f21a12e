//! A progress bar for long runs. It shows only on a terminal, only after a moment, and only until it is dropped.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::game::front_ends::Monitor;

const PATIENCE: Duration = Duration::from_millis(400);

pub(super) struct Progress {
    began: Instant,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new() -> Progress {
        Progress { began: Instant::now(), bar: OnceLock::new() }
    }
}

impl Monitor for Progress {
    fn keep_going(&self, task: &'static str, done: u64, total: Option<u64>) -> bool {
        if self.began.elapsed() > PATIENCE {
            let bar = self.bar.get_or_init(ProgressBar::no_length);
            if bar.message() != task || total.is_some() != (bar.length() != Some(u64::MAX)) {
                let template = match total {
                    Some(_) => "{msg} {bar:30} {percent}%, {eta} left",
                    None => "{msg} {spinner} {human_pos}",
                };
                bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
                bar.set_message(task);
            }
            bar.set_length(total.unwrap_or(u64::MAX));
            bar.set_position(done);
        }
        true
    }
}
