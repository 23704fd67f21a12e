//! Explores a game that is to be solved, where a fault or a want of room is an error.

use std::sync::Arc;

use super::{Branch, Budget, Leads, Overrun, Shortcut, StateId, Walk};
use crate::diagnostic::{count, thousands};
use crate::engine::{Engine, Fault, Silence};
use crate::error::Error;
use crate::fault::{self, put_back_hint};
use crate::ir::{Rules, Trait};
use crate::script::Script;

/// A state may have this many edges on average before the budget of states counts as used up.
const EDGES_PER_STATE: usize = 16;
/// As many as are quick to count.
const CENSUS_STATES: usize = 300_000;

pub(crate) fn most_edges(budget: Budget) -> usize {
    budget.states.max(100_000).saturating_mul(EDGES_PER_STATE).min(u32::MAX as usize / 2)
}

/// Shows `visit` each branch of the roll from a state. It returns whether it has room for more.
#[inline]
pub(crate) fn expand(walk: &mut Walk, from: StateId, mut visit: impl FnMut(&Branch) -> bool) -> Result<(), Error> {
    let (mut met, mut has_room) = (None, true);
    let expansion = walk.expand_inline(from, &mut Silence, |_, branch| match branch.leads {
        Leads::Fault(fault) => drop(met.get_or_insert_with(|| (fault.clone(), branch.script()))),
        _ => has_room = has_room && visit(branch),
    });
    if let Some((met, last)) = met {
        return Err(fault_error(walk, &met, from, last));
    }
    expansion.and(if has_room { Ok(()) } else { Err(Overrun::Work) }).map_err(|overrun| too_large(overrun, walk))
}

/// For a fault that the roll `last` meets, from a state of the walk.
pub(crate) fn fault_error(walk: &mut Walk, met: &Fault, from: StateId, last: Script) -> Error {
    let (rules, players) = (walk.engine().rules().clone(), walk.engine().state().players());
    fault::error(&rules, met, Some(fault::witness(&rules, players, walk.script_through(from, last))))
}

pub(crate) fn too_large(overrun: Overrun, walk: &Walk) -> Error {
    let (most, limit) = (count(walk.most_states(), "state"), walk.budget().states);
    let excess = match overrun {
        Overrun::Cancelled => return Error::Cancelled,
        Overrun::States if walk.most_states() < limit => {
            format!("more than {most}, which are so large that they fill the room for {}", thousands(limit))
        }
        Overrun::States => format!("more than {most}"),
        Overrun::Work => format!("too many outcomes to list, from {} or more", count(walk.len(), "state")),
    };
    let (players, hint) = (count(walk.engine().state().players(), "player"), put_back_hint(walk.engine().rules()));
    Error::TooLarge(format!("the game for {players} has {excess}{hint}"))
}

/// A walk from the start, unless it is hopeless. Where both of two do their best, a large one is folded if it can be.
pub(crate) fn walk_for_table<'b>(
    rules: &Arc<Rules>,
    players: usize,
    all_do_their_best: bool,
    budget: Budget<'b>,
) -> Result<Walk<'b>, Error> {
    /// Equal options may be told apart otherwise in a folded game, so one that every command solves at once is not.
    const WORTH_FOLDING: usize = 100_000;
    let may_fold = all_do_their_best && Shortcut::Folding.carries(rules, players);
    let estimate = refuse_if_hopeless(rules, players, may_fold, budget)?;
    let walk = Walk::new(Engine::new(rules, players), budget).ignoring_impossible_answers();
    Ok(if may_fold && estimate > WORTH_FOLDING.min(budget.states / 4) as f64 { walk.folding_seats() } else { walk })
}

/// Each further player multiplies the states by about as much as the second did, so there is no need to try.
/// Returns the estimate, or 0 if there is none.
pub(crate) fn refuse_if_hopeless(
    rules: &Arc<Rules>,
    players: usize,
    is_folded: bool,
    budget: Budget,
) -> Result<f64, Error> {
    /// How far an estimate must be over the budget, since it is only an estimate. It is closer for two, unless they
    /// have many pieces that keep each other off their cells.
    const MARGIN: f64 = 4.0;
    const MARGIN_FOR_TWO: f64 = 1.5;
    let has_choices = rules.traits.has(Trait::Chooses);
    if players < if has_choices { 2 } else { 3 } {
        return Ok(0.0);
    }
    let census = |players| census(Engine::new(rules, players), budget);
    let one = census(1);
    // While one player is in the middle of a turn, each of the others is between two.
    let movers = if is_folded { 1.0 } else { players as f64 };
    let for_table = |growth: f64| (1..players).fold(one.states * movers, |states, _| states * growth);
    let is_close = players == 2 && !(rules.traits.has(Trait::SeveralPieces) && rules.traits.has(Trait::Meets));
    let is_hopeless = |estimate| estimate > if is_close { MARGIN_FOR_TWO } else { MARGIN } * budget.states as f64;
    // The round and the cards belong to the table, and do not multiply with the players.
    let shared =
        if rules.traits.has(Trait::CountsCards) { f64::INFINITY } else { rules.settings.rounds.unwrap_or(1).into() };
    let growth_alone = (one.between_turns / shared).max(1.0);
    if !one.is_whole && !has_choices || players == 2 && !is_hopeless(for_table(growth_alone)) {
        return Ok(for_table(one.between_turns));
    }
    // Even if all that players share stood still, the game for two may be far beyond a census.
    let commons = Engine::new(rules, 1).state().layout().common_varieties();
    let may_count_two = one.is_whole && one.states * growth_alone / commons as f64 <= 30.0 * CENSUS_STATES as f64;
    let (estimate, basis) = match may_count_two.then(|| census(2)).filter(|two| two.is_whole) {
        Some(two) => (for_table((two.states / 2.0 / one.states).min(one.states)), "games for 1 and 2"),
        None if has_choices => (for_table(growth_alone), "game for 1"),
        None => return Ok(0.0),
    };
    if !is_hopeless(estimate) {
        return Ok(estimate);
    }
    let about = if one.is_whole { "about" } else { "over" };
    let size = if estimate.is_finite() { format!("{about} {estimate:.0e}") } else { "countless".into() };
    let (players, limit, hint) = (count(players, "player"), thousands(budget.states), put_back_hint(rules));
    let why = format!("judging by the {basis}, the game for {players} has {size} states, and the limit is {limit}");
    Err(Error::TooLarge(why + &hint))
}

struct Census {
    states: f64,
    /// Those in which a turn begins.
    between_turns: f64,
    is_whole: bool,
}

/// How many states a table has, as far as that is quick to find out.
fn census(engine: Engine, budget: Budget) -> Census {
    let mut walk = Walk::new(engine, Budget { work: budget.work.min(30_000_000), states: CENSUS_STATES, ..budget });
    let (mut expanded, mut begins_turn) = (0, vec![true]);
    let mut note = |_: &mut Silence, branch: &Branch| {
        if let Leads::State(to) = branch.leads {
            begins_turn.resize(begins_turn.len().max(to as usize + 1), false);
            begins_turn[to as usize] |= branch.turns > 0;
        }
    };
    while expanded < walk.len() && walk.expand_inline(expanded as StateId, &mut Silence, &mut note).is_ok() {
        expanded += 1;
    }
    let between_turns = begins_turn.iter().filter(|&&begins| begins).count() as f64;
    Census { states: walk.len() as f64, between_turns, is_whole: expanded == walk.len() }
}
