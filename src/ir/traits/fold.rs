//! Finds a game's `Traits`, in one fold over all that a roll can reach.
//!
//! Every match and pattern here is exhaustive, so a new action, value or setting does not compile until it has said
//! what it brings to a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ir::{
    Action, Arithmetic, Board, Body, Condition, CounterId, DeckId, Finish, Handlers, JumpKind, MAX_MISSED_TURNS,
    MenuOption, Number, Phrase, Rules, Settings, Target, Throws, Trait, Traits, Value, Whose,
};

impl Rules {
    /// The last step in making rules, since the traits follow from all the rest.
    pub fn with_traits(self) -> Arc<Rules> {
        let plain = Fold::over(&self, false);
        let mut traits = if plain.writes_steps { Fold::over(&self, true) } else { plain }.into_traits();
        if traits.has(Trait::SeveralPieces) {
            super::moving::find_what_moves(&self, &mut traits);
        }
        Arc::new(Rules { traits, ..self })
    }
}

/// A bound on a number's distance from 0, which tells whether a calculation can overflow.
type Magnitude = f64;

const ANY_SIZE: Magnitude = i64::MAX as Magnitude;

struct Fold<'r> {
    rules: &'r Rules,
    traits: Traits,
    roll: Magnitude,
    steps: Magnitude,
    writes_steps: bool,
    /// By effect, the size of the arguments that it has been folded for.
    arguments: Vec<Option<Magnitude>>,
    decks_folded: Vec<bool>,
    locals: Vec<Magnitude>,
    /// The counters that have been read and not yet accounted for. Those left at the end are decisive.
    reads: Vec<CounterId>,
    /// By counter, those that its writes read.
    sources: Vec<Vec<CounterId>>,
    may_fault: bool,
}

