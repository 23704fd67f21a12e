//! `snl lsp`.

use super::{Failure, Result};

/// Run the language server for an editor, over standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command in an editor's settings:\n  snl lsp")]
pub(super) struct Lsp {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    #[cfg(feature = "lsp")]
    pub fn run(self) -> Result {
        use std::io::{self, IsTerminal};

        use crate::diagnostic::Witness;
        use crate::lsp::{self, Ending};

        if io::stdin().is_terminal() {
            super::output::note("this is for an editor to start, and now waits for one; Ctrl-C stops it");
        }
        let directions = |witness: &Witness| match witness.script.throws().len() {
            ..=Witness::MOST_SHOWN => format!("to get there: `snl play` with `{}`", super::replay::flags(witness)),
            _ => format!("{}; `snl check --format json` lists them", witness.in_words()),
        };
        match lsp::serve(io::BufReader::new(io::stdin()), &mut io::stdout().lock(), directions)? {
            Ending::ShutDown => Ok(()),
            // The protocol asks for status 1.
            Ending::Abandoned => Err(Failure::fault("the editor left without asking for a shutdown")),
            Ending::Unreadable(error) => Err(Failure::usage(format!("cannot read the editor's messages: {error}"))),
        }
    }

    #[cfg(not(feature = "lsp"))]
    pub fn run(self) -> Result {
        Err(Failure::left_out("the language server", "lsp"))
    }
}
