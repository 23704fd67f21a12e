//! What people at the table type.

use std::collections::HashSet;
use std::path::PathBuf;

use super::lists::{parse_answer, parse_faces, parse_pick};
use crate::Pick;
use crate::ir::name_key;
use crate::play::{Choice, Need};

pub(super) const COMMANDS: [&str; 7] = ["hint", "undo", "save", "board", "rules", "help", "quit"];

pub(super) enum Typed {
    /// snl throws the dice.
    Roll,
    /// What real dice showed.
    Faces(Vec<u32>),
    Answer(bool),
    /// An option that is open.
    Choice(i64),
    Hint,
    Undo,
    Save(Option<PathBuf>),
    Board,
    Rules,
    Help,
    Quit,
}

impl Typed {
    /// An option's whole text wins over a command, and a command's whole word over the beginning of an option.
    pub fn parse(line: &str, need: &Need) -> Option<Typed> {
        let command = || Typed::without_options(line.strip_prefix('/').filter(|rest| !rest.is_empty()).unwrap_or(line));
        let Need::Choice(choice) = need else { return command() };
        let picked = match parse_pick(line) {
            Pick::Text(text) if text.is_empty() => None,
            Pick::Number(number) if reads_as_numbers(choice) => choice.find(&Pick::Text(number.to_string())),
            pick @ Pick::Text(_) if Typed::command_hidden_by(line).is_none() => {
                choice.find(&pick).or_else(|| only_one_beginning(choice, line))
            }
            pick => choice.find(&pick),
        };
        picked.map(|index| Typed::Choice(choice.options[index].choice)).or_else(command)
    }

    /// The command that an option of this text takes the place of.
    pub fn command_hidden_by(text: &str) -> Option<&'static str> {
        COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(text.trim()))
    }

    fn without_options(line: &str) -> Option<Typed> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("" | "roll", "") => Typed::Roll,
            ("undo" | "u", "") => Typed::Undo,
            ("save", "") => Typed::Save(None),
            ("save", file) => Typed::Save(Some(file.trim_matches(['"', '\'']).into())),
            ("hint", "") => Typed::Hint,
            ("board", "") => Typed::Board,
            ("rules", "") => Typed::Rules,
            ("help" | "h" | "?", "") => Typed::Help,
            ("quit" | "q" | "exit", "") => Typed::Quit,
            _ => parse_answer(line).map(Typed::Answer).or_else(|| parse_faces(line).ok().map(Typed::Faces))?,
        })
    }
}

/// Whether each option shows a number of its own. A person who types one then means that, not a place in the list.
pub(super) fn reads_as_numbers(choice: &Choice) -> bool {
    let numbers: HashSet<i64> = choice.options.iter().filter_map(|option| option.text.parse().ok()).collect();
    numbers.len() == choice.options.len()
}

fn only_one_beginning(choice: &Choice, typed: &str) -> Option<usize> {
    let typed = name_key(typed);
    let mut begun =
        (0..choice.options.len()).filter(|&index| name_key(&choice.options[index].text).starts_with(&typed));
    begun.next().filter(|_| begun.next().is_none() && !choice.is_of_a_number)
}
