//! Runs actions.

use super::roll::{Acted, Roll, Stop};
use super::{Cause, Fact, Field, Hold, Look, Responder, Sink, Status};
use crate::ir::{Action, Body, EffectId, MAX_MISSED_TURNS, MoveKind, Number, Partner, Target, Who};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    /// `frame` is where the body's locals begin on the stack; its arguments are there already.
    pub(super) fn run_body(&mut self, body: &Body, frame: usize) -> Acted {
        self.work += body.locals.len() as u64 / 16;
        self.scratch.stack.resize(frame + body.locals.len(), 0);
        self.run_all(&body.actions, frame)?;
        self.scratch.stack.truncate(frame);
        Ok(())
    }

    /// The actions that hold others are run here, apart from the rest, so that recursion takes little stack.
    fn run_all(&mut self, actions: &[Action], frame: usize) -> Acted {
        for action in actions {
            self.spend()?;
            match action {
                Action::If(arms, otherwise, sites) => {
                    let mut arm = 0;
                    while arm < arms.len() && !self.holds(&arms[arm].0, frame)? {
                        arm += 1;
                    }
                    if let Some(&site) = sites.get(arm) {
                        self.sink.tell(Fact::Entered(site));
                    }
                    self.run_all(arms.get(arm).map_or(otherwise, |(_, actions)| actions), frame)?;
                }
                Action::With(who, actions) => self.run_with(who, actions, frame)?,
                Action::Call(effect, arguments) => self.call(*effect, arguments, frame)?,
                Action::Choose(menu) => {
                    let chosen = self.choose_option(menu, frame)?;
                    self.run_all(chosen, frame)?;
                }
                &Action::Draw(deck) => self.draw(deck)?,
                simple => self.run(simple, frame)?,
            }
        }
        Ok(())
    }

    /// `with` never nests, so one list of subjects is enough.
    fn run_with(&mut self, who: &Who, actions: &[Action], frame: usize) -> Acted {
        let cell = self.state.cell_of(self.piece);
        let mut subjects = std::mem::take(&mut self.scratch.subjects);
        subjects.clear();
        let others = self.referee.others(self.mover);
        let look = match who {
            Who::Occupants => {
                subjects.extend(others.flat_map(|seat| self.pieces_on(seat, cell)));
                Look::Occupants(cell)
            }
            Who::Others => {
                subjects.extend(others.filter(|&seat| self.state.is_playing(seat)).map(|seat| self.piece_of(seat)));
                Look::Everybody
            }
            &Who::One(Partner::Rival(rival)) => {
                subjects.extend(self.rival(rival));
                Look::Rivals
            }
            Who::One(Partner::Chosen(chosen)) => {
                subjects.extend(self.chosen(chosen, |_, _| true)?);
                Look::Everybody
            }
        };
        self.look(look);
        let was_quiet = std::mem::replace(&mut self.all_quiet, true);
        let result = subjects.iter().try_for_each(|&subject| {
            self.subject = subject;
            self.run_all(actions, frame)
        });
        (self.subject, self.all_quiet, self.scratch.subjects) = (self.piece, was_quiet, subjects);
        result
    }

    fn call(&mut self, effect: EffectId, arguments: &[Number], frame: usize) -> Acted {
        let callee_frame = self.push_all(arguments, frame)?;
        self.sink.tell(Fact::EffectRan(self.subject.seat, effect));
        self.run_body(&self.rules.effect(effect).body, callee_frame)
    }

    #[inline(never)]
    fn run(&mut self, action: &Action, frame: usize) -> Acted {
        let (piece, subject) = (self.subject, self.subject.seat);
        match action {
            &Action::Move { kind, ref amount, quietly } => {
                let amount = self.number(amount, frame)?;
                self.redirected |= subject == self.mover;
                match kind {
                    MoveKind::Goto => self.place(piece, self.rules.board.nearest(amount), quietly),
                    MoveKind::Forward => self.advance(piece, amount, quietly, Cause::Action),
                    MoveKind::Back => self.advance(piece, amount.saturating_neg(), quietly, Cause::Action),
                }
            }
            Action::Swap(partner) => self.swap(partner)?,
            Action::ExtraMove(length) => {
                let length = self.number(length, frame)?;
                self.queue_move(length);
            }
            Action::Skip(turns) => {
                let turns = self.number(turns, frame)?.clamp(0, MAX_MISSED_TURNS);
                if self.state.is_playing(subject) {
                    self.state.set(Field::Skip, subject, turns);
                    self.sink.tell(Fact::WillSkip(subject, turns));
                }
            }
            Action::HoldUntilRelieved(None, _) => self.hold(Hold::UntilRelieved),
            Action::HoldUntilRelieved(Some(turns), _) => {
                let turns = self.number(turns, frame)?.clamp(1, MAX_MISSED_TURNS);
                self.hold(Hold::UntilRelievedOr(turns as u32));
            }
            &Action::HoldUntilRoll(index) => self.hold(Hold::UntilRoll(index)),
            Action::Eliminate(_) => {
                self.state.leave(subject, Status::Out);
                self.may_be_over = true;
            }
            Action::Release => {
                if (self.state.skip(subject), self.state.hold(subject)) != (0, Hold::Free) {
                    self.state.set(Field::Skip, subject, 0);
                    self.free(subject);
                }
            }
            &Action::Throw(dice) => self.dice = dice,
            Action::RollAgain => self.again = true,
            Action::EndTurn => self.turn_ended = true,
            Action::Stay => self.stayed = true,
            Action::CancelMove => return Err(Stop::CancelMove),
            Action::CancelTurn => return Err(Stop::CancelTurn),
            Action::Write(target, value) => {
                let value = self.number(value, frame)?;
                self.write(*target, value, frame);
            }
            Action::Say(phrase) => {
                let numbers = self.push_all(&phrase.numbers, frame)?;
                self.sink.tell(Fact::Said(subject, phrase.text, &self.scratch.stack[numbers..]));
                self.scratch.stack.truncate(numbers);
            }
            Action::If(..) | Action::With(..) | Action::Call(..) | Action::Choose(_) | Action::Draw(_) => {
                unreachable!("`run_all` runs these itself")
            }
        }
        Ok(())
    }

    fn hold(&mut self, hold: Hold) {
        if self.state.is_playing(self.subject.seat) {
            self.state.set_hold(self.subject.seat, hold);
            self.may_be_over |= hold == Hold::UntilRelieved;
            self.sink.tell(Fact::Held(self.subject.seat, hold));
        }
    }

    fn write(&mut self, target: Target, value: i64, frame: usize) {
        match target {
            Target::Steps => self.steps = value,
            Target::Local(slot) => self.scratch.stack[frame + slot as usize] = value,
            Target::Counter(id) => {
                let bounds = &self.rules.counters[id.0 as usize].bounds;
                let value = value.clamp(*bounds.start(), *bounds.end());
                if self.counter(id) != value {
                    self.state.set(Field::Counter(id), self.subject.seat, value);
                    self.sink.tell(Fact::Counted(self.subject.seat, id, value));
                }
            }
        }
    }
}
