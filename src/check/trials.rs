//! Random games, for what could not be proved. They can find a fault, and never show that there is none.
//!
//! They are steered: when a rule runs with a value of a counter that it has not run with, the game is remembered, and
//! later games go on from there. An answer is as likely yes as no, and each kind of card is as likely as another.

use std::sync::Arc;

use hashbrown::HashSet;

use super::passes::Pick;
use super::survey::{Coverage, Route, Survey, survey};
use crate::engine::{Ending, Engine, Fact, Halt, Offer, Pile, Query, Responder, Seat, Silence, Sink};
use crate::explore::Budget;
use crate::ir::{CounterId, Dice, DiceId, Feature, Rules, Site};
use crate::play::Generator;
use crate::script::Script;

/// What a roll costs besides its actions.
pub(crate) const ROLL_WORK: u64 = 12;
/// A counter with more values is told apart in this many steps.
const COUNTER_STEPS: u128 = 32;
/// For exploring from where a game seems to be stuck; and for the rolls from one state.
const STUCK_WORK: u64 = 300_000;
const OFFER_WORK: u64 = 5_000;

struct Luck {
    generator: Generator,
    /// Kept only when a game is played again for its witness.
    script: Option<Script>,
}

impl Responder for Luck {
    fn throw(&mut self, _: Seat, _: DiceId, dice: &Dice, faces: &mut [u32]) -> Option<()> {
        self.generator.throw(dice, faces);
        self.script.iter_mut().for_each(|script| script.add_throw(faces));
        Some(())
    }

    fn answer(&mut self, _: Query) -> Option<bool> {
        let yes = self.generator.below(2) == 0;
        self.script.iter_mut().for_each(|script| script.add_answer(yes));
        Some(yes)
    }

    fn choose(&mut self, offer: &Offer) -> Option<usize> {
        let index = self.generator.choose(offer.count());
        self.script.iter_mut().for_each(|script| script.add_choice(offer.choice(index)));
        Some(index)
    }

    fn draw(&mut self, pile: &Pile) -> Option<usize> {
        let (card, _) = pile.kinds_left().nth(self.generator.below(pile.kinds_left().count() as u64) as usize)?;
        self.script.iter_mut().for_each(|script| script.add_draw(card));
        Some(card)
    }
}

/// The rules that run in a roll.
struct RulesRun<'r> {
    rules: &'r Rules,
    sites: Vec<Site>,
    pick: Pick,
}

impl Sink for RulesRun<'_> {
    fn tell(&mut self, fact: Fact) {
        self.pick.tell(fact);
        self.sites.extend(match fact {
            Fact::HandlerRan(site) | Fact::Entered(site) => Some(site),
            Fact::Drew { deck, card, .. } => Some(self.rules.deck(deck).cards[card].site),
            Fact::Fired(cell) => match self.rules.feature(cell) {
                Feature::Plain => None,
                Feature::Jump(id) => Some(self.rules.jumps[id as usize].site),
                Feature::Body(id) => Some(self.rules.bodies[id as usize].site),
            },
            _ => None,
        });
    }
}

/// A point in a game: so many rolls with a seed, from an earlier point.
#[derive(Clone, Copy, Default)]
struct Point {
    /// An index into `Trials::remembered`, where the start comes first.
    after: usize,
    seed: u64,
    rolls: usize,
}

struct Trials<'a, 'b> {
    rules: &'a Arc<Rules>,
    engine: Engine,
    budget: Budget<'b>,
    remembered: Vec<(Point, Vec<i64>)>,
    /// Each rule that has run, with each counter and its step at the time.
    seen: HashSet<(Site, Option<(CounterId, u8)>)>,
    seeks_passes: bool,
    found: Survey,
}

/// The rolls after which a random game is given up.
pub(crate) fn longest_trial(rules: &Rules, players: usize) -> usize {
    200 + 4 * rules.features.len() * rules.settings.pieces * players
}

/// What the games found, and how many there were.
pub(super) fn try_games(rules: &Arc<Rules>, players: usize, seeks_passes: bool, budget: Budget) -> (Survey, u64) {
    let engine = Engine::new(rules, players);
    let remembered = vec![(Point::default(), engine.state().slots().to_vec())];
    let mut trials =
        Trials { rules, engine, budget, remembered, seen: HashSet::new(), seeks_passes, found: Survey::default() };
    let (mut starts, mut games) = (Generator::new(0), 0);
    while trials.budget.work > 0
        && trials.found.faults.is_empty()
        && budget.monitor.keep_going("trying games", games, None)
    {
        // The latest are the hardest to get to.
        let known = trials.remembered.len() as u64;
        let after = if games % 3 == 0 { 0 } else { known - 1 - starts.below(known).min(starts.below(known)) };
        games += 1;
        trials.play(Point { after: after as usize, seed: games, rolls: 0 });
    }
    (trials.found, games)
}

