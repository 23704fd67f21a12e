//! Where a snake or a ladder should not go, and the way between two cells that does least harm.

use std::f64::consts::PI;

use kurbo::{Rect, Vec2};

use super::face::Priority;
use super::svg::{around, unit, vector};

/// The side of a square of the map.
const STEP: f64 = 8.0;
const OFF_THE_BOARD: f32 = 12.0;
const UNDER_WORDS: f32 = 10.0;
const UNDER_A_FIGURE: f32 = 2.0;
const ON_A_JUMP: f32 = 0.8;
const BOWS: [f64; 11] = [0.0, 0.05, -0.05, 0.1, -0.1, 0.16, -0.16, 0.23, -0.23, 0.32, -0.32];
const TWISTS: [f64; 5] = [0.0, 0.07, -0.07, 0.14, -0.14];

/// How a line from one point to another leaves the straight way. Each is a share of its length.
#[derive(Clone, Copy, Default)]
pub(super) struct Bend {
    /// To one side.
    bow: f64,
    /// To one side, and then to the other.
    twist: f64,
    /// A snake's own curves, from -1 to 1.
    swing: f64,
}

impl Bend {
    pub const WAVY: Bend = Bend { bow: 0.0, twist: 0.0, swing: 1.0 };

    /// Points along it. Less `detail` than 1 gives a long one fewer.
    pub fn spine(self, (from, to): (Vec2, Vec2), detail: f64) -> Vec<Vec2> {
        let (length, across) = ((to - from).length(), unit(to - from).turn_90());
        let curves = (length / 105.0).min(12.0 * detail).round().max(2.0);
        let (reach, steps) = ((length / curves * 0.24).min(30.0), curves as u32 * 8);
        let at = |step: u32| {
            let share = f64::from(step) / f64::from(steps);
            let wave = |halves: f64| (share * halves * PI).sin();
            let aside =
                self.swing * reach * wave(curves) + length.min(450.0) * (self.bow * wave(1.0) + self.twist * wave(2.0));
            from + (to - from) * share + across * aside
        };
        (0..=steps).map(at).collect()
    }
}

/// What it costs to cover each part of a board.
pub(super) struct CostMap {
    columns: usize,
    costs: Vec<f32>,
    /// Where jumps have gone.
    is_crossed: Vec<bool>,
}

impl CostMap {
    pub fn new(
        size: Vec2,
        cells: impl Iterator<Item = Rect>,
        claims: impl Iterator<Item = (Rect, Priority)>,
    ) -> CostMap {
        let [columns, rows] = [size.x, size.y].map(|length| (length / STEP) as usize + 1);
        let mut costs =
            CostMap { columns, costs: vec![OFF_THE_BOARD; columns * rows], is_crossed: vec![false; columns * rows] };
        cells.for_each(|cell| costs.change(cell, |_| 0.0));
        for (area, claim) in claims {
            costs.change(area, |cost| cost.max(if claim == Priority::Words { UNDER_WORDS } else { UNDER_A_FIGURE }));
        }
        costs
    }

    fn squares(&self, area: Rect) -> impl Iterator<Item = usize> + use<> {
        let Rect { x0, y0, x1, y1 } = area.scale_from_origin(1.0 / STEP).round();
        let (width, columns) = (self.columns, x0 as usize..self.columns.min(x1 as usize));
        (y0 as usize..(self.costs.len() / width).min(y1 as usize))
            .flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    fn change(&mut self, area: Rect, change: impl Fn(f32) -> f32) {
        self.squares(area).for_each(|square| self.costs[square] = change(self.costs[square]));
    }

    /// Jumps keep away from the end of another if they can.
    pub fn reserve(&mut self, end: Vec2) {
        self.change(around(end, vector(48.0, 48.0)), |cost| cost.max(3.0 * ON_A_JUMP));
    }

    pub fn take(&mut self, spine: &[Vec2], half_width: f64) {
        for &at in spine {
            self.change(around(at, vector(36.0, 36.0)), |cost| cost.max(ON_A_JUMP));
            self.squares(around(at, vector(half_width, half_width) * 1.8))
                .for_each(|square| self.is_crossed[square] = true);
        }
    }

    /// How much of an area jumps pass through, in squares of the map.
    pub fn crossed(&self, area: Rect) -> usize {
        self.squares(area).filter(|&square| self.is_crossed[square]).count()
    }

    fn cost_at(&self, at: Vec2) -> f32 {
        let (column, row) = ((at.x / STEP) as usize, (at.y / STEP) as usize);
        let is_inside = at.x >= 0.0 && at.y >= 0.0 && column < self.columns;
        self.costs.get(row * self.columns + column).copied().filter(|_| is_inside).unwrap_or(OFF_THE_BOARD)
    }

    /// Of a band along a spine, for each step of its length. Costs below `least` are ignored.
    fn cost(&self, spine: &[Vec2], half_width: f64, least: f32) -> f64 {
        let stretch = |pair: &[Vec2]| {
            let (middle, side) = ((pair[0] + pair[1]) * 0.5, unit(pair[1] - pair[0]).turn_90() * half_width);
            let costs = [middle - side, middle, middle + side].map(|at| self.cost_at(at));
            f64::from(costs.into_iter().filter(|&cost| cost >= least).sum::<f32>()) * (pair[1] - pair[0]).length()
        };
        spine.windows(2).map(stretch).sum::<f64>() / (3.0 * STEP)
    }

    /// A ladder is straight unless that would take it under words.
    pub fn way_for_ladder(&self, ends: (Vec2, Vec2), half_width: f64) -> Vec<Vec2> {
        let bends = BOWS.into_iter().take(9).map(|bow| Bend { bow, ..Bend::default() });
        self.cheapest(ends, bends, |bend, spine| {
            self.cost(spine, half_width, UNDER_WORDS) + if bend.bow == 0.0 { 0.0 } else { 12.0 + 90.0 * bend.bow.abs() }
        })
    }

    pub fn way_for_snake(&self, ends: (Vec2, Vec2), half_width: f64) -> Vec<Vec2> {
        let bends = BOWS.into_iter().flat_map(|bow| {
            TWISTS.into_iter().flat_map(move |twist| [1.0, -1.0, 0.4, -0.4].map(|swing| Bend { bow, twist, swing }))
        });
        self.cheapest(ends, bends, |bend, spine| {
            self.cost(spine, half_width, 0.0)
                + 30.0 * (bend.bow.abs() + bend.twist.abs())
                + 14.0 * (1.0 - bend.swing.abs())
        })
    }

    fn cheapest(
        &self,
        ends: (Vec2, Vec2),
        bends: impl Iterator<Item = Bend>,
        cost: impl Fn(Bend, &[Vec2]) -> f64,
    ) -> Vec<Vec2> {
        // Rounded, so that the last bit of a sine cannot decide a tie.
        let costed = bends
            .map(|bend| (bend, bend.spine(ends, 1.0)))
            .map(|(bend, spine)| ((10.0 * cost(bend, &spine)) as u64, spine));
        costed.min_by_key(|&(cost, _)| cost).expect("there are several shapes").1
    }
}
