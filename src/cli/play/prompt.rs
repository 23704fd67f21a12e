//! Asks people at the table for a line.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use super::TranscriptFormat;
use super::typed::{COMMANDS, Typed, reads_as_numbers};
use crate::cli::Result;
use crate::cli::output::{self, BOLD, DIM};
use crate::diagnostic::{closest, join, quoted};
use crate::error::Error;
use crate::play::{Choice, Need, Question, parse_verdict};
use crate::render::spaced;
use crate::source::{one_line, printable};

const MAX_LINE_BYTES: u64 = 4096;

/// Lists the options of a choice, and waits for a line.
pub(super) fn ask(need: &Need, has_thrown: bool, format: TranscriptFormat) -> Result<Option<String>> {
    let prompt = match need {
        Need::Throw(player, dice) if dice.is_a_spinner() => format!("{player}, spin the {dice}"),
        Need::Throw(player, dice) if has_thrown => format!("{player}, now throw {dice}"),
        Need::Throw(player, dice) => format!("{player}, roll {dice}"),
        Need::Card(player, left) => format!("{player}, draw from the {} deck", spaced(&left.deck)),
        Need::Answer(Question { player, text, right_answers, .. }) => {
            format!("{player}: {text} ({})", if right_answers.is_empty() { "yes or no" } else { "type the answer" })
        }
        Need::Choice(choice) if choice.picks_piece => {
            format!("{}: {} ({})", choice.player, choice.question, choice.cells_in_words())
        }
        Need::Choice(choice) if choice.is_of_a_number => {
            format!("{}: {} ({})", choice.player, choice.question, choice.in_words())
        }
        Need::Choice(choice) if reads_as_numbers(choice) => {
            format!(
                "{}: {} ({})",
                choice.player,
                choice.question,
                join(choice.options.iter().map(|option| &option.text), "or")
            )
        }
        Need::Choice(choice) => {
            show(menu(choice), format)?;
            format!("{}: {}", choice.player, choice.question)
        }
    };
    prompt_for_line(&one_line(&prompt), format)
}

fn menu(choice: &Choice) -> String {
    let lines = choice.options.iter().map(|option| {
        let hidden = Typed::command_hidden_by(&option.text);
        let hidden = hidden.map_or(String::new(), |command| format!("  {DIM}(the command is /{command}){DIM:#}"));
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
pub(super) fn may_replace(path: &Path, format: TranscriptFormat) -> Result<bool> {
    let question = format!("{} holds an unfinished game. Replace it? (yes or no)", path.display());
    Ok(prompt_for_line(&question, format)?.is_some_and(|line| parse_verdict(&line) == Some(true)))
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
pub(super) fn advice(line: &str, need: &Need) -> String {
    let first_word = line.trim_start_matches('/').split_whitespace().next().unwrap_or_default();
    if let Need::Choice(choice) = need
        && !reads_as_numbers(choice)
        && let Some(text) = closest(line, choice.options.iter().map(|option| &*option.text))
    {
        return format!("{} is not an option; did you mean {}?", quoted(line), quoted(text));
    }
    if let Some(command) = closest(first_word, COMMANDS) {
        return format!("{} is not a command; did you mean `{command}`?", quoted(line));
    }
    match need {
        Need::Card(..) => {
            "Press Enter to draw, or type what your own card says; `cards` lists those that are left.".into()
        }
        Need::Answer(question) if !question.right_answers.is_empty() => {
            "Type the answer; or `yes` or `no`, if somebody has judged it; or `help`.".into()
        }
        Need::Choice(choice) if choice.is_of_a_number => format!("Type {}, or `help`.", choice.in_words()),
        Need::Choice(choice) if reads_as_numbers(choice) => "Type one of those numbers, or `help`.".into(),
        Need::Choice(_) => "Type an option's number or its text, or `help`.".into(),
        Need::Answer(_) => "Type yes or no, or `help`.".into(),
        Need::Throw(_, dice) => {
            let example = dice.dice.iter().zip(2..).map(|(die, side)| die.face(side % die.sides()).to_string());
            let example = example.collect::<Vec<_>>().join(" ");
            let dice = if dice.dice.len() == 1 { "your die shows" } else { "each die shows" };
            format!("Press Enter to roll, or type what {dice}, as in `{example}`, or `help`.")
        }
    }
}
