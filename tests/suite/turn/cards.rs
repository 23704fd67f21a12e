//! Decks, cards as dice, colours and questions with answers.

use snl::{Game, Script, Step};

use super::{check, fails, play, says};

const LUCK: &str = r#"cell 1..6: draw luck
deck luck { card "Wind" x 2: forward 10; card "Never" x 0: eliminate; card "Mud for {player}": skip 1 }"#;

#[test]
fn a_card_is_shown_and_its_body_runs() {
    check(LUCK, "2, 1", "12 0*");
    says(LUCK, "2, 3", &["A drew \"Mud for A\""]);
    says(&format!("{LUCK}; message card \"{{deck}}: {{card}}\""), "2, 1", &["luck: Wind"]);
    check(r#"cell 1: with others: draw gift; deck gift { card "On": forward 7 }"#, "1, 1", "1 7*");
}

#[test]
fn a_deck_runs_down_and_is_refilled() {
    let left = |rules: &str, script| play(&format!("players 4; {rules}"), script).0.cards_left();
    assert_eq!(left(LUCK, "1, 1, 1, 1"), [("luck".to_string(), 1)]);
    assert_eq!(left(LUCK, "1, 1, 1, 1, 1, 3"), [("luck".to_string(), 3)]);
    fails(LUCK, "1, 3, 1, 3", "B cannot draw card 3 from the deck `luck`: no copy of it is left, only of 1");
    fails(LUCK, "1, 2", "no copy of it is left");
    fails(LUCK, "1, 4", "it lists 3 cards");
    check(&LUCK.replace("deck luck", "deck luck put back"), "1, 3, 2, 3", "1* 2");
}

#[test]
fn cancel_move_puts_back_the_cards_of_the_move_but_not_the_dice() {
    let rules = r#"dice moves; cell 1 { draw luck; cancel move }
        deck moves { card "One" x 3 value 1 }; deck luck { card "Nothing" x 3 }"#;
    let mut left = play(rules, "1, 1").0.cards_left();
    left.sort();
    assert_eq!(left, [("luck".to_string(), 3), ("moves".to_string(), 2)]);
}

const MOVES: &str = r#"deck moves put back { card "Five" value 5; card "Double" value 2: steps = 2 * die(1); card "Oops": cancel turn }"#;

#[test]
fn a_card_can_be_the_dice() {
    check(&format!("dice moves; {MOVES}"), "1, 2", "5* 4");
    check(&format!("dice moves; {MOVES}; on roll 2: steps += 1"), "2", "5 0*");
    check(&format!("dice moves at 3; {MOVES}"), "3, 1, 1", "8 1*");
    check(&format!("before roll: if seat == 2 {{ throw moves }}; {MOVES}"), "1, 1", "1* 5");
    assert_eq!(
        play(&format!("dice moves; {MOVES}"), "1, 3").1.unwrap(),
        ["A drew \"Five\" and moved from 0 to 5", "B rolled a 0; turn cancelled, back to 0", "B drew \"Oops\""]
    );
}

#[test]
fn colours_are_found_ahead_and_behind() {
    let painted = "colour 2, 9, 20 red; color 30 blue";
    check(&format!("{painted}; cell 3: goto next(red)"), "3", "9 0*");
    check(&format!("{painted}; cell 3: goto previous(red)"), "3", "2 0*");
    check(&format!("{painted}; cell 3: goto previous(blue)"), "3", "3 0*");
    check("colour 2 red; cell 3: goto next(red)", "3", "50#1 0");
    check(&format!("{painted}; effect red: stay; cell 12: red; cell 3: goto next(red) quietly"), "3", "12 0*");
}

const QUIZ: &str = r#"deck quiz { card "Capital of Peru?" answer "Lima", "Ciudad de los Reyes"; card "Is ice cold?" answer "yes" }
cell 1: if ask quiz { forward 9 }
cell 2 { let a = roll + 1; if ask "{a} squared?" answer (a * a) { forward 9 } }"#;

#[test]
fn a_card_can_be_asked() {
    check(QUIZ, "1, 2 yes, 1, 1 no", "10* 1");
    says(QUIZ, "1, 1 yes", &["A was asked \"Capital of Peru?\": yes"]);
}

#[test]
fn typed_answers_are_judged() {
    let game = Game::parse(&format!("board 50; {QUIZ}")).unwrap();
    let judge = |faces: &[u32], typed: &str| match game.table(["A"]).unwrap().roll(&mut Script::new(faces.to_vec())) {
        Ok(Step::NeedsAnswer(question)) => question.judge(typed),
        other => panic!("{other:?}"),
    };
    for (faces, typed, verdict) in [
        (&[1, 1][..], "  LIMA ", Some(true)),
        (&[1, 1], "ciudad\u{a0}de  los reyes", Some(true)),
        (&[1, 1], "Quito", Some(false)),
        (&[1, 1], "/yes", Some(true)),
        (&[1, 1], "No", Some(false)),
        (&[1, 1], " ", None),
        (&[1, 2], "/y", Some(true)),
        (&[1, 2], "no", Some(false)),
        (&[2], "9", Some(true)),
        (&[2], "6", Some(false)),
    ] {
        assert_eq!(judge(faces, typed), verdict, "{typed}");
    }
}
