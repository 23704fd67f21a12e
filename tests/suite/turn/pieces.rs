//! Several pieces, `forbid move`, `own` and `others`.

use super::{check, fails, says};

#[test]
fn the_mover_picks_a_piece_by_its_cell() {
    check("pieces 2", "3", "3,0 0,0*");
    check("pieces 2", "3, 1, 2 #3", "5,0 1,0*");
    check("pieces 2", "3, 1, 5 #0", "5,3 1,0*");
    check("pieces 3; players 1", "3, 3 #0, 1 #3", "4,3,0*");
    fails("pieces 2; players 1", "3, 2 #4", "the cell of a piece that can move: 3 or 0 for the start");
}

#[test]
fn a_piece_that_cannot_use_the_roll_is_not_offered() {
    check("pieces 2; players 1; enter on 6", "6, 2", "8,0*");
    check("pieces 2; players 1; enter on 6", "5", "0,0*");
    check("board 8; pieces 2; players 1", "6, 3", "6,3*");
    check("board 8; pieces 2; players 1", "6, 5, 4", "6,5*");
    check("pieces 2; players 1; dice d[0, 2]", "2, 0", "2,0*");
    check("board 8; pieces 2; players 1; overshoot bounce", "6, 3 #6", "7,0*");
}

#[test]
fn a_rule_that_may_move_a_stuck_piece_has_it_offered() {
    let stuck = "board 8; pieces 2; players 1";
    check(&format!("{stuck}; on roll 3: steps = 1"), "6, 3 #6", "7,0*");
    check(&format!("{stuck}; effect slip: if 1 == 2 {{ back 1 }}; on roll 3 at 6: slip"), "6, 3 #6", "6,0*");
    check(&format!("{stuck}; on roll 4: steps = 1"), "6, 3", "6,3*");
    check(&format!("{stuck}; on roll 3: with others: back 1"), "6, 3", "6,3*");
    says(&format!("{stuck}; on roll 4: say \"on {{position}}\""), "6, 5, 4", &["on 6"]);
}

#[test]
fn forbidden_moves() {
    check("forbid move if roll == 2", "2, 3", "0* 3");
    check("forbid move if roll == 2; on roll: roll again", "2", "0 0*");
    check("forbid move if steps == 1; forbid move if from == 3", "1, 3, 2, 2", "2* 3");
    check("pieces 2; players 1; forbid move if own(position + roll) > 0", "3, 3", "6,0*");
    check("cell 2: hold until roll 6; forbid move if roll == 6; players 1", "2, 6, 1", "2*");
}

#[test]
fn own_and_others_count_the_pieces_in_play() {
    let tell = r#"on land { let mine = own(position); let theirs = others(position); say "{mine} {theirs}" }"#;
    says(&format!("pieces 2; {tell}"), "3, 3, 3 #0", &["0 0", "0 1", "1 1"]);
    says(
        &format!("cell 3: eliminate; {tell}"),
        "3, 3",
        &["0 0", "A is out of the game", "0 0", "B is out of the game", DRAW],
    );
    says(r#"board 4; pieces 2; players 1; cell 1 { let home = own(goal); say "{home}" }"#, "4, 1", &["0"]);
}

const DRAW: &str = "Nobody can move; the game is a draw";

#[test]
fn a_player_finishes_when_all_pieces_are_home() {
    check("board 4; pieces 2", "4, 1", "4,0* 1,0");
    check("board 4; pieces 2", "4, 1, 4", "4,4#1 1,0");
    check("board 4; pieces 2; cell 1: with others: back 2", "4, 1", "4,0* 1,0");
}

#[test]
fn collisions_are_with_each_piece_of_another_player() {
    check("pieces 2; players 1; collision send home", "3, 3 #0", "3,3*");
    check("pieces 2; collision send home", "3, 1, 3 #0, 2 #1", "0,0* 3,0");
    says("pieces 2; collision send home", "3, 1, 3 #0, 2 #1", &["A was moved from 3 to 0"; 2]);
    check("pieces 2; collision swap", "3, 1, 2 #0, 2 #1", "2,1* 3,0");
    check("pieces 2; collision block", "3, 1, 2 #0, 2 #1", "3,2* 1,0");
}

#[test]
fn other_players_are_reached_through_their_foremost_piece() {
    check("pieces 2; cell 9: with others: back 1", "5, 6, 2 #0, 3 #6", "4,2* 9,0");
    check("pieces 2; cell 1: swap with leader", "5, 6, 4 #0, 1 #0", "4,1* 6,5");
    says(r#"pieces 2; cell 1: say "{leader} {last}""#, "5, 6, 4 #0, 1 #0", &["5 1"]);
}

#[test]
fn cancel_turn_puts_every_piece_back() {
    let rules = "board 6; pieces 2; on roll 3, 6: roll again; on roll 1: cancel turn";
    check(rules, "2, 2, 6, 3, 1", "2,0 2,0*");
}

#[test]
fn dice_at_needs_all_the_pieces_in_play() {
    check("pieces 2; players 1; dice 2d6 at 1..9", "3, 4 #0, 6+6 #4", "16,3*");
    says(r#"pieces 2; players 1; before roll at 1..9: say "{position}""#, "3, 4 #0, 1 #3", &["4"]);
}
