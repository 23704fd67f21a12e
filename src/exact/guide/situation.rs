//! A state as its mover would describe it. Tallies are left out, since they decide nothing.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::engine::{Field, Referee, Seat, State, Status};
use crate::ir::{CounterId, DeckId, Rules};
use crate::play::{SavedQueue, until};
use crate::source::abridged;

#[derive(Serialize)]
pub(crate) struct Situation {
    /// The mover's, from 1.
    pub seat: usize,
    /// For each seat, the cells of its pieces, from the highest.
    pub positions: Vec<Vec<u32>>,
    #[serde(flatten)]
    pub own: PlayerState,
    /// In a game for two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<PlayerState>,
    /// Where the turn began, if this is a bonus roll and the rules can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<u32>,
    /// The same for each of several pieces, from the highest.
    #[serde(skip_serializing_if = "is_at_most_one")]
    pub origins: Vec<u32>,
    /// For each handler with `times N`, the matching rolls so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub streaks: Vec<i64>,
    /// If this roll is an extra move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra_moves: Option<SavedQueue>,
    /// With `rounds`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub round: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<KindLeft>,
}

fn is_at_most_one(cells: &[u32]) -> bool {
    cells.len() <= 1
}

/// How many cards with one value and body are left, in a deck that runs down.
#[derive(Serialize)]
pub(crate) struct KindLeft {
    pub deck: String,
    /// The place in the deck of the first such card, from 1.
    pub number: u32,
    pub card: String,
    pub left: i64,
}

/// What a player has besides their pieces.
#[derive(Serialize)]
pub(crate) struct PlayerState {
    /// The shared ones are with the mover's.
    pub counters: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_until: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
    /// In the last round of a game with `finish round`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub finished: bool,
}

impl Situation {
    pub(super) fn new(rules: &Rules, state: &State) -> Situation {
        let mover = state.mover();
        let lot = |seat: Seat| {
            let counters = (0..).zip(&rules.counters).zip(&rules.traits.decisive_counters);
            let counters = counters.filter(|&((_, counter), &decides)| decides && (seat == mover || !counter.shared));
            PlayerState {
                counters: counters
                    .map(|((id, counter), _)| (counter.name.clone(), state.counter(seat, CounterId(id)).into()))
                    .collect(),
                skip: Some(state.skip(seat)).filter(|&turns| turns > 0),
                held_until: until(rules, state.hold(seat), crate::language::Language::ENGLISH),
                out: state.status(seat) == Status::Out,
                finished: state.status(seat) == Status::Finished,
            }
        };
        let cells = |seat| {
            let mut cells: Vec<u32> = state.cells(seat).iter().map(|&cell| cell as u32).collect();
            cells.sort_unstable_by(|a, b| b.cmp(a));
            cells
        };
        Situation {
            seat: mover.index() + 1,
            positions: state.seats().map(cells).collect(),
            own: lot(mover),
            other: state.seats().find(|&seat| seat != mover).map(lot),
            origin: state.origin().map(|cell| cell.0),
            origins: state.origins().map(|cell| cell.0).collect(),
            streaks: state.streaks().collect(),
            extra_moves: SavedQueue::of(state),
            round: Referee::new(rules, state.players()).round(state).map(|(round, _)| round),
            cards: kinds_left(rules, state),
        }
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let cards = self.cards.iter().map(|kind| size_of::<KindLeft>() + kind.deck.len() + kind.card.len());
        size_of::<Situation>() + cards.sum::<usize>()
    }

    pub fn cells(&self) -> &[u32] {
        &self.positions[self.seat - 1]
    }

    /// None for a lone player.
    pub fn other_cells(&self) -> &[u32] {
        if self.other.is_some() { &self.positions[2 - self.seat] } else { &[] }
    }
}

fn kinds_left(rules: &Rules, state: &State) -> Vec<KindLeft> {
    let decks = (0..).map(DeckId).zip(&rules.decks).filter(|(_, deck)| deck.runs_down());
    let kinds = decks.flat_map(|(id, deck)| deck.kinds.iter().enumerate().map(move |kind| (id, deck, kind)));
    let kinds = kinds.filter(|(.., (_, kind))| kind.copies > 0).map(|(id, deck, (index, kind))| KindLeft {
        deck: deck.name.clone(),
        number: kind.example + 1,
        card: abridged(&rules.text(deck.cards[kind.example as usize].text.text).outline(), 80).into(),
        left: state.get(Field::Kind(id, index), Seat(0)),
    });
    kinds.collect()
}
