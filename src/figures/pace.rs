//! How long a game takes at the table: a time for each roll, and another for each question.

use crate::engine::{Fact, Sink};
use crate::error::Error;

const DAY: f64 = 86_400.0;

/// In seconds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub roll: f64,
    pub question: f64,
}

impl Default for Pace {
    fn default() -> Pace {
        Pace { roll: 10.0, question: 20.0 }
    }
}

impl Pace {
    pub fn checked(self) -> Result<Pace, Error> {
        if !(self.roll > 0.0 && self.roll <= DAY) {
            Err(Error::Usage("a roll takes more than 0 seconds, and at most 86,400".into()))
        } else if !(0.0..=DAY).contains(&self.question) {
            Err(Error::Usage("a question takes from 0 to 86,400 seconds".into()))
        } else {
            Ok(self)
        }
    }

    pub fn minutes(self, rolls: f64, questions: f64) -> f64 {
        (rolls * self.roll + questions * self.question) / 60.0
    }
}

/// Counts the questions that are put.
#[derive(Default)]
pub(crate) struct Questions(pub u64);

impl Sink for Questions {
    #[inline(always)]
    fn tell(&mut self, fact: Fact) {
        self.0 += u64::from(matches!(fact, Fact::Asked(..)));
    }
}
