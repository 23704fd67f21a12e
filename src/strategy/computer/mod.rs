//! The built-in strategies as players. Each weighs the ways that the roll can go on, and takes the best option.

mod estimator;
mod ply;
mod search;
mod solved_game;
mod thinker;

use std::sync::Arc;

use thinker::ScoreKind;
pub(crate) use thinker::{Preparation, Thinker, WorkLimits};

use super::best::{is_as_good, plain_value};
use super::chooser::EQUAL_LEADS;
use super::skill::Skill;
use crate::error::Error;
use crate::explore::{Monitor, Worth};
use crate::play::{Choice, Strategy, Table};

/// A built-in [`Strategy`]. Get one from [`Table::computer`].
///
/// It can play any seat of any table with the same game and as many players, and leaves the choices of other tables
/// to their [`Chance`](crate::Chance), as [`Skill::Random`] leaves all. Clones share what has been worked out.
pub struct Computer {
    skill: Skill,
    thinker: Thinker,
}

/// What a [`Computer`] makes of one option.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// What picks the option.
    pub choice: i64,
    /// The option's text.
    pub text: String,
    /// Whether no other option is better, as far as the computer can tell.
    pub best: bool,
    /// The mover's chance of winning, with best play from here. It is known if the game is solved and, for two
    /// players, one of them is sure to win.
    pub win: Option<f64>,
    /// If the game is solved, the mover's chance of winning less their chance of losing.
    pub value: Option<f64>,
    /// For a lone player who is then certain to finish, the mean turns still to end, this one included.
    pub turns: Option<f64>,
}

impl Computer {
    pub(crate) fn new(
        table: &Table,
        skill: Skill,
        max_states: Option<usize>,
        monitor: &dyn Monitor,
    ) -> Result<Computer, Error> {
        let skills = vec![skill; table.engine().state().players()];
        let plan =
            Preparation::new(table.rules(), &skills, WorkLimits { max_states, ..WorkLimits::AT_A_TABLE }, monitor)?;
        Ok(Computer { skill, thinker: Thinker::new(Arc::new(plan)) })
    }

    fn can_think_at(&self, table: &Table) -> bool {
        let plan = &self.thinker.plan;
        let is_own = Arc::ptr_eq(&plan.rules, table.rules()) && plan.players == table.engine().state().players();
        is_own && self.skill != Skill::Random
    }

    /// The open options of a choice that this table has put, from the best to the worst.
    pub fn rank(&mut self, table: &Table, choice: &Choice) -> Vec<Advice> {
        let open = choice.options.len();
        let weigh = |thinker: &mut Thinker, skill| {
            thinker.weigh(skill, table.engine().state(), &mut choice.replies.clone(), open)
        };
        let basis = self.can_think_at(table).then(|| weigh(&mut self.thinker, self.skill));
        let worths = Some(self.thinker.options.clone()).filter(|worths| basis.is_some() && worths.len() == open);
        let basis = basis.filter(|_| worths.is_some());
        let mut ranked: Vec<_> = choice.options.iter().zip(worths.unwrap_or(vec![Worth::of(0.0); open])).collect();
        ranked.sort_by(|(_, a), (_, b)| a.turns.total_cmp(&b.turns).then(b.value.total_cmp(&a.value)));
        let (best, plan) = (ranked[0].1, &self.thinker.plan);
        let values =
            plan.solved_game.as_ref().map(|solved| &solved.values).filter(|_| basis == Some(ScoreKind::SolvedGame));
        let advice = |(option, worth): (&crate::OpenOption, Worth)| Advice {
            choice: option.choice,
            text: option.text.clone(),
            best: match basis {
                Some(ScoreKind::SolvedGame) => is_as_good(worth, best),
                Some(ScoreKind::Lead) => !best.beats(worth, EQUAL_LEADS),
                Some(ScoreKind::Search) | None => !best.beats(worth, 0.0),
            },
            win: values.and_then(|values| values.chance_of_winning(worth)),
            value: values.map(|_| plain_value(worth)),
            turns: Some(worth.turns).filter(|turns| turns.is_finite()),
        };
        ranked.into_iter().map(advice).collect()
    }
}

impl Strategy for Computer {
    fn choose(&mut self, table: &Table, choice: &Choice) -> Option<i64> {
        self.can_think_at(table).then_some(())?;
        let (from, so_far) = (table.engine().state(), &mut choice.replies.clone());
        Some(choice.options[self.thinker.choose(self.skill, from, so_far, choice.options.len())].choice)
    }
}

impl Clone for Computer {
    fn clone(&self) -> Computer {
        Computer { skill: self.skill, thinker: Thinker::new(self.thinker.plan.clone()) }
    }
}

impl std::fmt::Debug for Computer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Computer").field("skill", &self.skill).finish_non_exhaustive()
    }
}
