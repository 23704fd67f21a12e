//! Figures for players who cannot affect each other, from the chain of one.
//!
//! Each player's chance of finishing or being eliminated in their nth turn comes from a lone player's chain. Round by
//! round, those give the chance that each turn is played and that it ends the game. No term is ever subtracted.

mod last_round;
mod standing;

use std::sync::Arc;

use last_round::ending_with_round;
use standing::{Moments, PlayerInRound, Spread, Standing, Weight, ending_in_round};

use super::chain::Chain;
use super::distribution::Distribution;
use super::flow::{FLOW_WORK, Flow, TurnChances};
use super::joint;
use crate::diagnostic::count;
use crate::engine::{Engine, Referee, Seat};
use crate::error::Error;
use crate::explore::Budget;
use crate::figures::{Analysis, HitCounts};
use crate::ir::{Rules, Trait};
use crate::linear::Solver;
use crate::strategy::Skill;

/// Rounds are followed until the chance that anything more happens is below this.
const TAIL: f64 = 1e-19;
/// The most rounds to keep, for all kinds of player together.
const MAX_ROUNDS: usize = 4_000_000;

/// What is known of one kind of player: all of them, or one seat if the rules read `seat` or the skills differ.
#[derive(Default)]
struct Runner {
    turns: Vec<TurnChances>,
    /// For each round, how many players of this kind get their turn, on average, if they are still playing.
    open: Vec<f64>,
    finished: f64,
    out: f64,
    trapped: f64,
    /// The chance of still playing after each number of rounds, from 1.
    playing: Vec<f64>,
}

impl Runner {
    fn standing(&self) -> Standing<f64> {
        Standing::of_one(self.finished, self.out, self.playing.last().copied().unwrap_or(1.0))
    }

    fn record(&mut self, turn: TurnChances) {
        (self.finished, self.out, self.trapped) =
            (self.finished + turn.won, self.out + turn.drawn, self.trapped + turn.trapped);
        self.playing.push(turn.live + self.trapped);
        self.turns.push(turn);
        self.open.push(0.0);
    }

    /// This kind of player in each round, with the turns that they have taken.
    fn in_each_round<W: Weight>(&self) -> impl Iterator<Item = PlayerInRound<W>> {
        let (mut finished, mut out, mut playing) = (W::default(), W::default(), W::point(1.0, 0));
        (1..).zip(self.turns.iter().zip(&self.playing)).map(move |(round, (turn, &still_playing))| {
            let before = Standing::of_one(finished.clone(), out.clone(), playing.clone());
            let leaves = [W::point(turn.won, round), W::point(turn.drawn, round)];
            finished.add(&leaves[0]);
            out.add(&leaves[1]);
            playing = W::point(still_playing, round);
            PlayerInRound {
                before,
                after: Standing::of_one(finished.clone(), out.clone(), playing.clone()),
                leaves: leaves.map(Standing::idle),
            }
        })
    }
}

struct Race {
    referee: Referee,
    players: usize,
    runners: Vec<Runner>,
    /// After each round, a bound on the chance that the game is still to end.
    unsettled: Vec<f64>,
    work: u64,
}

