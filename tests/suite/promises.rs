//! What every later release must still do. Files in `tests/promises/` may be added, but never changed.

use crate::common::{Folder, repository};
use serde_json::Value;
use snl::{Disk, Loader};

fn promised(name: &str) -> String {
    std::fs::read_to_string(repository("tests/promises").join(name)).unwrap()
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("house.snl", promised("house.snl")).write("own-names.snl", promised("own-names.snl"));
    folder.write("choices.snl", promised("choices.snl")).write("constants.snl", promised("constants.snl"));
    folder.write("table.snl", promised("table.snl")).write("table.csv", promised("table.csv"));
    folder.write("own-names-2.snl", promised("own-names-2.snl")).write("own-names-3.snl", promised("own-names-3.snl"));
    folder.write("own-names-4.snl", promised("own-names-4.snl")).write("routes.snl", promised("routes.snl"));
    folder
}

#[test]
fn a_seed_gives_the_same_game() {
    for (rules, seed, transcript) in [
        ("classic", "7", "classic-7.txt"),
        ("goose", "18446744073709551615", "goose-max.txt"),
        ("house.snl", "1", "house-1.txt"),
        ("own-names.snl", "3", "own-names-3.txt"),
        ("choices.snl", "2", "choices-2.txt"),
        ("constants.snl", "4", "constants-4.txt"),
        ("own-names-3.snl", "5", "own-names-3-seed-5.txt"),
        ("table.snl", "6", "table-6.txt"),
        ("own-names-4.snl", "1", "own-names-4-seed-1.txt"),
        ("routes.snl", "1", "routes-1.txt"),
    ] {
        assert_eq!(folder().snl(&["play", rules, "--seed", seed]).ok(), promised(transcript));
    }
}

#[test]
fn version_1_saves_resume() {
    let resume = |save: &str, flags: &[&str]| {
        folder().write(save, promised(save)).snl(&[&["resume", save], flags].concat()).ok()
    };
    let rest = resume("save-1-seeded.json", &[]);
    assert!(rest.lines().count() > 20 && promised("house-1.txt").ends_with(&rest), "{rest}");
    assert_eq!(resume("save-1-scripted.json", &["--rolls", "6,3,6,1,1,2"]), promised("save-1-scripted.txt"));
    let rest = resume("save-1-own-names.json", &[]);
    assert!(rest.lines().eq(promised("own-names-3.txt").lines().skip(3)), "{rest}");
    let rest = resume("save-1-near-names.json", &[]).replace("Straße", "Player 1").replace("STRASSE", "Player 2");
    assert!(rest.lines().eq(promised("classic-7.txt").lines().skip(2)), "{rest}");
}

#[test]
fn version_2_saves_resume() {
    let rest = folder().write("save.json", promised("save-2-choices.json")).snl(&["resume", "save.json"]).ok();
    assert!(rest.lines().count() > 20 && promised("choices-2.txt").ends_with(&rest), "{rest}");
    let rest = Folder::new().write("save.json", promised("save-2-table.json")).snl(&["resume", "save.json"]).ok();
    assert!(rest.lines().count() > 20 && promised("table-6.txt").ends_with(&rest), "{rest}");
}

/// In version 2 the title of this sheet was its header, and its header was a card.
#[test]
fn a_version_2_save_keeps_the_cards_that_its_sheet_gave_then() {
    let folder = Folder::new();
    folder.write("save.json", promised("save-2-titled-sheet.json"));
    let next = folder.snl(&["resume", "save.json", "--max-turns", "4", "--save", "again.json"]).ok();
    assert_eq!(next + &folder.snl(&["resume", "again.json"]).ok(), promised("save-2-titled-sheet.txt"));
}

#[test]
fn version_3_saves_resume() {
    let rest = Folder::new().write("save.json", promised("save-3-sheets.json")).snl(&["resume", "save.json"]).ok();
    assert!(rest.lines().count() > 10 && promised("sheets-8.txt").ends_with(&rest), "{rest}");
}

#[test]
fn version_4_saves_resume() {
    let rest = Folder::new().write("save.json", promised("save-4-extra-moves.json")).snl(&["resume", "save.json"]).ok();
    assert_eq!(rest, promised("save-4-extra-moves.txt"));
}

