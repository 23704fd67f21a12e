//! Cells, dice, numbers and texts in plain words, addressed to the player.

use std::fmt::Display;

use crate::ir::{
    Arithmetic, Body, CellSet, Combine, DeckId, Dice, Die, Direction, Landmark, Number, Paint, Part, Phrase, Rival,
    Rules, Value, Whose,
};
use crate::language::{Language, say, spaced};
use crate::render::marks::beginning;

/// Stands in a text for what only a game can fill in.
const GAP: &str = "___";

/// What makes a body run, which decides what some of its words mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trigger {
    /// A piece is tested for a `forbid move` or a `must move`.
    Pick,
    /// A cell is tested for a `forbid passing`.
    Pass,
    Throw,
    Roll,
    Land,
    Snake,
    Ladder,
    Collision,
    Other,
}

impl Trigger {
    /// What `stay` or a move prevents, by its name in the catalogues.
    pub fn usual(self) -> Option<&'static str> {
        match self {
            Trigger::Roll => Some("move"),
            Trigger::Land => Some("cell"),
            Trigger::Snake => Some("slide"),
            Trigger::Ladder => Some("climb"),
            Trigger::Pick | Trigger::Pass | Trigger::Throw | Trigger::Collision | Trigger::Other => None,
        }
    }
}

/// What is known of a parameter or a `let` before the game is played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Held {
    Unknown,
    Number(i64),
    /// The nearest cell that has it.
    Colour(Direction, Paint),
    /// It is the answer to a question, and must not be given away.
    Answer,
}

/// Puts the parts of one body into words, knowing what they refer to.
pub(super) struct Words<'a> {
    pub rules: &'a Rules,
    pub language: Language,
    locals: &'a [String],
    /// For its locals, as far as anything is known.
    held: Vec<Held>,
    /// Sums of known numbers are worked out. In the key that could give an answer away.
    works_out: bool,
    /// Inside `with`, where the subject is not the reader.
    pub is_about_others: bool,
    pub trigger: Trigger,
}