/// `None` if the lone chains do not suffice. They have no rows for a trapped player, who may hold up the others by
/// being stuck within a turn, or go on rolling in a game that another seat is sure to end. And a game may be too long
/// to follow turn by turn, yet have few enough states for the whole table.
pub(super) fn analyze(
    rules: &Arc<Rules>,
    players: usize,
    skills: &[Skill],
    summary: bool,
    mut budget: Budget,
    flow_work: u64,
) -> Result<Option<Analysis>, Error> {
    let mut chains = vec![];
    let seats_differ = rules.traits.has(Trait::ReadsSeat) || skills.iter().any(|&skill| skill != skills[0]);
    for seat in 0..if seats_differ { players } else { 1 } {
        let chain =
            Chain::build(Engine::alone(rules, Seat(seat as u32)), skills.get(seat..=seat).unwrap_or(&[]), budget)
                .map_err(|error| at_the_table(error, rules, players, budget))?;
        (budget.work, budget.states) =
            (chain.walk.work_left().min(budget.work), budget.states.saturating_sub(chain.walk.len()));
        chains.push(chain);
    }
    let trappable = chains.iter().filter(|chain| chain.may_never_end()).count();
    if chains.iter().any(|chain| chain.has_endless_turns) || (1..chains.len()).contains(&trappable) {
        return Ok(None);
    }
    let for_the_table = (0..players).map(|seat| chains[seat % chains.len()].walk.len() as f64).product::<f64>();
    let too_long = || match for_the_table * players as f64 <= budget.states as f64 {
        true => Ok(None),
        false => Err(Error::TooLarge(format!(
            "the game for {} is too long to follow turn by turn",
            count(players, "player")
        ))),
    };
    // The most turns that any state has left on average, which bounds what the rounds not followed can add.
    let mut horizon: f64 = 1.0;
    for chain in chains.iter().filter(|chain| chain.start.is_some()) {
        let turns = joint::turns_from_each_row(chain, &Solver::new(chain), |_| 1e-6)?.values;
        horizon = turns.iter().fold(horizon, |longest, &turns| longest.max(2.0 * turns));
        if chain.start.is_some_and(|start| turns[start] * chain.rows() as f64 > 2.0 * flow_work as f64) {
            return too_long();
        }
    }
    let runners = chains.iter().map(|_| Runner::default()).collect();
    let mut race = Race { referee: Referee::new(rules, players), players, runners, unsettled: vec![], work: flow_work };
    let states = chains.iter().map(|chain| chain.walk.len()).sum();
    let mut analysis = Analysis { players, states, win: vec![0.0; players], ..Analysis::default() };
    let questions: Vec<_> = chains.iter_mut().map(Chain::questions).collect::<Result<_, _>>()?;
    if race.run(&chains, &questions, &mut analysis)?.is_none() {
        return too_long();
    }

    let rounds = race.unsettled.len() as f64;
    let least = analysis
        .win
        .iter()
        .chain([&analysis.draw, &analysis.endless, &analysis.tie])
        .filter(|&&chance| chance > 0.0)
        .fold(1.0, |a: f64, &b| a.min(b));
    // Sums and products of positive terms: each operation on the way to a figure adds one rounding at most.
    analysis.error_bound =
        TAIL * (horizon * players as f64).max(1.0 / least) + 8.0 * f64::EPSILON * rounds * players as f64;
    if analysis.endless > 0.0 {
        [analysis.turns.mean, analysis.rolls.mean, analysis.questions.mean] = [None; 3];
    }
    if !summary {
        race.describe_length(&mut analysis);
        analysis.hits = analysis.turns.mean.map(|_| race.hits(rules, &mut chains)).transpose()?;
    }
    Ok(Some(analysis))
}

/// A lone player's witness does not replay at the table, so the table's own is looked for.
fn at_the_table(error: Error, rules: &Arc<Rules>, players: usize, budget: Budget) -> Error {
    let Error::Rules(mut faults) = error else { return error };
    match Chain::build(
        Engine::new(rules, players),
        &vec![Skill::Random; players],
        Budget { states: budget.states.min(200_000), ..budget },
    ) {
        Err(found @ Error::Rules(_)) => found,
        _ => {
            faults.list.iter_mut().for_each(|fault| fault.witness = None);
            Error::Rules(faults)
        }
    }
}

impl Race {
    fn kind_of(&self, seat: usize) -> usize {
        seat % self.runners.len()
    }

    /// Follows rounds until the game is all but surely over. `None` if that is too much work.
    fn run(&mut self, chains: &[Chain], questions: &[Vec<f64>], analysis: &mut Analysis) -> Result<Option<()>, Error> {
        let mut flows: Vec<Flow> = chains.iter().map(Flow::new).collect();
        let (mut turns, mut rolls, mut asked, plays_out) = (0.0, 0.0, 0.0, self.referee.finishes_round());
        let nobody = Standing::idle(1.0);
        let mut later = vec![nobody.clone(); self.players + 1];
        let mut everybody = nobody.clone();
        while self.unsettled.last().is_none_or(|&unsettled| unsettled > TAIL) {
            let round = self.unsettled.len();
            for seat in (0..self.players).rev() {
                later[seat] = self.runners[self.kind_of(seat)].standing().and(&later[seat + 1]);
            }
            let before: Vec<Standing<f64>> = self.runners.iter().map(Runner::standing).collect();
            for ((runner, flow), by_row) in self.runners.iter_mut().zip(&mut flows).zip(questions) {
                let mut questions = 0.0;
                let count = |row: usize, chance| by_row.get(row).into_iter().for_each(|put| questions += chance * put);
                let Some(turn) = flow.next_turn(&mut self.work, count)? else { return Ok(None) };
                runner.record(TurnChances { questions, ..turn });
            }
            everybody = nobody.clone();
            let (mut live, mut as_round_began) = (0.0, nobody.clone());
            for seat in 0..self.players {
                // In a round that is played out, only those before it can keep a player from their turn.
                let earlier = if plays_out { &as_round_began } else { &everybody };
                let (others, kind) = (earlier.and(&later[seat + 1]), self.kind_of(seat));
                let runner = &mut self.runners[kind];
                let open =
                    others.total(|finished, playing| !self.referee.is_decided_after_round(finished, playing + 1));
                match plays_out {
                    true => as_round_began = as_round_began.and(&before[kind]),
                    false => {
                        analysis.win[seat] += runner.turns[round].won
                            * others.total(|finished, _| self.referee.rank_after(finished.into()) == Some(1))
                    }
                }
                turns += open * round.checked_sub(1).map_or(1.0, |before| runner.playing[before]);
                rolls += open * runner.turns[round].rolls;
                asked += open * runner.turns[round].questions;
                runner.open[round] += open;
                live += runner.turns[round].live;
                everybody = everybody.and(&runner.standing());
            }
            self.unsettled.push(self.goes_on(&everybody).min(live));
            let sharing = if plays_out { self.share_wins(round, analysis) } else { 0 };
            self.work = self.work.saturating_sub(200 * self.players as u64 + sharing);
            if round * self.runners.len() > MAX_ROUNDS {
                return Ok(None);
            }
        }
        [analysis.turns.mean, analysis.rolls.mean, analysis.questions.mean] = [turns, rolls, asked].map(Some);
        analysis.draw = everybody.total(|finished, playing| !finished && playing == 0);
        analysis.endless = self.endless(chains);
        Ok(Some(()))
    }

