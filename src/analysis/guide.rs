//! The decisions of a solved game, each with what its options are worth.

use std::sync::Arc;

use serde::Serialize;

use super::best::{Values, is_as_good, place_of};
use super::chain::{Chain, Precision};
use super::expansion::refuse_if_hopeless;
use super::figures::Analysis;
use super::linear::Solver;
use super::situation::Situation;
use super::skill::{Skill, check_solvable};
use super::steering::{Manner, Steering};
use super::{ACCURACY, joint};
use crate::engine::{Engine, Fact, Seat, Sink};
use crate::error::Error;
use crate::explore::{Branch, Budget, Leads, Monitor, NodeKind, StateId};
use crate::ir::{Cell, Rules, Site};
use crate::play::{Choice, OpenOption};
use crate::script::Script;
use crate::source::abridged;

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

pub(crate) struct Decision {
    /// Where the roll began.
    pub situation: Arc<Situation>,
    pub site: Site,
    /// The value of the roll's own throw, if that has been made.
    pub roll: Option<i64>,
    /// The mover's cell at this point of the roll.
    pub position: u32,
    pub so_far: Script,
    /// The texts of the options in `so_far`.
    pub chosen: Vec<String>,
    pub question: String,
    pub options: Vec<Rated>,
    /// The index of the option that `best` takes.
    pub played: usize,
}

#[derive(Serialize)]
pub(crate) struct Rated {
    pub choice: i64,
    pub text: String,
    pub best: bool,
    pub win: f64,
    /// For a lone player who is then certain to finish.
    pub turns: Option<f64>,
}

/// `at` has a cell for each player, the mover's first; then only the roll from there is listed.
pub(crate) fn guide(
    rules: &Arc<Rules>,
    players: usize,
    at: Option<&[Cell]>,
    max_states: Option<usize>,
    monitor: &dyn Monitor,
) -> Result<Guide, Error> {
    check_solvable(players)?;
    let (budget, skills) = (super::budget(max_states, monitor), vec![Skill::Best; players]);
    refuse_if_hopeless(rules, players, budget)?;
    let mut chain = Chain::build(Engine::new(rules, players), &skills, budget)?;
    let mut figures = joint::analyze(rules, &mut chain, true)?.qualified();
    if chain.policy.is_none() {
        return Ok(Guide { figures, decisions: vec![], omitted: 0, may_stall: false });
    }
    figures.strategy.clone_from(&skills);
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
    let (mut decisions, mut bytes, mut steering) = (Vec::<Decision>::new(), 0, Steering::default());
    for id in ids {
        let (state, mut leaf_wins) = (walk.state(id), vec![]);
        let (mover, situation) = (state.mover(), Arc::new(Situation::new(rules, state)));
        steering.follow(&mut walk, id, Manner::By(&values), |branch| {
            leaf_wins.push(chance_of_winning(mover, branch, &values, wins.as_ref()));
            true
        })?;
        let room = MOST_DECISIONS - decisions.len();
        let mut listener = Listener::new(rules, &names[mover.index()], room, &mut bytes);
        walk.expand(id, &mut listener, |listener, _| listener.next_branch()).map_err(|_| Error::Cancelled)?;
        decisions.extend(rate(&steering, &leaf_wins, listener.heard, &situation));
        if decisions.len() == MOST_DECISIONS || bytes > MOST_BYTES {
            break;
        }
    }
    let in_the_roll = || steering.tree.iter().filter(|node| matches!(node.kind, NodeKind::Decision(_))).count() as u64;
    let all = if at.is_some() { in_the_roll() } else { values.decisions };
    Ok(Guide { figures, omitted: all - decisions.len() as u64, decisions, may_stall: values.may_stall })
}

