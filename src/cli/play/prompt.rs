//! Asks people at the table for a line.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::TranscriptFormat;
use super::input::{COMMANDS, Input, reads_as_numbers};
use crate::cli::Result;
use crate::cli::output::{self, BOLD, DIM};
use crate::diagnostic::{closest, quoted};
use crate::error::Error;
use crate::ir::{Die, Rules};
use crate::language::{Language, say};
use crate::play::{Choice, Need, Question};
use crate::source::{one_line, printable};

const MAX_LINE_BYTES: u64 = 4096;

/// Lists the options of a choice or a question, and waits for a line.
pub(super) fn ask(need: &Need, has_thrown: bool, format: TranscriptFormat, rules: &Rules) -> Result<Option<String>> {
    let language = rules.settings.language;
    let put = |choice: &Choice, open: String| format!("{}: {} ({open})", choice.player, choice.question);
    let prompt = match need {
        Need::Throw(player, dice) if let [Die::Spinner(low, high)] = dice.dice[..] => {
            say!(language, "prompt-spin", player, low, high)
        }
        Need::Throw(player, dice) => {
            say!(language, if has_thrown { "prompt-throw" } else { "prompt-roll" }, player, dice)
        }
        Need::Card(player, left) => say!(language, "prompt-draw", player, deck = rules.deck(left.id).shown_name()),
        Need::Answer(question) => {
            let (card, prompt) = card_and_prompt(question);
            show(card, format)?;
            prompt
        }
        Need::Choice(choice) if let Some(open) = open_numbers(choice, language) => put(choice, open),
        Need::Choice(choice) if reads_as_numbers(choice) => {
            put(choice, language.any_of(choice.options.iter().map(|option| &option.text)))
        }
        Need::Choice(choice) => {
            show(menu(choice, language), format)?;
            format!("{}: {}", choice.player, choice.question)
        }
    };
    prompt_for_line(&one_line(&prompt), format)
}

/// A question of one line is all in the prompt. Any other is shown above it, as on its card.
fn card_and_prompt(question: &Question) -> (String, String) {
    let Question { player, text, right_answers, options, look, language, .. } = question;
    let how = match (right_answers.is_empty(), options.is_empty()) {
        (true, _) => "prompt-yes-or-no",
        (false, true) => "prompt-type-answer",
        (false, false) => "prompt-type-option",
    };
    let (asked, how) = (format!("{}: {}", one_line(player), look.before(text)), say!(language, how));
    if options.is_empty() && look.picture.is_none() && !text.contains('\n') {
        return (String::new(), format!("{asked} ({how})"));
    }
    let mut card = format!("{BOLD}{}{BOLD:#}\n", indented(&asked, 2));
    card.extend(look.picture.map(|_| format!("  {DIM}({}){DIM:#}\n", say!(language, "prompt-see-picture"))));
    for (letter, option) in ('A'..).zip(options) {
        let hidden = if right_answers.is_empty() { String::new() } else { hidden_command(option, *language) };
        card += &format!("  {BOLD}{letter}{BOLD:#}  {}{hidden}\n", indented(option, 5));
    }
    (card, format!("{player} ({how})"))
}

/// Its later lines are indented, so that none can pass for one of snl's own.
fn indented(text: &str, columns: usize) -> String {
    let lines: Vec<_> = text.lines().map(|line| printable(&one_line(line)).into_owned()).collect();
    lines.join(&format!("\n{:columns$}", ""))
}

/// A remark for an option that has the name of a command.
fn hidden_command(option: &str, language: Language) -> String {
    let remark = Input::command_hidden_by(option).map(|command| say!(language, "prompt-command-is", command));
    remark.map_or(String::new(), |remark| format!("  {DIM}({remark}){DIM:#}"))
}

/// What can be typed, if the choice is of a piece or of a number.
fn open_numbers(choice: &Choice, language: Language) -> Option<String> {
    let numbers = choice.options.iter().map(|option| option.choice);
    let (first, last) = (numbers.clone().min()?, numbers.max()?);
    match choice.is_of_a_cell() {
        true => Some(choice.cells_in_words(language)),
        false => choice.is_of_a_number.then(|| say!(language, "prompt-number", first, last)),
    }
}

fn menu(choice: &Choice, language: Language) -> String {
    let lines = choice.options.iter().map(|option| {
        let hidden = hidden_command(&option.text, language);
        format!("  {BOLD}{}{BOLD:#}  {}{hidden}\n", option.choice, printable(&one_line(&option.text)))
    });
    lines.collect()
}

