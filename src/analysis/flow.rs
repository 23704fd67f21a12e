//! Follows the chance of being in each state from one turn to the next.

use std::collections::VecDeque;

use super::chain::{Chain, Exit};
use crate::engine::Ending;
use crate::error::Error;

/// The edges and rows that following a game may visit: a few seconds' worth.
pub(super) const FLOW_WORK: u64 = 2_000_000_000;
/// A chance that is too small to show in any figure.
const NEGLIGIBLE: f64 = 1e-30;

pub(super) struct Flow<'c, 'b> {
    chain: &'c Chain<'b>,
    now: Vec<f64>,
    next: Vec<f64>,
    /// What arrives after each further missed turn: rows and chances.
    delayed: VecDeque<Vec<(usize, f64)>>,
    turns: u64,
}

/// The chances of what happened in one turn.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    pub won: f64,
    pub drawn: f64,
    /// The game went where it can never end.
    pub trapped: f64,
    /// The mean number of rolls.
    pub rolls: f64,
    /// After this turn the game goes on, and can still end.
    pub live: f64,
}

impl<'c, 'b> Flow<'c, 'b> {
    pub fn new(chain: &'c Chain<'b>) -> Self {
        let mut now = vec![0.0; chain.rows()];
        chain.start.into_iter().for_each(|start| now[start] = 1.0);
        Flow { chain, next: vec![0.0; now.len()], now, delayed: VecDeque::new(), turns: 0 }
    }

    /// `rolled` hears each row from which a roll is made, with the chance. `None` once `work` is used up.
    pub fn next_turn(&mut self, work: &mut u64, mut rolled: impl FnMut(usize, f64)) -> Result<Option<Turn>, Error> {
        let mut turn =
            Turn { trapped: if self.chain.start.is_none() && self.turns == 0 { 1.0 } else { 0.0 }, ..Turn::default() };
        self.turns += 1;
        // Nearest states first, so that one pass plays all the bonus rolls that lead forwards.
        let mut left_behind = 1.0;
        while left_behind > turn.rolls * 1e-18 {
            left_behind = 0.0;
            let mut done = 50 + self.now.len() as u64 / 4;
            for row in (0..self.now.len()).rev() {
                let here = std::mem::take(&mut self.now[row]);
                if here > NEGLIGIBLE {
                    rolled(row, here);
                    turn.rolls += here;
                    left_behind += self.roll(row, here, &mut turn);
                    done += self.chain.graph.edges(row).len() as u64;
                }
            }
            let Some(left) = work.checked_sub(done) else { return Ok(None) };
            if std::mem::replace(work, left) >> 22 != left >> 22
                && !self.chain.monitor.keep_going("following turns", self.turns, None)
            {
                return Err(Error::Cancelled);
            }
        }
        std::mem::swap(&mut self.now, &mut self.next);
        turn.live = self.now.iter().sum::<f64>() + self.delayed.iter().flatten().map(|(_, chance)| chance).sum::<f64>();
        *work = work.saturating_sub(self.delayed.iter().map(|arrivals| 1 + arrivals.len() as u64).sum());
        self.delayed.pop_front().into_iter().flatten().for_each(|(row, chance)| self.next[row] += chance);
        Ok(Some(turn))
    }

    /// Returns the chance that went, within the turn, to rows that this pass has already left.
    #[inline(always)]
    fn roll(&mut self, row: usize, here: f64, turn: &mut Turn) -> f64 {
        let mut left_behind = 0.0;
        for (to, step) in self.chain.steps_from(row) {
            let chance = here * step.chance;
            match (step.exit, step.turns as usize) {
                (None, 1) => self.next[to] += chance,
                (None, 0) => {
                    self.now[to] += chance;
                    left_behind += if to >= row { chance } else { 0.0 };
                }
                (None, turns) => {
                    self.delayed.resize_with(self.delayed.len().max(turns - 1), Vec::new);
                    self.delayed[turns - 2].push((to, chance));
                }
                (Some(Exit::End(Ending::Win)), _) => turn.won += chance,
                (Some(Exit::End(Ending::Draw)), _) => turn.drawn += chance,
                (Some(Exit::Endless), _) => turn.trapped += chance,
            }
        }
        left_behind
    }
}
