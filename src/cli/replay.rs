//! Commands that lead to a fault, ready to be pasted.

use std::path::Path;

use crate::Game;
use crate::diagnostic::{Code, Level, Witness};
use crate::game::front_ends::{Input, Monitor, built_in};
use crate::ir::name_key;
use crate::source::{FileId, Source, Sources};
use crate::syntax::{self, Statement};

/// The names of the sources that are not files.
pub(super) const EXTRA_RULES: &str = "--rule";
pub(super) const VARIANT: &str = "--with";
pub(super) const VARIED: &str = "--vary";
pub(super) const STANDARD_INPUT: &str = "<stdin>";

/// The line of a diagnostic's help.
pub(super) fn advice(sources: &Sources, witness: &Witness) -> String {
    let advice = if witness.script.throws().len() > Witness::MOST_SHOWN {
        let extra = seating(sources, witness.players, witness.is_against_the_rules);
        extra.and_then(|extra| command("check", sources, &extra)).map(|check| {
            format!("{}; this lists them: {check} --players {} --format json", witness.in_words(), witness.players)
        })
    } else {
        play(sources, witness).map(|play| format!("to get there: {play}"))
    };
    advice.unwrap_or_else(|| witness.in_words())
}

pub(super) fn play(sources: &Sources, witness: &Witness) -> Option<String> {
    let extra = seating(sources, witness.players, witness.is_against_the_rules)?;
    Some(format!("{} {}", command("play", sources, &extra)?, flags(witness)))
}

pub(super) fn flags(witness: &Witness) -> String {
    let rolls = Some(witness.throws().collect::<Vec<_>>().join(",")).filter(|rolls| !rolls.is_empty());
    let unless_empty = |name, list: String| if list.is_empty() { list } else { format!(" --{name} {list}") };
    let answers = unless_empty("answers", witness.answers().collect::<Vec<_>>().join(","));
    let choices = witness.script.numbers_chosen().map(|choice| choice.to_string());
    let choices = unless_empty("choices", choices.collect::<Vec<_>>().join(","));
    format!("--players {} --rolls {}{answers}{choices}", witness.players, rolls.unwrap_or("''".into()))
}

/// A clause with the `snl check` that tells why a game may never end. It is tried first, so it does tell.
pub(super) fn why_endless(game: &Game, players: usize, monitor: &dyn Monitor) -> Option<String> {
    const ENDLESS: [Code; 2] = [Code::DeadEnd, Code::UnreachableGoal];
    let (rules, sources) = (&game.rules, &game.rules.sources);
    let mut extra = seating(sources, players, game.seats(players).is_err())?;
    if ENDLESS.iter().any(|&code| rules.lint_levels.of(code) == Level::Allow) {
        extra = replacing(&extra, "deny dead_end, unreachable_goal", |old| matches!(old, Statement::Lints(..)));
    }
    let mut texts = rules.texts.iter().filter(|text| !is_of_a_flag(text)).cloned();
    let input =
        Input::frozen(texts.next()?, texts.collect(), &rules.files).with_rules(Some(Source::new(EXTRA_RULES, &extra)));
    let verdict = Game::open(input, &crate::NoFiles).ok()?.check_for(players, monitor);
    verdict.diagnostics.iter().find(|fault| ENDLESS.contains(&fault.code))?;
    Some(format!("to see why: {} --players {players}", command("check", sources, &extra)?))
}

/// The extra rules, changed if need be so that this many may sit.
fn seating(sources: &Sources, players: usize, is_against_the_rules: bool) -> Option<String> {
    let extra = extra_rules(sources)?;
    Some(match is_against_the_rules {
        true => replacing(&extra, &format!("players {players}"), |old| matches!(old, Statement::Players(..))),
        false => extra,
    })
}

/// What makes these rules a variant in a comparison.
pub(super) fn variant(sources: &Sources) -> Option<&Source> {
    layer(sources, VARIANT).or_else(|| layer(sources, VARIED))
}

fn layer<'a>(sources: &'a Sources, flag: &str) -> Option<&'a Source> {
    sources.files().map(|file| sources.get(file)).find(|file| is_of_a_flag(file) && file.name() == flag)
}

fn is_of_a_flag(source: &Source) -> bool {
    source.name().starts_with("--") && !Path::new(source.name()).exists()
}

/// All that flags laid over the file, as one layer. `None` if one layer might not mean what two did.
fn extra_rules(sources: &Sources) -> Option<String> {
    let (extra, variant) = match (layer(sources, EXTRA_RULES), variant(sources)) {
        (Some(extra), Some(variant)) => (extra.text(), variant.text()),
        (extra, variant) => return Some(extra.or(variant).map_or("", Source::text).into()),
    };
    let statements = syntax::parse(FileId(0), variant, &mut vec![]).statements;
    let set = statements.iter().map(|new| what_it_sets(&new.value)).collect::<Option<Vec<_>>>()?;
    Some(replacing(extra, variant, |old| what_it_sets(old).is_some_and(|old| set.contains(&old))))
}

fn what_it_sets(statement: &Statement) -> Option<String> {
    match statement {
        Statement::Constant(constant) => Some(format!("let {}", name_key(&constant.name.value))),
        _ => statement.setting().map(String::from),
    }
}

/// A setting may stand only once among the extra rules.
fn replacing(extra: &str, new: &str, is_replaced: impl Fn(&Statement) -> bool) -> String {
    let statements = syntax::parse(FileId(0), extra, &mut vec![]).statements;
    let kept = statements.iter().filter(|old| !is_replaced(&old.value)).map(|old| &extra[old.span.range()]);
    kept.chain([new]).collect::<Vec<_>>().join("\n")
}

/// `None` for rules that no command can name.
fn command(name: &str, sources: &Sources, extra: &str) -> Option<String> {
    let rules = match sources.files().map(|file| sources.get(file)).find(|file| !is_of_a_flag(file))?.name() {
        STANDARD_INPUT => "-".into(),
        name => path_word(Some(name).filter(|name| Path::new(name).exists() || built_in(name).is_some())?),
    };
    Some(format!("snl {name} {rules}{}", extra.lines().map(|rule| flag("rule", rule)).collect::<String>()))
}

/// A flag with a space before it, and a value that is not taken for another flag.
pub(super) fn flag(name: &str, value: &str) -> String {
    format!(" --{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

/// A path that is not taken for a flag.
pub(super) fn path_word(path: &str) -> String {
    shell_word(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}

fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|character| character.is_alphanumeric() || "-_./".contains(character));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
