//! The values that each number in the rules can have, worked out without playing.
//!
//! A `Tracer` follows actions with sets of values in place of numbers, and takes every branch that the sets allow. So
//! it covers all that a roll can do, and some things that none can: what it does not find cannot happen.

mod actions;
mod expressions;
mod values;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use actions::Known;
pub(crate) use values::Values;

use super::{Cell, CounterId, Feature, Handler, Landing, MAX_DICE, MAX_MISSED_TURNS, Rules, Site, Value};

/// A number that a condition can tell something about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Variable {
    Counter(CounterId),
    Value(Value),
    /// By its place among the locals of all the bodies that are running.
    Local(usize),
    /// Where the mover is, if that cell has yet to fire.
    Landed,
}

const POSITION: Variable = Variable::Value(Value::Position);
const ROLL: Variable = Variable::Value(Value::Roll);
const STEPS: Variable = Variable::Value(Value::Steps);

/// A condition that reads a counter or a roll.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tested {
    pub can_hold: bool,
    /// The first that it reads, and the values that this has there.
    pub reads: Option<(Variable, Values)>,
}

/// What holds in every game of some rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ranges {
    /// By id.
    pub counters: Vec<RangeInclusive<i64>>,
    pub longest_skip: i64,
    pub longest_hold: i64,
    /// The lengths that an extra move can have.
    pub extra_moves: Values,
    pub conditions: BTreeMap<Site, Tested>,
    /// The calculations and ranges of numbers that may meet a fault; `None` if any may.
    faulty: Option<BTreeSet<Site>>,
}

impl Ranges {
    /// At any table, since a game is also studied for a lone player whom its rules do not seat.
    pub(super) fn of(rules: &Rules) -> Ranges {
        let unknown = || Ranges {
            counters: rules.counters.iter().map(|counter| counter.bounds.clone()).collect(),
            longest_skip: MAX_MISSED_TURNS,
            longest_hold: MAX_MISSED_TURNS,
            extra_moves: Values::between(-rules.board.last.number(), rules.board.last.number()),
            ..Ranges::default()
        };
        let most_work = 1_000_000 + 2 * rules.texts.iter().map(|text| text.text().len() as u64).sum::<u64>();
        Tracer::new(rules, 1..=*rules.settings.players.end(), most_work).map_or_else(unknown, |tracer| tracer.ranges)
    }

    pub(super) fn may_fault_at(&self, site: Site) -> bool {
        self.faulty.as_ref().is_none_or(|faulty| faulty.contains(&site))
    }

    pub fn rule_out_bad_arithmetic(&self) -> bool {
        self.faulty.as_ref().is_some_and(BTreeSet::is_empty)
    }
}

pub(crate) struct Tracer<'r> {
    rules: &'r Rules,
    players: RangeInclusive<usize>,
    pub ranges: Ranges,
    /// The values of the throw that begins a roll; those and the lengths of extra moves; and the values of each die, 0
    /// if there may be no such die.
    thrown: Values,
    pub roll: Values,
    faces: Vec<Values>,
    /// All that each counter has been given so far; then the same for `extra move`, and for `steps` while cells fire.
    reached: Vec<Values>,
    has_grown: bool,
    /// Whether whatever grows goes straight to its bound.
    is_hasty: bool,
    /// The subject may have left the game, and then no move happens.
    may_be_out: bool,
    /// By deck, the most that a draw costs the engine.
    draw_costs: Vec<u64>,

    /// Where the locals of the running body begin, and end.
    frame: (usize, usize),
    is_inside_with: bool,
    /// Conditions that read no counter and no roll go either way.
    ignores_switches: bool,
    has_seen_a_move: bool,

    /// Once it is 0, nothing that the tracer says is to be trusted.
    pub work_left: u64,
    /// At least the work that the engine would do for all that has been traced.
    pub cost: u64,
    cost_per_step: u64,
}

