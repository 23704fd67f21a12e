//! Follows the engine through a trial roll, and adds to the trees all that the roll turns on and does.

use std::cell::RefCell;

use super::table::{CROWD, MOST_PIECES, Table, spot};
use super::tree::{At, Node, Spot, Step, Tree};
use crate::engine::{Engine, Fact, Look, Offer, Pile, Query, Referee, Responder, Rolled, Seat, Sink, Status, Topic};
use crate::ir::{Cell, Dice, DiceId};
use crate::simulate::draws::throws_of;
use crate::strategy::lead;

/// A roll with more steps is left to the engine, as is one with a step that has more children, or looks at more squares.
const LONGEST_PATH: usize = 32;
const MOST_CHILDREN: u64 = 1296;
const MOST_SQUARES: i64 = 64;
/// `greedy` is sure to list all the ways that a choice can go on, if they are few and none takes more work.
const LISTED_WORK: u64 = 1000;

struct Trace<'a> {
    tree: &'a mut Tree,
    table: &'a mut Table,
    /// `None` once the roll has been left to the engine.
    at: Option<At>,
    path: Vec<Step>,
    /// Those that lead to what is unknown, from the last. Any will do after them.
    replies: Vec<u32>,
    /// While pieces are tested: the first child of the pick, and what the running test has looked at.
    tests: Option<(At, Vec<Step>)>,
    /// The piece to pick, and then where the picked one came from and went.
    wanted: Option<u32>,
    journey: [Spot; 2],
    met: Option<usize>,
}

/// The engine must be at the table, and is left so.
pub(super) fn learn(tree: &mut Tree, table: &mut Table, engine: &mut Engine, unknown: At) {
    let (at, replies, mover) = (Some(table.players[table.mover].own), tree.replies_to(unknown), engine.state().mover());
    let (is_a_roll, lead_before) = (engine.state().throws_next(), lead(engine.state(), mover));
    let trace = Trace { tree, table, at, path: vec![], replies, tests: None, wanted: None, journey: [0; 2], met: None };
    let trace = RefCell::new(trace);
    let rolled = engine.roll_without_passing::<dyn Responder, dyn Sink>(&mut &trace, &mut &trace);
    let mut trace = trace.into_inner();
    // A look that is sure to find nobody gives most rolls one shape, whose steps a processor guesses rightly.
    if rolled.is_ok() && engine.rules().traits.looks_at_squares && !matches!(trace.path.last(), Some(Step::Company(_)))
    {
        trace.look(Step::Company(0));
    }
    match (rolled, trace.at) {
        (Ok(rolled), Some(at)) => {
            let gain = (lead(engine.state(), mover) - lead_before).try_into().ok();
            trace.end(engine, rolled, is_a_roll);
            let is_listed = engine.work() < LISTED_WORK && trace.tree.nodes[at as usize].step != Step::Engine;
            trace.tree.asides[at as usize].gain = gain.filter(|_| is_listed);
        }
        _ => _ = trace.give_up(),
    }
    engine.state_with_finishers(trace.table.finished).undo();
}

