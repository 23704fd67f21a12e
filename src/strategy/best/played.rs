//! Where best play leads from each state, read off the game graph so that no roll is played again.

use super::Values;
use super::game_graph::{ENDS, GameGraph, WINNERS};
use crate::engine::{Ending, Seat};
use crate::explore::{NodeKind, StateId, Weighing, Worth};
use crate::linear::{Exit, Link};

pub(crate) struct BestPlay<'a> {
    game: &'a GameGraph,
    values: &'a Values,
    weighing: Weighing,
    worths: Vec<Worth>,
    chances: Vec<f64>,
}

impl<'a> BestPlay<'a> {
    pub fn new(game: &'a GameGraph, values: &'a Values) -> BestPlay<'a> {
        BestPlay { game, values, weighing: Weighing::default(), worths: vec![], chances: vec![] }
    }

    /// Lists each way that a state's roll is played, and returns the state's progress.
    /// A folded game graph does not know who sits where, so every win is put down to the first seat.
    #[inline]
    pub fn links_from(&mut self, from: StateId, links: &mut Vec<(StateId, Link)>) -> u32 {
        let (game, place) = (self.game, ENDS as u32 + from);
        let shape = game.shape(place);
        let turns = shape.tree.iter().enumerate().filter_map(|(index, node)| match node.kind {
            NodeKind::Leaf(turns) => Some((index, turns)),
            _ => None,
        });
        let leaves = || turns.clone().zip(game.leaves(place));
        self.worths.clear();
        self.worths.extend(leaves().map(|((_, turns), to)| self.values.worth(shape.mover, to, turns)));
        self.weighing.weigh(&shape.tree, &self.worths, 0.0);
        self.weighing.spread_chances(&shape.tree, &mut self.chances);
        for ((node, turns), to) in leaves().filter(|&((node, _), _)| self.chances[node] > 0.0) {
            let link = Link { chance: self.chances[node], turns, ..Link::default() };
            links.push(match WINNERS.get(to.place() as usize) {
                None => (to.place() - ENDS as u32, link),
                Some([]) => (from, Link { exit: Some(Exit::End(Ending::Draw)), ..link }),
                Some(&winners) => {
                    let winners = if game.is_folded { &[Seat(0)] } else { winners };
                    (from, Link { exit: Some(Exit::End(Ending::Win)), winners: winners.into(), ..link })
                }
            });
        }
        game.progress[place as usize].iter().sum()
    }
}
