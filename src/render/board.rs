//! The board as SVG: squares, the walls that show the way, jumps, and on top of them all that must be read.

use kurbo::{Rect, Vec2};

use super::contents::Contents;
use super::cost_map::CostMap;
use super::face::{Exits, Face, leaves_by_the_top};
use super::floor::{Floor, Square};
use super::frame::Frame;
use super::icons::Icon;
use super::jumps::{self, Span};
use super::key::KeyEntry;
use super::overlay::{Overflow, Overlay};
use super::svg::{Drawing, INK, Ink, put, vector, xy};
use super::yards::{Yard, draw_wedge};
use super::{CELL, PLAIN, heat, way};
use crate::ir::{Cell, Rules, Side};

/// What a map lies on.
const GROUND: &str = "#f3e7c6";
/// Seven points, on a sheet.
const SMALLEST_TEXT: f64 = 14.0;

pub(super) struct DrawnBoard {
    pub elements: Drawing,
    pub size: Vec2,
    /// The centres of the squares whose middle is taken.
    pub occupied: Vec<Vec2>,
    /// With the words that the board has no room for.
    pub key: Vec<KeyEntry>,
}

impl DrawnBoard {
    pub fn size(rules: &Rules) -> Vec2 {
        Frame::new(rules).size(&Floor::new(rules))
    }

    /// What the porch takes of the picture's lowest row.
    pub fn porch(rules: &Rules) -> Vec2 {
        vector(CELL + Frame::new(rules).margin, if Floor::new(rules).has_porch { CELL } else { 0.0 })
    }

