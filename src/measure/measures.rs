//! Length and fairness in one form, whether they were solved or simulated.

use serde::Serialize;

use crate::figures::{Analysis, Length, Mean, Simulation};
use crate::strategy::Skill;

/// With fewer games, their standard errors cannot be trusted.
const FEWEST_GAMES: u64 = 200;

/// All that one method found.
#[derive(Serialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub(crate) enum Figures {
    MarkovChain(Analysis),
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
    /// How long a game takes at the table.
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

/// A figure, and its standard error if it is simulated.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub value: f64,
    pub error: Option<f64>,
}

impl Estimate {
    /// Of its difference from another.
    pub fn error_from(self, other: Estimate) -> Option<f64> {
        self.error.or(other.error).map(|_| self.error.unwrap_or(0.0).hypot(other.error.unwrap_or(0.0)))
    }

    /// Whether chance could well be all that sets the two apart.
    pub fn is_blurred_with(self, other: Estimate) -> bool {
        self.error_from(other).is_some_and(|error| (self.value - other.value).abs() <= 3.0 * error)
    }
}

impl Measures {
    fn trusted(&self, error: Option<f64>) -> Option<f64> {
        self.games.map(|games| error.filter(|_| games >= FEWEST_GAMES).unwrap_or(f64::INFINITY))
    }

    /// `None` unless every game ends.
    pub(crate) fn length(&self) -> Option<Estimate> {
        Some(Estimate {
            value: self.turns.mean.filter(|_| self.endless == 0.0)?,
            error: self.trusted(self.turns.std_error),
        })
    }

    /// How far the luckiest seat is ahead of the unluckiest, in percentage points.
    pub(crate) fn gap(&self) -> Estimate {
        let value = self.win.iter().copied().fold(0.0, f64::max) - self.win.iter().copied().fold(1.0, f64::min);
        // What one seat gains another loses, so their errors add up. It also allows for picking the two extremes.
        let error = self.win_std_error.as_ref().map(|errors| 200.0 * errors.iter().copied().fold(0.0, f64::max));
        Estimate { value: 100.0 * value, error: self.trusted(error) }
    }
}

impl From<Figures> for Measures {
    fn from(figures: Figures) -> Measures {
        match figures {
            Figures::MarkovChain(solved) => {
                let Analysis { strategy, win, tie, draw, endless, turns, minutes, distribution, notes, .. } = solved;
                let rest = Measures { states: solved.states as u64, endless, ..Measures::default() };
                Measures { strategy, win, tie, draw, turns, minutes, distribution, notes, ..rest }
            }
            Figures::Simulation(played) => {
                let Simulation { strategy, win, tie, draw, turns, minutes, distribution, notes, games, .. } = played;
                let (endless, win_std_error) = (played.unfinished as f64 / games as f64, Some(played.win_std_error));
                let rest =
                    Measures { simulated: true, games: Some(games), win_std_error, endless, ..Measures::default() };
                Measures { strategy, win, tie, draw, turns, minutes, distribution, notes, ..rest }
            }
        }
    }
}
