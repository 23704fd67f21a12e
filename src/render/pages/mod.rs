//! A game on paper: the board on one page or on several, the key, and the kit.

mod answers;
mod cards;
mod dice;
mod front;
mod kit;
mod options;
mod pieces;
mod poster;
mod tracks;

use kurbo::Vec2;

use super::board::DrawnBoard;
use super::columns::{Columns, tallest};
use super::key::KeyEntry;
use super::overlay::Overlay;
use super::sheet::{GAP, HEADING_HEIGHT, MARGIN, Page, Printout, Sheet, TEXT_SIZE, zoom_to_fit};
use super::svg::{Drawing, Ink, vector};
use crate::error::Error;
use crate::ir::Rules;
use crate::language::say;

/// The size of a page.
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
    /// 297 by 420 mm
    A3,
}

impl Paper {
    fn size(self) -> Vec2 {
        let points = match self {
            Paper::A4 => vector(595.28, 841.89),
            Paper::Letter => vector(612.0, 792.0),
            Paper::A3 => vector(841.89, 1190.55),
        };
        points * 2.0
    }
}

/// Where a kit has the answers to its cards. Those to other questions are always on the sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AnswerPlace {
    /// On a sheet of their own
    #[default]
    Sheet,
    /// On the backs of the cards
    Back,
}

/// What to print, and on what. The default is the board and its key, in colour, on A4.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PrintOptions {
    /// The size of each page.
    pub paper: Paper,
    /// Outlines only, with nothing told by colour.
    pub mono: bool,
    /// Adds pages to cut out: pieces, tracks for counters, dice or spinners, and cards, with the answers.
    pub kit: bool,
    /// Where the kit has the answers to its cards.
    pub answers: AnswerPlace,
    /// The sheets that the board is spread over, across and down; at most 8 each.
    pub sheets: (u32, u32),
}

impl Default for PrintOptions {
    fn default() -> PrintOptions {
        PrintOptions { paper: Paper::A4, mono: false, kit: false, answers: AnswerPlace::Sheet, sheets: (1, 1) }
    }
}

#[cfg(feature = "print")]
impl PrintOptions {
    /// Sets the [`paper`](Self#structfield.paper).
    pub fn paper(self, paper: Paper) -> Self {
        PrintOptions { paper, ..self }
    }

    /// Sets [`mono`](Self#structfield.mono).
    pub fn mono(self, mono: bool) -> Self {
        PrintOptions { mono, ..self }
    }

    /// Sets [`kit`](Self#structfield.kit).
    pub fn kit(self, kit: bool) -> Self {
        PrintOptions { kit, ..self }
    }

    /// Sets the place of the [`answers`](Self#structfield.answers).
    pub fn answers(self, answers: AnswerPlace) -> Self {
        PrintOptions { answers, ..self }
    }

    /// Sets the [`sheets`](Self#structfield.sheets).
    pub fn sheets(self, across: u32, down: u32) -> Self {
        PrintOptions { sheets: (across, down), ..self }
    }
}

impl Printout {
    pub fn pages(rules: &Rules, overlay: &Overlay, options: &PrintOptions) -> Result<Printout, Error> {
        let (mut sheet, paper) = (Sheet::new(rules, overlay, Ink::unless_mono(options.mono))?, options.paper.size());
        let (mut pages, zoom) = match options.sheets {
            (1, 1) => one_page(&mut sheet, paper),
            sheets => poster::pages(&mut sheet, paper, sheets)?,
        };
        if options.kit {
            kit::add(&mut pages, &mut sheet, paper, zoom, options.answers)?;
        }
        Ok(sheet.finish(pages, zoom))
    }

    /// Whether the board's cells are too small to play on.
    pub fn is_too_fine(&self) -> bool {
        self.zoom < super::sheet::SMALLEST_ZOOM
    }
}

fn inside(paper: Vec2) -> Vec2 {
    paper - vector(MARGIN, MARGIN) * 2.0
}

/// The page upright, or on its side if that makes the board a fifth larger; and the board's zoom.
fn best_way_round(paper: Vec2, zoom_on: impl Fn(Vec2) -> f64) -> (Vec2, f64) {
    let [upright, sideways] = [paper, vector(paper.y, paper.x)].map(|paper| (paper, zoom_on(paper)));
    if sideways.1 > 1.2 * upright.1 { sideways } else { upright }
}

/// The board is as large as the page allows. The key goes under it only if there is room left.
fn one_page(sheet: &mut Sheet, paper: Vec2) -> (Vec<Page>, f64) {
    /// Larger cells are no better to play on.
    const LARGEST_ZOOM: f64 = 3.6;
    let size = DrawnBoard::size(sheet.rules);
    let zoom_on = |page| zoom_to_fit(size, inside(page) - vector(0.0, sheet.trimmings())).min(LARGEST_ZOOM);
    let (page, zoom) = best_way_round(paper, zoom_on);
    let (board, mut elements) = (sheet.board(zoom), Drawing::default());
    let top = sheet.draw_title(&mut elements, page.x);
    let spare = inside(page).y - sheet.trimmings() - size.y * zoom;
    // The key may begin beside the porch.
    let porch = DrawnBoard::porch(sheet.rules) * if sheet.overlay.heat.is_some() { 0.0 } else { zoom };
    let beside = vector((page.x - size.x * zoom) / 2.0 + porch.x + 2.0 * GAP, -porch.y);
    let places = [TEXT_SIZE + 2.0, TEXT_SIZE, TEXT_SIZE - 1.0]
        .into_iter()
        .flat_map(|size| [(size, vector(MARGIN, 0.0)), (size, beside)]);
    for (text_size, corner) in places {
        let key = sheet.set(&board.key, page.x - MARGIN - corner.x, text_size);
        let columns = key.balanced(&key.lines);
        if corner.y + GAP + HEADING_HEIGHT + tallest(&columns) <= spare {
            let bottom = sheet.draw_board(&mut elements, &board, zoom, page.x, top);
            sheet.draw_key(&mut elements, &key, &columns, corner + vector(0.0, bottom));
            return (vec![Page { size: page, elements }], zoom);
        }
    }
    sheet.draw_board(&mut elements, &board, zoom, page.x, top + spare / 3.0);
    let mut pages = vec![Page { size: page, elements }];
    pages.extend(key_pages(sheet, &board.key, paper));
    (pages, zoom)
}

fn key_pages(sheet: &mut Sheet, key: &[KeyEntry], paper: Vec2) -> Vec<Page> {
    listed(sheet, &say!(sheet.language, "key-title"), key, paper)
}

/// A list on pages of its own, in large letters if one page holds them.
fn listed(sheet: &mut Sheet, heading: &str, entries: &[KeyEntry], paper: Vec2) -> Vec<Page> {
    let room = inside(paper) - vector(0.0, HEADING_HEIGHT);
    let is_one_page = |list: &Columns| Columns::split(&list.lines, room.y).len() <= list.count;
    let large = [26.0, 23.0, 20.0].into_iter().map(|size| Columns::new(entries, room.x, size)).find(is_one_page);
    let list = large.unwrap_or_else(|| sheet.set(entries, room.x, TEXT_SIZE));
    let page = |columns: &[_]| {
        let mut elements = Drawing::default();
        sheet.draw_list(&mut elements, heading, &list, columns, vector(MARGIN, MARGIN));
        Page { size: paper, elements }
    };
    let even = list.balanced(&list.lines);
    if tallest(&even) <= room.y {
        vec![page(&even)]
    } else {
        Columns::split(&list.lines, room.y).chunks(list.count).map(page).collect()
    }
}
