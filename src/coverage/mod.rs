//! Which of a file's rules its tests have run, and tests for the others.

mod rules;
mod suggest;
mod writing;

pub(crate) use rules::{Rule, Untested};
pub(crate) use suggest::{Suggestions, WhyUntested, suggest};
