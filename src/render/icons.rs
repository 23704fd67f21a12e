//! Small pictures for cells and for the key. They are paths, so they need no font.

use super::svg::{Drawing, Vector, put};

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
        }
    }

    /// Lines and a filled shape, within 14 units of the origin.
    fn paths(self) -> (&'static str, &'static str) {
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
        }
    }

    /// White, on a disc of this radius.
    pub fn draw(self, out: &mut Drawing, centre: Vector, radius: f64) {
        self.draw_turned(out, centre, radius, 0.0);
    }

    /// `degrees` turns it clockwise.
    pub fn draw_turned(self, out: &mut Drawing, centre: Vector, radius: f64, degrees: f64) {
        let ((colour, _), (lines, shape)) = (self.colours(), self.paths());
        put!(out, r#"<g transform="translate({centre}) scale({:.2}) rotate({degrees:.0})">"#, radius / 20.0);
        put!(out, r#"<circle r="20" fill="{colour}" stroke="white" stroke-width="2"/>"#);
        if !lines.is_empty() {
            put!(out, r#"<path d="{lines}" fill="none" stroke="white" stroke-width="3.4"/>"#);
        }
        if !shape.is_empty() {
            put!(out, r#"<path d="{shape}" fill="white"/>"#);
        }
        put!(out, "</g>");
    }
}
