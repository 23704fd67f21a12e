//! Shading cells by how often they are visited.

use super::svg::Ink;

/// From white through yellow and orange to red, darker all the way, so that it also reads in grey.
const RAMP: [[f64; 3]; 5] =
    [[255.0, 255.0, 250.0], [255.0, 236.0, 160.0], [253.0, 184.0, 96.0], [240.0, 112.0, 66.0], [196.0, 48.0, 58.0]];

pub(crate) struct Heat {
    visits: Vec<f64>,
    /// The visits that get the darkest shade.
    top: f64,
    /// Some cells have more than `top`.
    is_capped: bool,
}

impl Heat {
    /// `visits` has, for each cell from 0 to the last, how often a player lands there in a game.
    pub fn new(visits: Vec<f64>) -> Heat {
        let mut sorted: Vec<f64> = visits.iter().skip(1).copied().filter(|&v| v > 0.0 && v.is_finite()).collect();
        sorted.sort_by(f64::total_cmp);
        let most = sorted.last().copied().unwrap_or(1.0);
        // One cell that players keep coming back to must not wash out all the others.
        let top = sorted.get(sorted.len() * 9 / 10).map_or(most, |usual| most.min(2.0 * usual));
        Heat { is_capped: visits.iter().skip(1).any(|&visits| visits > top), visits, top }
    }

    pub(super) fn visits(&self, cell: usize) -> f64 {
        self.visits.get(cell).copied().unwrap_or(0.0)
    }

    /// From 0 to 1.
    pub(super) fn level(&self, cell: usize) -> f64 {
        (self.visits(cell) / self.top).clamp(0.0, 1.0)
    }

    /// What the scale says at a level.
    pub(super) fn tick(&self, level: f64) -> String {
        figure(level * self.top) + if level >= 1.0 && self.is_capped { "+" } else { "" }
    }
}

pub(super) fn figure(visits: f64) -> String {
    match visits {
        0.0 => "0".into(),
        ..10.0 => format!("{visits:.2}"),
        ..1e5 => format!("{visits:.0}"),
        _ => format!("{visits:.0e}"),
    }
}

pub(super) fn shade(level: f64) -> [u8; 3] {
    let along = level * (RAMP.len() - 1) as f64;
    let below = (along as usize).min(RAMP.len() - 2);
    let share = along - below as f64;
    [0, 1, 2].map(|channel| (RAMP[below][channel] * (1.0 - share) + RAMP[below + 1][channel] * share) as u8)
}

pub(super) fn colour(level: f64, ink: Ink) -> String {
    let [red, green, blue] = if ink == Ink::Mono { [255 - (level * 90.0) as u8; 3] } else { shade(level) };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
