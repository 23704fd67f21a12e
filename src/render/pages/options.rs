//! A card's options, each after its letter.

use kurbo::Vec2;

use crate::render::key::letter;
use crate::render::lines::{LEADING, TextBlock};
use crate::render::svg::{Drawing, Font, INK, is_right_to_left, put, short, vector};

/// In sizes of the font: before an option's text, between rows, and between columns.
const INDENT: f64 = 1.6;
const ROW_GAP: f64 = 0.25;
const GUTTER: f64 = 1.2;

pub(super) struct Options {
    /// Row by row.
    texts: Vec<TextBlock>,
    columns: usize,
    font_size: f64,
    is_right_to_left: bool,
}

impl Options {
    /// `None` if a word would have to be broken, or in several columns a line.
    pub fn fit(options: &[String], question: &str, font_size: f64, width: f64, columns: usize) -> Option<Options> {
        let room = (width + GUTTER * font_size) / columns as f64 - (GUTTER + INDENT) * font_size;
        let room = vector(room, font_size * LEADING * if columns > 1 { 1.5 } else { 40.0 });
        let texts = options.iter().map(|text| TextBlock::fit(text, Font::new(font_size), room, font_size));
        // Numbers have no direction, and follow the question.
        let is_right_to_left = is_right_to_left(&(options.concat() + question));
        Some(Options { texts: texts.collect::<Option<_>>()?, columns, font_size, is_right_to_left })
    }

    fn row_height(&self, row: &[TextBlock]) -> f64 {
        row.iter().map(|text| text.size().y).fold(LEADING * self.font_size, f64::max) + ROW_GAP * self.font_size
    }

    /// From the start of one column to that of the next.
    fn stride(&self) -> f64 {
        self.texts.iter().map(|text| text.size().x).fold(0.0, f64::max) + (INDENT + GUTTER) * self.font_size
    }

    pub fn size(&self) -> Vec2 {
        let height: f64 = self.texts.chunks(self.columns).map(|row| self.row_height(row)).sum();
        vector(self.stride() * self.columns as f64 - GUTTER * self.font_size, height - ROW_GAP * self.font_size)
    }

    pub fn draw(&self, out: &mut Drawing, mut corner: Vec2) {
        let (size, width) = (self.font_size, self.size().x);
        for (row, texts) in self.texts.chunks(self.columns).enumerate() {
            for (column, text) in texts.iter().enumerate() {
                let at = |inset: f64, down: f64| {
                    let inset = self.stride() * column as f64 + inset * size;
                    corner + vector(if self.is_right_to_left { width - inset } else { inset }, down * size)
                };
                let [x, y, radius] = [at(0.62, 0.6).x, at(0.62, 0.6).y, 0.62 * size].map(short);
                put!(out, r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="white" stroke="{INK}" stroke-width="1.3"/>"#);
                let letter = letter(row * self.columns + column).to_string();
                Font::new(0.78 * size).bold().centred().write(out, at(0.62, 0.88), &letter);
                text.flush(self.is_right_to_left).write(out, at(INDENT, 0.0));
            }
            corner.y += self.row_height(texts);
        }
    }
}