impl<'r> Tracer<'r> {
    /// Traces all the rules until no counter gains a value. `None` if that is too much work.
    pub fn new(rules: &'r Rules, players: RangeInclusive<usize>, most_work: u64) -> Option<Tracer<'r>> {
        /// Enough for a counter that climbs one by one to a small limit in a condition.
        const PATIENT_PASSES: u32 = 16;
        const PATIENT_WORK: u64 = 100_000;
        let mut tracer = Tracer::unsettled(rules, players, most_work);
        for pass in 1.. {
            tracer.is_hasty = pass > PATIENT_PASSES || most_work - tracer.work_left > PATIENT_WORK;
            (tracer.has_grown, tracer.cost) = (false, 0);
            tracer.ranges = Ranges { faulty: Some(BTreeSet::new()), ..Ranges::default() };
            tracer.ranges.extra_moves = tracer.reached[rules.counters.len()].without(0, 0);
            tracer.roll = tracer.thrown.or(&tracer.ranges.extra_moves);
            tracer.trace_all();
            if !tracer.has_grown || tracer.work_left == 0 {
                break;
            }
        }
        let ends = tracer.reached.iter().take(rules.counters.len()).filter_map(Values::ends);
        tracer.ranges.counters = ends.map(|(low, high)| low..=high).collect();
        (tracer.work_left > 0).then_some(tracer)
    }

    fn unsettled(rules: &'r Rules, players: RangeInclusive<usize>, work_left: u64) -> Tracer<'r> {
        let has_no_dice = rules.actions().any(|action| matches!(action, super::Action::ExtraMove(_))).then_some(0);
        let (mut roll, mut faces) = (Values::default(), vec![Values::from_iter(has_no_dice); MAX_DICE]);
        for dice in rules.roll_dice().map(|id| rules.dice(id)) {
            roll = roll.or(&dice.into());
            for (index, faces) in faces.iter_mut().enumerate() {
                *faces = faces.or(&dice.dice.get(index).map_or(Values::one(0), Values::from));
            }
        }
        let draw_cost = |deck: &super::Deck| {
            let texts = deck.cards.iter().flat_map(|card| card.phrases());
            texts.map(|text| 1 + text.numbers.len() as u64).sum()
        };
        let initial = rules.counters.iter().map(|counter| Values::one(counter.initial));
        Tracer {
            reached: initial.chain([Values::default(), Values::default()]).collect(),
            may_be_out: rules.actions().any(|action| matches!(action, super::Action::Eliminate(_))),
            draw_costs: rules.decks.iter().map(draw_cost).collect(),
            // To look at the table, the engine goes through its pieces.
            cost_per_step: 1 + (players.end() * rules.settings.pieces) as u64 / 8,
            ranges: Ranges::default(),
            rules,
            players,
            thrown: roll.clone(),
            roll,
            faces,
            work_left,
            has_grown: false,
            is_hasty: false,
            frame: (0, 0),
            is_inside_with: false,
            ignores_switches: false,
            has_seen_a_move: false,
            cost: 0,
        }
    }

    fn trace_all(&mut self) {
        let (rules, steps) = (self.rules, self.reached.len() - 1);
        let handlers = &rules.handlers;
        handlers.before_roll.iter().for_each(|handler| _ = self.body(&handler.body, vec![], Known::default()));
        let at_the_pick = self.after_handlers(&handlers.throw, &self.roll.clone(), self.roll.clone());
        let farthest = at_the_pick.ends().map_or(0, |(low, high)| low.unsigned_abs().max(high.unsigned_abs()));
        let passed = farthest.min(2 * u64::from(rules.board.last.0));
        for (list, times) in [(&rules.forbidden, 1), (&rules.impassable, passed), (&rules.compulsory, 1)] {
            let earlier = std::mem::take(&mut self.cost);
            list.iter().for_each(|rule| {
                _ = self.test(&rule.condition, rule.site, Known::default().with(STEPS, at_the_pick.clone()))
            });
            self.cost = self.cost.saturating_mul(times).saturating_add(earlier);
        }
        self.cost = self.cost.saturating_mul(rules.settings.pieces as u64);
        let after_the_move = self.steps_after(&self.roll.clone());
        // Nothing that reads it has been traced yet.
        self.reached[steps] = self.reached[steps].or(&after_the_move);

        let mut ends = vec![];
        self.has_seen_a_move = false;
        for handler in &handlers.land {
            let known = self.on_cells_of(handler, Known::default());
            ends.extend(self.body(&handler.body, vec![], known));
        }
        for cell in &rules.bodies {
            ends.extend(self.body(&cell.body, vec![], Known::default().with(POSITION, (&cell.cells).into())));
        }
        let others = handlers.snake.iter().chain(&handlers.ladder).chain(&handlers.collision);
        for body in others.map(|handler| &handler.body).chain([&rules.collision_rule]) {
            ends.extend(self.body(body, vec![], Known::default()));
        }
        for values in ends.iter().filter_map(|known| known.get(STEPS)) {
            self.reach(steps, values, i64::MIN..=i64::MAX);
        }
    }

    /// An earlier handler of the same event may have moved the piece off them.
    fn on_cells_of(&self, handler: &Handler, known: Known) -> Known {
        match &handler.cells {
            Some(cells) if !self.has_seen_a_move => known.with(POSITION, cells.into()),
            _ => known,
        }
    }

    /// What `steps` can be when the first cell fires, after a throw with one of these values.
    pub fn steps_after(&mut self, roll: &Values) -> Values {
        let rules = self.rules;
        let at_the_pick = self.after_handlers(&rules.handlers.throw, roll, roll.clone());
        let mut steps = at_the_pick.clone();
        self.has_seen_a_move = false;
        let decks: BTreeSet<u32> = rules.roll_dice().filter_map(|id| Some(rules.dice(id).deck.as_ref()?.0.0)).collect();
        for deck in decks {
            let known = Known::default().with(ROLL, roll.clone()).with(STEPS, at_the_pick.clone());
            let after = self.draw(super::DeckId(deck), known);
            steps = after.map_or(Values::default(), |after| self.value_of(STEPS, &after)).or(&steps);
        }
        let steps = self.after_handlers(&rules.handlers.roll, roll, steps);
        self.after_any_move(&steps)
    }

    /// What `steps` can be once those of these handlers have run that a throw with one of these values sets off.
    fn after_handlers(&mut self, handlers: &[Handler], roll: &Values, mut steps: Values) -> Values {
        let (rules, roll) = (self.rules, roll.and(&self.thrown));
        for handler in handlers {
            self.spend(1);
            let roll = match handler.pattern.map(|id| &rules.pattern(id).throws) {
                Some(throws) if !throws.doubles && throws.any.is_empty() && throws.exact.is_empty() => {
                    roll.and(&Values::new(throws.values.iter().copied()))
                }
                _ => roll.clone(),
            };
            if !roll.is_empty() {
                let known = self.on_cells_of(handler, Known::default().with(ROLL, roll).with(STEPS, steps.clone()));
                let after = self.body(&handler.body, vec![], known);
                steps = after.map_or(Values::default(), |after| self.value_of(STEPS, &after)).or(&steps);
            }
        }
        steps
    }

    /// `steps`, if a bounce may have turned it round.
    fn after_any_move(&self, steps: &Values) -> Values {
        match self.rules.board.landing(self.rules.board.last, 1) {
            Landing::Bounced(_) => steps.or(&turned_round(steps)),
            _ => steps.clone(),
        }
    }

    /// The cells that can fire next after this one, and what `steps` can be then.
    pub fn fire(&mut self, cell: Cell, roll: &Values, steps: &Values) -> (Values, Values) {
        let rules = self.rules;
        let here =
            |known: Known| known.with(POSITION, Values::one(cell.number())).with(Variable::Landed, Values::default());
        let mut known = Some(here(Known::default().with(ROLL, roll.clone()).with(STEPS, steps.clone())));
        for handler in rules.handlers.land_by_cell.candidates(cell).map(|index| &rules.handlers.land[index]) {
            self.spend(1);
            if handler.applies_at(cell) {
                known = known.and_then(|known| self.body(&handler.body, vec![], known));
            }
        }
        let mut ends = Vec::from_iter(known.clone());
        // The cell's own rule runs only if no handler has moved the piece.
        known = known.map(here);
        match rules.feature(cell) {
            Feature::Plain => {}
            Feature::Body(id) => {
                ends.extend(known.and_then(|known| self.body(&rules.bodies[id as usize].body, vec![], known)))
            }
            Feature::Jump(id) => {
                let jump = &rules.jumps[id as usize];
                for handler in rules.handlers.on(jump.kind) {
                    known = known.and_then(|known| self.body(&handler.body, vec![], known));
                }
                ends.extend(known.clone());
                ends.extend(known.map(|known| known.with(Variable::Landed, Values::one(jump.to.number()))));
            }
        }
        self.spend(1);
        ends.retain(|known| !self.value_of(Variable::Landed, known).is_empty());
        let all = |variable| ends.iter().fold(Values::default(), |all, known| all.or(&self.value_of(variable, known)));
        (all(Variable::Landed), all(STEPS))
    }

    /// Notes that an item of `reached` can have these values too.
    fn reach(&mut self, index: usize, values: &Values, bounds: RangeInclusive<i64>) {
        let all = self.reached[index].or(values);
        if all != self.reached[index] {
            self.reached[index] = if self.is_hasty { Values::between(*bounds.start(), *bounds.end()) } else { all };
            self.has_grown = true;
        }
    }

    fn spend(&mut self, steps: usize) {
        self.work_left = self.work_left.saturating_sub(steps as u64);
        self.cost = self.cost.saturating_add(steps as u64 * self.cost_per_step);
    }
}

/// `steps` after a bounce.
fn turned_round(steps: &Values) -> Values {
    steps.without(1, i64::MAX).or(&steps.without(i64::MIN, 0).negated())
}
