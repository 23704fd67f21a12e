//! The results of analysis and simulation. They serialise to the JSON of the commands.

mod hits;
mod ledger;
mod pace;

pub(crate) use hits::{HitCounts, HitSample};
pub(crate) use ledger::Ledger;
pub(crate) use pace::{Pace, Questions};
use serde::{Serialize, Serializer};

use crate::strategy::Skill;

/// A win is counted in this many parts, which up to 16 winners can share evenly.
pub(crate) const WIN: u64 = 720_720;

/// Length and fairness, from the Markov chain.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// How many play.
    pub players: usize,
    /// How each seat chooses. Empty if the game has no choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategy: Vec<Skill>,
    /// How many states were explored.
    pub states: usize,
    /// Each seat's chance of rank 1. A win that is shared counts in equal parts.
    pub win: Vec<f64>,
    /// The chance of a shared win.
    pub tie: f64,
    /// The chance that the game ends with nobody finished.
    pub draw: f64,
    /// The chance that the game never ends. If it is above 0, there are no means.
    pub endless: f64,
    /// The turns of all players together, missed ones included.
    pub turns: Length,
    /// The rolls of all players together.
    pub rolls: Mean,
    /// The questions that are put to them.
    pub questions: Mean,
    /// How long the rolls and the questions take at the table.
    pub minutes: Mean,
    /// The same as fractions, if they were asked for and are not too large.
    pub exact: Option<Exact>,
    /// A checked bound on the relative error of the chances and means, and under [`Skill::Best`] on how far the value
    /// is from the best.
    pub error_bound: f64,
    /// The chance that the game takes 0, 1, 2, … turns, until little is left. Empty in a summary.
    pub distribution: Vec<f64>,
    /// How often a game meets each snake, ladder, cell rule, effect and card.
    pub hits: Option<Vec<Hit>>,
    /// For each cell from 0, the mean turns that a lone player has left there; `None` where such a player never rests.
    /// A game with several pieces, a limit on rounds or a deck that runs down has none, since a cell does not tell.
    pub turns_left: Option<Vec<Option<f64>>>,
    /// Why a figure is missing or less exact than promised.
    pub notes: Vec<String>,
}

/// Length and fairness, from games played at random.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// How many play.
    pub players: usize,
    /// How each seat chooses. Empty if the game has no choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strategy: Vec<Skill>,
    /// How many games were played.
    pub games: u64,
    /// The seed that repeats these figures.
    #[serde(serialize_with = "as_string")]
    pub seed: u64,
    /// The share of the games that each seat won.
    pub win: Vec<f64>,
    /// The standard error of each of those shares.
    pub win_std_error: Vec<f64>,
    /// The share that ended in a shared win, which counts in equal parts in `win`.
    pub tie: f64,
    /// The share that ended with nobody finished.
    pub draw: f64,
    /// How many games were cut off. They are left out of the means.
    pub unfinished: u64,
    /// The turns of all players together, missed ones included.
    pub turns: Length,
    /// The rolls of all players together.
    pub rolls: Mean,
    /// The questions that are put to them.
    pub questions: Mean,
    /// How long the rolls and the questions take at the table.
    pub minutes: Mean,
    /// How the lead changes hands; `None` for a lone player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drama: Option<Drama>,
    /// The rolls of all games.
    pub total_rolls: u64,
    /// The share of the games that took 0, 1, 2, … turns. Empty if many took over 65,535.
    pub distribution: Vec<f64>,
    /// How often a game meets each snake, ladder, cell rule, effect and card, in a sample of `hit_games` games.
    pub hits: Vec<Hit>,
    /// The size of that sample.
    pub hit_games: u64,
    /// Each option that a `choose` offered in the first `watched_games` games.
    pub choices: Vec<OptionTaken>,
    /// How each counter stood at the end of those.
    pub counters: Vec<CounterEnd>,
    /// How many games those two lists are from. Only [`Game::simulate`](crate::Game::simulate) watches any.
    pub watched_games: u64,
    /// What to bear in mind.
    pub notes: Vec<String>,
}

