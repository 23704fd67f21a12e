//! Snakes and Ladders, and every house rule that people play it with.

mod check;
mod compile;
mod diagnostic;
mod engine;
mod error;
mod explore;
mod fault;
mod format;
mod game;
mod play;
mod report;
mod source;
mod syntax;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

use compile::ir;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use error::Error;
pub use game::{Game, Verdict, format};
pub use play::{Chance, Event, EventKind, Outcome, Player, Question, Script, Seeded, Step, Table, Throw, Transcript};
pub use source::{Disk, Loader, NoFiles, Source};
