#![doc = include_str!("../docs/library.md")]
// What only a front end uses is not marked; a build with every feature finds what nothing uses.
#![cfg_attr(not(all(feature = "lsp", feature = "web", feature = "print")), allow(dead_code, unused_imports))]

#[cfg(feature = "api")]
mod api;
mod check;
mod compile;
#[cfg(any(feature = "cli", feature = "ide"))]
mod coverage;
mod diagnostic;
mod diff;
mod engine;
mod error;
mod exact;
mod explore;
mod fault;
mod figures;
mod format;
mod game;
mod generate;
#[cfg(feature = "ide")]
mod ide;
mod import;
mod ir;
mod language;
mod linear;
#[cfg(feature = "lsp")]
mod lsp;
mod measure;
mod play;
#[cfg(test)]
mod properties;
mod render;
#[cfg(any(feature = "cli", feature = "api"))]
mod report;
mod script;
mod simulate;
mod source;
mod strategy;
mod syntax;
#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "api")]
#[doc(hidden)]
pub mod worker;

pub use check::Verdict;
pub use diagnostic::{Diagnostic, Diagnostics, Location, Witness};
pub use diff::{Change, ChangeKind, Diff, Parting};
pub use engine::Purpose;
pub use error::Error;
pub use exact::{AnalysisOptions, ChainFormat, MarkovChain, Solution};
pub use explore::Monitor;
pub use figures::{Analysis, CounterEnd, Drama, Exact, Hit, HitKind, Length, Mean, OptionTaken, Simulation};
pub use game::{Game, GenerateOptions, compare, compare_watched, format, generate};
pub use import::import;
pub use measure::{Compared, Figures, Impact, MeasureOptions, Measures, Removal, RuleKind};
pub use play::{
    Chance, Choice, Event, EventKind, OpenOption, Outcome, Player, Question, Seeded, Step, Strategy, Table, Throw,
    Transcript,
};
#[cfg(feature = "print")]
pub use render::{AnswerPlace, Paper, PrintOptions, Printed};
pub use script::{Answer, Pick, Script};
pub use simulate::SimulationOptions;
pub use source::{Disk, Loader, NoFiles, Source};
pub use strategy::{Advice, Computer, Skill};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
