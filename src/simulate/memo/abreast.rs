//! The memo's quickest rolls for many games at once, at a table of up to eight with one piece each and no choices.
//!
//! Each step plays one roll of every game from its `QuickRoll`, without a branch, so the look-ups overlap and nothing
//! is mispredicted. The few games that need more stall, and the memo plays their roll with the same luck.

use hashbrown::HashMap;

use super::pack::{MOST_PLAYERS, PACK, Pack, QuickRoll, QuickRolls, Short, stepper};
use super::table::{Player, Spot};
use super::tree::{At, Node, Step};
use super::{Batch, GameResult, Luck, Memo, Progress, Setup, Simulator, Stop};
use crate::engine::{Seat, Status};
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
    /// By own state, or by status for those who have left the game; and the other way round.
    shorts: HashMap<(At, bool), Short>,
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
            shorts: HashMap::new(),
            players: vec![],
            used: vec![0; 1 << spot_bits],
            packs: Default::default(),
            records: vec![],
            thrower: Thrower::new(throws),
        };
        abreast.first = [abreast.short(first), abreast.add(Player { status: Status::Out, ..first })];
        Some(abreast)
    }

    fn short(&mut self, player: Player) -> Short {
        let key = if player.status == Status::Playing { (player.own, true) } else { (player.status as At, false) };
        self.shorts.get(&key).copied().unwrap_or_else(|| {
            let short = self.add(player);
            self.shorts.insert(key, short);
            short
        })
    }

    fn add(&mut self, player: Player) -> Short {
        let (plays, QuickRolls { rolls, throws, spot_bits }) = (player.status == Status::Playing, &mut self.quick);
        let spot = if plays { player.spots[0] as usize } else { self.used.len() - 1 };
        let short = usize::from(self.used[spot]) << *spot_bits | spot;
        self.used[spot] += 1;
        self.players.resize(self.players.len().max(short + 1), player);
        self.players[short] = player;
        rolls.resize(self.players.len() * *throws, QuickRoll::UNKNOWN);
        if !plays {
            rolls[short * *throws..][..*throws].fill(QuickRoll::new(short as Short, 0, [true, false, false]));
        }
        short as Short
    }

    fn short_of(&mut self, own: At, spot: Spot) -> Short {
        self.short(Player {
            spots: std::array::from_fn(|piece| if piece == 0 { spot } else { 0 }),
            own,
            status: Status::Playing,
        })
    }

    /// The roll from the memo's table, if the trees know it as a quick one.
    fn quick_roll(&mut self, mut luck: Luck) -> Option<QuickRoll> {
        let (tree, table) = (&self.memo.tree, &self.memo.table);
        let (node, mover) = (|at: At| tree.nodes[at as usize], table.players[table.mover]);
        let at = match node(mover.own) {
            Node { step: Step::Throw(throws), first } => first + luck.below(throws.into()),
            Node { step: Step::Misses, first } => {
                return Some(QuickRoll::new(self.short_of(first, mover.spots[0]), 0, [true, true, false]));
            }
            _ => return None,
        };
        let (alone, guard) =
            if let Step::Company(spot) = node(at).step { (node(node(at).first), spot) } else { (node(at), 0) };
        let Step::Moves { to, ends_turn, is_a_roll, .. } = alone.step else { return None };
        let displaced = |(seat, at): (usize, At)| {
            let (Step::Becomes(own), next) = (node(at).step, node(node(at).first)) else { return None };
            let (to, last) =
                if let Step::Displaces(_, to) = next.step { (to, node(next.first)) } else { (guard, next) };
            (last == alone).then_some((table.players[seat], own, to))
        };
        let is_met = guard > 0 && table.others::<false>(guard) > 0;
        let met = if is_met { Some(displaced(tree.meeting(table, at, guard).ok()?)?) } else { None };
        let quick = QuickRoll::new(self.short_of(alone.first, to), guard as u16, [ends_turn, ends_turn, is_a_roll]);
        Some(met.map_or(quick, |(met, own, to)| QuickRoll {
            met: self.short(met),
            other: self.short_of(own, to),
            ..quick
        }))
    }

    fn play_stalled(&mut self, game: usize, throw: u16, word: u64, progress: &mut Progress) -> Result<(), Stop> {
        self.settle(game);
        let (luck, referee) = (Luck::after_drawing(throw, self.quick.throws as u64, word), self.memo.referee);
        let (places, players) =
            (self.packs[game / PACK].places.map(|place| place[game % PACK]), self.memo.table.players.len());
        let seats =
            |mover: usize| std::iter::successors(Some(Seat(mover as u32)), move |&seat| Some(referee.after(seat)));
        self.memo.table.mover = self.records[game].mover;
        let mut seated = [0; MOST_PLAYERS];
        for (seat, &short) in seats(self.memo.table.mover).zip(&places[..players]) {
            self.memo.table.seat(seat.index(), self.players[usize::from(short)]);
            seated[seat.index()] = short;
        }
        if let Some(quick) = self.quick_roll(luck) {
            self.quick.rolls[usize::from(places[0]) * self.quick.throws + usize::from(throw)] = quick;
        }
        let (memo, record) = (&mut self.memo, &mut self.records[game]);
        std::mem::swap(&mut memo.table.common, &mut record.common);
        if memo.waits(&mut record.result) || memo.roll::<false>(luck, &mut record.result, progress)? {
            record.mover = referee.after(Seat(record.mover as u32)).index();
        }
        std::mem::swap(&mut memo.table.common, &mut record.common);
        for (place, seat) in seats(record.mover).take(players).enumerate() {
            let (player, before) = (self.memo.table.players[seat.index()], seated[seat.index()]);
            let is_same = self.players[usize::from(before)].own == player.own;
            self.packs[game / PACK].places[place][game % PACK] = if is_same { before } else { self.short(player) };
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
                let word = if needs_luck { generator.word() } else { 0 };
                let packs = &mut self.packs[..self.records.len().div_ceil(PACK)];
                let mut stalled = step(packs, throws.as_chunks().0, &self.quick);
                // From the last, so that a game that takes another's place has had its step.
                while let Some(game) = stalled.checked_ilog2().map(|game| game as usize) {
                    stalled ^= 1 << game;
                    self.play_stalled(game, throws[game], Luck::word_for(game as u64, word), progress)?;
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
