//! What a throw does to the mover's own state, asked of the engine once and kept.
//!
//! The engine says when a roll looks at anybody else. A roll that looks only at one cell is kept together with that
//! cell, and holds while the cell is empty; with one player there, the outcome for the two is kept as well.

use std::sync::Arc;

use hashbrown::HashMap;

use super::draws::faces_of;
use crate::engine::{Attendance, Chance, Engine, Event, Hold, Look, Question, Seat, Silence, Sink, State};
use crate::ir::{Dice, DiceId, Rules};
use crate::play::Generator;

/// A full cache takes about 100 MB.
pub(super) const MAX_ENTRIES: usize = 2 << 20;

/// A player's own state: where its entries begin, and the cell that it occupies.
#[derive(Clone, Copy)]
pub(super) struct Own {
    pub row: u32,
    pub cell: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Known,
    NeedsTable,
    NotYetAsked,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub next: Own,
    /// The entry holds only while nobody else is on this cell.
    pub guard: u32,
    pub kind: Kind,
    /// Whether a roll is made, a turn ends, and the next seat is up. A missed turn has no roll; a player who has left
    /// the game has neither.
    pub rolls: bool,
    pub ends_turn: bool,
    pub passes: bool,
}

/// What a throw does when one other player stands on its guard.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    /// The other's row beforehand.
    pub met: u32,
    pub entry: Entry,
    pub other: Own,
}

/// Own states are the slots of the turn and of one piece. Each has an entry for every throw.
pub(super) struct Cache {
    pub entries: Vec<Entry>,
    /// For each entry, the meeting that was last looked up.
    pub latest_meetings: Vec<Meeting>,
    meetings: HashMap<(usize, u32), Option<Meeting>>,
    throws: usize,
    /// A cell number past the board, where nobody stands. Pieces that have left the game stand on the next.
    nowhere: u32,
    rows: HashMap<Box<[i64]>, Own>,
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

    fn entry(&self, kind: Kind, next: Own) -> Entry {
        Entry { next, guard: self.nowhere, kind, rolls: false, ends_turn: false, passes: true }
    }

    /// Only the mover has a turn in progress.
    pub fn own(&mut self, state: &State, seat: Seat) -> Own {
        self.key.clear();
        self.key
            .extend(state.slots()[state.turn_slots()].iter().map(|&slot| if seat == state.mover() { slot } else { 0 }));
        self.key.extend(&state.slots()[state.piece_slots(seat)]);
        if let Some(&own) = self.rows.get(&self.key[..]) {
            return own;
        }
        let own = Own {
            row: self.entries.len() as u32,
            cell: if state.is_playing(seat) { state.cell(seat).0 } else { self.nowhere + 1 },
        };
        let entry = self.entry(Kind::NotYetAsked, own);
        self.entries.extend(std::iter::repeat_n(entry, self.throws));
        self.latest_meetings.resize(self.entries.len(), Meeting { met: u32::MAX, entry, other: own });
        self.slots.extend(&self.key);
        self.rows.insert(self.key[..].into(), own);
        own
    }

    pub fn load(&self, own: Own, seat: Seat, state: &mut State) {
        let (turn, piece, is_mover) = (state.turn_slots(), state.piece_slots(seat), seat == state.mover());
        let length = turn.len() + piece.len();
        let first = (own.row / self.throws as u32) as usize * length;
        let (turn_slots, piece_slots) = self.slots[first..][..length].split_at(turn.len());
        if is_mover {
            state.slots_mut()[turn].copy_from_slice(turn_slots);
        }
        state.slots_mut()[piece].copy_from_slice(piece_slots);
    }

    pub fn learn(&mut self, own: Own, throw: u32) {
        let mut engine = self.alone.clone();
        self.load(own, Seat(0), engine.state_mut());
        self.entries[(own.row + throw) as usize] = match engine.attend(Seat(0), &mut Silence) {
            Attendance::Gone => self.entry(Kind::Known, own),
            Attendance::Misses => {
                let next = self.own(engine.state(), Seat(0));
                Entry { ends_turn: true, ..self.entry(Kind::Known, next) }
            }
            Attendance::Plays => self.try_roll(&mut engine, throw).unwrap_or(self.entry(Kind::NeedsTable, own)),
        };
    }

    /// Makes this the entry's latest meeting. Returns `false` if the two players do not decide the roll alone.
    pub fn recall_meeting(&mut self, own: Own, throw: u32, other: Own) -> bool {
        let at = (own.row + throw) as usize;
        let meeting = self.meetings.get(&(at, other.row)).copied().unwrap_or_else(|| {
            let mut engine = self.pair.clone();
            self.load(own, Seat(0), engine.state_mut());
            self.load(other, Seat(1), engine.state_mut());
            let entry = self.try_roll(&mut engine, throw).filter(|entry| entry.guard == other.cell);
            let meeting =
                entry.map(|entry| Meeting { met: other.row, entry, other: self.own(engine.state(), Seat(1)) });
            self.meetings.insert((at, other.row), meeting);
            meeting
        });
        meeting.inspect(|&meeting| self.latest_meetings[at] = meeting).is_some()
    }

    /// `None` if the roll needs more chance, looks beyond one cell, or could end the game.
    fn try_roll(&mut self, engine: &mut Engine, throw: u32) -> Option<Entry> {
        let mut looks = Looks::default();
        let rolled = engine.roll_without_passing(&mut Thrown { throw: Some(throw), then: None }, &mut looks).ok()?;
        let (state, ends_turn) = (engine.state(), rolled.turns > 0);
        let goes_on = state.seats().all(|seat| state.is_playing(seat) && state.hold(seat) != Hold::UntilRelieved);
        (goes_on && !looks.further).then(|| {
            let (next, guard) = (self.own(state, Seat(0)), looks.cell.unwrap_or(self.nowhere));
            Entry { next, guard, kind: Kind::Known, rolls: true, ends_turn, passes: ends_turn }
        })
    }
}

#[derive(Default)]
struct Looks {
    cell: Option<u32>,
    further: bool,
}

impl Sink for Looks {
    fn tell(&mut self, event: Event) {
        match event {
            Event::Looked(Look::Occupants(cell)) => self.further |= *self.cell.get_or_insert(cell.0) != cell.0,
            Event::Looked(Look::Table) => self.further = true,
            _ => {}
        }
    }
}

/// A throw that has been drawn already, and where any further chance comes from.
pub(super) struct Thrown<'g> {
    pub throw: Option<u32>,
    pub then: Option<&'g mut Generator>,
}

impl Chance for Thrown<'_> {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        match self.throw.take() {
            Some(throw) => faces_of(throw, dice, faces),
            None => Generator::throw(self.then.as_mut()?, dice, faces),
        }
        Some(())
    }

    fn answer(&mut self, question: Question) -> Option<bool> {
        Some(Generator::answer(self.then.as_mut()?, question.percent))
    }
}
