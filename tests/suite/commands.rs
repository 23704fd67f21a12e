//! What every command has in common: inputs, exit status, streams and files.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::Folder;

const RULES: &str = "game \"Rückweg\"\nboard 20\nladder 2 -> 9 # größer\neffect Krokodil_ä { back 2; say \"Grüß dich\" }\ncell 12: krokodil_ä\n";

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_game() {
    let play =
        |bytes: &[u8]| Folder::new().write("game.snl", bytes).snl(&["play", "game.snl", "--rolls", "2,1,3"]).ok();
    let clean = play(RULES.as_bytes());
    assert!(clean.ends_with("from 9 to 10\nGrüß dich\n"), "{clean}");
    for variant in [
        format!("\u{FEFF}{RULES}").into_bytes(),
        RULES.replace('\n', "\r\n").into_bytes(),
        RULES.replace('\n', "\r").into_bytes(),
        RULES.trim_end().into(),
        utf16(&RULES.replace('\n', "\r\n")),
        RULES.chars().map(|character| character as u8).collect(),
        RULES
            .replace("\"Grüß dich\"", "“Grüß dich”")
            .replace("->", "→")
            .replace("board 20", "BOARD\u{A0}5×4")
            .into_bytes(),
        RULES.replace("cell 12: krokodil_ä", "Cell 12: KROKODIL_A\u{308}").into_bytes(),
        RULES.replace("Krokodil_ä", "मगरमच्छ").replace("krokodil_ä", "मगरमच्छ").into_bytes(),
    ] {
        assert_eq!(play(&variant), clean);
    }
    assert_eq!(Folder::new().snl_with_input(&["play", "-", "--rolls", "2,1,3"], utf16(RULES)).ok(), clean);
}

