//! The decisions of a solved game, each with what its options are worth.

mod decisions;
mod situation;

use std::sync::Arc;

use smallvec::SmallVec;

use super::chain::{Chain, Precision};
use super::{ACCURACY, joint};
use crate::engine::{Engine, Seat};
use crate::error::Error;
use crate::explore::{Branch, Budget, Leads, Monitor, NodeKind, StateId, refuse_if_hopeless};
use crate::figures::Analysis;
use crate::ir::{Cell, Rules};
use crate::linear::Solver;
use crate::strategy::{Chooser, Preference, SeatedState, Skill, Values, check_solvable, is_as_good, plain_value};
use decisions::DecisionRecorder;
pub(crate) use decisions::{Decision, RatedOption};
pub(crate) use situation::Situation;

/// A guide lists no more decisions once it has this many, or once they and their texts take about this much memory.
const MOST_DECISIONS: usize = 100_000;
const MOST_BYTES: usize = 128 << 20;

pub(crate) struct Guide {
    /// The game under `best`.
    pub figures: Analysis,
    /// State by state, the other player's cell changing slowest and the mover's fastest.
    pub decisions: Vec<Decision>,
    pub omitted: u64,
    /// Options that are each as good as any may together never end the game, so only the one that is played is safe.
    pub may_stall: bool,
}

/// `at` has the cells of some pieces of each player, the mover's first; then only the roll from there is listed.
pub(crate) fn guide(
    rules: &Arc<Rules>,
    players: usize,
    at: Option<&[Vec<Cell>]>,
    max_states: Option<usize>,
    monitor: &dyn Monitor,
) -> Result<Guide, Error> {
    check_solvable(players)?;
    let (budget, skills) = (Budget::for_solving(max_states, monitor), vec![Skill::Best; players]);
    refuse_if_hopeless(rules, players, false, budget)?;
    let mut chain = Chain::build(Engine::new(rules, players), &skills, budget)?;
    let figures = joint::analyze(rules, &mut chain, true)?.qualified();
    if chain.policy.is_none() {
        return Ok(Guide { figures, decisions: vec![], omitted: 0, may_stall: false });
    }
    let ids = match at {
        Some(cells) => vec![find_or_solve(&mut chain, cells, budget)?],
        None => in_reading_order(&mut chain),
    };
    let mut wins = None;
    if !chain.policy.as_ref().and_then(|policy| policy.values.as_ref()).is_some_and(Values::tells_wins) {
        let every_state = (0..chain.walk.len() as StateId).collect();
        chain = Chain::under(chain.policy.expect("there are choices"), chain.walk, every_state, Precision::Floating)?;
        wins = Some(wins_by_state(&chain)?);
    }
    let Chain { mut walk, policy, .. } = chain;
    let values = policy.and_then(|policy| policy.values).expect("best play has been solved");
    let names = rules.settings.player_names(players);
    let (mut decisions, mut bytes, mut chooser) = (Vec::<Decision>::new(), 0, Chooser::default());
    for id in ids {
        let (state, mut leaf_wins) = (walk.state(id).clone(), vec![]);
        let mover = state.mover();
        chooser.follow(&mut walk, id, Preference::By(&values), |branch| {
            leaf_wins.push(chance_of_winning(mover, branch, &values, wins.as_ref()));
            true
        })?;
        let has_room =
            |heard: usize, more: usize| decisions.len() + heard < MOST_DECISIONS && bytes + more <= MOST_BYTES;
        let mut listener = DecisionRecorder::new(rules, &names, &state, &has_room);
        walk.expand(id, &mut listener, |listener, _| listener.next_branch()).map_err(|_| Error::Cancelled)?;
        let DecisionRecorder { mut heard, bytes: more, .. } = listener;
        rate(&chooser, &leaf_wins, &mut heard);
        decisions.append(&mut heard);
        bytes += more;
        if decisions.len() == MOST_DECISIONS || bytes > MOST_BYTES {
            break;
        }
    }
    let in_the_roll = || chooser.tree.iter().filter(|node| matches!(node.kind, NodeKind::Decision(_))).count() as u64;
    let all = if at.is_some() { in_the_roll() } else { values.decisions };
    Ok(Guide { figures, omitted: all - decisions.len() as u64, decisions, may_stall: values.may_stall })
}

