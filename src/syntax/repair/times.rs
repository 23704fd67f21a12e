//! The count of an `on roll`, said as in English: `three times`, `twice in a row`, `for the third time`, `x3`.

use super::site::ErrorSite;
use crate::syntax::is_constant_name;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::vocabulary::whole_number_in;

const ADVERBS: [&str; 3] = ["once", "twice", "thrice"];
const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub(super) fn count(site: &mut ErrorSite) {
    let is_past_the_heading = |token: &Token| token.kind == TokenKind::String || token.is_any(&[":", "{", "\n"]);
    if !site.keyword.is("on") || site.earlier.iter().any(is_past_the_heading) {
        return;
    }
    let heading = &site.all[..site.all.iter().position(is_past_the_heading).unwrap_or(site.all.len())];
    let phrase = (2..heading.len()).find_map(|at| Some((at, phrase(heading[at - 1], &heading[at..])?)));
    let Some((at, (count, rest))) = phrase else { return };
    let last = heading[heading.len() - rest.len() - 1];
    let Some(before) = heading[..at].iter().rfind(|token| !token.is_any(&["for", "the", "a", ",", "times"])) else {
        return;
    };
    // The cells come before the count.
    let has_cells = rest.first().is_some_and(|word| word.is("at"));
    let end = if has_cells { ErrorSite::range_of(rest).end } else { last.end() };
    let mended = format!("{} times {count}", &site.text[last.end()..end]);
    site.insist(before.end()..end, mended, format!("a count of rolls in a row is written `times {count}`"));
}

/// The count that these tokens begin with, unless it is written as it should be, and the tokens after it.
fn phrase<'t>(before: Token, tokens: &'t [Token<'t>]) -> Option<(String, &'t [Token<'t>])> {
    let number = |word: &str| whole_number_in(word).map(|number| number.to_string());
    let among = |words: &[&str], token: &Token| Some((words.iter().position(|word| token.is(word))? + 1).to_string());
    // In `on roll 3 times` and `at 1..3 times`, the digits are a face or a cell, and the count is missing.
    let is_taken = |first: &Token| {
        before.is_any(&["at", "any", "step", "times", "..", "+", "-"])
            || before.is("roll") && (first.kind == TokenKind::Number || number(first.text).is_none())
            || before.kind == TokenKind::Word && whole_number_in(before.text).is_some_and(|tens| tens >= 20)
    };
    let (count, rest) = match tokens {
        [word, rest @ ..] if let Some(count) = among(&ADVERBS, word) => (count, rest),
        [word, time, rest @ ..]
            if time.is("time")
                && let Some(count) = among(&ORDINALS, word) =>
        {
            (count, rest)
        }
        [count, ending, time, rest @ ..] if ending.is_any(&["st", "nd", "rd", "th"]) && time.is("time") => {
            (number(count.text)?, rest)
        }
        [sign, count, rest @ ..] if sign.is_any(&["x", "×", "*"]) => (number(count.text)?, rest),
        [word, rest @ ..] if let Some(count) = word.text.strip_prefix(['x', 'X']).and_then(number) => (count, rest),
        [times, count, rest @ ..] if times.is("times") && in_a_row(rest) > 0 => (number(count.text)?, rest),
        [first, ..] if is_taken(first) => return None,
        // In `6, 3 times 2` the count is where it belongs.
        [_, times, count, ..] if times.is("times") && number(count.text).is_some() => return None,
        [count, times, rest @ ..] if times.is_any(&["times", "time", "x", "×"]) => {
            (number(count.text).or(is_constant_name(count.text).then(|| count.text.into()))?, rest)
        }
        [count, rest @ ..] if in_a_row(rest) > 0 => (number(count.text)?, rest),
        _ => return None,
    };
    Some((count, &rest[in_a_row(rest)..]))
}

/// How many of the first tokens say "in a row", which `times` means anyway.
fn in_a_row(tokens: &[Token]) -> usize {
    let phrases: [&[&str]; 4] = [&["in", "a", "row"], &["in", "succession"], &["running"], &["consecutively"]];
    let is_said =
        |words: &&[&str]| words.len() <= tokens.len() && words.iter().zip(tokens).all(|(word, token)| token.is(word));
    phrases.into_iter().find(is_said).map_or(0, <[_]>::len)
}
