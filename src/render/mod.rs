//! Drawings of a game: the board, a key that states its rules in plain words, a kit to cut out, and charts.
//!
//! Everything is derived from the IR, and comes back as text or bytes. Pieces, heat and tips come in as plain data.

mod album;
mod bare;
mod block;
mod board;
mod built_in;
mod columns;
mod contents;
mod cost_map;
mod face;
mod floor;
#[cfg(feature = "print")]
mod fonts;
mod frame;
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
mod room;
mod sheet;
mod sides;
mod svg;
mod terminal;
mod way;
mod yards;

pub(crate) use bare::board;
pub(crate) use heat::Heat;
pub(crate) use key::{Topic, Wording};
pub(crate) use overlay::Overlay;
pub use pages::{AnswerPlace, Paper, PrintOptions};
pub(crate) use plot::{Bar, Curve, Trend, bars, period, plot, trends};
#[cfg(feature = "print")]
pub use print::Printed;
#[cfg(feature = "print")]
pub(crate) use print::{Painter, Press};
pub(crate) use sheet::Printout;
pub(crate) use svg::Ink;
pub(crate) use terminal::{Piece, Terminal, cut_for_terminal, key_for_terminal, wrapped_for_terminal};

use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::Rules;

/// The side of a cell in SVG units.
const CELL: f64 = 100.0;
/// The colours of even and of odd cells.
const PLAIN: [&str; 2] = ["#fffaeb", "#e4f2f7"];
/// The most cells that a drawing can have, for all its sides together.
const MAX_CELLS: u32 = 10_000;

/// Refuses a board that is too large to draw.
pub(crate) fn check_size(rules: &Rules) -> Result<(), Error> {
    let (cells, sides) = (rules.board.last.0, rules.board.routes().sides() as u32);
    if cells <= MAX_CELLS / sides {
        return Ok(());
    }
    let (cells, limit) = (thousands(cells), thousands(MAX_CELLS / sides));
    let each = if sides > 1 { format!(" for each of {sides} sides") } else { String::new() };
    Err(Error::TooLarge(format!("a board of {cells} cells{each} is too large to draw; the limit is {limit}")))
}
