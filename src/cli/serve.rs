//! `snl serve`.

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Serve {}

impl Serve {
    pub fn run(self) -> super::Result {
        Err(super::Failure::usage("not written yet"))
    }
}
