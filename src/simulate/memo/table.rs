//! A game in the form that the trees read, and its way to and from the engine's state.

use std::array::from_fn;
use std::sync::Arc;

use wide::i16x8;

use super::tree::{At, Step, Tree};
use crate::engine::{Engine, Field, Seat, Slot, State, Status};
use crate::ir::{Cell, DeckId, Routes, Rules};

/// One more than a cell's number, so that 0 is no piece.
pub(super) type Spot = i16;
pub(super) const MOST_PIECES: usize = 8;
/// `others` of more pieces is left to the engine.
pub(super) const CROWD: u32 = 16;

pub(super) fn spot(cell: Cell) -> Spot {
    cell.0 as Spot + 1
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    /// From the highest.
    pub spots: [Spot; MOST_PIECES],
    /// All else that is theirs, and with one piece that too.
    pub own: At,
    pub status: Status,
}

/// Who is met: their own state, how many of their pieces, and the two seats if those have routes of their own.
pub(super) type Meeting = (At, u16, u16);

/// Where a deck is in `Table::piles`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pile {
    first: u16,
    last: u16,
    pub runs_down: bool,
}

pub(super) struct Table {
    pub rules: Arc<Rules>,
    pub players: Vec<Player>,
    pub mover: usize,
    pub finished: usize,
    /// The slots that no player owns. Those that count cards are right only in the engine's turn.
    pub common: Vec<i64>,
    pub common_slots: Vec<Slot>,
    /// For each kind of card, those that are left of it and of the kinds before it; and the same of full decks.
    piles: [Vec<i16x8>; 2],
    /// `None` for a deck that is too large.
    pub decks: Vec<Option<Pile>>,
    /// By square, the pieces that can be met there, and above bit 16 the sum of their seats. Empty if nobody looks.
    crowds: Vec<u32>,
    /// By seat and spot: the square, and 1 if a piece can be met on it. Seats are `route` apart.
    squares: Vec<(u32, u32)>,
    route: usize,
    /// The spot of a piece that is out of play.
    pub home: Spot,
    /// What stands in an own state for each slot of a share that is no part of it.
    blanks: Vec<Option<i64>>,
    first_cell: usize,
    share: Vec<i64>,
    /// The seats that the engine has an older state of.
    stale: Vec<usize>,
    is_stale: Vec<bool>,
}

impl Table {
    /// With nobody at it yet.
    pub fn new(engine: &Engine) -> Table {
        let (rules, layout, players) = (engine.rules(), engine.state().layout(), engine.state().players());
        let (board, spots) = (&rules.board, rules.features.len() + 1);
        let routes = if board.routes() == Routes::Shared { 1 } else { players };
        let square = |index: usize| {
            let cell = Cell((index % spots).checked_sub(1)? as u32);
            let there = |seat| Some(seat * spots + board.across(cell, [index / spots, seat], players)?.0 as usize);
            Some(((0..routes).find_map(there)? as u32, (!board.is_goal(cell)).into()))
        };
        let mut piles = vec![];
        let mut pile = |deck: &crate::ir::Deck| {
            let ends = deck.kinds.iter().scan(0u32, |sum, kind| Some(*sum += kind.copies).map(|()| *sum));
            let ends: Vec<i16> = ends.map(|end| end.try_into().ok()).collect::<Option<_>>()?;
            let first = piles.len().try_into().ok()?;
            piles.extend(ends.chunks(8).map(|ends| i16x8::from(from_fn(|kind| ends[kind.min(ends.len() - 1)]))));
            Some(Pile { first, last: (piles.len() - 1).try_into().ok()?, runs_down: deck.runs_down() })
        };
        let decks = rules.decks.iter().map(|deck| pile(deck).filter(|_| !deck.kinds.is_empty())).collect();
        let is_blank = |slot: &Slot| slot.is_tally || rules.settings.pieces > 1 && matches!(slot.field, Field::Cell(_));
        let is_looked_at = rules.traits.looks_at_squares;
        Table {
            players: vec![Player { spots: [0; MOST_PIECES], own: 0, status: Status::Out }; players],
            mover: 0,
            finished: 0,
            common: engine.state().common().into(),
            common_slots: layout.common_slots().into(),
            piles: [piles.clone(), piles],
            decks,
            crowds: vec![0; if is_looked_at { routes * spots } else { 0 }],
            squares: (0..routes * spots).map(|index| square(index).unwrap_or_default()).collect(),
            route: if routes > 1 { spots } else { 0 },
            home: if board.is_home(board.goal) { spot(board.goal) } else { 0 },
            blanks: layout.share_slots().map(|slot| is_blank(slot).then_some(*slot.range.start())).collect(),
            first_cell: layout.share_slots().position(|slot| slot.field == Field::Cell(0)).unwrap_or(0),
            share: vec![],
            stale: vec![],
            is_stale: vec![false; players],
            rules: rules.clone(),
        }
    }

