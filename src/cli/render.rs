//! `snl render`.

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Render {}

impl Render {
    pub fn run(self) -> super::Result {
        Err(super::Failure::usage("not written yet"))
    }
}
