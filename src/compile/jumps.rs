//! Checks on how snakes and ladders lie: loops, chains and edges.

use super::Context;
use super::board::CellContents;
use super::order::used_first;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::ir::{Cell, Feature, Jump, JumpKind, LintLevels, Settings};

/// A longer loop is shown in part.
const MOST_SHOWN: usize = 12;

impl Context<'_> {
    pub(super) fn check_jumps(&mut self, board: &CellContents, settings: &Settings, levels: &LintLevels) {
        let following = |jump: &Jump| match board.features[jump.to.index()] {
            Feature::Jump(id) => Some(id as usize),
            _ => None,
        };
        let mut in_loop = vec![false; board.jumps.len()];
        if settings.chain && !self.layers.may_lack("chain") {
            let mut chain_off = None;
            let leads_to = |id: usize, nth| following(&board.jumps[id]).filter(|_| nth == 0);
            for entry in used_first(board.jumps.len(), leads_to).1.iter().map(|cycle| cycle.links[0].0) {
                let next = |&id: &usize| following(&board.jumps[id]).filter(|&next| next != entry);
                let mut cycle: Vec<usize> = std::iter::successors(Some(entry), next).collect();
                cycle.iter().for_each(|&id| in_loop[id] = true);
                // The loop is told from the variant's own jump, if it has one.
                let first = (0..cycle.len()).min_by_key(|&at| (board.jumps[cycle[at]].site.span().file, cycle[at]));
                cycle.rotate_left(first.unwrap_or(0));
                let fix = chain_off.get_or_insert_with(|| self.amendment(0, "chain off")).clone();
                self.report(jump_cycle(&cycle.iter().map(|&id| &board.jumps[id]).collect::<Vec<_>>()).with_fix(fix));
            }
        }
        let wanted = |code| levels.of(code) != Level::Allow;
        for (jump, _) in board.jumps.iter().zip(in_loop).filter(|(_, in_loop)| !in_loop) {
            if let Some(next) = following(jump).filter(|_| wanted(Code::JumpChain)) {
                self.report(jump_chain(jump, &board.jumps[next]));
            }
            let edge = [jump.from, jump.to].into_iter().find(|&end| end == Cell(1) || end == self.bounds.goal);
            if let Some(edge) = edge.filter(|_| wanted(Code::EdgeJump)) {
                let place = if edge == self.bounds.goal { "the goal" } else { "cell 1" };
                let verb = if edge == jump.from { "begins" } else { "ends" };
                let lint = Diagnostic::new(Code::EdgeJump, format!("this {} {verb} on {place}", jump.kind.name()));
                let help = "this game keeps cell 1 and the goal free of jumps; move that end";
                self.report(lint.label(jump.site.span(), format!("{verb} on {edge}")).with_help(help));
            }
        }
    }
}

fn jump_cycle(cycle: &[&Jump]) -> Diagnostic {
    let shown = &cycle[..cycle.len().min(MOST_SHOWN)];
    let cells: Vec<String> = shown.iter().map(|jump| jump.from.to_string()).collect();
    let gap = if cycle.len() > MOST_SHOWN { " -> …" } else { "" };
    let message = format!("these jumps form a loop: {}{gap} -> {}", cells.join(" -> "), cycle[0].from);
    let mut fault = Diagnostic::new(Code::JumpCycle, message).with_help("move one of these ends, or add `chain off`");
    for (index, jump) in shown.iter().enumerate() {
        let verb = if jump.kind == JumpKind::Snake { "slides" } else { "climbs" };
        let text = match index {
            0 => format!("a piece on {} {verb} to {}", jump.from, jump.to),
            _ if index + 1 == cycle.len() => format!("then back to {}", jump.to),
            _ => format!("then {verb} to {}", jump.to),
        };
        fault = fault.label(jump.site.span(), text);
    }
    fault
}

fn jump_chain(jump: &Jump, next: &Jump) -> Diagnostic {
    let message = format!("this {} ends on cell {}, where a {} begins", jump.kind.name(), jump.to, next.kind.name());
    Diagnostic::new(Code::JumpChain, message)
        .label(jump.site.span(), format!("ends on {}", jump.to))
        .label(next.site.span(), format!("begins on {}", jump.to))
        .with_help("this game wants no chains of jumps; move one of these ends")
}
