//! A game as an absorbing Markov chain, with a link for each roll. Where there are choices, a `Policy` makes them.
//!
//! Only live states have a row: those from which the game can still end or be won. Rows are sorted with the furthest
//! states first, so most edges lead to earlier rows.

use dashu_int::UBig;
use dashu_ratio::RBig;
use hashbrown::HashMap;

use crate::engine::{Engine, Sink, State, Winners};
use crate::error::Error;
use crate::explore::{Branch, Budget, Graph, Leads, Overrun, StateId, Walk, expand, most_edges, too_large};
use crate::figures::{HitCounts, Questions};
use crate::ir::Trait;
use crate::linear::{Exit, Link, Transitions};
use crate::strategy::{BestPlay, Chooser, Policy, Skill};

pub(crate) const OUTSIDE: StateId = StateId::MAX;

pub(crate) struct Chain<'b> {
    transitions: Transitions<'b>,
    /// Whether a player can be stuck inside one turn, so that nobody else plays again.
    pub has_endless_turns: bool,
    pub players: usize,
    /// For each row, its state in `walk`.
    pub ids: Vec<StateId>,
    /// For each row, whether its roll is an extra move. It is empty in a game that has none.
    extras: Vec<bool>,
    pub walk: Walk<'b>,
    /// How the players choose, if they can.
    pub policy: Option<Policy>,
}

impl<'b> std::ops::Deref for Chain<'b> {
    type Target = Transitions<'b>;

    fn deref(&self) -> &Transitions<'b> {
        &self.transitions
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Precision {
    Floating,
    /// Links have their fractions too.
    Fractions,
}

/// A link's fields, with its chance as bits so that it can be hashed.
type LinkKey = (u64, Option<RBig>, u32, Winners, Option<Exit>);

/// The chain as it is found, with rows for all states.
#[derive(Default)]
struct Found {
    graph: Graph,
    link_of: Vec<u32>,
    links: Vec<Link>,
    link_ids: HashMap<LinkKey, u32>,
    live: Vec<bool>,
}

/// A number that grows when a piece moves forwards. Its digits are the pieces' cells, so that neighbouring rows lead
/// to neighbouring rows; where those do not fit, it is their sum.
#[inline]
fn progress(state: &State, cells: u32) -> u32 {
    let pieces = || state.seats().map(|seat| state.cell(seat).0);
    match cells.checked_pow(state.players() as u32) {
        Some(_) => pieces().fold(0, |digits, cell| digits * cells + cell),
        None => pieces().sum(),
    }
}

/// The chance of a branch is its luck, shared evenly among so many ways to choose.
fn link_for(branch: &Branch, ways: impl Iterator<Item = u32>, precision: Precision) -> Link {
    let &Branch { mut chance, turns, winners, leads, .. } = branch;
    let part = |(weight, total): (u128, u128)| RBig::from_parts(weight.into(), UBig::from(total));
    let mut fraction =
        (precision == Precision::Fractions).then(|| branch.weights().map(part).fold(RBig::ONE, |all, part| all * part));
    for ways in ways {
        chance /= f64::from(ways);
        fraction.iter_mut().for_each(|fraction| *fraction /= RBig::from(ways));
    }
    Link { chance, fraction, turns, winners: winners.into(), exit: exit_of(leads) }
}

#[inline]
fn exit_of(leads: Leads) -> Option<Exit> {
    if let Leads::End(ending) = leads { Some(Exit::End(ending)) } else { None }
}

impl Found {
    fn link_id(&mut self, link: Link) -> u32 {
        /// Looking through this many is quicker than hashing.
        const FEW: usize = 8;
        if let Some(id) = self.links.iter().take(FEW).position(|known| *known == link) {
            return id as u32;
        }
        *self
            .link_ids
            .entry((link.chance.to_bits(), link.fraction.clone(), link.turns, link.winners.clone(), link.exit))
            .or_insert_with(|| {
                self.links.push(link);
                self.links.len() as u32 - 1
            })
    }

