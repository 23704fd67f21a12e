//! Plays a roll from the trees, and weighs its options for `greedy`.

use super::table::Table;
use super::tree::{At, Node, Step, Tree};
use crate::engine::{Ending, Seat, Verdict, members, offer};
use crate::simulate::luck::Luck;
use crate::simulate::tally::GameResult;
use crate::strategy::{EQUAL_LEADS, Skill};

/// A choice that can go on in more ways is left to the engine.
pub(super) const MOST_WAYS: u32 = 200;

/// Why the trees cannot play a roll.
#[derive(Clone, Copy)]
pub(super) enum Miss {
    /// A roll that comes to this node has more to tell.
    Unknown(At),
    Engine,
}

/// For each set of pieces: its members, and last how many they are.
static SETS: [[u8; 9]; 256] = {
    let (mut sets, mut index) = ([[0; 9]; 256], 0);
    while index < 256 * 8 {
        let (set, piece) = (&mut sets[index / 8], index % 8);
        set[set[8] as usize] = piece as u8;
        set[8] += (index / 8 >> piece & 1) as u8;
        index += 1;
    }
    sets
};

/// Not every processor can count bits.
#[inline(always)]
pub(super) fn size(set: u32) -> u32 {
    SETS[set as u8 as usize][8].into()
}

impl Tree {
    /// Returns whether the turn has ended. After a miss, nothing has changed.
    #[inline(always)]
    pub fn play<const SEVERAL: bool>(
        &self,
        table: &mut Table,
        skill: Skill,
        mut luck: Luck,
        game: &mut GameResult,
    ) -> Result<bool, Miss> {
        let (mover, mut met, mut drawn, mut questions) = (table.mover, 0, None, 0);
        let mut at = table.players[mover].own;
        let (ends_turn, is_a_roll) = loop {
            let Node { step, first } = self.nodes[at as usize];
            at = first
                + match step {
                    Step::Throw(throws) => luck.below(throws.into()),
                    Step::Answer(percent) => {
                        questions += 1;
                        (luck.below(100) < percent.into()).into()
                    }
                    Step::Draw(pile) => {
                        let above = luck.below(table.ends(pile).last().map_or(0, |&left| left as u32)) as i16;
                        drawn = if pile.runs_down { Some((pile, above)) } else { drawn };
                        table.kind(pile, above)
                    }
                    Step::Choice(options) if skill == Skill::Random => luck.below(options.into()),
                    Step::Choice(options) => self.choose::<SEVERAL>(table, skill, first, 0..options.into())?,
                    Step::Pick if SEVERAL => {
                        let (open, spots) = (self.offer(table, at)?, &table.players[mover].spots);
                        if open == 0 {
                            0
                        } else if skill == Skill::Random || size(open) == 1 {
                            spots[usize::from(SETS[open as u8 as usize][luck.below(size(open)) as usize]) % 8] as u32
                        } else {
                            self.choose::<SEVERAL>(table, skill, first, members(open).map(|piece| spots[piece] as u32))?
                        }
                    }
                    Step::Company(spot) if table.others::<SEVERAL>(spot) == 0 => 0,
                    Step::Company(spot) => {
                        (met, at) = self.meeting(table, at, spot)?;
                        continue;
                    }
                    Step::Sets(index, value) => {
                        let lowest = table.common_slots[index as usize].range.start();
                        table.common[index as usize] = lowest + i64::from(value);
                        0
                    }
                    Step::Becomes(own) => {
                        table.players[met].own = own;
                        table.touch(met);
                        0
                    }
                    Step::Displaces(from, to) => {
                        table.shift::<SEVERAL>(met, from, to);
                        0
                    }
                    Step::Moves { from, to, ends_turn, is_a_roll } => {
                        table.shift::<SEVERAL>(mover, from, to);
                        table.players[mover].own = first;
                        table.touch(mover);
                        break (ends_turn, is_a_roll);
                    }
                    Step::Wins { is_a_roll } => {
                        game.winners.push(Seat(mover as u32));
                        game.ending = Some(Ending::Win);
                        break (true, is_a_roll);
                    }
                    Step::Unknown => return Err(Miss::Unknown(at)),
                    look => table.find::<SEVERAL>(look).ok_or(Miss::Engine)?,
                };
        };
        if let Some((pile, above)) = drawn {
            table.take(pile, above);
        }
        game.turns += u64::from(ends_turn);
        game.rolls += u64::from(is_a_roll);
        game.questions += questions;
        Ok(ends_turn)
    }

