//! New boards that look designed, pass every check, and last as long as was asked.
//!
//! `frame` writes the rules around the jumps, `design` places jumps by their looks, and `tune` moves them until the
//! mean length fits. Every candidate is compiled and solved as the text that will be printed. Work is counted, never
//! timed, and decisions use only exact arithmetic or IEEE's four operations, so a seed gives one board everywhere.

mod design;
mod frame;
mod plan;
mod target;
mod texts;
mod tune;

use design::Design;
pub(crate) use design::JumpCounts;
pub(crate) use frame::BaseGame;
use frame::Frame;
use plan::Plan;
use target::TableMeasurer;
pub(crate) use target::WantedLength;
use tune::Tuner;

use crate::error::Error;
use crate::explore::Monitor;
use crate::figures::Pace;
use crate::ir::JumpKind;
use crate::measure::Measures;
use crate::play::{Generator, players_or_default};

/// How many designs are tried for one that can be played at all.
const MOST_DESIGNS: u64 = 24;
/// How many of those are tuned and checked.
const MOST_FINISHED: usize = 4;
/// How often a table's game is measured for one design, if it is worked out and if it is simulated.
const MOST_ROUNDS: [usize; 2] = [60, 16];
/// Past this size the mean length is worked out only if one was asked for.
const LARGEST_MEASURED: u32 = 10_000;

pub(crate) struct BoardRequest {
    pub size: Option<u32>,
    pub snakes: Option<usize>,
    pub ladders: Option<usize>,
    pub players: Option<usize>,
    pub length: Option<WantedLength>,
    pub pace: Pace,
    pub base: Option<BaseGame>,
    /// Statements to add.
    pub rules: Vec<String>,
    pub seed: u64,
}

pub(crate) struct NewBoard {
    /// Tidy `.snl`.
    pub text: String,
    pub measures: Option<Measures>,
    /// How many of the base's texts have no jump. Comments hold them.
    pub left_over: usize,
}

/// Why there is no board as it was asked for.
pub(crate) enum Unmet {
    /// Only `fewer` jumps could be placed on so many cells.
    Room { asked: JumpCounts, fewer: JumpCounts, cells: u32 },
    /// The mean length that came closest, in what was asked for.
    Length(f64),
}

pub(crate) fn generate(request: &BoardRequest, monitor: &dyn Monitor) -> Result<Result<NewBoard, Unmet>, Error> {
    let frame = Frame::new(request, monitor)?;
    let plan = Plan::new(&frame.bare);
    let empty = Design::new(&plan, &frame.kept);
    let usual = empty.usual_count();
    let has_room_for_texts =
        [JumpKind::Snake, JumpKind::Ladder].map(|kind| usual.max(frame.texts.count(kind))).iter().sum::<usize>()
            <= empty.room() * 2 / 3;
    let usual = |kind| if has_room_for_texts { usual.max(frame.texts.count(kind)) } else { usual };
    let counts = JumpCounts {
        snakes: request.snakes.unwrap_or(usual(JumpKind::Snake)),
        ladders: request.ladders.unwrap_or(usual(JumpKind::Ladder)),
    };
    let players = players_or_default(&frame.bare, request.players)?;
    let measurer = TableMeasurer::new(players, request.pace.checked()?, request.length);
    let search = Search { request, frame: &frame, empty: &empty, measurer, players, monitor };
    if counts.total() <= empty.room() {
        match search.run(counts, request.length)? {
            Some(found) => return Ok(found),
            None => frame.blame_the_rules(monitor)?,
        }
    }
    Ok(Err(Unmet::Room { asked: counts, fewer: search.counts_that_work(counts)?, cells: frame.bare.board.last.0 }))
}

struct Search<'a> {
    request: &'a BoardRequest,
    frame: &'a Frame,
    empty: &'a Design<'a>,
    measurer: TableMeasurer,
    players: usize,
    monitor: &'a dyn Monitor,
}

impl Search<'_> {
    /// `None` if no design can be played.
    fn run(&self, counts: JumpCounts, length: Option<WantedLength>) -> Result<Option<Result<NewBoard, Unmet>>, Error> {
        let Search { request, frame, monitor, .. } = *self;
        let is_measured = length.is_some() || frame.bare.board.last.0 <= LARGEST_MEASURED;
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
            let mut measures = None;
            if let Some((length, alone)) = length.zip(mean_turns) {
                let mut tuner = Tuner { request, frame, target: length.value(), aim: tune::AIM, generator, monitor };
                let mean = if let (WantedLength::Turns(_), 1) = (length, self.players) {
                    let mean = tuner.tune(&mut design, alone)?;
                    tuner.untangle(&mut design, mean)?
                } else {
                    let Some((mean, found)) = self.tune_for_the_table(tuner, &mut design, alone, length)? else {
                        continue;
                    };
                    measures = Some(found);
                    mean
                };
                if tune::is_hopeless(mean, length.value()) {
                    return Ok(Some(Err(Unmet::Length(mean))));
                } else if !tune::fits(mean, length.value()) {
                    miss = Some(Unmet::Length(mean));
                    continue;
                }
            }
            if frame.check(design.jumps(), monitor).is_empty() {
                if is_measured && measures.is_none() {
                    measures = self.measurer.measure(&frame.rules(design.jumps())?, monitor)?;
                }
                let (text, left_over) = frame.tidy_text(design.jumps())?;
                return Ok(Some(Ok(NewBoard { text, measures, left_over })));
            }
        }
        Ok(miss.map(Err))
    }

    /// Leaves the design as it came closest, and returns its length; `None` if the table's game may never end.
    fn tune_for_the_table(
        &self,
        mut tuner: Tuner,
        design: &mut Design,
        mut alone: f64,
        length: WantedLength,
    ) -> Result<Option<(f64, Measures)>, Error> {
        let (mut trial, mut closest) = (design.clone(), None::<(f64, Measures)>);
        for round in 0.. {
            let measures = self.measurer.measure(&self.frame.rules(trial.jumps())?, self.monitor)?;
            let Some((mean, measures)) = measures.and_then(|measures| Some((length.of(&measures)?, measures))) else {
                break;
            };
            let (gap, is_last) =
                (tune::gap(mean, length.value()), round == MOST_ROUNDS[usize::from(measures.simulated)]);
            if closest.as_ref().is_none_or(|closest| gap < tune::gap(closest.0, length.value())) {
                (*design, closest) = (trial.clone(), Some((mean, measures)));
            }
            if gap <= tune::AIM || is_last || round > 0 && tune::is_hopeless(alone, tuner.target) {
                break;
            }
            (tuner.target, tuner.aim) = (alone * length.value() / mean, tune::AIM.min(gap / 4.0));
            alone = tuner.tune(&mut trial, alone)?;
            if round == 0 {
                alone = tuner.untangle(&mut trial, alone)?;
            }
        }
        Ok(closest)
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
