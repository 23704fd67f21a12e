//! Changes to what is on a cell. What a base put there is overruled or cleared, and the rest of it is said again.

use super::claims::{Slot, cell_of, claims, items};
use super::rule_text::{normal_form, put};
use super::{Editor, Result};
use crate::ir::{Cell, CellSet, JumpKind, Paint};
use crate::source::Span;
use crate::syntax::{Jump, Statement, quote};

/// What happens to a piece that lands on a cell.
#[derive(Clone, PartialEq)]
enum Landing {
    JumpTo(Cell),
    /// One action, or a block.
    Actions(String),
}

/// All that is on one cell.
#[derive(Clone, PartialEq)]
pub(super) struct CellContents {
    landing: Option<Landing>,
    label: Option<String>,
    pub paint: Option<Paint>,
    pub picture: Option<String>,
}

fn kind_of(from: Cell, to: Cell) -> JumpKind {
    if to < from { JumpKind::Snake } else { JumpKind::Ladder }
}

impl<'a> Editor<'a> {
    pub(super) fn add_jump(&mut self, from: Cell, to: Cell) -> Result<String> {
        self.check_jump(None, from, to)?;
        self.change_cell(from, |cell| cell.landing = Some(Landing::JumpTo(to)));
        Ok(format!("added a {} from {from} to {to}", kind_of(from, to).name()))
    }

    /// The label of its first cell goes with it, unless the new one has its own.
    pub(super) fn move_jump(&mut self, was: Cell, from: Cell, to: Cell) -> Result<String> {
        let old = self.end_of_jump(was)?;
        self.check_jump(Some(was), from, to)?;
        let is_free = self.rules.label_at(from).is_none();
        let carried = self.rules.label_at(was).filter(|_| from != was && is_free);
        let in_place = self.own_jump(was).filter(|jump| {
            let takes_its_text = if jump.text.is_some() { is_free } else { carried.is_none() };
            kind_of(was, old) == kind_of(from, to) && (from == was || takes_its_text)
        });
        let ends = in_place.map(|jump| [(jump.from.span, was, from), (jump.to.span, old, to)]);
        let moved = ends.into_iter().flatten().filter(|(_, old, new)| old != new);
        self.text.apply(moved.map(|(at, _, new)| put(at, new.to_string())));
        if from != was {
            self.change_cell(was, |cell| (cell.landing, cell.label) = (None, cell.label.take().filter(|_| !is_free)));
        }
        if ends.is_none() {
            self.change_cell(from, |cell| {
                (cell.landing, cell.label) =
                    (Some(Landing::JumpTo(to)), carried.map(String::from).or(cell.label.take()))
            });
        }
        Ok(match [kind_of(was, old), kind_of(from, to)].map(JumpKind::name) {
            [old, new] if old == new => format!("the {new} now leads from {from} to {to}"),
            [old, new] => format!("the {old} is now a {new}, from {from} to {to}"),
        })
    }

    /// A text that was written on the jump goes too.
    pub(super) fn remove_jump(&mut self, from: Cell) -> Result<String> {
        let to = self.end_of_jump(from)?;
        let has_own_label = self.text.claims(self.rules, Slot::Label, from) || self.base_claims(Slot::Label, from);
        self.change_cell(from, |cell| (cell.landing, cell.label) = (None, cell.label.take().filter(|_| has_own_label)));
        Ok(format!("took away the {} from {from} to {to}", kind_of(from, to).name()))
    }

    pub(super) fn label(&mut self, cell: Cell, text: &str) {
        let is_apart = self.text.claims(self.rules, Slot::Label, cell);
        if let Some(jump) = self.own_jump(cell).filter(|_| !text.is_empty() && !is_apart) {
            let end = jump.text.as_ref().map_or(jump.span.end, |old| old.span.end);
            return self
                .text
                .apply([put(Span { start: jump.span.end, end, ..jump.span }, format!(" {}", quote(text)))]);
        }
        self.change_cell(cell, |cell| cell.label = (!text.is_empty()).then(|| text.into()));
    }

