//! Expressions, checked as numbers or as conditions.
//!
//! Trees can be a thousand operators deep, so the functions that recurse keep their stack frames small.

use super::actions::Lowering;
use super::index::Symbol;
use super::names::Meaning;
use super::no_such;
use super::pieces::OnePiece;
use super::placement::{Construct, Requirement};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Condition, Landmark, Number, Paint, Phrase, Site, Template, TextId, Value};
use crate::source::Span;
use crate::syntax::vocabulary::{example, number_in};
use crate::syntax::{self, Expr, ExprKind, Operator, Text};

/// Words that people write for one of the game's numbers, and what snl calls it.
#[rustfmt::skip]
const VALUES: &[(&str, &str)] = &[
    ("home", "start"), ("finish", "goal"), ("dice", "roll"), ("throw", "roll"), ("cell", "position"), ("square", "position"),
];

/// Where a name stands, which decides what could be written instead.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameUse {
    Number,
    /// How many turns are missed, with or without the word `turns` after it.
    Turns {
        has_unit: bool,
    },
    Condition,
    Placeholder,
}

impl NameUse {
    fn usual_meaning(self, name: &str) -> Option<String> {
        let words: &[_] = match self {
            NameUse::Number => &[("true", "1"), ("false", "0")],
            NameUse::Turns { has_unit: true } => &[("a", "1")],
            NameUse::Turns { has_unit: false } => &[("turn", "1 turn"), ("go", "1 turn"), ("round", "1 turn")],
            NameUse::Condition => &[("doubles", "die(1) == die(2)"), ("double", "die(1) == die(2)")],
            NameUse::Placeholder => &[("name", "player")],
        };
        let value = example(VALUES, name).filter(|_| self != NameUse::Condition);
        let number = number_in(name).filter(|_| matches!(self, NameUse::Number | NameUse::Turns { .. }));
        example(words, name).or(value).map(String::from).or(number.map(|number| number.to_string()))
    }
}

/// A calculation on known numbers as its result. One that fails is left, to be a fault only if a game reaches it.
#[inline(never)]
fn folded(number: Number) -> Number {
    let result = match &number {
        Number::Negate(operand, _) if let Number::Constant(operand) = **operand => operand.checked_neg(),
        Number::Arithmetic(operator, both, _) if let [Number::Constant(left), Number::Constant(right)] = **both => {
            operator.of(left, right)
        }
        _ => None,
    };
    result.map_or(number, Number::Constant)
}

impl Lowering<'_, '_> {
    pub(super) fn number(&mut self, expr: &Expr) -> Number {
        match &expr.value {
            ExprKind::Group(inner) => self.number(inner),
            ExprKind::Negate(operand) => folded(Number::Negate(Box::new(self.number(operand)), Site(expr.span))),
            &ExprKind::Binary(Operator::Arithmetic(operator), ref left, ref right) => {
                folded(Number::Arithmetic(operator, self.numbers(left, right), Site(expr.span)))
            }
            _ => self.simple_number(expr),
        }
    }

    /// How many turns an action makes a player miss.
    pub(super) fn turns(&mut self, expr: &Expr, action: Span) -> Number {
        match &expr.value {
            ExprKind::Name(name) => {
                self.named_number(name, expr.span, NameUse::Turns { has_unit: expr.span.end < action.end })
            }
            _ => self.number(expr),
        }
    }

    fn numbers(&mut self, left: &Expr, right: &Expr) -> Box<[Number; 2]> {
        Box::new([self.number(left), self.number(right)])
    }

    #[inline(never)]
    fn simple_number(&mut self, expr: &Expr) -> Number {
        match &expr.value {
            &ExprKind::Number(number) => Number::Constant(number),
            &ExprKind::Value(value) => self.value(value, expr.span),
            ExprKind::Name(name) => self.named_number(name, expr.span, NameUse::Number),
            ExprKind::Throw(dice) => {
                self.allows(Construct { requirement: Requirement::Reply, what: "a throw", span: expr.span });
                Number::Throw(self.context.dice(dice))
            }
            ExprKind::Die(which) => {
                self.allows(Construct { requirement: Requirement::Thrown, what: "`die`", span: expr.span });
                Number::Die(Box::new(self.number(which)))
            }
            ExprKind::Pieces(whose, first, last) => {
                Number::Pieces(*whose, [first].into_iter().chain(last).map(|cell| self.number(cell)).collect())
            }
            ExprKind::Ask(ask) if let (syntax::Asked::Text(_, syntax::Answer::Number(_)), _) = **ask => {
                let help = "put the whole answer in brackets, as in `answer (a * b)`";
                self.mismatch("only the first number here is the answer", expr.span, "this is a yes or no", help);
                Number::Constant(0)
            }
            ExprKind::Choose(menu) => self.number_menu(menu, expr.span),
            ExprKind::Nearest(direction, landmark) => Number::Nearest(*direction, self.landmark(landmark)),
            ExprKind::Group(_) | ExprKind::Negate(_) => self.number(expr),
            ExprKind::Binary(..) | ExprKind::Not(_) | ExprKind::In { .. } | ExprKind::Ask(_) => {
                let help = "choose between two numbers with `if … { … } else { … }`";
                self.mismatch("a number is needed here, but this is a condition", expr.span, "yes or no", help);
                Number::Constant(0)
            }
        }
    }

