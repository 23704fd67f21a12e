//! Snakes and Ladders, and every house rule that people play it with.

mod analysis;
mod check;
mod compile;
mod diagnostic;
mod engine;
mod error;
mod explore;
mod fault;
mod format;
mod game;
mod generate;
#[cfg(feature = "lsp")]
mod ide;
mod import;
#[cfg(feature = "lsp")]
mod lsp;
mod play;
mod render;
mod report;
mod source;
mod syntax;
#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use analysis::{
    Analysis, AnalysisOptions, Exact, Hit, HitKind, Length, Mean, Simulation, SimulationOptions, Solution,
};
use compile::ir;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use error::Error;
pub use game::{Game, Verdict, format};
pub use import::import;
pub use play::{Chance, Event, EventKind, Outcome, Player, Question, Script, Seeded, Step, Table, Throw, Transcript};
pub use source::{Disk, Loader, NoFiles, Source};
