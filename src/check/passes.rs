//! `free_pass`: a piece is on offer that is sure to change nothing, while another could move.

use crate::diagnostic::{Code, Diagnostic};
use crate::engine::{Fact, Seat, Sink, State};
use crate::ir::{Action, Cell, Rules, Site};

/// Whether the rules have anything that could keep a piece where it is, once it has been offered.
pub(super) fn may_be_offered(rules: &Rules) -> bool {
    let traits = &rules.traits;
    let stops = |action: &Action| matches!(action, Action::Stay | Action::CancelMove);
    rules.settings.pieces > 1
        && (traits.moving_handlers.iter().chain(traits.moving_cards.iter().flatten()).any(|&moves| moves)
            || rules.actions().any(stops)
            || rules.collision_rule.actions.iter().any(stops))
}

/// What one way of playing a roll did, once its piece was chosen.
#[derive(Clone, Copy, Default)]
pub(super) struct Pick {
    /// Its place among those on offer, and its cell; `None` if there was no choice.
    pub piece: Option<(usize, Cell)>,
    mover: Option<Seat>,
    throw: i64,
    /// A slide or a bounce that ends where the move began counts too, since the piece has been played.
    pub has_changed: bool,
    rolls_again: bool,
    /// The rule that ran last.
    rule: Option<Site>,
    has_met: bool,
}

impl Sink for Pick {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Rolled(_, throw) | Fact::MovesExtra(throw) => *self = Pick { throw, ..Pick::default() },
            Fact::Chose(offer, index) if let Some(cells) = offer.pieces() => {
                (self.piece, self.mover) = (Some((index, Cell(cells[index] as u32))), Some(offer.seat));
            }
            Fact::Moved { .. }
            | Fact::Counted(..)
            | Fact::WillSkip(..)
            | Fact::Freed(_)
            | Fact::Drew { .. }
            | Fact::TurnCancelled => {
                self.has_changed = self.piece.is_some();
            }
            Fact::MoveCancelled => self.has_changed = false,
            Fact::RollsAgain => self.rolls_again = true,
            Fact::HandlerRan(site) | Fact::Entered(site) => (self.rule, self.has_met) = (Some(site), false),
            Fact::Met(..) => self.has_met = true,
            _ => {}
        }
    }
}

/// Hears the ways of playing the rolls from one state, in the explorer's order. `T` is kept for a piece that may be idle.
pub(super) struct Offers<T> {
    /// For each piece on the present offer: the first way to play it, and what all the ways have done so far.
    pieces: Vec<(Option<T>, Pick)>,
    found: Option<(Pick, T)>,
}

impl<T> Offers<T> {
    pub fn new() -> Offers<T> {
        Offers { pieces: vec![], found: None }
    }

    /// `after` is `None` if the roll met a fault.
    pub fn add(&mut self, mut pick: Pick, after: Option<&State>, keep: impl FnOnce() -> T) {
        let Some((index, _)) = pick.piece else { return };
        pick.has_changed |=
            !after.zip(pick.mover).is_some_and(|(after, mover)| after.is_playing(mover) && after.throws_next());
        if index + 1 < self.pieces.len() {
            self.close();
        }
        match self.pieces.get_mut(index) {
            Some((_, known)) => {
                known.has_changed |= pick.has_changed;
                known.rolls_again |= pick.rolls_again;
            }
            None => self.pieces.push(((!pick.has_changed).then(keep), pick)),
        }
    }

    fn close(&mut self) {
        // A piece that alone earns another roll is worth picking.
        let moving = self.pieces.iter().filter(|(_, pick)| pick.has_changed);
        let one_rolls_again = moving.map(|(_, pick)| pick.rolls_again).max();
        let mut idle =
            self.pieces.drain(..).filter(|(_, pick)| !pick.has_changed && Some(pick.rolls_again) <= one_rolls_again);
        self.found = self.found.take().or_else(|| idle.find_map(|(kept, pick)| Some((pick, kept?))));
    }

    /// Once all the ways have been heard.
    pub fn take_free_pass(&mut self) -> Option<(Pick, T)> {
        self.close();
        self.found.take()
    }
}

pub(super) fn free_pass(rules: &Rules, pick: &Pick) -> Diagnostic {
    let (sites, cell) = (&rules.settings.sites, pick.piece.map_or(Cell(0), |(_, cell)| cell));
    let message =
        format!("a player can pass a roll of {} by picking the piece on {cell}, which will not move", pick.throw);
    let cause = sites
        .collision
        .filter(|_| pick.has_met)
        .or(pick.rule)
        .or(rules.body_at(rules.board.nearest(cell.number() + pick.throw)).map(|body| body.site));
    let lint = Diagnostic::new(Code::FreePass, message);
    let lint = cause
        .into_iter()
        .fold(lint, |lint, site| lint.label(site.span(), "with this rule, the piece stays where it is"));
    let lint = sites.pieces.into_iter().fold(lint, |lint, site| lint.label(site.span(), "another piece could move"));
    let condition = match pick.has_met {
        true => "others(target) > 0".into(),
        false => format!("position == {cell} and roll == {}", pick.throw),
    };
    lint.with_help(format!(
        "keep such a piece from being offered, as with `forbid move if {condition}`; or add `allow free_pass`"
    ))
    .with_fix(rules.amendment("allow free_pass"))
}
