//! `snl impact`.

use unicode_width::UnicodeWidthStr;

use super::figures::{self, Plot};
use super::input::GameArguments;
use super::measuring::{Measuring, plus_or_minus};
use super::output::{self, BOLD, DIM, FiguresFormat};
use super::progress::Progress;
use super::{Result, skills};
use crate::diagnostic::{count, join, quoted, thousands};
use crate::language::capitalised;
use crate::render::{self, Bar, cut_for_terminal};
use crate::source::printable;
use crate::{Impact, Removal, RuleKind};

const MOST_SHOWN: usize = 40;
const WIDEST_RULE: usize = 26;
const WIDTH: usize = 80;

/// Say what each snake, ladder and rule does to the length, from the game without it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl impact classic
  snl impact house.snl --players 4 --plot impact.svg")]
pub(super) struct ImpactCommand {
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    measuring: Measuring,
    #[command(flatten)]
    plot: Plot,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: FiguresFormat,
}

impl ImpactCommand {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        let impact = game.impact_watched(&self.measuring.options(), &Progress::new());
        let impact = impact.map_err(|error| self.measuring.failure(error))?;
        let title = figures::title(game.title(), impact.players);
        output::print(match self.format {
            FiguresFormat::Json => output::json_line(&impact),
            FiguresFormat::Text => self.text(&title, &impact),
        })?;
        impact.notes.iter().chain(&impact.game.notes).for_each(output::note);
        self.measuring.note_source("the figures", &impact.game);
        if impact.game.endless > 0.0 {
            figures::note_why_endless("the game", &game, impact.players);
        }
        figures::note_if_lonely(self.measuring.players, impact.players, game.company());
        let bar = |rule: &Removal| Bar { name: rule.text.clone(), value: rule.change.ok_or_else(|| lack(rule)) };
        let bars = || impact.rules.iter().take(MOST_SHOWN).map(bar).collect::<Vec<_>>();
        self.plot.draw(|| render::bars(&title, "Change in the mean turns without it", &bars()))
    }

    fn text(&self, title: &str, impact: &Impact) -> String {
        let (game, pace) = (&impact.game, self.measuring.pace);
        let mut text =
            format!("{BOLD}{title}{BOLD:#}\n{}{}", skills::in_words(&game.strategy), printable(&summary(impact)));
        text += &match game.length() {
            Some(length) => {
                let mean = figures::decimal(length.value) + &plus_or_minus(length.error);
                format!("As it is, a game takes {mean} turns on average.\n{}", pace.sentence(game.minutes.mean))
            }
            None => "As it is, the game may never end.\n".into(),
        };
        if !impact.rules.is_empty() {
            text += &format!("\n{}", table(&impact.rules[..impact.rules.len().min(MOST_SHOWN)]));
        }
        let unlisted = impact.rules.len().checked_sub(MOST_SHOWN + 1);
        text.extend(
            unlisted.map(|more| format!("{DIM}and {} more, which `--format json` lists{DIM:#}\n", thousands(more + 1))),
        );
        text
    }
}

fn named(rule: &Removal) -> String {
    match rule.kind {
        RuleKind::Snake { from, .. } => format!("the snake on {from}"),
        RuleKind::Ladder { from, .. } => format!("the ladder on {from}"),
        RuleKind::Cell | RuleKind::Handler => format!("the rule {}", quoted(&rule.text)),
    }
}

/// Why it has no change.
fn lack(rule: &Removal) -> &'static str {
    match rule {
        Removal { fault: Some(_), .. } => "meets a fault",
        Removal { mean: Some(_), .. } => "always ends",
        _ => "may never end",
    }
}

/// Whether a change is too large to be chance, and to round to nothing.
fn is_real(change: f64, error: Option<f64>) -> bool {
    change.abs() > (3.0 * error.unwrap_or(0.0)).max(0.005)
}

