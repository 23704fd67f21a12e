//! `snl test`: seeds, snapshots, coverage, suggestions, and the formats for CI.

use crate::common::{Folder, repository, run};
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

#[test]
fn ci_is_only_where_the_variable_says_yes() {
    for (value, is_ci) in [("1", true), ("false", false), ("False", false), ("0", false), ("", false)] {
        let folder = Folder::with_game(PINNED);
        folder.command(&["test", "game.snl"]).env("CI", value).output().unwrap();
        assert_eq!(folder.path(PENDING).exists(), !is_ci, "{value}");
    }
}

#[test]
fn cargo_insta_is_told_which_snapshots_are_in_use() {
    let folder = pinned();
    folder.command(&["test", "."]).env("INSTA_SNAPSHOT_REFERENCES_FILE", folder.path("list")).output().unwrap();
    let listed: Vec<_> = folder.read("list").lines().map(|line| std::fs::canonicalize(line).unwrap()).collect();
    assert_eq!(listed, [folder.path(STORED).canonicalize().unwrap()]);
}

/// The snapshot of A and B playing these rolls, with `roll` for each line of the transcript.
#[track_caller]
fn stores(rules: &str, rolls: &str, expected: &str) {
    let counters = "board 20; counter coins 0..9; shared counter pot 0..9 = 4";
    let test = format!("test \"t\" {{ player A; player \"B\\nb\"; rolls {rolls}; expect snapshot }}");
    let folder = Folder::with_game(&format!("{counters}; {rules}; {test}"));
    folder.snl(&["test", "game.snl", "--update"]).ok();
    let stored = folder.read("snapshots/game__t.snap");
    let lines = stored.lines().skip(4).map(|line| if line.starts_with('[') { line } else { "roll" });
    assert_eq!(lines.collect::<Vec<_>>().join(" "), expected);
}

#[test]
fn a_snapshot_has_each_change_of_a_counter_that_stands() {
    stores("cell 2: coins += 2", "2, 1, 1, 1", "roll [A: coins 0 -> 2] roll roll roll [B b: coins 0 -> 2]");
    stores("cell 2: pot += 1", "2, 2", "roll [pot 4 -> 5] roll [pot 5 -> 6]");
    stores("cell 2: with others: coins += 1", "2", "roll [B b: coins 0 -> 1]");
    stores("cell 2 { coins += 30; say \"Hi\"; coins -= 9 }", "2", "roll roll [A: coins 0 -> 9] [A: coins 9 -> 0]");
    stores("cell 2 { coins -= 1; pot = 4 }", "2", "roll");
    stores("cell 2 { coins = 5; cancel turn }", "2", "roll [A: coins 0 -> 5]");
    let undone = "before roll: pot += 1; cell 2 { pot = 0; coins = 5; cancel move }";
    stores(undone, "2, 1", "roll [pot 4 -> 5] roll [pot 5 -> 6]");
    // More happens in this roll than its events tell.
    let effects = (1..=14).map(|level| format!("effect e{level} {{ e{0}; e{0} }}; ", level - 1));
    let long = format!("effect e0: coins = 0; {}cell 2 {{ e14; coins = 3 }}", effects.collect::<String>());
    stores(&long, "2", "roll [A: coins 0 -> 3]");
}

#[test]
fn the_lines_for_counters_are_not_what_the_game_says() {
    let rules = "board 9; counter coins 0..9; cell 2: coins += 1; test \"t\" { rolls 2; expect says \"coins\" }";
    assert!(complaint(rules).unwrap().contains("no line so far"));
}

fn with_snapshots(names: &[&str]) -> String {
    let tests = (1..).zip(names).map(|(face, name)| format!("test \"{name}\" {{ rolls {face}; expect snapshot }}\n"));
    format!("board 20\n{}", tests.collect::<String>())
}

