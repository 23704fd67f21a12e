//! Who is next, when a game is over, and who has won. The engine and every shortcut past it ask here.

use std::hint::select_unpredictable;

use super::{Fact, Field, Hold, Seat, Sink, State, Status};
use crate::ir::Finish;

/// Those who share rank 1.
pub(crate) type Winners = smallvec::SmallVec<[Seat; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Win,
    Draw,
}

/// What a player does when their turn comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnStart {
    Plays,
    Misses,
    /// Finished or out: no turn at all.
    Gone,
}

#[derive(Clone, Copy)]
pub(crate) struct Referee {
    players: u32,
    finish: Finish,
    /// The limit; 1 if there is none but rounds are played out; else 0.
    rounds: u32,
    has_limit: bool,
}

impl Referee {
    pub fn new(rules: &crate::ir::Rules, players: usize) -> Referee {
        let crate::ir::Settings { finish, rounds, .. } = rules.settings;
        let (rounds, has_limit) = (rounds.unwrap_or((finish == Finish::Round).into()), rounds.is_some());
        Referee { players: players as u32, finish, rounds, has_limit }
    }

    /// Whether the end of a round can end the game.
    #[inline(always)]
    pub fn has_rounds(self) -> bool {
        self.rounds > 0
    }

    /// Whether the winners are known only when the game ends.
    #[inline(always)]
    pub fn finishes_round(self) -> bool {
        self.finish == Finish::Round
    }

    /// Whether the end of a round has ended the game.
    pub fn is_closed(self, state: &State) -> bool {
        self.has_rounds() && state.get(Field::Closed, Seat(0)) == 1
    }

    /// The round's number and the limit, if there is one.
    pub fn round(self, state: &State) -> Option<(u32, u32)> {
        self.has_limit.then(|| (state.get(Field::Round, Seat(0)) as u32, self.rounds))
    }

    pub(super) fn finishers(state: &State) -> Winners {
        state.seats().filter(|&seat| state.status(seat) == Status::Finished).collect()
    }

    /// What the state's round becomes, unless the end of this one ends the game.
    #[inline]
    pub fn round_after(self, round: i64, somebody_finished: bool) -> Option<i64> {
        let ends = self.finishes_round() && somebody_finished || self.has_limit && round == i64::from(self.rounds);
        (!ends).then_some(round + i64::from(self.has_limit))
    }

    /// The last seat has had its turn. If that ends the game, returns who has won by it.
    #[inline(never)]
    pub(super) fn end_round(self, state: &mut State, sink: &mut (impl Sink + ?Sized)) -> Option<Winners> {
        let finishers = Referee::finishers(state);
        if let Some(round) = self.round_after(state.get(Field::Round, Seat(0)), !finishers.is_empty()) {
            state.set(Field::Round, Seat(0), round);
            return None;
        }
        let winners = match self.finishes_round() && !finishers.is_empty() {
            true => finishers,
            false => self.rank_by_progress(state, finishers.len(), sink),
        };
        state.set(Field::Closed, Seat(0), 1);
        Some(winners)
    }

    /// At the limit, after this many have finished. A lone player must finish to win.
    fn rank_by_progress(self, state: &mut State, finished: usize, sink: &mut (impl Sink + ?Sized)) -> Winners {
        sink.tell(Fact::RoundLimit);
        let playing = state.seats().filter(|&seat| state.is_playing(seat) && self.players > 1);
        let mut standings: smallvec::SmallVec<[_; 4]> = playing.map(|seat| (-state.progress(seat), seat)).collect();
        standings.sort_unstable();
        let (mut rank, mut winners) = (finished + 1, Winners::new());
        for level in standings.chunk_by(|a, b| a.0 == b.0) {
            if rank > 1 && self.finish != Finish::All {
                break;
            }
            for &(_, seat) in level {
                state.leave(seat, Status::Finished);
                sink.tell(Fact::Finished(seat, rank));
                winners.extend((rank == 1).then_some(seat));
            }
            rank += level.len();
        }
        winners
    }

    /// The seat whose turn comes up next. A round goes once from the first seat to the last.
    #[inline(always)]
    pub fn after(self, seat: Seat) -> Seat {
        Seat(select_unpredictable(seat.0 + 1 == self.players, 0, seat.0 + 1))
    }

    /// Everybody else, in turn order after this seat.
    #[inline]
    pub fn others(self, seat: Seat) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<> {
        (seat.0 + 1..self.players).chain(0..seat.0).map(Seat)
    }

    /// Lets a player's turn come up; if they miss it, that has now happened.
    #[inline(always)]
    pub fn attend(self, state: &mut State, seat: Seat, sink: &mut (impl Sink + ?Sized)) -> TurnStart {
        if !state.is_playing(seat) {
            return TurnStart::Gone;
        }
        match (state.skip(seat), state.hold(seat)) {
            (0, Hold::Free | Hold::UntilRoll(_)) => return TurnStart::Plays,
            (0, hold) => {
                if let Hold::UntilRelievedOr(turns) = hold {
                    state.set_hold(seat, if turns > 1 { Hold::UntilRelievedOr(turns - 1) } else { Hold::Free });
                }
                sink.tell(Fact::MissedHeld(seat, state.cell(seat)));
            }
            (skip, _) => {
                state.set(Field::Skip, seat, skip - 1);
                sink.tell(Fact::Missed(seat));
            }
        }
        TurnStart::Misses
    }