/// A table that no game comes to is solved as a game of its own, which takes the chain's place.
fn find_or_solve<'b>(chain: &mut Chain<'b>, cells: &[Vec<Cell>], budget: Budget<'b>) -> Result<StateId, Error> {
    let mut engine = Engine::new(chain.walk.engine().rules(), cells.len());
    let start = engine.rules().board.start;
    (0..).zip(cells).for_each(|(seat, cells)| engine.state_mut().set_cells(Seat(seat), cells, start));
    if let Some(id) = chain.walk.find(engine.state()) {
        return Ok(id);
    }
    *chain = Chain::build(engine, &vec![Skill::Best; cells.len()], budget)?;
    Ok(0)
}

fn in_reading_order(chain: &mut Chain) -> Vec<StateId> {
    let mut ids: Vec<StateId> = (0..chain.walk.len() as StateId).collect();
    ids.sort_by_cached_key(|&id| {
        let state = chain.walk.state(id);
        let cells = |seat| state.cells(seat).iter().map(|&cell| cell as u32).collect::<SmallVec<[u32; 4]>>();
        let (mover, other) = (state.mover(), state.seats().find(|&seat| seat != state.mover()));
        (other.map(cells), mover, state.origin().unwrap_or(state.cell(mover)), cells(mover))
    });
    ids
}

/// For each seat and state, the chance of winning.
fn wins_by_state(chain: &Chain) -> Result<Vec<Vec<f64>>, Error> {
    let states = chain.walk.len();
    let solver = Solver::new(chain);
    let of_seat = |seat: usize| {
        let share = |link| joint::outcomes_of(link, chain.players).find(|&(outcome, _)| outcome == seat);
        let wins_at_once =
            |row| chain.links_from(row).filter_map(|(_, link)| Some(link.chance / share(link)?.1 as f64)).sum();
        let (by_row, mut by_state) = (solver.totals(wins_at_once, |_| ACCURACY * ACCURACY)?.values, vec![0.0; states]);
        chain.ids.iter().zip(by_row).for_each(|(&id, win)| by_state[id as usize] = win.clamp(0.0, 1.0));
        Ok(by_state)
    };
    (0..chain.players).map(of_seat).collect()
}

fn chance_of_winning(mover: Seat, branch: &Branch, values: &Values, wins: Option<&Vec<Vec<f64>>>) -> f64 {
    match (branch.leads, wins) {
        (Leads::State(id), Some(wins)) => wins[mover.index()][id as usize],
        (Leads::State(_), None) => {
            values.chance_of_winning(values.worth(mover, SeatedState::after(branch), 0)).unwrap_or(0.0)
        }
        _ if branch.winners.contains(&mover) => 1.0 / branch.winners.len() as f64,
        _ => 0.0,
    }
}

/// Gives a roll's decisions their figures from the nodes of its tree, which are in the same order.
fn rate(chooser: &Chooser, leaf_wins: &[f64], heard: &mut [Decision]) {
    let (tree, weighing) = (&chooser.tree, &chooser.weighing);
    let (mut wins, mut leaf_wins) = (vec![0.0; tree.len()], leaf_wins.iter().rev());
    for (index, node) in tree.iter().enumerate().rev() {
        wins[index] = match node.kind {
            NodeKind::Leaf(_) => *leaf_wins.next().expect("each leaf has its chance"),
            NodeKind::Luck(_) => weighing.children(index).map(|child| tree[child].chance * wins[child]).sum(),
            NodeKind::Decision(_) => {
                weighing.children(index).nth(weighing.taken(index)).map_or(0.0, |child| wins[child])
            }
        };
    }
    let nodes = (0..tree.len()).filter(|&index| matches!(tree[index].kind, NodeKind::Decision(_)));
    for (node, decision) in nodes.zip(heard) {
        decision.played = weighing.taken(node);
        for (child, option) in weighing.children(node).zip(&mut decision.options) {
            let worth = weighing.worth(child);
            (option.best, option.value) = (is_as_good(worth, weighing.worth(node)), plain_value(worth));
            option.turns = Some(worth.turns).filter(|turns| turns.is_finite());
            option.win = if option.turns.is_some() { 1.0 } else { wins[child].min(1.0) };
        }
    }
}
