//! What goes on a sheet: the title, the board, the heat scale and the key. A unit is half a point.

use std::ops::Range;

use kurbo::Vec2;

use super::album::Album;
use super::board::DrawnBoard;
use super::built_in;
use super::columns::{Columns, Line, tallest};
use super::heat::{self, Heat};
use super::key::KeyEntry;
use super::lines::TextBlock;
use super::overlay::Overlay;
use super::svg::{self, Drawing, Font, INK, Ink, area, put, short, vector};
use crate::error::Error;
use crate::ir::Rules;
use crate::language::{Language, say};

/// Some printers cannot reach the last half inch. This leaves room for the width of a line too.
pub(super) const MARGIN: f64 = 74.0;
pub(super) const TEXT_SIZE: f64 = 18.0;
pub(super) const HEADING: Font = Font::new(26.0).bold();
/// From the top of a heading to what stands under it.
pub(super) const HEADING_HEIGHT: f64 = 46.0;
/// Below this, the numbers on the board cannot be read.
pub(super) const SMALLEST_ZOOM: f64 = 0.3;
/// Of the one picture that has everything.
const WIDTH: f64 = 1100.0;
const TALLEST_BOARD: f64 = 1200.0;
const SCALE_HEIGHT: f64 = 84.0;
pub(super) const GAP: f64 = 14.0;
/// Some fifty pages. Nobody reads a longer key, and it must fit in a picture.
const MAX_LINES: usize = 6000;

pub(super) struct Page {
    pub size: Vec2,
    pub elements: Drawing,
}

impl Page {
    pub fn zoomed(self, zoom: f64) -> Page {
        if zoom == 1.0 {
            return self;
        }
        let mut elements = Drawing::default();
        elements.place(&self.elements, Vec2::ZERO, zoom);
        Page { size: self.size * zoom, elements }
    }
}

/// Pages, or one picture.
pub(crate) struct Printout {
    pub(super) title: String,
    pub(super) pages: Vec<Page>,
    pub(super) album: Album,
    #[cfg(feature = "print")]
    pub(super) ink: Ink,
    /// How much the board is enlarged.
    pub(super) zoom: f64,
    /// What someone who prints it should know.
    pub notes: Vec<String>,
}

impl Printout {
    /// The title, the board and the key, as one picture.
    pub fn picture(rules: &Rules, overlay: &Overlay, ink: Ink) -> Result<Printout, Error> {
        let mut sheet = Sheet::new(rules, overlay, ink)?;
        let inner = WIDTH - 2.0 * MARGIN;
        let zoom = zoom_to_fit(DrawnBoard::size(rules), vector(inner, TALLEST_BOARD));
        let board = sheet.board(zoom);
        let (mut elements, key) = (Drawing::default(), sheet.set(&board.key, inner, TEXT_SIZE));
        let top = sheet.draw_title(&mut elements, WIDTH);
        let top = sheet.draw_board(&mut elements, &board, zoom, WIDTH, top);
        let bottom = sheet.draw_key(&mut elements, &key, &key.balanced(&key.lines), vector(MARGIN, top));
        Ok(sheet.finish(vec![Page { size: vector(WIDTH, short(bottom + MARGIN)), elements }], zoom))
    }

    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub fn svg(&self) -> String {
        self.album.svg(&self.document(0..self.pages.len()))
    }

    /// These pages, one below the other.
    pub(super) fn document(&self, pages: Range<usize>) -> Drawing {
        let (mut out, mut size) = (Drawing::default(), vector(0.0, -GAP));
        for page in &self.pages[pages] {
            put!(out, r#"<g transform="translate(0 {})">"#, short(size.y + GAP));
            out.rect(page.size.to_size().to_rect(), r#"fill="white""#);
            out.append(&page.elements);
            put!(out, "</g>");
            size = vector(size.x.max(page.size.x), size.y + GAP + page.size.y);
        }
        // A large board opens large enough for its numbers to be read.
        svg::document(&self.title, size.x, size.y, (SMALLEST_ZOOM / self.zoom).clamp(1.0, 8.0), &out)
    }
}

pub(super) fn zoom_to_fit(size: Vec2, room: Vec2) -> f64 {
    (room.x / size.x).min(room.y / size.y)
}

/// Draws the parts that every printout has.
pub(super) struct Sheet<'a> {
    pub rules: &'a Rules,
    pub overlay: &'a Overlay,
    pub language: Language,
    pub ink: Ink,
    /// `None` if it is too long for one, and stands in the key.
    title: Option<TextBlock>,
    pub notes: Vec<String>,
}

impl<'a> Sheet<'a> {
    pub fn new(rules: &'a Rules, overlay: &'a Overlay, ink: Ink) -> Result<Sheet<'a>, Error> {
        super::check_size(rules)?;
        let (font, width) = (Font::new(48.0).bold(), WIDTH - 2.0 * MARGIN);
        let fit = |height, smallest| TextBlock::fit(&built_in::title(rules), font, vector(width, height), smallest);
        let title = fit(60.0, 30.0).or_else(|| fit(84.0, TEXT_SIZE));
        Ok(Sheet { rules, overlay, language: rules.settings.language, ink, title, notes: vec![] })
    }

