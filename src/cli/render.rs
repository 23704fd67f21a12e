//! `snl render`.

use std::path::{Path, PathBuf};

use super::input::{GameArguments, LanguageFlag};
use super::progress::Progress;
use super::{Failure, Result, output, replay, strategy};
use crate::Game;
use crate::ir::Rules;
use crate::render::{self, Heat, Ink, Overlay, Paper, PrintOptions, Printout, Terminal};

/// Draw the board, with a key that states the rules
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl render goose
  snl render classic -o board.pdf --paper letter
  snl render examples/times-tables.snl --kit --mono -o kit.pdf
  snl render goose --language es --pages 2x2 -o poster.pdf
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
    /// Draw outlines that need little ink, and tell nothing by colour
    #[arg(long)]
    mono: bool,
    /// Add pages to cut out: pieces, dice or a spinner, and cards; and a sheet of answers
    #[arg(long)]
    kit: bool,
    /// Spread the board over sheets, as a poster: 2x3 is 2 across and 3 down
    #[arg(long, value_name = "AxD", value_parser = parse_sheets)]
    pages: Option<(u32, u32)>,
    #[command(flatten)]
    language: LanguageFlag,
}

fn parse_sheets(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let sheets = |(across, down): (&str, &str)| across.trim().parse().ok().zip(down.trim().parse().ok());
    text.split_once(['x', 'X', '×']).and_then(sheets).ok_or("give the sheets across and down, as in 2x2")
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
        let has_pages = format == Some(ImageFormat::Pdf) || self.kit || self.pages.is_some();
        if self.paper.is_some() && !has_pages {
            return Err(Failure::usage("--paper is the page size of a PDF; add `-o FILE.pdf`"));
        }
        if has_pages && matches!(format, None | Some(ImageFormat::Png)) {
            let flag = if self.kit { "--kit" } else { "--pages" };
            return Err(Failure::usage(format!("{flag} makes pages to print; write them with `-o FILE.pdf`")));
        }
        let game = self.language.apply(self.game.open()?)?;
        let rules = &game.rules;
        render::check_size(rules)?;
        let heat = self.heat.then(|| heat(&game)).transpose()?;
        let overlay = Overlay { heat, tips: if self.strategy { tips(&game)? } else { vec![] } };
        let Some((path, format)) = self.output.as_deref().zip(format) else {
            let terminal = Terminal::new(rules, terminal_width(rules))
                .map_err(|error| Failure::fault(format!("{error}; widen it, or draw a file with `-o board.svg`")))?;
            let sheet = terminal.sheet(&overlay);
            return output::print(if self.mono { anstream::adapter::strip_str(&sheet).to_string() } else { sheet });
        };
        let printout = if has_pages {
            let (paper, sheets) = (self.paper.unwrap_or_default(), self.pages.unwrap_or((1, 1)));
            render::Printout::pages(rules, &overlay, &PrintOptions { paper, mono: self.mono, kit: self.kit, sheets })?
        } else {
            render::Printout::picture(rules, &overlay, Ink::unless_mono(self.mono))?
        };
        if has_pages && printout.is_too_fine() {
            output::note("the cells of this board are tiny; `--pages 3x3` or more makes it a poster");
        }
        if format != ImageFormat::Svg {
            return output::write_file(path, &print(&printout, format)?);
        }
        printout.notes.iter().for_each(output::note);
        if path == "-" {
            output::print_raw(&printout.svg())
        } else {
            output::write_file(path, printout.svg().as_bytes())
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
fn print(printout: &Printout, format: ImageFormat) -> Result<Vec<u8>> {
    let print = if format == ImageFormat::Pdf { Printout::pdf } else { Printout::png };
    let printed = print(printout, |fonts| fonts.load_system_fonts())?;
    printed.notes.iter().for_each(output::note);
    Ok(printed.bytes)
}

#[cfg(not(feature = "print"))]
fn print(_: &Printout, _: ImageFormat) -> Result<Vec<u8>> {
    Err(Failure::left_out("PNG and PDF output", "print"))
}
