//! A lone player's game without each of its jumps, from one solved chain.
//!
//! Taking a jump away changes only the rows whose roll can reach it, and those all in a few ways, mostly in one. So the
//! chances change by `U·V` for thin `U` and `V`, and by Woodbury's identity the totals `T` become `T + N·U·y`, where
//! `(I - V·N·U)·y = V·T` plus the change in what a roll adds. That is one solution for each way, in place of a chain.

use std::sync::Arc;

use super::TASK;
use crate::engine::{Ending, Engine, Fact, Sink};
use crate::error::Error;
use crate::exact::{Chain, OUTSIDE, Precision};
use crate::explore::{Budget, Leads, Monitor, StateId, Walk};
use crate::figures::Questions;
use crate::ir::{Cell, JumpRemover, Rules, Trait};
use crate::linear::{Allowance, Exit, Factors};
use crate::measure::jobs::Jobs;

/// Solutions that are worked out together.
const ABREAST: usize = 8;
/// A jump that changes rows in more ways is left to a chain of its own.
const MOST_WAYS: usize = 32;
/// In entries of the factors, for all solutions together: about a minute.
const MOST_WORK: u64 = 200_000_000_000;
/// Below this, the game without the jump may be one that never ends, or too long for the update to be exact.
const LEAST_PIVOT: f64 = 1e-5;

/// What a roll from a state leads to: the chance of each state, and its mean turns and questions.
#[derive(Default)]
struct Successors {
    chances: Vec<(StateId, f64)>,
    adds: [f64; 2],
}

/// One way in which rows change: a row of `V`, and the column of `U` that says how much of it each state has.
struct RowChange {
    change: Successors,
    shares: Vec<(StateId, f64)>,
}

#[derive(Default)]
struct JumpsMet(Vec<Cell>, Questions);

impl Sink for JumpsMet {
    fn tell(&mut self, fact: Fact) {
        if let Fact::Reached(jump) | Fact::Jumped(jump) = fact {
            self.0.push(jump.from);
        }
        self.1.tell(fact);
    }
}

struct JumpWalk<'b> {
    walk: Walk<'b>,
    rules: Arc<Rules>,
    /// For each jump, the states whose roll can reach it, among the first `explored`.
    reaching: Vec<Vec<StateId>>,
    explored: usize,
}

impl JumpWalk<'_> {
    /// `None` if the roll can meet a fault, end in a draw, or outgrow the budget.
    fn successors(&mut self, from: StateId, met: &mut JumpsMet) -> Option<Successors> {
        let (mut successors, mut is_plain) = (Successors::default(), true);
        let expanded = self.walk.expand(from, met, |JumpsMet(_, asked), branch| {
            successors.adds[0] += branch.chance * f64::from(branch.turns);
            successors.adds[1] += branch.chance * std::mem::take(&mut asked.0) as f64;
            match branch.leads {
                Leads::State(to) => successors.chances.push((to, branch.chance)),
                Leads::End(Ending::Win) => {}
                Leads::End(Ending::Draw) | Leads::Fault(_) => is_plain = false,
            }
        });
        expanded.ok().filter(|()| is_plain).map(|()| successors)
    }

    /// Follows the game as it is from every state that has been found.
    fn explore(&mut self) -> Option<()> {
        while self.explored < self.walk.len() {
            let (from, mut met) = (self.explored as StateId, JumpsMet::default());
            self.successors(from, &mut met)?;
            met.0.sort_unstable();
            met.0.dedup();
            for cell in met.0 {
                self.reaching[self.rules.jumps.binary_search_by_key(&cell, |jump| jump.from).ok()?].push(from);
            }
            self.explored += 1;
        }
        Some(())
    }

    /// The inner `None` is for a jump that needs a chain of its own.
    fn ways(&mut self, jump: usize, without: &Arc<Rules>) -> Option<Option<Vec<RowChange>>> {
        let mut ways: Vec<RowChange> = vec![];
        // Without the jump a player may rest where none did, and reach it from there too.
        for next in 0.. {
            let Some(&from) = self.reaching[jump].get(next) else { break };
            let with = self.successors(from, &mut JumpsMet::default())?;
            self.walk.change_rules(without);
            let changed = self.successors(from, &mut JumpsMet::default());
            self.walk.change_rules(&self.rules);
            self.explore()?;
            let Some(changed) = changed.filter(|_| ways.len() < MOST_WAYS) else { return Some(None) };
            let (change, share) = changed.less(with);
            match ways.iter_mut().find(|way| way.change.is_like(&change)) {
                _ if share == 0.0 => {}
                Some(way) => way.shares.push((from, share)),
                None => ways.push(RowChange { change, shares: vec![(from, share)] }),
            }
        }
        Some(Some(ways))
    }
}

