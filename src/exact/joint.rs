//! Figures from the chain of a whole table.

use super::ACCURACY;
use super::chain::{Chain, Precision};
use super::distribution::Distribution;
use super::flow::{FLOW_WORK, Flow};
use crate::engine::Ending;
use crate::error::Error;
use crate::explore::Walk;
use crate::figures::{Analysis, HitCounts};
use crate::ir::{Rules, Trait};
use crate::linear::{Exit, Link, Solved, Solver};
use crate::strategy::{BestPlay, GameGraph, Length, Skill};

/// Solvers aim this far below the promised accuracy, to leave room for rounding.
const TOLERANCE: f64 = ACCURACY / 4.0;
/// With fewer rows, a second thread costs more than it saves.
const ROWS_FOR_A_THREAD: usize = 20_000;

/// How many ways a game can come out besides each seat's win.
pub(super) const OTHER_OUTCOMES: usize = 3;

/// The ways a game can come out, as indexes: each seat's win, then a draw, never ending, and a win that is shared.
/// Each comes with the number of those that share it.
pub(super) fn outcomes_of(link: &Link, players: usize) -> impl Iterator<Item = (usize, usize)> {
    let other = match link.exit {
        Some(Exit::End(Ending::Draw)) => Some(players),
        Some(Exit::Endless) => Some(players + 1),
        _ => (link.winners.len() > 1).then_some(players + 2),
    };
    let winners = &link.winners;
    winners.iter().map(|seat| (seat.index(), winners.len())).chain(other.map(|other| (other, 1)))
}

struct Means {
    turns: Solved,
    rolls: f64,
    questions: f64,
    error: f64,
}

/// From a walk that has not begun.
pub(super) fn analyze_walk(rules: &Rules, mut walk: Walk, skills: &[Skill], summary: bool) -> Result<Analysis, Error> {
    if !summary || !walk.is_folded() || rules.traits.has_any(&[Trait::Asks, Trait::MovesExtra]) {
        return analyze(rules, &mut Chain::along(walk, skills, Precision::Floating)?, summary);
    }
    // A folded game is a large one, and here its graph tells all that is wanted.
    let budget = walk.budget();
    let game = GameGraph::explore(&mut walk, &[None, None])?;
    walk.forget_states();
    let (values, play) = BestPlay::solve(game, budget)?;
    let (value, error, somebody_wins) = (values.at_start(), values.error, values.tells_wins());
    drop(values);
    let length = somebody_wins.then(|| Length::of(&play, budget.monitor)).transpose()?;
    let mut analysis = match length.filter(|length| length.error <= TOLERANCE) {
        Some(Length { turns, rolls, error }) => {
            let mut analysis = Analysis { players: 2, states: walk.len(), win: vec![1.0, 0.0], ..Analysis::default() };
            (analysis.turns.mean, analysis.rolls.mean, analysis.questions.mean) = (Some(turns), Some(rolls), Some(0.0));
            Analysis { error_bound: error, ..analysis }
        }
        None => of_chain(rules, &mut Chain::of_best_play(play, walk, None)?, summary)?,
    };
    analysis.error_bound += error;
    unfold(&mut analysis, value);
    Ok(analysis)
}

pub(super) fn analyze(rules: &Rules, chain: &mut Chain, summary: bool) -> Result<Analysis, Error> {
    let mut analysis = of_chain(rules, chain, summary)?;
    if let Some(values) = chain.policy.as_ref().and_then(|policy| policy.values.as_ref()) {
        analysis.error_bound += values.error;
        if chain.walk.is_folded() {
            unfold(&mut analysis, values.at_start());
        }
    }
    Ok(analysis)
}

/// The figures of a folded game say only that somebody wins. The value is the difference between the two chances.
fn unfold(analysis: &mut Analysis, value: f64) {
    let won = analysis.win[0];
    analysis.win = [value, -value].map(|value| ((won + value) / 2.0).clamp(0.0, won)).into();
    let least = analysis.win[0].min(analysis.win[1]);
    analysis.error_bound /= if won > 0.0 { (2.0 * least / won).max(f64::MIN_POSITIVE) } else { 1.0 };
}

