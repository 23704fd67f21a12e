//! Every diagnostic as it is printed, and what following its advice does.

#![cfg(feature = "cli")]

mod common;

use std::path::Path;

use common::{Folder, repository};
use serde_json::Value;

fn folder_with(path: &Path) -> (Folder, String) {
    let (folder, name) = (Folder::new(), path.file_name().unwrap().to_str().unwrap().to_string());
    folder.write(&name, std::fs::read(path).unwrap());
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
}

#[test]
fn as_printed() {
    insta::glob!("ui/*.snl", |path| insta::assert_snapshot!(printed(path)));
}

#[test]
fn invalid_examples() {
    insta::glob!("../examples", "invalid/*.snl", |path| insta::assert_snapshot!(printed(path)));
}

#[test]
fn every_code_of_the_language_has_a_snapshot() {
    let snapshots = repository("tests/snapshots")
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

#[test]
fn every_fix_removes_its_fault() {
    let mut fixes = 0;
    for path in cases().filter(|path| !path.to_string_lossy().contains("dead-end")) {
        let (folder, name) = folder_with(&path);
        let (text, before) = (folder.read(&name), diagnostics(&folder, &name));
        for (fault, fix) in before.iter().filter_map(|fault| Some((fault, fault.get("fixes")?.get(0)?))) {
            let mut mended = text.clone();
            let range =
                offset(&text, &fix["line"], &fix["column"])..offset(&text, &fix["end_line"], &fix["end_column"]);
            mended.replace_range(range, fix["replacement"].as_str().unwrap());
            let alike = |faults: &[Value]| faults.iter().filter(|other| other["code"] == fault["code"]).count();
            assert!(
                alike(&diagnostics(folder.write(&name, &mended), &name)) < alike(&before),
                "{fix} does not mend {fault}"
            );
            fixes += 1;
        }
    }
    assert!(fixes > 40, "only {fixes} fixes were tried");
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
