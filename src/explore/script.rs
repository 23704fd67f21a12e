//! The choices that lead somewhere.

use std::slice::Iter;

use crate::diagnostic::Witness;
use crate::engine::{Chance, Engine, Halt, Question, Rolled, Seat, Silence};
use crate::ir::{Dice, DiceId};

/// Throws and answers that can be given to `play`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    /// The faces of each throw.
    pub throws: Vec<Vec<u32>>,
    pub answers: Vec<bool>,
}

impl FromIterator<Script> for Script {
    fn from_iter<I: IntoIterator<Item = Script>>(parts: I) -> Script {
        let mut whole = Script::default();
        for part in parts {
            whole.throws.extend(part.throws);
            whole.answers.extend(part.answers);
        }
        whole
    }
}

impl Script {
    pub fn into_witness(self, players: usize) -> Witness {
        Witness { players, throws: self.throws, answers: self.answers }
    }

    /// Plays the roll that this script was recorded from.
    pub fn replay(&self, engine: &mut Engine) -> Result<Rolled, Halt> {
        engine.roll(&mut Replay(self.throws.iter(), self.answers.iter()), &mut Silence)
    }
}

struct Replay<'a>(Iter<'a, Vec<u32>>, Iter<'a, bool>);

impl Chance for Replay<'_> {
    fn throw(&mut self, _: Seat, _: DiceId, _: &Dice, faces: &mut [u32]) -> Option<()> {
        self.0.next().map(|thrown| faces.copy_from_slice(thrown))
    }

    fn answer(&mut self, _: Question) -> Option<bool> {
        self.1.next().copied()
    }
}
