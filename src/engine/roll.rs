//! The eight steps of one roll.

use super::trail::Trail;
use super::{
    Cause, Engine, Fact, Fault, Field, Gate, Halt, Hold, Look, MAX_WORK, Referee, Responder, Rolled, Seat, Sink, State,
    Status, Winners,
};
use crate::ir::{Cell, DiceId, Feature, Handler, JumpKind, MAX_DICE, Rules, Trait};

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The faces of the throw that began the roll.
    pub faces: [u32; MAX_DICE],
    /// Parameters and `let`s of the bodies that are running.
    pub stack: Vec<i64>,
    /// The players that the running `with` has yet to act on.
    pub subjects: Vec<Seat>,
    due_handlers: Vec<usize>,
    trail: Trail,
    /// How many have finished, if that has been counted since the state was last changed from outside.
    pub finished: Option<usize>,
}

/// Why actions stopped early.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    CancelMove,
    CancelTurn,
    /// The roll cannot be played; `Roll::halt` says why.
    Halt,
}

pub(super) type Acted<T = ()> = Result<T, Stop>;

pub(super) struct Roll<'a, C, S> {
    pub rules: &'a Rules,
    pub referee: Referee,
    pub state: &'a mut State,
    pub scratch: &'a mut Scratch,
    pub responder: &'a mut C,
    pub sink: &'a mut S,
    pub first_seat: i64,
    pub work: u64,
    halt: Halt,

    pub mover: Seat,
    pub from: Cell,
    pub origin: Cell,
    pub dice: DiceId,
    pub value: i64,
    pub dice_thrown: usize,
    pub steps: i64,
    /// Whom actions apply to.
    pub subject: Seat,
    /// Set inside `with` and during collisions.
    pub all_quiet: bool,

    pub moved: bool,
    /// The mover's latest move was not quiet, and its cell has yet to fire.
    pub lands: bool,
    /// Since the current trigger began: `stay` ran; a move action ran for the mover.
    pub stayed: bool,
    pub redirected: bool,
    pub again: bool,
    pub turn_ended: bool,
    pub reached_goal: bool,
    pub moved_others: bool,
    /// Somebody has left the game or is held, so it may be over.
    pub may_be_over: bool,
}

impl<'a, C: Responder, S: Sink> Roll<'a, C, S> {
    #[inline]
    pub fn new(engine: &'a mut Engine, responder: &'a mut C, sink: &'a mut S) -> Self {
        let &mut Engine { ref rules, referee, ref mut state, ref mut scratch, first_seat, work: _ } = engine;
        let mover = state.mover();
        let from = state.cell(mover);
        Roll {
            origin: state.origin().unwrap_or(from),
            dice: rules.dice_for(from),
            rules,
            referee,
            state,
            scratch,
            responder,
            sink,
            first_seat,
            mover,
            from,
            work: 0,
            halt: Halt::Lacking,
            value: 0,
            dice_thrown: 0,
            steps: 0,
            subject: mover,
            all_quiet: false,
            moved: false,
            lands: false,
            stayed: false,
            redirected: false,
            again: false,
            turn_ended: false,
            reached_goal: false,
            moved_others: false,
            may_be_over: false,
        }
    }

    #[inline]
    pub fn play(&mut self) -> Result<Rolled, Halt> {
        if self.rules.traits.has(Trait::ActsBeforeThrow) && self.prepare().is_err() {
            return Err(std::mem::replace(&mut self.halt, Halt::Lacking));
        }
        self.throw().ok_or(Halt::Lacking)?;
        if self.passes_gate() {
            self.judge_handlers();
            let before_handlers = self.state.mark();
            match self.act() {
                Ok(()) => {}
                Err(Stop::CancelMove) => {
                    self.state.undo_to(before_handlers);
                    self.sink.tell(Fact::MoveCancelled);
                }
                Err(Stop::CancelTurn) => {
                    self.turn_ended = true;
                    self.sink.tell(Fact::TurnCancelled);
                    self.place(self.mover, self.origin, true, Cause::Action);
                }
                Err(Stop::Halt) => return Err(std::mem::replace(&mut self.halt, Halt::Lacking)),
            }
        }
        let winners = if self.reached_goal { self.finish() } else { Winners::new() };
        let ending = if self.may_be_over { self.referee.ending(self.state) } else { None };
        let again = ending.is_none() && self.rolls_again();
        if !again {
            self.state.forget_turn();
        }
        Ok(Rolled { turns: u32::from(!again), winners, ending })
    }

    /// `before roll`, which nothing but a halt can stop.
    #[inline(never)]
    fn prepare(&mut self) -> Acted {
        let handlers = &self.rules.handlers;
        self.scratch.stack.clear();
        let candidates = handlers.before_roll_by_cell.candidates(self.from);
        self.run_handlers(candidates.map(|index| &handlers.before_roll[index]), self.from)
    }

