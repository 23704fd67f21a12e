//! `snl test`: seeds, snapshots, coverage, suggestions, and the formats for CI.

use crate::common::{Folder, repository};
use serde_json::{Value, json};

const PINNED: &str = "board 12\nladder 3 -> 9\ntest \"A whole game\" { seed 7; expect snapshot }\n";
const STORED: &str = "snapshots/game__a_whole_game.snap";
const PENDING: &str = "snapshots/game__a_whole_game.snap.new";

fn pinned() -> Folder {
    let folder = Folder::with_game(PINNED);
    folder.snl(&["test", "game.snl", "--update"]).ok();
    folder
}

/// The complaint about the one test of these rules, if it fails.
fn complaint(rules: &str) -> Option<String> {
    let report = Folder::with_game(rules).snl(&["test", "game.snl", "--format", "json"]).json();
    let faults = [&report["tests"][0]["diagnostics"][0], &report["diagnostics"][0]];
    faults.into_iter().find_map(|fault| Some(format!("{}: {}", fault["code"].as_str()?, fault["labels"][0]["text"])))
}

#[test]
fn a_seed_plays_on_from_where_the_test_stands() {
    let rules = r#"board 12; players 1; cell 2: if ask "Sure?" 0% { say "Brave" }; let lucky = 3"#;
    let test =
        |lines: &str| complaint(&format!("{rules}; cell 5: back lucky quietly; test \"t\" {{ player A; {lines} }}"));
    assert_eq!(test("seed lucky; expect A wins"), None);
    assert_eq!(test("answers yes; rolls 2; seed 18446744073709551615; expect says \"Bra\""), None);
    for (lines, expected) in [
        ("seed 1; expect says \"Brave\"", "no line so far"),
        ("seed 1", "expects nothing"),
        ("seed 1; rolls 1; expect A wins", "the game is over"),
        ("choices 1; seed 1; expect A wins", "no choice was put"),
        ("seed -1; expect A wins", "out_of_range"),
        ("seed 1; player B; expect A wins", "misplaced_action"),
        ("expect snapshot; expect snapshot", "duplicate_setting"),
        ("expect snapshot }; test \"T\" { expect snapshot", "duplicate_name"),
    ] {
        assert!(test(lines).is_some_and(|told| told.contains(expected)), "{lines}: {:?}", test(lines));
    }
    let endless = complaint("board 2; dice d[3, 4]; players 1; test \"t\" { seed 1; expect draw }");
    assert!(endless.unwrap().contains("has not ended after"));
}

#[test]
fn insta_reads_the_snapshot_that_snl_wrote() {
    let folder = pinned();
    let snapshot = insta::Snapshot::from_file(&folder.path(STORED)).unwrap();
    let played = folder.snl(&["play", "game.snl", "--seed", "7"]).ok();
    assert_eq!(snapshot.as_text().unwrap().to_string(), played.trim_end());
    assert_eq!(
        (snapshot.metadata().source(), snapshot.metadata().expression()),
        (Some("game.snl"), Some("A whole game"))
    );
}

#[test]
fn a_snapshot_is_the_same_however_it_is_reached_or_saved() {
    let folder = pinned();
    let stored = folder.read(STORED);
    std::fs::remove_file(folder.path(STORED)).unwrap();
    folder.write("game.snl", PINNED.replace('\n', "\r\n"));
    folder.snl(&["test", folder.path("game.snl").to_str().unwrap(), "--update"]).ok();
    assert_eq!(folder.read(STORED), stored);
    for saved in
        [stored.replace('\n', "\r\n"), stored.trim_end().into(), stored.replacen("\n", "\nassertion_line: 3\n", 1)]
    {
        folder.write(STORED, saved).snl(&["test", "."]).ok();
    }
}

#[test]
fn a_change_fails_with_a_diff_and_waits_for_review() {
    let (folder, changed) = (pinned(), ["test", "game.snl", "--rule", "message win \"Hurrah\""]);
    let stored = folder.read(STORED);
    assert!(!folder.command(&changed).env("CI", "true").output().unwrap().status.success());
    assert!(!folder.path(PENDING).exists());
    insta::assert_snapshot!(folder.snl(&changed).fails(1));
    assert!(folder.read(PENDING).ends_with("Hurrah\n") && folder.read(STORED) == stored);
    folder.snl(&[&changed[..], &["--update"]].concat()).ok();
    assert!(folder.read(STORED).ends_with("Hurrah\n") && !folder.path(PENDING).exists());
}

#[test]
fn an_update_does_not_excuse_another_failure_or_a_failed_write() {
    let folder = Folder::with_game(&PINNED.replace("expect snapshot", "expect snapshot; expect draw"));
    assert!(folder.snl(&["test", "game.snl", "--update"]).fails(1).contains("has won"));
    let folder = Folder::with_game(PINNED);
    assert!(folder.write("snapshots", "").snl(&["test", "game.snl", "--update"]).fails(2).contains("cannot make"));
    assert!(folder.snl_with_input(&["test", "-"], PINNED).fails(1).contains("beside the rule file"));
}

const EVERY_KIND: &str = r#"extends "base.snl"
snake 11 -> 2
ladder 3 -> 9
counter key 0..2
effect find: key += 1
cell 4: find
cell 6: if key == 2 { draw luck } else if key > 2 { back 1 } else { say "Locked" }
on collision: choose "Push?" { "Yes": with occupants: back 1; "No" {} }
on land at 8: if not ask quiz 100% { back 3 quietly }
deck luck { card "One": forward 1; card "Also one": forward 1; card "None" x 0; card "Two": forward 2 }
deck quiz from "quiz.csv"
"#;

