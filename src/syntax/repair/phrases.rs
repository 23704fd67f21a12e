//! Whole actions and statements that are said as in English, or in another order.

use super::site::ErrorSite;
use super::words::OPENINGS;
use crate::diagnostic::closest;
use crate::syntax::token::{Token, TokenKind};
use crate::syntax::vocabulary::{ACTIONS, BUILT_IN_GAMES, example, keywords, number_in, synonym};
use crate::syntax::{is_constant_name, is_name};

/// In lower case, with snl's word for each synonym and digits for each number, and without the words in `idle`.
fn plain(tokens: &[Token], idle: &[&str]) -> Vec<String> {
    let word = |token: &Token| match number_in(token.text) {
        Some(number) => number.to_string(),
        None => synonym(token.text).map_or(token.text.to_lowercase(), String::from),
    };
    tokens.iter().map(word).filter(|word| !idle.contains(&word.as_str())).collect()
}

fn is_number(word: &str) -> bool {
    number_in(word).is_some()
}

pub(super) fn action(site: &mut ErrorSite) {
    let action = site.action();
    let [verb, rest @ ..] = action else { return };
    if let Some((meant, complaint)) = reworded(action) {
        site.insist(ErrorSite::range_of(action), meant, complaint);
    } else if verb.is("wait") && rest.first().is_some_and(|word| word.is("until")) {
        site.insist(verb.range(), "hold", "snl says `hold` for `wait`");
    } else if rest.first() == Some(&site.here) && site.here.kind == TokenKind::Number && could_be_an_effect(*verb) {
        let numbers = ErrorSite::range_of(rest);
        site.propose(
            verb.end()..numbers.end,
            format!("({})", &site.text[numbers]),
            "an effect's numbers go in brackets",
        );
    }
}

fn could_be_an_effect(word: Token) -> bool {
    is_name(word.text) && !is_a_verb(word) && closest(word.text, ACTIONS.iter().map(|&(word, _)| word)).is_none()
}

/// `size = 100` and `player = 2` are more likely settings.
fn could_be_a_constant(word: Token) -> bool {
    let is_ours = synonym(word.text).is_some() || OPENINGS.iter().any(|(typed, _)| word.is(typed));
    is_constant_name(word.text) && !is_ours && closest(word.text, keywords()).is_none()
}

/// Whether a word begins an action, in snl or in English.
fn is_a_verb(word: Token) -> bool {
    example(ACTIONS, synonym(word.text).unwrap_or(word.text)).is_some() || word.is_any(&["go", "move", "jump", "wait"])
}

/// An action that is said in English, and what is wrong with that.
fn reworded(action: &[Token]) -> Option<(String, &'static str)> {
    const GOTO: &str = "a move to a cell is written with `goto`";
    const MOVE: &str = "a move is written as `forward` or `back`, and then how far";
    const SKIP: &str = "a missed turn is written with `skip` and a number";
    let idle = [
        "a", "an", "the", "your", "their", "his", "her", "my", "next", "for", "get", "take", "have", "cell", "cells",
        "places", "by",
    ];
    let words = plain(action, &idle);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let moves = ["go", "move", "jump", "return", "slide", "climb", "forward", "back", "up", "down", "snake"];
    let is_turn = |word: &str| ["turn", "go", "round", "roll"].contains(&word.trim_end_matches('s'));
    Some(match words[..] {
        ["skip" | "wait", "turn" | "go" | "round"] | ["skip" | "wait", "1", "turn" | "go" | "round"] => {
            ("skip 1 turn".into(), SKIP)
        }
        ["skip" | "wait", turns, unit]
            if is_number(turns) && is_turn(unit) && unit.ends_with('s') && unit != "rolls" =>
        {
            (format!("skip {turns} turns"), SKIP)
        }
        ["extra" | "another" | "bonus" | "free", "turn" | "go" | "roll"] | ["go" | "play", "again"] => {
            ("roll again".into(), "a bonus roll is written `roll again`")
        }
        [ref verbs @ .., "to", place] | [ref verbs @ .., place @ "home"]
            if !verbs.is_empty() && verbs.iter().all(|verb| moves.contains(verb)) =>
        {
            let place = match place {
                "home" | "beginning" => "start",
                "end" | "finish" => "goal",
                _ => place,
            };
            (format!("goto {place}"), GOTO)
        }
        ["go" | "move" | "jump", distance, way @ ("back" | "forward")]
        | ["go" | "move" | "jump", distance, "steps" | "step", way @ ("back" | "forward")]
        | [distance, way @ ("back" | "forward")]
            if is_number(distance) =>
        {
            (format!("{way} {distance}"), MOVE)
        }
        ["move", distance] if is_number(distance) => (format!("forward {distance}"), MOVE),
        _ => return None,
    })
    .filter(|(meant, _)| !meant.split(' ').eq(action.iter().map(|token| token.text)))
}

