//! A board across several sheets. Each repeats a strip of its neighbours, with marks in it to join them by.

use kurbo::Vec2;

use super::{best_way_round, inside, key_pages};
use crate::error::Error;
use crate::language::say;
use crate::render::board::DrawnBoard;
use crate::render::sheet::{MARGIN, Page, Sheet, zoom_to_fit};
use crate::render::svg::{Drawing, Font, INK, area, put, short, vector, xy};

const MOST_SHEETS: u32 = 8;
/// About a centimetre.
const OVERLAP: f64 = 56.0;
/// Below each sheet's part, for its name.
const FOOTER: f64 = 26.0;

pub(super) fn pages(sheet: &mut Sheet, paper: Vec2, (across, down): (u32, u32)) -> Result<(Vec<Page>, f64), Error> {
    if ![across, down].iter().all(|sheets| (1..=MOST_SHEETS).contains(sheets)) {
        return Err(Error::Usage(format!("a poster has 1 to {MOST_SHEETS} sheets each way, not {across}x{down}")));
    }
    let window = |page: Vec2| inside(page) - vector(0.0, FOOTER);
    let stride = |page: Vec2| window(page) - vector(OVERLAP, OVERLAP);
    let whole =
        |page| vector(stride(page).x * f64::from(across), stride(page).y * f64::from(down)) + vector(OVERLAP, OVERLAP);
    let (size, trimmings) = (DrawnBoard::size(sheet.rules), vector(0.0, 2.0 * sheet.trimmings()));
    let (page, zoom) = best_way_round(paper, |page| zoom_to_fit(size, whole(page) - trimmings));
    let board = sheet.board(zoom);

    // The title and the scale are twice their usual size, and with the board in the middle of the poster.
    let (mut trimmed, width) = (Drawing::default(), whole(page).x / 2.0);
    let title_height = sheet.draw_title(&mut trimmed, width) - MARGIN;
    sheet.draw_scale(&mut trimmed, vector(width / 2.0, MARGIN + title_height + size.y * zoom / 2.0));
    let spare = (whole(page) - trimmings - size * zoom) * 0.5;
    let board_corner = spare + vector(0.0, 2.0 * title_height);

    let mut pages = vec![];
    for (row, column) in (0..down).flat_map(|row| (0..across).map(move |column| (row, column))) {
        let (corner, size) =
            (vector(stride(page).x * f64::from(column), stride(page).y * f64::from(row)), window(page));
        let (mut out, shift) = (Drawing::default(), vector(MARGIN, MARGIN) - corner);
        put!(out, r#"<clipPath id="sheet-{row}-{column}">"#);
        out.rect(area(vector(MARGIN, MARGIN), size), "");
        put!(out, r#"</clipPath><g clip-path="url(#sheet-{row}-{column})">"#);
        out.place(&trimmed, shift + vector(0.0, spare.y - 2.0 * MARGIN), 2.0);
        let near = area(corner, size).inset(100.0 * zoom);
        let part = board.elements.without_spots(|at| !near.contains((board_corner + at * zoom).to_point()));
        out.place(&part, shift + board_corner, zoom);
        put!(out, "</g>");
        draw_joins(&mut out, size, [column > 0, column + 1 < across], [row > 0, row + 1 < down]);
        let name = say!(sheet.language, "poster-sheet", row = row + 1, column = column + 1);
        let how = if row + column > 0 { say!(sheet.language, "poster-join") } else { String::new() };
        let (font, text) =
            Font::new(15.0).fit(&format!("{} {how}", sheet.language.sentence(&name)), size.x - OVERLAP, 8.0);
        font.write(&mut out, vector(MARGIN + OVERLAP, page.y - MARGIN - 4.0), &text);
        pages.push(Page { size: page, elements: out });
    }
    pages.extend(key_pages(sheet, &board.key, paper));
    Ok((pages, zoom))
}

/// `sideways` and `upright` say which sides have a neighbour: left and right, top and bottom.
///
/// A sheet is cut down the middle of its left and top strips, which halves its marks. The other halves are on the
/// sheet that it is laid on.
fn draw_joins(out: &mut Drawing, window: Vec2, sideways: [bool; 2], upright: [bool; 2]) {
    let (corner, half) = (vector(MARGIN, MARGIN), OVERLAP / 2.0);
    let sides = [
        (sideways[0], vector(half, 0.0), vector(0.0, window.y), true),
        (sideways[1], vector(window.x - half, 0.0), vector(0.0, window.y), false),
        (upright[0], vector(0.0, half), vector(window.x, 0.0), true),
        (upright[1], vector(0.0, window.y - half), vector(window.x, 0.0), false),
    ];
    for (_, start, along, is_cut) in sides.into_iter().filter(|side| side.0) {
        let start = corner + start;
        if is_cut {
            let (from, to) = (xy(start), xy(start + along));
            put!(out, r#"<path d="M{from}L{to}" stroke="{INK}" stroke-dasharray="8 6"/>"#);
        }
        for at in [0.1, 0.5, 0.9].map(|share| start + along * share) {
            let [x, y] = [at.x, at.y].map(short);
            put!(out, r#"<g fill="none" stroke="{INK}"><circle cx="{x}" cy="{y}" r="7"/>"#);
            put!(out, r#"<path d="M{x} {y}m-12 0h24m-12-12v24"/></g>"#);
        }
    }
}
