//! Words for a fault that the engine met, shared by all that play or explore a game.

use std::sync::Arc;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Witness, quoted};
use crate::engine::{Fault, with_real_cards};
use crate::error::Error;
use crate::ir::{Action, Body, Cell, Handler, JumpKind, Rules, Site, Trait};
use crate::script::Script;

/// A longer loop is shown in part.
const MOST_SHOWN: usize = 12;

pub(crate) fn describe(rules: &Rules, fault: &Fault) -> Diagnostic {
    match fault {
        Fault::Cycle(cells) => cycle(rules, cells),
        Fault::DivisionByZero(site) => Diagnostic::new(Code::Arithmetic, "this can divide by zero")
            .label(site.span(), "the right side can be 0")
            .with_help("put it inside an `if` that rules 0 out, or divide by `max(1, …)`"),
        Fault::Overflow(site) => Diagnostic::new(Code::Arithmetic, "this calculation can grow too large")
            .label(site.span(), "the result does not fit in 64 bits")
            .with_help("keep the numbers small with `min(…, …)`"),
        Fault::TooManyNumbers(site) => {
            Diagnostic::new(Code::LimitExceeded, "this choice can offer more than 1,000 numbers")
                .label(site.span(), "the range is too wide")
                .with_help("narrow it with `min(…, …)`, or choose the thousands first and then the rest")
        }
        Fault::TooLong(cell) => Diagnostic::new(Code::LimitExceeded, "one roll can run more than 10,000,000 actions")
            .label(rule_at(rules, *cell).span(), format!("the roll was stopped here, on cell {cell}"))
            .with_help(
                "cells probably send a piece round in a loop while a number grows; add `quietly` to one of the moves",
            ),
    }
}

/// The rule that most likely moved a piece from this cell: its own if that can, and else a handler that can.
fn rule_at(rules: &Rules, cell: Cell) -> Site {
    let body = rules.body_at(cell).filter(|rule| can_move(rules, &rule.body)).map(|rule| rule.body_site);
    let handler = || mover_among(rules, rules.handlers.land.iter().chain(&rules.handlers.roll), cell);
    rules.jump_at(cell).map(|jump| jump.site).or(body).or_else(handler).unwrap_or(rules.settings.sites.board)
}

/// The first that can move a piece from this cell; one that names its cells is likelier than one that does not.
fn mover_among<'r>(rules: &Rules, handlers: impl Iterator<Item = &'r Handler>, cell: Cell) -> Option<Site> {
    const MOST_HANDLERS: usize = 64;
    let applying = handlers.filter(|handler| handler.applies_at(cell)).take(MOST_HANDLERS);
    let movers = applying.filter(|handler| can_move(rules, &handler.body));
    movers.min_by_key(|handler| handler.cells.is_none()).map(|handler| handler.site)
}

fn can_move(rules: &Rules, body: &Body) -> bool {
    use Action::*;
    body.own_actions().any(|action| match *action {
        Call(effect, _) => can_move(rules, &rules.effect(effect).body),
        // To look into the cards could take exponential time.
        Draw(_) => true,
        Move { quietly, .. } => !quietly,
        // It is a roll of its own.
        ExtraMove(_) => false,
        // These move quietly, if at all.
        Swap(_) | CancelMove | CancelTurn | If(..) | With(..) | Choose(_) | Write(..) | Say(_) | Throw(_) => false,
        Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release | RollAgain | EndTurn | Stay => {
            false
        }
    })
}

fn cycle(rules: &Rules, cells: &[Cell]) -> Diagnostic {
    let shown = &cells[..cells.len().min(MOST_SHOWN)];
    let path: Vec<String> =
        shown.iter().map(Cell::to_string).chain((cells.len() > MOST_SHOWN).then(|| "…".into())).collect();
    let message = format!("a piece can go round this loop for ever: {} -> {}", path.join(" -> "), cells[0]);
    let mut steps: Vec<(Site, Vec<String>)> = vec![];
    for (index, &from) in shown.iter().enumerate() {
        let to = cells[(index + 1) % cells.len()];
        let (site, verb) = match rules.jump_at(from) {
            Some(jump) if jump.to == to => (jump.site, if jump.kind == JumpKind::Snake { "slides" } else { "climbs" }),
            Some(jump) => {
                let handlers = rules.handlers.on(jump.kind);
                (mover_among(rules, handlers.iter().chain(&rules.handlers.land), from).unwrap_or(jump.site), "is sent")
            }
            None => (rule_at(rules, from), "is sent"),
        };
        match steps.iter_mut().find(|(known, _)| *known == site) {
            Some((_, texts)) => texts.push(format!("one on {from} to {to}")),
            None => steps.push((site, vec![format!("a piece on {from} {verb} to {to}")])),
        }
    }
    let help = "add `quietly` to one of these moves, so that the cell it reaches does nothing; or add `chain off`";
    let fault = Diagnostic::new(Code::EffectCycle, message).with_help(help);
    steps.into_iter().fold(fault, |fault, (site, texts)| fault.label(site.span(), texts.join(", and ")))
}

pub(crate) fn witness(rules: &Arc<Rules>, players: usize, script: Script) -> Witness {
    let script = with_real_cards(rules, players, script);
    Witness { players, script, is_against_the_rules: !rules.settings.players.contains(&players) }
}

/// A fault as an error of the public API.
pub(crate) fn error(rules: &Rules, fault: &Fault, witness: Option<Witness>) -> Error {
    let diagnostic = Diagnostic { witness: witness.map(Box::new), ..describe(rules, fault) };
    Diagnostics::new(rules.sources.clone(), vec![diagnostic]).into()
}

/// For the end of a sentence about a game that is too large, if cards that are not put back multiply its states.
pub(crate) fn put_back_hint(rules: &Rules) -> String {
    let counted = rules.decks.iter().filter(|deck| deck.runs_down() && rules.traits.has(Trait::CountsCards));
    let hint = |name| format!(" (with `put back`, the cards left in {} would not count)", quoted(name));
    counted.max_by_key(|deck| deck.kinds.len()).map_or(String::new(), |deck| hint(&deck.name))
}
