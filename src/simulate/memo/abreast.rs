//! The memo's quickest rolls for many games at once, at a table of up to eight with one piece each and no choices.
//!
//! Each step plays one roll of every game from its `QuickRoll`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and the memo plays their roll with the same luck.

use std::array::from_fn;

use super::pack::{MOST_PLAYERS, PACK, Pack, QuickRoll, QuickRolls, Short, step};
use super::table::Player;
use super::tree::{At, Node, Spot, Step};
use super::{Batch, GameResult, Luck, Memo, Progress, Setup, Simulator, Stop, Words};
use crate::engine::Status;
use crate::explore::Shortcut;
use crate::ir::Trait;
use crate::simulate::draws::{Thrower, throw_bound};
use crate::simulate::tally::Tally;

const GAMES: usize = 64;
const MAX_QUICK_ROLLS: u64 = 2 << 20;
/// What a step of all games costs, in the engine's actions.
const STEP_WORK: u64 = 16;

/// What the inner loop does not need of a game, up to the counts that its pack holds.
#[derive(Clone, Default)]
struct Record {
    result: GameResult,
    mover: usize,
    common: Vec<i64>,
}

pub(in crate::simulate) struct Abreast {
    pub(super) memo: Memo,
    quick: QuickRolls,
    /// By own state, or 0 if it has none yet; and the other way round.
    shorts: Vec<Short>,
    players: Vec<Player>,
    /// How many own states each spot has. The last is for those who have left.
    used: Vec<u16>,
    /// How everybody begins, and what is in a place that no game uses: one who has left.
    first: [Short; 2],
    packs: [Pack; GAMES / PACK],
    /// Of the games under way, which are the first in the packs.
    records: Vec<Record>,
    thrower: Thrower,
}

impl Abreast {
    /// `None` unless every own state is sure to have a number.
    pub fn new(setup: Setup) -> Option<Abreast> {
        let (rules, spot_bits) = (setup.rules, (setup.rules.features.len() + 2).next_power_of_two().ilog2());
        let is_carried = Shortcut::Abreast.carries(rules, setup.players) && !rules.traits.looks_at_table;
        (is_carried && setup.players <= MOST_PLAYERS && spot_bits <= QuickRoll::MOST_SPOT_BITS).then_some(())?;
        let (memo, throws) = (Memo::new(setup)?, throw_bound(rules)?);
        let shorts = memo.interpreter.engine.state().layout().varieties()[1].max(3).saturating_mul(1 << spot_bits);
        (shorts <= 1 << Short::BITS && shorts * throws <= MAX_QUICK_ROLLS).then_some(())?;
        let first = memo.first.0;
        let mut abreast = Abreast {
            memo,
            first: [0; 2],
            quick: QuickRolls { rolls: vec![], throws: throws as usize, spot_bits },
            shorts: vec![],
            players: vec![],
            used: vec![0; 1 << spot_bits],
            packs: Default::default(),
            records: vec![],
            thrower: Thrower::new(throws),
        };
        abreast.first = [abreast.add(first), abreast.add(Player::NOBODY)];
        Some(abreast)
    }

    #[inline(always)]
    fn short(&mut self, own: At, player: impl FnOnce() -> Player) -> Short {
        self.shorts.get(own as usize).copied().filter(|&short| short > 0).unwrap_or_else(|| self.add(player()))
    }

    #[cold]
    fn add(&mut self, player: Player) -> Short {
        let (plays, QuickRolls { rolls, throws, spot_bits }) = (player.status == Status::Playing, &mut self.quick);
        // Those who have left the game in one way are all alike.
        let (spot, state) = match player.status {
            Status::Playing => (player.spots[0] as usize, usize::from(self.used[player.spots[0] as usize])),
            status => (self.used.len() - 1, if player.own == 0 { 0 } else { status as usize }),
        };
        let short = state << *spot_bits | spot;
        self.used[spot] += u16::from(plays);
        self.shorts.resize(self.shorts.len().max(player.own as usize + 1), 0);
        self.shorts[player.own as usize] = short as Short;
        self.players.resize(self.players.len().max(short + 1), Player::NOBODY);
        self.players[short] = player;
        rolls.resize(self.players.len() * *throws, QuickRoll::UNKNOWN);
        if !plays {
            rolls[short * *throws..][..*throws].fill(QuickRoll::new(short as Short, 0, [true, false, false]));
        }
        short as Short
    }

