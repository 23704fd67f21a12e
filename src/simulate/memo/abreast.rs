//! The memo for many games at once, at a table of up to eight with one piece each and no choices.
//!
//! Each step plays one roll of every game from its `QuickRoll`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and the memo plays their roll with the same luck.

use super::pack::{MOST_PLAYERS, PACK, Pack, Stepper, stepper};
use super::quick::{QuickRoll, QuickRolls, Short};
use super::table::Player;
use super::{Batch, GameResult, Luck, Memo, Progress, Setup, Simulator, Stop, Words};
use crate::engine::{Seat, Status};
use crate::explore::Shortcut;
use crate::ir::Trait;
use crate::simulate::draws::Thrower;
use crate::simulate::tally::Tally;

const GAMES: usize = 64;
/// What a stall costs, in quick rolls.
const STALL_WORK: u64 = 16;

/// What the inner loop does not need of a game, up to the counts that its pack holds.
#[derive(Clone, Default)]
struct Record {
    result: GameResult,
    mover: u32,
}

pub(in crate::simulate) struct Abreast {
    pub(super) memo: Memo,
    quick: QuickRolls,
    step: Stepper,
    /// By own state, or 0 if it has none yet; and the other way round.
    shorts: Vec<Short>,
    players: Vec<Player>,
    /// How many own states each spot has. The last is for those who have left.
    used: Vec<u16>,
    packs: [Pack; GAMES / PACK],
    /// Of the games under way, which are the first in the packs.
    records: Vec<Record>,
    thrower: Thrower,
}

impl Abreast {
    pub fn new(setup @ Setup { rules, players, .. }: Setup) -> Option<Abreast> {
        (Shortcut::Abreast.carries(rules, players) && !rules.traits.looks_at_table && players <= MOST_PLAYERS)
            .then_some(())?;
        let memo = Memo::new(setup)?;
        let quick = QuickRolls::new(&memo.table, memo.interpreter.engine.state().layout().own_varieties().max(3))?;
        let is_plain = quick.values == 1 && !rules.traits.has(Trait::NeedsMoreChance);
        Some(Abreast {
            step: if is_plain { stepper::<true>(players) } else { stepper::<false>(players) },
            shorts: vec![],
            players: vec![],
            used: vec![0; usize::from(quick.spot_mask) + 1],
            packs: Default::default(),
            records: vec![],
            thrower: Thrower::new(quick.columns.len() as u64),
            memo,
            quick,
        })
    }

    #[inline(always)]
    fn short(&mut self, player: Player) -> Short {
        self.shorts.get(player.own as usize).copied().filter(|&short| short > 0).unwrap_or_else(|| self.add(player))
    }

    #[cold]
    fn add(&mut self, player: Player) -> Short {
        // Those who have left the game in one way are all alike.
        let (spot, state) = match player.status {
            Status::Playing => (player.spots[0] as usize, usize::from(self.used[player.spots[0] as usize])),
            status => (self.used.len() - 1, status as usize),
        };
        let short = state * self.used.len() + spot;
        self.used[spot] += u16::from(player.status == Status::Playing);
        self.shorts.resize(self.shorts.len().max(player.own as usize + 1), 0);
        self.shorts[player.own as usize] = short as Short;
        self.players.resize(self.players.len().max(short + 1), Player::NOBODY);
        self.players[short] = player;
        self.quick.make_room(self.players.len());
        short as Short
    }

    /// Plays the roll of a game that has stalled on a number. Returns whether the game is over.
    fn play_stalled(&mut self, game: usize, number: u16, luck: Luck, progress: &mut Progress) -> Result<bool, Stop> {
        self.settle(game);
        let (before, counter) = self.get(game);
        let (memo, record) = (&mut self.memo, &mut self.records[game]);
        if self.quick.rolls[usize::from(before[0]) * self.quick.width() + self.quick.entry(number, counter)]
            == QuickRoll::WINS
        {
            record.result.win(record.mover as usize, true);
            return Ok(true);
        }
        let (referee, mover, players) = (memo.table.referee, Seat(record.mover), memo.table.players.len());
        let mut seat = mover;
        for &short in &before[..players] {
            memo.table.seat(seat.index(), self.players[usize::from(short)]);
            seat = referee.after(seat);
        }
        self.quick.set_counters(&mut memo.table.common, counter);
        (memo.table.mover, memo.table.leaf) = (mover.index(), memo.table.players[mover.index()].own);
        let passes = memo.waits(&mut record.result) || memo.roll::<false>(luck, &mut record.result, progress)?;
        record.mover = if passes { referee.after(mover) } else { mover }.0;
        let (is_over, mut after) = (record.result.ending.is_some(), before);
        let counter = [counter, self.quick.counter_of(&memo.table.common)];
        for short in &mut after[..players] {
            (*short, seat) = (self.short(self.memo.table.players[seat.index()]), referee.after(seat));
        }
        self.quick.keep(&self.memo.tree, self.memo.table.leaf, [&before[..players], &after], counter);
        let (pack, mut place) = (&mut self.packs[game / PACK], if passes { players - 1 } else { 0 });
        for &short in &after[..players] {
            (pack.places[place][game % PACK], place) = (short, referee.after(Seat(place as u32)).index());
        }
        pack.counter[game % PACK] = counter[1];
        Ok(is_over)
    }

