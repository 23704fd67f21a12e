//! `extra move`.

use super::{check, fails, play, says};

#[test]
fn an_extra_move_follows_the_roll_and_takes_no_face() {
    says(
        "cell 2 { extra move 7; extra move -3 }",
        "2",
        &["A moved 7 more, from 2 to 9", "A moved -3 more, from 9 to 6"],
    );
    check("pieces 2; cell 2: extra move 7", "2 #0", "7,2 0,0*");
    check("cell 2: extra move 7; ladder 9 -> 30; collision send home", "2, 2", "0* 30");
    check("pieces 2 at 1; enter on 5 at 20; cell 2: extra move 5", "1 #0", "20,2 1,0*");
    let (table, _) = play("cell 2: extra move 7", "2");
    assert_eq!((table.rolls(), table.turns(), table.extra_move()), (1, 1, None));
}

#[test]
fn a_missing_choice_stops_the_game_after_the_roll_that_earned_it() {
    let (table, lines) = play("pieces 2; cell 2: extra move 7", "2");
    assert_eq!(lines.unwrap(), ["A rolled a 2 and moved from 0 to 2"]);
    assert_eq!((table.extra_move(), table.next_player()), (Some(7), Some(0)));
}

#[test]
fn it_sets_off_no_handler_of_a_throw() {
    let handlers = "before roll: say \"b\"; on throw: say \"t\"; on roll: say \"r\"; message extra_move \"\"";
    let cells = "cell 2: extra move 7; cell 9 { let face = die(1); say \"{roll} {face} {from} {origin}\" }";
    says(&format!("{handlers}; {cells}"), "2", &["b", "t", "r", "7 0 2 0"]);
}

#[test]
fn one_that_no_piece_can_take_is_lost() {
    says(
        "cell 2 { extra move 0; extra move 60; extra move 1 }",
        "2",
        &["A could not move 50 more", "A moved 1 more, from 2 to 3"],
    );
    says("cell 2: extra move 3; forbid move if target == 5", "2", &["A could not move 3 more"]);
}

#[test]
fn at_most_eight_follow_a_throw() {
    check("on land: extra move 2", "1", "17 0*");
    check("on land { extra move 1; extra move 1; extra move 1 }; on roll 6: roll again", "6, 1", "23 0*");
    fails("cell 2 { extra move 1; goto 3 }; cell 3: goto 2", "2", "for ever");
}

#[test]
fn the_bonus_roll_waits_for_the_queue() {
    check("on roll 2 { roll again; extra move 7 }", "2", "9* 0");
    check("on roll 2: extra move 7; cell 9: roll again", "2", "9* 0");
    check("on roll 2 { end turn; extra move 7 }; cell 9: roll again", "2", "9 0*");
    check("on roll 2 { roll again; extra move 7 }; on roll 2 times 2: end turn", "2, 2", "18 0*");
}

#[test]
fn cancelling_or_waiting_empties_the_queue() {
    check("cell 2 { extra move 7; cancel move }", "2", "0 0*");
    check("on throw: extra move 7; cell 2 { extra move 1; cancel move }", "2", "7 0*");
    check("cell 2 { extra move 7; extra move 1 }; cell 9 { extra move 20; cancel move }", "2", "3 0*");
    check("cell 2 { extra move 7; extra move 1 }; cell 9: cancel turn", "2", "0 0*");
    check("cell 2 { extra move 7; hold until roll 6 }", "2", "2 0*");
}
