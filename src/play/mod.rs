//! Playing: a table of named players, where throws, answers and choices come from, transcripts, saves and `test` blocks.

mod attempt;
mod cards;
mod chance;
mod choice;
mod counter_lines;
mod event;
mod generator;
mod judging;
#[cfg(feature = "api")]
mod landing;
mod question;
mod reason;
mod record;
mod save;
pub(crate) mod snapshot;
mod story;
mod strategy;
mod table;
pub(crate) mod tests_in_file;

pub(crate) use attempt::{Attempt, Need};
pub(crate) use cards::{CardLook, CardsLeft};
use chance::DiceOrCards;
pub use chance::{Chance, Seeded, Throw};
pub use choice::{Choice, OpenOption};
pub use event::{Event, EventKind, Transcript};
pub(crate) use generator::Generator;
#[cfg(feature = "api")]
pub(crate) use landing::Landing;
pub use question::Question;
pub(crate) use question::text_key;
pub(crate) use record::until;
pub(crate) use save::{SavedBonus, SavedGame, SavedQueue};
pub(crate) use story::{Tone, story};
pub use strategy::Strategy;
pub(crate) use strategy::after;
pub use table::{Outcome, Player, Step, Table};
pub(crate) use table::{TurnLimit, check_player_count, players_or_default};
