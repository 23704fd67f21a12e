//! The way along the squares: a wall wherever it does not lead, an arrow wherever it does, and roads across gaps.

use kurbo::Vec2;

use super::block::gap;
use super::floor::Floor;
use super::frame::Frame;
use super::sides::Livery;
use super::svg::{Drawing, FAINT, INK, Ink, put, unit, vector, xy};
use super::{CELL, PLAIN};
use crate::ir::{GridPlace, Rules};

/// Whether a step is from a square to its neighbour, with no wall in the way.
fn is_open(floor: &Floor, from: GridPlace, to: GridPlace) -> bool {
    let is_off = |place| floor.square_at(place).is_some_and(|index| floor.squares[index].is_off_the_board);
    floor.has_porch || gap(from, to) == 1 && !is_off(from) && !is_off(to)
}

/// Between cells that follow each other and are no neighbours. They lie under the squares.
pub(super) fn draw_roads(out: &mut Drawing, floor: &Floor, frame: Frame, ink: Ink) {
    let road = |&(from, to): &(GridPlace, GridPlace)| format!("M{}L{}", xy(frame.centre(from)), xy(frame.centre(to)));
    let roads: String = floor.steps.keys().filter(|step| gap(step.0, step.1) > 1).map(road).collect();
    if !roads.is_empty() {
        put!(out, r#"<path class="roads" d="{roads}" stroke="{FAINT}" stroke-width="34"/>"#);
        put!(out, r#"<path d="{roads}" stroke="{}" stroke-width="30"/>"#, ink.fill(PLAIN[0]));
    }
}

pub(super) fn draw_walls(out: &mut Drawing, floor: &Floor, frame: Frame) {
    let has_walls =
        |index: &usize| !floor.squares[*index].is_off_the_board && !floor.is_in_the_hub(&floor.squares[*index]);
    let mut walls = String::new();
    for index in (0..floor.squares.len()).filter(has_walls) {
        let place = floor.squares[index].block.first;
        for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            let beside = (place.0.wrapping_add_signed(right), place.1.wrapping_add_signed(down));
            let neighbour = floor.square_at(beside).filter(|other| floor.has_porch || has_walls(other));
            // Of two neighbours, the later draws what is between them.
            if neighbour.is_none_or(|other| other < index && !floor.joins(place, beside)) {
                let outwards = vector(right as f64, down as f64) * (CELL / 2.0);
                let (edge, half) = (frame.centre(place) + outwards, outwards.turn_90());
                walls += &format!("M{}L{}", xy(edge - half), xy(edge + half));
            }
        }
    }
    put!(out, r#"<path d="{walls}" fill="none" stroke="{INK}" stroke-width="4"/>"#);
}

/// An arrow is large where it crosses a wall. So it is where one side alone turns off or comes in, and in its colour.
pub(super) fn draw_arrows(out: &mut Drawing, rules: &Rules, floor: &Floor, frame: Frame, ink: Ink) {
    let mut steps = Vec::from_iter(&floor.steps);
    steps.sort_by_key(|((_, to), _)| floor.square_at(*to));
    let (mut arrows, mut large) = (String::new(), Drawing::default());
    for (&(from, to), sides) in steps {
        let is_a_fork = [from, to].into_iter().filter_map(|place| floor.square_at(place)).any(|index| {
            let square = &floor.squares[index];
            square.cells.len() > 1 || square.is_off_the_board
        });
        let livery = Livery::of(rules.board.routes(), sides[0]).filter(|_| sides.len() == 1 && is_a_fork);
        let way = unit(frame.centre(to) - frame.centre(from));
        let to_edge = way * (CELL / 2.0 / way.x.abs().max(way.y.abs()));
        let aside = way.turn_90() * if floor.steps.contains_key(&(to, from)) { 15.0 } else { 0.0 };
        let is_far = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)) > 1;
        let edges = [frame.centre(to) - to_edge, frame.centre(from) + to_edge];
        for at in edges.into_iter().take(1 + usize::from(is_far)).map(|edge| edge + aside) {
            if livery.is_some() || !is_open(floor, from, to) {
                let (path, fill) = (dart(at, way), ink.line(livery.map_or(INK, |livery| livery.dark)));
                put!(large, r#"<path d="{path}" fill="{fill}" stroke="white" stroke-width="2.5"/>"#);
            } else {
                arrows += &arrow(at, way * if rules.board.map.is_some() { 1.4 } else { 1.0 });
            }
        }
    }
    put!(out, r#"<path d="{arrows}" fill="{}"/>"#, if rules.board.map.is_some() { "#595959" } else { FAINT });
    out.append(&large);
}

/// Long and notched, so that it plainly points one way even on a slant.
fn dart(at: Vec2, way: Vec2) -> String {
    let (back, wing) = (at - way * 10.0, way.turn_90() * 13.0);
    format!("M{}L{} {} {}z", xy(back - wing), xy(at + way * 20.0), xy(back + wing), xy(at - way * 3.0))
}

/// The length of `way` is its zoom.
fn arrow(at: Vec2, way: Vec2) -> String {
    let (back, wing) = (at - way * 4.0, way.turn_90() * 7.0);
    format!("M{}L{} {}z", xy(back - wing), xy(at + way * 6.0), xy(back + wing))
}
