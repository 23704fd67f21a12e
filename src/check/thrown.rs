//! Which dice a roll may use, once `before roll` has had its say.

use std::collections::HashMap;

use crate::ir::{Action, Cell, CellSet, DiceId, EffectId, Handler, Rules};

/// A `before roll` handler that can `throw`.
pub(super) struct DicePick<'r> {
    cells: Option<&'r CellSet>,
    pub dice: Vec<DiceId>,
    /// Whether it throws whichever way it goes.
    is_certain: bool,
}

impl<'r> DicePick<'r> {
    pub fn all(rules: &'r Rules) -> Vec<DicePick<'r>> {
        /// Each is followed through all its effects. More are taken for one that may throw anything anywhere.
        const MOST_FOLLOWED: usize = 64;
        if rules.handlers.before_roll.len() > MOST_FOLLOWED {
            return vec![DicePick { cells: None, dice: rules.tables.thrown.clone(), is_certain: false }];
        }
        rules.handlers.before_roll.iter().filter_map(|handler| DicePick::of(rules, handler)).collect()
    }

    fn of(rules: &Rules, handler: &'r Handler) -> Option<DicePick<'r>> {
        let mut pick = DicePick { cells: handler.cells.as_ref(), dice: vec![], is_certain: false };
        pick.is_certain = pick.follow(rules, &handler.body.actions, &mut HashMap::new());
        (!pick.dice.is_empty()).then_some(pick)
    }

    fn applies_at(&self, cell: Cell) -> bool {
        self.cells.is_none_or(|cells| cells.contains(cell))
    }

    /// Notes the dice that some actions can throw, and tells whether they are sure to.
    fn follow(&mut self, rules: &Rules, actions: &[Action], effects: &mut HashMap<EffectId, bool>) -> bool {
        use Action::*;
        let is_certain = |action: &Action| match action {
            Throw(dice) => {
                self.dice.push(*dice);
                true
            }
            If(..) => action.blocks().into_iter().filter(|block| !self.follow(rules, block, effects)).count() == 0,
            Choose(menu) => {
                menu.options.iter().filter(|option| !self.follow(rules, &option.actions, effects)).count() == 0
                    && menu.options.iter().any(|option| option.condition.is_none())
            }
            Call(id, _) => effects.get(id).copied().unwrap_or_else(|| {
                let is_certain = self.follow(rules, &rules.effect(*id).body.actions, effects);
                effects.insert(*id, is_certain);
                is_certain
            }),
            Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release => {
                false
            }
            RollAgain | EndTurn | Stay | CancelMove | CancelTurn | Write(..) | With(..) | Say(_) | Draw(_)
            | ExtraMove(_) => false,
        };
        actions.iter().map(is_certain).filter(|&is_certain| is_certain).count() > 0
    }
}

/// The dice that a roll may use from some cells, or from any; perhaps with repeats.
pub(super) fn dice_thrown_from(rules: &Rules, cells: Option<&CellSet>, picks: &[DicePick]) -> Vec<DiceId> {
    let applies = |pick: &&DicePick| cells.is_none_or(|cells| cells.iter().any(|cell| pick.applies_at(cell)));
    let overrules_all = |pick: &DicePick| {
        let is_everywhere = cells.map_or(pick.cells.is_none(), |cells| cells.iter().all(|cell| pick.applies_at(cell)));
        pick.is_certain && is_everywhere
    };
    let last_certain = picks.iter().rposition(overrules_all);
    let usual: Vec<DiceId> = match cells {
        _ if last_certain.is_some() => vec![],
        Some(cells) if !rules.dice_at.is_empty() => cells.iter().map(|cell| rules.dice_for(cell)).collect(),
        _ => rules.dice_at.iter().map(|&(_, dice)| dice).chain([rules.dice]).collect(),
    };
    picks[last_certain.unwrap_or(0)..]
        .iter()
        .filter(applies)
        .flat_map(|pick| &pick.dice)
        .copied()
        .chain(usual)
        .collect()
}
