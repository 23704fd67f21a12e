//! The turn rules. They exist here and nowhere else: checking, analysis and simulation all play rolls through this.
//!
//! The engine knows no rule by name, and no text. It takes throws, answers and choices from a `Responder`, tells a `Sink` what
//! happens, and either plays a whole roll or leaves the state as it was.

mod actions;
mod cards;
mod choices;
mod dealing;
mod expressions;
mod extra_moves;
mod fact;
mod layout;
mod moves;
mod offer;
mod partners;
mod pieces;
mod referee;
mod roll;
mod state;
mod trail;

use std::sync::Arc;

pub(crate) use cards::Pile;
pub(crate) use choices::{Offer, Topic};
pub(crate) use dealing::{deal, with_real_cards};
pub use fact::Purpose;
pub(crate) use fact::{Cause, Fact, Gate, Look, Silence, Sink};
pub(crate) use layout::{Field, Layout, Slot};
pub(crate) use offer::{Verdict, members, offer};
pub(crate) use referee::{Ending, Referee, TurnStart, Winners};
pub(crate) use state::{Hold, Seat, State, Status};

use crate::ir::{Cell, DeckId, Dice, DiceId, Phrase, Rules, Site, TextId};
use crate::script::Script;
use layout::Dealing;

/// The most actions, operators and jumps in one roll.
pub(crate) const MAX_WORK: u64 = 10_000_000;

/// Where throws, answers and choices come from. `None` means that there are no more for now.
pub(crate) trait Responder {
    /// Fills `faces`, one for each die.
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()>;
    fn answer(&mut self, question: Query) -> Option<bool>;
    /// The index of an open option.
    fn choose(&mut self, offer: &Offer) -> Option<usize>;
    /// The index of a card that is left.
    fn draw(&mut self, pile: &Pile) -> Option<usize>;

    /// The cells among which a piece is about to be picked, if this very roll has come this far before.
    #[inline(always)]
    fn known_pieces(&self) -> Option<&[i64]> {
        None
    }
}

/// Its faces must be on the dice, and its choices numbers that are open, as those of a recorded roll are.
impl Responder for Script {
    fn throw(&mut self, _: Seat, _: DiceId, _: &Dice, faces: &mut [u32]) -> Option<()> {
        self.take_faces(faces.len()).map(|given| faces.copy_from_slice(given))
    }

    fn answer(&mut self, _: Query) -> Option<bool> {
        self.take_answer()
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        offer.index_of(self.take_choice()?.number()?)
    }

    fn draw(&mut self, _: &Pile) -> Option<usize> {
        self.take_faces(1).map(|place| place[0] as usize - 1)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Query<'a> {
    pub seat: Seat,
    pub text: TextId,
    pub numbers: &'a [i64],
    pub percent: u8,
    pub expected: Expected<'a>,
    /// For the placeholders of all the expected texts and then of the card's options, one after another.
    pub answer_numbers: &'a [i64],
    /// The card that the question is on.
    pub card: Option<&'a crate::ir::Card>,
}

/// What a person must say to be right.
#[derive(Clone, Copy)]
pub(crate) enum Expected<'a> {
    /// The rules do not know, so somebody says yes or no.
    Verdict,
    Number(i64),
    /// Any of these.
    Texts(&'a [Phrase]),
}

impl Expected<'_> {
    fn texts(answers: &[Phrase]) -> Expected<'_> {
        if answers.is_empty() { Expected::Verdict } else { Expected::Texts(answers) }
    }
}

/// Why a roll was not played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The `Responder` had no reply to give.
    Lacking,
    Fault(Box<Fault>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    /// These cells fire in turn, and then the first again with nothing changed.
    Cycle(Vec<Cell>),
    Overflow(Site),
    DivisionByZero(Site),
    TooManyNumbers(Site),
    /// The roll ran past [`MAX_WORK`] with the mover on this cell.
    TooLong(Cell),
}

/// What a roll did to the game as a whole.
pub(crate) struct Rolled {
    /// The turns that ended: none before a bonus roll or an extra move, else the mover's and then every missed one.
    pub turns: u32,
    /// All who share rank 1, if this roll settled that. Unlike `Winners`, it can stay in registers.
    pub winners: Box<[Seat]>,
    pub ending: Option<Ending>,
}

/// A game in progress, with the scratch space that lets it play rolls without allocating.
#[derive(Clone)]
pub(crate) struct Engine {
    rules: Arc<Rules>,
    referee: Referee,
    state: State,
    scratch: roll::Scratch,
    /// What `seat` is for the first player; above 1 when one of several is studied alone.
    first_seat: i64,
    /// The work of the latest roll.
    work: u64,
}

impl Engine {
    /// It knows cards only by their kinds, which is all that decides how a game goes.
    pub fn new(rules: &Arc<Rules>, players: usize) -> Engine {
        Engine::dealing(rules, players, Dealing::Kinds)
    }

    /// It knows each card that is left.
    pub fn for_a_table(rules: &Arc<Rules>, players: usize) -> Engine {
        Engine::dealing(rules, players, Dealing::Cards)
    }

    fn dealing(rules: &Arc<Rules>, players: usize, dealing: Dealing) -> Engine {
        Engine {
            state: State::new(rules, players, dealing),
            rules: rules.clone(),
            referee: Referee::new(rules, players),
            scratch: Default::default(),
            first_seat: 1,
            work: 0,
        }
    }

