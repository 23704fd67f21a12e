//! Plays a roll from the trees, and weighs its options for `greedy`.

use std::hint::select_unpredictable;

use super::table::{Player, SETS, Table, size};
use super::tree::{At, Node, Spot, Step, Tree};
use crate::engine::{Status, members, offer};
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

/// Who rolls next.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Mover,
    Another,
    Nobody,
}

/// A deck, and how many cards were above the one that was drawn. It is taken away when the roll is sure to be played.
type Drawn = Option<(usize, u32)>;

impl Tree {
    /// `root` is the mover's. After a miss, nothing has changed.
    #[inline(always)]
    pub fn play<const SEVERAL: bool>(
        &self,
        table: &mut Table,
        root: Node,
        mut luck: Luck,
        game: &mut GameResult,
    ) -> Result<Next, Miss> {
        // Most rolls take these steps in this order, and are much quicker without a loop.
        let (nodes, mover, mut drawn) = (&self.nodes[..], table.mover, None);
        let mut at = match root.step {
            Step::Throw(throws) => root.first + luck.below(throws.into()),
            Step::Draw(deck) => root.first + draw(table, deck, &mut luck, &mut drawn),
            _ => table.players[mover].own,
        };
        if SEVERAL && let Node { step: Step::Pick, first } = nodes[at as usize] {
            at = first + self.pick(table, &table.players[mover], at, &mut luck)?;
        }
        let mut node = &nodes[at as usize];
        if let Step::Company(spot) = node.step {
            if !table.is_clear(mover, spot) {
                return self.play_on::<SEVERAL>(table, at, luck, drawn, game);
            }
            (at, node) = (node.first, &nodes[node.first as usize]);
        }
        match end::<SEVERAL>(node, table, mover, drawn, game) {
            Some(next) => Ok(next),
            None => self.play_on::<SEVERAL>(table, at, luck, drawn, game),
        }
    }

    /// The same from any node.
    #[cold]
    #[inline(never)]
    pub fn play_on<const SEVERAL: bool>(
        &self,
        table: &mut Table,
        mut at: At,
        mut luck: Luck,
        mut drawn: Drawn,
        game: &mut GameResult,
    ) -> Result<Next, Miss> {
        let (mut met, mut questions, mut finishes) = (0, 0, false);
        let next = loop {
            let node = &self.nodes[at as usize];
            let found = match node.step {
                Step::Throw(throws) => luck.below(throws.into()),
                Step::Answer(percent) => {
                    questions += 1;
                    (luck.below(100) < percent.into()).into()
                }
                Step::Draw(deck) => draw(table, deck, &mut luck, &mut drawn),
                Step::Choice(options) if is_random(table) => luck.below(options.into()),
                Step::Choice(options) => self.choose(table, node.first, 0..options.into())?,
                Step::Pick => self.pick(table, &table.players[table.mover], at, &mut luck)?,
                Step::Company(spot) => {
                    (met, at) = self.meeting(table, at, spot).map(|(seat, at)| (seat.unwrap_or(met), at))?;
                    continue;
                }
                Step::Finishes if table.has_a_minor_place() => {
                    finishes = true;
                    0
                }
                Step::Sets(index, value) => {
                    table.common[index as usize] = value.into();
                    0
                }
                Step::Becomes(own) => {
                    table.players[met].own = own;
                    table.touch(met);
                    0
                }
                Step::Displaces(from, to) => {
                    table.shift::<SEVERAL>(met, from, to, table.players[met].own);
                    0
                }
                Step::Moves { .. } => {
                    break end::<SEVERAL>(node, table, table.mover, drawn, game).ok_or(Miss::Engine)?;
                }
                Step::Wins { is_a_roll } => {
                    game.win(table.mover, is_a_roll);
                    break Next::Nobody;
                }
                Step::Unknown => return Err(Miss::Unknown(at)),
                _ => table.find(&node.step).ok_or(Miss::Engine)?,
            };
            at = node.first + found;
        };
        if finishes {
            let mut player = table.players[table.mover];
            player.status = Status::Finished;
            table.seat(table.mover, player);
        }
        (game.questions, table.leaf) = (game.questions + questions, at);
        Ok(next)
    }

    /// Whom the mover meets on a spot, and the node for that.
    #[inline(always)]
    fn meeting(&self, table: &Table, at: At, spot: Spot) -> Result<(Option<usize>, At), Miss> {
        if table.is_clear(table.mover, spot) || table.others(spot) == 0 {
            return Ok((None, self.nodes[at as usize].first));
        }
        let (seat, meeting) = table.meeting(spot).ok_or(Miss::Engine)?;
        Ok((Some(seat), *self.meetings.get(&(self.nodes[at as usize].first, meeting)).ok_or(Miss::Unknown(at))?))
    }

    /// The spot of the piece that is picked.
    #[inline(always)]
    fn pick(&self, table: &Table, mover: &Player, at: At, luck: &mut Luck) -> Result<u32, Miss> {
        let (open, spots) = (self.offer(table, mover, at)?, &mover.spots);
        if !is_random(table) && size(open) > 1 {
            return self.choose(
                table,
                self.nodes[at as usize].first,
                members(open).map(|piece| spots[piece % 8] as u32),
            );
        }
        let piece = SETS[open as u8 as usize][luck.below(size(open).max(1)) as usize % 8];
        Ok(select_unpredictable(open == 0, 0, spots[usize::from(piece) % 8] as u32))
    }

