//! Counts what players choose and how their counters end. The sums are integers, so their order does not matter.

use hashbrown::HashMap;

use super::hits::outline;
use super::{CounterEnd, OptionTaken, WIN, std_error};
use crate::engine::{Offer, Seat, State};
use crate::ir::{Counter, CounterId, Rules, Site, TextId};

/// A choice among more numbers lists only those that were taken.
const MOST_UNTAKEN: usize = 100;
/// Numbers beyond this are counted together, so that the list is bounded.
const LARGEST_NUMBER: i64 = 10_000;

/// A menu, and what a script says for one of its options.
type Place = (Site, i64);
/// The texts of a question and an option, and what tells that from others that read alike: its number, or its place if
/// it has placeholders. So what is written twice is counted once.
type Name = (String, String, i64);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    pub games: u64,
    /// Both index `options`.
    places: HashMap<Place, usize>,
    names: HashMap<Name, usize>,
    options: Vec<Takings>,
    /// By text, the option that keeps the sums of the question too.
    questions: HashMap<String, usize>,
    /// In this game, by question, option and who took it.
    taken: HashMap<(usize, usize, Seat), u128>,
    /// By id: the sum over the games of how far all players have come from its first value, and of the square of that.
    counters: Vec<(i128, u128)>,
}

#[derive(Clone, Debug, PartialEq)]
struct Takings {
    question: usize,
    first: Place,
    /// Over the games: how often it was taken, in how many parts of a win that ended, and products of those two and of
    /// how often the question was put. The last is that squared.
    sums: [u128; 7],
}

impl Ledger {
    pub fn hear(&mut self, rules: &Rules, offer: &Offer, index: usize) {
        let Some((question, _)) = offer.question else { return };
        if offer.count() <= MOST_UNTAKEN || offer.text(index).is_some() {
            (0..offer.count()).for_each(|index| _ = self.offered(rules, question, offer, index));
        }
        let option = self.offered(rules, question, offer, index);
        *self.taken.entry((self.options[option].question, option, offer.seat)).or_default() += 1;
    }

    fn offered(&mut self, rules: &Rules, question: TextId, offer: &Offer, index: usize) -> usize {
        let choice = offer.choice(index).clamp(-LARGEST_NUMBER - 1, LARGEST_NUMBER + 1);
        if let Some(&option) = self.places.get(&(offer.site, choice)) {
            return option;
        }
        let (text, number) = match offer.text(index) {
            Some((text, numbers)) => (outline(rules, text), if numbers.is_empty() { 0 } else { choice }),
            None if choice > LARGEST_NUMBER => (format!("over {LARGEST_NUMBER}"), choice),
            None if choice < -LARGEST_NUMBER => (format!("under -{LARGEST_NUMBER}"), choice),
            None => (choice.to_string(), choice),
        };
        let option = self.named((outline(rules, question), text, number), (offer.site, choice));
        *self.places.entry((offer.site, choice)).or_insert(option)
    }

    fn named(&mut self, name: Name, place: Place) -> usize {
        let question = *self.questions.entry_ref(&name.0).or_insert(self.options.len());
        let option = *self.names.entry(name).or_insert(self.options.len());
        self.options.resize(self.names.len(), Takings { question, first: place, sums: [0; _] });
        self.options[option].first = self.options[option].first.min(place);
        option
    }

    /// A game that was cut off has no `end`, and is left out.
    pub fn end_game(&mut self, rules: &Rules, end: Option<&State>, winners: &[Seat]) {
        let Some(state) = end else { return self.taken.clear() };
        let mut all: Vec<_> =
            self.taken.drain().map(|((question, option, seat), times)| (question, option, seat, times)).collect();
        all.sort_unstable();
        for question in all.chunk_by(|a, b| a.0 == b.0) {
            let put: u128 = question.iter().map(|taken| taken.3).sum();
            self.options[question[0].0].sums[6] += put * put;
            for option in question.chunk_by(|a, b| a.1 == b.1) {
                let by_winners: u128 =
                    option.iter().filter(|taken| winners.contains(&taken.2)).map(|taken| taken.3).sum();
                let taken: u128 = option.iter().map(|taken| taken.3).sum();
                let won = by_winners * u128::from(WIN / winners.len().max(1) as u64);
                self.options[option[0].1].add(&[taken, won, taken * taken, taken * put, taken * won, won * won]);
            }
        }
        let gain = |(id, counter): (u32, &Counter)| {
            let of_seat = |seat| i128::from(state.counter(seat, CounterId(id))) - i128::from(counter.initial);
            let gain: i128 = state.seats().map(of_seat).sum();
            (gain, gain.unsigned_abs().saturating_pow(2))
        };
        self.add_games(1, (0..).zip(&rules.counters).map(gain));
    }

