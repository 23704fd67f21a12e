//! Cells, dice, numbers and conditions in plain words, addressed to the player.

use crate::diagnostic::{count, join};
use crate::ir::{
    Arithmetic, Body, CellSet, Combine, Comparison, Condition, Dice, Die, Direction, Landmark, Number, Phrase,
    Progression, Rival, Rules, Value, Whose,
};

pub(crate) fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// More than a cell or a heading can show, and little enough to repeat for every cell.
pub(super) fn beginning(text: &str) -> &str {
    text.char_indices().nth(200).map_or(text, |(end, _)| &text[..end])
}

pub(crate) fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// `5`, `5 or 9`, `10 to 20`; 0 is the start.
pub(super) fn cells(cells: &CellSet, conjunction: &str) -> String {
    let name = |cell: u32| if cell == 0 { "the start".into() } else { cell.to_string() };
    let run = |&(first, last): &(u32, u32)| match last - first {
        0 | 1 => (first..=last).map(name).collect(),
        _ => vec![format!("{} to {last}", name(first))],
    };
    join(cells.runs().iter().flat_map(run), conjunction)
}

/// In letters if it is small, so that it is not taken for a cell or a roll.
pub(crate) fn small(number: usize) -> String {
    let names = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    names.get(number).map_or(number.to_string(), ToString::to_string)
}

/// `one die`, `two dice`, `one 8-sided die`.
pub(super) fn dice(dice: &Dice) -> String {
    if let Some((_, name)) = &dice.deck {
        return card_of(name);
    }
    let alike = |alike: &[Die]| {
        let number = small(alike.len());
        let (noun, spinners) = if alike.len() == 1 { ("die", "spinner") } else { ("dice", "spinners") };
        match &alike[0] {
            Die::UpTo(6) => format!("{number} {noun}"),
            Die::UpTo(sides) => format!("{number} {sides}-sided {noun}"),
            Die::Listed(faces) => format!("{number} {noun} marked {}", join(faces.iter(), "and")),
            Die::Spinner(low, high) => format!("{number} {spinners} marked {low} to {high}"),
        }
    };
    join(dice.dice.chunk_by(|a, b| a == b).map(alike), "and")
}

pub(super) fn card_of(deck: &str) -> String {
    format!("a card from the “{}” deck", spaced(beginning(deck)))
}

/// What is done with them: `roll`, `spin` or `draw`.
pub(super) fn verb(dice: &Dice) -> &'static str {
    match dice.deck {
        Some(_) => "draw",
        None if dice.dice.iter().all(Die::is_a_spinner) => "spin",
        None => "roll",
    }
}

/// What counts of several dice: `total`, `highest` or `lowest`.
pub(super) fn combined(dice: &Dice) -> Option<&'static str> {
    (dice.dice.len() > 1).then_some(match dice.combine {
        Combine::Sum => "total",
        Combine::Max => "highest",
        Combine::Min => "lowest",
    })
}

/// When a body runs, which decides what some of its words mean.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Moment {
    /// A piece is tested for a `forbid move`.
    Pick,
    Roll,
    Land,
    Snake,
    Ladder,
    Collision,
    Other,
}

/// What the words of one body refer to.
pub(super) struct Wording<'a> {
    pub rules: &'a Rules,
    body: &'a Body,
    /// The numbers that its parameters stand for, if they are known.
    arguments: Vec<i64>,
    /// Inside `with`, where the subject is not the reader.
    pub is_about_others: bool,
    pub moment: Moment,
}

