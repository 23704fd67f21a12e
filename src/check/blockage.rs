//! Finds what keeps pieces from the goal, by playing the rolls at the edge of where they are trapped.

use hashbrown::HashMap;

use crate::engine::{Cause, Fact, Gate, Hold, Seat, Sink, State, Status};
use crate::explore::{StateId, Walk};
use crate::ir::{Action, Body, Cell, JumpKind, Landing, Rules, Site, Target, Trait};

/// The rolls from so many states are enough to show each cause.
const MOST_STATES: usize = 2000;
const MOST_PLACES: usize = 16;

/// What stands between one player and the goal.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Blockage {
    /// The furthest that the piece comes to rest; of several, the foremost that is not home.
    pub furthest: Cell,
    /// Some of several pieces get home.
    pub gets_some_home: bool,
    /// In a game with a limit on rounds, the rules that give the bonus rolls of a turn that never ends.
    pub bonuses: Vec<Site>,
    /// The holds that no roll ends, as indexes into `Tables::holds`.
    pub holds: Vec<u32>,
    /// The player never gets to roll, and nobody comes.
    pub awaits_relief: bool,
    /// `enter on` refuses some rolls.
    pub is_gated: bool,
    /// The snakes and rules that stopped a roll that would have got further.
    pub obstacles: Vec<Site>,
    /// The rules that stopped a roll that was too high anyway, or that threw the piece back on another's turn.
    pub suspects: Vec<Site>,
    /// The furthest cell from which a roll was too high for the board.
    pub overshoots_from: Option<Cell>,
    /// Some throw has just the value that the goal takes, so the dice are not to blame.
    pub can_aim_at_goal: bool,
}

/// One for each player who cannot finish. `trap` is all the states that can be reached from its first.
pub(super) fn blockages(rules: &Rules, walk: &mut Walk, trap: &[StateId]) -> Vec<Blockage> {
    let (first, board) = (walk.state(trap[0]).clone(), &rules.board);
    let waits = |seat| Blockage { awaits_relief: first.hold(seat) == Hold::UntilRelieved, ..Blockage::default() };
    let (mut found, mut finishes): (Vec<Blockage>, _) =
        (first.seats().map(waits).collect(), vec![false; first.players()]);
    for &id in trap {
        let state = walk.state(id);
        for seat in state.seats() {
            let blockage = &mut found[seat.index()];
            finishes[seat.index()] |= state.status(seat) == Status::Finished;
            blockage.awaits_relief &= state.hold(seat) == Hold::UntilRelieved;
            if state.is_playing(seat) {
                blockage.furthest = blockage.furthest.max(board.foremost(state.cells(seat)));
                blockage.gets_some_home |= state.cells(seat).iter().any(|&cell| board.is_goal(Cell(cell as u32)));
            }
        }
    }
    let mut search = BlockageSearch::new(rules, found);
    let edge: Vec<StateId> =
        trap.iter().copied().filter(|&id| search.is_at_the_edge(walk.state(id))).take(MOST_STATES).collect();
    walk.lift_work_limit();
    for id in edge {
        let state = walk.state(id);
        let (mover, hold) = (state.mover(), state.hold(state.mover()));
        (search.mover, search.foremost, search.is_ever_freed) = (mover, board.foremost(state.cells(mover)), false);
        // These rolls have been played before, within the budget.
        let _ = walk.expand(id, &mut search, |search, branch| search.end_roll(branch.state));
        if let Hold::UntilRoll(hold) = hold
            && !search.is_ever_freed
        {
            note(&mut search.found[mover.index()].holds, hold);
        }
    }
    let is_stuck = |seat: &Seat| first.is_playing(*seat) && !finishes[seat.index()];
    let mut stuck: Vec<Blockage> =
        first.seats().filter(is_stuck).map(|seat| search.found[seat.index()].clone()).collect();
    stuck.dedup();
    stuck
}

fn note<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MOST_PLACES && !list.contains(&item) {
        list.push(item);
    }
}

/// Hears a roll, and puts each setback down to the latest rule that ran and has an action that could cause it.
struct BlockageSearch<'r> {
    rules: &'r Rules,
    handlers: HashMap<Site, &'r Body>,
    /// The highest value of the dice of any `throw`.
    most_thrown: i64,
    found: Vec<Blockage>,
    mover: Seat,
    foremost: Cell,
    /// Where the piece that the roll is for began it.
    from: Cell,
    is_ever_freed: bool,
    /// Where the throw alone would have taken the mover.
    aim: i64,
    ran: Vec<(Site, &'r Body)>,
    /// Why this roll gets no further is known.
    is_explained: bool,
}

fn moves(action: &Action) -> bool {
    action.moves() || matches!(action, Action::CancelTurn)
}

impl<'r> BlockageSearch<'r> {
    fn new(rules: &'r Rules, found: Vec<Blockage>) -> Self {
        let handlers = rules.handlers.all().map(|handler| (handler.site, &handler.body)).collect();
        let (mover, from) = (Seat(0), Cell(0));
        let most_thrown = rules.tables.thrown.iter().map(|&id| rules.dice(id).extremes().1).max().unwrap_or(0);
        BlockageSearch {
            rules,
            handlers,
            most_thrown,
            found,
            mover,
            foremost: from,
            from,
            is_ever_freed: false,
            aim: 0,
            ran: vec![],
            is_explained: false,
        }
    }