    /// A game's players, from the mover on, and its shared counters.
    #[inline(always)]
    fn get(&self, game: usize) -> ([Short; MOST_PLAYERS], u16) {
        let pack = &self.packs[game / PACK];
        (pack.places.each_ref().map(|place| place[game % PACK]), pack.counter[game % PACK])
    }

    fn put(&mut self, game: usize, shorts: [Short; MOST_PLAYERS], counter: u16) {
        let pack = &mut self.packs[game / PACK];
        pack.places.iter_mut().zip(shorts).for_each(|(place, short)| place[game % PACK] = short);
        pack.counter[game % PACK] = counter;
    }

    fn begin(&mut self, game: usize) {
        let everybody = self.short(self.memo.first.0);
        self.put(game, [everybody; _], self.quick.counter_of(&self.memo.first.1));
    }

    /// Adds what its pack has counted to a game's record.
    fn settle(&mut self, game: usize) {
        let counts = self.packs[game / PACK].counts.each_mut().map(|counts| std::mem::take(&mut counts[game % PACK]));
        let Record { result, mover, .. } = &mut self.records[game];
        *mover = (*mover + u32::from(counts[0])) % self.memo.table.players.len() as u32;
        result.turns += u64::from(counts[1]);
        result.rolls += u64::from(counts[2]);
        result.questions += u64::from(counts[3]);
    }

    /// Counts a settled game. The next that is still `to_begin` takes its place, or else the last that is under way.
    fn finish(&mut self, game: usize, to_begin: &mut u64, tally: &mut Tally) {
        tally.add(std::mem::take(&mut self.records[game]).result);
        if let Some(left) = to_begin.checked_sub(1) {
            *to_begin = left;
            return self.begin(game);
        }
        let last = self.records.len() - 1;
        self.settle(last);
        self.records.swap_remove(game);
        let (shorts, counter) = self.get(last);
        self.put(game, shorts, counter);
        self.put(last, [0; _], 0);
    }
}

impl Simulator for Abreast {
    /// Every game that is begun is played to its end, since taking those that end first would favour short ones.
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        let (abreast, limit) = (games.min(GAMES as u64) as usize, self.memo.interpreter.limit);
        // A place that no game uses is in state 0, which has no quick rolls.
        (self.packs, self.records) = (Default::default(), vec![Record::default(); abreast]);
        (0..abreast).for_each(|game| self.begin(game));
        let (mut to_begin, mut numbers) = (games - abreast as u64, [0; GAMES]);
        let needs_luck = self.memo.table.rules.traits.has(Trait::NeedsMoreChance);
        let step_of_luck = (u64::MAX / self.quick.columns.len() as u64).wrapping_add(1);
        while !self.records.is_empty() {
            // No step ends more than one turn, so this many cannot pass the limit.
            let room = |record: &Record| (limit.0 - record.result.turns).min(limit.rolls() - record.result.rolls);
            let (steps, mut work) = (self.records.iter().map(room).fold(Pack::MOST_STEPS, u64::min), 0);
            for _ in 0..steps {
                let Some(last) = self.records.len().checked_sub(1) else { break };
                self.thrower.deal(&mut numbers, last + 1, &mut generator);
                // It is drawn whether or not a game stalls, since that depends on what has been kept.
                let words = Words(if needs_luck { generator.word() } else { 0 });
                let stalled = (self.step)(&mut self.packs[..=last / PACK], numbers.as_chunks().0, &self.quick);
                let mut stalled = stalled & u64::MAX >> (GAMES - 1 - last);
                work += last as u64 + 1;
                // From the last, so that a game that takes another's place has had its step.
                while let Some(game) = stalled.checked_ilog2().map(|game| game as usize) {
                    (stalled, work) = (stalled ^ 1 << game, work + STALL_WORK);
                    let luck = Luck::after_drawing(numbers[game], step_of_luck, words.skip(game as u64).latest());
                    if self.play_stalled(game, numbers[game], luck, progress)? {
                        self.finish(game, &mut to_begin, tally);
                    }
                }
            }
            for game in (0..self.records.len()).rev() {
                self.settle(game);
                if limit.is_reached(self.records[game].result.turns, self.records[game].result.rolls) {
                    self.finish(game, &mut to_begin, tally);
                }
            }
            progress.spend(work)?;
        }
        Ok(())
    }
}