impl Successors {
    /// The difference, scaled so that its largest part is 1; and the scale.
    fn less(self, other: Successors) -> (Successors, f64) {
        let mut parts: Vec<_> =
            self.chances.into_iter().chain(other.chances.iter().map(|&(to, chance)| (to, -chance))).collect();
        parts.sort_by_key(|&(to, _)| to);
        let net = |alike: &[(StateId, f64)]| {
            let (sum, size) = alike.iter().fold((0.0, 0.0), |(sum, size), part| (sum + part.1, size + part.1.abs()));
            (f64::abs(sum) > 1e-14 * size).then_some((alike[0].0, sum))
        };
        let chances: Vec<_> = parts.chunk_by(|a, b| a.0 == b.0).filter_map(net).collect();
        let adds = [0, 1].map(|which| {
            let (own, others) = (self.adds[which], other.adds[which]);
            Some(own - others).filter(|change| change.abs() > 1e-14 * own).unwrap_or(0.0)
        });
        let scale = chances.iter().map(|part| part.1).chain(adds).map(f64::abs).fold(0.0, f64::max);
        (
            Successors {
                chances: chances.into_iter().map(|(to, chance)| (to, chance / scale)).collect(),
                adds: adds.map(|added| added / scale),
            },
            scale,
        )
    }

    fn is_like(&self, other: &Successors) -> bool {
        let is_near = |a: f64, b: f64| (a - b).abs() < 1e-12;
        self.adds.into_iter().zip(other.adds).all(|(a, b)| is_near(a, b))
            && self.chances.len() == other.chances.len()
            && self.chances.iter().zip(&other.chances).all(|(a, b)| a.0 == b.0 && is_near(a.1, b.1))
    }
}

/// For each jump, the mean turns, questions and rolls without it, where those can be had in this way. The game must be sure to
/// end. It is empty for a game that this does not suit.
pub(super) fn without_each_jump(rules: &Arc<Rules>, monitor: &dyn Monitor) -> Result<Vec<Option<[f64; 3]>>, Error> {
    // Best play changes with the board, and `next(snake)` sees a jump without reaching it. Extra moves are no rolls.
    if rules.traits.has_any(&[Trait::Chooses, Trait::MovesExtra])
        || rules.tables.landmarks.iter().any(|landmark| !landmark.is_colour)
    {
        return Ok(vec![]);
    }
    let Some((walk, ways)) = scout(rules, monitor) else { return Ok(vec![]) };
    let mut chain = Chain::along(walk, &[], Precision::Floating)?;
    let mut questions = chain.questions()?;
    questions.resize(chain.rows() + 1, 0.0);
    let Some(factors) = Factors::<f64>::new(&chain, &mut Allowance { work: 4_000_000_000, work_per_row: 120 }) else {
        return Ok(vec![]);
    };
    let all_ways: Vec<(&RowChange, &[RowChange])> =
        ways.iter().flatten().flat_map(|ways| ways.iter().map(move |way| (way, &ways[..]))).collect();
    let Some(start) = chain.start.filter(|_| all_ways.len() as u64 * factors.size() as u64 <= MOST_WORK) else {
        return Ok(vec![]);
    };
    let mut rows = vec![OUTSIDE; chain.walk.len()];
    (0..).zip(&chain.ids).for_each(|(row, &id)| rows[id as usize] = row);
    let row = |id: StateId| (rows[id as usize] as usize).min(chain.rows());
    let totals = |reward: &dyn Fn(u32, Option<Exit>) -> f64| {
        let of_row = |row| chain.links_from(row).map(|(_, link)| link.chance * reward(link.turns, link.exit)).sum();
        factors.totals((0..chain.rows()).map(of_row).chain([0.0]).collect())
    };
    let (turns, rolls) = (totals(&|turns, _| turns.into()), totals(&|_, _| 1.0));
    let questions = factors.totals(questions);
    let endless = totals(&|_, exit| (exit == Some(Exit::Endless)).into());
    let weigh = |way: &RowChange, value: &dyn Fn(usize) -> f64| {
        way.change.chances.iter().map(|&(to, chance)| chance * value(row(to))).sum::<f64>()
    };

    // For each way: its column of `N·U` at the start, and of `V·N·U` within its jump.
    let batches: Vec<_> = all_ways.chunks(ABREAST).collect();
    let columns = Jobs { task: TASK, count: batches.len(), may_overlap: true, monitor }.run(&|batch, _| {
        let mut values = vec![[0.0; ABREAST]; chain.rows() + 1];
        for (at, (way, _)) in batches[batch].iter().enumerate() {
            way.shares.iter().for_each(|&(id, share)| values[row(id)][at] = share);
        }
        values[chain.rows()] = [0.0; ABREAST];
        factors.totals_abreast(&mut values);
        let column = |(at, (_, siblings)): (usize, &(&RowChange, &[RowChange]))| {
            (values[start][at], siblings.iter().map(|other| weigh(other, &|row| values[row][at])).collect::<Vec<f64>>())
        };
        Ok(batches[batch].iter().enumerate().map(column).collect::<Vec<_>>())
    })?;
    let mut columns = columns.into_iter().flatten();
    let means = |ways: &Option<Vec<RowChange>>| {
        let ways = ways.as_ref()?;
        let columns: Vec<(f64, Vec<f64>)> = columns.by_ref().take(ways.len()).collect();
        let is_sure = |&(to, _): &(StateId, f64)| rows[to as usize] != OUTSIDE && endless[row(to)] == 0.0;
        ways.iter().all(|way| way.change.chances.iter().all(is_sure)).then_some(())?;
        let equation = |(index, way): (usize, &RowChange)| {
            let left = columns.iter().enumerate().map(|(other, column)| f64::from(other == index) - column.1[index]);
            let [of_turns, of_questions, of_rolls] =
                [&turns, &questions, &rolls].map(|all| weigh(way, &|row| all[row]));
            left.chain([of_turns + way.change.adds[0], of_questions + way.change.adds[1], of_rolls]).collect()
        };
        let solutions = solve(ways.iter().enumerate().map(equation).collect())?;
        let added = |which: usize| columns.iter().zip(&solutions).map(|(column, y)| column.0 * y[which]).sum::<f64>();
        Some([turns[start] + added(0), (questions[start] + added(1)).max(0.0), rolls[start] + added(2)])
    };
    Ok(ways.iter().map(means).collect())
}

