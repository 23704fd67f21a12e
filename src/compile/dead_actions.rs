//! `unreachable_action`: what comes after a `cancel` that is sure to end the roll.

use std::collections::{HashMap, HashSet};

use super::Context;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Handler, Handlers};
use crate::source::{Span, Spanned};
use crate::syntax::{Action, Body, Contents, Effect, Statement, name_key};

/// The action that is sure to end a roll.
#[derive(Clone, Copy)]
struct RollEnd<'a> {
    action: &'a Spanned<Action>,
    /// The `cancel` that it comes to, or the first of several.
    cancel: &'a Spanned<Action>,
}

struct DeadActionSearch<'c, 'a> {
    context: &'c mut Context<'a>,
    effects: HashMap<String, &'a Effect>,
    /// Each body that has been searched, by where it is.
    ends: HashMap<Span, Option<RollEnd<'a>>>,
}

impl<'a> Context<'a> {
    /// Follows calls by recursion, so the rules must have compiled.
    pub(super) fn report_dead_actions(&mut self, handlers: &Handlers) {
        let in_force: HashSet<Span> = self.outlines.iter().map(|outline| outline.span).collect();
        let effects = self.names.effects.iter().map(|&effect| (name_key(&effect.name.value), effect)).collect();
        let layers = self.layers;
        let mut search = DeadActionSearch { context: self, effects, ends: HashMap::new() };
        let mut ends_by_heading = HashMap::new();
        for (_, statement) in layers.statements() {
            let (body, heading) = match &statement.value {
                Statement::Cell(_, _, body) => (body, None),
                Statement::Effect(effect) => (&effect.body, None),
                Statement::Handler(handler) => (&handler.body, Some(handler.heading)),
                Statement::Deck(deck) if let Contents::Cards(cards) = &deck.contents => {
                    let bodies = cards.value.iter().filter_map(|card| card.value.body.as_ref());
                    bodies
                        .filter(|body| in_force.contains(&body.actions_span()))
                        .for_each(|body| _ = search.once(body));
                    continue;
                }
                _ => continue,
            };
            if in_force.contains(&body.actions_span()) {
                ends_by_heading.extend(heading.zip(search.once(body)));
            }
        }
        if !ends_by_heading.is_empty() {
            for list in handlers.lists() {
                self.report_dead_handlers(list, &ends_by_heading);
            }
        }
    }

    /// A handler never runs if one before it always cancels, and has the same heading or leaves out parts of it.
    fn report_dead_handlers(&mut self, handlers: &[Handler], ends: &HashMap<Span, RollEnd>) {
        let (mut cancelling, mut lints) = (HashMap::new(), vec![]);
        for handler in handlers {
            let throws = handler.pattern.map(|id| &self.tables.patterns[id.0 as usize].throws);
            let (cells, span) = (handler.cells.as_ref(), handler.site.span());
            let wider = [(throws, cells), (throws, None), (None, cells), (None, None)];
            let mut covering =
                wider.map(|(throws, cells)| (throws, cells, 1)).into_iter().chain([(throws, cells, handler.times)]);
            if let Some(&end) = covering.find_map(|heading| cancelling.get(&heading)) {
                let help = "handlers run in order, those of a base first; put this one before the one that cancels";
                lints.push(never_runs("rule", span, end).with_help(help));
            } else if let Some(&end) = ends.get(&span) {
                cancelling.insert((throws, cells, handler.times), end);
            }
        }
        self.diagnostics.extend(lints);
    }
}

