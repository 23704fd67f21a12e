//! Single words that are misspelt, that snl says otherwise, or that it does without.

use super::site::{Confidence, Edit, ErrorSite};
use crate::diagnostic::{closest, quoted};
use crate::syntax::token::TokenKind;
use crate::syntax::vocabulary::{ACTIONS, DECLARATIONS, example, keyword_of, keywords, number_in, synonym};
use crate::syntax::{Rule, Value, is_name};

/// What snl writes for a sign or word of another language, or for a word that has other meanings too.
#[rustfmt::skip]
const STAND_INS: &[(&str, &str)] = &[
    ("&&", "and"), ("&", "and"), ("||", "or"), ("|", "or"), ("!", "not "), ("%", "mod"), ("===", "=="), ("!==", "!="),
    ("<>", "!="), ("≠", "!="), ("=>", ">="), ("≥", ">="), ("=<", "<="), ("≤", "<="), ("is", "=="), ("equals", "=="),
    (":=", "="), ("++", " += 1"), ("−", "-"), ("–", "-"), ("×", "*"), ("÷", "/"), ("*", "x"), ("by", "x"),
    ("elif", "else if"), ("elseif", "else if"), ("otherwise", "else"), ("var", "let"), ("print", "say"),
    ("wait", "skip"), ("true", "on"), ("yes", "on"), ("false", "off"), ("no", "off"), ("exact", "stay"),
    ("reroll", "roll again"), ("send", "send home"), ("home", "send home"), ("home", "start"), ("on", "at"),
    ("const", "let"), ("pick", "choose"), ("select", "choose"), ("choice", "choose"), ("choice", "choices"), ("choose", "choices"),
    ("dice", "throw"), ("use", "throw"), ("end", "goal"), ("or", ","), ("and", ","), ("+", "and"),
];

/// The same for the word that begins a statement.
#[rustfmt::skip]
pub(super) const OPENINGS: &[(&str, &str)] = &[
    ("size", "board"), ("grid", "board"), ("title", "game"), ("name", "game"), ("when", "on"), ("import", "extends"),
    ("include", "extends"), ("use", "extends"), ("const", "let"), ("constant", "let"), ("var", "let"), ("define", "let"),
    ("spin", "spinner"),
];

/// `expected` is `None` for the token before the fault, which the grammar took for a name.
pub(super) fn respellings(site: &mut ErrorSite, expected: Option<&[Rule]>) {
    let (here, next, begins) = (site.here, site.next(), site.earlier.is_empty());
    if here.kind == TokenKind::Word && expected.is_none() && (begins || !is_name(here.text)) {
        return;
    }
    let stand_ins = if begins { OPENINGS } else { STAND_INS }.iter().filter(|(typed, _)| here.is(typed));
    for word in stand_ins.map(|&(_, word)| word).chain(synonym(here.text)) {
        let complaint = format!("snl says `{}` for {}", word.trim(), quoted(here.text));
        match word {
            "game" if here.is("name") && site.after.iter().any(|token| token.is(",")) => {}
            "==" if next.is("not") => site.propose(here.start..next.end(), "!=", "snl says `!=` for `is not`"),
            "," => site.propose(site.with_blanks(), ", ", "the items of a list have commas between them"),
            "and" if here.is("+") && !site.keyword.is("dice") => {}
            _ if here.kind == TokenKind::Sign && word.chars().all(char::is_alphabetic) => {
                site.propose(site.with_blanks(), format!(" {word} "), complaint)
            }
            _ => site.propose(here.range(), word, complaint),
        }
    }
    if here.kind != TokenKind::Word {
        return;
    }
    let takes_a_text = expected.is_some_and(|expected| expected.contains(&Rule::string)) && !site.follows(&["roll"]);
    if let Some(number) = number_in(here.text).filter(|_| !begins && !takes_a_text) {
        site.insist(here.range(), number.to_string(), "a number is written in digits");
    }
    if here.text.contains('_') {
        site.propose(here.range(), here.text.replace('_', " "), format!("{} is two words", quoted(here.text)));
    }
    let typed = here.text.to_lowercase();
    // One keyword is not a misspelling of another, though it may lack or have an `s`.
    let is_keyword = keywords().any(|word| word == typed);
    let is_near = |word: &&str| match is_keyword {
        true => typed.strip_suffix('s') == Some(word) || word.strip_suffix('s') == Some(&typed),
        false => closest(&typed, [*word]).is_some(),
    };
    let fits = |word: &&str| match expected {
        _ if begins => example(DECLARATIONS, word).is_some(),
        Some(expected) => expects(expected, word),
        None => !is_name(word) || example(ACTIONS, word).is_some(),
    };
    let mut near: Vec<_> = keywords()
        .filter(is_near)
        .filter(fits)
        .map(|word| (strsim::osa_distance(word, &typed), !word.starts_with(&typed), word))
        .collect();
    near.sort_unstable();
    near.dedup();
    for (distance, is_changed, word) in near {
        let edit = Edit::new(here.range(), word, format!("snl does not know the word {} here", quoted(here.text)));
        site.edits.push(Edit { confidence: Confidence::Misspelling(distance, is_changed), ..edit });
    }
}