    #[inline]
    pub fn begin(&mut self, everybody: Player, common: &[i64]) {
        (0..self.players.len()).for_each(|seat| self.seat(seat, everybody));
        self.common.iter_mut().zip(common).for_each(|(slot, first)| *slot = *first);
        let [piles, full] = &mut self.piles;
        piles.iter_mut().zip(full).for_each(|(pile, full)| *pile = *full);
        self.mover = 0;
    }

    #[inline]
    pub fn seat(&mut self, seat: usize, player: Player) {
        let old = std::mem::replace(&mut self.players[seat], player);
        self.finished += usize::from(player.status == Status::Finished);
        self.finished -= usize::from(old.status == Status::Finished);
        for (player, sign) in [(old, u32::MAX), (player, 1)] {
            if player.status == Status::Playing && !self.crowds.is_empty() {
                player.spots[..self.rules.settings.pieces].iter().for_each(|&spot| self.crowd(seat, spot, sign));
            }
        }
        self.touch(seat);
    }

    #[inline(always)]
    pub fn touch(&mut self, seat: usize) {
        if !self.is_stale[seat] {
            self.is_stale[seat] = true;
            self.stale.push(seat);
        }
    }

    #[inline(always)]
    fn crowd(&mut self, seat: usize, spot: Spot, sign: u32) {
        let (square, weight) = self.squares[seat * self.route + spot as usize];
        let crowd = &mut self.crowds[square as usize];
        *crowd = crowd.wrapping_add(((seat as u32) << 16 | 1).wrapping_mul(weight).wrapping_mul(sign));
    }

    #[inline(always)]
    pub fn shift<const SEVERAL: bool>(&mut self, seat: usize, from: Spot, to: Spot) {
        let spots = &mut self.players[seat].spots;
        if SEVERAL {
            let later = i16x8::from(from_fn(|piece| spots.get(piece + 1).copied().unwrap_or(0)));
            let rest = i16x8::from(*spots).simd_gt(i16x8::splat(from)).select((*spots).into(), later).to_array();
            let earlier = i16x8::from(from_fn(|piece| if piece == 0 { Spot::MAX } else { rest[piece - 1] }));
            *spots = earlier.min(i16x8::splat(to)).max(rest.into()).to_array();
        } else {
            spots[0] = to;
        }
        if !self.crowds.is_empty() {
            self.crowd(seat, from, u32::MAX);
            self.crowd(seat, to, 1);
        }
    }

    /// A bit for the first piece on each spot of the mover's, but for home.
    #[inline(always)]
    pub fn candidates(&self) -> u32 {
        let spots = self.players[self.mover].spots;
        let (all, earlier) = (i16x8::from(spots), from_fn(|piece| if piece == 0 { 0 } else { spots[piece - 1] }));
        !(all.simd_eq(i16x8::from_array(earlier)) | all.simd_eq(i16x8::splat(self.home)) | all.simd_eq(i16x8::ZERO))
            .to_bitmask()
            & 0xff
    }

    #[inline(always)]
    pub fn count<const SEVERAL: bool>(&self, seat: usize, first: Spot, last: Spot) -> u32 {
        let spots = &self.players[seat].spots;
        if !SEVERAL {
            return u32::from((first <= spots[0]) & (spots[0] <= last));
        }
        let spots = i16x8::from(*spots);
        super::walk::size(spots.max(i16x8::splat(first)).min(i16x8::splat(last)).simd_eq(spots).to_bitmask())
    }

    /// The crowd on the square of a spot of the mover's, without the mover.
    #[inline(always)]
    pub fn others<const SEVERAL: bool>(&self, spot: Spot) -> u32 {
        let (square, weight) = self.squares[self.mover * self.route + spot as usize];
        let own = self.count::<SEVERAL>(self.mover, spot, spot) * weight;
        self.crowds[square as usize].wrapping_sub(own * ((self.mover as u32) << 16 | 1))
    }

    /// The seat of all who are in that crowd, if they have but one.
    #[inline]
    pub fn meeting(&self, on: Spot) -> Option<(usize, Meeting)> {
        let (crowd, players) = (self.others::<true>(on), self.players.len());
        let (pieces, sum) = (crowd as u16, (crowd >> 16) as u16);
        let seat = usize::from(if pieces == 1 { sum } else { sum / pieces });
        let player = self.players.get(seat).filter(|player| seat != self.mover && player.status == Status::Playing)?;
        let theirs = spot(self.rules.board.across(Cell(on as u32 - 1), [self.mover, seat], players)?);
        let count = self.count::<true>(seat, theirs, theirs) * self.squares[seat * self.route + theirs as usize].1;
        let seats = if self.route > 0 { self.mover * players + seat } else { 0 };
        (count == u32::from(pieces)).then_some((seat, (player.own, pieces, seats as u16)))
    }

