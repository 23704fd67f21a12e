//! `snl compare`.

mod sweep;
mod tables;
mod verdicts;

use std::path::PathBuf;

use serde_json::json;
use sweep::Sweep;
use unicode_width::UnicodeWidthStr;

use super::figures::{self, WIDTH};
use super::input::ExtraRules;
use super::measure_flags::MeasureFlags;
use super::output::{self, FiguresFormat};
use super::progress::Progress;
use super::replay::VARIANT;
use super::{Failure, Result, replay, skills};
use crate::diagnostic::{count, quoted};
use crate::game::front_ends::{compare_named, under_greedy};
use crate::source::{Source, one_line};
use crate::{Compared, Game, Measures, Skill};

/// Put variants side by side, with what each changes in length and fairness
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl compare classic house.snl --players 4 --plot lengths.svg
  snl compare classic --with 'overshoot win' --with 'clear 87, 98'
  snl compare house.snl --vary sides=4..20 --plot sides.svg")]
pub(super) struct Compare {
    /// The games; the others are measured against the first
    #[arg(value_name = "RULES", required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// One more variant: the first game with these statements; may be repeated
    #[arg(long, value_name = "TEXT")]
    with: Vec<String>,
    /// One variant for each value of a constant: n=2..12 or n=4,6,8
    #[arg(long, value_name = "NAME=VALUES", value_parser = Sweep::parse, conflicts_with = "with")]
    vary: Option<Sweep>,
    #[command(flatten)]
    flags: MeasureFlags,
}

#[derive(serde::Serialize)]
struct Variant {
    rules: String,
    /// Of the constant that is varied.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    #[serde(flatten)]
    measures: Measures,
    /// The same under `greedy`, for the text.
    #[serde(skip)]
    greedy: Option<Measures>,
}

impl std::ops::Deref for Variant {
    type Target = Measures;

    fn deref(&self) -> &Measures {
        &self.measures
    }
}

impl Compare {
    pub fn run(self) -> Result {
        self.compare().map_err(|failure| {
            let Failure::Rules(diagnostics) = &failure else { return failure };
            let Some(variant) = replay::variant(&diagnostics.sources) else { return failure };
            let note = format!("that is in the variant {} of `{}`", quoted(&one_line(variant.text())), variant.name());
            let status = failure.report();
            output::note(note);
            Failure::Silent(status)
        })
    }

    fn compare(&self) -> Result {
        let games = self.games()?;
        let named = games.iter().map(|(name, game)| (name.as_str(), game));
        let compared = compare_named(named, &self.flags.options(), &Progress::new());
        let Compared { players, variants, notes } = compared.map_err(|error| self.flags.failure(error))?;
        notes.iter().for_each(output::note);
        let variants = self::variants(&games, variants, self.vary.as_ref(), &self.flags)?;
        let strategy = strategy(&variants);
        let (title, shown) = (format!("With {}", count(players, "player")), &self.flags.figures);
        output::print(match shown.format {
            FiguresFormat::Json => {
                let mut report = json!({"players": players, "variants": variants});
                if !strategy.is_empty() {
                    report["strategy"] = json!(strategy);
                }
                output::json_line(&report)
            }
            FiguresFormat::Text => figures::heading(&title, strategy) + &self.text(&variants),
        })?;
        let endless = variants.iter().zip(&games).filter(|(variant, _)| variant.endless > 0.0);
        // One is enough to explain a sweep.
        for (variant, (_, game)) in endless.take(if self.vary.is_some() { 1 } else { usize::MAX }) {
            figures::note_why_endless(&variant.rules, game, players);
        }
        if let Some(sweep) = &self.vary {
            return shown.plot(&|| sweep.plot(&figures::title(&games[0].1, players), &variants));
        }
        shown.plot_lengths(&title, variants.into_iter().map(|one| (one.rules, one.measures)).collect())
    }