impl<'r> Fold<'r> {
    fn over(rules: &'r Rules, steps_change: bool) -> Fold<'r> {
        #[rustfmt::skip]
        let Rules {
            board, settings, jumps, bodies, handlers, collision_rule, counters, effects, decks, forbidden,
            // What these bring is reached through the others, or is part of every game.
            tables: _, features: _, dice: _, dice_at: _, dice_by_cell: _, enter: _, safe_cells: _,
            // No roll depends on these.
            main: _,
            traits: _, sources: _, texts: _, labels: _, label_by_cell: _, messages: _, lint_levels: _, tests: _,
            constants: _, notes: _, spreadsheets: _, paints: _,
        } = rules;
        #[rustfmt::skip]
        let Settings { finish, pieces, rounds, players: _, chain: _, collision: _, title: _, names: _, language: _, sites: _ } = settings;
        let Board { last: _, start: _, goal: _, overshoot: _, columns: _, layout: _ } = board;
        #[rustfmt::skip]
        let Handlers {
            before_roll, roll: on_roll, land, snake, ladder, collision,
            before_roll_by_cell: _, roll_by_cell: _, land_by_cell: _,
        } = handlers;

        let roll = rules.roll_dice().map(|id| rules.dice(id).extremes().1).max().unwrap_or(0) as Magnitude;
        let mut fold = Fold {
            rules,
            traits: Traits::default(),
            roll,
            steps: if steps_change { ANY_SIZE } else { roll },
            writes_steps: false,
            arguments: vec![None; effects.len()],
            decks_folded: vec![false; decks.len()],
            locals: vec![],
            reads: vec![],
            sources: vec![vec![]; counters.len()],
            may_fault: false,
        };
        match finish {
            Finish::First => {}
            Finish::All => fold.traits.add(Trait::PlaysForPlaces),
            Finish::Round => fold.traits.add(Trait::FinishesRound),
        }
        if rounds.is_some() {
            fold.traits.add(Trait::LimitsRounds);
        }
        if *pieces > 1 {
            fold.traits.add(Trait::SeveralPieces);
            fold.traits.add(Trait::Chooses);
        }
        for forbidden in forbidden {
            fold.traits.add(Trait::ForbidsMoves);
            fold.condition(&forbidden.condition);
        }
        rules.roll_dice().filter_map(|id| rules.dice(id).deck.as_ref()).for_each(|&(deck, _)| fold.deck(deck));
        if !collision.is_empty() || !collision_rule.actions.is_empty() {
            fold.meets();
        }
        if !before_roll.is_empty() {
            fold.traits.add(Trait::ActsBeforeThrow);
        }
        let on_jumps = [(JumpKind::Snake, snake), (JumpKind::Ladder, ladder)].into_iter();
        let on_jumps = on_jumps.filter(|(kind, _)| jumps.iter().any(|jump| jump.kind == *kind));
        let handlers = on_jumps
            .flat_map(|(_, handlers)| handlers)
            .chain([before_roll, on_roll, land, collision].into_iter().flatten());
        let bodies = bodies.iter().map(|cell| &cell.body).chain(handlers.map(|handler| &handler.body));
        bodies.chain([collision_rule]).for_each(|body| fold.body(body, 0.0));
        fold
    }

    fn into_traits(mut self) -> Traits {
        let mut decisive = vec![false; self.sources.len()];
        while let Some(CounterId(id)) = self.reads.pop() {
            decisive[id as usize] = true;
            self.reads.append(&mut self.sources[id as usize]);
            if self.rules.counters[id as usize].shared {
                self.traits.add(Trait::Interacts);
            }
        }
        self.traits.endless_holds.sort_unstable();
        self.traits.endless_holds.dedup();
        let patterns = || self.rules.tables.patterns.iter().map(|pattern| &pattern.throws);
        self.traits.throws_sought = Throws {
            values: vec![],
            doubles: patterns().any(|throws| throws.doubles),
            any: Vec::from_iter(patterns().flat_map(|throws| throws.any.clone()).collect::<BTreeSet<_>>()),
            exact: Vec::from_iter(patterns().flat_map(|throws| throws.exact.clone()).collect::<BTreeSet<_>>()),
        };
        self.traits.decisive_counters = decisive;
        self.traits
    }

    fn meets(&mut self) {
        self.traits.add(Trait::Interacts);
        self.traits.add(Trait::Meets);
    }

    fn deck(&mut self, id: DeckId) {
        if std::mem::replace(&mut self.decks_folded[id.0 as usize], true) {
            return;
        }
        let deck = self.rules.deck(id);
        self.traits.add(Trait::Draws);
        if deck.runs_down() {
            self.traits.add(Trait::CountsCards);
            self.traits.add(Trait::Interacts);
        }
        deck.cards.iter().flat_map(|card| card.answers.iter().chain([&card.text])).for_each(|text| self.phrase(text));
        deck.kinds.iter().filter(|kind| kind.copies > 0).for_each(|kind| self.body(&kind.body, 0.0));
    }

    fn body(&mut self, body: &Body, arguments: Magnitude) {
        let callers_locals = std::mem::replace(&mut self.locals, vec![arguments; body.locals.len()]);
        self.actions(&body.actions);
        self.locals = callers_locals;
    }

    fn actions(&mut self, actions: &[Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Move { kind: _, amount, quietly: _ } => _ = self.number(amount),
            Action::Swap(_) => self.traits.add(Trait::Interacts),
            Action::Skip(turns) => self.traits.longest_skip = self.missed_turns(turns).max(self.traits.longest_skip),
            Action::HoldUntilRelieved(limit, site) => {
                let turns = limit.as_ref().map_or(0, |turns| self.missed_turns(turns).max(1));
                self.traits.longest_hold = self.traits.longest_hold.max(Some(turns));
                self.traits.endless_holds.extend(limit.is_none().then_some(site));
                self.traits.add(Trait::MissesTurns);
                self.meets();
            }
            Action::HoldUntilRoll(_) => self.traits.add(Trait::HoldsUntilRoll),
            Action::Eliminate(_) => self.traits.add(Trait::Eliminates),
            Action::RollAgain => self.traits.add(Trait::RollsAgain),
            Action::CancelTurn => self.traits.add(Trait::ReadsOrigin),
            Action::EndTurn | Action::Stay | Action::CancelMove | Action::Throw(_) => {}
            &Action::Draw(deck) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.deck(deck);
            }
            Action::Release => self.traits.add(Trait::Releases),
            Action::Write(target, value) => self.write(*target, value),
            Action::If(arms, otherwise, _) => {
                for (condition, actions) in arms {
                    self.condition(condition);
                    self.actions(actions);
                }
                self.actions(otherwise);
            }
            Action::With(_, actions) => {
                self.traits.add(Trait::Interacts);
                self.actions(actions);
            }
            Action::Say(phrase) => self.phrase(phrase),
            Action::Choose(menu) => {
                if menu.options.len() > 1 {
                    self.traits.add(Trait::Chooses);
                }
                self.phrase(&menu.question);
                for MenuOption { text, condition, actions, site: _ } in &menu.options {
                    self.phrase(text);
                    condition.iter().for_each(|condition| self.condition(condition));
                    self.actions(actions);
                }
            }
            Action::Call(effect, arguments) => {
                let size = arguments.iter().map(|argument| self.number(argument)).fold(1.0, Magnitude::max);
                let folded_for = &mut self.arguments[effect.0 as usize];
                if folded_for.is_none_or(|folded_for| size > folded_for) {
                    // With this much to spare, an effect is folded nine times at most.
                    let size = *folded_for.insert((size * 256.0).min(ANY_SIZE));
                    self.body(&self.rules.effect(*effect).body, size);
                }
            }
        }
    }

