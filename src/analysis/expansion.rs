//! Explores a game for analysis, where a fault or a want of room is an error.

use std::sync::Arc;

use crate::diagnostic::{count, thousands};
use crate::engine::{Engine, Silence};
use crate::error::Error;
use crate::explore::{Branch, Budget, Leads, Overrun, StateId, Walk};
use crate::fault;
use crate::ir::{Rules, Trait};

/// A state may have this many edges on average before the budget of states counts as used up.
const EDGES_PER_STATE: usize = 16;

pub(super) fn most_edges(budget: Budget) -> usize {
    budget.states.max(100_000).saturating_mul(EDGES_PER_STATE).min(u32::MAX as usize / 2)
}

/// Shows `visit` each branch of the roll from a state. It returns whether it has room for more.
#[inline]
pub(super) fn expand(walk: &mut Walk, from: StateId, mut visit: impl FnMut(&Branch) -> bool) -> Result<(), Error> {
    let (mut met, mut has_room) = (None, true);
    let expansion = walk.expand(from, &mut Silence, |_, branch| match branch.leads {
        Leads::Fault(fault) => drop(met.get_or_insert_with(|| (fault.clone(), branch.script()))),
        _ => has_room = has_room && visit(branch),
    });
    if let Some((met, last)) = met {
        let (rules, players) = (walk.engine().rules().clone(), walk.engine().state().players());
        let witness = fault::witness(&rules, players, walk.script_through(from, last));
        return Err(fault::error(&rules, &met, Some(witness)));
    }
    expansion.and(if has_room { Ok(()) } else { Err(Overrun::Work) }).map_err(|overrun| too_large(overrun, walk))
}

fn too_large(overrun: Overrun, walk: &Walk) -> Error {
    let game = format!("the game for {}", count(walk.engine().state().players(), "player"));
    let (most_states, limit) = (walk.most_states(), walk.budget().states);
    match overrun {
        Overrun::Cancelled => Error::Cancelled,
        Overrun::States if most_states < limit => Error::TooLarge(format!(
            "{game} has more than {}, which are so large that they fill the room for {}",
            count(most_states, "state"),
            thousands(limit)
        )),
        Overrun::States => Error::TooLarge(format!("{game} has more than {}", count(most_states, "state"))),
        Overrun::Work => Error::TooLarge(format!(
            "{game} has too many outcomes to list, from {} or more",
            count(walk.len(), "state")
        )),
    }
}

/// Each further player multiplies the states by about as much as the second did, so there is no need to try.
pub(super) fn refuse_if_hopeless(rules: &Arc<Rules>, players: usize, budget: Budget) -> Result<(), Error> {
    /// How far an estimate must be over the budget, since it is only an estimate. It is closer for two.
    const MARGIN: f64 = 4.0;
    const MARGIN_FOR_TWO: f64 = 1.5;
    let has_choices = rules.traits.has(Trait::Chooses);
    if players < if has_choices { 2 } else { 3 } {
        return Ok(());
    }
    let census = |players| census(Engine::new(rules, players), budget);
    let one = census(1);
    // While one player is in the middle of a turn, each of the others is between two.
    let for_table = |growth: f64| (1..players).fold(one.states * players as f64, |states, _| states * growth);
    let is_hopeless = |estimate| estimate > if players == 2 { MARGIN_FOR_TWO } else { MARGIN } * budget.states as f64;
    if !one.is_whole && !has_choices || players == 2 && !is_hopeless(for_table(one.between_turns)) {
        return Ok(());
    }
    let (estimate, basis) = match one.is_whole.then(|| census(2)).filter(|two| two.is_whole) {
        Some(two) => (for_table((two.states / 2.0 / one.states).min(one.states)), "games for 1 and 2"),
        None if has_choices => (for_table(one.between_turns), "game for 1"),
        None => return Ok(()),
    };
    if !is_hopeless(estimate) {
        return Ok(());
    }
    let about = if one.is_whole { "about" } else { "over" };
    let size = if estimate.is_finite() { format!("{about} {estimate:.0e}") } else { "countless".into() };
    Err(Error::TooLarge(format!(
        "judging by the {basis}, the game for {} has {size} states, and the limit is {}",
        count(players, "player"),
        thousands(budget.states)
    )))
}

struct Census {
    states: f64,
    /// Those in which a turn begins.
    between_turns: f64,
    is_whole: bool,
}

/// How many states a table has, as far as that is quick to find out.
fn census(engine: Engine, budget: Budget) -> Census {
    let mut walk = Walk::new(engine, Budget { work: budget.work.min(30_000_000), states: 300_000, ..budget });
    let (mut expanded, mut begins_turn) = (0, vec![true]);
    let mut note = |_: &mut Silence, branch: &Branch| {
        if let Leads::State(to) = branch.leads {
            begins_turn.resize(begins_turn.len().max(to as usize + 1), false);
            begins_turn[to as usize] |= branch.turns > 0;
        }
    };
    while expanded < walk.len() && walk.expand(expanded as StateId, &mut Silence, &mut note).is_ok() {
        expanded += 1;
    }
    let between_turns = begins_turn.iter().filter(|&&begins| begins).count() as f64;
    Census { states: walk.len() as f64, between_turns, is_whole: expanded == walk.len() }
}