#[test]
fn a_name_that_is_too_long_for_a_file_is_cut_and_kept_apart() {
    let (longest, long) = ("x".repeat(244), "é".repeat(200));
    let folder = Folder::with_game(&with_snapshots(&[&longest, &format!("{long}1"), &format!("{long}2")]));
    assert!(folder.snl(&["test", "game.snl"]).fails(1).contains("stores 3 snapshots"));
    assert_eq!(folder.snl(&["test", "game.snl", "--update"]).stderr, "note: wrote 3 snapshots\n");
    folder.snl(&["test", "game.snl"]).ok();
    for name in [longest, format!("{}-4acdece532279492", &long[..94]), format!("{}-203debe494764f71", &long[..94])] {
        assert!(folder.path(&format!("snapshots/game__{name}.snap")).is_file(), "{name}");
    }
}

#[test]
fn a_long_name_is_used_whole_where_such_a_file_is_stored() {
    struct OneFile(String);
    impl snl::Loader for OneFile {
        fn load(&self, _: &str, path: &str) -> std::io::Result<snl::Source> {
            let stored = snl::Source::new(path, "Player 1 rolled a 1 and moved from 0 to 1");
            (path == self.0).then_some(stored).ok_or(std::io::ErrorKind::NotFound.into())
        }
    }
    let name = "é".repeat(200);
    let game = snl::Game::load(Folder::with_game(&with_snapshots(&[&name])).path("game.snl")).unwrap();
    assert_eq!(game.run_tests_with(&OneFile(format!("snapshots/game__{name}.snap"))).unwrap(), 1);
}

#[test]
fn only_what_was_written_is_counted() {
    let folder = Folder::with_game(&with_snapshots(&["one", "two", "three"]));
    let told = folder.write("snapshots/game__two.snap/file", "").snl(&["test", "game.snl", "--update"]).fails(2);
    assert!(told.contains("wrote 2 snapshots"), "{told}");
}

