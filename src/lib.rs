#![doc = include_str!("../docs/library.md")]

mod analysis;
mod check;
mod compile;
#[cfg(feature = "cli")]
mod coverage;
mod diagnostic;
mod engine;
mod error;
mod explore;
mod fault;
mod format;
mod game;
mod generate;
#[cfg(feature = "ide")]
#[cfg_attr(not(feature = "lsp"), allow(dead_code, unused_imports, reason = "the studio needs only a part"))]
mod ide;
mod import;
mod language;
#[cfg(feature = "lsp")]
mod lsp;
mod play;
#[cfg(test)]
mod properties;
mod render;
#[cfg(feature = "cli")]
mod report;
mod script;
mod source;
mod syntax;
#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

pub use analysis::{
    Advice, Analysis, AnalysisOptions, Compared, Computer, Drama, Exact, Hit, HitKind, Impact, Length, Mean,
    MeasureOptions, Measures, Removal, RuleKind, Simulation, SimulationOptions, Skill, Solution,
};
pub use check::Verdict;
use compile::ir;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Witness};
pub use error::Error;
pub use explore::Monitor;
pub use game::{Game, GenerateOptions, compare, compare_watched, format, generate};
pub use import::import;
pub use play::{
    Chance, Choice, Event, EventKind, OpenOption, Outcome, Player, Purpose, Question, Seeded, Step, Strategy, Table,
    Throw, Transcript,
};
#[cfg(feature = "print")]
pub use render::{Paper, PrintOptions, Printed};
pub use script::{Pick, Script};
pub use source::{Disk, Loader, NoFiles, Source};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
