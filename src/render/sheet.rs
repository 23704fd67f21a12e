//! A sheet to print: the title, the board, the heat scale and the key in two columns.

use super::board::Picture;
use super::heat::{self, Heat};
use super::key::KeyEntry;
use super::overlay::Overlay;
use super::svg::{self, Drawing, Font, INK, put, short, vector};
use crate::diagnostic::count;
use crate::ir::Rules;

/// On A4 paper, a unit is about half a point.
pub(super) const WIDTH: f64 = 1100.0;
const MARGIN: f64 = 44.0;
const INNER: f64 = WIDTH - 2.0 * MARGIN;
const BOARD_TOP: f64 = 104.0;
const TALLEST_BOARD: f64 = 1100.0;
/// Below this, the numbers on the board cannot be read.
const SMALLEST_ZOOM: f64 = 0.3;
const SCALE_HEIGHT: f64 = 84.0;

const TEXT: Font = Font::new(18.0);
const LINE: f64 = 23.0;
const BETWEEN_ENTRIES: f64 = 9.0;
const KEY_HEADING: f64 = 56.0;
const GUTTER: f64 = 28.0;
const COLUMN: f64 = (INNER - GUTTER) / 2.0;
const INDENT: f64 = 34.0;
/// Nobody reads a longer key, and it must fit in a picture.
const MAX_LINES: usize = 400;
/// So that an entry always fits in one column of a page.
const MAX_LINES_IN_ENTRY: usize = 40;

pub(crate) struct Sheet {
    pub(super) title: String,
    board: Picture,
    scale: Option<Drawing>,
    key: Vec<Paragraph>,
    /// Some of the key did not fit.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub is_abridged: bool,
}

struct Paragraph {
    entry: KeyEntry,
    lines: Vec<String>,
}

impl Paragraph {
    fn new(entry: KeyEntry) -> Paragraph {
        Paragraph { lines: TEXT.wrap(&entry.text, COLUMN - INDENT), entry }
    }
}

impl Sheet {
    pub(super) fn new(rules: &Rules, overlay: &Overlay) -> Sheet {
        let entries = overlay.key(rules);
        let (total, mut room, mut key, mut is_abridged) = (entries.len(), MAX_LINES, vec![], false);
        for mut paragraph in entries.into_iter().map(Paragraph::new) {
            if paragraph.lines.len() > MAX_LINES_IN_ENTRY {
                paragraph.lines.truncate(MAX_LINES_IN_ENTRY - 1);
                paragraph.lines.push("… (the rest is in the rule file)".into());
                is_abridged = true;
            }
            let Some(left) = room.checked_sub(paragraph.lines.len()) else {
                let text = format!("… and {} in the rule file.", count(total - key.len(), "more rule"));
                key.push(Paragraph::new(KeyEntry { icon: None, text }));
                is_abridged = true;
                break;
            };
            room = left;
            key.push(paragraph);
        }
        let (title, board) = (rules.settings.title.clone(), Picture::new(rules, overlay));
        Sheet { title, board, scale: overlay.heat.as_ref().map(heat_scale), key, is_abridged }
    }

    /// All of it, as one picture.
    pub fn svg(&self) -> String {
        self.picture().svg()
    }

    pub(super) fn picture(&self) -> Drawing {
        self.board_page(TALLEST_BOARD, &self.key)
    }

    /// Pages of this height. The key goes under the board, unless that would make the board much smaller.
    #[cfg(feature = "print")]
    pub(super) fn pages(&self, height: f64) -> Vec<Drawing> {
        let room = height - BOARD_TOP - self.scale.as_ref().map_or(0.0, |_| SCALE_HEIGHT) - MARGIN;
        let above_key = room - KEY_HEADING - columns_height(&self.key);
        if above_key >= 0.8 * self.board.height * self.board_zoom(room) {
            return vec![self.board_page(above_key, &self.key)];
        }
        let mut pages = vec![self.board_page(room, &[])];
        let mut rest = self.key.as_slice();
        while !rest.is_empty() {
            let fits = |&length: &usize| columns_height(&rest[..length]) <= height - KEY_HEADING - 2.0 * MARGIN;
            let (page, later) = rest.split_at((2..=rest.len()).take_while(fits).last().unwrap_or(1));
            let mut out = Drawing::default();
            let bottom = draw_key(&mut out, page, MARGIN);
            pages.push(svg::document(&self.title, WIDTH, bottom + MARGIN, 1.0, &out));
            rest = later;
        }
        pages
    }

