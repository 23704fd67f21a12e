//! The game's effects, counters, constants and decks, which share one set of names.

use std::collections::HashMap;

use super::index::Symbol;
use super::{Context, limit_exceeded, no_such, out_of_range};
use crate::diagnostic::{Code, Diagnostic, closest, join, quoted};
use crate::ir::{Counter, CounterId, DeckId, EffectId, MAX_PLAYERS};
use crate::source::Span;
use crate::syntax::vocabulary::example;
use crate::syntax::{self, Name, Statement, Text, name_key};

const MAX_COUNTERS: usize = 256;
/// Looking for a near name takes time, so only the first faults get a suggestion.
pub(super) const MAX_SUGGESTIONS: usize = 200;

/// Words that people write for an action, and what snl calls it.
#[rustfmt::skip]
pub(super) const ACTIONS: &[(&str, &str)] = &[
    ("reroll", "roll again"), ("again", "roll again"), ("win", "goto goal"), ("home", "goto start"),
    ("restart", "goto start"), ("lose", "eliminate"), ("out", "eliminate"), ("wait", "skip 1 turn"),
    ("miss", "skip 1 turn"), ("remain", "stay"), ("endturn", "end turn"),
];

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Effect(EffectId),
    Counter(CounterId),
    /// An index into `Names::constants`.
    Constant(usize),
    Deck(DeckId),
    /// Declared twice, or by a statement that did not parse.
    Broken,
}

struct Declared<'a> {
    meaning: Meaning,
    name: &'a Name,
    layer: usize,
    used: bool,
}

#[derive(Default)]
pub(super) struct Names<'a> {
    declared: Vec<Declared<'a>>,
    by_key: HashMap<String, usize>,
    /// The effects in force, by id.
    pub effects: Vec<&'a syntax::Effect>,
    /// The counters in force, by id.
    pub counters: Vec<&'a syntax::Counter>,
    /// The constants in force, and the value of each; `None` if it has a fault.
    pub constants: Vec<&'a syntax::Constant>,
    pub values: Vec<Option<i64>>,
    /// The decks in force, by id.
    pub decks: Vec<&'a syntax::Deck>,
    /// The declarations that a variant has replaced.
    pub replaced: Vec<&'a Statement>,
    /// Where the first card that acts is, in each deck that is asked.
    pub first_bodies: HashMap<DeckId, Option<Span>>,
    /// While this is set, looking a name up does not count as a use.
    pub only_indexing: bool,
}

impl Names<'_> {
    /// What a name means, if the game declares it. This is not a use.
    pub fn peek(&self, name: &str) -> Option<Meaning> {
        Some(self.declared[*self.by_key.get(&name_key(name))?].meaning)
    }

    /// The value of the constant of this name. This is not a use.
    pub fn value_of(&self, name: &str) -> Option<i64> {
        match self.peek(name)? {
            Meaning::Constant(id) => self.values[id],
            _ => None,
        }
    }
}

impl Meaning {
    /// With its article.
    pub fn sort(self) -> &'static str {
        match self {
            Meaning::Effect(_) => "an effect",
            Meaning::Counter(_) => "a counter",
            Meaning::Constant(_) => "a constant",
            Meaning::Deck(_) => "a deck",
            Meaning::Broken => "a name",
        }
    }
}

pub(super) fn duplicate_name(what: &str, first: Span, second: &Text) -> Diagnostic {
    Diagnostic::new(Code::DuplicateName, format!("{what} {} is given twice", quoted(&second.value)))
        .label(second.span, "again here")
        .label(first, "first here")
        .with_help("rename one of the two; capital letters make no difference")
}