fn as_string<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// How long a game is. A figure is `None` if it does not exist or was not worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Length {
    /// The average.
    pub mean: Option<f64>,
    /// The standard deviation.
    pub std_dev: Option<f64>,
    /// The standard error of the mean, if it is simulated.
    pub std_error: Option<f64>,
    /// The likeliest length.
    pub mode: Option<u64>,
    /// Half of all games are over by then.
    pub median: Option<u64>,
    /// 90% are.
    pub p90: Option<u64>,
    /// 99% are.
    pub p99: Option<u64>,
    /// The standard error of `std_dev`, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_dev_error: Option<f64>,
    /// The standard error of `median`, if it is simulated and enough games were played to tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub median_error: Option<f64>,
    /// The same for `p90`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p90_error: Option<f64>,
    /// The same for `p99`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub p99_error: Option<f64>,
}

/// An average alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// `None` if it does not exist.
    pub mean: Option<f64>,
    /// Its standard error, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_error: Option<f64>,
}

/// Of the mean of so many numbers, from their sum and the sum of their squares. One number has none.
pub(crate) fn std_error(count: u64, sum: f64, squares: f64) -> Option<f64> {
    let count = count as f64;
    (count > 1.0).then(|| ((squares - sum * sum / count).max(0.0) / (count - 1.0) / count).sqrt())
}

/// How exciting a race is. A player's progress is the sum of their cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Drama {
    /// The mean number of rolls after which one player is ahead of all others, and is not the one who last was.
    pub lead_changes: f64,
    /// Its standard error.
    pub lead_changes_std_error: Option<f64>,
    /// Of the games with one winner, the share in which that player was behind after half the rolls.
    pub comeback: Option<f64>,
    /// Its standard error.
    pub comeback_std_error: Option<f64>,
    /// The size of the sample that these are from.
    pub games: u64,
}

/// How often one option of a `choose` is taken, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct OptionTaken {
    /// The question, with `…` for each placeholder.
    pub question: String,
    /// The option's text in the same way, or its number.
    pub option: String,
    /// The mean number of times in a game, for all players together.
    pub per_game: f64,
    /// Its standard error.
    pub per_game_std_error: Option<f64>,
    /// Its share of the times that the question was put.
    pub share: f64,
    /// Its standard error.
    pub share_std_error: Option<f64>,
    /// The share of those times after which the player won; `None` if nobody took it.
    pub won: Option<f64>,
    /// Its standard error.
    pub won_std_error: Option<f64>,
}

/// A counter at the end of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CounterEnd {
    /// As it is written.
    pub name: String,
    /// The average over games and players.
    pub mean: f64,
    /// Its standard error.
    pub std_error: Option<f64>,
}

/// Fractions in lowest terms, such as `53/6` or `1`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Exact {
    /// The mean turns; `None` if the game may never end.
    pub turns: Option<String>,
    /// The mean rolls; `None` if the game may never end.
    pub rolls: Option<String>,
    /// Each seat's chance of rank 1.
    pub win: Vec<String>,
    /// The chance of a shared win.
    pub tie: String,
    /// The chance of a draw.
    pub draw: String,
    /// The chance that the game never ends.
    pub endless: String,
}

/// How often one thing on the board acts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    /// What it is.
    #[serde(flatten)]
    pub kind: HitKind,
    /// The mean number of times in a game, for all players together.
    pub per_game: f64,
    /// Its standard error, if it is simulated.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub std_error: Option<f64>,
}

/// The things that a [`Hit`] counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum HitKind {
    /// A piece slid `from` one cell `to` another.
    #[non_exhaustive]
    Snake { from: u32, to: u32 },
    /// A piece climbed `from` one cell `to` another.
    #[non_exhaustive]
    Ladder { from: u32, to: u32 },
    /// The rule of a `cell` ran; the cell may have a `label`.
    #[non_exhaustive]
    Cell { cell: u32, label: Option<String> },
    /// The effect with this `name` ran.
    #[non_exhaustive]
    Effect { name: String },
    /// The `card` with this text was drawn; it has this `number` in its `deck`, from 1.
    #[non_exhaustive]
    Card { deck: String, card: String, number: usize },
}
