//! The fewest rolls in which a lone player can finish.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::diagnostic::thousands;
use crate::engine::{Engine, Seat, Silence, State, with_real_cards};
use crate::error::Error;
use crate::explore::{Budget, Leads, Monitor, Overrun, StateId, Walk, fault_error};
use crate::ir::Rules;
use crate::script::Script;

/// A shortest game for a lone player, with the luckiest throws, answers and choices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// How many rolls it takes.
    pub rolls: usize,
    /// The faces of each throw, those in expressions included. For a draw, the card's place in its deck, from 1.
    pub throws: Vec<Vec<u32>>,
    /// The answer to each question.
    pub answers: Vec<bool>,
    /// For each choice, the option's place as it is written, from 1; the number that is chosen; or the piece's cell.
    pub choices: Vec<i64>,
    /// The player's cell at the start and after each roll with its extra moves: the highest, if they have several pieces.
    pub path: Vec<u32>,
    /// With several pieces, all their cells at those times, from the highest. Else it is empty.
    pub pieces: Vec<Vec<u32>>,
    pub(crate) script: Script,
}

/// `None` if the goal cannot be reached. Rolls that meet a fault are avoided; it is an error only if it is in the way.
pub(crate) fn solve(rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Option<Solution>, Error> {
    let budget = Budget::for_solving(None, monitor);
    let mut walk = Walk::new(Engine::new(rules, 1), budget);
    // An extra move costs no roll, so a state in which one waits comes next. Each is still first found the best way.
    let (mut waiting, mut found, mut met) = (VecDeque::from([0]), 1, None);
    while let Some(from) = waiting.pop_front() {
        let mut winning = None;
        let expansion = walk.expand_inline(from, &mut Silence, |_, branch| match branch.leads {
            Leads::Fault(fault) => drop(met.get_or_insert_with(|| (fault.clone(), from, branch.script()))),
            _ if !branch.winners.is_empty() => {
                winning.get_or_insert_with(|| (branch.script(), cells_of(branch.state)));
            }
            Leads::State(to) if to == found => {
                found += 1;
                if branch.state.throws_next() { waiting.push_back(to) } else { waiting.push_front(to) }
            }
            Leads::State(_) | Leads::End(_) => {}
        });
        if let Some(last) = winning {
            return Ok(Some(solution(rules, &mut walk, from, last)));
        }
        match expansion {
            Ok(()) => {}
            Err(Overrun::Cancelled) => return Err(Error::Cancelled),
            Err(_) if met.is_some() => break,
            Err(_) => {
                return Err(Error::TooLarge(format!(
                    "no way to the goal was found in {} states, and the game has too many outcomes to search on",
                    thousands(walk.len())
                )));
            }
        }
    }
    met.map_or(Ok(None), |(met, from, last)| Err(fault_error(&mut walk, &met, from, last)))
}

fn cells_of(state: &State) -> Vec<u32> {
    state.cells(Seat(0)).iter().map(|&cell| cell as u32).collect()
}

/// `last` is the winning roll, which leaves the pieces on `goals`.
fn solution(rules: &Arc<Rules>, walk: &mut Walk, from: StateId, (last, goals): (Script, Vec<u32>)) -> Solution {
    let states = walk.path_to(from).into_iter();
    let before_throws = states.filter_map(|id| Some(walk.state(id)).filter(|state| state.throws_next()).map(cells_of));
    let mut pieces: Vec<Vec<u32>> = before_throws.chain([goals]).collect();
    let path: Vec<u32> = pieces.iter().map(|cells| cells[0]).collect();
    pieces.retain(|cells| cells.len() > 1);
    let script = with_real_cards(rules, 1, walk.script_through(from, last));
    let (throws, answers) = (script.throws().map(Vec::from).collect(), script.answers_left().into());
    let choices = script.numbers_chosen().collect();
    Solution { rolls: path.len() - 1, throws, answers, choices, path, pieces, script }
}
