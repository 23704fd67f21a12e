//! The general path: the engine plays every roll.

use super::choosers::Choosers;
use super::luck::{Luck, Words};
use super::tally::GameResult;
use super::{Batch, Progress, Sample, Setup, Simulator, Stop};
use crate::engine::{Engine, Responder, Rolled, Silence, Sink};
use crate::figures::Questions;
use crate::play::{Generator, TurnLimit};

/// What a roll costs besides its actions.
const ROLL_WORK: u64 = 10;

pub(super) struct Interpreter {
    pub engine: Engine,
    first_state: Vec<i64>,
    choosers: Option<Choosers>,
    pub limit: TurnLimit,
}

impl Interpreter {
    pub fn new(setup: Setup) -> Interpreter {
        let engine = Engine::new(setup.rules, setup.players);
        let choosers = setup.thinking.map(|(skills, plan)| Choosers::new(skills, plan, engine.state()));
        Interpreter { first_state: engine.state().slots().into(), choosers, engine, limit: setup.limit }
    }

    pub fn game(
        &mut self,
        generator: &mut Generator,
        progress: &mut Progress,
        sample: Option<&mut Sample>,
    ) -> Result<GameResult, Stop> {
        self.engine.state_mut().slots_mut().copy_from_slice(&self.first_state);
        self.play_on(GameResult::default(), Words(generator.word()), progress, sample)
    }

    pub fn play_on(
        &mut self,
        mut game: GameResult,
        mut words: Words,
        progress: &mut Progress,
        mut sample: Option<&mut Sample>,
    ) -> Result<GameResult, Stop> {
        while game.ending.is_none() && !self.limit.is_reached(game.turns, game.rolls) {
            let (mover, hits) =
                (self.engine.state().mover(), sample.as_mut().map(|sample| &mut sample.hits.counts as _));
            let ends_turn = self.roll(Luck::new(words.next()), &mut game, progress, hits)?;
            self.pass_turn(ends_turn, &mut game);
            if let Some(sample) = &mut sample {
                sample.hits.end_roll();
                sample.leads.see(mover, self.engine.state());
            }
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

    /// Returns whether the turn has ended, but does not pass it. Questions are counted unless `hits` are.
    #[inline]
    pub fn roll(
        &mut self,
        mut luck: Luck,
        game: &mut GameResult,
        progress: &mut Progress,
        hits: Option<&mut dyn Sink>,
    ) -> Result<bool, Stop> {
        let (Interpreter { engine, choosers, .. }, mut asked) = (self, Questions(0));
        game.rolls += u64::from(engine.state().throws_next());
        let rolled = if choosers.is_none() && hits.is_none() {
            engine.roll_without_passing(&mut luck, &mut asked)
        } else {
            let mut thinking = choosers.as_mut().map(|choosers| choosers.replies(engine.state(), luck));
            let replies: &mut dyn Responder = thinking.as_mut().map_or(&mut luck, |replies| replies);
            match hits {
                None => engine.roll_without_passing(replies, &mut asked),
                Some(hits) => engine.roll_without_passing(replies, hits),
            }
        }?;
        progress.spend(ROLL_WORK + engine.work() + choosers.as_mut().map_or(0, Choosers::take_work))?;
        let ends_turn = rolled.turns > 0;
        game.questions += asked.0;
        game.add(rolled);
        Ok(ends_turn)
    }
}

impl Simulator for Interpreter {
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        (0..games).try_for_each(|_| self.game(&mut generator, progress, None).map(|game| tally.add(game)))
    }
}