/// Every state of the game and of those without one jump, and the ways of each jump.
fn scout<'b>(rules: &Arc<Rules>, monitor: &'b dyn Monitor) -> Option<(Walk<'b>, Vec<Option<Vec<RowChange>>>)> {
    let walk = Walk::new(Engine::new(rules, 1), Budget::for_solving(None, monitor)).ignoring_impossible_answers();
    let mut scout = JumpWalk { walk, rules: rules.clone(), reaching: vec![vec![]; rules.jumps.len()], explored: 0 };
    scout.explore()?;
    let mut remover = JumpRemover::new(rules);
    let ways =
        (0..rules.jumps.len()).map(|jump| scout.ways(jump, remover.without_jump(jump))).collect::<Option<_>>()?;
    scout.walk.lift_work_limit();
    Some((scout.walk, ways))
}

/// Gauss-Jordan elimination. Each equation ends with three right-hand sides; `None` if they are nearly singular.
fn solve(mut equations: Vec<Vec<f64>>) -> Option<Vec<[f64; 3]>> {
    let size = equations.len();
    for column in 0..size {
        let largest =
            (column..size).max_by(|&a, &b| equations[a][column].abs().total_cmp(&equations[b][column].abs()))?;
        equations.swap(column, largest);
        let pivot = Some(equations[column][column]).filter(|pivot| pivot.abs() > LEAST_PIVOT)?;
        let unit: Vec<f64> = equations[column].iter().map(|entry| entry / pivot).collect();
        for equation in &mut equations {
            let factor = equation[column];
            equation.iter_mut().zip(&unit).for_each(|(entry, part)| *entry -= factor * part);
        }
        equations[column] = unit;
    }
    Some(equations.iter().map(|equation| [0, 1, 2].map(|side| equation[size + side])).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::exact::{AnalysisOptions, analyze};
    use crate::explore::Unwatched;
    use crate::ir::Omission;
    use crate::properties::programs::{any_game, config, rules};

    /// Returns how many jumps had an update.
    fn check(text: &str) -> usize {
        let (rules, options) = (rules(text), AnalysisOptions::default().players(1).summary().max_states(20_000));
        let alone = |rules| match analyze(&rules, &options, &Unwatched) {
            Err(Error::TooLarge(_)) => None,
            found => crate::properties::unless_at_fault(found),
        };
        if alone(rules.clone()).is_none_or(|game| game.turns.mean.is_none()) {
            return 0;
        }
        let updates = without_each_jump(&rules, &Unwatched).unwrap();
        for (jump, [turns, questions, rolls]) in
            updates.iter().enumerate().filter_map(|(jump, means)| Some((jump, (*means)?)))
        {
            let whole = alone(rules.without(Omission::Jump(jump))).unwrap();
            let is_near = |mean: f64, whole: Option<f64>| (mean / whole.unwrap() - 1.0).abs() < 1e-8;
            assert!(is_near(turns, whole.turns.mean) && is_near(rolls, whole.rolls.mean), "{text}: jump {jump}");
            assert!((questions - whole.questions.mean.unwrap()).abs() < 1e-8 * rolls, "{text}: jump {jump}");
        }
        updates.iter().flatten().count()
    }

    #[test]
    fn house_rules_have_updates_too() {
        for rules in [
            "",
            "overshoot bounce; on roll 6: roll again; on roll 6 times 3: cancel turn",
            "on snake: if ask \"Q\" 30% { stay } else { skip 2 }",
            "counter luck 0..2; on ladder: luck += 1; on snake: if luck > 0 { luck -= 1; stay }",
            "snake 38 -> 16, 6 -> 4",
        ] {
            assert!(check(&format!("extends classic; {rules}")) >= 19, "{rules}");
        }
        // Without the snake a player is stuck on 9, and without the ladder nobody gets past 4.
        assert_eq!(check("board 10; dice 2d2; snake 9 -> 3; ladder 2 -> 5"), 1);
        assert_eq!(check("board 10; dice d2; snake 4 -> 1, 5 -> 1; ladder 2 -> 7"), 2);
    }

    proptest! {
        #![proptest_config(config(200))]

        #[test]
        fn an_update_gives_what_a_chain_of_its_own_does(text in any_game()) {
            check(&text);
        }
    }
}
