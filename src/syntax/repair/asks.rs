//! An `ask` that is used as an action, or whose chance is not in percent.

use std::ops::Range;

use super::site::ErrorSite;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::vocabulary::whole_number_in;

const NEEDS_IF: &str = "`ask` is a condition, so it is written `if ask`";

pub(super) fn mistakes(site: &mut ErrorSite) {
    let here = site.here;
    let is_in_heading = !site.earlier.iter().any(|token| token.is_any(&[":", "{"]));
    let is_an_ask = here.is("ask") || here.is("not") && site.next().is("ask");
    if is_an_ask && site.follows(&[":", "{", ";", "\n", "else"]) {
        match site.after {
            [_, open, options @ ..] if here.is("ask") && open.is("{") && begins_with_a_text(options) => {
                site.insist(here.range(), "choose", "a question with options is written `choose`")
            }
            _ => site.insist(here.range(), format!("if {}", here.text), NEEDS_IF),
        }
    } else if is_an_ask && is_in_heading && site.keyword.is_any(&["cell", "on", "effect"]) && !site.follows(&["if"]) {
        site.insist(site.gap().start..here.end(), format!(": if {}", here.text), NEEDS_IF);
    } else if let Some((range, percent)) = chance(site).filter(|&(_, percent)| is_whole(percent)) {
        site.insist(range, format!(" {percent:.0}%"), format!("a chance is written in percent, as `{percent:.0}%`"));
    }
}

/// The place, the complaint and the help for an `ask` that no edit mends.
pub(in crate::syntax) fn advice_on_ask(statement: &str, at: usize) -> Option<(Range<usize>, &'static str, String)> {
    let all = ErrorSite::tokens_of(statement);
    let site = ErrorSite::new(statement, &all, all.iter().position(|token| token.end() > at)?);
    if let Some((range, percent)) = chance(&site).filter(|&(_, percent)| !is_whole(percent)) {
        let start = range.end - statement[range.clone()].trim_start().len();
        let nearest = if percent <= 100.0 { percent.round() } else { 70.0 };
        let help = format!("write one from 0 to 100, such as `{nearest}%`");
        return Some((start..range.end, "a chance is a whole number of percent", help));
    }
    let heading = match site.before() {
        None if site.next().kind == TokenKind::String => "cell 12: ",
        Some(before) if before.is_any(&[":", "{", ";", "\n"]) => "",
        _ => return None,
    };
    let help =
        format!("say what follows from the answer: `{heading}if ask \"Right?\" {{ forward 2 }} else {{ back 1 }}`");
    site.here.is("ask").then(|| (site.here.range(), NEEDS_IF, help))
}

fn begins_with_a_text(tokens: &[Token]) -> bool {
    tokens.iter().find(|token| token.kind != TokenKind::LineEnd).is_some_and(|first| first.kind == TokenKind::String)
}

fn is_whole(percent: f64) -> bool {
    (percent - percent.round()).abs() < 1e-9 && percent.round() <= 100.0
}

/// A chance with a fault in it: where it is, from the end of the question on, and how many percent it means.
fn chance(site: &ErrorSite) -> Option<(Range<usize>, f64)> {
    const IDLE: [&str; 7] = [",", "with", "at", "a", "chance", "probability", "of"];
    let ask = site.earlier.iter().rposition(|token| token.is("ask"))?;
    let [question, written @ ..] = &site.all[ask + 1..] else { return None };
    let number = |token: &Token| whole_number_in(token.text).map(f64::from);
    let share = |part, whole| Some(number(part)? / number(whole).filter(|&whole| whole > 0.0)?);
    let decimal = |whole: &str, part: &Token| {
        format!("{whole}.{}", part.text).parse::<f64>().ok().filter(|_| part.kind == TokenKind::Number)
    };
    let idle = written.iter().take_while(|token| token.is_any(&IDLE)).count();
    // An amount with no `%` after it is multiplied by `unit`.
    let (amount, unit, rest) = match &written[idle..] {
        [point, part, rest @ ..] if point.is(".") => (decimal("0", part)?, 100.0, rest),
        [whole, point, part, rest @ ..] if whole.kind == TokenKind::Number && point.is_any(&[".", ","]) => {
            (decimal(whole.text, part)?, 100.0, rest)
        }
        [part, over, whole, rest @ ..] if over.is_any(&["/", "in"]) => (share(part, whole)?, 100.0, rest),
        [part, out, of, whole, rest @ ..] if out.is("out") && of.is("of") => (share(part, whole)?, 100.0, rest),
        [sign, count, rest @ ..] if sign.is("%") => (number(count)?, 1.0, rest),
        [count, rest @ ..] => (number(count)?, 1.0, rest),
        [] => return None,
    };
    let (percent, rest) = match rest {
        [sign, rest @ ..] if sign.is_any(&["%", "percent"]) => (amount, rest),
        [per, cent, rest @ ..] if per.is("per") && cent.is("cent") => (amount, rest),
        _ => (amount * unit, rest),
    };
    let length = written.len() - rest.len() + usize::from(rest.first().is_some_and(|word| word.is("chance")));
    let is_right = matches!(written[..length], [count, sign] if count.kind == TokenKind::Number && sign.is("%"));
    let is_at_fault = !is_right && (ask + 2..=ask + 2 + length).contains(&site.earlier.len());
    is_at_fault.then(|| (question.end()..written[length - 1].end(), percent))
}
