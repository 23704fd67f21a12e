//! What a cell shows of its rules: an icon for what it does, a caption, and small signs in its corner.

use std::borrow::Cow;

use super::built_in;
use super::floor::Square;
use super::icons::Icon;
use crate::ir::{
    Action, Cell, Collision, Condition, Deck, Direction, Handler, HandlersByCell, MoveKind, Number, Paint, PictureId,
    Routes, Rules, Target, Value,
};
use crate::language::{capitalised, say, spaced};

#[derive(Default, PartialEq)]
pub(super) struct Marks<'a> {
    pub icon: Option<Icon>,
    /// The author's words, which must stand whole somewhere.
    pub label: Option<Cow<'a, str>>,
    /// snl's own, for a cell that has none and has room.
    pub caption: Option<String>,
    pub signs: Vec<Icon>,
    pub paint: Option<Paint>,
    pub picture: Option<PictureId>,
}

impl<'a> Marks<'a> {
    /// Of one of the cells on this square.
    pub fn on(rules: &'a Rules, square: &Square, cell: Cell) -> Marks<'a> {
        let mut marks = Marks::of(rules, cell);
        if cell == Cell(0) {
            (marks.icon, marks.caption) = (Some(Icon::Flag), Some(say!(rules.settings.language, "caption-start")));
            marks.signs.clear();
        }
        // Where no other side comes, there is nobody to be safe from.
        if rules.board.routes() != Routes::Shared && square.cells.len() == 1 {
            marks.signs.retain(|&sign| sign != Icon::Shield);
        }
        marks
    }

    /// Whether it leaves the middle of its square empty.
    pub fn is_bare(&self) -> bool {
        self.label.is_none() && self.caption.is_none() && self.icon.is_none() && self.picture.is_none()
    }

    fn of(rules: &Rules, cell: Cell) -> Marks<'_> {
        let (board, handlers, language) = (&rules.board, &rules.handlers, rules.settings.language);
        let actions = rules.body_at(cell).map(|body| body.body.actions.as_slice());
        let (icon, caption) = match actions {
            Some(actions) => (Some(icon(rules, actions, cell)), caption(rules, actions)),
            None if board.is_goal(cell) => {
                (Some(Icon::Cup), board.is_home(cell).then(|| say!(language, "caption-finish")))
            }
            None if cell == board.start => {
                (rules.jump_at(cell).is_none().then_some(Icon::Flag), Some(say!(language, "caption-start")))
            }
            None => (None, None),
        };
        let names_it = |all: &[Handler], by_cell: &HandlersByCell| {
            by_cell.candidates(cell).any(|index| all[index].cells.is_some() && all[index].applies_at(cell))
        };
        let rolls_otherwise = rules.dice_for(cell) != rules.dice
            || names_it(&handlers.roll, &handlers.roll_by_cell)
            || names_it(&handlers.before_roll, &handlers.before_roll_by_cell);
        let signs = [
            (Icon::Flag, cell == board.start && icon != Some(Icon::Flag)),
            (Icon::Star, names_it(&handlers.land, &handlers.land_by_cell)),
            (Icon::Die, rolls_otherwise),
            (Icon::Shield, has_collisions(rules) && rules.safe_cells.contains(cell)),
        ];
        let paint = rules.paint_at(cell);
        let signs = signs.into_iter().filter_map(|(sign, shows)| shows.then_some(sign));
        Marks {
            icon: icon.or(paint.map(Icon::Colour)),
            paint,
            picture: rules.picture_at(cell),
            label: label(rules, cell),
            caption: caption.or(paint.map(|paint| capitalised(&paint.name_in(language)))),
            signs: icon.and(paint).map(Icon::Colour).into_iter().chain(signs).collect(),
        }
    }
}

/// More than a cell or a heading can show, and little enough to repeat for every cell.
pub(super) fn beginning(text: &str) -> &str {
    text.char_indices().nth(200).map_or(text, |(end, _)| &text[..end])
}

/// A title stands as it is written.
pub(super) fn deck_heading(deck: &Deck) -> String {
    deck.title.as_deref().map_or_else(|| capitalised(&spaced(beginning(&deck.name))), |title| beginning(title).into())
}

pub(super) fn label(rules: &Rules, cell: Cell) -> Option<Cow<'_, str>> {
    rules.label_at(cell).filter(|label| !label.trim().is_empty()).map(|label| built_in::translated(rules, label))
}

pub(super) fn has_collisions(rules: &Rules) -> bool {
    rules.settings.collision != Collision::Share || !rules.handlers.collision.is_empty()
}

