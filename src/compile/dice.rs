//! Dice and roll patterns.

use super::geometry::empty_range;
use super::ir::{Combine, Dice, DiceId, Die, MAX_DICE, MAX_FACES, Pattern, PatternId, Site, Throws, merge_runs};
use super::{Context, limit_exceeded, out_of_range};
use crate::diagnostic::Diagnostic;
use crate::syntax::{self, DiceGroup, Faces, PatternItem};

impl Context<'_> {
    pub(super) fn default_dice(&mut self, written: Option<&syntax::Dice>) -> DiceId {
        match written {
            Some(dice) => self.dice(dice),
            None => self.add_dice(Dice { dice: vec![Die::UpTo(6)], combine: Combine::Sum, site: None }),
        }
    }

    pub(super) fn dice(&mut self, written: &syntax::Dice) -> DiceId {
        let mut dice = Vec::new();
        for group in &written.groups {
            match die(group) {
                Ok(die) => {
                    dice.extend(std::iter::repeat_n(die, group.count.unwrap_or(1).min(MAX_DICE as i64 + 1) as usize))
                }
                Err(fault) => self.report(*fault),
            }
            if dice.len() > MAX_DICE {
                self.report(
                    limit_exceeded(format!("a throw may have at most {MAX_DICE} dice")).label(written.span, "too many"),
                );
                break;
            }
        }
        self.add_dice(Dice { dice, combine: written.combine, site: Some(Site(written.span)) })
    }

    fn add_dice(&mut self, dice: Dice) -> DiceId {
        self.tables.dice.push(dice);
        DiceId(self.tables.dice.len() as u32 - 1)
    }

    pub(super) fn pattern(&mut self, written: &syntax::Pattern) -> PatternId {
        let throws = self.throws(written);
        self.add_pattern(Pattern { throws, site: Site(written.span) })
    }

    pub(super) fn add_pattern(&mut self, pattern: Pattern) -> PatternId {
        self.tables.patterns.push(pattern);
        PatternId(self.tables.patterns.len() as u32 - 1)
    }

    pub(super) fn throws(&mut self, written: &syntax::Pattern) -> Throws {
        let mut throws = Throws::default();
        for item in &written.value {
            match &item.value {
                &PatternItem::Value(value) => throws.values.push((value, value)),
                &PatternItem::Range(low, high) if low > high => self.report(empty_range(low, high, item.span)),
                &PatternItem::Range(low, high) => throws.values.push((low, high)),
                PatternItem::Doubles => throws.doubles = true,
                &PatternItem::Any(face) => throws.any.push(face),
                PatternItem::Faces(faces) => throws.exact.push(sorted(faces.clone())),
            }
        }
        merge_runs(&mut throws.values);
        throws.any.sort_unstable();
        throws.any.dedup();
        throws.exact.sort_unstable();
        throws.exact.dedup();
        throws
    }
}

fn sorted(mut faces: Vec<i64>) -> Vec<i64> {
    faces.sort_unstable();
    faces
}

fn die(group: &DiceGroup) -> Result<Die, Box<Diagnostic>> {
    let sides = match &group.faces {
        Faces::UpTo(sides) => *sides,
        Faces::Listed(faces) => faces.len() as i64,
    };
    let fault = match &group.faces {
        _ if group.count == Some(0) => out_of_range("a throw needs at least one die").label(group.span, "no dice"),
        _ if sides < 2 => out_of_range("a die needs at least two faces")
            .label(group.span, "too few")
            .with_help("the usual die is `d6`"),
        _ if sides > MAX_FACES as i64 => {
            limit_exceeded("a die may have at most 10,000 faces").label(group.span, "too many")
        }
        Faces::UpTo(_) => return Ok(Die::UpTo(sides as u32)),
        Faces::Listed(faces) => match faces.iter().find(|face| u32::try_from(face.value).is_err()) {
            Some(face) => out_of_range("a face is a number from 0 to 4,294,967,295").label(face.span, "not a face"),
            None => return Ok(Die::Listed(faces.iter().map(|face| face.value as u32).collect())),
        },
    };
    Err(Box::new(fault))
}
