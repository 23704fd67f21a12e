//! What a throw does to the mover's own state, asked of the engine once and kept.
//!
//! The engine says when a roll looks at anybody else. A roll that looks only at one cell is kept together with that
//! cell, and holds while the cell is empty; with one player there, the outcome for the two is kept as well.

use std::sync::Arc;

use hashbrown::HashMap;

use super::draws::faces_of;
use crate::engine::{
    Engine, Fact, Look, Offer, Pile, Query, Referee, Responder, Seat, Silence, Sink, State, Status, TurnStart,
};
use crate::ir::{Dice, DiceId, Rules};
use crate::play::Generator;

/// A full cache takes about 70 MB.
pub(super) const MAX_ENTRIES: usize = 2 << 20;

/// A player's own state: where its entries begin, and the cell that it occupies.
#[derive(Clone, Copy)]
pub(super) struct OwnState {
    pub row: u32,
    pub cell: u32,
}

/// Cell numbers must fit a [`Memo`], with two to spare.
pub(super) const MAX_CELLS: usize = u16::MAX as usize - 2;

/// What happens when a turn comes up with a certain throw. The values are bit fields: see [`Memo`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    RollsAgain = 0b00001,
    EndsTurn = 0b00111,
    MissesTurn = 0b00110,
    /// The mover leaves the game, which may end it.
    Finishes = 0b01000,
    IsOut = 0b01001,
    NeedsTable = 0b10000,
    NotYetAsked = 0b11000,
}

/// Eight bytes, so that all the entries of an ordinary game stay in the first-level cache.
#[derive(Clone, Copy)]
pub(super) struct Memo {
    /// The row of the next own state, and in the low byte the outcome.
    row_and_outcome: u32,
    cell: u16,
    guard: u16,
}

impl Memo {
    fn new(outcome: Outcome, next: OwnState, guard: u32) -> Memo {
        Memo { row_and_outcome: next.row << 8 | outcome as u32, cell: next.cell as u16, guard: guard as u16 }
    }

    pub fn is(self, outcome: Outcome) -> bool {
        self.row_and_outcome as u8 == outcome as u8
    }

    /// Whether the methods below tell all that happens.
    pub fn is_whole(self) -> bool {
        self.row_and_outcome & 0b11000 == 0
    }

    pub fn next(self) -> OwnState {
        OwnState { row: self.row_and_outcome >> 8, cell: self.cell.into() }
    }

    /// The entry holds only while nobody else is on this cell.
    pub fn guard(self) -> u32 {
        self.guard.into()
    }

    pub fn rolls(self) -> u64 {
        u64::from(self.row_and_outcome & 1)
    }

    pub fn turns(self) -> u64 {
        u64::from(self.row_and_outcome >> 1 & 1)
    }

    /// Whether the next seat is up.
    pub fn passes(self) -> bool {
        self.row_and_outcome & 0b100 != 0
    }
}

/// What a throw does when one other player stands on its guard.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// The other's row beforehand.
    pub met: u32,
    pub entry: Memo,
    pub other: OwnState,
}

/// An own state is one player's share of the state. Each has an entry for every throw.
pub(super) struct Cache {
    pub entries: Vec<Memo>,
    /// For each entry, the meeting that was last looked up.
    pub latest_meetings: Vec<Meeting>,
    meetings: HashMap<(usize, u32), Option<Meeting>>,
    throws: usize,
    /// The work of the engine since this was last taken.
    pub work: u64,
    /// A cell number past the board, where nobody stands. Pieces that have left the game stand on the next.
    nowhere: u32,
    rows: HashMap<Box<[i64]>, OwnState>,
    slots: Vec<i64>,
    key: Vec<i64>,
    alone: Engine,
    pair: Engine,
}

impl Cache {
    pub fn new(rules: &Arc<Rules>, throws: usize) -> Cache {
        Cache {
            entries: vec![],
            latest_meetings: vec![],
            meetings: HashMap::new(),
            throws,
            work: 0,
            nowhere: rules.features.len() as u32,
            rows: HashMap::new(),
            slots: vec![],
            key: vec![],
            alone: Engine::new(rules, 1),
            pair: Engine::new(rules, 2),
        }
    }

    /// How many cell numbers entries and own states use.
    pub fn cells(&self) -> usize {
        self.nowhere as usize + 2
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() + self.meetings.len() + self.slots.len() / 4 > MAX_ENTRIES
    }

    /// Every own state that it has given out becomes invalid.
    pub fn clear(&mut self) {
        *self = Cache::new(self.alone.rules(), self.throws);
    }

    fn entry(&self, outcome: Outcome, next: OwnState) -> Memo {
        Memo::new(outcome, next, self.nowhere)
    }