impl<'a> DeadActionSearch<'_, 'a> {
    fn once(&mut self, body: &'a Body) -> Option<RollEnd<'a>> {
        if let Some(&known) = self.ends.get(&body.span) {
            return known;
        }
        let end = self.block(body);
        self.ends.insert(body.span, end);
        end
    }

    fn block(&mut self, body: &'a Body) -> Option<RollEnd<'a>> {
        let mut actions = body.actions.iter();
        let end = actions.find_map(|action| Some(RollEnd { action, cancel: self.cancel_in(action)? }))?;
        if let dead @ [first, ..] = actions.as_slice() {
            self.report(end, dead, first.span.to(dead[dead.len() - 1].span));
        }
        Some(end)
    }

    fn cancel_in(&mut self, action: &'a Spanned<Action>) -> Option<&'a Spanned<Action>> {
        use Action::*;
        match &action.value {
            CancelMove | CancelTurn => Some(action),
            Call(name, _) => Some(self.once(&self.effects.get(&name_key(&name.value)).copied()?.body)?.cancel),
            If(arms, otherwise) => {
                let ends: Vec<_> =
                    arms.iter().map(|(_, body)| body).chain(otherwise).map(|body| self.block(body)).collect();
                Some(ends[0].filter(|_| otherwise.is_some() && ends.iter().all(Option::is_some))?.cancel)
            }
            Choose(_, options) => {
                let ends: Vec<_> = options.value.iter().map(|option| self.block(&option.value.body)).collect();
                let is_ever_open = options.value.iter().any(|option| option.value.condition.is_none());
                Some(ends.first()?.filter(|_| is_ever_open && ends.iter().all(Option::is_some))?.cancel)
            }
            // `with` cannot cancel.
            With(..) => None,
            Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(_) | HoldUntilRoll(_) | Eliminate | RollAgain => None,
            EndTurn | Stay | Write(..) | Let(..) | Say(_) | Throw(_) | Draw(_) | ExtraMove(_) => None,
        }
    }

    fn report(&mut self, end: RollEnd, dead: &[Spanned<Action>], span: Span) {
        let lint = never_runs(if dead.len() == 1 { "action" } else { "part" }, span, end);
        let undoes_all = matches!(end.cancel.value, Action::CancelMove);
        use Action::*;
        let would_last = dead.iter().all(|action| match action.value {
            Say(_) | EndTurn => true,
            RollAgain => undoes_all,
            Skip(_) | Write(Some(_), ..) | With(..) | Eliminate => !undoes_all,
            Move { .. } | Swap(_) | HoldUntilRelieved(_) | HoldUntilRoll(_) | Stay | CancelMove | CancelTurn => false,
            Write(None, ..) | Let(..) | If(..) | Call(..) | Choose(..) | Throw(_) | Draw(_) | ExtraMove(_) => false,
        });
        let sources = self.context.sources;
        let between = Span { start: end.action.span.end, end: span.start, ..span };
        self.context.report(match would_last {
            // A comment would be left beside the wrong action.
            true if end.action.span == end.cancel.span && !sources.text(between).contains(['#', '/']) => {
                let swapped = [span, between, end.action.span].map(|span| sources.text(span)).concat();
                lint.with_help("put it before the `cancel`").fix(end.action.span.to(span), swapped)
            }
            false if undoes_all => lint.with_help(
                "remove it; or, since `cancel move` would undo it even if it came first, move back with `goto from quietly`",
            ),
            _ => lint.with_help("put it before the `cancel`, or remove it"),
        });
    }
}

fn never_runs(what: &str, span: Span, end: RollEnd) -> Diagnostic {
    let cancel = if matches!(end.cancel.value, Action::CancelMove) { "cancel move" } else { "cancel turn" };
    let lint = Diagnostic::new(Code::UnreachableAction, format!("this {what} can never run: `{cancel}` comes first"))
        .label(span, "never runs");
    use Action::*;
    match end.action.value {
        Call(..) => {
            lint.label(end.action.span, "this effect always cancels").label(end.cancel.span, "the roll ends here")
        }
        If(..) => lint.label(end.cancel.span, "the roll ends here, and in every other branch too"),
        Choose(..) => lint.label(end.cancel.span, "the roll ends here, and in every other option too"),
        CancelMove | CancelTurn => lint.label(end.cancel.span, "the roll ends here"),
        // `cancel_in` finds none in these.
        Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(_) | HoldUntilRoll(_) | Eliminate | RollAgain => lint,
        EndTurn | Stay | Write(..) | Let(..) | With(..) | Say(_) | Throw(_) | Draw(_) | ExtraMove(_) => lint,
    }
}
