//! Proves that no roll goes on for ever, by following one piece with all else unknown.
//!
//! A cycle fires a cell twice with the same `steps`. The tracer tells which pairs of a cell and `steps` can follow
//! which. If no pair can lead back to itself, no roll has a cycle, whatever the counters and the other pieces are.

use hashbrown::HashMap;

use crate::engine::MAX_WORK;
use crate::explore::Graph;
use crate::ir::{Cell, Feature, Rules, Tracer, Values};

/// Up to so many values of the throw, and of `steps` for each, are followed one by one.
const MOST_VALUES: u64 = 100;

/// It also proves that no roll is stopped for its length. `false` means only that it does not know.
pub(super) fn rules_out_cycles(rules: &Rules, tracer: &mut Tracer) -> bool {
    let (roll, rest_of_a_roll) = (tracer.roll.clone(), tracer.cost);
    let mut is_short = |roll: &Values, are_apart: bool| {
        let steps = tracer.steps_after(roll);
        let steps =
            if are_apart && steps.len() <= MOST_VALUES { steps.iter().map(Values::one).collect() } else { vec![steps] };
        longest_chain(rules, tracer, roll, &steps).is_some_and(|cost| cost.saturating_add(rest_of_a_roll) <= MAX_WORK)
    };
    // Goose cells lead to each other both ways, but only one way for each throw.
    is_short(&roll, false) || roll.len() <= MOST_VALUES && roll.iter().all(|roll| is_short(&Values::one(roll), true))
}

/// The most work that the cells which fire in one roll can take; `None` if that may have no end.
fn longest_chain(rules: &Rules, tracer: &mut Tracer, roll: &Values, steps: &[Values]) -> Option<u64> {
    let can_act = |&cell: &Cell| {
        !rules.board.is_goal(cell) && (rules.feature(cell) != Feature::Plain || !rules.handlers.land.is_empty())
    };
    let cells = (rules.board.floor().0..=rules.board.last.0).map(Cell).filter(can_act);
    let count = (rules.features.len() / 16 + cells.clone().count()) * steps.len();
    tracer.work_left = tracer.work_left.checked_sub(count as u64)?;
    let mut firings: Vec<(Cell, Values)> =
        cells.flat_map(|cell| steps.iter().map(move |steps| (cell, steps.clone()))).collect();
    let mut ids: HashMap<(Cell, Values), u32> = firings.iter().cloned().zip(0..).collect();
    let (mut graph, mut costs) = (Graph::default(), vec![]);
    while let Some((cell, steps)) = firings.get(graph.rows()) {
        tracer.cost = 0;
        let (next, steps) = tracer.fire(*cell, roll, steps);
        tracer.work_left = tracer.work_left.checked_sub(1 + next.len())?;
        for cell in
            next.iter().map(|cell| rules.board.nearest(cell)).filter(|cell| rules.settings.chain && can_act(cell))
        {
            graph.targets.push(*ids.entry((cell, steps.clone())).or_insert_with_key(|firing| {
                firings.push(firing.clone());
                firings.len() as u32 - 1
            }));
        }
        graph.end_row();
        costs.push(tracer.cost);
    }
    // Each comes after those that it leads to, so their costs are whole by then.
    let components = graph.components();
    for component in 0..components.rows() {
        let &[firing] = components.row(component) else { return None };
        let next = graph.row(firing as usize);
        if next.contains(&firing) {
            return None;
        }
        let rest = next.iter().map(|&next| costs[next as usize]).max().unwrap_or(0);
        costs[firing as usize] = costs[firing as usize].saturating_add(rest);
    }
    Some(costs.into_iter().max().unwrap_or(0))
}
