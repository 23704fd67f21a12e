//! The queue of extra moves. What a roll adds is kept out of the state until the roll ends, so a longer queue is no
//! change that hides a cycle.

use super::roll::Roll;
use super::{Fact, Field, Responder, Sink};
use crate::ir::MAX_EXTRA_MOVES;

impl<C: Responder + ?Sized, S: Sink + ?Sized> Roll<'_, C, S> {
    /// Takes the first from the queue, in place of step 1, if any waits.
    pub(super) fn begin_extra_move(&mut self) -> bool {
        self.scratch.queue.clear();
        let &[length, ref later @ ..] = self.state.extra_moves() else { return false };
        self.scratch.queue.extend_from_slice(later);
        self.extras_played = self.state.get(Field::Extras, self.mover) as usize - later.len();
        let bonus = self.state.get(Field::Bonus, self.mover);
        (self.again, self.turn_ended) = (bonus == 1, bonus == 2);
        // `enter on` sees one die, and none shows less than nothing.
        self.scratch.faces[0] = length as u32;
        (self.value, self.steps, self.dice_thrown) = (length, length, usize::from(length > 0));
        self.sink.tell(Fact::MovesExtra(length));
        true
    }

    #[inline(always)]
    pub(super) fn is_extra(&self) -> bool {
        self.extras_played > 0
    }

    /// `extra move`.
    pub(super) fn queue_move(&mut self, length: i64) {
        let most = self.rules.board.last.number();
        if length != 0 && self.extras_played + self.scratch.queue.len() < MAX_EXTRA_MOVES {
            self.scratch.queue.push(length.clamp(-most, most));
        }
    }

    /// Leaves in the state those that are still to be played, and returns whether there are any.
    #[inline(never)]
    pub(super) fn keep_queue(&mut self, can_be_played: bool) -> bool {
        let queue = if can_be_played { &self.scratch.queue[..] } else { &[] };
        let bonus = if self.turn_ended { 2 } else { self.again.into() };
        let [bonus, extras] =
            if queue.is_empty() { [0, 0] } else { [bonus, (self.extras_played + queue.len()) as i64] };
        self.state.set(Field::Bonus, self.mover, bonus);
        self.state.set(Field::Extras, self.mover, extras);
        for index in 0..MAX_EXTRA_MOVES {
            self.state.set(Field::Queued(index), self.mover, queue.get(index).copied().unwrap_or(0));
        }
        !queue.is_empty()
    }
}
