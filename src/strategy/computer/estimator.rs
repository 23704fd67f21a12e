//! Judges a table that is too large to solve, from how each player would fare alone.

use super::solved_game::SolvedGame;
use crate::engine::{Engine, Seat, State};
use crate::ir::Rules;

/// A guess at how long a hold with no limit lasts.
const TURNS_UNTIL_RELIEF: i64 = 10;
/// A lone game that is won less often than this says nothing about a table.
const HOPELESS: f64 = 1e-6;

pub(super) struct Estimator {
    alone: Option<SolvedGame>,
    /// By progress, the turns that a lone player has left. Empty unless they are certain to finish.
    turns_by_progress: Vec<f64>,
    /// The progress of a player who has finished.
    goal: i64,
    /// The cells of a middling roll.
    stride: f64,
}

/// What one player has before them.
#[derive(Clone, Copy)]
pub(super) struct SoloEstimate {
    pub chance: f64,
    /// Their own, the next included.
    pub turns: f64,
}

impl Estimator {
    pub fn new(rules: &Rules, alone: Option<(SolvedGame, Engine)>) -> Estimator {
        let (lowest, highest) = rules.dice(rules.dice).extremes();
        let stride = ((lowest + highest) as f64 / 2.0).max(1.0);
        let (pieces, goal) = (rules.settings.pieces, rules.board.last_goal.number());
        let mut estimator = Estimator { alone: None, turns_by_progress: vec![], goal: goal * pieces as i64, stride };
        let Some((solved_game, mut engine)) = alone else { return estimator };
        let start = solved_game.worth_of(Seat(0), engine.state()).expect("a solved game has its first state");
        if start.turns.is_finite() {
            let mut by_progress = vec![f64::INFINITY; rules.features.len() * pieces];
            for id in (0..solved_game.states.len() as u32).rev() {
                solved_game.states.load(id, engine.state_mut());
                let turns = solved_game.worth_of(Seat(0), engine.state()).map(|worth| worth.turns);
                turns
                    .filter(|turns| turns.is_finite())
                    .inspect(|&turns| by_progress[engine.state().progress(Seat(0)) as usize] = turns);
            }
            // Progress at which no lone player rests counts as a little less.
            let known = by_progress.into_iter().scan(start.turns, |latest, turns| {
                *latest = if turns.is_finite() { turns } else { *latest };
                Some(*latest)
            });
            estimator.turns_by_progress = known.collect();
        }
        Estimator { alone: (start.value > HOPELESS).then_some(solved_game), ..estimator }
    }

    /// `alone` is any state for one player, to work in.
    #[inline]
    pub fn estimate(&self, state: &State, seat: Seat, alone: &mut State) -> SoloEstimate {
        let waits = state.isolate(seat, alone).unwrap_or(TURNS_UNTIL_RELIEF) as f64;
        let worth = self.alone.as_ref().and_then(|solved_game| solved_game.worth_of(Seat(0), alone));
        let turns = match self.turns_by_progress.get(state.progress(seat) as usize) {
            Some(&by_progress) => {
                worth.map(|worth| worth.turns).filter(|turns| turns.is_finite()).unwrap_or(by_progress)
            }
            None => 1.0 + self.goal.abs_diff(state.progress(seat)) as f64 / self.stride,
        };
        SoloEstimate { chance: worth.map_or(1.0, |worth| worth.value.clamp(0.0, 1.0)), turns: waits + turns }
    }
}
