//! Length and fairness for people to read, shared by the commands that measure.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::margins::{self, margin, percent};
use super::output::{self, BOLD, DIM, FiguresFormat};
use super::progress::Progress;
use super::{Failure, Result, replay, skills};
use crate::diagnostic::{count, join, thousands};
use crate::game::front_ends::{Estimate, Pace, under_greedy};
use crate::ir::Finish;
use crate::render::{self, Curve};
use crate::source::{abridged, one_line, printable};
use crate::{Game, Hit, HitKind, MeasureOptions, Measures, Skill};

/// Of a table with its bars.
pub(super) const WIDTH: usize = 80;
const MOST_BARS: usize = 16;
const BAR_WIDTH: f64 = 40.0;
const MOST_HITS: usize = 40;
const MOST_SEATS: usize = 8;

/// How figures are shown.
#[derive(clap::Args)]
pub(super) struct FigureFlags {
    #[command(flatten)]
    pub pace: PaceFlag,
    /// Draw the figures as a chart
    #[arg(long, value_name = "FILE.svg", value_parser = svg_path)]
    plot: Option<PathBuf>,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    pub format: FiguresFormat,
}

#[derive(clap::Args, Clone, Copy)]
pub(super) struct PaceFlag {
    /// The time that one roll takes at the table
    #[arg(long, value_name = "SECONDS", default_value_t = Pace::default().roll, value_parser = roll_time)]
    pace: f64,
    /// The time that each question adds
    #[arg(long, value_name = "SECONDS", default_value_t = Pace::default().question, value_parser = question_time)]
    question_time: f64,
}

fn roll_time(text: &str) -> std::result::Result<f64, String> {
    seconds(text, |roll| Pace { roll, ..Pace::default() })
}

fn question_time(text: &str) -> std::result::Result<f64, String> {
    seconds(text, |question| Pace { question, ..Pace::default() })
}

fn seconds(text: &str, pace: fn(f64) -> Pace) -> std::result::Result<f64, String> {
    let seconds = text.parse().map_err(|_| "give a number of seconds, such as 10 or 7.5")?;
    pace(seconds).checked().map(|_| seconds).map_err(|error| error.to_string())
}

impl PaceFlag {
    pub fn pace(self) -> Pace {
        Pace { roll: self.pace, question: self.question_time }
    }

    /// `10 seconds a roll`, and what a question takes if any of the games has one.
    pub fn in_words<'a>(self, games: impl IntoIterator<Item = &'a Measures>) -> String {
        let asks = games.into_iter().any(|game| game.questions.mean > Some(0.0));
        let questions = if asks { format!(" and {} a question", self.question_time) } else { String::new() };
        format!("{} second{} a roll{questions}", self.pace, if self.pace == 1.0 { "" } else { "s" })
    }

    /// The minutes of a game, if it has a mean, and those of the same game under `greedy`.
    pub fn sentences(self, game: &Measures, greedy: Option<&Measures>) -> String {
        let own = game.mean(&game.minutes).map(margins::minutes);
        let own = own.map(|minutes| format!("That is {minutes} minutes, at {}.\n", self.in_words([game])));
        let greedy = greedy.map(|greedy| match greedy.time() {
            Some(time) => format!("Beginners, who play `greedy`, take {} minutes.\n", margins::minutes(time)),
            None => "Beginners, who play `greedy`, may never finish.\n".into(),
        });
        own.into_iter().chain(greedy).collect()
    }
}

/// The game under `greedy`, if it has choices and was not measured so.
pub(super) fn greedy(game: &Game, players: usize, options: &MeasureOptions) -> Result<Option<Measures>> {
    Ok(under_greedy([game], players, options, &Progress::new())?.remove(0))
}

fn svg_path(path: &str) -> std::result::Result<PathBuf, &'static str> {
    path.to_lowercase().ends_with(".svg").then(|| path.into()).ok_or("a plot is an SVG file, so its name ends in .svg")
}

impl FigureFlags {
    pub fn has_a_plot(&self) -> bool {
        self.plot.is_some()
    }

    pub fn plot(&self, svg: &dyn Fn() -> String) -> Result {
        self.plot.as_ref().map_or(Ok(()), |path| output::write_file(path, svg().as_bytes()))
    }

    /// Draws the distribution of the length of each named game.
    pub fn plot_lengths(&self, title: &str, games: Vec<(String, Measures)>) -> Result {
        let curve = |(name, game): (_, Measures)| Curve { name, chances: game.distribution, games: game.games };
        let mut curves: Vec<Curve> = games.into_iter().map(curve).collect();
        curves.retain(|curve| !curve.chances.is_empty());
        if let Some(path) = self.plot.as_ref().filter(|_| curves.is_empty()) {
            let path = path.display();
            return Err(Failure::fault(format!("there is no distribution to draw, so {path} was not written")));
        }
        self.plot(&|| render::plot(title, &curves))
    }
}