impl<'a> Context<'a> {
    /// Gives every effect, counter, constant and deck its id.
    pub(super) fn declare_names(&mut self) {
        let mut in_file: HashMap<(usize, String), Span> = HashMap::new();
        for (layer, statement) in self.layers.statements() {
            let (name, symbol): (_, fn(String) -> Symbol) = match &statement.value {
                Statement::Effect(effect) => (&effect.name, Symbol::Effect),
                Statement::Counter(counter) => (&counter.name, Symbol::Counter),
                Statement::Constant(constant) => (&constant.name, Symbol::Constant),
                Statement::Deck(deck) => (&deck.name, Symbol::Deck),
                Statement::Broken(keyword, Some(name)) if keyword == "deck" => (name, Symbol::Deck),
                Statement::Broken(keyword, Some(name)) if keyword == "effect" => (name, Symbol::Effect),
                Statement::Broken(keyword, Some(name)) if keyword == "let" => (name, Symbol::Constant),
                Statement::Broken(_, Some(name)) => (name, Symbol::Counter),
                _ => continue,
            };
            let key = name_key(&name.value);
            self.index.declare(symbol(key.clone()), name.span, statement.span);
            if let Some(first) = in_file.insert((layer, key.clone()), name.span) {
                self.report(duplicate_name("the name", first, name));
                // A use could mean either, so it is not judged.
                self.names.declared[self.names.by_key[&key]].meaning = Meaning::Broken;
            }
            let meaning = match &statement.value {
                replaced if self.names.by_key.contains_key(&key) => {
                    self.names.replaced.push(replaced);
                    continue;
                }
                Statement::Deck(deck) => {
                    self.names.decks.push(deck);
                    Meaning::Deck(DeckId(self.names.decks.len() as u32 - 1))
                }
                Statement::Effect(effect) => {
                    self.names.effects.push(effect);
                    Meaning::Effect(EffectId(self.names.effects.len() as u32 - 1))
                }
                Statement::Counter(counter) => {
                    self.names.counters.push(counter);
                    Meaning::Counter(CounterId(self.names.counters.len() as u32 - 1))
                }
                Statement::Constant(constant) => {
                    self.names.constants.push(constant);
                    self.names.values.push(None);
                    Meaning::Constant(self.names.constants.len() - 1)
                }
                _ => Meaning::Broken,
            };
            self.names.by_key.insert(key, self.names.declared.len());
            self.names.declared.push(Declared { meaning, name, layer, used: false });
        }
    }

    /// Puts the names that the replaced declarations use into the index.
    pub(super) fn index_replaced(&mut self) {
        for statement in self.names.replaced.clone() {
            match statement {
                Statement::Effect(effect) => self.only_index(|context| context.effect(effect)),
                Statement::Constant(constant) => self.only_index(|context| context.constants_used(&constant.value)),
                Statement::Deck(deck) => self.only_index(|context| context.deck(deck)),
                _ => {}
            }
        }
    }

    pub(super) fn check_player_names(&mut self, names: &[&Text]) {
        let mut seen = HashMap::new();
        for (index, name) in names.iter().enumerate() {
            if index == MAX_PLAYERS {
                let fault = limit_exceeded("a game may have at most 1,000 players");
                return self.report(fault.label(name.span, "one too many"));
            } else if name.value.trim().is_empty() {
                self.report(
                    Diagnostic::new(Code::Syntax, "a player's name cannot be blank").label(name.span, "no name"),
                );
            } else if let Some(first) = seen.insert(name_key(name.value.trim()), name.span) {
                self.report(duplicate_name("the player", first, name));
            }
        }
    }

    pub(super) fn counters(&mut self) -> Vec<Counter> {
        if let Some(counter) = self.names.counters.get(MAX_COUNTERS) {
            let fault = limit_exceeded(format!("a game may have at most {MAX_COUNTERS} counters"));
            self.report(fault.label(counter.name.span, "one too many"));
        }
        self.names.counters.clone().into_iter().filter_map(|counter| self.counter(counter)).collect()
    }

