//! The sheet of [`Game::render_svg`] as a picture or as pages.

use super::Game;
use crate::error::Error;
use crate::render::{self, Paper};

impl Game {
    /// The board and its key as a PNG file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw.
    pub fn render_png(&self) -> Result<Vec<u8>, Error> {
        self.printed(None)
    }

    /// The board and its key as a PDF file. Needs the `print` feature.
    ///
    /// # Errors
    /// If the board is too large to draw.
    pub fn render_pdf(&self, paper: Paper) -> Result<Vec<u8>, Error> {
        self.printed(Some(paper))
    }

    fn printed(&self, paper: Option<Paper>) -> Result<Vec<u8>, Error> {
        let sheet = render::sheet(&self.rules, &Default::default())?;
        Ok(render::print(&sheet, paper, |fonts| fonts.load_system_fonts())?.bytes)
    }
}
