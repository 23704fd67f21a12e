//! Commands that lead to a fault, ready to be pasted.

use std::path::Path;

use super::input::{EXTRA_RULES, STANDARD_INPUT};
use crate::Game;
use crate::diagnostic::{Code, Level, Witness};
use crate::game::front_ends::{Input, Monitor, built_in};
use crate::source::{FileId, Source, Sources};
use crate::syntax::{self, Statement};

/// The line of a diagnostic's help.
pub(super) fn advice(sources: &Sources, witness: &Witness) -> String {
    let advice = if witness.script.throws().len() > Witness::MOST_SHOWN {
        let check = command("check", sources, &seating(sources, witness.players, witness.is_against_the_rules));
        check.map(|check| {
            format!("{}; this lists them: {check} --players {} --format json", witness.in_words(), witness.players)
        })
    } else {
        play(sources, witness).map(|play| format!("to get there: {play}"))
    };
    advice.unwrap_or_else(|| witness.in_words())
}

pub(super) fn play(sources: &Sources, witness: &Witness) -> Option<String> {
    let extra = seating(sources, witness.players, witness.is_against_the_rules);
    Some(format!("{} {}", command("play", sources, &extra)?, flags(witness)))
}

pub(super) fn flags(witness: &Witness) -> String {
    let rolls = Some(witness.throws().collect::<Vec<_>>().join(",")).filter(|rolls| !rolls.is_empty());
    let flag = |name, list: String| if list.is_empty() { list } else { format!(" --{name} {list}") };
    let answers = flag("answers", witness.answers().collect::<Vec<_>>().join(","));
    let choices = witness.script.numbers_chosen().map(|choice| choice.to_string());
    let choices = flag("choices", choices.collect::<Vec<_>>().join(","));
    format!("--players {} --rolls {}{answers}{choices}", witness.players, rolls.unwrap_or("''".into()))
}

/// A clause with the `snl check` that tells why a game may never end. It is tried first, so it does tell.
pub(super) fn why_endless(game: &Game, players: usize, monitor: &dyn Monitor) -> Option<String> {
    const ENDLESS: [Code; 2] = [Code::DeadEnd, Code::UnreachableGoal];
    let (rules, sources) = (&game.rules, &game.rules.sources);
    let mut extra = seating(sources, players, game.seats(players).is_err());
    if ENDLESS.iter().any(|&code| rules.lint_levels.of(code) == Level::Allow) {
        extra = replacing(&extra, "deny dead_end, unreachable_goal", |old| matches!(old, Statement::Lints(..)));
    }
    let mut texts = rules.texts.iter().filter(|text| text.name() != EXTRA_RULES).cloned();
    let input = Input::frozen(texts.next()?, texts.collect()).with_rules(Some(Source::new(EXTRA_RULES, &extra)));
    let verdict = Game::open(input, &rules.spreadsheets).ok()?.check_for(players, monitor);
    verdict.diagnostics.iter().find(|fault| ENDLESS.contains(&fault.code))?;
    Some(format!("to see why: {} --players {players}", command("check", sources, &extra)?))
}

/// The extra rules, changed if need be so that this many may sit.
fn seating(sources: &Sources, players: usize, is_against_the_rules: bool) -> String {
    let extra = sources.files().skip(1).map(|file| sources.get(file)).find(|file| file.name() == EXTRA_RULES);
    let extra = extra.map_or("", Source::text);
    match is_against_the_rules {
        true => replacing(extra, &format!("players {players}"), |old| matches!(old, Statement::Players(..))),
        false => extra.into(),
    }
}

/// A setting may stand only once among the extra rules.
fn replacing(extra: &str, new: &str, is_replaced: fn(&Statement) -> bool) -> String {
    let statements = syntax::parse(FileId(0), extra, &mut vec![]).statements;
    let kept = statements.iter().filter(|old| !is_replaced(&old.value)).map(|old| &extra[old.span.range()]);
    kept.chain([new]).collect::<Vec<_>>().join("\n")
}

/// `None` for rules that no command can name.
fn command(name: &str, sources: &Sources, extra: &str) -> Option<String> {
    let rules = match sources.get(FileId(0)).name() {
        STANDARD_INPUT => "-".into(),
        name => path_word(Some(name).filter(|name| Path::new(name).exists() || built_in(name).is_some())?),
    };
    let rule = |rule: &str| format!(" --rule{}{}", if rule.starts_with('-') { '=' } else { ' ' }, shell_word(rule));
    Some(format!("snl {name} {rules}{}", extra.lines().map(rule).collect::<String>()))
}

/// A path that is not taken for a flag.
pub(super) fn path_word(path: &str) -> String {
    shell_word(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}

pub(super) fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
