//! Snakes and ladders.

use std::collections::{BTreeMap, HashSet};

use kurbo::Vec2;

use super::cost_map::{Bend, CostMap};
use super::face::Face;
use super::floor::Floor;
use super::overlay::Overlay;
use super::sides::Livery;
use super::svg::{Drawing, INK, Ink, put, short, unit, xy};
use crate::ir::{JumpKind, Rules};

/// Skin, pattern and outline.
const SKINS: [[&str; 3]; 6] = [
    ["#4cb963", "#d9f59b", "#1d6334"],
    ["#f0625d", "#ffe08a", "#8f2622"],
    ["#9b6fe0", "#f3d5ff", "#4d2c8a"],
    ["#35a7e0", "#d5f4ff", "#14567c"],
    ["#ff9f2e", "#8a4510", "#8a4510"],
    ["#f07ab8", "#fff0f7", "#922a61"],
];
const WOODS: [&str; 3] = ["#e3ab5d", "#f2c877", "#c98446"];
/// Past this many, jumps do not look for a way round the rest.
pub(super) const CROWD: usize = 120;
/// Past this many, they share the curves and rungs that this many would have, which bounds the size of a drawing.
const MOST_IN_DETAIL: f64 = 500.0;

/// A jump from one square of a floor to another.
pub(super) struct Span {
    kind: JumpKind,
    pub from: usize,
    pub to: usize,
    /// The sides that may take it, unless that is all of several who come to its square.
    liveries: Vec<Livery>,
}

impl Span {
    /// One that sides have in common is there once.
    pub fn all(rules: &Rules, overlay: &Overlay, floor: &Floor) -> Vec<Span> {
        let mut spans = BTreeMap::new();
        for (from, square) in floor.squares.iter().enumerate() {
            for (side, jump) in
                overlay.cells(square).into_iter().filter_map(|(side, at)| Some((side, rules.jump_at(at)?)))
            {
                let span = Span { kind: jump.kind, from, to: floor.square_of(side, jump.to), liveries: vec![] };
                let span = spans.entry((from, span.to, jump.kind == JumpKind::Snake)).or_insert(span);
                span.liveries.extend(Livery::of(rules.board.routes(), side));
                if span.liveries.len() == square.cells.len().max(2) {
                    span.liveries.clear();
                }
            }
        }
        spans.into_values().collect()
    }

    fn livery(&self) -> Option<Livery> {
        self.liveries.first().copied().filter(|_| self.liveries.len() == 1)
    }
}

/// `centres` and `faces` have an item for each square. If jumps `are_many` for those, they are slim. There are no
/// `costs` for a crowd.
pub(super) fn draw(
    out: &mut Drawing,
    jumps: &[Span],
    are_many: bool,
    centres: &[Vec2],
    faces: &[Face],
    mut costs: Option<&mut CostMap>,
    ink: Ink,
) {
    let beginnings: HashSet<usize> = jumps.iter().map(|jump| jump.from).collect();
    let ends = |&Span { from, to, .. }: &Span| {
        let way = centres[to] - centres[from];
        let (head, tail) = (centres[from] + faces[from].exit(way), centres[to] + faces[to].exit(way * -1.0));
        // Where one jump ends and another begins, both must be seen.
        let is_shared = beginnings.contains(&to);
        (head, tail + unit(head - tail) * if is_shared && !faces[to].is_occupied { 30.0 } else { 0.0 })
    };
    let of_kind = |kind| jumps.iter().filter(move |jump| jump.kind == kind);
    let detail = (MOST_IN_DETAIL / jumps.len() as f64).min(1.0);
    let is_tight = |jump: &Span| faces[jump.from].is_occupied || faces[jump.to].is_occupied;
    let slimness = |jump: &Span| if are_many || is_tight(jump) { 0.75 } else { 1.0 };
    if let Some(costs) = &mut costs {
        jumps.iter().map(ends).flat_map(<[_; 2]>::from).for_each(|end| costs.reserve(end));
    }
    let mut way = |jump: &Span, half_width: f64| {
        let is_a_snake = jump.kind == JumpKind::Snake;
        let Some(costs) = &mut costs else {
            return if is_a_snake { Bend::WAVY.spine(ends(jump), detail) } else { <[_; 2]>::from(ends(jump)).into() };
        };
        let spine =
            if is_a_snake { CostMap::way_for_snake } else { CostMap::way_for_ladder }(costs, ends(jump), half_width);
        costs.take(&spine, half_width);
        spine
    };
    let mut heads = Drawing::default();
    for (jump, &wood) in of_kind(JumpKind::Ladder).zip(WOODS.iter().cycle()) {
        let [wood, outline] = jump.livery().map_or([wood, "#6b3f17"], |livery| [livery.dark, "white"]);
        let half_width = 14.0 * slimness(jump);
        let spine = way(jump, half_width + 3.0);
        ladder(out, &spine, [ink.fill(wood), ink.line(outline)], half_width, detail);
        emblems(&mut heads, &spine, &jump.liveries, ink);
    }
    for (jump, &skin) in of_kind(JumpKind::Snake).zip(SKINS.iter().cycle()) {
        let [skin, pattern, outline] = jump.livery().map_or(skin, |livery| [livery.fill, "white", INK]);
        let (girth, skin) = (11.0 * slimness(jump), [ink.fill(skin), ink.line(pattern), ink.line(outline)]);
        let spine = way(jump, girth + 2.0);
        snake_body(out, &spine, &skin, girth);
        snake_head(&mut heads, &spine, &skin, if faces[jump.from].is_occupied { 0.68 } else { 1.0 }, ink);
        emblems(&mut heads, &spine, &jump.liveries, ink);
    }
    out.append(&heads);
}

