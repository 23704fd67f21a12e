//! The syntax tree: what was written, before any name is resolved or number checked.

use unicode_normalization::UnicodeNormalization;

pub(crate) use crate::source::{Span, Spanned};

pub(crate) type Number = Spanned<i64>;
/// A number outside a calculation.
pub(crate) type Amount = Spanned<Figure>;
/// A string, with its escapes resolved.
pub(crate) type Text = Spanned<String>;
/// A name, as it was typed. Compare names by [`name_key`].
pub(crate) type Name = Spanned<String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Digits(i64),
    Constant(Box<str>),
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Figure::Digits(number) => number.fmt(f),
            Figure::Constant(name) => name.fmt(f),
        }
    }
}

/// What two spellings of one name have in common.
pub(crate) fn name_key(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    // Going through upper case first joins `ß` with `SS`, and the two forms of sigma.
    name.nfd().flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect()
}

/// A choice among words or signs, which the builder reads and the formatter writes from one list.
pub(super) trait FromWord: Sized {
    /// The choice that begins with this word or sign, in any letter case.
    fn from_word(word: &str) -> Option<Self>;
}

macro_rules! word_enums {
    ($(enum $choice:ident { $($variant:ident = $name:literal),* $(,)? })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum $choice { $($variant),* }

        impl $choice {
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        impl FromWord for $choice {
            fn from_word(word: &str) -> Option<Self> {
                let begins = |name: &str| {
                    let parts = name.split_at_checked(word.len());
                    parts.is_some_and(|(first, rest)| {
                        first.eq_ignore_ascii_case(word) && (rest.is_empty() || rest.starts_with(' '))
                    })
                };
                [$(Self::$variant),*].into_iter().find(|choice| begins(choice.name()))
            }
        }
    )*};
}

word_enums! {
    enum BoardLayout { Zigzag = "zigzag", Spiral = "spiral" }
    enum Routes { Shared = "shared", Turned = "turned", Mirrored = "mirrored" }
    enum Collision { Share = "share", SendHome = "send home", Swap = "swap", Block = "block" }
    enum Finish { First = "first", All = "all", Round = "round" }
    enum JumpKind { Snake = "snake", Ladder = "ladder" }
    enum MoveKind { Goto = "goto", Forward = "forward", Back = "back" }
    enum WriteKind { Set = "=", Add = "+=", Subtract = "-=" }
    enum Rival { Leader = "leader", Last = "last" }
    enum Whose { Own = "own", Others = "others" }
    enum ColumnUse {
        Question = "question", Text = "text", Answer = "answer", Options = "options", Copies = "copies", Value = "value",
        Action = "action", Picture = "picture",
    }
    enum Direction { Next = "next", Previous = "previous" }
    enum Comparison { Equal = "==", NotEqual = "!=", Less = "<", AtMost = "<=", Greater = ">", AtLeast = ">=" }
    enum Arithmetic { Add = "+", Subtract = "-", Multiply = "*", Divide = "/", Modulo = "mod", Min = "min", Max = "max" }
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Comparison::Equal => left == right,
            Comparison::NotEqual => left != right,
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Greater => left > right,
            Comparison::AtLeast => left >= right,
        }
    }
}