    /// Step 1.
    #[inline]
    fn throw(&mut self) -> Option<()> {
        let dice = self.rules.dice(self.dice);
        let faces = &mut self.scratch.faces[..dice.dice.len()];
        self.responder.throw(self.mover, self.dice, dice, faces)?;
        (self.value, self.dice_thrown) = (dice.value(faces), faces.len());
        self.steps = self.value;
        self.sink.tell(Fact::Rolled(faces, self.value));
        Some(())
    }

    #[inline]
    fn threw(&self, pattern: crate::ir::PatternId) -> bool {
        self.rules.pattern(pattern).matches(self.value, &self.scratch.faces[..self.dice_thrown])
    }

    /// Step 2.
    #[inline]
    fn passes_gate(&mut self) -> bool {
        let gate = match (self.state.hold(self.mover), self.rules.enter) {
            (Hold::UntilRoll(hold), _) if !self.threw(self.rules.tables.holds[hold as usize].0) => Gate::Held,
            (_, Some(enter)) if self.from == self.rules.settings.start && !self.threw(enter) => Gate::NotEntered,
            (hold, _) => {
                if hold != Hold::Free {
                    self.free(self.mover);
                }
                return true;
            }
        };
        self.sink.tell(Fact::Gated(gate));
        false
    }

    fn free(&mut self, seat: Seat) {
        self.state.set_hold(seat, Hold::Free);
        self.sink.tell(Fact::Freed(seat));
    }

    /// The first half of step 3: every `on roll` is judged before any runs.
    #[inline]
    fn judge_handlers(&mut self) {
        if self.rules.handlers.roll.is_empty() {
            return;
        }
        self.scratch.due_handlers.clear();
        let mut streaks = 0..;
        for index in self.rules.handlers.roll_by_cell.candidates(self.from) {
            let handler = &self.rules.handlers.roll[index];
            self.work += 1;
            let mut due = handler.pattern.is_none_or(|pattern| self.threw(pattern)) && handler.applies_at(self.from);
            if handler.times > 1
                && let Some(streak) = streaks.next().map(Field::Streak)
            {
                let count = if due { self.state.get(streak, self.mover) + 1 } else { 0 };
                due = count == handler.times;
                self.state.set(streak, self.mover, if due { 0 } else { count });
            }
            if due {
                self.scratch.due_handlers.push(index);
            }
        }
    }

    /// Steps 3 to 6, which `cancel` can cut short.
    #[inline]
    fn act(&mut self) -> Acted {
        self.scratch.stack.clear();
        for due in 0..self.scratch.due_handlers.len() {
            self.run_handler(&self.rules.handlers.roll[self.scratch.due_handlers[due]])?;
        }
        if self.goes_on() {
            self.advance(self.mover, self.steps, false, Cause::Steps);
        }
        self.land()?;
        if self.moved && self.rules.traits.has(Trait::Meets) { self.meet() } else { Ok(()) }
    }

    fn run_handler(&mut self, handler: &Handler) -> Acted {
        self.sink.tell(Fact::HandlerRan(handler.site));
        self.run_body(&handler.body, self.scratch.stack.len())
    }

    /// Runs all the handlers of one trigger.
    #[inline]
    fn run_handlers(&mut self, handlers: impl IntoIterator<Item = &'a Handler>, cell: Cell) -> Acted {
        handlers.into_iter().zip(1u32..).try_for_each(|(handler, looked_at)| {
            self.work += u64::from(looked_at % 8 == 0);
            if handler.applies_at(cell) { self.run_handler(handler) } else { Ok(()) }
        })
    }

    /// Whether the handlers that just ran let the move, body or jump after them happen.
    #[inline]
    fn goes_on(&mut self) -> bool {
        if self.stayed && !self.redirected {
            self.sink.tell(Fact::Stayed(self.state.cell(self.mover)));
        }
        !self.stayed && !self.redirected && self.state.is_playing(self.mover)
    }

    /// Step 5.
    #[inline]
    fn land(&mut self) -> Acted {
        self.scratch.trail.clear();
        while std::mem::take(&mut self.lands) && self.state.is_playing(self.mover) {
            let cell = self.state.cell(self.mover);
            if cell == self.rules.settings.goal {
                break;
            }
            // Most cells do nothing, and then there is no cycle to look for.
            if self.rules.feature(cell) == Feature::Plain && self.rules.handlers.land.is_empty() {
                self.sink.tell(Fact::Fired(cell));
                break;
            }
            self.fire(cell)?;
            self.lands &= self.rules.settings.chain;
        }
        Ok(())
    }