    /// The pieces among which the mover picks.
    #[inline(always)]
    fn offer(&self, table: &Table, mover: &Player, pick: At) -> Result<u32, Miss> {
        let (nodes, spots) = (&self.nodes[..], &mover.spots);
        let (first, per_test) = (nodes[pick as usize].first as usize, table.rules.features.len() + 1);
        offer(
            mover.candidates(table.home),
            table.rules.compulsory.len(),
            #[inline(always)]
            |piece, test| {
                let mut node = &nodes[first + (test + 1) * per_test + spots[piece % 8] as u16 as usize];
                if let Step::Own(first, last) = node.step {
                    node = &nodes[(node.first + mover.count(first, last)) as usize];
                }
                loop {
                    if let Step::Verdict(verdict) = node.step {
                        return Ok(verdict);
                    }
                    let miss = || if matches!(node.step, Step::Unknown) { Miss::Unknown(pick) } else { Miss::Engine };
                    node = &nodes[(node.first + table.find(&node.step).ok_or_else(miss)?) as usize];
                }
            },
        )
    }

    #[inline(never)]
    fn choose(&self, table: &Table, first: At, options: impl Iterator<Item = u32>) -> Result<u32, Miss> {
        match table.skills[table.mover] {
            Skill::Greedy => Ok(self.best(table, first, options, &mut { MOST_WAYS })?.0),
            _ => Err(Miss::Engine),
        }
    }

    /// The first of the children with the largest mean gain, and that gain.
    #[inline(always)]
    fn best(
        &self,
        table: &Table,
        first: At,
        mut children: impl Iterator<Item = u32>,
        ways: &mut u32,
    ) -> Result<(u32, f64), Miss> {
        children.try_fold((0, f64::MIN), |best, child| {
            let gain = self.gain(table, first + child, ways)?;
            Ok(select_unpredictable(gain > best.1 + EQUAL_LEADS, (child, gain), best))
        })
    }

    fn gain(&self, table: &Table, mut at: At, ways: &mut u32) -> Result<f64, Miss> {
        loop {
            if let Step::Company(spot) = self.nodes[at as usize].step {
                at = self.meeting(table, at, spot)?.1;
            }
            if let Some(gain) = self.asides[at as usize].gain {
                *ways = ways.checked_sub(1).ok_or(Miss::Engine)?;
                return Ok(gain.into());
            }
            let Node { ref step, first } = self.nodes[at as usize];
            let mut mean = |weights: &mut dyn Iterator<Item = u32>| {
                let mut possible = (first..).zip(weights).filter(|&(_, weight)| weight > 0);
                let (sum, total) = possible.try_fold((0.0, 0.0), |(sum, total), (child, weight)| {
                    Ok((sum + f64::from(weight) * self.gain(table, child, ways)?, total + f64::from(weight)))
                })?;
                Ok(sum / total)
            };
            at = match *step {
                Step::Company(_) => at,
                Step::Throw(throws) => return mean(&mut (0..throws).map(|_| 1)),
                Step::Answer(percent) => return mean(&mut [100 - percent, percent].into_iter().map(u32::from)),
                Step::Draw(deck) => return mean(&mut (0..32).map(|kind| table.piles[deck as usize].left_of(kind))),
                Step::Choice(options) => return Ok(self.best(table, first, 0..options.into(), ways)?.1),
                Step::Pick => match self.offer(table, &table.players[table.mover], at)? {
                    0 => first,
                    open => {
                        let spots = members(open).map(|piece| table.players[table.mover].spots[piece] as u32);
                        return Ok(self.best(table, first, spots, ways)?.1);
                    }
                },
                Step::Unknown => return Err(Miss::Unknown(at)),
                _ => first + table.find(step).ok_or(Miss::Engine)?,
            };
        }
    }
}

#[inline(always)]
fn is_random(table: &Table) -> bool {
    table.skills.get(table.mover).is_none_or(|&skill| skill == Skill::Random)
}

/// Returns the kind.
#[inline(always)]
fn draw(table: &Table, deck: u16, luck: &mut Luck, drawn: &mut Drawn) -> u32 {
    let pile = &table.piles[deck as usize];
    let above = luck.below(pile.left());
    if drawn.is_none() || pile.runs_down {
        *drawn = Some((deck.into(), above));
    }
    pile.kind(above)
}

/// Ends the roll, if this is the node for that.
#[inline(always)]
fn end<const SEVERAL: bool>(
    node: &Node,
    table: &mut Table,
    mover: usize,
    drawn: Drawn,
    game: &mut GameResult,
) -> Option<Next> {
    let Node { step: Step::Moves { from, to, ends_turn, is_a_roll }, first } = *node else { return None };
    table.shift::<SEVERAL>(mover, from, to, first);
    if let Some((deck, above)) = drawn {
        table.piles[deck].take(above);
    }
    game.turns += u64::from(ends_turn);
    game.rolls += u64::from(is_a_roll);
    Some(if ends_turn { Next::Another } else { Next::Mover })
}
