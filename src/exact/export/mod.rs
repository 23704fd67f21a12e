//! The chain of a whole table, as a file for other tools.
//!
//! It has every state that play can reach, also those from which the game never ends. Its rolls are played once to
//! number the states, and again as they are written, so neither the steps nor the text are kept.

mod formats;
mod words;

use std::sync::Arc;

pub use formats::ChainFormat;
use hashbrown::HashMap;

use super::AnalysisOptions;
use crate::diagnostic::{count, thousands};
use crate::engine::{Ending, Winners};
use crate::error::Error;
use crate::explore::{Budget, Leads, Monitor, StateId, Walk, walk_for_table};
use crate::ir::Rules;
use crate::play::players_or_default;
use crate::strategy::{Chooser, Policy, Preference};

/// Unless more are asked for. Their CSV has over a gigabyte.
const MOST_STATES: usize = 2_000_000;
/// For one roll: about 200 MB.
const MOST_WAYS: usize = 4_000_000;
const UNNUMBERED: u32 = u32::MAX;

/// A game's Markov chain, from [`Game::chain`](crate::Game::chain). It is known to fit its format.
pub struct MarkovChain<'m> {
    format: ChainFormat,
    walk: Walk<'m>,
    /// `None` for a game of luck.
    policy: Option<Policy>,
    chooser: Chooser,
    /// By their numbers in the file.
    places: Vec<Place>,
    /// By state of the walk.
    numbers: Vec<u32>,
    endings: HashMap<Place, u32>,
    /// The pairs of states that have a step, and the endings.
    entries: usize,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    State(StateId),
    End(Ending, Winners),
}

struct Step<To> {
    to: To,
    turns: u32,
    chance: f64,
}

impl<'m> MarkovChain<'m> {
    pub(crate) fn new(
        rules: &Arc<Rules>,
        options: &AnalysisOptions,
        format: ChainFormat,
        monitor: &'m dyn Monitor,
    ) -> Result<MarkovChain<'m>, Error> {
        let players = players_or_default(rules, options.players)?;
        let skills = super::solvable_skills(rules, options, players)?;
        let budget = Budget::for_solving(options.max_states.or(Some(MOST_STATES)), monitor);
        let mut walk = walk_for_table(rules, players, false, budget)?;
        let policy = (!skills.is_empty()).then(|| Policy::new(&mut walk, &skills)).transpose()?;
        let mut chain = MarkovChain {
            format,
            walk,
            policy: policy.map(|(policy, _)| policy),
            chooser: Chooser::default(),
            places: vec![Place::State(0)],
            numbers: vec![0],
            endings: HashMap::new(),
            entries: 0,
        };
        let mut from = 0;
        while from < chain.places.len() {
            chain.entries += chain.steps_from(from)?.chunk_by(|a, b| a.to == b.to).count().max(1);
            from += 1;
            if let Some(most) = format.most_states().filter(|&most| chain.places.len() > most) {
                let (players, most) = (count(players, "player"), thousands(most));
                return Err(Error::TooLarge(format!(
                    "a graph may have {most} states, and the game for {players} has more"
                )));
            }
        }
        chain.walk.lift_work_limit();
        Ok(chain)
    }

    /// How many states it has, with its endings.
    pub fn states(&self) -> usize {
        self.places.len()
    }

    /// In the order of their numbers. Those that lead to one state in as many turns are one. An ending has none.
    fn steps_from(&mut self, from: usize) -> Result<Vec<Step<u32>>, Error> {
        let Place::State(id) = self.places[from] else { return Ok(vec![]) };
        let (mut steps, mut extra_moves) = (vec![], vec![Step { to: id, turns: 0, chance: 1.0 }]);
        // An extra move is not counted among a game's rolls, so it is part of the step of its throw.
        while !extra_moves.is_empty() {
            for before in std::mem::take(&mut extra_moves) {
                for (Step { to, turns, chance }, throws_next) in self.roll(before.to)? {
                    let (turns, chance) = (before.turns + turns, before.chance * chance);
                    match to {
                        Place::State(to) if !throws_next => extra_moves.push(Step { to, turns, chance }),
                        place => steps.push(Step { to: self.number(place), turns, chance }),
                    }
                }
            }
            merge(&mut extra_moves);
        }
        merge(&mut steps);
        Ok(steps)
    }

    /// The ways that the players let a roll go, each with whether a throw comes next.
    fn roll(&mut self, from: StateId) -> Result<Vec<(Step<Place>, bool)>, Error> {
        let (mover, mut ways) = (self.walk.state(from).mover(), vec![]);
        let preference = self.policy.as_ref().map_or(Preference::Evenly, |policy| policy.preference(mover));
        let played = self.chooser.follow(&mut self.walk, from, preference, |branch| {
            let to = match branch.leads {
                Leads::State(to) => Place::State(to),
                Leads::End(ending) => Place::End(ending, branch.winners.into()),
                Leads::Fault(_) => unreachable!("a fault is an error"),
            };
            ways.push((
                Step { to, turns: branch.turns, chance: preference.chance(branch) },
                branch.state.throws_next(),
            ));
            ways.len() <= MOST_WAYS
        })?;
        let mut played = played.iter();
        ways.retain(|(step, _)| played.next() == Some(&true) && step.chance > 0.0);
        Ok(ways)
    }

    /// A place that is new gets the next number.
    fn number(&mut self, place: Place) -> u32 {
        self.numbers.resize(self.walk.len(), UNNUMBERED);
        let number = match place {
            Place::State(id) => &mut self.numbers[id as usize],
            Place::End(..) => self.endings.entry(place.clone()).or_insert(UNNUMBERED),
        };
        if *number == UNNUMBERED {
            *number = self.places.len() as u32;
            self.places.push(place);
        }
        *number
    }
}

fn merge(steps: &mut Vec<Step<u32>>) {
    steps.sort_by_key(|step| (step.to, step.turns));
    steps.dedup_by(|next, kept| {
        let is_same = (next.to, next.turns) == (kept.to, kept.turns);
        kept.chance += if is_same { next.chance } else { 0.0 };
        is_same
    });
}