    fn fire(&mut self, cell: Cell) -> Acted {
        if let Some(cells) = self.scratch.trail.repeats(cell, self.steps, self.state) {
            return self.fail(Fault::Cycle(cells));
        }
        self.sink.tell(Fact::Fired(cell));
        (self.stayed, self.redirected) = (false, false);
        let rules = self.rules;
        self.run_handlers(rules.handlers.land_by_cell.candidates(cell).map(|index| &rules.handlers.land[index]), cell)?;
        match rules.feature(cell) {
            Feature::Body(id) if self.goes_on() => {
                self.sink.tell(Fact::BodyRan(cell));
                self.run_body(&rules.bodies[id as usize].body, self.scratch.stack.len())
            }
            Feature::Jump(id) if self.goes_on() => {
                let jump = &rules.jumps[id as usize];
                let handlers =
                    if jump.kind == JumpKind::Snake { &rules.handlers.snake } else { &rules.handlers.ladder };
                self.run_handlers(handlers, cell)?;
                if self.goes_on() {
                    self.spend()?;
                    self.sink.tell(Fact::Jumped(jump));
                    self.put(self.mover, jump.to, false);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Step 6.
    #[inline]
    fn meet(&mut self) -> Acted {
        let cell = self.state.cell(self.mover);
        if cell == self.rules.settings.goal || !self.has_company(cell) {
            return Ok(());
        }
        self.collide(cell)
    }

    fn collide(&mut self, cell: Cell) -> Acted {
        let rules = self.rules;
        for seat in self.referee.others(self.mover) {
            if self.stands_on(seat, cell) {
                self.sink.tell(Fact::Met(seat, cell));
                if self.state.hold(seat).awaits_relief() {
                    self.free(seat);
                }
            }
        }
        if cell == rules.settings.start || rules.safe_cells.contains(cell) {
            return Ok(());
        }
        self.all_quiet = true;
        self.run_handlers(&rules.handlers.collision, cell)?;
        if self.has_company(cell) { self.run_body(&rules.collision_rule, self.scratch.stack.len()) } else { Ok(()) }
    }

    #[inline]
    pub fn stands_on(&self, seat: Seat, cell: Cell) -> bool {
        self.state.cell(seat) == cell && self.state.is_playing(seat)
    }

    /// Whether the mover is on this cell, and not alone.
    #[inline]
    fn has_company(&mut self, cell: Cell) -> bool {
        self.stands_on(self.mover, cell) && {
            self.look(Look::Occupants(cell));
            self.state.seats().any(|seat| self.stands_on(seat, cell) && seat != self.mover)
        }
    }

    /// Step 7. Returns who took rank 1, if that happened now.
    fn finish(&mut self) -> Winners {
        let count = || self.state.seats().filter(|&seat| self.state.status(seat) == Status::Finished).count();
        let (mut finished, mut winners) = (self.scratch.finished.unwrap_or_else(count), Winners::new());
        let others = self.referee.others(self.mover).take(if self.moved_others { usize::MAX } else { 0 });
        for seat in std::iter::once(self.mover).chain(others) {
            if self.stands_on(seat, self.rules.settings.goal)
                && let Some(rank) = self.referee.rank_after(finished)
            {
                finished += 1;
                winners.extend((rank == 1).then_some(seat));
                self.may_be_over = true;
                self.state.leave(seat, Status::Finished);
                self.sink.tell(Fact::Finished(seat, rank));
            }
        }
        self.scratch.finished = Some(finished);
        winners
    }

    /// Step 8.
    #[inline]
    fn rolls_again(&mut self) -> bool {
        let (state, mover) = (&mut *self.state, self.mover);
        let again = self.again
            && !self.turn_ended
            && state.is_playing(mover)
            && state.skip(mover) == 0
            && state.hold(mover) == Hold::Free;
        if again {
            if self.rules.traits.has(Trait::ReadsOrigin) {
                state.set(Field::Origin, mover, self.origin.number() + 1);
            }
            self.sink.tell(Fact::RollsAgain);
        }
        again
    }

    #[inline]
    pub fn look(&mut self, look: Look) {
        self.work += self.state.players() as u64 / 8;
        self.sink.tell(Fact::Looked(look));
    }

    /// Counts an action or a jump. Operators are counted too, but a roll is stopped only here.
    #[inline]
    pub fn spend(&mut self) -> Acted {
        self.work += 1;
        if self.work > MAX_WORK { self.fail(Fault::TooLong(self.state.cell(self.mover))) } else { Ok(()) }
    }

    #[cold]
    pub fn fail<T>(&mut self, fault: Fault) -> Acted<T> {
        self.halt = Halt::Fault(Box::new(fault));
        Err(Stop::Halt)
    }
}
