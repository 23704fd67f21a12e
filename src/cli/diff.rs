//! `snl diff`.

use std::path::{Path, PathBuf};

use super::failure::AT_FAULT;
use super::input::ExtraRules;
use super::measure_flags::MeasureFlags;
use super::output::{self, BAD, BOLD, DIM, FiguresFormat, GOOD};
use super::progress::Progress;
use super::{Failure, Result, compare, figures, replay};
use crate::diagnostic::{Witness, count};
use crate::game::front_ends::diff_named;
use crate::source::{abridged, one_line, printable};
use crate::{Change, ChangeKind, Disk, Game, Parting, report};

/// The text lists so many changes, and so many lines of each statement or of its words.
const MOST_CHANGES: usize = 40;
const MOST_LINES: usize = 24;

/// Say which rules a variant changes, and which rolls show it, or prove that it plays alike
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl diff house.snl
  snl diff old.snl tidy.snl --exit-code
  snl diff classic --rule 'overshoot bounce' --players 4")]
pub(super) struct Diff {
    /// The game to set the variant beside; or, if it is the only one, a variant to set beside what it extends
    #[arg(value_name = "BASE")]
    base: PathBuf,
    /// The variant, to which --rule is added
    #[arg(value_name = "VARIANT")]
    variant: Option<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// Exit with 1 unless they play alike
    #[arg(long)]
    exit_code: bool,
    #[command(flatten)]
    flags: MeasureFlags,
}

impl Diff {
    pub fn run(self) -> Result {
        let (games, options, shown) = (self.games()?, self.flags.options(), &self.flags.figures);
        let (named, is_text) =
            (games.each_ref().map(|(name, game)| (&**name, &game.rules)), shown.format == FiguresFormat::Text);
        let mut diff =
            diff_named(named, options.players, if is_text { MOST_CHANGES } else { usize::MAX }, &Progress::new())?;
        // The text tells only how the figures change, and those of games that play alike cannot.
        let is_same = diff.plays_alike() && diff.proved;
        if !(is_same && is_text) || shown.has_a_plot() {
            diff.measure(named, &options, &Progress::new()).map_err(|error| self.flags.failure(error))?;
        }
        diff.notes.iter().for_each(output::note);
        let title = format!("{} beside {}, with {}", games[1].0, games[0].0, count(diff.players, "player"));
        if is_text {
            let mut text = format!("{BOLD}{}{BOLD:#}\n\n", printable(&title));
            text.extend(diff.changes.iter().map(change));
            text.extend(figures::unlisted(diff.changes.len() + diff.unlisted, diff.changes.len()));
            if diff.changes.is_empty() {
                text += if is_same { "No rule has changed.\n" } else { "No rule has changed, but for their order.\n" };
            }
            text += &format!("\n{}\n", diff.verdict());
            text.extend(diff.parting.as_ref().map(|parting| way_there(parting, &games)));
            if is_same {
                text += "So the minutes and the fairness are the same.\n";
            } else if let [Some(old), Some(new)] = diff.figures.clone() {
                text += &format!("\n{}", compare::in_brief(&games, vec![old, new], &self.flags)?);
            }
            output::print(text)?;
        } else {
            output::print(output::json_line(&report::diff(&diff)))?;
        }
        let status = if self.exit_code && !diff.plays_alike() { Err(Failure::Silent(AT_FAULT)) } else { Ok(()) };
        let measured = games.into_iter().zip(diff.figures).filter_map(|((name, _), figures)| Some((name, figures?)));
        shown.plot_lengths(&title, measured.collect()).and(status)
    }

    /// The base and the variant, each with its name.
    fn games(&self) -> Result<[(String, Game); 2]> {
        let (path, rules) = (self.variant.as_ref().unwrap_or(&self.base), self.extra.rules.join("; "));
        let name = |path: &Path| one_line(&path.to_string_lossy()).into_owned();
        let variant = self.extra.open(path)?;
        let base = match self.variant.is_none().then(|| variant.base(&Disk)).flatten().transpose()? {
            Some(base) => (one_line(base.rules.texts[0].name()).into(), base),
            None if self.variant.is_none() && rules.is_empty() => {
                let name = name(path);
                return Err(Failure::usage(format!("{name} extends no other game; give a second one, or `--rule`")));
            }
            None if [path, &self.base] == [Path::new("-"); 2] => {
                return Err(Failure::usage("standard input can be only one of the two games"));
            }
            None => (name(&self.base), ExtraRules::default().open(&self.base)?),
        };
        let added = match rules.len() {
            0 => rules,
            1..=40 => format!(" + {}", one_line(rules.trim())),
            _ => format!(" + {}", replay::EXTRA_RULES),
        };
        Ok([base, (name(path) + &added, variant)])
    }
}

fn change(change: &Change) -> String {
    let what = match change.change {
        ChangeKind::Added => "added",
        ChangeKind::Removed => "removed",
        ChangeKind::Replaced if change.before == change.after => "reads the same, but what it names has changed",
        ChangeKind::Replaced => "replaced",
    };
    let mut text = format!("{}:{}: {what}\n", printable(&one_line(&change.location.file)), change.location.line);
    let sides =
        [('-', BAD, &change.before, &change.before_in_words), ('+', GOOD, &change.after, &change.after_in_words)];
    for (sign, style, statement, words) in sides {
        text.extend(
            some_of(statement.iter().flat_map(|text| text.lines()))
                .map(|line| format!("  {style}{sign} {line}{style:#}\n")),
        );
        text.extend(some_of(words.iter().map(String::as_str)).map(|line| format!("      {DIM}{line}{DIM:#}\n")));
    }
    text
}

fn some_of<'a>(lines: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let shown = |(index, line)| {
        if index < MOST_LINES { printable(&abridged(&one_line(line), 400)).into() } else { "…".into() }
    };
    lines.enumerate().take(MOST_LINES + 1).map(shown)
}

/// What is then so in each game, and the command that shows it.
fn way_there(Parting { witness, then, .. }: &Parting, games: &[(String, Game); 2]) -> String {
    let is_long = witness.script.throws().len() > Witness::MOST_SHOWN;
    let side = |((name, game), then): (&(String, Game), _)| {
        let command =
            (!is_long).then(|| replay::play(&game.rules.sources, witness).unwrap_or_else(|| witness.in_words()));
        format!("In {name}, {then}{}\n", command.map_or(".".into(), |command| format!(":\n  {command}")))
    };
    let text: String = games.iter().zip(then).map(side).collect();
    printable(&text).into_owned() + if is_long { "`--format json` lists the rolls.\n" } else { "" }
}
