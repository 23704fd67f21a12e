//! The path for most house rules: what a throw does to the mover's own state is asked of the engine once and kept.
//!
//! The engine says when a roll looks at anybody else. A roll that only looks at one cell is kept together with that
//! cell, and holds while the cell is empty; with one player there, the outcome for the two is kept as well. Every other
//! roll is played by the engine at the whole table. The cache never changes a result, only how soon it is found.

use hashbrown::HashMap;

use super::draws::{Draws, faces_of, throw_bound};
use super::tally::{GameResult, Tally};
use super::{Player, Setup, fault_of};
use crate::engine::{Attendance, Chance, Engine, Event, Fault, Hold, Look, Question, Seat, Silence, Sink, State};
use crate::ir::{Dice, DiceId};
use crate::play::{Generator, TurnLimit};

/// The cache starts afresh when it has this many entries, of 16 bytes each.
const MAX_ENTRIES: usize = 4 << 20;
const MAX_THROWS: u64 = 1296;
const BUFFERED_DRAWS: usize = 512;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    RollsAgain,
    EndsTurn,
    MissesTurn,
    /// Finished or out.
    Gone,
    NeedsTable,
    Unknown,
}

/// A player's own state: where its entries begin, and the cell that it occupies.
#[derive(Clone, Copy)]
struct Own {
    row: u32,
    cell: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    next: Own,
    /// The entry holds only while nobody else is on this cell.
    guard: u32,
}

/// Own states are the slots of the turn and of one piece. Each has an entry for every throw.
struct Cache {
    throws: usize,
    /// A cell number past the board, on which nobody is ever counted.
    nowhere: u32,
    rows: HashMap<Box<[i64]>, Own>,
    slots: Vec<i64>,
    key: Vec<i64>,
    entries: Vec<Entry>,
    /// By entry and the other player's row: the mover's entry, and the other's state afterwards.
    meetings: HashMap<(u32, u32), Option<(Entry, Own)>>,
    alone: Engine,
    pair: Engine,
}

impl Cache {
    /// Only the mover has a turn in progress.
    fn own(&mut self, state: &State, seat: Seat) -> Own {
        self.key.clear();
        self.key
            .extend(state.slots()[state.turn_slots()].iter().map(|&slot| if seat == state.mover() { slot } else { 0 }));
        self.key.extend(&state.slots()[state.piece_slots(seat)]);
        if let Some(&own) = self.rows.get(&self.key[..]) {
            return own;
        }
        // Pieces that have left the game are counted on a cell of their own.
        let own = Own {
            row: self.entries.len() as u32,
            cell: if state.is_playing(seat) { state.cell(seat).0 } else { self.nowhere + 1 },
        };
        self.entries
            .extend(std::iter::repeat_n(Entry { kind: Kind::Unknown, next: own, guard: self.nowhere }, self.throws));
        self.slots.extend(&self.key);
        self.rows.insert(self.key[..].into(), own);
        own
    }

    fn load(&self, own: Own, seat: Seat, state: &mut State) {
        let (turn, piece, is_mover) = (state.turn_slots(), state.piece_slots(seat), seat == state.mover());
        let length = turn.len() + piece.len();
        let (turn_slots, piece_slots) =
            self.slots[own.row as usize / self.throws * length..][..length].split_at(turn.len());
        if is_mover {
            state.slots_mut()[turn].copy_from_slice(turn_slots);
        }
        state.slots_mut()[piece].copy_from_slice(piece_slots);
    }

    #[cold]
    fn learn(&mut self, own: Own, throw: u32) {
        let mut engine = self.alone.clone();
        self.load(own, Seat(0), engine.state_mut());
        let other = |kind, next| Entry { kind, next, guard: 0 };
        self.entries[(own.row + throw) as usize] = match engine.attend(Seat(0), &mut Silence) {
            Attendance::Gone => other(Kind::Gone, own),
            Attendance::Misses => other(Kind::MissesTurn, self.own(engine.state(), Seat(0))),
            Attendance::Plays => self.try_roll(&mut engine, throw).unwrap_or(other(Kind::NeedsTable, own)),
        };
    }

    #[cold]
    fn learn_meeting(&mut self, own: Own, throw: u32, other: Own) -> Option<(Entry, Own)> {
        let mut engine = self.pair.clone();
        self.load(own, Seat(0), engine.state_mut());
        self.load(other, Seat(1), engine.state_mut());
        let entry = self.try_roll(&mut engine, throw).filter(|entry| entry.guard == other.cell);
        let meeting = entry.map(|entry| (entry, self.own(engine.state(), Seat(1))));
        self.meetings.insert((own.row + throw, other.row), meeting);
        meeting
    }