    fn add_games(&mut self, games: u64, counters: impl IntoIterator<Item = (i128, u128)>) {
        self.games += games;
        for (id, (sum, squares)) in counters.into_iter().enumerate() {
            self.counters.resize(self.counters.len().max(id + 1), (0, 0));
            self.counters[id] = (self.counters[id].0 + sum, self.counters[id].1.saturating_add(squares));
        }
    }

    pub fn merge(&mut self, other: Ledger) {
        self.add_games(other.games, other.counters);
        for (name, index) in other.names {
            let Takings { first, sums: [ref sums @ .., put_squared], .. } = other.options[index];
            let option = self.named(name, first);
            self.options[option].add(sums);
            let question = self.options[option].question;
            self.options[question].sums[6] += put_squared;
        }
    }

    /// In the order in which they are written.
    pub fn choices(&self) -> Vec<OptionTaken> {
        let (games, win) = (self.games as f64, WIN as f64);
        let mut questions: Vec<_> = self.options.iter().map(|takings| (takings.first, 0)).collect();
        for Takings { question, first, sums } in &self.options {
            questions[*question] = (questions[*question].0.min(*first), questions[*question].1 + sums[0]);
        }
        // One sum over another, and its error from the sums of their squares and their product.
        let ratio = |above: f64, below: f64, [above_squared, product, below_squared]: [f64; 3]| {
            let ratio = above / below;
            let spread = (above_squared - 2.0 * ratio * product + ratio * ratio * below_squared).max(0.0);
            (ratio, (below > 0.0 && games > 1.0).then(|| (spread * games / (games - 1.0)).sqrt() / below))
        };
        let mut listed: Vec<_> = self.names.iter().map(|(name, &index)| (name, &self.options[index])).collect();
        listed.retain(|(_, takings)| questions[takings.question].1 > 0);
        listed.sort_by_key(|(_, takings)| (questions[takings.question].0, takings.first));
        let figures = |(name, &Takings { question, sums, .. }): (&Name, &Takings)| {
            let [taken, won, taken_squared, with_put, with_won, won_squared, _] = sums.map(|sum| sum as f64);
            let (put, put_squared) = (questions[question].1 as f64, self.options[question].sums[6] as f64);
            let (share, share_std_error) = ratio(taken, put, [taken_squared, with_put, put_squared]);
            let (won, won_std_error) =
                ratio(won / win, taken, [won_squared / win / win, with_won / win, taken_squared]);
            OptionTaken {
                question: name.0.clone(),
                option: name.1.clone(),
                per_game: taken / games,
                per_game_std_error: std_error(self.games, taken, taken_squared),
                share,
                share_std_error,
                won: (taken > 0.0).then_some(won),
                won_std_error,
            }
        };
        listed.into_iter().map(figures).collect()
    }

    pub fn counters(&self, rules: &Rules, players: usize) -> Vec<CounterEnd> {
        let figures = |(counter, &(sum, squares)): (&Counter, &(i128, u128))| {
            let error = std_error(self.games, sum as f64, squares as f64).filter(|_| squares < u128::MAX);
            let mean = counter.initial as f64 + sum as f64 / self.games as f64 / players as f64;
            CounterEnd { name: counter.name.clone(), mean, std_error: error.map(|error| error / players as f64) }
        };
        rules.counters.iter().zip(&self.counters).map(figures).collect()
    }
}

impl Takings {
    fn add(&mut self, more: &[u128]) {
        self.sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }
}
