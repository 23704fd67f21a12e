//! A track for each counter, with markers to move along it.

use super::pieces;
use crate::diagnostic::quoted;
use crate::ir::{Counter, Rules};
use crate::language::{say, spaced};
use crate::render::icons::Icon;
use crate::render::marks::beginning;
use crate::render::sheet::Page;
use crate::render::svg::{Drawing, Font, INK, Ink, area, vector};

const MOST_VALUES: u64 = 100;
const IN_A_ROW: usize = 10;
/// The side of a box, and the distance between markers.
const BOX: f64 = 100.0;
/// A marker is a flat piece, but smaller, so that the two are not mixed up and a number shows beside it.
const MARKER_ZOOM: f64 = 0.7;
const MARKERS_IN_A_ROW: usize = 14;
const MARKER_STEP: f64 = 70.0;

/// For each counter: what to do, and what to cut out. `notes` is told of those that have too many values.
pub(super) fn trays(rules: &Rules, ink: Ink, notes: &mut Vec<String>) -> Vec<(String, Vec<Page>)> {
    let mut trays = vec![];
    for counter in &rules.counters {
        if counter.bounds.end().abs_diff(*counter.bounds.start()) >= MOST_VALUES {
            notes.push(format!(
                "the kit has no track for {}: a track has at most {MOST_VALUES} numbers",
                quoted(&counter.name)
            ));
            continue;
        }
        let how = if counter.shared { "kit-shared-track" } else { "kit-own-track" };
        let how = say!(rules.settings.language, how, name = spaced(beginning(&counter.name)), value = counter.initial);
        trays.push((how, vec![track(rules, counter, ink)]));
    }
    trays
}

fn track(rules: &Rules, counter: &Counter, ink: Ink) -> Page {
    let (mut out, values) = (Drawing::default(), Vec::from_iter(counter.bounds.clone()));
    let place = |index: usize, in_a_row: usize| vector((index % in_a_row) as f64, (index / in_a_row) as f64);
    for (index, &value) in values.iter().enumerate() {
        let (corner, is_first) = (place(index, IN_A_ROW) * BOX, value == counter.initial);
        let fill = ink.fill(if is_first { Icon::Flag.colours().1 } else { "white" });
        out.rect(area(corner, vector(BOX, BOX)), &format!(r#"fill="{fill}" stroke="{INK}" stroke-width="1.5""#));
        let (font, text) = Font::new(26.0).bold().fit(&value.to_string(), BOX - 14.0, 1.0);
        font.write(&mut out, corner + vector(7.0, 28.0), &text);
        if is_first {
            Icon::Flag.draw(&mut out, corner + vector(BOX / 2.0, 64.0), 22.0, ink);
        }
    }
    let top = values.len().div_ceil(IN_A_ROW) as f64 * BOX + 14.0;
    let markers = if counter.shared { 1 } else { pieces::players(rules) };
    for index in 0..markers {
        let marker = match counter.shared {
            true => pieces::flat(Icon::Star, "", ink),
            false => pieces::flat(pieces::icon(rules, index), &(index + 1).to_string(), ink),
        };
        out.place(&marker.elements, place(index, MARKERS_IN_A_ROW) * MARKER_STEP + vector(0.0, top), MARKER_ZOOM);
    }
    Page {
        size: vector(IN_A_ROW as f64 * BOX, top + markers.div_ceil(MARKERS_IN_A_ROW) as f64 * MARKER_STEP),
        elements: out,
    }
}
