//! Bodies and their actions.

use std::collections::HashMap;

use super::effects::{Call, Outline};
use super::index::Symbol;
use super::names::{ACTIONS, duplicate_name};
use super::pieces::OnePiece;
use super::placement::{Construct, Requirement, Surroundings, Timing, constructs_of};
use super::{Context, out_of_range};
use crate::diagnostic::{Code, Diagnostic, count, quoted};
use crate::ir::{
    Action, Arithmetic, Body, Chosen, MAX_MISSED_TURNS, MoveKind, Number, Partner, Site, Target, Value, Who,
};
use crate::source::{Span, Spanned};
use crate::syntax::{self, Expr, ExprKind, Name, WriteKind, name_key};

/// A parameter or a `let`.
#[derive(Clone, Copy)]
pub(super) struct Local {
    pub slot: u32,
    pub declared: Span,
    depth: usize,
}

/// One body on its way to the IR.
pub(super) struct Lowering<'c, 'a> {
    pub context: &'c mut Context<'a>,
    pub local_names: Vec<String>,
    /// By `name_key`; the innermost declaration is last.
    locals: HashMap<String, Vec<Local>>,
    pub surroundings: Surroundings,
    depth: usize,
    pub outline: Outline,
}

impl<'a> Context<'a> {
    pub(super) fn lowering(&mut self, span: Span, timing: Timing) -> Lowering<'_, 'a> {
        let outline = Outline { span, ..Outline::default() };
        let surroundings = Surroundings { timing, ..Surroundings::default() };
        Lowering { context: self, local_names: vec![], locals: HashMap::new(), surroundings, depth: 0, outline }
    }

    pub(super) fn body(&mut self, body: &syntax::Body, parameters: &[Name], timing: Timing) -> Body {
        let mut lowering = self.lowering(body.actions_span(), timing);
        for parameter in parameters {
            lowering.declare(parameter, parameter.span);
        }
        let actions = lowering.block(body);
        let Lowering { local_names, outline, .. } = lowering;
        self.outlines.push(outline);
        Body { actions, locals: local_names }
    }
}

impl Lowering<'_, '_> {
    pub fn local(&self, name: &str) -> Option<Local> {
        self.locals.get(&name_key(name))?.last().copied()
    }

    fn declare(&mut self, name: &Name, declaration: Span) -> u32 {
        if let Some(first) = self.local(&name.value).filter(|first| first.depth == self.depth) {
            self.context.report(duplicate_name("the name", first.declared, name));
        }
        let slot = self.local_names.len() as u32;
        self.local_names.push(name.value.clone());
        let local = Local { slot, declared: name.span, depth: self.depth };
        self.locals.entry(name_key(&name.value)).or_default().push(local);
        self.context.index.declare(Symbol::Local(name.span), name.span, declaration);
        slot
    }

    pub fn block(&mut self, body: &syntax::Body) -> Vec<Action> {
        self.depth += 1;
        self.outline.depth = self.outline.depth.max(self.depth);
        let actions = body.actions.iter().filter_map(|action| self.action(action)).collect();
        for action in &body.actions {
            if let syntax::Action::Let(name, _) = &action.value {
                self.locals.entry(name_key(&name.value)).or_default().pop();
            }
        }
        self.depth -= 1;
        actions
    }

    /// `None` if a fault has been reported.
    fn action(&mut self, action: &Spanned<syntax::Action>) -> Option<Action> {
        self.outline.actions += u64::from(!matches!(action.value, syntax::Action::Call(..)));
        let outer = self.surroundings;
        if !constructs_of(action).all(|construct| self.allows(construct)) {
            // What is inside an action that comes too early is not blamed again.
            self.surroundings.timing = Timing::Callers;
        }
        let lowered = self.lowered(action);
        self.surroundings = outer;
        lowered
    }

