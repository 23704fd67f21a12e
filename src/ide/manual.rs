//! Finds a keyword's entry in the reference tables of the manual, so that the editor and the manual cannot differ.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::Markup;
use super::clause::{Clause, ClauseKind, is_dice};
use crate::syntax::token::{Token, TokenKind, tokens};

const MANUAL: &str = include_str!("../../docs/language.md");
const TABLES: [&str; 9] =
    ["Text", "Settings", "Statements", "Actions", "Values", "Rolls", "Decks", "Spreadsheets", "Tests"];

/// One row of a table.
struct ManualRow {
    table: &'static str,
    /// The keywords of each code span that shows a form.
    forms: Vec<Vec<&'static str>>,
    columns: Vec<&'static str>,
}

static ENTRIES: LazyLock<Vec<ManualRow>> = LazyLock::new(|| {
    let mut table = None;
    let rows = MANUAL.lines().filter_map(|line| {
        if line.starts_with("## ") || line.starts_with("### ") {
            table = TABLES.into_iter().find(|&name| line.strip_prefix("### ") == Some(name));
        }
        let row = line.strip_prefix("| ")?.strip_suffix(" |").filter(|row| row.starts_with('`'))?;
        let columns: Vec<&str> = row.split(" |").map(str::trim).collect();
        // That table's rows give a word such as `CELLS`, and then its forms.
        let forms = if table == Some("Text") { row } else { columns[0] };
        let forms = forms.split('`').skip(1).step_by(2).map(keywords).collect();
        Some(ManualRow { table: table?, forms, columns })
    });
    rows.collect()
});

/// The manual writes what is to be filled in, such as `CELLS`, in capitals.
fn keywords(form: &str) -> Vec<&str> {
    let words = tokens(form).filter(|token| token.kind == TokenKind::Word).map(|token| token.text);
    words.filter(|word| !word.contains(char::is_uppercase)).collect()
}

/// The tables in which a word is likeliest to be explained, given what comes before it.
fn fitting_tables(word: &str, clause: &Clause) -> &'static [&'static str] {
    let has_no_calculation = clause.begins_with(&["swap", "with", "hold", "cancel", "end", "roll"]);
    let has_a_condition = clause.begins_with(&["forbid", "must"]);
    match (clause.kind, word) {
        (ClauseKind::TestStep, _) => &["Tests"],
        (ClauseKind::MapRow, _) => &[],
        (ClauseKind::Card, _) => &["Decks"],
        (ClauseKind::SheetLine, _) => &["Spreadsheets"],
        (ClauseKind::Statement, _) if clause.begins_with(&["deck"]) || word == "deck" => &["Decks"],
        (ClauseKind::Statement, "move" | "passing" | "if") if has_a_condition => &["Statements"],
        (ClauseKind::Option, "choose") => &["Actions"],
        (_, "doubles" | "any") => &["Rolls"],
        (_, "spinner") if !clause.tokens.is_empty() => &["Text"],
        (ClauseKind::Statement, _) if has_a_condition || clause.begins_with(&["let"]) => &["Values"],
        (ClauseKind::Statement, "max" | "min") => &["Text"],
        (ClauseKind::Statement, "start" | "goal") if !clause.tokens.is_empty() => &["Values"],
        (ClauseKind::Statement, _) => &["Settings", "Statements", "Rolls"],
        (ClauseKind::Action, "steps") => &["Values"],
        (ClauseKind::Action, "quietly" | "turn" | "turns" | "if" | "move") => &["Actions"],
        (ClauseKind::Action, _) if clause.tokens.is_empty() || has_no_calculation => &["Actions"],
        (ClauseKind::Action | ClauseKind::Option, _) => &["Values"],
    }
}

/// The entry for a keyword. `clause` comes before the keyword and `after` follows it.
pub(super) fn entry(word: &str, clause: &Clause, after: &[Token], markup: Markup) -> Option<String> {
    let word = match word.to_ascii_lowercase() {
        word if word == "and" && clause.begins_with(&["dice"]) => "dice".into(),
        word if word.len() > 1 && is_dice(&word) => "d6".into(),
        word => word,
    };
    let word = if word == "if" && clause.kind == ClauseKind::Option { "choose".into() } else { word };
    let tables = fitting_tables(&word, clause);
    let head = clause.tokens.first().map_or(word.clone(), |first| first.text.to_ascii_lowercase());
    let fit = |entry: &ManualRow, form: &Vec<&str>| {
        let shared = clause.tokens.iter().chain(after).filter(|token| token.is_any(form)).count();
        (tables.contains(&entry.table), form[0] == head, form[0] == word, shared)
    };
    let candidates = ENTRIES.iter().filter_map(|entry| {
        let forms = entry.forms.iter().filter(|form| form.contains(&&*word));
        Some((forms.map(|form| fit(entry, form)).max()?, entry))
    });
    let (_, entry) = candidates.min_by_key(|&(fit, _)| Reverse(fit))?;
    let text = match entry.columns[..] {
        [form, default, meaning] if entry.table == "Settings" && !default.is_empty() => {
            format!("{form}\n\n{meaning}\n\nDefault: {default}")
        }
        [form, .., meaning] => format!("{form}\n\n{meaning}"),
        _ => return None,
    };
    Some(markup.manual(&text.replace("\\|", "|")))
}