    /// Which child a look leads to.
    #[inline(always)]
    pub fn find<const SEVERAL: bool>(&self, look: Step) -> Option<u32> {
        Some(match look {
            Step::Own(first, last) => self.count::<SEVERAL>(self.mover, first, last),
            Step::Others(one, last) if one == last => (self.others::<SEVERAL>(one) & 0xffff).min(CROWD),
            Step::Others(first, last) => {
                (first..=last).map(|spot| self.others::<SEVERAL>(spot) & 0xffff).sum::<u32>().min(CROWD)
            }
            Step::Foremost => self.players[self.mover].spots[self.candidates().trailing_zeros() as usize] as u32,
            Step::Seat => self.mover as u32,
            Step::Common(index) => {
                (self.common[index as usize] - self.common_slots[index as usize].range.start()) as u32
            }
            _ => return None,
        })
    }

    /// For each kind of a deck, the cards that are left of it and before it. The last comes several times.
    #[inline(always)]
    pub fn ends(&self, pile: Pile) -> &[i16] {
        wide::bytemuck::cast_slice(&self.piles[0][pile.first.into()..=pile.last.into()])
    }

    /// The kind of the card with so many above it.
    #[inline(always)]
    pub fn kind(&self, pile: Pile, above: i16) -> u32 {
        let earlier = |ends: &i16x8| (ends.simd_gt(i16x8::splat(above)).to_bitmask() | 0x100).trailing_zeros();
        self.piles[0][pile.first.into()..=pile.last.into()].iter().map(earlier).sum()
    }

    /// The last card refills the deck.
    #[inline(always)]
    pub fn take(&mut self, pile: Pile, above: i16) {
        let ([piles, full], range) = (&mut self.piles, usize::from(pile.first)..usize::from(pile.last) + 1);
        piles[range.clone()].iter_mut().for_each(|ends| *ends += ends.simd_gt(i16x8::splat(above)));
        if piles[range.end - 1].as_array()[7] == 0 {
            piles[range.clone()].copy_from_slice(&full[range]);
        }
    }

    /// Brings the engine's state up to date.
    pub fn lay(&mut self, tree: &Tree, engine: &mut Engine) {
        let state = engine.state_with_finishers(self.finished);
        state.set_mover(Seat(self.mover as u32));
        self.touch(self.mover);
        while let Some(seat) = self.stale.pop() {
            let Player { spots, own, .. } = self.players[seat];
            tree.shares[&own][..].clone_into(&mut self.share);
            let cells = &mut self.share[self.first_cell..][..self.rules.settings.pieces];
            cells.iter_mut().zip(spots).for_each(|(cell, spot)| *cell = i64::from(spot) - 1);
            state.set_share_of(Seat(seat as u32), &self.share);
            self.is_stale[seat] = false;
        }
        for index in 0..self.common.len() {
            if let Some((pile, kind)) = self.kind_at(index) {
                let ends = self.ends(pile);
                self.common[index] = (ends[kind] - kind.checked_sub(1).map_or(0, |before| ends[before])).into();
            }
        }
        state.set_common(&self.common);
    }

    fn kind_at(&self, index: usize) -> Option<(Pile, usize)> {
        let Field::Kind(DeckId(deck), kind) = self.common_slots[index].field else { return None };
        Some((self.decks[deck as usize]?, kind))
    }

    /// Takes over what the engine has done since.
    pub fn take_back(&mut self, tree: &mut Tree, state: &State) {
        self.touch(self.mover);
        state.changed_slots().filter_map(|slot| state.layout().seat_of(slot)).for_each(|seat| self.touch(seat.index()));
        while let Some(seat) = self.stale.pop() {
            let player = self.read(tree, state, seat);
            self.seat(seat, player);
            self.is_stale[seat] = false;
        }
        self.common.copy_from_slice(state.common());
        let mut sum = 0;
        for index in 0..self.common.len() {
            if let Some((pile, kind)) = self.kind_at(index) {
                sum = if kind == 0 { 0 } else { sum } + self.common[index] as i16;
                self.piles[0][usize::from(pile.first) + kind / 8].as_mut_array()[kind % 8..].fill(sum);
            }
        }
    }

    pub fn read(&mut self, tree: &mut Tree, state: &State, seat: usize) -> Player {
        let seat = Seat(seat as u32);
        self.share.clear();
        self.share.extend(state.share_of(seat).zip(&self.blanks).map(|(value, blank)| blank.unwrap_or(value)));
        let spots = from_fn(|piece| state.cells(seat).get(piece).map_or(0, |&cell| spot(Cell(cell as u32))));
        Player { spots, own: tree.root(&self.share), status: state.status(seat) }
    }
}