    fn lowered(&mut self, action: &Spanned<syntax::Action>) -> Option<Action> {
        use syntax::Action as Written;
        let span = action.span;
        Some(match &action.value {
            &Written::Move { kind, ref amount, quietly } => {
                if let Some(cell) = self.literal(amount).filter(|_| kind == MoveKind::Goto) {
                    self.context.cell(cell, self.context.bounds.floor, amount.span);
                }
                Action::Move { kind, amount: self.number(amount), quietly }
            }
            Written::Swap(partner) => Action::Swap(self.partner(partner, span)),
            Written::ExtraMove(distance) => Action::ExtraMove(self.number(distance)),
            Written::Skip(turns) => Action::Skip(self.turns(turns, span)),
            Written::HoldUntilRelieved(turns) => {
                self.context.needs_one_piece(OnePiece::Hold, span);
                Action::HoldUntilRelieved(turns.as_ref().map(|turns| self.hold_limit(turns, span)), Site(span))
            }
            Written::HoldUntilRoll(pattern) => {
                self.context.needs_one_piece(OnePiece::Hold, span);
                let pattern = self.context.pattern(pattern);
                self.context.tables.holds.push((pattern, Site(span)));
                Action::HoldUntilRoll(self.context.tables.holds.len() as u32 - 1)
            }
            Written::Eliminate => Action::Eliminate(Site(span)),
            Written::RollAgain => Action::RollAgain,
            Written::EndTurn => Action::EndTurn,
            Written::Stay => Action::Stay,
            Written::CancelMove => Action::CancelMove,
            Written::CancelTurn => Action::CancelTurn,
            Written::Write(target, kind, value) => self.write(target.as_ref(), *kind, value, span)?,
            Written::Let(name, value) => {
                let value = self.number(value);
                Action::Write(Target::Local(self.declare(name, span)), value)
            }
            Written::If(arms, otherwise) => {
                let spans =
                    arms.iter().map(|(condition, _)| condition.span).chain(otherwise.iter().map(|body| body.span));
                let sites = spans.map(Site).collect();
                let arms = arms.iter().map(|(condition, body)| (self.condition(condition), self.block(body))).collect();
                Action::If(arms, otherwise.as_ref().map_or(vec![], |body| self.block(body)), sites)
            }
            Written::With(who, body) => {
                let heading = Span { end: body.span.start, ..span };
                let who = match who {
                    syntax::Who::Occupants => Who::Occupants,
                    syntax::Who::Others => Who::Others,
                    syntax::Who::One(partner) => Who::One(self.partner(partner, heading)),
                };
                self.surroundings.with = Some(heading);
                Action::With(who, self.block(body))
            }
            Written::Say(text) => Action::Say(self.phrase(text)),
            Written::Choose(question, options) => Action::Choose(self.menu(question, &options.value, span)),
            Written::Throw(dice) => {
                let dice = self.context.dice_or_deck(dice);
                self.context.tables.thrown.push(dice);
                Action::Throw(dice)
            }
            Written::Draw(name) => {
                let deck = self.context.deck_named(name)?;
                self.runs(self.context.outline_of(deck), span);
                Action::Draw(deck)
            }
            Written::Call(name, _) if span == name.span && self.context.takes_as_own(name, "release") => {
                self.allows(Construct { requirement: Requirement::Picked, what: "`release`", span });
                Action::Release
            }
            Written::Call(name, arguments) => self.call(name, arguments, span)?,
        })
    }

    fn partner(&mut self, partner: &syntax::Partner, span: Span) -> Partner {
        match partner {
            &syntax::Partner::Rival(rival) => Partner::Rival(rival),
            syntax::Partner::Chosen(cells) => Partner::Chosen(Chosen {
                cells: cells.as_ref().map(|cells| self.context.positions(cells)),
                site: Site(span),
            }),
        }
    }

