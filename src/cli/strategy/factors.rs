//! All that a decision may depend on besides the mover's cell, and the words for it.

use crate::diagnostic::{count, join};
use crate::game::front_ends::{Decision, Situation};
use crate::language::spaced;
use crate::play::{SavedBonus, SavedQueue};
use crate::source::one_line;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Factor {
    /// A number, and the words that go before and after it.
    Number(i64, Quantity),
    /// Empty if there is nothing to say.
    Words(String),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Quantity {
    /// With the piece's place from the front, and how many a player has.
    OtherCell(usize, usize),
    OwnCell(usize, usize),
    Seat,
    Round,
    CardsLeft(String),
    Origin,
    Counter(String),
    OtherCounter(String),
    From,
    Roll,
}

impl Quantity {
    pub fn around(&self, numbers: &str) -> String {
        match self {
            Quantity::OtherCell(_, 1) => format!("with the other player on {numbers}"),
            &Quantity::OtherCell(nth, of) => format!("with the other player's {} on {numbers}", nth_piece(nth, of)),
            &Quantity::OwnCell(nth, of) => format!("with your {} on {numbers}", nth_piece(nth, of)),
            Quantity::Round => format!("in round {numbers}"),
            Quantity::CardsLeft(card) => format!("with {numbers} of \"{card}\" left"),
            Quantity::Seat => format!("in seat {numbers}"),
            Quantity::Origin => format!("in a turn that began on {numbers}"),
            Quantity::Counter(name) => format!("with {} at {numbers}", spaced(name)),
            Quantity::OtherCounter(name) => format!("with the other player's {} at {numbers}", spaced(name)),
            Quantity::From => format!("coming from {numbers}"),
            Quantity::Roll => format!("after a roll of {numbers}"),
        }
    }
}

/// Counted from the front, from 0.
pub(super) fn nth_piece(nth: usize, of: usize) -> String {
    match nth {
        0 => "front piece".into(),
        _ if nth + 1 == of => "back piece".into(),
        _ => format!("piece {} from the front", nth + 1),
    }
}

/// As many for each decision of a game, in the order in which a guide lists them. Cells and counters are as the mover
/// sees them when choosing.
pub(super) fn factors(decision: &Decision, has_origins: bool) -> Vec<Factor> {
    let (situation, now) = (&*decision.situation, &*decision.now);
    let number = |number: Option<i64>, quantity| {
        number.map_or(Factor::Words("".into()), |number| Factor::Number(number, quantity))
    };
    let cells = |cells: &[u32], quantity: fn(usize, usize) -> Quantity| -> Vec<Factor> {
        cells.iter().enumerate().map(|(nth, &cell)| number(Some(cell.into()), quantity(nth, cells.len()))).collect()
    };
    let mut all = cells(now.other_cells(), Quantity::OtherCell);
    all.resize(all.len().max(1), Factor::Words("".into()));
    all.push(number(Some(situation.seat as i64), Quantity::Seat));
    all.push(number(now.round.map(i64::from), Quantity::Round));
    all.extend(now.cards.iter().map(|kind| number(Some(kind.left), Quantity::CardsLeft(kind.card.clone()))));
    if now.cells().len() > 1 {
        all.extend(cells(now.cells(), Quantity::OwnCell));
    }
    all.extend(rarities(situation).map(Factor::Words));
    let others = now.other.iter().flat_map(|other| &other.counters);
    all.extend(others.map(|(name, value)| number(value.as_i64(), Quantity::OtherCounter(name.clone()))));
    all.extend(now.own.counters.iter().map(|(name, value)| number(value.as_i64(), Quantity::Counter(name.clone()))));
    all.push(number(has_origins.then(|| origin(decision)), Quantity::Origin));
    all.push(number((decision.position != decision.from).then(|| decision.from.into()), Quantity::From));
    all.extend(replies(decision).map(Factor::Words));
    all.push(number(decision.roll, Quantity::Roll));
    all
}

/// Where the turn began, in a game with one piece that keeps track of it.
pub(super) fn origin(decision: &Decision) -> i64 {
    decision.situation.origin.unwrap_or(decision.from).into()
}

/// What is seldom so. Each is empty when it is not.
pub(super) fn rarities(Situation { own, other, streaks, origins, extra_moves, .. }: &Situation) -> [String; 5] {
    let other = other.iter().flat_map(|other| {
        let skip = other.skip.map(|turns| format!("has to miss {}", count(turns, "turn")));
        let held = other.held_until.as_ref().map(|until| format!("is held until {until}"));
        [skip, held, other.out.then(|| "is out".into()), other.finished.then(|| "has finished".into())]
    });
    let origins = origins.iter().filter(|_| origins.len() > 1);
    let streak = streaks.iter().any(|&rolls| rolls > 0).then(|| join(streaks, "and"));
    let extra = extra_moves.iter().flat_map(|SavedQueue { waiting, played, bonus }| {
        let which = if *played == 0 { "in an extra move".into() } else { format!("in extra move {}", played + 1) };
        let bonus = match bonus {
            SavedBonus::None => "",
            SavedBonus::RollAgain => "before a bonus roll",
            SavedBonus::EndTurn => "with no bonus roll to be had",
        };
        [which, after("before more of ", join(&waiting[1..], "and")), bonus.into()]
    });
    [
        extra.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" "),
        after("when the other player ", join(other.flatten(), "and")),
        after("while held until ", own.held_until.clone().unwrap_or_default()),
        after("with a run of rolls that stands at ", streak.unwrap_or_default()),
        after("in a turn that began on ", join(origins, "and")),
    ]
}

fn after(opening: &str, words: String) -> String {
    if words.is_empty() { words } else { format!("{opening}{words}") }
}

/// What the mover has chosen and answered in the roll so far. Each is empty if there is nothing.
pub(super) fn own_replies(Decision { so_far, chosen, .. }: &Decision) -> [String; 2] {
    [
        after("having chosen ", join(chosen.iter().map(|text| format!("\"{text}\"")), "and")),
        after("having answered ", join(so_far.answers_in_words(), "and")),
    ]
}

/// The choices, answers, faces and cards of the roll so far. Its own throw is left out if that is of one die.
fn replies(decision @ Decision { so_far, own_throw, drawn, .. }: &Decision) -> [String; 5] {
    let throws = |is_own: bool| {
        let throws = so_far.throws().enumerate().filter(move |&(index, _)| (Some(index) == *own_throw) == is_own);
        let is_thrown = |index: usize| drawn.iter().all(|&(draw, _)| draw != index);
        let told = throws.filter(move |&(index, faces)| is_thrown(index) && (!is_own || faces.len() > 1));
        join(told.map(|(_, faces)| faces.iter().map(u32::to_string).collect::<Vec<_>>().join("+")), "and")
    };
    let [chosen, answered] = own_replies(decision);
    let cards = drawn.iter().filter(|(_, card)| !card.is_empty()).map(|(_, card)| format!("\"{}\"", one_line(card)));
    let (own, extra) = (after("with dice that show ", throws(true)), after("with an extra throw of ", throws(false)));
    [chosen, answered, own, extra, after("having drawn ", join(cards, "and"))]
}

/// What has happened in the roll.
pub(super) fn roll_so_far(decision: &Decision) -> Vec<String> {
    let roll = decision.roll.map(|roll| Quantity::Roll.around(&roll.to_string()));
    let is_picked = decision.situation.cells().len() > 1 && decision.roll.is_some() && !decision.picks_piece;
    let piece = is_picked.then(|| format!("moving the piece on {}", decision.from));
    roll.into_iter().chain(piece).chain(replies(decision)).filter(|words| !words.is_empty()).collect()
}
