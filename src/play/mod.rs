//! Playing: a table of named players, where throws, answers and choices come from, transcripts, saves and `test` blocks.

mod attempt;
mod chance;
mod choice;
mod event;
mod generator;
mod record;
mod save;
#[cfg(feature = "cli")]
mod story;
mod strategy;
mod table;
pub(crate) mod tests_in_file;

pub(crate) use attempt::{Attempt, Need};
pub use chance::{Chance, Question, Seeded, Throw};
pub use choice::{Choice, OpenOption};
pub use event::{Event, EventKind, Transcript};
pub(crate) use generator::Generator;
#[cfg(feature = "cli")]
pub(crate) use record::until;
pub(crate) use save::SavedGame;
#[cfg(feature = "cli")]
pub(crate) use story::{Tone, story};
pub use strategy::Strategy;
#[cfg(feature = "cli")]
pub(crate) use strategy::after;
pub use table::{Outcome, Player, Step, Table};
pub(crate) use table::{TurnLimit, check_player_count};
