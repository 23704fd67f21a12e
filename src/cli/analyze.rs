//! `snl analyze`.

use super::figures::{self, FigureFlags, PaceFlag};
use super::input::GameArguments;
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::skills::StrategyFlag;
use super::{Failure, Result};
use crate::diagnostic::count;
use crate::game::front_ends::Figures;
use crate::{Analysis, AnalysisOptions, Exact, Game, Skill};

/// Work out how long and how fair a game is, from its Markov chain
#[derive(clap::Args)]
#[command(
    alias = "analyse",
    after_help = "Examples:
  snl analyze classic --players 2
  snl analyze classic --rule 'overshoot bounce' --exact --summary
  snl analyze pig.snl --players 2 --strategy best,greedy

A game with choices is analysed under `best`, unless --strategy says otherwise."
)]
pub(super) struct Analyze {
    #[command(flatten)]
    game: GameArguments,
    /// How many play [default: the fewest that the rules allow]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    #[command(flatten)]
    skills: StrategyFlag,
    /// Give the means and chances as fractions too
    #[arg(long)]
    exact: bool,
    /// Give only the means and chances, which is quicker
    #[arg(long, conflicts_with = "plot")]
    summary: bool,
    /// Give up beyond this many states [default: 5000000]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    #[command(flatten)]
    figures: FigureFlags,
}

impl Analyze {
    pub fn run(self) -> Result {
        let Analyze { players, exact, summary, max_states, .. } = self;
        let (game, skills) = (self.game.open()?, self.skills.named);
        let seats = players.unwrap_or(game.fewest_players());
        game.seats(seats)?;
        if !game.can_analyze(seats, &skills) {
            return Err(Failure::usage(match skills.contains(&Skill::Strong) {
                true => "`strong` is for `snl simulate`; `analyze` takes best, greedy or random".into(),
                false => format!(
                    "this game has choices, and best play is defined for one player or two, not for {seats}; give \
                     `--strategy greedy` or `--strategy random`, or use `snl simulate`, which plays well for any number"
                ),
            }));
        }
        let FigureFlags { pace, format, .. } = self.figures;
        let options = AnalysisOptions { players, exact, summary, max_states, skills, pace: pace.pace() };
        let or_simulate =
            |error| Failure::with_advice(error, "use `snl simulate` instead, which `--max-states` does not limit");
        let analysis = game.analyze_watched(&options, &Progress::new()).map_err(or_simulate)?;
        let title = figures::title(&game, seats);
        output::print(match format {
            FiguresFormat::Json => output::json_line(&analysis),
            FiguresFormat::Text => figures::heading(&title, &analysis.strategy) + &text(&game, &analysis, pace),
        })?;
        analysis.notes.iter().for_each(output::note);
        if analysis.endless > 0.0 {
            figures::note_why_endless("the game", &game, analysis.players);
        }
        figures::note_if_lonely(players, analysis.players, game.company());
        self.figures.plot_lengths(&title, vec![(game.title().into(), analysis.distribution)])
    }
}

fn text(game: &Game, analysis: &Analysis, pace: PaceFlag) -> String {
    if analysis.endless == 1.0 && analysis.win.iter().all(|&chance| chance == 0.0) {
        return "The goal is never reached, and the game never ends.\n".into();
    }
    let mut text = String::new();
    if analysis.endless > 0.0 {
        text += &format!("{} of games never end, so there is no average length.\n", figures::percent(analysis.endless));
    }
    text += &figures::length_and_fairness(game, Figures::MarkovChain(analysis.clone()), analysis.rolls.mean, pace);
    text.extend(analysis.exact.as_ref().map(fractions));
    text += &figures::histogram(&analysis.distribution);
    text += &figures::hits(analysis.hits.as_deref().unwrap_or_default(), "");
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