impl Trace<'_> {
    fn has_several_pieces(&self) -> bool {
        self.table.rules.settings.pieces > 1
    }

    fn give_up(&mut self) -> Option<u32> {
        self.at = self.tree.branch(self.at?, Step::Engine, 0);
        None
    }

    fn branch(&mut self, step: Step, children: u64, found: u32) -> Option<u32> {
        if self.path.len() >= LONGEST_PATH || children > MOST_CHILDREN && !matches!(step, Step::Pick | Step::Foremost) {
            return self.give_up();
        }
        self.path.push(step);
        self.at = self.tree.branch(self.at?, step, children as usize).map(|first| first + found);
        self.at.map(|_| found)
    }

    fn reply(&mut self, step: Step, children: u64, any: u32) -> Option<u32> {
        let found = self.replies.pop().unwrap_or(any);
        self.branch(step, children, found)
    }

    fn look(&mut self, step: Step) -> Option<u32> {
        if let Some((_, looks)) = &mut self.tests {
            looks.push(step);
            return None;
        }
        let children = match step {
            _ if self.path.contains(&step) => return None,
            Step::Own(..) => MOST_PIECES as u64 + 1,
            Step::Others(..) => u64::from(CROWD) + 1,
            Step::Foremost => self.table.rules.features.len() as u64 + 1,
            Step::Seat => self.table.players.len() as u64,
            Step::Common(index) => self.table.common_slots[index as usize].values(),
            Step::Company(spot) => return self.look_for_company(spot),
            _ => return self.give_up(),
        };
        match self.branch(step, children, self.table.find(&step)?) {
            Some(CROWD) if matches!(step, Step::Others(..)) => self.give_up(),
            found => found,
        }
    }

    fn look_for_company(&mut self, spot: Spot) -> Option<u32> {
        let at = self.at?;
        self.branch(Step::Company(spot), 1, 0)?;
        if self.table.others(spot) != 0 {
            self.at = None;
            let (seat, meeting) = self.table.meeting(spot)?;
            self.at = Some(self.tree.meet(at, meeting));
            self.met.replace(seat).and_then(|_| self.give_up());
        }
        None
    }

    /// Until a piece is picked, a roll is for the foremost.
    fn look_at_piece(&mut self) {
        if self.has_several_pieces() && self.tests.is_none() && self.journey[0] == 0 {
            self.look(Step::Foremost);
        }
    }

    fn hear(&mut self, look: Look) -> Option<u32> {
        let (board, mover) = (&self.table.rules.board, Seat(self.table.mover as u32));
        let (goals, last_cell) = ((spot(board.goal), spot(board.last_goal)), board.last.number());
        let spots = |first: i64, last: i64| {
            let ends = Some([first.max(0), last.min(last_cell)]).filter(|[first, last]| first <= last);
            ends.map(|ends| ends.map(|cell| spot(Cell(cell as u32))))
        };
        if let Look::Position | Look::Own(..) | Look::Occupants(_) = look {
            self.look_at_piece();
        }
        match look {
            Look::Position | Look::Origin => None,
            Look::Own(..) | Look::Goals | Look::Offer | Look::Tested(..) if !self.has_several_pieces() => None,
            Look::Company(cell) | Look::Occupants(cell) => self.look(Step::Company(spot(cell))),
            Look::Own(seat, first, last) if seat == mover => {
                let ([first, last], home) = (spots(first, last)?, self.table.home);
                if (first..=last).contains(&home) {
                    self.look(Step::Own(home, home));
                }
                self.look(Step::Own(first, last))
            }
            Look::Others(seat, first, last) if seat == mover && last.saturating_sub(first) < MOST_SQUARES => {
                let [first, last] = spots(first, last)?;
                self.look(Step::Others(first, last))
            }
            Look::Goals => self.look(Step::Own(goals.0, goals.1)),
            Look::Seat(seat) if seat == mover => self.look(Step::Seat),
            Look::Common(field) => {
                let index = self.table.common_slots.iter().position(|slot| slot.field == field && !slot.is_tally)?;
                self.look(index.try_into().map_or(Step::Engine, Step::Common))
            }
            Look::Offer => {
                let rules = &self.table.rules;
                self.branch(Step::Pick, ((rules.features.len() + 1) * (rules.compulsory.len() + 2)) as u64, 0)?;
                (self.tests, self.wanted) = (Some((self.at.take()?, vec![])), self.replies.pop());
                None
            }
            Look::Tested(cell, test, verdict) => {
                let ((first, looks), length) = (self.tests.take()?, self.path.len());
                self.at = Some(first + ((test + 1) * (self.table.rules.features.len() + 1)) as At + spot(cell) as At);
                // A look that is sure to find no piece gives most tests one shape.
                if test == 0 && looks.is_empty() && self.table.rules.traits.counts_own_pieces {
                    self.look(Step::Own(-1, -1));
                }
                looks.into_iter().for_each(|step| _ = self.look(step));
                self.branch(Step::Verdict(verdict), 0, 0);
                self.path.truncate(length);
                (self.tests, self.at) = (Some((first, vec![])), None);
                None
            }
            Look::Everybody | Look::Rivals | Look::Own(..) | Look::Others(..) | Look::Seat(_) => {
                self.look(Step::Engine)
            }
        }
    }

    fn has_counted_a_card(&self) -> bool {
        self.path.iter().any(|step| matches!(step, &Step::Draw(deck) if self.table.piles[deck as usize].runs_down))
    }

    fn end(&mut self, engine: &Engine, rolled: Rolled, is_a_roll: bool) -> Option<u32> {
        let (state, mover) = (engine.state(), self.table.mover);
        // What a roll does is no step on the way to it.
        let path = std::mem::take(&mut self.path);
        if engine.referee().is_won_outright() && rolled.winners[..] == [state.mover()] {
            return self.branch(Step::Wins { is_a_roll }, 0, 0);
        }
        // A game ends only in a roll that changes this.
        let finishes = state.status(state.mover()) == Status::Finished;
        let stays_in = |seat: usize| Referee::stays_in(state, Seat(seat as u32));
        if !(self.met.is_none_or(stays_in) && (finishes || stays_in(mover))) {
            return self.give_up();
        }
        // A roll changes only what it has read.
        let common: Vec<_> = self.table.common_of(state).collect();
        let set = |step| {
            if let Step::Common(index) = step { Some(Step::Sets(index, common[index as usize] as u16)) } else { None }
        };
        let mut effects: Vec<_> =
            finishes.then_some(Step::Finishes).into_iter().chain(path.into_iter().filter_map(set)).collect();
        if let Some(seat) = self.met {
            let after = self.table.read(self.tree, state, seat);
            let (mut left, mut reached) = (self.table.players[seat].spots.to_vec(), after.spots.to_vec());
            left.retain(|spot| reached.iter().position(|same| same == spot).map(|at| reached.remove(at)).is_none());
            effects.push(Step::Becomes(after.own));
            effects.extend(left.into_iter().zip(reached).map(|(from, to)| Step::Displaces(from, to)));
        }
        let after = self.table.read(self.tree, state, mover);
        let [from, to] = match self.journey {
            _ if !self.has_several_pieces() => [self.table.players[mover].spots[0], after.spots[0]],
            [0, _] => [0, 0],
            journey => journey,
        };
        for effect in effects {
            self.at = self.tree.branch(self.at?, effect, 1);
        }
        let step = Step::Moves { from, to, ends_turn: rolled.turns > 0, is_a_roll };
        self.tree.branch(self.at?, step, 0)?;
        self.tree.nodes[self.at? as usize] = Node { step, first: after.own };
        None
    }
}

