//! What a survey found, in words.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::MOST_LABELS;
use super::blocked::{dead_end, unreachable_goal};
use super::cures::Cures;
use super::passes::free_pass;
use super::survey::{Coverage, Route, Survey, is_same};
use super::verdict::Claim;
use crate::diagnostic::{Code, Diagnostic, Level, quoted};
use crate::engine::{Engine, Fact, Fault, Sink, Status};
use crate::fault;
use crate::ir::{Action, Body, Cell, CellSet, DeckId, Rules, Site};
use crate::script::Script;

/// Each kind of trouble is told once, for the smallest table that has it.
#[derive(Default)]
pub(super) struct Findings {
    faults: Vec<Fault>,
    pub diagnostics: Vec<Diagnostic>,
    /// The smallest table at which the game can get stuck, whether or not that is reported.
    pub stuck_at: Option<usize>,
}

impl Findings {
    pub fn has(&self, code: Code) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == code)
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Such a roll uses up any budget, so it is no use to look further.
    pub fn has_a_runaway_roll(&self) -> bool {
        self.faults.iter().any(|fault| matches!(fault, Fault::TooLong(_)))
    }

    /// Whether a claim is known to be false at some table.
    pub fn refute(&self, claim: Claim) -> bool {
        let is_endless = |fault: &Fault| matches!(fault, Fault::Cycle(_) | Fault::TooLong(_));
        match claim {
            Claim::Arithmetic => !self.faults.iter().all(is_endless),
            Claim::Cycles => self.faults.iter().any(is_endless),
            Claim::Endings => self.stuck_at.is_some(),
        }
    }

    pub fn add(&mut self, rules: &Arc<Rules>, players: usize, survey: Survey, cures: &mut Cures) {
        let witness = |route: Route| fault::witness(rules, players, Script::joining(route.rolls));
        // A turn that never ends is why the others get nowhere, and has a witness. Levels that tell the two apart stand.
        let are_errors =
            [Code::DeadEnd, Code::UnreachableGoal].map(|code| rules.lint_levels.of(code)) == [Level::Deny; 2];
        let stuck = survey.dead_end.filter(|_| survey.reaches_goal || players > 1 && are_errors);
        let is_unreachable = survey.is_complete && !survey.reaches_goal && survey.faults.is_empty() && stuck.is_none();
        self.stuck_at = self.stuck_at.or((is_unreachable || stuck.is_some()).then_some(players));
        if is_unreachable && !self.has(Code::UnreachableGoal) {
            self.diagnostics.push(unreachable_goal(rules, players, &survey.blockages, cures));
        }
        for (fault, route) in survey.faults {
            if self.faults.iter().all(|known| !is_same(known, &fault)) {
                let mut described = fault::describe(rules, &fault).with_witness(witness(route));
                if matches!(fault, Fault::Cycle(_)) {
                    cures.offer(&mut described, "chain off");
                }
                self.diagnostics.push(described);
                self.faults.push(fault);
            }
        }
        if let Some(route) = stuck.filter(|_| !self.has(Code::DeadEnd)) {
            self.diagnostics.push(dead_end(rules, &route, &survey.blockages, cures).with_witness(witness(route)));
        }
        if let Some(route) = survey.draw.filter(|_| !self.has(Code::Stalemate)) {
            self.diagnostics.push(stalemate(rules, &route).with_witness(witness(route)));
        }
        if let Some((pick, route)) = survey.free_pass.filter(|_| !self.has(Code::FreePass)) {
            self.diagnostics.push(free_pass(rules, &pick).with_witness(witness(route)));
        }
    }
}

/// The rules that run on a route.
#[derive(Default)]
struct RulesRun {
    handlers: HashSet<Site>,
    cells: HashSet<Cell>,
    effects: HashSet<u32>,
    cards: HashSet<(DeckId, usize)>,
}