    /// Each with its name.
    fn games(&self) -> Result<Vec<(String, Game)>> {
        let given = self.paths.len() + self.with.len();
        if given == 1 && self.vary.is_none() {
            return Err(Failure::usage("there is nothing to compare with; give another game, `--with` or `--vary`"));
        } else if given > 1 && self.vary.is_some() {
            return Err(Failure::usage("`--vary` makes its variants of one game; give only that"));
        }
        let open = |path: &PathBuf| Ok((path.display().to_string(), self.extra.open(path)?));
        let mut games: Vec<(String, Game)> = self.paths.iter().map(open).collect::<Result<_>>()?;
        let (name, first) = games[0].clone();
        if let Some(sweep) = &self.vary {
            return sweep.games(&name, &first);
        }
        for statements in &self.with {
            let variant = first.overlaid(Source::new(VARIANT, statements))?;
            games.push((format!("+ {}", one_line(statements.trim())), variant));
        }
        Ok(games)
    }

    fn text(&self, variants: &[Variant]) -> String {
        // A wider table has a row for each variant, in place of a column.
        let columns = Some(tables::columns(variants)).filter(|table| table.lines().all(|line| line.width() <= WIDTH));
        let (verdicts, table) = match &self.vary {
            Some(sweep) => (verdicts::extremes(variants), tables::rows(&sweep.name, variants)),
            None => (verdicts::changes(variants), columns.unwrap_or_else(|| tables::rows("", variants))),
        };
        format!("{verdicts}\n{table}\n{}", pace(variants, &self.flags))
    }
}

/// The change from the first game to the second, with a row for each.
pub(super) fn in_brief(games: &[(String, Game)], measures: Vec<Measures>, flags: &MeasureFlags) -> Result<String> {
    let mut variants = variants(games, measures, None, flags)?;
    let verdict = verdicts::changes(&variants);
    // Long names often begin alike, and the table would cut off what tells them apart.
    if variants.iter().any(|variant| variant.rules.width() > 16) {
        variants.iter_mut().zip(["base", "variant"]).for_each(|(variant, name)| variant.rules = name.into());
    }
    let table = tables::rows("", &variants);
    Ok(format!("{}{verdict}\n{table}\n{}", skills::in_words(strategy(&variants)), pace(&variants, flags)))
}

/// Adds what the text needs to the figures of each game, and notes where they are from.
fn variants(
    games: &[(String, Game)],
    measures: Vec<Measures>,
    vary: Option<&Sweep>,
    flags: &MeasureFlags,
) -> Result<Vec<Variant>> {
    let mut greedy = match flags.figures.format {
        FiguresFormat::Json => vec![],
        FiguresFormat::Text => {
            under_greedy(games.iter().map(|(_, game)| game), measures[0].win.len(), &flags.options(), &Progress::new())?
        }
    }
    .into_iter();
    let variant = |(index, measures): (usize, _)| Variant {
        rules: games[index].0.clone(),
        value: vary.map(|sweep| sweep.values[index]),
        measures,
        greedy: greedy.next().flatten(),
    };
    let variants: Vec<Variant> = measures.into_iter().enumerate().map(variant).collect();
    note_sources(&variants, games.iter().any(|(_, game)| game.has_choices()), vary, flags);
    Ok(variants)
}

fn strategy(variants: &[Variant]) -> &[Skill] {
    variants.iter().map(|variant| &variant.strategy[..]).max_by_key(|skills| skills.len()).unwrap_or(&[])
}

fn pace(variants: &[Variant], flags: &MeasureFlags) -> String {
    format!("Minutes are at {}.\n", flags.figures.pace.in_words(variants.iter().map(|variant| &variant.measures)))
}

fn note_sources(variants: &[Variant], has_choices: bool, vary: Option<&Sweep>, flags: &MeasureFlags) {
    if vary.is_some() {
        let fewest = variants.iter().filter_map(|variant| variant.games).min();
        flags.note_source("the least certain figures", fewest);
    }
    for variant in variants {
        let name = &variant.rules;
        let subject = match has_choices {
            true => format!("the figures of {name}"),
            false => format!("{name} is too large to solve quickly, so its figures"),
        };
        if vary.is_none() {
            flags.note_source(&subject, variant.games);
        }
        // A sweep's table has no need of whole distributions.
        let matters = |note: &&String| vary.is_none() || !note.contains("distribution");
        variant.notes.iter().filter(matters).for_each(|note| output::note(format_args!("{name}: {note}")));
    }
}
