//! What a survey found, in words.

use super::survey::{Coverage, Route, Survey, is_same};
use crate::diagnostic::{Code, Diagnostic, count, join};
use crate::engine::{Fault, Hold, Piece, Status};
use crate::explore::Script;
use crate::fault;
use crate::ir::{Cell, Dice, JumpKind, Overshoot, Rules};

/// The most places that one diagnostic points at.
const MOST_LABELS: usize = 6;

/// Each kind of trouble is told once, for the smallest table that has it.
#[derive(Default)]
pub(super) struct Findings {
    faults: Vec<Fault>,
    diagnostics: Vec<Diagnostic>,
}

impl Findings {
    pub fn has(&self, code: Code) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == code)
    }

    pub fn add(&mut self, rules: &Rules, players: usize, survey: Survey) {
        let witness = |route: Route| route.rolls.into_iter().collect::<Script>().into_witness(players);
        if survey.is_complete && !survey.reaches_goal && survey.faults.is_empty() && !self.has(Code::UnreachableGoal) {
            self.diagnostics.push(unreachable_goal(rules, players, survey.furthest));
        }
        for (fault, route) in survey.faults {
            if self.faults.iter().all(|known| !is_same(known, &fault)) {
                self.diagnostics.push(fault::describe(rules, &fault).with_witness(witness(route)));
                self.faults.push(fault);
            }
        }
        if let Some(route) = survey.dead_end.filter(|_| !self.has(Code::DeadEnd)) {
            self.diagnostics.push(dead_end(rules, &route, survey.furthest).with_witness(witness(route)));
        }
        if let Some(route) = survey.draw.filter(|_| !self.has(Code::Stalemate)) {
            self.diagnostics.push(stalemate(rules, &route.end.pieces).with_witness(witness(route)));
        }
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }
}

fn goal_label(rules: &Rules, diagnostic: Diagnostic) -> Diagnostic {
    let settings = &rules.settings;
    diagnostic.label(
        settings.sites.goal.unwrap_or(settings.sites.board).span(),
        format!("the goal is cell {}", settings.goal),
    )
}

/// The lowest and highest value of a throw.
fn extremes(dice: &Dice) -> (i64, i64) {
    let lowest: Vec<u32> = dice.dice.iter().filter_map(|die| die.faces().min()).collect();
    let highest: Vec<u32> = dice.dice.iter().filter_map(|die| die.faces().max()).collect();
    (dice.value(&lowest), dice.value(&highest))
}

/// Labels the snakes and rules that one throw from a cell can meet. Returns whether there are any.
fn label_obstacles(rules: &Rules, from: Cell, diagnostic: &mut Diagnostic) -> bool {
    let reach = (from.number() + extremes(rules.dice(rules.dice_for(from))).1).min(rules.settings.last.number());
    let before = diagnostic.labels.len();
    for cell in (from.0 + 1..=reach as u32).map(Cell) {
        let (span, text) = match (rules.jump_at(cell), rules.body_at(cell)) {
            (Some(jump), _) if jump.kind == JumpKind::Snake => (jump.site.span(), "in the way"),
            (_, Some(body)) => (body.site.span(), "this rule is in the way"),
            _ => continue,
        };
        if diagnostic.labels.len() < before + MOST_LABELS && diagnostic.labels.iter().all(|label| label.span != span) {
            diagnostic.labels.push(crate::diagnostic::Label { span, text: text.into() });
        }
    }
    diagnostic.labels.len() > before
}

fn unreachable_goal(rules: &Rules, players: usize, furthest: Cell) -> Diagnostic {
    let settings = &rules.settings;
    let table =
        if rules.traits().interacts { format!(" in a game for {}", count(players, "player")) } else { String::new() };
    let reason = if furthest == settings.start {
        "no piece gets anywhere from the start".into()
    } else if furthest < settings.goal {
        format!("no piece gets past cell {furthest}")
    } else {
        "every piece passes it by".into()
    };
    let mut lint = Diagnostic::new(Code::UnreachableGoal, format!("nobody can reach the goal{table}: {reason}"));
    let dice = rules.dice(rules.dice_for(furthest));
    let help = if let Some(enter) = rules.enter.filter(|_| furthest == settings.start) {
        lint = lint.label(rules.pattern(enter).site.span(), "a piece needs this to leave the start");
        "enter on a roll that the dice can throw, and that stays on the board".into()
    } else if label_obstacles(rules, furthest, &mut lint) {
        format!("clear a cell just after {furthest}, or add a ladder that leads past these")
    } else {
        if let Some(site) = dice.site {
            lint = lint.label(site.span(), "no throws add up to the goal");
        }
        match settings.overshoot != Overshoot::Win && furthest.number() + extremes(dice).1 > settings.last.number() {
            true => "use `overshoot win`, or dice that can throw a 1".into(),
            false => format!("look at the rules that act on a piece on cell {furthest}"),
        }
    };
    goal_label(rules, lint).with_help(help)
}

