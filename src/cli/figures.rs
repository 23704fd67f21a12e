//! Length and fairness for people to read, shared by the commands that measure.

use std::path::PathBuf;

use unicode_width::UnicodeWidthStr;

use super::output::{self, BOLD, DIM, FiguresFormat};
use super::progress::Progress;
use super::{Failure, Result, replay, skills};
use crate::diagnostic::{count, join, thousands};
use crate::game::front_ends::{Figures, Pace};
use crate::ir::Finish;
use crate::render::{self, Curve};
use crate::source::{abridged, one_line, printable};
use crate::{Game, Hit, HitKind, Measures, Skill};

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
    #[arg(long, value_name = "SECONDS", default_value_t = Pace::default().0, value_parser = seconds)]
    pace: f64,
}

fn seconds(text: &str) -> std::result::Result<f64, String> {
    let seconds = text.parse().map_err(|_| "give a number of seconds, such as 10 or 7.5")?;
    Pace(seconds).checked().map(|pace| pace.0).map_err(|error| error.to_string())
}

impl PaceFlag {
    pub fn pace(self) -> Pace {
        Pace(self.pace)
    }

    /// `10 seconds a roll`.
    pub fn in_words(self) -> String {
        format!("{} second{} a roll", self.pace, if self.pace == 1.0 { "" } else { "s" })
    }

    /// A sentence, if there is a mean.
    pub fn sentence(self, mean: Option<f64>) -> String {
        mean.map_or(String::new(), |mean| format!("That is {} minutes, at {}.\n", minutes(mean), self.in_words()))
    }
}

pub(super) fn minutes(minutes: f64) -> String {
    if (0.95..1e12).contains(&minutes) { format!("{minutes:.1}") } else { decimal(minutes) }
}

fn svg_path(path: &str) -> std::result::Result<PathBuf, &'static str> {
    path.to_lowercase().ends_with(".svg").then(|| path.into()).ok_or("a plot is an SVG file, so its name ends in .svg")
}

impl FigureFlags {
    pub fn plot(&self, svg: &dyn Fn() -> String) -> Result {
        self.plot.as_ref().map_or(Ok(()), |path| output::write_file(path, svg().as_bytes()))
    }

    /// Draws the distribution of the length of each named game.
    pub fn plot_lengths(&self, title: &str, games: Vec<(String, Vec<f64>)>) -> Result {
        let mut curves: Vec<Curve> = games.into_iter().map(|(name, chances)| Curve { name, chances }).collect();
        curves.retain(|curve| !curve.chances.is_empty());
        if let Some(path) = self.plot.as_ref().filter(|_| curves.is_empty()) {
            let path = path.display();
            return Err(Failure::fault(format!("there is no distribution to draw, so {path} was not written")));
        }
        self.plot(&|| render::plot(title, &curves))
    }
}

/// Says when a lone player was measured only because nobody said how many play.
pub(super) fn note_if_lonely(asked: Option<usize>, measured: usize, company: Option<usize>) {
    if let (None, 1, Some(players)) = (asked, measured, company) {
        output::note(format_args!(
            "these figures are for a lone player, but the rules are for several; try `--players {players}`"
        ));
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

/// Nothing for a figure that was worked out.
pub(super) fn plus_or_minus(error: Option<f64>) -> String {
    error.filter(|error| error.is_finite()).map_or(String::new(), |error| format!(" ± {error:.2}"))
}

/// The line that ends a list which was cut short, if it was.
pub(super) fn unlisted(all: usize, most_shown: usize) -> Option<String> {
    (all > most_shown)
        .then(|| format!("{DIM}and {} more, which `--format json` lists{DIM:#}\n", thousands(all - most_shown)))
}

/// A chance that is not 0 or 1 never looks like either.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        percent if percent > 0.0 && percent < 0.005 => "under 0.01%".into(),
        percent if (99.995..100.0).contains(&percent) => "over 99.99%".into(),
        percent => format!("{percent:.2}%"),
    }
}

