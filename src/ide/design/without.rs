//! Playing without snakes, or without ladders. The file's own are set aside in comments, and a base's are cleared.

use super::claims::Slot;
use super::cookbook::HouseRule;
use super::rule_text::{RuleText, put};
use super::{Editor, Result};
use crate::ir::{Cell, CellSet, JumpKind};
use crate::syntax::{Statement, quote};

fn is_a_jump(statement: &Statement, kind: JumpKind) -> bool {
    matches!(statement, Statement::Jumps(its, _) if *its == kind)
}

impl Editor<'_> {
    pub(super) fn plays_without(&self, kind: JumpKind) -> bool {
        let rule = self.house_rules(None).into_iter().find(|rule| rule.removes() == Some(kind));
        rule.is_some_and(|rule| self.text.comment(&rule.marker()).is_some())
    }

    pub(super) fn take_off(&mut self, rule: &HouseRule, kind: JumpKind) -> Result {
        let starts = || self.rules.jumps.iter().filter(|jump| jump.kind == kind).map(|jump| jump.from);
        if starts().next().is_none() {
            return Err(format!("this game has no {}s", kind.name()));
        }
        let cleared: CellSet = starts().filter(|&cell| self.base_claims(Slot::JumpOrBody, cell)).collect();
        let mut lines = vec![rule.marker()];
        lines.extend((!cleared.is_empty()).then(|| format!("clear {cleared}")));
        lines.extend(cleared.iter().flat_map(|cell| self.what_else_is_on(cell)));
        self.text.add(&lines.join("\n"), |_| false);
        let own = self.text.statements().iter().filter(|one| is_a_jump(&one.value, kind));
        let edits: Vec<_> = own.flat_map(|one| self.text.setting_aside(one.span)).collect();
        self.text.apply(edits);
        Ok(())
    }

    /// The statements for what `clear` would take from a cell besides its jump and that jump's words.
    fn what_else_is_on(&self, cell: Cell) -> impl Iterator<Item = String> {
        let is_inherited = move |slot| !self.text.claims(self.rules, slot, cell);
        let colour = self.rules.paint_at(cell).map(|paint| format!("colour {cell} {}", paint.name()));
        let picture = self.picture_on(cell).map(|picture| format!("picture {cell} {}", quote(&picture)));
        let dice = self.inherited_dice(cell).map(|lead| format!("{lead} {cell}"));
        let all = [(Slot::Paint, colour), (Slot::Picture, picture), (Slot::Dice, dice)];
        all.into_iter().filter_map(move |(slot, line)| line.filter(|_| is_inherited(slot)))
    }

    pub(super) fn put_back(&mut self, rule: &HouseRule, kind: JumpKind) {
        use Statement::{Clear, Colour, Dice, Picture};
        let text = &self.text;
        let Some((marker, paragraph)) = text.paragraph(&rule.marker()) else { return };
        let written = text.statements().iter().filter(|one| {
            paragraph.contains(&one.span.start)
                && matches!(one.value, Clear(_) | Colour(..) | Picture(..) | Dice(_, Some(_)))
        });
        let removals = written.map(|one| one.span).chain([marker]).map(|span| text.removal(span));
        let is_of_its_kind = |statement: &str| matches!(RuleText::new(statement.into()).statements(), [one] if is_a_jump(&one.value, kind));
        let aside = text.set_aside().filter(|(_, statement)| is_of_its_kind(statement));
        self.text.apply(removals.chain(aside.map(|(comment, statement)| put(comment, statement))).collect::<Vec<_>>());
    }
}
