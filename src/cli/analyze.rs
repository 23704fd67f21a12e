//! `snl analyze`.

use super::figures::{self, PaceFlag, Plot};
use super::input::GameArguments;
use super::output::{self, BOLD, FiguresFormat};
use super::progress::Progress;
use super::skills::{self, Skills};
use super::{Failure, Result};
use crate::diagnostic::count;
use crate::game::front_ends::Figures;
use crate::{Analysis, AnalysisOptions, Error, Game, Measures, Skill};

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
    skills: Skills,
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
    pace: PaceFlag,
    #[command(flatten)]
    plot: Plot,
    /// How to print the figures
    #[arg(long, value_enum, default_value = "text")]
    format: FiguresFormat,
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
        let options = AnalysisOptions { players, exact, summary, max_states, skills, pace: self.pace.pace() };
        let analysis = game.analyze_watched(&options, &Progress::new()).map_err(|error| match error {
            Error::TooLarge(why) => {
                Failure::fault(format!("{why}; use `snl simulate` instead, which `--max-states` does not limit"))
            }
            error => error.into(),
        })?;
        output::print(if self.format == FiguresFormat::Json {
            output::json_line(&analysis)
        } else {
            text(&game, &analysis, self.pace)
        })?;
        analysis.notes.iter().for_each(output::note);
        if analysis.endless > 0.0 {
            figures::note_why_endless("the game", &game, analysis.players);
        }
        figures::note_if_lonely(players, analysis.players, game.company());
        self.plot.write(&figures::title(game.title(), analysis.players), [(game.title().into(), analysis.distribution)])
    }
}

fn text(game: &Game, analysis: &Analysis, pace: PaceFlag) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", figures::title(game.title(), analysis.players));
    text += &skills::in_words(&analysis.strategy);
    if analysis.endless == 1.0 && analysis.win.iter().all(|&chance| chance == 0.0) {
        return text + "The goal is never reached, and the game never ends.\n";
    }
    if analysis.endless > 0.0 {
        text += &format!("{} of games never end, so there is no average length.\n", figures::percent(analysis.endless));
    }
    text +=
        &figures::length(&analysis.turns, analysis.rolls.mean, analysis.players, &pace.sentence(analysis.minutes.mean));
    text += &figures::fairness(&analysis.win, analysis.tie, analysis.draw, None);
    text += figures::cure(game, &Measures::from(Figures::MarkovChain(analysis.clone())));
    if let Some(exact) = &analysis.exact {
        let means = [("turns", &exact.turns), ("rolls", &exact.rolls)]
            .into_iter()
            .filter_map(|(name, mean)| Some((format!("mean {name}"), mean.as_ref()?)));
        let wins = (1..).zip(&exact.win).map(|(seat, chance)| (format!("seat {seat} wins"), chance));
        let others = [("tie", &exact.tie), ("draw", &exact.draw), ("endless", &exact.endless)]
            .into_iter()
            .filter(|(_, chance)| *chance != "0");
        text += &format!("\n{BOLD}Exactly{BOLD:#}\n");
        text.extend(
            means
                .chain(wins)
                .chain(others.map(|(name, chance)| (name.into(), chance)))
                .map(|(name, value)| format!("  {name:12} {value}\n")),
        );
    }
    text += &figures::histogram(&analysis.distribution);
    text += &figures::hits(analysis.hits.as_deref().unwrap_or_default(), "");
    text + &format!("\nWorked out from {}.\n", count(analysis.states, "state"))
}
