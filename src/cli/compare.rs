//! `snl compare`.

use std::path::PathBuf;

use serde_json::json;

use super::Result;
use super::figures::{self, Plot, percent};
use super::input::ExtraRules;
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::skills::{self, Skills};
use crate::diagnostic::count;
use crate::game::front_ends::Figures;
use crate::source::printable;
use crate::{Analysis, AnalysisOptions, Error, Game, Length, Simulation, SimulationOptions, Skill};

const FEWEST_GAMES: u64 = 200;

/// Put variants side by side, with what each changes in length and fairness
#[derive(clap::Args)]
#[command(after_help = "Example:\n  snl compare classic house.snl --players 2 --plot lengths.svg")]
pub(super) struct Compare {
    /// Two or more games; the others are measured against the first
    #[arg(value_name = "RULES", num_args = 2.., required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    extra: ExtraRules,
    /// How many play [default: the fewest that all the rules allow]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    #[command(flatten)]
    skills: Skills,
    /// How many games to play of a variant that is too large to work out [default: 100000, or fewer if they are long]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of those games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    plot: Plot,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: FiguresFormat,
}

/// What analysis and simulation have in common.
#[derive(serde::Serialize)]
struct Variant {
    rules: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strategy: Vec<Skill>,
    simulated: bool,
    win: Vec<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_std_error: Option<Vec<f64>>,
    tie: f64,
    draw: f64,
    /// For a simulated game, the share that was cut off.
    endless: f64,
    turns: Length,
    #[serde(skip)]
    distribution: Vec<f64>,
    /// Too few games were played to trust the standard errors.
    #[serde(skip)]
    is_sketchy: bool,
}

impl Compare {
    pub fn run(self) -> Result {
        let games: Vec<Game> = self.paths.iter().map(|path| self.extra.open(path)).collect::<Result<_>>()?;
        let players = self.players.or(games.iter().map(Game::fewest_players).max()).unwrap_or(1);
        let figures = self.measure(&games, players)?;
        let has_choices = games.iter().any(Game::has_choices);
        let names = self.paths.iter().map(|path| path.display().to_string());
        let variants: Vec<Variant> =
            names.zip(figures).map(|(name, figures)| Variant::new(name, figures, has_choices)).collect();
        let strategy =
            variants.iter().map(|variant| &variant.strategy[..]).max_by_key(|skills| skills.len()).unwrap_or(&[]);
        output::print(match self.format {
            FiguresFormat::Json => {
                let mut report = json!({"players": players, "variants": variants});
                if !strategy.is_empty() {
                    report["strategy"] = json!(strategy);
                }
                output::json_line(&report)
            }
            FiguresFormat::Text => {
                let heading =
                    format!("{BOLD}With {}{BOLD:#}\n{}", count(players, "player"), skills::in_words(strategy));
                format!("{heading}{}\n{}", changes(&variants), table(&variants))
            }
        })?;
        for (variant, game) in variants.iter().zip(&games).filter(|(variant, _)| variant.endless > 0.0) {
            figures::note_why_endless(&variant.rules, game, players);
        }
        let all_seat = |&players: &usize| games.iter().all(|game| game.seats(players).is_ok());
        figures::note_if_lonely(self.players, players, games.iter().filter_map(Game::company).find(all_seat));
        self.plot.write(
            &format!("With {}", count(players, "player")),
            variants.into_iter().map(|variant| (variant.rules, variant.distribution)),
        )
    }