impl<'a> Wording<'a> {
    pub fn new(rules: &'a Rules, body: &'a Body, moment: Moment) -> Wording<'a> {
        Wording { rules, body, arguments: vec![], is_about_others: false, moment }
    }

    pub fn within(&self, effect: &'a Body, arguments: Vec<i64>) -> Wording<'a> {
        Wording { body: effect, arguments, ..*self }
    }

    pub fn about_others(&self) -> Wording<'a> {
        Wording { is_about_others: true, ..self.within(self.body, self.arguments.clone()) }
    }

    pub fn pronouns(&self) -> (&'static str, &'static str) {
        if self.is_about_others { ("they", "their") } else { ("you", "your") }
    }

    pub fn known(&self, number: &Number) -> Option<i64> {
        match *number {
            Number::Constant(number) => Some(number),
            Number::Local(local) => self.arguments.get(local as usize).copied(),
            _ => None,
        }
    }

    pub fn amount(&self, number: &Number, noun: &str) -> String {
        self.known(number).map_or_else(|| format!("as many {noun}s as {}", self.number(number)), |n| count(n, noun))
    }

    pub fn number(&self, number: &Number) -> String {
        match number {
            Number::Choose(menu) => {
                let (first, last) = (self.operand(&menu.bounds[0]), self.operand(&menu.bounds[1]));
                format!("a number that you choose (“{}”) from {first} to {last}", self.phrase(&menu.question))
            }
            Number::Constant(number) => number.to_string(),
            Number::Local(local) => match self.known(number) {
                Some(number) => number.to_string(),
                None => format!("“{}”", spaced(&self.body.locals[*local as usize])),
            },
            Number::Counter(id) => {
                let counter = &self.rules.counters[id.0 as usize];
                format!("{} {} count", if counter.shared { "the" } else { self.pronouns().1 }, spaced(&counter.name))
            }
            Number::Value(value) => self.value(*value),
            Number::Die(which) => match self.known(which) {
                Some(which @ 1..=3) => format!("the {} die", ["first", "second", "third"][which as usize - 1]),
                _ => format!("die number {}", self.operand(which)),
            },
            Number::Pieces(whose, cell) => format!("the number of {} on {}", self.pieces(*whose), self.operand(cell)),
            Number::Nearest(direction, landmark) => {
                let side = if *direction == Direction::Next { "ahead" } else { "behind" };
                let Landmark { name, is_colour, .. } = &self.rules.tables.landmarks[*landmark as usize];
                format!("the nearest {}{} {side}", spaced(name), if *is_colour { " cell" } else { "" })
            }
            _ if self.is_where_the_roll_leads(number) => "the cell that the roll leads to".into(),
            Number::Throw(id) => {
                let thrown = self.rules.dice(*id);
                let part = combined(thrown).filter(|_| thrown.combine != Combine::Sum);
                format!(
                    "{}a new {} of {}",
                    part.map_or(String::new(), |part| format!("the {part} in ")),
                    verb(thrown),
                    dice(thrown)
                )
            }
            Number::Negate(inner, _) => format!("minus {}", self.operand(inner)),
            Number::Arithmetic(operator, both, _) => {
                let (left, right) = (self.operand(&both[0]), self.operand(&both[1]));
                match operator {
                    Arithmetic::Add => format!("{left} plus {right}"),
                    Arithmetic::Subtract => format!("{left} minus {right}"),
                    Arithmetic::Multiply => format!("{left} times {right}"),
                    Arithmetic::Divide => format!("{left} divided by {right} (rounded down)"),
                    Arithmetic::Modulo => format!("the remainder of {left} divided by {right}"),
                    Arithmetic::Min => format!("the smaller of {left} and {right}"),
                    Arithmetic::Max => format!("the larger of {left} and {right}"),
                }
            }
        }
    }

    pub fn operand(&self, number: &Number) -> String {
        let told = self.number(number);
        let is_long = matches!(number, Number::Arithmetic(..) | Number::Choose(_));
        if is_long && !self.is_where_the_roll_leads(number) { format!("({told})") } else { told }
    }

    fn is_where_the_roll_leads(&self, number: &Number) -> bool {
        use {Number::Value as Of, Value::*};
        self.moment == Moment::Pick
            && matches!(number, Number::Arithmetic(Arithmetic::Add, both, _)
                if matches!(**both, [Of(Position | From), Of(Roll | Steps)] | [Of(Roll | Steps), Of(Position | From)]))
    }

    fn pieces(&self, whose: Whose) -> String {
        if whose == Whose::Own {
            format!("{} other pieces", self.pronouns().1)
        } else {
            "the other players’ pieces".into()
        }
    }

    pub fn value(&self, value: Value) -> String {
        let your = self.pronouns().1;
        match value {
            Value::Round => "the number of the round".into(),
            Value::Players => "the number of players".into(),
            Value::Position | Value::From if self.moment == Moment::Pick => "its cell".into(),
            Value::Position if self.rules.settings.pieces > 1 => format!("{your} piece’s cell"),
            Value::Position => format!("{your} cell"),
            Value::From => "the cell you came from".into(),
            Value::Origin => "the cell where your turn began".into(),
            Value::Seat => format!("{your} place in the turn order"),
            Value::Roll => "your roll".into(),
            Value::Destination => match self.moment {
                Moment::Snake if !self.is_about_others => "the snake’s tail".into(),
                Moment::Ladder if !self.is_about_others => "the ladder’s top".into(),
                _ => format!("the end of the snake or ladder on {your} cell"),
            },
            Value::Steps => "the length of your move".into(),
            Value::Start => "the start".into(),
            Value::Goal => "the finish".into(),
            Value::Rival(Rival::Leader) => "the leader’s cell".into(),
            Value::Rival(Rival::Last) => "the last player’s cell".into(),
        }
    }

    /// That the condition `holds`, or that it does not.
    pub fn condition(&self, condition: &Condition, holds: bool) -> String {
        let pick = |yes, no| if holds { yes } else { no };
        match condition {
            Condition::Compare(comparison, both)
                if let [Number::Pieces(whose, cell), Number::Constant(bound)] = &**both
                    && let Some(is_any) = asks_for_any(*comparison, *bound) =>
            {
                let how_many = if is_any == holds { "one" } else { "none" };
                format!("{how_many} of {} is on {}", self.pieces(*whose), self.operand(cell))
            }
            Condition::Compare(comparison, both) => {
                let relation = match comparison {
                    Comparison::Equal => pick("is", "is not"),
                    Comparison::NotEqual => pick("is not", "is"),
                    Comparison::Less => pick("is less than", "is at least"),
                    Comparison::AtMost => pick("is at most", "is more than"),
                    Comparison::Greater => pick("is more than", "is at most"),
                    Comparison::AtLeast => pick("is at least", "is less than"),
                };
                format!("{} {relation} {}", self.number(&both[0]), self.number(&both[1]))
            }
            Condition::In(number, list) => {
                format!("{} {} {}", self.number(number), pick("is", "is not"), join(list.iter().map(progression), "or"))
            }
            Condition::Not(inner) => self.condition(inner, !holds),
            Condition::And(both) | Condition::Or(both) => {
                let side = |side: &Condition| {
                    let is_alike = std::mem::discriminant(side) == std::mem::discriminant(condition);
                    let told = self.condition(side, holds);
                    if is_compound(side) && !is_alike { format!("({told})") } else { told }
                };
                let word = if matches!(condition, Condition::And(_)) { pick("and", "or") } else { pick("or", "and") };
                format!("{} {word} {}", side(&both[0]), side(&both[1]))
            }
            Condition::AskCard(deck, _) => {
                let (you, card) = (self.pronouns().0, card_of(&self.rules.deck(*deck).name));
                format!("{you} give {} answer to {card}", pick("the right", "a wrong"))
            }
            Condition::Ask(question, _, Some(_)) => {
                let you = self.pronouns().0;
                format!("{you} give {} answer to “{}”", pick("the right", "a wrong"), self.phrase(question))
            }
            Condition::Ask(question, ..) => {
                format!("{} say {} to “{}”", self.pronouns().0, pick("yes", "no"), self.phrase(question))
            }
        }
    }

    pub fn phrase(&self, phrase: &Phrase) -> String {
        let told = |number| self.known(number).map_or_else(|| format!("[{}]", self.number(number)), |n| n.to_string());
        let values: Vec<String> = std::iter::once("[name]".into()).chain(phrase.numbers.iter().map(told)).collect();
        self.rules.text(phrase.text).fill(&values.iter().map(|value| value as _).collect::<Vec<_>>())
    }
}

/// Whether comparing a count with this bound asks if there is any (`true`), or none.
fn asks_for_any(comparison: Comparison, bound: i64) -> Option<bool> {
    match (comparison, bound) {
        (Comparison::Greater | Comparison::NotEqual, 0) | (Comparison::AtLeast, 1) => Some(true),
        (Comparison::Equal | Comparison::AtMost, 0) | (Comparison::Less, 1) => Some(false),
        _ => None,
    }
}

fn is_compound(condition: &Condition) -> bool {
    match condition {
        Condition::Not(inner) => is_compound(inner),
        _ => matches!(condition, Condition::And(_) | Condition::Or(_)),
    }
}

fn progression(&Progression { first, last, step }: &Progression) -> String {
    match step {
        _ if first == last => first.to_string(),
        1 => format!("from {first} to {last}"),
        _ => format!("from {first} to {last} in steps of {step}"),
    }
}
