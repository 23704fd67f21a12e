//! Cuts a run into batches, and shares those among threads.
//!
//! A batch's size and its generator depend only on its place in the run. So the first thousand games of a seed are the
//! same however many follow, and whichever threads play them.

use std::sync::{Mutex, MutexGuard};

use super::interpreter::Interpreter;
use super::tally::Tally;
use super::{Batch, Progress, Setup, Simulator, Stop};
use crate::error::Error;
use crate::explore::Monitor;
use crate::play::Generator;

/// A batch is at most about this many cells of board for its players to cross.
const CELLS_PER_BATCH: u64 = 1_600_000;
/// A batch is this many times smaller than all before it together, so that even a short run has many.
const GROWTH: u64 = 16;

/// Where to stop.
#[derive(Clone, Copy)]
pub(super) enum Until {
    Exactly(u64),
    /// The batch that reaches so many games is played whole, so that the run can go on from there.
    AtLeast(u64),
}

pub(super) struct Batches<'a> {
    setup: Setup<'a>,
    seed: u64,
    threads: usize,
    /// The games of a first batch.
    smallest: u64,
    /// How many have been begun, and how many games those have.
    begun: (u64, u64),
    /// The engine plays the batches that begin among so many games, and keeps a ledger of them.
    pub watched: u64,
    new_simulator: &'a NewSimulator<'a>,
    /// Those that are not at work, with all that they have learnt.
    idle: Mutex<Vec<Box<dyn Simulator + 'a>>>,
}

type NewSimulator<'a> = dyn Fn() -> Box<dyn Simulator + 'a> + Sync + 'a;

impl<'a> Batches<'a> {
    pub fn new(
        setup: Setup<'a>,
        seed: u64,
        threads: usize,
        smallest: u64,
        new_simulator: &'a NewSimulator<'a>,
    ) -> Batches<'a> {
        Batches { setup, seed, threads, smallest, begun: (0, 0), watched: 0, new_simulator, idle: Mutex::default() }
    }

    /// The work of a roll, in so many games of a simulator that has yet to learn.
    pub fn price(&self, games: u64, monitor: &dyn Monitor) -> Result<f64, Error> {
        let (mut simulator, mut tally) = ((self.new_simulator)(), Tally::new(self.setup.players));
        let goes_on = |_| monitor.keep_going("simulating", 0, None);
        let (generator, progress) = (Generator::stream(self.seed, u64::MAX), &mut Progress::new(&goes_on));
        simulator
            .play(Batch { games, generator, tally: &mut tally, progress })
            .map_err(|stop| stop.error(self.setup.rules))?;
        locked(&self.idle).push(simulator);
        Ok((progress.work as f64 / tally.rolls().max(1) as f64).max(1.0))
    }

    /// Plays on from the last call, and returns what the further games came to.
    pub fn play(&mut self, until: Until, monitor: &dyn Monitor) -> Result<Tally, Error> {
        let (Batches { setup, seed, smallest, .. }, Until::Exactly(games) | Until::AtLeast(games)) = (&*self, until);
        let largest = (CELLS_PER_BATCH / (u64::from(setup.rules.board.last.0).max(100) * setup.players as u64)).max(1);
        let room = if let Until::Exactly(_) = until { games } else { u64::MAX };
        let begun = Mutex::new(Some(self.begun));
        let lock = || locked(&begun);
        let next = || {
            let mut begun = lock();
            let (batch, done) = begun.filter(|&(_, done)| done < games)?;
            let size = (done / GROWTH).max(*smallest).min(largest).min(room - done);
            *begun = Some((batch + 1, done + size));
            Some((batch, done, size))
        };
        // Batches are begun in order and always finished, so the first fault is the same with any number of threads.
        let work = || -> Result<Tally, (u64, Stop)> {
            let (mut simulator, mut tally, mut engine) = (locked(&self.idle).pop(), Tally::new(setup.players), None);
            while let Some((batch, done, size)) = next() {
                let goes_on = |_| monitor.keep_going("simulating", done, Some(games));
                let (generator, progress) = (Generator::stream(*seed, batch), &mut Progress::new(&goes_on));
                let games = Batch { games: size, generator, tally: &mut tally, progress };
                let played = match goes_on(0) {
                    true if done < self.watched => engine.get_or_insert_with(|| Interpreter::new(*setup)).watch(games),
                    true => simulator.get_or_insert_with(self.new_simulator).play(games),
                    false => Err(Stop::Interrupted),
                };
                played.inspect_err(|_| *lock() = None).map_err(|stop| (batch, stop))?;
            }
            locked(&self.idle).extend(simulator);
            Ok(tally)
        };
        let threads = games.min(self.threads as u64) as usize;
        let results = match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => pool.broadcast(|_| work()),
            _ => vec![work()],
        };
        if let Some((_, stop)) =
            results.iter().filter_map(|result| result.as_ref().err()).min_by_key(|(batch, _)| batch)
        {
            return Err(stop.error(setup.rules));
        }
        self.begun = lock().expect("no batch has failed");
        Ok(results.into_iter().flatten().fold(Tally::new(self.setup.players), Tally::merge))
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("nothing that holds it can panic")
}
