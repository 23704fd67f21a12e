//! Follows the chance of being in each state from one turn to the next.

use std::collections::VecDeque;

use super::bonuses::Bonuses;
use super::chain::Chain;
use crate::engine::Ending;
use crate::error::Error;
use crate::linear::{Exit, Link};

/// The edges and rows that following a game may visit: a few seconds' worth.
pub(super) const FLOW_WORK: u64 = 2_000_000_000;
/// A chance that is too small to show in any figure.
const NEGLIGIBLE: f64 = 1e-30;
/// Bonus rolls are followed until this share of a turn's chance is left.
const BONUS_TAIL: f64 = 1e-18;

pub(super) struct Flow<'c, 'b> {
    chain: &'c Chain<'b>,
    bonuses: Option<Bonuses>,
    /// By link, its chance if the next turn follows it, else 0.
    onward: Vec<f64>,
    /// The edges that leave the chain, or lead to missed turns: from, to and link.
    unusual: Vec<(u32, u32, &'c Link)>,
    /// By row, and one more for leaving, which stays 0.
    now: Vec<f64>,
    next: Vec<f64>,
    /// What arrives after each further missed turn: rows and chances.
    delayed: VecDeque<Vec<(usize, f64)>>,
    /// The chance of a win in this turn and each further one. A round's last turns may be missed ones.
    wins: VecDeque<f64>,
    /// The same for a draw.
    draws: VecDeque<f64>,
    turns: u64,
}

/// The chances of what happened in one turn.
#[derive(Clone, Copy, Default)]
pub(super) struct TurnChances {
    pub won: f64,
    pub drawn: f64,
    /// The game went where it can never end.
    pub trapped: f64,
    /// The mean number of rolls.
    pub rolls: f64,
    /// The mean number of questions, for a caller that counts them.
    pub questions: f64,
    /// After this turn the game goes on, and can still end.
    pub live: f64,
}

impl<'c, 'b> Flow<'c, 'b> {
    pub fn new(chain: &'c Chain<'b>) -> Self {
        let mut now = vec![0.0; chain.rows() + 1];
        chain.start.into_iter().for_each(|start| now[start] = 1.0);
        let is_onward = |link: &Link| link.exit.is_none() && link.turns == 1;
        let unusual_from = |row: usize| {
            let unusual = chain.links_from(row).filter(|(_, link)| !is_onward(link) && !link.is_bonus());
            unusual.map(move |(to, link)| (row as u32, to as u32, link))
        };
        Flow {
            chain,
            bonuses: Bonuses::of(chain),
            onward: chain.links.iter().map(|link| if is_onward(link) { link.chance } else { 0.0 }).collect(),
            unusual: (0..chain.rows()).flat_map(unusual_from).collect(),
            next: vec![0.0; now.len()],
            now,
            delayed: VecDeque::new(),
            wins: VecDeque::new(),
            draws: VecDeque::new(),
            turns: 0,
        }
    }

    /// `rolled` hears each row from which a roll is made, with the chance. `None` once `work` is used up.
    pub fn next_turn(
        &mut self,
        work: &mut u64,
        mut rolled: impl FnMut(usize, f64),
    ) -> Result<Option<TurnChances>, Error> {
        let mut turn = TurnChances {
            trapped: if self.chain.start.is_none() && self.turns == 0 { 1.0 } else { 0.0 },
            ..TurnChances::default()
        };
        self.turns += 1;
        if !self.follow_bonuses(work)? {
            return Ok(None);
        }
        self.follow_unusual(&mut turn);
        (turn.won, turn.drawn) = (self.wins.pop_front().unwrap_or(0.0), self.draws.pop_front().unwrap_or(0.0));
        let (chain, next, onward) = (self.chain, &mut self.next[..], &self.onward[..]);
        let mut done = 50 + (self.now.len() / 4 + self.unusual.len()) as u64;
        for (row, here) in self.now.iter_mut().map(std::mem::take).enumerate().filter(|&(_, here)| here > NEGLIGIBLE) {
            rolled(row, here);
            turn.rolls += if chain.throws(row) { here } else { 0.0 };
            let edges = chain.weights_from(row, onward);
            done += edges.len() as u64;
            for (to, chance) in edges {
                next[to] += here * chance;
            }
        }
        std::mem::swap(&mut self.now, &mut self.next);
        turn.live = self.now.iter().sum::<f64>() + self.delayed.iter().flatten().map(|(_, chance)| chance).sum::<f64>();
        turn.live += self.wins.iter().chain(&self.draws).sum::<f64>();
        done += (self.wins.len() + self.draws.len()) as u64;
        done += self.delayed.iter().map(|arrivals| 1 + arrivals.len() as u64).sum::<u64>();
        self.delayed.pop_front().into_iter().flatten().for_each(|(row, chance)| self.next[row] += chance);
        Ok(spend(work, done, chain, self.turns)?.then_some(turn))
    }

    /// Turns the chance of beginning the turn in each row into the mean number of rolls that it makes from there.
    fn follow_bonuses(&mut self, work: &mut u64) -> Result<bool, Error> {
        let Some(bonuses) = &mut self.bonuses else { return Ok(true) };
        bonuses.begin_turn(&self.now);
        let tail = BONUS_TAIL * self.now.iter().sum::<f64>();
        while spend(work, 50 + bonuses.len() as u64, self.chain, self.turns)? {
            if bonuses.pass(&mut self.now) <= tail {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn follow_unusual(&mut self, turn: &mut TurnChances) {
        for &(from, to, link) in self.unusual.iter().filter(|&&(from, ..)| self.now[from as usize] > NEGLIGIBLE) {
            let chance = self.now[from as usize] * link.chance;
            match link.exit {
                Some(Exit::End(ending)) => {
                    let endings = if ending == Ending::Win { &mut self.wins } else { &mut self.draws };
                    endings.resize(endings.len().max(link.turns as usize), 0.0);
                    endings[link.turns as usize - 1] += chance;
                }
                Some(Exit::Endless) => turn.trapped += chance,
                None => {
                    let missed = link.turns as usize - 1;
                    self.delayed.resize_with(self.delayed.len().max(missed), Vec::new);
                    self.delayed[missed - 1].push((to as usize, chance));
                }
            }
        }
    }
}

/// Returns whether there was that much work left.
fn spend(work: &mut u64, done: u64, chain: &Chain, turns: u64) -> Result<bool, Error> {
    let Some(left) = work.checked_sub(done) else { return Ok(false) };
    let is_time_to_ask = std::mem::replace(work, left) >> 22 != left >> 22;
    if is_time_to_ask && !chain.monitor.keep_going("following turns", turns, None) {
        return Err(Error::Cancelled);
    }
    Ok(true)
}
