//! Mistakes in `choose`, `before roll`, `throw` and spinners.

use super::site::ErrorSite;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::{Rule, quote};

const ARITHMETIC: [&str; 5] = ["+", "-", "*", "/", "mod"];

pub(super) fn mistakes(site: &mut ErrorSite, expected: &[Rule]) {
    headings(site);
    dice(site);
    question(site);
    operator_after_a_range(site);
    if expected.contains(&Rule::string) && expected.contains(&Rule::close_curly) {
        unquoted_option(site);
    }
    if is_among_options(site) {
        between_options(site);
    }
}

fn headings(site: &mut ErrorSite) {
    const ROLL: [&str; 5] = ["roll", "rolls", "rolling", "throw", "throwing"];
    let start = usize::from(site.keyword.is_any(&["on", "when"]));
    if site.all.get(start).is_some_and(|word| word.is("before")) {
        let is_idle = |word: &&Token| word.is_any(&["a", "the", "each", "every", "you", "your"]);
        let event = start + 1 + site.all[start + 1..].iter().take_while(is_idle).count();
        let is_right = event == 1 && site.all.get(1).is_some_and(|word| word.is("roll"));
        if let Some(word) = site.all.get(event).filter(|word| word.is_any(&ROLL) && !is_right) {
            site.insist(site.keyword.start..word.end(), "before roll", "this event is written `before roll`");
        }
    }
    if site.keyword.is("before") && site.earlier.len() == 1 && site.here.is_any(&[":", "{", "at"]) {
        site.insist(site.keyword.range(), "before roll", "this event is written `before roll`");
    }
}

fn dice(site: &mut ErrorSite) {
    let here = site.here;
    if let [.., spinner, highest] = site.earlier
        && spinner.is("spinner")
        && highest.kind == TokenKind::Number
        && (here.kind == TokenKind::LineEnd || here.is_any(&[";", "}"]))
    {
        let complaint = "a spinner is written with its lowest and its highest number";
        site.insist(highest.range(), format!("1..{}", highest.text), complaint);
    }
    let Some(verb) = site.before().filter(|_| site.keyword.is("before") && site.earlier.len() > 2) else { return };
    if verb.is("roll") && here.kind == TokenKind::Word {
        site.propose(verb.range(), "throw", "the dice for a roll are picked with `throw`");
    } else if verb.is("throw") && here.is_any(&["a", "an"]) {
        site.propose(site.with_blanks(), " ", format!("the word `{}` is not needed here", here.text));
    } else if verb.is("throw") && here.text.parse().is_ok_and(|faces: u32| faces > 3) {
        site.propose(here.range(), format!("d{}", here.text), "dice are written like `d6`, one die with six faces");
    }
}

/// `choose { … }` and `choose 1..3`.
fn question(site: &mut ErrorSite) {
    let (here, complaint) = (site.here, "a choice begins with its question, in double quotes");
    let is_a_range = site.next().is("..") && !site.all.iter().any(|token| token.is("effect"));
    if site.follows(&["choose"]) && site.earlier.len() > 2 && (here.is("{") || is_a_range) {
        site.insist(site.gap(), if is_a_range { " \"How many?\" " } else { " \"Which one?\" " }, complaint);
    } else if site.follows(&["choose"]) && here.kind == TokenKind::Word {
        let words = site.after.iter().take_while(|token| token.kind == TokenKind::Word || token.is("?")).count();
        if site.after.get(words).is_some_and(|next| next.is("{") || next.kind == TokenKind::Number) {
            let range = here.start..site.after[..words].last().unwrap_or(&here).end();
            site.insist(range.clone(), quote(&site.text[range]), complaint);
        }
    } else if let [.., choose, _, from] = site.earlier
        && choose.is("choose")
        && from.is_any(&["from", "between"])
        && here.kind == TokenKind::Number
    {
        site.insist(from.start..here.start, "", "a range is written with two dots, and no other word");
    } else if let [.., choose, text] = site.earlier
        && choose.is("choose")
        && text.kind == TokenKind::String
        && here.is(":")
        && site.next().text != "\n"
    {
        site.propose(site.with_blanks(), " ", "there is no `:` after the question");
    }
}

