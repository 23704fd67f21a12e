//! Traces numbers and conditions.
//!
//! Trees can be a thousand operators deep, so the functions that recurse keep their stack frames small.

use super::actions::{Known, Reached};
use super::{POSITION, Tracer, Values, Variable};
use crate::ir::{Arithmetic, Cell, Comparison, Condition, MAX_OPTIONS, Number, Progression, Site, Value, Whose};

/// What is known where a condition holds, and where it does not.
type Split = [Reached; 2];

impl Tracer<'_> {
    pub(super) fn any_cell(&self) -> Values {
        Values::between(self.rules.board.floor().number(), self.rules.board.last.number())
    }

    pub(super) fn value_of(&self, variable: Variable, known: &Known) -> Values {
        if let Some(values) = known.get(variable) {
            return values.clone();
        }
        let (board, (fewest, most)) = (&self.rules.board, self.players.clone().into_inner());
        match variable {
            Variable::Counter(id) => self.reached[id.0 as usize].clone(),
            Variable::Local(_) => Values::between(i64::MIN, i64::MAX),
            Variable::Landed => self.any_cell(),
            Variable::Value(Value::Steps) => self.reached[self.reached.len() - 1].clone(),
            Variable::Value(Value::Roll) => self.roll.clone(),
            Variable::Value(Value::Start) => Values::one(board.start.number()),
            Variable::Value(Value::Goal) => Values::one(board.goal.number()),
            Variable::Value(Value::Players) => Values::between(fewest as i64, most as i64),
            Variable::Value(Value::Seat) => Values::between(1, most as i64),
            Variable::Value(Value::Round) => Values::between(1, self.rules.settings.rounds.unwrap_or(1).into()),
            Variable::Value(Value::Position | Value::From | Value::Origin | Value::Rival(_) | Value::Target) => {
                self.any_cell()
            }
            // The cell itself counts too, since a `JumpRemover` keeps the traits.
            Variable::Value(Value::Destination) => {
                let ends = self.for_each_position(known, |cell| self.rules.jump_at(cell).map_or(cell, |jump| jump.to));
                ends.or(&self.value_of(POSITION, known))
            }
        }
    }

    fn for_each_position(&self, known: &Known, of: impl Fn(Cell) -> Cell) -> Values {
        const MOST_CELLS: u64 = 64;
        match self.value_of(POSITION, known) {
            cells if cells.len() > MOST_CELLS => self.any_cell(),
            cells => cells.iter().map(|cell| of(self.rules.board.nearest(cell)).number()).collect(),
        }
    }

    /// `None` for a number that can change with no action to show it.
    fn variable(&self, number: &Number) -> Option<Variable> {
        if let Number::Value(Value::Destination | Value::Rival(_) | Value::Target) = number {
            return None;
        }
        match *number {
            Number::Local(slot) => Some(Variable::Local(self.frame.0 + slot as usize)),
            Number::Counter(id) => Some(Variable::Counter(id)),
            Number::Value(value) => Some(Variable::Value(value)),
            Number::Constant(_) | Number::Die(_) | Number::Pieces(..) | Number::Nearest(..) | Number::Throw(_) => None,
            Number::Choose(_) | Number::Negate(..) | Number::Arithmetic(..) | Number::Vacated => None,
        }
    }

    pub(super) fn number(&mut self, number: &Number, known: &Known) -> Values {
        self.spend(1);
        let mut operands = vec![];
        for operand in number.operands() {
            operands.push(self.number(operand, known));
        }
        self.result(number, &operands, known)
    }

    #[inline(never)]
    fn result(&mut self, number: &Number, operands: &[Values], known: &Known) -> Values {
        let rules = self.rules;
        let (values, fault) = match *number {
            Number::Constant(constant) => (Values::one(constant), None),
            Number::Local(slot) => (self.value_of(Variable::Local(self.frame.0 + slot as usize), known), None),
            Number::Counter(id) => (self.value_of(Variable::Counter(id), known), None),
            Number::Value(value) => (self.value_of(Variable::Value(value), known), None),
            Number::Vacated => (self.any_cell(), None),
            Number::Throw(dice) => {
                self.spend(rules.dice(dice).dice.iter().map(|die| die.sides() as usize).sum::<usize>() / 16);
                (rules.dice(dice).into(), None)
            }
            Number::Die(_) => {
                let may_be = |which: i64| !operands[0].and(&Values::one(which)).is_empty();
                let no_die =
                    Values::from_iter((!operands[0].without(1, self.faces.len() as i64).is_empty()).then_some(0));
                ((1..).zip(&self.faces).filter(|die| may_be(die.0)).fold(no_die, |all, die| all.or(die.1)), None)
            }
            Number::Pieces(Whose::Own, _) => (Values::between(0, rules.settings.pieces as i64 - 1), None),
            Number::Pieces(Whose::Others, _) => {
                (Values::between(0, (rules.settings.pieces * (self.players.end() - 1)) as i64), None)
            }
            Number::Nearest(direction, landmark) => {
                (self.for_each_position(known, |cell| rules.nearest(direction, landmark, cell)), None)
            }
            Number::Choose(ref menu) => {
                self.spend(menu.question.numbers.len());
                let (low, high) = operands[0].ends().zip(operands[1].ends()).map_or((1, 0), |(a, b)| (a.0, b.1));
                let is_wide = high > low && high.abs_diff(low) >= MAX_OPTIONS as u64;
                (operands[0].or(&Values::between(low, high)), is_wide.then_some(menu.site))
            }
            Number::Negate(_, site) => {
                let (values, may_fault) = Values::one(0).calculate(Arithmetic::Subtract, &operands[0]);
                (values, may_fault.then_some(site))
            }
            Number::Arithmetic(operator, _, site) => {
                let (values, may_fault) = operands[0].calculate(operator, &operands[1]);
                (values, may_fault.then_some(site))
            }
        };
        if let (Some(faulty), false) = (&mut self.ranges.faulty, self.ignores_switches) {
            faulty.extend(fault);
        }
        values
    }

    /// Splits on a whole condition, and notes whether it can hold.
    #[inline(never)]
    pub(super) fn test(&mut self, condition: &Condition, site: Site, known: Known) -> Split {
        let split = self.split(condition, Some(known.clone()));
        let Some(read) = first_changing(condition) else { return split };
        // One that fails for a constant, or for the cell that it is on, is switched off on purpose.
        self.ignores_switches = true;
        let can_hold = split[0].is_some() || self.split(condition, Some(known.clone()))[0].is_some();
        self.ignores_switches = false;
        let reads = self.variable(read).map(|variable| (variable, self.value_of(variable, &known)));
        let tested = self.ranges.conditions.entry(site).or_default();
        tested.can_hold |= can_hold;
        let before = tested.reads.take().map(|(_, values)| values).unwrap_or_default();
        tested.reads = reads.map(|(variable, values)| (variable, values.or(&before)));
        split
    }

    fn split(&mut self, condition: &Condition, known: Reached) -> Split {
        let Some(known) = known else { return [None, None] };
        self.spend(1 + known.len() / 2);
        let (both, deciding) = match condition {
            Condition::And(both) => (both, 1),
            Condition::Or(both) => (both, 0),
            Condition::Not(inner) => {
                let mut split = self.split(inner, Some(known));
                split.reverse();
                return split;
            }
            Condition::Compare(..) | Condition::In(..) | Condition::Ask(..) | Condition::AskCard(..) => {
                return self.split_simple(condition, known);
            }
        };
        let mut first = self.split(&both[0], Some(known));
        let mut second = self.split(&both[1], first[1 - deciding].take());
        second[deciding] = self.either(first[deciding].take(), second[deciding].take());
        second
    }

    #[inline(never)]
    fn split_simple(&mut self, condition: &Condition, known: Known) -> Split {
        match condition {
            _ if self.ignores_switches && first_changing(condition).is_none() => {}
            &Condition::Compare(comparison, ref operands) => {
                let [left, right] = [0, 1].map(|side| self.number(&operands[side], &known));
                return [comparison, opposite(comparison)].map(|comparison| {
                    let known = self.narrow(&operands[0], left.such_that(comparison, &right), known.clone())?;
                    self.narrow(&operands[1], right.such_that(mirrored(comparison), &left), known)
                });
            }
            Condition::In(item, list) => {
                self.spend(list.len());
                return among(self.number(item, &known), list).map(|values| self.narrow(item, values, known.clone()));
            }
            Condition::Ask(phrase, _, answer) => {
                self.spend(phrase.numbers.len());
                answer.numbers().into_iter().for_each(|number| _ = self.number(number, &known));
            }
            &Condition::AskCard(deck, _) => self.pay_for_a_draw(deck),
            Condition::And(_) | Condition::Or(_) | Condition::Not(_) => unreachable!("`split` takes these apart"),
        }
        [Some(known.clone()), Some(known)]
    }

    /// What is known once a number has turned out to have one of these values.
    fn narrow(&self, number: &Number, values: Values, known: Known) -> Reached {
        match self.variable(number) {
            _ if values.is_empty() => None,
            Some(variable) => Some(known.with(variable, values)),
            None => Some(known),
        }
    }
}

