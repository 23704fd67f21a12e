//! Where each action and value may stand.
//!
//! What a body does itself is judged as it is lowered. What its effects do is judged in `effects`, by the same rules.

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Span, Spanned};
use crate::syntax::Action;

/// What an action or a value asks of the place where it stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    /// The subject is the player whose turn it is.
    Mover,
    /// The dice have been thrown.
    Thrown,
    /// They have not.
    NotThrown,
    /// It may throw, ask, draw or choose.
    Reply,
}

/// An action or a value, with something that it asks.
#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub demand: Demand,
    pub what: &'static str,
    pub span: Span,
}

/// When a body runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Timing {
    /// With the handler's heading.
    BeforeThrow(Span),
    AfterThrow,
    /// An effect runs when it is called.
    #[default]
    Callers,
}

/// All that decides what is allowed at a place in a body.
#[derive(Clone, Copy, Default)]
pub(super) struct Surroundings {
    pub timing: Timing,
    /// The `with` that it is in.
    pub with: Option<Span>,
    pub foreknown: Option<(Foreknown, Span)>,
}

/// A calculation that must be known without a reply.
#[derive(Clone, Copy)]
pub(super) enum Foreknown {
    /// Its condition. The span is of its text.
    Option,
    ForbiddenMove,
    /// The span is of the question.
    Answer,
}

impl Surroundings {
    pub fn refusal(self, Deed { demand, what, span }: Deed) -> Option<Diagnostic> {
        let misplaced = |message: String, label| Diagnostic::new(Code::MisplacedAction, message).label(span, label);
        Some(match (demand, self.timing) {
            (Demand::Mover, _) => {
                let with = self.with?;
                misplaced(format!("{what} is only for the player whose turn it is"), "not possible for another player")
                    .label(with, "this acts on other players")
                    .with_help("move it out of the `with`")
            }
            (Demand::Thrown, Timing::BeforeThrow(heading)) => {
                misplaced(format!("{what} must wait until the dice are thrown"), "too early")
                    .label(heading, "this runs before the throw")
                    .with_help("move it to an `on roll`; a counter can carry a decision from here to there")
            }
            (Demand::NotThrown, Timing::AfterThrow) => {
                misplaced(format!("{what} is only for `before roll`"), "the dice have been thrown by now").with_help(
                    "pick the dice first, as in `before roll at 12: throw d4`; or throw more, as in `forward d4`",
                )
            }
            (Demand::Reply, _) => {
                let (foreknown, place) = self.foreknown?;
                let (question, label, when) = match foreknown {
                    Foreknown::Option => ("whether an option is open", "the option", "before the `choose`"),
                    Foreknown::ForbiddenMove => {
                        ("whether a move is forbidden", "tested for each piece", "in `before roll`")
                    }
                    Foreknown::Answer => ("the right answer", "the question", "before the `ask`"),
                };
                let keeper = if let Foreknown::ForbiddenMove = foreknown { "" } else { "with `let` or " };
                misplaced(format!("{what} cannot decide {question}"), "not known in advance")
                    .label(place, label)
                    .with_help(format!("do it {when}, and keep the result {keeper}in a counter"))
            }
            (Demand::Thrown | Demand::NotThrown, _) => return None,
        })
    }
}

/// What an action asks, leaving aside the actions and expressions in it.
pub(super) fn deeds_of(action: &Spanned<Action>) -> impl Iterator<Item = Deed> {
    const ANYBODYS: &[Demand] = &[Demand::Thrown];
    const MOVERS: &[Demand] = &[Demand::Thrown, Demand::Mover];
    let mut span = action.span;
    let (what, demands) = match &action.value {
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
        Action::RollAgain => ("`roll again`", MOVERS),
        Action::EndTurn => ("`end turn`", MOVERS),
        Action::Stay => ("`stay`", MOVERS),
        Action::CancelMove | Action::CancelTurn => ("`cancel`", MOVERS),
        Action::Write(None, ..) => ("changing `steps`", MOVERS),
        Action::Choose(question, _) => {
            span.end = question.span.end;
            ("`choose`", &[Demand::Mover][..])
        }
        Action::Throw(_) => ("`throw`", &[Demand::NotThrown][..]),
        Action::Write(Some(_), ..) | Action::Let(..) | Action::If(..) | Action::Say(_) | Action::Call(..) => {
            ("", &[][..])
        }
    };
    demands.iter().map(move |&demand| Deed { demand, what, span })
}
