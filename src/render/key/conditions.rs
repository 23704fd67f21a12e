//! Conditions in plain words. Those that would need brackets become a list.

use super::outline::Clause;
use super::words::Words;
use crate::ir::{Answer, Comparison, Condition, Number, Progression};
use crate::language::say;

/// No more conditions than this are joined in a sentence.
const MOST_JOINED: usize = 3;

impl Words<'_> {
    /// Words to follow "if".
    pub(super) fn condition(&self, condition: &Condition) -> Clause {
        self.claim(condition, true)
    }

    /// That the condition `holds`, or that it does not.
    fn claim(&self, condition: &Condition, holds: bool) -> Clause {
        let pick = |yes, no| if holds { yes } else { no };
        Clause::simple(match condition {
            Condition::Compare(comparison, both)
                if let [Number::Pieces(whose, cell), Number::Constant(bound)] = &**both
                    && let Some(is_any) = asks_for_any(*comparison, *bound) =>
            {
                self.pieces_on(if is_any == holds { "some-piece-on" } else { "no-piece-on" }, *whose, cell)
            }
            Condition::Compare(comparison, both) => {
                let id = match comparison {
                    Comparison::Equal => pick("is", "is-not"),
                    Comparison::NotEqual => pick("is-not", "is"),
                    Comparison::Less => pick("is-less", "is-at-least"),
                    Comparison::AtMost => pick("is-at-most", "is-more"),
                    Comparison::Greater => pick("is-more", "is-at-most"),
                    Comparison::AtLeast => pick("is-at-least", "is-less"),
                };
                say!(self, id, left = self.number(&both[0]), right = self.number(&both[1]))
            }
            Condition::In(number, list) => {
                let right = self.language.any_of(list.iter().map(|run| self.progression(run)));
                say!(self, pick("is", "is-not"), left = self.number(number), right)
            }
            Condition::Not(inner) => return self.claim(inner, !holds),
            Condition::And(_) | Condition::Or(_) => return self.compound(condition, holds),
            Condition::AskCard(deck, _) => {
                let question = self.card_of(*deck);
                say!(self, pick("answers-right", "answers-wrong"), question)
            }
            Condition::Ask(question, _, answer) => {
                let id = if !matches!(answer, Answer::Unknown) {
                    pick("answers-right", "answers-wrong")
                } else {
                    pick("says-yes", "says-no")
                };
                say!(self, id, question = self.quoted(question))
            }
        })
    }

    fn compound(&self, condition: &Condition, holds: bool) -> Clause {
        let needs_all = matches!(condition, Condition::And(_)) == holds;
        let (mut pending, mut parts, mut is_mixed) = (vec![(condition, holds)], vec![], false);
        while let Some((part, holds)) = pending.pop() {
            match part {
                Condition::Not(inner) => pending.push((inner, !holds)),
                Condition::And(both) | Condition::Or(both)
                    if (matches!(part, Condition::And(_)) == holds) == needs_all =>
                {
                    pending.extend(both.iter().rev().map(|side| (side, holds)))
                }
                _ => {
                    is_mixed |= matches!(part, Condition::And(_) | Condition::Or(_));
                    parts.push(self.claim(part, holds));
                }
            }
        }
        if is_mixed || parts.len() > MOST_JOINED {
            let listed = |part: Clause| part.reworded(|condition| say!(self, "listed-condition", condition));
            let heading = say!(self, if needs_all { "all-of" } else { "any-of" });
            return Clause::list(heading, parts.into_iter().map(listed).collect());
        }
        let texts = parts.iter().map(|part| &part.text);
        Clause::simple(if needs_all { self.language.all_of(texts) } else { self.language.any_of(texts) })
    }

    fn progression(&self, &Progression { first, last, step }: &Progression) -> String {
        match step {
            _ if first == last => first.to_string(),
            1 => say!(self, "from-to", first, last),
            _ => say!(self, "from-to-by", first, last, step),
        }
    }
}

/// Whether comparing a count with this bound asks if there is any (`true`), or none.
fn asks_for_any(comparison: Comparison, bound: i64) -> Option<bool> {
    match (comparison, bound) {
        (Comparison::Greater | Comparison::NotEqual, 0) | (Comparison::AtLeast, 1) => Some(true),
        (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => Some(false),
        _ => None,
    }
}