    /// Variants with choices are compared under one strategy, so unless it is named they are all solved or all simulated.
    fn measure(&self, games: &[Game], players: usize) -> Result<Vec<Figures>> {
        let skills = self.skills.named.clone();
        let options = AnalysisOptions::default().players(players).skills(skills.clone());
        let otherwise = SimulationOptions {
            games: self.games,
            seed: self.seed,
            players: Some(players),
            skills,
            ..Default::default()
        };
        let each = |measure: &dyn Fn(&Game) -> std::result::Result<Figures, Error>| {
            let named = |path: &PathBuf, error| match error {
                Error::Usage(why) => Error::Usage(format!("{}: {why}", path.display())),
                Error::TooLarge(why) => Error::TooLarge(format!("{}: {why}", path.display())),
                error => error,
            };
            let measured =
                self.paths.iter().zip(games).map(|(path, game)| measure(game).map_err(|error| named(path, error)));
            measured.collect::<std::result::Result<Vec<_>, Error>>()
        };
        let has_choices = games.iter().any(Game::has_choices);
        if !has_choices || !self.skills.named.is_empty() {
            let figures =
                each(&|game| game.measure(&options, &otherwise, &Progress::new())).map_err(skills::or_strong)?;
            return Ok(figures);
        }
        if games.iter().all(|game| game.can_analyze(players, &[])) {
            match each(&|game| game.analyze_watched(&options, &Progress::new()).map(Figures::MarkovChain)) {
                Err(Error::TooLarge(why)) => output::note(format_args!("{why}; so every variant is simulated")),
                analysed => return Ok(analysed?),
            }
        } else {
            output::note(format_args!("best play is not defined for {players} players, so every variant is simulated"));
        }
        Ok(each(&|game| game.simulate_watched(&otherwise, &Progress::new()).map(Figures::Simulation))?)
    }
}

impl Variant {
    fn new(name: String, figures: Figures, has_choices: bool) -> Variant {
        let note = |note: &String| output::note(format_args!("{name}: {note}"));
        match figures {
            Figures::MarkovChain(Analysis {
                strategy, win, tie, draw, endless, turns, distribution, notes, ..
            }) => {
                notes.iter().for_each(note);
                Variant {
                    rules: name,
                    strategy,
                    simulated: false,
                    win,
                    win_std_error: None,
                    tie,
                    draw,
                    endless,
                    turns,
                    distribution,
                    is_sketchy: false,
                }
            }
            Figures::Simulation(simulation) => {
                let Simulation { strategy, win, tie, draw, turns, distribution, games, seed, .. } = simulation;
                let (endless, games) = (simulation.unfinished as f64 / games as f64, count(games, "game"));
                let subject = match has_choices {
                    true => format!("the figures of {name}"),
                    false => format!("{name} is too large to work out, so its figures"),
                };
                output::note(format_args!("{subject} are from {games} with seed {seed}; ± is one standard error"));
                simulation.notes.iter().for_each(note);
                let (win_std_error, is_sketchy) = (Some(simulation.win_std_error), simulation.games < FEWEST_GAMES);
                Variant {
                    rules: name,
                    strategy,
                    simulated: true,
                    win,
                    win_std_error,
                    tie,
                    draw,
                    endless,
                    turns,
                    distribution,
                    is_sketchy,
                }
            }
        }
    }

    /// `None` unless every game ends.
    fn length(&self) -> Option<Estimate> {
        let error = self.simulated.then(|| self.turns.std_error.filter(|_| !self.is_sketchy).unwrap_or(f64::INFINITY));
        Some(Estimate { value: self.turns.mean.filter(|_| self.endless == 0.0)?, error })
    }

    /// How far the luckiest seat is ahead of the unluckiest, in percentage points.
    fn gap(&self) -> Estimate {
        let value = self.win.iter().copied().fold(0.0, f64::max) - self.win.iter().copied().fold(1.0, f64::min);
        // What one seat gains another loses, so their errors add up. It also allows for picking the two extremes.
        let error = self.win_std_error.as_ref().map(|errors| 200.0 * errors.iter().copied().fold(0.0, f64::max));
        Estimate { value: 100.0 * value, error: error.map(|error| if self.is_sketchy { f64::INFINITY } else { error }) }
    }
}

#[derive(Clone, Copy)]
struct Estimate {
    value: f64,
    /// The standard error; `None` if it was worked out.
    error: Option<f64>,
}

impl Estimate {
    /// Whether chance could well be all that sets the two apart.
    fn is_blurred_with(self, other: Estimate) -> bool {
        let error = self.error.unwrap_or(0.0).hypot(other.error.unwrap_or(0.0));
        self.error.or(other.error).is_some() && (self.value - other.value).abs() <= 3.0 * error
    }
}

fn plus_or_minus(error: Option<f64>) -> String {
    error.filter(|error| error.is_finite()).map_or(String::new(), |error| format!(" ± {error:.2}"))
}

