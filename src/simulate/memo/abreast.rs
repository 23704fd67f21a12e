//! The memo's quickest rolls for many games at once, at a table of up to eight with one piece each and no choices.
//!
//! Each step plays one roll of every game from its `QuickRoll`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and the memo plays their roll with the same luck.

use super::pack::{MOST_PLAYERS, PACK, Pack, QuickRoll, QuickRolls, Short, stepper};
use super::table::Player;
use super::tree::{Node, Step};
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
        abreast.first = [abreast.short(first), abreast.add(Player::NOBODY)];
        Some(abreast)
    }

    #[inline(always)]
    fn short(&mut self, player: Player) -> Short {
        self.shorts.get(player.own as usize).copied().filter(|&short| short > 0).unwrap_or_else(|| {
            // Those who have left the game in one way are all alike.
            let is_alike =
                |other: &Player| other.status == player.status && other.status != Status::Playing && other.own > 0;
            let mut gone = (self.used.len() - 1..self.players.len()).step_by(self.used.len());
            let short = gone
                .find(|&short| is_alike(&self.players[short]))
                .map_or_else(|| self.add(player), |short| short as Short);
            self.shorts.resize(self.shorts.len().max(player.own as usize + 1), 0);
            self.shorts[player.own as usize] = short;
            short
        })
    }

    #[cold]
    fn add(&mut self, player: Player) -> Short {
        let (plays, QuickRolls { rolls, throws, spot_bits }) = (player.status == Status::Playing, &mut self.quick);
        let spot = if plays { player.spots[0] as usize } else { self.used.len() - 1 };
        let short = usize::from(self.used[spot]) << *spot_bits | spot;
        self.used[spot] += 1;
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
    fn play_known(&mut self, game: usize, throw: u16, mut luck: Luck) -> Option<()> {
        let (tree, record, players) = (&self.memo.tree, &mut self.records[game], self.memo.table.players.len());
        let (pack, lane, mask) = (&mut self.packs[game / PACK], game % PACK, self.used.len() as u16 - 1);
        let mover = pack.places[0][lane];
        let (root, mut met, mut other) = (self.players[usize::from(mover)].own, 0, Player::NOBODY);
        let (mut at, mut guard, mut questions, mut is_quick) = (root, 0, 0, true);
        let (next, counts) = loop {
            let Node { step, first } = tree.nodes[at as usize];
            let found = match step {
                Step::Throw(throws) => {
                    is_quick &= at == root;
                    luck.below(throws.into())
                }
                Step::Answer(percent) => {
                    (is_quick, questions) = (false, questions + 1);
                    (luck.below(100) < percent.into()).into()
                }
                Step::Common(index) => {
                    is_quick = false;
                    record.common[index as usize] as u32
                }
                Step::Company(spot) => {
                    (is_quick, guard) = (is_quick && guard == 0, spot as u16);
                    let is_there =
                        |place: usize| u32::from(pack.places[place % MOST_PLAYERS][lane] & mask == guard) << place;
                    let there: u32 = (1..players).map(is_there).sum();
                    if there != 0 {
                        met = there.is_power_of_two().then(|| there.trailing_zeros() as usize)?;
                        other = self.players[usize::from(pack.places[met][lane])];
                        at = *tree.meetings.get(&(at, (other.own, 1, 0)))?;
                        continue;
                    }
                    0
                }
                Step::Sets(index, value) => {
                    record.common[index as usize] = value.into();
                    0
                }
                Step::Becomes(own) => {
                    other.own = own;
                    0
                }
                Step::Displaces(_, to) => {
                    other.spots[0] = to;
                    0
                }
                Step::Misses => break (Player::playing(first, (mover & mask) as _), [true, true, false]),
                Step::Moves { to, ends_turn, is_a_roll, .. } => {
                    break (Player::playing(first, to), [ends_turn, ends_turn, is_a_roll]);
                }
                Step::Wins { is_a_roll } => {
                    record.result.questions += questions;
                    self.settle(game);
                    let record = &mut self.records[game];
                    record.result.win(record.mover, is_a_roll);
                    return Some(());
                }
                _ => return None,
            };
            at = first + found;
        };
        record.result.questions += questions;
        let mut roll = QuickRoll::new(self.short(next), guard, counts);
        let kept = usize::from(mover) * self.quick.throws + usize::from(throw);
        if met > 0 {
            (roll.met, roll.other) = (self.packs[game / PACK].places[met][lane], self.short(other));
            self.packs[game / PACK].places[met][lane] = roll.other;
            // It must hold for nobody being there, too.
            is_quick &= (self.quick.rolls[kept].next, self.quick.rolls[kept].guarded) == (roll.next, roll.guarded);
        }
        if is_quick {
            self.quick.rolls[kept] = roll;
        }
        self.packs[game / PACK].end_roll(lane, roll.next, counts, players);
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
            self.packs[game / PACK].places[place][game % PACK] = self.short(self.memo.table.players[seat % players]);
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
}

impl Simulator for Abreast {
    /// Every game that is begun is played to its end, since taking those that end first would favour short ones.
    fn play(&mut self, Batch { games, mut generator, tally, progress }: Batch) -> Result<(), Stop> {
        let (abreast, limit) = (games.min(GAMES as u64) as usize, self.memo.interpreter.limit);
        self.packs = Default::default();
        self.records = vec![Record { common: self.memo.first.1.clone(), ..Record::default() }; abreast];
        (0..GAMES).for_each(|game| self.seat_all(game, self.first[usize::from(game >= abreast)]));
        let (mut to_begin, mut throws) = (games - abreast as u64, [0; GAMES]);
        let (step, needs_luck) =
            (stepper(self.memo.table.players.len()), self.memo.table.rules.traits.has(Trait::NeedsMoreChance));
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
                let mut stalled = step(packs, throws.as_chunks().0, &self.quick);
                // From the last, so that a game that takes another's place has had its step.
                while let Some(game) = stalled.checked_ilog2().map(|game| game as usize) {
                    stalled ^= 1 << game;
                    let luck = Luck::after_drawing(throws[game], step_of_luck, words.nth(game as u64));
                    if self.play_known(game, throws[game], luck).is_none() {
                        self.play_at_the_table(game, luck, progress)?;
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