fn summary(impact: &Impact) -> String {
    if impact.rules.is_empty() {
        return "This game has no snake, ladder, `cell` statement or handler to take away.\n".into();
    }
    let mut sentences = vec![];
    for (sign, verb) in [(-1.0, "costs"), (1.0, "saves")] {
        let mut alike = impact
            .rules
            .iter()
            .filter_map(|rule| Some((rule, rule.change? * sign)))
            .filter(|&(_, change)| change > 0.0);
        let Some((rule, change)) = alike.next().filter(|&(rule, change)| is_real(change, rule.std_error)) else {
            continue;
        };
        let turns = if change < 10.0 {
            format!("{change:.*}", if change < 0.95 { 2 } else { 1 })
        } else {
            format!("{change:.0}")
        };
        let errors = |other: &Removal| rule.std_error.zip(other.std_error).map(|(one, other)| one.hypot(other));
        sentences.push(
            match alike
                .next()
                .filter(|&(other, less)| errors(other).is_some() && !is_real(change - less, errors(other)))
            {
                Some((other, _)) => {
                    format!("{} {verb} about {turns} turns, and snl cannot tell it from {}", named(rule), named(other))
                }
                None => format!("{} {verb} the most: {turns} turns", named(rule)),
            },
        );
    }
    let those = |without: &str| {
        let rules: Vec<&Removal> =
            impact.rules.iter().filter(|rule| rule.change.is_none() && lack(rule) == without).collect();
        let more = rules.len().checked_sub(4).map(|more| format!("any of {}", count(more + 1, "other")));
        (!rules.is_empty()).then(|| {
            format!("without {}, the game {without}", join(rules.into_iter().take(3).map(named).chain(more), "or"))
        })
    };
    sentences.extend(
        [if impact.game.length().is_some() { "may never end" } else { "always ends" }, "meets a fault"]
            .into_iter()
            .filter_map(those),
    );
    let is_in_doubt = impact.game.simulated
        && (sentences.is_empty() || sentences.iter().any(|sentence| sentence.contains("cannot tell")));
    let mut text: String = sentences.iter().map(|sentence| capitalised(sentence) + ".\n").collect();
    if sentences.is_empty() && impact.game.length().is_some() {
        text += if is_in_doubt {
            "snl cannot tell whether any one rule changes the length.\n"
        } else {
            "No one rule changes the length.\n"
        };
    }
    text + if is_in_doubt { "More `--games` may show it.\n" } else { "" }
}

/// The bars grow from a middle line: to the left if the game is shorter without the rule.
fn table(rules: &[Removal]) -> String {
    let row = |rule: &Removal| {
        let change = rule.change.map(|change| format!("{change:+.2}{}", plus_or_minus(rule.std_error)));
        let [mean, minutes] = [rule.mean.map(figures::decimal), rule.minutes.map(figures::minutes)]
            .map(|figure| figure.unwrap_or("-".into()));
        vec![cut_for_terminal(&rule.text, WIDEST_RULE), mean, minutes, change.unwrap_or(lack(rule).into())]
    };
    let headings = ["Without", "turns", "minutes", "change"].map(String::from).into();
    let table = figures::aligned(&std::iter::once(headings).chain(rules.iter().map(row)).collect::<Vec<_>>(), "");
    let half = (WIDTH.saturating_sub(3 + table.lines().map(str::width).max().unwrap_or(0)) / 2).min(16);
    let largest = rules
        .iter()
        .filter_map(|rule| rule.change)
        .fold(f64::MIN_POSITIVE, |largest, change| change.abs().max(largest));
    let bar = |rule: &Removal| {
        let Some(change) = rule.change else { return String::new() };
        let halves = (change.abs() / largest * half as f64 * 2.0).round() as usize;
        let [whole, part] = [halves / 2, halves % 2];
        match change < 0.0 {
            true => format!("{:>half$}│", "▐".repeat(part) + &"█".repeat(whole)),
            false => format!("{:half$}│{}{}", "", "█".repeat(whole), "▌".repeat(part)),
        }
    };
    let lines = table.lines().zip(std::iter::once(String::new()).chain(rules.iter().map(bar)));
    lines.map(|(line, bar)| format!("{line}  {bar}").trim_end().to_string() + "\n").collect()
}
