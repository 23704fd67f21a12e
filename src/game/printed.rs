//! The sheet of [`Game::render_svg`] as a picture or as pages.

use super::Game;
use crate::error::Error;
use crate::render::{self, Ink, Press, PrintOptions, Printed};

impl Game {
    /// The board and its key as a PNG file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw.
    pub fn render_png(&self) -> Result<Printed, Error> {
        Press::new(&render::Printout::picture(&self.rules, &Default::default(), Ink::Colour)?).png(0)
    }

    /// The board, its key and if it is wanted a kit, as a PDF file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw, or there are too many sheets or cards.
    pub fn render_pdf(&self, options: &PrintOptions) -> Result<Printed, Error> {
        Press::new(&render::Printout::pages(&self.rules, &Default::default(), options)?).pdf()
    }
}