pub(super) fn decimal(number: f64) -> String {
    if number < 1e12 { format!("{number:.2}") } else { format!("{number:.2e}") }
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

/// The sentences that `analyze` and `simulate` share. `rolls` is the mean.
pub(super) fn length_and_fairness(game: &Game, figures: Figures, rolls: Option<f64>, pace: PaceFlag) -> String {
    let measures = Measures::from(figures);
    length(&measures, rolls, pace) + &fairness(&measures) + cure(game, &measures)
}

fn length(Measures { turns, minutes, win, .. }: &Measures, rolls: Option<f64>, pace: PaceFlag) -> String {
    let mut text = String::new();
    if let Some(mean) = turns.mean {
        let error = turns.std_error.map_or(String::new(), |error| format!(" ± {error:.2}"));
        let each = (win.len() > 1 && mean < 1e12).then(|| mean / win.len() as f64);
        let each = each.map_or(String::new(), |each| format!(", about {each:.0} for each player"));
        let rolls = rolls
            .filter(|rolls| (rolls - mean).abs() > 0.005)
            .map_or(String::new(), |rolls| format!(", and {} rolls", decimal(rolls)));
        text += &format!("A game takes {}{error} turns on average{each}{rolls}.\n", decimal(mean));
        text += &pace.sentence(minutes.mean);
    }
    let shares = [
        turns.median.map(|turns| format!("Half of all games end within {}", count(turns, "turn"))),
        turns.p90.map(|turns| format!("90% within {}", thousands(turns))),
        turns.p99.map(|turns| format!("99% within {}", thousands(turns))),
    ];
    let mode = turns.mode.map(|mode| format!("The likeliest length is {}", count(mode, "turn")));
    let spread = turns.std_dev.map(|spread| {
        format!("{} standard deviation is {}", if mode.is_some() { "the" } else { "The" }, decimal(spread))
    });
    for sentence in
        [join(shares.iter().flatten(), "and"), mode.into_iter().chain(spread).collect::<Vec<_>>().join("; ")]
    {
        text.extend((!sentence.is_empty()).then(|| sentence + ".\n"));
    }
    text
}

fn fairness(&Measures { ref win, ref win_std_error, tie, draw, .. }: &Measures) -> String {
    let draws = if draw > 0.0 { format!("{} of games end in a draw.\n", percent(draw)) } else { String::new() };
    if win.len() == 1 {
        return draws;
    }
    let ties =
        (tie > 0.0).then(|| format!("In {} of games the win is shared, and counts in equal parts.\n", percent(tie)));
    let error = win_std_error.iter().flatten().copied().reduce(f64::max);
    let error = error.map_or(String::new(), |error| format!(" (± {:.2})", 100.0 * error));
    let seat = |(seat, &chance): (usize, &f64)| match seat {
        0 => format!("Seat 1 wins {}{error} of games", percent(chance)),
        _ => format!("seat {} wins {}", seat + 1, percent(chance)),
    };
    let shown =
        win.iter().enumerate().filter(|&(seat, _)| win.len() <= MOST_SEATS || seat < 2 || seat + 1 == win.len());
    format!("{}.\n{}{draws}", join(shown.map(seat), "and"), ties.unwrap_or_default())
}

/// The cure, where the first seat is better off than the last.
fn cure(game: &Game, measures: &Measures) -> &'static str {
    let head_start = 100.0 * (measures.win[0] - measures.win[measures.win.len() - 1]);
    let is_uneven = head_start > (3.0 * measures.gap().error.unwrap_or(0.0)).max(0.1);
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

/// `chances[n]` is the chance of n turns. The last 1% shares one bar.
pub(super) fn histogram(chances: &[f64]) -> String {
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
        let line = format!("  {name:>name_width$} {:5.1}% {}", 100.0 * chance, bar(chance / tallest, BAR_WIDTH));
        format!("{}\n", line.trim_end())
    };
    format!("\n{BOLD}Length in turns{BOLD:#}\n{}", bins.iter().map(line).collect::<String>())
}

/// The commonest first, but cards last, since a deck would crowd out the board. `method` follows the heading.
pub(super) fn hits(hits: &[Hit], method: &str) -> String {
    if hits.is_empty() {
        return String::new();
    }
    let mut sorted: Vec<&Hit> = hits.iter().collect();
    // Rounded, so that figures that print alike stay in the order of their cells.
    let is_card = |hit: &Hit| matches!(hit.kind, HitKind::Card { .. });
    sorted.sort_by_key(|hit| (is_card(hit), std::cmp::Reverse((hit.per_game * 1000.0).round() as u64)));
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
        text += &format!("  {:7.3}  {}\n", hit.per_game, printable(&one_line(&name)));
    }
    text.extend(unlisted(hits.len(), MOST_HITS).map(|line| format!("  {line}")));
    text
}
