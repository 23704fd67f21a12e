//! `snl strategy`.

mod blocks;
mod factors;
mod naming;
mod rules_of_thumb;
mod tables;

use serde_json::json;

use super::figures;
use super::input::GameArguments;
use super::margins::{plain_number, plain_percent as percent};
use super::progress::Progress;
use super::{Failure, Result, output};
use crate::diagnostic::{count, thousands};
use crate::game::front_ends::Guide;
use crate::ir::Cell;
use crate::{Analysis, AnalysisOptions, Error, Game, Skill};

const WAYS_OUT: &str = "`snl simulate` measures good play, and `hint` in `snl play --interactive` advises on a choice";

/// Say how to play a game with choices, and what playing well is worth
#[derive(clap::Args)]
#[command(after_help = "Examples:
  snl strategy pick-a-die.snl
  snl strategy pig.snl --players 2 --at 40 --at 71
  snl strategy two-counters.snl --players 1 --at 3,10
  snl strategy pig.snl --format csv")]
pub(super) struct Strategy {
    #[command(flatten)]
    game: GameArguments,
    /// 1 or 2 [default: as many as --at has, else 2 if the rules concern other players or name them, else 1]
    #[arg(long, value_name = "N")]
    players: Option<usize>,
    /// Show only the roll with a player's pieces on these cells, and any others on the start; give it once for each
    /// player, the mover first
    #[arg(long, value_name = "CELLS", value_parser = parse_cells)]
    at: Vec<PlayerCells>,
    /// Give up beyond this many states [default: 5000000]
    #[arg(long, value_name = "N")]
    max_states: Option<usize>,
    /// `json` and `csv` list every decision, with the figures of each option
    #[arg(long, value_enum, default_value = "text")]
    format: GuideFormat,
}

#[derive(Clone)]
struct PlayerCells(Vec<Cell>);

