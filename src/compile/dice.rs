//! Dice and roll patterns.

use super::{Context, limit_exceeded, out_of_range};
use crate::ir::{Combine, Dice, DiceId, Die, MAX_DICE, MAX_FACES, Pattern, PatternId, Site, Throws, merge_runs};
use crate::syntax::{self, Amount, DiceGroup, DiceOrDeck, Faces, Number, PatternItem};

impl Context<'_> {
    pub(super) fn default_dice(&mut self, written: Option<&DiceOrDeck>) -> DiceId {
        match written {
            Some(dice_or_deck) => self.dice_or_deck(dice_or_deck),
            None => self.add_dice(Dice { dice: vec![Die::UpTo(6)], combine: Combine::Sum, site: None, deck: None }),
        }
    }

    /// A deck's die gets its faces once the cards are known.
    pub(super) fn dice_or_deck(&mut self, written: &DiceOrDeck) -> DiceId {
        let name = match written {
            DiceOrDeck::Dice(dice) => return self.dice(dice),
            DiceOrDeck::Deck(name) => name,
        };
        let id = self.deck_named(name);
        self.dealt.extend(id.filter(|_| !self.names.only_indexing).map(|id| (id, name.span)));
        let deck = id.map(|id| (id, self.names.decks[id.0 as usize].name.value.as_str().into()));
        self.add_dice(Dice { dice: vec![], combine: Combine::Sum, site: Some(Site(name.span)), deck })
    }

    pub(super) fn dice(&mut self, written: &syntax::Dice) -> DiceId {
        let mut dice = Vec::new();
        for group in &written.groups {
            if let Some(die) = self.die(group) {
                dice.extend(std::iter::repeat_n(die, group.count.unwrap_or(1).min(MAX_DICE as i64 + 1) as usize));
            }
            if dice.len() > MAX_DICE {
                let fault = limit_exceeded(format!("a throw may have at most {MAX_DICE} dice"));
                self.report(fault.label(written.span, "too many"));
                break;
            }
        }
        self.add_dice(Dice { dice, combine: written.combine, site: Some(Site(written.span)), deck: None })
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
                PatternItem::Value(value) => throws.values.extend(self.amount(value).map(|one| (one.value, one.value))),
                PatternItem::Range(low, high) => {
                    throws.values.extend(self.range(low, high).map(|[low, high]| (low.value, high.value)))
                }
                PatternItem::Doubles => throws.doubles = true,
                PatternItem::Any(face) => throws.any.extend(self.amount(face).map(|face| face.value)),
                PatternItem::Faces(faces) => throws.exact.push(faces.clone()),
            }
        }
        merge_runs(&mut throws.values);
        throws.any.sort_unstable();
        throws.any.dedup();
        throws.exact.iter_mut().for_each(|faces| faces.sort_unstable());
        throws.exact.sort_unstable();
        throws.exact.dedup();
        throws
    }

    fn range(&mut self, low: &Amount, high: &Amount) -> Option<[Number; 2]> {
        let (low, high) = self.amount(low).zip(self.amount(high))?;
        if low.value > high.value {
            self.report_empty_range(low.value, high.value, [low.span, high.span]);
        }
        (low.value <= high.value).then_some([low, high])
    }

    /// `None` if a fault has been reported.
    fn die(&mut self, group: &DiceGroup) -> Option<Die> {
        let (sides, named) = match &group.faces {
            Faces::UpTo(sides) => (*sides, vec![]),
            Faces::Listed(faces) => {
                let named: Vec<_> = faces.iter().map(|face| self.amount(face)).collect();
                (faces.len() as i64, named.into_iter().collect::<Option<_>>()?)
            }
            Faces::Spinner(low, high) => {
                let [low, high] = self.range(low, high)?;
                (high.value.saturating_sub(low.value).saturating_add(1), vec![low, high])
            }
        };
        let (noun, part, usual) = match group.faces {
            Faces::Spinner(..) => ("spinner", "number", "a usual one is `spinner 1..6`"),
            _ => ("die", "face", "the usual die is `d6`"),
        };
        let fault = if group.count == Some(0) {
            out_of_range("a throw needs at least one die").label(group.span, "no dice")
        } else if sides < 2 {
            out_of_range(format!("a {noun} needs at least two {part}s")).label(group.span, "too few").with_help(usual)
        } else if sides > MAX_FACES as i64 {
            limit_exceeded(format!("a {noun} may have at most 10,000 {part}s")).label(group.span, "too many")
        } else if let Some(face) = named.iter().find(|face| u32::try_from(face.value).is_err()) {
            out_of_range("a face is a number from 0 to 4,294,967,295").label(face.span, "not a face")
        } else {
            return Some(match group.faces {
                Faces::UpTo(_) => Die::UpTo(sides as u32),
                Faces::Listed(_) => Die::Listed(named.iter().map(|face| face.value as u32).collect()),
                Faces::Spinner(..) => Die::Spinner(named[0].value as u32, named[1].value as u32),
            });
        };
        self.report(fault);
        None
    }
}