    /// Whether somebody is as far as they get or, if that is past the goal, the mover could throw the goal.
    fn is_at_the_edge(&self, state: &State) -> bool {
        let (board, goal) = (&self.rules.board, self.rules.board.goal);
        let from = board.foremost(state.cells(state.mover()));
        let reach = || self.rules.dice(self.rules.dice_for(from)).extremes().1.max(self.most_thrown);
        let is_near = || goal.number() - from.number() <= reach();
        state.seats().any(|seat| board.foremost(state.cells(seat)) == self.found[seat.index()].furthest)
            || self.found[state.mover().index()].furthest > goal && from < goal && is_near()
    }

    fn landing(&self) -> Landing {
        self.rules.board.landing(self.from, self.aim - self.from.number())
    }

    /// Whether the throw alone would have taken the mover to the goal, or nearer to it than ever.
    fn would_get_further(&self) -> bool {
        let (board, furthest) = (&self.rules.board, self.found[self.mover.index()].furthest);
        let wins = self.landing() == Landing::Diverted(board.last_goal);
        wins || self.aims_at_goal() || (furthest.number() + 1..board.goal.number()).contains(&self.aim)
    }

    fn aims_at_goal(&self) -> bool {
        u32::try_from(self.aim).is_ok_and(|cell| self.rules.board.is_goal(Cell(cell)))
    }

    fn blame(&mut self, seat: Seat, site: Site) {
        let is_obstacle = seat == self.mover && self.would_get_further();
        let blockage = &mut self.found[seat.index()];
        note(if is_obstacle { &mut blockage.obstacles } else { &mut blockage.suspects }, site);
        self.is_explained |= seat == self.mover;
    }

    fn latest(&self, could_cause: fn(&Action) -> bool) -> Option<Site> {
        self.ran.iter().rfind(|(_, body)| body.own_actions().any(could_cause)).map(|&(site, _)| site)
    }

    fn blame_latest(&mut self, seat: Seat, could_cause: fn(&Action) -> bool) {
        if let Some(site) = self.latest(could_cause) {
            self.blame(seat, site);
        }
    }

    /// The furthest cell that it is a setback to be taken from.
    fn edge(&self, seat: Seat) -> Cell {
        self.found[seat.index()].furthest.min(self.rules.board.goal)
    }

    fn end_roll(&mut self, after: &State) {
        if after.status(self.mover) == Status::Out {
            self.blame_latest(self.mover, |action| matches!(action, Action::Eliminate(_)));
        } else if !self.is_explained && self.aim > self.edge(self.mover).number() - i64::from(self.would_get_further())
        {
            self.blame_latest(self.mover, |action| moves(action) || matches!(action, Action::Write(Target::Steps, _)));
        }
    }
}

impl Sink for BlockageSearch<'_> {
    fn tell(&mut self, fact: Fact) {
        let (rules, mover) = (self.rules, self.mover);
        match fact {
            Fact::Rolled(_, value) | Fact::MovesExtra(value) => {
                (self.from, self.aim, self.is_explained) = (self.foremost, self.foremost.number() + value, false);
                self.ran.clear();
            }
            Fact::Picked(cell) => self.aim += cell.number() - std::mem::replace(&mut self.from, cell).number(),
            Fact::Gated(gate) => {
                if gate == Gate::Forbidden {
                    let forbidding = rules.forbidden.iter().chain(&rules.impassable);
                    forbidding.take(MOST_PLACES).for_each(|rule| self.blame(mover, rule.site));
                } else if gate == Gate::Stayed {
                    self.blame_latest(mover, |action| matches!(action, Action::Stay));
                }
                self.is_ever_freed |= gate != Gate::Held;
                self.found[mover.index()].is_gated |= gate == Gate::NotEntered;
                self.is_explained = true;
            }
            Fact::Freed(seat) => self.is_ever_freed |= seat == mover,
            Fact::HandlerRan(site) => self.ran.push((site, self.handlers[&site])),
            Fact::BodyRan(cell) => self.ran.extend(rules.body_at(cell).map(|rule| (rule.site, &rule.body))),
            Fact::Drew { deck, card, .. } => {
                self.ran.push((rules.deck(deck).cards[card].site, &rules.deck(deck).kind_of(card).body))
            }
            Fact::RollsAgain if rules.traits.has(Trait::LimitsRounds) => {
                let site = self.latest(|action| matches!(action, Action::RollAgain));
                site.into_iter().for_each(|site| note(&mut self.found[mover.index()].bonuses, site));
            }
            Fact::Met(..) => self.ran.extend(rules.settings.sites.collision.map(|site| (site, &rules.collision_rule))),
            Fact::EffectRan(_, id) => self.ran.extend(self.ran.last().map(|&(site, _)| (site, &rules.effect(id).body))),
            Fact::Jumped(jump) if jump.kind == JumpKind::Snake && jump.from > self.edge(mover) => {
                self.blame(mover, jump.site)
            }
            Fact::Moved { seat, from, to, cause: Cause::Action, .. } if to < from && from >= self.edge(seat) => {
                self.blame_latest(seat, moves)
            }
            Fact::Stayed(cell) if cell == self.from => {
                self.blame_latest(mover, |action| matches!(action, Action::Stay))
            }
            Fact::MoveCancelled => self.blame_latest(mover, |action| matches!(action, Action::CancelMove)),
            Fact::TurnCancelled => self.blame_latest(mover, |action| matches!(action, Action::CancelTurn)),
            Fact::Refused(seat, _) | Fact::Moved { seat, cause: Cause::Bounce | Cause::Overshoot, .. }
                if seat == mover && !matches!(self.landing(), Landing::On(_)) =>
            {
                let overshoots_from = &mut self.found[mover.index()].overshoots_from;
                (*overshoots_from, self.is_explained) = (Some(self.from).max(*overshoots_from), true);
            }
            _ => {}
        }
        self.found[mover.index()].can_aim_at_goal |= self.aims_at_goal();
    }
}