impl Arithmetic {
    /// `None` if this divides by zero, or the result is too large.
    #[inline]
    pub fn of(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Arithmetic::Add => left.checked_add(right),
            Arithmetic::Subtract => left.checked_sub(right),
            Arithmetic::Multiply => left.checked_mul(right),
            Arithmetic::Divide => left.checked_div_euclid(right),
            Arithmetic::Modulo => (right != 0).then(|| left.wrapping_rem_euclid(right)),
            Arithmetic::Min => Some(left.min(right)),
            Arithmetic::Max => Some(left.max(right)),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct File {
    pub statements: Vec<Spanned<Statement>>,
    /// Comments and blank lines, in order, those inside statements included.
    pub trivia: Vec<Spanned<Trivia>>,
    /// Where each [`Figure::Constant`] is.
    pub named_figures: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trivia {
    /// A run of empty lines.
    BlankLine,
    /// A comment on a line of its own.
    Comment,
    /// A comment after something else.
    TrailingComment,
}

#[derive(Debug)]
pub(crate) enum Statement {
    Title(Text),
    Extends(Spanned<Base>),
    /// The size, or the columns and the rows.
    Board(Amount, Option<Amount>),
    Layout(BoardLayout),
    /// Its rows, with their braces.
    Map(Spanned<Vec<MapRow>>),
    Routes(Routes),
    Start(Amount),
    /// The goal, or the first and last of a range.
    Goal(Amount, Option<Amount>),
    Players(Amount, Option<Amount>),
    Names(Vec<Text>),
    Dice(DiceOrDeck, Option<Cells>),
    Overshoot(Spanned<Overshoot>),
    Chain(bool),
    /// It has one of the two at least.
    Enter(Option<Pattern>, Option<Spanned<Place>>),
    Collision(Collision, Option<Cells>),
    Finish(Finish),
    /// How many, and the cells where some begin.
    Pieces(Amount, Vec<Spanned<Place>>),
    Rounds(Amount),
    Language(Name),
    /// The condition, and the rule in the author's words.
    MoveRule(MoveRuleKind, Expr, Option<Text>),
    Deck(Box<Deck>),
    Colour(Cells, Name),
    Jumps(JumpKind, Vec<Jump>),
    /// The text is a label that goes with the body.
    Cell(Cells, Option<Box<Text>>, Body),
    Label(Cells, Text),
    Picture(Cells, Text),
    Effect(Box<Effect>),
    Counter(Box<Counter>),
    Constant(Constant),
    Handler(Box<Handler>),
    Note(Text),
    Message(Name, Text),
    Lints(crate::diagnostic::Level, Vec<Name>),
    Clear(Cells),
    Test(Text, Vec<Spanned<TestStep>>),
    /// A statement that did not parse: the keyword that was probably meant, and the name that it declares.
    Broken(String, Option<Name>),
}

impl Statement {
    /// The keyword of a statement that a file may have only once.
    pub fn setting(&self) -> Option<&'static str> {
        Some(match self {
            Statement::Title(_) => "game",
            Statement::Extends(_) => "extends",
            Statement::Board(..) => "board",
            Statement::Layout(_) | Statement::Map(_) => "layout",
            Statement::Routes(_) => "routes",
            Statement::Start(_) => "start",
            Statement::Goal(..) => "goal",
            Statement::Players(..) => "players",
            Statement::Names(_) => "names",
            Statement::Dice(_, None) => "dice",
            Statement::Overshoot(_) => "overshoot",
            Statement::Chain(_) => "chain",
            Statement::Enter(..) => "enter",
            Statement::Collision(..) => "collision",
            Statement::Finish(_) => "finish",
            Statement::Pieces(..) => "pieces",
            Statement::Rounds(_) => "rounds",
            Statement::Language(_) => "language",
            _ => return None,
        })
    }
}

pub(crate) type MapRow = Spanned<Vec<Spanned<MapItem>>>;

#[derive(Debug)]
pub(crate) enum MapItem {
    Cell(Figure),
    /// `.`
    Empty,
    /// What is neither, as it was typed.
    Stray(Box<str>),
}

/// A rule about which pieces may use a roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveRuleKind {
    Forbid,
    ForbidPassing,
    Must,
}

impl MoveRuleKind {
    pub fn name(self) -> &'static str {
        match self {
            MoveRuleKind::Forbid => "forbid move",
            MoveRuleKind::ForbidPassing => "forbid passing",
            MoveRuleKind::Must => "must move",
        }
    }
}

#[derive(Debug)]
pub(crate) enum Base {
    Path(String),
    BuiltIn(String),
}

#[derive(Debug)]
pub(crate) enum Overshoot {
    Stay,
    Bounce,
    Win,
    Goto(Spanned<Place>),
}

#[derive(Debug)]
pub(crate) struct Jump {
    pub from: Spanned<Place>,
    pub to: Spanned<Place>,
    /// The label of its first cell, which is no part of the span.
    pub text: Option<Box<Text>>,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Place {
    Figure(Figure),
    Start,
    Goal,
}

pub(crate) type Cells = Spanned<Vec<CellRange>>;

#[derive(Debug)]
pub(crate) struct CellRange {
    pub first: Spanned<Place>,
    pub last: Option<Spanned<Place>>,
    pub step: Option<Amount>,
    pub span: Span,
}

/// What is thrown or drawn for a roll.
#[derive(Debug)]
pub(crate) enum DiceOrDeck {
    Dice(Dice),
    Deck(Name),
}

#[derive(Debug)]
pub(crate) struct Deck {
    pub name: Name,
    pub title: Option<Text>,
    pub put_back: bool,
    pub contents: Contents,
}

#[derive(Debug)]
pub(crate) enum Contents {
    /// With their braces.
    Cards(Spanned<Vec<Spanned<Card>>>),
    Spreadsheet(Spreadsheet),
}

#[derive(Debug)]
pub(crate) struct Spreadsheet {
    pub path: Text,
    /// With their braces.
    pub lines: Option<Spanned<Vec<Spanned<SheetLine>>>>,
}

impl Spreadsheet {
    pub fn lines(&self) -> &[Spanned<SheetLine>] {
        self.lines.as_ref().map_or(&[], |lines| &lines.value)
    }

