//! `impossible_roll`: patterns that the dice cannot throw, and counts that no turn reaches.

use std::collections::{BTreeMap, HashSet};

use super::cures::Cures;
use super::survey::Coverage;
use super::thrown::{DicePick, dice_thrown_from};
use crate::diagnostic::{Code, Diagnostic, quoted};
use crate::explore::{Budget, ThrowClass, roll_classes};
use crate::ir::{CellSet, Dice, DiceId, Handler, PatternId, Rules, Trait};

/// This check may use one part in so many of the budget, on top of it.
const BUDGET_SHARE: u64 = 8;

pub(super) fn impossible_patterns(rules: &Rules, mut budget: Budget, cures: &mut Cures) -> Vec<Diagnostic> {
    budget.work /= BUDGET_SHARE;
    let start: CellSet = [rules.board.start].into_iter().collect();
    let handlers = of_throws(rules).filter_map(|handler| Some((handler.pattern?, handler.cells.as_ref())));
    let holds = rules.tables.holds.iter().map(|&(pattern, _)| (pattern, None));
    let mut classes: BTreeMap<DiceId, Option<Vec<ThrowClass>>> = BTreeMap::new();
    let picks = DicePick::all(rules);
    let picked: usize = picks.iter().map(|pick| pick.dice.len()).sum();
    let mut found = vec![];
    // An extra move can be of a length that no die shows.
    let enter = rules.enter.filter(|_| !rules.traits.has(Trait::MovesExtra));
    for (pattern, cells) in handlers.chain(holds).chain(enter.map(|pattern| (pattern, Some(&start)))) {
        let by_cell = if rules.dice_at.is_empty() && picks.is_empty() { 0 } else { cells.map_or(0, CellSet::len) };
        if budget
            .spend(((1 + by_cell) * (1 + picks.len()) + cells.map_or(rules.dice_at.len(), |_| 0) + picked) as u64)
            .is_err()
        {
            break;
        }
        let mut dice = dice_thrown_from(rules, cells, &picks);
        dice.sort_unstable();
        dice.dedup();
        // Dice with too many throws to list are given the benefit of the doubt.
        let may_match = |&id: &DiceId| {
            let thrown = rules.dice(id);
            let classes = classes.entry(id).or_insert_with(|| roll_classes(rules, id, &mut budget).ok());
            classes.as_ref().is_none_or(|classes| {
                let mut throws = classes.iter().map(|class| &class.faces[..thrown.dice.len()]);
                budget.spend(classes.len() as u64).is_err()
                    || throws.any(|faces| rules.pattern(pattern).matches(thrown.value(faces), faces))
            })
        };
        if !dice.iter().any(may_match) {
            found.push(never_thrown(rules, pattern, &dice, cures));
        }
    }
    found
}

fn of_throws(rules: &Rules) -> impl Iterator<Item = &Handler> + Clone {
    rules.handlers.throw.iter().chain(&rules.handlers.roll)
}

fn never_thrown(rules: &Rules, pattern: PatternId, dice: &[DiceId], cures: &mut Cures) -> Diagnostic {
    let pattern = rules.pattern(pattern);
    let thrown = rules.dice(dice[0]);
    if let ([_], Some((deck, name))) = (dice, &thrown.deck) {
        return Diagnostic::new(Code::ImpossibleRoll, format!("no card of {} counts as {pattern}", quoted(name)))
            .label(pattern.site.span(), "never drawn")
            .label(rules.deck(*deck).site.span(), "the deck")
            .with_help(
                "a card counts as one die that shows its `value`; change the number, or give a card that value",
            );
    }
    let subject = if dice.len() == 1 { quoted(&thrown.to_string()) } else { "these dice".into() };
    let lint = Diagnostic::new(Code::ImpossibleRoll, format!("{subject} can never throw {pattern}"))
        .label(pattern.site.span(), "never thrown");
    let sites = dice.iter().take(4).filter_map(|&id| rules.dice(id).site);
    let mut lint = sites.fold(lint, |lint, site| lint.label(site.span(), "the dice"));
    let needs_two = thrown.dice.len() == 1 && (pattern.throws.doubles || !pattern.throws.exact.is_empty());
    let two_dice = format!("dice {}", Dice { dice: vec![thrown.dice[0].clone(); 2], ..thrown.clone() });
    let help = match needs_two {
        true if dice == [rules.dice] && cures.offer(&mut lint, &two_dice) => {
            format!("that takes more than one die, as with `{two_dice}`")
        }
        true => "that takes more dice".into(),
        false => "change the number, or the dice".into(),
    };
    lint.with_help(help)
}

/// `coverage` is given if it is known to be all that can ever run.
pub(super) fn unreachable_counts(
    rules: &Rules,
    coverage: Option<&Coverage>,
    reported: &[Diagnostic],
    cures: &mut Cures,
) -> Vec<Diagnostic> {
    let reported: HashSet<_> = reported.iter().filter_map(Diagnostic::primary_span).collect();
    let counted = rules.handlers.counted();
    let throws = |handler: &Handler| handler.pattern.map(|id| &rules.pattern(id).throws);
    // A handler that an earlier one always cuts short has had its rolls all the same.
    let has_run = |handler: &&Handler| coverage.is_some_and(|coverage| coverage.handlers_run.contains(&handler.site));
    let reached: HashSet<_> = counted.clone().filter(has_run).map(|one| (throws(one), &one.cells, one.times)).collect();
    counted
        .filter(|handler| handler.pattern.is_none_or(|pattern| !reported.contains(&rules.pattern(pattern).site.span())))
        .filter(|handler| {
            !rules.traits.has(Trait::RollsAgain)
                || coverage.is_some() && !reached.contains(&(throws(handler), &handler.cells, handler.times))
        })
        .map(|handler| {
            let message = format!("no turn can have {} such rolls in a row", handler.times);
            let mut lint = Diagnostic::new(Code::ImpossibleRoll, message).label(handler.site.span(), "this never runs");
            let pattern = handler.pattern.map(|id| format!(" {}", rules.sources.text(rules.pattern(id).site.span())));
            let again = format!("on roll{}: roll again", pattern.unwrap_or_default());
            // A variant's handler would take the place of its base's.
            let would_replace = || {
                let mut plain = rules.handlers.roll.iter().filter(|other| other.times == 1 && other.cells.is_none());
                plain.any(|other| throws(other) == throws(handler) && rules.is_inherited(other.site))
            };
            let help = match cures.has_trials_left() && !would_replace() && cures.offer(&mut lint, &again) {
                true => format!("`times` counts within one turn, so the turn must go on, as with `{again}`"),
                false => {
                    "`times` counts within one turn, and every turn ends sooner; see what gives or ends a bonus roll"
                        .into()
                }
            };
            lint.with_help(help)
        })
        .collect()
}
