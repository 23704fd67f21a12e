//! Something to cut out for each die of the rules: a cube if its faces share six sides evenly, and else a spinner.

use std::collections::HashMap;
use std::f64::consts::TAU;

use kurbo::Vec2;

use crate::diagnostic::quoted;
use crate::ir::{Die, Rules};
use crate::language::say;
use crate::render::sheet::Page;
use crate::render::svg::{Drawing, Font, INK, Ink, around, put, short, unit, vector, xy};

/// On a disc as wide as the page, each is then half a centimetre at the rim.
const MOST_SECTORS: u32 = 100;
const MOST_KINDS: usize = 20;
const SIDE: f64 = 120.0;
const TAB: f64 = 26.0;
const SECTOR_FILLS: [&str; 6] = ["#ffc9c2", "#fff3a6", "#bfeccb", "#bcd9ff", "#dccbfa", "#ffd7a3"];

/// For each kind of die: what to do, and what to cut out. `notes` is told of those that cannot be made.
pub(super) fn trays(rules: &Rules, ink: Ink, notes: &mut Vec<String>) -> Vec<(String, Vec<Page>)> {
    // Each die, and the most of it in one throw.
    let (mut kinds, mut most) = (vec![], HashMap::<&Die, usize>::new());
    for dice in std::iter::once(rules.dice(rules.dice)).chain(&rules.tables.dice).filter(|dice| dice.deck.is_none()) {
        for die in &dice.dice {
            let needed = most.entry(die).or_insert_with(|| {
                kinds.push(die);
                0
            });
            *needed = dice.dice.iter().filter(|other| *other == die).count().max(*needed);
        }
    }
    if kinds.len() > MOST_KINDS {
        notes.push(format!("the kit has only the first {MOST_KINDS} kinds of dice"));
    }
    let (language, mut cubes, mut spinners) = (rules.settings.language, vec![], vec![]);
    for die in kinds.into_iter().take(MOST_KINDS) {
        if die.sides() > MOST_SECTORS {
            notes.push(format!(
                "the kit has nothing for {}: a spinner has at most {MOST_SECTORS} numbers",
                quoted(&die.to_string())
            ));
        } else if 6 % die.sides() == 0 && !die.is_a_spinner() {
            cubes.extend((0..most[die]).map(|_| cube(die)));
        } else {
            let again = if most[die] > 1 { say!(language, "kit-spinner-again") } else { String::new() };
            spinners.push((format!("{} {again}", say!(language, "kit-spinner")), vec![spinner(die, ink)]));
        }
    }
    // Spinners of one size and use stand side by side.
    spinners.dedup_by(|next, kept| {
        let is_alike = next.0 == kept.0 && next.1[0].size == kept.1[0].size;
        is_alike.then(|| kept.1.append(&mut next.1)).is_some()
    });
    (!cubes.is_empty()).then(|| (say!(language, "kit-cube"), cubes)).into_iter().chain(spinners).collect()
}