    pub fn own(&mut self, state: &State, seat: Seat) -> OwnState {
        self.key.clear();
        self.key.extend(state.share_of(seat));
        if let Some(&own) = self.rows.get(&self.key[..]) {
            return own;
        }
        let own = OwnState {
            row: self.entries.len() as u32,
            cell: if state.is_playing(seat) { state.cell(seat).0 } else { self.nowhere + 1 },
        };
        let entry = self.entry(Outcome::NotYetAsked, own);
        self.entries.extend(std::iter::repeat_n(entry, self.throws));
        self.latest_meetings.resize(self.entries.len(), Meeting { met: u32::MAX, entry, other: own });
        self.slots.extend(&self.key);
        self.rows.insert(self.key[..].into(), own);
        own
    }

    pub fn load(&self, own: OwnState, seat: Seat, state: &mut State) {
        let (length, index) = (self.key.len(), own.row as usize / self.throws);
        state.set_share_of(seat, &self.slots[index * length..][..length]);
    }

    pub fn learn(&mut self, own: OwnState, throw: u32) {
        let mut engine = self.alone.clone();
        self.load(own, Seat(0), engine.state_mut());
        self.entries[(own.row + throw) as usize] =
            match engine.referee().attend(engine.state_mut(), Seat(0), &mut Silence) {
                TurnStart::Gone => unreachable!("the turn order passes over those who have left"),
                TurnStart::Misses => {
                    let next = self.own(engine.state(), Seat(0));
                    self.entry(Outcome::MissesTurn, next)
                }
                TurnStart::Plays => self.try_roll(&mut engine, throw).unwrap_or(self.entry(Outcome::NeedsTable, own)),
            };
    }

    /// Makes this the entry's latest meeting. Returns `false` if the two players do not decide the roll alone.
    pub fn recall_meeting(&mut self, own: OwnState, throw: u32, other: OwnState) -> bool {
        let at = (own.row + throw) as usize;
        let meeting = self.meetings.get(&(at, other.row)).copied().unwrap_or_else(|| {
            let mut engine = self.pair.clone();
            self.load(own, Seat(0), engine.state_mut());
            self.load(other, Seat(1), engine.state_mut());
            let entry = self.try_roll(&mut engine, throw).filter(|entry| entry.guard() == other.cell);
            let meeting =
                entry.map(|entry| Meeting { met: other.row, entry, other: self.own(engine.state(), Seat(1)) });
            self.meetings.insert((at, other.row), meeting);
            meeting
        });
        meeting.inspect(|&meeting| self.latest_meetings[at] = meeting).is_some()
    }

    /// `None` if the roll needs more chance, looks beyond one cell, or could end the game other than by its mover's leaving.
    fn try_roll(&mut self, engine: &mut Engine, throw: u32) -> Option<Memo> {
        let mut looks = Looks::default();
        let rolled = engine.roll_without_passing::<dyn Responder, dyn Sink>(
            &mut DrawnThrow { throw: Some(throw), then: None },
            &mut looks,
        );
        self.work += engine.work();
        let rolled = rolled.ok()?;
        let (state, outcome) = (engine.state(), if rolled.turns > 0 { Outcome::EndsTurn } else { Outcome::RollsAgain });
        if !state.is_playing(Seat(0)) && looks.cell.is_none() && !looks.further {
            let outcome = if state.status(Seat(0)) == Status::Out { Outcome::IsOut } else { Outcome::Finishes };
            return Some(Memo::new(outcome, self.own(state, Seat(0)), self.nowhere));
        }
        let goes_on = state.seats().all(|seat| Referee::stays_in(state, seat));
        (goes_on && !looks.further)
            .then(|| Memo::new(outcome, self.own(state, Seat(0)), looks.cell.unwrap_or(self.nowhere)))
    }
}

#[derive(Default)]
struct Looks {
    cell: Option<u32>,
    further: bool,
}

impl Sink for Looks {
    fn tell(&mut self, fact: Fact) {
        match fact {
            Fact::Looked(Look::Company(cell) | Look::Occupants(cell)) => {
                self.further |= *self.cell.get_or_insert(cell.0) != cell.0
            }
            Fact::Looked(Look::Own(_) | Look::Origin) => {}
            Fact::Looked(_) => self.further = true,
            _ => {}
        }
    }
}

/// A throw that has been drawn already, and where any further chance comes from.
pub(super) struct DrawnThrow<'g> {
    pub throw: Option<u32>,
    pub then: Option<&'g mut Generator>,
}

impl Responder for DrawnThrow<'_> {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        match self.throw.take() {
            Some(throw) => faces_of(throw, dice, faces),
            None => Generator::throw(self.then.as_mut()?, dice, faces),
        }
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        Some(Generator::answer(self.then.as_mut()?, question.percent))
    }

    fn choose(&mut self, _: &Offer) -> Option<usize> {
        unreachable!("the cache does not carry choices")
    }

    fn draw(&mut self, _: &Pile) -> Option<usize> {
        unreachable!("the cache does not carry cards")
    }
}
