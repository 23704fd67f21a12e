//! Explores the states of one table, and notes the shortest way to each kind of trouble.

use hashbrown::HashSet;

use super::blockage::{Blockage, blockages};
use super::passes::{self, Offers, Pick};
use crate::engine::{Ending, Engine, Fact, Fault, Silence, Sink, State};
use crate::explore::{Budget, Graph, Leads, StateId, Walk};
use crate::ir::{CellBody, Jump, Rules, Site, Trait};
use crate::script::Script;

/// More faults than this are most likely one mistake.
const MOST_FAULTS: usize = 8;

/// What has been seen to run, at any table.
pub(super) struct Coverage {
    fired: Vec<bool>,
    pub handlers_run: HashSet<Site>,
    /// Only handlers with `times` matter, and most games have none.
    watches_handlers: bool,
    /// Most games cannot have a free pass.
    pub watches_picks: bool,
    pick: Pick,
}

impl Coverage {
    pub fn new(rules: &Rules) -> Coverage {
        let watches_handlers = rules.handlers.counted().next().is_some();
        let (fired, watches_picks) = (vec![false; rules.features.len()], passes::may_be_offered(rules));
        Coverage { fired, handlers_run: HashSet::new(), watches_handlers, watches_picks, pick: Pick::default() }
    }

    pub fn jumps_not_fired<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = &'r Jump> {
        rules.jumps.iter().filter(|jump| !self.fired[jump.from.index()])
    }

    pub fn bodies_not_fired<'r>(&self, rules: &'r Rules) -> impl Iterator<Item = &'r CellBody> {
        rules.bodies.iter().filter(|body| !body.cells.iter().any(|cell| self.fired[cell.index()]))
    }

    /// Whether some jump, cell's rule or handler with `times` has yet to run.
    pub fn has_a_gap(&self, rules: &Rules) -> bool {
        self.jumps_not_fired(rules).next().is_some()
            || self.bodies_not_fired(rules).next().is_some()
            || rules.handlers.counted().any(|handler| !self.handlers_run.contains(&handler.site))
    }
}

impl Sink for Coverage {
    #[inline(always)]
    fn tell(&mut self, fact: Fact) {
        if self.watches_picks {
            self.pick.tell(fact);
        }
        match fact {
            Fact::Fired(cell) => self.fired[cell.index()] = true,
            Fact::HandlerRan(site) if self.watches_handlers => drop(self.handlers_run.insert(site)),
            _ => {}
        }
    }
}

/// The rolls from the start to somewhere, and the state in which they end.
#[derive(Clone)]
pub(super) struct Route {
    pub rolls: Vec<Script>,
    pub end: State,
}

#[derive(Clone, Default)]
pub(super) struct Survey {
    pub is_complete: bool,
    /// Or need not, since the game has a limit on rounds.
    pub reaches_goal: bool,
    /// What stops the players: after the dead end, or from the start if the goal is not reached.
    pub blockages: Vec<Blockage>,
    pub faults: Vec<(Fault, Route)>,
    pub draw: Option<Route>,
    /// If the goal is not reached, the way to a turn that never ends.
    pub dead_end: Option<Route>,
    pub free_pass: Option<(Pick, Route)>,
}

/// A roll of interest: the state that it starts from, its script, and the state after it.
type FoundRoll = (StateId, Script, State);

/// From the engine's state. If the game `can_be_won` some other way, all that cannot end from here is a dead end.
pub(super) fn survey(engine: Engine, can_be_won: bool, budget: &mut Budget, coverage: &mut Coverage) -> Survey {
    let (rules, referee) = (engine.rules().clone(), engine.referee());
    // Then a game needs no goal, and fails to end only if a turn does.
    let has_limit = rules.traits.has(Trait::LimitsRounds);
    let mut walk = Walk::new(engine, *budget);
    let mut graph = Graph::default();
    // Whether the game can end from a state, or is not known not to.
    let mut can_end: Vec<bool> = vec![];
    let mut ends_turn: Vec<bool> = vec![];
    let (mut reaches_goal, mut is_complete) = (has_limit || can_be_won, true);
    let (mut offers, mut free_pass) = (Offers::<FoundRoll>::new(), None);
    let (mut faults, mut draw): (Vec<(Fault, FoundRoll)>, Option<FoundRoll>) = (vec![], None);
    while is_complete && graph.rows() < walk.len() {
        let (from, mut ends, mut passes) = (graph.rows() as StateId, false, false);
        let expansion = walk.expand_inline(from, coverage, |coverage, branch| {
            let found_roll = || (from, branch.script(), branch.state.clone());
            if coverage.watches_picks && free_pass.is_none() {
                let after = (!matches!(branch.leads, Leads::Fault(_))).then_some(branch.state);
                offers.add(std::mem::take(&mut coverage.pick), after, found_roll);
            }
            reaches_goal |= !branch.winners.is_empty();
            passes |= branch.turns > 0;
            match branch.leads {
                Leads::State(to) => return graph.targets.push(to),
                Leads::End(Ending::Win) => {}
                Leads::End(Ending::Draw) if referee.is_closed(branch.state) => {}
                Leads::End(Ending::Draw) => drop(draw.get_or_insert_with(found_roll)),
                Leads::Fault(fault)
                    if faults.len() < MOST_FAULTS && faults.iter().all(|(known, _)| !is_same(known, fault)) =>
                {
                    faults.push((fault.clone(), found_roll()));
                }
                Leads::Fault(_) => {}
            }
            ends = true;
        });
        // A roll that runs away uses up the budget wherever it is met.
        is_complete = expansion.is_ok() && !faults.iter().any(|(fault, _)| matches!(fault, Fault::TooLong(_)));
        if coverage.watches_picks && free_pass.is_none() && is_complete {
            free_pass = offers.take_free_pass();
        }
        can_end.push(ends || !is_complete);
        ends_turn.push(ends || passes);
        graph.end_row();
    }
    budget.work = walk.work_left();
    if has_limit {
        can_end.iter_mut().zip(&ends_turn).for_each(|(can_end, &ends_turn)| *can_end |= ends_turn);
    }
    can_end.resize(walk.len(), true);
    graph.mark_backwards(&mut can_end);
    let stuck = can_end.iter().position(|&can_end| !can_end).filter(|_| reaches_goal).map(|id| id as StateId);
    let trapped_from = if reaches_goal { stuck } else { Some(0).filter(|_| is_complete && faults.is_empty()) };
    let blockages = trapped_from.map_or(vec![], |id| blockages(&rules, &mut walk, &reachable_from(id, &graph)));
    let stuck = stuck.or_else(|| trapped_from.and_then(|_| endless_turn(&graph, ends_turn)));
    let dead_end = stuck.map(|id| Route { rolls: walk.scripts_to(id), end: walk.state(id).clone() });
    let mut route =
        |(from, last, end): FoundRoll| Route { rolls: walk.scripts_to(from).into_iter().chain([last]).collect(), end };
    let faults = faults.into_iter().map(|(fault, found_roll)| (fault, route(found_roll))).collect();
    let free_pass = free_pass.map(|(pick, found_roll)| (pick, route(found_roll)));
    Survey { is_complete, reaches_goal, blockages, faults, draw: draw.map(route), dead_end, free_pass }
}

