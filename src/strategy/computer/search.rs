//! Looks some rolls ahead, taking every rival to do the searcher the most harm, and judges what it sees by the estimator.

use super::estimator::{Estimator, SoloEstimate};
use super::ply::{RollWeigher, WorkLeft};
use crate::engine::{Ending, Referee, Seat, State, Status};
use crate::explore::{RollResult, Worth};
use crate::script::Script;

/// What getting on counts for besides winning, so that a player who is sure to win, or to lose, does not dawdle.
const HASTE: f64 = 1e-4;
/// The turns that a roll is taken to cost if it changes nothing, so that it is not made just to put the next one off.
const IDLING: f64 = 0.02;
/// The work of judging one player.
const ESTIMATE_WORK: u64 = 10;

pub(super) struct RollSearch<'a> {
    estimator: &'a Estimator,
    referee: Referee,
    root: &'a State,
    searcher: Seat,
    /// The turns that the searcher has left at the root.
    horizon: f64,
    alone: &'a mut State,
    /// The searcher can get back to the root without ending the turn.
    pub has_idled: bool,
}

impl<'a> RollSearch<'a> {
    pub fn new(estimator: &'a Estimator, referee: Referee, root: &'a State, alone: &'a mut State) -> RollSearch<'a> {
        let (searcher, horizon) = (root.mover(), estimator.estimate(root, root.mover(), alone).turns);
        RollSearch { estimator, referee, root, searcher, horizon, alone, has_idled: false }
    }

    /// What the end of a roll is worth, with one more roll looked at for each ply. `None` if the allowance runs out.
    pub fn worth(
        &mut self,
        outcome: &RollResult,
        plies: &mut [RollWeigher],
        spent: Spent,
        allowance: &WorkLeft,
    ) -> Option<f64> {
        let Some(rolled) = outcome.rolled else { return Some(0.0) };
        let state = outcome.state;
        let is_idle = rolled.turns == 0 && state.is_like(self.root);
        self.has_idled |= is_idle;
        let spent = Spent { turns: spent.turns + rolled.turns, idle_rolls: spent.idle_rolls + u32::from(is_idle) };
        let goes_on = rolled.ending.is_none() && rolled.winners.is_empty() && state.is_playing(self.searcher);
        let Some((ply, deeper)) = plies.split_first_mut().filter(|_| goes_on) else {
            allowance.spend(ESTIMATE_WORK * state.players() as u64)?;
            return Some(self.judge(state, rolled.ending, &rolled.winners, spent));
        };
        let sign = if state.mover() == self.searcher { 1.0 } else { -1.0 };
        let score = |outcome: &RollResult| Some(Worth::of(sign * self.worth(outcome, deeper, spent, allowance)?));
        Some(sign * ply.weigh(state, &mut Script::default(), 0.0, allowance, score)?.worth(0).value)
    }

    /// About the chance of finishing next. Each player's claim to it falls with the cube of their time from the root.
    fn judge(&mut self, state: &State, ending: Option<Ending>, winners: &[Seat], spent: Spent) -> f64 {
        let players = state.players() as f64;
        let (elapsed, idled) = (f64::from(spent.turns) / players, IDLING * f64::from(spent.idle_rolls));
        let own = match state.status(self.searcher) {
            Status::Playing => self.estimator.estimate(state, self.searcher, self.alone),
            Status::Finished => SoloEstimate { chance: 1.0, turns: 0.0 },
            Status::Out => SoloEstimate { chance: 0.0, turns: 0.0 },
        };
        let haste = HASTE * own.chance * self.horizon / (self.horizon + own.turns + elapsed + idled);
        let has_finished = |&seat: &Seat| state.status(seat) == Status::Finished;
        let finishers = if self.referee.finishes_round() { state.seats().filter(has_finished).count() } else { 0 };
        let share = match (state.status(self.searcher), ending) {
            (Status::Finished, _) if winners.is_empty() || winners.contains(&self.searcher) => {
                1.0 / winners.len().max(finishers).max(1) as f64
            }
            (_, Some(Ending::Draw)) if players > 1.0 => 1.0 / players,
            (Status::Playing, None) if players == 1.0 => {
                let own_claim = claim(own.turns + elapsed + idled);
                own.chance * own_claim / (own_claim + claim(self.horizon))
            }
            (Status::Playing, None) if finishers > 0 && state.mover() <= self.searcher => {
                own.chance * claim(own.turns.max(1.0)) / (finishers + 1) as f64
            }
            (Status::Playing, None) if winners.is_empty() && finishers == 0 => {
                self.share_of_race(state, own, elapsed, idled)
            }
            _ => 0.0,
        };
        share + haste
    }

    #[inline]
    fn share_of_race(&mut self, state: &State, own: SoloEstimate, elapsed: f64, idled: f64) -> f64 {
        let in_order = std::iter::once(state.mover()).chain(self.referee.others(state.mover()));
        let playing = in_order.zip(1u32..).filter(|&(seat, _)| state.is_playing(seat));
        // A limit on rounds brings the goal nearer, to where the leader will be by then.
        let cut_off = self.referee.round(state).map_or(0.0, |(round, limit)| {
            let turns = playing.clone().map(|(seat, _)| self.estimator.estimate(state, seat, self.alone).turns);
            (turns.fold(f64::INFINITY, f64::min) - f64::from(limit - round + 2)).max(0.0)
        });
        let (mut own_claim, mut rival_claims) = (0.0, 0.0);
        for (seat, place) in playing {
            // A last turn is over once those before it in the round are.
            let wait = f64::from(place) / state.players() as f64;
            let time = |turns: f64| elapsed + (turns - cut_off - 1.0).max(0.0) + wait;
            if seat == self.searcher {
                own_claim = claim(time(own.turns) + idled);
            } else {
                let rival = self.estimator.estimate(state, seat, self.alone);
                rival_claims += rival.chance * claim(time(rival.turns));
            }
        }
        own.chance * own_claim / (own_claim + rival_claims)
    }
}

#[inline]
fn claim(turns: f64) -> f64 {
    1.0 / (turns * turns * turns).max(f64::MIN_POSITIVE.sqrt())
}

/// What has gone by since the root.
#[derive(Clone, Copy, Default)]
pub(super) struct Spent {
    turns: u32,
    idle_rolls: u32,
}
