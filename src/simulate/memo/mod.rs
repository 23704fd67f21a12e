//! The path for every game but a plain race: what the engine did in a roll is kept, and done again without it.
//!
//! A roll takes its chance from one [`Luck`] whichever way it is played, so what has been kept never changes a game.
//! A memo that does not pay its way rests, and leaves the games to the engine for a while.

mod abreast;
mod pack;
mod pile;
mod quick;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod tree;
mod walk;

pub(super) use abreast::Abreast;
use table::{MOST_PIECES, Player, Table};
use tree::{Node, Spot, Step, Tree};
use walk::{MOST_WAYS, Miss, Next};

use super::interpreter::{Interpreter, ROLL_WORK};
use super::luck::{Luck, Words};
use super::tally::GameResult;
use super::{Batch, Progress, Setup, Simulator, Stop};
use crate::engine::{Seat, Silence, Status, TurnStart};
use crate::explore::Shortcut;
use crate::ir::Trait;
use crate::play::Generator;

/// Credit is counted in rolls of the engine. Each that the memo plays earns one, and these cost more.
const LESSON: i64 = 8;
const HANDOVER: i64 = 3;
/// What it begins with, and how many times that it can save up, or must rest when all is spent.
const ALLOWANCE: i64 = 30_000;
const ALLOWANCES: i64 = 8;

pub(super) struct Memo {
    tree: Tree,
    table: Table,
    interpreter: Interpreter,
    /// How everybody begins, and the slots that no player owns.
    first: (Player, Vec<i64>),
    credit: i64,
    /// The rolls for which it still rests.
    rest: i64,
}

impl Memo {
    /// `None` if the board is too large, or a roll depends on where all of several pieces are.
    pub fn new(setup: Setup) -> Option<Memo> {
        let (rules, pieces) = (setup.rules, setup.rules.settings.pieces);
        let sees_all_pieces = rules.traits.has(Trait::ReadsOrigin) || rules.goes_by_all_pieces();
        let picks = rules.features.len() * (rules.compulsory.len() + 2);
        let fits_pieces = pieces == 1 || pieces <= MOST_PIECES && picks < 1 << 18 && !sees_all_pieces;
        let fits = fits_pieces && rules.features.len() < Spot::MAX as usize;
        (fits && Shortcut::Memo.carries(rules, setup.players)).then_some(())?;
        let interpreter = Interpreter::new(setup);
        let (engine, mut tree) = (&interpreter.engine, Tree::new());
        let mut table = Table::new(engine, setup.thinking.map_or(&[], |(skills, _)| skills));
        Some(Memo {
            first: (table.read(&mut tree, engine.state(), 0), table.common.clone()),
            tree,
            table,
            interpreter,
            credit: ALLOWANCE,
            rest: 0,
        })
    }

    fn game<const SEVERAL: bool>(
        &mut self,
        generator: &mut Generator,
        progress: &mut Progress,
    ) -> Result<GameResult, Stop> {
        let mut game = GameResult::default();
        if self.rest > 0 {
            game = self.interpreter.game(generator, progress, None)?;
            self.rest -= game.rolls as i64;
            return Ok(game);
        }
        self.table.begin(self.first.0, &self.first.1);
        let mut words = Words(generator.word());
        while game.ending.is_none() && !self.interpreter.limit.is_reached(game.turns, game.rolls) {
            if self.credit < 0 || self.tree.room < 0 {
                return self.retire(game, words, progress);
            }
            let (rolls, missed) = (game.rolls, self.play_known::<SEVERAL>(&mut words, &mut game));
            self.credit = (self.credit + (game.rolls - rolls) as i64).min(ALLOWANCES * ALLOWANCE);
            progress.spend((game.rolls - rolls) * (2 + 2 * self.table.rules.settings.pieces as u64))?;
            if let Some(luck) = missed
                && self.roll::<SEVERAL>(luck, &mut game, progress)?
                && game.ending.is_none()
            {
                self.pass_turn(&mut game);
            }
        }
        Ok(game)
    }

    /// Plays on for a while. Returns the luck of a roll that the trees do not have, if it comes to one.
    #[inline(never)]
    fn play_known<const SEVERAL: bool>(&mut self, words: &mut Words, game: &mut GameResult) -> Option<Luck> {
        // A copy can stay in a register.
        let (limit, mut own_words, mut missed) = (self.interpreter.limit, *words, None);
        let rolls = limit.rolls().min(game.rolls + (1 << 12));
        let mut root = self.root();
        while game.rolls < rolls {
            root = match self.tree.play::<SEVERAL>(&mut self.table, root, Luck::new(own_words.next()), game) {
                Ok(Next::Mover) => self.root(),
                Ok(Next::Another)
                    if let Some(root) = self.pass_turn(game)
                        && game.turns < limit.0 =>
                {
                    root
                }
                Ok(_) => break,
                Err(_) => {
                    missed = Some(Luck::new(own_words.latest()));
                    break;
                }
            }
        }
        *words = own_words;
        missed
    }