fn of_chain(rules: &Rules, chain: &mut Chain, summary: bool) -> Result<Analysis, Error> {
    let players = chain.players;
    let mut analysis = Analysis { players, states: chain.walk.len(), win: vec![0.0; players], ..Analysis::default() };
    let Some(start) = chain.start else { return Ok(Analysis { endless: 1.0, ..analysis }) };
    let mut possible: Vec<usize> =
        chain.links.iter().flat_map(|link| outcomes_of(link, players)).map(|(outcome, _)| outcome).collect();
    possible.sort_unstable();
    possible.dedup();

    let questions = if chain.may_never_end() { vec![] } else { chain.questions()? };
    let solver = Solver::new(chain);
    let least = |chances: &[f64]| possible.iter().map(|&outcome| chances[outcome]).fold(1.0, f64::min);
    let find_visits = || {
        let tolerance = |visits: &[f64]| {
            TOLERANCE
                * Some(least(&chances(chain, visits)))
                    .filter(|&least| least > 0.0)
                    .unwrap_or(0.5 / possible.len() as f64)
        };
        (possible.len() > 1 || !summary).then(|| solver.visits(tolerance)).transpose()
    };
    let find_means = || (!chain.may_never_end()).then(|| means(chain, &solver, &questions)).transpose();
    let (visits, means) = side_by_side(chain.rows(), find_visits, find_means)?;
    drop(solver);

    let mut outcomes = vec![0.0; players + OTHER_OUTCOMES];
    match (&possible[..], &visits) {
        (_, Some(visits)) if possible.len() > 1 => {
            outcomes = chances(chain, &visits.values);
            analysis.error_bound = visits.residual / least(&outcomes).max(f64::MIN_POSITIVE);
        }
        _ => possible.iter().for_each(|&only| outcomes[only] = 1.0),
    }
    analysis.win = outcomes[..players].into();
    [analysis.draw, analysis.endless, analysis.tie] = std::array::from_fn(|other| outcomes[players + other]);
    if let Some(Means { turns, rolls, questions, error }) = &means {
        (analysis.turns.mean, analysis.rolls.mean) = (Some(turns.values[start]), Some(*rolls));
        analysis.questions.mean = Some(*questions);
        analysis.error_bound = analysis.error_bound.max(*error);
    }
    let Some(visits) = visits.filter(|_| !summary) else { return Ok(analysis) };

    if let Some(Means { turns, .. }) = &means {
        analysis.turns.std_dev = Some(variance(chain, &visits.values, &turns.values).sqrt());
        let mut counts = HitCounts::new(rules);
        chain.count_hits(&mut counts, &visits.values)?;
        analysis.hits = Some(counts.list(rules));
        analysis.turns_left = (players == 1 && has_turns_by_cell(rules)).then(|| by_cell(rules, chain, &turns.values));
    }
    distribution(chain, analysis.turns.mean)?.report(&mut analysis);
    Ok(analysis)
}

/// Two jobs on a chain with so many rows.
fn side_by_side<A: Send, B: Send>(
    rows: usize,
    first: impl FnOnce() -> Result<A, Error> + Send,
    second: impl FnOnce() -> Result<B, Error> + Send,
) -> Result<(A, B), Error> {
    let (first, second) = if rows < ROWS_FOR_A_THREAD { (first(), second()) } else { rayon::join(first, second) };
    Ok((first?, second?))
}

fn chances(chain: &Chain, visits: &[f64]) -> Vec<f64> {
    let mut chances = vec![0.0; chain.players + OTHER_OUTCOMES];
    for (row, &visits) in visits[..chain.rows()].iter().enumerate().filter(|&(_, &visits)| visits != 0.0) {
        for (_, link) in chain.links_from(row) {
            outcomes_of(link, chain.players)
                .for_each(|(outcome, sharers)| chances[outcome] += visits * link.chance / sharers as f64);
        }
    }
    chances.into_iter().map(|chance: f64| chance.clamp(0.0, 1.0)).collect()
}

