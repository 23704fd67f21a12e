//! How a group of independent players stands: the chance of each case that decides whether a game is over.
//!
//! Each chance is a `Weight`, which may also carry how many turns the group has taken in that case.

use crate::engine::Referee;

/// A chance, spread over numbers of turns. Multiplying two adds their turns.
pub(super) trait Weight: Clone + Default {
    fn point(chance: f64, turns: usize) -> Self;
    fn add_product(&mut self, a: &Self, b: &Self);
    /// How many numbers it holds; 0 if the chance is known to be 0.
    fn size(&self) -> usize;

    fn add(&mut self, other: &Self) {
        self.add_product(other, &Self::point(1.0, 0));
    }
}

impl Weight for f64 {
    fn point(chance: f64, _: usize) -> f64 {
        chance
    }

    fn add_product(&mut self, a: &f64, b: &f64) {
        *self += a * b;
    }

    fn size(&self) -> usize {
        usize::from(*self != 0.0)
    }
}

/// The chance, and the sums of turns and of squared turns weighted by it.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments(pub [f64; 3]);

impl Weight for Moments {
    fn point(chance: f64, turns: usize) -> Moments {
        let turns = turns as f64;
        Moments([chance, chance * turns, chance * turns * turns])
    }

    fn add_product(&mut self, Moments(a): &Moments, Moments(b): &Moments) {
        self.0[0] += a[0] * b[0];
        self.0[1] += a[0] * b[1] + a[1] * b[0];
        self.0[2] += a[0] * b[2] + 2.0 * a[1] * b[1] + a[2] * b[0];
    }

    fn size(&self) -> usize {
        self.0[0].size()
    }
}

/// The chance of each number of turns, from `first` on.
#[derive(Clone, Default)]
pub(super) struct Spread {
    pub first: usize,
    pub chances: Vec<f64>,
}

impl Weight for Spread {
    fn point(chance: f64, turns: usize) -> Spread {
        Spread { first: turns, chances: if chance > 0.0 { vec![chance] } else { vec![] } }
    }

    fn add_product(&mut self, a: &Spread, b: &Spread) {
        if a.size() == 0 || b.size() == 0 {
            return;
        }
        let first = a.first + b.first;
        let padding = if self.chances.is_empty() { 0 } else { self.first.saturating_sub(first) };
        self.first = if self.chances.is_empty() { first } else { self.first.min(first) };
        self.chances.splice(0..0, std::iter::repeat_n(0.0, padding));
        let offset = first - self.first;
        self.chances.resize(self.size().max(offset + a.size() + b.size() - 1), 0.0);
        let (short, long) = if a.size() < b.size() { (a, b) } else { (b, a) };
        for (shift, factor) in short.chances.iter().enumerate() {
            self.chances[offset + shift..]
                .iter_mut()
                .zip(&long.chances)
                .for_each(|(sum, chance)| *sum += factor * chance);
        }
    }

    fn size(&self) -> usize {
        self.chances.len()
    }
}

/// By whether anybody has finished, and whether 0, 1 or more are still playing.
#[derive(Clone, Default)]
pub(super) struct Standing<W>([[W; 3]; 2]);

impl<W: Weight> Standing<W> {
    /// A group that has only taken turns: for a weight of 1, nobody at all.
    pub fn idle(weight: W) -> Self {
        Standing::of_one(W::default(), weight, W::default())
    }

    pub fn of_one(finished: W, out: W, playing: W) -> Self {
        Standing([[out, playing, W::default()], [finished, W::default(), W::default()]])
    }

    fn cases(&self) -> impl Iterator<Item = (bool, usize, &W)> {
        let all = [false, true].into_iter().flat_map(move |finished| {
            (0..3).map(move |playing| (finished, playing, &self.0[usize::from(finished)][playing]))
        });
        all.filter(|(_, _, weight)| weight.size() > 0)
    }

    /// Adds how two groups stand together, in the cases that `keep` wants. Returns the work done.
    pub fn add_both(&mut self, a: &Self, b: &Self, keep: impl Fn(bool, usize) -> bool) -> u64 {
        let mut work = 20;
        for (a_finished, a_playing, a) in a.cases() {
            for (b_finished, b_playing, b) in b.cases() {
                let (finished, playing) = (a_finished || b_finished, (a_playing + b_playing).min(2));
                if keep(finished, playing) {
                    self.0[usize::from(finished)][playing].add_product(a, b);
                    work += 10 + (a.size() * b.size()) as u64 / 3;
                }
            }
        }
        work
    }

    pub fn and(&self, other: &Self) -> Self {
        let mut both = Standing::default();
        both.add_both(self, other, |_, _| true);
        both
    }

    pub fn total(&self, wanted: impl Fn(bool, usize) -> bool) -> W {
        let mut total = W::default();
        self.cases()
            .filter(|&(finished, playing, _)| wanted(finished, playing))
            .for_each(|(_, _, weight)| total.add(weight));
        total
    }
}

/// One player in one round.
pub(super) struct PlayerInRound<W> {
    pub before: Standing<W>,
    pub after: Standing<W>,
    /// They finish in this round's turn; they are eliminated in it.
    pub leaves: [Standing<W>; 2],
}

/// The weight of the game's ending in this round, and the work done. Players come in turn order.
pub(super) fn ending_in_round<'e, W: Weight + 'e>(
    referee: Referee,
    players: impl Iterator<Item = &'e PlayerInRound<W>>,
) -> (W, u64) {
    // The others must not have ended the game already, nor keep it going afterwards.
    let is_ended_by = |finishes: bool, finished: bool, playing: usize| {
        !referee.is_decided(finished, playing + 1) && referee.is_decided(finished || finishes, playing)
    };
    // Those yet to be added may have finished, or be playing.
    let can_matter = |finished: bool, playing: usize| {
        (playing..=2).any(|playing| is_ended_by(true, finished, playing) || is_ended_by(true, true, playing))
    };
    let mut earlier = Standing::idle(W::point(1.0, 0));
    // How the others stand, given that the player who ends the game has been passed.
    let mut around_the_ender: [Standing<W>; 2] = Default::default();
    let mut work = 0;
    for player in players {
        for (others, leaves) in around_the_ender.iter_mut().zip(&player.leaves) {
            let so_far = std::mem::take(others);
            work +=
                others.add_both(&so_far, &player.before, can_matter) + others.add_both(&earlier, leaves, can_matter);
        }
        let so_far = std::mem::take(&mut earlier);
        work += earlier.add_both(&so_far, &player.after, can_matter);
    }
    let mut ending = W::default();
    for (others, finishes) in around_the_ender.iter().zip([true, false]) {
        ending.add(&others.total(|finished, playing| is_ended_by(finishes, finished, playing)));
    }
    (ending, work)
}