/// `choose "How far?" 1..roll - 1` is taken to end at `roll - 1`; a comparison is of the number that is chosen.
fn operator_after_a_range(site: &mut ErrorSite) {
    let here = site.here;
    if !here.is_operator() && !here.is_any(&["in", "not"]) {
        return;
    }
    let mut depth = 0;
    let mut outside_brackets = site.earlier.iter().enumerate().rev().filter(|(_, token)| {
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
        _ if !here.is_any(&ARITHMETIC) => (choose.start, site.gap().start),
        Some(dots) => (site.all[dots + 1].start, end_of_calculation(site)),
        // In the first bound.
        None if site.after.iter().take_while(|token| !token.is_any(&[";", "\n"])).any(|token| token.is("..")) => {
            let question = site.earlier.iter().rposition(|token| token.kind == TokenKind::String);
            let Some(first) = question.and_then(|question| site.earlier.get(question + 1)) else { return };
            (first.start, end_of_calculation(site))
        }
        None => return,
    };
    if dots.is_some() || here.is_any(&ARITHMETIC) {
        site.insist(start..end, format!("({})", &site.text[start..end]), complaint);
    }
}

/// Where the arithmetic ends that goes on at the token at fault.
fn end_of_calculation(site: &ErrorSite) -> usize {
    let (mut depth, mut last) = (0, site.here);
    for &token in site.after {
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
fn is_among_options(site: &ErrorSite) -> bool {
    let mut depth = 0;
    let opening = site.earlier.iter().rposition(|token| {
        depth += i32::from(token.is("}")) - i32::from(token.is("{"));
        depth < 0
    });
    opening.is_some_and(|opening| opening >= 2 && site.earlier[opening - 2].is("choose"))
}

fn unquoted_option(site: &mut ErrorSite) {
    let is_text =
        |token: &&Token| matches!(token.kind, TokenKind::Word | TokenKind::Number) && !token.is_any(&["if", "else"]);
    let words = site.all[site.earlier.len()..].iter().take_while(is_text).count();
    if words > 0 && site.after[words - 1].is_any(&[":", "{", "if"]) {
        let range = ErrorSite::range_of(&site.all[site.earlier.len()..][..words]);
        site.insist(range.clone(), quote(&site.text[range]), "an option's text goes between double quotes");
    }
}

fn between_options(site: &mut ErrorSite) {
    const APART: &str = "each option needs a line of its own, or a `;`";
    let (here, next) = (site.here, site.next());
    let follows_its_text =
        matches!(site.earlier, [.., start, text] if text.kind == TokenKind::String && start.is_any(&["{", ";", "\n"]));
    if follows_its_text {
        if here.is_any(&["->", "→", "=>", "="]) {
            let body = if next.is("{") { " " } else { ": " };
            site.insist(site.with_blanks(), body, "an option has a `:` before its action");
        } else if here.is("when") {
            site.insist(here.range(), "if", "snl says `if` for `when`");
        }
    } else if here.is(",") && (next.kind == TokenKind::LineEnd || next.is("}")) {
        site.insist(here.range(), "", "there is no comma after an option");
    } else if here.is_any(&[",", "or"])
        && (next.kind == TokenKind::String || site.after.get(1).is_some_and(|sign| sign.is(":")))
    {
        site.insist(site.with_blanks(), "; ", APART);
    } else if let Some(or) = site.before().filter(|before| before.is("or") && here.kind == TokenKind::String) {
        site.insist(site.earlier[site.earlier.len() - 2].end()..or.end(), ";", APART);
    } else if here.kind == TokenKind::String && next.is_any(&[":", "{", "if"]) {
        site.propose(site.gap(), "; ", APART);
    }
}
