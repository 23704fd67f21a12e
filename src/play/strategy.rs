//! Who decides. A strategy sees the table, which a `Chance` does not.

use super::{Attempt, Chance, Choice, Step, Table, Transcript};
use crate::error::Error;
use crate::ir::Trait;

/// A way to make choices. A closure of the same shape is one.
pub trait Strategy {
    /// The [`choice`](crate::OpenOption::choice) of an open option; or `None`, to leave it to the [`Chance`].
    ///
    /// `table` is as it was when the roll began, so its next player is the one who decides.
    fn choose(&mut self, table: &Table, choice: &Choice) -> Option<i64>;
}

impl<F: FnMut(&Table, &Choice) -> Option<i64>> Strategy for F {
    fn choose(&mut self, table: &Table, choice: &Choice) -> Option<i64> {
        self(table, choice)
    }
}

impl Table {
    /// As [`Table::roll`], but each choice is put to `strategy` first.
    ///
    /// # Errors
    /// As [`Table::roll`].
    pub fn roll_with(&mut self, chance: &mut dyn Chance, strategy: &mut dyn Strategy) -> Result<Step, Error> {
        self.attempt_with(chance, strategy).map(Step::of)
    }

    /// As [`Table::play`], but each choice is put to `strategy` first.
    ///
    /// # Errors
    /// As [`Table::roll`].
    pub fn play_with(&mut self, chance: &mut dyn Chance, strategy: &mut dyn Strategy) -> Result<Transcript, Error> {
        self.play_by(&mut |table| table.roll_with(chance, strategy))
    }

    pub(crate) fn attempt_with(
        &mut self,
        chance: &mut dyn Chance,
        strategy: &mut dyn Strategy,
    ) -> Result<Option<Attempt>, Error> {
        let before = self.has_choices().then(|| self.clone());
        self.attempt_choosing(chance, &mut |choice| strategy.choose(before.as_ref()?, choice))
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.rules().traits.has(Trait::Chooses)
    }
}

/// Leaves a roll's first `given` choices to the `Chance`, which has them on a list.
pub(crate) fn after(given: usize, strategy: &mut dyn Strategy) -> impl Strategy {
    move |table: &Table, choice: &Choice| (choice.choices().len() >= given).then(|| strategy.choose(table, choice))?
}
