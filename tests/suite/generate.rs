//! `snl generate`: sound boards, as asked, or a refusal that says what would work.

use std::collections::HashSet;

use crate::common::Folder;

/// Generates `new.snl`, which must be tidy and pass every check, and returns its text.
#[track_caller]
fn generate(folder: &Folder, flags: &str) -> String {
    let text = folder.snl(&["generate"].into_iter().chain(flags.split(' ')).collect::<Vec<_>>()).ok();
    folder.write("new.snl", &text);
    folder.snl(&["check", "--deny-warnings", "new.snl"]).ok();
    folder.snl(&["fmt", "--check", "new.snl"]).ok();
    text
}

#[track_caller]
fn assert_length(folder: &Folder, turns: f64) {
    let figures = folder.snl(&["analyze", "new.snl", "--summary", "--format", "json"]).json();
    let mean = figures["turns"]["mean"].as_f64().unwrap();
    assert!((mean / turns - 1.0).abs() <= 0.02, "asked for {turns} turns and got {mean}");
}

fn jumps(text: &str) -> Vec<(i32, i32)> {
    let words: Vec<&str> = text.split([' ', ',', '\n']).collect();
    let arrows = words.windows(3).filter(|words| words[1] == "->");
    arrows.map(|words| (words[0].parse().unwrap(), words[2].parse().unwrap())).collect()
}

/// On a zigzag of ten columns.
fn column_and_row(cell: i32) -> (i32, i32) {
    let (row, step) = ((cell - 1) / 10, (cell - 1) % 10);
    (if row % 2 == 0 { step } else { 9 - step }, row)
}

fn crossings(jumps: &[(i32, i32)]) -> usize {
    let side = |(from, to): (i32, i32), cell: i32| {
        let [a, b, c] = [from, to, cell].map(column_and_row);
        ((b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)).signum()
    };
    let parts = |line, (from, to)| side(line, from) * side(line, to) < 0;
    let pairs = jumps.iter().flat_map(|&one| jumps.iter().map(move |&other| (one, other)));
    pairs.filter(|&(one, other)| one < other && parts(one, other) && parts(other, one)).count()
}

#[test]
fn boards_look_designed() {
    let folder = Folder::new();
    for seed in 0..12 {
        let text = generate(&folder, &format!("--snakes 9 --ladders 7 --seed {seed}"));
        let jumps = jumps(&text);
        assert_eq!((jumps.iter().filter(|(from, to)| to < from).count(), jumps.len()), (9, 16), "{text}");
        let ends: HashSet<i32> = jumps.iter().flat_map(|&(from, to)| [from, to]).collect();
        assert!(ends.len() == 32 && !ends.contains(&1) && !ends.contains(&100), "{text}");
        let rises: HashSet<i32> =
            jumps.iter().map(|&(from, to)| (column_and_row(from).1 - column_and_row(to).1).abs()).collect();
        assert!(!rises.contains(&0) && rises.len() >= 3, "{text}");
        assert_eq!(ends.iter().map(|&cell| column_and_row(cell).1).collect::<HashSet<_>>().len(), 10, "{text}");
        assert!(crossings(&jumps) <= 5, "{text}");
    }
}

#[test]
fn a_seed_gives_one_board_everywhere() {
    let folder = Folder::new();
    insta::assert_snapshot!(generate(&folder, "--turns 25 --seed 7"));
    let drawn = folder.snl(&["generate"]);
    let seed = drawn.stderr.trim().rsplit(' ').next().unwrap();
    assert_eq!(generate(&folder, &format!("--seed {seed}")), drawn.stdout);
}

#[test]
fn the_mean_length_is_met() {
    let folder = Folder::new();
    for (turns, more) in
        [(25.0, "--size 100"), (60.0, "--size 100"), (14.5, "--size 30"), (30.0, "--snakes 5 --ladders 3")]
    {
        let text = generate(&folder, &format!("--turns {turns} {more} --seed 2"));
        assert_length(&folder, turns);
        assert!(!more.contains("snakes") || jumps(&text).len() == 8, "{text}");
    }
    generate(&folder, "--turns 15 --players 1 --seed 2");
    folder.write("new.snl", folder.read("new.snl") + "players 1");
    assert_length(&folder, 15.0);
}

#[test]
fn the_length_of_a_whole_table_is_met() {
    let folder = Folder::with_game("board 50; on roll 6: roll again; cell 20: skip 2");
    for (flags, figure, wanted) in [("--turns 50", "turns", 50.0), ("--minutes 6 --pace 7", "minutes", 6.0)] {
        generate(&folder, &format!("--base game.snl --players 4 --seed 1 {flags}"));
        let figures = folder.snl(&["analyze", "new.snl", "--players", "4", "--pace", "7", "--format", "json"]).json();
        assert!((figures[figure]["mean"].as_f64().unwrap() / wanted - 1.0).abs() <= 0.02, "{}", figures[figure]);
    }
    assert!(
        folder.snl(&["generate", "--players", "4", "--minutes", "1", "--seed", "1"]).fails(2).contains("`--minutes ")
    );
    folder.snl(&["generate", "--players", "4", "--rule", "players 2..3"]).fails(2);
}

