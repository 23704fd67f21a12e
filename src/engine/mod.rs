//! The turn rules. They exist here and nowhere else: checking, analysis and simulation all play rolls through this.
//!
//! The engine knows no rule by name, and no text. It takes throws and answers from a `Chance`, tells a `Sink` what
//! happens, and either plays a whole roll or leaves the state as it was.

mod actions;
mod event;
mod expressions;
mod moves;
mod roll;
mod snapshot;
mod state;
mod trail;

use std::sync::Arc;

pub(crate) use event::{Cause, Event, Gate, Look, Silence, Sink};
pub(crate) use snapshot::{Piece, Snapshot};
pub(crate) use state::{Hold, Seat, State, Status};

use crate::ir::{Cell, Dice, DiceId, Finish, Rules, Site, TextId};

/// The most actions, operators and jumps in one roll.
const MAX_WORK: u64 = 10_000_000;

/// Where throws and answers come from. `None` means that there are no more for now.
pub(crate) trait Chance {
    /// Fills `faces`, one for each die.
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()>;
    fn answer(&mut self, question: Question) -> Option<bool>;
}

#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub seat: Seat,
    pub text: TextId,
    pub numbers: &'a [i64],
    pub percent: u8,
}

/// Why a roll was not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The `Chance` had no throw or answer to give.
    Lacking,
    Fault(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// These cells fire in turn, and then the first again with nothing changed.
    Cycle(Vec<Cell>),
    Overflow(Site),
    DivisionByZero(Site),
    /// The roll ran past [`MAX_WORK`] with the mover on this cell.
    TooLong(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Win,
    Draw,
}

/// What a roll did to the game as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rolled {
    /// The turns that ended: none before a bonus roll, else the mover's and then every missed one.
    pub turns: u32,
    /// Who took rank 1 in this roll.
    pub winner: Option<Seat>,
    pub ending: Option<Ending>,
}

/// What a player does when their turn comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attendance {
    Plays,
    Misses,
    /// Finished or out: no turn at all.
    Gone,
}

/// A game in progress, with the scratch space that lets it play rolls without allocating.
#[derive(Clone)]
pub(crate) struct Engine {
    rules: Arc<Rules>,
    state: State,
    scratch: roll::Scratch,
    /// What `seat` is for the first player; above 1 when one of several is studied alone.
    first_seat: i64,
    /// The work of the latest roll.
    work: u64,
}

impl Engine {
    pub fn new(rules: &Arc<Rules>, players: usize) -> Engine {
        Engine {
            state: State::new(rules, players),
            rules: rules.clone(),
            scratch: Default::default(),
            first_seat: 1,
            work: 0,
        }
    }

    /// One player, who sits in the given seat of a table where nobody can affect anybody.
    pub fn alone(rules: &Arc<Rules>, seat: Seat) -> Engine {
        Engine { first_seat: seat.number(), ..Engine::new(rules, 1) }
    }

    #[inline]
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    #[inline]
    pub fn state_mut(&mut self) -> &mut State {
        &mut self.state
    }

    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Plays one roll and then any missed turns, so that the game rests just before a throw, or is over.
    #[inline]
    pub fn roll(&mut self, chance: &mut impl Chance, sink: &mut impl Sink) -> Result<Rolled, Halt> {
        let mut rolled = self.roll_without_passing(chance, sink)?;
        if rolled.turns > 0 && rolled.ending.is_none() {
            rolled.turns += self.pass_turn(sink);
        }
        Ok(rolled)
    }

    /// Plays one roll, and leaves the mover in place even if their turn is over.
    #[inline(always)]
    pub fn roll_without_passing(&mut self, chance: &mut impl Chance, sink: &mut impl Sink) -> Result<Rolled, Halt> {
        self.state.begin();
        let mut roll = roll::Roll::new(&self.rules, &mut self.state, &mut self.scratch, self.first_seat, chance, sink);
        let result = roll.play();
        self.work = roll.work;
        if result.is_err() {
            self.state.undo();
        }
        result
    }

    /// Finds the next player who throws, and returns how many turns were missed on the way.
    /// The game is not over, so somebody's wait has a limit.
    #[inline(always)]
    fn pass_turn(&mut self, sink: &mut impl Sink) -> u32 {
        let (mut seat, mut missed) = (self.state.mover(), 0);
        loop {
            seat = self.state.after(seat);
            match self.attend(seat, sink) {
                Attendance::Plays => break,
                Attendance::Misses => missed += 1,
                Attendance::Gone => {}
            }
            self.work += 1;
        }
        self.state.set_mover(seat);
        missed
    }

    /// Lets a player's turn come up; if they miss it, that has now happened.
    #[inline(always)]
    pub fn attend(&mut self, seat: Seat, sink: &mut impl Sink) -> Attendance {
        let state = &mut self.state;
        if !state.is_playing(seat) {
            return Attendance::Gone;
        }
        match (state.skip(seat), state.hold(seat)) {
            (0, Hold::Free | Hold::UntilRoll(_)) => return Attendance::Plays,
            (0, hold) => {
                if let Hold::UntilRelievedOr(turns) = hold {
                    state.set_hold(seat, if turns > 1 { Hold::UntilRelievedOr(turns - 1) } else { Hold::Free });
                }
                sink.tell(Event::MissedHeld(seat, state.cell(seat)));
            }
            (skip, _) => {
                state.set_skip(seat, skip - 1);
                sink.tell(Event::Missed(seat));
            }
        }
        Attendance::Misses
    }

    pub fn ending(&self) -> Option<Ending> {
        ending(&self.rules, &self.state)
    }
}

/// Whether a game is over, given whether anybody has finished and how many players are still in it.
pub(crate) fn is_decided(finish: Finish, somebody_finished: bool, playing: usize) -> bool {
    playing == 0 || somebody_finished && (finish == Finish::First || playing == 1)
}

fn ending(rules: &Rules, state: &State) -> Option<Ending> {
    let somebody_finished = state.seats().any(|seat| state.status(seat) == Status::Finished);
    let playing = || state.seats().filter(|&seat| state.is_playing(seat));
    let over = is_decided(rules.settings.finish, somebody_finished, playing().count())
        || playing().all(|seat| state.hold(seat) == Hold::UntilRelieved);
    over.then_some(if somebody_finished { Ending::Win } else { Ending::Draw })
}