    fn value(&mut self, value: Value, span: Span) -> Number {
        use Value::*;
        match value {
            Roll => _ = self.allows(Construct { requirement: Requirement::Thrown, what: "`roll`", span }),
            Steps => _ = self.allows(Construct { requirement: Requirement::Thrown, what: "`steps`", span }),
            Target => {
                let needs = [Requirement::Aiming, Requirement::Mover];
                _ = needs.into_iter().all(|requirement| self.allows(Construct { requirement, what: "`target`", span }));
            }
            Origin => self.context.needs_one_piece(OnePiece::Origin, span),
            Position | From | Destination | Start | Goal | Seat | Players | Round | Rival(_) => {}
        }
        Number::Value(value)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Condition {
        match &expr.value {
            ExprKind::Group(inner) => self.condition(inner),
            ExprKind::Not(operand) => Condition::Not(Box::new(self.condition(operand))),
            ExprKind::Binary(Operator::And, left, right) => Condition::And(self.conditions(left, right)),
            ExprKind::Binary(Operator::Or, left, right) => Condition::Or(self.conditions(left, right)),
            _ => self.simple_condition(expr),
        }
    }

    fn conditions(&mut self, left: &Expr, right: &Expr) -> Box<[Condition; 2]> {
        Box::new([self.condition(left), self.condition(right)])
    }

    #[inline(never)]
    fn simple_condition(&mut self, expr: &Expr) -> Condition {
        match &expr.value {
            ExprKind::Binary(Operator::Compare(_), left, _)
                if matches!(left.value, ExprKind::Binary(Operator::Compare(_), ..)) =>
            {
                let help = "join two comparisons with `and`, as in `roll > 1 and roll < 4`";
                self.mismatch("only two numbers can be compared at a time", expr.span, "a chain of comparisons", help);
                Condition::In(Number::Constant(0), vec![])
            }
            &ExprKind::Binary(Operator::Compare(comparison), ref left, ref right) => {
                Condition::Compare(comparison, self.numbers(left, right))
            }
            ExprKind::In { item, cells, negated } => {
                let item = self.number(item);
                let list = cells.value.iter().filter_map(|range| self.context.progression(range)).collect();
                if *negated { Condition::Not(Box::new(Condition::In(item, list))) } else { Condition::In(item, list) }
            }
            ExprKind::Ask(ask) => self.ask(ask, expr.span),
            _ => {
                let faults = self.context.diagnostics.len();
                let number = match &expr.value {
                    ExprKind::Name(name) => self.named_number(name, expr.span, NameUse::Condition),
                    _ => self.number(expr),
                };
                if self.context.diagnostics.len() == faults {
                    let text = self.context.sources.text(expr.span);
                    let is_fixed = matches!(number, Number::Constant(_));
                    let comparison = if is_fixed { format!("roll == {text}") } else { format!("{text} > 0") };
                    let help = format!("make it a comparison, as in {}", quoted(&comparison));
                    let message = "a condition is needed here, but this is a number";
                    self.mismatch(message, expr.span, "not a yes or no", &help);
                }
                Condition::In(number, vec![])
            }
        }
    }

    fn mismatch(&mut self, message: &str, span: Span, label: &str, help: &str) {
        self.context.report(Diagnostic::new(Code::TypeMismatch, message).label(span, label).with_help(help));
    }

    fn named_number(&mut self, name: &str, span: Span, name_use: NameUse) -> Number {
        if let Some(local) = self.local(name) {
            self.context.index.refer(Symbol::Local(local.declared), span);
            return Number::Local(local.slot);
        }
        let fault = no_such("number", name);
        match self.context.look_up(name, span) {
            Some(Meaning::Counter(id)) => return Number::Counter(id),
            Some(Meaning::Constant(id)) => return Number::Constant(self.context.names.values[id].unwrap_or(0)),
            Some(Meaning::Broken) => {}
            Some(Meaning::Effect(_)) => {
                let help = "an effect is an action; it has no value";
                self.context.report(fault.label(span, "this is an effect").with_help(help));
            }
            Some(Meaning::Deck(_)) => {
                let help = format!(
                    "take a card with `draw {name}`, ask one with `ask {name}`, or move by them with `dice {name}`"
                );
                self.context.report(fault.label(span, "this is a deck").with_help(help));
            }
            None if let Some(value) = self.unreserved_value(name) => {
                self.context.index.unreserved_words.push(span);
                return self.value(value, span);
            }
            None if let Some(meant) = name_use.usual_meaning(name) => {
                self.context.report(fault.label(span, "not one of snl's words").suggest(span, Some(&meant), ""));
            }
            None if name.eq_ignore_ascii_case(Value::Round.name()) => {
                let help = "rounds are numbered only in a game that has a limit on them; add one, as in `rounds 20`";
                self.context.report(fault.label(span, "this needs `rounds`").with_help(help));
            }
            None => {
                let in_scope = self.local_names.iter().rev().take(100).filter(|local| self.local(local).is_some());
                let mut known: Vec<&str> = in_scope.map(String::as_str).collect();
                known.extend([self.context.counter_names(), self.context.constant_names()].concat());
                known.extend((name_use == NameUse::Placeholder).then_some("player"));
                known.extend(
                    Value::names().filter(|&value| value != "round" || self.context.has_rounds).collect::<Vec<&str>>(),
                );
                let help = match name.to_lowercase().trim_end_matches('s') {
                    "round" => "`round` is the number of the round, in a game with a limit such as `rounds 20`".into(),
                    "turn" => {
                        format!("count a player's rolls, with `counter {name} 0..100` and `on roll: {name} += 1`")
                    }
                    _ if syntax::is_name(name) => {
                        format!("declare it, as in `counter {name} 0..3` or `let {name} = roll`")
                    }
                    _ => "braces hold just a name; name a calculation first, with `let`".into(),
                };
                self.context.unknown(fault.label(span, "not declared"), name, &known, help);
            }
        }
        Number::Constant(0)
    }

    fn unreserved_value(&self, name: &str) -> Option<Value> {
        let (_, value) = Value::UNRESERVED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        (value != Value::Round || self.context.has_rounds).then_some(value)
    }

    /// The landmark's cells are filled in once the whole board is known.
    fn landmark(&mut self, landmark: &syntax::Landmark) -> u32 {
        let (name, is_colour) = match landmark {
            syntax::Landmark::Jump(kind) => (kind.name(), false),
            syntax::Landmark::Named(name)
                if let Some(paint) = Paint::named(&name.value)
                    && !matches!(self.context.names.peek(&name.value), Some(Meaning::Effect(_) | Meaning::Broken)) =>
            {
                self.context.index.unreserved_words.push(name.span);
                (paint.name(), true)
            }
            syntax::Landmark::Named(name) => {
                let colours = Paint::ALL.map(|(_, colour)| (colour, colour));
                let words = [&[("snakes", "snake"), ("ladders", "ladder")][..], &colours].concat();
                match self.context.effect_named(name, &words) {
                    Some(id) => (self.context.names.effects[id.0 as usize].name.value.as_str(), false),
                    None => return 0,
                }
            }
        };
        let landmarks = &mut self.context.tables.landmarks;
        *self.context.landmark_ids.entry(name).or_insert_with(|| {
            landmarks.push(Landmark { name: name.into(), is_colour, cells: vec![] });
            landmarks.len() as u32 - 1
        })
    }

    /// The text of a `say`, an `ask`, a card or a choice.
    pub(super) fn phrase(&mut self, text: &Text) -> Phrase {
        let mut numbers = Vec::new();
        let fragments = self.context.fragments(text);
        let template = super::messages::template(fragments, |name, span| {
            if name.eq_ignore_ascii_case("player") {
                return 0;
            }
            numbers.push(match Value::from_name(name) {
                Some(value) => self.value(value, span),
                None => self.named_number(name, span, NameUse::Placeholder),
            });
            numbers.len()
        });
        self.add_phrase(template, numbers)
    }

    pub(super) fn add_phrase(&mut self, template: Template, numbers: Vec<Number>) -> Phrase {
        let tables = &mut self.context.tables;
        tables.texts.push(template);
        Phrase { text: TextId(tables.texts.len() as u32 - 1), numbers }
    }
}