    fn missed_turns(&mut self, turns: &Number) -> i64 {
        self.traits.add(Trait::MissesTurns);
        (self.number(turns) as i64).min(MAX_MISSED_TURNS)
    }

    fn write(&mut self, target: Target, value: &Number) {
        let earlier_reads = self.reads.len();
        self.may_fault = false;
        let size = self.number(value);
        match target {
            Target::Steps => self.writes_steps = true,
            Target::Local(slot) => self.locals[slot as usize] = size,
            // A fault that depends on a counter makes that counter decisive.
            Target::Counter(_) if self.may_fault => {}
            Target::Counter(id) => self.sources[id.0 as usize].extend(self.reads.drain(earlier_reads..)),
        }
    }

    /// What is only said does not change the game, but the state must be able to tell it.
    fn phrase(&mut self, phrase: &Phrase) {
        if phrase.numbers.iter().any(|number| matches!(number, Number::Value(Value::Origin))) {
            self.traits.add(Trait::ReadsOrigin);
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Compare(_, operands) => operands.iter().for_each(|operand| _ = self.number(operand)),
            Condition::In(item, _) => _ = self.number(item),
            Condition::Not(inner) => self.condition(inner),
            Condition::And(both) | Condition::Or(both) => {
                self.condition(&both[0]);
                self.condition(&both[1]);
            }
            Condition::Ask(phrase, _, answer) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.traits.add(Trait::Asks);
                self.phrase(phrase);
                answer.iter().for_each(|answer| _ = self.number(answer));
            }
            &Condition::AskCard(deck, _) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.traits.add(Trait::Asks);
                self.deck(deck);
            }
        }
    }

    fn number(&mut self, number: &Number) -> Magnitude {
        let size = match number {
            &Number::Constant(constant) => (constant as Magnitude).abs(),
            &Number::Local(slot) => self.locals[slot as usize],
            &Number::Counter(id) => {
                self.reads.push(id);
                let bounds = &self.rules.counters[id.0 as usize].bounds;
                bounds.start().unsigned_abs().max(bounds.end().unsigned_abs()) as Magnitude
            }
            &Number::Value(value) => self.value(value),
            Number::Die(which) => {
                self.traits.faces_read |= match **which {
                    Number::Constant(which @ 1..=16) => 1 << (which - 1),
                    Number::Constant(_) => 0,
                    _ => u16::MAX,
                };
                self.number(which);
                u32::MAX.into()
            }
            Number::Pieces(whose, cell) => {
                if *whose == Whose::Others {
                    self.traits.add(Trait::Interacts);
                }
                self.number(cell);
                (self.rules.settings.pieces * self.rules.settings.players.end()) as Magnitude
            }
            Number::Nearest(..) => self.rules.board.last.0.into(),
            &Number::Throw(dice) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.rules.dice(dice).extremes().1 as Magnitude
            }
            Number::Choose(menu) => {
                self.traits.add(Trait::Chooses);
                self.phrase(&menu.question);
                // The range may be too wide, and decides what can be chosen even if the number is only tallied.
                self.may_fault = true;
                self.number(&menu.bounds[0]).max(self.number(&menu.bounds[1]))
            }
            Number::Negate(operand, _) => self.number(operand),
            Number::Arithmetic(operator, operands, _) => {
                let (left, right) = (self.number(&operands[0]), self.number(&operands[1]));
                match operator {
                    Arithmetic::Add | Arithmetic::Subtract => left + right,
                    Arithmetic::Multiply => left * right,
                    Arithmetic::Min | Arithmetic::Max => left.max(right),
                    Arithmetic::Divide | Arithmetic::Modulo => {
                        self.may_fault |= !matches!(operands[1], Number::Constant(1..));
                        left.max(right)
                    }
                }
            }
        };
        // Half, to be clear of rounding.
        self.may_fault |= size > ANY_SIZE / 2.0;
        size.min(ANY_SIZE)
    }

    fn value(&mut self, value: Value) -> Magnitude {
        let settings = &self.rules.settings;
        match value {
            Value::Roll => return self.roll,
            Value::Steps => return self.steps,
            Value::Seat => {
                self.traits.add(Trait::ReadsSeat);
                return *settings.players.end() as Magnitude;
            }
            Value::Players => {
                self.traits.add(Trait::CountsSeats);
                return *settings.players.end() as Magnitude;
            }
            Value::Round => return settings.rounds.unwrap_or(1).into(),
            Value::Origin => self.traits.add(Trait::ReadsOrigin),
            Value::Rival(_) => self.traits.add(Trait::Interacts),
            Value::Position | Value::From | Value::Destination | Value::Start | Value::Goal => {}
        }
        self.rules.board.last.0.into()
    }
}
