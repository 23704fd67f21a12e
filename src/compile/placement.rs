//! Where each action and value may stand.
//!
//! What a body does itself is judged as it is lowered. What its effects do is judged in `effects`, by the same rules.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Span, Spanned};
use crate::syntax::{Action, MoveRuleKind};

/// What must be true of the place where an action or a value stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Requirement {
    /// It acts on the player whose turn it is, so it is not inside a `with`.
    Mover,
    /// The dice have been thrown.
    Thrown,
    /// A piece has been picked.
    Picked,
    /// The mover's piece has yet to make the roll's own move.
    Aiming,
    /// The dice have not been thrown yet.
    NotThrown,
    /// The game can wait there for a throw, an answer, a card or a choice.
    Reply,
}

/// An action or a value that cannot stand everywhere, with one of its requirements.
#[derive(Clone, Copy)]
pub(super) struct Construct {
    pub requirement: Requirement,
    /// What a message calls it.
    pub what: &'static str,
    pub span: Span,
}

impl Construct {
    /// Adds this to a list, unless an earlier one there has the same requirement.
    pub fn add_to(self, list: &mut Vec<Construct>) {
        list.extend(list.iter().all(|first| first.requirement != self.requirement).then_some(self));
    }
}

/// When a body runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Timing {
    /// With the handler's heading.
    BeforeThrow(Span),
    /// In `on throw`, with its heading.
    BeforePick(Span),
    /// In a condition of step 2, an `on roll` or a card that is used as dice.
    BeforeMove,
    AfterMove,
    /// An effect runs when it is called.
    #[default]
    Callers,
}

/// What is around a place in a body, which decides whether a requirement is met there.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub timing: Timing,
    /// The `with` that it is in.
    pub with: Option<Span>,
    pub known_in_advance: Option<(KnownInAdvance, Span)>,
}

/// A calculation that cannot wait for a throw, an answer, a card or a choice.
#[derive(Clone, Copy)]
pub(super) enum KnownInAdvance {
    /// An option's condition. The span is of the option's text.
    Option,
    MoveRule(MoveRuleKind),
    /// The span is of the question.
    Answer,
}

impl Surroundings {
    /// The fault, if the construct cannot stand here.
    pub fn refusal(self, Construct { requirement, what, span }: Construct) -> Option<Diagnostic> {
        let misplaced = |message: String, label| Diagnostic::new(Code::MisplacedAction, message).label(span, label);
        Some(match (requirement, self.timing) {
            (Requirement::Mover, _) => {
                let with = self.with?;
                misplaced(format!("{what} is only for the player whose turn it is"), "not possible for another player")
                    .label(with, "this acts on other players")
                    .with_help("move it out of the `with`")
            }
            (Requirement::Thrown | Requirement::Picked | Requirement::Aiming, Timing::BeforeThrow(heading)) => {
                misplaced(format!("{what} must wait until the dice are thrown"), "too early")
                    .label(heading, "this runs before the throw")
                    .with_help("move it to an `on roll`; a counter can carry a decision from here to there")
            }
            (Requirement::Picked | Requirement::Aiming, Timing::BeforePick(heading)) => {
                misplaced(format!("{what} must wait until a piece is picked"), "too early")
                    .label(heading, "this runs before the pick")
                    .with_help("move it to an `on roll`, which runs once a piece may use the roll")
            }
            (Requirement::Aiming, Timing::AfterMove) => {
                misplaced(format!("{what} is known only before the roll's own move"), "the piece has moved by now")
                    .with_help("write `position` for the cell where the piece is")
            }
            (Requirement::NotThrown, Timing::BeforePick(_) | Timing::BeforeMove | Timing::AfterMove) => {
                misplaced(format!("{what} is only for `before roll`"), "the dice have been thrown by now").with_help(
                    "pick the dice first, as in `before roll at 12: throw d4`; or throw more, as in `forward d4`",
                )
            }
            (Requirement::Reply, _) => {
                let (known_in_advance, place) = self.known_in_advance?;
                let (question, label, when) = match known_in_advance {
                    KnownInAdvance::Option => ("whether an option is open", "the option", "before the `choose`"),
                    KnownInAdvance::MoveRule(MoveRuleKind::Must) => {
                        ("whether a piece must move", "tested for each piece", "in `on throw`")
                    }
                    KnownInAdvance::MoveRule(_) => {
                        ("whether a move is forbidden", "tested for each piece", "in `before roll`")
                    }
                    KnownInAdvance::Answer => ("the right answer", "the question", "before the `ask`"),
                };
                let keeper = if let KnownInAdvance::MoveRule(_) = known_in_advance { "" } else { "with `let` or " };
                misplaced(format!("{what} cannot decide {question}"), "not known in advance")
                    .label(place, label)
                    .with_help(format!("do it {when}, and keep the result {keeper}in a counter"))
            }
            (Requirement::Thrown | Requirement::Picked | Requirement::Aiming | Requirement::NotThrown, _) => {
                return None;
            }
        })
    }
}

/// An action's own requirements, without those of the actions and expressions inside it.
pub(super) fn constructs_of(action: &Spanned<Action>) -> impl Iterator<Item = Construct> {
    const ANYBODYS: &[Requirement] = &[Requirement::Picked];
    const MOVERS: &[Requirement] = &[Requirement::Picked, Requirement::Mover];
    const OF_THE_TURN: &[Requirement] = &[Requirement::Thrown, Requirement::Mover];
    let mut span = action.span;
    let (what, requirements) = match &action.value {
        Action::Move { .. } => ("a move", ANYBODYS),
        Action::Skip(_) => ("`skip`", ANYBODYS),
        Action::HoldUntilRelieved(_) | Action::HoldUntilRoll(_) => ("`hold`", ANYBODYS),
        Action::Eliminate => ("`eliminate`", ANYBODYS),
        Action::Draw(_) => ("`draw`", ANYBODYS),
        Action::With(_, body) => {
            span.end = body.span.start;
            ("`with`", MOVERS)
        }
        Action::Swap(_) => ("`swap`", MOVERS),
        Action::RollAgain => ("`roll again`", OF_THE_TURN),
        Action::EndTurn => ("`end turn`", OF_THE_TURN),
        Action::Stay => ("`stay`", OF_THE_TURN),
        Action::ExtraMove(_) => ("`extra move`", OF_THE_TURN),
        Action::CancelMove => ("`cancel move`", MOVERS),
        Action::CancelTurn => ("`cancel turn`", OF_THE_TURN),
        Action::Write(None, ..) => ("changing `steps`", OF_THE_TURN),
        Action::Choose(question, _) => {
            span.end = question.span.end;
            ("`choose`", &[Requirement::Mover][..])
        }
        Action::Throw(_) => ("`throw`", &[Requirement::NotThrown][..]),
        Action::Write(Some(_), ..) | Action::Let(..) | Action::If(..) | Action::Say(_) | Action::Call(..) => {
            ("", &[][..])
        }
    };
    requirements.iter().map(move |&requirement| Construct { requirement, what, span })
}
