//! What people at the table type.

use std::path::PathBuf;

use super::lists::{parse_answer, parse_faces};

pub(super) const COMMANDS: [&str; 6] = ["undo", "save", "board", "rules", "help", "quit"];

pub(super) enum Typed {
    /// snl throws the dice.
    Roll,
    /// What real dice showed.
    Faces(Vec<u32>),
    Answer(bool),
    Undo,
    Save(Option<PathBuf>),
    Board,
    Rules,
    Help,
    Quit,
}

impl Typed {
    pub fn parse(line: &str) -> Option<Typed> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Some(match (word.to_lowercase().as_str(), rest.trim()) {
            ("" | "roll", "") => Typed::Roll,
            ("undo" | "u", "") => Typed::Undo,
            ("save", "") => Typed::Save(None),
            ("save", file) => Typed::Save(Some(file.trim_matches(['"', '\'']).into())),
            ("board", "") => Typed::Board,
            ("rules", "") => Typed::Rules,
            ("help" | "h" | "?", "") => Typed::Help,
            ("quit" | "q" | "exit", "") => Typed::Quit,
            _ => parse_answer(line).map(Typed::Answer).or_else(|| parse_faces(line).ok().map(Typed::Faces))?,
        })
    }
}
