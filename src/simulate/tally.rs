//! Adds up games, in integers, in a space that does not depend on how many there are.

use crate::diagnostic::{count, thousands};
use crate::engine::{Ending, Rolled, Seat, Winners};
use crate::figures::{Ledger, Length, Mean, Pace, Simulation, WIN};

/// Lengths below 2 to this power are counted one by one; longer ones in classes that keep their first bits.
const EXACT_BITS: u32 = 16;
const CLASS_BITS: u32 = 12;
const EXACT_LENGTHS: u64 = 1 << EXACT_BITS;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct GameResult {
    pub turns: u64,
    pub rolls: u64,
    pub questions: u64,
    pub winners: Winners,
    /// `None` if it was cut off.
    pub ending: Option<Ending>,
}

impl GameResult {
    /// Ends the game with a turn in which this seat wins.
    #[inline]
    pub fn win(&mut self, seat: usize, is_a_roll: bool) {
        self.winners.push(Seat(seat as u32));
        (self.turns, self.rolls, self.ending) = (self.turns + 1, self.rolls + u64::from(is_a_roll), Some(Ending::Win));
    }

    /// All but the roll itself, which may be an extra move.
    #[inline]
    pub fn add(&mut self, rolled: Rolled) {
        (self.turns, self.ending) = (self.turns + u64::from(rolled.turns), rolled.ending);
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
    finished: Doings,
    /// Finished games, by [`class_of`] their turns.
    lengths: Vec<u64>,
    /// The sums of the turns and squared turns of the games that `lengths` does not count exactly.
    long_sums: [u128; 2],
    pub ledger: Ledger,
}

/// The sums, over some games, of their rolls and questions and of each product of two of those.
#[derive(Clone, Debug, Default, PartialEq)]
struct Doings {
    rolls: u128,
    questions: u128,
    /// Rolls by rolls, rolls by questions, and questions by questions.
    products: [u128; 3],
}

impl Doings {
    #[inline(always)]
    fn add(&mut self, game: &GameResult) {
        let (rolls, questions) = (u128::from(game.rolls), u128::from(game.questions));
        self.rolls += rolls;
        self.products[0] += rolls * rolls;
        if questions > 0 {
            self.questions += questions;
            self.products[1] += rolls * questions;
            self.products[2] += questions * questions;
        }
    }

    fn merge(&mut self, other: Doings) {
        (self.rolls, self.questions) = (self.rolls + other.rolls, self.questions + other.questions);
        self.products.iter_mut().zip(other.products).for_each(|(sum, more)| *sum += more);
    }

    /// Of a figure that grows by so much with each roll and with each question.
    fn mean(&self, games: u64, [per_roll, per_question]: [f64; 2]) -> Mean {
        let (rolls, questions, count) = (self.rolls, self.questions, games as f64);
        // In integers, so that games that are all alike have no error at all.
        let spread =
            |product: usize, of_sums: u128| (u128::from(games) * self.products[product]) as i128 - of_sums as i128;
        let spread = per_roll * per_roll * spread(0, rolls * rolls) as f64
            + 2.0 * per_roll * per_question * spread(1, rolls * questions) as f64
            + per_question * per_question * spread(2, questions * questions) as f64;
        Mean {
            mean: (games > 0).then(|| (per_roll * rolls as f64 + per_question * questions as f64) / count),
            std_error: (games > 1).then(|| (spread.max(0.0) / (count - 1.0)).sqrt() / count),
        }
    }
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
        self.finished.add(&game);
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
        self.finished.merge(other.finished);
        self.ledger.merge(other.ledger);
        self
    }

