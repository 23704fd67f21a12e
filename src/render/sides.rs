//! What tells the sides of a map apart: each has a colour and a shape.

use super::icons::Icon;
use crate::ir::{Paint, Routes, Side};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Livery {
    pub paint: Paint,
    /// For yards and squares. Dark text can be read on it.
    pub fill: &'static str,
    /// For numbers and lines.
    pub dark: &'static str,
}

const RED: Livery = Livery { paint: Paint::Red, fill: "#f4695f", dark: "#b3261e" };
const GREEN: Livery = Livery { paint: Paint::Green, fill: "#52c472", dark: "#17703b" };
const YELLOW: Livery = Livery { paint: Paint::Yellow, fill: "#ffd83d", dark: "#8f6c00" };
const BLUE: Livery = Livery { paint: Paint::Blue, fill: "#5ea9f5", dark: "#1a5bb5" };

/// For seats that all have one route, the most unlike first.
pub(super) const SEAT_PAINTS: [Paint; 9] = {
    use Paint::*;
    [Red, Blue, Green, Yellow, Purple, Orange, Pink, Brown, Grey]
};

impl Livery {
    /// `None` if all seats have one route.
    pub fn of(routes: Routes, side: Side) -> Option<Livery> {
        let all: &[Livery] = match routes {
            Routes::Shared => &[],
            Routes::Turned => &[RED, GREEN, YELLOW, BLUE],
            Routes::Mirrored => &[RED, BLUE],
        };
        all.get(usize::from(side.0)).copied()
    }

    pub fn emblem(self) -> Icon {
        if self.paint == Paint::Green { Icon::Clover } else { Icon::Colour(self.paint) }
    }
}