#[test]
fn what_is_no_rule_file_gets_one_sentence() {
    let folder = Folder::new();
    folder
        .write("empty.snl", "")
        .write("picture.snl", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
        .write("folder/notes.txt", "")
        .write("house.snl", RULES);
    let complaint = |name, status| folder.snl(&["play", name]).fails(status);
    assert!(complaint("empty.snl", 1).contains("empty.snl has no rules in it"));
    assert_eq!(
        complaint("picture.snl", 1),
        "error: cannot read picture.snl: it is not a text file; save it as plain text in UTF-8\n"
    );
    assert_eq!(complaint("folder", 2), "error: cannot read folder: it is a folder, not a file\n");
    assert_eq!(complaint("nowhere.snl", 2), "error: cannot read nowhere.snl: there is no such file\n");
    assert!(complaint("house", 2).ends_with("did you mean `house.snl`?\n"));
    assert!(complaint("clasic", 2).ends_with("did you mean `classic`?\n"));
    assert!(folder.snl(&["check", "folder"]).fails(2).contains("no .snl files"));
}

#[test]
fn a_file_hides_the_built_in_game_of_its_name() {
    assert!(Folder::new().write("classic", "board 2").snl(&["play", "classic", "--rolls", "2"]).ok().contains("wins"));
}

#[test]
fn bases_are_found_beside_the_file_that_names_them() {
    let folder = Folder::with_game("extends \"a/b.snl\"");
    folder.write("a/b.snl", "extends \"../c/d.snl\"").write("c/d.snl", "board 9; ladder 1 -> 9");
    assert!(folder.snl(&["play", "game.snl", "--rolls", "1"]).ok().contains("wins"));
    assert!(
        folder
            .write("c/d.snl", "extends \"../a/b.snl\"")
            .snl(&["check", "game.snl"])
            .fails(1)
            .contains("extends_cycle")
    );
}

#[test]
fn check_goes_through_folders_and_past_failures() {
    let folder = Folder::new();
    folder
        .write("rules/a.snl", "board 1")
        .write("rules/deep/b.snl", "board 9; counter c 0..1")
        .write("rules/.git/c.snl", "board 0");
    let run = folder.snl(&["check", "nowhere.snl", "rules", "--format", "json"]);
    let files: Vec<_> = run.json()["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .map(|fault| fault["labels"][0]["file"].as_str().unwrap().replace('\\', "/"))
        .collect();
    assert_eq!((run.status, files), (2, vec!["rules/a.snl".into(), "rules/deep/b.snl".to_string()]));
    folder.snl(&["check", "rules/deep"]).ok();
    folder.snl(&["check", "rules/deep", "--deny-warnings"]).fails(1);
}

#[test]
fn which_commands_refuse_which_faults() {
    let status = |rules: &str, command: &[&str]| {
        Folder::with_game(rules).snl(&[&[command[0], "game.snl"], &command[1..]].concat()).status
    };
    let commands: [&[&str]; 7] =
        [&["play"], &["simulate"], &["play", "--rolls", "1"], &["test"], &["solve"], &["analyze"], &["render"]];
    assert_eq!(commands.map(|command| status("board 12; dice 2d6", command)), [1, 1, 0, 0, 0, 0, 0]);
    assert_eq!(commands.map(|command| status("board 12; deny unused; counter c 0..1", command)), [1, 1, 1, 1, 0, 0, 0]);
    assert_eq!(commands.map(|command| status("board 12; snake 2 -> 5", command)), [1; 7]);
}

#[test]
fn players() {
    let folder = Folder::with_game("board 9; players 2..3; names \"Asha\", \"Player 3\"");
    let play = |players| folder.snl(&["play", "game.snl", "--players", players, "--rolls", "", "--format", "json"]);
    let names = |players| {
        play(players).json()["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|player| player["name"].to_string())
            .collect::<String>()
    };
    assert_eq!(names("3"), r#""Asha""Player 3""Player 4""#);
    assert_eq!(names(" {to} , 李明"), r#""{to}""李明""#);
    for wrong in ["1", "4", "0", "99999999999999999999", "A,", "A,a", "Asha"] {
        play(wrong).fails(2);
    }
}

#[test]
fn scripts() {
    let folder = Folder::with_game("board 9; cell 2: if ask \"On?\" { goto 9 }");
    let play = |flags: &[&str]| folder.snl(&[&["play", "game.snl", "--players", "A"], flags].concat());
    let waiting = play(&["--rolls", "1 1"]);
    assert_eq!(waiting.stdout, "A rolled a 1 and moved from 0 to 1\n");
    assert!(waiting.status == 0 && waiting.stderr.contains("asks A \"On?\""), "{waiting:?}");
    assert!(play(&["--rolls", "2+5,5", "--answers", "Y"]).stderr.contains("the game ended with 2 faces left over"));
    assert!(play(&["--rolls", "1,7"]).fails(1).contains("cannot throw 7"));
    assert!(play(&["--rolls", "1,x"]).fails(1).contains("`x`"));
    assert!(play(&["--rolls", "2", "--answers", "maybe"]).fails(1).contains("`maybe`"));
}

#[test]
fn a_drawn_seed_is_printed_and_repeats_the_run() {
    for command in [&["play", "classic"][..], &["simulate", "classic", "--games", "50"]] {
        let first = Folder::new().snl(command);
        let seed = first.stderr.trim().rsplit(' ').next().unwrap();
        assert_eq!(Folder::new().snl(&[command, &["--seed", seed]].concat()).ok(), first.stdout);
    }
}

#[test]
fn a_turn_that_never_ends_is_cut_off() {
    let folder = Folder::with_game("board 9; allow unreachable_goal; on roll { stay; roll again }");
    let end = folder.snl(&["play", "game.snl", "--seed", "1", "--max-turns", "2", "--format", "json"]).json();
    assert_eq!((end["outcome"].as_str(), end["rolls"].as_u64()), (Some("unfinished"), Some(200)));
}

#[test]
fn a_story_tells_every_step() {
    let rules = "board 20; overshoot bounce; collision send home; enter on 1..5; ladder 3 -> 17; snake 18 -> 9; label 9 \"Pond\"
        effect deep_water { back d4; skip 1 }; cell 9: deep_water; cell 7: hold until roll 5..6; on roll 5: roll again";
    let folder = Folder::with_game(rules);
    let story = |colour| {
        folder
            .snl(&[
                "play",
                "game.snl",
                "--players",
                "Asha,Ben",
                "--rolls",
                "3,6,5,2,2,5,1,2,1,6",
                "--format",
                "story",
                "--color",
                colour,
            ])
            .ok()
    };
    insta::assert_snapshot!(story("never"));
    assert!(story("always").contains("\x1b[31m  a snake!"));
}

#[test]
fn users_text_cannot_command_the_terminal() {
    let folder = Folder::with_game(
        "game \"\x1b[2J\u{9b}\"; board 9; label 2 \"\x1b[2J\"; cell 2: say \"\x1b[2J\u{202E}\"; test \"\x1b[2J\" { rolls 2; expect draw }",
    );
    let play = ["play", "game.snl", "--rolls", "2", "--players", "\x1b[2J", "--format"];
    let plays = ["text", "story", "json"].map(|format| [&play[..], &[format]].concat());
    for command in plays.iter().map(Vec::as_slice).chain([&["test", "game.snl"][..], &["analyze", "game.snl"]]) {
        let run = folder.snl(&[command, &["--color", "always"]].concat());
        let printed = run.stdout + &run.stderr;
        assert!(
            printed.contains("[2J") && !printed.contains("\x1b[2J") && !printed.contains(['\u{9b}', '\u{202E}']),
            "{printed:?}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut command =
        Folder::new().command(&["play", "classic", "--seed", "1", "--players", "1000", "--rule", "finish all"]);
    let mut child = command.current_dir(".").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn fmt() {
    let untidy = "# one\nBOARD   50 // two\nsnake 20->3,   # three\n   30 ->4 # four\n\n\ncell 5{ # five\n\nif roll>2{back (1+ # six\n1)*2 quietly}\n  # seven\nelse{say “a \"#\" b”}\n\n}\ncounter C -1..1=0;on roll 6,3+1 at 1..9 step 2 times 1:with OTHERS{skip 1;C-=-2d6 max}\ntest \"t\"{player \"A\" at 3\nrolls 1+2,3\nexpect A has 0 c}\n# eight";
    let folder = Folder::with_game(untidy);
    folder.snl(&["fmt", "--check", "game.snl"]).fails(1);
    assert_eq!(folder.read("game.snl"), untidy);
    folder.snl(&["fmt", "."]).ok();
    let tidy = folder.read("game.snl");
    insta::assert_snapshot!(tidy);
    folder.snl(&["fmt", "--check", "game.snl"]).ok();
    assert_eq!(folder.snl_with_input(&["fmt", "-"], untidy).ok(), tidy);
    folder.write("windows.snl", untidy.replace('\n', "\r\n")).write("broken.snl", "board   50\nsnake 20 3");
    folder.snl(&["fmt", "broken.snl", "windows.snl"]).fails(1);
    assert_eq!(
        (folder.read("windows.snl"), folder.read("broken.snl")),
        (tidy.replace('\n', "\r\n"), "board   50\nsnake 20 3".into())
    );
}

#[test]
fn fmt_keeps_the_bytes_of_texts_and_comments_or_refuses() {
    let folder = Folder::new();
    let file =
        |space: &[u8], title: &[u8], comment: &[u8]| [b"game", space, b"\"", title, b"\"  # ", comment, b"\n"].concat();
    let after_fmt = |bytes: &[u8], status| {
        assert_eq!(folder.write("a.snl", bytes).snl(&["fmt", "a.snl"]).status, status);
        std::fs::read(folder.path("a.snl")).unwrap()
    };
    let russian = b"\xC7\xEC\xE5\xE8 \xE8 \xEB\xE5\xF1\xF2\xED\xE8\xF6\xFB";
    for title in [&b"Gr\xFC\xDFe"[..], "Grüße".as_bytes(), russian, b"\x8E\xD6\x82\xC6\x92\xF2\x8E\x71"] {
        assert_eq!(after_fmt(&file(b"   ", title, b"caf\xE9"), 0), file(b" ", title, b"caf\xE9"));
    }
    // Read as Windows-1252, the `à` of UTF-8 ends in a space, which would be trimmed.
    let mixed = file(b"   ", b"caf\xE9", "voilà".as_bytes());
    assert_eq!(after_fmt(&mixed, 1), mixed);
    assert_eq!(after_fmt(&utf16("BOARD 9 # é\r\n"), 0), utf16("board 9  # é\r\n"));
    assert_eq!(after_fmt("\u{FEFF}BOARD 9".as_bytes(), 0), "\u{FEFF}board 9\n".as_bytes());
}

#[test]
fn a_file_that_is_too_large_is_past_a_limit_however_it_is_reached() {
    let folder = Folder::with_game("extends \"huge.snl\"");
    std::fs::File::create(folder.path("huge.snl")).unwrap().set_len((32 << 20) + 1).unwrap();
    for arguments in [["check", "huge.snl"], ["check", "game.snl"], ["fmt", "huge.snl"], ["import", "huge.snl"]] {
        let told = folder.snl(&arguments).fails(1);
        assert!(told.starts_with("snl::limit_exceeded") && told.contains("larger than 32 MiB"), "{told}");
    }
}

#[test]
fn test_runs_a_files_tests_under_extra_rules() {
    let folder = Folder::with_game("board 9; test \"plain\" { player A; rolls 2; expect A at 2 }");
    assert!(folder.snl(&["test", "game.snl"]).ok().ends_with("1 passed, 0 failed\n"));
    assert!(folder.snl(&["test", "game.snl", "--rule", "ladder 2 -> 5"]).fails(1).contains("A is on 5"));
}

#[test]
fn a_save_resumes_without_its_files_and_in_the_middle_of_a_turn() {
    let folder = Folder::with_game("extends \"base.snl\"; on roll 6 times 3: cancel turn");
    folder.write("base.snl", "board 50; on roll 6: roll again");
    folder
        .snl(&[
            "play",
            "game.snl",
            "--rule",
            "message cancel \"back to {to}\"",
            "--rolls",
            "2,3,6,6",
            "--save",
            "s.json",
        ])
        .ok();
    std::fs::remove_file(folder.path("base.snl")).unwrap();
    assert_eq!(folder.write("game.snl", "").snl(&["resume", "s.json", "--rolls", "6"]).ok(), "back to 2\n");
}

#[test]
fn a_damaged_save_is_refused_and_kept() {
    let folder = Folder::new();
    folder.snl(&["play", "classic", "--seed", "1", "--max-turns", "4", "--save", "s.json"]).ok();
    let whole = folder.read("s.json");
    let edited = |pointer: &str, value: serde_json::Value| {
        let mut save: serde_json::Value = serde_json::from_str(&whole).unwrap();
        *save.pointer_mut(pointer).unwrap() = value;
        save.to_string()
    };
    for (save, complaint) in [
        (String::new(), "empty"),
        (whole[..whole.len() / 2].into(), "cut short"),
        ("[]".into(), "not a saved game"),
        (edited("/version", 5.into()), "newer snl"),
        (edited("/files/0/text", "board 1".into()), "do not compile"),
        (edited("/players/0/position", 101.into()), "cannot lead to"),
        (edited("/players/0/position", 100.into()), "cannot lead to"),
        (edited("/players/0/skip", 1.into()), "cannot lead to"),
        (edited("/players/1/rank", 1.into()), "cannot lead to"),
        (edited("/players/1/hold", "until_relieved".into()), "cannot lead to"),
        (edited("/players/1/counters", serde_json::json!({"coins": 1})), "cannot lead to"),
        (edited("/players/1/name", "Player 1".into()), "two players"),
        (edited("/turn", serde_json::json!({"origin": 3, "streaks": []})), "cannot lead to"),
        (edited("/next", 0.into()), "cannot lead to"),
        (edited("/next", 3.into()), "cannot lead to"),
        (edited("/rolls", u64::MAX.into()), "cannot lead to"),
        (edited("/generator", vec!["0"; 4].into()), "`generator`"),
    ] {
        let said = folder.write("s.json", &save).snl(&["resume", "s.json", "--save", "s.json"]).fails(1);
        assert!(said.contains(complaint), "{said}");
        assert_eq!(folder.read("s.json"), save);
    }
}

#[test]
fn plots_have_a_curve_for_each_game() {
    let folder = Folder::with_game("extends classic; overshoot win");
    folder.snl(&["compare", "classic", "game.snl", "--plot", "both.svg"]).ok();
    assert!(folder.read("both.svg").contains(">game.snl<") && folder.read("both.svg").contains(">classic<"));
    folder.snl(&["simulate", "classic", "--games", "99", "--seed", "1", "--plot", "one.svg"]).ok();
    assert!(folder.read("one.svg").contains("Snakes and Ladders, 2 players"));
    folder.snl(&["analyze", "classic", "--plot", "one.png"]).fails(2);
    assert!(folder.snl(&["analyze", "classic", "--plot", "nowhere/one.svg"]).fails(2).contains("no folder nowhere"));
}

#[test]
fn every_help_shows_an_example() {
    let folder = Folder::new();
    let overview = folder.snl(&[]).fails(2);
    assert!(overview.contains("snl play classic"));
    let commands =
        overview.split("Commands:\n").nth(1).unwrap().lines().map_while(|line| line.split_whitespace().next());
    let (manual, completions) = (folder.snl(&["man"]).ok(), folder.snl(&["completions", "fish"]).ok());
    for command in commands.filter(|&command| command != "help") {
        assert!(
            folder
                .snl(&[command, "--help"])
                .ok()
                .split("Example")
                .nth(1)
                .is_some_and(|example| example.contains(&format!("snl {command}"))),
            "{command}"
        );
        assert!(
            manual.contains(&format!("SNL {}", command.to_uppercase())) && completions.contains(command),
            "{command}"
        );
    }
}

#[test]
fn a_witness_from_analyze_is_for_the_whole_table() {
    let folder = Folder::with_game("board 20; cell 3: goto 5 / (seat - 2)");
    assert!(folder.snl(&["analyze", "game.snl", "--players", "2"]).fails(1).contains("--players 2 --rolls 1,3\n"));
}

#[test]
fn a_story_tells_causes_first_and_why_a_turn_is_missed() {
    for (rules, rolls, told) in [
        ("on snake: skip 1", "5,1", "on 5\n  a snake!\n  must miss 1 turn\n  slides from 5 down to 2\n"),
        ("on snake: skip 1", "5,1", "A misses a turn, for the snake on 5\n"),
        ("on snake: if roll == 1 { stay }", "5", "on 5\n  a snake! slides from 5 down to 2\n"),
        ("on snake: stay", "5", "  a snake!\n  stays on 5\n"),
        (
            "on snake: goto 7; snake 7 -> 1; on land at 7: say \"Hm\"",
            "5",
            "  a snake!\n  goes on from 5 to 7\n  Hm\n  a snake!\n",
        ),
        ("cell 3 \"Mud\": skip 1", "3,1", "A misses a turn, for landing on 3, “Mud”\n"),
        ("on roll 4: skip 1", "4,1", "A misses a turn, for rolling 4\n"),
        ("cell 3: with others: skip 1", "3", "B misses a turn, because of A’s move\n"),
        ("on collision: skip 1", "3,3,1", "B misses a turn, for meeting A\n"),
        ("deck pile { card \"Rain\": skip 1 }; cell 3: draw pile", "3,1,1", "A misses a turn, for the card “Rain”\n"),
        ("deck pile { card \"Sun\" }; cell 3 { draw pile; skip 1 }", "3,1,1", "A misses a turn, for landing on 3\n"),
        ("cell 3: hold until relieved or 2 turns", "3,1", "A is held on 3 until another player arrives\n"),
        ("cell 3: skip 1; message skip \"Zzz.\"", "3,1", "\nZzz.\n"),
    ] {
        let folder = Folder::with_game(&format!("board 20; snake 5 -> 2; {rules}"));
        let story = folder.snl(&["play", "game.snl", "--players", "A,B", "--rolls", rolls, "--format", "story"]).ok();
        assert!(story.contains(told), "{rules}:\n{story}");
    }
}
