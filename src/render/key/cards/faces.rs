//! The words for a kit: on each card, and on the sheet of answers.

use super::rule;
use crate::ir::{Action, Condition, DeckId, Phrase, Rules};
use crate::language::say;
use crate::render::key::clauses::ClauseWriter;
use crate::render::key::outline::{Clause, KeyLine};
use crate::render::key::words::{Trigger, Words};

/// One card as it is written.
pub(in crate::render) struct CardWords {
    pub text: String,
    /// What to do.
    pub rule: Vec<KeyLine>,
    /// All that is right; empty if the rules do not know.
    pub answer: String,
}

pub(in crate::render) fn card_words(rules: &Rules, id: DeckId) -> Vec<CardWords> {
    let (deck, words, mut writer) = (rules.deck(id), Words::new(rules, Trigger::Other), ClauseWriter::new(rules));
    let language = words.language;
    let lines = |clauses: Vec<Clause>| clauses.iter().flat_map(|clause| clause.lines(language)).collect::<Vec<_>>();
    let kinds: Vec<_> = deck.kinds.iter().map(|kind| lines(rule(&mut writer, rules, id, kind).0)).collect();
    let answer = |answer: &Phrase| match words.phrase(answer) {
        (text, fillings) if fillings.is_empty() => text,
        _ => words.quoted(answer),
    };
    let cards = deck.cards.iter().map(|card| {
        let (text, fillings) = words.phrase(&card.text);
        let count = fillings.len();
        let gaps = (count > 0).then(|| say!(language, "gaps-are", count, values = language.all_of(fillings)));
        let rule = [lines(Vec::from_iter(gaps.map(Clause::simple))), kinds[card.kind as usize].clone()].concat();
        CardWords { text, rule, answer: language.any_of(card.answers.iter().map(answer)) }
    });
    cards.collect()
}

/// Each question outside a deck whose right answer is always the same, and that answer.
pub(in crate::render) fn known_answers(rules: &Rules) -> Vec<(String, String)> {
    let bodies = (rules.handlers.all().map(|handler| &handler.body))
        .chain(rules.bodies.iter().map(|cell| &cell.body))
        .chain(rules.effects.iter().map(|effect| &effect.body))
        .chain(rules.decks.iter().flat_map(|deck| &deck.kinds).map(|kind| &kind.body));
    let mut known = vec![];
    for body in bodies {
        let words = Words::new(rules, Trigger::Other).within(body, vec![]);
        let mut pending: Vec<&Condition> = vec![];
        for action in body.own_actions() {
            if let Action::If(arms, ..) = action {
                pending.extend(arms.iter().rev().map(|(condition, _)| condition));
            }
        }
        while let Some(condition) = pending.pop() {
            match condition {
                Condition::Not(inner) => pending.push(inner),
                Condition::And(both) | Condition::Or(both) => pending.extend(both.iter().rev()),
                Condition::Ask(question, _, crate::ir::Answer::Number(answer)) if words.known(answer).is_some() => {
                    known.push((words.phrase(question).0, words.number(answer)))
                }
                Condition::Ask(..) | Condition::AskCard(..) | Condition::Compare(..) | Condition::In(..) => {}
            }
        }
    }
    known
}
