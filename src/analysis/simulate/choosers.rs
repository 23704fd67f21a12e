//! Simulated players who think about their choices.

use std::sync::Arc;

use crate::analysis::computer::{Plan, Thinker};
use crate::analysis::skill::Skill;
use crate::engine::{Engine, Halt, Offer, Query, Responder, Rolled, Seat, Sink, State};
use crate::ir::{Dice, DiceId};
use crate::play::Generator;
use crate::script::Script;

pub(super) struct Choosers {
    skills: Vec<Skill>,
    thinker: Thinker,
    /// Where the running roll began, and its replies so far.
    before: State,
    so_far: Script,
}

impl Choosers {
    pub fn new(skills: &[Skill], plan: &Arc<Plan>, state: &State) -> Choosers {
        Choosers {
            skills: skills.into(),
            thinker: Thinker::new(plan.clone()),
            before: state.clone(),
            so_far: Script::default(),
        }
    }

    pub fn roll(
        &mut self,
        engine: &mut Engine,
        generator: &mut Generator,
        sink: &mut impl Sink,
    ) -> Result<Rolled, Halt> {
        self.before.slots_mut().copy_from_slice(engine.state().slots());
        self.so_far.clear();
        engine.roll(&mut Choosing { choosers: self, generator }, sink)
    }

    /// The work of thinking since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.thinker.work)
    }
}

struct Choosing<'a> {
    choosers: &'a mut Choosers,
    generator: &'a mut Generator,
}

impl Responder for Choosing<'_> {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        Generator::throw(self.generator, dice, faces);
        self.choosers.so_far.add_throw(faces);
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        let yes = Generator::answer(self.generator, question.percent);
        self.choosers.so_far.add_answer(yes);
        Some(yes)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let Choosers { skills, thinker, before, so_far } = self.choosers;
        let index = match skills[offer.seat.index()] {
            Skill::Random => Generator::choose(self.generator, offer.count()),
            skill => thinker.choose(skill, before, so_far, offer.count()),
        };
        so_far.add_choice(offer.choice(index));
        Some(index)
    }
}
