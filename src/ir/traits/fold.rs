//! Finds a game's `Traits`, in one fold over all that a roll can reach.
//!
//! Every match and pattern here is exhaustive, so a new action, value or setting does not compile until it has said
//! what it brings to a game.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::ir::{
    Action, Board, Condition, CounterId, DeckId, Finish, Handlers, JumpKind, MenuOption, Number, Partner, Phrase,
    Ranges, Routes, Rules, Settings, Target, Throws, Trait, Traits, Value, Who, Whose,
};

impl Rules {
    /// The last step in making rules, since the traits follow from all the rest.
    pub fn with_traits(self) -> Arc<Rules> {
        let mut traits = Fold::over(&self).into_traits();
        if traits.has(Trait::SeveralPieces) {
            super::moving::find_what_moves(&self, &mut traits);
        }
        Arc::new(Rules { traits, ..self })
    }
}

struct Fold<'r> {
    rules: &'r Rules,
    traits: Traits,
    effects_folded: Vec<bool>,
    decks_folded: Vec<bool>,
    /// The counters that have been read and not yet accounted for. Those left at the end are decisive.
    reads: Vec<CounterId>,
    /// By counter, those that its writes read.
    sources: Vec<Vec<CounterId>>,
    may_fault: bool,
}

impl<'r> Fold<'r> {
    fn over(rules: &'r Rules) -> Fold<'r> {
        #[rustfmt::skip]
        let Rules {
            board, settings, jumps, bodies, handlers, collision_rule, counters, effects, decks,
            forbidden, impassable, compulsory,
            // What these bring is reached through the others, or is part of every game.
            tables: _, features: _, dice: _, dice_at: _, dice_by_cell: _, enter: _, safe_cells: _,
            // No roll depends on these.
            main: _, origins: _,
            traits: _, sources: _, texts: _, labels: _, label_by_cell: _, messages: _, lint_levels: _, tests: _,
            constants: _, notes: _, files: _, paints: _, pictures: _, picture_by_cell: _,
        } = rules;
        #[rustfmt::skip]
        let Settings { finish, pieces, first_cells, rounds, players: _, chain: _, collision: _, title: _, names: _, language: _, sites: _ } = settings;
        let Board { start, goal, last_goal, map: _, entry: _, last: _, overshoot: _, columns: _, layout: _ } = board;
        #[rustfmt::skip]
        let Handlers {
            before_roll, throw, roll: on_roll, land, snake, ladder, collision,
            before_roll_by_cell: _, roll_by_cell: _, land_by_cell: _,
        } = handlers;

        let mut fold = Fold {
            rules,
            traits: Traits { ranges: Ranges::of(rules), ..Traits::default() },
            effects_folded: vec![false; effects.len()],
            decks_folded: vec![false; decks.len()],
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
        let plain_traits = [
            (board.routes() != Routes::Shared, Trait::HasRoutes),
            (goal != last_goal, Trait::HasGoalRange),
            (first_cells.iter().any(|cell| cell != start), Trait::BeginsOnBoard),
            (!before_roll.is_empty(), Trait::ActsBeforeThrow),
            (!throw.is_empty(), Trait::ActsOnThrow),
        ];
        plain_traits.into_iter().filter(|(holds, _)| *holds).for_each(|(_, found)| fold.traits.add(found));
        for rule in [forbidden, impassable, compulsory].into_iter().flatten() {
            fold.traits.add(Trait::ForbidsMoves);
            fold.condition(&rule.condition);
        }
        rules.roll_dice().filter_map(|id| rules.dice(id).deck.as_ref()).for_each(|&(deck, _)| fold.deck(deck));
        if !collision.is_empty() || !collision_rule.actions.is_empty() {
            fold.meets();
        }
        let on_jumps = [(JumpKind::Snake, snake), (JumpKind::Ladder, ladder)].into_iter();
        let on_jumps = on_jumps.filter(|(kind, _)| jumps.iter().any(|jump| jump.kind == *kind));
        let handlers = on_jumps
            .flat_map(|(_, handlers)| handlers)
            .chain([before_roll, throw, on_roll, land, collision].into_iter().flatten());
        let bodies = bodies.iter().map(|cell| &cell.body).chain(handlers.map(|handler| &handler.body));
        bodies.chain([collision_rule]).for_each(|body| fold.actions(&body.actions));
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
        self.look_at_squares();
        self.traits.add(Trait::Meets);
    }

    fn look_at_squares(&mut self) {
        self.traits.add(Trait::Interacts);
        self.traits.looks_at_squares = true;
    }

    fn look_at_table(&mut self) {
        self.traits.add(Trait::Interacts);
        self.traits.looks_at_table = true;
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
        deck.cards.iter().flat_map(|card| card.phrases()).for_each(|text| self.phrase(text));
        deck.kinds.iter().filter(|kind| kind.copies > 0).for_each(|kind| self.actions(&kind.body.actions));
    }

    fn actions(&mut self, actions: &[Action]) {
        actions.iter().for_each(|action| self.action(action));
    }

    fn action(&mut self, action: &Action) {
        match action {
            Action::Move { kind: _, amount, quietly: _ } => self.number(amount),
            Action::Swap(partner) => self.partner(partner),
            Action::ExtraMove(distance) => {
                self.traits.add(Trait::MovesExtra);
                self.number(distance);
            }
            Action::Skip(turns) => {
                self.traits.add(Trait::MissesTurns);
                self.number(turns);
            }
            Action::HoldUntilRelieved(limit, site) => {
                limit.iter().for_each(|turns| self.number(turns));
                self.traits.awaits_relief = true;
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
            Action::With(who, actions) => {
                match who {
                    Who::Occupants => self.look_at_squares(),
                    Who::Others => self.look_at_table(),
                    Who::One(partner) => self.partner(partner),
                }
                self.actions(actions);
            }
            Action::Say(phrase) => self.phrase(phrase),
            Action::Choose(menu) => {
                self.traits.has_menus = true;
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
                arguments.iter().for_each(|argument| self.number(argument));
                if !std::mem::replace(&mut self.effects_folded[effect.0 as usize], true) {
                    self.actions(&self.rules.effect(*effect).body.actions);
                }
            }
        }
    }

    fn partner(&mut self, partner: &Partner) {
        self.look_at_table();
        if let Partner::Chosen(_) = partner {
            self.traits.add(Trait::Chooses);
        }
    }

    fn write(&mut self, target: Target, value: &Number) {
        let earlier_reads = self.reads.len();
        self.may_fault = false;
        self.number(value);
        match target {
            Target::Steps | Target::Local(_) => {}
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
            Condition::Compare(_, operands) => operands.iter().for_each(|operand| self.number(operand)),
            Condition::In(item, _) => self.number(item),
            Condition::Not(inner) => self.condition(inner),
            Condition::And(both) | Condition::Or(both) => {
                self.condition(&both[0]);
                self.condition(&both[1]);
            }
            Condition::Ask(phrase, _, answer) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.traits.add(Trait::Asks);
                self.phrase(phrase);
                answer.numbers().into_iter().for_each(|number| self.number(number));
            }
            &Condition::AskCard(deck, _) => {
                self.traits.add(Trait::NeedsMoreChance);
                self.traits.add(Trait::Asks);
                self.deck(deck);
            }
        }
    }

    fn number(&mut self, number: &Number) {
        for operand in number.operands() {
            self.number(operand);
        }
        match number {
            Number::Constant(_) | Number::Local(_) | Number::Nearest(..) | Number::Vacated => {}
            Number::Pieces(Whose::Own, _) => self.traits.counts_own_pieces = true,
            &Number::Counter(id) => self.reads.push(id),
            &Number::Value(value) => self.value(value),
            Number::Die(which) => {
                self.traits.faces_read |= match **which {
                    Number::Constant(which @ 1..=16) => 1 << (which - 1),
                    Number::Constant(_) => 0,
                    _ => u16::MAX,
                }
            }
            Number::Pieces(Whose::Others, _) => self.look_at_squares(),
            Number::Throw(_) => self.traits.add(Trait::NeedsMoreChance),
            Number::Choose(menu) => {
                self.traits.has_menus = true;
                self.traits.add(Trait::Chooses);
                self.phrase(&menu.question);
                // The range decides what can be chosen, even if the number is only tallied.
                self.may_fault = true;
            }
            &Number::Negate(_, site) | &Number::Arithmetic(_, _, site) => {
                self.may_fault |= self.traits.ranges.may_fault_at(site)
            }
        }
    }

    fn value(&mut self, value: Value) {
        match value {
            Value::Seat => self.traits.add(Trait::ReadsSeat),
            Value::Players => self.traits.add(Trait::CountsSeats),
            Value::Origin => self.traits.add(Trait::ReadsOrigin),
            Value::Rival(_) => self.look_at_table(),
            Value::Round => self.traits.reads_round = true,
            Value::Roll | Value::Steps | Value::Position | Value::From => {}
            Value::Destination | Value::Start | Value::Goal | Value::Target => {}
        }
    }
}
