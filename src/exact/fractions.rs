//! Means and chances as fractions, from the chain of the whole table.

use std::sync::Arc;

use dashu_ratio::RBig;

use super::chain::{Chain, Precision};
use super::joint::{OTHER_OUTCOMES, outcomes_of};
use crate::engine::Engine;
use crate::error::Error;
use crate::explore::{Budget, Walk};
use crate::figures::Exact;
use crate::ir::Rules;
use crate::linear::{Allowance, Factors, Scalar};
use crate::strategy::Skill;

const MAX_STATES: usize = 20_000;
/// A few seconds' worth.
const WORK: u64 = 500_000_000;

/// `None` if the chain or its fractions are too large.
pub(super) fn analyze(
    rules: &Arc<Rules>,
    players: usize,
    skills: &[Skill],
    budget: Budget,
) -> Result<Option<Exact>, Error> {
    let budget = Budget { states: budget.states.min(MAX_STATES), work: budget.work.min(WORK / 20), ..budget };
    match Chain::along(
        Walk::new(Engine::new(rules, players), budget).ignoring_impossible_answers(),
        skills,
        Precision::Fractions,
    ) {
        Ok(chain) => Ok(figures(&chain)),
        Err(Error::TooLarge(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

fn figures(chain: &Chain) -> Option<Exact> {
    let (players, allowance) = (chain.players, &mut Allowance { work: WORK, work_per_row: 0 });
    let mut start = vec![RBig::ZERO; chain.rows() + 1];
    let mut outcomes = vec![RBig::ZERO; players + OTHER_OUTCOMES];
    match chain.start {
        Some(row) => start[row] = RBig::ONE,
        None => outcomes[players + 1] = RBig::ONE,
    }
    let visits = Factors::<RBig>::new(chain, allowance)?.visits(start, allowance)?;
    let (mut turns, mut rolls) = (RBig::ZERO, RBig::ZERO);
    for (row, visits) in visits[..chain.rows()].iter().enumerate() {
        let mut turns_per_roll = RBig::ZERO;
        for (_, link) in chain.links_from(row) {
            let chance = RBig::chance(link);
            turns_per_roll += &chance * RBig::from(link.turns);
            outcomes_of(link, players).try_for_each(|(outcome, sharers)| {
                allowance.add_product(&mut outcomes[outcome], visits, &(&chance / RBig::from(sharers)))
            })?;
        }
        allowance.add_product(&mut turns, visits, &turns_per_roll)?;
        allowance.add_product(&mut rolls, visits, &RBig::from(u8::from(chain.throws(row))))?;
    }
    let mean = |mean: RBig| (!chain.may_never_end()).then(|| mean.to_string());
    let win = outcomes[..players].iter().map(RBig::to_string).collect();
    Some(Exact {
        turns: mean(turns),
        rolls: mean(rolls),
        win,
        tie: outcomes[players + 2].to_string(),
        draw: outcomes[players].to_string(),
        endless: outcomes[players + 1].to_string(),
    })
}
