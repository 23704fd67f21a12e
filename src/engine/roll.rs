//! The eight steps of one roll.

use super::state::Piece;
use super::trail::Trail;
use super::{
    Engine, Fact, Fault, Field, Gate, Halt, Hold, Look, MAX_WORK, Referee, Responder, Rolled, Seat, Sink, State,
    Status, Winners,
};
use crate::ir::{Cell, DeckId, DiceId, Feature, Handler, MAX_DICE, Rules, Trait};

#[derive(Clone, Default)]
pub(super) struct Scratch {
    /// The faces of the throw that began the roll.
    pub faces: [u32; MAX_DICE],
    /// Parameters and `let`s of the bodies that are running.
    pub stack: Vec<i64>,
    /// The pieces that the running `with` has yet to act on.
    pub subjects: Vec<Piece>,
    /// Those that have been on the goal in this roll, if any has.
    pub arrivals: Vec<Piece>,
    /// Where several pieces began the turn, if the rules ask.
    pub origins: Vec<Cell>,
    /// The extra moves that are to follow this roll.
    pub queue: Vec<i64>,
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

pub(super) struct Roll<'a, C: ?Sized, S: ?Sized> {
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
    /// The mover's piece that the roll is for.
    pub piece: Piece,
    pub from: Cell,
    pub origin: Cell,
    pub dice: DiceId,
    /// The deck and kind of a card that was drawn as dice.
    pub card: Option<(DeckId, u32)>,
    pub value: i64,
    pub dice_thrown: usize,
    pub steps: i64,
    /// The extra moves since the throw, this one included; 0 for a roll with a throw.
    pub extras_played: usize,
    /// The cell that `forbid passing` asks about.
    pub passing: Option<Cell>,
    /// What actions apply to.
    pub subject: Piece,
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

impl<'a, C: Responder + ?Sized, S: Sink + ?Sized> Roll<'a, C, S> {
    #[inline]
    pub fn new(engine: &'a mut Engine, responder: &'a mut C, sink: &'a mut S) -> Self {
        let &mut Engine { ref rules, referee, ref mut state, ref mut scratch, first_seat, work: _ } = engine;
        let mover = state.mover();
        let piece = state.first_piece(mover);
        let from = state.cell_of(piece);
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
            piece,
            from,
            card: None,
            work: 0,
            halt: Halt::Lacking,
            value: 0,
            dice_thrown: 0,
            steps: 0,
            extras_played: 0,
            passing: None,
            subject: piece,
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
        let mut acted = self.begin();
        if let Ok(true) = acted {
            self.judge_handlers();
            let (before_handlers, queued) = (self.state.mark(), self.scratch.queue.len());
            acted = self.act().map(|()| true);
            if let Err(Stop::CancelMove) = acted {
                self.state.undo_to(before_handlers);
                self.scratch.queue.truncate(queued);
                self.sink.tell(Fact::MoveCancelled);
            }
        }
        match acted {
            Ok(_) | Err(Stop::CancelMove) => {}
            Err(Stop::CancelTurn) => self.cancel_turn(),
            Err(Stop::Halt) => return Err(std::mem::replace(&mut self.halt, Halt::Lacking)),
        }
        if self.has_several_pieces() {
            self.put_pieces_down();
        }
        if self.reached_goal || self.may_be_over {
            return Ok(self.conclude());
        }
        Ok(Rolled { turns: self.end_turn_unless_again(true), winners: Box::default(), ending: None })
    }

    #[inline(never)]
    fn cancel_turn(&mut self) {
        self.turn_ended = true;
        self.scratch.queue.clear();
        self.sink.tell(Fact::TurnCancelled);
        match self.has_several_pieces() {
            true => self.go_back_to_origins(),
            false => self.place(self.piece, self.origin, true),
        }
    }

    /// Step 7, and then 8.
    #[inline(never)]
    fn conclude(&mut self) -> Rolled {
        let mut winners = if self.reached_goal { self.finish() } else { Winners::new() };
        let ending = if self.may_be_over { self.referee.ending(self.state) } else { None };
        if ending.is_some() && self.referee.finishes_round() {
            winners = Referee::finishers(self.state);
        }
        Rolled { turns: self.end_turn_unless_again(ending.is_none()), winners: winners[..].into(), ending }
    }

