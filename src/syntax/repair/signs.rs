//! Signs and line ends that are wrong, missing or too many.

use super::site::{ErrorSite, indent_at};
use crate::diagnostic::Code;
use crate::source::line_start;
use crate::syntax::token::{TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, example, keyword_of};
use crate::syntax::{Rule, is_name};

pub(super) fn punctuation(site: &mut ErrorSite) {
    let (here, next) = (site.here, site.next());
    if here.is_any(&[":", "="]) && site.earlier.len() == 1 {
        let complaint = format!("there is no `{}` after `{}`", here.text, site.keyword.text);
        site.insist(site.with_blanks(), " ", complaint);
    }
    if site.keyword.is_any(&["snake", "ladder"]) {
        arrow(site);
    } else if here.is_any(&["-", "–", "to", "...", "…", "..="]) {
        site.propose(site.with_blanks(), "..", "a range is written with two dots");
    }
    if here.is("=") {
        site.propose(here.range(), "==", "a comparison needs `==`; a single `=` changes a counter");
        if site.follows(&["roll", "on", "at", "times"]) {
            site.propose(site.with_blanks(), " ", "there is no `=` here");
        }
    }
    if matches!(site.earlier, [keyword, _] if keyword.is("let"))
        && (here.is_any(&[":", "==", "be"]) || here.kind == TokenKind::Number)
    {
        let range = if here.kind == TokenKind::Number { site.gap() } else { site.with_blanks() };
        site.insist(range, " = ", "a constant has a `=` between its name and its number");
    }
    if here.is("}") && site.after.len() == 1 {
        site.propose(site.with_blanks(), "", "this `}` closes nothing");
    }
    if here.is("==") {
        site.propose(here.range(), "=", "a single `=` changes a counter; `==` only compares");
    }
    if here.is(".") && site.after.len() == 1 {
        site.propose(here.range(), "", "a rule does not end with a full stop");
    }
    for (sign, action) in [("=", "goto"), ("+=", "forward"), ("-=", "back")] {
        if here.is("position") && next.is(sign) {
            site.propose(here.start..next.end(), action, "a piece moves with `goto`, `forward` or `back`");
        }
    }
    if let Some(comma) = site.before().filter(|before| before.is(","))
        && (here.kind == TokenKind::LineEnd || here.is_any(&[":", "{", "}", "]", ")"]))
    {
        site.propose(comma.range(), "", "a list does not end with a comma");
    }
    if site.follows(&["in"]) && !here.is("[") {
        let list = site.rest("{");
        let items = site.text[list.clone()].trim_start_matches('(').trim_end_matches(')');
        site.insist(list, format!("[{items}]"), "the list after `in` goes in square brackets");
    }
    if let Some(before) = site.before()
        && site.keyword.is_any(&["allow", "warn", "deny"])
    {
        let (gap, word) = if here.is("-") { (site.with_blanks(), next) } else { (site.gap(), here) };
        if Code::from_name(&format!("{}_{}", before.text, word.text)).is_some() {
            site.propose(gap, "_", "a lint's name is one word");
        }
    }
}

fn arrow(site: &mut ErrorSite) {
    let (here, next, kind) = (site.here, site.next(), site.keyword.text.to_lowercase());
    let complaint = format!("a {kind} needs an arrow between its two cells");
    let number = |text: &str| text.parse::<u32>().ok();
    // With a comma between them, two cells that run the wrong way are more likely two jumps with no ends.
    let runs_its_way =
        site.before().and_then(|from| Some((number(next.text)? < number(from.text)?) == (kind == "snake")));
    if here.is_any(&["-", "to", "=>", ">", ":", "=", "..", "-->", "–", "—", "⇒", "➔"])
        || here.is(",") && runs_its_way == Some(true)
    {
        site.insist(site.with_blanks(), " -> ", &complaint);
    }
    if here.is("-") && next.is(">") {
        site.edits.clear();
        site.insist(here.start..next.end(), "->", "an arrow has no space in it");
    }
    site.propose(site.gap(), " -> ", complaint);
}

/// A line that ends too soon is joined to the next, and a comment in the way goes above them.
pub(super) fn line_ends(site: &mut ErrorSite) {
    let index = site.earlier.len();
    let Some(last) = site.earlier.iter().rfind(|token| token.text != "\n") else { return };
    let Some(next) = site.all[index.min(site.all.len())..].iter().find(|token| token.text != "\n") else { return };
    let between = &site.text[last.end()..next.start];
    let complaint = match () {
        () if !between.contains('\n') => return,
        () if next.is("{") => "`{` belongs on the line before",
        // Several lines under a `:` have been put in braces.
        () if last.is(":") && site.edits.is_empty() => "an action after `:` stays on its line",
        () if last.start == 0 => "a statement goes on after its first word, on the same line",
        () if last.is_any(&["->", "→"]) || next.is_any(&["->", "→"]) => "a jump stays on one line",
        () if last.is_operator() || next.is_operator() => "a calculation stays on one line, unless it is in brackets",
        () => return,
    };
    let (start, indent) = (line_start(site.text, last.start), indent_at(site.text, last.start));
    let comments = tokens(between).filter(|token| token.kind == TokenKind::Comment);
    match comments.map(|comment| format!("{indent}{}\n", comment.text)).collect::<String>() {
        above if above.is_empty() => site.insist(last.end()..next.start, " ", complaint),
        above => site.insist(start..next.start, format!("{above}{} ", &site.text[start..last.end()]), complaint),
    }
}

pub(super) fn omissions(site: &mut ErrorSite, expected: &[Rule]) {
    let (here, gap) = (site.here, site.gap());
    let Some(before) = site.before() else { return };
    let end = before.end()..before.end();
    if site.could_begin_an_action() {
        site.propose(gap.clone(), ": ", "a `:` is missing before the action");
    }
    let is_lint = Code::from_name(here.text).is_some();
    if here.kind != TokenKind::LineEnd && (is_lint || !site.keyword.is_any(&["allow", "warn", "deny"])) {
        site.propose(gap.clone(), ", ", "a comma is missing");
    }
    // Any word could be the name of an effect, but among other words it is more likely part of a sentence.
    let stands_alone = site.next().kind != TokenKind::Word && !is_name(before.text);
    if example(ACTIONS, here.text).is_some() || site.could_begin_an_action() && stands_alone {
        site.propose(gap, "; ", "each action needs a line of its own, or a `;`");
    }
    for closing in [")", "]"] {
        site.propose(end.clone(), closing, format!("a `{closing}` is missing"));
    }
    let is_implied = |word: &String| match word.as_str() {
        "roll" => before.is_any(&["on", "until"]),
        "on" | "at" if before.is("enter") => word == "on",
        "at" => !site.keyword.is("dice") && !before.is("roll") && before.kind != TokenKind::Number,
        _ => expected.len() == 1,
    };
    for word in expected.iter().filter_map(|&rule| keyword_of(rule)).filter(is_implied).collect::<Vec<_>>() {
        site.propose(end.clone(), format!(" {word}"), format!("the word `{word}` is missing"));
    }
}
