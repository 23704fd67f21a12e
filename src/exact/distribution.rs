//! The distribution of a game's length, as far as it has been worked out, and what can be read from it for certain.

use crate::diagnostic::thousands;
use crate::figures::Analysis;

/// Chances that differ by less than this are taken to be equal, so that rounding does not decide a tie.
const TIE: f64 = 1e-12;
/// The tail that a chart can do without.
const FAINT_TAIL: f64 = 1e-3;
/// Less than this changes no chance that is worth showing.
const NEGLIGIBLE: f64 = 1e-15;
const MAX_LENGTH: usize = 2_000_000;

pub(super) struct Distribution {
    chances: Vec<f64>,
    /// The chance that has yet to be added, at most.
    pub unplaced: f64,
    /// None of it belongs to a length below this.
    pub settled: usize,
    highest: f64,
}

impl Distribution {
    pub fn new() -> Distribution {
        Distribution { chances: vec![0.0], unplaced: 1.0, settled: 1, highest: 0.0 }
    }

    pub fn add(&mut self, length: usize, chance: f64) {
        self.chances.resize(self.chances.len().max(length + 1), 0.0);
        self.chances[length] += chance;
        self.highest = self.highest.max(self.chances[length]);
    }

    /// Whether more work would change no figure, or the distribution has grown too long to keep.
    pub fn is_known(&self) -> bool {
        self.chances.len() > MAX_LENGTH
            || self.unplaced < FAINT_TAIL.min(self.highest).max(TIE) && self.is_whole() && self.is_certain()
    }

    /// How many chances there are before the faint tail.
    fn shown(&self) -> usize {
        let mut tail = self.unplaced;
        let is_shown = |chance: &f64| {
            tail += chance;
            tail >= FAINT_TAIL
        };
        self.chances.iter().rposition(is_shown).map_or(0, |last| last + 1)
    }

    /// Whether none of those has more to come.
    fn is_whole(&self) -> bool {
        self.unplaced < NEGLIGIBLE || self.shown() <= self.settled
    }

    fn is_certain(&self) -> bool {
        self.mode().is_ok() && [0.5, 0.9, 0.99].iter().all(|&share| self.quantile(share).is_ok())
    }

    /// `Err` if it is not yet certain; `None` if the game ends less often than that.
    fn quantile(&self, share: f64) -> Result<Option<u64>, ()> {
        let mut before = 0.0;
        for (length, chance) in self.chances.iter().enumerate() {
            if before + chance >= share - TIE {
                let is_certain = length <= self.settled || before + self.unplaced < share - TIE || self.unplaced < TIE;
                return if is_certain { Ok(Some(length as u64)) } else { Err(()) };
            }
            before += chance;
        }
        if before + self.unplaced < share - TIE { Ok(None) } else { Err(()) }
    }

    fn mode(&self) -> Result<Option<u64>, ()> {
        let mode = self.chances.iter().position(|&chance| chance > 0.0 && chance >= self.highest * (1.0 - TIE));
        let unsettled = self.chances.iter().enumerate().skip(self.settled).filter(|&(length, _)| Some(length) != mode);
        let rival = unsettled.map(|(_, &chance)| chance).fold(0.0, f64::max);
        if rival + self.unplaced < self.highest || self.unplaced < TIE {
            Ok(mode.map(|mode| mode as u64))
        } else {
            Err(())
        }
    }

    pub fn report(mut self, analysis: &mut Analysis) {
        let turns = &mut analysis.turns;
        turns.mode = self.mode().unwrap_or(None);
        [turns.median, turns.p90, turns.p99] = [0.5, 0.9, 0.99].map(|share| self.quantile(share).unwrap_or(None));
        if !self.is_certain() {
            analysis.notes.push(
                "the game is too long or too large to work out all of its distribution; a simulation can estimate it"
                    .into(),
            );
            return;
        }
        if !self.is_whole() {
            let (from, most) = (thousands(self.settled), self.unplaced);
            analysis.notes.push(format!(
                "from {from} turns on, the distribution's chances together fall short by up to {most:.0e}"
            ));
        }
        self.chances.truncate(self.shown());
        analysis.distribution = self.chances;
    }
}
