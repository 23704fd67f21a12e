//! `snl simulate`.

use super::Result;
use super::figures::{self, FigureFlags};
use super::input::{self, GameArguments};
use super::margins::{self, margin};
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::skills::{self, StrategyFlag};
use crate::diagnostic::count;
use crate::game::front_ends::Estimate;
use crate::source::{abridged, one_line, printable};
use crate::{CounterEnd, Drama, Figures, Game, MeasureOptions, Measures, Simulation, SimulationOptions};

const MOST_LISTED: usize = 40;

/// Estimate how long and how fair a game is, by playing it many times
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl simulate goose --players 4 --games 1000000 --seed 7
  snl simulate pig.snl --players 3 --strategy strong,greedy,random

A game with choices is played with `strong`, unless --strategy says otherwise.")]
pub(super) struct Simulate {
    #[command(flatten)]
    game: GameArguments,
    /// How many games to play [default: enough for ±0.5 points and ±1%, or a few seconds' worth]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How many play [default: the game's names, else 2, within what the rules allow]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    #[command(flatten)]
    skills: StrategyFlag,
    /// The same seed gives the same figures, on any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Cut a game off after N turns, or 100 times as many rolls
    #[arg(long, value_name = "N")]
    max_turns: Option<u64>,
    #[command(flatten)]
    figures: FigureFlags,
}

impl Simulate {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        let Simulate { games, players, threads, max_turns, .. } = self;
        let seats = game.players_or_default(players)?;
        game.vet(seats, &Progress::new())?;
        let (pace, skills, seed) = (self.figures.pace.pace(), self.skills.named, input::seed_or_random(self.seed)?);
        let beside = MeasureOptions { games, threads, pace, seed, skills: skills.clone(), ..Default::default() };
        let options =
            SimulationOptions { games, players, threads, max_turns, pace, skills, seed, ..Default::default() };
        let simulation = game.simulate_watched(&options, &Progress::new()).map_err(skills::or_strong)?;
        let (title, measures) = (figures::title(&game, seats), Measures::from(Figures::Simulation(simulation.clone())));
        output::print(match self.figures.format {
            FiguresFormat::Json => output::json_line(&Figures::Simulation(simulation)),
            FiguresFormat::Text => {
                let minutes = self.figures.pace.sentences(&measures, figures::greedy(&game, seats, &beside)?.as_ref());
                figures::heading(&title, &measures.strategy)
                    + &text(&game, &measures, seed, &minutes, Some(&simulation))
            }
        })?;
        measures.notes.iter().for_each(output::note);
        if measures.endless > 0.0 && max_turns.is_none() {
            figures::note_why_endless("the game", &game, seats);
        }
        self.figures.plot_lengths(&title, vec![(game.title().into(), measures)])
    }
}

/// Without `details` it is a summary.
pub(super) fn text(game: &Game, measures: &Measures, seed: u64, minutes: &str, details: Option<&Simulation>) -> String {
    let games = count(measures.games.unwrap_or(0), "game");
    if measures.endless == 1.0 {
        return format!("Not one of {games} came to an end.\n");
    }
    let mut text = figures::length_and_fairness(game, measures, minutes);
    if let Some(simulation) = details {
        text.extend(simulation.drama.as_ref().map(drama));
        text += &figures::histogram(measures);
        text += &figures::hits(&simulation.hits, Some(simulation.hit_games));
        text += &(choices(simulation) + &counters(simulation));
    }
    text + &format!("\nFrom {games} with seed {seed}; ± is one standard error.\n")
}

fn drama(drama: &Drama) -> String {
    let estimate = |value, error| Estimate::new(value, error, Some(drama.games));
    let changes = margins::number(estimate(drama.lead_changes, drama.lead_changes_std_error), 1);
    let comeback = drama.comeback.map(|share| {
        let share = estimate(share, drama.comeback_std_error).times(100.0);
        format!("The winner was behind at half time in {:.0}%{} of them.\n", share.value, margin(share, 0))
    });
    format!("In a sample of {}, the lead changed hands {changes} times a game.\n", count(drama.games, "game"))
        + &comeback.unwrap_or_default()
}

/// A heading, and a list that may be cut short; or nothing.
fn watched(simulation: &Simulation, title: &str, items: usize, rows: &[Vec<String>]) -> String {
    if items == 0 {
        return String::new();
    }
    let (games, is_all) = (count(simulation.watched_games, "game"), simulation.watched_games == simulation.games);
    let which = if is_all { String::new() } else { format!(", in a sample of {games}") };
    let more = figures::unlisted(items, MOST_LISTED).map_or(String::new(), |line| format!("  {line}"));
    format!("\n{BOLD}{title}{which}{BOLD:#}\n{}{more}", figures::aligned(rows, "  "))
}

fn shown(text: &str, bytes: usize) -> String {
    printable(&one_line(&abridged(text, bytes))).into()
}

fn choices(simulation: &Simulation) -> String {
    let estimate = |value, error| Estimate::new(value, error, Some(simulation.watched_games));
    let listed = &simulation.choices[..simulation.choices.len().min(MOST_LISTED)];
    let mut rows = vec![];
    for question in listed.chunk_by(|a, b| a.question == b.question) {
        rows.push([&shown(&question[0].question, 28), "Times a game", "Share", "Then won"].map(String::from).into());
        rows.extend(question.iter().map(|taken| {
            let figures = taken.won.map(|won| {
                let per_game = margins::number(estimate(taken.per_game, taken.per_game_std_error), 2);
                let share = margins::percent(estimate(taken.share, taken.share_std_error));
                [per_game, share, margins::percent(estimate(won, taken.won_std_error))]
            });
            let figures = figures.unwrap_or_else(|| ["never", "", ""].map(String::from));
            [format!("  {}", shown(&taken.option, 26))].into_iter().chain(figures).collect()
        }));
    }
    watched(simulation, "What was chosen", simulation.choices.len(), &rows)
}

fn counters(simulation: &Simulation) -> String {
    let row = |counter: &CounterEnd| {
        let mean = Estimate::new(counter.mean, counter.std_error, Some(simulation.watched_games));
        vec![shown(&counter.name, 40), margins::number(mean, 2)]
    };
    let rows: Vec<_> = simulation.counters.iter().take(MOST_LISTED).map(row).collect();
    watched(simulation, "Counters at the end", simulation.counters.len(), &rows)
}
