use std::collections::BTreeMap;

use rand::{Rng, SeedableRng};
use serde_json::json;

use super::{after, attempt, board, files, revision, switch, told};
use crate::Game;
use crate::ide::design::Editor;
use crate::language::Language;
use crate::syntax::token::{TokenKind, tokens};

fn switches(text: &str) -> BTreeMap<String, bool> {
    let overview = revision(text).overview().unwrap();
    let all = overview["house_rules"].as_array().unwrap().iter();
    all.map(|one| (one["title"].as_str().unwrap().into(), one["on"] == true)).collect()
}

/// Without the check of the game that tells its consequences, which is slow.
fn flipped(text: &str, title: &str, on: bool) -> Result<String, String> {
    let (before, files) = (revision(text), files());
    let mut editor = Editor::new(&before, &files)?;
    editor.switch(None, title, on)?;
    editor.compiled().compiles().then(|| editor.text.as_str().into()).ok_or("it does not compile".into())
}

#[test]
fn every_switch_goes_on_without_a_fault_and_off_without_a_trace() {
    const CLASSIC: &str = "# ours\nextends classic\n\ntest \"t\" { rolls 1; expect draw }\n";
    assert!(switches(CLASSIC).len() > 40);
    let own = "board 30\ndice d4 # small\novershoot win\nstart 2\npieces 3\nsnake 20 -> 5\n";
    for start in [CLASSIC, own, "extends \"base.snl\"\n"] {
        for (title, _) in switches(start).iter().filter(|(_, on)| !**on) {
            let text = flipped(start, title, true).unwrap();
            assert!(switches(&text)[title], "{text}");
            assert!(start != CLASSIC || Game::parse(&text).unwrap().vet(2, &|_, _, _| true).is_ok(), "{text}");
            match flipped(&text, title, false) {
                Ok(off) => assert_eq!(off, start, "{text}"),
                // It is the default, so it has taken the other rule out and written nothing.
                Err(why) => assert!(why.contains("switch another on") && !text.contains("overshoot"), "{why}"),
            }
        }
    }
}

#[test]
fn switches_respect_each_other_and_the_base() {
    let [six, three] = ["a six earns another roll", "three sixes lose the whole turn"];
    let own = "board 30\non roll 6 \"Again!\" { roll again } # Gran's\n";
    assert!(switches(own)[six]);
    let both = after(own, switch(three, true));
    assert_eq!(after(&both, switch(three, false)), own);
    assert_eq!(after(&both, switch(six, false)), "board 30\n# Gran's\n");

    let bounce = "board 30\novershoot bounce # ours\n";
    let win = "you need not land exactly on the last cell";
    assert_eq!(after(bounce, switch(win, true)), "board 30\n# Was: overshoot bounce\novershoot win # ours\n");
    let cleared = after(
        &after("extends classic\n", switch("you need a six to start", true)),
        json!({"act": "remove_jump", "from": 87}),
    );
    assert_eq!(after(&cleared, switch("you need a six to start", false)), "extends classic\n\nclear 87\n");
    let two_dice = after("board 30\n", switch("we play with two dice", true));
    assert!(two_dice.contains("overshoot bounce") && !two_dice.contains("clear"), "{two_dice}");
    assert_eq!(after(&two_dice, switch("our die has eight sides", true)), "board 30\ndice d8\n");

    let variant = "extends \"base.snl\"\n";
    let bitten = after(variant, switch("a six on the spot escapes a snake", true));
    assert!(switches(&bitten)["a snake bite costs a turn too"], "{bitten}");
    assert_eq!(after(variant, switch(six, false)), "extends \"base.snl\"\n\non roll 6 {}\n");
    assert!(after("extends goose\n", switch("you bounce back off the last cell", false)).contains("overshoot stay"));
}

#[test]
fn any_switches_leave_no_line_once_all_are_off_again() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(3);
    let start = "board 6\n";
    let at_first = switches(start);
    let titles: Vec<&String> = at_first.keys().collect();
    // Rules that share lines or settings are the ones that meet.
    let near = |title: &&&String| {
        ["dice", "die", "six", "exact", "bounce", "twice", "capture", "someone", "counters", "roll on"]
            .iter()
            .any(|word| title.contains(word))
    };
    let titles: Vec<&&String> = titles.iter().filter(near).collect();
    for _ in 0..40 {
        let (mut text, mut steps) = (start.to_string(), vec![]);
        for _ in 0..4 {
            let title = titles[random.next_u32() as usize % titles.len()];
            let on = !switches(&text)[*title];
            text = flipped(&text, title, on).unwrap_or(text);
            steps.push(format!("{title}: {on}\n{text}"));
        }
        loop {
            let on: Vec<_> = switches(&text).into_iter().filter(|(title, on)| *on && !at_first[title]).collect();
            let Some((title, _)) = on.get(random.next_u32() as usize % on.len().max(1)) else { break };
            text = flipped(&text, title, false).unwrap();
            steps.push(format!("{title}: off\n{text}"));
            assert!(steps.len() < 20, "{}", steps.join("\n"));
        }
        assert_eq!(text, start, "{}", steps.join("\n"));
    }
}

