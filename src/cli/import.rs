//! `snl import`.

use std::path::PathBuf;

use super::{Result, input, output};
use crate::compile::{self, Input};
use crate::import::{self, Imported, Options};
use crate::ir::MAX_CELLS;
use crate::source::NoFiles;

/// Print a board that is in another format as a rule file
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  snl import board.json > board.snl\n  snl import snakes.csv ladders.csv --size 64")]
pub(super) struct Import {
    /// The files that hold one board together; `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    paths: Vec<PathBuf>,
    /// The format, if it is not to be told from the content
    #[arg(long, value_enum, value_name = "FORMAT")]
    from: Option<Format>,
    /// The number of cells [default: what the files say, else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_CELLS)))]
    size: Option<u32>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A count and pairs for snakes, the same for ladders, then names
    Interview,
    /// A square of numbers, with -1 for a plain cell
    Matrix,
    /// A jump on each row
    #[value(alias = "tsv")]
    Csv,
    /// Pairs, maps, objects or tiles
    Json,
}

impl Import {
    pub fn run(self) -> Result {
        let format = self.from.map(|format| match format {
            Format::Interview => import::Format::Interview,
            Format::Matrix => import::Format::Matrix,
            Format::Csv => import::Format::Csv,
            Format::Json => import::Format::Json,
        });
        let files = self.paths.iter().map(|path| input::read_file(path)).collect::<Result<_>>()?;
        let Imported { sources, tree, text, notes } = import::read(files, Options { format, size: self.size })?;
        notes.iter().for_each(output::note);
        compile::compile(Input::imported(sources, tree, text.clone()), &NoFiles).into_rules()?;
        output::print_raw(&text)
    }
}