    #[inline]
    fn add_edge(&mut self, branch: &Branch, to: StateId, precision: Precision) {
        let &Branch { chance, turns, winners, leads, .. } = branch;
        let is_same = |link: &Link| {
            precision == Precision::Floating
                && (link.chance, link.turns, link.exit) == (chance, turns, exit_of(leads))
                && link.winners.iter().eq(winners)
        };
        let id = match self.link_of.last().filter(|&&last| is_same(&self.links[last as usize])) {
            Some(&last) => last,
            None => self.link_id(link_for(branch, std::iter::empty(), precision)),
        };
        self.graph.targets.push(to);
        self.link_of.push(id);
    }
}

/// The states that a policy leads to, numbered afresh in the order found.
struct Reached {
    found: Found,
    ids: Vec<StateId>,
    progresses: Vec<u32>,
}

impl Reached {
    /// `play` lists the links from a state, given room for so many, and returns the state's progress.
    fn search(
        walk: &mut Walk,
        mut ids: Vec<StateId>,
        mut play: impl FnMut(&mut Walk, StateId, &mut Vec<(StateId, Link)>, usize) -> Result<u32, Error>,
    ) -> Result<Reached, Error> {
        const ROWS_BETWEEN_REPORTS: usize = 1 << 16;
        let (most_edges, mut found) = (most_edges(walk.budget()), Found::default());
        let (mut numbers, mut links, mut progresses) = (vec![OUTSIDE; walk.len()], vec![], vec![]);
        (0..).zip(&ids).for_each(|(number, &id)| numbers[id as usize] = number);
        while let (row, Some(&from)) = (progresses.len(), ids.get(progresses.len())) {
            let room = most_edges.checked_sub(found.link_of.len()).ok_or_else(|| too_large(Overrun::Work, walk))?;
            if row % ROWS_BETWEEN_REPORTS == 0 && !walk.budget().monitor.keep_going("following play", row as u64, None)
            {
                return Err(Error::Cancelled);
            }
            progresses.push(play(walk, from, &mut links, room)?);
            numbers.resize(walk.len(), OUTSIDE);
            found.live.push(links.iter().any(|(_, link)| !link.winners.is_empty() || link.exit.is_some()));
            for (to, link) in links.drain(..) {
                if numbers[to as usize] == OUTSIDE {
                    numbers[to as usize] = ids.len() as StateId;
                    ids.push(to);
                }
                found.graph.targets.push(numbers[to as usize]);
                let link = found.link_id(link);
                found.link_of.push(link);
            }
            found.graph.end_row();
        }
        Ok(Reached { found, ids, progresses })
    }