pub(super) fn note_why_endless(subject: &str, game: &Game, players: usize) {
    let why = replay::why_endless(game, players, &Progress::new());
    let by_choice = || game.has_choices().then(|| "the strategy keeps it going, by choice".into());
    why.or_else(by_choice).into_iter().for_each(|why| output::note(format_args!("{subject} may never end; {why}")));
}

pub(super) fn title(game: &Game, players: usize) -> String {
    format!("{}, {}", printable(&one_line(game.title())), count(players, "player"))
}

/// The title in bold, and how each seat chooses.
pub(super) fn heading(title: &str, strategy: &[Skill]) -> String {
    format!("{BOLD}{title}{BOLD:#}\n{}", skills::in_words(strategy))
}

/// The line that ends a list which was cut short, if it was.
pub(super) fn unlisted(all: usize, most_shown: usize) -> Option<String> {
    (all > most_shown)
        .then(|| format!("{DIM}and {} more, which `--format json` lists{DIM:#}\n", thousands(all - most_shown)))
}

/// A table whose first column is flush left, and the others flush right.
pub(super) fn aligned(rows: &[Vec<String>], indent: &str) -> String {
    let width_of = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width_of).collect();
    let line = |row: &Vec<String>| {
        let padding = |column: usize| " ".repeat(widths[column] - row[column].width());
        let values: String = (1..row.len()).map(|column| format!("   {}{}", padding(column), row[column])).collect();
        format!("{indent}{}{}{values}", row[0], padding(0)).trim_end().to_string() + "\n"
    };
    rows.iter().map(line).collect()
}

/// As [`aligned`], with a bar after each row but the heading. `bar` is given the index from the first of those rows,
/// and the columns that are left.
pub(super) fn with_bars(rows: &[Vec<String>], bar: &dyn Fn(usize, usize) -> String) -> String {
    let table = aligned(rows, "");
    let room = WIDTH.saturating_sub(2 + table.lines().map(str::width).max().unwrap_or(0));
    let bars = std::iter::once(String::new()).chain((0..rows.len() - 1).map(|index| bar(index, room)));
    table.lines().zip(bars).map(|(line, bar)| format!("{line}  {bar}").trim_end().to_string() + "\n").collect()
}

/// The sentences that `analyze` and `simulate` share. `minutes` are those on how long it takes at the table.
pub(super) fn length_and_fairness(game: &Game, measures: &Measures, minutes: &str) -> String {
    mean_length(measures) + minutes + &spread(measures) + &fairness(measures) + cure(game, measures)
}

fn mean_length(game: &Measures) -> String {
    let Some(turns) = game.mean_turns() else { return String::new() };
    let players = game.win.len();
    let each = (players > 1 && turns.value < 1e12).then(|| match turns.times(1.0 / players as f64) {
        each if game.simulated => format!(", {} for each player", margins::number(each, 1)),
        each => format!(", about {} for each player", margins::number(each, 0)),
    });
    let rolls = game.mean(&game.rolls).filter(|rolls| (rolls.value - turns.value).abs() > 0.005);
    let rolls = rolls.map(|rolls| format!(", and {} rolls", margins::number(rolls, 2)));
    let questions = game.mean(&game.questions).filter(|questions| questions.value > 0.0);
    let questions = questions.map(|questions| format!("It puts {} questions.\n", margins::number(questions, 2)));
    let [each, rolls, questions] = [each, rolls, questions].map(Option::unwrap_or_default);
    format!("A game takes {} turns on average{each}{rolls}.\n{questions}", margins::number(turns, 2))
}

fn spread(game: &Measures) -> String {
    let [median, p90, p99] = game.quantiles();
    let within = |turns: Estimate| thousands(turns.value as u64) + &margin(turns, 0);
    let unit = |turns: Estimate| if turns.value == 1.0 && !game.simulated { "turn" } else { "turns" };
    let shares = [
        median.map(|turns| format!("Half of all games end within {} {}", within(turns), unit(turns))),
        p90.filter(|_| median.is_some()).map(|turns| format!("90% within {}", within(turns))),
        p99.filter(|_| median.is_some()).map(|turns| format!("99% within {}", within(turns))),
    ];
    // The commonest length in a sample is mostly chance, and has no standard error.
    let mode = game.turns.mode.filter(|_| !game.simulated);
    let mode = mode.map(|mode| format!("The likeliest length is {}", count(mode, "turn")));
    let spread = game.std_dev().map(|spread| {
        format!("{} standard deviation is {}", if mode.is_some() { "the" } else { "The" }, margins::number(spread, 2))
    });
    let sentences =
        [join(shares.iter().flatten(), "and"), mode.into_iter().chain(spread).collect::<Vec<_>>().join("; ")];
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).map(|sentence| sentence + ".\n").collect()
}

