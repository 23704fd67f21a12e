//! Proves that a game can always end, from the rolls of one piece.
//!
//! Take any player who will throw again as the *runner*. Suppose that the runner has throws that lead home, wherever
//! the others stand; and that each of the others, a *bystander*, has throws that end their turn and leave the runner
//! alone. Then those throws end the game, from any state. Both are shown for every cell, hold and counter that a player
//! can have. The engine plays the rolls at an empty table, and tells what each looked at.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::reliance::{Progress, Reliance, Role};
use crate::engine::{Engine, Field, Rolled, Seat, State, Status};
use crate::explore::{Budget, Lookahead, RollResult};
use crate::ir::{Action, Cell, Rules, Trait};

/// `false` means only that it does not know.
pub(super) fn can_always_end(rules: &Arc<Rules>, players: usize, budget: &mut Budget) -> bool {
    let traits = &rules.traits;
    let roles: &[Role] = match traits.has(Trait::LimitsRounds) {
        true if !traits.has(Trait::RollsAgain) => return true,
        // The rounds run out if every turn can end.
        true => &[Role::Taker],
        false if players == 1 => &[Role::Runner],
        false => &[Role::Runner, Role::Bystander],
    };
    // With these, the piece that is followed may not be picked, or may be kept from its goal by one that is there.
    let are_bound = !rules.compulsory.is_empty() || traits.has(Trait::HasGoalRange);
    if traits.has(Trait::SeveralPieces) && (rules.goes_by_all_pieces() || are_bound) || traits.has(Trait::MovesExtra) {
        return false;
    }
    let seats = if traits.has(Trait::ReadsSeat) { players as u32 } else { 1 };
    (0..seats).all(|seat| {
        let mut search = Search::new(rules, players, Seat(seat));
        roles.iter().all(|&role| search.succeeds_everywhere(role, budget).unwrap_or(false))
    })
}

/// Some slots of a state. Each way to fill them has a number, whose last digit is the first slot.
#[derive(Default)]
struct Slots(Vec<(usize, RangeInclusive<i64>)>);

impl Slots {
    fn size(range: &RangeInclusive<i64>) -> u64 {
        range.end().abs_diff(*range.start()).saturating_add(1)
    }

    fn ways(&self) -> u64 {
        self.0.iter().fold(1, |ways, (_, range)| ways.saturating_mul(Slots::size(range)))
    }

    fn fill(&self, state: &mut State, mut number: u64) {
        for (slot, range) in &self.0 {
            state.slots_mut()[*slot] = range.start() + (number % Slots::size(range)) as i64;
            number /= Slots::size(range);
        }
    }

    /// A value that no game has can lead to one outside the slot's range.
    fn number(&self, state: &State) -> Option<u64> {
        self.0.iter().rev().try_fold(0, |number, (slot, range)| {
            let value = Some(state.slots()[*slot]).filter(|value| range.contains(value))?;
            Some(number * Slots::size(range) + value.abs_diff(*range.start()))
        })
    }
}

struct Search<'r> {
    rules: &'r Rules,
    lookahead: Lookahead,
    /// The others are out, and the mover's other pieces are home.
    state: State,
    /// The mover's own, which only their own rolls change, apart from the cell of the piece.
    own: Slots,
    /// The table's, which may be anything at each roll.
    common: Slots,
}

