//! One game leads a roll and its replies are written down; the other follows, with those replies as its script.
//!
//! The explorer gives one throw for all that have its value, and one card for all of its kind. That is enough only
//! while the follower cannot tell them apart either. Where it might, it asks for a [`Finer`] search.

use crate::engine::{Offer, Pile, Query, Responder, Seat};
use crate::ir::{Deck, DeckId, Dice, DiceId, Die, Rules};
use crate::script::Script;

/// So many in so many.
type Odds = (u32, u32);

#[derive(Clone, Copy)]
enum Source {
    /// With its place among the dice.
    Die(DiceId, usize),
    Deck(DeckId, Odds),
}

#[derive(Default)]
pub(super) struct Replies {
    faces: Vec<(u32, Source)>,
    /// With the chance of a yes.
    answers: Vec<(bool, u8)>,
    /// With how many options were open.
    choices: Vec<(i64, usize)>,
}

/// How many faces, answers and choices.
pub(super) type Counts = [usize; 3];

impl Replies {
    pub fn counts(&self) -> Counts {
        [self.faces.len(), self.answers.len(), self.choices.len()]
    }

    pub fn truncate(&mut self, [faces, answers, choices]: Counts) {
        self.faces.truncate(faces);
        self.answers.truncate(answers);
        self.choices.truncate(choices);
    }

    /// The script so far, with these at its end.
    pub fn after(&self, mut script: Script) -> Script {
        for throw in self.faces.chunk_by(|_, (_, source)| matches!(source, Source::Die(_, 1..))) {
            script.add_throw(&throw.iter().map(|&(face, _)| face).collect::<Vec<_>>());
        }
        self.answers.iter().for_each(|&(yes, _)| script.add_answer(yes));
        self.choices.iter().for_each(|&(choice, _)| script.add_choice(choice));
        script
    }
}

pub(super) struct Leader<'a> {
    pub luck: &'a mut dyn Responder,
    pub replies: &'a mut Replies,
}

impl Responder for Leader<'_> {
    fn throw(&mut self, seat: Seat, id: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        self.luck.throw(seat, id, dice, faces)?;
        self.replies.faces.extend(faces.iter().enumerate().map(|(place, &face)| (face, Source::Die(id, place))));
        Some(())
    }

    /// It goes either way, whatever its chance.
    fn answer(&mut self, question: Query) -> Option<bool> {
        let yes = self.luck.answer(Query { percent: 50, ..question });
        yes.inspect(|&yes| self.replies.answers.push((yes, question.percent)))
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        self.luck.choose(offer).inspect(|&index| self.replies.choices.push((offer.choice(index), offer.count())))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let card = self.luck.draw(pile)?;
        self.replies.faces.push((card as u32 + 1, Source::Deck(pile.id, odds_of_card(pile, card))));
        Some(card)
    }
}

fn odds_of_card(pile: &Pile, card: usize) -> Odds {
    pile.kinds_left().fold((0, 0), |(own, all), (one, left)| (if one == card { left } else { own }, all + left))
}

fn odds_of_face(die: &Die, face: u32) -> Odds {
    match die {
        Die::Listed(faces) => (faces.iter().filter(|&&shown| shown == face).count() as u32, die.sides()),
        Die::UpTo(_) | Die::Spinner(..) => (die.has(face.into()).into(), die.sides()),
    }
}

/// What must be told apart before the search begins again.
#[derive(Clone, Copy)]
pub(super) enum Finer {
    Faces,
    /// Of the leader, and of the follower.
    Cards([Option<DeckId>; 2]),
}

/// Why the follower did not get a reply.
#[derive(Clone, Copy)]
pub(super) enum Refusal {
    Lacks(&'static str),
    Face(u32),
    Card(u32),
    Choice(i64),
    Needs(Finer),
}

/// A reply that both games take, though they do not offer it alike. The leader's figure comes first.
#[derive(Clone, Copy)]
pub(super) enum Uneven {
    Face(u32, [Odds; 2]),
    Card(u32, [Odds; 2]),
    Yes([u8; 2]),
    Options([usize; 2]),
}

pub(super) struct Follower<'a> {
    pub leader: &'a Rules,
    pub replies: &'a Replies,
    /// Whether the leader is given every throw of several dice.
    pub tells_faces: bool,
    /// By deck, for the leader and then the follower: the deck of the other game that is always drawn with it.
    pub twins: [&'a mut [Option<DeckId>]; 2],
    pub heard: Heard,
}

/// What came of following.
#[derive(Default)]
pub(super) struct Heard {
    pub used: Counts,
    pub refusal: Option<Refusal>,
    pub uneven: Option<Uneven>,
    /// Twins that were drawn, and whose cards are not put back.
    pub drawn: Option<Finer>,
    pub work: u64,
}

/// Whether each card is a kind of its own, so that a state knows just which are left.
fn tells_cards(deck: &Deck) -> bool {
    deck.kinds.len() == deck.cards.len()
}

impl Follower<'_> {
    fn refuse<T>(&mut self, refusal: Refusal) -> Option<T> {
        self.heard.refusal = Some(refusal);
        None
    }

