//! Adds up games, in integers, in a space that does not depend on how many there are.

use crate::diagnostic::{count, thousands};
use crate::engine::{Ending, Rolled, Seat, Winners};
use crate::figures::{Hit, Length, Mean, Simulation};

/// Lengths below 2 to this power are counted one by one; longer ones in classes that keep their first bits.
const EXACT_BITS: u32 = 16;
const CLASS_BITS: u32 = 12;
const EXACT_LENGTHS: u64 = 1 << EXACT_BITS;
/// A win is counted in this many parts, which up to 16 winners can share evenly.
const WIN: u64 = 720_720;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GameResult {
    pub turns: u64,
    pub rolls: u64,
    pub winners: Winners,
    /// `None` if it was cut off.
    pub ending: Option<Ending>,
}

impl GameResult {
    #[inline]
    pub fn add(&mut self, rolled: Rolled) {
        (self.turns, self.rolls) = (self.turns + u64::from(rolled.turns), self.rolls + 1);
        self.ending = rolled.ending;
        if !rolled.winners.is_empty() {
            self.winners.extend(rolled.winners);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tally {
    wins: Vec<u64>,
    /// By seat, the sum of `x (1 - x)` over its shares `x` of a win, in parts. It is what sharing takes off the variance.
    evened: Vec<u64>,
    ties: u64,
    draws: u64,
    unfinished: u64,
    unfinished_rolls: u64,
    finished_rolls: u64,
    /// Finished games, by [`class_of`] their turns.
    lengths: Vec<u64>,
    /// The sums of the turns and squared turns of the games that `lengths` does not count exactly.
    long_sums: [u128; 2],
}

fn class_of(turns: u64) -> usize {
    let Some(extra_bits) = turns.ilog2().checked_sub(EXACT_BITS) else { return turns as usize };
    let leading = (turns >> (turns.ilog2() - CLASS_BITS)) - (1 << CLASS_BITS);
    (EXACT_LENGTHS + (u64::from(extra_bits) << CLASS_BITS) + leading) as usize
}

/// The shortest length in a class.
fn length_of(class: usize) -> u64 {
    let Some(long) = (class as u64).checked_sub(EXACT_LENGTHS) else { return class as u64 };
    ((1 << CLASS_BITS) + long % (1 << CLASS_BITS)) << ((long >> CLASS_BITS) as u32 + EXACT_BITS - CLASS_BITS)
}

impl Tally {
    pub fn new(players: usize) -> Tally {
        Tally { wins: vec![0; players], evened: vec![0; players], ..Tally::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, game: GameResult) {
        match &game.winners[..] {
            [seat] => self.wins[seat.index()] += WIN,
            [] => {}
            seats => self.add_tie(seats),
        }
        let Some(ending) = game.ending else {
            self.unfinished += 1;
            self.unfinished_rolls += game.rolls;
            return;
        };
        self.draws += u64::from(ending == Ending::Draw);
        self.finished_rolls += game.rolls;
        match self.lengths.get_mut(game.turns as usize) {
            Some(games) if game.turns < EXACT_LENGTHS => *games += 1,
            _ => self.add_unusual_length(game.turns),
        }
    }

    #[cold]
    fn add_tie(&mut self, seats: &[Seat]) {
        let share = WIN / seats.len() as u64;
        self.ties += 1;
        for seat in seats {
            self.wins[seat.index()] += share;
            self.evened[seat.index()] += share * (WIN - share) / WIN;
        }
    }

    #[cold]
    fn add_unusual_length(&mut self, turns: u64) {
        let class = class_of(turns);
        self.lengths.resize(self.lengths.len().max(class + 1), 0);
        self.lengths[class] += 1;
        if turns >= EXACT_LENGTHS {
            self.long_sums = [self.long_sums[0] + u128::from(turns), self.long_sums[1] + u128::from(turns).pow(2)];
        }
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.lengths.resize(self.lengths.len().max(other.lengths.len()), 0);
        self.lengths
            .iter_mut()
            .zip(other.lengths)
            .chain(self.wins.iter_mut().zip(other.wins))
            .chain(self.evened.iter_mut().zip(other.evened))
            .for_each(|(sum, more)| *sum += more);
        self.long_sums = [0, 1].map(|power| self.long_sums[power] + other.long_sums[power]);
        self.ties += other.ties;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.unfinished_rolls += other.unfinished_rolls;
        self.finished_rolls += other.finished_rolls;
        self
    }

    fn length(&self, finished: u64) -> Length {
        let exact = (0u128..).zip(self.lengths.iter().take(EXACT_LENGTHS as usize).map(|&games| u128::from(games)));
        let [sum, squares] = exact.fold(self.long_sums, |[sum, squares], (turns, games)| {
            [sum + games * turns, squares + games * turns * turns]
        });
        let games = finished as f64;
        let mean = (finished > 0).then(|| sum as f64 / games);
        let std_dev = mean
            .filter(|_| finished > 1)
            .map(|mean| ((squares as f64 - mean * sum as f64).max(0.0) / (games - 1.0)).sqrt());
        // A game that was cut off is longer than any that ended, so it counts here.
        let quantile = |percent: u128| {
            let (wanted, mut seen) = (u128::from(finished + self.unfinished) * percent, 0);
            let class = self.lengths.iter().position(|&games| {
                seen += u128::from(games) * 100;
                seen >= wanted
            });
            class.map(length_of)
        };
        let commonest =
            self.lengths.iter().enumerate().rev().max_by_key(|&(_, games)| games).map(|(class, _)| length_of(class));
        let (median, p90, p99) = (quantile(50), quantile(90), quantile(99));
        Length {
            mean,
            std_dev,
            std_error: std_dev.map(|std_dev| std_dev / games.sqrt()),
            mode: commonest.filter(|&mode| mode < EXACT_LENGTHS),
            median,
            p90,
            p99,
        }
    }

    pub fn into_figures(self, seed: u64, hits: Vec<Hit>, hit_games: u64) -> Simulation {
        let finished: u64 = self.lengths.iter().sum();
        let games = finished + self.unfinished;
        let share = |part: &u64| *part as f64 / games as f64;
        let (turns, win) = (
            self.length(finished),
            self.wins.iter().map(|&parts| parts as f64 / WIN as f64 / games as f64).collect::<Vec<_>>(),
        );
        let std_error = |(win, evened): (&f64, &u64)| {
            ((win * (1.0 - win) - share(evened) / WIN as f64).max(0.0) / games as f64).sqrt()
        };
        let mut notes = vec![];
        if self.unfinished > 0 {
            notes.push(format!(
                "{} of {} were cut off at the limit on turns; the means leave those out",
                thousands(self.unfinished),
                count(games, "game")
            ));
        }
        let is_too_long = turns.p99.is_some_and(|p99| p99 >= EXACT_LENGTHS);
        if is_too_long {
            notes.push(
                "lengths above 65,535 turns are rounded down, by 0.03% at most, in the median and the tail".into(),
            );
        }
        let shown = if is_too_long { 0 } else { EXACT_LENGTHS as usize };
        Simulation {
            players: self.wins.len(),
            strategy: vec![],
            games,
            seed,
            win_std_error: win.iter().zip(&self.evened).map(std_error).collect(),
            win,
            tie: share(&self.ties),
            draw: share(&self.draws),
            unfinished: self.unfinished,
            turns,
            rolls: Mean { mean: (finished > 0).then(|| self.finished_rolls as f64 / finished as f64) },
            minutes: Mean::default(),
            drama: None,
            total_rolls: self.finished_rolls + self.unfinished_rolls,
            distribution: self.lengths.iter().take(shown).map(share).collect(),
            hits,
            hit_games,
            notes,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn winners_share_their_game() {
        let mut tally = Tally::new(3);
        for seats in [&[0][..], &[0, 1]] {
            let winners = seats.iter().copied().map(Seat).collect();
            tally.add(GameResult { turns: 1, rolls: 1, winners, ending: Some(Ending::Win) });
        }
        let figures = tally.into_figures(0, vec![], 0);
        assert_eq!((figures.win, figures.tie), (vec![0.75, 0.25, 0.0], 0.5));
        assert!((figures.win_std_error[0] - 0.25 / 2f64.sqrt()).abs() < 1e-15);
    }

    #[test]
    fn a_class_begins_just_below_its_lengths() {
        for turns in [1, 65_535, 65_536, 65_551, 65_552, 131_071, 131_072, 1_000_000, u64::MAX] {
            let shortest = length_of(class_of(turns));
            assert!(shortest <= turns && turns - shortest <= turns >> CLASS_BITS, "{turns} is classed with {shortest}");
            assert_eq!(class_of(shortest), class_of(turns));
        }
    }
}
