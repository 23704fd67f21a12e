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

    /// Plays a roll from the trees, if they have it and it looks at no crowd. Returns whether it wins.
    /// If `IS_NEW`, it begins at the root and is kept as a quick roll if it is one; else it begins after its throw.
    #[inline(always)]
    fn play_known<const PLAYERS: usize, const IS_NEW: bool>(
        &mut self,
        game: usize,
        kept: usize,
        mut luck: Luck,
    ) -> Option<bool> {
        let (nodes, record, pack) = (&self.memo.tree.nodes[..], &mut self.records[game], &self.packs[game / PACK]);
        let mut places: [Short; PLAYERS] = from_fn(|place| pack.places[place][game % PACK]);
        let (mut start, mask) = (self.quick.rolls[kept].start(), self.used.len() as u16 - 1);
        let mut throws = self.quick.throws as u32;
        if IS_NEW {
            start = self.players[usize::from(places[0])].own;
            let Node { step, first } = nodes[start as usize];
            (throws, start) = if let Step::Throw(throws) = step { (throws.into(), first) } else { (1, start) };
        }
        let throw = luck.below(throws);
        start += if IS_NEW { throw } else { 0 };
        let (mut node, mut guard, mut met, mut other) = (&nodes[start as usize], 0, 0, (0, 0));
        let (mut questions, mut is_quick) = (0, IS_NEW);
        let (next, counts) = loop {
            if let Step::Answer(percent) = node.step {
                (is_quick, questions) = (false, questions + 1);
                node = &nodes[(node.first + u32::from(luck.below(100) < percent.into())) as usize];
            }
            if let Step::Common(index) = node.step {
                (is_quick, node) = (false, &nodes[node.first as usize + record.common[index as usize] as usize]);
            }
            if let Step::Company(spot) = node.step {
                (is_quick, guard) = (is_quick && guard == 0, spot as u16);
                let (mut there, mut at) = ((1..PLAYERS).filter(|&place| places[place] & mask == guard), node.first);
                if let Some(place) = there.next() {
                    met = Some(place).filter(|_| there.next().is_none())?;
                    other = (self.players[usize::from(places[place])].own, spot);
                    at = *self.memo.tree.meetings.get(&(at, (other.0, 1, 0)))?;
                }
                node = &nodes[at as usize];
            }
            if let Step::Sets(index, value) = node.step {
                record.common[index as usize] = value.into();
                node = &nodes[node.first as usize];
            }
            let mut at = node.first;
            if let Step::Moves { to, ends_turn, is_a_roll, .. } = node.step {
                break ((at, to), [ends_turn, ends_turn, is_a_roll]);
            }
            std::hint::cold_path();
            match node.step {
                Step::Throw(throws) => (is_quick, at) = (false, at + luck.below(throws.into())),
                Step::Becomes(own) => other.0 = own,
                Step::Displaces(_, to) => other.1 = to,
                Step::Answer(_) | Step::Common(_) | Step::Company(_) | Step::Sets(..) => continue,
                Step::Misses => break ((at, (places[0] & mask) as Spot), [true, true, false]),
                Step::Wins { is_a_roll } => {
                    record.result.questions += questions;
                    self.settle(game);
                    let record = &mut self.records[game];
                    record.result.win(record.mover, is_a_roll);
                    return Some(true);
                }
                _ => return None,
            }
            node = &nodes[at as usize];
        };
        record.result.questions += questions;
        places[0] = self.short(next.0, || Player::playing(next));
        let mut roll = QuickRoll::new(places[0], guard, counts);
        if met > 0 {
            (roll.met, roll.other) = (places[met], self.short(other.0, || Player::playing(other)));
            places = from_fn(|place| if place == met { roll.other } else { places[place] });
        }
        let kept = &mut self.quick.rolls[kept];
        // It must hold for nobody being there, too.
        if is_quick && (met == 0 || (kept.next, kept.guarded) == (roll.next, roll.guarded)) {
            *kept = roll;
        } else if IS_NEW && !is_quick && throws as usize == self.quick.throws && counts[2] {
            kept.keep_start(start);
        }
        self.packs[game / PACK].end_roll(game % PACK, places, counts);
        Some(false)
    }

    /// Returns whether the game is over.
    #[inline(never)]
    fn play_at_the_table(&mut self, game: usize, luck: Luck, progress: &mut Progress) -> Result<bool, Stop> {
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
        Ok(self.records[game].result.ending.is_some())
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
                    let luck = Luck::after_drawing(throws[game], step_of_luck, words.skip(game as u64).latest());
                    let mover = usize::from(self.packs[game / PACK].places[0][game % PACK]);
                    let kept = mover * self.quick.throws + usize::from(throws[game]);
                    let is_over = match self.quick.rolls[kept].start() {
                        0 => self.play_known::<PLAYERS, true>(game, kept, luck),
                        _ => self.play_known::<PLAYERS, false>(game, kept, luck),
                    };
                    if is_over.map_or_else(|| self.play_at_the_table(game, luck, progress), Ok)? {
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
