//! Signs and line ends that are wrong, missing or too many.

use super::spot::{Spot, indent_at};
use crate::diagnostic::Code;
use crate::source::line_start;
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, example, keyword_of};
use crate::syntax::{Rule, is_name};

pub(super) fn punctuation(spot: &mut Spot) {
    let (here, next) = (spot.here, spot.next());
    if here.is_any(&[":", "="]) && spot.earlier.len() == 1 {
        let complaint = format!("there is no `{}` after `{}`", here.text, spot.keyword.text);
        spot.insist(spot.with_blanks(), " ", complaint);
    }
    if spot.keyword.is_any(&["snake", "ladder"]) {
        arrow(spot);
    } else if here.is_any(&["-", "–", "to", "...", "…", "..="]) {
        spot.edit(spot.with_blanks(), "..", "a range is written with two dots");
    }
    if here.is("=") {
        spot.edit(here.range(), "==", "a comparison needs `==`; a single `=` changes a counter");
        if spot.follows(&["roll", "on", "at", "times"]) {
            spot.edit(spot.with_blanks(), " ", "there is no `=` here");
        }
    }
    if matches!(spot.earlier, [keyword, _] if keyword.is("let"))
        && (here.is_any(&[":", "==", "be"]) || here.kind == TokenKind::Number)
    {
        let range = if here.kind == TokenKind::Number { spot.gap() } else { spot.with_blanks() };
        spot.insist(range, " = ", "a constant has a `=` between its name and its number");
    }
    if here.is("}") && spot.after.len() == 1 {
        spot.edit(spot.with_blanks(), "", "this `}` closes nothing");
    }
    if here.is("==") {
        spot.edit(here.range(), "=", "a single `=` changes a counter; `==` only compares");
    }
    if here.is(".") && spot.after.len() == 1 {
        spot.edit(here.range(), "", "a rule does not end with a full stop");
    }
    for (sign, action) in [("=", "goto"), ("+=", "forward"), ("-=", "back")] {
        if here.is("position") && next.is(sign) {
            spot.edit(here.start..next.end(), action, "a piece moves with `goto`, `forward` or `back`");
        }
    }
    if let Some(comma) = spot.before().filter(|before| before.is(","))
        && (here.kind == TokenKind::LineEnd || here.is_any(&[":", "{", "}", "]", ")"]))
    {
        spot.edit(comma.range(), "", "a list does not end with a comma");
    }
    if here.kind == TokenKind::Number && next.is("times") {
        spot.edit(here.start..next.end(), format!("times {}", here.text), "the count comes after `times`");
    }
    if spot.follows(&["in"]) && !here.is("[") {
        let list = spot.rest("{");
        let items = spot.text[list.clone()].trim_start_matches('(').trim_end_matches(')');
        spot.insist(list, format!("[{items}]"), "the list after `in` goes in square brackets");
    }
    if let Some(before) = spot.before()
        && spot.keyword.is_any(&["allow", "warn", "deny"])
    {
        let (gap, word) = if here.is("-") { (spot.with_blanks(), next) } else { (spot.gap(), here) };
        if Code::from_name(&format!("{}_{}", before.text, word.text)).is_some() {
            spot.edit(gap, "_", "a lint's name is one word");
        }
    }
}

fn arrow(spot: &mut Spot) {
    let (here, next, kind) = (spot.here, spot.next(), spot.keyword.text.to_lowercase());
    let complaint = format!("a {kind} needs an arrow between its two cells");
    let number = |text: &str| text.parse::<u32>().ok();
    // With a comma between them, two cells that run the wrong way are more likely two jumps with no ends.
    let runs_its_way =
        spot.before().and_then(|from| Some((number(next.text)? < number(from.text)?) == (kind == "snake")));
    if here.is_any(&["-", "to", "=>", ">", ":", "=", "..", "-->", "–", "—", "⇒", "➔"])
        || here.is(",") && runs_its_way == Some(true)
    {
        spot.insist(spot.with_blanks(), " -> ", &complaint);
    }
    if here.is("-") && next.is(">") {
        spot.slips.clear();
        spot.insist(here.start..next.end(), "->", "an arrow has no space in it");
    }
    spot.edit(spot.gap(), " -> ", complaint);
}

/// A line that ends too soon is joined to the next, and a comment in the way goes above them.
pub(super) fn line_ends(spot: &mut Spot) {
    let index = spot.earlier.len();
    let Some(last) = spot.earlier.iter().rfind(|token| token.text != "\n") else { return };
    let Some(next) = spot.all[index.min(spot.all.len())..].iter().find(|token| token.text != "\n") else { return };
    let between = &spot.text[last.end()..next.start];
    let complaint = match () {
        () if !between.contains('\n') => return,
        () if next.is("{") => "`{` belongs on the line before",
        // Several lines under a `:` have been put in braces.
        () if last.is(":") && spot.slips.is_empty() => "an action after `:` stays on its line",
        () if last.start == 0 => "a statement goes on after its first word, on the same line",
        () if last.is_any(&["->", "→"]) || next.is_any(&["->", "→"]) => "a jump stays on one line",
        () if last.is_operator() || next.is_operator() => "a calculation stays on one line, unless it is in brackets",
        () => return,
    };
    let (start, indent) = (line_start(spot.text, last.start), indent_at(spot.text, last.start));
    let comments = tokens(between).filter(|token| token.kind == TokenKind::Comment);
    match comments.map(|comment| format!("{indent}{}\n", comment.text)).collect::<String>() {
        above if above.is_empty() => spot.insist(last.end()..next.start, " ", complaint),
        above => spot.insist(start..next.start, format!("{above}{} ", &spot.text[start..last.end()]), complaint),
    }
}

pub(super) fn omissions(spot: &mut Spot, expected: &[Rule]) {
    let (here, gap) = (spot.here, spot.gap());
    let Some(before) = spot.before() else { return };
    let end = before.end()..before.end();
    if spot.could_begin_an_action() {
        spot.edit(gap.clone(), ": ", "a `:` is missing before the action");
    }
    let is_lint = Code::from_name(here.text).is_some();
    if here.kind != TokenKind::LineEnd && (is_lint || !spot.keyword.is_any(&["allow", "warn", "deny"])) {
        spot.edit(gap.clone(), ", ", "a comma is missing");
    }
    // Any word could be the name of an effect, but among other words it is more likely part of a sentence.
    let stands_alone = spot.next().kind != TokenKind::Word && !is_name(before.text);
    if example(ACTIONS, here.text).is_some() || spot.could_begin_an_action() && stands_alone {
        spot.edit(gap, "; ", "each action needs a line of its own, or a `;`");
    }
    for closing in [")", "]"] {
        spot.edit(end.clone(), closing, format!("a `{closing}` is missing"));
    }
    let is_implied = |word: &String| match word.as_str() {
        "roll" => before.is_any(&["on", "until"]),
        "at" => !spot.keyword.is("dice") && !before.is("roll") && before.kind != TokenKind::Number,
        _ => expected.len() == 1,
    };
    for word in expected.iter().filter_map(|&rule| keyword_of(rule)).filter(is_implied).collect::<Vec<_>>() {
        spot.edit(end.clone(), format!(" {word}"), format!("the word `{word}` is missing"));
    }
    if before.kind == TokenKind::Number {
        spot.edit(end, "%", "a chance is written in percent");
    }
}
