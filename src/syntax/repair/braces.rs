//! Actions that lack their braces. Where there are several lines, the indentation says what was meant.

use super::site::{Edit, ErrorSite, indent_at};
use super::{MAX_STATEMENT_BYTES, ParseMode, parse_error};
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, example};

/// Each place for a `}` is one more parse.
const MOST_CLOSINGS: usize = 40;
const SEVERAL: &str = "several actions go in braces, with `;` between them";
const BRANCH: &str = "the actions of an `if` go in braces";

/// Actions under a `:`, or after one and a `;`.
pub(super) fn around_actions(site: &mut ErrorSite) {
    let here = site.here;
    let colon = match site.next().text {
        "\n" if here.is(":") => Some(site.earlier.len()),
        _ if here.text == "\n" || here.is(";") => open_colon(site),
        _ => None,
    };
    if let Some(colon) = colon.filter(|&colon| colon > 0) {
        let depth = indent_at(site.text, site.all[colon].start);
        let under = &site.all[colon + 1..];
        let leaves = |pair: &[Token]| {
            pair[0].text == "\n" && pair[1].text != "\n" && indent_at(site.text, pair[1].start).len() <= depth.len()
        };
        let under = &under[..under.windows(2).position(leaves).unwrap_or(under.len())];
        let ends_an_action = |token: &Token| token.text == "\n" || token.is(";");
        let is_one_action = under.iter().skip_while(|token| token.text == "\n").all(|token| !ends_an_action(token));
        if let Some(last) = under.iter().rfind(|token| token.text != "\n").filter(|_| here.is(":") || !is_one_action) {
            let end = site.text[last.end()..].find('\n').map_or(site.text.len(), |rest| last.end() + rest);
            let actions = &site.text[site.all[colon].end()..end];
            let closing = if actions.contains('\n') { format!("\n{depth}}}") } else { " }".into() };
            let complaint = match here.is(":") {
                true if colon > 1 && site.all[colon - 2].is("choose") => "the options of a `choose` go in braces",
                true => BRANCH,
                false => "several actions go in braces, with no `:`",
            };
            let space = if actions.starts_with([' ', '\n']) { "" } else { " " };
            site.insist(site.all[colon - 1].end()..end, format!(" {{{space}{actions}{closing}"), complaint);
        }
    }
    if here.is("{") && site.follows(&[":"]) {
        site.propose(site.gap().start - 1..here.start, " ", "a block in braces takes no `:`");
    }
    around_joined_actions(site);
}

/// The index of the only `:` since the innermost `{`. After two, it is unclear which the next action belongs to.
fn open_colon(site: &ErrorSite) -> Option<usize> {
    let opening = site.earlier.iter().rposition(|token| token.is_any(&["{", "}", "\n"])).map_or(0, |at| at + 1);
    let mut colons = (opening..site.earlier.len()).filter(|&at| at > 0 && site.earlier[at].is(":"));
    colons.next().filter(|_| colons.next().is_none())
}

/// `cell 5: back 1, skip 1`.
pub(super) fn around_joined_actions(site: &mut ErrorSite) {
    if !site.here.is_any(&["and", ",", "then"]) || site.next().kind != TokenKind::Word || site.action().len() < 3 {
        return;
    }
    let first = site.action()[0];
    // These words go on a condition, or on a text that lacks its quotes.
    if first.is("if") || first.is("say") && example(ACTIONS, site.next().text).is_none() {
        return;
    }
    let rest = site.next().start..site.rest("").end;
    match open_colon(site).map(|at| (site.all[at - 1], site.all[at])) {
        Some((heading, colon)) => {
            let both =
                format!(" {{ {}; {} }}", site.text[colon.end()..site.gap().start].trim(), &site.text[rest.clone()]);
            site.insist(heading.end()..rest.end, both, SEVERAL);
        }
        None => site.propose(site.with_blanks(), "; ", SEVERAL),
    }
}

