//! A chart of named changes, as bars to either side of a line.

use super::{COLOURS, RIGHT, SMALL, TOP, WIDTH, titled};
use crate::render::svg::{self, INK, area, put, short, vector};

const ROW: f64 = 26.0;
const NAMES: f64 = 250.0;
/// Beside the longest bar, for its figure.
const FIGURE: f64 = 110.0;
/// To the right of the line, for a row without a bar.
const WORDS: f64 = 240.0;

pub(crate) struct Bar {
    pub name: String,
    /// `None` if there is no bar to draw.
    pub value: Option<f64>,
    /// The figure, or why there is no bar.
    pub text: String,
}

pub(crate) fn bars(title: &str, meaning: &str, bars: &[Bar]) -> String {
    let values = || bars.iter().filter_map(|bar| bar.value);
    let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let has_words = bars.iter().any(|bar| bar.value.is_none());
    let for_the_bars = (RIGHT - NAMES - 2.0 * FIGURE) / (high - low).max(1e-9);
    let scale = if has_words { for_the_bars.min((RIGHT - NAMES - FIGURE - WORDS) / low.abs()) } else { for_the_bars };
    let (zero, bottom) = (NAMES + FIGURE - low * scale, TOP + ROW * bars.len() as f64);
    let mut out = titled(title, bottom + 56.0);
    for (bar, above) in bars.iter().zip(0..) {
        let top = TOP + ROW * f64::from(above);
        let (font, name) = SMALL.flush_right().fit(&bar.name, NAMES - 20.0, 10.0);
        font.write(&mut out, vector(NAMES - 6.0, top + 18.0), &name);
        let Some(value) = bar.value else {
            SMALL.write(&mut out, vector(zero + 8.0, top + 18.0), &bar.text);
            continue;
        };
        let (end, colour) = (zero + value * scale, COLOURS[usize::from(value > 0.0)]);
        let bar_area = area(vector(end.min(zero), top + 4.0), vector((end - zero).abs(), ROW - 8.0));
        out.rect(bar_area, &format!(r#"class="bar" fill="{colour}""#));
        let (font, gap) = if value < 0.0 { (SMALL.flush_right(), -6.0) } else { (SMALL, 6.0) };
        font.write(&mut out, vector(end + gap, top + 18.0), &bar.text);
    }
    put!(out, r#"<path d="M{} {TOP}V{bottom}" stroke="{INK}"/>"#, short(zero));
    SMALL.bold().centred().write(&mut out, vector((NAMES + RIGHT) / 2.0, bottom + 32.0), meaning);
    svg::document(title, WIDTH, bottom + 56.0, 1.0, &out).svg()
}