fn changes(variants: &[Variant]) -> String {
    variants[1..].iter().map(|variant| printable(&change(&variants[0], variant)).into_owned()).collect()
}

fn change(first: &Variant, variant: &Variant) -> String {
    let (name, other, mut doubts) = (&variant.rules, &first.rules, vec![]);
    let length = match (first.length(), variant.length()) {
        (Some(old), Some(new)) if old.is_blurred_with(new) => None,
        (Some(old), Some(new)) => Some(match 100.0 * (new.value / old.value - 1.0) {
            change if change.abs() < 0.05 => format!("is as long as {other}"),
            change => {
                format!("is {:.1}% {} than {other}", change.abs(), if change < 0.0 { "shorter" } else { "longer" })
            }
        }),
        (_, None) => Some(if variant.simulated { "had games that did not end" } else { "may never end" }.into()),
        (None, _) if variant.simulated => Some(format!("ended in every game, unlike {other}")),
        (None, _) => Some(format!("always ends, unlike {other}")),
    };
    doubts.extend(length.is_none().then_some("in length"));
    let against = |word| if length.is_none() { format!(" {word} {other}") } else { String::new() };
    let fairness = match variant.gap().value - first.gap().value {
        _ if variant.win.len() == 1 || [first, variant].iter().any(|game| game.win.iter().all(|&win| win == 0.0)) => {
            None
        }
        _ if variant.gap().is_blurred_with(first.gap()) => {
            doubts.push("in fairness");
            None
        }
        change if change.abs() < 0.05 => Some(format!("is about as fair{}", against("as"))),
        change => Some(format!("is {}{}", if change < 0.0 { "fairer" } else { "less fair" }, against("than"))),
    };
    let claims = length.into_iter().chain(fairness).reduce(|length, fairness| format!("{length}, and {fairness}"));
    let doubt = format!(
        "snl cannot tell whether {name} and {other} differ {}; more `--games` may show it.\n",
        doubts.join(" or ")
    );
    claims
        .map(|claims| format!("{name} {claims}.\n"))
        .into_iter()
        .chain((!doubts.is_empty()).then_some(doubt))
        .collect()
}

fn table(variants: &[Variant]) -> String {
    let players = variants[0].win.len();
    let mut rows: Vec<Vec<String>> = vec![];
    let mut row = |name: &str, value: &dyn Fn(&Variant) -> Option<String>| {
        rows.push(
            std::iter::once(name.into())
                .chain(variants.iter().map(|variant| value(variant).unwrap_or("-".into())))
                .collect(),
        );
    };
    row("", &|variant| Some(printable(&variant.rules).into()));
    row("mean turns", &|variant| {
        variant.turns.mean.map(|mean| format!("{mean:.2}{}", plus_or_minus(variant.turns.std_error)))
    });
    row("standard deviation", &|variant| variant.turns.std_dev.map(|spread| format!("{spread:.2}")));
    row("median", &|variant| variant.turns.median.map(|turns| turns.to_string()));
    row("90% end within", &|variant| variant.turns.p90.map(|turns| turns.to_string()));
    row("99% end within", &|variant| variant.turns.p99.map(|turns| turns.to_string()));
    if players > 1 {
        for seat in (0..players).filter(|&seat| players <= 8 || seat == 0 || seat + 1 == players) {
            row(&format!("seat {} wins", seat + 1), &|variant| {
                let error = variant.win_std_error.as_ref().map(|errors| 100.0 * errors[seat]);
                Some(percent(variant.win[seat]) + &plus_or_minus(error))
            });
        }
        row("best less worst seat", &|variant| {
            Some(format!("{:.2}%{}", variant.gap().value, plus_or_minus(variant.gap().error)))
        });
    }
    if variants.iter().any(|variant| variant.tie > 0.0) {
        row("shared wins", &|variant| Some(percent(variant.tie)));
    }
    if variants.iter().any(|variant| variant.draw > 0.0) {
        row("draws", &|variant| Some(percent(variant.draw)));
    }
    if variants.iter().any(|variant| variant.endless > 0.0) {
        row(if variants.iter().any(|variant| variant.simulated) { "did not end" } else { "never ends" }, &|variant| {
            Some(percent(variant.endless))
        });
    }
    figures::aligned(&rows, "")
}