    pub fn sheet_name(&self) -> Option<&Text> {
        self.lines().iter().find_map(|line| if let SheetLine::Sheet(name) = &line.value { Some(name) } else { None })
    }
}

#[derive(Debug)]
pub(crate) enum SheetLine {
    Sheet(Text),
    FirstRow(Number),
    /// With the number of an answer's first place, if it is given.
    Columns(ColumnUse, Vec<Spanned<(Column, Option<Column>)>>, Option<Number>),
}

/// A column of a spreadsheet, from 0. It is written as letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct Column(pub usize);

impl std::fmt::Display for Column {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.0 >= 26 {
            Column(self.0 / 26 - 1).fmt(f)?;
        }
        char::from(b'A' + (self.0 % 26) as u8).fmt(f)
    }
}

#[derive(Debug)]
pub(crate) struct Card {
    pub text: Text,
    pub copies: Option<Amount>,
    pub value: Option<Amount>,
    pub options: Vec<Text>,
    pub answers: Vec<Text>,
    pub picture: Option<Text>,
    pub colour: Option<Name>,
    pub body: Option<Body>,
}

impl Card {
    pub fn new(text: Text) -> Card {
        let (options, answers) = (vec![], vec![]);
        Card { text, copies: None, value: None, options, answers, picture: None, colour: None, body: None }
    }
}

#[derive(Debug)]
pub(crate) struct Dice {
    pub groups: Vec<DiceGroup>,
    pub combine: Combine,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) struct DiceGroup {
    pub count: Option<i64>,
    pub faces: Faces,
    pub span: Span,
}

#[derive(Debug)]
pub(crate) enum Faces {
    UpTo(i64),
    Listed(Vec<Amount>),
    Spinner(Amount, Amount),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Combine {
    Sum,
    Max,
    Min,
}

pub(crate) type Pattern = Spanned<Vec<Spanned<PatternItem>>>;

#[derive(Debug)]
pub(crate) enum PatternItem {
    Value(Amount),
    Range(Amount, Amount),
    Doubles,
    Any(Amount),
    Faces(Vec<i64>),
}

#[derive(Debug)]
pub(crate) struct Effect {
    pub name: Name,
    pub parameters: Vec<Name>,
    /// The rule in the author's words.
    pub text: Option<Text>,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) struct Constant {
    pub name: Name,
    pub value: Expr,
}

#[derive(Debug)]
pub(crate) struct Counter {
    pub name: Name,
    pub shared: bool,
    pub low: Amount,
    pub high: Amount,
    pub initial: Option<Amount>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    BeforeRoll,
    Throw,
    Roll,
    Land,
    Jump(JumpKind),
    Collision,
}

#[derive(Debug)]
pub(crate) struct Handler {
    pub trigger: Trigger,
    pub pattern: Option<Pattern>,
    pub cells: Option<Cells>,
    pub times: Option<Amount>,
    /// From the first word to just before the text or the body.
    pub heading: Span,
    /// The rule in the author's words.
    pub text: Option<Text>,
    pub body: Body,
}

#[derive(Debug)]
pub(crate) struct Body {
    pub actions: Vec<Spanned<Action>>,
    /// `{ … }` rather than `: ACTION`.
    pub braced: bool,
    pub span: Span,
}

impl Body {
    /// The body without its leading `:`.
    pub fn actions_span(&self) -> Span {
        self.actions.first().filter(|_| !self.braced).map_or(self.span, |action| action.span)
    }
}

#[derive(Debug)]
pub(crate) enum Action {
    Move {
        kind: MoveKind,
        amount: Expr,
        quietly: bool,
    },
    Swap(Partner),
    Skip(Expr),
    HoldUntilRelieved(Option<Expr>),
    HoldUntilRoll(Pattern),
    Eliminate,
    RollAgain,
    ExtraMove(Expr),
    EndTurn,
    Stay,
    CancelMove,
    CancelTurn,
    /// The target is `None` for `steps`.
    Write(Option<Name>, WriteKind, Expr),
    Let(Name, Expr),
    If(Vec<(Expr, Body)>, Option<Body>),
    With(Who, Body),
    Say(Text),
    Call(Name, Vec<Expr>),
    /// The question, and the options with their braces.
    Choose(Text, Spanned<Vec<Spanned<MenuOption>>>),
    Throw(DiceOrDeck),
    Draw(Name),
}

#[derive(Debug)]
pub(crate) struct MenuOption {
    pub text: Text,
    pub condition: Option<Expr>,
    pub body: Body,
}

/// Whom a `with` is for. `C` says which pieces can be chosen.
#[derive(Clone, Debug)]
pub(crate) enum Who<C = Option<Cells>> {
    Occupants,
    Others,
    One(Partner<C>),
}

/// One piece, for `with` or `swap`.
#[derive(Clone, Debug)]
pub(crate) enum Partner<C = Option<Cells>> {
    Rival(Rival),
    Chosen(C),
}

pub(crate) type Expr = Box<Spanned<ExprKind>>;

#[derive(Debug)]
pub(crate) enum ExprKind {
    Number(i64),
    Value(Value),
    Name(String),
    Group(Expr),
    Die(Expr),
    Nearest(Direction, Landmark),
    Throw(Dice),
    /// A cell, or the first and last of a range.
    Pieces(Whose, Expr, Option<Expr>),
    /// The question, and the chance of a yes in percent.
    Ask(Box<(Asked, Option<Amount>)>),
    /// The question, and the first and last number.
    Choose(Box<(Text, [Expr; 2])>),
    Negate(Expr),
    Not(Expr),
    Binary(Operator, Expr, Expr),
    In {
        item: Expr,
        cells: Cells,
        negated: bool,
    },
}

#[derive(Debug)]
pub(crate) enum Asked {
    Text(Text, Answer),
    Deck(Name),
}

#[derive(Debug)]
pub(crate) enum Answer {
    Unknown,
    Number(Expr),
    Texts(Vec<Text>),
}

#[derive(Debug)]
pub(crate) enum Landmark {
    Jump(JumpKind),
    /// An effect or a colour.
    Named(Name),
}

/// A number that the game supplies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Position,
    From,
    Origin,
    Seat,
    Roll,
    Destination,
    Steps,
    Start,
    Goal,
    Rival(Rival),
    /// Its name is not reserved, so it is not among [`Value::NAMED`].
    Players,
    /// Nor are these.
    Round,
    Target,
}

