//! A board across several sheets. Each repeats a strip of its neighbours, with marks in it to join them by.

use super::{best_way_round, inside, key_leaves};
use crate::error::Error;
use crate::language::say;
use crate::render::board::Picture;
use crate::render::sheet::{Leaf, MARGIN, Sheet, zoom_to_fit};
use crate::render::svg::{Area, Drawing, Font, INK, Vector, put, short, vector};

const MOST_SHEETS: u32 = 8;
/// About a centimetre.
const OVERLAP: f64 = 56.0;
/// Below each sheet's part, for its name.
const FOOTER: f64 = 26.0;

pub(super) fn leaves(sheet: &mut Sheet, paper: Vector, (across, down): (u32, u32)) -> Result<(Vec<Leaf>, f64), Error> {
    if ![across, down].iter().all(|sheets| (1..=MOST_SHEETS).contains(sheets)) {
        return Err(Error::Usage(format!("a poster has 1 to {MOST_SHEETS} sheets each way, not {across}x{down}")));
    }
    let window = |page: Vector| inside(page) - vector(0.0, FOOTER);
    let stride = |page: Vector| window(page) - vector(OVERLAP, OVERLAP);
    let whole =
        |page| vector(stride(page).x * f64::from(across), stride(page).y * f64::from(down)) + vector(OVERLAP, OVERLAP);
    let (size, trimmings) = (Picture::size(sheet.rules), vector(0.0, 2.0 * sheet.trimmings()));
    let (page, zoom) = best_way_round(paper, |page| zoom_to_fit(size, whole(page) - trimmings));
    let board = sheet.board(zoom);

    // The title and the scale are twice their usual size, and with the board in the middle of the poster.
    let (mut trimmed, width) = (Drawing::default(), whole(page).x / 2.0);
    let title_height = sheet.draw_title(&mut trimmed, width) - MARGIN;
    sheet.draw_scale(&mut trimmed, vector(width / 2.0, MARGIN + title_height + size.y * zoom / 2.0));
    let spare = (whole(page) - trimmings - size * zoom) * 0.5;
    let board_corner = spare + vector(0.0, 2.0 * title_height);

    let mut leaves = vec![];
    for (row, column) in (0..down).flat_map(|row| (0..across).map(move |column| (row, column))) {
        let seen = Area {
            corner: vector(stride(page).x * f64::from(column), stride(page).y * f64::from(row)),
            size: window(page),
        };
        let (mut out, shift) = (Drawing::default(), vector(MARGIN, MARGIN) - seen.corner);
        put!(out, r#"<clipPath id="sheet-{row}-{column}">"#);
        Area { corner: vector(MARGIN, MARGIN), ..seen }.draw(&mut out, "");
        put!(out, r#"</clipPath><g clip-path="url(#sheet-{row}-{column})">"#);
        out.place(&trimmed, shift + vector(0.0, spare.y - 2.0 * MARGIN), 2.0);
        let near = seen.grown(100.0 * zoom);
        let part = board.elements.without_spots(|at| {
            let from_corner = board_corner + at * zoom - near.corner;
            !(0.0..near.size.x).contains(&from_corner.x) || !(0.0..near.size.y).contains(&from_corner.y)
        });
        out.place(&part, shift + board_corner, zoom);
        put!(out, "</g>");
        draw_joins(&mut out, seen.size, [column > 0, column + 1 < across], [row > 0, row + 1 < down]);
        let name = say!(sheet.language, "poster-sheet", row = row + 1, column = column + 1);
        let how = if row + column > 0 { say!(sheet.language, "poster-join") } else { String::new() };
        let (font, text) =
            Font::new(15.0).fit(&format!("{} {how}", sheet.language.sentence(&name)), seen.size.x - OVERLAP, 8.0);
        font.write(&mut out, vector(MARGIN + OVERLAP, page.y - MARGIN - 4.0), &text);
        leaves.push(Leaf { size: page, elements: out });
    }
    leaves.extend(key_leaves(sheet, &board.key, paper));
    Ok((leaves, zoom))
}

/// `sideways` and `upright` say which sides have a neighbour: left and right, top and bottom.
///
/// A sheet is cut down the middle of its left and top strips, which halves its marks. The other halves are on the
/// sheet that it is laid on.
fn draw_joins(out: &mut Drawing, window: Vector, sideways: [bool; 2], upright: [bool; 2]) {
    let (corner, half) = (vector(MARGIN, MARGIN), OVERLAP / 2.0);
    let sides = [
        (sideways[0], vector(half, 0.0), vector(0.0, window.y), true),
        (sideways[1], vector(window.x - half, 0.0), vector(0.0, window.y), false),
        (upright[0], vector(0.0, half), vector(window.x, 0.0), true),
        (upright[1], vector(0.0, window.y - half), vector(window.x, 0.0), false),
    ];
    for (_, start, along, is_cut) in sides.into_iter().filter(|side| side.0) {
        let (start, past) = (corner + start, along.unit() * 14.0);
        if is_cut {
            put!(
                out,
                r#"<path d="M{}L{}" stroke="{INK}" stroke-dasharray="8 6"/>"#,
                start - past,
                start + along + past
            );
        }
        for at in [0.1, 0.5, 0.9].map(|share| start + along * share) {
            let [x, y] = [at.x, at.y].map(short);
            put!(out, r#"<g fill="none" stroke="{INK}"><circle cx="{x}" cy="{y}" r="7"/>"#);
            put!(out, r#"<path d="M{at}m-12 0h24m-12-12v24"/></g>"#);
        }
    }
}