    fn into_chain(self, walk: Walk, policy: Option<Policy>) -> Chain {
        let Reached { found, ids, progresses } = self;
        let order = found.graph.furthest_first(|number| progresses[number]).targets;
        Chain { policy, ..Chain::arrange(found, order, |number| ids[number as usize], walk) }
    }
}

impl<'b> Chain<'b> {
    /// `skills` has one for each seat, if the game has choices.
    pub fn build(engine: Engine, skills: &[Skill], budget: Budget<'b>) -> Result<Chain<'b>, Error> {
        Chain::along(Walk::new(engine, budget).ignoring_impossible_answers(), skills, Precision::Floating)
    }

    /// From a walk that has not begun; or, in a game of luck, from all the states that one has found.
    pub fn along(mut walk: Walk<'b>, skills: &[Skill], precision: Precision) -> Result<Chain<'b>, Error> {
        if !walk.engine().rules().traits.has(Trait::Chooses) {
            return Chain::of_luck(walk, precision);
        }
        match (Policy::new(&mut walk, skills)?, precision) {
            ((policy, Some(play)), Precision::Floating) => Chain::of_best_play(play, walk, Some(policy)),
            ((policy, _), _) => Chain::under(policy, walk, vec![0], precision),
        }
    }

    /// Without the policy, no roll of it can be played again.
    pub fn of_best_play(play: BestPlay, mut walk: Walk<'b>, policy: Option<Policy>) -> Result<Chain<'b>, Error> {
        let reached = Reached::search(&mut walk, vec![0], |_, from, links, _| Ok(play.links_from(from, links)))?;
        drop(play);
        Ok(reached.into_chain(walk, policy))
    }

    fn of_luck(mut walk: Walk<'b>, precision: Precision) -> Result<Chain<'b>, Error> {
        let (most_edges, cells) = (most_edges(walk.budget()), walk.engine().rules().features.len() as u32);
        let mut progresses: Vec<u32> = (0..walk.len() as StateId).map(|id| progress(walk.state(id), cells)).collect();
        let mut found = Found::default();
        while found.graph.rows() < walk.len() {
            let (from, mut is_live) = (found.graph.rows() as StateId, false);
            expand(&mut walk, from, |branch| {
                let to = if let Leads::State(to) = branch.leads { to } else { from };
                if to as usize == progresses.len() {
                    progresses.push(progress(branch.state, cells));
                }
                if branch.chance > 0.0 {
                    found.add_edge(branch, to, precision);
                    is_live |= !branch.winners.is_empty() || matches!(branch.leads, Leads::End(_));
                }
                found.link_of.len() <= most_edges
            })?;
            found.live.push(is_live);
            found.graph.end_row();
        }
        // Rounds and cards run one way, whatever the pieces do.
        if walk.engine().rules().traits.has_any(&[Trait::LimitsRounds, Trait::CountsCards]) {
            let order = found.graph.furthest_first(|id| progresses[id]).targets;
            return Ok(Chain::arrange(found, order, |id| id, walk));
        }
        let mut order: Vec<_> = progresses.into_iter().zip(0..).collect();
        order.sort_unstable_by_key(|&(progress, _)| progress);
        Ok(Chain::arrange(found, order.into_iter().rev().map(|(_, id)| id).collect(), |id| id, walk))
    }

    /// The states that the policy can lead to from these, of which the first is the start.
    pub fn under(
        policy: Policy,
        mut walk: Walk<'b>,
        ids: Vec<StateId>,
        precision: Precision,
    ) -> Result<Chain<'b>, Error> {
        let mut chooser = Chooser::default();
        let reached = Reached::search(&mut walk, ids, |walk, from, links, room| {
            let state = walk.state(from);
            let progress = state.seats().map(|seat| state.progress(seat) as u32).sum();
            let preference = policy.preference(state.mover());
            let played = chooser.follow(walk, from, preference, |branch| {
                let to = if let Leads::State(to) = branch.leads { to } else { from };
                links.push((to, link_for(branch, preference.ways(branch), precision)));
                links.len() <= room
            })?;
            let mut played = played.iter();
            links.retain(|(_, link)| played.next() == Some(&true) && link.chance > 0.0);
            Ok(progress)
        })?;
        Ok(reached.into_chain(walk, Some(policy)))
    }

    /// `ids` has all the states, in the order that their rows should have. `in_walk` gives each its number in the walk.
    fn arrange(
        mut found: Found,
        mut ids: Vec<StateId>,
        in_walk: impl Fn(StateId) -> StateId,
        mut walk: Walk<'b>,
    ) -> Chain<'b> {
        let mut live = std::mem::take(&mut found.live);
        found.graph.mark_backwards(&mut live);
        let has_endless_turns = live.contains(&false) && {
            let ends_turn =
                |state| found.graph.edges(state).any(|edge| found.links[found.link_of[edge] as usize].turns > 0);
            let mut can_end_turn: Vec<bool> = (0..live.len()).map(ends_turn).collect();
            found.graph.mark_backwards(&mut can_end_turn);
            can_end_turn.contains(&false)
        };
        ids.retain(|&id| live[id as usize]);
        ids.shrink_to_fit();
        let mut rows = vec![OUTSIDE; live.len()];
        (0..).zip(&ids).for_each(|(row, &id)| rows[id as usize] = row);

        let edges = found.link_of.len();
        let (mut graph, mut link_of) =
            (Graph { targets: Vec::with_capacity(edges), ..Graph::default() }, Vec::with_capacity(edges));
        let ends: Vec<bool> = found.links.iter().map(|link| link.exit.is_some()).collect();
        for &id in &ids {
            for edge in found.graph.edges(id as usize) {
                let (mut link, mut row) = (found.link_of[edge], rows[found.graph.targets[edge] as usize]);
                if row == OUTSIDE {
                    link = found.link_id(Link { exit: Some(Exit::Endless), ..found.links[link as usize].clone() });
                }
                if row == OUTSIDE || ends[link as usize] {
                    row = ids.len() as StateId;
                }
                graph.targets.push(row);
                link_of.push(link);
            }
            graph.end_row();
        }
        let start = Some(rows[0]).filter(|&row| row != OUTSIDE).map(|row| row as usize);
        let transitions = Transitions::new(graph, link_of, found.links, start, walk.budget().monitor);
        ids.iter_mut().for_each(|id| *id = in_walk(*id));
        let (players, has_extras) =
            (walk.engine().state().players(), walk.engine().rules().traits.has(Trait::MovesExtra));
        let extras = ids.iter().take_while(|_| has_extras).map(|&id| !walk.state(id).throws_next()).collect();
        Chain { transitions, has_endless_turns, players, ids, extras, walk, policy: None }
    }

    pub fn has_extra_moves(&self) -> bool {
        !self.extras.is_empty()
    }

    /// Whether a row's roll counts among a game's rolls.
    #[inline]
    pub fn throws(&self, row: usize) -> bool {
        self.extras.get(row) != Some(&true)
    }

    /// Weighs each roll by how often it is made.
    pub fn count_hits(&mut self, counts: &mut HitCounts, visits: &[f64]) -> Result<(), Error> {
        self.replay(counts, |counts, row, chance| counts.weigh(visits[row].max(0.0) * chance))
    }

    /// For each row, how many questions its roll puts on average. It is empty if the game asks none.
    pub fn questions(&mut self) -> Result<Vec<f64>, Error> {
        if !self.walk.engine().rules().traits.has(Trait::Asks) {
            return Ok(vec![]);
        }
        let mut means = vec![0.0; self.rows()];
        self.replay(&mut Questions(0), |asked, row, chance| {
            means[row] += chance * std::mem::take(&mut asked.0) as f64
        })?;
        Ok(means)
    }

    /// Plays every roll of the chain again. After `sink` has heard one, `weigh` is told its row and its chance there.
    fn replay<S: Sink>(&mut self, sink: &mut S, mut weigh: impl FnMut(&mut S, usize, f64)) -> Result<(), Error> {
        self.walk.lift_work_limit();
        let (mut chooser, mut played) = (Chooser::default(), vec![]);
        for (row, &id) in self.ids.iter().enumerate() {
            let preference = self.policy.as_ref().map(|policy| policy.preference(self.walk.state(id).mover()));
            if let Some(preference) = preference {
                chooser.follow(&mut self.walk, id, preference, |_| true)?.clone_into(&mut played);
            }
            let mut played = played.iter();
            let weigh = |sink: &mut S, branch: &Branch| {
                let is_played = played.next().is_none_or(|&played| played);
                let chance = preference.map_or(branch.chance, |preference| preference.chance(branch));
                weigh(sink, row, if is_played { chance } else { 0.0 });
            };
            self.walk.expand(id, sink, weigh).map_err(|_| Error::Cancelled)?;
        }
        Ok(())
    }

    pub fn may_never_end(&self) -> bool {
        self.start.is_none() || self.links.iter().any(|link| link.exit == Some(Exit::Endless))
    }
}