/// `if roll > 3: back 1`.
pub(super) fn around_a_branch(site: &mut ErrorSite) {
    let (here, rest) = (site.here, site.rest("else"));
    if !site.earlier.iter().any(|token| token.is("if")) || rest.is_empty() {
        return;
    }
    if here.is_any(&[":", "then"]) && site.next().kind == TokenKind::Word {
        let action = site.text[here.end()..rest.end].trim();
        site.insist(site.gap().start..rest.end, format!(" {{ {action} }}"), BRANCH);
    } else if site.could_begin_an_action() {
        site.propose(rest.clone(), format!("{{ {} }}", &site.text[rest]), BRANCH);
    }
}

/// A `}` at the end of each action, for the block that is open there.
fn closings(statement: &str) -> impl Iterator<Item = Edit> {
    let (mut open, mut last) = (vec![], 0);
    let end = Token { kind: TokenKind::LineEnd, text: "\n", start: statement.len() };
    tokens(statement).chain([end]).filter_map(move |token| {
        // The outermost block ends only where the statement does.
        let can_close = token.is_any(&["\n", ";", "else"]) && (open.len() > 1 || token.start == statement.len());
        let closing = open.last().filter(|_| can_close).map(|&opened| {
            match token.text == "\n" && statement[opened..token.start].contains('\n') {
                true => Edit::new(token.start..token.start, format!("\n{}}}", indent_at(statement, opened)), ""),
                false => Edit::new(last..last, " }", ""),
            }
        });
        match token.text {
            "{" => open.push(token.start),
            "}" => drop(open.pop()),
            _ => {}
        }
        if !matches!(token.kind, TokenKind::Comment | TokenKind::LineEnd) {
            last = token.end();
        }
        closing
    })
}

/// Adds a missing `}` at the one place where the statement then parses. Of several, the indentation picks one.
pub(in crate::syntax) fn close_brace(statement: &str) -> Option<Edit> {
    let statement = Some(statement).filter(|statement| statement.len() <= MAX_STATEMENT_BYTES)?;
    let words = |mended: &str| -> Vec<String> {
        let words = tokens(mended).filter(|token| token.kind != TokenKind::Comment && !token.is_any(&["\n", ";"]));
        words.map(|token| token.text.into()).collect()
    };
    let readings = closings(statement).take(MOST_CLOSINGS + 1).map(|edit| (edit.mend(statement), edit));
    let (tidy, untidy): (Vec<_>, Vec<_>) = readings.partition(|(mended, _)| is_well_indented(mended));
    if tidy.len() + untidy.len() > MOST_CLOSINGS {
        return None;
    }
    let only = |readings: Vec<(String, Edit)>| {
        let mut readings =
            readings.into_iter().filter(|(mended, _)| parse_error(mended, ParseMode::WithConstants).is_none());
        let (first, edit) = readings.next()?;
        Some(readings.all(|(other, _)| words(&other) == words(&first)).then_some(edit))
    };
    only(tidy).or_else(|| only(untidy))?
}

/// Whether each line is deeper than the block that it is in, and as deep as the other lines there.
fn is_well_indented(text: &str) -> bool {
    // For each open block, the depth of the line that opened it and of the lines in it.
    let mut open: Vec<(usize, Option<usize>)> = vec![];
    let (mut previous, mut depth) = ("", 0);
    tokens(text).filter(|token| token.kind != TokenKind::Comment).all(|token| {
        let begins_line = std::mem::replace(&mut previous, token.text) == "\n" && token.text != "\n";
        if begins_line {
            depth = indent_at(text, token.start).len();
        }
        let fits = match open.last_mut().filter(|_| begins_line) {
            Some(&mut (outer, _)) if token.is("}") => depth == outer || open.len() == 1,
            Some((outer, inner)) => depth > *outer && depth == *inner.get_or_insert(depth),
            None => true,
        };
        match token.text {
            "{" => open.push((depth, None)),
            "}" => drop(open.pop()),
            _ => {}
        }
        fits
    })
}
