//! Charts of figures against the value of a constant, one above the other.

use super::{Axis, COLOURS, LEFT, RIGHT, SMALL, TOP, WIDTH, draw_tick, titled};
use crate::render::svg::{self, put, short, vector, xy};

const HEIGHT: f64 = 280.0;
const GAP: f64 = 60.0;
/// Keeps the first and the last point off the frame.
const INSET: f64 = 16.0;

pub(crate) struct Trend {
    pub name: String,
    /// At least one. The line has a gap where there is no figure.
    pub points: Vec<(i64, Option<f64>)>,
    /// For each point, its standard error if it is simulated.
    pub errors: Vec<Option<f64>>,
}

/// All the trends have the same values of the constant.
pub(crate) fn trends(title: &str, constant: &str, trends: &[Trend]) -> String {
    let values = || trends[0].points.iter().map(|point| point.0 as f64);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let across = |value: f64| LEFT + INSET + (RIGHT - LEFT - 2.0 * INSET) * (value - low) / (high - low).max(1.0);
    let step = Axis::up_to((high - low).max(1.0), 12.0).step.max(1.0);
    let height = TOP + (HEIGHT + GAP) * trends.len() as f64 + 10.0;
    let mut out = titled(title, height);
    for ((trend, colour), above) in trends.iter().zip(COLOURS).zip(0..) {
        let bottom = TOP + HEIGHT + (HEIGHT + GAP) * f64::from(above);
        let errors = trend.errors.iter().map(|error| error.filter(|error| error.is_finite()).unwrap_or(0.0));
        let tops = trend.points.iter().zip(errors).filter_map(|(point, error)| Some(point.1? + error));
        let axis = Axis::up_to(tops.fold(0.01, f64::max), 6.0);
        let margin = if trend.errors.iter().any(Option::is_some) { ", ± standard error" } else { "" };
        axis.draw_upright(&mut out, bottom, HEIGHT, "", &format!("{}{margin}", trend.name));
        let ticks = (0..=13).map(|index| ((low / step).ceil() + f64::from(index)) * step).filter(|&tick| tick <= high);
        ticks.for_each(|tick| draw_tick(&mut out, vector(across(tick), bottom), &(tick + 0.0).to_string()));
        for (&(value, figure), &error) in trend.points.iter().zip(&trend.errors) {
            let Some((figure, error)) = figure.zip(error) else { continue };
            let [low, high] = [figure - error, figure + error].map(|end| HEIGHT * (end / axis.end()).clamp(0.0, 1.0));
            let (foot, length) = (xy(vector(across(value as f64) - 4.0, bottom - low)), short(high - low));
            put!(out, r#"<path class="margin" d="M{foot}h8m-4 0v-{length}m-4 0h8" fill="none" stroke="{colour}"/>"#);
        }
        let mut points = trend.points.clone();
        points.sort_by_key(|point| point.0);
        for stretch in points.split(|point| point.1.is_none()).filter(|stretch| !stretch.is_empty()) {
            let place = |&(value, figure): &(i64, Option<f64>)| {
                vector(across(value as f64), bottom - HEIGHT * figure.unwrap_or(0.0) / axis.end())
            };
            let path: Vec<String> = stretch.iter().map(|point| xy(place(point))).collect();
            put!(
                out,
                r#"<path class="trend" d="M{}" fill="none" stroke="{colour}" stroke-width="2.5"/>"#,
                path.join(" ")
            );
            for at in stretch.iter().map(place).filter(|_| points.len() <= 100 || stretch.len() == 1) {
                put!(out, r#"<circle cx="{}" cy="{}" r="3.5" fill="{colour}"/>"#, short(at.x), short(at.y));
            }
        }
    }
    let (font, name) = SMALL.bold().centred().fit(constant, RIGHT - LEFT, 10.0);
    font.write(&mut out, vector((LEFT + RIGHT) / 2.0, height - 20.0), &name);
    svg::document(title, WIDTH, height, 1.0, &out).svg()
}
