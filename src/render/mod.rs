//! Drawings of a game: the board, a key that states its rules in plain words, a kit to cut out, and charts.
//!
//! Everything is derived from the IR, and comes back as text or bytes. Pieces, heat and tips come in as plain data.

mod album;
mod board;
mod built_in;
mod columns;
mod cost_map;
mod face;
#[cfg(feature = "print")]
mod fonts;
mod heat;
mod icons;
mod jumps;
mod key;
mod lines;
mod marks;
mod overlay;
mod pages;
mod plot;
#[cfg(feature = "print")]
mod print;
mod sheet;
mod svg;
mod terminal;

pub(crate) use heat::Heat;
pub(crate) use overlay::Overlay;
pub use pages::{AnswerPlace, Paper, PrintOptions};
pub(crate) use plot::{Bar, Curve, Trend, bars, period, plot, trends};
#[cfg(feature = "print")]
pub(crate) use print::Press;
#[cfg(feature = "print")]
pub use print::Printed;
pub(crate) use sheet::Printout;
pub(crate) use svg::Ink;
pub(crate) use terminal::{Piece, Terminal, cut_for_terminal, key_for_terminal, wrapped_for_terminal};

use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::Rules;

/// The side of a cell in SVG units.
const CELL: f64 = 100.0;
/// The most cells that a drawing can have.
const MAX_CELLS: u32 = 10_000;

/// The board alone, without title or key, for a program that puts pieces on it.
#[derive(Debug, serde::Serialize)]
pub(crate) struct BareBoard {
    /// A whole `<svg>` element, with the `viewBox` `0 0 width height`. It has no scripts or styles, and only
    /// its pictures have ids.
    pub svg: String,
    pub width: f64,
    pub height: f64,
    /// The side of a cell.
    pub cell_size: f64,
    /// The x and y of the middle of each cell, from 0 (off the board) to the last.
    pub centres: Vec<[f64; 2]>,
    /// One rule an item, with a line for each item of its lists. These hold users' text as it was written.
    pub key: Vec<String>,
}

pub(crate) fn board(rules: &Rules) -> Result<BareBoard, Error> {
    check_size(rules)?;
    let size = board::DrawnBoard::size(rules);
    let (zoom, mut placed) = (1000.0 / size.x.max(size.y), svg::Drawing::default());
    let drawn = board::DrawnBoard::new(rules, &Overlay::default(), zoom, Ink::Colour);
    placed.place(&drawn.elements, Default::default(), zoom);
    let album = album::Album::new(rules, [&placed], Ink::Colour, &mut vec![]);
    let line = |line: &key::KeyLine| match line.depth {
        0 => line.text.clone(),
        depth => format!("\n{}- {}", "  ".repeat(depth - 1), line.text),
    };
    Ok(BareBoard {
        svg: album.svg(&svg::document(&built_in::title(rules), size.x, size.y, 1.0, &drawn.elements)),
        width: size.x,
        height: size.y,
        cell_size: CELL,
        centres: drawn.centres.iter().map(|centre| [centre.x, centre.y]).collect(),
        key: drawn.key.iter().map(|entry| entry.lines.iter().map(line).collect()).collect(),
    })
}

/// Refuses a board that is too large to draw.
pub(crate) fn check_size(rules: &Rules) -> Result<(), Error> {
    let cells = rules.board.last.0;
    if cells <= MAX_CELLS {
        return Ok(());
    }
    let (cells, limit) = (thousands(cells), thousands(MAX_CELLS));
    Err(Error::TooLarge(format!("a board of {cells} cells is too large to draw; the limit is {limit}")))
}
