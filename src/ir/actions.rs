//! Actions and expressions. Numbers and conditions are separate types, so a mismatch cannot be represented.

use super::{Arithmetic, CellSet, Comparison, DeckId, DiceId, Direction, MoveKind, Site, TextId, Value, Whose};

pub(crate) type Who = crate::syntax::Who<Chosen>;
pub(crate) type Partner = crate::syntax::Partner<Chosen>;

/// `chosen at CELLS`.
#[derive(Clone, Debug)]
pub(crate) struct Chosen {
    /// Of the route of whoever is chosen.
    pub cells: Option<CellSet>,
    pub site: Site,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CounterId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EffectId(pub u32);

/// The actions of a cell, a handler or an effect.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub actions: Vec<Action>,
    /// The names of its parameters and then of its `let`s, which `Number::Local` indexes.
    pub locals: Vec<String>,
}

impl Body {
    /// Its actions and those in its blocks, in no order. Those of the effects that it runs are not among them.
    pub fn own_actions(&self) -> impl Iterator<Item = &Action> {
        let mut pending: Vec<&Action> = self.actions.iter().collect();
        std::iter::from_fn(move || {
            let action = pending.pop()?;
            pending.extend(action.blocks().into_iter().flatten());
            Some(action)
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Action {
    Move {
        kind: MoveKind,
        amount: Number,
        quietly: bool,
    },
    Swap(Partner),
    Skip(Number),
    HoldUntilRelieved(Option<Number>, Site),
    /// An index into `Tables::holds`.
    HoldUntilRoll(u32),
    Eliminate(Site),
    RollAgain,
    ExtraMove(Number),
    EndTurn,
    Stay,
    CancelMove,
    CancelTurn,
    /// `+=` and `-=` have become arithmetic.
    Write(Target, Number),
    /// With the site of each arm, and last of the `else` if one is written.
    If(Vec<(Condition, Vec<Action>)>, Vec<Action>, Box<[Site]>),
    With(Who, Vec<Action>),
    Say(Phrase),
    Call(EffectId, Vec<Number>),
    Choose(Box<Menu>),
    /// Only in `before roll`: the dice of this roll.
    Throw(DiceId),
    Draw(DeckId),
    Release,
}

impl Action {
    /// The blocks that are written in it.
    pub fn blocks(&self) -> Vec<&[Action]> {
        use Action::*;
        match self {
            If(arms, otherwise, _) => arms.iter().map(|(_, arm)| &arm[..]).chain([&otherwise[..]]).collect(),
            With(_, actions) => vec![actions],
            Choose(menu) => menu.options.iter().map(|option| &option.actions[..]).collect(),
            Move { .. } | Swap(_) | Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release => {
                vec![]
            }
            RollAgain | EndTurn | Stay | CancelMove | CancelTurn | Write(..) | Say(_) | Call(..) | Throw(_)
            | Draw(_) | ExtraMove(_) => vec![],
        }
    }

    /// Whether it moves a piece by itself, and not through its blocks, an effect or a card.
    pub fn moves(&self) -> bool {
        use Action::*;
        match self {
            Move { .. } | Swap(_) => true,
            // These take moves back.
            CancelMove | CancelTurn => false,
            // It is a roll of its own.
            ExtraMove(_) => false,
            If(..) | With(..) | Choose(_) | Call(..) | Draw(_) | Write(..) | Say(_) | Throw(_) | Stay => false,
            Skip(_) | HoldUntilRelieved(..) | HoldUntilRoll(_) | Eliminate(_) | Release | RollAgain | EndTurn => false,
        }
    }
}

/// `choose "Question" { … }`.
#[derive(Clone, Debug)]
pub(crate) struct Menu {
    pub question: Phrase,
    pub options: Vec<MenuOption>,
    pub site: Site,
}

#[derive(Clone, Debug)]
pub(crate) struct MenuOption {
    pub text: Phrase,
    /// It neither throws, asks nor chooses.
    pub condition: Option<Condition>,
    pub actions: Vec<Action>,
    /// Its text.
    pub site: Site,
}

/// `choose "Question" E..E`.
#[derive(Clone, Debug)]
pub(crate) struct NumberMenu {
    pub question: Phrase,
    pub bounds: [Number; 2],
    pub site: Site,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Target {
    Counter(CounterId),
    Steps,
    Local(u32),
}

/// A text and the numbers for its placeholders.
#[derive(Clone, Debug)]
pub(crate) struct Phrase {
    pub text: TextId,
    pub numbers: Vec<Number>,
}

#[derive(Clone, Debug)]
pub(crate) enum Number {
    Constant(i64),
    Local(u32),
    Counter(CounterId),
    Value(Value),
    Die(Box<Number>),
    /// How many pieces stand on a cell, or on the cells from a first to a last.
    Pieces(Whose, Box<[Number]>),
    /// The subject's cell on the square that the mover has left, or else its position: where `collision swap` sends it.
    Vacated,
    /// An index into `Tables::landmarks`.
    Nearest(Direction, u32),
    Throw(DiceId),
    Choose(Box<NumberMenu>),
    Negate(Box<Number>, Site),
    Arithmetic(Arithmetic, Box<[Number; 2]>, Site),
}

impl Number {
    /// The numbers that it is worked out from, in order.
    pub fn operands(&self) -> &[Number] {
        use Number::*;
        match self {
            Die(operand) | Negate(operand, _) => std::slice::from_ref(operand),
            Pieces(_, cells) => cells,
            Arithmetic(_, operands, _) => &operands[..],
            Choose(menu) => &menu.bounds,
            Constant(_) | Local(_) | Counter(_) | Value(_) | Nearest(..) | Throw(_) | Vacated => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Compare(Comparison, Box<[Number; 2]>),
    In(Number, Vec<Progression>),
    Not(Box<Condition>),
    And(Box<[Condition; 2]>),
    Or(Box<[Condition; 2]>),
    /// The question, the chance of a yes in percent, and the right answer.
    Ask(Phrase, u8, Answer),
    /// A deck with no bodies, and the chance of a yes.
    AskCard(DeckId, u8),
}

#[derive(Clone, Debug)]
pub(crate) enum Answer {
    Unknown,
    /// It neither throws, asks nor chooses.
    Number(Box<Number>),
    /// Any of these is right.
    Texts(Vec<Phrase>),
}

impl Answer {
    /// The numbers that it is worked out from.
    pub fn numbers(&self) -> Vec<&Number> {
        match self {
            Answer::Unknown => vec![],
            Answer::Number(number) => vec![number],
            Answer::Texts(texts) => texts.iter().flat_map(|text| &text.numbers).collect(),
        }
    }
}

/// `first..last step n`, never empty.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progression {
    pub first: i64,
    pub last: i64,
    pub step: u64,
}

impl Progression {
    pub fn contains(self, number: i64) -> bool {
        (self.first..=self.last).contains(&number) && number.abs_diff(self.first).is_multiple_of(self.step)
    }
}
