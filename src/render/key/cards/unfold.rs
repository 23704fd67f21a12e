//! What a body does once its effects are put in their places, with their arguments.

use crate::ir::{Action, Body, Condition, Rules, Target};
use crate::render::key::words::Words;

pub(super) enum Met<'a> {
    /// One that is no `if` and no `let`; and whether it runs for the mover whatever happens.
    Action(&'a Action, bool),
    Ask(&'a Condition),
}

/// Tells `visit` all that can run, in order. Returns `None` if it runs out of `work`, which `visit` may spend too.
pub(super) fn unfold<'a>(
    rules: &'a Rules,
    body: &'a Body,
    work: &mut usize,
    visit: &mut dyn FnMut(Met<'a>, &Words<'a>, &mut usize),
) -> Option<()> {
    let mut words = Words::working_out(rules).within(body, vec![]);
    Unfolding { work, visit }.actions(&body.actions, &mut words, true)
}

struct Unfolding<'a, 'v> {
    work: &'v mut usize,
    visit: &'v mut dyn FnMut(Met<'a>, &Words<'a>, &mut usize),
}

impl<'a> Unfolding<'a, '_> {
    fn actions(&mut self, actions: &'a [Action], words: &mut Words<'a>, is_sure: bool) -> Option<()> {
        for action in actions {
            *self.work = self.work.checked_sub(1)?;
            if let Action::Write(Target::Local(local), value) = action {
                words.hold(*local, words.held(value));
            } else if let Action::If(arms, otherwise, _) = action {
                self.arms(arms, otherwise, words, is_sure)?;
            } else {
                (self.visit)(Met::Action(action, is_sure), words, self.work);
                if let Action::Call(effect, arguments) = action {
                    let body = &words.rules.effect(*effect).body;
                    let mut within = words.within(body, arguments.iter().map(|value| words.held(value)).collect());
                    self.actions(&body.actions, &mut within, is_sure)?;
                }
                action.blocks().into_iter().try_for_each(|block| self.actions(block, words, false))?;
                if action.moves() {
                    words.forget_colours();
                }
            }
        }
        Some(())
    }

    fn arms(
        &mut self,
        arms: &'a [(Condition, Vec<Action>)],
        otherwise: &'a [Action],
        words: &mut Words<'a>,
        mut is_sure: bool,
    ) -> Option<()> {
        for (condition, actions) in arms {
            match self.holds(condition, words) {
                Some(true) => return self.actions(actions, words, is_sure),
                Some(false) => {}
                None => {
                    is_sure = false;
                    self.actions(actions, words, false)?
                }
            }
        }
        self.actions(otherwise, words, is_sure)
    }

    /// `None` if only a game can tell.
    fn holds(&mut self, condition: &'a Condition, words: &Words<'a>) -> Option<bool> {
        *self.work = self.work.checked_sub(1)?;
        match condition {
            Condition::Compare(comparison, both) => {
                Some(comparison.holds(words.known(&both[0])?, words.known(&both[1])?))
            }
            Condition::In(number, list) => words.known(number).map(|it| list.iter().any(|run| run.contains(it))),
            Condition::Not(inner) => self.holds(inner, words).map(|holds| !holds),
            Condition::And(both) | Condition::Or(both) => {
                let settling = Some(matches!(condition, Condition::Or(_)));
                let left = self.holds(&both[0], words);
                let right = if left == settling { left } else { self.holds(&both[1], words) };
                if right == settling { right } else { left.and(right) }
            }
            Condition::Ask(..) | Condition::AskCard(..) => {
                (self.visit)(Met::Ask(condition), words, self.work);
                None
            }
        }
    }
}