impl Sink for &RefCell<Trace<'_>> {
    fn tell(&mut self, fact: Fact) {
        let trace = &mut *self.borrow_mut();
        let is_mover = |seat: Seat| seat.index() == trace.table.mover;
        match fact {
            Fact::Looked(look) => _ = trace.hear(look),
            Fact::Gated(_) | Fact::Picked(_) => {
                trace.journey[0] = if let Fact::Picked(cell) = fact { spot(cell) } else { 0 };
                if let Some((first, _)) = trace.tests.take() {
                    trace.at = Some(first + trace.journey[0] as At);
                }
            }
            Fact::PutDown(cell) => trace.journey[1] = spot(cell),
            // Whether that player finishes depends on their other pieces.
            Fact::Moved { seat, to, .. } if !is_mover(seat) && trace.table.rules.board.is_goal(to) => {
                _ = trace.give_up()
            }
            Fact::MoveCancelled if trace.has_counted_a_card() => _ = trace.give_up(),
            _ => {}
        }
    }
}

impl Responder for &RefCell<Trace<'_>> {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        let throws = throws_of(dice)?;
        let mut throw = self.borrow_mut().reply(Step::Throw(throws as u16), throws, 0)?;
        for (face, die) in faces.iter_mut().zip(&dice.dice).rev() {
            *face = die.face(throw % die.sides());
            throw /= die.sides();
        }
        Some(())
    }

    fn answer(&mut self, Query { percent, .. }: Query) -> Option<bool> {
        Some(self.borrow_mut().reply(Step::Answer(percent), 2, (percent > 0).into())? == 1)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let (trace, options) = (&mut *self.borrow_mut(), offer.count());
        match offer.topic() {
            Topic::Written => Some(trace.reply(Step::Choice(options as u16), options as u64, 0)? as usize),
            Topic::Piece => trace.wanted.map_or(Some(0), |spot| offer.index_of(i64::from(spot) - 1)),
            Topic::Player | Topic::PieceOf(_) => None,
        }
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let (trace, kinds) = (&mut *self.borrow_mut(), &pile.deck.kinds);
        if kinds.len() == 1 {
            return pile.kind_below(|_| 0);
        }
        let kept = trace.table.piles[pile.id.0 as usize];
        // The table takes one card away, when the roll is over.
        (kept.is_kept && !(kept.runs_down && trace.has_counted_a_card())).then_some(())?;
        let kind = trace.reply(Step::Draw(pile.id.0.try_into().ok()?), kinds.len() as u64, kept.kind(0))?;
        Some(kinds[kind as usize].example as usize)
    }
}
