//! Real cards at a table: which one a person says that they drew.

use std::fmt::Display;

use crate::cli::output::{BOLD, DIM};
use crate::ir::Rules;
use crate::play::{CardLook, CardsLeft, text_key};
use crate::source::{abridged, one_line, printable};

/// Before it is drawn, its placeholders have no values.
fn text(rules: &Rules, left: &CardsLeft, place: u32) -> String {
    let phrase = &rules.deck(left.id).cards[place as usize - 1].text;
    rules.text(phrase.text).fill(&vec![&"…" as &dyn Display; 1 + phrase.numbers.len()])
}

/// Where a card shows a number, a person who types one means that, and not a place in the deck.
pub(super) fn show_numbers(rules: &Rules, left: &CardsLeft) -> bool {
    (1..=left.copies.len() as u32).any(|place| text(rules, left, place).trim().parse::<u32>().is_ok())
}

pub(super) fn has_text(rules: &Rules, left: &CardsLeft, typed: &str) -> bool {
    left.places().any(|(place, _)| text_key(&text(rules, left, place)) == text_key(typed))
}

/// The place of the card with this text, or else of the only one that is left whose text begins so.
pub(super) fn meant(rules: &Rules, left: &CardsLeft, typed: &str) -> Option<u32> {
    let (typed, places) = (text_key(typed), 1..=left.copies.len() as u32);
    let mut cards: Vec<(u32, String)> = places.map(|place| (place, text_key(&text(rules, left, place)))).collect();
    let is_gone = |place: u32| left.copies[place as usize - 1] == 0;
    // One that is gone is still meant, so that the person hears of it.
    cards.sort_by_key(|&(place, _)| is_gone(place));
    let whole = cards.iter().find(|(_, text)| *text == typed);
    let mut begun = cards.iter().filter(|(place, text)| !is_gone(*place) && text.starts_with(&typed));
    let only = begun.next().filter(|first| typed.parse::<u32>().is_err() && begun.all(|other| other.1 == first.1));
    whole.or(only).map(|&(place, _)| place)
}

/// The cards that are left, without their answers.
pub(super) fn list(rules: &Rules, left: &CardsLeft) -> String {
    let has_places = !show_numbers(rules, left);
    let line = |(place, copies)| {
        let look = CardLook::of(rules, &rules.deck(left.id).cards[place as usize - 1]);
        let text = look.before(&text(rules, left, place));
        let place = if has_places { format!("{BOLD}{place}{BOLD:#}  ") } else { String::new() };
        let copies = if copies > 1 { format!("  {DIM}× {copies}{DIM:#}") } else { String::new() };
        format!("  {place}{}{copies}\n", printable(&abridged(&one_line(&text), 200)))
    };
    let title = left.title.iter().map(|title| format!("{BOLD}{}{BOLD:#}\n", printable(&one_line(title))));
    title.chain(left.places().map(line)).collect()
}