impl<'r> Search<'r> {
    fn new(rules: &'r Arc<Rules>, players: usize, mover: Seat) -> Search<'r> {
        let engine = Engine::new(rules, players);
        let (mut state, mut own, mut common) = (engine.state().clone(), Slots::default(), Slots::default());
        state.set_mover(mover);
        for (index, (slot, seat)) in engine.state().layout().slots().enumerate().filter(|(_, (slot, _))| !slot.is_tally)
        {
            let range = slot.range.clone();
            match slot.field {
                Field::Counter(id) if rules.counters[id.0 as usize].shared => common.0.push((index, range)),
                Field::Round => common.0.push((index, range)),
                Field::Streak(_) => own.0.push((index, range)),
                Field::Status if seat != mover => state.slots_mut()[index] = Status::Out as i64,
                _ if seat != mover => {}
                Field::Counter(_) => own.0.push((index, range)),
                // Whoever throws waits for nobody, and has no turn to miss.
                Field::Hold => own.0.push((index, *range.start()..=0)),
                // No roll that looks at the origin or at the cards is relied on.
                Field::Origin(_) | Field::Kind(..) | Field::Card(..) => {}
                Field::Mover | Field::Closed | Field::Cell(_) | Field::Skip | Field::Status => {}
                Field::Bonus | Field::Extras | Field::Queued(_) => {}
            }
        }
        Search { rules, lookahead: Lookahead::new(engine), state, own, common }
    }

    /// `None` if that is too much work.
    fn succeeds_everywhere(&mut self, role: Role, budget: &mut Budget) -> Option<bool> {
        /// What the cheapest roll costs.
        const LEAST_WORK: u64 = 12;
        let (rules, ways) = (self.rules, self.own.ways());
        let places = ways.saturating_mul(rules.features.len() as u64);
        budget.work.checked_sub(places.saturating_mul(LEAST_WORK))?;
        let mut reliance = Reliance::new(rules, self.state.players(), role);
        // A place is a cell, and a way to fill the mover's own slots.
        let cell_of = |place: u64| Cell((place / ways) as u32);
        let is_in_play = |cell| cell >= rules.board.floor() && !rules.board.is_goal(cell);
        let mut open: Vec<u64> = (0..places).rev().filter(|&place| is_in_play(cell_of(place))).collect();
        let (mut succeeds, rests_on_jumps) = (vec![false; places as usize], may_rest_on_jumps(rules));
        let can_rest = |cell| {
            rests_on_jumps
                || cell == rules.board.start
                || rules.settings.first_cells.contains(&cell)
                || rules.jump_at(cell).is_none()
        };
        while open.iter().any(|&place| can_rest(cell_of(place))) {
            let before = open.len();
            for (done, &place) in (0..).zip(&open) {
                (done % 1024 > 0 || budget.monitor.keep_going("proving", done, None)).then_some(())?;
                self.own.fill(&mut self.state, place % ways);
                succeeds[place as usize] = self.succeeds_from(cell_of(place), &succeeds, &mut reliance, budget)?;
            }
            open.retain(|&place| !succeeds[place as usize]);
            if open.len() == before {
                return Some(false);
            }
        }
        Some(true)
    }

    /// Whether, however the rest of the table stands, some roll does the job or leads to a place that succeeds.
    fn succeeds_from(
        &mut self,
        cell: Cell,
        succeeds: &[bool],
        reliance: &mut Reliance,
        budget: &mut Budget,
    ) -> Option<bool> {
        let Search { rules, lookahead, state, own, common } = self;
        let mover = state.mover();
        state.set_cells(mover, &[cell], rules.board.goal);
        for table in 0..common.ways() {
            common.fill(state, table);
            reliance.begin(cell);
            lookahead.try_each(state, reliance, |reliance, RollResult { state: after, rolled, work }| {
                let to = rules.board.foremost(after.cells(mover));
                let succeeds_at = |way| succeeds[(u64::from(to.0) * own.ways() + way) as usize];
                let result = match rolled {
                    Some(_) if after.status(mover) == Status::Finished && rules.board.is_goal(to) => Progress::Done,
                    Some(rolled) if rolled.turns > 0 && reliance.role != Role::Runner => Progress::Done,
                    Some(Rolled { ending: None, .. }) if own.number(after).is_some_and(succeeds_at) => Progress::Nearer,
                    _ => Progress::None,
                };
                reliance.end_roll(result, to);
                budget.spend(work).is_ok() && !reliance.is_sure
            });
            if !reliance.is_sure {
                return (budget.work > 0).then_some(false);
            }
            if !reliance.has_looked_at_common {
                break;
            }
        }
        Some(true)
    }
}

/// Otherwise a piece that comes to a snake or a ladder always takes it.
fn may_rest_on_jumps(rules: &Rules) -> bool {
    let handlers = &rules.handlers;
    let stops_short =
        |action: &Action| matches!(action, Action::Move { quietly: true, .. } | Action::Swap(_) | Action::With(..));
    !rules.settings.chain
        || [&handlers.land, &handlers.snake, &handlers.ladder, &handlers.collision].iter().any(|list| !list.is_empty())
        || rules.actions().any(stops_short)
}
