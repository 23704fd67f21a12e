//! The catalogues in `locales/`, and games played and printed in each language.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::common::{Folder, repository};
use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

const OTHERS: [&str; 4] = ["de", "es", "hi", "id"];

/// What a message uses.
#[derive(Default)]
struct Uses {
    shown: BTreeSet<String>,
    selectors: BTreeSet<String>,
    messages: BTreeSet<String>,
}

impl Uses {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    if let InlineExpression::VariableReference { id } = selector {
                        self.selectors.insert(id.name.into());
                    }
                    variants.iter().for_each(|variant| self.add(&variant.value));
                }
                PatternElement::Placeable { expression: Expression::Inline(inline) } => match inline {
                    InlineExpression::VariableReference { id } => drop(self.shown.insert(id.name.into())),
                    InlineExpression::MessageReference { id, .. } => drop(self.messages.insert(id.name.into())),
                    _ => {}
                },
                PatternElement::TextElement { .. } => {}
            }
        }
    }
}

/// Each message, with what it uses through other messages too.
fn catalogue(path: &Path) -> BTreeMap<String, Uses> {
    let text = std::fs::read_to_string(path).unwrap();
    let resource = fluent_syntax::parser::parse(&*text).unwrap_or_else(|(_, faults)| panic!("{path:?}: {faults:?}"));
    let mut patterns = BTreeMap::new();
    for entry in &resource.body {
        if let Entry::Message(message) = entry {
            let earlier = patterns.insert(message.id.name, message.value.as_ref().unwrap());
            assert!(earlier.is_none(), "{path:?} has `{}` twice", message.id.name);
        }
    }
    let uses = |id: &str| {
        let (mut uses, mut added) = (Uses { messages: [id.into()].into(), ..Uses::default() }, BTreeSet::new());
        while let Some(next) = uses.messages.difference(&added).next().cloned() {
            uses.add(patterns.get(&*next).unwrap_or_else(|| panic!("{path:?} has no `{next}`")));
            added.insert(next);
        }
        uses.messages.remove(id);
        uses
    };
    patterns.keys().map(|&id| (id.to_string(), uses(id))).collect()
}

fn english() -> BTreeMap<String, Uses> {
    catalogue(&repository("locales/en.ftl"))
}

#[test]
fn each_language_has_every_message_with_its_parts() {
    let english = english();
    for path in repository("locales").read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let other = catalogue(&path);
        for (id, own) in english.iter().filter(|(id, _)| !["you", "your"].contains(&id.as_str())) {
            let theirs = other.get(id).unwrap_or_else(|| panic!("{path:?} lacks `{id}`"));
            let given = &own.shown | &own.selectors;
            assert!((&theirs.shown | &theirs.selectors).is_subset(&given), "{path:?}: `{id}` has only {given:?}");
            let mut dropped =
                own.shown.difference(&theirs.shown).filter(|part| !["why", "lines"].contains(&part.as_str()));
            assert_eq!(dropped.next(), None, "{path:?}: `{id}` leaves it out");
        }
    }
}

/// The texts of the files here that have the mark.
fn code(path: &Path, mark: &str) -> String {
    match path.read_dir() {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path(), mark)).collect(),
        Err(_) => Some(std::fs::read_to_string(path).unwrap()).filter(|text| text.contains(mark)).unwrap_or_default(),
    }
}

#[test]
fn the_code_and_the_catalogue_name_the_same_messages() {
    let (english, code) = (english(), code(&repository("src"), "say!("));
    let studio = ["studio/src/play", "studio/play.html", "studio/index.html"]
        .map(|path| self::code(&repository(path), ""))
        .concat();
    let is_used = |id: &String| {
        ["colour-", "message-", "recipe-"].iter().any(|family| id.starts_with(family))
            || id.strip_prefix("table-").is_some_and(|name| studio.contains(&format!("\"{name}\"")))
            || code.contains(&format!("\"{id}\""))
            || english.values().any(|uses| uses.messages.contains(id))
    };
    assert_eq!(english.keys().find(|id| !is_used(id)), None);
    let is_an_id = |text: &&str| {
        text.contains('-')
            && text.split('-').all(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase()))
    };
    let said = code
        .split("say!(")
        .skip(1)
        .filter_map(|rest| rest.split_once(',')?.1.trim_start().strip_prefix('"')?.split('"').next());
    assert_eq!(code.split('"').filter(is_an_id).chain(said).find(|&id| !english.contains_key(id)), None);
}

/// Its own texts are in no language.
const GAME: &str = r#"game "X"
board 30
names "Ana", "Bo"
pieces 2
rounds 30
overshoot bounce
collision send home except 4
counter zz 0..3
ladder 3 -> 12
snake 17 -> 6
colour 9, 19 red
deck qq { card "Q1" answer "A1"; card "Q2" }
deck kk { card "K1": skip 1; card "K2": goto next(red) }
on roll 6: roll again
on snake: if not ask qq and (zz > 1 or roll == 2) { skip 2 } else { zz += 1; stay }
cell 5, 10, 15, 20: draw kk
before roll at 8: throw d4
cell 11: if ask "Q3" answer "A3" { forward 1 }
cell 7, 14: choose "C?" { "C1": forward d4; "C2" { with others: back 1 } }
"#;

