//! What people at the table type.

use std::collections::HashSet;
use std::path::PathBuf;

use super::cards;
use super::lists::{parse_faces, parse_pick};
use crate::Pick;
use crate::ir::{Rules, name_key};
use crate::play::{CardsLeft, Choice, Need, Question};

pub(super) const COMMANDS: [&str; 8] = ["hint", "undo", "save", "board", "cards", "rules", "help", "quit"];

pub(super) enum Input {
    /// snl throws the dice, or draws the card.
    Roll,
    /// What real dice showed, or the place of a real card.
    Faces(Vec<u32>),
    Answer(bool),
    /// An option that is open.
    Choice(i64),
    Hint,
    Undo,
    Save(Option<PathBuf>),
    Board,
    Cards,
    Rules,
    Help,
    Quit,
}

impl Input {
    /// The whole text of an option, a card or a right answer wins over a command, and a command's whole word over
    /// the beginning of such a text.
    pub fn parse(line: &str, need: &Need, rules: &Rules) -> Option<Input> {
        let is_an_answer = matches!(need, Need::Answer(question) if question.lists(line));
        let slashed = line.strip_prefix('/').filter(|rest| !rest.is_empty() && !is_an_answer);
        if let Some(command) = slashed.and_then(Input::command) {
            return Some(command);
        }
        match need {
            Need::Throw(..) => Input::command(line).or_else(|| parse_faces(line).ok().map(Input::Faces)),
            Need::Card(_, left) => Input::card(line, left, rules),
            Need::Answer(question) => Input::answer(line, question),
            Need::Choice(choice) => Input::option(line, choice).or_else(|| Input::command(line)),
        }
    }

    fn card(line: &str, left: &CardsLeft, rules: &Rules) -> Option<Input> {
        let by_text =
            cards::meant(rules, left, line).filter(|_| !line.is_empty()).map(|place| Input::Faces(vec![place]));
        match line.parse() {
            Ok(place) if !cards::show_numbers(rules, left) => Some(Input::Faces(vec![place])),
            _ if Input::command_hidden_by(line).is_some() && !cards::has_text(rules, left, line) => {
                Input::command(line)
            }
            _ => by_text.or_else(|| Input::command(line)),
        }
    }

    /// Where anything may be an answer, only a command's whole word is one: `u` is not `undo`.
    fn answer(line: &str, question: &Question) -> Option<Input> {
        match Input::command_hidden_by(line) {
            Some(command) if !question.lists(line) => Input::command(command),
            _ => question.judge(line).map(Input::Answer).or_else(|| Input::command(line)),
        }
    }

    fn option(line: &str, choice: &Choice) -> Option<Input> {
        let picked = match parse_pick(line) {
            Pick::Text(text) if text.is_empty() => None,
            Pick::Number(number) if reads_as_numbers(choice) => choice.find(&Pick::Text(number.to_string())),
            pick @ Pick::Text(_) if Input::command_hidden_by(line).is_none() => {
                choice.find(&pick).or_else(|| only_one_beginning(choice, line))
            }
            pick => choice.find(&pick),
        };
        picked.map(|index| Input::Choice(choice.options[index].choice))
    }

    /// The command that an option of this text takes the place of.
    pub fn command_hidden_by(text: &str) -> Option<&'static str> {
        COMMANDS.into_iter().find(|command| command.eq_ignore_ascii_case(text.trim()))
    }

    fn command(line: &str) -> Option<Input> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("" | "roll" | "draw", "") => Input::Roll,
            ("undo" | "u", "") => Input::Undo,
            ("save", "") => Input::Save(None),
            ("save", file) => Input::Save(Some(file.trim_matches(['"', '\'']).into())),
            ("hint", "") => Input::Hint,
            ("board", "") => Input::Board,
            ("cards", "") => Input::Cards,
            ("rules", "") => Input::Rules,
            ("help" | "h" | "?", "") => Input::Help,
            ("quit" | "q" | "exit", "") => Input::Quit,
            _ => return None,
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
