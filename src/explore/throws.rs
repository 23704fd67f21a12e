//! Groups the throws of some dice into classes that the rules cannot tell apart: `10d6` has 51, not 60 million.

use hashbrown::HashMap;

use super::{Budget, Overrun};
use crate::ir::{Dice, DiceId, MAX_DICE, Rules, Throws};

/// The work of extending one partial throw by one face.
const STEP_WORK: u64 = 12;
const MAX_CLASSES: usize = 300_000;

#[derive(Clone, Debug)]
pub(crate) struct ThrowClass {
    /// One throw of the class; the slots past the number of dice are 0.
    pub faces: [u32; MAX_DICE],
    /// How many of the equally likely throws are in it.
    pub weight: u128,
}

/// What the rules ask about a throw besides its value.
#[derive(Default)]
struct Questions<'a> {
    doubles: bool,
    any: &'a [i64],
    exact: Vec<&'a [i64]>,
    faces_read: u16,
}

/// The answers to those questions, for the dice thrown so far.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Signature {
    value: i64,
    /// The face that all show, while they are alike.
    alike: Option<u32>,
    any: Vec<u32>,
    /// The faces in order of size, while they may still become an exact pattern.
    exact: Option<Vec<i64>>,
    read: Vec<u32>,
}

/// The classes of dice that begin a roll, which patterns and `die(n)` can look into.
pub(crate) fn roll_classes(rules: &Rules, id: DiceId, budget: &mut Budget) -> Result<Vec<ThrowClass>, Overrun> {
    let dice = rules.dice(id);
    let (Throws { doubles, any, exact, values: _ }, faces_read) =
        (&rules.traits.throws_sought, rules.traits.faces_read);
    budget.spend(1 + exact.len() as u64)?;
    let exact = exact.iter().map(Vec::as_slice).filter(|faces| faces.len() == dice.dice.len()).collect();
    let questions = Questions { doubles: *doubles, any, exact, faces_read };
    classes(dice, &questions, budget)
}

/// The classes of dice in an expression, of which only the value is seen.
pub(super) fn value_classes(dice: &Dice, budget: &mut Budget) -> Result<Vec<ThrowClass>, Overrun> {
    classes(dice, &Questions::default(), budget)
}

/// A class for each list of faces.
pub(super) fn every_throw(dice: &Dice, budget: &mut Budget) -> Result<Vec<ThrowClass>, Overrun> {
    classes(dice, &Questions { faces_read: u16::MAX, ..Questions::default() }, budget)
}

fn classes(dice: &Dice, questions: &Questions, budget: &mut Budget) -> Result<Vec<ThrowClass>, Overrun> {
    dice.dice.iter().try_fold(1u128, |total, die| total.checked_mul(die.sides().into())).ok_or(Overrun::Work)?;
    let empty = Signature { exact: (!questions.exact.is_empty()).then(Vec::new), ..Signature::default() };
    let mut partial = vec![(empty, ThrowClass { faces: [0; MAX_DICE], weight: 1 })];
    for (index, die) in dice.dice.iter().enumerate() {
        let step_work = STEP_WORK * (1 + u64::from(questions.faces_read != 0 || !questions.any.is_empty()))
            + questions.exact.len() as u64;
        budget.spend(partial.len() as u64 * u64::from(die.sides()) * step_work)?;
        let mut extended: Vec<(Signature, ThrowClass)> = Vec::new();
        let mut positions: HashMap<Signature, usize> = HashMap::new();
        for (signature, class) in &partial {
            for face in die.faces() {
                let position =
                    *positions.entry(signature.with(index, face, dice, questions)).or_insert_with_key(|signature| {
                        let mut faces = class.faces;
                        faces[index] = face;
                        extended.push((signature.clone(), ThrowClass { faces, weight: 0 }));
                        extended.len() - 1
                    });
                extended[position].1.weight += class.weight;
            }
            if extended.len() > MAX_CLASSES {
                return Err(Overrun::Work);
            }
        }
        partial = extended;
    }
    Ok(partial.into_iter().map(|(_, class)| class).collect())
}

impl Signature {
    fn with(&self, index: usize, face: u32, dice: &Dice, questions: &Questions) -> Signature {
        let mut next = self.clone();
        next.value = if index == 0 { face.into() } else { dice.combine.with(self.value, face.into()) };
        next.alike = Some(face).filter(|&face| questions.doubles && (index == 0 || self.alike == Some(face)));
        if questions.any.binary_search(&face.into()).is_ok()
            && let Err(at) = next.any.binary_search(&face)
        {
            next.any.insert(at, face);
        }
        next.exact = next.exact.and_then(|mut faces| {
            faces.insert(faces.partition_point(|&smaller| smaller < i64::from(face)), face.into());
            questions.exact.iter().any(|whole| is_part_of(&faces, whole)).then_some(faces)
        });
        next.read.extend((questions.faces_read >> index & 1 == 1).then_some(face));
        next
    }
}

/// Whether one sorted list can be had by leaving items out of another.
fn is_part_of(part: &[i64], whole: &[i64]) -> bool {
    let mut whole = whole.iter();
    part.iter().all(|face| whole.any(|other| other == face))
}
