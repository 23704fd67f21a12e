//! New boards that look designed, pass every check, and last as long as was asked.
//!
//! `frame` writes the rules around the jumps, `design` places jumps by their looks, and `tune` moves them until the
//! mean length fits. Every candidate is compiled and solved as the text that will be printed. Work is counted, never
//! timed, and decisions use only exact arithmetic or IEEE's four operations, so a seed gives one board everywhere.

mod design;
mod frame;
mod plan;
mod tune;

use design::Design;
pub(crate) use design::JumpCounts;
pub(crate) use frame::BaseGame;
use frame::Frame;
use plan::Plan;
use tune::Tuner;

use crate::error::Error;
use crate::explore::Monitor;
use crate::play::Generator;

/// How many designs are tried for one that can be played at all.
const MOST_DESIGNS: u64 = 24;
/// How many of those are tuned and checked.
const MOST_FINISHED: usize = 4;
/// Past this size the mean length is worked out only if one was asked for.
const LARGEST_MEASURED: u32 = 10_000;

pub(crate) struct BoardRequest {
    pub size: Option<u32>,
    pub snakes: Option<usize>,
    pub ladders: Option<usize>,
    /// The mean length of a lone player's game; finite, and 1 or more.
    pub turns: Option<f64>,
    pub base: Option<BaseGame>,
    /// Statements to add.
    pub rules: Vec<String>,
    pub seed: u64,
}

pub(crate) struct NewBoard {
    /// Tidy `.snl`.
    pub text: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub mean_turns: Option<f64>,
}

/// Why there is no board as it was asked for.
pub(crate) enum Unmet {
    /// Only `fewer` jumps could be placed on so many cells.
    Room { asked: JumpCounts, fewer: JumpCounts, cells: u32 },
    /// The mean length that came closest.
    Length(f64),
}

pub(crate) fn generate(request: &BoardRequest, monitor: &dyn Monitor) -> Result<Result<NewBoard, Unmet>, Error> {
    let frame = Frame::new(request, monitor)?;
    let plan = Plan::new(&frame.bare);
    let empty = Design::new(&plan, &frame.kept);
    let usual = empty.usual_count();
    let counts = JumpCounts { snakes: request.snakes.unwrap_or(usual), ladders: request.ladders.unwrap_or(usual) };
    let search = Search { request, frame: &frame, empty: &empty, monitor };
    if counts.total() <= empty.room() {
        match search.run(counts, request.turns)? {
            Some(found) => return Ok(found),
            None => frame.blame_the_rules(monitor)?,
        }
    }
    Ok(Err(Unmet::Room { asked: counts, fewer: search.counts_that_work(counts)?, cells: frame.bare.settings.last.0 }))
}

struct Search<'a> {
    request: &'a BoardRequest,
    frame: &'a Frame,
    empty: &'a Design<'a>,
    monitor: &'a dyn Monitor,
}

impl Search<'_> {
    /// `None` if no design can be played.
    fn run(&self, counts: JumpCounts, turns: Option<f64>) -> Result<Option<Result<NewBoard, Unmet>>, Error> {
        let Search { request, frame, monitor, .. } = *self;
        let is_measured = turns.is_some() || frame.bare.settings.last.0 <= LARGEST_MEASURED;
        let (mut miss, mut finished) = (None, 0);
        for attempt in 0..MOST_DESIGNS {
            if finished == MOST_FINISHED {
                break;
            }
            let mut generator = Generator::stream(request.seed, attempt);
            let Some(mut design) = self.empty.filled(counts, &mut generator) else { continue };
            let mut mean_turns = None;
            if is_measured {
                let Some(mean) = frame.mean_turns(design.jumps(), monitor)? else { continue };
                mean_turns = Some(mean);
            }
            finished += 1;
            if let Some((target, mean)) = turns.zip(mean_turns) {
                let mean = Tuner { request, frame, target, generator, monitor }.tune(&mut design, mean)?;
                mean_turns = Some(mean);
                if tune::is_hopeless(mean, target) {
                    return Ok(Some(Err(Unmet::Length(mean))));
                } else if !tune::fits(mean, target) {
                    miss = Some(Unmet::Length(mean));
                    continue;
                }
            }
            if frame.check(design.jumps(), monitor).is_empty() {
                return Ok(Some(Ok(NewBoard { text: frame.tidy_text(design.jumps())?, mean_turns })));
            }
        }
        Ok(miss.map(Err))
    }

    /// Smaller counts in the same proportion, for which there is a board.
    fn counts_that_work(&self, asked: JumpCounts) -> Result<JumpCounts, Error> {
        let mut total = asked.total().min(self.empty.room() + 1);
        loop {
            total = total * 3 / 4;
            let snakes = (asked.snakes * total + asked.total() / 2) / asked.total().max(1);
            let counts = JumpCounts { snakes, ladders: total - snakes };
            if total == 0 || self.run(counts, None)?.is_some() {
                return Ok(counts);
            }
        }
    }
}
