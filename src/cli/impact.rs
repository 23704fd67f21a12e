//! `snl impact`.

use super::Result;
use super::figures::{self, plus_or_minus};
use super::input::GameArguments;
use super::measure_flags::MeasureFlags;
use super::output::{self, FiguresFormat};
use super::progress::Progress;
use crate::diagnostic::{count, join, quoted};
use crate::language::capitalised;
use crate::render::{self, Bar, cut_for_terminal};
use crate::source::printable;
use crate::{Removal, RuleKind};

const MOST_SHOWN: usize = 40;
const WIDEST_RULE: usize = 26;

/// Say what each snake, ladder and rule does to the length, from the game without it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl impact classic
  snl impact house.snl --players 4 --plot impact.svg")]
pub(super) struct Impact {
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    flags: MeasureFlags,
}

impl Impact {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        let impact = game.impact_watched(&self.flags.options(), &Progress::new());
        let impact = impact.map_err(|error| self.flags.failure(error))?;
        let title = figures::title(&game, impact.players);
        output::print(match self.flags.figures.format {
            FiguresFormat::Json => output::json_line(&impact),
            FiguresFormat::Text => self.text(&title, &impact),
        })?;
        impact.notes.iter().chain(&impact.game.notes).for_each(output::note);
        self.flags.note_source("the figures", &impact.game);
        if impact.game.endless > 0.0 {
            figures::note_why_endless("the game", &game, impact.players);
        }
        figures::note_if_lonely(self.flags.players, impact.players, game.company());
        let bar = |rule: &Removal| Bar { name: rule.text.clone(), value: rule.change.ok_or_else(|| lack(rule)) };
        let bars = || impact.rules.iter().take(MOST_SHOWN).map(bar).collect::<Vec<_>>();
        self.flags.figures.plot(&|| render::bars(&title, "Change in the mean turns without it", &bars()))
    }

    fn text(&self, title: &str, impact: &crate::Impact) -> String {
        let (game, pace) = (&impact.game, self.flags.figures.pace);
        let mut text = figures::heading(title, &game.strategy) + &printable(&summary(impact));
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
        text.extend(figures::unlisted(impact.rules.len(), MOST_SHOWN));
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

/// The rule that `costs` or `saves` the most turns, if any does. Taking such a rule away is a change of this `sign`.
fn extreme(rules: &[Removal], sign: f64, verb: &str) -> Option<String> {
    let mut alike = rules.iter().filter_map(|rule| Some((rule, rule.change? * sign))).filter(|rule| rule.1 > 0.0);
    let (rule, change) = alike.next().filter(|&(rule, change)| is_real(change, rule.std_error))?;
    let turns = match change {
        ..0.95 => format!("{change:.2} turns"),
        ..10.0 => format!("{change:.1} turns"),
        _ => format!("{change:.0} turns"),
    };
    let name = named(rule);
    Some(match alike.next() {
        Some((other, less))
            if let Some((one, another)) = rule.std_error.zip(other.std_error)
                && !is_real(change - less, Some(one.hypot(another))) =>
        {
            format!("{name} {verb} about {turns}, and snl cannot tell it from {}", named(other))
        }
        _ => format!("{name} {verb} the most: {turns}"),
    })
}

fn summary(impact: &crate::Impact) -> String {
    if impact.rules.is_empty() {
        return "This game has no snake, ladder, `cell` statement or handler to take away.\n".into();
    }
    let those = |without: &str| {
        let rules: Vec<&Removal> =
            impact.rules.iter().filter(|rule| rule.change.is_none() && lack(rule) == without).collect();
        let more = rules.len().checked_sub(4).map(|more| format!("any of {}", count(more + 1, "other")));
        (!rules.is_empty()).then(|| {
            format!("without {}, the game {without}", join(rules.into_iter().take(3).map(named).chain(more), "or"))
        })
    };
    let ends = impact.game.length().is_some();
    let sentences = [
        extreme(&impact.rules, -1.0, "costs"),
        extreme(&impact.rules, 1.0, "saves"),
        those(if ends { "may never end" } else { "always ends" }),
        those("meets a fault"),
    ];
    let text: String = sentences.iter().flatten().map(|sentence| capitalised(sentence) + ".\n").collect();
    let is_in_doubt = impact.game.simulated && (text.is_empty() || text.contains("cannot tell"));
    let text = match &*text {
        "" if ends && is_in_doubt => "snl cannot tell whether any one rule changes the length.\n",
        "" if ends => "No one rule changes the length.\n",
        text => text,
    };
    format!("{text}{}", if is_in_doubt { "More `--games` may show it.\n" } else { "" })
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
    let rows: Vec<Vec<String>> = std::iter::once(headings).chain(rules.iter().map(row)).collect();
    let largest = rules.iter().filter_map(|rule| rule.change).map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    figures::with_bars(&rows, &|index, room| {
        let Some(change) = rules[index].change else { return String::new() };
        let half = (room.saturating_sub(1) / 2).min(16);
        let halves = (change.abs() / largest * half as f64 * 2.0).round() as usize;
        let [whole, part] = [halves / 2, halves % 2];
        match change < 0.0 {
            true => format!("{:>half$}│", "▐".repeat(part) + &"█".repeat(whole)),
            false => format!("{:half$}│{}{}", "", "█".repeat(whole), "▌".repeat(part)),
        }
    })
}
