//! The parameters that carry the answer to a question. The key must not state their values.

use std::collections::HashMap;

use crate::ir::{Action, Condition, EffectId, Number, Rules};

/// For each effect that has been looked at, whether each of its parameters is such.
#[derive(Default)]
pub(super) struct Secrets(HashMap<EffectId, Vec<bool>>);

impl Secrets {
    /// A parameter is secret if it stands as the answer to a question that does not use it, here or in another effect.
    pub fn of(&mut self, rules: &Rules, id: EffectId) -> &[bool] {
        if !self.0.contains_key(&id) {
            let (effect, mut answers) = (rules.effect(id), vec![]);
            for action in effect.body.own_actions() {
                if let Action::If(arms, ..) = action {
                    arms.iter().for_each(|(condition, _)| add_answers(condition, &mut answers));
                } else if let Action::Call(inner, arguments) = action {
                    let passed = arguments.iter().zip(self.of(rules, *inner));
                    answers.extend(passed.filter(|(_, is_secret)| **is_secret).filter_map(|(value, _)| local(value)));
                }
            }
            self.0.insert(id, (0..effect.parameters.len() as u32).map(|local| answers.contains(&local)).collect());
        }
        &self.0[&id]
    }
}

fn local(number: &Number) -> Option<u32> {
    if let Number::Local(local) = *number { Some(local) } else { None }
}

fn uses(number: &Number, wanted: u32) -> bool {
    local(number) == Some(wanted) || number.operands().iter().any(|operand| uses(operand, wanted))
}

fn add_answers(condition: &Condition, answers: &mut Vec<u32>) {
    match condition {
        Condition::Ask(question, _, answer) => {
            let is_unasked = |&local: &u32| !question.numbers.iter().any(|number| uses(number, local));
            answers.extend(answer.numbers().into_iter().filter_map(local).filter(is_unasked));
        }
        Condition::Not(inner) => add_answers(inner, answers),
        Condition::And(both) | Condition::Or(both) => both.iter().for_each(|side| add_answers(side, answers)),
        Condition::AskCard(..) | Condition::Compare(..) | Condition::In(..) => {}
    }
}
