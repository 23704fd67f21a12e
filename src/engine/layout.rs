//! What is in a state. Its slots are described here alone; packing, saves and the simulator's keys follow them.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Hold, Seat, Status};
use crate::ir::{CounterId, DeckId, MAX_EXTRA_MOVES, Rules, Trait};

/// What a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Mover,
    /// For each piece, 1 + its cell when the turn began, between two rolls of a turn whose rules ask for it; else 0.
    Origin(usize),
    /// The matching rolls so far, for each `on roll … times N` in turn and then each such `on throw`.
    Streak(usize),
    /// While extra moves wait: 1 after `roll again`, and 2 after `end turn`.
    Bonus,
    /// While extra moves wait: how many have followed the throw, these included.
    Extras,
    /// The length of each that waits, from the next; then 0.
    Queued(usize),
    /// From 1, in a game that [has rounds](crate::ir::Traits::has_rounds). Without a limit it stays 1.
    Round,
    /// In such a game, 1 once the end of a round has ended it.
    Closed,
    Skip,
    Hold,
    Status,
    /// Between rolls, a player's pieces are in order from the highest cell.
    Cell(usize),
    Counter(CounterId),
    /// How many cards of a kind are left, in a deck that [runs down](crate::ir::Deck::runs_down).
    Kind(DeckId, usize),
    /// How many copies of a card are left, at a [real table](Dealing::Cards), in a deck that is not put back.
    Card(DeckId, usize),
}

/// How much a state knows of its decks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dealing {
    /// All that can change how the game goes. Any card of a kind stands for the others.
    #[default]
    Kinds,
    /// That, and after all other slots, each card's copies.
    Cards,
}

/// Where a deck's slots are. A range is empty if they are not kept.
#[derive(Clone, Debug, Default)]
pub(super) struct DeckSlots {
    pub kinds: Range<usize>,
    pub cards: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Table,
    /// The turn in progress. All its slots are 0 when a turn begins.
    Turn,
    /// Each seat has one such slot.
    Seat,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub field: Field,
    pub(super) owner: Owner,
    /// The values that it can hold while the game goes on.
    pub range: RangeInclusive<i64>,
    pub(super) first: i64,
    /// It is kept and told, but cannot change how the game goes.
    pub is_tally: bool,
}

impl Slot {
    /// How many it can hold.
    pub fn values(&self) -> u64 {
        self.range.end().abs_diff(*self.range.start()).saturating_add(1)
    }
}

/// The slots of the table and of the turn come first, then one run of slots for each seat, and then those of cards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// As far as the end of the first seat's.
    slots: Arc<[Slot]>,
    card_slots: Arc<[Slot]>,
    pub(super) players: u32,
    pub(super) pieces: usize,
    pub(super) turn: Range<usize>,
    /// Whether the turn's last slots are those of extra moves.
    pub(super) has_queue: bool,
    first_seat: Range<usize>,
    /// Each counter's slot for the first seat, and the distance to the next seat's: 0 if it is shared.
    counters: Arc<[(usize, usize)]>,
    /// By deck.
    pub(super) decks: Arc<[DeckSlots]>,
    /// Those of all decks.
    kinds: Range<usize>,
}

impl Layout {
    pub(super) fn new(rules: &Rules, players: usize, dealing: Dealing) -> Layout {
        let mut slots = describe(rules, players);
        slots.sort_by_key(|slot| (slot.owner == Owner::Seat, matches!(slot.field, Field::Counter(_))));
        let run_of = |belongs: fn(&Slot) -> bool| {
            let first = slots.iter().position(belongs).unwrap_or(0);
            first..first + slots.iter().filter(|slot| belongs(slot)).count()
        };
        let (turn, first_seat) = (run_of(|slot| slot.owner == Owner::Turn), run_of(|slot| slot.owner == Owner::Seat));
        let kinds = run_of(|slot| matches!(slot.field, Field::Kind(..)));
        let card_slots = if dealing == Dealing::Cards { describe_cards(rules) } else { vec![] };
        let (mut counters, mut decks) =
            (vec![(0, 0); rules.counters.len()], vec![DeckSlots::default(); rules.decks.len()]);
        let first_card = first_seat.start + players * first_seat.len();
        for (index, slot) in (0..).zip(&slots).chain((first_card..).zip(&card_slots)) {
            match slot.field {
                Field::Counter(id) => {
                    counters[id.0 as usize] = (index, if slot.owner == Owner::Seat { first_seat.len() } else { 0 });
                }
                Field::Kind(deck, kind) => decks[deck.0 as usize].kinds = index - kind..index + 1,
                Field::Card(deck, card) => decks[deck.0 as usize].cards = index - card..index + 1,
                _ => {}
            }
        }
        let layout = Layout {
            slots: slots.into(),
            card_slots: card_slots.into(),
            players: players as u32,
            pieces: rules.settings.pieces,
            turn,
            has_queue: rules.traits.has(Trait::MovesExtra),
            first_seat,
            counters: counters.into(),
            decks: decks.into(),
            kinds,
        };
        debug_assert!(layout.slots.iter().enumerate().all(|(index, slot)| layout.index(slot.field, Seat(0)) == index));
        layout
    }

