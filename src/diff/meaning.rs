//! What a rule means, whatever its layout, its place in the file and the names of its constants and locals.
//!
//! Every match and pattern here is exhaustive: whatever is left out could make two games pass for the same.

use std::fmt::{Debug, Write};

use crate::ir::{
    Action, Answer, Card, CardKind, Chosen, Condition, CounterId, Deck, DeckId, DiceId, Menu, MenuOption, Number,
    NumberMenu, Partner, Phrase, Rules, Target, Who, name_key,
};

/// Two texts that are only ever compared. Effects, counters and decks are in them by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Meaning {
    /// All that a roll depends on.
    pub play: String,
    /// What is only shown or said.
    pub shown: String,
}

impl Meaning {
    pub fn plays(mut self, part: impl Debug) -> Meaning {
        write!(self.play, "{part:?};").expect("a string takes any text");
        self
    }

    pub fn shows(mut self, part: impl Debug) -> Meaning {
        write!(self.shown, "{part:?};").expect("a string takes any text");
        self
    }

    pub fn dice(self, rules: &Rules, id: DiceId) -> Meaning {
        let dice = rules.dice(id);
        match &dice.deck {
            Some((deck, _)) => self.deck_name(rules, *deck),
            None => self.plays((&dice.dice, dice.combine)),
        }
    }

    pub fn deck(self, rules: &Rules, Deck { title, put_back, cards, kinds, name: _, site: _ }: &Deck) -> Meaning {
        cards.iter().fold(self.plays(put_back).shows(title), |meaning, card| {
            let Card { copies, kind, picture, colour, text: _, options, answers: _, site: _ } = card;
            let CardKind { value, body, copies: _, example: _ } = &kinds[*kind as usize];
            let picture = picture.map(|picture| rules.picture_in_words(picture, Some(rules.texts[rules.main].name())));
            let meaning = card.phrases().fold(meaning, |meaning, text| meaning.phrase(rules, text));
            meaning.shows((options.len(), picture, colour)).plays((copies, value)).actions(rules, &body.actions)
        })
    }

    fn deck_name(self, rules: &Rules, id: DeckId) -> Meaning {
        self.plays(("deck", name_key(&rules.deck(id).name)))
    }

    fn counter(self, rules: &Rules, id: CounterId) -> Meaning {
        self.plays(("counter", name_key(&rules.counters[id.0 as usize].name)))
    }

    /// A placeholder only names a number, so it can neither throw nor meet a fault.
    fn phrase(self, rules: &Rules, Phrase { text, numbers }: &Phrase) -> Meaning {
        self.shows((rules.text(*text), Meaning::default().numbers(rules, numbers).play))
    }

    pub fn actions(self, rules: &Rules, actions: &[Action]) -> Meaning {
        actions.iter().fold(self.plays(actions.len()), |meaning, action| meaning.action(rules, action))
    }

    fn action(self, rules: &Rules, action: &Action) -> Meaning {
        use Action::*;
        let meaning = self.plays(std::mem::discriminant(action));
        match action {
            Move { kind, amount, quietly } => meaning.plays((kind, quietly)).number(rules, amount),
            Swap(partner) => meaning.partner(partner),
            Skip(number) | ExtraMove(number) => meaning.number(rules, number),
            HoldUntilRelieved(limit, _) => meaning.numbers(rules, limit.as_slice()),
            HoldUntilRoll(hold) => meaning.plays(&rules.pattern(rules.tables.holds[*hold as usize].0).throws),
            Eliminate(_) | RollAgain | EndTurn | Stay | CancelMove | CancelTurn | Release => meaning,
            Write(Target::Counter(id), value) => meaning.counter(rules, *id).number(rules, value),
            Write(target @ (Target::Steps | Target::Local(_)), value) => meaning.plays(target).number(rules, value),
            If(arms, otherwise, _) => arms
                .iter()
                .fold(meaning.plays(arms.len()), |meaning, (condition, actions)| {
                    meaning.condition(rules, condition).actions(rules, actions)
                })
                .actions(rules, otherwise),
            With(Who::One(partner), actions) => meaning.partner(partner).actions(rules, actions),
            With(who @ (Who::Occupants | Who::Others), actions) => meaning.plays(who).actions(rules, actions),
            Say(phrase) => meaning.phrase(rules, phrase),
            Call(id, arguments) => meaning.plays(name_key(&rules.effect(*id).name)).numbers(rules, arguments),
            Choose(menu) => meaning.menu(rules, menu),
            Throw(dice) => meaning.dice(rules, *dice),
            Draw(deck) => meaning.deck_name(rules, *deck),
        }
    }