pub(super) fn statement(site: &mut ErrorSite) {
    let (here, next, whole) = (site.here, site.next(), 0..site.text.len());
    let words = plain(site.all, &[":", "="]);
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words[..] {
        [base] | ["board" | "play", base] if BUILT_IN_GAMES.contains(&base) => {
            site.insist(whole, format!("extends {base}"), "a game begins with a built-in one by `extends`");
        }
        [players, "players" | "player"] if is_number(players) => {
            site.insist(whole, format!("players {players}"), "the number comes after `players`");
        }
        ["dice", ref dice @ ..] if site.keyword.is("dice") && site.earlier.len() == 1 => {
            let complaint = "dice are written like `d6` (one die with six faces) or `2d6` (two of them)";
            let range = here.start..site.text.len();
            match *dice {
                [count @ ("1" | "2" | "3")] => site.insist(range, format!("{count}d6"), complaint),
                [faces] | ["1", "-" | ".." | "to", faces] | ["d", faces] if is_number(faces) => {
                    site.insist(range, format!("d{faces}"), complaint)
                }
                _ if here.kind == TokenKind::Number && next.text.starts_with(['d', 'D']) => {
                    site.propose(here.end()..next.start, "", "dice are written without a space")
                }
                _ => {}
            }
        }
        ["on", "cell" | "cells", ..] if site.earlier.len() == 1 => {
            site.insist(here.range(), "land at", "landing on a cell is `on land at`");
        }
        _ if !site.earlier.is_empty() => {}
        _ if site.all.get(1).is_some_and(|sign| sign.is("="))
            && could_be_a_constant(here)
            && words.len() == 2
            && is_number(words[1]) =>
        {
            site.insist(0..0, "let ", "a constant is declared with `let`");
        }
        ["if", "roll", ..] => site.insist(0..0, "on roll: ", "an `if` needs an event to belong to"),
        ["if", "position", ..] => site.insist(0..0, "on land: ", "an `if` needs an event to belong to"),
        [from, "->" | "→" | "to" | "=>" | "-" | ">", to, ..] if is_number(from) && is_number(to) => {
            let kind = if number_in(to) < number_in(from) { "snake " } else { "ladder " };
            let complaint = "a line of jumps begins with `snake` or `ladder`, unless the one before ends in a comma";
            site.insist(0..0, kind, complaint);
        }
        _ => {
            let joints = ["on", "at", "when", "if", "after"];
            let Some(joint) = site.all.iter().position(|token| token.is_any(&joints)) else { return };
            let (action, trigger) = site.all.split_at(joint);
            let meant = reworded(action).map(|(meant, _)| meant);
            let action = meant.or_else(|| is_a_verb(here).then(|| site.text[ErrorSite::range_of(action)].into()));
            if let Some(action) = action
                && let Some(heading) = heading(trigger, &action)
            {
                let complaint = "a rule says first when it acts, and then what it does";
                site.insist(whole, format!("{heading}: {action}"), complaint);
            }
        }
    }
}

/// How a rule begins whose event is said after its action, as in `roll again on a 6`.
fn heading(trigger: &[Token], action: &str) -> Option<String> {
    let words = plain(&trigger[1..], &["you", "an", "the", "of", "on", "at", "or", "and", ",", "."]);
    let has_article = words.iter().any(|word| word == "a");
    let words: Vec<&str> = words.iter().map(String::as_str).filter(|&word| word != "a").collect();
    let (event, numbers) = words.split_at(words.iter().position(|word| is_number(word)).unwrap_or(words.len()));
    let values: Vec<u32> = numbers.iter().map(|word| number_in(word)).collect::<Option<_>>()?;
    let is_bonus = action.eq_ignore_ascii_case("roll again");
    let kind = match event {
        [event @ ("snake" | "ladder" | "collision" | "snakes" | "ladders")] if values.is_empty() => {
            return Some(format!("on {}", event.trim_end_matches('s')));
        }
        ["doubles"] | ["roll", "doubles"] if values.is_empty() => return Some("on roll doubles".into()),
        _ if values.is_empty() => return None,
        ["roll" | "rolling"] => "on roll",
        ["cell" | "cells" | "land" | "landing"] | ["land" | "landing", "cell"] => "cell",
        [] if trigger[0].is("at") => "cell",
        // A bare number is a throw or a cell only where the other makes no sense.
        [] if has_article || is_bonus && values.iter().all(|&value| value <= 6) => "on roll",
        [] if values.iter().all(|&value| value > if is_bonus { 12 } else { 6 }) => "cell",
        _ => return None,
    };
    Some(format!("{kind} {}", numbers.join(", ")))
}