impl<'a> Words<'a> {
    /// For what is in no body.
    pub fn new(rules: &'a Rules, trigger: Trigger) -> Words<'a> {
        let language = rules.settings.language;
        Words { rules, language, locals: &[], held: vec![], works_out: false, is_about_others: false, trigger }
    }

    /// For cards and the sheet of answers.
    pub fn working_out(rules: &'a Rules) -> Words<'a> {
        Words { works_out: true, ..Words::new(rules, Trigger::Other) }
    }

    pub fn within(&self, body: &'a Body, arguments: Vec<Held>) -> Words<'a> {
        Words { locals: &body.locals, held: arguments, ..*self }
    }

    pub fn about_others(&self) -> Words<'a> {
        Words { is_about_others: true, held: self.held.clone(), ..*self }
    }

    /// Use [`say!`]. Every message of the key is told whom it is about, and how many pieces they have.
    pub fn say(&self, id: &str, parts: &[(&str, &dyn Display)]) -> String {
        let who = if self.is_about_others { "they" } else { "you" };
        let pieces = if self.rules.settings.pieces > 1 { "several" } else { "one" };
        self.language.say(id, &[parts, &[("who", &who), ("pieces", &pieces)]].concat())
    }

    /// The name of an effect or a local.
    pub fn name(&self, name: &str) -> String {
        self.language.quote(spaced(beginning(name)))
    }

    /// `5`, `9`, `10 to 20`; 0 is the start.
    pub fn cells(&self, cells: &CellSet) -> Vec<String> {
        let name = |cell: u32| if cell == 0 { say!(self, "the-start") } else { cell.to_string() };
        let run = |&(first, last): &(u32, u32)| match last - first {
            0 | 1 => (first..=last).map(name).collect(),
            _ => vec![say!(self, "range", first = name(first), last)],
        };
        cells.runs().iter().flat_map(run).collect()
    }

    pub fn any_cell(&self, cells: &CellSet) -> String {
        self.language.any_of(self.cells(cells))
    }

    /// `one die`, `two dice`, `one 8-sided die`. Beside other dice, a plain one `is_named_in_full` too.
    fn dice(&self, dice: &Dice, is_named_in_full: bool) -> String {
        if let Some((deck, _)) = dice.deck {
            return self.card_of(deck);
        }
        let alike = |alike: &[Die]| {
            let count = alike.len();
            match &alike[0] {
                Die::UpTo(6) if !is_named_in_full => say!(self, "dice", count),
                Die::UpTo(sides) => say!(self, "dice-sided", count, sides),
                Die::Listed(faces) => say!(self, "dice-marked", count, faces = self.language.all_of(faces.iter())),
                Die::Spinner(low, high) => say!(self, "spinners", count, low, high),
            }
        };
        self.language.all_of(dice.dice.chunk_by(|a, b| a == b).map(alike))
    }

    /// A message about a throw, which is told the dice, what is done with them and what counts of them.
    pub fn throw(&self, id: &str, dice: &Dice, more: &[(&str, &dyn Display)]) -> String {
        let how = match dice.deck {
            Some(_) => "draw",
            None if dice.dice.iter().all(Die::is_a_spinner) => "spin",
            None => "roll",
        };
        let counts = match dice.combine {
            _ if dice.dice.len() == 1 => "face",
            Combine::Sum => "total",
            Combine::Max => "highest",
            Combine::Min => "lowest",
        };
        let named = self.dice(dice, id == "throw-this-time" && dice.dice.len() == 1);
        self.say(id, &[more, &[("dice", &named), ("how", &how), ("counts", &counts)]].concat())
    }

    pub fn deck(&self, deck: DeckId) -> String {
        self.language.quote(beginning(&self.rules.deck(deck).shown_name()))
    }

    pub fn card_of(&self, deck: DeckId) -> String {
        say!(self, "card-of", deck = self.deck(deck))
    }

    pub fn held(&self, number: &Number) -> Held {
        let worked_out = |result: Option<i64>| result.map_or(Held::Unknown, Held::Number);
        match number {
            &Number::Constant(number) => Held::Number(number),
            &Number::Local(local) => self.held.get(local as usize).copied().unwrap_or(Held::Unknown),
            &Number::Nearest(direction, landmark) => {
                let Landmark { name, is_colour, .. } = &self.rules.tables.landmarks[landmark as usize];
                Paint::named(name).filter(|_| *is_colour).map_or(Held::Unknown, |paint| Held::Colour(direction, paint))
            }
            Number::Negate(inner, _) if self.works_out => worked_out(self.known(inner).and_then(i64::checked_neg)),
            Number::Arithmetic(operator, both, _) if self.works_out => {
                worked_out(self.known(&both[0]).and_then(|left| operator.of(left, self.known(&both[1])?)))
            }
            _ => Held::Unknown,
        }
    }

    pub fn known(&self, number: &Number) -> Option<i64> {
        if let Held::Number(number) = self.held(number) { Some(number) } else { None }
    }

    pub fn hold(&mut self, local: u32, held: Held) {
        self.held.resize(self.held.len().max(local as usize + 1), Held::Unknown);
        self.held[local as usize] = held;
    }

    /// After a move, other cells are the nearest.
    pub fn forget_colours(&mut self) {
        self.held.iter_mut().filter(|held| matches!(held, Held::Colour(..))).for_each(|held| *held = Held::Unknown);
    }

    pub fn number(&self, number: &Number) -> String {
        match number {
            Number::Arithmetic(operator, both, _)
                if self.known(number).is_none() && self.reads_from_left_to_right(number) =>
            {
                let id = match operator {
                    Arithmetic::Add => "plus",
                    Arithmetic::Subtract => "minus",
                    _ => "times",
                };
                say!(self, id, left = self.number(&both[0]), right = self.number(&both[1]))
            }
            _ => self.operand(number),
        }
    }

    /// One product, or a row of sums and differences.
    fn reads_from_left_to_right(&self, number: &Number) -> bool {
        use Arithmetic::*;
        let is_plain =
            |number: &Number| !matches!(number, Number::Arithmetic(..) | Number::Choose(_) | Number::Pieces(..));
        match number {
            _ if self.is_where_the_roll_leads(number) => false,
            Number::Arithmetic(Add | Subtract | Multiply, both, _) if both.iter().all(is_plain) => true,
            Number::Arithmetic(Add | Subtract, both, _) => {
                is_plain(&both[1]) && self.reads_from_left_to_right(&both[0])
            }
            _ => false,
        }
    }

    /// In words that say where it begins, so that it needs no brackets inside another number.
    pub fn operand(&self, number: &Number) -> String {
        match self.held(number) {
            Held::Number(number) => return number.to_string(),
            Held::Colour(direction, paint) => {
                return say!(self, "nearest-colour", way = way(direction), colour = paint.name_in(self.language));
            }
            Held::Answer => return say!(self, "the-answer"),
            Held::Unknown => {}
        }
        match number {
            Number::Choose(menu) => {
                let [first, last] = menu.bounds.each_ref().map(|bound| self.operand(bound));
                say!(self, "chosen-number", first, last, question = self.quoted(&menu.question))
            }
            Number::Constant(number) => number.to_string(),
            Number::Local(local) => self.name(&self.locals[*local as usize]),
            Number::Counter(id) => {
                let counter = &self.rules.counters[id.0 as usize];
                say!(self, if counter.shared { "shared-count" } else { "own-count" }, name = spaced(&counter.name))
            }
            Number::Value(value) => self.value(*value),
            Number::Vacated => self.value(Value::From),
            Number::Die(which) => say!(self, "which-die", count = self.operand(which)),
            Number::Pieces(whose, cell) => self.pieces_on("pieces-count", *whose, cell),
            Number::Nearest(direction, landmark) => {
                let way = way(*direction);
                match &*self.rules.tables.landmarks[*landmark as usize].name {
                    "snake" => say!(self, "nearest-snake", way),
                    "ladder" => say!(self, "nearest-ladder", way),
                    name => say!(self, "nearest-named", way, name = self.name(name)),
                }
            }
            _ if self.is_where_the_roll_leads(number) => say!(self, "where-roll-leads"),
            Number::Throw(id) => self.throw("new-throw", self.rules.dice(*id), &[]),
            Number::Negate(inner, _) => say!(self, "negated", number = self.operand(inner)),
            Number::Arithmetic(operator, both, _) => {
                let id = match operator {
                    Arithmetic::Add => "sum",
                    Arithmetic::Subtract => "difference",
                    Arithmetic::Multiply => "product",
                    Arithmetic::Divide => "quotient",
                    Arithmetic::Modulo => "remainder",
                    Arithmetic::Min => "smaller",
                    Arithmetic::Max => "larger",
                };
                say!(self, id, left = self.operand(&both[0]), right = self.operand(&both[1]))
            }
        }
    }

    fn is_where_the_roll_leads(&self, number: &Number) -> bool {
        use {Number::Value as Of, Value::*};
        self.trigger == Trigger::Pick
            && matches!(number, Number::Arithmetic(Arithmetic::Add, both, _)
                if matches!(**both, [Of(Position | From), Of(Roll | Steps)] | [Of(Roll | Steps), Of(Position | From)]))
    }

    pub fn pieces_on(&self, id: &str, whose: Whose, cells: &[Number]) -> String {
        let cell = match cells {
            [first, last] => say!(self, "cells-between", first = self.operand(first), last = self.operand(last)),
            _ => self.operand(&cells[0]),
        };
        say!(self, id, whose = if whose == Whose::Own { "own" } else { "others" }, cell)
    }

    pub fn value(&self, value: Value) -> String {
        let id = match value {
            Value::Round => "value-round",
            Value::Players => "value-players",
            Value::Position | Value::From if self.trigger == Trigger::Pick => "value-picked",
            Value::Position if self.trigger == Trigger::Pass => "value-passed",
            Value::Target => "where-roll-leads",
            Value::Position => "value-position",
            Value::From => "value-from",
            Value::Origin => "value-origin",
            Value::Seat => "value-seat",
            Value::Roll => "value-roll",
            Value::Destination => match self.trigger {
                Trigger::Snake if !self.is_about_others => "value-tail",
                Trigger::Ladder if !self.is_about_others => "value-top",
                _ => "value-destination",
            },
            Value::Steps => "value-steps",
            Value::Start => "value-start",
            Value::Goal => "value-goal",
            Value::Rival(Rival::Leader) => "value-leader",
            Value::Rival(Rival::Last) => "value-last",
        };
        say!(self, id)
    }

    /// The text with gaps, and what goes in them. A gap for a name alone explains itself.
    pub fn phrase(&self, phrase: &Phrase) -> (String, Vec<String>) {
        let template = self.rules.text(phrase.text);
        let known =
            phrase.numbers.iter().map(|number| self.known(number).map_or(GAP.into(), |known| known.to_string()));
        let values: Vec<String> = std::iter::once(GAP.into()).chain(known).collect();
        let gaps = template.0.iter().filter_map(|part| match *part {
            Part::Placeholder(index) if values[index] == GAP => Some(index),
            _ => None,
        });
        let filling = |index: usize| match index {
            0 => say!(self, "your-name"),
            _ => self.number(&phrase.numbers[index - 1]),
        };
        let fillings = if gaps.clone().all(|index| index == 0) { vec![] } else { gaps.map(filling).collect() };
        (template.fill(&values.iter().map(|value| value as _).collect::<Vec<_>>()), fillings)
    }

    pub fn quoted(&self, phrase: &Phrase) -> String {
        let (text, fillings) = self.phrase(phrase);
        let text = self.language.quote(text);
        match fillings.len() {
            0 => text,
            count => say!(self, "with-gaps", text, count, values = self.language.all_of(fillings)),
        }
    }
}

fn way(direction: Direction) -> &'static str {
    if direction == Direction::Next { "ahead" } else { "behind" }
}