    /// Plays any roll, and learns what it needs for that. Returns whether the turn has ended.
    #[inline(never)]
    fn roll<const SEVERAL: bool>(
        &mut self,
        luck: Luck,
        game: &mut GameResult,
        progress: &mut Progress,
    ) -> Result<bool, Stop> {
        for _ in 0..2 * MOST_WAYS {
            let root = self.table.players[self.table.mover].own;
            match self.tree.play_on::<SEVERAL>(&mut self.table, root, luck, None, game) {
                Ok(next) => return Ok(next != Next::Mover),
                Err(Miss::Unknown(at)) if self.tree.room > 0 => {
                    let (engine, room) = (&mut self.interpreter.engine, self.tree.room);
                    self.table.lay(&self.tree, engine);
                    trace::learn(&mut self.tree, &mut self.table, engine, at);
                    self.credit -= LESSON + (room - self.tree.room) as i64 / 16;
                    progress.spend(ROLL_WORK + engine.work())?;
                }
                Err(_) => break,
            }
        }
        self.table.leaf = 0;
        self.table.lay(&self.tree, &mut self.interpreter.engine);
        let ends_turn = self.interpreter.roll(luck, game, progress, None)?;
        self.table.take_back(&mut self.tree, self.interpreter.engine.state());
        self.credit -= HANDOVER;
        Ok(ends_turn)
    }

    #[inline(always)]
    fn root(&self) -> Node {
        self.tree.nodes[self.table.players[self.table.mover].own as usize]
    }

    /// As [`Interpreter::pass_turn`], in a game that has not ended. Returns the new mover's root, if it goes on.
    #[inline(always)]
    fn pass_turn(&mut self, game: &mut GameResult) -> Option<Node> {
        let referee = self.table.referee;
        let next = referee.after(Seat(self.table.mover as u32)).index();
        let root = self.tree.nodes[self.table.players[next].own as usize];
        if referee.has_rounds() || matches!(root.step, Step::Unknown | Step::Gone | Step::Misses) {
            return self.find_mover(game).then(|| self.root());
        }
        self.table.mover = next;
        Some(root)
    }

    /// Returns `false` if a round has ended the game first.
    #[inline(never)]
    fn find_mover(&mut self, game: &mut GameResult) -> bool {
        loop {
            let next = self.table.referee.after(Seat(self.table.mover as u32)).index();
            if self.table.referee.has_rounds() && next == 0 && !self.begin_round(game) {
                return false;
            }
            let gone = self.table.players[next..].iter().take_while(|player| player.status != Status::Playing).count();
            self.table.mover = (next + gone).min(self.table.players.len() - 1);
            if !self.waits(game) {
                return true;
            }
        }
    }

    /// Returns `false` if the last round has ended the game.
    fn begin_round(&mut self, game: &mut GameResult) -> bool {
        // The round is the first slot that no player owns, and counts from 1.
        if let Some(round) = self.table.referee.round_after(self.table.common[0] + 1, self.table.finished > 0) {
            self.table.common[0] = round - 1;
            return true;
        }
        self.table.lay(&self.tree, &mut self.interpreter.engine);
        self.interpreter.pass_turn(true, game);
        false
    }

    /// Lets the mover's turn come up. Returns whether they miss it, or have left the game.
    #[inline(always)]
    fn waits(&mut self, game: &mut GameResult) -> bool {
        let (mover, node) = (self.table.mover, Some(self.root()).filter(|node| node.step != Step::Unknown));
        let node = node.unwrap_or_else(|| self.attend());
        if node.step == Step::Misses {
            self.table.players[mover].own = node.first;
            self.table.touch(mover);
            game.turns += 1;
        }
        matches!(node.step, Step::Gone | Step::Misses)
    }

    #[cold]
    fn attend(&mut self) -> Node {
        let (engine, mover) = (&mut self.interpreter.engine, self.table.mover);
        self.table.lay(&self.tree, engine);
        let step = match self.table.referee.attend(engine.state_mut(), Seat(mover as u32), &mut Silence) {
            TurnStart::Plays => Step::Unknown,
            TurnStart::Misses => Step::Misses,
            TurnStart::Gone => Step::Gone,
        };
        let node = Node { step, first: self.table.read(&mut self.tree, engine.state(), mover).own };
        self.tree.nodes[self.table.players[mover].own as usize] = node;
        self.credit -= HANDOVER;
        node
    }

    /// Leaves the rest of this game and some more to the engine. A full memo starts afresh.
    #[cold]
    fn retire(&mut self, game: GameResult, words: Words, progress: &mut Progress) -> Result<GameResult, Stop> {
        self.table.lay(&self.tree, &mut self.interpreter.engine);
        let game = self.interpreter.play_on(game, words, progress, None)?;
        (self.credit, self.rest) = (ALLOWANCE, ALLOWANCES * ALLOWANCE);
        if self.tree.room < 0 {
            let share = self.tree.shares[&self.first.0.own].clone();
            self.tree = Tree::new();
            self.first.0.own = self.tree.root(&share);
        }
        Ok(game)
    }
}

impl Simulator for Memo {
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        let game = if self.table.rules.settings.pieces > 1 { Memo::game::<true> } else { Memo::game::<false> };
        (0..games).try_for_each(|_| game(self, &mut generator, progress).map(|game| tally.add(game)))
    }
}
