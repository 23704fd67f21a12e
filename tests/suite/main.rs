//! The tests of the public API and of the `snl` command, as one program so that the library is linked once.

mod analysis;
#[cfg(feature = "cli")]
mod answers;
mod architecture;
mod check;
#[cfg(feature = "cli")]
mod choosing;
#[cfg(feature = "cli")]
mod claims;
#[cfg(feature = "cli")]
mod commands;
mod common;
#[cfg(feature = "cli")]
mod designing;
#[cfg(feature = "cli")]
mod diagnostics;
#[cfg(all(unix, feature = "cli", feature = "print"))]
mod diff;
mod docs;
#[cfg(feature = "cli")]
mod drawn_maps;
mod examples;
#[cfg(feature = "cli")]
mod files;
#[cfg(feature = "cli")]
mod generate;
mod grammar;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod interactive;
#[cfg(feature = "cli")]
mod kit;
#[cfg(feature = "cli")]
mod languages;
mod library;
#[cfg(feature = "lsp")]
mod lsp;
#[cfg(feature = "cli")]
mod ludo;
#[cfg(all(unix, feature = "cli"))]
mod pictures;
mod pinning;
#[cfg(feature = "cli")]
mod promises;
mod proofs;
#[cfg(feature = "cli")]
mod render;
#[cfg(feature = "cli")]
mod spreadsheets;
#[cfg(feature = "cli")]
mod strategy;
mod turn;
#[cfg(feature = "cli")]
mod typed_answers;
mod variants;
#[cfg(feature = "web")]
mod web;
#[cfg(all(unix, feature = "cli", feature = "workbooks"))]
mod workbooks;
