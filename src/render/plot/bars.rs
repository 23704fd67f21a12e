//! A chart of named changes, as bars to either side of a line.

use super::{COLOURS, RIGHT, SMALL, TOP, WIDTH, titled};
use crate::render::svg::{self, INK, area, put, short, vector};

const ROW: f64 = 26.0;
const NAMES: f64 = 250.0;
/// Beside the longest bar, for its figure.
const FIGURE: f64 = 70.0;

pub(crate) struct Bar {
    pub name: String,
    /// Or why there is none.
    pub value: Result<f64, &'static str>,
}

pub(crate) fn bars(title: &str, meaning: &str, bars: &[Bar]) -> String {
    let values = || bars.iter().filter_map(|bar| bar.value.ok());
    let (low, high) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let scale = (RIGHT - NAMES - 2.0 * FIGURE) / (high - low).max(1e-9);
    let (zero, bottom) = (NAMES + FIGURE - low * scale, TOP + ROW * bars.len() as f64);
    let mut out = titled(title, bottom + 56.0);
    for (bar, above) in bars.iter().zip(0..) {
        let top = TOP + ROW * f64::from(above);
        let (font, name) = SMALL.flush_right().fit(&bar.name, NAMES - 20.0, 10.0);
        font.write(&mut out, vector(NAMES - 6.0, top + 18.0), &name);
        let value = match bar.value {
            Ok(value) => value,
            Err(why) => {
                SMALL.write(&mut out, vector(zero + 8.0, top + 18.0), why);
                continue;
            }
        };
        let (end, colour) = (zero + value * scale, COLOURS[usize::from(value > 0.0)]);
        let bar_area = area(vector(end.min(zero), top + 4.0), vector((end - zero).abs(), ROW - 8.0));
        out.rect(bar_area, &format!(r#"class="bar" fill="{colour}""#));
        let (font, gap) = if value < 0.0 { (SMALL.flush_right(), -6.0) } else { (SMALL, 6.0) };
        font.write(&mut out, vector(end + gap, top + 18.0), &format!("{value:+.2}"));
    }
    put!(out, r#"<path d="M{} {TOP}V{bottom}" stroke="{INK}"/>"#, short(zero));
    SMALL.bold().centred().write(&mut out, vector((NAMES + RIGHT) / 2.0, bottom + 32.0), meaning);
    svg::document(title, WIDTH, bottom + 56.0, 1.0, &out).svg()
}