    /// Whom the mover meets on a spot where somebody is, and the node for that.
    #[inline(never)]
    pub fn meeting(&self, table: &Table, at: At, spot: i16) -> Result<(usize, At), Miss> {
        let (seat, meeting) = table.meeting(spot).ok_or(Miss::Engine)?;
        Ok((seat, *self.meetings.get(&(at, meeting)).ok_or(Miss::Unknown(at))?))
    }

    /// The pieces among which the mover picks.
    #[inline(always)]
    fn offer(&self, table: &Table, pick: At) -> Result<u32, Miss> {
        let (first, spots) = (self.nodes[pick as usize].first as usize, &table.players[table.mover].spots);
        let per_test = table.rules.features.len() + 1;
        let judge = |piece: usize, test: usize| -> Result<Verdict, Miss> {
            let mut node = self.nodes[first + (test + 1) * per_test + spots[piece % 8] as usize];
            loop {
                let found = match node.step {
                    Step::Verdict(verdict) => return Ok(verdict),
                    Step::Own(first, last) => table.count::<true>(table.mover, first, last),
                    Step::Unknown => return Err(Miss::Unknown(pick)),
                    look => table.find::<true>(look).ok_or(Miss::Engine)?,
                };
                node = self.nodes[(node.first + found) as usize];
            }
        };
        offer(table.candidates(), table.rules.compulsory.len(), judge)
    }

    #[inline(never)]
    fn choose<const SEVERAL: bool>(
        &self,
        table: &Table,
        skill: Skill,
        first: At,
        options: impl Iterator<Item = u32>,
    ) -> Result<u32, Miss> {
        let ways = &mut { MOST_WAYS };
        if skill == Skill::Greedy {
            Ok(self.best::<SEVERAL>(table, first, options, ways)?.0)
        } else {
            Err(Miss::Engine)
        }
    }

    /// The first of the children with the largest mean gain, and that gain.
    #[inline(always)]
    fn best<const SEVERAL: bool>(
        &self,
        table: &Table,
        first: At,
        mut children: impl Iterator<Item = u32>,
        ways: &mut u32,
    ) -> Result<(u32, f64), Miss> {
        children.try_fold((0, f64::MIN), |best, child| {
            let gain = self.gain::<SEVERAL>(table, first + child, ways)?;
            Ok(std::hint::select_unpredictable(gain > best.1 + EQUAL_LEADS, (child, gain), best))
        })
    }

    fn gain<const SEVERAL: bool>(&self, table: &Table, mut at: At, ways: &mut u32) -> Result<f64, Miss> {
        loop {
            let Node { step, first } = self.nodes[at as usize];
            let mut mean = |weights: &mut dyn Iterator<Item = u32>| {
                let mut possible = (first..).zip(weights).filter(|&(_, weight)| weight > 0);
                let (sum, total) = possible.try_fold((0.0, 0.0), |(sum, total), (child, weight)| {
                    Ok((sum + f64::from(weight) * self.gain::<SEVERAL>(table, child, ways)?, total + f64::from(weight)))
                })?;
                Ok(sum / total)
            };
            at = match step {
                Step::Sets(..) | Step::Becomes(_) | Step::Moves { .. } | Step::Wins { .. } => {
                    *ways = ways.checked_sub(1).ok_or(Miss::Engine)?;
                    return self.asides[at as usize].gain.map(f64::from).ok_or(Miss::Engine);
                }
                Step::Company(spot) if table.others::<SEVERAL>(spot) == 0 => first,
                Step::Company(spot) => self.meeting(table, at, spot)?.1,
                Step::Throw(throws) => return mean(&mut (0..throws).map(|_| 1)),
                Step::Answer(percent) => return mean(&mut [100 - percent, percent].into_iter().map(u32::from)),
                Step::Draw(pile) => {
                    let ends = table.ends(pile);
                    return mean(&mut [&0].into_iter().chain(ends).zip(ends).map(|(start, end)| (end - start) as u32));
                }
                Step::Choice(options) => return Ok(self.best::<SEVERAL>(table, first, 0..options.into(), ways)?.1),
                Step::Pick => match self.offer(table, at)? {
                    0 => first,
                    open => {
                        let spots = members(open).map(|piece| table.players[table.mover].spots[piece] as u32);
                        return Ok(self.best::<SEVERAL>(table, first, spots, ways)?.1);
                    }
                },
                Step::Unknown => return Err(Miss::Unknown(at)),
                look => first + table.find::<SEVERAL>(look).ok_or(Miss::Engine)?,
            };
        }
    }
}