#[test]
fn another_language_has_no_english() {
    let folder = Folder::with_game(GAME);
    let words = |flags: &[&str]| -> BTreeSet<String> {
        let run = |arguments: &[&str]| folder.snl(&[arguments, flags].concat()).ok();
        let kit = run(&["render", "game.snl", "--kit", "-o", "-"]);
        let kit: Vec<&str> =
            kit.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect();
        let typed = "help\nrules\n9\nnonsense\nundo\nundo\nsave\n".to_string() + &"\nhint\n0\n1\nx\n".repeat(30);
        let arguments =
            [&["play", "game.snl", "--seed", "1", "-i", "--strategy", "greedy", "--format", "story"], flags].concat();
        let told =
            [kit.join(" "), run(&["play", "game.snl", "--seed", "2"]), folder.snl_with_input(&arguments, &typed).ok()];
        told.join(" ").to_lowercase().split(|letter: char| !letter.is_alphabetic()).map(String::from).collect()
    };
    let common = [
        "the", "and", "you", "your", "roll", "rolled", "rolls", "cell", "card", "turn", "with", "from", "piece", "red",
    ];
    let english = words(&[]);
    assert_eq!(common.iter().find(|word| !english.contains(**word)), None);
    for language in OTHERS {
        let words = words(&["--language", language]);
        assert_eq!(common.iter().find(|word| words.contains(**word)), None, "{language}");
    }
}

#[test]
fn the_key_reads_well_in_each_language() {
    let key = |language| {
        let shown = Folder::with_game(GAME).snl(&["render", "game.snl", "--language", language]).ok();
        shown.split_once("\n\n").unwrap().1.to_string()
    };
    insta::assert_snapshot!(OTHERS.map(key).join("\n"));
}

#[test]
fn a_drawing_translates_the_words_of_the_built_in_games() {
    let drawn =
        |rules, language| Folder::with_game(rules).snl(&["render", "game.snl", "--language", language, "-o", "-"]).ok();
    let built_in =
        ["classic", "goose"].map(|game| std::fs::read_to_string(repository(&format!("src/builtin/{game}.snl"))));
    for (rules, text) in ["extends classic", "extends goose"].into_iter().zip(built_in.map(Result::unwrap)) {
        let (english, spanish) = (drawn(rules, "en"), drawn(rules, "es"));
        for line in text.lines().filter(|line| line.starts_with("game ") || line.starts_with("label ")) {
            let words = line.split('"').nth(1).unwrap();
            assert!(english.contains(words) && !spanish.contains(words), "{words}");
        }
    }
    assert!(drawn(r#"board 9; label 2 "Bridge""#, "es").contains("Bridge"));
}

#[test]
fn the_flag_wins_over_the_setting_and_a_save_keeps_it() {
    let folder = Folder::with_game("board 9; language de; message win \"{player}!\"");
    let play = |flags: &[&str]| folder.snl(&[&["play", "game.snl", "--rolls", "6"], flags].concat()).ok();
    assert_eq!(play(&[]), "Spieler 1 würfelte eine 6 und zog von 0 auf 6\n");
    assert_eq!(play(&["--language", "en"]), "Player 1 rolled a 6 and moved from 0 to 6\n");
    let flags = ["--rule", "language hi", "--language", "ES", "--save", "s.json"];
    assert_eq!(play(&flags), "Jugador 1 sacó un 6 y pasó de 0 a 6\n");
    assert!(folder.snl(&["resume", "s.json", "--rolls", "1,3"]).ok().ends_with("pasó de 6 a 9\nJugador 1!\n"));
}

#[test]
fn players_answer_in_their_language() {
    let folder = Folder::with_game(r#"board 9; players 1; language es; cell 1, 2: if ask "¿Sí?" { skip 0 }"#);
    let told = folder.snl_with_input(&["play", "game.snl", "-i", "--seed", "1"], "1\nSÍ\n1\nno\n").ok();
    assert!(told.contains("(sí o no)") && told.contains("«¿Sí?»: sí") && told.contains("«¿Sí?»: no"), "{told}");
    assert!(folder.snl(&["play", "game.snl", "--rolls", "1", "--answers", "si"]).ok().ends_with(": sí\n"));
}

#[test]
fn an_unknown_language_is_refused_with_those_that_there_are() {
    let check = |rules| Folder::with_game(rules).snl(&["check", "game.snl"]).fails(1);
    assert!(check("board 9; language fr").contains("`en`, `de`, `es`, `hi` and `id`"));
    assert!(check("board 9; language Spanish").contains("did you mean `es`?"));
    assert!(Folder::new().snl(&["render", "classic", "--language", "fr"]).fails(2).contains("en, de, es, hi, id"));
}
