//! Drawings of a game: the board, a key that states its rules in plain words, and charts.
//!
//! Everything is derived from the IR, and comes back as text or bytes. Pieces, heat and tips come in as plain data.

mod board;
mod clauses;
mod heat;
mod icons;
mod jumps;
mod key;
mod marks;
mod overlay;
#[cfg(feature = "cli")]
mod plot;
#[cfg(feature = "print")]
mod print;
mod sheet;
mod svg;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "print")]
mod typeset;
mod words;

pub(crate) use heat::Heat;
pub(crate) use overlay::Overlay;
#[cfg(feature = "cli")]
pub(crate) use plot::{Curve, plot};
#[cfg(feature = "print")]
pub(crate) use print::print;
pub(crate) use sheet::Sheet;
#[cfg(feature = "cli")]
pub(crate) use terminal::{Piece, Terminal, key_for_terminal, wrapped_for_terminal};
#[cfg(feature = "cli")]
pub(crate) use words::{capitalised, small, spaced};

use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::Rules;

/// The side of a cell in SVG units.
const CELL: f64 = 100.0;
/// The most cells that a drawing can have.
const MAX_CELLS: u32 = 10_000;

/// The size of a PDF's pages.
#[cfg(any(feature = "cli", feature = "print"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm
    #[default]
    A4,
    /// 8.5 by 11 inches
    Letter,
}

#[cfg(feature = "print")]
impl Paper {
    /// The width and height of a page.
    fn points(self) -> (f32, f32) {
        match self {
            Paper::A4 => (595.28, 841.89),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

/// The board alone, without title or key, for a program that puts pieces on it.
#[derive(Debug, serde::Serialize)]
#[cfg(feature = "web")]
pub(crate) struct BareBoard {
    /// A whole `<svg>` element, with the `viewBox` `0 0 width height`. It has no ids, scripts or styles.
    pub svg: String,
    pub width: f64,
    pub height: f64,
    /// The side of a cell.
    pub cell_size: f64,
    /// The x and y of the middle of each cell, from 0 (off the board) to the last.
    pub centres: Vec<[f64; 2]>,
}

#[cfg(feature = "web")]
pub(crate) fn board(rules: &Rules) -> Result<BareBoard, Error> {
    check_size(rules)?;
    let picture = board::Picture::new(rules, &Overlay::default());
    let (width, height) = (picture.width, picture.height);
    Ok(BareBoard {
        svg: svg::document(&rules.settings.title, width, height, 1.0, &picture.elements).svg(),
        width,
        height,
        cell_size: CELL,
        centres: picture.centres.iter().map(|centre| [centre.x, centre.y]).collect(),
    })
}

/// The title, the board and the key, ready to be written as a file.
pub(crate) fn sheet(rules: &Rules, overlay: &Overlay) -> Result<Sheet, Error> {
    check_size(rules)?;
    Ok(Sheet::new(rules, overlay))
}

/// The rules in plain words, one rule an item. These hold users' text as it was written.
#[cfg(feature = "web")]
pub(crate) fn key(rules: &Rules) -> Vec<String> {
    key::entries(rules).into_iter().map(|entry| entry.text).collect()
}

/// Refuses a board that is too large to draw.
pub(crate) fn check_size(rules: &Rules) -> Result<(), Error> {
    let cells = rules.settings.last.0;
    if cells <= MAX_CELLS {
        return Ok(());
    }
    let (cells, limit) = (thousands(cells), thousands(MAX_CELLS));
    Err(Error::TooLarge(format!("a board of {cells} cells is too large to draw; the limit is {limit}")))
}
