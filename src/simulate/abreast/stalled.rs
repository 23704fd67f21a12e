//! The rolls that no quick roll holds for: from a tree if it has been kept, and else by the engine.

use smallvec::SmallVec;

use super::Abreast;
use super::known::{CROWD, NOBODY, SOMEBODY, Step, TurnFlags, UNTOUCHED, goes_on};
use super::pack::{MOST_PLAYERS, PACK};
use super::trace::{Before, LONGEST_PATH, Replies, Tracer};
use crate::engine::{Ending, Responder, Silence, Sink, TurnStart};
use crate::play::Generator;
use crate::simulate::draws::throws_of;
use crate::simulate::{Progress, Stop};

impl Abreast {
    /// Returns whether the game is over.
    #[inline(always)]
    pub(super) fn play_stalled(
        &mut self,
        game: usize,
        throw: u16,
        generator: &mut Generator,
        progress: &mut Progress,
    ) -> Result<bool, Stop> {
        let (memory, pack, at) = (&self.memory, &mut self.packs[game / PACK], game % PACK);
        let mut node = memory.root(pack.places[0][at], throw);
        let (mut drawn, mut replies, mut met, mut questions) = ([0; LONGEST_PATH], 0, 0, 0);
        loop {
            let mut reply = |found: u32| {
                drawn[replies] = found;
                replies += 1;
                found
            };
            let found = match node.step {
                Step::Occupant(cell) => {
                    let places = pack.places[..self.players].iter().enumerate().skip(1);
                    match places.fold(0u32, |there, (index, place)| {
                        there | u32::from(memory.cell_of(place[at]) == cell) << index
                    }) {
                        0 => NOBODY,
                        one if one.is_power_of_two() && met == 0 => {
                            met = one.trailing_zeros() as usize;
                            node = memory.after_meeting(node, SOMEBODY + u32::from(pack.places[met][at]));
                            continue;
                        }
                        _ => CROWD,
                    }
                }
                Step::Common => self.records[game].common,
                Step::Answer(percent) => {
                    questions += 1;
                    reply(generator.answer(percent).into())
                }
                Step::Throw(id) => {
                    reply(generator.below(throws_of(self.engine.rules().dice(id)).expect("it has been kept")) as u32)
                }
                Step::Does { own, other, common, count } => {
                    // If nobody was met, that is the mover's place, which is written next.
                    pack.places[met][at] = other;
                    pack.places[0][at] = own;
                    pack.count(at, count, self.players);
                    self.records[game].result.questions += questions;
                    let kept = &mut self.records[game].common;
                    *kept = if common == UNTOUCHED { *kept } else { common.into() };
                    return Ok(false);
                }
                Step::Wins => {
                    let winner = self.mover(game);
                    let result = &mut self.records[game].result;
                    result.winners.push(winner);
                    result.questions += questions;
                    (result.turns, result.rolls, result.ending) =
                        (result.turns + 1, result.rolls + 1, Some(Ending::Win));
                    return Ok(true);
                }
                Step::Unknown | Step::WholeTable => {
                    let is_new = node.step == Step::Unknown;
                    self.play_at_the_table(game, throw, &drawn[..replies], is_new, generator)?;
                    return progress.spend(self.engine.work()).map(|()| self.records[game].result.ending.is_some());
                }
            };
            node = memory.after(node, found);
        }
    }

    /// `drawn` are the replies that the roll has had. It is kept if it `is_new`.
    #[inline(never)]
    fn play_at_the_table(
        &mut self,
        game: usize,
        throw: u16,
        drawn: &[u32],
        is_new: bool,
        generator: &mut Generator,
    ) -> Result<(), Stop> {
        if self.memory.is_full(self.players) {
            self.start_memory_afresh();
        }
        self.load(game, None);
        let (mover, referee, at) = (self.mover(game), self.engine.referee(), game % PACK);
        let seated = self.seats(game).zip(&self.packs[game / PACK].places);
        let before: SmallVec<[_; MOST_PLAYERS]> =
            seated.map(|(seat, place)| (seat, self.memory.cell_of(place[at]), place[at])).collect();
        let trace = self.trace.get_mut();
        trace.path.clear();
        (trace.needs_table, trace.met) = (!is_new, None);
        let is_a_roll = referee.attend(self.engine.state_mut(), mover, &mut Silence) == TurnStart::Plays;
        let mut count = TurnFlags::new(true, false);
        if is_a_roll {
            let (trace, record) = (&self.trace, &mut self.records[game]);
            let before = Before { others: &before[1..], common: self.commons.map(|commons| (record.common, commons)) };
            let mut supply = Replies { trace, throw: Some(throw), drawn, generator, questions: 0 };
            let rolled = self
                .engine
                .roll_without_passing::<dyn Responder, dyn Sink>(&mut supply, &mut Tracer { trace, before })?;
            (count, record.result.ending) = (TurnFlags::new(rolled.turns > 0, true), rolled.ending);
            record.result.winners.extend(rolled.winners);
            record.result.questions += supply.questions;
        }
        self.read(game);

        #[cfg(test)]
        let is_new = is_new && !self.is_forgetful;
        if is_new {
            let (trace, record, places) = (self.trace.borrow(), &self.records[game], &self.packs[game / PACK].places);
            let end = if trace.needs_table {
                Step::WholeTable
            } else if !is_a_roll || goes_on(self.engine.state(), trace.met.into_iter().chain([mover])) {
                let met = before.iter().position(|player| Some(player.0) == trace.met).unwrap_or(0);
                let common = if trace.has(Step::Common) { record.common as u16 } else { UNTOUCHED };
                Step::Does { own: places[0][at], other: places[met][at], common, count }
            } else if referee.is_won_outright() && record.result.winners[..] == [mover] {
                Step::Wins
            } else {
                Step::WholeTable
            };
            self.memory.keep(before[0].2, throw, &trace.path, end);
        }
        self.packs[game / PACK].count(at, count, self.players);
        Ok(())
    }
}
