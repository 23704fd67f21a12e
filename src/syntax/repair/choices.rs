//! Slips in `choose`, `before roll`, `throw` and spinners.

use super::spot::Spot;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::{Rule, quote};

const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "mod"];

pub(super) fn slips(spot: &mut Spot, expected: &[Rule]) {
    headings(spot);
    dice(spot);
    question(spot);
    operator_after_a_range(spot);
    if expected.contains(&Rule::string) && expected.contains(&Rule::close_curly) {
        unquoted_option(spot);
    }
    if is_among_options(spot) {
        between_options(spot);
    }
}

fn headings(spot: &mut Spot) {
    const ROLL: [&str; 5] = ["roll", "rolls", "rolling", "throw", "throwing"];
    let start = usize::from(spot.keyword.is_any(&["on", "when"]));
    if spot.all.get(start).is_some_and(|word| word.is("before")) {
        let is_idle = |word: &&Token| word.is_any(&["a", "the", "each", "every", "you", "your"]);
        let event = start + 1 + spot.all[start + 1..].iter().take_while(is_idle).count();
        let is_right = event == 1 && spot.all.get(1).is_some_and(|word| word.is("roll"));
        if let Some(word) = spot.all.get(event).filter(|word| word.is_any(&ROLL) && !is_right) {
            spot.insist(spot.keyword.start..word.end(), "before roll", "this event is written `before roll`");
        }
    }
    if spot.keyword.is("before") && spot.earlier.len() == 1 && spot.here.is_any(&[":", "{", "at"]) {
        spot.insist(spot.keyword.range(), "before roll", "this event is written `before roll`");
    }
}

fn dice(spot: &mut Spot) {
    let here = spot.here;
    if let [.., spinner, highest] = spot.earlier
        && spinner.is("spinner")
        && highest.kind == TokenKind::Number
        && (here.kind == TokenKind::LineEnd || here.is_any(&[";", "}"]))
    {
        let complaint = "a spinner is written with its lowest and its highest number";
        spot.insist(highest.range(), format!("1..{}", highest.text), complaint);
    }
    let Some(verb) = spot.before().filter(|_| spot.keyword.is("before") && spot.earlier.len() > 2) else { return };
    if verb.is("roll") && here.kind == TokenKind::Word {
        spot.edit(verb.range(), "throw", "the dice for a roll are picked with `throw`");
    } else if verb.is("throw") && here.is_any(&["a", "an"]) {
        spot.edit(spot.with_blanks(), " ", format!("the word `{}` is not needed here", here.text));
    } else if verb.is("throw") && here.text.parse().is_ok_and(|faces: u32| faces > 3) {
        spot.edit(here.range(), format!("d{}", here.text), "dice are written like `d6`, one die with six faces");
    }
}

/// `choose { … }` and `choose 1..3`.
fn question(spot: &mut Spot) {
    let (here, complaint) = (spot.here, "a choice begins with its question, in double quotes");
    let is_a_range = spot.next().is("..") && !spot.all.iter().any(|token| token.is("effect"));
    if spot.follows(&["choose"]) && spot.earlier.len() > 2 && (here.is("{") || is_a_range) {
        spot.insist(spot.gap(), if is_a_range { " \"How many?\" " } else { " \"Which one?\" " }, complaint);
    } else if spot.follows(&["choose"]) && here.kind == TokenKind::Word {
        let words = spot.after.iter().take_while(|token| token.kind == TokenKind::Word || token.is("?")).count();
        if spot.after.get(words).is_some_and(|next| next.is("{") || next.kind == TokenKind::Number) {
            let range = here.start..spot.after[..words].last().unwrap_or(&here).end();
            spot.insist(range.clone(), quote(&spot.text[range]), complaint);
        }
    } else if let [.., choose, _, from] = spot.earlier
        && choose.is("choose")
        && from.is_any(&["from", "between"])
        && here.kind == TokenKind::Number
    {
        spot.insist(from.start..here.start, "", "a range is written with two dots, and no other word");
    } else if let [.., choose, text] = spot.earlier
        && choose.is("choose")
        && text.kind == TokenKind::String
        && here.is(":")
        && spot.next().text != "\n"
    {
        spot.edit(spot.with_blanks(), " ", "there is no `:` after the question");
    }
}