    fn counter(&mut self, counter: &syntax::Counter) -> Option<Counter> {
        let syntax::Counter { name, shared, low, high, initial } = counter;
        let (low, high) = (self.amount(low), self.amount(high));
        let initial = initial.as_ref().and_then(|initial| self.amount(initial));
        let (low, high) = low.zip(high)?;
        let (bounds, bounds_span) = (low.value..=high.value, low.span.to(high.span));
        if bounds.is_empty() {
            self.report_empty_range(low.value, high.value, [low.span, high.span]);
        } else if let Some(initial) = initial.filter(|initial| !bounds.contains(&initial.value)) {
            self.report(
                out_of_range(format!("{} cannot start at {}", quoted(&name.value), initial.value))
                    .label(initial.span, "outside the bounds")
                    .label(bounds_span, "the bounds")
                    .with_help(format!("start it between {} and {}, or widen the bounds", low.value, high.value)),
            );
        }
        Some(Counter { name: name.value.clone(), shared: *shared, bounds, initial: initial.unwrap_or(low).value })
    }

    /// What a name means outside any body. This counts as a use.
    pub(super) fn meaning(&mut self, name: &str) -> Option<Meaning> {
        let Some(&found) = self.names.by_key.get(&name_key(name)) else {
            return self.layers.may_lack("extends").then_some(Meaning::Broken);
        };
        let declared = &mut self.names.declared[found];
        declared.used |= !self.names.only_indexing;
        Some(declared.meaning)
    }

    /// As [`Context::meaning`], and the name goes into the index.
    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Option<Meaning> {
        let meaning = self.meaning(name)?;
        match meaning {
            Meaning::Effect(_) => self.index.refer(Symbol::Effect(name_key(name)), span),
            Meaning::Counter(_) => self.index.refer(Symbol::Counter(name_key(name)), span),
            Meaning::Constant(_) => self.index.refer(Symbol::Constant(name_key(name)), span),
            Meaning::Deck(_) => self.index.refer(Symbol::Deck(name_key(name)), span),
            Meaning::Broken => {}
        }
        Some(meaning)
    }

    /// Whether a name is this word of snl's, which is not reserved, and which no name of the game's hides.
    pub(super) fn takes_as_own(&mut self, name: &Name, word: &str) -> bool {
        let is_own = name.value.eq_ignore_ascii_case(word) && self.names.peek(word).is_none();
        if is_own {
            self.index.unreserved_words.push(name.span);
        }
        is_own
    }

    /// Reports a name that means nothing here, and suggests the nearest of `candidates`.
    pub(super) fn unknown(&mut self, fault: Diagnostic, name: &str, candidates: &[&str], help: String) {
        let span = fault.primary_span().expect("an unknown name has a place");
        let candidates = if self.diagnostics.len() < MAX_SUGGESTIONS { candidates } else { &[] };
        self.report(fault.suggest(span, closest(name, candidates.iter().copied()), help));
    }

    /// Reports a name that is missing from one of snl's own lists, such as that of the colours.
    pub(super) fn not_among(&mut self, kind: &str, name: &Name, known: &[&str]) {
        let fault = no_such(kind, &name.value).label(name.span, format!("not a {kind}"));
        let help = format!("the {kind}s are {}", join(known.iter().copied().map(quoted), "and"));
        self.unknown(fault, &name.value, known, help);
    }

