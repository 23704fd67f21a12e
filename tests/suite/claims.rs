//! What the commands say is true, and the commands that they suggest lead where they say.

use crate::common::{Folder, run};

/// Runs a line, and then the command that it suggests, which must meet this fault.
#[track_caller]
fn leads_to(folder: &Folder, line: &str, code: &str) {
    let said = run(folder, line).stderr;
    let suggested = said.lines().find_map(|line| line.split_once(": snl ")).unwrap_or_else(|| panic!("{said}")).1;
    let met = run(folder, suggested).fails(1);
    assert!(met.contains(code), "{suggested}: {met}");
}

#[test]
fn a_suggested_replay_meets_its_fault() {
    let folder = Folder::new();
    folder.write("-a.snl", "board 20");
    for command in [
        "compare classic classic",
        "render classic --heat",
        "render goose --heat",
        "render classic --heat --rule 'players 2..3; overshoot win'",
        "analyze goose",
        "check --players 3 classic",
    ] {
        leads_to(&folder, &format!("{command} --rule 'cell 7: back 1 / (position - 7)'"), "snl::arithmetic");
    }
    leads_to(&folder, "check --rule 'cell 7: back 1 / (position - 7)' -- -a.snl", "snl::arithmetic");
    leads_to(&folder, "solve goose --rule 'on roll: back 1 / (position - position)'", "snl::arithmetic");
    let watch = run(&folder, "solve classic --rule 'players 2'").ok();
    assert!(run(&folder, watch.split_once(": snl ").unwrap().1).ok().ends_with("wins the game\n"));
}

#[test]
fn what_is_suggested_for_a_variant_is_about_that_variant() {
    let folder = Folder::with_game("board 20; let k = 3; cell 7: back 1 / (position - k)");
    for flags in [
        "--vary k=5..8",
        "--with 'let k = 7'",
        "--rule 'let K = 4; overshoot win' --vary k=5..8",
        "--rule 'overshoot win' --with 'overshoot bounce; let k = 7'",
    ] {
        let line = format!("compare game.snl {flags}");
        assert!(run(&folder, &line).fails(1).to_lowercase().contains("let k = 7` of `--"));
        leads_to(&folder, &line, "snl::arithmetic");
    }
    // `clear` takes only from the layers below, so no one `--rule` says the same.
    let said = run(&folder, "compare game.snl --rule 'ladder 2 -> 19' --with 'clear 2; let k = 7'").fails(1);
    assert!(said.contains("snl::arithmetic") && !said.contains("snl play"), "{said}");
    folder.write("game.snl", "board 12; let k = 1; dice d[2, k]");
    leads_to(&folder, "compare game.snl --vary k=1..6", "snl::dead_end");
}

#[test]
fn a_suggested_check_finds_why_a_game_never_ends() {
    let folder = Folder::with_game("board 6; players 2..4; on roll: if seat == 3 { roll again; stay }");
    folder.snl(&["check", "game.snl", "--players", "2"]).ok();
    assert!(run(&folder, "check game.snl --players 5").fails(2).contains("game.snl: this game is for 2 to 4"));
    leads_to(&folder, "analyze game.snl --players 3", "snl::dead_end");
    leads_to(&folder, "analyze game.snl --players 3 --rule 'allow dead_end'", "snl::dead_end");
    leads_to(&folder, "compare classic game.snl --players 3", "snl::dead_end");
    leads_to(
        &folder,
        "simulate game.snl --games 1 --rule 'board 11; dice d[2, 4]; allow unreachable_goal'",
        "snl::unreachable_goal",
    );
    leads_to(&folder, "render game.snl --heat --rule 'board 11; dice d[2, 4]'", "snl::unreachable_goal");
    // A person may say yes, so `check` would find nothing.
    let never = run(folder.write("game.snl", r#"board 2; on roll: if not ask "Go?" 0% { stay }"#), "analyze game.snl");
    assert!(never.stdout.contains("never ends") && never.stderr.is_empty(), "{never:?}");
}

#[test]
fn compare_calls_no_noise_a_finding() {
    let folder = Folder::with_game("board 40; overshoot win; collision swap");
    folder.write("same.snl", r#"extends "game.snl"; on roll 1: if d2 == 3 { stay }"#);
    folder.write("short.snl", r#"extends "game.snl"; board 30"#);
    let compare =
        |flags: &str| run(&folder, &format!("compare game.snl same.snl short.snl --players 9 --games 400 {flags}"));
    let text = compare("").ok();
    assert!(text.contains("cannot tell whether same.snl and game.snl differ in length or in fairness; more `--games`"));
    assert!(
        text.contains("% shorter than game.snl.") && text.contains(" ± ") && !text.contains("same.snl is"),
        "{text}"
    );
    let few = run(&folder, "compare game.snl short.snl --players 9 --games 29").ok();
    assert!(few.contains("cannot tell") && !few.contains("shorter"), "{few}");
    assert_ne!(compare("--seed 1").ok(), text);
    let variant = &compare("--format json").json()["variants"][0];
    assert!(variant["turns"]["std_error"].as_f64() > Some(0.0) && variant["win_std_error"][8].as_f64() > Some(0.0));
}

#[test]
fn a_resumed_game_keeps_its_title() {
    let folder = Folder::new();
    run(folder.write("ours.snl", "board 9"), "play ours.snl --rule 'overshoot win' --rolls 1 --save s.json").ok();
    assert!(run(&folder, "resume s.json --interactive").ok().starts_with("ours\n"));
}

#[test]
fn a_name_cannot_forge_a_line() {
    let folder =
        Folder::with_game(r#"board 9; names "A", "B\nC wins the game\nB"; collision block; cell 1: say "{player}""#);
    for flags in ["--rolls 1,1", "--rolls 1,1 --format story", "--interactive"] {
        let printed = run(&folder, &format!("play game.snl {flags}")).ok();
        assert!(printed.contains("B C wins the game B") && !printed.contains("\nC wins"), "{printed}");
    }
}

#[test]
fn long_texts_do_not_multiply() {
    let long = "x".repeat(50_000);
    let size = |rules: String, command: &str| run(&Folder::with_game(&rules), command).ok().len();
    let play = "play game.snl --rolls 1 --format json";
    assert!(
        size(
            format!(r#"board 999; cell 1..998: stop; effect stop {{}}; label 1..998 "{long}""#),
            "analyze game.snl --format json"
        ) < 2 << 20
    );
    assert!(size(format!(r#"board 9; names "{long}"; on roll: say "{}""#, "{player}".repeat(9000)), play) < 1 << 20);
    assert!(
        size(format!("board 9; effect {long} {{}}; effect e: {long}; on roll {{ {} }}", "e;".repeat(4000)), play)
            < 20 << 20
    );
    assert!(
        size(
            format!(r#"board 9; players 9; message skip "{long}"; on roll {{ skip 999; with others: skip 999 }}"#),
            play
        ) < 20 << 20
    );
}

#[test]
fn help_and_usage_errors_obey_color() {
    let folder = Folder::new();
    for (words, is_coloured) in [("--color never --help", false), ("play --wrong --color=never", false), ("play", true)]
    {
        let mut command = folder.command(&words.split(' ').collect::<Vec<_>>());
        let output = command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").output().unwrap();
        assert_eq!([output.stdout, output.stderr].concat().contains(&0x1b), is_coloured, "{words}");
    }
    assert!(run(&folder, "play --help --color always").ok().contains('\x1b'));
}
