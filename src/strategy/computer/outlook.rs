//! Judges a table that is too large to solve, from how each player would fare alone.

use super::playbook::Playbook;
use crate::engine::{Engine, Seat, State};
use crate::ir::Rules;

/// A guess at how long a hold with no limit lasts.
const TURNS_UNTIL_RELIEF: i64 = 10;
/// A lone game that is won less often than this says nothing about a table.
const HOPELESS: f64 = 1e-6;

pub(super) struct Outlook {
    alone: Option<Playbook>,
    /// By progress, the turns that a lone player has left. Empty unless they are certain to finish.
    turns_by_progress: Vec<f64>,
    /// The progress of a player who has finished.
    goal: i64,
    /// The cells of a middling roll.
    stride: f64,
}

/// What one player has before them.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub chance: f64,
    /// Their own, the next included.
    pub turns: f64,
}

impl Outlook {
    pub fn new(rules: &Rules, alone: Option<(Playbook, Engine)>) -> Outlook {
        let (lowest, highest) = rules.dice(rules.dice).extremes();
        let stride = ((lowest + highest) as f64 / 2.0).max(1.0);
        let (pieces, goal) = (rules.settings.pieces, rules.board.goal.number());
        let mut outlook = Outlook { alone: None, turns_by_progress: vec![], goal: goal * pieces as i64, stride };
        let Some((playbook, mut engine)) = alone else { return outlook };
        let start = playbook.worth_of(Seat(0), engine.state()).expect("a playbook has its first state");
        if start.turns.is_finite() {
            let mut by_progress = vec![f64::INFINITY; rules.features.len() * pieces];
            for id in (0..playbook.states.len() as u32).rev() {
                playbook.states.load(id, engine.state_mut());
                let turns = playbook.worth_of(Seat(0), engine.state()).map(|worth| worth.turns);
                turns
                    .filter(|turns| turns.is_finite())
                    .inspect(|&turns| by_progress[engine.state().progress(Seat(0)) as usize] = turns);
            }
            // Progress at which no lone player rests counts as a little less.
            let known = by_progress.into_iter().scan(start.turns, |latest, turns| {
                *latest = if turns.is_finite() { turns } else { *latest };
                Some(*latest)
            });
            outlook.turns_by_progress = known.collect();
        }
        Outlook { alone: (start.value > HOPELESS).then_some(playbook), ..outlook }
    }

    /// `alone` is any state for one player, to work in.
    #[inline]
    pub fn prospect(&self, state: &State, seat: Seat, alone: &mut State) -> Prospect {
        let waits = state.isolate(seat, alone).unwrap_or(TURNS_UNTIL_RELIEF) as f64;
        let worth = self.alone.as_ref().and_then(|playbook| playbook.worth_of(Seat(0), alone));
        let turns = match self.turns_by_progress.get(state.progress(seat) as usize) {
            Some(&by_progress) => {
                worth.map(|worth| worth.turns).filter(|turns| turns.is_finite()).unwrap_or(by_progress)
            }
            None => 1.0 + self.goal.abs_diff(state.progress(seat)) as f64 / self.stride,
        };
        Prospect { chance: worth.map_or(1.0, |worth| worth.value.clamp(0.0, 1.0)), turns: waits + turns }
    }
}