/// Whether the grammar would have taken this keyword.
fn expects(expected: &[Rule], word: &str) -> bool {
    let starts_expression = expected.iter().any(|rule| matches!(rule, Rule::value | Rule::expr | Rule::listed_expr));
    expected.iter().any(|rule| keyword_of(*rule).is_some_and(|keyword| keyword == word))
        || starts_expression && Value::from_name(word).is_some()
        || expected
            .iter()
            .any(|rule| matches!(rule, Rule::cells | Rule::cell_range | Rule::pattern | Rule::pattern_item))
            && ["start", "goal", "doubles", "any"].contains(&word)
}

/// A word is left out only where it adds nothing: `back by 3` is `back 3`, but `back to 3` is not.
pub(super) fn fillers(site: &mut ErrorSite) {
    const BEFORE_A_CELL: &[&str] =
        &["goto", "at", "->", "snake", "ladder", "clear", "label", "start", "goal", "except"];
    let (here, next) = (site.here, site.next());
    let Some(before) = site.before() else { return };
    let is_distance =
        site.keyword.is("board") || site.action().first().is_some_and(|verb| verb.is_any(&["back", "forward"]));
    let typed = here.text.to_lowercase();
    let is_filler = match synonym(&typed).unwrap_or(&typed) {
        "the" => next.kind != TokenKind::LineEnd,
        "a" | "an" | "of" => site.follows(&["roll", "on", "any", "of"]),
        "is" | "are" | "size" => site.earlier.len() == 1 || site.follows(&["size"]),
        "go" | "move" => site.action().first() == Some(&here) && example(ACTIONS, next.text).is_some(),
        "set" => site.action().first() == Some(&here),
        "then" => next.is("{"),
        "from" => site.keyword.is_any(&["snake", "ladder"]) && site.follows(&["snake", "ladder", ","]),
        "at" | "on" => {
            site.earlier.len() == 1 && site.follows(&["snake", "ladder", "clear", "label"])
                || here.is("at") && site.follows(&["start", "goal"])
        }
        "goes" | "leads" | "up" | "down" => {
            site.keyword.is_any(&["snake", "ladder"]) && next.is_any(&["to", "up", "down"])
        }
        "to" => site.follows(&["goto"]),
        "by" => site.follows(&["back", "forward"]),
        "back" => site.keyword.is("overshoot") && site.follows(&["bounce"]),
        "cell" | "cells" if site.follows(BEFORE_A_CELL) => true,
        "cell" | "cells" | "step" | "steps" | "places" => {
            is_distance && before.kind != TokenKind::Sign && !before.is_any(&["back", "forward"])
        }
        _ => false,
    };
    if is_filler {
        site.insist(site.gap().start..here.end(), "", format!("the word {} is not needed here", quoted(here.text)));
    }
}
