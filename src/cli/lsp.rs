//! `snl lsp`.

/// Not written yet
#[derive(clap::Args)]
pub(super) struct Lsp {}

impl Lsp {
    pub fn run(self) -> super::Result {
        Err(super::Failure::usage("not written yet"))
    }
}