    /// Returns how many turns have ended.
    #[inline(always)]
    fn end_turn_unless_again(&mut self, game_goes_on: bool) -> u32 {
        let again = game_goes_on && self.rolls_again();
        if !again {
            self.state.forget_turn();
        }
        u32::from(!again)
    }

    /// Steps 1 and 2. Returns whether a piece passes.
    #[inline(always)]
    fn begin(&mut self) -> Acted<bool> {
        use Trait::*;
        if self.rules.traits.has_any(&[ActsBeforeThrow, SeveralPieces, ForbidsMoves, Draws, ActsOnThrow, MovesExtra]) {
            return self.begin_unusually();
        }
        self.throw()?;
        Ok(self.passes_gate())
    }

    #[inline(never)]
    fn begin_unusually(&mut self) -> Acted<bool> {
        if self.has_several_pieces() {
            self.take_up_foremost();
        }
        if self.rules.traits.has(Trait::MovesExtra) && self.begin_extra_move() {
            return self.pick();
        }
        if self.rules.traits.has(Trait::ActsBeforeThrow) {
            self.prepare()?;
        }
        match self.rules.dice(self.dice).deck {
            Some((deck, _)) => self.draw_as_dice(deck)?,
            None => self.throw()?,
        }
        if self.rules.traits.has(Trait::ActsOnThrow) {
            return self.react_and_pick();
        }
        match self.rules.traits.has_any(&[Trait::SeveralPieces, Trait::ForbidsMoves]) {
            true => self.pick(),
            false => Ok(self.passes_gate()),
        }
    }

    /// `on throw`, and then step 2.
    #[inline(never)]
    fn react_and_pick(&mut self) -> Acted<bool> {
        let handlers = &self.rules.handlers;
        let streaks_of_rolls = handlers.roll.iter().filter(|handler| handler.times > 1).count();
        self.work += handlers.roll.len() as u64 / 8;
        self.judge(&handlers.throw, 0..handlers.throw.len(), streaks_of_rolls);
        self.scratch.stack.clear();
        self.run_due(&handlers.throw)?;
        if self.stayed {
            self.sink.tell(Fact::Gated(Gate::Stayed));
        }
        let passes = !self.stayed && self.pick()?;
        if !passes {
            (0..streaks_of_rolls).for_each(|streak| self.state.set(Field::Streak(streak), self.mover, 0));
        }
        Ok(passes)
    }

    /// `before roll`.
    fn prepare(&mut self) -> Acted {
        let handlers = &self.rules.handlers;
        self.scratch.stack.clear();
        handlers.before_roll_by_cell.candidates(self.from).zip(1u32..).try_for_each(|(index, looked_at)| {
            let handler = &handlers.before_roll[index];
            self.work += u64::from(looked_at % 8 == 0);
            let applies = handler.cells.is_none() || self.cells_in_play().all(|cell| handler.applies_at(cell));
            if applies { self.run_handler(handler) } else { Ok(()) }
        })
    }

    /// Step 1.
    #[inline(always)]
    fn throw(&mut self) -> Acted {
        let dice = self.rules.dice(self.dice);
        let faces = &mut self.scratch.faces[..dice.dice.len()];
        self.responder.throw(self.mover, self.dice, dice, faces).ok_or(Stop::Halt)?;
        let value = dice.value(faces);
        self.begin_with(value, dice.dice.len());
        Ok(())
    }

    #[inline(always)]
    pub fn begin_with(&mut self, value: i64, dice_thrown: usize) {
        (self.value, self.steps, self.dice_thrown) = (value, value, dice_thrown);
        self.sink.tell(Fact::Rolled(&self.scratch.faces[..dice_thrown], value));
    }

    #[inline]
    fn threw(&self, pattern: crate::ir::PatternId) -> bool {
        self.rules.pattern(pattern).matches(self.value, &self.scratch.faces[..self.dice_thrown])
    }

