//! How choices are made: the built-in skills, best play, and the computer at a table.
//!
//! A roll is a tree of throws and choices. Every skill but `random` gives each leaf a score, and takes the option whose
//! mean score is highest. `greedy` scores the mover's lead, `best` the solved value of the state, and `strong` the result
//! of a search. So no table of moves is stored.

mod best;
mod chooser;
mod computer;
mod policy;
mod skill;

pub(crate) use best::{BestPlay, GameGraph, Length, SeatedState, Values, is_as_good, plain_value};
pub(crate) use chooser::{Chooser, EQUAL_LEADS, Preference, lead};
pub use computer::{Advice, Computer};
pub(crate) use computer::{Preparation, Thinker, WorkLimits};
pub(crate) use policy::Policy;
pub use skill::Skill;
pub(crate) use skill::{MOST_SOLVED_PLAYERS, check_solvable};
