//! Top-level `let`s: their values, and the places outside calculations where they stand for a number.
//!
//! A constant with a fault has no value, and whatever needs it is skipped without a fault of its own.

use super::names::{MAX_SUGGESTIONS, Meaning};
use super::order::{Cycle, used_first};
use super::{Context, no_such};
use crate::diagnostic::{Code, Diagnostic, Fix, closest, quoted};
use crate::ir::Constant;
use crate::source::{Span, Spanned};
use crate::syntax::vocabulary::number_in;
use crate::syntax::{self, Amount, Expr, ExprKind, Figure, Number, Operator, Statement};

/// A constant that another's calculation names, and where.
type ConstantUse = (usize, Span);

impl Context<'_> {
    pub(super) fn constants(&mut self) -> Vec<Constant> {
        self.index_figures();
        let written = self.names.constants.clone();
        let uses: Vec<Vec<ConstantUse>> = written.iter().map(|constant| self.constants_used(&constant.value)).collect();
        let (order, cycles) = used_first(written.len(), |id, nth| uses[id].get(nth).map(|&(used, _)| used));
        cycles.iter().for_each(|cycle| self.report(self.cycle_of_constants(cycle, &uses)));
        for id in order {
            self.names.values[id] = self.calculate(&written[id].value);
        }
        let valued = written.iter().zip(&self.names.values).filter_map(|(one, &value)| Some((&one.name, value?)));
        valued.map(|(name, value)| Constant { name: name.value.clone(), value }).collect()
    }

    /// All at once, because many are in statements that a variant has replaced and that no pass reads.
    fn index_figures(&mut self) {
        let (layers, sources) = (self.layers, self.sources);
        for span in layers.named_figures() {
            // A test's use counts even where the test is not inherited: the constant could not be removed.
            let is_in_a_test = layers.statement_at(span).is_some_and(|one| matches!(one.value, Statement::Test(..)));
            self.names.only_indexing = !is_in_a_test;
            self.look_up(sources.text(span), span);
        }
        self.names.only_indexing = false;
    }

    /// Reports all in a calculation that cannot be part of a constant.
    pub(super) fn constants_used(&mut self, calculation: &Expr) -> Vec<ConstantUse> {
        let (mut uses, mut pending) = (vec![], vec![calculation]);
        while let Some(expr) = pending.pop() {
            let what = match &expr.value {
                ExprKind::Number(_) => continue,
                ExprKind::Group(inner) | ExprKind::Negate(inner) => {
                    pending.push(inner);
                    continue;
                }
                ExprKind::Binary(Operator::Arithmetic(_), left, right) => {
                    pending.extend([right, left]);
                    continue;
                }
                ExprKind::Name(_) | ExprKind::Value(_) => {
                    let name = self.sources.text(expr.span);
                    let meaning = self.look_up(name, expr.span);
                    uses.extend(self.constant_meant(meaning, name, expr.span).map(|id| (id, expr.span)));
                    continue;
                }
                ExprKind::Throw(_) | ExprKind::Die(_) => "depends on the dice",
                ExprKind::Choose(_) => "depends on a player",
                ExprKind::Nearest(..) | ExprKind::Pieces(..) => "depends on where a piece stands",
                ExprKind::Ask(..) | ExprKind::Not(_) | ExprKind::Binary(..) | ExprKind::In { .. } => "is a yes or no",
            };
            self.report(
                Diagnostic::new(Code::TypeMismatch, "a constant is a number that is known before the game begins")
                    .label(expr.span, format!("this {what}"))
                    .with_help("use numbers and other constants; or work it out in the rule that needs it, with `let`"),
            );
        }
        uses
    }

    fn calculate(&mut self, expr: &Expr) -> Option<i64> {
        let (result, divisor) = match &expr.value {
            &ExprKind::Number(number) => return Some(number),
            ExprKind::Name(name) => return self.names.value_of(name),
            ExprKind::Group(inner) => return self.calculate(inner),
            ExprKind::Negate(inner) => (self.calculate(inner)?.checked_neg(), None),
            ExprKind::Binary(Operator::Arithmetic(operator), left, right) => {
                let (left, value) = self.calculate(left).zip(self.calculate(right))?;
                (operator.of(left, value), (value == 0).then_some(right.span))
            }
            _ => return None,
        };
        if result.is_none() {
            self.report_arithmetic(expr.span, divisor);
        }
        result
    }

    #[inline(never)]
    fn report_arithmetic(&mut self, calculation: Span, zero: Option<Span>) {
        self.report(match zero {
            Some(zero) => Diagnostic::new(Code::Arithmetic, "this constant divides by zero")
                .label(zero, "this is 0")
                .with_help("divide by another number, or by `max(1, …)`"),
            None => Diagnostic::new(Code::Arithmetic, "this constant is too large")
                .label(calculation, "the result does not fit in 64 bits")
                .with_help("numbers go up to 9,223,372,036,854,775,807"),
        });
    }

    fn cycle_of_constants(&self, cycle: &Cycle, uses: &[Vec<ConstantUse>]) -> Diagnostic {
        let name = |id: usize| quoted(&self.names.constants[id].name.value);
        let (message, help) = match cycle.links[..] {
            [(only, _)] => (
                format!("the constant {} is worked out from itself", name(only)),
                "give it a number; a variant's constant replaces its base's, and cannot build on it",
            ),
            _ => (
                format!("these constants are worked out from each other: {}", cycle.path(name)),
                "give one of them a number",
            ),
        };
        cycle.links.iter().fold(Diagnostic::new(Code::RecursiveEffect, message).with_help(help), |fault, &(id, nth)| {
            let (used, span) = uses[id][nth];
            fault.label(span, format!("{} needs {}", name(id), name(used)))
        })
    }

    /// `None` if a fault has been reported.
    pub(super) fn figure(&mut self, figure: &Figure, span: Span) -> Option<i64> {
        match figure {
            &Figure::Digits(number) => Some(number),
            Figure::Constant(name) => {
                let meaning = self.meaning(name);
                let id = self.constant_meant(meaning, name, span)?;
                self.names.values[id]
            }
        }
    }

    pub(super) fn amount(&mut self, amount: &Amount) -> Option<Number> {
        Some(Spanned { value: self.figure(&amount.value, amount.span)?, span: amount.span })
    }

    /// Reports a name that is not a constant's.
    pub(super) fn constant_meant(&mut self, meaning: Option<Meaning>, name: &str, span: Span) -> Option<usize> {
        let fault = || no_such("constant", name);
        let only_constants =
            "only a number or a constant can stand here, since it must be known before the game begins";
        let fault = match meaning {
            Some(Meaning::Constant(id)) => return Some(id),
            Some(Meaning::Broken) => return None,
            Some(other) => fault().label(span, format!("this is {}", other.sort())).with_help(only_constants),
            None if name.eq_ignore_ascii_case("player")
                || syntax::Value::names().any(|value| value.eq_ignore_ascii_case(name)) =>
            {
                fault().label(span, "this is a word of the game").with_help(only_constants)
            }
            None => self.undeclared_constant(fault().label(span, "not declared"), name, span),
        };
        self.report(fault);
        None
    }

    /// The help and fixes for the statement at a name, if it is a mistake that only happens to parse.
    pub(super) fn advice_for_stray_word(&self, span: Span) -> Option<(String, Vec<Fix>)> {
        syntax::advice_without_constants(self.sources.get(span.file).text(), self.layers.statement_at(span)?.span)
    }

    fn undeclared_constant(&self, fault: Diagnostic, name: &str, span: Span) -> Diagnostic {
        let help = format!("write a number, or declare it outside all rules, as in `let {name} = 3`");
        if self.diagnostics.len() >= MAX_SUGGESTIONS || self.names.only_indexing {
            return fault;
        }
        let digits = number_in(name).map(|number| number.to_string());
        if let Some(meant) = closest(name, self.constant_names()).or(digits.as_deref()) {
            return fault.suggest(span, Some(meant), help);
        }
        match self.advice_for_stray_word(span) {
            Some((help, fixes)) => Diagnostic { fixes, ..fault.with_help(help) },
            None if syntax::is_constant_name(name) => fault.with_help(help),
            None => fault.with_help("braces hold just a name; write `{{` and `}}` for plain braces"),
        }
    }
}
