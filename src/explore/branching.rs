//! A `Responder` that gives every sequence of replies in turn, like an odometer.

use std::sync::Arc;

use super::throws::{ThrowClass, every_throw, roll_classes, value_classes};
use super::{Budget, Node, NodeKind, Overrun};
use crate::engine::{Offer, Pile, Query, Responder, Seat};
use crate::ir::{Dice, DiceId, Rules};
use crate::script::Script;

/// For all of a game's dice together: about 100 MB.
const MAX_STORED_CLASSES: usize = 1_000_000;

#[derive(Clone, Copy)]
enum ForkKind {
    Throw(DiceId),
    /// With the answer that is given, and its chance in percent.
    Answer(bool, u8),
    /// With what a script says for the option that is taken.
    Choice(i64),
    /// The same for a piece. A roll has one such fork at most, whose cells are `Branching::open_pieces`.
    Piece(i64),
    /// With a card of the kind that is drawn, and how many of how many are of that kind.
    Draw(u32, u32, u32),
}

#[derive(Clone, Copy)]
struct Fork {
    occasion: ForkKind,
    taken: u32,
    count: u32,
}

struct Classes {
    classes: Vec<ThrowClass>,
    chances: Vec<f64>,
    total: u128,
}

pub(crate) struct Branching<'b> {
    rules: Arc<Rules>,
    pub budget: Budget<'b>,
    /// By dice id, worked out when the dice are first thrown.
    classes: Vec<Option<Classes>>,
    /// By dice id. Each occurrence of dice has its own.
    begin_a_roll: Vec<bool>,
    /// By dice id, whether listing the classes has been tried. It is not tried twice.
    are_tried: Vec<bool>,
    /// No two throws are one class, since other rules may tell them apart.
    tells_faces: bool,
    stored_classes: usize,
    path: Vec<Fork>,
    open_pieces: Vec<i64>,
    /// How much of the path the running roll has used.
    depth: usize,
    /// How many forks this path shares with the one before, the fork where they part included.
    shared: usize,
    /// The product of its luck; an option counts as certain.
    pub chance: f64,
    /// A person may say yes at 0% or no at 100%.
    pub gives_impossible_answers: bool,
    /// Why the latest throw could not be given.
    pub overrun: Overrun,
}

impl<'b> Branching<'b> {
    pub fn new(rules: &Arc<Rules>, budget: Budget<'b>) -> Self {
        let classes = rules.tables.dice.iter().map(|_| None).collect();
        let mut begin_a_roll = vec![false; rules.tables.dice.len()];
        rules.roll_dice().for_each(|id| begin_a_roll[id.0 as usize] = true);
        Branching {
            are_tried: vec![false; begin_a_roll.len()],
            begin_a_roll,
            rules: rules.clone(),
            budget,
            classes,
            tells_faces: false,
            stored_classes: 0,
            path: vec![],
            open_pieces: vec![],
            depth: 0,
            shared: 0,
            chance: 1.0,
            gives_impossible_answers: true,
            overrun: Overrun::Work,
        }
    }

    pub fn telling_faces(self, tells_faces: bool) -> Self {
        Branching { tells_faces, ..self }
    }

    #[inline]
    pub fn first_path(&mut self) {
        self.path.clear();
        (self.depth, self.shared, self.chance) = (0, 0, 1.0);
    }