/// Halfway along, they say whose jump it is.
fn emblems(out: &mut Drawing, spine: &[Vec2], liveries: &[Livery], ink: Ink) {
    let (before, after) = (spine[spine.len() / 2 - 1], spine[spine.len() / 2]);
    for (livery, earlier) in liveries.iter().zip(0..) {
        livery.emblem().draw(
            out,
            before.lerp(after, 0.5) + unit(after - before) * 30.0 * f64::from(earlier),
            15.0,
            ink,
        );
    }
}

fn ladder(out: &mut Drawing, spine: &[Vec2], [wood, outline]: [&str; 2], half_width: f64, detail: f64) {
    let (last, chord) = (spine.len() - 1, spine[spine.len() - 1] - spine[0]);
    let rungs = (chord.length() / (1.8 * half_width)).min(60.0 * detail).round().max(2.0) as usize;
    // The middle of each rung, and the way that the ladder runs there.
    let rung = |index: usize| {
        let along = (index * last) as f64 / rungs as f64;
        let before = (along as usize).min(last - 1);
        let way = spine[before + 1] - spine[before];
        (spine[before] + way * (along - before as f64), unit(way))
    };
    let rungs: Vec<(Vec2, Vec2)> = (0..=rungs).map(rung).collect();
    let rail = |side: f64| {
        let (foot, top) = (rungs[0], rungs[rungs.len() - 1]);
        let is_straight = (foot.1 - top.1).length() < 1e-6;
        let tip = |(at, way): (Vec2, Vec2), past: f64| (at + way * (past * half_width), way);
        let points =
            [tip(foot, -0.7)].into_iter().chain(rungs.iter().copied().filter(|_| !is_straight)).chain([tip(top, 0.7)]);
        format!("M{}", points.map(|(at, way)| xy(at + way.turn_90() * side)).collect::<Vec<_>>().join(" "))
    };
    let step = |&(at, way): &(Vec2, Vec2)| {
        format!("M{}L{}", xy(at - way.turn_90() * half_width), xy(at + way.turn_90() * half_width))
    };
    put!(out, r#"<g class="ladder" fill="none">"#);
    for (path, width) in [(rungs.iter().map(step).collect(), 0.29), (rail(half_width) + &rail(-half_width), 0.36)] {
        let width = short(width * half_width);
        put!(out, r#"<path d="{path}" stroke="{outline}" stroke-width="{}"/>"#, short(width + 3.0));
        put!(out, r#"<path d="{path}" stroke="{wood}" stroke-width="{width}"/>"#);
    }
    put!(out, "</g>");
}

fn snake_body(out: &mut Drawing, spine: &[Vec2], [skin, pattern, outline]: &[&str; 3], girth: f64) {
    let last = spine.len() - 1;
    let heading = |index: usize| unit(spine[(index + 1).min(last)] - spine[index.saturating_sub(1)]);
    let half_width = |index: usize| {
        let share = index as f64 / last as f64;
        1.0 + girth * (0.72 + 1.6 * share).min(1.0) * (1.0 - share.powi(3))
    };
    let edge = |index: usize, side: f64| spine[index] + heading(index).turn_90() * (side * half_width(index));
    let rim: Vec<Vec2> =
        (0..=last).map(|index| edge(index, 1.0)).chain((0..=last).rev().map(|index| edge(index, -1.0))).collect();
    // Curves through the midpoints of a polygon's sides have no corners.
    let rounded: String =
        rim.windows(2).map(|pair| format!("Q{} {}", xy(pair[0]), xy(pair[0].lerp(pair[1], 0.5)))).collect();
    let diamond = |index: usize| {
        let (middle, size) = (spine[index], half_width(index));
        let (along, across) = (heading(index) * (size * 0.8), heading(index).turn_90() * (size * 0.55));
        format!("M{}L{} {} {}z", xy(middle - along), xy(middle + across), xy(middle + along), xy(middle - across))
    };
    let stride = (22.0 * last as f64 / (spine[last] - spine[0]).length()).round().max(1.0) as usize;
    let diamonds: String = (2..last - 1).step_by(stride).map(diamond).collect();
    put!(out, r#"<g class="snake">"#);
    put!(out, r#"<path d="M{}{rounded}z" fill="{skin}" stroke="{outline}" stroke-width="2"/>"#, xy(rim[0]));
    put!(out, r#"<path d="{diamonds}" fill="{pattern}"/></g>"#);
}

/// Drawn facing right, and then turned.
fn snake_head(out: &mut Drawing, spine: &[Vec2], [skin, _, outline]: &[&str; 3], size: f64, ink: Ink) {
    let (degrees, tongue) = (short((spine[0] - spine[1]).atan2().to_degrees()), ink.line("#d81e3f"));
    put!(out, r#"<g transform="translate({}) rotate({degrees}) scale({size})">"#, xy(spine[0]));
    put!(out, r#"<path d="M20 0h11l6-4m-6 4l6 4" fill="none" stroke="{tongue}" stroke-width="2.6"/>"#);
    put!(out, r#"<g stroke="{outline}" stroke-width="2">"#);
    put!(out, r#"<path d="M-14-9C-8-23 23-15 23 0S-8 23-14 9" fill="{skin}"/>"#);
    put!(out, r#"<circle cx="1" cy="-8" r="6.5" fill="white"/><circle cx="1" cy="8" r="6.5" fill="white"/>"#);
    put!(out, r#"<path d="M16-3.5h.1M16 3.5h.1"/></g>"#);
    put!(out, r##"<path d="M2.5-7.5h.1M2.5 7.5h.1" stroke="#1b1b1b" stroke-width="6"/></g>"##);
}