    pub fn rolls(&self) -> u64 {
        self.finished.rolls as u64 + self.unfinished_rolls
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
        let fourth_powers = |mean: f64| {
            let of_class = |(class, &games)| {
                let square = (length_of(class) as f64 - mean) * (length_of(class) as f64 - mean);
                games as f64 * square * square
            };
            self.lengths.iter().enumerate().skip(1).map(of_class).sum::<f64>()
        };
        let std_dev_error = mean.zip(std_dev).map(|(mean, std_dev)| {
            let variance = std_dev * std_dev;
            let excess = fourth_powers(mean) / games - variance * variance * (games - 3.0) / (games - 1.0);
            if variance > 0.0 { (excess.max(0.0) / games).sqrt() / (2.0 * std_dev) } else { 0.0 }
        });
        let commonest =
            self.lengths.iter().enumerate().rev().max_by_key(|&(_, games)| games).map(|(class, _)| length_of(class));
        let [(median, median_error), (p90, p90_error), (p99, p99_error)] =
            [50, 90, 99].map(|percent| self.quantile(finished + self.unfinished, percent));
        Length {
            mean,
            std_dev,
            std_error: std_dev.map(|std_dev| std_dev / games.sqrt()),
            mode: commonest.filter(|&mode| mode < EXACT_LENGTHS),
            median,
            p90,
            p99,
            std_dev_error,
            median_error,
            p90_error,
            p99_error,
        }
    }

    /// With its standard error: half the way between the games that are one standard error of a count to either side.
    /// A game that was cut off is longer than any that ended, so it counts among the `games`.
    fn quantile(&self, games: u64, percent: u64) -> (Option<u64>, Option<f64>) {
        let length_at = |rank: u64| {
            let mut seen = 0;
            let is_reached = |&games: &u64| {
                seen += games;
                seen >= rank
            };
            self.lengths.iter().position(is_reached).filter(|_| rank > 0).map(length_of)
        };
        let rank = (u128::from(games) * u128::from(percent)).div_ceil(100) as u64;
        let step = ((games as f64 * (percent * (100 - percent)) as f64).sqrt() / 100.0).ceil() as u64;
        let sides = length_at(rank.saturating_sub(step)).zip(length_at(rank + step));
        (length_at(rank), sides.map(|(shorter, longer)| (longer - shorter) as f64 / 2.0))
    }

    /// All but the strategy, the drama and the lists.
    pub fn figures(&self, seed: u64, pace: Pace) -> Simulation {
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
            rolls: self.finished.mean(finished, [1.0, 0.0]),
            questions: self.finished.mean(finished, [0.0, 1.0]),
            minutes: self.finished.mean(finished, [pace.minutes(1.0, 0.0), pace.minutes(0.0, 1.0)]),
            drama: None,
            total_rolls: self.rolls(),
            distribution: self.lengths.iter().take(shown).map(share).collect(),
            hits: vec![],
            hit_games: 0,
            choices: vec![],
            counters: vec![],
            watched_games: self.ledger.games,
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
            tally.add(GameResult { turns: 1, rolls: 1, questions: 0, winners, ending: Some(Ending::Win) });
        }
        let figures = tally.figures(0, Pace::default());
        assert_eq!((figures.win, figures.tie), (vec![0.75, 0.25, 0.0], 0.5));
        assert!((figures.win_std_error[0] - 0.25 / 2f64.sqrt()).abs() < 1e-15);
    }

    #[test]
    fn margins_by_hand() {
        let mut tally = Tally::new(1);
        for turns in 1..=100 {
            let (questions, ending) = (100 - turns, Some(Ending::Win));
            tally.add(GameResult { turns, rolls: turns, questions, winners: Winners::new(), ending });
        }
        let figures = tally.figures(0, Pace { roll: 60.0, question: 60.0 });
        let turns = &figures.turns;
        assert_eq!([turns.median_error, turns.p90_error, turns.p99_error], [Some(5.0), Some(3.0), Some(1.0)]);
        assert!((figures.rolls.std_error.unwrap() - (101.0f64 / 12.0).sqrt()).abs() < 1e-12);
        // What a game lacks in rolls it has in questions, so all take as long.
        assert_eq!((figures.minutes.mean, figures.minutes.std_error), (Some(100.0), Some(0.0)));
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