#[test]
fn a_save_is_written_in_the_newest_version() {
    let folder = Folder::new();
    folder.write("save.json", promised("save-1-scripted.json"));
    folder.snl(&["resume", "save.json", "--rolls", "6,3", "--save", "again.json"]).ok();
    assert_eq!(serde_json::from_str::<Value>(&folder.read("again.json")).unwrap()["version"], 4);
    let rest = folder.snl(&["resume", "again.json", "--rolls", "6,1,1,2"]).ok();
    assert!(!rest.is_empty() && promised("save-1-scripted.txt").ends_with(&rest), "{rest}");
}

/// A folder with a rule file and its one snapshot, which is read as snl reads it so that cargo-insta keeps it.
fn pinned(rules: &str, snapshot: &str, stored_as: &str) -> Folder {
    let snapshot = Disk.load("", &repository("tests/promises").join(snapshot).to_string_lossy()).unwrap();
    let folder = Folder::new();
    folder.write(rules, promised(rules)).write(stored_as, snapshot.text());
    folder
}

#[test]
fn a_stored_snapshot_still_passes() {
    for (rules, snapshot, stored_as) in [
        ("no-counters.snl", "no-counters.snap", "snapshots/no-counters__über_7_sets_.snap"),
        ("counters.snl", "counters-2.snap", "snapshots/counters__coins.snap"),
    ] {
        let folder = pinned(rules, snapshot, stored_as);
        assert!(folder.snl(&["test", rules]).ok().ends_with("1 passed, 0 failed\n"));
        std::fs::remove_file(folder.path(stored_as)).unwrap();
        folder.snl(&["test", rules, "--update"]).ok();
        assert_eq!(folder.read(stored_as), promised(snapshot));
    }
}

#[test]
fn a_snapshot_from_before_counters_were_stored_is_upgraded() {
    for (rules, snapshot, stored_as) in [
        ("pinned.snl", "pinned.snap", "snapshots/pinned__über_7_sets_.snap"),
        ("counters.snl", "counters-1.snap", "snapshots/counters__coins.snap"),
    ] {
        let folder = pinned(rules, snapshot, stored_as);
        let told = folder.snl(&["test", rules]).fails(1);
        assert!(told.contains("only the lines for counters") && told.contains("`snl test --update`"), "{told}");
        let changed = folder.snl(&["test", rules, "--rule", "message win \"Hurrah\""]).fails(1);
        assert!(changed.contains("differs") && !changed.contains("upgrade"), "{changed}");
        folder.snl(&["test", rules, "--update"]).ok();
        folder.snl(&["test", rules]).ok();
        assert!(folder.read(stored_as).lines().filter(|line| !line.starts_with('[')).eq(promised(snapshot).lines()));
    }
}

#[test]
fn no_new_word_is_reserved() {
    let folder = folder();
    for rules in ["own-names.snl", "own-names-2.snl", "own-names-3.snl", "constants.snl"] {
        assert!(folder.snl(&["test", rules]).ok().ends_with("1 passed, 0 failed\n"));
        folder.snl(&["fmt", "--check", rules]).ok();
    }
}

/// Keys may be added and sentences reworded. Figures stay, unless they come from a simulation.
#[track_caller]
fn assert_keeps(now: &Value, then: &Value, path: &str) {
    let may_change = ["message", "help", "text", "notes", "error_bound", "states", "distribution"]
        .iter()
        .any(|key| path.ends_with(key));
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().for_each(|(key, then)| {
                assert_keeps(
                    now.get(key).unwrap_or_else(|| panic!("{path}.{key} is gone")),
                    then,
                    &format!("{path}.{key}"),
                )
            });
        }
        _ if may_change => assert_eq!(std::mem::discriminant(now), std::mem::discriminant(then), "{path}"),
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{path}");
            now.iter().zip(then).for_each(|(now, then)| assert_keeps(now, then, path));
        }
        (Value::Number(_), Value::Number(_)) if path.starts_with("simulate") => {}
        (Value::Number(now), Value::Number(then)) => {
            assert!((now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-7, "{path}: {now}, not {then}")
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn each_command_keeps_its_json() {
    for case in promised("commands.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let arguments: Vec<&str> =
            case["arguments"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
        let printed = folder().snl(&[&arguments[..], &["--format", "json"]].concat()).stdout;
        let then = case["prints"].as_array().unwrap();
        // A later release may tell of more kinds of event.
        let is_promised = |line: &Value| then.iter().any(|old| old["event"] == line["event"]);
        let now =
            printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).filter(is_promised).collect();
        assert_keeps(&now, &case["prints"], arguments[0]);
    }
}