    /// Where a field is, as this seat sees it. For a known field this comes down to a constant or two.
    #[inline(always)]
    pub(super) fn index(&self, field: Field, seat: Seat) -> usize {
        match field {
            Field::Mover => 0,
            Field::Origin(piece) => 1 + piece,
            Field::Streak(index) => 1 + self.pieces + index,
            Field::Bonus => self.turn.end - MAX_EXTRA_MOVES - 2,
            Field::Extras => self.turn.end - MAX_EXTRA_MOVES - 1,
            Field::Queued(index) => self.turn.end - MAX_EXTRA_MOVES + index,
            Field::Round => self.turn.end,
            Field::Closed => self.turn.end + 1,
            Field::Skip => self.run_of(seat).start,
            Field::Hold => self.run_of(seat).start + 1,
            Field::Status => self.run_of(seat).start + 2,
            Field::Cell(piece) => self.run_of(seat).start + 3 + piece,
            Field::Kind(deck, kind) => self.decks[deck.0 as usize].kinds.start + kind,
            Field::Card(deck, card) => self.decks[deck.0 as usize].cards.start + card,
            Field::Counter(id) => self.counters[id.0 as usize].0 + seat.index() * self.counters[id.0 as usize].1,
        }
    }

    #[inline(always)]
    pub(super) fn run_of(&self, seat: Seat) -> Range<usize> {
        let Range { start, end } = self.first_seat;
        start + seat.index() * (end - start)..end + seat.index() * (end - start)
    }

    pub(super) fn common(&self) -> Range<usize> {
        self.turn.end..self.first_seat.start
    }

    pub fn common_slots(&self) -> &[Slot] {
        &self.slots[self.common()]
    }

    /// Those of [`State::share_of`](super::State::share_of) a seat.
    pub fn share_slots(&self) -> impl Iterator<Item = &Slot> {
        self.slots[self.turn.clone()].iter().chain(&self.slots[self.first_seat.clone()])
    }

    pub fn seat_of(&self, slot: usize) -> Option<Seat> {
        let seat = slot.checked_sub(self.first_seat.start)? / self.first_seat.len();
        Some(Seat(seat as u32)).filter(|seat| seat.0 < self.players)
    }

    /// At most how many values the common slots can have together.
    pub fn common_varieties(&self) -> u64 {
        self.common_slots().iter().map(Slot::values).fold(1, u64::saturating_mul)
    }

    /// The same for the share of one who is playing, apart from their cells and tallies.
    pub fn own_varieties(&self) -> u64 {
        let of_share = |counts: fn(&Slot) -> bool| {
            self.share_slots().filter(|slot| counts(slot)).map(Slot::values).fold(1, u64::saturating_mul)
        };
        let counters = of_share(|slot| matches!(slot.field, Field::Counter(_)) && !slot.is_tally);
        // A turn goes on only for one who does not wait.
        let waits = of_share(|slot| matches!(slot.field, Field::Skip | Field::Hold));
        counters.saturating_mul(waits.saturating_add(of_share(|slot| slot.owner == Owner::Turn) - 1))
    }

    /// Whether a slot counts cards.
    pub(super) fn counts_cards(&self, slot: usize) -> bool {
        self.kinds.contains(&slot) || slot >= self.run_of(Seat(self.players)).start
    }

    /// Where a slot's value goes if the two seats of a table change places; `None` for the mover's number.
    pub fn opposite(&self, slot: usize) -> Option<usize> {
        let (first, second) = (self.run_of(Seat(0)), self.run_of(Seat(1)));
        match slot {
            _ if first.contains(&slot) => Some(slot + first.len()),
            _ if second.contains(&slot) => Some(slot - first.len()),
            _ => (slot != self.index(Field::Mover, Seat(0))).then_some(slot),
        }
    }