#[test]
fn texts_go_on_new_jumps_of_their_kind_and_none_is_lost() {
    let folder = Folder::with_game(r#"board 50; ladder 3 -> 30 "Up"; snake 20 -> 5 "Down", 40 -> 9 "\"Out\"""#);
    let has =
        |text: &str, kind: &str, said: &str| text.lines().any(|line| line.starts_with(kind) && line.contains(said));
    let text = generate(&folder, "--base game.snl --seed 1");
    assert!(has(&text, "ladder", "\"Up\"") && has(&text, "snake", "Down") && has(&text, "snake", "Out"), "{text}");
    let fewer = folder.snl(&["generate", "--base", "game.snl", "--snakes", "1", "--seed", "1"]);
    assert!(fewer.stderr.contains("1 text of") && has(&fewer.stdout, "# No snake", "Out"), "{fewer:?}");
}

#[test]
fn small_boards_work() {
    let folder = Folder::new();
    for size in 2..=13 {
        let text = generate(&folder, &format!("--size {size} --seed 1"));
        assert_eq!(jumps(&text).is_empty(), size < 6, "{text}");
    }
}

#[test]
fn a_base_keeps_its_rules_and_loses_its_jumps() {
    let folder = Folder::with_game(
        "extends classic\ndice 2d6\ndice d6 at 94..99\ncell 30..35: skip 1 turn\nlabel 50 \"Half\"\n",
    );
    let text = generate(&folder, "--base game.snl --turns 30 --snakes 4 --ladders 4 --seed 1");
    assert_length(&folder, 30.0);
    // The snakes that are cleared from 95 and 98 would take those cells' die with them.
    assert!(text.contains("extends \"game.snl\"\n") && text.contains("dice d6 at 95, 98\n"), "{text}");
    assert!(jumps(&text).iter().flat_map(|&(from, to)| [from, to]).all(|end| !(30..=35).contains(&end) && end != 50));
    assert!(!folder.snl(&["play", "new.snl", "--rolls", "2+2"]).ok().contains("to 14"), "{text}");
}

#[test]
fn a_base_keeps_the_snake_that_its_games_need() {
    let folder = Folder::with_game("board 8 x 8\ngoal 60\nladder 3 -> 20\nsnake 64 -> 40\n");
    let jumps = jumps(&generate(&folder, "--base game.snl --seed 1"));
    assert!(jumps.contains(&(64, 40)) && !jumps.contains(&(3, 20)), "{jumps:?}");
}

#[test]
fn a_base_may_have_constants_that_the_new_board_does_not_need() {
    let base = "let side = 6; let top = 35; board side x side; snake top -> 3";
    let folder = Folder::with_game(base);
    assert!(generate(&folder, "--base game.snl --size 49 --seed 1").contains("\nallow unused\n"));
    assert!(!generate(&folder, "--base game.snl --seed 1").contains("allow"));
    folder.write("new.snl", folder.snl_with_input(&["generate", "--base", "-"], base).ok());
    folder.snl(&["check", "new.snl", "--deny-warnings"]).ok();
}

#[test]
fn any_game_can_be_a_base() {
    let folder = Folder::new();
    assert!(generate(&folder, "--base goose --turns 35 --seed 1").contains("extends goose\n"));
    assert_length(&folder, 35.0);
    assert!(generate(&folder, "--base classic --size 49 --seed 1").contains("board 7 x 7\n"));
    folder.write("a.txt", "64\n1\n40 7\n0\nAsha\nBen\n");
    assert!(generate(&folder, "--base a.txt --seed 1").contains("\nboard 64\nnames \"Asha\", \"Ben\"\n"));
    let piped = folder
        .snl_with_input(&["generate", "--base", "-", "--rule", "OVERSHOOT  win"], "extends classic; dice d4")
        .ok();
    assert!(piped.contains("\nextends classic\ndice d4\novershoot win\nclear 1, 4,"), "{piped}");
}

#[test]
fn a_refusal_says_what_would_work() {
    let folder = Folder::new();
    for (request, kept) in [
        ("--size 10 --snakes 20", "--size 10"),
        ("--turns 1", "--size 100"),
        ("--size 20 --turns 1000000", "--size 20"),
    ] {
        let flags: Vec<&str> = ["generate", "--seed", "1"].into_iter().chain(request.split(' ')).collect();
        let refusal = folder.snl(&flags).fails(2);
        generate(&folder, &format!("{} {kept} --seed 1", refusal.split('`').nth(1).unwrap()));
    }
    assert!(folder.snl(&["generate", "--turns", "NaN"]).fails(2).contains("such as 25"));
}

#[test]
fn rules_that_no_board_can_mend_are_blamed() {
    let refusal = Folder::new()
        .snl(&["generate", "--rule", "dice d[2, 4]", "--size", "31", "--ladders", "0", "--snakes", "0"])
        .fails(1);
    assert!(refusal.contains("snl::unreachable_goal"), "{refusal}");
}
