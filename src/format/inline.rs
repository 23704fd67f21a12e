//! The parts that always fit on one line: places, dice and expressions.

use std::fmt::Display;

use crate::syntax::*;

fn joined(items: impl Iterator<Item = impl Display>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The number after `lead`, or nothing.
pub(super) fn optional(lead: &str, amount: &Option<Amount>) -> String {
    amount.as_ref().map_or(String::new(), |amount| format!("{lead}{}", amount.value))
}

/// The text in quotes after a space, or nothing.
pub(super) fn optional_text(text: Option<&Text>) -> String {
    text.map_or(String::new(), |text| format!(" {}", quote(&text.value)))
}

pub(super) fn place(place: &Place) -> String {
    match place {
        Place::Figure(figure) => figure.to_string(),
        Place::Start => "start".into(),
        Place::Goal => "goal".into(),
    }
}

pub(super) fn range(range: &CellRange) -> String {
    let last = range.last.as_ref().map_or(String::new(), |last| format!("..{}", place(&last.value)));
    format!("{}{last}{}", place(&range.first.value), optional(" step ", &range.step))
}

pub(super) fn faces(faces: impl Iterator<Item = i64>) -> String {
    joined(faces, "+")
}

pub(super) fn pattern_item(item: &PatternItem) -> String {
    match item {
        PatternItem::Value(value) => value.value.to_string(),
        PatternItem::Range(low, high) => format!("{}..{}", low.value, high.value),
        PatternItem::Doubles => "doubles".into(),
        PatternItem::Any(face) => format!("any {}", face.value),
        PatternItem::Faces(listed) => faces(listed.iter().copied()),
    }
}

pub(super) fn dice_or_deck(dice_or_deck: &DiceOrDeck) -> String {
    match dice_or_deck {
        DiceOrDeck::Dice(thrown) => dice(thrown),
        DiceOrDeck::Deck(name) => name.value.clone(),
    }
}

fn dice(dice: &Dice) -> String {
    let group = |group: &DiceGroup| {
        let count = group.count.map_or(String::new(), |count| count.to_string());
        match &group.faces {
            Faces::UpTo(sides) => format!("{count}d{sides}"),
            Faces::Listed(faces) => format!("{count}d[{}]", joined(faces.iter().map(|face| &face.value), ", ")),
            Faces::Spinner(first, last) => format!("spinner {}..{}", first.value, last.value),
        }
    };
    let combine = match dice.combine {
        Combine::Sum => "",
        Combine::Max => " max",
        Combine::Min => " min",
    };
    joined(dice.groups.iter().map(group), " and ") + combine
}

/// `(a, b)`, or nothing for an empty list.
pub(super) fn arguments(items: impl ExactSizeIterator<Item = impl Display>) -> String {
    if items.len() == 0 { String::new() } else { format!("({})", joined(items, ", ")) }
}

pub(super) fn turns(count: &Expr) -> String {
    format!("{} {}", expression(count), if matches!(count.value, ExprKind::Number(1)) { "turn" } else { "turns" })
}

pub(super) fn expression(expr: &Expr) -> String {
    let mut text = String::new();
    write_expression(expr, &mut text);
    text
}

/// Recurses once for each operator, so it keeps its frame small.
fn write_expression(expr: &Expr, text: &mut String) {
    match &expr.value {
        ExprKind::Binary(operator, left, right)
            if !matches!(operator, Operator::Arithmetic(Arithmetic::Min | Arithmetic::Max)) =>
        {
            write_expression(left, text);
            text.extend([" ", operator.sign(), " "]);
            write_expression(right, text);
        }
        ExprKind::Not(operand) => {
            text.push_str("not ");
            write_expression(operand, text);
        }
        ExprKind::Negate(operand) => {
            // `-0` would be read back as the number 0.
            text.push_str(if matches!(operand.value, ExprKind::Number(0)) { "- " } else { "-" });
            write_expression(operand, text);
        }
        ExprKind::In { item, cells, negated } => {
            write_expression(item, text);
            text.push_str(if *negated { " not in [" } else { " in [" });
            text.extend([&joined(cells.value.iter().map(range), ", "), "]"]);
        }
        other => text.push_str(&primary(other)),
    }
}

#[inline(never)]
fn primary(expr: &ExprKind) -> String {
    match expr {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::Value(value) => value.name().into(),
        ExprKind::Name(name) => name.clone(),
        ExprKind::Group(inner) => format!("({})", expression(inner)),
        ExprKind::Die(which) => format!("die({})", expression(which)),
        ExprKind::Throw(thrown) => dice(thrown),
        ExprKind::Binary(extreme, left, right) => {
            format!("{}({}, {})", extreme.sign(), expression(left), expression(right))
        }
        ExprKind::Pieces(whose, first, last) => {
            format!("{}({})", whose.name(), joined([first].into_iter().chain(last).map(expression), ".."))
        }
        ExprKind::Ask(ask) => {
            let chance = ask.1.as_ref().map_or(String::new(), |chance| format!(" {}%", chance.value));
            match &ask.0 {
                Asked::Deck(name) => format!("ask {}{chance}", name.value),
                Asked::Text(text, answer) => {
                    let answer = match answer {
                        Answer::Unknown => String::new(),
                        Answer::Number(number) => format!(" answer {}", expression(number)),
                        Answer::Texts(texts) => {
                            format!(
                                " answer {}",
                                texts.iter().map(|text| quote(&text.value)).collect::<Vec<_>>().join(", ")
                            )
                        }
                    };
                    format!("ask {}{chance}{answer}", quote(&text.value))
                }
            }
        }
        ExprKind::Choose(menu) => {
            let (question, [first, last]) = &**menu;
            format!("choose {} {}..{}", quote(&question.value), expression(first), expression(last))
        }
        ExprKind::Nearest(direction, landmark) => {
            let landmark = match landmark {
                Landmark::Jump(kind) => kind.name(),
                Landmark::Named(name) => &name.value,
            };
            format!("{}({landmark})", direction.name())
        }
        ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::In { .. } => {
            unreachable!("`write_expression` writes these itself")
        }
    }
}
