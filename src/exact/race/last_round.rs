//! Races whose last round is played out, so that all who finish in it share the win.

use super::Race;
use super::standing::{PlayerInRound, Weight};
use crate::figures::Analysis;

impl Race {
    /// Adds the wins and ties of a round that each runner has recorded, and returns the work done.
    pub(super) fn share_wins(&self, round: usize, analysis: &mut Analysis) -> u64 {
        let kinds = self.runners.len();
        for (kind, runner) in self.runners.iter().enumerate() {
            // By how many of the others finish in this round, while none has before.
            let mut company = vec![1.0];
            for other in (0..self.players).filter(|&seat| seat != kind).map(|seat| &self.runners[self.kind_of(seat)]) {
                let (finishes, does_not) = (other.turns[round].won, other.out + other.playing[round]);
                let mut fewer = 0.0;
                company.push(0.0);
                company.iter_mut().for_each(|chance| {
                    *chance = does_not * *chance + finishes * std::mem::replace(&mut fewer, *chance)
                });
            }
            let shares =
                company.iter().zip(1u32..).map(|(chance, all)| runner.turns[round].won * chance / f64::from(all));
            let (win, shared): (f64, f64) = (shares.clone().sum(), shares.skip(1).sum());
            for seat in (kind..self.players).step_by(kinds) {
                analysis.win[seat] += win;
                analysis.tie += shared;
            }
        }
        (kinds * self.players * self.players) as u64
    }
}

/// The weight of the game's ending with this round, and the work done.
pub(super) fn ending_with_round<'e, W: Weight + 'e>(players: impl Iterator<Item = &'e PlayerInRound<W>>) -> (W, u64) {
    // A table is in the last of these cases that any of its players is in.
    let mut table = [W::point(1.0, 0), W::default(), W::default(), W::default()];
    let mut work = 0;
    for player in players {
        let [finishes, is_put_out] = player.leaves.each_ref().map(|leaves| leaves.total(|_, _| true));
        let was_out = player.before.total(|finished, playing| !finished && playing == 0);
        let cases = [was_out, is_put_out, player.after.total(|_, playing| playing > 0), finishes];
        for (so_far, all) in std::mem::take(&mut table).iter().enumerate() {
            for (case, one) in cases.iter().enumerate() {
                table[so_far.max(case)].add_product(all, one);
                work += 10 + (all.size() * one.size()) as u64 / 3;
            }
        }
    }
    let [_, mut ending, _, somebody_finishes] = table;
    ending.add(&somebody_finishes);
    (ending, work)
}
