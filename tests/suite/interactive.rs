//! `--interactive`, through pipes and through a pseudo-terminal.

use crate::common::{Folder, Run};

const FERRY: &str = r#"game "Ferry"
board 5 x 4
names "Asha", "Ben"
overshoot win
snake 12 -> 2
cell 3: if ask "Take the ferry?" { forward 2d6 }
"#;

#[track_caller]
fn play(folder: &Folder, flags: &[&str], lines: &str) -> Run {
    folder.snl_with_input(&[&["play", "game.snl", "--interactive", "--seed", "1"], flags].concat(), lines)
}

/// Where each player stands after these lines.
#[track_caller]
fn positions(lines: &str) -> Vec<u64> {
    positions_in(FERRY, &[], lines)
}

#[track_caller]
fn positions_in(rules: &str, flags: &[&str], lines: &str) -> Vec<u64> {
    let end = play(&Folder::with_game(rules), &[flags, &["--format", "json"]].concat(), lines).json();
    end["players"].as_array().unwrap().iter().map(|player| player["position"].as_u64().unwrap()).collect()
}

#[test]
fn a_session_reads_well() {
    let run = play(&Folder::with_game(FERRY), &["--format", "story"], "3\n\nyes\n9\n4 7\n4 5\nundu\nhelp\nquit\n");
    insta::assert_snapshot!(run.ok());
}

#[test]
fn an_extra_move_needs_no_enter_and_is_undone_with_its_roll() {
    let rules = "board 40; cell 2: extra move 5; cell 3: swap with chosen; players 3";
    assert_eq!(positions_in(rules, &[], "2\n1\n"), [7, 1, 0]);
    assert_eq!(positions_in(rules, &[], "2\nundo\n4\n"), [4, 0, 0]);
    assert_eq!(positions_in(rules, &[], "2\n1\n3\nplayer 1\n"), [3, 1, 7]);
}

#[test]
fn enter_plays_the_game_of_the_seed() {
    let folder = Folder::with_game("extends goose");
    let unattended = folder.snl(&["play", "game.snl", "--seed", "1", "--format", "json"]).ok();
    assert_eq!(play(&folder, &["--format", "json"], &"\n".repeat(1000)).ok(), unattended);
}

#[test]
fn real_dice_are_refereed() {
    assert_eq!(positions("3\nYES\n1+4\n3\nn\n"), [8, 3]);
}

#[test]
fn a_typo_changes_nothing() {
    let long = "1".repeat(10_000);
    assert_eq!(positions(&format!("7\n0\n-1\n2 2\n,\nyes\nfour\n{long}\n4\n")), [4, 0]);
    let run = Folder::new().snl_with_input(&["play", "classic", "--interactive"], b"\xff\n2\n");
    assert!(run.ok().contains("moved from 0 to 2"));
}

#[test]
fn undo_takes_back_a_roll_or_the_part_that_was_typed() {
    assert_eq!(positions("undo\n4\n5\nundo\nundo\n1\n"), [1, 0]);
    assert_eq!(positions("4\n3\nyes\nundo\n2\n"), [4, 2]);
    assert_eq!(positions("\nundo\n\n"), positions("\n"));
}

const SHOP: &str = r#"board 5 x 4
names "Asha", "Ben"
overshoot win
before roll at 0: choose "Which die?" { "Small": throw d4; "Smaller": throw d2; "Huge": throw d8 }
cell 3: choose "And your coins?" { "Spend": forward choose "How many?" (-1)..5; "Lose" if roll > 9 {}; "Save": goto 10 }
"#;

#[test]
fn a_session_with_choices_reads_well() {
    let lines = "\n4\nsm\nHugo\nh\n3\n/save s.json\nspend\n6\n-1\nquit\n";
    insta::assert_snapshot!(play(&Folder::with_game(SHOP), &["--format", "story"], lines).ok());
}

#[test]
fn an_option_is_picked_by_its_number_its_text_or_its_beginning() {
    for (lines, cell) in [("3\n3\n3\n", 10), ("SMALL\n3\nsave\n", 10), ("h\n3\nsp\n5\n", 8), ("1\n3\n2\n", 0)] {
        assert_eq!(positions_in(SHOP, &[], lines), [cell, 0], "{lines}");
    }
}

#[test]
fn where_the_options_are_numbers_the_number_that_is_typed_is_meant() {
    let rules = r#"board 30; dice 2d6
on roll { let a = die(1); let b = die(2); choose "Which?" { "{a}": steps = a; "{b}": steps = b } }"#;
    assert_eq!(positions_in(rules, &[], "2 1\n2\n5 6\n1\n6\n"), [2, 6]);
}

