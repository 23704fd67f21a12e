//! Length, fairness and each rule's part in them: from the Markov chain, or by simulation where that is too large.

use super::request::{Seed, TextName, text_request};
use super::{Answer, Deadline, Host, Refusal, answer, limits};
use crate::diagnostic::thousands;
use crate::game::front_ends::{Budget, Pace, diff_named};
use crate::{Figures, Game, MeasureOptions, SimulationOptions, Skill};

/// So many times less.
const ROUGH: u64 = 8;

text_request!(AnalyzeRequest {
    players: Option<usize>,
    pace: Option<f64>,
    question_time: Option<f64>,
    /// Asks about the game that these rules extend.
    #[serde(default)]
    base: bool,
    #[serde(default)]
    summary: bool,
    /// Spends a small part of the usual work, for figures to show meanwhile.
    #[serde(default)]
    rough: bool,
    #[serde(default)]
    strategy: Vec<Skill>,
});

pub(super) fn analyze(host: &dyn Host, asked: AnalyzeRequest, deadline: &Deadline) -> Answer {
    let game = host.open(asked.name, asked.rules)?;
    let game = if asked.base { base_of(&game)? } else { game };
    let mut options = options(asked.players, asked.pace, asked.question_time);
    if asked.rough {
        let Budget { states, work, .. } = options.budget;
        // A slow game gets what few games that pays for.
        options.budget =
            Budget { states: states / ROUGH as usize, work: work / ROUGH, is_firm: false, ..options.budget };
    }
    let options = MeasureOptions { summary: asked.summary, skills: asked.strategy, threads: Some(1), ..options };
    let mut figures = game.measure_watched(&options, deadline)?;
    if let Figures::Simulation(simulation) = &mut figures {
        let why = game.why_simulated(simulation.players, &options.skills);
        let note = format!("{why}, so these are estimates from {} random games", thousands(simulation.games));
        simulation.notes.insert(0, note);
    }
    answer(figures)
}

text_request!(SimulateRequest {
    players: Option<usize>,
    games: Option<u64>,
    seed: Option<Seed>,
    #[serde(default)]
    strategy: Vec<Skill>,
});

pub(super) fn simulate(host: &dyn Host, asked: SimulateRequest, deadline: &Deadline) -> Answer {
    let SimulateRequest { players, games, strategy: skills, .. } = asked;
    if skills.contains(&Skill::Best) {
        return Err(Refusal::bad_request("`best` is not simulated here; an analysis solves it"));
    }
    let seed = asked.seed.map_or(0, |Seed(seed)| seed);
    let options = SimulationOptions { players, games, seed, skills, threads: Some(1), ..Default::default() };
    answer(Figures::Simulation(host.open(asked.name, asked.rules)?.simulate_watched(&options, deadline)?))
}

fn options(players: Option<usize>, roll: Option<f64>, question: Option<f64>) -> MeasureOptions {
    let usual = Pace::default();
    let pace = Pace { roll: roll.unwrap_or(usual.roll), question: question.unwrap_or(usual.question) };
    let budget = Budget { states: limits::STATES, is_firm: true, ..Budget::default() };
    MeasureOptions { players, pace, budget, max_states: Some(limits::STATES), ..Default::default() }
}

fn base_of(game: &Game) -> Result<Game, Refusal> {
    Ok(game.base(&crate::NoFiles).ok_or_else(|| Refusal::bad_request("these rules have no base"))??)
}

text_request!(ImpactRequest { players: Option<usize>, pace: Option<f64>, question_time: Option<f64> });

pub(super) fn impact(host: &dyn Host, asked: ImpactRequest, deadline: &Deadline) -> Answer {
    let game = host.open(asked.name, asked.rules)?;
    let mut impact = game.impact_watched(&options(asked.players, asked.pace, asked.question_time), deadline)?;
    impact.rules.truncate(limits::RULES_MEASURED);
    answer(impact)
}

text_request!(DiffRequest {
    players: Option<usize>,
    pace: Option<f64>,
    question_time: Option<f64>,
    /// The text of the base, in place of the game that the rules extend.
    base: Option<String>,
    /// Leaves the figures out.
    #[serde(default)]
    quick: bool,
});

pub(super) fn diff(host: &dyn Host, asked: DiffRequest, deadline: &Deadline) -> Answer {
    let variant = host.open(asked.name, asked.rules)?;
    let base = match asked.base {
        Some(text) => host.open(Some(TextName("base.snl".into())), text)?,
        None => base_of(&variant)?,
    };
    let games = base.beside(&variant);
    let mut diff = diff_named(games, asked.players, limits::RULES_MEASURED, deadline)?;
    if !asked.quick {
        diff.measure(games, &options(asked.players, asked.pace, asked.question_time), deadline)?;
    }
    answer(crate::report::diff(&diff))
}
