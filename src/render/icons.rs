//! Small pictures for cells and for the key. They are paths, so they need no font.

use kurbo::Vec2;

use super::svg::{Drawing, INK, Ink, put, xy};
use crate::ir::Paint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Icon {
    Forward,
    Back,
    Swap,
    Pause,
    Lock,
    Cross,
    Die,
    Question,
    Card,
    Star,
    Shield,
    Flag,
    Cup,
    Snake,
    Ladder,
    /// The shape of the green side. That of green cells would be taken for an arrow.
    Clover,
    /// The cell's words stand in the key.
    SeeKey,
    /// Each colour has a shape, for those who cannot see it.
    Colour(Paint),
}

impl Icon {
    /// The colour of its disc, and a paler one for its cell.
    pub fn colours(self) -> (&'static str, &'static str) {
        match self {
            Icon::Forward | Icon::Flag => ("#23914f", "#bfeccb"),
            Icon::Back | Icon::Snake => ("#d6453d", "#ffc9c2"),
            Icon::Swap | Icon::Shield => ("#0e8a96", "#b5ebee"),
            Icon::Pause | Icon::Ladder => ("#c96f0c", "#ffd7a3"),
            Icon::Lock | Icon::Cross => ("#4f566b", "#d3d6e0"),
            Icon::Die => ("#2a6fd0", "#bcd9ff"),
            Icon::Question | Icon::Card => ("#c93c8c", "#fbc9e4"),
            Icon::Star => ("#7d4fc9", "#dccbfa"),
            Icon::Cup => ("#c78500", "#ffdd55"),
            Icon::SeeKey => ("#4f566b", "#eeeeee"),
            Icon::Colour(Paint::Red) => ("#d32f2f", "#f47c7c"),
            Icon::Colour(Paint::Orange) => ("#e87400", "#ffb35c"),
            Icon::Colour(Paint::Yellow) => ("#d9b600", "#ffec5c"),
            Icon::Colour(Paint::Green) | Icon::Clover => ("#23914f", "#7fd98a"),
            Icon::Colour(Paint::Blue) => ("#2a6fd0", "#7ab8f5"),
            Icon::Colour(Paint::Purple) => ("#7d4fc9", "#bb95ec"),
            Icon::Colour(Paint::Pink) => ("#e560a8", "#ffbfe0"),
            Icon::Colour(Paint::Brown) => ("#85562a", "#c49a6c"),
            Icon::Colour(Paint::Grey) => ("#6e6e6e", "#c2c2c2"),
        }
    }

    /// Lines and a filled shape, within 14 units of the origin.
    pub fn paths(self) -> (&'static str, &'static str) {
        match self {
            Icon::Forward => ("M-8 0l8-8 8 8M-8 10l8-8 8 8", ""),
            Icon::Back => ("M-8 0l8 8 8-8M-8-10l8 8 8-8", ""),
            Icon::Swap => ("M-10-5h20l-5-5M10 5h-20l5 5", ""),
            Icon::Pause => ("M-8-11h16M-8 11h16", "M-7-11h14q0 7-5 11q5 4 5 11h-14q0-7 5-11q-5-4-5-11z"),
            Icon::Lock => ("M-5.5-2v-4a5.5 5.5 0 0 1 11 0v4", "M-10-2h20v13h-20z"),
            Icon::Cross => ("M-8-8l16 16M8-8l-16 16", ""),
            Icon::Die => ("M-10-10h20v20h-20zM-4.5-4.5h.1M0 0h.1M4.5 4.5h.1", ""),
            Icon::Question => ("M-6-6a6 6 0 1 1 9 5.2q-3 1.8-3 4.8M0 11h.1", ""),
            Icon::Card => ("M-3-12h13v18", "M-11-7h16v20h-16z"),
            Icon::Star => ("", "M0-14l4 9 9.5 1-7 6.5 2 9.5-8.5-5-8.5 5 2-9.5-7-6.5 9.5-1z"),
            Icon::Shield => ("", "M0-13l11 4q0 16-11 22q-11-6-11-22z"),
            Icon::Flag => ("M-7 12v-23", "M-7-12l20 7-20 7z"),
            Icon::Cup => ("M0 2v8M-6 11h12M-7-8h-5q0 7 7 7M7-8h5q0 7-7 7", "M-8-12h16q0 16-8 16t-8-16z"),
            Icon::Snake => ("M5-9q-13-1-11 5q1 3 6 4t6 5q1 6-13 5", "M2-9a5 4 0 1 0 10 0a5 4 0 1 0-10 0"),
            Icon::Ladder => ("M-6-12v24M6-12v24M-6-7h12M-6 0h12M-6 7h12", ""),
            Icon::Clover => ("", "M-4-3a6.5 6.5 0 1 1 8 0a6.5 6.5 0 1 1-2.5 8l2.5 9h-8l2.5-9a6.5 6.5 0 1 1-2.5-8z"),
            Icon::SeeKey => ("M0-11v22M-9.5-5.5l19 11M9.5-5.5l-19 11", ""),
            Icon::Colour(Paint::Red) => ("", "M0 13C-22-2-9-19 0-6C9-19 22-2 0 13z"),
            Icon::Colour(Paint::Orange) => ("", "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0"),
            Icon::Colour(Paint::Yellow) => ("", "M4-12.5a13 13 0 1 0 7 19a11 11 0 0 1-7-19z"),
            Icon::Colour(Paint::Green) => ("", "M0-14l13 23h-26z"),
            Icon::Colour(Paint::Blue) => ("", "M0-15Q10-2 10 4a10 10 0 0 1-20 0Q-10-2 0-15z"),
            Icon::Colour(Paint::Purple) => ("", "M0-15l11 15-11 15-11-15z"),
            Icon::Colour(Paint::Pink) => ("", "M-5-5a6 6 0 1 1 10 0a6 6 0 1 1 0 10a6 6 0 1 1-10 0a6 6 0 1 1 0-10z"),
            Icon::Colour(Paint::Brown) => ("", "M-10-10h20v20h-20z"),
            Icon::Colour(Paint::Grey) => ("", "M3-15l-13 17h9l-2 13 13-17h-9z"),
        }
    }

