//! `replaced_handler`: a variant's handler takes the place of its base's, and leaves out something that this did.

use std::collections::{BTreeMap, HashMap};

use super::Context;
use crate::diagnostic::{Code, Diagnostic, join};
use crate::source::Span;
use crate::syntax::{Action, Body, Effect, Handler, name_key};

/// The handlers of one heading in a base, and those in force in their place.
pub(super) struct Replacement<'a> {
    pub old: Vec<&'a Handler>,
    pub new: Vec<&'a Handler>,
}

/// Each kind of action in words, with the first place that has it or runs it.
type Kinds = BTreeMap<&'static str, Span>;

struct KindSearch<'a> {
    effects: HashMap<String, &'a Effect>,
    /// By the names of the effects that have been searched.
    found: HashMap<String, Kinds>,
}

impl Context<'_> {
    /// Follows calls by recursion, so the rules must have compiled.
    pub(super) fn report_replaced_handlers(&mut self) {
        let effects = self.names.effects.iter().map(|&effect| (name_key(&effect.name.value), effect)).collect();
        let (mut search, allow) = (KindSearch { effects, found: HashMap::new() }, std::cell::OnceCell::new());
        for Replacement { old, new } in std::mem::take(&mut self.replacements) {
            let [mut dropped, kept] = [&old, &new].map(|handlers| {
                let mut kinds = Kinds::new();
                handlers.iter().for_each(|handler| search.add(&handler.body, &mut kinds));
                kinds
            });
            dropped.retain(|kind, _| !kept.contains_key(kind));
            if dropped.is_empty() {
                continue;
            }
            let (heading, lost) = (new[0].heading, join(dropped.keys(), "and"));
            let lint =
                Diagnostic::new(Code::ReplacedHandler, format!("this rule replaces its base's, and drops {lost}"));
            let lint = lint.label(heading, "the base has a rule with the same heading");
            let mut places: Vec<Span> = dropped.into_values().collect();
            places.sort_unstable();
            places.dedup();
            let both: String =
                old.iter().map(|old| format!("{}\n", self.sources.text(old.heading.to(old.body.span)))).collect();
            let lint = places.into_iter().fold(lint, |lint, span| lint.label(span, "no longer runs"));
            let lint = lint.with_help(
                "to keep the base's rule, write it in this file too; or add `allow replaced_handler` if this is meant",
            );
            let allow = allow.get_or_init(|| self.amendment(0, "allow replaced_handler")).clone();
            self.report(lint.fix(Span { end: heading.start, ..heading }, both).with_fix(allow));
        }
    }
}

impl KindSearch<'_> {
    fn add(&mut self, body: &Body, kinds: &mut Kinds) {
        use Action::*;
        for action in &body.actions {
            let (kind, blocks): (_, Vec<&Body>) = match &action.value {
                Move { .. } => ("its move", vec![]),
                Swap(_) => ("`swap`", vec![]),
                Skip(_) => ("`skip`", vec![]),
                HoldUntilRelieved(_) | HoldUntilRoll(_) => ("`hold`", vec![]),
                Eliminate => ("`eliminate`", vec![]),
                RollAgain => ("`roll again`", vec![]),
                ExtraMove(_) => ("`extra move`", vec![]),
                EndTurn => ("`end turn`", vec![]),
                Stay => ("`stay`", vec![]),
                CancelMove => ("`cancel move`", vec![]),
                CancelTurn => ("`cancel turn`", vec![]),
                Write(None, ..) => ("its change to `steps`", vec![]),
                Write(Some(_), ..) => ("its change to a counter", vec![]),
                Say(_) => ("`say`", vec![]),
                Throw(_) => ("`throw`", vec![]),
                Draw(_) => ("`draw`", vec![]),
                With(_, body) => ("`with`", vec![body]),
                Choose(_, options) => ("`choose`", options.value.iter().map(|option| &option.value.body).collect()),
                Let(..) => continue,
                If(arms, otherwise) => {
                    arms.iter().map(|(_, body)| body).chain(otherwise).for_each(|body| self.add(body, kinds));
                    continue;
                }
                Call(name, _) => {
                    self.of_call(name_key(&name.value), action.span)
                        .keys()
                        .for_each(|kind| _ = kinds.entry(kind).or_insert(action.span));
                    continue;
                }
            };
            kinds.entry(kind).or_insert(action.span);
            blocks.into_iter().for_each(|body| self.add(body, kinds));
        }
    }

    fn of_call(&mut self, name: String, span: Span) -> &Kinds {
        if !self.found.contains_key(&name) {
            let mut kinds = Kinds::new();
            match self.effects.get(&name) {
                Some(&effect) => self.add(&effect.body, &mut kinds),
                None => kinds.extend((name == "release").then_some(("`release`", span))),
            }
            self.found.insert(name.clone(), kinds);
        }
        &self.found[&name]
    }
}