/// For people. It keeps out of the way of JSON.
pub(super) fn show(text: impl Display, format: TranscriptFormat) -> Result {
    if format == TranscriptFormat::Json {
        output::to_stderr(text);
        return Ok(());
    }
    Ok(output::send(output::stdout(), text)?)
}

/// A line without its ends; `None` at the end of the input.
fn prompt_for_line(prompt: &str, format: TranscriptFormat) -> Result<Option<String>> {
    show(format_args!("{BOLD}{} >{BOLD:#} ", printable(prompt)), format)?;
    let line = read_line().map_err(|error| Error::Read("standard input".into(), error))?;
    // Only a terminal echoes the line's end.
    if line.is_none() || !io::stdin().is_terminal() {
        show("\n", format)?;
    }
    Ok(line)
}

/// Anything but a yes keeps the file.
pub(super) fn may_replace(path: &Path, format: TranscriptFormat, language: Language) -> Result<bool> {
    let question =
        format!("{} ({})", say!(language, "prompt-replace", file = path.display()), say!(language, "prompt-yes-or-no"));
    Ok(prompt_for_line(&question, format)?.is_some_and(|line| language.verdict(&line) == Some(true)))
}

fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (io::stdin().lock(), vec![]);
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)?;
    if length as u64 == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some("…".into()));
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(&line).trim().into()))
}

/// What to type instead of a line that was not understood.
pub(super) fn advice(line: &str, need: &Need, language: Language) -> String {
    let first_word = line.trim_start_matches('/').split_whitespace().next().unwrap_or_default();
    if let Need::Choice(choice) = need
        && !reads_as_numbers(choice)
        && let Some(text) = closest(line, choice.options.iter().map(|option| &*option.text))
    {
        return say!(language, "advice-not-an-option", typed = quoted(line), meant = quoted(text));
    }
    if let Some(command) = closest(first_word, COMMANDS) {
        return say!(language, "advice-not-a-command", typed = quoted(line), meant = command);
    }
    match need {
        Need::Card(..) => say!(language, "advice-card"),
        Need::Answer(question) if !question.right_answers.is_empty() => {
            say!(language, "advice-answer", yes = say!(language, "yes"), no = say!(language, "no"))
        }
        Need::Choice(choice) if let Some(number) = open_numbers(choice, language) => {
            say!(language, "advice-number", number)
        }
        Need::Choice(choice) if reads_as_numbers(choice) => say!(language, "advice-numbers"),
        Need::Choice(_) => say!(language, "advice-option"),
        Need::Answer(_) => say!(language, "advice-verdict"),
        Need::Throw(_, dice) => {
            let example = dice.dice.iter().zip(2..).map(|(die, side)| die.face(side % die.sides()).to_string());
            say!(language, "advice-roll", count = dice.dice.len(), example = example.collect::<Vec<_>>().join(" "))
        }
    }
}

/// What can be typed.
pub(super) fn help(rules: &Rules) -> String {
    let (has_decks, has_pieces, language) =
        (!rules.decks.is_empty(), rules.settings.pieces > 1, rules.settings.language);
    let lines = [
        (!has_decks, "Enter", "help-roll"),
        (has_decks, "Enter", "help-roll-or-draw"),
        (true, &say!(language, "help-faces-example"), "help-faces"),
        (has_decks, &say!(language, "help-card-example"), "help-card"),
        (true, &format!("{}, {}", say!(language, "yes"), say!(language, "no")), "help-answer"),
        (true, &format!("/{}, /{}", say!(language, "yes"), say!(language, "no")), "help-verdict"),
        (true, &say!(language, "help-choice-example"), "help-choice"),
        (has_pieces, "12", "help-piece"),
        (true, "hint", "help-hint"),
        (true, "undo", "help-undo"),
        (true, "save [FILE]", "help-save"),
        (true, "board", "help-board"),
        (has_decks, "cards", "help-cards"),
        (true, "rules", "help-rules"),
        (true, "quit", "help-quit"),
    ];
    let line = |&(_, typed, id): &(bool, &str, &str)| {
        let gap = " ".repeat(12_usize.saturating_sub(typed.width()));
        format!("  {typed}{gap} {}\n", say!(language, id, command = "snl resume FILE --interactive"))
    };
    lines.iter().filter(|line| line.0).map(line).collect()
}
