//! Some games in the engine before a run: what they cost, and what only the engine can tell of them.

use super::drama::LeadWatcher;
use super::interpreter::{Interpreter, Watcher};
use super::{Progress, Setup, SimulationOptions, too_slow};
use crate::engine::{Fact, Seat, Sink, State};
use crate::error::Error;
use crate::explore::Monitor;
use crate::figures::HitSample;
use crate::play::Generator;

const MOST_GAMES: u64 = 10_000;
const MOST_ROLLS: u64 = 300_000;
/// The work of a run is so many times what its sample may take.
const SHARE: u64 = 12;

pub(super) struct Sample {
    pub games: u64,
    pub rolls: u64,
    /// With the part of it that was thinking.
    pub work: u64,
    pub thought: u64,
    pub hits: HitSample,
    pub leads: LeadWatcher,
}

impl Sample {
    pub fn new(setup: Setup, work: u64, options: &SimulationOptions, monitor: &dyn Monitor) -> Result<Sample, Error> {
        let (mut interpreter, mut generator) = (Interpreter::new(setup), Generator::stream(options.seed, u64::MAX));
        let (hits, leads) = (HitSample::new(setup.rules), LeadWatcher::new(setup.rules, interpreter.engine.state()));
        let mut sample = Sample { games: 0, rolls: 0, work: 0, thought: 0, hits, leads };
        let most_work = if options.effort.is_firm { work / 4 } else { u64::MAX };
        let goes_on = |work| work < most_work && monitor.keep_going("simulating", 0, options.games);
        let (mut progress, games) = (Progress::new(&goes_on), options.games.unwrap_or(u64::MAX).min(MOST_GAMES));
        // It takes two games to have an error.
        while sample.games < games && (sample.games < 2 || sample.rolls < MOST_ROLLS && progress.work < work / SHARE) {
            let game = interpreter.game(&mut generator, &mut progress, Some(&mut sample));
            let game =
                game.map_err(|stop| if progress.work < most_work { stop.error(setup.rules) } else { too_slow() })?;
            sample.hits.end_game();
            sample.leads.end_game(&game.winners);
            (sample.games, sample.rolls) = (sample.games + 1, sample.rolls + game.rolls);
        }
        Ok(Sample { work: progress.work, thought: interpreter.thought, ..sample })
    }
}

impl Sink for Sample {
    fn tell(&mut self, fact: Fact) {
        self.hits.counts.tell(fact);
    }
}

impl Watcher for Sample {
    fn end_roll(&mut self, mover: Seat, state: &State) {
        self.hits.end_roll();
        self.leads.see(mover, state);
    }
}
