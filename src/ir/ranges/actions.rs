//! Traces actions: what is known after one, from what was known before it.

use super::{POSITION, STEPS, Tracer, Values, Variable, turned_round};
use crate::ir::{
    Action, Body, Cell, DeckId, Landing, MAX_MISSED_TURNS, Menu, MoveKind, Number, Partner, Target, Value, Who,
};

/// The variables of which more is known here than holds everywhere.
#[derive(Clone, Default)]
pub(super) struct Known(Vec<(Variable, Values)>);

/// `None` where no roll comes.
pub(super) type Reached = Option<Known>;

impl Known {
    pub fn get(&self, variable: Variable) -> Option<&Values> {
        self.0.iter().find(|(known, _)| *known == variable).map(|(_, values)| values)
    }

    pub fn with(self, variable: Variable, values: Values) -> Known {
        let mut known = self.forgetting(|other| other == variable);
        known.0.push((variable, values));
        known
    }

    fn forgetting(mut self, is_forgotten: impl Fn(Variable) -> bool) -> Known {
        self.0.retain(|&(variable, _)| !is_forgotten(variable));
        self
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }
}

impl Tracer<'_> {
    /// What is known where two ways meet.
    pub(super) fn either(&mut self, one: Reached, other: Reached) -> Reached {
        let (Some(one), Some(other)) = (&one, &other) else { return one.or(other) };
        self.spend(one.len() * other.len() / 8);
        // Later rules must hear of a change to `steps`, even if it was made on one of the ways only.
        let steps = [one, other].iter().any(|known| known.get(STEPS).is_some());
        let steps = steps.then(|| (STEPS, self.value_of(STEPS, one).or(&self.value_of(STEPS, other))));
        let rest = one.0.iter().filter(|(variable, _)| *variable != STEPS);
        let both = rest.filter_map(|(variable, values)| Some((*variable, values.or(other.get(*variable)?))));
        Some(Known(both.chain(steps).collect()))
    }

    pub(super) fn body(&mut self, body: &Body, arguments: Vec<Values>, mut known: Known) -> Reached {
        self.spend(1 + body.locals.len());
        let (callers, first) = (self.frame, self.frame.1);
        self.frame = (first, first + body.locals.len());
        known.0.extend((first..).map(Variable::Local).zip(arguments));
        let after = self.block(&body.actions, Some(known));
        self.frame = callers;
        Some(after?.forgetting(|variable| matches!(variable, Variable::Local(slot) if slot >= first)))
    }

    /// The actions that hold others are traced apart from the rest, so that recursion takes little stack.
    fn block(&mut self, actions: &[Action], known: Reached) -> Reached {
        actions.iter().try_fold(known?, |known, action| {
            self.spend(1 + known.len() / 8);
            match action {
                _ if self.work_left == 0 => None,
                Action::If(arms, otherwise, sites) => {
                    let (mut after, mut rest) = (None, Some(known));
                    for ((condition, actions), &site) in arms.iter().zip(sites) {
                        let Some(known) = rest.take() else { break };
                        let [holds, fails] = self.test(condition, site, known);
                        let arm = self.block(actions, holds);
                        (after, rest) = (self.either(after, arm), fails);
                    }
                    let otherwise = self.block(otherwise, rest);
                    self.either(after, otherwise)
                }
                Action::With(who, actions) => Some(self.with(who, actions, known)),
                Action::Call(effect, arguments) => {
                    let arguments = arguments.iter().map(|argument| self.number(argument, &known)).collect();
                    self.body(&self.rules.effect(*effect).body, arguments, known)
                }
                Action::Choose(menu) => self.choose(menu, known),
                &Action::Draw(deck) => self.draw(deck, known),
                simple => self.simple(simple, known),
            }
        })
    }

    #[inline(never)]
    fn simple(&mut self, action: &Action, known: Known) -> Reached {
        use Action::*;
        let mut turns =
            |turns: &Number| self.number(turns, &known).clamp(0, MAX_MISSED_TURNS).ends().map(|ends| ends.1);
        match action {
            &Move { kind, ref amount, quietly } => return Some(self.move_piece(kind, amount, quietly, known)),
            Swap(_) => {
                self.has_seen_a_move = true;
                return Some(known.forgetting(|variable| variable == POSITION));
            }
            Skip(number) => self.ranges.longest_skip = turns(number)?.max(self.ranges.longest_skip),
            HoldUntilRelieved(Some(number), _) => {
                self.ranges.longest_hold = turns(number)?.max(self.ranges.longest_hold).max(1)
            }
            Write(target, value) => return Some(self.write(*target, value, known)),
            ExtraMove(distance) => {
                let most = self.rules.board.last.number();
                let lengths = self.number(distance, &known).clamp(-most, most);
                self.reach(self.rules.counters.len(), &lengths, -most..=most);
            }
            Say(phrase) => self.spend(phrase.numbers.len()),
            CancelMove | CancelTurn => return None,
            HoldUntilRelieved(None, _) | HoldUntilRoll(_) | Eliminate(_) | Release => {}
            RollAgain | EndTurn | Stay | Throw(_) => {}
            If(..) | With(..) | Call(..) | Choose(_) | Draw(_) => unreachable!("`block` traces these itself"),
        }
        Some(known)
    }

    fn write(&mut self, target: Target, value: &Number, known: Known) -> Known {
        let values = self.number(value, &known);
        match target {
            Target::Steps => known.with(STEPS, values),
            Target::Local(slot) => known.with(Variable::Local(self.frame.0 + slot as usize), values),
            Target::Counter(id) => {
                let bounds = self.rules.counters[id.0 as usize].bounds.clone();
                let values = values.clamp(*bounds.start(), *bounds.end());
                self.reach(id.0 as usize, &values, bounds);
                known.with(Variable::Counter(id), values)
            }
        }
    }

    fn move_piece(&mut self, kind: MoveKind, amount: &Number, quietly: bool, mut known: Known) -> Known {
        /// So many moves are worked out one by one. More may end anywhere.
        const MOST_MOVES: u64 = 256;
        self.has_seen_a_move = true;
        let (board, from, amount) = (&self.rules.board, self.value_of(POSITION, &known), self.number(amount, &known));
        let steps = self.value_of(STEPS, &known);
        // The cells where it ends if it does move; whether it may not; and `steps` afterwards.
        let (ends, may_stay, steps_after) = match kind {
            MoveKind::Goto => {
                let to = amount.clamp(board.floor().number(), board.last.number());
                (
                    from.only().map_or(to.clone(), |from| to.without(from, from)),
                    !to.and(&from).is_empty(),
                    steps.clone(),
                )
            }
            _ if from.len().saturating_mul(amount.len()) > MOST_MOVES => {
                (self.any_cell(), true, self.after_any_move(&steps))
            }
            MoveKind::Forward | MoveKind::Back => {
                let distances = if kind == MoveKind::Back { amount.negated() } else { amount };
                let (mut straight, mut bounced, mut may_stay) = (vec![], vec![], false);
                for (from, distance) in from.iter().flat_map(|from| distances.iter().map(move |by| (from, by))) {
                    match board.landing(Cell(from as u32), distance) {
                        Landing::Bounced(to) => bounced.push(to.number()),
                        Landing::On(to) | Landing::Diverted(to) if to.number() != from => straight.push(to.number()),
                        _ => may_stay = true,
                    }
                }
                self.work_left = self.work_left.saturating_sub((straight.len() + bounced.len()) as u64 / 16);
                let must_turn = straight.is_empty() && !may_stay && !self.may_be_out && !self.is_inside_with;
                let steps_after = match bounced.is_empty() {
                    true => steps.clone(),
                    false if must_turn => turned_round(&steps),
                    false => self.after_any_move(&steps),
                };
                (straight.into_iter().chain(bounced).collect(), may_stay, steps_after)
            }
        };
        let or_as_before =
            |after: Values, before: &Values| if may_stay || self.may_be_out { after.or(before) } else { after };
        if let Some(before) = known.get(Variable::Landed) {
            let landed = or_as_before(if quietly { Values::default() } else { ends.clone() }, before);
            known = known.with(Variable::Landed, landed);
        }
        known = known.with(POSITION, or_as_before(ends, &from));
        if steps_after == steps { known } else { known.with(STEPS, steps_after) }
    }

    #[inline(never)]
    fn with(&mut self, who: &Who, actions: &[Action], mut known: Known) -> Known {
        // The body may run many times, and `leader` and `last` may be the mover.
        known = known.forgetting(|variable| matches!(variable, Variable::Counter(_)));
        if let Who::One(Partner::Rival(_)) = who {
            let steps = self.after_any_move(&self.value_of(STEPS, &known));
            known = known.forgetting(|variable| variable == POSITION).with(STEPS, steps);
        }
        let of_the_mover = [POSITION, Variable::Value(Value::Seat), Variable::Landed];
        let (cost_per_step, subjects) = (self.cost_per_step, self.players.end() * self.rules.settings.pieces);
        (self.is_inside_with, self.cost_per_step) = (true, cost_per_step * subjects as u64);
        self.block(actions, Some(known.clone().forgetting(|variable| of_the_mover.contains(&variable))));
        (self.is_inside_with, self.cost_per_step) = (false, cost_per_step);
        known
    }

    #[inline(never)]
    fn choose(&mut self, menu: &Menu, known: Known) -> Reached {
        self.spend(menu.question.numbers.len());
        let mut after = menu.options.iter().all(|option| option.condition.is_some()).then(|| known.clone());
        for option in &menu.options {
            self.spend(1 + option.text.numbers.len() + known.len());
            let [open, _] = match &option.condition {
                Some(condition) => self.test(condition, option.site, known.clone()),
                None => [Some(known.clone()), None],
            };
            let taken = self.block(&option.actions, open);
            after = self.either(after, taken);
        }
        after
    }

    #[inline(never)]
    pub(super) fn draw(&mut self, deck: DeckId, known: Known) -> Reached {
        self.pay_for_a_draw(deck);
        let mut after = None;
        for kind in self.rules.deck(deck).kinds.iter().filter(|kind| kind.copies > 0) {
            if self.work_left > 0 {
                let drawn = self.body(&kind.body, vec![], known.clone());
                after = self.either(after, drawn);
            }
        }
        after
    }

    pub(super) fn pay_for_a_draw(&mut self, deck: DeckId) {
        self.cost = self.cost.saturating_add(self.draw_costs[deck.0 as usize] * self.cost_per_step);
    }
}