    /// White on a disc of this radius; or without colour, dark in a ring.
    pub fn draw(self, out: &mut Drawing, centre: Vec2, radius: f64, ink: Ink) {
        self.draw_turned(out, centre, radius, 0.0, ink);
    }

    /// Its shape alone, as a watermark: light, or without colour an outline.
    pub fn draw_shape(self, out: &mut Drawing, centre: Vec2, radius: f64, ink: Ink) {
        let look = if ink == Ink::Mono { format!(r#"fill="none" stroke="{INK}""#) } else { r#"fill="white""#.into() };
        let (shape, zoom) = (self.paths().1, radius / 20.0);
        put!(out, r#"<path d="{shape}" transform="translate({}) scale({zoom:.2})" {look}/>"#, xy(centre));
    }

    /// In the middle of eight petals, as old boards mark a square that gives another throw.
    pub fn draw_in_rosette(self, out: &mut Drawing, centre: Vec2, radius: f64, ink: Ink) {
        put!(out, r#"<g class="rosette" transform="translate({}) scale({:.2})">"#, xy(centre), radius / 20.0);
        for (petal, fill) in (0..8).zip([self.colours().0, "#fff3cf"].map(|fill| ink.fill(fill)).iter().cycle()) {
            let look = format!(r#"fill="{fill}" stroke="{INK}" stroke-width=".7""#);
            put!(out, r#"<path d="M0 0Q-10-14 0-20Q10-14 0 0" transform="rotate({})" {look}/>"#, 45 * petal);
        }
        put!(out, "</g>");
        self.draw(out, centre, radius * 0.4, ink);
    }

    /// `degrees` turns it clockwise.
    pub fn draw_turned(self, out: &mut Drawing, centre: Vec2, radius: f64, degrees: f64, ink: Ink) {
        let (lines, shape) = self.paths();
        let (disc, figure) = if ink == Ink::Mono { ("white", INK) } else { (self.colours().0, "white") };
        put!(out, r#"<g transform="translate({}) scale({:.2}) rotate({degrees:.0})">"#, xy(centre), radius / 20.0);
        put!(out, r#"<circle r="20" fill="{disc}" stroke="{figure}" stroke-width="1.6"/>"#);
        if !lines.is_empty() {
            put!(out, r#"<path d="{lines}" fill="none" stroke="{figure}" stroke-width="3.4"/>"#);
        }
        if !shape.is_empty() {
            put!(out, r#"<path d="{shape}" fill="{figure}"/>"#);
        }
        put!(out, "</g>");
    }
}
