//! `snl simulate`.

use super::Result;
use super::figures::{self, PaceFlag, Plot};
use super::input::{self, GameArguments};
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::skills::{self, Skills};
use crate::diagnostic::count;
use crate::game::front_ends::Figures;
use crate::{Drama, Game, Measures, Simulation, SimulationOptions};

/// Estimate how long and how fair a game is, by playing it many times
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl simulate goose --players 4 --games 1000000 --seed 7
  snl simulate pig.snl --players 3 --strategy strong,greedy,random

A game with choices is played with `strong`, unless --strategy says otherwise.")]
pub(super) struct Simulate {
    #[command(flatten)]
    game: GameArguments,
    /// How many games to play [default: 100000, or fewer if they are very long or have choices]
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// How many play [default: the fewest that the rules allow]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    #[command(flatten)]
    skills: Skills,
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
    pace: PaceFlag,
    #[command(flatten)]
    plot: Plot,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: FiguresFormat,
}

impl Simulate {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        game.vet(&Progress::new())?;
        let Simulate { games, players, threads, max_turns, .. } = self;
        let options = SimulationOptions {
            games,
            players,
            threads,
            max_turns,
            max_work: None,
            others: 0,
            pace: self.pace.pace(),
            skills: self.skills.named,
            seed: input::seed_or_random(self.seed)?,
        };
        let simulation = game.simulate_watched(&options, &Progress::new()).map_err(skills::or_strong)?;
        let title = figures::title(game.title(), simulation.players);
        output::print(if self.format == FiguresFormat::Json {
            output::json_line(&simulation)
        } else {
            text(&game, &title, &simulation, self.pace)
        })?;
        simulation.notes.iter().for_each(output::note);
        if simulation.unfinished > 0 && max_turns.is_none() {
            figures::note_why_endless("the game", &game, simulation.players);
        }
        figures::note_if_lonely(players, simulation.players, game.company());
        self.plot.write(&title, [(game.title().into(), simulation.distribution)])
    }
}

fn text(game: &Game, title: &str, simulation: &Simulation, pace: PaceFlag) -> String {
    let heading = format!("{BOLD}{title}{BOLD:#}\n{}", skills::in_words(&simulation.strategy));
    if simulation.unfinished == simulation.games {
        return format!("{heading}Not one of {} came to an end.\n", count(simulation.games, "game"));
    }
    let sample = format!(", in a sample of {}", count(simulation.hit_games, "game"));
    [
        heading,
        figures::length(
            &simulation.turns,
            simulation.rolls.mean,
            simulation.players,
            &pace.sentence(simulation.minutes.mean),
        ),
        figures::fairness(
            &simulation.win,
            simulation.tie,
            simulation.draw,
            simulation.win_std_error.iter().copied().reduce(f64::max),
        ),
        figures::cure(game, &Measures::from(Figures::Simulation(simulation.clone()))).into(),
        simulation.drama.as_ref().map_or(String::new(), drama),
        figures::histogram(&simulation.distribution),
        figures::hits(&simulation.hits, &sample),
        format!("\nFrom {} with seed {}; ± is one standard error.\n", count(simulation.games, "game"), simulation.seed),
    ]
    .concat()
}

fn drama(drama: &Drama) -> String {
    let (games, changes) = (count(drama.games, "game"), drama.lead_changes);
    let comeback = |share: f64| format!("The winner was behind at half time in {:.0}% of them.\n", 100.0 * share);
    format!("In a sample of {games}, the lead changed hands {changes:.1} times a game.\n")
        + &drama.comeback.map(comeback).unwrap_or_default()
}