    /// `zoom` is how much it is enlarged on a sheet, which decides how small its text may be.
    pub fn new(rules: &Rules, overlay: &Overlay, zoom: f64, ink: Ink) -> DrawnBoard {
        let (floor, frame) = (Floor::new(rules), Frame::new(rules));
        let areas: Vec<Rect> = floor.squares.iter().map(|square| frame.area(square.block)).collect();
        let centres: Vec<Vec2> = areas.iter().map(|area| area.center().to_vec2()).collect();
        let (size, spans) = (frame.size(&floor), Span::all(rules, overlay, &floor));
        let mut exits = vec![Exits::default(); centres.len()];
        for (near, far) in spans.iter().flat_map(|span| [(span.from, span.to), (span.to, span.from)]) {
            let (Exits { top, bottom, sideways }, towards) = (&mut exits[near], centres[far] - centres[near]);
            *if leaves_by_the_top(towards) { top } else { bottom } = true;
            *sideways += towards.x;
        }
        // The sides' colours would be taken for heat.
        let side_ink = if overlay.heat.is_some() { Ink::Mono } else { ink };
        let (mut faces, mut fills) = (vec![], vec![]);
        for (square, exits) in floor.squares.iter().zip(exits) {
            let contents = Contents::new(rules, overlay, &floor, square);
            let fill = if square.owner.is_some() { side_ink } else { ink }.fill(colour(rules, square, &contents));
            let counted = square.seen_by(Side(0)).map(|seen| seen.1).filter(|&cell| cell != Cell(0));
            let shade = overlay.heat.as_ref().zip(counted).map(|(heat, cell)| heat.level(cell.index()));
            let fill = if overlay.heat.is_some() && square.cells[0].1 != Cell(0) { "white" } else { fill };
            fills.push((fill, shade.map_or(fill.into(), |level| heat::colour(level, ink))));
            faces.push(Face::new(contents, exits, (SMALLEST_TEXT / zoom).clamp(4.0, 15.0)));
        }

        let mut out = Drawing::default();
        if rules.board.map.is_some() {
            out.rect(size.to_size().to_rect(), &format!(r#"rx="{}" fill="{}""#, frame.margin, side_ink.fill(GROUND)));
        }
        way::draw_roads(&mut out, &floor, frame, ink);
        let is_plain = |square: &Square| !square.is_off_the_board && !floor.is_in_the_hub(square);
        for (index, square) in floor.squares.iter().enumerate().filter(|(_, square)| !is_plain(square)) {
            let (area, fill) = (areas[index], &fills[index].1);
            if let Some(hub) = floor.hub.filter(|_| floor.is_in_the_hub(square)) {
                draw_wedge(&mut out, frame.area(hub), centres[index], fill);
            } else if let Some(livery) = square.livery(rules).filter(|_| square.is_a_yard()) {
                let yard = Yard::new(area, rules.settings.pieces);
                yard.draw(&mut out, livery, side_ink);
                yard.rim()
                    .into_iter()
                    .for_each(|rim| faces[index].add_heading(rim - centres[index], rules.settings.language));
            } else if floor.has_porch {
                let outline = format!("M{}v80q0 20 20 20h60q20 0 20-20v-80", xy(area.origin().to_vec2()));
                put!(out, r#"<path d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="4"/>"#);
            } else {
                out.rect(area.inset(-4.0), &format!(r#"rx="46" fill="{fill}" stroke="{INK}" stroke-width="2""#));
            }
        }
        put!(out, r##"<g stroke="{}">"##, if rules.board.map.is_some() { "#808080" } else { "#b8b8b8" });
        for index in (0..areas.len()).filter(|&index| is_plain(&floor.squares[index])) {
            out.spot(centres[index], |out| out.rect(areas[index], &format!(r#"fill="{}""#, fills[index].1)));
        }
        put!(out, "</g>");
        // Under the jumps, which they would else hide.
        for ((face, square), &centre) in faces.iter().zip(&floor.squares).zip(&centres) {
            if let Some((id, area)) = face.picture {
                out.spot(centre, |out| out.picture(id, area + centre));
            } else if let Some(livery) = square.livery(rules).filter(|_| !face.is_occupied && !square.is_a_yard()) {
                out.spot(centre, |out| livery.emblem().draw_shape(out, centre + vector(0.0, 3.0), 26.0, side_ink));
            }
        }
        way::draw_walls(&mut out, &floor, frame);
        way::draw_arrows(&mut out, rules, &floor, frame, side_ink);

        let claims = faces.iter().zip(&centres).flat_map(|(face, &centre)| face.claims(centre));
        let ground = rules.board.map.as_ref().map(|_| size.to_size().to_rect());
        let open = areas.iter().copied().chain(ground);
        let mut costs = (1..=jumps::CROWD).contains(&spans.len()).then(|| CostMap::new(size, open, claims));
        let are_many = spans.len() * 4 > centres.len().max(rules.board.last.index() + 1);
        jumps::draw(&mut out, &spans, are_many, &centres, &faces, costs.as_mut(), ink);
        let mut overflows = vec![Overflow::default(); rules.board.last.index() + 1];
        for (index, face) in faces.iter_mut().enumerate() {
            costs.iter().for_each(|costs| face.dodge(centres[index], |area| costs.crossed(area)));
            out.spot(centres[index], |out| face.draw(out, centres[index], fills[index].0, ink));
            for (_, cell) in overlay.cells(&floor.squares[index]) {
                let Overflow { label, tip } = &mut overflows[cell.index()];
                *label |= face.overflow.label;
                *tip |= face.overflow.tip || floor.squares[index].is_a_yard() && overlay.tip(cell).is_some();
            }
        }
        let occupied =
            faces.iter().zip(centres).filter_map(|(face, centre)| face.is_occupied.then_some(centre)).collect();
        let key = overlay.key(rules, &floor, overlay.is_for_one_side(), &overflows);
        DrawnBoard { elements: out, size, occupied, key }
    }
}

fn colour(rules: &Rules, square: &Square, contents: &Contents) -> &'static str {
    let of_icon = |icon: Icon| icon.colours().1;
    let painted = contents.marks.paint.map(Icon::Colour).map(of_icon);
    let plain = PLAIN[contents.cell.map_or(0, |cell| cell.index() % 2)];
    painted.or(square.livery(rules).map(|owner| owner.fill)).or(contents.marks.icon.map(of_icon)).unwrap_or(plain)
}
