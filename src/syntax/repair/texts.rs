//! Texts in the wrong quotes, or in too few.

use super::site::ErrorSite;
use crate::syntax::token::{Token, TokenKind, tokens};
use crate::syntax::vocabulary::{ACTIONS, example, number_in};
use crate::syntax::{is_name, quote};

const NEEDS_QUOTES: &str = "a text goes between double quotes";

pub(super) fn quotes(site: &mut ErrorSite) {
    let (here, next) = (site.here, site.next());
    if here.is_misquoted() {
        let inner = inside(here);
        // French sets a blank inside each guillemet.
        let inner = if here.text.starts_with('«') { inner.trim() } else { inner };
        site.propose(here.range(), format!("\"{}\"", inner.replace("\\\"", "\"").replace('"', "\\\"")), NEEDS_QUOTES);
    }
    if here.kind == TokenKind::OpenString {
        close(site);
    }
    if here.kind == TokenKind::String && is_name(inside(here)) {
        site.propose(here.range(), inside(here), "a name takes no quotes");
    }
    if here.is_any(&[":", "="]) && next.kind == TokenKind::String {
        site.insist(site.with_blanks(), " ", format!("there is no `{}` before a text", here.text));
    }
    if here.is("(")
        && next.kind == TokenKind::String
        && let Some(close) = site.after.get(1).filter(|close| close.is(")"))
    {
        site.insist(site.gap().start..close.end(), format!(" {}", next.text), "a text needs no brackets");
    }
    if site.keyword.is_any(&["players", "names"]) && site.before().is_some() {
        names(site);
    }
}

/// A text without its quotation marks.
fn inside<'t>(text: Token<'t>) -> &'t str {
    let mut characters = text.text.chars();
    characters.next();
    characters.next_back();
    characters.as_str()
}

/// An open text runs to the end of the line, but was meant to end where the rules go on.
fn close(site: &mut ErrorSite) {
    let text = site.here.text.trim_end();
    let opening = text.chars().next().map_or(0, char::len_utf8);
    let ends = text.char_indices().skip(1).chain([(text.len(), ' ')]).filter_map(|(at, character)| match character {
        '"' | '“' | '”' => Some((at, at + character.len_utf8())),
        _ => (!text[..at].ends_with(' ') && rules_go_on(&text[..at], &text[at..])).then_some((at, at)),
    });
    // A text has few such places, and each is one more parse.
    for (end, resumes) in ends.filter(|&(end, _)| end > opening).take(4).collect::<Vec<_>>() {
        let range = site.here.start..site.here.start + resumes;
        site.propose(range, format!("\"{}\"", &text[opening..end]), "this text has no closing `\"`");
    }
}

/// Whether the rest of a line reads as rules, and not as more of the text.
fn rules_go_on(text: &str, rest: &str) -> bool {
    let words: Vec<&str> = tokens(rest).take(3).map(|token| token.text).chain([""; 3]).collect();
    match words[..3] {
        ["", ..] => true,
        [";", word, sign] => example(ACTIONS, word).is_some() || matches!(sign, "=" | "+=" | "-="),
        _ if !rest.starts_with(' ') => false,
        ["}", ..] => true,
        // Not a placeholder.
        ["{", _, third] => third != "}" || rest.starts_with(" { "),
        [_, "%", "{" | "and" | "or"] => true,
        ["and" | "or", ..] => text.ends_with('?') && rest.contains(['<', '>', '=']),
        [first, ..] => first.starts_with("# ") || first.starts_with("// "),
        _ => false,
    }
}

/// `players Asha and Ben`.
fn names(site: &mut ErrorSite) {
    let list = site.text[site.keyword.end()..].replace(" and ", ",").replace(" & ", ",");
    let is_padding = |character: char| !character.is_alphanumeric() && character != '.';
    let names: Vec<&str> = list.split(',').map(|name| name.trim_matches(is_padding)).collect();
    let is_a_name = |name: &&str| {
        let is_a_count = name.split([' ', '-', '.']).next().and_then(number_in).is_some();
        name.starts_with(char::is_alphabetic)
            && !is_a_count
            && name.chars().all(|character| character.is_alphanumeric() || " -.'’".contains(character))
            // Words with only blanks between them may be one name, several, or a sentence.
            && (names.len() > 1 || !name.contains(' '))
            && (names.len() > 1 || site.keyword.is("names") || !name.starts_with(char::is_lowercase))
    };
    if names.iter().all(is_a_name) && !list.contains(['#', '/']) {
        let complaint = match site.keyword.is("names") {
            true => "each name goes between double quotes",
            false => "`players` says how many may play; `names` names them",
        };
        let names: Vec<String> = names.into_iter().map(quote).collect();
        site.propose(0..site.text.len(), format!("names {}", names.join(", ")), complaint);
    }
}

/// A text with no quotes, or only its closing one.
pub(super) fn bare(site: &mut ErrorSite) {
    let is_base = site.keyword.is("extends");
    // `extends base.snl` fails at the dot.
    let start = site.before().filter(|before| is_base && before.start > 0).unwrap_or(site.here).start;
    let range = start..site.rest("").end.max(start);
    let text = site.text[range.clone()].trim_end_matches(['"', '”']);
    // Where a text may end a rule, any mistake in the rule could pass for one.
    let may_be_a_rule = site.keyword.is_any(&["names", "cell", "snake", "ladder", "forbid"])
        && !site.before().is_some_and(|before| before.is_any(&["say", "ask", "choose"]));
    let is_text = site.here.kind != TokenKind::LineEnd && !may_be_a_rule && !text.contains(['"', '“']);
    let begins_well = text.starts_with(|first: char| first.is_alphanumeric() || "{¡¿./".contains(first));
    if is_text && begins_well && (!is_base || text.to_lowercase().ends_with(".snl")) {
        site.propose(range, quote(text), NEEDS_QUOTES);
    }
}
