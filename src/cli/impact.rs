//! `snl impact`.

use super::Result;
use super::figures;
use super::input::GameArguments;
use super::margins::{self, margin};
use super::measure_flags::MeasureFlags;
use super::output::{self, FiguresFormat};
use super::progress::Progress;
use crate::diagnostic::{count, join, quoted};
use crate::game::front_ends::Estimate;
use crate::language::capitalised;
use crate::render::{self, Bar, cut_for_terminal};
use crate::source::printable;
use crate::{Game, Removal, RuleKind};

const MOST_SHOWN: usize = 40;
const WIDEST_RULE: usize = 26;
const WIDEST_RULE_WITH_MARGINS: usize = 20;

/// Say what each snake, ladder and rule does to the minutes, from the game without it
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
            FiguresFormat::Text => self.text(&title, &game, &impact)?,
        })?;
        impact.notes.iter().chain(&impact.game.notes).for_each(output::note);
        let fewest_games = impact.rules.iter().filter_map(|rule| rule.games).chain(impact.game.games).min();
        self.flags.note_source("the least certain figures", fewest_games);
        if impact.game.endless > 0.0 {
            figures::note_why_endless("the game", &game, impact.players);
        }
        let bar = |rule: &Removal| {
            let noise = if rule.within_noise { ", within the noise" } else { "" };
            Bar { name: rule.text.clone(), value: clear_change(rule), text: change(rule) + noise }
        };
        let bars = || impact.rules.iter().take(MOST_SHOWN).map(bar).collect::<Vec<_>>();
        self.flags.figures.plot(&|| render::bars(&title, "Change in the mean minutes without it", &bars()))
    }

    fn text(&self, title: &str, game: &Game, impact: &crate::Impact) -> Result<String> {
        let greedy = figures::greedy(game, impact.players, &self.flags.options())?;
        let (game, pace) = (&impact.game, self.flags.figures.pace);
        let mut text = figures::heading(title, &game.strategy) + &printable(&summary(impact));
        text += &match game.length() {
            Some(length) => {
                let (turns, minutes) = (margins::number(length, 2), pace.sentences(game, greedy.as_ref()));
                format!("As it is, a game takes {turns} turns on average.\n{minutes}")
            }
            None => "As it is, the game may never end.\n".into(),
        };
        if !impact.rules.is_empty() {
            text += &format!("\n{}", table(&impact.rules[..impact.rules.len().min(MOST_SHOWN)]));
        }
        text.extend(figures::unlisted(impact.rules.len(), MOST_SHOWN));
        if impact.rules.iter().take(MOST_SHOWN).any(|rule| rule.within_noise) {
            text += "\nA change without a bar is within the noise.\n";
        }
        Ok(text)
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

/// In minutes; or why there is none.
fn change(rule: &Removal) -> String {
    rule.time_change.map_or(lack(rule).into(), margins::change)
}

/// The change in minutes, unless it may be chance.
fn clear_change(rule: &Removal) -> Option<f64> {
    rule.minutes_change.filter(|_| !rule.within_noise)
}

/// The rule that `costs` or `saves` the most time, if any does. Taking such a rule away is a change of this `sign`.
fn extreme(rules: &[Removal], sign: f64, verb: &str) -> Option<String> {
    let changes = rules.iter().filter_map(|rule| Some((rule, rule.time_change?.times(sign))));
    let alike = changes.filter(|(_, change)| change.value > 0.0);
    let (rule, change) = alike.clone().find(|(rule, change)| !rule.within_noise && change.value >= 0.005)?;
    let decimals = if change.value < 0.95 { 2 } else { 1 };
    let (name, minutes) = (named(rule), format!("{:.decimals$}{} minutes", change.value, margin(change, decimals)));
    let mut rivals = alike.filter(|(other, _)| !std::ptr::eq(*other, rule));
    Some(match rivals.find(|&(_, theirs)| change.less(theirs).is_noise()) {
        Some((other, _)) => format!("{name} {verb} {minutes}, and snl cannot tell it from {}", named(other)),
        None => format!("{name} {verb} the most: {minutes}"),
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
    let is_simulated = impact.rules.iter().any(|rule| rule.simulated);
    let is_in_doubt = is_simulated && (text.is_empty() || text.contains("cannot tell"));
    let text = match &*text {
        "" if ends && is_in_doubt => "snl cannot tell whether any one rule changes the length.\n",
        "" if ends => "No one rule changes the length.\n",
        text => text,
    };
    format!("{text}{}", if is_in_doubt { "More `--games` may show it.\n" } else { "" })
}

/// The bars grow from a middle line: to the left if the game is shorter without the rule.
fn table(rules: &[Removal]) -> String {
    let widest = if rules.iter().any(|rule| rule.simulated) { WIDEST_RULE_WITH_MARGINS } else { WIDEST_RULE };
    let row = |rule: &Removal| {
        let shown = |value: Option<f64>, error, write: fn(Estimate) -> String| {
            value.map_or("-".into(), |value| write(Estimate::new(value, error, rule.games)))
        };
        let turns = shown(rule.mean, rule.mean_std_error, |turns| margins::number(turns, 2));
        let minutes = shown(rule.minutes, rule.minutes_std_error, margins::minutes);
        vec![cut_for_terminal(&rule.text, widest), turns, minutes, change(rule)]
    };
    let headings = ["Without", "turns", "minutes", "change"].map(String::from).into();
    let rows: Vec<Vec<String>> = std::iter::once(headings).chain(rules.iter().map(row)).collect();
    let largest = rules.iter().filter_map(clear_change).map(f64::abs).fold(f64::MIN_POSITIVE, f64::max);
    figures::with_bars(&rows, &|index, room| {
        let Some(change) = clear_change(&rules[index]) else { return String::new() };
        let half = (room.saturating_sub(1) / 2).min(16);
        let halves = (change.abs() / largest * half as f64 * 2.0).round() as usize;
        let [whole, part] = [halves / 2, halves % 2];
        match change < 0.0 {
            true => format!("{:>half$}│", "▐".repeat(part) + &"█".repeat(whole)),
            false => format!("{:half$}│{}{}", "", "█".repeat(whole), "▌".repeat(part)),
        }
    })
}