    /// Every slot in order, with a seat that sees it.
    pub fn slots(&self) -> impl Iterator<Item = (&Slot, Seat)> + Clone {
        let run = |seat: u32| self.slots[if seat == 0 { 0 } else { self.first_seat.start }..].iter();
        let seated = (0..self.players).flat_map(move |seat| run(seat).map(move |slot| (slot, Seat(seat))));
        seated.chain(self.card_slots.iter().map(|slot| (slot, Seat(0))))
    }
}

fn describe(rules: &Rules, players: usize) -> Vec<Slot> {
    let (traits, settings) = (&rules.traits, &rules.settings);
    let slot = |field, owner, range| Slot { field, owner, range, first: 0, is_tally: false };
    let of_turn = |field, most| slot(field, Owner::Turn, 0..=if traits.has_long_turns() { most } else { 0 });
    let last = rules.board.last.number();
    let holds = Hold::UntilRoll(rules.tables.holds.len() as u32).encode() + 1..=if traits.awaits_relief {
        Hold::UntilRelievedOr(traits.ranges.longest_hold as u32).encode()
    } else {
        0
    };
    let status = match () {
        _ if players == 1 => Status::Playing,
        _ if traits.has_any(&[Trait::PlaysForPlaces, Trait::FinishesRound]) => Status::Finished,
        _ if traits.has(Trait::Eliminates) => Status::Out,
        _ => Status::Playing,
    };
    let mut slots = vec![slot(Field::Mover, Owner::Table, 0..=players as i64 - 1)];
    let origins = if traits.has(Trait::ReadsOrigin) { last + 1 } else { 0 };
    slots.extend((0..settings.pieces).map(|piece| of_turn(Field::Origin(piece), origins)));
    let counted = rules.handlers.counted();
    slots.extend(counted.enumerate().map(|(index, handler)| of_turn(Field::Streak(index), handler.times - 1)));
    if traits.has(Trait::MovesExtra) {
        let (shortest, longest) = traits.ranges.extra_moves.ends().unwrap_or_default();
        let queued = |index| slot(Field::Queued(index), Owner::Turn, shortest.min(0)..=longest.max(0));
        slots.extend([of_turn(Field::Bonus, 2), of_turn(Field::Extras, MAX_EXTRA_MOVES as i64)]);
        slots.extend((0..MAX_EXTRA_MOVES).map(queued));
    }
    if traits.has_rounds() {
        slots.push(Slot { first: 1, ..slot(Field::Round, Owner::Table, 1..=settings.rounds.unwrap_or(1).into()) });
        slots.push(slot(Field::Closed, Owner::Table, 0..=0));
    }
    for (id, deck) in (0..).zip(&rules.decks).filter(|(_, deck)| deck.runs_down()) {
        let kinds = deck.kinds.iter().enumerate();
        slots.extend(kinds.map(|(index, kind)| full(Field::Kind(DeckId(id), index), kind.copies)));
    }
    slots.extend([
        slot(Field::Skip, Owner::Seat, 0..=traits.ranges.longest_skip),
        slot(Field::Hold, Owner::Seat, holds),
        slot(Field::Status, Owner::Seat, 0..=status as i64),
    ]);
    slots.extend(settings.first_cells.iter().enumerate().map(|(piece, cell)| Slot {
        first: cell.number(),
        ..slot(Field::Cell(piece), Owner::Seat, rules.board.floor().number()..=last)
    }));
    slots.extend((0..).zip(&rules.counters).map(|(id, counter)| Slot {
        field: Field::Counter(CounterId(id)),
        owner: if counter.shared { Owner::Table } else { Owner::Seat },
        range: traits.ranges.counters[id as usize].clone(),
        first: counter.initial,
        is_tally: !traits.decisive_counters[id as usize],
    }));
    slots
}

fn describe_cards(rules: &Rules) -> Vec<Slot> {
    let decks = (0..).zip(&rules.decks).filter(|(_, deck)| !deck.put_back);
    let cards = decks.flat_map(|(id, deck)| deck.cards.iter().enumerate().map(move |card| (DeckId(id), card)));
    cards.map(|(id, (index, card))| Slot { is_tally: true, ..full(Field::Card(id, index), card.copies) }).collect()
}

/// A slot that counts the cards that are left.
fn full(field: Field, copies: u32) -> Slot {
    Slot { field, owner: Owner::Table, range: 0..=copies.into(), first: copies.into(), is_tally: false }
}