    /// The rank of one who reaches the goal after this many have finished, if they get any.
    pub fn rank_after(self, finished: usize) -> Option<usize> {
        match self.finish {
            Finish::First => (finished == 0).then_some(1),
            Finish::All => Some(finished + 1),
            Finish::Round => Some(1),
        }
    }

    /// Whether a game is over, given whether anybody has finished and whether 0, 1 or more players are still in it.
    pub fn is_decided(self, somebody_finished: bool, playing: usize) -> bool {
        match self.finish {
            Finish::First => playing == 0 || somebody_finished,
            Finish::All => playing == 0 || somebody_finished && playing == 1,
            Finish::Round => playing == 0,
        }
    }

    /// The same when a round is over, in a game with no limit on them.
    pub fn is_decided_after_round(self, somebody_finished: bool, playing: usize) -> bool {
        self.finishes_round() && somebody_finished || self.is_decided(somebody_finished, playing)
    }

    /// Whether the first to finish ends the game, whatever has become of the others.
    pub fn is_won_outright(self) -> bool {
        self.is_decided(true, self.players as usize - 1)
    }

    /// Whether this player is in the game and will throw again, whatever the others do. A game ends only in a roll
    /// that makes this untrue of somebody.
    pub fn stays_in(state: &State, seat: Seat) -> bool {
        state.is_playing(seat) && state.hold(seat) != Hold::UntilRelieved
    }

    pub fn ending(self, state: &State) -> Option<Ending> {
        let somebody_finished = state.seats().any(|seat| state.status(seat) == Status::Finished);
        let playing = state.seats().filter(|&seat| state.is_playing(seat)).take(2).count();
        let is_over = self.is_closed(state)
            || self.is_decided(somebody_finished, playing)
            || !state.seats().any(|seat| Referee::stays_in(state, seat));
        is_over.then_some(if somebody_finished { Ending::Win } else { Ending::Draw })
    }

    /// The round and the seat of the first to finish, if each seat would in this turn of their own.
    #[inline(always)]
    fn first_of(own_turns: &[u64]) -> (u64, u64) {
        let first = moments(own_turns).fold(u64::MAX, u64::min);
        (first >> SEAT_BITS, first % (1 << SEAT_BITS))
    }

    /// [`Referee::race`], for a game that [is won outright](Referee::is_won_outright) and has no limit on rounds.
    #[inline(always)]
    pub fn sprint(self, own_turns: &[u64]) -> (Winners, u64, u64) {
        let (round, seat) = Referee::first_of(own_turns);
        let turns = (round - 1) * u64::from(self.players) + seat + 1;
        (Winners::from_buf_and_len([Seat(seat as u32); 2], 1), turns, turns)
    }

    /// How a game goes in which nobody affects anybody, and each seat would finish in this turn of their own: who
    /// wins, the turns until that is known, and the turns in all. `progress` is a seat's at the limit on rounds.
    #[inline(always)]
    pub fn race(self, own_turns: &[u64], progress: impl Fn(usize) -> i64) -> (Winners, u64, u64) {
        let (players, (round, _)) = (u64::from(self.players), Referee::first_of(own_turns));
        let limit = if self.has_limit { self.rounds.into() } else { u64::MAX >> SEAT_BITS };
        let seats = || (0..self.players).map(Seat);
        if round > limit {
            let best = (0..own_turns.len()).map(&progress).max().filter(|_| players > 1);
            let winners = seats().filter(|seat| Some(progress(seat.index())) == best).collect();
            return (winners, limit * players, limit * players);
        }
        let (winner, won, _) = self.sprint(own_turns);
        match self.finish {
            Finish::Round => {
                (seats().filter(|seat| own_turns[seat.index()] == round).collect(), round * players, round * players)
            }
            Finish::All if players > 1 => {
                let last_two = moments(own_turns)
                    .fold([0; 2], |[last, second], next| [last.max(next), second.max(last.min(next))]);
                let end = last_two[1].min(limit << SEAT_BITS | players);
                let (round, seat) = (end >> SEAT_BITS, end % (1 << SEAT_BITS));
                let turns = (0..).zip(own_turns).map(|(other, &turns)| turns.min(round - u64::from(other > seat)));
                (winner, won, turns.sum())
            }
            Finish::First | Finish::All => (winner, won, won),
        }
    }
}

const SEAT_BITS: u32 = usize::BITS - crate::ir::MAX_PLAYERS.leading_zeros();

/// When each seat finishes: a round, and below it the seat.
#[inline(always)]
fn moments(own_turns: &[u64]) -> impl Iterator<Item = u64> {
    (0..).zip(own_turns).map(|(seat, turns)| turns << SEAT_BITS | seat)
}
