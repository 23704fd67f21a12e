//! `constant_condition` and `idle_deck`: rules that compile, and can never do what they seem to.

use std::cell::LazyCell;
use std::collections::HashSet;

use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::ir::{Action, DeckId, Rules, Value, Variable};

pub(super) fn constant_conditions(rules: &Rules) -> impl Iterator<Item = Diagnostic> {
    rules.traits.ranges.conditions.iter().filter(|(_, tested)| !tested.can_hold).map(|(site, tested)| {
        let name = |variable| match variable {
            Variable::Counter(id) => &rules.counters[id.0 as usize].name,
            _ if variable == Variable::Value(Value::Steps) => "steps",
            _ => "roll",
        };
        let help = match &tested.reads {
            Some((variable, values)) => {
                let cause = if let Variable::Counter(_) = variable {
                    "the counter's bounds, or the rules that change it"
                } else {
                    "or the dice"
                };
                format!("here {} can only be {values}; change the condition, {cause}", quoted(name(*variable)))
            }
            None => "no throw makes it hold; change the condition, or the dice".into(),
        };
        Diagnostic::new(Code::ConstantCondition, "this condition never holds")
            .label(site.span(), "never applies")
            .with_help(help)
    })
}

pub(super) fn idle_decks(rules: &Rules, is_asked: impl Fn(DeckId) -> bool) -> Vec<Diagnostic> {
    let drawn = LazyCell::new(|| {
        let deck = |action: &Action| if let Action::Draw(deck) = action { Some(*deck) } else { None };
        rules.actions().filter_map(deck).collect::<HashSet<_>>()
    });
    let is_thrown = |id| rules.tables.dice.iter().any(|dice| dice.deck.as_ref().is_some_and(|deck| deck.0 == id));
    let decks = (0..).map(DeckId).zip(&rules.decks);
    let idle = decks.filter(|&(id, deck)| {
        deck.kinds.iter().all(|kind| kind.body.actions.is_empty())
            && !is_asked(id)
            && !is_thrown(id)
            && drawn.contains(&id)
    });
    let lint = |(_, deck): (_, &crate::ir::Deck)| {
        Diagnostic::new(
            Code::IdleDeck,
            format!("the cards of {} are shown, but none of them does anything", quoted(&deck.name)),
        )
        .label(deck.site.span(), "no card has an action")
        .with_help(format!(
            "give a card its action, as in `card \"Go forward 3\": forward 3`; or if they are questions, use {}",
            quoted(&format!("if ask {} {{ … }}", deck.name))
        ))
        .with_fix(rules.amendment("allow idle_deck"))
    };
    idle.map(lint).collect()
}