impl Value {
    pub const NAMED: [(&'static str, Value); 11] = [
        ("position", Value::Position),
        ("from", Value::From),
        ("origin", Value::Origin),
        ("seat", Value::Seat),
        ("roll", Value::Roll),
        ("destination", Value::Destination),
        ("steps", Value::Steps),
        ("start", Value::Start),
        ("goal", Value::Goal),
        ("leader", Value::Rival(Rival::Leader)),
        ("last", Value::Rival(Rival::Last)),
    ];

    pub const UNRESERVED: [(&'static str, Value); 3] =
        [("players", Value::Players), ("round", Value::Round), ("target", Value::Target)];

    pub fn from_name(name: &str) -> Option<Value> {
        Value::NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// Those that are not reserved included.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Value::NAMED.into_iter().chain(Value::UNRESERVED).map(|(name, _)| name)
    }

    pub fn name(self) -> &'static str {
        let mut all = Value::NAMED.into_iter().chain(Value::UNRESERVED);
        all.find(|&(_, value)| value == self).expect("every value is named").0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Compare(comparison) => comparison.name(),
            Operator::Arithmetic(arithmetic) => arithmetic.name(),
        }
    }
}

#[derive(Debug)]
pub(crate) enum TestStep {
    Player(Text, Vec<Spanned<Place>>),
    Answers(Vec<Spanned<crate::script::Answer>>),
    Choices(Vec<Spanned<ScriptedChoice>>),
    /// Faces, grouped as `+` joined them.
    Rolls(Vec<Spanned<Vec<Number>>>),
    Seed(SeedNumber),
    Expect(Text, Expectation),
    ExpectDraw,
    ExpectSays(Text),
    ExpectSnapshot,
}

/// A seed can be larger than any other number.
#[derive(Debug)]
pub(crate) enum SeedNumber {
    Digits(u64),
    Other(Amount),
}

#[derive(Debug)]
pub(crate) enum ScriptedChoice {
    Figure(Amount),
    Text(String),
}

#[derive(Debug)]
pub(crate) enum Expectation {
    At(Vec<Spanned<Place>>),
    Wins,
    Next,
    Has(Amount, Name),
}
