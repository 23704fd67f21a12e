//! The colours that a card leads to, which it shows to those who cannot read yet.

use super::unfold::{Met, unfold};
use crate::ir::{Action, CardKind, Direction, MoveKind, Paint, Rules};
use crate::render::key::words::Held;
use crate::render::marks::has_collisions;

/// Of a card's actions, with those of its effects, no more are looked at.
const MOST_WORK: usize = 1000;
const MOST_SHOWN: usize = 4;
/// The catalogues have words for the next, the second and the third.
pub(super) const FURTHEST_NAMED: usize = 3;

pub(in crate::render) struct Colours {
    /// One for each move.
    pub paints: Vec<Paint>,
    /// All that the card does is to lead to a cell of one colour, past the nearer ones if it has several moves.
    pub say_it_all: bool,
}

impl Colours {
    pub fn of(rules: &Rules, kind: &CardKind) -> Colours {
        let (mut sure, mut possible, mut does_more) = (vec![], vec![], false);
        let ended = unfold(rules, &kind.body, &mut { MOST_WORK }, &mut |met, words, _| {
            if let Met::Action(Action::Move { kind: MoveKind::Goto, amount, quietly }, is_sure) = met
                && let Held::Colour(direction, paint) = words.held(amount)
            {
                if is_sure { &mut sure } else { &mut possible }.push((paint, *quietly));
                does_more |= !is_sure || direction != Direction::Next;
            } else {
                does_more |= !matches!(met, Met::Action(Action::Call(id, _), true) if rules.effect(*id).text.is_none());
            }
        });
        let passes = |&(paint, is_quiet): &(Paint, bool)| is_quiet && paint == sure[0].0 && !has_collisions(rules);
        let is_one_move = sure.split_last().is_some_and(|(&last, rest)| {
            last == (sure[0].0, false) && rest.len() < FURTHEST_NAMED && rest.iter().all(passes)
        });
        // Where it depends, as on an answer, a colour is shown only if there is no other that the card could lead to.
        possible.dedup_by_key(|(paint, _)| *paint);
        let shown = if sure.is_empty() && possible.len() == 1 { possible } else { sure };
        Colours {
            paints: shown.into_iter().take(MOST_SHOWN).map(|(paint, _)| paint).collect(),
            say_it_all: is_one_move && !does_more && ended.is_some(),
        }
    }
}
