//! Places jumps where they look good: each is the best of a handful of random candidates.
//!
//! No two jumps share an end, and none stays within a row. The rest is a cost: crossings, crowding and sameness.

use std::ops::Range;

use super::plan::{Plan, PlanPoint};
use crate::ir::{Cell, JumpKind};
use crate::play::Generator;

/// How many candidates a jump is chosen from.
const CANDIDATES: usize = 16;
/// How many draws may go into finding them.
const DRAWS: usize = 300;
/// A candidate is compared with at most so many jumps: the latest, which are the nearest.
const MOST_COMPARED: usize = 200;

const CROSSING_COST: i64 = 100;
/// For an end that lies under another jump.
const COVERING_COST: i64 = 70;
/// For two jumps that begin on neighbouring cells, and wall off what is behind them.
const WALL_COST: i64 = 40;
/// For passing over the goal, or a cell with a rule or a label.
const HIDING_COST: i64 = 30;
/// For two ends side by side.
const CROWDING_COST: i64 = 12;
/// For two jumps of one kind and one shape.
const SAMENESS_COST: i64 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NewJump {
    pub from: Cell,
    pub to: Cell,
}

impl NewJump {
    pub fn kind(self) -> JumpKind {
        if self.to < self.from { JumpKind::Snake } else { JumpKind::Ladder }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct JumpCounts {
    pub snakes: usize,
    pub ladders: usize,
}

impl JumpCounts {
    pub fn total(self) -> usize {
        self.snakes + self.ladders
    }
}

/// What a new jump should be like.
pub(super) struct JumpShape {
    pub kind: JumpKind,
    /// Where it begins, as indexes of the plan's open cells.
    pub origins: Range<usize>,
    /// How many rows it spans.
    pub rise: i64,
}

#[derive(Clone)]
pub(super) struct Design<'a> {
    plan: &'a Plan,
    jumps: Vec<NewJump>,
    /// How many of the first jumps must stay.
    fixed: usize,
    /// For each cell from 0, whether a jump may still end there.
    is_free: Vec<bool>,
}

pub(super) fn pick(generator: &mut Generator, range: Range<usize>) -> usize {
    range.start + generator.below(range.len() as u64) as usize
}

impl<'a> Design<'a> {
    pub fn new(plan: &'a Plan, fixed: &[NewJump]) -> Design<'a> {
        let mut design = Design { plan, jumps: vec![], fixed: fixed.len(), is_free: vec![false; plan.size() + 1] };
        plan.open.iter().for_each(|cell| design.is_free[cell.index()] = true);
        fixed.iter().for_each(|&jump| design.insert(jump));
        design
    }

    pub fn jumps(&self) -> &[NewJump] {
        &self.jumps
    }

    pub fn count(&self, kind: JumpKind) -> usize {
        self.jumps.iter().filter(|jump| jump.kind() == kind).count()
    }

    /// The most jumps that the open cells have ends for.
    pub fn room(&self) -> usize {
        self.plan.open.len() / 2 + self.fixed
    }

    /// Of each kind: 8 on 100 cells. It grows with the side, since the jumps grow longer too.
    pub fn usual_count(&self) -> usize {
        let open = self.plan.open.len();
        if self.plan.rows < 2 { 0 } else { (open / 12).min(open.isqrt()).max(1).min(open / 4) }
    }

    /// The indexes of the jumps that may be moved.
    pub fn movable(&self) -> Range<usize> {
        self.fixed..self.jumps.len()
    }

    /// The most rows that a jump spans on a board with so many. Fewer jumps have room to be longer.
    pub fn longest_rise(&self, total: usize) -> i64 {
        let by_spacing = (6 * self.plan.size() / total.max(1)).isqrt() as i64;
        by_spacing.min(self.plan.rows * 3 / 5).max(1)
    }

    /// The open cells that a jump can begin on and still have a row to go to.
    pub fn origins(&self, kind: JumpKind) -> Range<usize> {
        let open = self.plan.open.len();
        let margin = (open * 5 / 4 / self.plan.rows as usize).min(open / 2);
        if kind == JumpKind::Snake { margin..open } else { 0..open - margin }
    }

    /// The open cells within about a row of a cell.
    pub fn near(&self, cell: Cell) -> Range<usize> {
        let (open, reach) = (&self.plan.open, self.plan.columns as usize * 2 / 3 + 1);
        let at = open.partition_point(|&other| other < cell);
        at.saturating_sub(reach)..(at + reach).min(open.len())
    }

    pub fn rise(&self, jump: NewJump) -> i64 {
        (self.plan.point(jump.from).1 - self.plan.point(jump.to).1).abs()
    }

    /// This design with jumps added up to the counts. Each has a stretch of the board to itself, which spreads them.
    pub fn filled(&self, counts: JumpCounts, generator: &mut Generator) -> Option<Design<'a>> {
        let longest = self.longest_rise(counts.total());
        let mut wishes = vec![];
        for (kind, wanted) in [(JumpKind::Snake, counts.snakes), (JumpKind::Ladder, counts.ladders)] {
            let (missing, origins) = (wanted.checked_sub(self.count(kind))?, self.origins(kind));
            let boundary = |index: usize| origins.start + origins.len() * index / missing;
            // One long jump of each kind, where there is room for it, and mostly short ones.
            let long_one = generator.below(missing.div_ceil(2).max(1) as u64) as usize;
            for index in 0..missing {
                let rows_of_room = if kind == JumpKind::Snake { missing - 1 - index } else { index };
                let [one, other] = [(); 2].map(|()| 1 + generator.below(longest as u64) as i64);
                let rise = if rows_of_room == long_one { longest } else { one.min(other) };
                wishes.push(JumpShape { kind, origins: boundary(index)..boundary(index + 1), rise });
            }
        }
        // Long jumps are the hardest to fit, so they go first, unless not all jumps are compared.
        match wishes.len() <= MOST_COMPARED {
            true => wishes.sort_by_key(|shape| -shape.rise),
            false => wishes.sort_by_key(|shape| shape.origins.start),
        }
        let mut design = self.clone();
        wishes.iter().all(|shape| design.add(shape, generator)).then_some(design)
    }