    /// Reports a construct that cannot stand here, and notes for the body's callers one that can.
    pub fn allows(&mut self, construct: Construct) -> bool {
        let Some(fault) = self.surroundings.refusal(construct) else {
            if self.surroundings.timing == Timing::Callers {
                construct.add_to(&mut self.outline.constructs);
            }
            return true;
        };
        self.context.report(fault);
        false
    }

    /// Notes that the body runs the effect, or draws from the deck, that has this outline.
    pub fn runs(&mut self, outline: usize, span: Span) {
        self.outline.calls.push(Call { outline, span, depth: self.depth, surroundings: self.surroundings });
    }

    /// The number, if an expression is just one or a constant, perhaps in brackets or negated.
    fn literal(&self, expr: &Expr) -> Option<i64> {
        match &expr.value {
            ExprKind::Number(number) => Some(*number),
            ExprKind::Name(name) if self.local(name).is_none() => self.context.names.value_of(name),
            ExprKind::Group(inner) => self.literal(inner),
            ExprKind::Negate(inner) => self.literal(inner)?.checked_neg(),
            _ => None,
        }
    }

    fn hold_limit(&mut self, turns: &Expr, span: Span) -> Number {
        if self.literal(turns).is_some_and(|turns| !(1..=MAX_MISSED_TURNS).contains(&turns)) {
            self.context
                .report(out_of_range("a hold lasts from 1 to 1,000 turns").label(turns.span, "outside that range"));
        }
        self.turns(turns, span)
    }

    fn write(&mut self, name: Option<&Name>, kind: WriteKind, value: &Expr, span: Span) -> Option<Action> {
        let value = self.number(value);
        let (target, old) = match name {
            None => (Target::Steps, Number::Value(Value::Steps)),
            Some(name) => {
                if let Some(local) = self.local(&name.value) {
                    let message = format!("{} is not a counter, so it cannot change", quoted(&name.value));
                    let fault = Diagnostic::new(Code::UnknownName, message)
                        .label(name.span, "changed here")
                        .label(local.declared, "it only names a number")
                        .with_help("give the new number another name with `let`, or declare a `counter`");
                    self.context.report(fault);
                    return None;
                }
                let id = self.context.counter_named(name)?;
                (Target::Counter(id), Number::Counter(id))
            }
        };
        let operator = match kind {
            WriteKind::Set => return Some(Action::Write(target, value)),
            WriteKind::Add => Arithmetic::Add,
            WriteKind::Subtract => Arithmetic::Subtract,
        };
        Some(Action::Write(target, Number::Arithmetic(operator, Box::new([old, value]), Site(span))))
    }

    fn call(&mut self, name: &Name, arguments: &[Expr], span: Span) -> Option<Action> {
        let numbers = arguments.iter().map(|argument| self.number(argument)).collect();
        let is_bare = span == name.span;
        let id = self.context.effect_named(name, if is_bare { ACTIONS } else { &[] })?;
        self.runs(id.0 as usize, span);
        let syntax::Effect { name: declared, parameters, .. } = self.context.names.effects[id.0 as usize];
        if parameters.len() != arguments.len() {
            // Every wrong call repeats the names, so long ones are cut.
            let list: Vec<_> = parameters.iter().take(8).map(|parameter| format!("{:.80}", parameter.value)).collect();
            let help = match list[..] {
                [] => format!("write just `{}`", name.value),
                _ => {
                    let call = quoted(&format!("{}({})", name.value, list.join(", ")));
                    format!("write {call}, with a number for each name in the brackets")
                }
            };
            let takes = if parameters.is_empty() { "no numbers".into() } else { count(parameters.len(), "number") };
            let given = if arguments.is_empty() { "given none".into() } else { format!("given {}", arguments.len()) };
            let fault = Diagnostic::new(Code::WrongArguments, format!("{} takes {takes}", quoted(&name.value)));
            self.context.report(fault.label(span, given).label(declared.span, "declared here").with_help(help));
        }
        Some(Action::Call(id, numbers))
    }
}
