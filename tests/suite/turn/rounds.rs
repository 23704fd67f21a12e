//! `finish round`, `rounds` and `release`.

use super::{check, play, says};

#[test]
fn the_round_is_played_out() {
    let rules = "board 4; players 3; finish round";
    check(rules, "4", "4#1 0* 0");
    check(rules, "4, 1, 4", "4#1 1 4#1");
    check(rules, "1, 1, 4", "1 1 4#1");
    says(rules, "1, 4, 4", &["B wins the game", "C wins the game"]);
}

#[test]
fn missed_turns_of_the_last_round_are_counted() {
    let rules = "board 4; finish round; cell 2: skip 3";
    says(rules, "1, 2, 3", &["A wins the game", "B misses a turn"]);
    assert_eq!(play(rules, "1, 2, 3").0.turns(), 4);
}

#[test]
fn at_the_limit_the_most_progress_wins() {
    check("rounds 2", "1, 2, 3", "4 2*");
    check("rounds 2", "1, 2, 3, 1", "4#1 3");
    check("rounds 1; players 3", "5, 2, 5", "5#1 2 5#1");
    check("rounds 2; pieces 2", "6, 4, 1 #0, 4 #0", "6,1 4,4#1");
    check("rounds 1; cell 6: eliminate", "6, 1", "6x 1#1");
    check("rounds 1; on roll 6: roll again", "2, 6, 1", "2 7#1");
}

#[test]
fn with_finish_all_everybody_takes_a_rank() {
    check("rounds 1; players 4; finish all", "2, 5, 2, 1", "2#2 5#1 2#2 1#4");
    check("board 6; rounds 1; players 4; finish all", "2, 6, 3, 2", "2#3 6#1 3#2 2#3");
    says("rounds 1; players 3; finish all", "1, 3, 3", &["B wins the game", "C wins the game", "A finishes at rank 3"]);
}

#[test]
fn a_lone_player_must_finish_in_time() {
    says("rounds 1; players 1", "6", &["The rounds are over; the game is a draw"]);
    says("rounds 1; players 1; message draw \"No winner\"", "6", &["No winner"]);
    says("rounds 1; players 1; message draw \"No winner\"; message rounds_over \"Time!\"", "6", &["Time!"]);
    says("rounds 1; players 1; cell 6: hold until relieved", "6", &["Nobody can move; the game is a draw"]);
    check("board 6; rounds 1; players 1", "6", "6#1");
}

#[test]
fn a_draw_by_holds_comes_before_the_limit() {
    check("rounds 1; cell 1, 2: hold until relieved", "1, 2", "1 2");
}

#[test]
fn rules_can_read_the_round() {
    check("rounds 9; on roll: steps = 10 * round", "1, 1, 1", "30 10*");
    check("rounds 9; cell 1: skip 1; players 1; cell 3: goto 10 * round", "1, 2", "30*");
    check("rounds 9; counter round 0..9 = 7; cell 1: goto round", "1", "7 0*");
}

#[test]
fn release_ends_holds_and_skips() {
    check("cell 1: skip 5; cell 2: with others: release", "1, 2", "1* 2");
    check("cell 1: hold until relieved; cell 2: with others: release", "1, 2", "1* 2");
    check("cell 1 { skip 5; release }", "1, 2", "1* 2");
    check("effect release: forward 7; cell 1: release", "1", "8 0*");
}
