//! Simulated players who think about their choices.

use std::sync::Arc;

use hashbrown::HashMap;

use super::luck::Luck;
use crate::engine::{Offer, Pile, Query, Responder, Seat, State};
use crate::ir::{Dice, DiceId};
use crate::script::Script;
use crate::strategy::{Preparation, Skill, Thinker};

/// The words that each thread may spend on choices that it has made before: 8 MB.
const MOST_REMEMBERED: usize = 1 << 20;

pub(super) struct Choosers {
    skills: Vec<Skill>,
    thinker: Thinker,
    /// Where the running roll began. It is filled in from `key` when there is thinking to do.
    before: State,
    so_far: Script,
    /// That state's slots and then the replies so far, which are all that a choice depends on.
    key: Vec<i64>,
    known: HashMap<Box<[i64]>, usize>,
}

impl Choosers {
    pub fn new(skills: &[Skill], plan: &Arc<Preparation>, state: &State) -> Choosers {
        Choosers {
            skills: skills.into(),
            thinker: Thinker::new(plan.clone()),
            before: state.clone(),
            so_far: Script::default(),
            key: vec![],
            known: HashMap::new(),
        }
    }

    /// The replies to one roll from this state.
    pub fn replies<'a>(&'a mut self, state: &State, luck: Luck) -> impl Responder + use<'a> {
        self.so_far.clear();
        self.key.clear();
        self.key.extend_from_slice(state.slots());
        Choosing { choosers: self, luck }
    }

    /// The work of thinking since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.thinker.work)
    }
}

struct Choosing<'a> {
    choosers: &'a mut Choosers,
    luck: Luck,
}

impl Responder for Choosing<'_> {
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        self.luck.throw(seat, id, dice, faces)?;
        self.choosers.so_far.add_throw(faces);
        self.choosers.key.extend(faces.iter().map(|&face| i64::from(face)));
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        let yes = self.luck.answer(question)?;
        self.choosers.so_far.add_answer(yes);
        self.choosers.key.push(yes.into());
        Some(yes)
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let card = self.luck.draw(pile)?;
        self.choosers.so_far.add_draw(card);
        self.choosers.key.push(card as i64);
        Some(card)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let Choosers { skills, thinker, before, so_far, key, known } = self.choosers;
        let index = match skills[offer.seat.index()] {
            Skill::Random => self.luck.choose(offer)?,
            _ if let Some(&index) = known.get(&key[..]) => index,
            skill => {
                let slots = before.slots_mut();
                slots.copy_from_slice(&key[..slots.len()]);
                let index = thinker.choose(skill, before, so_far, offer.count());
                if known.len() * (key.len() + 4) < MOST_REMEMBERED {
                    known.insert(key[..].into(), index);
                }
                index
            }
        };
        so_far.add_choice(offer.choice(index));
        key.push(offer.choice(index));
        Some(index)
    }
}