impl Sink for RulesRun {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::HandlerRan(site) => drop(self.handlers.insert(site)),
            Fact::BodyRan(cell) => drop(self.cells.insert(cell)),
            Fact::EffectRan(_, effect) => drop(self.effects.insert(effect.0)),
            Fact::Drew { deck, card, .. } => drop(self.cards.insert((deck, card))),
            _ => {}
        }
    }
}

fn bodies_run<'r>(rules: &'r Arc<Rules>, route: &Route) -> Vec<&'r Body> {
    let (mut engine, mut run) = (Engine::new(rules, route.end.players()), RulesRun::default());
    route.rolls.iter().for_each(|script| drop(engine.roll(&mut script.clone(), &mut run)));
    let handlers = rules.handlers.all().filter(|handler| run.handlers.contains(&handler.site));
    let cells = run.cells.iter().filter_map(|&cell| Some(&rules.body_at(cell)?.body));
    let effects = run.effects.iter().map(|&id| &rules.effects[id as usize].body);
    let cards = run.cards.iter().map(|&(deck, card)| &rules.deck(deck).kind_of(card).body);
    handlers.map(|handler| &handler.body).chain(cells).chain(effects).chain(cards).collect()
}

fn stalemate(rules: &Arc<Rules>, route: &Route) -> Diagnostic {
    let end = &route.end;
    let held = end.seats().any(|seat| end.status(seat) == Status::Playing);
    let out = end.seats().any(|seat| end.status(seat) == Status::Out);
    let limit_the_hold = "give the hold a limit, as in `hold until relieved or 3 turns`";
    let (reason, cure) = match (held, end.players()) {
        (true, 1) => ("a lone player who is held is never relieved", limit_the_hold),
        (true, _) => ("everybody who is left can be held at once", limit_the_hold),
        (false, _) => ("everybody can be eliminated", "send a player home with `goto start` instead"),
    };
    use Action::*;
    let causes = bodies_run(rules, route).into_iter().flat_map(Body::own_actions).filter_map(|action| match *action {
        HoldUntilRelieved(ref limit, site) => {
            (held && limit.is_none()).then_some((site, "holds a player with no limit"))
        }
        Eliminate(site) => out.then_some((site, "puts a player out of the game")),
        Move { .. } | Swap(_) | Skip(_) | HoldUntilRoll(_) | Release | RollAgain | EndTurn | Stay | CancelMove => None,
        CancelTurn | Write(..) | If(..) | With(..) | Say(_) | Call(..) | Choose(_) | Throw(_) | Draw(_)
        | ExtraMove(_) => None,
    });
    let lint = Diagnostic::new(Code::Stalemate, format!("the game can end in a draw: {reason}"));
    let lint = causes
        .collect::<BTreeSet<_>>()
        .into_iter()
        .take(MOST_LABELS)
        .fold(lint, |lint, (site, text)| lint.label(site.span(), text));
    lint.with_help(format!("{cure}; or add `allow stalemate` if draws are part of the game"))
        .with_fix(rules.amendment("allow stalemate"))
}

pub(super) fn unreachable_cells(rules: &Rules, coverage: &Coverage) -> Vec<Diagnostic> {
    let jumps = coverage.jumps_not_fired(rules).map(|jump| {
        let message = format!("no piece ever lands on this {}, on cell {}", jump.kind.name(), jump.from);
        never_reached(rules, message, jump.site, &[jump.from].into_iter().collect())
    });
    let bodies = coverage
        .bodies_not_fired(rules)
        .map(|body| never_reached(rules, "no piece ever lands where this rule is".into(), body.site, &body.cells));
    jumps.chain(bodies).collect()
}

fn never_reached(rules: &Rules, message: String, site: Site, cells: &CellSet) -> Diagnostic {
    let lint = Diagnostic::new(Code::UnreachableCell, message).label(site.span(), "never reached");
    if !rules.is_inherited(site) {
        return lint.with_help("move it to a cell that pieces land on, or remove it");
    }
    let clear = format!("clear {cells}");
    lint.with_help(format!("it is in a base; remove it with {}", quoted(&clear))).with_fix(rules.amendment(&clear))
}
