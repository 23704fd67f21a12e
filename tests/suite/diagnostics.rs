//! Every diagnostic as it is printed, and what following its advice does.

use std::path::Path;

use crate::common::{Folder, repository};
use serde_json::Value;

fn folder_with(path: &Path) -> (Folder, String) {
    let (folder, name) = (Folder::new(), path.file_name().unwrap().to_str().unwrap().to_string());
    folder.write(&name, std::fs::read(path).unwrap());
    if let Ok(sheet) = std::fs::read(path.with_extension("csv")) {
        folder.write(&name.replace(".snl", ".csv"), sheet);
    }
    (folder, name)
}

fn printed(path: &Path) -> String {
    let (folder, name) = folder_with(path);
    folder.snl(&[if name.contains("tests") { "test" } else { "check" }, &name]).stderr
}

fn diagnostics(folder: &Folder, name: &str) -> Vec<Value> {
    folder.snl(&["check", name, "--format", "json"]).json()["diagnostics"].as_array().unwrap().clone()
}

fn cases() -> impl Iterator<Item = std::path::PathBuf> {
    ["tests/ui", "examples/invalid"]
        .into_iter()
        .flat_map(|folder| repository(folder).read_dir().unwrap())
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|ending| ending == "snl"))
}

#[test]
fn as_printed() {
    insta::glob!("..", "ui/*.snl", |path| insta::assert_snapshot!(printed(path)));
}

#[test]
fn invalid_examples() {
    insta::glob!("../../examples", "invalid/*.snl", |path| insta::assert_snapshot!(printed(path)));
}

#[test]
fn every_code_of_the_language_has_a_snapshot() {
    let snapshots = repository("tests/suite/snapshots")
        .read_dir()
        .unwrap()
        .map(|entry| std::fs::read_to_string(entry.unwrap().path()).unwrap());
    let all: String = snapshots.collect();
    let listed = Folder::new().snl(&["explain"]).ok();
    let codes = listed.lines().filter_map(|line| line.split(' ').next()).filter(|&code| code != "import");
    assert_eq!(codes.filter(|code| !all.contains(&format!("snl::{code}\n"))).collect::<Vec<_>>(), [""; 0]);
}

fn offset(text: &str, line: &Value, column: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(line.as_u64().unwrap() as usize - 1).map(str::len).sum();
    start + text[start..].chars().take(column.as_u64().unwrap() as usize - 1).map(char::len_utf8).sum::<usize>()
}

fn mended(text: &str, fix: &Value) -> String {
    let (start, end) = (offset(text, &fix["line"], &fix["column"]), offset(text, &fix["end_line"], &fix["end_column"]));
    [&text[..start], fix["replacement"].as_str().unwrap(), &text[end..]].concat()
}

fn fixes(fault: &Value) -> impl Iterator<Item = &Value> {
    fault["fixes"].as_array().into_iter().flatten()
}

#[test]
fn every_fix_removes_its_fault() {
    let mut tried = 0;
    for path in cases() {
        let (folder, name) = folder_with(&path);
        let (text, before) = (folder.read(&name), diagnostics(&folder, &name));
        for (fault, fix) in before.iter().flat_map(|fault| fixes(fault).map(move |fix| (fault, fix))) {
            let alike = |faults: &[Value]| faults.iter().filter(|other| other["code"] == fault["code"]).count();
            let after = diagnostics(folder.write(&name, mended(&text, fix)), &name);
            assert!(alike(&after) < alike(&before), "{fix} does not mend {fault}");
            tried += 1;
        }
    }
    assert!(tried > 80, "only {tried} fixes were tried");
}

/// What a variant of the classic game becomes by each fix of its first diagnostic that has any.
#[track_caller]
fn becomes(typed: &str, expected: &[&str]) {
    let base = if typed.contains("board") { "" } else { "extends classic\n" };
    let text = format!("{base}{typed}\n");
    let faults = diagnostics(&Folder::with_game(&text), "game.snl");
    assert!(!faults.is_empty(), "{typed} has no fault");
    let fault = faults.iter().find(|fault| fixes(fault).count() > 0).unwrap_or(&faults[0]);
    assert!(fixes(fault).all(|fix| fix["file"] == "game.snl"), "{fault}");
    let mended: Vec<String> = fixes(fault).map(|fix| mended(&text, fix)[base.len()..].trim_end().into()).collect();
    assert_eq!(mended, expected);
}

