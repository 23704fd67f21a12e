//! `snl import`.

use std::path::PathBuf;

use super::{Result, input, output};
use crate::Game;
use crate::game::front_ends::Input;
use crate::import::{self, BoardFormat, ImportOptions, Imported};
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
    from: Option<BoardFormat>,
    /// The number of cells [default: what the files say, else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=i64::from(MAX_CELLS)))]
    size: Option<u32>,
}

impl Import {
    pub fn run(self) -> Result {
        let files = self.paths.iter().map(|path| input::read_file(path)).collect::<Result<_>>()?;
        let options = ImportOptions { format: self.from, size: self.size };
        let Imported { sources, tree, text, notes } = import::read(files, options).map_err(input::name_the_flag)?;
        notes.iter().for_each(output::note);
        Game::open(Input::imported(sources, tree, text.clone()), &NoFiles)?;
        output::print_raw(&text)
    }
}