    /// Whether its cells would be too small to play on, on a page.
    #[cfg(feature = "cli")]
    pub fn is_too_fine_for_paper(&self) -> bool {
        self.board_zoom(TALLEST_BOARD) < SMALLEST_ZOOM
    }

    fn board_zoom(&self, tallest: f64) -> f64 {
        (INNER / self.board.width).min(tallest / self.board.height)
    }

    fn board_page(&self, tallest: f64, key: &[Paragraph]) -> Drawing {
        let mut out = Drawing::default();
        let (font, title) = Font::new(48.0).bold().centred().fit(&self.title, INNER, 22.0);
        font.write(&mut out, vector(WIDTH / 2.0, 78.0), &title);
        let zoom = self.board_zoom(tallest);
        let corner = vector((WIDTH - self.board.width * zoom) / 2.0, BOARD_TOP);
        put!(out, "<g transform=\"translate({corner}) scale({zoom:.5})\">");
        out.append(&self.board.elements);
        put!(out, "</g>");
        let mut bottom = BOARD_TOP + self.board.height * zoom;
        if let Some(scale) = &self.scale {
            put!(out, "<g transform=\"translate({})\">", vector(WIDTH / 2.0, bottom));
            out.append(scale);
            put!(out, "</g>");
            bottom += SCALE_HEIGHT;
        }
        if !key.is_empty() {
            bottom = draw_key(&mut out, key, bottom);
        }
        let height = short(bottom + MARGIN);
        let mut paper = Drawing::default();
        put!(paper, r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#);
        paper.append(&out);
        // A large board opens large enough for its numbers to be read.
        svg::document(&self.title, WIDTH, height, (SMALLEST_ZOOM / zoom).clamp(1.0, 8.0), &paper)
    }
}

/// Centred on x = 0.
fn heat_scale(heat: &Heat) -> Drawing {
    const STEPS: u32 = 40;
    const LENGTH: f64 = 560.0;
    let mut out = Drawing::default();
    TEXT.centred().write(&mut out, vector(0.0, 28.0), heat::CAPTION);
    for step in 0..STEPS {
        // Each band runs to the end, so that no seams show.
        let level = f64::from(step) / f64::from(STEPS);
        let (x, width, fill) = (short(LENGTH * (level - 0.5)), short(LENGTH * (1.0 - level)), heat::colour(level));
        put!(out, r#"<rect x="{x}" y="39" width="{width}" height="20" fill="{fill}"/>"#);
    }
    put!(out, r#"<rect x="{}" y="39" width="{LENGTH}" height="20" fill="none" stroke="{INK}"/>"#, -LENGTH / 2.0);
    for level in [0.0, 0.25, 0.5, 0.75, 1.0] {
        TEXT.sized(15.0).centred().write(&mut out, vector(LENGTH * (level - 0.5), 78.0), &heat.tick(level));
    }
    out
}

fn height_of(paragraphs: &[Paragraph]) -> f64 {
    paragraphs.iter().map(|paragraph| paragraph.lines.len() as f64 * LINE + BETWEEN_ENTRIES).sum()
}

/// The most even split; the left column is the longer if there is a choice.
fn columns(paragraphs: &[Paragraph]) -> [&[Paragraph]; 2] {
    let splits = (0..=paragraphs.len()).rev().map(|at| <[_; 2]>::from(paragraphs.split_at(at)));
    splits.min_by_key(|[left, right]| height_of(left).max(height_of(right)) as u64).expect("there is a split at 0")
}

fn columns_height(paragraphs: &[Paragraph]) -> f64 {
    columns(paragraphs).map(height_of).into_iter().fold(0.0, f64::max)
}

/// Returns where it ends.
fn draw_key(out: &mut Drawing, key: &[Paragraph], top: f64) -> f64 {
    Font::new(24.0).bold().write(out, vector(MARGIN, top + 40.0), "How to play");
    for (column, left) in columns(key).into_iter().zip([MARGIN, MARGIN + COLUMN + GUTTER]) {
        let mut y = top + KEY_HEADING;
        for Paragraph { entry, lines } in column {
            let bullet = vector(left + 13.0, y + 11.0);
            match entry.icon {
                Some(icon) => icon.draw(out, bullet, 14.0),
                None => put!(out, r##"<path d="M{bullet}h.1" stroke="#8792a8" stroke-width="8"/>"##),
            }
            for line in lines {
                TEXT.write(out, vector(left + INDENT, y + 17.0), line);
                y += LINE;
            }
            y += BETWEEN_ENTRIES;
        }
    }
    top + KEY_HEADING + columns_height(key)
}