    /// One player, who sits in the given seat of a table where nobody can affect anybody.
    pub fn alone(rules: &Arc<Rules>, seat: Seat) -> Engine {
        Engine { first_seat: seat.number(), ..Engine::new(rules, 1) }
    }

    /// Takes up a game at a table, at the given value of each field but [`Field::Kind`], which follows from the cards.
    /// `None` if these rules cannot rest in such a state.
    pub fn resume(rules: &Arc<Rules>, players: usize, value_of: impl Fn(Field, Seat) -> Option<i64>) -> Option<Engine> {
        let mut engine = Engine::for_a_table(rules, players);
        let state = &mut engine.state;
        for (slot, seat) in state.layout().clone().slots() {
            let fits = |value: &i64| match slot.field {
                // A game that is over has values that one in progress cannot have.
                Field::Status | Field::Closed => true,
                Field::Counter(id) => rules.counters[id.0 as usize].bounds.contains(value),
                _ => slot.range.contains(value),
            };
            let value = if let Field::Kind(..) = slot.field { 0 } else { value_of(slot.field, seat).filter(fits)? };
            state.set(slot.field, seat, value);
        }
        for (id, deck) in (0..).map(DeckId).zip(&rules.decks).filter(|(_, deck)| !deck.put_back) {
            let left = |state: &State, card| state.get(Field::Card(id, card), Seat(0));
            (0..deck.cards.len()).find(|&card| left(state, card) > 0)?;
            for (index, card) in deck.cards.iter().enumerate().take(if deck.runs_down() { usize::MAX } else { 0 }) {
                let kind = Field::Kind(id, card.kind as usize);
                state.set(kind, Seat(0), state.get(kind, Seat(0)) + left(state, index));
            }
        }
        let (is_over, is_closed) = (engine.referee.ending(state).is_some(), engine.referee.is_closed(state));
        let is_possible = |seat| {
            let is_home = rules.board.are_goals(state.cells(seat));
            state.cells(seat).is_sorted_by(|a, b| a >= b)
                && match state.status(seat) {
                    Status::Playing => is_over || !is_home,
                    left => {
                        (state.skip(seat), state.hold(seat)) == (0, Hold::Free)
                            && (left == Status::Out || is_home || is_closed)
                    }
                }
        };
        let rests = state.seats().all(is_possible)
            && (is_over || engine.referee.attend(state, state.mover(), &mut Silence) == TurnStart::Plays);
        rests.then_some(engine)
    }

    /// Goes on under rules whose states are laid out as these are.
    pub fn change_rules(&mut self, rules: &Arc<Rules>) {
        self.rules = rules.clone();
    }

    #[inline]
    pub fn referee(&self) -> Referee {
        self.referee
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
        self.scratch.finished = None;
        &mut self.state
    }

    /// The same for one who knows how many have finished in the state that they will leave, which saves counting them.
    pub fn state_with_finishers(&mut self, finished: usize) -> &mut State {
        self.scratch.finished = Some(finished);
        &mut self.state
    }

    #[inline]
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Plays one roll and then any missed turns, so that the game rests just before a throw or an extra move, or is over.
    pub fn roll(&mut self, responder: &mut dyn Responder, sink: &mut dyn Sink) -> Result<Rolled, Halt> {
        self.roll_inline(responder, sink)
    }

    /// The same for a hot loop. The whole engine is compiled again for each pair of types, so there are few.
    #[inline]
    pub fn roll_inline<R, S>(&mut self, responder: &mut R, sink: &mut S) -> Result<Rolled, Halt>
    where
        R: Responder + ?Sized,
        S: Sink + ?Sized,
    {
        let mut rolled = self.roll_without_passing(responder, sink)?;
        if rolled.turns > 0 && rolled.ending.is_none() {
            self.pass_turn(&mut rolled, sink);
        }
        Ok(rolled)
    }

    /// Plays one roll, and leaves the mover in place even if their turn is over.
    #[inline(always)]
    pub fn roll_without_passing<R, S>(&mut self, responder: &mut R, sink: &mut S) -> Result<Rolled, Halt>
    where
        R: Responder + ?Sized,
        S: Sink + ?Sized,
    {
        self.state.begin();
        let mut roll = roll::Roll::new(self, responder, sink);
        let result = roll.play();
        self.work = roll.work;
        if result.is_err() {
            self.state.undo();
        }
        result
    }

    /// Finds the next player who throws, and counts the turns that are missed on the way, unless a round ends the game.
    /// It is not over yet, so somebody's wait has a limit.
    #[inline(always)]
    pub fn pass_turn(&mut self, rolled: &mut Rolled, sink: &mut (impl Sink + ?Sized)) {
        let mut seat = self.state.mover();
        loop {
            seat = self.referee.after(seat);
            if self.referee.has_rounds()
                && seat == Seat(0)
                && let Some(winners) = self.referee.end_round(&mut self.state, sink)
            {
                rolled.winners = [&rolled.winners[..], &winners].concat().into();
                rolled.ending = self.referee.ending(&self.state);
                return;
            }
            match self.referee.attend(&mut self.state, seat, sink) {
                TurnStart::Plays => break,
                TurnStart::Misses => rolled.turns += 1,
                TurnStart::Gone => {}
            }
            self.work += 1;
        }
        self.state.set_mover(seat);
    }
}