fn dead_end(rules: &Rules, route: &Route, furthest: Cell) -> Diagnostic {
    let settings = &rules.settings;
    let Piece { cell, hold, .. } = route.end.pieces[route.end.mover.index()];
    let playing = route.end.pieces.iter().filter(|piece| piece.status == Status::Playing);
    let message = match playing.map(|piece| piece.cell).collect::<Vec<_>>()[..] {
        [_] => format!("a player on cell {cell} can never finish"),
        ref cells if cells.iter().all(|&other| other == cell) => {
            format!("the game can never end once everybody is on cell {cell}")
        }
        ref cells => {
            format!("the game can never end once the players are on cells {}", join(cells.iter().take(8), "and"))
        }
    };
    let mut lint = Diagnostic::new(Code::DeadEnd, message);
    let dice = rules.dice(rules.dice_for(cell));
    let (least, room) = (extremes(dice).0, settings.last.number() - cell.number());
    if let Hold::UntilRoll(index) = hold {
        let (pattern, site) = rules.tables.holds[index as usize];
        let lint = lint.label(site.span(), format!("held here until a roll of {}", rules.pattern(pattern)));
        return lint.with_help("hold the piece until a roll that the dice can throw, and that it has room to move");
    }
    if settings.overshoot == Overshoot::Stay && least > room {
        let (end, help) = match settings.goal == settings.last {
            true => {
                ("the goal", format!("use `overshoot bounce`, or `dice d6 at {}`", last_cells(settings.last, least)))
            }
            false => ("the last cell", "use `overshoot bounce`, or a snake that leads back from here".into()),
        };
        let throws = format!("throws at least {least}, but {end} is {room} away");
        lint = lint.label(dice.site.or(settings.sites.goal).unwrap_or(settings.sites.board).span(), throws);
        if let Some(site) = settings.sites.overshoot {
            lint = lint.label(site.span(), "so every move is refused");
        }
        return lint.with_help(help);
    }
    let help = match label_obstacles(rules, furthest, &mut lint) {
        true => format!(
            "from there no piece gets past cell {furthest}; clear a cell just after it, or add a ladder that leads out"
        ),
        false if cell > settings.goal => "add a snake that leads back below the goal, or use `overshoot bounce`".into(),
        false => format!(
            "look at the rules that act on a piece on cell {furthest}; or add `allow dead_end` if this is meant"
        ),
    };
    if let Some(site) = dice.site.filter(|_| lint.labels.is_empty()) {
        lint = lint.label(site.span(), format!("no throws lead from {cell} to the goal"));
    }
    goal_label(rules, lint).with_help(help)
}

/// The cells from which a throw of `least` passes the last one.
fn last_cells(last: Cell, least: i64) -> String {
    match ((last.number() - least + 1).max(0), last.number() - 1) {
        (first, before_last) if first == before_last => first.to_string(),
        (first, before_last) => format!("{first}..{before_last}"),
    }
}

fn stalemate(rules: &Rules, pieces: &[Piece]) -> Diagnostic {
    let traits = rules.traits();
    let held = pieces.iter().any(|piece| piece.status == Status::Playing);
    let out = pieces.iter().any(|piece| piece.status == Status::Out);
    let (reason, cure) = match (held, pieces.len()) {
        (true, 1) => (
            "a lone player who is held is never relieved",
            "give the hold a limit, as in `hold until relieved or 3 turns`",
        ),
        (true, _) => (
            "everybody who is left can be held at once",
            "give the hold a limit, as in `hold until relieved or 3 turns`",
        ),
        (false, _) => ("everybody can be eliminated", "send a player home with `goto start` instead"),
    };
    let holds = traits.endless_holds.iter().filter(|_| held).map(|site| (site, "holds a player with no limit"));
    let eliminations = traits.eliminations.iter().filter(|_| out).map(|site| (site, "puts a player out of the game"));
    let lint = Diagnostic::new(Code::Stalemate, format!("the game can end in a draw: {reason}"));
    let lint =
        holds.chain(eliminations).take(MOST_LABELS).fold(lint, |lint, (site, text)| lint.label(site.span(), text));
    lint.with_help(format!("{cure}; or add `allow stalemate` if draws are part of the game"))
}

pub(super) fn unreachable_cells(rules: &Rules, coverage: &Coverage) -> Vec<Diagnostic> {
    let fires = |cell: Cell| coverage.fired[cell.index()];
    let jumps = rules.jumps.iter().filter(|jump| !fires(jump.from));
    let jumps = jumps
        .map(|jump| (format!("no piece ever lands on this {}, on cell {}", jump.kind.name(), jump.from), jump.site));
    let bodies = rules.bodies.iter().filter(|body| !body.cells.iter().any(fires));
    let bodies = bodies.map(|body| ("no piece ever lands where this rule is".to_string(), body.site));
    let lint = |(message, site): (String, crate::ir::Site)| {
        Diagnostic::new(Code::UnreachableCell, message)
            .label(site.span(), "never reached")
            .with_help("move it to a cell that pieces land on, or remove it")
    };
    jumps.chain(bodies).map(lint).collect()
}