    pub(super) fn give_action(&mut self, cell: Cell, action: Option<String>) -> Result {
        if let Some(jump) = self.rules.jump_at(cell) {
            let kind = jump.kind.name();
            return Err(format!("a {kind} begins on {cell}, and a cell has a jump or an effect, not both"));
        }
        self.change_cell(cell, |cell| cell.landing = action.map(Landing::Actions));
        Ok(())
    }

    fn end_of_jump(&self, from: Cell) -> Result<Cell> {
        self.rules.jump_at(from).map(|jump| jump.to).ok_or(format!("no snake or ladder begins on {from}"))
    }

    fn check_jump(&self, was: Option<Cell>, from: Cell, to: Cell) -> Result {
        match self.rules.jump_at(from) {
            _ if from == to => Err("a snake or ladder cannot end where it begins".into()),
            Some(jump) if was != Some(from) => Err(format!("a {} begins on {from} already", jump.kind.name())),
            _ if self.plays_without(kind_of(from, to)) => Err(format!(
                "this game is played without {}s; switch that house rule off first",
                kind_of(from, to).name()
            )),
            _ if self.rules.body_at(from).is_some() => Err(format!("cell {from} has an effect; take that away first")),
            _ => Ok(()),
        }
    }

    fn own_jump(&self, from: Cell) -> Option<&Jump> {
        self.text.statements().iter().find_map(|one| match &one.value {
            Statement::Jumps(_, jumps) => jumps.iter().find(|jump| cell_of(self.rules, &jump.from.value) == from),
            _ => None,
        })
    }

    /// Whether a base's statement would show if the file itself put nothing there.
    pub(super) fn base_claims(&self, slot: Slot, cell: Cell) -> bool {
        !self.text.claims(self.rules, Slot::Cleared, cell)
            && self.inherited().any(|one| claims(self.rules, &one.value, slot, cell))
    }

    pub(super) fn picture_on(&self, cell: Cell) -> Option<String> {
        Some(self.rules.picture_in_words(self.rules.picture_at(cell)?, Some(self.before.edited().name())))
    }

    fn contents(&self, cell: Cell) -> CellContents {
        let jump = self.rules.jump_at(cell).map(|jump| Landing::JumpTo(jump.to));
        let body =
            self.rules.body_at(cell).map(|body| Landing::Actions(self.before.text(body.body_site.span()).into()));
        let (label, paint) = (self.rules.label_at(cell).map(String::from), self.rules.paint_at(cell));
        CellContents { landing: jump.or(body), label, paint, picture: self.picture_on(cell) }
    }

