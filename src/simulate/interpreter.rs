//! The general path: the engine plays every roll.

use super::choosers::Choosers;
use super::luck::{Luck, Words};
use super::tally::GameResult;
use super::{Batch, Progress, Setup, Simulator, Stop};
use crate::engine::{Engine, Fact, Responder, Rolled, Seat, Silence, Sink, State};
use crate::figures::{Ledger, Questions};
use crate::ir::Rules;
use crate::play::{Generator, TurnLimit};

/// What a roll costs besides its actions.
pub(super) const ROLL_WORK: u64 = 10;

/// Hears all that the engine tells of some games.
pub(super) trait Watcher: Sink {
    /// `state` is after the roll, and the turn has passed if it has ended.
    fn end_roll(&mut self, _mover: Seat, _state: &State) {}
}

pub(super) struct Interpreter {
    pub engine: Engine,
    first_state: Vec<i64>,
    choosers: Option<Choosers>,
    pub limit: TurnLimit,
    /// The part of all work that was thinking.
    pub thought: u64,
}

impl Interpreter {
    pub fn new(setup: Setup) -> Interpreter {
        let engine = Engine::new(setup.rules, setup.players);
        let choosers = setup.thinking.map(|(skills, plan)| Choosers::new(skills, plan, engine.state()));
        Interpreter { first_state: engine.state().slots().into(), choosers, engine, limit: setup.limit, thought: 0 }
    }

    pub fn game(
        &mut self,
        generator: &mut Generator,
        progress: &mut Progress,
        watcher: Option<&mut dyn Watcher>,
    ) -> Result<GameResult, Stop> {
        self.engine.state_mut().slots_mut().copy_from_slice(&self.first_state);
        self.play_on(GameResult::default(), Words(generator.word()), progress, watcher)
    }

    pub fn play_on(
        &mut self,
        mut game: GameResult,
        mut words: Words,
        progress: &mut Progress,
        mut watcher: Option<&mut dyn Watcher>,
    ) -> Result<GameResult, Stop> {
        while game.ending.is_none() && !self.limit.is_reached(game.turns, game.rolls) {
            let (mover, sink) = (self.engine.state().mover(), watcher.as_mut().map(|watcher| &mut **watcher as _));
            let ends_turn = self.roll(Luck::new(words.next()), &mut game, progress, sink)?;
            self.pass_turn(ends_turn, &mut game);
            watcher.iter_mut().for_each(|watcher| watcher.end_roll(mover, self.engine.state()));
        }
        Ok(game)
    }

    /// If the turn has ended, and the game has not.
    #[inline]
    pub fn pass_turn(&mut self, ends_turn: bool, game: &mut GameResult) {
        if ends_turn && game.ending.is_none() {
            let mut passed = Rolled { turns: 0, winners: Box::default(), ending: None };
            self.engine.pass_turn(&mut passed, &mut Silence);
            game.add(passed);
        }
    }

    /// Returns whether the turn has ended, but does not pass it.
    #[inline]
    pub fn roll(
        &mut self,
        mut luck: Luck,
        game: &mut GameResult,
        progress: &mut Progress,
        sink: Option<&mut dyn Sink>,
    ) -> Result<bool, Stop> {
        let (Interpreter { engine, choosers, .. }, mut asked) = (&mut *self, Questions(0));
        game.rolls += u64::from(engine.state().throws_next());
        let rolled = if choosers.is_none() && sink.is_none() {
            engine.roll_without_passing(&mut luck, &mut asked)
        } else {
            let mut thinking = choosers.as_mut().map(|choosers| choosers.replies(engine.state(), luck));
            let replies: &mut dyn Responder = thinking.as_mut().map_or(&mut luck, |replies| replies);
            match sink {
                None => engine.roll_without_passing(replies, &mut asked),
                Some(sink) => engine.roll_without_passing::<_, dyn Sink>(replies, &mut Both(&mut asked, sink)),
            }
        }?;
        let thought = choosers.as_mut().map_or(0, Choosers::take_work);
        progress.spend(ROLL_WORK + engine.work() + thought)?;
        self.thought += thought;
        let ends_turn = rolled.turns > 0;
        game.questions += asked.0;
        game.add(rolled);
        Ok(ends_turn)
    }

    /// As [`Simulator::play`], and keeps the tally's ledger too.
    pub fn watch(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        let rules = self.engine.rules().clone();
        for _ in 0..games {
            let game = self.game(&mut generator, progress, Some(&mut Clerk(&rules, &mut tally.ledger)))?;
            tally.ledger.end_game(&rules, game.ending.map(|_| self.engine.state()), &game.winners);
            tally.add(game);
        }
        Ok(())
    }
}

impl Simulator for Interpreter {
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        (0..games).try_for_each(|_| self.game(&mut generator, progress, None).map(|game| tally.add(game)))
    }
}

struct Both<'a>(&'a mut Questions, &'a mut dyn Sink);

impl Sink for Both<'_> {
    fn tell(&mut self, fact: Fact) {
        self.0.tell(fact);
        self.1.tell(fact);
    }
}

struct Clerk<'a>(&'a Rules, &'a mut Ledger);

impl Sink for Clerk<'_> {
    fn tell(&mut self, fact: Fact) {
        if let Fact::Chose(offer, index) = fact {
            self.1.hear(self.0, offer, index);
        }
    }
}

impl Watcher for Clerk<'_> {}