    /// Plays a roll from the trees, if they have it and it looks at no crowd; and keeps it as a quick one, if it is.
    #[inline(always)]
    fn play_known<const PLAYERS: usize>(&mut self, game: usize, throw: u16, luck: impl Fn() -> Luck) -> Option<()> {
        let (nodes, record) = (&self.memo.tree.nodes[..], &mut self.records[game]);
        let places: [Short; PLAYERS] = from_fn(|place| self.packs[game / PACK].places[place][game % PACK]);
        let (throws, mask) = (self.quick.throws, self.used.len() as u16 - 1);
        let (kept, mut rest) = (usize::from(places[0]) * throws + usize::from(throw), None);
        let mut start = self.quick.rolls[kept].start();
        if start == 0 {
            start = self.players[usize::from(places[0])].own;
            if let Node { step: Step::Throw(among), first } = nodes[start as usize] {
                start = first + rest.insert(luck()).below(among.into());
                self.quick.rolls[kept].keep_start(if usize::from(among) == throws { start } else { 0 });
            }
        }
        let mut below = |bound: u32| {
            let after_throw = || {
                let mut luck = luck();
                luck.below(throws as u32);
                luck
            };
            rest.get_or_insert_with(after_throw).below(bound)
        };
        let (mut node, mut guard, mut met, mut other) = (&nodes[start as usize], 0, 0, (0, 0));
        let (mut questions, mut is_quick) = (0, true);
        let (next, counts) = loop {
            let mut at = node.first;
            if let Step::Company(spot) = node.step {
                (is_quick, guard) = (is_quick && guard == 0, spot as u16);
                let there =
                    (1..PLAYERS).fold(0u32, |there, place| there | u32::from(places[place] & mask == guard) << place);
                if there != 0 {
                    met = there.is_power_of_two().then(|| there.trailing_zeros() as usize)?;
                    other = (self.players[usize::from(places[met])].own, spot);
                    at = *self.memo.tree.meetings.get(&(at, (other.0, 1, 0)))?;
                }
                node = &nodes[at as usize];
                at = node.first;
            }
            if let Step::Sets(index, value) = node.step {
                record.common[index as usize] = value.into();
                node = &nodes[at as usize];
                at = node.first;
            }
            match node.step {
                Step::Moves { to, ends_turn, is_a_roll, .. } => break ((at, to), [ends_turn, ends_turn, is_a_roll]),
                Step::Common(index) => (is_quick, at) = (false, at + record.common[index as usize] as u32),
                Step::Answer(percent) => {
                    (is_quick, questions) = (false, questions + 1);
                    at += u32::from(below(100) < percent.into());
                }
                _ => {
                    std::hint::cold_path();
                    match node.step {
                        Step::Throw(throws) => (is_quick, at) = (false, at + below(throws.into())),
                        Step::Becomes(own) => other.0 = own,
                        Step::Displaces(_, to) => other.1 = to,
                        Step::Company(_) | Step::Sets(..) => continue,
                        Step::Misses => break ((at, (places[0] & mask) as Spot), [true, true, false]),
                        Step::Wins { is_a_roll } => {
                            record.result.questions += questions;
                            self.settle(game);
                            let record = &mut self.records[game];
                            record.result.win(record.mover, is_a_roll);
                            return Some(());
                        }
                        _ => return None,
                    }
                }
            }
            node = &nodes[at as usize];
        };
        record.result.questions += questions;
        let mut roll = QuickRoll::new(self.short(next.0, || Player::playing(next)), guard, counts);
        if met > 0 {
            (roll.met, roll.other) = (places[met], self.short(other.0, || Player::playing(other)));
            self.packs[game / PACK].places[met][game % PACK] = roll.other;
            // It must hold for nobody being there, too.
            is_quick &= (self.quick.rolls[kept].next, self.quick.rolls[kept].guarded) == (roll.next, roll.guarded);
        }
        if is_quick {
            self.quick.rolls[kept] = roll;
        }
        self.packs[game / PACK].end_roll::<PLAYERS>(game % PACK, roll.next, counts);
        Some(())
    }

    #[inline(never)]
    fn play_at_the_table(&mut self, game: usize, luck: Luck, progress: &mut Progress) -> Result<(), Stop> {
        self.settle(game);
        let (memo, record, pack) = (&mut self.memo, &mut self.records[game], &self.packs[game / PACK]);
        let players = memo.table.players.len();
        memo.table.mover = record.mover;
        for (seat, place) in (record.mover..).zip(&pack.places[..players]) {
            memo.table.seat(seat % players, self.players[usize::from(place[game % PACK])]);
        }
        std::mem::swap(&mut memo.table.common, &mut record.common);
        if memo.waits(&mut record.result) || memo.roll::<false>(luck, &mut record.result, progress)? {
            record.mover = (record.mover + 1) % players;
        }
        std::mem::swap(&mut memo.table.common, &mut record.common);
        for (place, seat) in (0..players).zip(record.mover..) {
            let player = self.memo.table.players[seat % players];
            self.packs[game / PACK].places[place][game % PACK] = self.short(player.own, || player);
        }
        Ok(())
    }

