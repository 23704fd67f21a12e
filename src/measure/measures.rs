//! Length and fairness in one form, whether they were solved or simulated.

use serde::Serialize;

use crate::figures::{Analysis, Length, Mean, Simulation};
use crate::strategy::Skill;

/// All that one method found. [`Measures::from`] gives what the methods have in common.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Figures {
    /// The game was solved.
    MarkovChain(Analysis),
    /// It was played at random.
    Simulation(Simulation),
}

/// Length and fairness, whether worked out or simulated.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Measures {
    /// How each seat chooses. Empty if the game has no choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategy: Vec<Skill>,
    /// Whether these are from games played at random.
    pub simulated: bool,
    /// How many of those were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<u64>,
    /// Each seat's chance of rank 1.
    pub win: Vec<f64>,
    /// The standard error of each, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_std_error: Option<Vec<f64>>,
    /// The chance of a shared win.
    pub tie: f64,
    /// The chance of a draw.
    pub draw: f64,
    /// The chance that the game never ends; or the share of the games that were cut off.
    pub endless: f64,
    /// The turns of all players together.
    pub turns: Length,
    /// The rolls of all players together.
    pub rolls: Mean,
    /// The questions that are put to them.
    pub questions: Mean,
    /// How long the rolls and the questions take at the table.
    pub minutes: Mean,
    /// The chance of 0, 1, 2, … turns. It is not in the JSON.
    #[serde(skip)]
    pub distribution: Vec<f64>,
    /// What to bear in mind. It is not in the JSON.
    #[serde(skip)]
    pub notes: Vec<String>,
    /// How many states were explored, if it is solved.
    #[serde(skip)]
    pub(super) states: u64,
}

/// A figure, with its standard error if it is simulated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub value: f64,
    /// It is infinite if too few games were played to tell.
    pub error: Option<f64>,
    /// How many errors from 0 it must be, for chance to be ruled out.
    errors_needed: f64,
}

impl Estimate {
    /// From so many games; or worked out, if there were none.
    pub fn new(value: f64, error: Option<f64>, games: Option<u64>) -> Estimate {
        // An error from few games is unsure itself.
        let errors_needed = match games {
            Some(..30) => f64::INFINITY,
            Some(..200) => 6.0,
            _ => 3.0,
        };
        Estimate { value, error: games.map(|_| error.unwrap_or(f64::INFINITY)), errors_needed }
    }

    pub fn times(self, factor: f64) -> Estimate {
        Estimate { value: self.value * factor, error: self.error.map(|error| error * factor.abs()), ..self }
    }

    pub fn less(self, other: Estimate) -> Estimate {
        let error = self.error.or(other.error).map(|_| self.error.unwrap_or(0.0).hypot(other.error.unwrap_or(0.0)));
        Estimate { value: self.value - other.value, error, errors_needed: self.errors_needed.max(other.errors_needed) }
    }

    /// Whether chance could well be all that sets it apart from 0.
    pub fn is_noise(self) -> bool {
        self.error
            .is_some_and(|error| self.errors_needed.is_infinite() || self.value.abs() <= self.errors_needed * error)
    }
}

impl Measures {
    pub(crate) fn mean(&self, of: &Mean) -> Option<Estimate> {
        Some(Estimate::new(of.mean?, of.std_error, self.games))
    }

    /// Of the games that end.
    pub(crate) fn mean_turns(&self) -> Option<Estimate> {
        Some(Estimate::new(self.turns.mean?, self.turns.std_error, self.games))
    }

    /// The mean turns; `None` unless every game ends.
    pub(crate) fn length(&self) -> Option<Estimate> {
        self.mean_turns().filter(|_| self.endless == 0.0)
    }

    /// The mean minutes; `None` unless every game ends.
    pub(crate) fn time(&self) -> Option<Estimate> {
        self.mean(&self.minutes).filter(|_| self.endless == 0.0)
    }

    pub(crate) fn std_dev(&self) -> Option<Estimate> {
        Some(Estimate::new(self.turns.std_dev?, self.turns.std_dev_error, self.games))
    }

    /// The median, and the turns within which 90% and 99% end. One that the games were too few for is left out.
    pub(crate) fn quantiles(&self) -> [Option<Estimate>; 3] {
        let Length { median, median_error, p90, p90_error, p99, p99_error, .. } = self.turns;
        [(median, median_error), (p90, p90_error), (p99, p99_error)].map(|(turns, error)| {
            (!self.simulated || error.is_some()).then_some(Estimate::new(turns? as f64, error, self.games))
        })
    }

    /// The chance of something that a game has or has not, such as a draw.
    pub(crate) fn share(&self, share: f64) -> Estimate {
        let error = |games: u64| ((share * (1.0 - share)).max(0.0) / games as f64).sqrt();
        Estimate::new(share, self.games.map(error), self.games)
    }

    pub(crate) fn seat(&self, seat: usize) -> Estimate {
        Estimate::new(self.win[seat], self.win_std_error.as_ref().map(|errors| errors[seat]), self.games)
    }

    /// How far the luckiest seat's chance is ahead of the unluckiest's.
    pub(crate) fn gap(&self) -> Estimate {
        let value = self.win.iter().copied().fold(0.0, f64::max) - self.win.iter().copied().fold(1.0, f64::min);
        // What one seat gains another loses, so their errors add up. It also allows for picking the two extremes.
        let error = self.win_std_error.as_ref().map(|errors| 2.0 * errors.iter().copied().fold(0.0, f64::max));
        Estimate::new(value, error, self.games)
    }
}

impl From<Figures> for Measures {
    fn from(figures: Figures) -> Measures {
        match figures {
            Figures::MarkovChain(solved) => {
                let Analysis { strategy, win, tie, draw, endless, turns, minutes, distribution, notes, .. } = solved;
                let (rolls, questions, states) = (solved.rolls, solved.questions, solved.states as u64);
                let rest = Measures { rolls, questions, states, endless, ..Measures::default() };
                Measures { strategy, win, tie, draw, turns, minutes, distribution, notes, ..rest }
            }
            Figures::Simulation(played) => {
                let Simulation { strategy, win, tie, draw, turns, minutes, distribution, notes, games, .. } = played;
                let (endless, win_std_error) = (played.unfinished as f64 / games as f64, Some(played.win_std_error));
                let (rolls, questions, games) = (played.rolls, played.questions, Some(games));
                let rest = Measures {
                    simulated: true,
                    games,
                    win_std_error,
                    endless,
                    rolls,
                    questions,
                    ..Measures::default()
                };
                Measures { strategy, win, tie, draw, turns, minutes, distribution, notes, ..rest }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_games_need_a_clearer_difference() {
        let is_noise = |value, error, games| {
            Estimate::new(value, Some(error), games).less(Estimate::new(0.0, None, None)).is_noise()
        };
        assert!(is_noise(2.9, 1.0, Some(200)) && !is_noise(-3.1, 1.0, Some(200)));
        assert!(is_noise(5.9, 1.0, Some(199)) && !is_noise(6.1, 1.0, Some(30)));
        assert!(is_noise(100.0, 0.0, Some(29)) && !is_noise(1e-9, 1.0, None));
    }
}