impl Trials<'_, '_> {
    fn play(&mut self, mut point: Point) {
        let rules = self.rules;
        let longest = longest_trial(rules, self.engine.state().players());
        let mut luck = Luck { generator: Generator::new(point.seed), script: None };
        let mut run = RulesRun { rules, sites: vec![], pick: Pick::default() };
        self.engine.state_mut().slots_mut().copy_from_slice(&self.remembered[point.after].1);
        while point.rolls < longest {
            let (before, mover) = (point, self.engine.state().mover());
            let rolled = self.engine.roll(&mut luck, &mut run);
            point.rolls += 1;
            let rolled = match rolled {
                Ok(rolled) => rolled,
                Err(Halt::Fault(fault)) => return self.found.faults.push((*fault, self.route_to(point))),
                Err(Halt::Lacking) => unreachable!("luck never runs out"),
            };
            self.found.reaches_goal |= !rolled.winners.is_empty();
            let is_paid_for = self.budget.spend(ROLL_WORK + self.engine.work()).is_ok();
            if rolled.ending == Some(Ending::Draw)
                && !self.engine.referee().is_closed(self.engine.state())
                && self.found.draw.is_none()
            {
                self.found.draw = Some(self.route_to(point));
            }
            if rolled.ending.is_some() || !is_paid_for {
                return;
            }
            if self.seeks_passes && run.pick.piece.is_some() && !run.pick.has_changed {
                let mut engine = self.engine.clone();
                engine.state_mut().undo();
                let found = self.explore(engine, OFFER_WORK);
                self.note(found, before);
                self.seeks_passes = self.found.free_pass.is_none();
            }
            if self.is_new(mover, &mut run.sites) {
                let _ = self.budget.spend(4 * self.engine.state().slots().len() as u64);
                self.remembered.push((point, self.engine.state().slots().to_vec()));
            }
        }
        if self.found.dead_end.is_none() {
            self.look_for_a_dead_end(point);
        }
    }

    /// The game has gone on for too long at this point. If it is stuck, the witness stops about where it got so.
    fn look_for_a_dead_end(&mut self, mut point: Point) {
        let (mut found, mut too_few) = (self.explore(self.engine.clone(), STUCK_WORK), 0);
        while found.dead_end.is_some() && too_few < point.rolls {
            let earlier = Point { rolls: too_few.midpoint(point.rolls), ..point };
            let end = self.route_to(earlier).end;
            self.engine.state_mut().copy_from(&end);
            match self.explore(self.engine.clone(), STUCK_WORK) {
                sooner if sooner.dead_end.is_some() => (found, point) = (sooner, earlier),
                _ => too_few = earlier.rolls + 1,
            }
        }
        self.note(found, point);
    }

    fn is_new(&mut self, mover: Seat, sites: &mut Vec<Site>) -> bool {
        let (traits, state, known) = (&self.rules.traits, self.engine.state(), self.seen.len());
        let counters =
            (0..).map(CounterId).zip(&traits.ranges.counters).filter(|(id, _)| traits.decisive_counters[id.0 as usize]);
        let steps = counters.map(|(id, range)| {
            let (value, span) =
                (state.counter(mover, id).abs_diff(*range.start()), range.end().abs_diff(*range.start()));
            Some((id, (u128::from(value) * COUNTER_STEPS / u128::from(span.max(1))) as u8))
        });
        let _ = self.budget.spend((2 * sites.len() * (1 + traits.decisive_counters.len())) as u64);
        for site in sites.drain(..) {
            self.seen.extend(steps.clone().chain([None]).map(|step| (site, step)));
        }
        self.seen.len() > known
    }

    /// Only a walk can show that there is no way out, or that a piece is sure not to move.
    fn explore(&mut self, engine: Engine, work: u64) -> Survey {
        let mut budget = Budget { work, ..self.budget };
        let mut coverage = Coverage::new(self.rules);
        let found = survey(engine, true, &mut budget, &mut coverage);
        let _ = self.budget.spend(work - budget.work + self.rules.features.len() as u64 / 8);
        found
    }

    /// For a walk from this point.
    fn note(&mut self, found: Survey, point: Point) {
        let is_news = !found.faults.is_empty()
            || found.dead_end.is_some() && self.found.dead_end.is_none()
            || found.free_pass.is_some() && self.found.free_pass.is_none();
        if is_news {
            let found = found.after(&self.route_to(point).rolls);
            self.found.add(found);
        }
    }

    fn route_to(&self, point: Point) -> Route {
        let earlier = |point: &Point| (point.after > 0).then(|| self.remembered[point.after].0);
        let legs: Vec<Point> = std::iter::successors(Some(point), earlier).collect();
        let (mut engine, mut rolls) = (Engine::new(self.rules, self.engine.state().players()), vec![]);
        for leg in legs.iter().rev() {
            let mut luck = Luck { generator: Generator::new(leg.seed), script: None };
            for _ in 0..leg.rolls {
                luck.script = Some(Script::default());
                let _ = engine.roll(&mut luck, &mut Silence);
                rolls.extend(luck.script.take());
            }
        }
        Route { rolls, end: engine.state().clone() }
    }
}
