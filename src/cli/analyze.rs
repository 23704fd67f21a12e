//! `snl analyze`.

use std::path::PathBuf;

use super::figures;
use super::input::GameArguments;
use super::margins::plain_percent;
use super::measure_flags::MeasureFlags;
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::{Failure, Result, simulate};
use crate::diagnostic::count;
use crate::{Analysis, AnalysisOptions, ChainFormat, Error, Exact, Figures, Game, MeasureOptions, Measures, Skill};

/// Say how long and how fair a game is: exactly if that is quick, and else from games played at random
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    after_help = "Examples:
  snl analyze classic --players 4
  snl analyze classic --players 1 --rule 'overshoot bounce' --exact --summary
  snl analyze pig.snl --strategy best,greedy
  snl analyze classic --players 1 --chain classic.csv

Unless --strategy says otherwise, a game with choices is solved under `best`, or else simulated under `strong`.
With --max-states, --exact, --chain or --strategy best, a game is never simulated: it is solved or refused."
)]
pub(super) struct Analyze {
    #[command(flatten)]
    game: GameArguments,
    /// Give the means and chances as fractions too
    #[arg(long, conflicts_with = "games")]
    exact: bool,
    /// Give only the means and chances, which is quicker
    #[arg(long, conflicts_with = "plot")]
    summary: bool,
    /// Write the game's Markov chain as .csv, as .mtx (Matrix Market) or as .dot (Graphviz)
    #[arg(long, value_name = "FILE", value_parser = chain_file, conflicts_with = "games")]
    chain: Option<(PathBuf, ChainFormat)>,
    #[command(flatten)]
    flags: MeasureFlags,
}

fn chain_file(path: &str) -> std::result::Result<(PathBuf, ChainFormat), &'static str> {
    let formats = [(".csv", ChainFormat::Csv), (".mtx", ChainFormat::MatrixMarket), (".dot", ChainFormat::Dot)];
    let format = formats.into_iter().find(|(ending, _)| path.to_lowercase().ends_with(ending));
    format.map(|(_, format)| (path.into(), format)).ok_or("the name of a chain ends in .csv, .mtx or .dot")
}

impl Analyze {
    pub fn run(self) -> Result {
        let (game, Analyze { exact, summary, .. }, options) = (self.game.open()?, &self, self.flags.options());
        let unfolded = self.chain.is_some();
        let must_solve = options.must_solve || *exact || unfolded || options.skills.contains(&Skill::Best);
        let options = MeasureOptions { must_solve, exact: *exact, unfolded, summary: *summary, ..options };
        let players = game.players_or_default(options.players)?;
        refuse_the_unsolvable(&game, players, &options)?;
        let found = match &self.chain {
            Some(file) => measure_and_write(&game, players, &options, file),
            None => measure(&game, players, &options),
        }?;
        let (title, shown) = (figures::title(&game, players), &self.flags.figures);
        output::print(match shown.format {
            FiguresFormat::Json => output::json_line(&found),
            FiguresFormat::Text => {
                let measures = Measures::from(found.clone());
                let minutes = shown.pace.sentences(&measures, figures::greedy(&game, players, &options)?.as_ref());
                let text = match &found {
                    Figures::MarkovChain(analysis) => text(&game, analysis, &measures, &minutes),
                    Figures::Simulation(simulation) => {
                        let why = game.why_simulated(players, &options.skills);
                        let details = (!summary).then_some(simulation);
                        format!(
                            "Simulated, since {why}.\n{}",
                            simulate::text(&game, &measures, options.seed, &minutes, details)
                        )
                    }
                };
                figures::heading(&title, &measures.strategy) + &text
            }
        })?;
        let measures = Measures::from(found);
        measures.notes.iter().for_each(output::note);
        if measures.endless > 0.0 {
            figures::note_why_endless("the game", &game, players);
        }
        shown.plot_lengths(&title, vec![(game.title().into(), measures)])
    }
}