    /// The chance that those who are trapped for good keep the game from ending.
    fn endless(&self, chains: &[Chain]) -> f64 {
        // A trap that is possible must count, even if the rounds that were followed did not get to it.
        let in_the_end = |seat| {
            let (runner, chain) = (&self.runners[self.kind_of(seat)], &chains[self.kind_of(seat)]);
            Standing::of_one(
                runner.finished,
                runner.out,
                if chain.may_never_end() { runner.trapped.max(TAIL) } else { 0.0 },
            )
        };
        let everybody = (0..self.players).map(in_the_end).fold(Standing::idle(1.0), |group, one| group.and(&one));
        self.goes_on(&everybody)
    }

    /// The chance that a table that stands so after a round plays another.
    fn goes_on(&self, everybody: &Standing<f64>) -> f64 {
        everybody.total(|finished, playing| !self.referee.is_decided_after_round(finished, playing))
    }

    /// The weight of the game's ending in each round, and the work of finding it.
    fn endings<W: Weight>(&self) -> impl Iterator<Item = (W, u64)> {
        let mut kinds: Vec<_> = self.runners.iter().map(Runner::in_each_round::<W>).collect();
        std::iter::from_fn(move || {
            let this_round: Vec<PlayerInRound<W>> = kinds.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
            let players = (0..self.players).map(|seat| &this_round[self.kind_of(seat)]);
            Some(if self.referee.finishes_round() {
                ending_with_round(players)
            } else {
                ending_in_round(self.referee, players)
            })
        })
    }

    fn describe_length(&self, analysis: &mut Analysis) {
        if analysis.turns.mean.is_some() {
            let mut total = Moments::default();
            self.endings().for_each(|(ending, _)| total.add(&ending));
            let [mean, square] = [total.0[1], total.0[2]].map(|sum| sum / total.0[0]);
            analysis.turns.std_dev = Some((square - mean * mean).max(0.0).sqrt());
        }
        let is_ended_by_one = self.referee.is_decided_after_round(true, self.players - 1);
        let all_play_to_the_end = is_ended_by_one && self.runners.iter().all(|runner| runner.out == 0.0);
        let (mut distribution, mut work) = (Distribution::new(), 0);
        for (round, (Spread { first, chances }, cost)) in (1..).zip(self.endings()) {
            (first..).zip(chances).for_each(|(length, chance)| distribution.add(length, chance));
            distribution.settled = 1 + round * if all_play_to_the_end { self.players } else { 1 };
            distribution.unplaced = self.unsettled[round - 1];
            work += cost + round as u64;
            if distribution.is_known() || work > FLOW_WORK {
                break;
            }
        }
        distribution.report(analysis);
    }

    fn hits(&self, rules: &Rules, chains: &mut [Chain]) -> Result<Vec<crate::figures::Hit>, Error> {
        let mut counts = HitCounts::new(rules);
        for (runner, chain) in self.runners.iter().zip(chains) {
            let (mut flow, mut visits) = (Flow::new(chain), vec![0.0; chain.rows()]);
            // These turns were followed once within the budget.
            let mut unlimited_work = u64::MAX;
            for open in &runner.open {
                flow.next_turn(&mut unlimited_work, |row, chance| visits[row] += open * chance)?;
            }
            chain.count_hits(&mut counts, &visits)?;
        }
        Ok(counts.list(rules))
    }
}