/// `choose "How far?" 1..roll - 1` is taken to end at `roll - 1`; a comparison is of the number that is chosen.
fn operator_after_a_range(spot: &mut Spot) {
    let here = spot.here;
    if !here.is_operator() && !here.is_any(&["in", "not"]) {
        return;
    }
    let mut depth = 0;
    let mut outside_brackets = spot.earlier.iter().enumerate().rev().filter(|(_, token)| {
        depth += i32::from(token.is_any(&[")", "]"])) - i32::from(token.is_any(&["(", "["]));
        depth <= 0
    });
    let mut dots = None;
    let is_the_beginning = |&(index, token): &(usize, &Token)| {
        dots = dots.or(token.is("..").then_some(index));
        token.is_any(&["choose", ":", "{", ";", "\n"])
    };
    let Some((_, choose)) = outside_brackets.find(is_the_beginning).filter(|(_, token)| token.is("choose")) else {
        return;
    };
    let complaint = "a calculation beside the range of a `choose` needs brackets";
    let (start, end) = match dots {
        _ if !here.is_any(&ARITHMETIC) => (choose.start, spot.gap().start),
        Some(dots) => (spot.all[dots + 1].start, end_of_calculation(spot)),
        // In the first bound.
        None if spot.after.iter().take_while(|token| !token.is_any(&[";", "\n"])).any(|token| token.is("..")) => {
            let question = spot.earlier.iter().rposition(|token| token.kind == TokenKind::String);
            let Some(first) = question.and_then(|question| spot.earlier.get(question + 1)) else { return };
            (first.start, end_of_calculation(spot))
        }
        None => return,
    };
    if dots.is_some() || here.is_any(&ARITHMETIC) {
        spot.insist(start..end, format!("({})", &spot.text[start..end]), complaint);
    }
}

/// Where the arithmetic ends that goes on at the token at fault.
fn end_of_calculation(spot: &Spot) -> usize {
    let (mut depth, mut last) = (0, spot.here);
    for &token in spot.after {
        let is_operand = matches!(token.kind, TokenKind::Word | TokenKind::Number) && last.is_any(&ARITHMETIC);
        if token.text.is_empty() || depth == 0 && !(is_operand || token.is_any(&ARITHMETIC) || token.is("(")) {
            break;
        }
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        last = token;
    }
    last.end()
}

/// Whether the innermost open brace is that of a `choose`.
fn is_among_options(spot: &Spot) -> bool {
    let mut depth = 0;
    let opening = spot.earlier.iter().rposition(|token| {
        depth += i32::from(token.is("}")) - i32::from(token.is("{"));
        depth < 0
    });
    opening.is_some_and(|opening| opening >= 2 && spot.earlier[opening - 2].is("choose"))
}

fn unquoted_option(spot: &mut Spot) {
    let is_text =
        |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::Number) && !token.is_any(&["if", "else"]);
    let words = spot.all[spot.earlier.len()..].iter().take_while(is_text).count();
    if words > 0 && spot.after[words - 1].is_any(&[":", "{", "if"]) {
        let range = Spot::range_of(&spot.all[spot.earlier.len()..][..words]);
        spot.insist(range.clone(), quote(&spot.text[range]), "an option's text goes between double quotes");
    }
}

fn between_options(spot: &mut Spot) {
    const APART: &str = "each option needs a line of its own, or a `;`";
    let (here, next) = (spot.here, spot.next());
    let follows_its_text =
        matches!(spot.earlier, [.., start, text] if text.kind == TokenKind::String && start.is_any(&["{", ";", "\n"]));
    if follows_its_text {
        if here.is_any(&["->", "→", "=>", "="]) {
            let body = if next.is("{") { " " } else { ": " };
            spot.insist(spot.with_blanks(), body, "an option has a `:` before its action");
        } else if here.is("when") {
            spot.insist(here.range(), "if", "snl says `if` for `when`");
        }
    } else if here.is(",") && (next.kind == TokenKind::LineEnd || next.is("}")) {
        spot.insist(here.range(), "", "there is no comma after an option");
    } else if here.is_any(&[",", "or"])
        && (next.kind == TokenKind::String || spot.after.get(1).is_some_and(|sign| sign.is(":")))
    {
        spot.insist(spot.with_blanks(), "; ", APART);
    } else if let Some(or) = spot.before().filter(|before| before.is("or") && here.kind == TokenKind::String) {
        spot.insist(spot.earlier[spot.earlier.len() - 2].end()..or.end(), ";", APART);
    } else if here.kind == TokenKind::String && next.is_any(&[":", "{", "if"]) {
        spot.edit(spot.gap(), "; ", APART);
    }
}
