//! Maps and routes, a range of goals, and chosen pieces.

use super::{check, fails, says};

/// Twelve squares round a courtyard. Each side begins three further on, so of two players B's 1 is A's 7.
const RING: &str = "board 13; map { 1 2 3 4; 12 . . 5; 11 . . 6; 10 9 8 7 }; routes turned";
/// They share only 3 and 4.
const BRIDGE: &str = "board 7; map { 2 1 . 6; . 3 4 5; . . . . }; routes mirrored";

#[test]
fn pieces_meet_on_a_square_whatever_their_cells() {
    let rules = format!("{RING}; collision send home; dice d12");
    check(&rules, "4, 4", "4* 4");
    check(&rules, "9, 3", "0* 3");
    check(&rules, "2, 8", "0* 8");
    check(&format!("{rules}; players 3"), "7, 4, 1", "0* 0 1");
    check(&format!("{rules}; players 4"), "12, 1, 1, 3", "0* 1 1 3");
    check(&format!("{BRIDGE}; collision send home"), "2, 2", "2* 2");
    check(&format!("{BRIDGE}; collision send home"), "4, 4", "0* 4");
    check("board 4; map { 1 2; 4 3 }; collision send home", "2, 2", "0* 2");
}

#[test]
fn safe_cells_and_the_start_are_the_movers() {
    let rules = format!("{RING}; collision send home except 9; dice d12");
    check(&rules, "3, 9", "3* 9");
    check(&rules, "9, 3", "0* 3");
    check(&format!("{RING}; start 1; collision swap; cell 3: goto start"), "1, 1, 5, 1", "7* 1");
}

#[test]
fn others_are_counted_by_square() {
    let tell = "cell 2 { let a = others(11); let b = others(5); let c = others(7..12); let e = others(start); say \"{a}{b}{c}{e}\" }";
    says(&format!("{RING}; pieces 3 at 5, 4; {tell}"), "2 #0", &["1020"]);
    says(&format!("board 13; pieces 3 at 5, 4; {tell}"), "2 #0", &["0101"]);
}

#[test]
fn a_swap_keeps_each_piece_on_its_own_route() {
    check(&format!("{RING}; cell 2: swap with leader"), "5, 2", "8* 11");
    check(&format!("{RING}; collision swap; dice d12"), "2, 1, 5", "7 8*");
    check(&format!("{RING}; collision swap; dice d12"), "2, 8", "0* 8");
    check(&format!("{BRIDGE}; cell 3: swap with last"), "1, 3", "1* 3");
    check(&format!("{BRIDGE}; collision swap"), "1, 3, 2", "3 3*");
}

#[test]
fn a_piece_on_a_range_of_goals_is_safe_but_not_home() {
    let rules = "board 9; goal 7..9; pieces 2 at 6; collision send home";
    check(rules, "1 #6, 1 #6", "7,0* 7,0");
    check(&format!("{rules}; players 1"), "1 #6, 2 #7", "9,0*");
    check(&format!("{rules}; players 1"), "3 #6, 6, 1", "9,7#1");
    check(&format!("{rules}; players 1; overshoot win"), "6 #6, 6", "9,6*");
    check(&format!("{rules}; players 1; forbid move if own(target) > 0"), "3 #6, 4, 5", "9,4*");
    check("board 9; goal 4..9; on land: back 1", "5", "5#1 0");
}

#[test]
fn the_mover_chooses_a_player_and_then_a_piece() {
    let rules = "players 3; pieces 2 at 8; cell 2: with chosen: forward 10";
    check(rules, "2 #0 #3 #0", "8,2 8,0* 10,8");
    check(rules, "1 #0, 2 #0 #1 #8", "18,1 8,2 8,0*");
    check("pieces 2 at 8; cell 2: with chosen at 1..9: back 1", "2 #0", "8,2 7,0*");
    check("cell 2: with chosen at 1..9: back 1", "2", "2 0*");
    check(&format!("{BRIDGE}; pieces 3 at 4, 2; cell 3: swap with chosen at 1..6"), "3 #0", "4,4,2 3,2,0*");
    fails(rules, "2 #0 #1", "\"Which player?\" takes 2 \"B\" or 3 \"C\"");
    fails(rules, "2 #0 #2 #5", "the cell of a piece that can be chosen: 8 or 0 for the start");
}
