//! Evaluates numbers and conditions.
//!
//! Trees can be a thousand operators deep, so the functions that recurse keep their stack frames small.

use super::roll::{Acted, Roll, Stop};
use super::{Expected, Fact, Fault, Field, Look, Query, Responder, Sink};
use crate::ir::{
    Answer, Arithmetic, Card, Cell, Condition, CounterId, DiceId, MAX_DICE, Number, Phrase, Site, TextId, Value,
};

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    pub(super) fn number(&mut self, number: &Number, frame: usize) -> Acted<i64> {
        match number {
            &Number::Constant(constant) => Ok(constant),
            &Number::Local(slot) => Ok(self.scratch.stack[frame + slot as usize]),
            &Number::Counter(id) => Ok(self.counter(id)),
            &Number::Value(value) => Ok(self.value_of(value)),
            &Number::Nearest(direction, landmark) => {
                Ok(self.rules.nearest(direction, landmark, self.position()).number())
            }
            &Number::Throw(dice) => self.extra_throw(dice),
            Number::Choose(menu) => self.choose_number(menu, frame),
            Number::Die(which) => self.number(which, frame).map(|which| self.die(which)),
            Number::Pieces(whose, cells) => {
                let first = self.number(&cells[0], frame)?;
                let last = cells.get(1).map_or(Ok(first), |last| self.number(last, frame))?;
                Ok(self.count_pieces(*whose, first, last))
            }
            Number::Vacated => {
                Ok(self.swapped(self.from, self.mover, self.subject.seat).unwrap_or(self.position()).number())
            }
            Number::Negate(operand, site) => {
                let operand = self.number(operand, frame)?;
                self.calculate(Arithmetic::Subtract, 0, operand, *site)
            }
            Number::Arithmetic(operator, operands, site) => {
                let (left, right) = (self.number(&operands[0], frame)?, self.number(&operands[1], frame)?);
                self.calculate(*operator, left, right, *site)
            }
        }
    }

    pub(super) fn holds(&mut self, condition: &Condition, frame: usize) -> Acted<bool> {
        self.work += 1;
        Ok(match condition {
            Condition::Compare(comparison, operands) => {
                comparison.holds(self.number(&operands[0], frame)?, self.number(&operands[1], frame)?)
            }
            Condition::In(item, list) => {
                let item = self.number(item, frame)?;
                self.work += list.len() as u64 / 4;
                list.iter().any(|range| range.contains(item))
            }
            Condition::Not(inner) => !self.holds(inner, frame)?,
            Condition::And(both) => self.holds(&both[0], frame)? && self.holds(&both[1], frame)?,
            Condition::Or(either) => self.holds(&either[0], frame)? || self.holds(&either[1], frame)?,
            Condition::Ask(phrase, percent, answer) => self.ask(phrase, *percent, answer, frame)?,
            &Condition::AskCard(deck, percent) => self.ask_card(deck, percent)?,
        })
    }

    /// Evaluates numbers onto the stack, and returns where they begin.
    pub(super) fn push_all(&mut self, numbers: &[Number], frame: usize) -> Acted<usize> {
        let first = self.scratch.stack.len();
        self.work += numbers.len() as u64 / 4;
        for number in numbers {
            let value = self.number(number, frame)?;
            self.scratch.stack.push(value);
        }
        Ok(first)
    }

    fn calculate(&mut self, operator: Arithmetic, left: i64, right: i64, site: Site) -> Acted<i64> {
        self.work += 1;
        let fault = if right == 0 { Fault::DivisionByZero } else { Fault::Overflow };
        operator.of(left, right).map_or_else(|| self.fail(fault(site)), Ok)
    }

    pub(super) fn counter(&mut self, id: CounterId) -> i64 {
        if self.rules.counters[id.0 as usize].shared {
            self.sink.tell(Fact::Looked(Look::Common(Field::Counter(id))));
        }
        self.state.counter(self.subject.seat, id)
    }

    #[inline(always)]
    fn position(&mut self) -> Cell {
        self.sink.tell(Fact::Looked(Look::Position));
        self.passing.unwrap_or_else(|| self.state.cell_of(self.subject))
    }

    fn value_of(&mut self, value: Value) -> i64 {
        match value {
            Value::Position => self.position().number(),
            Value::From => {
                self.sink.tell(Fact::Looked(Look::Position));
                self.from.number()
            }
            Value::Origin => {
                self.sink.tell(Fact::Looked(Look::Origin));
                self.origin.number()
            }
            Value::Roll => self.value,
            Value::Destination => {
                let position = self.position();
                self.rules.jump_at(position).map_or(position, |jump| jump.to).number()
            }
            Value::Steps => self.steps,
            Value::Target => {
                self.sink.tell(Fact::Looked(Look::Position));
                let cell = self.state.cell_of(self.piece);
                self.rules.board.target(cell, self.steps).filter(|_| self.may_go_on()).unwrap_or(cell).number()
            }
            Value::Start => self.rules.board.start.number(),
            Value::Goal => self.rules.board.goal.number(),
            Value::Players => self.state.players() as i64,
            Value::Round => {
                self.sink.tell(Fact::Looked(Look::Common(Field::Round)));
                self.state.get(Field::Round, self.mover)
            }
            Value::Seat => {
                self.sink.tell(Fact::Looked(Look::Seat(self.subject.seat)));
                self.first_seat + i64::from(self.subject.seat.0)
            }
            Value::Rival(rival) => {
                self.look(Look::Rivals);
                self.state.cell_of(self.rival(rival).unwrap_or(self.piece)).number()
            }
        }
    }

    fn die(&self, which: i64) -> i64 {
        let index = usize::try_from(which).ok().and_then(|which| which.checked_sub(1)).filter(|_| !self.is_extra());
        index.and_then(|index| self.scratch.faces[..self.dice_thrown].get(index)).map_or(0, |&face| face.into())
    }

    #[inline(never)]
    fn extra_throw(&mut self, id: DiceId) -> Acted<i64> {
        let dice = self.rules.dice(id);
        let faces = &mut [0; MAX_DICE][..dice.dice.len()];
        self.responder.throw(self.subject.seat, id, dice, faces).ok_or(Stop::Halt)?;
        let value = dice.value(faces);
        self.sink.tell(Fact::Threw(self.subject.seat, faces, value));
        Ok(value)
    }

    #[inline(never)]
    fn ask(&mut self, phrase: &Phrase, percent: u8, answer: &Answer, frame: usize) -> Acted<bool> {
        let numbers = self.push_all(&phrase.numbers, frame)?..self.scratch.stack.len();
        let expected = match answer {
            Answer::Unknown => Expected::Verdict,
            Answer::Number(number) => Expected::Number(self.number(number, frame)?),
            Answer::Texts(texts) => {
                texts.iter().try_for_each(|text| self.push_all(&text.numbers, frame).map(drop))?;
                Expected::Texts(texts)
            }
        };
        self.put_question(phrase.text, numbers, percent, expected, None)
    }

    /// `numbers` is where those of the text are on the stack. Those of the answers follow, and all are taken off it.
    #[inline(always)]
    pub(super) fn put_question(
        &mut self,
        text: TextId,
        numbers: std::ops::Range<usize>,
        percent: u8,
        expected: Expected,
        card: Option<&Card>,
    ) -> Acted<bool> {
        let (own, answer_numbers) = self.scratch.stack[numbers.start..].split_at(numbers.len());
        let question = Query { seat: self.subject.seat, text, numbers: own, percent, expected, answer_numbers, card };
        let yes = self.responder.answer(question).ok_or(Stop::Halt)?;
        self.sink.tell(Fact::Asked(question, yes));
        self.scratch.stack.truncate(numbers.start);
        Ok(yes)
    }
}
