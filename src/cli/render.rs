//! `snl render`.

use std::path::{Path, PathBuf};

use super::input::{GameArguments, LanguageFlag};
use super::progress::Progress;
use super::{Failure, Result, output, replay, strategy};
use crate::Game;
use crate::ir::Rules;
use crate::render::{self, AnswerPlace, Heat, Ink, Overlay, Paper, PrintOptions, Printout, Terminal};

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
    /// Write a .svg, .png or .pdf file, or SVG to standard output for `-`; without this, draw in the terminal.
    /// Pages as PNG go to FILE-1.png, FILE-2.png and so on
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shade each cell by how often a lone player lands there
    #[arg(long)]
    heat: bool,
    /// Mark a lone player's best option on each cell, where it depends on the cell alone
    #[arg(long)]
    strategy: bool,
    /// The size of the pages [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<Paper>,
    /// Draw outlines that need little ink, and tell nothing by colour
    #[arg(long)]
    mono: bool,
    /// Add pages to cut out: pieces, tracks, dice or a spinner, and cards; and the answers
    #[arg(long)]
    kit: bool,
    /// Where the kit has the answers to its cards [default: sheet]
    #[arg(long, value_enum, ignore_case = true, value_name = "PLACE", requires = "kit")]
    answers: Option<AnswerPlace>,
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
        if has_pages && format.is_none() {
            let flag = if self.kit { "--kit" } else { "--pages" };
            return Err(Failure::usage(format!("{flag} makes pages to print; write them with `-o FILE.pdf`")));
        }
        let game = self.language.apply(self.game.open()?)?;
        let rules = &game.rules;
        render::check_size(rules)?;
        let mut faults = game.notes_for_drawing(&Progress::new());
        faults.last_mut().into_iter().for_each(|last| *last += "; `snl check` tells more");
        faults.iter().for_each(output::note);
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
            let (mono, kit, answers) = (self.mono, self.kit, self.answers.unwrap_or_default());
            render::Printout::pages(rules, &overlay, &PrintOptions { paper, mono, kit, answers, sheets })?
        } else {
            render::Printout::picture(rules, &overlay, Ink::unless_mono(self.mono))?
        };
        if has_pages && printout.is_too_fine() {
            output::note("the cells of this board are tiny; `--pages 3x3` or more makes it a poster");
        }
        if format != ImageFormat::Svg {
            return print(&printout, format, path);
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
fn print(printout: &Printout, format: ImageFormat, path: &Path) -> Result {
    let is_one_file = format == ImageFormat::Pdf || printout.page_count() == 1;
    let paths = if is_one_file { vec![path.into()] } else { page_paths(path, printout.page_count())? };
    let (mut press, mut notes) = (render::Press::new(printout), vec![]);
    for (page, path) in paths.iter().enumerate() {
        let printed = if format == ImageFormat::Pdf { press.pdf() } else { press.png(page) }?;
        output::write_file(path, &printed.bytes)?;
        notes = printed.notes;
    }
    notes.iter().for_each(output::note);
    if let [first, .., last] = &paths[..] {
        output::note(format_args!("each page is a file, from {} to {}", first.display(), last.display()));
        let next = page_path(path, paths.len() + 1);
        if next.exists() {
            output::note(format_args!("{} was there before, and is not among them", next.display()));
        }
    }
    Ok(())
}

/// `kit-2.png` for `kit.png`.
#[cfg(feature = "print")]
fn page_path(path: &Path, page: usize) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.extend([format!("-{page}.").as_ref(), path.extension().unwrap_or_default()]);
    path.with_file_name(name)
}

/// Nobody typed these names, so only a page that snl has made may be replaced.
#[cfg(feature = "print")]
fn page_paths(path: &Path, pages: usize) -> Result<Vec<PathBuf>> {
    let paths: Vec<PathBuf> = (1..=pages).map(|page| page_path(path, page)).collect();
    let is_a_page = |path: &Path| {
        path.is_file() && std::fs::File::open(path).is_ok_and(|file| render::Press::made(std::io::BufReader::new(file)))
    };
    match paths.iter().find(|path| path.symlink_metadata().is_ok() && !is_a_page(path)) {
        Some(taken) => Err(Failure::usage(format!(
            "a page would replace {}, which snl did not make; move it, or give another name",
            taken.display()
        ))),
        None => Ok(paths),
    }
}

#[cfg(not(feature = "print"))]
fn print(_: &Printout, _: ImageFormat, _: &Path) -> Result {
    Err(Failure::left_out("PNG and PDF output", "print"))
}