    pub(super) fn change_cell(&mut self, cell: Cell, change: impl FnOnce(&mut CellContents)) {
        let (rules, old, here) = (self.rules, self.contents(cell), CellSet::from_iter([cell]));
        let mut new = old.clone();
        change(&mut new);
        let is_a_jump = matches!(new.landing, Some(Landing::JumpTo(_)));
        let [moves, relabels, repaints] = [old.landing != new.landing, old.label != new.label, old.paint != new.paint];
        let redraws = old.picture != new.picture;
        let was_own = self.text.claims(rules, Slot::JumpOrBody, cell);
        // A base's text on its jump or body is gone only when that is.
        let inherits_label =
            self.base_claims(Slot::Label, cell) || !was_own && self.base_claims(Slot::JumpOrBody, cell);
        let clears = moves && !is_a_jump && self.base_claims(Slot::JumpOrBody, cell)
            || relabels && new.label.is_none() && inherits_label
            || repaints && new.paint.is_none() && self.base_claims(Slot::Paint, cell)
            || redraws && new.picture.is_none() && self.base_claims(Slot::Picture, cell);
        let keeps_base_label = !clears && !relabels && self.base_claims(Slot::Label, cell);

        if relabels && !moves {
            self.text.set_labels_apart(rules, &here);
        }
        let changed =
            [(Slot::JumpOrBody, moves), (Slot::Label, relabels), (Slot::Paint, repaints), (Slot::Picture, redraws)];
        for (slot, _) in changed.into_iter().filter(|&(_, changes)| changes) {
            self.text.vacate(rules, slot, &here);
        }
        let is_lacking = |editor: &Self, slot, changes| (changes || clears) && !editor.text.claims(rules, slot, cell);
        let writes_landing = is_lacking(self, Slot::JumpOrBody, moves);
        let is_labelled = self.text.claims(rules, Slot::Label, cell)
            || self.text.labelled_in_passing(rules).any(|cells| cells.contains(cell));
        let mut label = new.label.filter(|_| (relabels || moves || clears) && !is_labelled && !keeps_base_label);

        if clears {
            self.list(Slot::Cleared, "clear", &cell.to_string(), "");
        }
        match new.landing.filter(|_| writes_landing) {
            Some(Landing::JumpTo(to)) => {
                let text = label.take().map_or(String::new(), |text| format!(" {}", quote(&text)));
                self.list(Slot::JumpOrBody, kind_of(cell, to).name(), &format!("{cell} -> {to}{text}"), "");
            }
            Some(Landing::Actions(actions)) => {
                let body = format!("{} {actions}", if actions.starts_with('{') { "" } else { ":" });
                self.list(Slot::JumpOrBody, "cell", &cell.to_string(), &body);
            }
            None => {}
        }
        if let Some(text) = label {
            self.list(Slot::Label, "label", &cell.to_string(), &format!(" {}", quote(&text)));
        }
        if let Some(paint) = new.paint.filter(|_| is_lacking(self, Slot::Paint, repaints)) {
            self.list(Slot::Paint, "colour", &cell.to_string(), &format!(" {}", paint.name()));
        }
        if let Some(picture) = new.picture.filter(|_| is_lacking(self, Slot::Picture, redraws)) {
            self.list(Slot::Picture, "picture", &cell.to_string(), &format!(" {}", quote(&picture)));
        }
        if let Some(lead) = self.inherited_dice(cell).filter(|_| is_lacking(self, Slot::Dice, false)) {
            self.list(Slot::Dice, lead, &cell.to_string(), "");
        }
    }

    /// A base's `dice … at` for this cell, up to its cells.
    pub(super) fn inherited_dice(&self, cell: Cell) -> Option<&'a str> {
        let written = self.inherited().find(|one| claims(self.rules, &one.value, Slot::Dice, cell))?;
        let Statement::Dice(_, Some(cells)) = &written.value else { return None };
        let lead = self.before.text(Span { end: cells.span.start, ..written.span });
        (self.rules.dice_for(cell) != self.rules.dice).then_some(lead.trim_end())
    }

    /// Adds the item to a statement that reads `LEAD … REST`, or to a new one.
    fn list(&mut self, slot: Slot, lead: &str, item: &str, rest: &str) {
        let (rules, text) = (self.rules, &self.text);
        let extension = text.statements().iter().rev().find_map(|one| {
            let items = items(rules, &one.value, slot);
            let (first, last) = (items.first()?.0, items.last()?.0);
            let around = [Span { end: first.start, ..one.span }, Span { start: last.end, ..one.span }];
            let is_alike = around.map(|span| normal_form(text.of(span))) == [lead, rest].map(normal_form);
            text.appending(one.span, last, item).filter(|_| is_alike)
        });
        match extension {
            Some(edit) => self.text.apply([edit]),
            None => self.text.add(&format!("{lead} {item}{rest}"), |statement| {
                use Statement::{Cell, Clear, Colour, Jumps, Label, Picture};
                matches!(statement, Jumps(..) | Cell(..) | Label(..) | Colour(..) | Picture(..) | Clear(_))
            }),
        }
    }
}