fn refuse_the_unsolvable(game: &Game, players: usize, options: &MeasureOptions) -> Result {
    if options.must_solve && !game.can_analyze(players, &options.skills) {
        return Err(Failure::usage(match options.skills.contains(&Skill::Strong) {
            true => "`strong` can only be simulated; use `snl simulate`, or leave out what asks for a solution: \
                     `best`, `--exact`, `--chain` and `--max-states`"
                .into(),
            false => format!(
                "this game has choices, and best play is defined for one player or two, not for {players}; give \
                 `--strategy greedy` or `--strategy random`, or use `snl simulate`, which plays well for any number"
            ),
        }));
    }
    Ok(())
}

/// The chain comes first, since it is the sooner refused; it is written only if there are figures too.
fn measure_and_write(
    game: &Game,
    players: usize,
    options: &MeasureOptions,
    (path, format): &(PathBuf, ChainFormat),
) -> Result<Figures> {
    let sources = &game.rules.sources;
    if sources.files().any(|file| same_file::is_same_file(sources.get(file).name(), path).unwrap_or(false)) {
        return Err(Failure::usage(format!("{} is part of the game; give the chain another name", path.display())));
    }
    let (MeasureOptions { max_states, skills, .. }, progress) = (options.clone(), Progress::new());
    let asked = AnalysisOptions { max_states, skills, ..Default::default() }.players(players);
    let advice = match format {
        ChainFormat::Dot => "seat fewer with `--players`",
        _ => "seat fewer with `--players`, or allow more with `--max-states`",
    };
    let mut chain =
        game.chain_watched(&asked, *format, &progress).map_err(|error| Failure::with_advice(error, advice))?;
    let found = measure(game, players, options)?;
    output::stream_to_file(path, &mut |file| chain.write(file)).map(|()| found)
}

fn measure(game: &Game, players: usize, options: &MeasureOptions) -> Result<Figures> {
    let found = game.measure_watched(options, &Progress::new());
    // Random games can miss a fault, and have no witness for one that they meet.
    let needs_a_check = match &found {
        Ok(Figures::Simulation(simulation)) => simulation.unfinished == 0,
        Err(Error::Rules(faults)) => faults.iter().all(|fault| fault.witness().is_none()),
        _ => false,
    };
    if needs_a_check {
        game.vet(players, &Progress::new())?;
    }
    found
        .map_err(|error| Failure::with_advice(error, "use `snl simulate` instead, which `--max-states` does not limit"))
}

fn text(game: &Game, analysis: &Analysis, measures: &Measures, minutes: &str) -> String {
    if analysis.endless == 1.0 && analysis.win.iter().all(|&chance| chance == 0.0) {
        return "The goal is never reached, and the game never ends.\n".into();
    }
    let mut text = String::new();
    if analysis.endless > 0.0 {
        text += &format!("{} of games never end, so there is no average length.\n", plain_percent(analysis.endless));
    }
    text += &figures::length_and_fairness(game, measures, minutes);
    text.extend(analysis.exact.as_ref().map(fractions));
    text += &figures::histogram(measures);
    text += &figures::hits(analysis.hits.as_deref().unwrap_or_default(), None);
    text + &format!("\nWorked out from {}.\n", count(analysis.states, "state"))
}

fn fractions(Exact { turns, rolls, win, tie, draw, endless, .. }: &Exact) -> String {
    let line = |name: &str, fraction: &str| format!("  {name:12} {fraction}\n");
    let mut text = format!("\n{BOLD}Exactly{BOLD:#}\n");
    text.extend(turns.iter().map(|mean| line("mean turns", mean)));
    text.extend(rolls.iter().map(|mean| line("mean rolls", mean)));
    text.extend((1..).zip(win).map(|(seat, chance)| line(&format!("seat {seat} wins"), chance)));
    let others = [("tie", tie), ("draw", draw), ("endless", endless)];
    text.extend(others.iter().filter(|(_, chance)| *chance != "0").map(|(name, chance)| line(name, chance)));
    text
}