/// The game must be sure to end. `questions` is from [`Chain::questions`].
fn means(chain: &Chain, solver: &Solver, questions: &[f64]) -> Result<Means, Error> {
    /// The turns are worked out beside the rolls, as if a turn had no more than these.
    const USUAL_ROLLS: f64 = 2.0;
    let start = chain.start.expect("a game that is sure to end can end");
    let asked =
        (!questions.is_empty()).then(|| solver.totals(|row| questions[row], |_| TOLERANCE / 16.0)).transpose()?;
    let questions = asked.map_or(0.0, |asked| asked.values[start].max(0.0));
    let find_rolls = || solver.totals(|_| 1.0, |_| TOLERANCE);
    if chain.links.iter().all(|link| link.turns == 1) {
        return find_rolls().map(|rolls| Means {
            rolls: rolls.values[start],
            questions,
            error: rolls.residual,
            turns: rolls,
        });
    }
    let find_turns = || turns_from_each_row(chain, solver, |_| TOLERANCE / USUAL_ROLLS);
    let (rolls, mut turns) = side_by_side(chain.rows(), find_rolls, find_turns)?;
    let (mean_rolls, rolls_error) = (rolls.values[start], rolls.residual);
    let rolls_per_turn = |turns: &[f64]| mean_rolls / if turns[start] > 0.0 { turns[start] } else { mean_rolls };
    if turns.residual * rolls_per_turn(&turns.values) > TOLERANCE {
        turns = turns_from_each_row(chain, solver, |turns| TOLERANCE / rolls_per_turn(turns))?;
    }
    let error = rolls_error.max(turns.residual * rolls_per_turn(&turns.values) / (1.0 - rolls_error).max(0.0));
    // At most eight extra moves follow a throw, so this is as exact as the count that has them too.
    let throws = || solver.totals(|row| chain.throws(row).into(), |_| TOLERANCE / 16.0);
    let rolls = if chain.has_extra_moves() { throws()?.values[start] } else { mean_rolls };
    Ok(Means { turns, rolls, questions, error })
}

/// The mean turns until the chain is left.
pub(super) fn turns_from_each_row(
    chain: &Chain,
    solver: &Solver,
    tolerance: impl Fn(&[f64]) -> f64,
) -> Result<Solved, Error> {
    solver.totals(|row| chain.links_from(row).map(|(_, link)| link.chance * f64::from(link.turns)).sum(), tolerance)
}

/// The mean turns from each row; `None` if the game may never end.
pub(super) fn mean_turns(chain: &Chain) -> Result<Option<Vec<f64>>, Error> {
    let turns = || Ok(turns_from_each_row(chain, &Solver::new(chain), |_| TOLERANCE)?.values);
    (!chain.may_never_end()).then(turns).transpose()
}

/// The sum of the variances that each roll adds to the expected length; no term is negative.
fn variance(chain: &Chain, visits: &[f64], turns: &[f64]) -> f64 {
    let surprise = |row: usize| -> f64 {
        let squared = |(to, link): (usize, &Link)| {
            let change = f64::from(link.turns) + (turns[to] - turns[row]);
            link.chance * change * change
        };
        chain.links_from(row).map(squared).sum()
    };
    (0..chain.rows()).map(|row| visits[row] * surprise(row)).sum::<f64>().max(0.0)
}

fn distribution(chain: &Chain, mean: Option<f64>) -> Result<Distribution, Error> {
    let mut distribution = Distribution::new();
    let mut work = FLOW_WORK;
    if mean.is_some_and(|mean| mean * chain.rows() as f64 > work as f64 / 2.0) {
        return Ok(distribution);
    }
    let mut flow = Flow::new(chain);
    while !distribution.is_known()
        && let Some(turn) = flow.next_turn(&mut work, |_, _| {})?
    {
        distribution.add(distribution.settled, turn.won + turn.drawn);
        (distribution.settled, distribution.unplaced) = (distribution.settled + 1, turn.live);
    }
    Ok(distribution)
}

/// Whether a lone player who is told only their cell can be in the state in which a game begins.
pub(super) fn has_turns_by_cell(rules: &Rules) -> bool {
    !rules.traits.has_any(&[Trait::SeveralPieces, Trait::LimitsRounds, Trait::CountsCards])
}

/// The value of each state that differs from the first only in the piece's cell.
pub(super) fn by_cell(rules: &Rules, chain: &mut Chain, values: &[f64]) -> Vec<Option<f64>> {
    let mut by_cell = vec![None; rules.features.len()];
    by_cell[rules.board.goal.index()..=rules.board.last_goal.index()].fill(Some(0.0));
    let mut fresh = chain.walk.state(0).clone();
    for (&id, &value) in chain.ids.iter().zip(values) {
        let state = chain.walk.state(id);
        let cell = state.cell(state.mover());
        fresh.set_cells(state.mover(), &[cell], rules.board.start);
        if fresh.is_like(state) {
            by_cell[cell.index()] = Some(value);
        }
        fresh.undo();
    }
    by_cell
}
