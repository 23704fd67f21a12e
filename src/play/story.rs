//! Tells a roll as a person would, step by step.

use super::{Event, EventKind, Purpose};
use crate::diagnostic::count;
use crate::source::one_line;

/// What kind of news a line is, for choosing its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Tone {
    /// The line that opens a roll.
    Roll,
    Plain,
    Good,
    Bad,
    /// The rule file's own words.
    Voice,
    /// The result of the game.
    Finale,
}

/// The lines for the events of one roll. What the throw brings about is indented, but for missed turns and the finale.
///
/// They are in the order in which things happened, so those of a roll that waits stay the first of its lines.
pub(crate) fn story(events: &[Event]) -> Vec<(Tone, String)> {
    let mover = events.first().and_then(|event| event.player.as_deref());
    let (early, late): (Vec<_>, Vec<_>) = events.iter().partition(|event| event.before_roll);
    let dice_card = events.iter().find_map(|event| match &event.kind {
        EventKind::Card { card, purpose: Purpose::Dice, .. } => Some(card.as_str()),
        _ => None,
    });
    early.into_iter().chain(late).filter_map(|event| line(event, event.player.as_deref() == mover, dice_card)).collect()
}

fn line(event: &Event, is_mover: bool, dice_card: Option<&str>) -> Option<(Tone, String)> {
    let player = one_line(event.player.as_deref().unwrap_or_default());
    let indent = if event.before_roll { "" } else { "  " };
    let name = if is_mover && !event.before_roll { String::new() } else { format!("{player} ") };
    let told = |tone, text: &str| Some((tone, format!("{indent}{name}{text}")));
    let own_words = |tone, indent: &str| Some((tone, format!("{indent}{}", event.text.as_ref()?)));
    let throw = |roll: &i64, dice: &[u32]| match dice {
        [_] => roll.to_string(),
        _ => format!("{roll} ({})", dice.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
    };
    let opening = |roll, dice| match dice_card {
        Some(card) => format!("{player} draws “{card}”"),
        None => format!("{player} rolls {}", throw(roll, dice)),
    };
    match &event.kind {
        EventKind::Move { roll, dice, .. } => Some((Tone::Roll, opening(roll, dice))),
        EventKind::Cancel { roll, dice, .. } => Some((Tone::Roll, opening(roll, dice) + ", and the turn is cancelled")),
        EventKind::Card { card, purpose: Purpose::Action, .. } => told(Tone::Voice, &format!("draws “{card}”")),
        // The roll's first line tells of it, or the question does.
        EventKind::Card { purpose: Purpose::Dice | Purpose::Question, .. } => None,
        EventKind::Step { from: 0, to } => told(Tone::Plain, &format!("enters the board on {to}")),
        EventKind::Step { from, to } => told(Tone::Plain, &format!("moves from {from} to {to}")),
        EventKind::Sent { from, to } if to < from => told(Tone::Bad, &format!("goes back from {from} to {to}")),
        EventKind::Sent { from, to } => told(Tone::Good, &format!("goes on from {from} to {to}")),
        EventKind::Bounce { from, to } => {
            told(Tone::Bad, &format!("runs from {from} past the last cell, and bounces back to {to}"))
        }
        EventKind::Overshoot { from, to } => {
            told(Tone::Plain, &format!("runs from {from} past the last cell, and ends on {to}"))
        }
        EventKind::Refused { distance } => {
            told(Tone::Bad, &format!("cannot move {distance}: that is past the last cell"))
        }
        EventKind::NotEntered => told(Tone::Bad, "needs another roll to leave the start"),
        EventKind::StillHeld => told(Tone::Bad, "is still held"),
        EventKind::Forbidden => told(Tone::Bad, "has no move that is allowed"),
        EventKind::Home => told(Tone::Good, "has brought a piece home"),
        EventKind::Snake { from, to } => {
            own_words(Tone::Bad, "  ").or(told(Tone::Bad, &format!("a snake! slides from {from} down to {to}")))
        }
        EventKind::Ladder { from, to } => {
            own_words(Tone::Good, "  ").or(told(Tone::Good, &format!("a ladder! climbs from {from} up to {to}")))
        }
        EventKind::Label { cell, label } => told(Tone::Voice, &format!("{cell} is “{}”", one_line(label))),
        EventKind::Effect { name } => told(Tone::Voice, &format!("sets off {}", name.replace('_', " "))),
        EventKind::Stay { cell } => told(Tone::Plain, &format!("stays on {cell}")),
        EventKind::Throw { roll, dice } => told(Tone::Plain, &format!("throws {}", throw(roll, dice))),
        EventKind::Ask { question, answer: true, right_answer: Some(right) } => {
            told(Tone::Good, &format!("is asked “{question}” and is right: {}", one_line(right)))
        }
        EventKind::Ask { question, answer: false, right_answer: Some(right) } => {
            told(Tone::Bad, &format!("is asked “{question}” and is wrong; the answer is {}", one_line(right)))
        }
        EventKind::Ask { question, answer, right_answer: None } => {
            told(Tone::Voice, &format!("is asked “{question}” and says {}", if *answer { "yes" } else { "no" }))
        }
        EventKind::Choice { question, option, .. } => {
            told(Tone::Voice, &format!("is asked “{question}” and chooses “{option}”"))
        }
        EventKind::Say => own_words(Tone::Voice, indent),
        EventKind::Counter { name, value } => told(Tone::Plain, &format!("now has {} {value}", name.replace('_', " "))),
        EventKind::WillSkip { turns: 0 } => told(Tone::Good, "has no turns to miss"),
        EventKind::WillSkip { turns } => told(Tone::Bad, &format!("must miss {}", count(turns, "turn"))),
        EventKind::Hold { until } => told(Tone::Bad, &format!("is held until {until}")),
        EventKind::Freed => told(Tone::Good, "is free again"),
        EventKind::Meet { other, cell } => told(Tone::Plain, &format!("meets {} on {cell}", one_line(other))),
        EventKind::Undo => told(Tone::Bad, "has to take the move back"),
        EventKind::Again => told(Tone::Good, "may roll again"),
        // Each move of another piece has been told as it happened.
        EventKind::Displaced { .. } => None,
        EventKind::Skip | EventKind::Held { .. } => own_words(Tone::Plain, ""),
        EventKind::Out => own_words(Tone::Bad, ""),
        EventKind::RoundLimit { rounds } => Some((Tone::Finale, format!("Round {rounds} was the last"))),
        EventKind::Win | EventKind::Rank { .. } | EventKind::Draw => own_words(Tone::Finale, ""),
    }
}