    fn insert(&mut self, jump: NewJump) {
        (self.is_free[jump.from.index()], self.is_free[jump.to.index()]) = (false, false);
        self.jumps.push(jump);
    }

    pub fn remove(&mut self, index: usize) -> NewJump {
        let jump = self.jumps.swap_remove(index);
        (self.is_free[jump.from.index()], self.is_free[jump.to.index()]) = (true, true);
        jump
    }

    /// Adds a jump as near to the shape as there is room for. Returns whether there was any.
    pub fn add(&mut self, shape: &JumpShape, generator: &mut Generator) -> bool {
        let best = self
            .best(|| self.with_shape(shape, generator))
            .or_else(|| self.best(|| self.anywhere(shape.kind, generator)));
        best.inspect(|&jump| self.insert(jump)).is_some()
    }

    /// Adds a jump as wished, if `old` would be tangled with others and the new one is less so.
    pub fn add_neater_than(&mut self, old: NewJump, shape: &JumpShape, generator: &mut Generator) -> bool {
        let cost = self.cost(old);
        let best = (cost >= COVERING_COST).then(|| self.best(|| self.with_shape(shape, generator))).flatten();
        best.filter(|&jump| self.cost(jump) < cost).inspect(|&jump| self.insert(jump)).is_some()
    }

    fn best(&self, mut draw: impl FnMut() -> Option<NewJump>) -> Option<NewJump> {
        let candidates = (0..DRAWS).filter_map(|_| draw().filter(|&jump| self.allows(jump)));
        candidates.take(CANDIDATES).min_by_key(|&jump| self.cost(jump))
    }

