//! `snl simulate`.

use super::Result;
use super::figures::{self, FigureFlags, PaceFlag};
use super::input::{self, GameArguments};
use super::output::{self, FiguresFormat};
use super::progress::Progress;
use super::skills::{self, StrategyFlag};
use crate::diagnostic::count;
use crate::game::front_ends::Figures;
use crate::{Drama, Game, Simulation, SimulationOptions};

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
        game.vet(self.players.unwrap_or(game.fewest_players()), &Progress::new())?;
        let Simulate { games, players, threads, max_turns, .. } = self;
        let FigureFlags { pace, format, .. } = self.figures;
        let options = SimulationOptions {
            games,
            players,
            threads,
            max_turns,
            max_work: None,
            others: 0,
            pace: pace.pace(),
            skills: self.skills.named,
            seed: input::seed_or_random(self.seed)?,
        };
        let simulation = game.simulate_watched(&options, &Progress::new()).map_err(skills::or_strong)?;
        let title = figures::title(&game, simulation.players);
        output::print(match format {
            FiguresFormat::Json => output::json_line(&simulation),
            FiguresFormat::Text => figures::heading(&title, &simulation.strategy) + &text(&game, &simulation, pace),
        })?;
        simulation.notes.iter().for_each(output::note);
        if simulation.unfinished > 0 && max_turns.is_none() {
            figures::note_why_endless("the game", &game, simulation.players);
        }
        figures::note_if_lonely(players, simulation.players, game.company());
        self.figures.plot_lengths(&title, vec![(game.title().into(), simulation.distribution)])
    }
}

fn text(game: &Game, simulation: &Simulation, pace: PaceFlag) -> String {
    let games = count(simulation.games, "game");
    if simulation.unfinished == simulation.games {
        return format!("Not one of {games} came to an end.\n");
    }
    let mut text =
        figures::length_and_fairness(game, Figures::Simulation(simulation.clone()), simulation.rolls.mean, pace);
    text.extend(simulation.drama.as_ref().map(drama));
    text += &figures::histogram(&simulation.distribution);
    text += &figures::hits(&simulation.hits, &format!(", in a sample of {}", count(simulation.hit_games, "game")));
    text + &format!("\nFrom {games} with seed {}; ± is one standard error.\n", simulation.seed)
}

fn drama(drama: &Drama) -> String {
    let (games, changes) = (count(drama.games, "game"), drama.lead_changes);
    let comeback = |share: f64| format!("The winner was behind at half time in {:.0}% of them.\n", 100.0 * share);
    format!("In a sample of {games}, the lead changed hands {changes:.1} times a game.\n")
        + &drama.comeback.map(comeback).unwrap_or_default()
}
