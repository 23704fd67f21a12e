//! Watches who is ahead, roll by roll.

use crate::engine::{Seat, State};
use crate::figures::{Drama, std_error};
use crate::ir::{Rules, Trait};

/// A game in which the front changes more often is left out of the comebacks, so that memory stays bounded.
const MOST_CHANGES: usize = 4 << 20;

pub(super) struct LeadWatcher {
    /// A roll can move others than its mover.
    watches_all: bool,
    first_progress: i64,
    /// Of each seat.
    progress: Vec<i64>,
    /// Those whom nobody is ahead of, in order.
    front: Vec<Seat>,
    /// The last who was ahead of all others.
    leader: Option<Seat>,
    rolls: u64,
    /// Each roll after which a seat joined the front or left it.
    changes: Vec<(u64, Seat)>,
    games: u64,
    /// In this game.
    lead_changes: u64,
    /// The sum of those in each game that is over, and of their squares.
    lead_sums: [f64; 2],
    /// The games with one winner, and those of them that were comebacks.
    won: (u64, u64),
}

impl LeadWatcher {
    pub fn new(rules: &Rules, first: &State) -> LeadWatcher {
        let first_progress = first.progress(Seat(0));
        LeadWatcher {
            watches_all: rules.traits.has_any(&[Trait::Interacts, Trait::Meets]),
            first_progress,
            progress: vec![first_progress; first.players()],
            front: first.seats().collect(),
            leader: None,
            rolls: 0,
            changes: vec![],
            games: 0,
            lead_changes: 0,
            lead_sums: [0.0; 2],
            won: (0, 0),
        }
    }

    /// `state` is after a roll of `mover`.
    pub fn see(&mut self, mover: Seat, state: &State) {
        self.rolls += 1;
        let (best, mut is_front_stirred) = (self.progress[self.front[0].index()], false);
        for seat in if self.watches_all { 0..self.progress.len() } else { mover.index()..mover.index() + 1 } {
            let now = state.progress(Seat(seat as u32));
            let before = std::mem::replace(&mut self.progress[seat], now);
            is_front_stirred |= now != before && now.max(before) >= best;
        }
        if !is_front_stirred || self.progress.len() == 1 {
            return;
        }
        let best = self.progress.iter().copied().max().unwrap_or(best);
        let front: Vec<Seat> = state.seats().filter(|seat| self.progress[seat.index()] == best).collect();
        for (these, those) in [(&front, &self.front), (&self.front, &front)] {
            let changed = these.iter().filter(|seat| those.binary_search(seat).is_err());
            self.changes.extend(changed.take(MOST_CHANGES - self.changes.len()).map(|&seat| (self.rolls, seat)));
        }
        if let [alone] = front[..] {
            self.lead_changes += u64::from(self.leader.replace(alone).is_some_and(|before| before != alone));
        }
        self.front = front;
    }

    pub fn end_game(&mut self, winners: &[Seat]) {
        if let ([winner], ..MOST_CHANGES) = (winners, self.changes.len()) {
            // Everybody begins at the front.
            let by_half_time = self.changes.iter().filter(|&&(roll, seat)| roll <= self.rolls / 2 && seat == *winner);
            self.won = (self.won.0 + 1, self.won.1 + by_half_time.count() as u64 % 2);
        }
        let changes = std::mem::take(&mut self.lead_changes) as f64;
        self.lead_sums = [self.lead_sums[0] + changes, self.lead_sums[1] + changes * changes];
        self.progress.fill(self.first_progress);
        self.front = (0..self.progress.len() as u32).map(Seat).collect();
        self.changes.clear();
        (self.leader, self.rolls, self.games) = (None, 0, self.games + 1);
    }

    pub fn drama(&self) -> Drama {
        let ([sum, squares], comebacks) = (self.lead_sums, self.won.1 as f64);
        Drama {
            lead_changes: sum / self.games as f64,
            lead_changes_std_error: std_error(self.games, sum, squares),
            comeback: (self.won.0 > 0).then(|| comebacks / self.won.0 as f64),
            comeback_std_error: std_error(self.won.0, comebacks, comebacks),
            games: self.games,
        }
    }
}