/// A cross of six squares, on which the highest face ends up opposite the lowest.
fn cube(die: &Die) -> Page {
    const PLACES: [(f64, f64); 6] = [(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (1.0, 2.0), (3.0, 1.0), (2.0, 1.0)];
    let mut faces: Vec<u32> = (0..6).map(|side| die.face(side % die.sides())).collect();
    faces.sort_unstable();
    let mut out = Drawing::default();
    // Clockwise from the top of the first square. Each edge is a step, and may have a tab.
    let (right, down, left, up) = (vector(SIDE, 0.0), vector(0.0, SIDE), vector(-SIDE, 0.0), vector(0.0, -SIDE));
    #[rustfmt::skip]
    let edges = [
        (right, true), (up, false), (right, false), (down, false), (right, true), (right, true), (down, true),
        (left, true), (left, true), (down, false), (left, false), (up, false), (left, true), (up, false),
    ];
    let (mut at, mut cut, mut folds) = (down, format!("M0 {SIDE}"), format!("M{SIDE} {SIDE}h{SIDE}v{SIDE}h-{SIDE}z"));
    folds += &format!("M{}v{SIDE}", xy(right * 3.0 + down));
    for (step, has_tab) in edges {
        if has_tab {
            let (outwards, slant) = (unit(step).turn_90() * -TAB, unit(step) * TAB);
            cut += &format!(" {} {}", xy(at + outwards + slant), xy(at + step + outwards - slant));
            folds += &format!("M{}l{}", xy(at), xy(step));
        }
        at += step;
        cut += &format!(" {}", xy(at));
    }
    put!(out, r#"<path d="{cut}z" fill="none" stroke="{INK}" stroke-width="2"/>"#);
    put!(out, r#"<path d="{folds}" fill="none" stroke="{INK}" stroke-dasharray="5 5"/>"#);
    let has_pips = faces[5] <= 6 && faces[0] > 0;
    for (face, (column, row)) in faces.into_iter().zip(PLACES) {
        let centre = vector(column + 0.5, row + 0.5) * SIDE;
        if has_pips {
            draw_pips(&mut out, centre, face)
        } else {
            draw_figure(&mut out, centre, face, 60.0, SIDE - 24.0)
        }
    }
    Page { size: vector(4.0 * SIDE + TAB, 3.0 * SIDE), elements: out }
}

fn draw_pips(out: &mut Drawing, centre: Vec2, count: u32) {
    let pairs = [vector(1.0, -1.0), vector(1.0, 1.0), vector(1.0, 0.0)].into_iter().take(count as usize / 2);
    let pips = pairs.flat_map(|pip| [pip, pip * -1.0]).chain((count % 2 == 1).then_some(vector(0.0, 0.0)));
    for Vec2 { x, y } in pips.map(|pip| centre + pip * (SIDE * 0.26)) {
        put!(out, r#"<circle class="pip" cx="{}" cy="{}" r="11" fill="{INK}"/>"#, short(x), short(y));
    }
}

/// A 6 and a 9 are underlined, since they may be seen either way up.
fn draw_figure(out: &mut Drawing, centre: Vec2, figure: u32, size: f64, width: f64) {
    let (font, text) = Font::new(size).bold().centred().fit(&figure.to_string(), width, 1.0);
    font.write(out, centre + vector(0.0, font.size * 0.36), &text);
    if matches!(figure, 6 | 9) {
        let line = around(centre + vector(0.0, font.size * 0.52), vector(0.6, 0.07) * font.size);
        out.rect(line, &format!(r#"fill="{INK}""#));
    }
}

fn spinner(die: &Die, ink: Ink) -> Page {
    let (sides, mut out) = (die.sides(), Drawing::default());
    let radius = if sides <= 24 { 240.0 } else { 520.0 };
    let (centre, angle) = (vector(radius, radius), TAU / f64::from(sides));
    let rim = |sector: u32| xy(centre - Vec2::from_angle(angle * f64::from(sector)).turn_90() * radius);
    for (face, sector) in die.faces().zip(0..) {
        // The last must not have the colour of the first.
        let fill = ink.fill(SECTOR_FILLS[if sector + 1 == sides && sector % 6 == 0 { 2 } else { sector as usize % 6 }]);
        let outline = format!("M{radius} {radius}L{}A{radius} {radius} 0 0 1 {}z", rim(sector), rim(sector + 1));
        put!(out, r#"<path class="sector" d="{outline}" fill="{fill}" stroke="{INK}" stroke-width="2"/>"#);
        let (size, degrees) =
            ((0.5 * angle * radius).min(60.0), short((angle * (f64::from(sector) + 0.5)).to_degrees()));
        put!(out, r#"<g transform="translate({radius} {radius}) rotate({degrees})">"#);
        draw_figure(
            &mut out,
            vector(0.0, size - radius),
            face,
            size,
            (0.8 * angle * (radius - 1.4 * size)).min(radius),
        );
        put!(out, "</g>");
    }
    put!(out, r#"<circle cx="{radius}" cy="{radius}" r="14" fill="white" stroke="{INK}" stroke-width="2"/>"#);
    put!(out, r#"<circle cx="{radius}" cy="{radius}" r="3" fill="{INK}"/>"#);
    Page { size: centre * 2.0, elements: out }
}