#[test]
fn a_choice_is_undone_with_its_roll_and_a_save_there_is_of_the_game_before_it() {
    assert_eq!(positions_in(SHOP, &[], "1\n3\nundo\n3\n8\n"), [8, 0]);
    assert_eq!(positions_in(SHOP, &[], "1\n3\n3\n/undo\n3\n7\n"), [7, 0]);
    let folder = Folder::with_game(SHOP);
    assert!(play(&folder, &[], "1\n2\n1\n3\nsave s.json\n").ok().contains("as it was before this roll"));
    let end = folder.snl(&["resume", "s.json", "--rolls", "3", "--choices", "1,save", "--format", "json"]).json();
    assert_eq!([0, 1].map(|seat| end["players"][seat]["position"].clone()), [2, 10]);
}

const STRIDES: &str = r#"board 5 x 4
names "Asha", "Robot Ben"
overshoot win
dice d2
on roll: choose "How far?" { "Walk": forward 1; "Run": forward 5 }
cell 10: with others: if ask "Follow?" { forward 1 quietly }
"#;

#[test]
fn a_session_against_the_computer_reads_well() {
    let flags = ["--format", "story", "--computer", "robot ben"];
    insta::assert_snapshot!(play(&Folder::with_game(STRIDES), &flags, "hint\n\nhint\nwalk\nquit\n").ok());
}

#[test]
fn each_player_answers_for_themselves_whoever_moves() {
    let cells = |lines| positions_in(STRIDES, &["--computer", "2", "--strategy", "greedy"], lines);
    assert_eq!(cells("1\n1\n1\n1\n"), [2, 5]);
    assert_eq!(cells("1\n1\n1\n1\nyes\n"), [3, 10]);
    let run = play(&Folder::with_game(STRIDES), &["--computer", "2", "--strategy", "random"], "1\n2\n1\n2\n").ok();
    assert!(run.contains("Robot Ben was asked") && !run.contains("Robot Ben: Follow?"), "{run}");
}

#[test]
fn undo_goes_back_to_the_last_roll_of_a_person() {
    let cells = |computer, lines| positions_in(STRIDES, &["--computer", computer, "--strategy", "greedy"], lines);
    assert_eq!(cells("2", "1\n1\nundo\n"), [0, 0]);
    assert_eq!(cells("2", "1\n1\n1\n1\nundo\n"), [1, 5]);
    assert_eq!(cells("Asha", "undo\n"), [5, 0]);
}

#[test]
fn the_command_for_resuming_keeps_the_computer() {
    let folder = Folder::with_game(STRIDES);
    let run = play(&folder, &["--computer", "Robot Ben", "--strategy", "greedy", "--save", "s.json"], "1\n1\n");
    let flags = "--interactive --save s.json --computer 'Robot Ben' --strategy greedy\n";
    assert!(run.stderr.ends_with(flags), "{}", run.stderr);
    let end = folder.snl(&["resume", "s.json", "-i", "--computer", "2", "--format", "json"]).json();
    assert_eq!((&end["rolls"], &end["players"][1]["position"]), (&2.into(), &5.into()));
}

#[test]
fn a_table_of_computers_plays_by_itself_and_ends() {
    let folder = Folder::with_game(STRIDES);
    let unattended = folder.snl(&["play", "game.snl", "--seed", "1", "--strategy", "strong", "--format", "json"]).ok();
    assert_eq!(play(&folder, &["--computer", "1,2", "--format", "json"], "").ok(), unattended);

    // Neither option gains a cell at once, and greedy takes the first.
    let stalling = r#"board 2; players 1; counter ready 0..1
        on roll: if ready == 1 { goto 2 } else { stay; choose "Now?" { "Sleep": skip 999; "Wake": ready = 1 } }"#;
    folder.write("game.snl", stalling);
    let run = play(&folder, &["--computer", "1", "--strategy", "greedy"], "");
    assert!(run.stderr.contains("stopped by --max-turns"), "{}", run.stderr);
}

#[test]
fn without_a_computer_a_strategy_gives_the_hints() {
    let folder = Folder::with_game(
        r#"board 9; players 1; ladder 1 -> 8; snake 4 -> 2; on roll: forward choose "How far?" 1..3"#,
    );
    let hint = |flags| play(&folder, flags, "1\nhint\n").ok();
    assert!(hint(&[]).contains("  best  1: 2.0 turns to go\n  then  3: 3.0 turns to go\n"), "{}", hint(&[]));
    assert!(hint(&["--strategy", "greedy"]).contains("  best  1\n  then  3\n  then  2\n"));
}

#[test]
fn the_computer_must_be_given_a_seat() {
    let folder = Folder::with_game(STRIDES);
    assert!(play(&folder, &["--computer", "3"], "").fails(2).contains("there sit `Asha` and `Robot Ben`"));
    assert!(folder.snl(&["play", "game.snl", "--computer", "2"]).fails(2).contains("--interactive"));
}

#[test]
fn a_game_stops_at_max_turns() {
    assert_eq!(
        play(&Folder::with_game(FERRY), &["--max-turns", "2", "--format", "json"], "1\n1\n1\n").json()["rolls"],
        2
    );
}

