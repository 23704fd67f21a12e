//! `snl render`.

use std::path::{Path, PathBuf};

use super::input::GameArguments;
use super::progress::Progress;
use super::{Failure, Result, output, replay, strategy};
use crate::Game;
use crate::ir::Rules;
use crate::render::{self, Heat, Overlay, Paper, Sheet, Terminal};

/// Draw the board, with a key that states the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl render goose
  snl render classic -o board.pdf --paper letter
  snl render classic --heat -o heat.png")]
pub(super) struct Render {
    #[command(flatten)]
    game: GameArguments,
    /// Write a .svg, .png or .pdf file, or SVG to standard output for `-`; without this, draw in the terminal
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shade each cell by how often a lone player lands there
    #[arg(long)]
    heat: bool,
    /// Mark a lone player's best option on each cell, where it depends on the cell alone
    #[arg(long)]
    strategy: bool,
    /// The page size of a PDF [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<Paper>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ImageFormat {
    Svg,
    Png,
    Pdf,
}

impl ImageFormat {
    fn of(path: &Path) -> Result<ImageFormat> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            _ if path == "-" => Ok(ImageFormat::Svg),
            Some("svg") => Ok(ImageFormat::Svg),
            Some("png") => Ok(ImageFormat::Png),
            Some("pdf") => Ok(ImageFormat::Pdf),
            _ => Err(Failure::usage(format!(
                "cannot tell the format of {}; end it in .svg, .png or .pdf",
                path.display()
            ))),
        }
    }
}

impl Render {
    pub fn run(self) -> Result {
        let format = self.output.as_deref().map(ImageFormat::of).transpose()?;
        if self.paper.is_some() && format != Some(ImageFormat::Pdf) {
            return Err(Failure::usage("--paper is the page size of a PDF; add `-o FILE.pdf`"));
        }
        let game = self.game.open()?;
        let rules = &game.rules;
        render::check_size(rules)?;
        let heat = self.heat.then(|| heat(&game)).transpose()?;
        let overlay = Overlay { heat, tips: if self.strategy { tips(&game)? } else { vec![] } };
        let Some((path, format)) = self.output.as_deref().zip(format) else {
            let terminal = Terminal::new(rules, terminal_width(rules))
                .map_err(|error| Failure::fault(format!("{error}; widen it, or draw a file with `-o board.svg`")))?;
            return output::print(terminal.sheet(&overlay));
        };
        let sheet = render::sheet(rules, &overlay)?;
        if sheet.is_abridged {
            output::note("the key is too long for a sheet, and has been cut short; without `-o` it is printed whole");
        }
        if format == ImageFormat::Pdf && sheet.is_too_fine_for_paper() {
            output::note("the cells of this board are tiny on one page; print it as a poster");
        }
        match format {
            ImageFormat::Svg if path == "-" => output::print_raw(&sheet.svg()),
            ImageFormat::Svg => output::write_file(path, sheet.svg().as_bytes()),
            ImageFormat::Png => output::write_file(path, &print(&sheet, None)?),
            ImageFormat::Pdf => output::write_file(path, &print(&sheet, Some(self.paper.unwrap_or_default()))?),
        }
    }
}

fn heat(game: &Game) -> Result<Heat> {
    let visits = game.landings(&Progress::new())?;
    if visits.iter().all(|&visits| visits == 0.0) {
        let why = replay::why_endless(game, 1, &Progress::new()).map_or(String::new(), |why| format!("; {why}"));
        output::note(format_args!("no cell is shaded, because a lone player's game cannot end{why}"));
    }
    Ok(Heat::new(visits))
}

fn tips(game: &Game) -> Result<Vec<Option<String>>> {
    if !game.has_choices() {
        output::note("nothing is marked, because this game has no choices");
        return Ok(vec![]);
    }
    let tips = strategy::tips(game)?;
    if tips.iter().all(Option::is_none) {
        output::note("nothing is marked, because no best choice depends on the cell alone; `snl strategy` tells them");
        return Ok(vec![]);
    }
    Ok(tips)
}

/// The width of the terminal; for a pipe or a file, 80 columns or as many as the board needs.
pub(super) fn terminal_width(rules: &Rules) -> usize {
    let size = terminal_size::terminal_size_of(std::io::stdout());
    size.map_or_else(|| Terminal::narrowest(rules).max(80), |(width, _)| width.0.into())
}

#[cfg(feature = "print")]
fn print(sheet: &Sheet, paper: Option<Paper>) -> Result<Vec<u8>> {
    let printed = render::print(sheet, paper, |fonts| fonts.load_system_fonts())?;
    if !printed.missing.is_empty() {
        let characters = crate::diagnostic::quoted(&printed.missing.iter().collect::<String>());
        output::note(format_args!(
            "no font on this computer has {characters}; install one that does, or a box shows instead"
        ));
    }
    Ok(printed.bytes)
}

#[cfg(not(feature = "print"))]
fn print(_: &Sheet, _: Option<Paper>) -> Result<Vec<u8>> {
    Err(Failure::left_out("PNG and PDF output", "print"))
}