    pub(super) fn counter_names(&self) -> Vec<&'a str> {
        self.names.counters.iter().take(MAX_COUNTERS).map(|counter| counter.name.value.as_str()).collect()
    }

    pub(super) fn constant_names(&self) -> Vec<&'a str> {
        self.names.constants.iter().take(MAX_COUNTERS).map(|constant| constant.name.value.as_str()).collect()
    }

    /// `words` are those of snl's own that could stand where the name does, each after another word for it.
    pub(super) fn effect_named(&mut self, name: &Name, words: &[(&str, &'static str)]) -> Option<EffectId> {
        let fault = no_such("effect", &name.value);
        match self.look_up(&name.value, name.span) {
            Some(Meaning::Effect(id)) => return Some(id),
            Some(Meaning::Broken) => {}
            Some(Meaning::Constant(_)) => {
                let help = format!("say what to do with the number, as in `forward {}`", name.value);
                self.report(fault.label(name.span, "this is a constant").with_help(help));
            }
            Some(Meaning::Counter(_)) => {
                let help = format!("to change the counter, write `{} += 1`", name.value);
                self.report(fault.label(name.span, "this is a counter").with_help(help));
            }
            Some(Meaning::Deck(_)) => {
                let draw = format!("draw {}", name.value);
                let fault =
                    fault.label(name.span, "this is a deck").with_help(format!("to take a card, write `{draw}`"));
                self.report(fault.fix(name.span, draw));
            }
            None if let Some(meant) = example(words, &name.value) => {
                self.report(fault.label(name.span, "not declared").suggest(name.span, Some(meant), ""));
            }
            None => {
                let effects = self.names.effects.iter().take(MAX_COUNTERS).map(|effect| effect.name.value.as_str());
                let candidates: Vec<&str> = effects.chain(words.iter().map(|&(_, word)| word)).collect();
                let help = format!("declare it, as in `effect {}: back 5`", name.value);
                self.unknown(fault.label(name.span, "not declared"), &name.value, &candidates, help);
            }
        }
        None
    }

    pub(super) fn counter_named(&mut self, name: &Name) -> Option<CounterId> {
        let fault = no_such("counter", &name.value);
        match self.look_up(&name.value, name.span) {
            Some(Meaning::Counter(id)) => return Some(id),
            Some(Meaning::Broken) => {}
            Some(other @ (Meaning::Effect(_) | Meaning::Deck(_))) => {
                self.report(fault.label(name.span, format!("this is {}", other.sort())))
            }
            Some(Meaning::Constant(id)) => {
                let help = format!("for a number that changes, declare `counter {} 0..9` in its place", name.value);
                let fault = fault.label(name.span, "this is a constant").with_help(help);
                self.report(fault.label(self.names.constants[id].name.span, "declared here"));
            }
            None => {
                let (declaration, mut known) = (format!("counter {} 0..3", name.value), self.counter_names());
                let help = format!("declare it, as in `{declaration}`");
                // A test cannot expect anything of `steps`.
                known.extend((!self.names.only_indexing).then_some("steps"));
                self.unknown(fault.label(name.span, "not declared"), &name.value, &known, help);
                let fix = self.amendment(0, &declaration);
                if let Some(fault) = self.diagnostics.last_mut().filter(|fault| fault.fixes.is_empty()) {
                    fault.fixes.extend(fix);
                }
            }
        }
        None
    }

    pub(super) fn report_unused(&mut self) {
        // A use may be in a statement that did not parse, or be the misspelling that was just reported.
        if !self.layers.is_whole()
            || self.diagnostics.iter().any(|fault| matches!(fault.code, Code::UnknownName | Code::DuplicateName))
        {
            return;
        }
        let allow = std::cell::OnceCell::new();
        for Declared { meaning, name, layer, .. } in self.names.declared.iter().filter(|declared| !declared.used) {
            let (kind, usage) = match meaning {
                Meaning::Effect(_) => ("effect", format!("cell 12: {}", name.value)),
                Meaning::Constant(_) => ("constant", format!("cell 12: forward {}", name.value)),
                Meaning::Deck(_) => ("deck", format!("cell 12: draw {}", name.value)),
                _ => ("counter", format!("cell 12: {} += 1", name.value)),
            };
            let removal = if *layer == 0 { "remove it" } else { "add `allow unused`" };
            let fix = (*layer > 0).then(|| allow.get_or_init(|| self.amendment(0, "allow unused")).clone()).flatten();
            self.diagnostics.push(
                Diagnostic::new(Code::Unused, format!("the {kind} {} is never used", quoted(&name.value)))
                    .label(name.span, "declared here")
                    .with_help(format!("use it, as in `{usage}`, or {removal}"))
                    .with_fix(fix),
            );
        }
    }
}