/// The first state of a turn that never ends, if there is no way round such a turn.
fn endless_turn(graph: &Graph, mut ends_turn: Vec<bool>) -> Option<StateId> {
    graph.mark_backwards(&mut ends_turn);
    let first = ends_turn.iter().position(|&ends| !ends)?;
    let mut leads_there: Vec<bool> = ends_turn.iter().map(|&ends| !ends).collect();
    graph.mark_backwards(&mut leads_there);
    leads_there.iter().all(|&leads| leads).then_some(first as StateId)
}

/// Nearest first. Every state that can be reached from `first` has been expanded.
fn reachable_from(first: StateId, graph: &Graph) -> Vec<StateId> {
    let (mut seen, mut reached, mut done) = (vec![false; graph.rows()], vec![first], 0);
    seen[first as usize] = true;
    while let Some(&id) = reached.get(done) {
        reached
            .extend(graph.row(id as usize).iter().filter(|&&next| !std::mem::replace(&mut seen[next as usize], true)));
        done += 1;
    }
    reached
}

/// Whether two faults are one mistake, met in different places.
pub(super) fn is_same(a: &Fault, b: &Fault) -> bool {
    match (a, b) {
        (Fault::Cycle(a), Fault::Cycle(b)) => a.iter().min() == b.iter().min() && a.iter().max() == b.iter().max(),
        (Fault::TooLong(_), Fault::TooLong(_)) => true,
        _ => a == b,
    }
}

impl Survey {
    /// Takes from another what this one has not found.
    pub fn add(&mut self, other: Survey) {
        for (fault, route) in other.faults {
            if self.faults.iter().all(|(known, _)| !is_same(known, &fault)) {
                self.faults.push((fault, route));
            }
        }
        if self.dead_end.is_none() {
            (self.dead_end, self.blockages) = (other.dead_end, other.blockages);
        }
        self.draw = self.draw.take().or(other.draw);
        self.free_pass = self.free_pass.take().or(other.free_pass);
    }

    fn with_routes(mut self, change: &dyn Fn(&Route) -> Route) -> Survey {
        let faults = self.faults.iter_mut().map(|(_, route)| route);
        let others =
            self.draw.iter_mut().chain(&mut self.dead_end).chain(self.free_pass.iter_mut().map(|(_, route)| route));
        faults.chain(others).for_each(|route| *route = change(route));
        self
    }

    /// For a survey that began where these rolls lead.
    pub fn after(self, rolls: &[Script]) -> Survey {
        self.with_routes(&|route| Route { rolls: [rolls, &route.rolls].concat(), end: route.end.clone() })
    }

    /// What a table that is too large to explore must also have, since a lone player has it and all players are alike.
    /// Their routes are those of the lone player, played by everybody in step, and so may not be the shortest.
    pub fn completed_by(mut self, alone: Survey, table: &Engine) -> Survey {
        (self.is_complete, self.reaches_goal) = (alone.is_complete, alone.reaches_goal);
        self.add(alone.with_routes(&|route| route.in_step(table.clone())));
        self
    }
}

impl Route {
    fn in_step(&self, mut table: Engine) -> Route {
        let mut played = vec![0; table.state().players()];
        let mut rolls = vec![];
        while let Some(script) = self.rolls.get(played[table.state().mover().index()]) {
            played[table.state().mover().index()] += 1;
            rolls.push(script.clone());
            if !table.roll(&mut script.clone(), &mut Silence).is_ok_and(|rolled| rolled.ending.is_none()) {
                break;
            }
        }
        Route { rolls, end: table.state().clone() }
    }
}
