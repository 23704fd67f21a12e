//! Two games at one table, which play the same roll and are then set side by side.
//!
//! Here a roll includes its extra moves, since a script plays those too before it asks for another throw.

use std::sync::Arc;

use super::replies::{Finer, Follower, Heard, Leader, Refusal, Replies, Uneven};
use crate::check::ROLL_WORK;
use crate::diagnostic::{count, join, quoted};
use crate::engine::{Engine, Fact, Halt, Responder, Rolled, Seat, Sink};
use crate::explore::{Budget, Overrun};
use crate::ir::{CounterId, DeckId, Rules, name_key};
use crate::script::Script;

/// Why a search ended with no answer.
pub(super) enum Stop {
    Overrun(Overrun),
    /// With the game that led.
    TooCoarse(usize, Finer),
}

impl From<Overrun> for Stop {
    fn from(overrun: Overrun) -> Stop {
        Stop::Overrun(overrun)
    }
}

/// How plainly a script shows a difference, from the plainest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Plain,
    /// One game waits in an extra move, and may look just like the other.
    Waiting,
    /// The two stand the same, but a die had other odds.
    Loaded,
    /// The same of a card or an answer; or the script goes on in neither.
    Hidden,
}

#[derive(Clone)]
pub(super) struct Difference {
    pub evidence: Evidence,
    /// What is so in each game.
    pub then: [String; 2],
    /// The game for which the script is whole.
    pub owner: usize,
    pub rolls: usize,
    /// One for each roll; or, from a random game, one for all but the last.
    pub scripts: Vec<Script>,
}

/// What came of a roll.
pub(super) struct Step {
    /// They stand the same, and there is another roll to play.
    pub goes_on: bool,
    /// The follower may take replies that the leader does not.
    pub is_uneven: bool,
    pub difference: Option<Box<Difference>>,
}

/// What one game did in a roll that its state does not show.
#[derive(Default)]
struct Played {
    ranks: Vec<(Seat, usize)>,
    turns: u32,
    is_over: bool,
    has_thrown: bool,
    has_cancelled: bool,
    halt: Option<Halt>,
    work: u64,
}

impl Sink for Played {
    fn tell(&mut self, fact: Fact) {
        if let Fact::Finished(seat, rank) = fact {
            self.ranks.push((seat, rank));
        }
        self.has_cancelled |= matches!(fact, Fact::MoveCancelled);
    }
}

impl Played {
    fn play(&mut self, engine: &mut Engine, responder: &mut dyn Responder) {
        while self.halt.is_none() && !self.is_over && !(self.has_thrown && engine.state().throws_next()) {
            match engine.roll(responder, self) {
                Ok(Rolled { turns, ending, .. }) => {
                    (self.turns, self.is_over, self.has_thrown) = (self.turns + turns, ending.is_some(), true)
                }
                Err(halt) => self.halt = Some(halt),
            }
            self.work += ROLL_WORK + engine.work();
        }
    }
}

pub(super) struct Pair<'b> {
    pub engines: [Engine; 2],
    pub budget: Budget<'b>,
    /// Whether every throw of several dice is played, or one for each value.
    pub tells_faces: bool,
    /// A lone player stands for one of several, so it matters when a turn ends and how many are missed.
    pub counts_turns: bool,
    /// Those of the same name.
    pub counters: Vec<[CounterId; 2]>,
    /// Of the latest roll.
    pub replies: Replies,
    /// Once a difference in odds is known, no other is put into words.
    has_hidden: bool,
    twins: [Vec<Option<DeckId>>; 2],
}

