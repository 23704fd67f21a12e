//! The large parts of a board with several sides: the yards where pieces wait, and the hub where the goals meet.

use kurbo::{Rect, Vec2};

use super::CELL;
use super::sides::Livery;
use super::svg::{Drawing, INK, Ink, around, put, short, vector, xy};

/// A place for each piece of one side.
pub(super) struct Yard {
    area: Rect,
    /// The light part, which holds the places.
    court: Rect,
    pub places: Vec<Vec2>,
    /// From one place to the next.
    pub pitch: f64,
}

impl Yard {
    pub fn new(block: Rect, pieces: usize) -> Yard {
        let (width, height) = (block.width(), block.height());
        let (area, court, columns) = if width == height {
            (block, block.inset(-width / 6.0), (pieces - 1).isqrt() + 1)
        } else {
            let area = block.inset(-12.0);
            (area, area.inset(-2.0), if width > height { pieces } else { 1 })
        };
        let rows = pieces.div_ceil(columns);
        let pitch = (court.width() / columns as f64).min(court.height() / rows as f64).min(2.0 * CELL) * 0.94;
        let place = |index: usize| {
            let in_its_row = columns.min(pieces - index / columns * columns);
            let from_the_middle = |at: usize, of: usize| at as f64 - (of - 1) as f64 / 2.0;
            let offset = vector(from_the_middle(index % columns, in_its_row), from_the_middle(index / columns, rows));
            court.center().to_vec2() + offset * pitch
        };
        Yard { area, court, places: (0..pieces).map(place).collect(), pitch }
    }

    pub fn draw(&self, out: &mut Drawing, livery: Livery, ink: Ink) {
        let (fill, rim) = (ink.fill(livery.fill), self.court.y0 - self.area.y0);
        let is_a_tray = self.rim().is_none();
        if !is_a_tray {
            out.rect(self.area, &format!(r#"fill="{fill}" stroke="{INK}" stroke-width="4""#));
        }
        let rounding = short(if is_a_tray { 36.0 } else { rim / 3.0 });
        out.rect(self.court, &format!(r#"class="yard" rx="{rounding}" fill="white" stroke="{INK}" stroke-width="2""#));
        let radius = self.pitch * if is_a_tray { 0.44 } else { 0.36 };
        for &place in &self.places {
            let look = format!(r#"class="place" rx="{}" fill="{fill}" stroke="{INK}" stroke-width="2""#, short(radius));
            out.rect(around(place, vector(radius, radius) * 2.0), &look);
            livery.emblem().draw_shape(out, place, radius * 0.8, ink);
        }
    }

    /// The band above the light part, unless this is a mere tray.
    pub fn rim(&self) -> Option<Rect> {
        (self.area.width() == self.area.height()).then_some(Rect { y0: self.area.y0, y1: self.court.y0, ..self.court })
    }
}

/// The triangle of the side whose goal is here.
pub(super) fn draw_wedge(out: &mut Drawing, hub: Rect, goal: Vec2, fill: &str) {
    let (middle, half) = (hub.center().to_vec2(), hub.width() / 2.0);
    let Vec2 { x, y } = goal - middle;
    let outwards = if x.abs() > y.abs() { vector(x.signum(), 0.0) } else { vector(0.0, y.signum()) } * half;
    let [one, other] = [1.0, -1.0].map(|hand| xy(middle + outwards + outwards.turn_90() * hand));
    put!(
        out,
        r#"<path class="wedge" d="M{}L{one} {other}z" fill="{fill}" stroke="{INK}" stroke-width="3"/>"#,
        xy(middle)
    );
}
