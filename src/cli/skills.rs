//! `--strategy`, and how it is put into words.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use super::Failure;
use crate::diagnostic::join;
use crate::{Error, Skill};

#[derive(clap::Args)]
pub(super) struct StrategyFlag {
    /// How choices are made: one strategy for all, or one for each seat with commas between
    #[arg(long = "strategy", value_name = "NAME", value_delimiter = ',', ignore_case = true, value_parser = SkillParser)]
    pub named: Vec<Skill>,
}

/// Takes a name with spaces round it too.
#[derive(Clone)]
struct SkillParser;

fn names() -> impl Iterator<Item = PossibleValue> {
    Skill::ALL.into_iter().map(|skill| PossibleValue::new(skill.name()))
}

impl TypedValueParser for SkillParser {
    type Value = Skill;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        name: &std::ffi::OsStr,
    ) -> Result<Skill, clap::Error> {
        let parser = PossibleValuesParser::new(names()).try_map(|name| name.parse());
        parser.parse_ref(command, flag, name.to_string_lossy().trim().as_ref())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        Some(Box::new(names()))
    }
}

/// For a command that can play `strong`, and so meets a limit only if `best` was asked for.
pub(super) fn or_strong(error: Error) -> Failure {
    Failure::with_advice(error, "use `--strategy strong`, which plays any game")
}

/// A line that says how each seat chooses; nothing for a game without choices.
pub(super) fn in_words(skills: &[Skill]) -> String {
    let meaning = |skill| match skill {
        Skill::Random => "at random",
        Skill::Greedy => "for the largest lead after each roll",
        Skill::Best => "as well as can be",
        Skill::Strong => "as well as snl quickly can",
    };
    match skills {
        [] => String::new(),
        &[first, ..] if skills.iter().all(|&skill| skill == first) => {
            format!("Strategy: {first}. Choices are made {}.\n", meaning(first))
        }
        _ => {
            let seats = (1..).zip(skills).map(|(seat, skill)| format!("{skill} in seat {seat}"));
            format!("Strategies: {}.\n", join(seats, "and"))
        }
    }
}