    fn next<T: Copy>(&mut self, list: usize, replies: &[T], lacking: &'static str) -> Option<T> {
        let Some(&reply) = replies.get(self.heard.used[list]) else { return self.refuse(Refusal::Lacks(lacking)) };
        self.heard.used[list] += 1;
        Some(reply)
    }

    fn note(&mut self, is_uneven: bool, uneven: Uneven) {
        self.heard.uneven = self.heard.uneven.or(is_uneven.then_some(uneven));
    }

    /// Takes a face that stands only for itself, and has these odds here.
    fn weigh(&mut self, uneven: fn(u32, [Odds; 2]) -> Uneven, (face, source): (u32, Source), own: Odds) -> Option<()> {
        let theirs = match source {
            Source::Die(id, place) if self.tells_faces || self.leader.dice(id).dice.len() == 1 => {
                odds_of_face(&self.leader.dice(id).dice[place], face)
            }
            Source::Die(..) => return self.refuse(Refusal::Needs(Finer::Faces)),
            Source::Deck(id, odds) if tells_cards(self.leader.deck(id)) => odds,
            Source::Deck(id, _) => return self.refuse(Refusal::Needs(Finer::Cards([Some(id), None]))),
        };
        self.heard.work += u64::from(own.1 + theirs.1) / 16;
        let is_uneven = u64::from(own.0) * u64::from(theirs.1) != u64::from(theirs.0) * u64::from(own.1);
        self.note(is_uneven, uneven(face, [theirs, own]));
        Some(())
    }

    /// Twins have the same cards in the same kinds, and neither is drawn without the other. So the same are left in both.
    fn are_twins(&mut self, theirs: DeckId, own: &Pile) -> bool {
        let [of_theirs, of_own] = &mut self.twins;
        let (of_theirs, of_own) = (&mut of_theirs[theirs.0 as usize], &mut of_own[own.id.0 as usize]);
        let shape =
            |deck: &Deck| (deck.put_back, Vec::from_iter(deck.cards.iter().map(|card| (card.kind, card.copies))));
        if of_theirs.is_none() && of_own.is_none() && shape(self.leader.deck(theirs)) == shape(own.deck) {
            (*of_theirs, *of_own) = (Some(own.id), Some(theirs));
        }
        *of_theirs == Some(own.id)
    }
}

impl Responder for Follower<'_> {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        let is_same = matches!(self.replies.faces.get(self.heard.used[0]), Some(&(_, Source::Die(id, 0)))
            if self.leader.dice(id).dice == dice.dice && self.leader.dice(id).combine == dice.combine);
        for (shown, die) in faces.iter_mut().zip(&dice.dice) {
            let given = self.next(0, &self.replies.faces, "throw")?;
            self.heard.work += if let Die::Listed(faces) = die { faces.len() as u64 / 64 } else { 0 };
            if !is_same {
                self.weigh(Uneven::Face, given, odds_of_face(die, given.0))?;
                if !die.has(given.0.into()) {
                    return self.refuse(Refusal::Face(given.0));
                }
            }
            *shown = given.0;
        }
        Some(())
    }

    fn answer(&mut self, question: Query) -> Option<bool> {
        let (yes, percent) = self.next(1, &self.replies.answers, "answer")?;
        self.note(percent != question.percent, Uneven::Yes([percent, question.percent]));
        Some(yes)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let (choice, open) = self.next(2, &self.replies.choices, "choice")?;
        self.note(open != offer.count(), Uneven::Options([open, offer.count()]));
        offer.index_of(choice).or_else(|| self.refuse(Refusal::Choice(choice)))
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let given @ (place, source) = self.next(0, &self.replies.faces, "card")?;
        let card = (place as usize).wrapping_sub(1);
        if !tells_cards(pile.deck) {
            let theirs = if let Source::Deck(id, _) = source { Some(id) } else { None };
            let finer = Finer::Cards([theirs, Some(pile.id)]);
            if !theirs.is_some_and(|theirs| self.are_twins(theirs, pile)) {
                return self.refuse(Refusal::Needs(finer));
            }
            self.heard.drawn = self.heard.drawn.or((!pile.deck.put_back).then_some(finer));
            return Some(card);
        }
        let odds = odds_of_card(pile, card);
        self.weigh(Uneven::Card, given, odds)?;
        if odds.0 == 0 { self.refuse(Refusal::Card(place)) } else { Some(card) }
    }
}
