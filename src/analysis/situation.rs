//! A state as its mover would describe it. Tallies are left out, since they decide nothing.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::engine::{Seat, State, Status};
use crate::ir::{CounterId, Rules};
use crate::play::until;

#[derive(Serialize)]
pub(crate) struct Situation {
    /// The mover's, from 1.
    pub seat: usize,
    /// For each seat, the cells of its pieces.
    pub positions: Vec<Vec<u32>>,
    #[serde(flatten)]
    pub own: Lot,
    /// In a game for two.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Lot>,
    /// Where the turn began, if this is a bonus roll and the rules can tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<u32>,
    /// For each `on roll … times N`, the matching rolls so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub streaks: Vec<i64>,
}

/// What a player has besides their pieces.
#[derive(Serialize)]
pub(crate) struct Lot {
    /// The shared ones are with the mover's.
    pub counters: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skip: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_until: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub out: bool,
}

impl Situation {
    pub(super) fn new(rules: &Rules, state: &State) -> Situation {
        let mover = state.mover();
        let lot = |seat: Seat| {
            let counters = (0..).zip(&rules.counters).zip(&rules.traits.decisive_counters);
            let counters = counters.filter(|&((_, counter), &decides)| decides && (seat == mover || !counter.shared));
            Lot {
                counters: counters
                    .map(|((id, counter), _)| (counter.name.clone(), state.counter(seat, CounterId(id)).into()))
                    .collect(),
                skip: Some(state.skip(seat)).filter(|&turns| turns > 0),
                held_until: until(rules, state.hold(seat)),
                out: state.status(seat) == Status::Out,
            }
        };
        Situation {
            seat: mover.index() + 1,
            positions: state.seats().map(|seat| vec![state.cell(seat).0]).collect(),
            own: lot(mover),
            other: state.seats().find(|&seat| seat != mover).map(lot),
            origin: state.origin().map(|cell| cell.0),
            streaks: state.streaks().collect(),
        }
    }

    pub fn cell(&self) -> u32 {
        self.positions[self.seat - 1][0]
    }

    pub fn other_cell(&self) -> Option<u32> {
        self.other.as_ref().map(|_| self.positions[2 - self.seat][0])
    }
}
