//! A `Responder` that gives every sequence of replies in turn, like an odometer.

use std::sync::Arc;

use super::throws::{ThrowClass, roll_classes, value_classes};
use super::{Budget, Overrun};
use crate::engine::{Offer, Query, Responder, Seat};
use crate::ir::{Dice, DiceId, Rules};
use crate::script::Script;

/// For all of a game's dice together: about 100 MB.
const MAX_STORED_CLASSES: usize = 1_000_000;

#[derive(Clone, Copy)]
enum Occasion {
    Throw(DiceId),
    /// With the chance of a yes. The first branch is yes.
    Answer(u8),
    /// With what a script says for the option that is taken.
    Choice(i64),
}

#[derive(Clone, Copy)]
struct Fork {
    occasion: Occasion,
    taken: u32,
    count: u32,
}

struct Classes {
    classes: Vec<ThrowClass>,
    chances: Vec<f64>,
    total: u128,
}

pub(super) struct Branching<'b> {
    rules: Arc<Rules>,
    pub budget: Budget<'b>,
    /// By dice id, worked out when the dice are first thrown.
    classes: Vec<Option<Classes>>,
    /// By dice id. Each occurrence of dice has its own.
    begin_a_roll: Vec<bool>,
    stored_classes: usize,
    path: Vec<Fork>,
    /// How much of the path the running roll has used.
    depth: usize,
    pub chance: f64,
    /// Why the latest throw could not be given.
    pub overrun: Overrun,
}

impl<'b> Branching<'b> {
    pub fn new(rules: &Arc<Rules>, budget: Budget<'b>) -> Self {
        let classes = rules.tables.dice.iter().map(|_| None).collect();
        let mut begin_a_roll = vec![false; rules.tables.dice.len()];
        rules.roll_dice().for_each(|id| begin_a_roll[id.0 as usize] = true);
        Branching {
            begin_a_roll,
            rules: rules.clone(),
            budget,
            classes,
            stored_classes: 0,
            path: vec![],
            depth: 0,
            chance: 1.0,
            overrun: Overrun::Work,
        }
    }

    #[inline]
    pub fn first_path(&mut self) {
        self.path.clear();
        (self.depth, self.chance) = (0, 1.0);
    }

    /// Returns `false` if every path has been taken.
    #[inline]
    pub fn next_path(&mut self) -> bool {
        (self.depth, self.chance) = (0, 1.0);
        while let Some(last) = self.path.last_mut() {
            last.taken += 1;
            if last.taken < last.count {
                return true;
            }
            self.path.pop();
        }
        false
    }

    #[inline]
    pub fn forks(&self) -> usize {
        self.path.len()
    }

    #[inline(always)]
    fn fork(&mut self, occasion: Occasion, count: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push(Fork { occasion, taken: 0, count: count as u32 });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken as usize
    }

    #[cold]
    fn classify(&mut self, id: DiceId) -> Result<(), Overrun> {
        let classes = match self.begin_a_roll[id.0 as usize] {
            true => roll_classes(&self.rules, id, &mut self.budget)?,
            false => value_classes(self.rules.dice(id), &mut self.budget)?,
        };
        self.stored_classes += classes.len();
        if self.stored_classes > MAX_STORED_CLASSES {
            return Err(Overrun::Work);
        }
        let total: u128 = classes.iter().map(|class| class.weight).sum();
        let chances = classes.iter().map(|class| class.weight as f64 / total as f64).collect();
        self.classes[id.0 as usize] = Some(Classes { classes, chances, total });
        Ok(())
    }

    fn classes_of(&self, id: DiceId) -> &Classes {
        self.classes[id.0 as usize].as_ref().expect("dice on the path have been classified")
    }

    /// The chance of each fork on the path, as a weight and a total.
    pub fn weights(&self) -> impl Iterator<Item = (u128, u128)> {
        self.path.iter().map(|fork| match fork.occasion {
            Occasion::Throw(id) => (self.classes_of(id).classes[fork.taken as usize].weight, self.classes_of(id).total),
            Occasion::Answer(percent) => (if fork.taken == 0 { percent } else { 100 - percent }.into(), 100),
            Occasion::Choice(_) => (1, 1),
        })
    }

    pub fn script(&self) -> Script {
        let mut script = Script::default();
        for fork in &self.path {
            match fork.occasion {
                Occasion::Throw(id) => {
                    let faces = &self.classes_of(id).classes[fork.taken as usize].faces;
                    script.add_throw(&faces[..self.rules.dice(id).dice.len()]);
                }
                Occasion::Answer(_) => script.add_answer(fork.taken == 0),
                Occasion::Choice(choice) => script.add_choice(choice),
            }
        }
        script
    }
}

impl Responder for Branching<'_> {
    #[inline(always)]
    fn throw(&mut self, _: Seat, id: DiceId, _: &Dice, faces: &mut [u32]) -> Option<()> {
        if self.classes[id.0 as usize].is_none()
            && let Err(overrun) = self.classify(id)
        {
            self.overrun = overrun;
            return None;
        }
        let taken = self.fork(Occasion::Throw(id), self.classes_of(id).classes.len());
        let Classes { classes, chances, .. } = self.classes_of(id);
        match faces {
            [face] => *face = classes[taken].faces[0],
            _ => faces.copy_from_slice(&classes[taken].faces[..faces.len()]),
        }
        self.chance *= chances[taken];
        Some(())
    }

    /// Both answers are branches even at 0% or 100%, since a person may give either.
    fn answer(&mut self, question: Query) -> Option<bool> {
        let yes = self.fork(Occasion::Answer(question.percent), 2) == 0;
        self.chance *= f64::from(if yes { question.percent } else { 100 - question.percent }) / 100.0;
        Some(yes)
    }

    #[inline]
    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let taken = self.fork(Occasion::Choice(0), offer.count());
        self.path[self.depth - 1].occasion = Occasion::Choice(offer.choice(taken));
        Some(taken)
    }
}
