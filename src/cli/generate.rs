//! `snl generate`.

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Generate {}

impl Generate {
    pub fn run(self) -> super::Result {
        Err(super::Failure::usage("not written yet"))
    }
}
