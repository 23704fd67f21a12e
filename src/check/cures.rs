//! Tries a statement on the game before it is offered as a fix.

use std::sync::Arc;

use crate::compile::amended;
use crate::diagnostic::{Code, Diagnostic, Level};
use crate::ir::Rules;

/// Each trial compiles and explores the game again, so there are few, and none for a large game.
const MOST_TRIALS: usize = 16;
const MOST_BYTES: usize = 200_000;

/// Gives the faults that a short exploration finds.
pub(super) type Trial<'a> = &'a dyn Fn(&Arc<Rules>) -> Vec<Diagnostic>;

pub(super) struct Cures<'a> {
    rules: &'a Arc<Rules>,
    /// `None` during a trial, whose advice nobody reads.
    trial: Option<Trial<'a>>,
    tried: usize,
}

impl<'a> Cures<'a> {
    pub fn new(rules: &'a Arc<Rules>, trial: Option<Trial<'a>>) -> Self {
        Cures { rules, trial, tried: 0 }
    }

    pub fn has_trials_left(&self) -> bool {
        self.trial.is_some() && self.tried < MOST_TRIALS
    }

    /// Makes the statement a fix, unless the fault is seen to outlast it or a graver one to come of it.
    pub fn offer(&mut self, lint: &mut Diagnostic, statement: &str) -> bool {
        let is_wanted = self.has_trials_left() && self.rules.lint_levels.of(lint.code) != Level::Allow;
        let Some(trial) = self.trial.filter(|_| is_wanted) else { return false };
        self.tried += 1;
        let bytes: usize = self.rules.texts.iter().map(|text| text.text().len()).sum();
        let works = bytes > MOST_BYTES || self.works(trial, lint, statement);
        lint.fixes.extend(works.then(|| self.rules.amendment(statement)).flatten());
        works
    }

    /// Those of the statements that work, in words.
    pub fn advise(&mut self, lint: &mut Diagnostic, statements: &[&str]) -> Option<String> {
        let working: Vec<&str> = statements.iter().copied().filter(|statement| self.offer(lint, statement)).collect();
        (!working.is_empty()).then(|| format!("`{}`", working.join("`, or `")))
    }

    fn works(&self, explore: Trial, lint: &Diagnostic, statement: &str) -> bool {
        let Some(mended) = amended(self.rules, statement) else { return false };
        let (before, after) = (std::cell::LazyCell::new(|| explore(self.rules)), explore(&mended));
        let subject =
            |rules: &Rules, lint: &Diagnostic| lint.primary_span().map(|span| rules.sources.text(span).to_string());
        let is_same = |other: &Diagnostic| match lint.code {
            code if other.code != code => false,
            Code::UnreachableGoal => true,
            Code::ImpossibleRoll => subject(&mended, other) == subject(self.rules, lint),
            _ => other.message == lint.message,
        };
        // A dead end elsewhere has a cure of its own.
        let is_graver = |other: &Diagnostic| {
            ![Code::DeadEnd, lint.code].contains(&other.code)
                && mended.lint_levels.of(other.code) == Level::Deny
                && before.iter().all(|old| old.code != other.code)
        };
        !after.iter().any(|other| is_same(other) || is_graver(other))
    }
}
