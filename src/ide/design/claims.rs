//! Which statements put something on which cells, and how to take cells out of them.

use super::rule_text::{RuleText, at, put};
use crate::ir::{Cell, CellSet, Rules};
use crate::source::Span;
use crate::syntax::{CellRange, Figure, Place, Statement, name_key};

/// A cell has room for one thing of each kind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Slot {
    JumpOrBody,
    Label,
    Paint,
    Picture,
    Dice,
    /// For `clear`, which empties the others in the bases.
    Cleared,
}

fn number(rules: &Rules, figure: &Figure) -> u32 {
    let named = |name: &str| rules.constants.iter().find(|one| name_key(&one.name) == name_key(name));
    match figure {
        Figure::Digits(number) => *number as u32,
        Figure::Constant(name) => named(name).map_or(0, |constant| constant.value as u32),
    }
}

pub(super) fn cell_of(rules: &Rules, place: &Place) -> Cell {
    match place {
        Place::Figure(figure) => Cell(number(rules, figure)),
        Place::Start => rules.board.start,
        Place::Goal => rules.board.goal,
    }
}

fn cells_of(rules: &Rules, range: &CellRange) -> CellSet {
    let Cell(first) = cell_of(rules, &range.first.value);
    // A text with errors may name any cells.
    let last = range.last.as_ref().map_or(first, |last| cell_of(rules, &last.value).0).min(rules.board.last.0);
    match &range.step {
        _ if last < first => CellSet::new(vec![]),
        Some(step) => (first..=last).step_by(number(rules, &step.value).max(1) as usize).map(Cell).collect(),
        None => CellSet::new(vec![(first, last)]),
    }
}

/// Each item of the statement's list, with its cells; none unless the statement fills this slot.
pub(super) fn items(rules: &Rules, statement: &Statement, slot: Slot) -> Vec<(Span, CellSet)> {
    match (statement, slot) {
        (Statement::Jumps(_, jumps), Slot::JumpOrBody) => {
            let whole =
                |jump: &crate::syntax::Jump| jump.text.as_ref().map_or(jump.span, |text| jump.span.to(text.span));
            jumps.iter().map(|jump| (whole(jump), CellSet::from_iter([cell_of(rules, &jump.from.value)]))).collect()
        }
        (Statement::Cell(cells, ..), Slot::JumpOrBody)
        | (Statement::Label(cells, _), Slot::Label)
        | (Statement::Colour(cells, _), Slot::Paint)
        | (Statement::Picture(cells, _), Slot::Picture)
        | (Statement::Dice(_, Some(cells)), Slot::Dice)
        | (Statement::Clear(cells), Slot::Cleared) => {
            cells.value.iter().map(|range| (range.span, cells_of(rules, range))).collect()
        }
        _ => vec![],
    }
}

pub(super) fn claims(rules: &Rules, statement: &Statement, slot: Slot, cell: Cell) -> bool {
    items(rules, statement, slot).iter().any(|(_, cells)| cells.contains(cell))
}

impl RuleText {
    pub fn claims(&self, rules: &Rules, slot: Slot, cell: Cell) -> bool {
        self.statements().iter().any(|one| claims(rules, &one.value, slot, cell))
    }

    /// The cells that get the text of a jump or of a `cell` statement as their label.
    pub fn labelled_in_passing(&self, rules: &Rules) -> impl Iterator<Item = CellSet> {
        self.statements().iter().flat_map(move |one| {
            let items = items(rules, &one.value, Slot::JumpOrBody).into_iter().enumerate();
            let has_text = move |index: usize| match &one.value {
                Statement::Jumps(_, jumps) => jumps[index].text.is_some(),
                other => matches!(other, Statement::Cell(_, Some(_), _)),
            };
            items.filter_map(move |(index, (_, cells))| has_text(index).then_some(cells))
        })
    }

    /// Takes these cells out of every statement that fills the slot.
    pub fn vacate(&mut self, rules: &Rules, slot: Slot, gone: &CellSet) {
        let left = |(span, cells): (Span, CellSet)| {
            let is_touched = cells.iter().any(|cell| gone.contains(cell));
            let left = || cells.iter().filter(|&cell| !gone.contains(cell)).collect::<CellSet>().to_string();
            (span, is_touched.then(left))
        };
        let edits = self.statements().iter().flat_map(|one| {
            let items: Vec<_> = items(rules, &one.value, slot).into_iter().map(left).collect();
            if items.is_empty() { vec![] } else { self.list_edits(one.span, &items) }
        });
        self.apply(edits.collect::<Vec<_>>());
    }

    /// Where a jump or a `cell` statement labels one of these cells, makes that a `label` statement.
    pub fn set_labels_apart(&mut self, rules: &Rules, cells: &CellSet) {
        let mut edits = vec![];
        let is_touched = |range| cells_of(rules, range).iter().any(|cell| cells.contains(cell));
        for one in self.statements() {
            let texts: Vec<(Span, Span, Span)> = match &one.value {
                Statement::Jumps(_, jumps) => {
                    let wanted = jumps.iter().filter(|jump| cells.contains(cell_of(rules, &jump.from.value)));
                    wanted.filter_map(|jump| Some((jump.from.span, jump.span, jump.text.as_ref()?.span))).collect()
                }
                Statement::Cell(listed, Some(text), _) if listed.value.iter().any(is_touched) => {
                    vec![(listed.span, listed.span, text.span)]
                }
                _ => vec![],
            };
            for (listed, before, text) in texts {
                edits.push(put(Span { start: before.end, ..text }, ""));
                edits.push(put(at(one.span.end as usize), format!("\nlabel {} {}", self.of(listed), self.of(text))));
            }
        }
        self.apply(edits);
    }
}