#[test]
fn a_test_cannot_take_the_snapshot_of_another_file() {
    let (folder, shared) = (Folder::new(), "snapshots/a___b_.snap");
    folder
        .write("a.snl", with_snapshots(&["(b)"]))
        .write("a_.snl", with_snapshots(&["b)"]).replace("rolls 1", "rolls 2"));
    let told = folder.snl(&["test", ".", "--update"]).fails(1);
    assert!(told.contains("belongs to a test of a.snl") && told.contains("wrote 1 snapshot\n"), "{told}");
    // As `cargo insta accept` writes it.
    let stored = folder.read(shared).replace('"', "");
    folder.write(shared, &stored).snl(&["test", "a_.snl", "--update"]).fails(1);
    assert_eq!(folder.read(shared), stored);
    folder.write("copy.snl", folder.read("a.snl")).write("snapshots/copy___b_.snap", &stored);
    folder.snl(&["test", "a.snl", "copy.snl"]).ok();
    std::fs::remove_file(folder.path("a.snl")).unwrap();
    folder.snl(&["test", "a_.snl", "--update"]).ok();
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

const UNTESTED: &str = "board 9\ncounter café 0..1\ncell 3: café = 1\n";

#[test]
fn suggested_tests_are_added_in_the_encoding_and_with_the_line_ends_of_the_file() {
    let tests = Folder::with_game(UNTESTED).snl(&["test", "game.snl", "--suggest"]).ok();
    assert!(tests.contains("café"), "{tests}");
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r").into(),
        |text| format!("\u{FEFF}{text}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|letter| letter as u8).collect(),
    ];
    for encode in encodings {
        let (folder, whole) = (Folder::new(), encode(&format!("{UNTESTED}{tests}")));
        let run = folder.write("a.snl", encode(UNTESTED.trim_end())).snl(&["test", "a.snl", "--suggest", "--write"]);
        assert!(run.stderr.contains("added 1 test to a.snl") && run.ok().is_empty());
        folder.snl(&["test", "a.snl", "--suggest", "--write"]).ok();
        assert_eq!(std::fs::read(folder.path("a.snl")).unwrap(), whole);
        folder.write("b.snl", encode(UNTESTED)).write("c.snl", encode(UNTESTED));
        // Only Linux lets snl read a file that it was not given, but that its output goes to.
        for target in ["c.snl", "b.snl"].into_iter().skip(usize::from(!cfg!(target_os = "linux"))) {
            let file = std::fs::File::options().append(true).open(folder.path(target)).unwrap();
            assert!(folder.command(&["test", "b.snl", "--suggest"]).stdout(file).output().unwrap().status.success());
            assert_eq!(std::fs::read(folder.path(target)).unwrap(), whole);
        }
    }
}

#[test]
fn tests_are_not_added_where_they_would_do_harm() {
    let folder = Folder::with_game(UNTESTED);
    let latin = b"game \"Caf\xE9\"; board 9; cell 3: draw luck; deck luck from \"luck.csv\"";
    folder.write("latin.snl", latin).write("luck.csv", "text\nखेल").write("board.csv", "from,to\n3,9\n20,2\n");
    for (arguments, status, why) in [
        ("latin.snl", 1, "save it in UTF-8"),
        ("board.csv", 2, "no rule file"),
        ("goose --rule 'cell 3: stay'", 2, "cannot be used with"),
        ("classic", 2, "no rule file"),
    ] {
        let told = run(&folder, &format!("test {arguments} --suggest --write")).fails(status);
        assert!(told.contains(why), "{told}");
    }
    assert_eq!(std::fs::read(folder.path("latin.snl")).unwrap(), latin);
    assert_eq!(folder.read("board.csv"), "from,to\n3,9\n20,2\n");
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
    folder.write("a,b.snl", "extends classic\nboard 90");
    let told = folder.snl(&["check", "a,b.snl", "--format", "github"]).stdout;
    assert!(told.lines().all(|line| line.starts_with("::error file=a%2Cb.snl,line=2,")), "{told}");
    folder.write("t.snl", "board 9\non roll: say \"100%\\n::error::x\"\ntest \"t\" { rolls 1; expect draw }");
    let run = folder.snl(&["test", "t.snl", "--format", "github"]);
    assert_eq!((run.status, run.stdout.lines().count(), &*run.stderr), (1, 1, "0 passed, 1 failed\n"));
    let opening = "::error file=t.snl,line=3,endLine=3,col=21,endColumn=32,title=snl%3A%3Atest_failed::the test";
    assert!(run.stdout.starts_with(opening) && run.stdout.contains("100%25%0A::error::x"), "{}", run.stdout);
}

#[test]
fn what_github_would_not_show_is_counted_and_logged() {
    let folder = Folder::new();
    folder.write("a.snl", format!("board 9\n{}", "snake 5 2\n".repeat(10))).write("b.snl", "board 9\n\"##[group]\"");
    let ten = folder.snl(&["check", "a.snl", "--format", "github"]);
    assert_eq!(
        (ten.stdout.matches("::error file=a.snl,").count(), ten.stdout.lines().count(), &*ten.stderr),
        (10, 10, "")
    );
    for command in ["check", "test"] {
        let eleven = folder.snl(&[command, ".", "--format", "github"]);
        let shown: Vec<&str> = eleven.stdout.lines().collect();
        assert!(shown.len() == 10 && shown[9].starts_with("::error title=2 more errors::"), "{shown:?}");
        let log = eleven.fails(1);
        assert!(log.contains("error: a.snl:11: ") && log.contains("error: b.snl:2: ") && !log.contains("##["), "{log}");
    }
}

#[test]
fn an_annotation_names_its_file_from_the_top_of_the_repository() {
    let folder = Folder::new();
    folder.write("games/base.snl", "board 9\nsnake 2 -> 5").write("games/new/a.snl", "extends \"../base.snl\"");
    let whole = folder.path("games/new/a.snl");
    for (within, path) in [("", "./games//new/a.snl"), ("", whole.to_str().unwrap()), ("games/new", "a.snl")] {
        let mut command = folder.command(&["check", path, "--format", "github"]);
        let told = command.current_dir(folder.path(within)).env("GITHUB_WORKSPACE", folder.path("")).output().unwrap();
        assert!(told.stdout.starts_with(b"::error file=games/base.snl,line=2,"), "{told:?}");
    }
}

#[test]
fn tests_can_be_required() {
    let folder = pinned();
    folder.write("bare.snl", "board 9").snl(&["test", "bare.snl"]).ok();
    assert!(folder.snl(&["test", "bare.snl", "--require-tests"]).fails(1).contains("there is no test"));
    folder.snl(&["test", ".", "--require-tests"]).ok();
}