    fn with_shape(&self, shape: &JumpShape, generator: &mut Generator) -> Option<NewJump> {
        let from = *self
            .plan
            .open
            .get(pick(generator, shape.origins.start..shape.origins.end.max(shape.origins.start + 1)))?;
        let (column, row) = self.plan.point(from);
        // On a spiral, ahead may be up or down.
        let room = if generator.answer(50) { self.plan.rows - 1 - row } else { -row };
        let rise = room.clamp(-shape.rise, shape.rise);
        let lean = (rise.abs() + 1).min(self.plan.columns * 2 / 5).max(1);
        let to = self.plan.cell_at((column - lean + generator.below(2 * lean as u64 + 1) as i64, row + rise))?;
        let is_worth_it = i64::from(from.0.abs_diff(to.0)) > self.plan.columns / 2
            && distance_squared((column, row), self.plan.point(to)) > 1;
        Some(NewJump { from, to }).filter(|jump| jump.kind() == shape.kind && is_worth_it)
    }

    fn anywhere(&self, kind: JumpKind, generator: &mut Generator) -> Option<NewJump> {
        let open = &self.plan.open;
        let mut free_cell = || {
            let start = pick(generator, 0..open.len().max(1));
            open[start..].iter().chain(&open[..start]).copied().find(|cell| self.is_free[cell.index()])
        };
        let jump = NewJump { from: free_cell()?, to: free_cell()? };
        Some(if jump.kind() == kind { jump } else { NewJump { from: jump.to, to: jump.from } })
    }

    fn allows(&self, jump: NewJump) -> bool {
        self.is_free[jump.from.index()] && self.is_free[jump.to.index()] && self.rise(jump) > 0
    }

    fn cost(&self, jump: NewJump) -> i64 {
        let line = |jump: NewJump| [self.plan.point(jump.from), self.plan.point(jump.to)];
        let shape = |[from, to]: [PlanPoint; 2]| (to.0 - from.0, to.1 - from.1);
        let new = line(jump);
        let clash = |&other: &NewJump| {
            let old = line(other);
            let covered = new.iter().filter(|&&end| covers(old, end)).count()
                + old.iter().filter(|&&end| covers(new, end)).count();
            let neighbours = new
                .iter()
                .flat_map(|&one| old.map(|other| distance_squared(one, other)))
                .filter(|&gap| gap <= 1)
                .count();
            i64::from(cross(new, old)) * CROSSING_COST
                + covered as i64 * COVERING_COST
                + i64::from(jump.from.0.abs_diff(other.from.0) == 1) * WALL_COST
                + neighbours as i64 * CROWDING_COST
                + i64::from(shape(new) == shape(old)) * SAMENESS_COST
        };
        let hidden = self.plan.marked.iter().rev().take(MOST_COMPARED).filter(|&&point| covers(new, point)).count();
        self.jumps.iter().rev().take(MOST_COMPARED).map(clash).sum::<i64>() + hidden as i64 * HIDING_COST
    }
}

fn distance_squared(one: PlanPoint, other: PlanPoint) -> i64 {
    (one.0 - other.0).pow(2) + (one.1 - other.1).pow(2)
}

/// Twice the area of the triangle; positive if the point is to the left of the line.
fn side([from, to]: [PlanPoint; 2], point: PlanPoint) -> i64 {
    (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
}

fn cross(one: [PlanPoint; 2], other: [PlanPoint; 2]) -> bool {
    let parts = |line, [from, to]: [PlanPoint; 2]| side(line, from).signum() * side(line, to).signum() < 0;
    parts(one, other) && parts(other, one)
}

/// Whether a line passes within half a cell of a point.
fn covers(line: [PlanPoint; 2], point: PlanPoint) -> bool {
    let length = distance_squared(line[0], line[1]);
    line.iter().all(|&end| distance_squared(end, point) < length) && 4 * side(line, point).pow(2) <= length
}