fn every_kind() -> Folder {
    let folder = Folder::with_game(EVERY_KIND);
    folder.write("base.snl", "board 14\nplayers 1..2\ndice d3\nsnake 13 -> 1").write("quiz.csv", "text\nWhy?\nHow?");
    folder
}

fn uncovered(folder: &Folder, file: &str) -> Vec<String> {
    let report = folder.snl(&["test", file, "--coverage", "--format", "json"]).json();
    assert!(report["tests"].as_array().unwrap().iter().all(|test| test["passed"] == true), "{report}");
    let words = |rule: &Value| format!("{} {}", rule["kind"].as_str().unwrap(), rule["line"]);
    report["uncovered"].as_array().unwrap().iter().map(words).collect()
}

#[test]
fn coverage_lists_each_kind_of_rule_of_the_file_alone() {
    let folder = every_kind();
    assert_eq!(
        uncovered(&folder, "game.snl").join(", "),
        "snake 2, ladder 3, effect 5, cell 6, cell 7, arm 7, arm 7, arm 7, handler 8, option 8, option 8, handler 9, \
         arm 9, card 10, card 10, card 10, card 2, card 3"
    );
    folder.write("game.snl", format!("{EVERY_KIND}test \"t\" {{ player A at 3; rolls 1, 2; expect A at 6 }}"));
    assert!(uncovered(&folder, "game.snl").join(", ").starts_with("snake 2, ladder 3, arm 7, arm 7, handler 8"));
}

#[test]
fn suggested_tests_pass_and_reach_all_that_can_be_reached() {
    let folder = every_kind();
    let run = folder.snl(&["test", "game.snl", "--suggest"]);
    assert!(run.stderr.contains("game.snl:7: `if key > 2` cannot be reached\n"), "{}", run.stderr);
    insta::assert_snapshot!(run.stdout);
    folder.write("game.snl", format!("{EVERY_KIND}{}", run.stdout));
    assert_eq!(uncovered(&folder, "game.snl"), ["arm 7"]);
    assert_eq!(folder.snl(&["test", "game.snl", "--suggest"]).ok(), "");
}

#[test]
fn the_examples_can_be_covered_whole() {
    for name in ["jungle", "ur", "times-tables", "colour-race", "lesson", "ferry"] {
        let folder = Folder::new();
        let rules = std::fs::read_to_string(repository(&format!("examples/{name}.snl"))).unwrap();
        let rules = rules.split("\ntest ").next().unwrap();
        folder.write("game.snl", rules);
        folder.write("times-tables.csv", std::fs::read(repository("examples/times-tables.csv")).unwrap());
        folder.write("game.snl", format!("{rules}{}", folder.snl(&["test", "game.snl", "--suggest"]).ok()));
        assert_eq!(uncovered(&folder, "game.snl"), [""; 0], "{name}");
    }
}

#[test]
fn a_rule_is_called_unreachable_only_when_that_is_known() {
    let why = |rules: &str| {
        let report = Folder::with_game(rules).snl(&["test", "game.snl", "--suggest", "--format", "json"]).json();
        report["suggestions"][0]["unreached"]
            .as_array()
            .unwrap()
            .iter()
            .map(|rule| rule["why"].clone())
            .collect::<Value>()
    };
    assert_eq!(why("board 3; dice d2; cell 1: if seat == 3 { back 1 }"), json!([]));
    assert_eq!(why("board 3; dice d2; cell 1: if seat == 5 { back 1 }"), json!(["larger_table"]));
    assert_eq!(why("board 3; dice d2; players 1..4; cell 1: if seat == 5 { back 1 }"), json!(["never"]));
    let vast = "board 9; on roll { let a = d10000; let b = d10000; let c = d10000; if a + b + c == 0 { stay } }";
    assert_eq!(why(vast), json!(["past_the_budget"]));
}

#[test]
fn annotations_are_one_line_each_and_keep_users_text_as_text() {
    let folder = Folder::new();
    folder.write("a,b.snl", "extends classic\nboard 50");
    let told = folder.snl(&["check", "a,b.snl", "--format", "github"]).stdout;
    assert!(told.lines().all(|line| line.starts_with("::error file=a%2Cb.snl,line=2,")), "{told}");
    folder.write("t.snl", "board 9\non roll: say \"100%\\n::error::x\"\ntest \"t\" { rolls 1; expect draw }");
    let run = folder.snl(&["test", "t.snl", "--format", "github"]);
    assert_eq!((run.status, run.stdout.lines().count(), &*run.stderr), (1, 1, "0 passed, 1 failed\n"));
    let opening = "::error file=t.snl,line=3,endLine=3,col=21,endColumn=32,title=snl%3A%3Atest_failed::the test";
    assert!(run.stdout.starts_with(opening) && run.stdout.contains("100%25%0A::error::x"), "{}", run.stdout);
}

#[test]
fn tests_can_be_required() {
    let folder = pinned();
    folder.write("bare.snl", "board 9").snl(&["test", "bare.snl"]).ok();
    assert!(folder.snl(&["test", "bare.snl", "--require-tests"]).fails(1).contains("there is no test"));
    folder.snl(&["test", ".", "--require-tests"]).ok();
}