    /// What stops the piece in hand, other than a `forbid move`.
    #[inline(always)]
    pub fn gate(&self) -> Option<Gate> {
        if self.rules.traits.has(Trait::HoldsUntilRoll)
            && let Hold::UntilRoll(hold) = self.state.hold(self.mover)
            && !self.threw(self.rules.tables.holds[hold as usize].0)
        {
            return Some(Gate::Held);
        }
        let enter = self.rules.enter.filter(|_| self.from == self.rules.board.start)?;
        (!self.threw(enter)).then_some(Gate::NotEntered)
    }

    /// Step 2, with one piece and nothing forbidden.
    #[inline(always)]
    fn passes_gate(&mut self) -> bool {
        if let Some(gate) = self.gate() {
            self.sink.tell(Fact::Gated(gate));
            return false;
        }
        if self.rules.traits.has(Trait::HoldsUntilRoll) && self.state.hold(self.mover) != Hold::Free {
            self.free(self.mover);
        }
        true
    }

    /// Whether an `on roll` matches this roll, however many times it must.
    #[inline(always)]
    pub fn sets_off(&self, handler: &Handler) -> bool {
        handler.pattern.is_none_or(|pattern| self.threw(pattern)) && handler.applies_at(self.from)
    }

    pub fn free(&mut self, seat: Seat) {
        self.state.set_hold(seat, Hold::Free);
        self.sink.tell(Fact::Freed(seat));
    }

    /// The first half of step 3: every `on roll` is judged before any runs.
    #[inline]
    fn judge_handlers(&mut self) {
        let handlers = &self.rules.handlers;
        self.scratch.due_handlers.clear();
        if !handlers.roll.is_empty() && !self.is_extra() {
            self.judge(&handlers.roll, handlers.roll_by_cell.candidates(self.from), 0);
        }
    }

    /// Lists those of the candidates that this throw sets off, and counts for `times`.
    #[inline(always)]
    fn judge(&mut self, handlers: &[Handler], candidates: impl Iterator<Item = usize>, first_streak: usize) {
        self.scratch.due_handlers.clear();
        let mut streaks = first_streak..;
        for index in candidates {
            let handler = &handlers[index];
            self.work += 1;
            let mut due = self.sets_off(handler);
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
        if let Some((deck, kind)) = self.card {
            self.run_body(&self.rules.deck(deck).kinds[kind as usize].body, 0)?;
        }
        self.run_due(&self.rules.handlers.roll)?;
        if self.goes_on() {
            self.take_steps();
        }
        self.land()?;
        if self.moved && self.rules.traits.has(Trait::Meets) { self.meet() } else { Ok(()) }
    }

    #[inline(always)]
    fn run_due(&mut self, handlers: &[Handler]) -> Acted {
        (0..self.scratch.due_handlers.len())
            .try_for_each(|due| self.run_handler(&handlers[self.scratch.due_handlers[due]]))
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
            self.sink.tell(Fact::Stayed(self.state.cell_of(self.piece)));
        }
        self.may_go_on()
    }

    #[inline(always)]
    pub fn may_go_on(&self) -> bool {
        !self.stayed && !self.redirected && self.state.is_playing(self.mover)
    }