fn parse_cells(list: &str) -> std::result::Result<PlayerCells, String> {
    let cell =
        |word: &str| word.trim().parse().map(Cell).map_err(|_| "give cells with commas between, as in 3,10".into());
    list.split(',').map(cell).collect::<std::result::Result<_, _>>().map(PlayerCells)
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum GuideFormat {
    Text,
    Json,
    Csv,
}

impl Strategy {
    pub fn run(self) -> Result {
        let game = self.game.open()?;
        let asked = self.players.or((!self.at.is_empty()).then_some(self.at.len()));
        let players = asked.unwrap_or_else(|| default_players(&game));
        game.seats(players)?;
        let guide = game.guide(players, self.cells(&game, players)?.as_deref(), self.max_states, &Progress::new());
        let guide = guide.map_err(|error| match error {
            Error::TooLarge(why) if asked.is_none() && players > game.fewest_players() => {
                Failure::fault(format!("{why}; instead, `--players 1` solves a lone player's game, {WAYS_OUT}"))
            }
            error => with_a_way_out(error),
        })?;
        let against = |skill| {
            let skills = std::iter::repeat_n(Skill::Best, players - 1).chain([skill]).collect();
            let options = AnalysisOptions { max_states: self.max_states, skills, ..Default::default() };
            game.analyze_watched(&options.players(players).summary(), &Progress::new()).map_err(with_a_way_out)
        };
        let others = || Ok::<_, Failure>([against(Skill::Greedy)?, against(Skill::Random)?]);
        match self.format {
            GuideFormat::Text => output::print(self.text(&game, &guide, &others()?)),
            GuideFormat::Json => output::print(json(&guide, &others()?)),
            GuideFormat::Csv => output::print_raw(&tables::csv(&guide.decisions)),
        }?;
        guide.figures.notes.iter().for_each(output::note);
        if guide.omitted > 0 && self.format != GuideFormat::Text {
            let (listed, omitted) = (count(guide.decisions.len(), "decision"), thousands(guide.omitted));
            output::note(format_args!("after {listed}, {omitted} more are left out; `--at` shows those of any roll"));
        }
        Ok(())
    }

    fn cells(&self, game: &Game, players: usize) -> Result<Option<Vec<Vec<Cell>>>> {
        if !self.at.is_empty() && self.at.len() != players {
            let (players, given) = (count(players, "player"), count(self.at.len(), "time"));
            let why = format!("give --at once for each of {players}, the mover first; it was given {given}");
            return Err(Failure::usage(why));
        }
        let settings = &game.rules.settings;
        let (floor, last, pieces) = (game.rules.board.floor(), game.rules.board.last, settings.pieces);
        let checked = |PlayerCells(cells): &PlayerCells| {
            let why = match cells.iter().find(|cell| !(floor..=last).contains(cell)) {
                Some(Cell(cell)) => format!("--at {cell} is not on the board, which is from {} to {}", floor.0, last.0),
                None if cells.len() > pieces => {
                    format!("--at has {} cells, but a player has {}", cells.len(), count(pieces, "piece"))
                }
                None if cells.len() == pieces && cells.iter().all(|&cell| game.rules.board.is_goal(cell)) => {
                    let list = cells.iter().map(|cell| cell.0.to_string()).collect::<Vec<_>>().join(",");
                    format!("--at {list} is the goal, where the game is over")
                }
                None => return Ok(cells.clone()),
            };
            Err(Failure::usage(why))
        };
        (!self.at.is_empty()).then(|| self.at.iter().map(checked).collect()).transpose()
    }

    fn text(&self, game: &Game, guide: &Guide, [greedy, random]: &[Analysis; 2]) -> String {
        let best = &guide.figures;
        let title = figures::heading(&figures::title(game, best.players), &[]);
        if guide.decisions.is_empty() && self.at.is_empty() {
            let who = if best.players == 1 { "A lone player never has" } else { "Neither of two players ever has" };
            return format!("{title}{who} a choice to make in this game.\n");
        }
        let decisions = match self.at.is_empty() {
            true => rules_of_thumb::text(&game.rules, guide),
            false => tables::text(guide),
        };
        format!("{title}{}{}{decisions}", worth_of_skill(best, greedy, random), skill_table([best, greedy, random]))
    }
}

/// Where others make no difference to the rules, the best play of one is the plainer answer.
fn default_players(game: &Game) -> usize {
    let wanted = if game.is_about_company() { game.default_players().len().min(2) } else { 1 };
    wanted.max(game.fewest_players())
}

fn with_a_way_out(error: Error) -> Failure {
    match error {
        Error::Usage(why) => Failure::usage(format!("{why}; instead, {WAYS_OUT}")),
        error => Failure::with_advice(error, &format!("instead, {WAYS_OUT}")),
    }
}

/// The mean turns of a lone player who is certain to finish.
fn sure_turns(analysis: &Analysis) -> Option<f64> {
    analysis.turns.mean.filter(|_| analysis.draw == 0.0)
}

fn worth_of_skill(best: &Analysis, greedy: &Analysis, random: &Analysis) -> String {
    if best.players == 2 {
        let stalls =
            if best.endless > 0.0 { "Between equals, a player who cannot do better stalls for ever.\n" } else { "" };
        let [best, greedy, random] = [best, greedy, random].map(|analysis| percent(analysis.win[0]));
        return format!(
            "Playing well from the first seat wins {best} of games against an equal,\n\
             {greedy} against a greedy player and {random} against a random one.\n{stalls}"
        );
    }
    let Some(turns) = sure_turns(best) else {
        return format!("Playing well finishes {} of games.\n", percent(best.win[0]));
    };
    if sure_turns(greedy).or(sure_turns(random)).is_none() {
        return "Playing well always finishes, which neither random nor greedy play does.\n".into();
    }
    let gain = |other: &Analysis, name: &str| match sure_turns(other).map(|theirs| theirs - turns) {
        Some(saved) if saved < 1e-9 * turns => format!("is no quicker than {name} play"),
        Some(saved) if saved < 0.095 => format!("saves under 0.1 turns on {name} play"),
        Some(saved) if saved < 9.95 => format!("saves {saved:.1} turns on {name} play"),
        Some(saved) if saved < 1e12 => format!("saves {} turns on {name} play", thousands(saved.round() as u64)),
        Some(saved) => format!("saves {saved:.1e} turns on {name} play"),
        None => format!("always finishes, which {name} play does not"),
    };
    format!("Playing well {}, and {}.\n", gain(random, "random"), gain(greedy, "greedy"))
}

/// A row each for best, greedy and random play.
fn skill_table(all: [&Analysis; 3]) -> String {
    let is_duel = all[0].players == 2;
    let heading = if is_duel { "seat 2, against best" } else { "strategy" };
    let mut rows = [heading, "best", "greedy", "random"].map(|name| vec![name.to_string()]);
    let mut column = |heading: &str, is_shown: bool, figure: fn(&Analysis) -> String| {
        let cells = std::iter::once(heading.into()).chain(all.map(figure));
        rows.iter_mut().zip(cells).filter(|_| is_shown).for_each(|(row, cell)| row.push(cell));
    };
    column("wins", is_duel, |one| percent(one.win[one.players - 1]));
    column("loses", is_duel, |one| percent(one.win[0]));
    column("finishes", !is_duel && all.iter().any(|one| sure_turns(one).is_none()), |one| percent(one.win[0]));
    column("draws", is_duel && all.iter().any(|one| one.draw > 0.0), |one| percent(one.draw));
    column("never ends", all.iter().any(|one| one.endless > 0.0), |one| percent(one.endless));
    column("mean turns", true, |one| one.turns.mean.map_or("-".into(), |turns| plain_number(turns, 2)));
    format!("\n{}", figures::aligned(&rows, "  "))
}

fn json(guide: &Guide, [greedy, random]: &[Analysis; 2]) -> String {
    #[derive(serde::Serialize)]
    struct GuideReport<'a> {
        players: usize,
        states: usize,
        strategies: serde_json::Value,
        decisions: Vec<tables::DecisionRecord<'a>>,
        omitted: u64,
    }
    let figures = |analysis: &Analysis| {
        let Analysis { win, tie, draw, endless, turns, error_bound, .. } = analysis;
        let turns = json!({"mean": turns.mean});
        json!({"win": win, "tie": tie, "draw": draw, "endless": endless, "turns": turns, "error_bound": error_bound})
    };
    output::json_line(&GuideReport {
        players: guide.figures.players,
        states: guide.figures.states,
        strategies: json!({"best": figures(&guide.figures), "greedy": figures(greedy), "random": figures(random)}),
        decisions: guide.decisions.iter().map(tables::DecisionRecord::new).collect(),
        omitted: guide.omitted,
    })
}

/// For each cell from 0, a lone player's best option there, if it depends on nothing else.
pub(super) fn tips(game: &Game) -> Result<Vec<Option<String>>> {
    let guide = game.guide(1, None, None, &Progress::new()).map_err(with_a_way_out)?;
    if guide.omitted > 0 {
        let why = "this game has too many decisions to mark on a board; `snl strategy --at` shows any";
        return Err(Failure::fault(why));
    }
    Ok(rules_of_thumb::by_cell(&guide, game.rules.features.len()))
}
