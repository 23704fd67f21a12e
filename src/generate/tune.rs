//! Changes a design step by step, and keeps each change that brings its mean length closer to the target.

use super::BoardRequest;
use super::design::{Design, JumpShape, pick};
use super::frame::Frame;
use crate::error::Error;
use crate::explore::{Monitor, Unwatched};
use crate::ir::JumpKind;
use crate::play::Generator;

/// What is promised.
const TOLERANCE: f64 = 0.02;
/// What is tried for.
pub(super) const AIM: f64 = 0.01;
/// From this far off, jumps are added and removed as well as moved, and a fresh start would not help.
const FAR: f64 = 0.15;
const MOST_STEPS: u64 = 600;
/// How many steps in a row may pass without closing a twentieth of the gap, or changing the mean by 1%.
const PATIENCE: u64 = 100;
/// How many neater boards are solved, and how many cells they may have together.
const MOST_UNTANGLINGS: u32 = 80;
const UNTANGLING_CELLS: u32 = 40_000;

pub(super) fn fits(mean: f64, target: f64) -> bool {
    gap(mean, target) <= TOLERANCE
}

pub(super) fn is_hopeless(mean: f64, target: f64) -> bool {
    gap(mean, target) > FAR
}

/// By how much the larger exceeds the smaller.
pub(super) fn gap(mean: f64, target: f64) -> f64 {
    mean.max(target) / mean.min(target) - 1.0
}

pub(super) struct Tuner<'a> {
    pub request: &'a BoardRequest,
    pub frame: &'a Frame,
    pub target: f64,
    /// How near to it is near enough.
    pub aim: f64,
    pub generator: Generator,
    pub monitor: &'a dyn Monitor,
}

impl Tuner<'_> {
    /// Returns the mean length of the design as it is left.
    pub fn tune(&mut self, design: &mut Design, mut mean: f64) -> Result<f64, Error> {
        let (mut last_gain, mut gap_then) = (0, gap(mean, self.target));
        // On a large board one jump changes little, so a step changes more of them for as long as that pays.
        let mut stride = 1;
        for step in 0..MOST_STEPS {
            if gap(mean, self.target) <= self.aim || step - last_gain > PATIENCE {
                break;
            }
            if !self.monitor.keep_going("trying boards", step, None) {
                return Err(Error::Cancelled);
            }
            let mut changed = design.clone();
            let is_stuck = step - last_gain > PATIENCE / 4;
            let is_whole = (0..stride).all(|_| self.change(&mut changed, mean, is_stuck));
            let new_mean = if is_whole { self.frame.mean_turns(changed.jumps(), &Unwatched)? } else { None };
            match new_mean.filter(|&new_mean| gap(new_mean, self.target) < gap(mean, self.target)) {
                Some(new_mean) => {
                    (*design, mean) = (changed, new_mean);
                    stride = (2 * stride).min(design.jumps().len() / 16).max(1);
                }
                None => stride = (stride / 2).max(1),
            }
            if gap(mean, self.target) < gap_then - (0.05 * gap_then).min(0.01 * (1.0 + gap_then)) {
                (last_gain, gap_then) = (step, gap(mean, self.target));
            }
        }
        Ok(mean)
    }

    /// Tuning takes whatever helps the length. This moves the jumps that it left tangled, if the length still fits.
    pub fn untangle(&mut self, design: &mut Design, mut mean: f64) -> Result<f64, Error> {
        if !fits(mean, self.target) {
            return Ok(mean);
        }
        let mut trials = 0;
        for _ in 0..MOST_STEPS {
            if trials == MOST_UNTANGLINGS.min(UNTANGLING_CELLS / self.frame.bare.board.last.0)
                || design.movable().is_empty()
            {
                break;
            }
            let mut changed = design.clone();
            let old = changed.remove(pick(&mut self.generator, design.movable()));
            let rise = (design.rise(old) + self.generator.below(3) as i64 - 1).max(1);
            let shape = JumpShape { kind: old.kind(), origins: design.near(old.from), rise };
            if !changed.add_neater_than(old, &shape, &mut self.generator) {
                continue;
            }
            trials += 1;
            if let Some(new_mean) =
                self.frame.mean_turns(changed.jumps(), &Unwatched)?.filter(|&new| fits(new, self.target))
            {
                (*design, mean) = (changed, new_mean);
            }
        }
        Ok(mean)
    }

    /// Makes one change that is likely to help. Returns whether the design is still whole.
    fn change(&mut self, design: &mut Design, mean: f64, is_stuck: bool) -> bool {
        // The kind of jump that there should be more of.
        let helpful = if mean > self.target { JumpKind::Ladder } else { JumpKind::Snake };
        let longest = design.longest_rise(design.jumps().len());
        let may_recount = (is_stuck || is_hopeless(mean, self.target)) && self.generator.answer(20);
        let usual = design.usual_count();
        let (fewest, most) =
            if is_stuck { (usual.div_ceil(4), usual * 2) } else { (usual.div_ceil(2), usual + usual.div_ceil(4)) };
        if may_recount && self.is_free(helpful) && design.count(helpful) < most && self.generator.answer(50) {
            let rise = 1 + self.generator.below(longest as u64) as i64;
            return design
                .add(&JumpShape { kind: helpful, origins: design.origins(helpful), rise }, &mut self.generator);
        }
        if design.movable().is_empty() {
            return false;
        }
        let old = design.remove(pick(&mut self.generator, design.movable()));
        let (kind, rise) = (old.kind(), design.rise(old));
        if may_recount
            && kind != helpful
            && self.is_free(kind)
            && design.count(kind) >= fewest.max(self.frame.texts.count(kind))
        {
            return true;
        }
        let by = self.generator.below(longest as u64 / 3 + 1) as i64;
        // A design that is stuck may give up some of its looks.
        let (origins, longest) =
            if is_stuck { (design.origins(kind), longest * 3 / 2) } else { (design.near(old.from), longest) };
        let rise = if kind == helpful { (rise + by).min(longest.max(rise)) } else { (rise - by).max(1) };
        design.add(&JumpShape { kind, origins, rise }, &mut self.generator)
    }

    /// Whether the number of such jumps is left to choose.
    fn is_free(&self, kind: JumpKind) -> bool {
        if kind == JumpKind::Snake { self.request.snakes } else { self.request.ladders }.is_none()
    }
}