/// The actions that are more than talk.
fn acting(actions: &[Action]) -> impl Iterator<Item = &Action> {
    actions.iter().filter(|action| !matches!(action, Action::Say(_) | Action::Write(Target::Local(_), _)))
}

/// The icon for the first thing that these actions do on this cell.
pub(super) fn icon(rules: &Rules, actions: &[Action], cell: Cell) -> Icon {
    use Action::*;
    let Some(first) = acting(actions).next() else { return Icon::Star };
    match first {
        Move { kind: MoveKind::Goto, amount, .. } => icon_for_goto(amount, cell),
        Move { kind, amount, .. } => {
            let is_reversed = matches!(amount, Number::Constant(..0) | Number::Negate(..));
            if (*kind == MoveKind::Forward) != is_reversed { Icon::Forward } else { Icon::Back }
        }
        CancelMove | CancelTurn => Icon::Back,
        Swap(_) => Icon::Swap,
        Skip(_) => Icon::Pause,
        HoldUntilRelieved(..) | HoldUntilRoll(_) => Icon::Lock,
        Eliminate(_) => Icon::Cross,
        RollAgain => Icon::Die,
        ExtraMove(Number::Constant(..0)) => Icon::Back,
        ExtraMove(_) => Icon::Forward,
        Draw(_) => Icon::Card,
        Choose(_) => Icon::Question,
        If(branches, ..) if asks(&branches[0].0) => Icon::Question,
        Call(effect, _) => icon(rules, &rules.effect(*effect).body.actions, cell),
        If(..) | With(..) | Write(..) | Say(_) | Throw(_) | Release | EndTurn | Stay => Icon::Star,
    }
}

fn icon_for_goto(target: &Number, cell: Cell) -> Icon {
    use Value::*;
    match *target {
        Number::Constant(to) if to > cell.number() => Icon::Forward,
        Number::Value(Goal) | Number::Nearest(Direction::Next, _) => Icon::Forward,
        Number::Constant(_) | Number::Value(Start | From | Origin) | Number::Nearest(Direction::Previous, _) => {
            Icon::Back
        }
        Number::Value(Position | Destination | Roll | Steps | Seat | Players | Round | Rival(_) | Target) => Icon::Star,
        Number::Local(_) | Number::Counter(_) | Number::Die(_) | Number::Pieces(..) | Number::Throw(_) => Icon::Star,
        Number::Choose(_) | Number::Negate(..) | Number::Arithmetic(..) | Number::Vacated => Icon::Star,
    }
}

fn asks(condition: &Condition) -> bool {
    match condition {
        Condition::Ask(..) | Condition::AskCard(..) => true,
        Condition::Not(inner) => asks(inner),
        Condition::And(both) | Condition::Or(both) => both.iter().any(asks),
        Condition::Compare(..) | Condition::In(..) => false,
    }
}

/// A word or two, if they tell all that the actions do.
fn caption(rules: &Rules, actions: &[Action]) -> Option<String> {
    let (mut acting, language) = (acting(actions), rules.settings.language);
    let only = acting.next().filter(|_| acting.next().is_none())?;
    use Action::*;
    Some(match only {
        Call(effect, _) => capitalised(&spaced(beginning(&rules.effect(*effect).name))),
        Move { kind: MoveKind::Goto, amount: Number::Value(Value::Start) | Number::Constant(0), .. } => {
            say!(language, "caption-to-start")
        }
        Move { kind, amount: Number::Constant(amount @ 1..), .. } => match kind {
            MoveKind::Goto => say!(language, "caption-go-to", cell = rules.board.nearest(*amount)),
            MoveKind::Forward => say!(language, "caption-ahead", count = amount),
            MoveKind::Back => say!(language, "caption-back", count = amount),
        },
        Skip(Number::Constant(count @ 1..)) => say!(language, "caption-miss", count),
        Choose(menu) if menu.options.len() > 1 => say!(language, "caption-choose"),
        &Draw(deck) => deck_heading(rules.deck(deck)),
        Swap(_) => say!(language, "caption-swap"),
        HoldUntilRelieved(..) | HoldUntilRoll(_) => say!(language, "caption-stuck"),
        Eliminate(_) => say!(language, "caption-out"),
        RollAgain => say!(language, "caption-again"),
        Move { .. } | Skip(_) | Choose(_) | If(..) | With(..) | Write(..) | Say(_) | Throw(_) => return None,
        Release | EndTurn | Stay | CancelMove | CancelTurn | ExtraMove(_) => return None,
    })
}
