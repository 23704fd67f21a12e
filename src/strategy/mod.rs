//! How choices are made: the built-in skills, best play, and the computer at a table.
//!
//! A roll is a tree of throws and choices. Every skill but `random` gives each leaf a score, and takes the option whose
//! mean score is highest. `greedy` scores the mover's lead, `best` the solved value of the state, and `strong` the result
//! of a search. So no table of moves is stored.

mod best;
mod computer;
mod policy;
mod skill;
mod steering;

pub(crate) use best::BestPlay;
#[cfg(feature = "cli")]
pub(crate) use best::{Aspect, Values, is_as_good, plain_value};
pub use computer::{Advice, Computer};
pub(crate) use computer::{Patience, Preparation, Thinker};
pub(crate) use policy::Policy;
pub use skill::Skill;
pub(crate) use skill::{MOST_SOLVED_PLAYERS, check_solvable};
#[cfg(feature = "cli")]
pub(crate) use steering::Manner;
pub(crate) use steering::Steering;
