//! A game in the form that the trees read, and its way to and from the engine's state.

use std::array::from_fn;
use std::sync::Arc;

use wide::i16x8;

use super::pile::Pile;
use super::tree::{At, Meeting, Spot, Step, Tree};
use crate::engine::{Engine, Field, Referee, Seat, Slot, State, Status};
use crate::ir::{Cell, DeckId, Routes, Rules};
use crate::strategy::Skill;

pub(super) const MOST_PIECES: usize = 8;
/// `others` of more pieces is left to the engine.
pub(super) const CROWD: u32 = 16;

/// For each set of pieces: its members, and last how many they are.
pub(super) static SETS: [[u8; 9]; 256] = {
    let (mut sets, mut index) = ([[0; 9]; 256], 0);
    while index < 256 * 8 {
        let (set, piece) = (&mut sets[index / 8], index % 8);
        set[set[8] as usize] = piece as u8;
        set[8] += ((index / 8) >> piece & 1) as u8;
        index += 1;
    }
    sets
};

/// Not every processor can count bits.
#[inline(always)]
pub(super) fn size(set: u32) -> u32 {
    SETS[set as u8 as usize][8].into()
}

pub(super) fn spot(cell: Cell) -> Spot {
    cell.0 as Spot + 1
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Player {
    /// From the highest.
    pub spots: [Spot; MOST_PIECES],
    /// All else that is theirs, and with one piece that too.
    pub own: At,
    pub status: Status,
    is_stale: bool,
}

impl Player {
    pub const NOBODY: Player = Player { spots: [0; _], own: 0, status: Status::Out, is_stale: false };

    /// A bit for the first piece on each spot, but for home.
    #[inline(always)]
    pub fn candidates(&self, home: Spot) -> u32 {
        let all = i16x8::from(self.spots);
        (all.simd_eq(after_one(all)) | all.simd_eq(i16x8::splat(home)) | all.simd_eq(i16x8::ZERO)).to_bitmask() ^ 0xff
    }

    #[inline(always)]
    pub fn count(&self, first: Spot, last: Spot) -> u32 {
        let (spots, low) = (i16x8::from(self.spots), i16x8::splat(first));
        size(spots.simd_eq(if first == last { low } else { spots.max(low).min(i16x8::splat(last)) }).to_bitmask())
    }
}

pub(super) struct Table {
    pub rules: Arc<Rules>,
    pub players: Vec<Player>,
    /// Empty if all choose at random.
    pub skills: Vec<Skill>,
    pub mover: usize,
    pub referee: Referee,
    pub finished: usize,
    playing: usize,
    /// Where [`Tree::play_on`] last ended, or 0 if the engine has played since.
    pub leaf: At,
    /// How far above its lowest value each slot is that no player owns. `piles` has the cards, where they fit.
    pub common: Vec<i64>,
    pub common_slots: Vec<Slot>,
    pub piles: Vec<Pile>,
    /// By square, the pieces that can be met there, and above bit 16 the sum of their seats. Empty if nobody looks.
    crowds: Vec<u32>,
    /// By seat and spot: the square, and the one on which a piece there is counted. Seats are `route` apart.
    squares: Vec<[u32; 2]>,
    route: usize,
    /// The spot of a piece that is out of play.
    pub home: Spot,
    /// What stands in an own state for each slot of a share that is no part of it.
    blanks: Vec<Option<i64>>,
    first_cell: usize,
    slots: Vec<i64>,
    /// The seats that the engine has an older state of.
    stale: Vec<usize>,
}

impl Table {
    /// With nobody at it yet.
    pub fn new(engine: &Engine, skills: &[Skill]) -> Table {
        let (rules, layout, players) = (engine.rules(), engine.state().layout(), engine.state().players());
        let (board, spots) = (&rules.board, rules.features.len() + 1);
        let routes = if board.routes() == Routes::Shared { 1 } else { players };
        let aside = (routes * spots) as u32;
        let square = |index: usize| {
            let cell = Cell((index % spots).checked_sub(1)? as u32);
            let there = |seat| Some(seat * spots + spot(board.across(cell, [index / spots, seat], players)?) as usize);
            let square = (0..routes).find_map(there)? as u32;
            Some([square, if board.is_goal(cell) { aside } else { square }])
        };
        let is_blank = |slot: &Slot| slot.is_tally || rules.settings.pieces > 1 && matches!(slot.field, Field::Cell(_));
        let mut table = Table {
            players: vec![Player::NOBODY; players],
            skills: skills.into(),
            mover: 0,
            referee: engine.referee(),
            finished: 0,
            playing: 0,
            leaf: 0,
            common: vec![],
            common_slots: layout.common_slots().into(),
            piles: rules.decks.iter().map(Pile::new).collect(),
            crowds: vec![0; if rules.traits.looks_at_squares { aside as usize + 1 } else { 0 }],
            squares: (0..routes * spots).map(|index| square(index).unwrap_or([0, aside])).collect(),
            route: if routes > 1 { spots } else { 0 },
            home: if board.is_home(board.goal) { spot(board.goal) } else { 0 },
            blanks: layout.share_slots().map(|slot| is_blank(slot).then_some(*slot.range.start())).collect(),
            first_cell: layout.share_slots().position(|slot| slot.field == Field::Cell(0)).unwrap_or(0),
            slots: vec![],
            stale: vec![],
            rules: rules.clone(),
        };
        table.common = table.common_of(engine.state()).collect();
        table
    }

    pub fn common_of(&self, state: &State) -> impl Iterator<Item = i64> {
        state.common().iter().zip(&self.common_slots).map(|(value, slot)| value.wrapping_sub(*slot.range.start()))
    }

    #[inline]
    pub fn begin(&mut self, everybody: Player, common: &[i64]) {
        (0..self.players.len()).for_each(|seat| self.seat(seat, everybody));
        self.common.copy_from_slice(common);
        self.piles.iter_mut().for_each(Pile::refill);
        self.mover = 0;
    }

    #[inline]
    pub fn seat(&mut self, seat: usize, player: Player) {
        self.touch(seat);
        let old = std::mem::replace(&mut self.players[seat], Player { is_stale: true, ..player });
        for (count, status) in [(&mut self.finished, Status::Finished), (&mut self.playing, Status::Playing)] {
            *count = *count + usize::from(player.status == status) - usize::from(old.status == status);
        }
        if !self.crowds.is_empty() {
            let [from, to] = [old, player].map(|one| if one.status == Status::Playing { one.spots } else { [0; _] });
            (0..self.rules.settings.pieces).for_each(|piece| self.recount(seat, from[piece], to[piece]));
        }
    }

    /// Whether the next to finish is sure neither to win nor to end the game.
    pub fn has_a_minor_place(&self) -> bool {
        let goes_on = !self.referee.is_decided(true, self.playing - 1) && !self.rules.traits.awaits_relief;
        goes_on && self.referee.rank_after(self.finished) > Some(1)
    }

    #[inline]
    pub fn touch(&mut self, seat: usize) {
        if !std::mem::replace(&mut self.players[seat].is_stale, true) {
            std::hint::cold_path();
            self.stale.push(seat);
        }
    }

    #[inline(always)]
    fn recount(&mut self, seat: usize, from: Spot, to: Spot) {
        let (piece, route, crowds) = ((seat as u32) << 16 | 1, seat * self.route, &mut self.crowds[..]);
        let [from, to] = [self.squares[route + from as u16 as usize][1], self.squares[route + to as u16 as usize][1]];
        crowds[from as usize] = crowds[from as usize].wrapping_sub(piece);
        crowds[to as usize] = crowds[to as usize].wrapping_add(piece);
    }

    /// Moves a piece, and gives its player this own state.
    #[inline(always)]
    pub fn shift<const SEVERAL: bool>(&mut self, seat: usize, from: Spot, to: Spot, own: At) {
        let player = &mut self.players[seat];
        if SEVERAL {
            let (all, later) = (i16x8::from(player.spots), from_fn(|piece| *player.spots.get(piece + 1).unwrap_or(&0)));
            let rest = all.simd_gt(i16x8::splat(from)).select(all, later.into());
            let earlier = after_one(rest) | i16x8::from([Spot::MAX, 0, 0, 0, 0, 0, 0, 0]);
            player.spots = earlier.min(i16x8::splat(to)).max(rest).to_array();
        } else {
            player.spots[0] = to;
        }
        player.own = own;
        if !player.is_stale {
            self.touch(seat);
        }
        if !self.crowds.is_empty() {
            self.recount(seat, from, to);
        }
    }

    /// Whether no piece at all can be met on the square of a seat's spot.
    #[inline(always)]
    pub fn is_clear(&self, seat: usize, spot: Spot) -> bool {
        self.crowds[self.squares[seat * self.route + spot as u16 as usize][0] as usize] == 0
    }

    /// The crowd on the square of a spot of the mover's, without the mover.
    #[inline(always)]
    pub fn others(&self, spot: Spot) -> u32 {
        let (square, own) = self.can_be_met(self.mover, spot);
        self.crowds[square].wrapping_sub(own * ((self.mover as u32) << 16 | 1))
    }

    #[inline(always)]
    fn can_be_met(&self, seat: usize, spot: Spot) -> (usize, u32) {
        let [square, counted] = self.squares[seat * self.route + spot as usize];
        (square as usize, self.players[seat].count(spot, spot) * u32::from(square == counted))
    }

    /// The seat of all who are in that crowd, if they have but one.
    #[inline]
    pub fn meeting(&self, on: Spot) -> Option<(usize, Meeting)> {
        let (crowd, players) = (self.others(on), self.players.len());
        let (pieces, sum) = (crowd as u16, (crowd >> 16) as u16);
        let seat = usize::from(if pieces == 1 { sum } else { sum / pieces });
        let player = self.players.get(seat).filter(|player| seat != self.mover && player.status == Status::Playing)?;
        let has_all = || {
            let theirs = self.rules.board.across(Cell(on as u32 - 1), [self.mover, seat], players);
            theirs.is_some_and(|cell| self.can_be_met(seat, spot(cell)).1 == u32::from(pieces))
        };
        let seats = if self.route > 0 { self.mover * players + seat } else { 0 };
        (pieces == 1 || has_all()).then_some((seat, (player.own, pieces, seats as u16)))
    }

    /// Which child a look leads to.
    #[inline(never)]
    pub fn find(&self, look: &Step) -> Option<u32> {
        let mover = &self.players[self.mover];
        Some(match *look {
            Step::Own(first, last) => mover.count(first, last),
            Step::Others(first, last) => {
                (first..last + 1).map(|spot| self.others(spot) & 0xffff).sum::<u32>().min(CROWD)
            }
            Step::Foremost => mover.spots[mover.candidates(self.home).trailing_zeros() as usize] as u32,
            Step::Seat => self.mover as u32,
            Step::Common(index) => self.common[index as usize] as u32,
            _ => return None,
        })
    }

    /// Brings the engine's state up to date.
    pub fn lay(&mut self, tree: &Tree, engine: &mut Engine) {
        let state = engine.state_with_finishers(self.finished);
        state.set_mover(Seat(self.mover as u32));
        self.touch(self.mover);
        while let Some(seat) = self.stale.pop() {
            let player = &mut self.players[seat];
            tree.shares[&player.own][..].clone_into(&mut self.slots);
            let cells = &mut self.slots[self.first_cell..][..self.rules.settings.pieces];
            cells.iter_mut().zip(player.spots).for_each(|(cell, spot)| *cell = i64::from(spot) - 1);
            state.set_share_of(Seat(seat as u32), &self.slots);
            player.is_stale = false;
        }
        self.slots.clear();
        self.slots.extend(self.common_slots.iter().zip(&self.common).map(|(slot, &above)| match slot.field {
            Field::Kind(DeckId(deck), kind) if self.piles[deck as usize].is_kept => {
                self.piles[deck as usize].left_of(kind).into()
            }
            _ => slot.range.start().wrapping_add(above),
        }));
        state.set_common(&self.slots);
    }

    /// Takes over what the engine has done since.
    pub fn take_back(&mut self, tree: &mut Tree, state: &State) {
        self.touch(self.mover);
        state.changed_slots().filter_map(|slot| state.layout().seat_of(slot)).for_each(|seat| self.touch(seat.index()));
        while let Some(seat) = self.stale.pop() {
            let player = self.read(tree, state, seat);
            self.seat(seat, player);
            self.players[seat].is_stale = false;
        }
        for ((slot, above), &value) in self.common_slots.iter().zip(&mut self.common).zip(state.common()) {
            *above = value.wrapping_sub(*slot.range.start());
            if let Field::Kind(DeckId(deck), kind) = slot.field {
                self.piles[deck as usize].set(kind, value);
            }
        }
    }

    pub fn read(&mut self, tree: &mut Tree, state: &State, seat: usize) -> Player {
        let seat = Seat(seat as u32);
        self.slots.clear();
        self.slots.extend(state.share_of(seat).zip(&self.blanks).map(|(value, blank)| blank.unwrap_or(value)));
        let spots = from_fn(|piece| state.cells(seat).get(piece).map_or(0, |&cell| spot(Cell(cell as u32))));
        Player { spots, own: tree.root(&self.slots), status: state.status(seat), is_stale: false }
    }
}

/// Each piece's spot in the place of the next.
#[inline(always)]
fn after_one(spots: i16x8) -> i16x8 {
    from_fn(|piece| if piece == 0 { 0 } else { spots.as_array()[piece - 1] }).into()
}