    /// Step 5.
    #[inline]
    fn land(&mut self) -> Acted {
        self.scratch.trail.clear();
        while std::mem::take(&mut self.lands) && self.state.is_playing(self.mover) {
            let cell = self.state.cell_of(self.piece);
            if self.rules.board.is_goal(cell) {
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
                let handlers = rules.handlers.on(jump.kind);
                if !handlers.is_empty() {
                    self.sink.tell(Fact::Reached(jump));
                }
                self.run_handlers(handlers, cell)?;
                if self.goes_on() {
                    self.spend()?;
                    self.sink.tell(Fact::Jumped(jump));
                    self.put(self.piece, jump.to, false);
                }
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Step 6.
    #[inline]
    fn meet(&mut self) -> Acted {
        let cell = self.state.cell_of(self.piece);
        let is_safe = cell == self.rules.board.start || self.rules.safe_cells.contains(cell);
        if self.rules.board.is_goal(cell) || !self.has_company(cell, !is_safe || self.rules.traits.awaits_relief) {
            return Ok(());
        }
        self.collide(cell, is_safe)
    }

    fn collide(&mut self, cell: Cell, is_safe: bool) -> Acted {
        let rules = self.rules;
        for seat in self.referee.others(self.mover) {
            if self.stands_on(seat, cell) {
                self.sink.tell(Fact::Met(seat, cell));
                if self.state.hold(seat).awaits_relief() {
                    self.free(seat);
                }
            }
        }
        if is_safe {
            return Ok(());
        }
        self.all_quiet = true;
        self.run_handlers(&rules.handlers.collision, cell)?;
        if self.has_company(cell, true) {
            self.run_body(&rules.collision_rule, self.scratch.stack.len())
        } else {
            Ok(())
        }
    }

    /// Whether a player can be met on the square of a cell of the mover's.
    #[inline(always)]
    fn stands_on(&self, seat: Seat, cell: Cell) -> bool {
        let Some(cell) = self.across(cell, self.mover, seat) else { return false };
        let is_there = match self.has_several_pieces() {
            true => self.state.cells(seat).contains(&cell.number()),
            false => self.state.cell(seat) == cell,
        };
        is_there && self.state.is_playing(seat) && !self.rules.board.is_goal(cell)
    }

    /// Whether the mover's piece is on this cell, with one of another player. It is no look unless it `matters`.
    #[inline]
    fn has_company(&mut self, cell: Cell, matters: bool) -> bool {
        self.state.cell_of(self.piece) == cell && self.state.is_playing(self.mover) && {
            self.work += self.state.players() as u64 / 8;
            if matters {
                self.sink.tell(Fact::Looked(Look::Company(cell)));
            }
            self.state.seats().any(|seat| seat != self.mover && self.stands_on(seat, cell))
        }
    }

    /// Step 7. Returns the winner, if that is settled now.
    fn finish(&mut self) -> Winners {
        self.sink.tell(Fact::Looked(Look::Goals));
        let count = || self.state.seats().filter(|&seat| self.state.status(seat) == Status::Finished).count();
        let (mut finished, mut winners) = (self.scratch.finished.unwrap_or_else(count), Winners::new());
        let others = self.referee.others(self.mover).take(if self.moved_others { usize::MAX } else { 0 });
        for seat in std::iter::once(self.mover).chain(others) {
            if self.rules.board.are_goals(self.state.cells(seat))
                && self.state.is_playing(seat)
                && let Some(rank) = self.referee.rank_after(finished)
            {
                finished += 1;
                winners.extend((rank == 1 && !self.referee.finishes_round()).then_some(seat));
                self.may_be_over = true;
                self.state.leave(seat, Status::Finished);
                self.sink.tell(Fact::Finished(seat, rank));
            }
        }
        self.scratch.finished = Some(finished);
        winners
    }

    /// Step 8, unless an extra move comes first. Returns whether the turn goes on.
    #[inline]
    fn rolls_again(&mut self) -> bool {
        let is_free = |roll: &Self| {
            let (state, mover) = (&*roll.state, roll.mover);
            state.is_playing(mover) && state.skip(mover) == 0 && state.hold(mover) == Hold::Free
        };
        let moves_again = self.rules.traits.has(Trait::MovesExtra) && self.keep_queue(is_free(self));
        let again = moves_again || self.again && !self.turn_ended && is_free(self);
        if again && self.rules.traits.has(Trait::ReadsOrigin) {
            match self.has_several_pieces() {
                true => self.keep_origins(),
                false => self.state.set(Field::Origin(0), self.mover, self.origin.number() + 1),
            }
        }
        if again && !moves_again {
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
        if self.work > MAX_WORK { self.fail(Fault::TooLong(self.state.cell_of(self.piece))) } else { Ok(()) }
    }

    #[cold]
    pub fn fail<T>(&mut self, fault: Fault) -> Acted<T> {
        self.halt = Halt::Fault(Box::new(fault));
        Err(Stop::Halt)
    }
}