#[test]
fn a_slip_becomes_what_was_meant() {
    for (typed, meant) in [
        ("board classic", "extends classic"),
        ("roll again on 6", "on roll 6: roll again"),
        ("miss a turn on 13", "cell 13: skip 1 turn"),
        ("back 3 on a snake", "on snake: back 3"),
        ("if roll == 6 then roll again", "on roll: if roll == 6 { roll again }"),
        ("on roll 1: skip your next turn", "on roll 1: skip 1 turn"),
        ("on cell 12: go back to square 2", "on land at 12: goto 2"),
        ("on roll 6 3 times: cancel turn", "on roll 6 times 3: cancel turn"),
        ("cell 5: if roll is not 6 { stay }", "cell 5: if roll != 6 { stay }"),
        ("cell 5 { say „Au; weh“; back 2 }", "cell 5 { say \"Au; weh\"; back 2 }"),
        ("label 5 'It's a trap'", "label 5 \"It's a trap\""),
        ("cell 5: say hello {player}", "cell 5: say \"hello {player}\""),
        ("cell 5: if roll > 2 and  # why\n  roll < 5 { back 1 }", "# why\ncell 5: if roll > 2 and roll < 5 { back 1 }"),
        ("cell 5:\n  if roll > 3:\n    back 1\n  skip 1", "cell 5 {\n  if roll > 3 {\n    back 1\n  }\n  skip 1\n}"),
        ("players 2-4", "players 2..4"),
        ("players two", "players 2"),
        ("players Anna and Ben", "names \"Anna\", \"Ben\""),
        ("dice 1-6", "dice d6"),
        ("chain of", "chain off"),
        ("on roll six: roll again", "on roll 6: roll again"),
        ("players Anna", "names \"Anna\""),
        ("let top = 99\nsnake top to 5", "let top = 99\nsnake top -> 5"),
        ("let bite: 3", "let bite = 3"),
        ("note The youngest begins", "note \"The youngest begins\""),
        ("spinner 1 to 8", "spinner 1..8"),
        ("before: throw a d4", "before roll: throw d4"),
        ("before roll: roll 2d4", "before roll: throw 2d4"),
        (r#"cell 5: chose "Q" { "A": stay or "B": back 1 }"#, r#"cell 5: choose "Q" { "A": stay; "B": back 1 }"#),
        (
            r#"cell 5: choose Which one? { "A" stay "B": back 1 }"#,
            r#"cell 5: choose "Which one?" { "A": stay; "B": back 1 }"#,
        ),
        (r#"cell 5: back choose "Q" from 1 to 3"#, r#"cell 5: back choose "Q" 1..3"#),
        (r#"cell 5: back choose "Q" roll - 1..roll + 1"#, r#"cell 5: back choose "Q" (roll - 1)..(roll + 1)"#),
        ("cell 5: goto next(snakes)", "cell 5: goto next(snake)"),
    ] {
        becomes(typed, &[meant]);
    }
}

#[test]
fn a_count_of_rolls_goes_after_times() {
    for (typed, meant) in [
        ("6 three times", "6 times 3"),
        ("six three times in a row", "6 times 3"),
        ("6, twice", "6 times 2"),
        ("6 times twice", "6 times 2"),
        ("doubles thrice", "doubles times 3"),
        ("6 twenty times", "6 times 20"),
        ("6 x3", "6 times 3"),
        ("6 for the third time", "6 times 3"),
        ("6 a 2nd time", "6 times 2"),
        ("6 times 3 in a row", "6 times 3"),
        ("three times", "times 3"),
        ("5..6 two times at 3..9", "5..6 at 3..9 times 2"),
    ] {
        becomes(&format!("on roll {typed}: end turn"), &[&format!("on roll {meant}: end turn")]);
    }
    becomes("let most = 3; on roll 6 most times: stay", &["let most = 3; on roll 6 times most: stay"]);
    becomes("on roll 6, 3 times 2: bakc 1", &["on roll 6, 3 times 2: back 1"]);
}

#[test]
fn a_chance_becomes_a_percentage() {
    for (typed, meant) in [
        ("0.7", 70),
        ("0.07", 7),
        (".25", 25),
        ("0,5", 50),
        ("1.0", 100),
        ("70", 70),
        ("70.0%", 70),
        ("seventy per cent", 70),
        ("3/4", 75),
        ("1 in 4", 25),
        ("2 out of 5", 40),
        ("with a 70% chance", 70),
    ] {
        // The deck is not this file's, as if it were a base's.
        for asked in ["\"Q\"", "quiz"].iter().take(if typed.starts_with(char::is_alphabetic) { 1 } else { 2 }) {
            let rule = |chance| format!("cell 13: if ask {asked} {chance} {{ back 1 }}");
            becomes(&rule(typed.to_string()), &[&rule(format!("{meant}%"))]);
        }
    }
}

#[test]
fn an_ask_gets_its_if_in_any_body() {
    for rule in [
        r#"cell 13: @ask "Q" { back 1 } else { forward 1 }"#,
        r#"cell 13: @not ask "Q" 70% { back 1 }"#,
        "cell 13: @ask quiz { back 1 }",
        "on snake {\n  say \"Oh\"\n  @ask \"Q\" {\n    stay\n  }\n}",
        r#"on land: if roll > 3 { @ask "Q" { stay } } else @ask "R" { back 1 }"#,
        r#"effect test_all: with others: @ask "Q" { back 1 }"#,
        r#"deck luck { card "A": @ask "Q" { back 1 } }"#,
        r#"cell 13: choose "Try?" { "Yes": @ask "Q" { forward 1 }; "No" {} }"#,
    ] {
        becomes(&rule.replace('@', ""), &[&rule.replace('@', "if ")]);
    }
    becomes(r#"cell 13 ask "Q" 0.7: back 1"#, &[r#"cell 13: if ask "Q" 70% { back 1 }"#]);
    becomes(r#"cell 13: stay; ask "Q" { back 1 }"#, &[r#"cell 13 { stay; if ask "Q" { back 1 } }"#]);
    becomes(r#"cell 13: ask "Q" { "A": stay }"#, &[r#"cell 13: choose "Q" { "A": stay }"#]);
}

#[test]
fn what_is_in_doubt_has_no_fix() {
    for typed in [
        "on roll: if turn > 20 { stay }",
        "on roll: back doubles",
        "remove 2 snakes",
        "no ladders for player 1",
        "need 2 players to start",
        "remove snake 28",
        "remove snake 24",
        "cell 5: win(3)",
        "cell 5: say \"{two}\"",
        "cell 5: jump 3",
        "cell 5: back at 3",
        "cell 5 { if roll > 2 { back 1; skip 1 }",
        "back 3 on 4",
        "skip 2 turns",
        "miss 2 turns",
        "miss a turn on 3",
        "no roll 6: stay",
        "snake 40, 45",
        "names Anna Ben",
        "dice 2d6 mix",
        "dice 2 6",
        "Game over when someone wins",
        "Players take turns",
        "jail on 40",
        "on roll 3 times: stay",
        "on roll 6 twenty one times: stay",
        "cell 5: if ask \"Q\" 1/3 { stay }",
        "cell 5: if ask \"Q\" 0.7% { stay }",
        "board 100\nsnake 87 -> 3\nremove snake 87",
    ] {
        becomes(typed, &[]);
    }
}

#[test]
fn plain_english_gets_the_nearest_recipe_or_none() {
    let recipe = |line: &str| {
        let faults = diagnostics(&Folder::with_game(&format!("extends classic\n{line}")), "game.snl");
        let help = faults[0]["help"].as_str().unwrap();
        help.contains("cookbook").then(|| help.rsplit('`').nth(1).unwrap().to_string())
    };
    for (line, rules) in [
        ("need 5 to start", "enter on 5"),
        ("you can't start until you roll a 6", "enter on 6"),
        ("We use three dice.", "dice 3d6"),
        ("12 sided die", "dice d12"),
        ("- rolling a six lets you roll again", "on roll 6: roll again"),
        ("2. Two sixes lose the turn", "on roll 6: roll again; on roll 6 times 2: cancel turn"),
        ("no snake on 16 and 47", "clear 16, 47"),
        ("need 1 to 3 to start", "enter on 1, 2, 3"),
        ("start on 5", "start 5"),
        ("miss a turn on cells 10 to 12", "cell 10, 11, 12: skip 1 turn"),
        ("no snakes", "on snake: stay"),
        ("don't bounce at the end", "overshoot stay"),
        ("no exact roll needed", "overshoot win"),
        ("if you land on another player they go back to start", "collision send home"),
        ("keep going until all players finish", "finish all"),
    ] {
        assert_eq!(recipe(line).as_deref(), Some(rules), "{line}");
    }
    for line in
        ["Here are our rules", "Snakes and Ladders by Tom", "the winner gets a biscuit", "youngest goes first", "3 6"]
    {
        assert_eq!(recipe(line), None, "{line}");
    }
}

#[test]
fn a_statement_is_added_or_takes_the_place_of_its_setting() {
    becomes("board 12; dice 2d6", &["board 12; dice 2d6\novershoot bounce", "board 12; dice 2d6\ndice d6 at 11"]);
    becomes("board 12; overshoot stay; dice 2d6 at 11", &["board 12; overshoot bounce; dice 2d6 at 11"]);
    // A bounce would go round cell 59 for ever.
    let goose = "board 63; dice 2d6; cell 59: forward roll";
    becomes(goose, &[&format!("{goose}\novershoot win"), &format!("{goose}\ndice d6 at 62")]);
    becomes("overshoot win\nsnake 40 -> 2\nbounce at the end", &["overshoot bounce\nsnake 40 -> 2"]);
    becomes(
        "on roll 6: roll again\nthree sixes lose the turn",
        &["on roll 6: roll again\non roll 6 times 3: cancel turn"],
    );
    becomes("start 1", &["start 1\nclear 1"]);
    becomes("goal 80", &["goal 80\nclear 80"]);
    becomes("cell 80: skip 1", &["on land at 80: skip 1", "cell 80: skip 1\nclear 80"]);
    becomes("chain on\nladder 6 -> 16", &["chain off\nladder 6 -> 16"]);
    becomes("cell 3: eliminate\ndeny stalemate, unused", &["cell 3: eliminate\ndeny unused\nallow stalemate"]);
    becomes("cell 3: coins += 1", &["cell 3: coins += 1\ncounter coins 0..3"]);
    becomes("on roll 6: roll again; on roll 6 times 2: end turn; on roll 6 times 3: stay", &[]);
}

#[test]
fn a_statement_goes_in_the_topmost_file() {
    let folder = Folder::with_game("extends \"base.snl\"\ndice 2d6");
    folder.write("base.snl", "board 12\novershoot stay\n").write("board.csv", "from,to\n5,9\n20,2\n");
    let files = |arguments: &[&str]| -> Vec<Value> {
        let report = folder.snl(&[&["check", "--format", "json"], arguments].concat()).json();
        assert_eq!(report["diagnostics"][0]["code"], "snl::dead_end");
        fixes(&report["diagnostics"][0]).map(|fix| fix["file"].clone()).collect()
    };
    assert_eq!(files(&["game.snl"]), ["game.snl"; 2]);
    assert_eq!(files(&["game.snl", "--rule", "overshoot stay"]), ["--rule"; 2]);
    assert_eq!(files(&["board.csv", "--rule", "dice 2d6"]), ["--rule"; 2]);
    folder.write("ring.csv", "from,to\n5,9\n9,5\n");
    assert_eq!(diagnostics(&folder, "ring.csv").iter().map(|fault| fixes(fault).count()).collect::<Vec<_>>(), [0]);
}

/// The lines that the first error points at, but for the goal's.
#[track_caller]
fn blames(rules: &str, expected: &[&str]) {
    let lines: Vec<&str> = rules.split("; ").collect();
    let faults = diagnostics(&Folder::with_game(&lines.join("\n")), "game.snl");
    let fault = faults.iter().find(|fault| fault["severity"] == "error").unwrap_or(&faults[0]);
    let labels = fault["labels"].as_array().unwrap().iter().filter(|label| label["line"] != 1);
    assert_eq!(labels.map(|label| lines[label["line"].as_u64().unwrap() as usize - 1]).collect::<Vec<_>>(), expected);
}

#[test]
fn the_rule_that_stops_a_piece_is_the_one_to_blame() {
    blames("board 12; dice 2d6; on roll at 11: steps = 1; cell 11: hold until roll 1", &["cell 11: hold until roll 1"]);
    blames("board 12; dice 2d6; cell 11: hold until roll 6", &["dice 2d6"]);
    blames("board 20; cell 1..6: hold until roll 7", &["cell 1..6: hold until roll 7"]);
    blames("board 20; before roll: throw 2d6", &["before roll: throw 2d6"]);
    blames("board 20; dice d6; on roll: say \"hi\"; on roll 1: stay", &["on roll 1: stay"]);
    blames("board 20; dice 2d6; on roll at 19: stay", &["on roll at 19: stay"]);
    blames("board 20; dice 2d6; on roll 12: stay", &["dice 2d6"]);
    blames("board 11; dice d6; on roll: steps = 2", &["on roll: steps = 2"]);
    blames("board 11; dice d[2, 4]; players 2; collision send home", &["dice d[2, 4]"]);
    blames("board 20; dice d2; cell 4: say \"hi\"; cell 5, 6: eliminate", &["cell 5, 6: eliminate"]);
    blames("board 20; effect wall: cancel move; on land at 9..14: wall; on land: skip 1", &["on land at 9..14: wall"]);
    blames("board 20; players 2; on roll: with others: goto start", &["on roll: with others: goto start"]);
    blames(
        "board 20; cell 5: say \"hi\"; on land at 5: goto 3; cell 3: goto 5",
        &["cell 3: goto 5", "on land at 5: goto 3"],
    );
    blames("board 20; cell 3: eliminate; cell 15: if roll > 9 { eliminate }", &["cell 3: eliminate"]);
}

#[test]
fn the_advice_for_a_dead_end_works() {
    for rules in ["board 12; dice 2d6", "board 30; dice 3d6", "board 20; dice d[2, 3]"] {
        let folder = Folder::with_game(rules);
        let help = diagnostics(&folder, "game.snl")[0]["help"].to_string();
        let cures: Vec<&str> = help.split('`').skip(1).step_by(2).collect();
        assert_eq!(cures.len(), 2, "{help}");
        cures.iter().for_each(|cure| drop(folder.snl(&["check", "game.snl", "--rule", cure]).ok()));
    }
}

#[test]
fn a_label_can_be_in_a_rule_option() {
    let run = Folder::new().snl(&["check", "classic", "--rule", "chain on", "--rule", "cell 14: back 10"]);
    insta::assert_snapshot!(run.fails(1));
}

#[test]
fn a_flood_is_cut_short_for_people_but_not_for_programs() {
    let folder = Folder::with_game(&format!("board 9\n{}", "snake 5 2\n".repeat(120)));
    let human = folder.snl(&["check", "game.snl"]).fails(1);
    assert_eq!(human.matches("snl::syntax").count(), 50);
    assert!(human.contains("and 70 more diagnostics"), "{human}");
    assert_eq!(folder.snl(&["check", "game.snl", "--format", "short"]).fails(1).lines().count(), 120);
    assert_eq!(diagnostics(&folder, "game.snl").len(), 120);
}

#[test]
fn a_long_line_is_shown_through_a_window() {
    let folder =
        Folder::with_game(&format!("board 9;{}snake 2 -> 5 # \x1b[2J\u{202E}{}", " ".repeat(100_000), "é".repeat(500)));
    insta::assert_snapshot!(folder.snl(&["check", "game.snl"]).fails(1));
}

#[test]
fn columns_count_characters() {
    let label = &diagnostics(&Folder::with_game("board 9\nlabel 2 \"धर्म\"; snake 2 -> 5"), "game.snl")[0]["labels"][0];
    assert_eq!([&label["line"], &label["column"], &label["end_column"]], [2, 23, 29]);
}
