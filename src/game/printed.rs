//! The sheet of [`Game::render_svg`] as a picture or as pages.

use super::Game;
use crate::error::Error;
use crate::render::{self, Ink, PrintOptions, Printed};

impl Game {
    /// The board and its key as a PNG file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw.
    pub fn render_png(&self) -> Result<Printed, Error> {
        render::Printout::picture(&self.rules, &Default::default(), Ink::Colour)?.png(|fonts| fonts.load_system_fonts())
    }

    /// The board, its key and if it is wanted a kit, as a PDF file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw, or there are too many sheets or cards.
    pub fn render_pdf(&self, options: &PrintOptions) -> Result<Printed, Error> {
        render::Printout::pages(&self.rules, &Default::default(), options)?.pdf(|fonts| fonts.load_system_fonts())
    }
}