/// A table that no game comes to is solved as a game of its own, which takes the chain's place.
fn find_or_solve<'b>(chain: &mut Chain<'b>, cells: &[Cell], budget: Budget<'b>) -> Result<StateId, Error> {
    let mut engine = Engine::new(chain.walk.engine().rules(), cells.len());
    (0..).zip(cells).for_each(|(seat, &cell)| engine.state_mut().set_cell(Seat(seat), cell));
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
        let (mover, cell) = (state.mover(), state.cell(state.mover()));
        let other = state.seats().find(|&seat| seat != mover).map(|seat| state.cell(seat));
        (other, mover, state.origin().unwrap_or(cell), cell)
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
        (Leads::State(_), None) => values.chance_of_winning(values.worth(mover, place_of(branch), 0)).unwrap_or(0.0),
        _ if branch.winners.contains(&mover) => 1.0 / branch.winners.len() as f64,
        _ => 0.0,
    }
}

/// Joins what was heard of a roll's decisions with the nodes of its tree, which are in the same order.
fn rate(steering: &Steering, leaf_wins: &[f64], heard: Vec<Heard>, situation: &Arc<Situation>) -> Vec<Decision> {
    let (tree, weighing) = (&steering.tree, &steering.weighing);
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
    let decision = |(node, Heard { choice, site, roll, chosen }): (usize, Heard)| {
        let option = |(child, OpenOption { choice, text }): (usize, OpenOption)| {
            let worth = weighing.worth(child);
            let turns = Some(worth.turns).filter(|turns| turns.is_finite());
            let win = if turns.is_some() { 1.0 } else { wins[child].min(1.0) };
            Rated { choice, text, best: is_as_good(worth, weighing.worth(node)), win, turns }
        };
        let Choice { position, question, options, replies, .. } = choice;
        let (options, played) = (weighing.children(node).zip(options).map(option).collect(), weighing.taken(node));
        Decision {
            situation: situation.clone(),
            site,
            roll,
            position,
            so_far: replies,
            chosen,
            question,
            options,
            played,
        }
    };
    nodes.zip(heard).map(decision).collect()
}

struct Heard {
    choice: Choice,
    site: Site,
    roll: Option<i64>,
    chosen: Vec<String>,
}

/// Hears every branch of one roll, and keeps each decision the first time that it is put.
struct Listener<'a> {
    rules: &'a Rules,
    player: &'a str,
    room: usize,
    bytes: &'a mut usize,
    heard: Vec<Heard>,
    so_far: Script,
    chosen: Vec<String>,
    roll: Option<i64>,
    /// The replies of this branch and of the one before, as numbers.
    path: Vec<i64>,
    last_path: Vec<i64>,
}

impl<'a> Listener<'a> {
    fn new(rules: &'a Rules, player: &'a str, room: usize, bytes: &'a mut usize) -> Self {
        let (heard, so_far, chosen, path, last_path) = Default::default();
        Listener { rules, player, room, bytes, heard, so_far, chosen, roll: None, path, last_path }
    }

    fn next_branch(&mut self) {
        self.last_path = std::mem::take(&mut self.path);
        self.so_far.clear();
        self.chosen.clear();
        self.roll = None;
    }
}

impl Sink for Listener<'_> {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Rolled(faces, value) | Fact::Threw(_, faces, value) => {
                self.roll = if let Fact::Rolled(..) = fact { Some(value) } else { self.roll };
                self.so_far.add_throw(faces);
                self.path.extend(faces.iter().map(|&face| i64::from(face)));
            }
            Fact::Asked(_, yes) => {
                self.so_far.add_answer(yes);
                self.path.push(yes.into());
            }
            Fact::Chose(offer, index) => {
                let is_new = self.last_path.len() <= self.path.len() || !self.last_path.starts_with(&self.path);
                if is_new && self.heard.len() < self.room && *self.bytes <= MOST_BYTES {
                    let choice = Choice::new(self.rules, self.player, offer, self.so_far.clone());
                    let options = choice.options.iter().map(|option| size_of::<Rated>() + option.text.len());
                    *self.bytes +=
                        size_of::<Decision>() + choice.question.len() + 100 * self.path.len() + options.sum::<usize>();
                    self.heard.push(Heard { choice, site: offer.site, roll: self.roll, chosen: self.chosen.clone() });
                }
                self.so_far.add_choice(offer.choice(index));
                self.chosen.push(abridged(&OpenOption::new(self.rules, self.player, offer, index).text, 80).into());
                self.path.push(offer.choice(index));
            }
            _ => {}
        }
    }
}