    fn seat_all(&mut self, game: usize, short: Short) {
        self.packs[game / PACK].places.iter_mut().for_each(|place| place[game % PACK] = short);
    }

    /// Adds what its pack has counted to a game's record.
    fn settle(&mut self, game: usize) {
        let (record, [passes, turns, rolls]) =
            (&mut self.records[game], self.packs[game / PACK].take_counts(game % PACK));
        record.mover = (record.mover as u32 + passes as u32).rem_euclid(self.memo.table.players.len() as u32) as usize;
        (record.result.turns, record.result.rolls) = (record.result.turns + turns, record.result.rolls + rolls);
    }

    /// Counts a settled game. The next that is still `to_begin` takes its place, or else the last that is under way.
    fn finish(&mut self, game: usize, to_begin: &mut u64, tally: &mut Tally) {
        let record = &mut self.records[game];
        tally.add(std::mem::take(&mut record.result));
        if let Some(left) = to_begin.checked_sub(1) {
            (*to_begin, record.mover) = (left, 0);
            record.common.clone_from(&self.memo.first.1);
            return self.seat_all(game, self.first[0]);
        }
        let last = self.records.len() - 1;
        self.settle(last);
        self.records.swap_remove(game);
        for place in 0..MOST_PLAYERS {
            self.packs[game / PACK].places[place][game % PACK] = self.packs[last / PACK].places[place][last % PACK];
        }
        self.seat_all(last, self.first[1]);
    }

    /// Every game that is begun is played to its end, since taking those that end first would favour short ones.
    fn play_for<const PLAYERS: usize>(
        &mut self,
        Batch { games, mut generator, tally, progress }: Batch,
    ) -> Result<(), Stop> {
        let (abreast, limit) = (games.min(GAMES as u64) as usize, self.memo.interpreter.limit);
        self.packs = Default::default();
        self.records = vec![Record { common: self.memo.first.1.clone(), ..Record::default() }; abreast];
        (0..GAMES).for_each(|game| self.seat_all(game, self.first[usize::from(game >= abreast)]));
        let (mut to_begin, mut throws) = (games - abreast as u64, [0; GAMES]);
        let needs_luck = self.memo.table.rules.traits.has(Trait::NeedsMoreChance);
        let step_of_luck = (u64::MAX / self.quick.throws as u64).wrapping_add(1);
        while !self.records.is_empty() {
            // No step ends more than one turn, so this many cannot pass the limit.
            let room = |record: &Record| (limit.0 - record.result.turns).min(limit.rolls() - record.result.rolls);
            let steps = self.records.iter().map(room).fold(Pack::MOST_STEPS, u64::min);
            for _ in 0..steps {
                if self.records.is_empty() {
                    break;
                }
                self.thrower.deal(&mut throws, self.records.len(), &mut generator);
                // It is drawn whether or not a game stalls, since that depends on what has been kept.
                let words = Words(if needs_luck { generator.word() } else { 0 });
                let packs = &mut self.packs[..self.records.len().div_ceil(PACK)];
                let mut stalled = step::<PLAYERS>(packs, throws.as_chunks().0, &self.quick);
                // From the last, so that a game that takes another's place has had its step.
                while let Some(game) = stalled.checked_ilog2().map(|game| game as usize) {
                    stalled ^= 1 << game;
                    let luck = || Luck::after_drawing(throws[game], step_of_luck, words.skip(game as u64).latest());
                    if self.play_known::<PLAYERS>(game, throws[game], luck).is_none() {
                        self.play_at_the_table(game, luck(), progress)?;
                    }
                    if self.records[game].result.ending.is_some() {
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
            progress.spend(steps * STEP_WORK)?;
        }
        Ok(())
    }
}

impl Simulator for Abreast {
    fn play(&mut self, batch: Batch) -> Result<(), Stop> {
        let few = [Self::play_for::<1>, Self::play_for::<2>, Self::play_for::<3>, Self::play_for::<4>];
        let more = [Self::play_for::<5>, Self::play_for::<6>, Self::play_for::<7>, Self::play_for::<8>];
        [few, more].as_flattened()[self.memo.table.players.len() - 1](self, batch)
    }
}