impl<'b> Pair<'b> {
    pub fn new(engines: [Engine; 2], tells_faces: bool, budget: Budget<'b>) -> Pair<'b> {
        let [old, new] = engines.each_ref().map(|engine| {
            Vec::from_iter(
                (0..).map(CounterId).zip(engine.rules().counters.iter().map(|counter| name_key(&counter.name))),
            )
        });
        let namesake = |(id, name): &(CounterId, String)| Some([*id, new.iter().find(|new| new.1 == *name)?.0]);
        Pair {
            counters: old.iter().filter_map(namesake).collect(),
            twins: engines.each_ref().map(|engine| vec![None; engine.rules().decks.len()]),
            engines,
            budget,
            tells_faces,
            counts_turns: false,
            replies: Replies::default(),
            has_hidden: false,
        }
    }

    pub fn rules(&self, side: usize) -> &Arc<Rules> {
        self.engines[side].rules()
    }

    /// The game `lead` plays a roll with replies from `luck`, and the other with those that it took.
    pub fn step(&mut self, lead: usize, luck: &mut dyn Responder) -> Result<Step, Stop> {
        let ([leader, follower], mut played) = (led_by(lead, self.engines.each_mut()), <[Played; 2]>::default());
        self.replies.truncate([0; 3]);
        played[lead].play(leader, &mut Leader { luck, replies: &mut self.replies });
        if played[lead].halt == Some(Halt::Lacking) {
            return Err(Overrun::Work.into());
        }
        let (twins, tells_faces) = (led_by(lead, self.twins.each_mut().map(|twins| &mut twins[..])), self.tells_faces);
        let mut script =
            Follower { leader: leader.rules(), replies: &self.replies, tells_faces, twins, heard: Heard::default() };
        played[1 - lead].play(follower, &mut script);
        let heard = script.heard;
        let slots = leader.state().slots().len() + follower.state().slots().len();
        self.budget.spend(played[0].work + played[1].work + heard.work + slots as u64 / 4)?;
        // `cancel move` puts cards back, and perhaps not the same in both.
        let undone = heard.drawn.filter(|_| played.iter().any(|game| game.has_cancelled));
        if let Some(finer) = if let Some(Refusal::Needs(finer)) = heard.refusal { Some(finer) } else { undone } {
            return Err(Stop::TooCoarse(lead, finer));
        }
        let is_in_step = played.iter().all(|game| game.halt.is_none()) && heard.used == self.replies.counts();
        if is_in_step && heard.uneven.is_none() && self.unlike(&played).is_none() {
            return Ok(Step { goes_on: !played[0].is_over, is_uneven: false, difference: None });
        }
        Ok(self.judge(lead, &played, &heard))
    }

    /// For a roll that did not go just the same way in both.
    #[cold]
    fn judge(&mut self, lead: usize, played: &[Played; 2], &Heard { used, refusal, uneven, .. }: &Heard) -> Step {
        use Evidence::*;
        let (given, fault) = (self.replies.counts(), || String::from("the roll meets a fault"));
        let only_in = |owner, why, evidence| (evidence, owner, led_by(owner, ["the last roll is played".into(), why]));
        let is_played = led_by(lead, played.each_ref().map(|game| game.halt.is_none()));
        let found = match (is_played, refusal) {
            ([true, true], _) => match (self.unlike(played), (0..3).find(|&list| used[list] < given[list])) {
                // A face that is left over would begin another roll.
                (Some(then), None | Some(1..)) => Some((Plain, lead, then)),
                (_, left_over) => left_over.map(|list| {
                    only_in(1 - lead, in_words(Refusal::Lacks(["throw", "answer", "choice"][list])), Plain)
                }),
            },
            ([true, false], Some(lack @ Refusal::Lacks(_))) if played[1 - lead].has_thrown => {
                Some(only_in(lead, in_words(lack), Waiting))
            }
            ([true, false], _) => Some(only_in(lead, refusal.map_or_else(fault, in_words), Plain)),
            ([false, true], _) => Some(only_in(1 - lead, fault(), Plain)),
            ([false, false], _) => refusal.map(|why| (Hidden, lead, led_by(lead, [fault(), in_words(why)]))),
        };
        let goes_on = found.is_none() && is_played[0] && !played[0].is_over;
        let is_uneven = found.is_some() || uneven.is_some();
        let found = found.or_else(|| {
            let uneven = uneven.filter(|_| !std::mem::replace(&mut self.has_hidden, true))?;
            let evidence = if let Uneven::Face(..) = uneven { Loaded } else { Hidden };
            Some((evidence, lead, led_by(lead, odds_in_words(uneven))))
        });
        let difference = found.map(|(evidence, owner, then)| {
            self.replies.truncate(if owner == lead { given } else { used });
            let scripts = vec![self.replies.after(Script::default())];
            Box::new(Difference { evidence, then, owner, rolls: 1, scripts })
        });
        Step { goes_on, is_uneven, difference }
    }

    /// Before any roll.
    pub fn unlike_at_the_start(&self) -> Option<Difference> {
        let then = self.unlike(&Default::default())?;
        Some(Difference { evidence: Evidence::Plain, then, owner: 0, rolls: 0, scripts: vec![] })
    }

    /// The first thing in which the two stand differently.
    #[inline]
    fn unlike(&self, played: &[Played; 2]) -> Option<[String; 2]> {
        let states = self.engines.each_ref().map(Engine::state);
        for seat in states[0].seats() {
            let (number, cells) = (seat.number(), states.map(|state| state.cells(seat)));
            if !cells[0].iter().eq(cells[1]) {
                return Some(cells.map(|cells| format!("seat {number} is on {}", join(cells, "and"))));
            }
            let ranks = played.each_ref().map(|game| game.ranks.iter().find(|(own, _)| *own == seat));
            if ranks[0] != ranks[1] {
                let rank =
                    |rank: Option<&(Seat, usize)>| rank.map_or("no rank".into(), |(_, rank)| format!("rank {rank}"));
                return Some(ranks.map(|own| format!("seat {number} has {}", rank(own))));
            }
            for ids in &self.counters {
                let values = [0, 1].map(|side| states[side].counter(seat, ids[side]));
                if values[0] != values[1] {
                    let name = quoted(&self.rules(0).counters[ids[0].0 as usize].name);
                    return Some(values.map(|value| format!("{name} is {value} for seat {number}")));
                }
            }
        }
        let next = [0, 1].map(|side| (!played[side].is_over).then(|| states[side].mover().number()));
        if next[0] != next[1] {
            return Some(
                next.map(|next| next.map_or("the game is over".into(), |seat| format!("seat {seat} rolls next"))),
            );
        }
        let turns = played.each_ref().map(|game| game.turns);
        (self.counts_turns && turns[0] != turns[1]).then(|| turns.map(|turns| format!("{} end", count(turns, "turn"))))
    }
}

/// The base's and the variant's become the leader's and the follower's, and the other way round.
pub(super) fn led_by<T>(lead: usize, [first, second]: [T; 2]) -> [T; 2] {
    if lead == 0 { [first, second] } else { [second, first] }
}

fn in_words(refusal: Refusal) -> String {
    match refusal {
        Refusal::Lacks(what) => format!("the roll needs one more {what}"),
        Refusal::Face(face) => format!("the die has no {face}"),
        Refusal::Card(place) => format!("the deck has no card {place} left"),
        Refusal::Choice(choice) => format!("{choice} cannot be chosen"),
        Refusal::Needs(_) => unreachable!("a search that is too coarse tells nothing"),
    }
}

fn odds_in_words(uneven: Uneven) -> [String; 2] {
    match uneven {
        Uneven::Face(face, odds) => odds.map(|(own, all)| format!("the face {face} had a chance of {own} in {all}")),
        Uneven::Card(place, odds) => odds.map(|(own, all)| format!("card {place} had a chance of {own} in {all}")),
        Uneven::Yes(percents) => percents.map(|percent| format!("a yes had a chance of {percent}%")),
        Uneven::Options(open) => open.map(|open| format!("{open} options were open")),
    }
}