    /// `None` if the roll needs more chance, looks beyond one cell, or could end the game.
    fn try_roll(&mut self, engine: &mut Engine, throw: u32) -> Option<Entry> {
        let mut looks = Looks::default();
        let rolled = engine.roll_without_passing(&mut Thrown { throw: Some(throw), then: None }, &mut looks).ok()?;
        let state = engine.state();
        let goes_on = state.seats().all(|seat| state.is_playing(seat) && state.hold(seat) != Hold::UntilRelieved);
        (goes_on && !looks.further).then(|| Entry {
            kind: if rolled.turns == 0 { Kind::RollsAgain } else { Kind::EndsTurn },
            next: self.own(state, Seat(0)),
            guard: looks.cell.unwrap_or(self.nowhere),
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
struct Thrown<'g> {
    throw: Option<u32>,
    then: Option<&'g mut Generator>,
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

pub(super) struct Cached {
    cache: Cache,
    /// The whole table. Its shared counters are always up to date; its pieces only just after it has played a roll.
    table: Engine,
    first_state: State,
    first_own: Option<Own>,
    players: Vec<Own>,
    /// How many pieces are on each cell.
    crowds: Vec<u16>,
    limit: TurnLimit,
    draws: Draws,
    drawn: [u16; BUFFERED_DRAWS],
    used: usize,
}

impl Cached {
    /// `None` if the dice have too many throws, or the board too many cells, for a cache to pay.
    pub fn new(setup: Setup) -> Option<Cached> {
        let cells = setup.rules.features.len();
        let throws = throw_bound(setup.rules)
            .filter(|&throws| throws <= MAX_THROWS && cells * throws as usize <= MAX_ENTRIES / 4)?;
        let table = Engine::new(setup.rules, setup.players);
        let cache = Cache {
            throws: throws as usize,
            nowhere: cells as u32,
            rows: HashMap::new(),
            slots: vec![],
            key: vec![],
            entries: vec![],
            meetings: HashMap::new(),
            alone: Engine::new(setup.rules, 1),
            pair: Engine::new(setup.rules, 2),
        };
        Some(Cached {
            cache,
            first_state: table.state().clone(),
            first_own: None,
            table,
            players: vec![Own { row: 0, cell: 0 }; setup.players],
            crowds: [setup.players as u16].into_iter().chain(std::iter::repeat_n(0, cells + 1)).collect(),
            limit: setup.limit,
            draws: Draws::new(throws),
            drawn: [0; BUFFERED_DRAWS],
            used: BUFFERED_DRAWS,
        })
    }

    #[inline]
    fn put(&mut self, seat: usize, own: Own) {
        self.crowds[std::mem::replace(&mut self.players[seat], own).cell as usize] -= 1;
        self.crowds[own.cell as usize] += 1;
    }

    fn game(&mut self, generator: &mut Generator) -> Result<GameResult, Box<Fault>> {
        self.table.state_mut().slots_mut().copy_from_slice(self.first_state.slots());
        let first = *self.first_own.get_or_insert_with(|| self.cache.own(&self.first_state, Seat(0)));
        (0..self.players.len()).for_each(|seat| self.put(seat, first));
        let (mut game, mut mover) = (GameResult::default(), 0);
        while game.ending.is_none() && !self.limit.is_reached(game.turns, game.rolls) {
            if self.used == BUFFERED_DRAWS {
                self.drawn
                    .as_chunks_mut::<4>()
                    .0
                    .iter_mut()
                    .for_each(|four| *four = self.draws.four(generator).map(|number| number as u16));
                self.used = 0;
            }
            if self.play_plain_rolls(&mut game, &mut mover) && self.play_other_roll(&mut game, mover, generator)? {
                mover = if mover + 1 == self.players.len() { 0 } else { mover + 1 };
            }
        }
        Ok(game)
    }

    /// Plays rolls that are in the cache and meet nobody. Returns whether it stopped at one that is not such a roll.
    #[inline]
    fn play_plain_rolls(&mut self, game: &mut GameResult, mover: &mut usize) -> bool {
        let (entries, players, crowds) = (&self.cache.entries[..], &mut self.players[..], &mut self.crowds[..]);
        // No roll here ends more than one turn, so this many cannot pass the limit.
        let room = (self.limit.0 - game.turns)
            .min(self.limit.rolls() - game.rolls)
            .min((BUFFERED_DRAWS - self.used) as u64) as usize;
        let (mut seat, mut turns, mut rolls) = (*mover, 0, 0);
        for &throw in &self.drawn[self.used..][..room] {
            let own = players[seat];
            let entry = entries[own.row as usize + usize::from(throw)];
            if entry.kind > Kind::EndsTurn || crowds[entry.guard as usize] > u16::from(entry.guard == own.cell) {
                break;
            }
            crowds[own.cell as usize] -= 1;
            crowds[entry.next.cell as usize] += 1;
            players[seat] = entry.next;
            let following = if seat + 1 == players.len() { 0 } else { seat + 1 };
            seat = std::hint::select_unpredictable(entry.kind == Kind::EndsTurn, following, seat);
            turns += entry.kind as u64;
            rolls += 1;
        }
        (*mover, game.turns, game.rolls, self.used) =
            (seat, game.turns + turns, game.rolls + rolls as u64, self.used + rolls);
        rolls < room
    }

    /// Returns whether the turn passes on.
    fn play_other_roll(
        &mut self,
        game: &mut GameResult,
        mover: usize,
        generator: &mut Generator,
    ) -> Result<bool, Box<Fault>> {
        let (own, throw) = (self.players[mover], u32::from(self.drawn[self.used]));
        let entry = self.cache.entries[(own.row + throw) as usize];
        if entry.kind == Kind::Unknown {
            match self.cache.entries.len() + self.cache.meetings.len() > MAX_ENTRIES {
                true => self.start_cache_afresh(mover),
                false => self.cache.learn(own, throw),
            }
            return Ok(false);
        }
        self.used += 1;
        match entry.kind {
            Kind::Gone => return Ok(true),
            Kind::MissesTurn => {
                self.put(mover, entry.next);
                game.turns += 1;
                return Ok(true);
            }
            Kind::RollsAgain | Kind::EndsTurn => {
                if let Some(kind) = self.meet(mover, throw, entry.guard) {
                    (game.turns, game.rolls) = (game.turns + kind as u64, game.rolls + 1);
                    return Ok(kind == Kind::EndsTurn);
                }
            }
            Kind::NeedsTable | Kind::Unknown => {}
        }
        self.load_table(mover);
        let rolled = self
            .table
            .roll_without_passing(&mut Thrown { throw: Some(throw), then: Some(generator) }, &mut Silence)
            .map_err(fault_of)?;
        game.add(rolled);
        if rolled.ending.is_none() {
            self.read_table();
        }
        Ok(rolled.turns > 0)
    }

    /// Plays a roll that meets exactly one player, if the two decide it alone.
    #[inline]
    fn meet(&mut self, mover: usize, throw: u32, cell: u32) -> Option<Kind> {
        let own = self.players[mover];
        if self.crowds[cell as usize] != 1 + u16::from(own.cell == cell) {
            return None;
        }
        // A sum, since a search would branch on luck.
        let seat: usize = self
            .players
            .iter()
            .enumerate()
            .map(|(seat, other)| seat * usize::from(other.cell == cell && seat != mover))
            .sum();
        let other = self.players[seat];
        let known = self.cache.meetings.get(&(own.row + throw, other.row)).copied();
        let (entry, other) = known.unwrap_or_else(|| self.cache.learn_meeting(own, throw, other))?;
        self.put(mover, entry.next);
        self.put(seat, other);
        Some(entry.kind)
    }

    fn load_table(&mut self, mover: usize) {
        let state = self.table.state_mut();
        state.set_mover(Seat(mover as u32));
        state.seats().zip(&self.players).for_each(|(seat, &own)| self.cache.load(own, seat, state));
    }

    fn read_table(&mut self) {
        for seat in self.table.state().seats() {
            let own = self.cache.own(self.table.state(), seat);
            self.put(seat.index(), own);
        }
    }

    #[cold]
    fn start_cache_afresh(&mut self, mover: usize) {
        self.load_table(mover);
        let Cache { rows, slots, entries, meetings, .. } = &mut self.cache;
        (*rows, *slots, *entries, *meetings, self.first_own) = Default::default();
        self.read_table();
    }
}

impl Player for Cached {
    fn play(&mut self, games: u64, mut generator: Generator, tally: &mut Tally) -> Result<(), Box<Fault>> {
        self.used = BUFFERED_DRAWS;
        (0..games).try_for_each(|_| self.game(&mut generator).map(|game| tally.add(game)))
    }
}