    /// Returns `false` if every path has been taken.
    #[inline]
    pub fn next_path(&mut self) -> bool {
        (self.depth, self.chance) = (0, 1.0);
        while let Some(last) = self.path.last_mut() {
            last.taken += 1;
            if last.taken < last.count {
                self.shared = self.path.len();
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
    fn fork(&mut self, occasion: ForkKind, count: usize) -> usize {
        if self.depth == self.path.len() {
            self.path.push(Fork { occasion, taken: 0, count: count as u32 });
        }
        self.depth += 1;
        self.path[self.depth - 1].taken as usize
    }

    #[cold]
    fn classify(&mut self, id: DiceId) -> Result<(), Overrun> {
        if std::mem::replace(&mut self.are_tried[id.0 as usize], true) {
            return Err(Overrun::Work);
        }
        let classes = match self.begin_a_roll[id.0 as usize] {
            _ if self.tells_faces => every_throw(self.rules.dice(id), &mut self.budget)?,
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

    /// The chance of each fork of luck on the path, as a weight and a total.
    pub fn weights(&self) -> impl Iterator<Item = (u128, u128)> {
        self.path.iter().filter_map(|fork| match fork.occasion {
            ForkKind::Throw(id) => {
                Some((self.classes_of(id).classes[fork.taken as usize].weight, self.classes_of(id).total))
            }
            ForkKind::Answer(_, percent) => Some((percent.into(), 100)),
            ForkKind::Draw(_, alike, all) => Some((alike.into(), all.into())),
            ForkKind::Choice(_) | ForkKind::Piece(_) => None,
        })
    }

    /// How many options were open at each choice on the path.
    pub fn open_options(&self) -> impl Iterator<Item = u32> {
        self.path
            .iter()
            .filter(|fork| matches!(fork.occasion, ForkKind::Choice(_) | ForkKind::Piece(_)))
            .map(|fork| fork.count)
    }

    /// Adds to the roll's tree the nodes that this path is the first to reach.
    #[inline]
    pub fn grow(&self, tree: &mut Vec<Node>, turns: u32) {
        let chance_of = |fork: &Fork| match fork.occasion {
            ForkKind::Throw(id) => self.classes_of(id).chances[fork.taken as usize],
            ForkKind::Answer(_, percent) => f64::from(percent) / 100.0,
            ForkKind::Draw(_, alike, all) => f64::from(alike) / f64::from(all),
            ForkKind::Choice(_) | ForkKind::Piece(_) => 1.0,
        };
        // An extra move may need no reply, and no tree is a bare leaf.
        tree.extend(self.path.is_empty().then_some(Node { kind: NodeKind::Luck(1), chance: 1.0 }));
        let (shared, fresh) = self.path.split_at(self.shared);
        let mut chance = shared.last().map_or(1.0, chance_of);
        for fork in fresh {
            let kind = match fork.occasion {
                ForkKind::Choice(_) | ForkKind::Piece(_) => NodeKind::Decision(fork.count),
                ForkKind::Throw(_) | ForkKind::Answer(..) | ForkKind::Draw(..) => NodeKind::Luck(fork.count),
            };
            tree.push(Node { kind, chance });
            chance = chance_of(fork);
        }
        tree.push(Node { kind: NodeKind::Leaf(turns), chance });
    }

    pub fn script(&self) -> Script {
        let mut script = Script::default();
        for fork in &self.path {
            match fork.occasion {
                ForkKind::Throw(id) => {
                    let faces = &self.classes_of(id).classes[fork.taken as usize].faces;
                    script.add_throw(&faces[..self.rules.dice(id).dice.len()]);
                }
                ForkKind::Answer(yes, _) => script.add_answer(yes),
                ForkKind::Choice(choice) | ForkKind::Piece(choice) => script.add_choice(choice),
                ForkKind::Draw(card, ..) => script.add_draw(card as usize),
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
        let taken = self.fork(ForkKind::Throw(id), self.classes_of(id).classes.len());
        let Classes { classes, chances, .. } = self.classes_of(id);
        match faces {
            [face] => *face = classes[taken].faces[0],
            _ => faces.copy_from_slice(&classes[taken].faces[..faces.len()]),
        }
        self.chance *= chances[taken];
        Some(())
    }

    /// Yes comes first.
    fn answer(&mut self, question: Query) -> Option<bool> {
        let is_sure = !self.gives_impossible_answers && matches!(question.percent, 0 | 100);
        let taken = self.fork(ForkKind::Answer(true, 0), if is_sure { 1 } else { 2 });
        let yes = if is_sure { question.percent == 100 } else { taken == 0 };
        let percent = if yes { question.percent } else { 100 - question.percent };
        self.path[self.depth - 1].occasion = ForkKind::Answer(yes, percent);
        self.chance *= f64::from(percent) / 100.0;
        Some(yes)
    }

    #[inline]
    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        if let Some(cells) = offer.pieces().filter(|_| self.depth == self.path.len()) {
            cells.clone_into(&mut self.open_pieces);
        }
        let taken = self.fork(ForkKind::Choice(0), offer.count());
        let occasion = if offer.pieces().is_some() { ForkKind::Piece } else { ForkKind::Choice };
        self.path[self.depth - 1].occasion = occasion(offer.choice(taken));
        Some(taken)
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let (kinds, all) = pile.kinds_left().fold((0, 0), |(kinds, all), (_, left)| (kinds + 1, all + left));
        let (card, alike) = pile.kinds_left().nth(self.fork(ForkKind::Choice(0), kinds))?;
        self.path[self.depth - 1].occasion = ForkKind::Draw(card as u32, alike, all);
        self.chance *= f64::from(alike) / f64::from(all);
        Some(card)
    }

    #[inline]
    fn known_pieces(&self) -> Option<&[i64]> {
        matches!(self.path.get(self.depth)?.occasion, ForkKind::Piece(_)).then_some(&self.open_pieces)
    }
}