fn fairness(game: &Measures) -> String {
    let share = |chance: f64| (chance > 0.0).then(|| percent(game.share(chance)));
    let draws = share(game.draw).map(|draws| format!("{draws} of games end in a draw.\n")).unwrap_or_default();
    let players = game.win.len();
    if players == 1 {
        return draws;
    }
    let ties =
        share(game.tie).map(|ties| format!("In {ties} of games the win is shared, and counts in equal parts.\n"));
    let seat = |seat: usize| match seat {
        0 => format!("Seat 1 wins {} of games", percent(game.seat(0))),
        _ => format!("seat {} wins {}", seat + 1, percent(game.seat(seat))),
    };
    let shown = (0..players).filter(|&seat| players <= MOST_SEATS || seat < 2 || seat + 1 == players);
    format!("{}.\n{}{draws}", join(shown.map(seat), "and"), ties.unwrap_or_default())
}

/// The cure, where the first seat is better off than the last.
fn cure(game: &Game, measures: &Measures) -> &'static str {
    let head_start = measures.win[0] - measures.win[measures.win.len() - 1];
    let is_uneven = head_start > 0.001 && !Estimate::new(head_start, measures.gap().error, measures.games).is_noise();
    let are_alike = measures.strategy.iter().all(|&skill| skill == measures.strategy[0]);
    match is_uneven && are_alike && game.rules.settings.finish != Finish::Round {
        true => "Going first is a help; the rule `finish round` gives every seat as many turns.\n",
        false => "",
    }
}

pub(super) fn bar(share: f64, width: f64) -> String {
    let eighths = (share * width * 8.0).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// The last 1% shares one bar.
pub(super) fn histogram(game: &Measures) -> String {
    let chances = &game.distribution[..];
    let total: f64 = chances.iter().sum();
    let so_far = chances.iter().scan(0.0, |sum, chance| Some(std::mem::replace(sum, *sum + chance) + chance));
    let reaching = |share: f64| so_far.clone().position(|sum| sum > share * total);
    let Some((first, last)) = reaching(0.0005).zip(reaching(0.99)) else { return String::new() };
    let round_widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.saturating_pow(power)));
    let width = round_widths.into_iter().find(|width| (last - first) / width < MOST_BARS).unwrap_or(last);
    let width = width.next_multiple_of(render::period(chances));
    let (first_bin, last_bin) = (first.saturating_sub(1) / width, last.saturating_sub(1) / width);
    let sum = |from: usize, to: usize| chances[from.min(chances.len())..to.min(chances.len())].iter().sum::<f64>();
    let bin = |bin: usize| {
        let (low, high) = (bin * width + 1, (bin + 1) * width);
        let name = if width == 1 { thousands(low) } else { format!("{}–{}", thousands(low), thousands(high)) };
        (name, sum(low, high + 1))
    };
    let mut bins: Vec<(String, f64)> = (first_bin..=last_bin).map(bin).collect();
    bins.extend(Some(("more".into(), sum((last_bin + 1) * width + 1, usize::MAX))).filter(|(_, chance)| *chance > 0.0));
    let tallest = bins.iter().map(|(_, chance)| *chance).fold(0.0, f64::max);
    let name_width = bins.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    let line = |(name, chance): &(String, f64)| {
        let (percent, bar) = (game.share(*chance).times(100.0), bar(chance / tallest, BAR_WIDTH));
        let line = format!("  {name:>name_width$} {:5.1}%{} {bar}", percent.value, margin(percent, 1));
        format!("{}\n", line.trim_end())
    };
    format!("\n{BOLD}Length in turns{BOLD:#}\n{}", bins.iter().map(line).collect::<String>())
}

/// The commonest first, but cards last, since a deck would crowd out the board. They may be from so many `games`.
pub(super) fn hits(hits: &[Hit], games: Option<u64>) -> String {
    if hits.is_empty() {
        return String::new();
    }
    let mut sorted: Vec<&Hit> = hits.iter().collect();
    // Rounded, so that figures that print alike stay in the order of their cells.
    let is_card = |hit: &Hit| matches!(hit.kind, HitKind::Card { .. });
    sorted.sort_by_key(|hit| (is_card(hit), std::cmp::Reverse((hit.per_game * 1000.0).round() as u64)));
    let method = games.map_or(String::new(), |games| format!(", in a sample of {}", count(games, "game")));
    let mut text = format!("\n{BOLD}Times a game{method}{BOLD:#}\n");
    for hit in sorted.iter().take(MOST_HITS) {
        let name = match &hit.kind {
            HitKind::Snake { from, to } => format!("snake {from} -> {to}"),
            HitKind::Ladder { from, to } => format!("ladder {from} -> {to}"),
            HitKind::Cell { cell, label: Some(label) } => format!("cell {cell} ({label})"),
            HitKind::Cell { cell, label: None } => format!("cell {cell}"),
            HitKind::Effect { name } => format!("effect {name}"),
            HitKind::Card { deck, card, .. } => format!("card \"{}\" of {deck}", abridged(card, 60)),
        };
        let margin = margin(Estimate::new(hit.per_game, hit.std_error, games), 3);
        text += &format!("  {:7.3}{margin}  {}\n", hit.per_game, printable(&one_line(&name)));
    }
    text.extend(unlisted(hits.len(), MOST_HITS).map(|line| format!("  {line}")));
    text
}
