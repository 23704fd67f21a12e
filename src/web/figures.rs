//! Length, fairness and each rule's part in them: from the Markov chain, or by simulation where that is too large.

use super::request::text_request;
use super::{Answer, Deadline, Refusal, Server, answer, limits};
use crate::diagnostic::thousands;
use crate::game::front_ends::{Figures, Input};
use crate::{Game, MeasureOptions, Skill};

text_request!(AnalyzeRequest {
    players: Option<usize>,
    /// Asks about the game that these rules extend.
    #[serde(default)]
    base: bool,
    #[serde(default)]
    summary: bool,
    #[serde(default)]
    strategy: Vec<Skill>,
});

pub(super) fn analyze(server: &Server, asked: AnalyzeRequest, deadline: &Deadline) -> Answer {
    let game = server.library.open(asked.name, asked.rules)?;
    let game = if asked.base { base_of(&game)? } else { game };
    let (players, summary, skills) = (asked.players, asked.summary, asked.strategy);
    let (max_states, max_work) = (Some(limits::STATES), Some(limits::SIMULATION_WORK));
    let options =
        MeasureOptions { players, summary, skills, max_states, max_work, threads: Some(1), ..Default::default() };
    let options = options.games(limits::SIMULATED_GAMES);
    let mut figures = game.measure(&options, deadline)?;
    if let Figures::Simulation(simulation) = &mut figures {
        let games = thousands(simulation.games);
        let is_solvable = game.can_analyze(simulation.players, &options.skills);
        let why = if is_solvable { "the game is too large to solve here" } else { "such play cannot be solved" };
        let note = format!("{why}, so these are estimates from {games} random games");
        simulation.notes.insert(0, note);
    }
    answer(figures)
}

fn base_of(game: &Game) -> Result<Game, Refusal> {
    let (base, below) =
        game.rules.texts[1..].split_first().ok_or_else(|| Refusal::bad_request("these rules have no base"))?;
    Ok(Game::open(Input::frozen(base.clone(), below.to_vec()), &game.rules.spreadsheets)?)
}

text_request!(ImpactRequest { players: Option<usize> });

pub(super) fn impact(server: &Server, asked: ImpactRequest, deadline: &Deadline) -> Answer {
    let (max_states, max_work) = (Some(limits::STATES), Some(limits::IMPACT_WORK));
    let options = MeasureOptions { players: asked.players, max_states, max_work, ..Default::default() };
    let game = server.library.open(asked.name, asked.rules)?;
    let mut impact = game.impact_watched(&options.games(limits::SIMULATED_GAMES), deadline)?;
    impact.rules.truncate(limits::RULES_MEASURED);
    answer(impact)
}
