//! How long a game lasts under best play, without the chain of the whole game.
//!
//! The parts are taken a block at a time, from the end of the game to its start. A block is a chain of its own, small
//! enough for the caches, and an edge that leaves it earns what is still to come from there. So the largest residual
//! of any block is that of the whole chain, and bounds the error in the same way.

use std::ops::Range;

use super::game_graph::ENDS;
use super::played::{BestPlay, Leaf};
use crate::error::Error;
use crate::explore::{Graph, Monitor};
use crate::linear::{ACCURACY, Allowance, Draft, Solver, Transitions};

/// Parts are put together until a block has so many states.
const FEWEST_STATES: usize = if cfg!(test) { 1 << 2 } else { 1 << 12 };
/// The error of the turns is their residual times the rolls in a turn, so this leaves room for long turns.
const TOLERANCE: f64 = ACCURACY / 16.0;

/// The means for a game from its start.
pub(crate) struct Length {
    pub turns: f64,
    pub rolls: f64,
    /// A bound on the relative error of both.
    pub error: f64,
}

struct Block<'b> {
    chain: Transitions<'b>,
    /// For each row, the rank of each place outside the block that it leads to.
    exits: Graph,
    /// For each row, the mean turns that end with its roll.
    turns: Vec<f64>,
}

/// The mean sum of some reward until the game ends.
struct Totals {
    /// For the places that are done.
    by_rank: Vec<f64>,
    residual: f64,
}

impl Length {
    /// The game must be sure to end.
    pub fn of(play: &BestPlay, monitor: &dyn Monitor) -> Result<Length, Error> {
        let (mut runs, places) = (play.parts.runs(ENDS, FEWEST_STATES), play.parts.targets.len());
        let mut next_block = || {
            let [first, end] =
                runs.next().map(|run| [run.start, run.end].map(|part| play.parts.starts[part] as usize))?;
            (first < end).then(|| Block::new(play, first..end, monitor))
        };
        let [mut turns, mut rolls] = [(); 2].map(|()| Totals::new(places));
        let mut next = next_block();
        while let Some(block) = next {
            let done = rolls.by_rank.len();
            if !monitor.keep_going("following play", done as u64, Some(places as u64)) {
                return Err(Error::Cancelled);
            }
            let solve = || {
                let solver = Solver::eliminating_within(&block.chain, Allowance { work: 20_000, work_per_row: 60 });
                let find_turns = || turns.add(&block, &solver, |row| block.turns[row]);
                let (turns, rolls) = rayon::join(find_turns, || rolls.add(&block, &solver, |_| 1.0));
                turns.and(rolls)
            };
            let solved;
            (solved, next) = rayon::join(solve, &mut next_block);
            solved?;
        }
        let [mean_turns, mean_rolls] = [&turns, &rolls].map(|totals| totals.by_rank[play.ranks[ENDS] as usize]);
        let turns_error = turns.residual * mean_rolls / mean_turns / (1.0 - rolls.residual).max(0.0);
        Ok(Length { turns: mean_turns, rolls: mean_rolls, error: rolls.residual.max(turns_error) })
    }
}

impl<'b> Block<'b> {
    fn new(play: &BestPlay, ranks: Range<usize>, monitor: &'b dyn Monitor) -> Block<'b> {
        /// So many places have their ways read together, so that the waits for memory overlap.
        const READ_TOGETHER: usize = 64;
        let (mut draft, mut exits, mut turns) = (Draft::default(), Graph::default(), vec![]);
        let (mut ways, mut ends) = (Vec::<(u32, Leaf)>::new(), vec![]);
        for places in play.parts.targets[ranks.clone()].chunks(READ_TOGETHER) {
            play.graph.fetch(places);
            ways.clear();
            for &place in places {
                ways.extend(play.ways_from(place));
                ends.push(ways.len());
            }
            ways.iter_mut().for_each(|(to, _)| *to = play.ranks[*to as usize]);
            let mut first = 0;
            for end in ends.drain(..) {
                let ways = &ways[std::mem::replace(&mut first, end)..end];
                for &(rank, leaf) in ways {
                    let row = (rank as usize).checked_sub(ranks.start);
                    draft.add_edge(row.unwrap_or(ranks.len()), leaf.chance);
                    exits.targets.extend(row.is_none().then_some(rank));
                }
                turns.push(ways.iter().map(|(_, leaf)| leaf.chance * f64::from(leaf.turns)).sum());
                draft.graph.end_row();
                exits.end_row();
            }
        }
        Block { chain: draft.finish(monitor), exits, turns }
    }
}

impl Totals {
    fn new(places: usize) -> Totals {
        let mut by_rank = Vec::with_capacity(places);
        by_rank.resize(ENDS, 0.0);
        Totals { by_rank, residual: 0.0 }
    }

    /// Works out the next block.
    fn add(&mut self, block: &Block, solver: &Solver, reward: impl Fn(usize) -> f64) -> Result<(), Error> {
        let (rows, mut rounding) = (block.chain.rows(), 0.0_f64);
        let with_exits = |row: usize| {
            let (leaving, exits) = (block.chain.chances_from(row).filter(|&(to, _)| to == rows), block.exits.row(row));
            let onwards = leaving.zip(exits).map(|((_, chance), &exit)| chance * self.by_rank[exit as usize]);
            let sum = reward(row) + onwards.sum::<f64>();
            // No term is negative, so this covers the sum, the chances and the totals as they were stored.
            rounding = rounding.max((exits.len() + 12) as f64 * f64::EPSILON * sum);
            sum
        };
        let solved = solver.totals(with_exits, |_| TOLERANCE)?;
        self.by_rank.extend_from_slice(&solved.values[..rows]);
        self.residual = self.residual.max(solved.residual + rounding);
        Ok(())
    }
}