/// Those that may be in the list, and those that may not be.
fn among(values: Values, list: &[Progression]) -> [Values; 2] {
    const FEW: u64 = 32;
    if values.len() <= FEW {
        let is_listed = |value: i64| list.iter().any(|range| range.contains(value));
        return [true, false].map(|wanted| values.iter().filter(|&value| is_listed(value) == wanted).collect());
    }
    let whole = list.iter().filter(|range| range.step == 1 || range.first == range.last);
    let listed = values.and(&Values::new(list.iter().map(|range| (range.first, range.last))));
    [listed, whole.fold(values, |rest, range| rest.without(range.first, range.last))]
}

/// The first counter or throw that a condition reads.
fn first_changing(condition: &Condition) -> Option<&Number> {
    let (mut conditions, mut numbers) = (vec![condition], Vec::<&Number>::new());
    loop {
        while let Some(number) = numbers.pop() {
            let is_a_throw =
                matches!(number, Number::Value(Value::Roll | Value::Steps) | Number::Die(_) | Number::Throw(_));
            if is_a_throw || matches!(number, Number::Counter(_)) {
                return Some(number);
            }
            numbers.extend(number.operands().iter().rev());
        }
        match conditions.pop()? {
            Condition::Compare(_, operands) => numbers.extend(operands.iter().rev()),
            Condition::In(item, _) => numbers.push(item),
            Condition::Not(inner) => conditions.push(inner),
            Condition::And(both) | Condition::Or(both) => conditions.extend(both.iter().rev()),
            Condition::Ask(..) | Condition::AskCard(..) => {}
        }
    }
}

/// The comparison that holds just when this one does not.
fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::NotEqual,
        Comparison::NotEqual => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}

/// The same comparison, read from the right.
fn mirrored(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal | Comparison::NotEqual => comparison,
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
    }
}