    fn menu(self, rules: &Rules, Menu { question, options, site: _ }: &Menu) -> Meaning {
        options.iter().fold(self.phrase(rules, question).plays(options.len()), |meaning, option| {
            let MenuOption { text, condition, actions, site: _ } = option;
            meaning.phrase(rules, text).conditions(rules, condition.as_slice()).actions(rules, actions)
        })
    }

    fn partner(self, partner: &Partner) -> Meaning {
        match partner {
            Partner::Rival(rival) => self.plays(rival),
            Partner::Chosen(Chosen { cells, site: _ }) => self.plays(cells),
        }
    }

    fn conditions(self, rules: &Rules, conditions: &[Condition]) -> Meaning {
        conditions.iter().fold(self.plays(conditions.len()), |meaning, one| meaning.condition(rules, one))
    }

    pub fn condition(self, rules: &Rules, condition: &Condition) -> Meaning {
        let meaning = self.plays(std::mem::discriminant(condition));
        match condition {
            Condition::Compare(comparison, operands) => meaning.plays(comparison).numbers(rules, &operands[..]),
            Condition::In(item, list) => meaning.plays(list).number(rules, item),
            Condition::Not(inner) => meaning.condition(rules, inner),
            Condition::And(both) | Condition::Or(both) => meaning.condition(rules, &both[0]).condition(rules, &both[1]),
            Condition::Ask(question, percent, answer) => {
                meaning.phrase(rules, question).plays(percent).answer(rules, answer)
            }
            Condition::AskCard(deck, percent) => meaning.deck_name(rules, *deck).plays(percent),
        }
    }

    fn answer(self, rules: &Rules, answer: &Answer) -> Meaning {
        match answer {
            Answer::Unknown => self,
            Answer::Number(number) => self.plays("answer").number(rules, number),
            Answer::Texts(texts) => texts.iter().fold(self, |meaning, text| meaning.phrase(rules, text)),
        }
    }

    fn numbers(self, rules: &Rules, numbers: &[Number]) -> Meaning {
        numbers.iter().fold(self.plays(numbers.len()), |meaning, number| meaning.number(rules, number))
    }

    /// An expression may nest a thousand deep, so this does not recurse.
    fn number(mut self, rules: &Rules, number: &Number) -> Meaning {
        let mut pending = vec![number];
        while let Some(number) = pending.pop() {
            pending.extend(number.operands());
            let meaning = self.plays((std::mem::discriminant(number), number.operands().len()));
            self = match number {
                Number::Constant(_) | Number::Local(_) | Number::Value(_) => meaning.plays(number),
                Number::Die(_) | Number::Negate(..) | Number::Vacated => meaning,
                Number::Counter(id) => meaning.counter(rules, *id),
                Number::Pieces(whose, _) => meaning.plays(whose),
                // Its cells follow from the jumps, bodies and colours.
                Number::Nearest(direction, landmark) => {
                    let landmark = &rules.tables.landmarks[*landmark as usize];
                    meaning.plays((direction, name_key(&landmark.name), landmark.is_colour))
                }
                Number::Throw(dice) => meaning.dice(rules, *dice),
                Number::Choose(menu) => {
                    let NumberMenu { question, bounds: _, site: _ } = &**menu;
                    meaning.phrase(rules, question)
                }
                Number::Arithmetic(operator, ..) => meaning.plays(operator),
            };
        }
        self
    }
}
