//! `snl import`.

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Import {}

impl Import {
    pub fn run(self) -> super::Result {
        Err(super::Failure::usage("not written yet"))
    }
}
