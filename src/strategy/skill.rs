//! The built-in strategies by name, and who plays which.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::{count, join, quoted};
use crate::error::Error;
use crate::ir::{Rules, Trait};

/// A built-in way to make choices. It displays and parses as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Skill {
    /// Each open option has the same chance.
    Random,
    /// Goes for the largest lead at the end of this roll, and takes the first of equal options.
    Greedy,
    /// Solves the game, for one player or two.
    Best,
    /// `Best` where that is quick to find, and else a bounded search. It plays any game.
    Strong,
}

impl Skill {
    pub(crate) const ALL: [Skill; 4] = [Skill::Random, Skill::Greedy, Skill::Best, Skill::Strong];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Skill::Random => "random",
            Skill::Greedy => "greedy",
            Skill::Best => "best",
            Skill::Strong => "strong",
        }
    }

    /// One for each seat, from a list of one for all or one for each.
    pub(crate) fn for_each_seat(named: &[Skill], players: usize) -> Result<Vec<Skill>, Error> {
        match named {
            &[all] => Ok(vec![all; players]),
            each if each.len() == players => Ok(each.into()),
            _ => Err(Error::Usage(format!(
                "{} strategies were named for {}; name one for all, or one for each seat",
                named.len(),
                count(players, "player")
            ))),
        }
    }

    /// As [`Skill::for_each_seat`], with a default; but none if the game has no choices.
    pub(crate) fn seated(rules: &Rules, named: &[Skill], default: Skill, players: usize) -> Result<Vec<Skill>, Error> {
        let skills = if named.is_empty() { vec![default; players] } else { Skill::for_each_seat(named, players)? };
        Ok(if rules.traits.has(Trait::Chooses) { skills } else { vec![] })
    }
}

/// `best` is defined for this many at most.
pub(crate) const MOST_SOLVED_PLAYERS: usize = 2;

pub(crate) fn check_solvable(players: usize) -> Result<(), Error> {
    if players <= MOST_SOLVED_PLAYERS {
        return Ok(());
    }
    Err(Error::Usage(format!("best play is defined for one player or two, not for {players}")))
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Skill {
    type Err = Error;

    fn from_str(name: &str) -> Result<Skill, Error> {
        Skill::ALL.into_iter().find(|skill| skill.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let names = join(Skill::ALL.map(|skill| skill.to_string()), "and");
            Error::Usage(format!("{} is not a strategy; there are {names}", quoted(name.trim())))
        })
    }
}