#[test]
fn a_switch_says_what_else_it_does_and_what_it_clashes_with() {
    let notes = |earlier: &[&str], title: &str, on: bool| {
        let text = earlier.iter().fold("extends classic\n".to_string(), |text, one| after(&text, switch(one, true)));
        told(&text, switch(title, on))[1..].join(". ")
    };
    let (six, lose, back) =
        ("you need a six to start", "three sixes lose the whole turn", "three sixes send you back to the start");
    let ladders = "the ladder from 1 to 38 and the ladder from 4 to 14";
    assert_eq!(notes(&[], six, true), format!("it takes away {ladders}, which would not work with it"));
    assert_eq!(notes(&[six], six, false), format!("that brings back {ladders}"));
    assert_eq!(notes(&[], "a six earns another roll", true), "");
    assert_eq!(notes(&[lose], back, true), format!("it clashes with “{lose}”, which is now off"));
    assert_eq!(
        notes(&[lose], "a six earns another roll", false),
        format!("that switches off “{lose}” too, which needs it")
    );
    let (eight, pick) = ("our die has eight sides", "you pick a die before each throw");
    assert_eq!(notes(&[eight], pick, true), format!("it clashes with “{eight}”, which is still on"));
    let (bite, without) = ("a snake bite costs a turn too", "we play without snakes");
    assert_eq!(notes(&[without], bite, true), "it does nothing while the game has no snakes");
    assert_eq!(notes(&[bite], without, true), format!("without snakes, “{bite}” does nothing"));
    let (spinner, doubles, dice) =
        ("we use a spinner with eight numbers", "doubles earn another roll", "we play with two dice");
    assert!(notes(&[spinner, doubles], doubles, false).starts_with(&format!("that brings back “{spinner}”")));
    assert!(notes(&[dice], "you bounce back off the last cell", false).starts_with("without it, "));
    assert_eq!(
        told("board 30; dice d4", switch(eight, true))[1],
        "it takes the place of this game's own rule `dice d4`"
    );
    let unsuited = told("board 30; dice d4", switch(six, true));
    assert!(unsuited[1].starts_with("it does not suit this game: "), "{unsuited:?}");
}

#[test]
fn without_snakes_there_are_none_and_all_else_stays() {
    let without = "we play without snakes";
    let own = "extends \"base.snl\"\nsnake 50 -> 2 \"Own\", 3 -> 1\n";
    for start in [own, "extends classic\n", "extends goose\n", "board 30\nsnake 20 -> 5\nladder 2 -> 9\n"] {
        let text = after(start, switch(without, true));
        let mut expected = board(start);
        for (cell, [landing, label, ..]) in expected.iter_mut().enumerate() {
            if landing.parse().is_ok_and(|to: usize| to < cell) {
                (*landing, *label) = Default::default();
            }
        }
        assert_eq!(board(&text), expected, "{text}");
        assert_eq!(revision(&text).overview().unwrap()["pictures"], revision(start).overview().unwrap()["pictures"]);
        assert!(attempt(&text, json!({"act": "jump", "from": 29, "to": 8})).unwrap_err().contains("without snakes"));
        assert_eq!(after(&text, switch(without, false)), start, "{text}");
    }
    assert!(!switches("board 9").contains_key(without));
    assert_eq!(after("extends classic\non snake: stay\n", switch(without, false)), "extends classic\n");
}

#[test]
fn a_switch_writes_what_players_read_in_the_games_language() {
    let start = "board 6\n";
    let texts = |rules: &str| {
        let words = tokens(rules).filter(|token| token.kind == TokenKind::String).map(|token| token.text.to_string());
        let counters = rules.lines().filter_map(|line| line.strip_prefix("counter ")).map(String::from);
        words
            .chain(counters)
            .filter(|text| text.chars().filter(|sign| sign.is_alphabetic()).count() > 1)
            .collect::<Vec<_>>()
    };
    let overview = revision(start).overview().unwrap();
    let speaks = |rule: &&serde_json::Value| {
        !texts(
            &rule["statements"]
                .as_array()
                .unwrap()
                .iter()
                .map(|line| line.as_str().unwrap())
                .collect::<Vec<_>>()
                .join("\n"),
        )
        .is_empty()
    };
    let titles: Vec<_> = overview["house_rules"]
        .as_array()
        .unwrap()
        .iter()
        .filter(speaks)
        .map(|rule| rule["title"].as_str().unwrap())
        .collect();
    assert!(titles.len() > 9, "{titles:?}");
    for title in titles {
        let english = flipped(start, title, true).unwrap();
        for language in Language::all().skip(1) {
            let in_language = json!({"act": "language", "code": language.code()});
            let (translated, own) = (after(&english, in_language.clone()), after(start, in_language));
            assert!(texts(&translated).iter().all(|text| !texts(&english).contains(text)), "{translated}");
            assert_eq!(flipped(&own, title, true).unwrap(), translated);
            assert_eq!(flipped(&translated, title, false).unwrap(), own);
        }
    }
}

#[test]
fn a_setting_that_stood_in_for_another_rules_goes_with_its_own_rule() {
    let (start, titles) = ("extends classic\n", ["we play with two dice", "you go round twice"]);
    let steps = [true, false].into_iter().flat_map(|on| titles.map(|title| (title, on)));
    assert_eq!(steps.fold(start.into(), |text: String, (title, on)| flipped(&text, title, on).unwrap()), start);
}

#[test]
fn ludos_own_rules_are_switches_too() {
    let start = "extends ludo\n";
    for (title, off) in [("you need a six to start", "enter at 1\n"), ("a six earns another roll", "\non throw 6 {}\n")]
    {
        assert!(switches(start)[title], "{title}");
        let text = flipped(start, title, false).unwrap();
        assert_eq!(text, format!("{start}{off}"));
        assert_eq!(flipped(&text, title, true).unwrap(), start);
    }
    let thrice = flipped(start, "three sixes lose the whole turn", true).unwrap();
    assert!(thrice.ends_with("turn.\non throw 6 times 3: cancel turn\n"), "{thrice}");
}
