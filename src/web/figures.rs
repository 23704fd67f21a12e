//! `POST /api/analyze`: length and fairness from the Markov chain, or by simulation where that is too large.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::request::Fields;
use super::work::Watch;
use super::{Refusal, Shared, limits};
use crate::analysis::{self, AnalysisOptions, Simulation, SimulationOptions};
use crate::compile::{self, Input};
use crate::diagnostic::thousands;
use crate::error::Error;
use crate::ir::Rules;
use crate::play::TurnLimit;
use crate::source::NoFiles;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Analyze {
    rules: String,
    name: Option<String>,
    players: Option<usize>,
    /// Asks about the game that these rules extend.
    #[serde(default)]
    base: bool,
    #[serde(default)]
    summary: bool,
}

pub(super) async fn analyze(State(server): Shared, Fields(asked): Fields<Analyze>) -> Result<Json<Value>, Refusal> {
    let shared = server.clone();
    let work = move |watch: &Watch| {
        let rules = shared.library.rules(asked.name, asked.rules)?;
        let rules = if asked.base { base_of(&rules)? } else { rules };
        let (players, summary) = (asked.players, asked.summary);
        let options = AnalysisOptions { players, summary, exact: false, max_states: Some(limits::STATES) };
        figures(&rules, &options, watch).map(Json)
    };
    server.lengthy.run(work).await
}

fn base_of(rules: &Rules) -> Result<Arc<Rules>, Refusal> {
    let (base, below) =
        rules.texts[1..].split_first().ok_or_else(|| Refusal::bad_request("these rules have no base"))?;
    Ok(compile::compile(Input::frozen(base.clone(), below.to_vec()), &NoFiles).into_rules()?)
}

fn figures(rules: &Arc<Rules>, options: &AnalysisOptions, watch: &Watch) -> Result<Value, Refusal> {
    let (method, mut figures) = match analysis::analyze(rules, options, watch) {
        Ok(analysis) => ("markov_chain", json!(analysis)),
        Err(Error::TooLarge(_)) => {
            let players = options.players.unwrap_or(*rules.settings.players.start());
            let mut simulation = simulate(rules, players, watch)?;
            let games = thousands(simulation.games);
            let note = format!("the game is too large to solve here, so these are estimates from {games} random games");
            simulation.notes.insert(0, note);
            ("simulation", json!(simulation))
        }
        Err(error) => return Err(error.into()),
    };
    figures["method"] = method.into();
    Ok(figures)
}

/// A batch of games cannot be stopped once begun, and may be slow in any measure. So this feels its way: ever longer
/// games and then ever more of them, for as long as a run stays brief.
fn simulate(rules: &Arc<Rules>, players: usize, watch: &Watch) -> Result<Simulation, Refusal> {
    const GROWTH: u64 = 8;
    const BRIEF: Duration = Duration::from_millis(400);
    const FEWEST_GAMES: u64 = 64;
    let longest = TurnLimit::default_for(rules, players).0;
    let (mut games, mut turns) = (1, 1);
    loop {
        watch.check()?;
        let began = Instant::now();
        let options = SimulationOptions::default().players(players).threads(1).games(games).max_turns(turns);
        let simulation = analysis::simulate(rules, &options, watch)?;
        if games >= limits::SIMULATED_GAMES || began.elapsed() > BRIEF {
            let message = "this game is too large to solve or to simulate here; use `snl simulate`";
            return if games >= FEWEST_GAMES { Ok(simulation) } else { Err(Refusal::too_much_work(message)) };
        }
        match turns < longest {
            true => turns = longest.min(turns * GROWTH),
            false => games *= GROWTH,
        }
    }
}
