//! From the throw to the pick of a piece: `on throw`, entering, `target`, `forbid passing` and `must move`.

use super::{check, says};

#[test]
fn pieces_begin_and_enter_where_the_rules_say() {
    check("pieces 3 at 2, 9; snake 9 -> 1", "", "9,2,0* 9,2,0");
    check("enter on 5 at 12; ladder 12 -> 20", "4, 5, 5", "20 20*");
    check("enter at 12; on roll 1: steps = -1", "1, 2, 3, 4", "12* 16");
}

#[test]
fn on_throw_runs_even_if_nothing_can_move() {
    check("enter on 6; on roll 2: roll again", "2", "0 0*");
    check("enter on 6; on throw 2: roll again", "2", "0* 0");
    check("enter on 6; on throw: roll again; on throw times 3: end turn", "1, 2, 3", "0 0*");
    check("on throw 6: roll again; on throw 6 times 2 { stay; end turn }", "6, 6", "6 0*");
    check("pieces 2; on throw: roll again; on throw 1: cancel turn", "5, 4 #0, 1", "0,0 0,0*");
}

#[test]
fn a_throw_that_moves_nothing_breaks_a_run_of_rolls_but_not_of_throws() {
    let rules = "on throw: roll again; forbid move if roll == 2; on roll times 2: say \"rolls\"";
    says(&format!("{rules}; on throw times 3: say \"throws\""), "1, 2, 1, 1", &["throws", "rolls"]);
}

#[test]
fn the_pick_goes_by_the_steps_that_on_throw_left() {
    check("board 10; pieces 2 at 8; players 1; on throw 5: steps = 2", "5 #8", "10,0*");
    check("pieces 2 at 8; players 1; on throw: steps = -roll", "3", "5,0*");
    says(
        "counter n 0..5; on throw: n += 1; cell 2 { n += 1; cancel move }; cell 3: say \"{n}\"; players 1",
        "2, 3",
        &["2"],
    );
}

#[test]
fn target_is_where_the_rolls_own_move_would_end() {
    let target = |rules: &str, script, expected| {
        says(&format!("players 1; {rules}; on roll: say \"{{target}}\""), script, expected);
    };
    target("ladder 4 -> 9", "4, 1", &["4", "10"]);
    target("enter at 8", "4", &["8"]);
    target("pieces 1 at 48", "5", &["48"]);
    target("pieces 1 at 48; overshoot bounce", "5", &["47"]);
    target("on roll 2: steps = 7; on roll 3: forward 1", "2, 3", &["7", "8"]);
    target("let target = 33", "2", &["33"]);
}

#[test]
fn a_piece_passes_the_cells_between_its_own_and_its_target() {
    let bar = |cell: u32, rules: &str| format!("players 1; {rules}; forbid passing if position == {cell}");
    check(&bar(3, ""), "3, 2", "5*");
    check(&bar(3, ""), "4", "0*");
    check(&bar(3, "enter at 9"), "4", "9*");
    check(&bar(3, "cell 1: forward 5"), "1", "6*");
    check(&bar(50, "pieces 1 at 48; overshoot bounce"), "3", "48*");
    check(&bar(47, "pieces 1 at 48; overshoot bounce"), "6, 5", "47*");
    check(&bar(49, "pieces 1 at 48; overshoot goto 9"), "6", "9*");
    check(&bar(6, "pieces 1 at 8; on throw: steps = -roll"), "3, 2", "6*");
    check("pieces 2 at 3; players 1; forbid passing if own(position) > 0", "5", "8,0*");
    check("pieces 2 at 3, 3; forbid passing if others(position) > 1; cell 5: goto 1", "2, 4", "3,1* 7,3");
}

#[test]
fn each_must_move_narrows_the_offer_in_turn() {
    let rules = "pieces 3 at 20, 10; players 1";
    check(&format!("{rules}; must move if position < 15; must move if position > 5"), "1", "20,11,0*");
    check(&format!("{rules}; must move if position == 0; must move if position > 5"), "1", "20,10,1*");
    check(&format!("{rules}; must move if position > 30"), "1 #10", "20,11,0*");
    check("pieces 2 at 49; players 1; must move if position == 49", "2", "49,2*");
}