    pub fn finish(mut self, pages: Vec<Page>, zoom: f64) -> Printout {
        Printout {
            title: built_in::title(self.rules).into(),
            album: Album::new(self.rules, pages.iter().map(|page| &page.elements), self.ink, &mut self.notes),
            pages,
            #[cfg(feature = "print")]
            ink: self.ink,
            zoom,
            notes: self.notes,
        }
    }

    pub fn board(&self, zoom: f64) -> DrawnBoard {
        let mut board = DrawnBoard::new(self.rules, self.overlay, zoom, self.ink);
        if self.title.is_none() {
            board.key.insert(0, KeyEntry::new(None, built_in::title(self.rules).into()));
        }
        board
    }

    pub fn set(&mut self, entries: &[KeyEntry], width: f64, size: f64) -> Columns {
        let mut columns = Columns::new(entries, width, size);
        if columns.lines.len() > MAX_LINES {
            columns.lines.truncate(MAX_LINES);
            columns
                .lines
                .extend(Columns::new(&[KeyEntry::new(None, say!(self.language, "key-cut-short"))], width, size).lines);
            self.notes.push("the key or the list of answers is too long to print, and has been cut short".into());
            self.notes.dedup();
        }
        columns
    }

    /// The height that the title and the heat scale take from a board.
    pub fn trimmings(&self) -> f64 {
        self.title_height() + self.overlay.heat.as_ref().map_or(0.0, |_| SCALE_HEIGHT)
    }

    fn title_height(&self) -> f64 {
        self.title.as_ref().map_or(0.0, |title| title.size().y + GAP)
    }

    /// This and the next two return where they end.
    pub fn draw_title(&self, out: &mut Drawing, width: f64) -> f64 {
        self.title.iter().for_each(|title| title.write(out, vector(width / 2.0, MARGIN)));
        MARGIN + self.title_height()
    }

    pub fn draw_board(&self, out: &mut Drawing, board: &DrawnBoard, zoom: f64, width: f64, top: f64) -> f64 {
        out.place(&board.elements, vector((width - board.size.x * zoom) / 2.0, top), zoom);
        self.draw_scale(out, vector(width / 2.0, top + board.size.y * zoom))
    }

    pub fn draw_key(&self, out: &mut Drawing, key: &Columns, columns: &[&[Line]], corner: Vec2) -> f64 {
        self.draw_list(out, &say!(self.language, "key-title"), key, columns, corner + vector(0.0, GAP))
    }

    pub fn draw_list(
        &self,
        out: &mut Drawing,
        heading: &str,
        list: &Columns,
        columns: &[&[Line]],
        corner: Vec2,
    ) -> f64 {
        HEADING.write(out, corner + vector(0.0, HEADING.size), heading);
        list.draw(out, columns, corner + vector(0.0, HEADING_HEIGHT), self.ink);
        corner.y + HEADING_HEIGHT + tallest(columns)
    }

    /// If there is heat. `top` is the middle of its top.
    pub fn draw_scale(&self, out: &mut Drawing, top: Vec2) -> f64 {
        let Some(heat) = &self.overlay.heat else { return top.y };
        out.place(&self.heat_scale(heat), top, 1.0);
        top.y + SCALE_HEIGHT
    }

    fn heat_scale(&self, heat: &Heat) -> Drawing {
        const STEPS: u32 = 40;
        const LENGTH: f64 = 560.0;
        let (mut out, text) = (Drawing::default(), Font::new(TEXT_SIZE).centred());
        text.write(&mut out, vector(0.0, 28.0), &say!(self.language, "heat-caption"));
        // Each band runs to the end, so that no seams show.
        let band = |level: f64| area(vector(LENGTH * (level - 0.5), 39.0), vector(LENGTH * (1.0 - level), 20.0));
        for level in (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)) {
            out.rect(band(level), &format!(r#"fill="{}""#, heat::colour(level, self.ink)));
        }
        out.rect(band(0.0), &format!(r#"fill="none" stroke="{INK}""#));
        for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
            text.sized(15.0).write(&mut out, vector(LENGTH * (level - 0.5), 78.0), &heat.tick(level));
        }
        out
    }
}
