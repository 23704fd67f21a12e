//! Whether rolls that were played at an empty table can be relied on at a full one.
//!
//! A roll goes the same way wherever it looked at nothing. One that looked at a single cell goes the same way unless a
//! piece stands there. So if the rolls that help depend on more cells than there are such pieces, one of them is left.

use crate::engine::{Fact, Look, Sink};
use crate::ir::{Action, Cell, Rules, Target, Trait, Who};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Brings a piece home.
    Runner,
    /// Ends their turn, and does nothing to the runner.
    Bystander,
    /// Ends their turn.
    Taker,
}

/// What a roll does for the mover's role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    None,
    Nearer,
    Done,
}

/// What a roll needs of the table.
#[derive(Clone, Copy, Default)]
enum Need {
    #[default]
    Nothing,
    /// None of so many pieces may be on this cell.
    Empty(i64, usize),
    TooMuch,
}

pub(super) struct Reliance<'r> {
    rules: &'r Rules,
    pub role: Role,
    /// The pieces of all other players.
    others: usize,
    /// The pieces that must not be met; and those that `with occupants` must not act on.
    threats: [usize; 2],
    /// The foremost of several pieces is taken, and only forwards. A runner must do so if the rules see the other pieces.
    takes_the_foremost: bool,

    from: Cell,
    /// The cells and pieces of each [`Need::Empty`] of the rolls that help from here.
    needs: Vec<(i64, usize)>,
    /// One of those rolls can be had, wherever the others stand.
    pub is_sure: bool,
    pub has_looked_at_common: bool,

    need: Need,
    /// A `with` has run, and at a real table may have changed what the roll goes on to see.
    has_acted_on_others: bool,
}

impl<'r> Reliance<'r> {
    pub fn new(rules: &'r Rules, players: usize, role: Role) -> Reliance<'r> {
        let (pieces, handlers) = (rules.settings.pieces, &rules.handlers.collision);
        let others = pieces * (players - 1);
        let runners = if role == Role::Bystander { pieces } else { 0 };
        let mut bodies = handlers.iter().map(|handler| &handler.body).chain([&rules.collision_rule]);
        let met = match bodies.all(|body| spares_the_mover(rules, &body.actions)) {
            false => others,
            true if !handlers.is_empty() => runners,
            // The setting only moves a piece, which matters only if the runner is taking that one home.
            true => runners.min(rules.collision_rule.actions.len()),
        };
        let sees_own =
            rules.traits.counts_own_pieces || rules.traits.has_any(&[Trait::ActsBeforeThrow, Trait::ActsOnThrow]);
        Reliance {
            rules,
            role,
            others,
            threats: [met, runners],
            takes_the_foremost: pieces > 1 && (role != Role::Runner || sees_own),
            from: Cell(0),
            needs: vec![],
            is_sure: false,
            has_looked_at_common: false,
            need: Need::Nothing,
            has_acted_on_others: false,
        }
    }

    /// The rolls from another state follow.
    pub fn begin(&mut self, from: Cell) {
        self.needs.clear();
        (self.from, self.is_sure, self.has_looked_at_common) = (from, false, false);
    }

    /// The roll that was heard has left the piece on `to`.
    pub fn end_roll(&mut self, progress: Progress, to: Cell) {
        let need = std::mem::take(&mut self.need);
        self.has_acted_on_others = false;
        // Where one of several pieces does not move, another may have to, unless they are all on one cell.
        let are_together = self.takes_the_foremost && self.from == self.rules.board.floor();
        let is_this_piece = self.rules.settings.pieces == 1 || to != self.from || are_together;
        let is_forwards = progress == Progress::Done || !self.takes_the_foremost || to > self.from;
        match need {
            _ if progress == Progress::None || !is_this_piece || !is_forwards => {}
            Need::TooMuch => {}
            Need::Nothing => self.is_sure = true,
            Need::Empty(cell, pieces) => {
                match self.needs.iter_mut().find(|need| need.0 == cell) {
                    Some(known) => known.1 = known.1.min(pieces),
                    None => self.needs.push((cell, pieces)),
                }
                // The pieces that threaten one roll are among those that threaten a roll with more.
                let cells_for = |pieces| self.needs.iter().filter(|need| need.1 <= pieces).count();
                self.is_sure |= self.threats.into_iter().chain([self.others]).any(|pieces| cells_for(pieces) > pieces);
            }
        }
    }

    fn needs_empty(&mut self, cell: i64, pieces: usize) {
        self.need = match self.need {
            _ if pieces == 0 => return,
            _ if self.has_acted_on_others => Need::TooMuch,
            Need::Nothing => Need::Empty(cell, pieces),
            Need::Empty(known, most) if known == cell => Need::Empty(cell, most.max(pieces)),
            Need::Empty(..) | Need::TooMuch => Need::TooMuch,
        }
    }

    fn look(&mut self, look: Look) {
        match look {
            Look::Seat(_) | Look::Position | Look::Goals | Look::Offer | Look::Tested(..) => {}
            Look::Company(cell) => self.needs_empty(cell.number(), self.threats[0]),
            Look::Others(_, first, last) if first == last || self.others == 0 => self.needs_empty(first, self.others),
            Look::Occupants(cell) => {
                self.needs_empty(cell.number(), self.threats[1]);
                self.has_acted_on_others = true;
            }
            Look::Everybody if self.role != Role::Bystander => self.has_acted_on_others = true,
            Look::Own(_, cell, _) if self.rules.settings.pieces == 1 || cell > self.from.number() => {}
            Look::Common(_) if !self.has_acted_on_others => self.has_looked_at_common = true,
            Look::Rivals if self.others == 0 && self.rules.settings.pieces == 1 => {}
            Look::Others(..) => self.need = Need::TooMuch,
            Look::Everybody | Look::Own(..) | Look::Common(_) | Look::Rivals | Look::Origin => {
                self.need = Need::TooMuch
            }
        }
    }
}

impl Sink for Reliance<'_> {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Looked(look) => self.look(look),
            Fact::Drew { deck, .. } if self.rules.deck(deck).runs_down() => self.need = Need::TooMuch,
            Fact::TurnCancelled => self.need = Need::TooMuch,
            _ => {}
        }
    }
}

/// Whether some actions of a collision act only on those who were met.
fn spares_the_mover(rules: &Rules, actions: &[Action]) -> bool {
    use Action::*;
    actions.iter().all(|action| match action {
        Say(_) | Write(Target::Local(_), _) => true,
        Write(Target::Counter(id), _) => !rules.traits.decisive_counters[id.0 as usize],
        With(who, _) => matches!(who, Who::Occupants),
        If(..) | Choose(_) => action.blocks().into_iter().all(|block| spares_the_mover(rules, block)),
        Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release => false,
        RollAgain | EndTurn | Stay | CancelMove | CancelTurn | Write(Target::Steps, _) => false,
        Call(..) | Throw(_) | Draw(_) | ExtraMove(_) => false,
    })
}