#[test]
fn the_end_of_input_loses_nothing() {
    let folder = Folder::with_game(FERRY);
    let run = play(&folder, &["--save", "a.json"], "4\n3\n");
    assert!(run.stderr.contains("snl resume a.json --interactive"));
    let resumed = folder.snl_with_input(&["resume", "a.json", "--interactive"], "2\nsave\n").ok();
    assert!(
        resumed.contains("Asha is on 4") && resumed.contains("Ben rolled a 2") && resumed.contains("Saved in a.json")
    );
    assert!(folder.snl(&["resume", "a.json", "--rolls", "1"]).ok().contains("Asha rolled a 1 and moved from 4 to 5"));
}

#[test]
fn a_save_that_fails_does_not_end_the_game() {
    let folder = Folder::with_game(FERRY);
    let run = play(&folder, &[], "4\nsave\nsave no/a.json\nsave game.snl\nsave my game.json\n");
    assert!(run.stderr.contains("cannot write no/a.json") && run.stdout.contains("game.snl exists"));
    assert_eq!(folder.read("game.snl"), FERRY);
    assert!(folder.read("my game.json").contains("\"position\": 4"));
}

#[test]
fn a_bad_save_path_is_refused_before_play() {
    let folder = Folder::with_game(FERRY);
    for path in ["no/a.json", ".", "game.snl"] {
        for mode in ["--interactive", "--rolls=1", "--seed=1"] {
            let run = folder.snl_with_input(&["play", "game.snl", mode, "--save", path], "1\n");
            assert_eq!((run.status, &*run.stdout), (2, ""), "{path} {mode}");
        }
    }
    assert_eq!(folder.read("game.snl"), FERRY);
}

#[test]
fn standard_input_cannot_be_both_game_and_players() {
    assert!(
        Folder::new().snl_with_input(&["play", "-", "--interactive"], FERRY).fails(2).contains("must be in a file")
    );
}

#[test]
fn a_board_too_large_to_draw_is_still_played() {
    let run = play(&Folder::with_game("board 20000"), &[], "5\n");
    assert!(run.stderr.contains("the board is not shown") && run.stdout.contains("Player 1 is on 5"));
}

#[cfg(unix)]
mod terminal {
    use std::sync::Arc;

    use rexpect::session::{PtySession, spawn_command};

    use super::*;

    fn start(folder: &Folder, arguments: &[&str]) -> PtySession {
        spawn_command(folder.command(arguments), Some(60_000)).unwrap()
    }

    #[track_caller]
    fn reply(session: &mut PtySession, prompt: &str, line: &str) -> String {
        let shown = session.exp_string(prompt).unwrap();
        session.send_line(line).unwrap();
        shown
    }

    #[test]
    fn a_game_is_played_to_its_end() {
        let folder = Folder::with_game(FERRY);
        let mut session = start(&folder, &["play", "game.snl", "--interactive"]);
        reply(&mut session, "Asha, roll d6 > ", "3");
        assert!(reply(&mut session, "Take the ferry? (yes or no) > ", "y").contains("enters the board on 3"));
        reply(&mut session, "Asha, now throw 2d6 > ", "6 6");
        assert!(reply(&mut session, "Ben, roll d6 > ", "8").contains("15 (A)"));
        assert!(reply(&mut session, "Ben, roll d6 > ", "1").contains("cannot throw 8"));
        reply(&mut session, "Asha, roll d6 > ", "5");
        assert!(session.exp_eof().unwrap().contains("Asha wins the game"));
    }

    #[test]
    fn control_c_loses_nothing() {
        // A background job ignores Ctrl-C, and snl would inherit that. A handler is not inherited.
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, Arc::new(true.into())).unwrap();
        let folder = Folder::with_game(FERRY);
        let mut session = start(&folder, &["play", "game.snl", "--interactive", "--save", "a.json"]);
        reply(&mut session, "Asha, roll d6 > ", "4");
        session.exp_string("Ben, roll d6 > ").unwrap();
        session.send_control('c').unwrap();
        session.exp_eof().unwrap();

        let mut session = start(&folder, &["resume", "a.json", "--interactive"]);
        assert!(reply(&mut session, "Ben, roll d6 > ", "quit").contains("Asha is on 4"));
        session.exp_eof().unwrap();
    }
}

#[test]
fn real_cards_typed_answers_and_pieces_read_well() {
    let rules = r#"board 5 x 2; names "Asha"; pieces 2; rounds 4; dice moves
        deck moves { card "Two" x 2 value 2; card "Three" value 3; card "Thirty" value 1 }
        deck quiz put back { card "Capital of Peru?" answer "Lima" }
        cell 2, 3: if not ask quiz { back 1 quietly }"#;
    let lines = "cards\nth\ntwo\n\n LIMA \nthree\n7\nstart\n\nQuito\nthree\nquit\n";
    insta::assert_snapshot!(play(&Folder::with_game(rules), &["--format", "story"], lines).ok());
}
