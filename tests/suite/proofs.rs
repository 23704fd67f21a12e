//! What `check` proves for tables that are too large to walk, what it only tries, and how it says so.

use snl::{Error, Game, Verdict};

use crate::common::Folder;

const TWO_PIECES: &str = "extends classic; players 2; pieces 2; collision send home";

fn verdict(rules: &str) -> Verdict {
    Game::parse(rules).unwrap().check()
}

#[track_caller]
fn is_proved(rules: &str) {
    let verdict = verdict(rules);
    assert!(verdict.proved && verdict.unproved.is_empty() && verdict.diagnostics.is_empty(), "{rules}: {verdict:?}");
}

/// The one diagnostic has this code, and a witness for so many players that plays to its end or into its fault.
#[track_caller]
fn has_a_witness(rules: &str, code: &str, players: usize) {
    let (game, verdict) = (Game::parse(rules).unwrap(), verdict(rules));
    let [fault] = &verdict.diagnostics.iter().collect::<Vec<_>>()[..] else { panic!("{verdict:?}") };
    let witness = fault.witness().unwrap();
    assert_eq!((&fault.code()["snl::".len()..], witness.players), (code, players));
    assert!(!(fault.is_error() && verdict.proved));
    let mut script = witness.script.clone();
    match game.table((1..=players).map(|seat| format!("P{seat}"))).unwrap().play(&mut script) {
        Err(Error::Rules(met)) => assert_eq!(met.iter().next().unwrap().code(), fault.code()),
        played => {
            assert!(played.is_ok() && script.faces_left().is_empty() && !["arithmetic", "effect_cycle"].contains(&code))
        }
    }
}

#[track_caller]
fn warns(rules: &str, expected: &[&str]) {
    let verdict = verdict(rules);
    let codes: Vec<_> = verdict.diagnostics.iter().map(|lint| &lint.code()["snl::".len()..]).collect();
    assert_eq!(codes, expected, "{rules}");
}

#[test]
fn house_rules_are_proved_for_six() {
    for rules in [
        "collision send home",
        "collision swap; finish all",
        "collision send home; overshoot bounce; on roll 6: roll again; on roll 6 times 3: cancel turn",
        "collision send home; pieces 4; enter on 6; on roll 6: roll again; forbid move if own(position + roll) > 0",
        "collision send home; dice 2d6; clear 1; snake 99 -> 80",
        "collision send home; rounds 20; on roll 6: roll again; on roll: if round > 17 { steps += roll }",
        "collision send home; counter key 0..1; cell 10..12: key = 1; on land at 97..99: if key == 0 { goto 5 }; overshoot goto 2",
        "shared counter pot 0..9; on snake: pot += 1; on ladder { forward pot quietly; pot = 0 }",
        "collision swap; allow constant_condition; counter c 0..99; cell 2: c = 5; cell 99: if c == 3 { c = 99; back 2 }",
        "collision send home; cell 30: swap with leader; cell 40: with others: back 3",
        "cell 13, 33: draw luck; deck luck { card \"On\": forward 2; card \"Back\": back 2; card \"Rest\": skip 1 }",
    ] {
        is_proved(&format!("extends classic; players 6; {rules}"));
    }
}

#[test]
fn ranges_follow_the_conditions_that_guard_a_division() {
    let coins = format!("{TWO_PIECES}; counter coins 0..9; on ladder: coins += 1");
    for rule in [
        "cell 97: back 20 / (10 - coins) quietly",
        "cell 97: if coins < 9 { back 20 / (9 - coins) quietly }",
        "cell 97: if coins != 4 and 8 / (coins - 4) > 1 { skip 1 }",
        "cell 97: if roll not in [3] { back 6 / (roll - 3) quietly }",
        "cell 97: back 20 / max(1, 9 - coins) quietly",
        "effect share(n): back 12 / n quietly; cell 97: share(coins + 1)",
        "on roll 1..5: coins += 1 / (6 - roll)",
        "cell 97 { coins += 1; back 9 / coins quietly }",
    ] {
        is_proved(&format!("{coins}; {rule}"));
    }
}

#[test]
fn every_table_up_to_six_is_checked() {
    has_a_witness("board 20; players 2..4; cell 5: forward 6 / (4 - players) quietly", "arithmetic", 4);
    has_a_witness("board 9; cell 5: back 1 / (seat - 6) quietly", "arithmetic", 6);
    has_a_witness("board 5; players 9..12; cell 1: back 1 / (9 - players) quietly", "arithmetic", 9);
    has_a_witness("board 5; overshoot win; on roll: if seat == 4 { stay; roll again }", "dead_end", 4);
    is_proved("board 9; cell 5: back 1 / (players - 7) quietly");
}

#[test]
fn random_games_are_steered_to_faults_beyond_the_walk() {
    let coins = "counter coins 0..9; on ladder: coins += 1";
    has_a_witness(&format!("{TWO_PIECES}; {coins}; cell 97: back 20 / (9 - coins) quietly"), "arithmetic", 2);
    let stars = "counter stars 0..5; on snake: if ask \"Sure?\" 0% { stars += 1 }";
    let a_loop = "cell 96: if stars == 5 { goto 97 }; cell 97: back 1";
    has_a_witness(&format!("{TWO_PIECES}; {stars}; {a_loop}"), "effect_cycle", 2);
}

#[test]
fn random_games_find_a_dead_end_and_a_free_pass_far_from_the_start() {
    let trap = "shared counter frost 0..30; on ladder: frost += 1; on snake: frost += 5; forbid move if frost == 30";
    has_a_witness(&format!("{TWO_PIECES}; {trap}"), "dead_end", 2);
    let late = "extends classic; players 4; pieces 4; collision send home; on roll 6: if position == 0 { goto 7 }";
    has_a_witness(late, "free_pass", 4);
}

#[test]
fn what_was_only_tried_is_not_proved() {
    let tied = "counter a 0..9; counter b 0..9; on ladder { a += 1; b += 1 }; cell 97: back 2 / (1 + a - b) quietly";
    let verdict = verdict(&format!("{TWO_PIECES}; {tied}"));
    assert!(!verdict.proved && verdict.diagnostics.is_empty());
    let [only] = &verdict.unproved[..] else { panic!("{verdict:?}") };
    assert!(
        only.starts_with("arithmetic was only tried for 2 players, on ") && only.ends_with(" random games"),
        "{only}"
    );
}

#[test]
fn a_dead_end_that_is_allowed_is_no_proof() {
    let verdict = verdict("board 12; dice 2d6; allow dead_end");
    assert!(!verdict.proved && verdict.diagnostics.is_empty());
    assert_eq!(verdict.unproved, ["a game for 1 player can get stuck, which its rules allow"]);
}

#[test]
fn dice_with_too_many_throws_to_walk_are_proved_round() {
    is_proved("board 50; cell 2: back 16d10000 quietly");
}

#[test]
fn a_condition_is_constant_by_its_counters_and_dice() {
    let board = "board 30; allow unused; let hard = 0; counter coins 0..3; cell 3, 6: coins += 2";
    for rule in [
        "cell 9: if coins > 3 { stay }",
        "cell 9: if coins == 1 { stay }",
        "cell 9: if roll in [7..12] or coins < 0 { stay }",
        "cell 9: if d4 > 4 { stay }",
        "cell 9: if coins > 1 { stay } else if coins > 2 { skip 1 }",
        "on roll 6: if roll == 5 { stay }",
        "forbid move if roll > 6",
        "cell 9: choose \"Buy?\" { \"Yes\" if coins >= 5: skip 1; \"No\" {} }",
    ] {
        warns(&format!("{board}; {rule}"), &["constant_condition"]);
    }
    for rule in [
        "cell 9: if hard == 1 { stay }",
        "cell 9: if hard == 1 and coins > 1 { stay }",
        "cell 9: if hard == 1 { if coins > 5 { stay } }",
        "dice d8 at 5; cell 12: if roll == 7 { stay }",
        "effect pay(n): if coins >= n { coins -= n }; cell 9: pay(5); cell 10: pay(2)",
        "cell 9: if coins >= 0 { stay }",
        "overshoot bounce; cell 29: if steps < 0 { skip 1 }",
    ] {
        warns(&format!("{board}; {rule}"), &[]);
    }
}

#[test]
fn a_replaced_handler_is_told_by_the_kinds_of_its_actions() {
    let lints = |base: &str, variant: &str| {
        let game = Game::parse(&format!("board 30; allow unused; effect again_: roll again; {base}")).unwrap();
        game.with_rules(variant)
            .unwrap()
            .check()
            .diagnostics
            .iter()
            .map(|lint| lint.message().to_string())
            .collect::<Vec<_>>()
    };
    let drops = |what: &str| [format!("this rule replaces its base's, and drops {what}")];
    assert_eq!(lints("on roll 6: roll again", "on roll 6: say \"Six!\""), drops("`roll again`"));
    assert_eq!(
        lints("on roll 6 { again_; if position > 3 { skip 1 } }", "on roll 6 {}"),
        drops("`roll again` and `skip`")
    );
    for (base, variant) in [
        ("on roll 6: roll again", "on roll 6 { say \"Six!\"; again_ }"),
        ("on roll 6: roll again", "on roll 6: skip 1; on roll 6: roll again"),
        ("on roll 6: roll again", "on roll 5..6: skip 1"),
        ("on roll 2: back 1 quietly", "on roll 2: forward 1"),
        ("on roll 6: roll again", "on roll 6: skip 1; allow replaced_handler"),
    ] {
        assert_eq!(lints(base, variant), [""; 0], "{variant}");
    }
}

#[test]
fn a_deck_is_idle_if_its_cards_are_only_shown() {
    let luck = "board 30; overshoot win; deck luck put back { card \"A\" value 1; card \"B\" value 2 }";
    warns(&format!("{luck}; effect lucky: draw luck; cell 3: lucky"), &["idle_deck"]);
    warns(luck, &["unused"]);
    for other_use in ["cell 4: if ask luck { stay }", "dice luck at 5", "before roll at 5: throw luck"] {
        warns(&format!("{luck}; cell 3: draw luck; {other_use}"), &[]);
    }
}

#[test]
fn a_pass_is_free_if_the_piece_is_sure_to_stay_while_another_can_move() {
    let two = "board 9; pieces 2; overshoot win";
    has_a_witness(&format!("{two}; on roll 1 at 4: stay"), "free_pass", 1);
    has_a_witness(&format!("{two}; players 1..2; collision block"), "free_pass", 2);
    has_a_witness(&format!("{two}; players 3; cell 5: cancel move"), "free_pass", 3);
    for rule in [
        "on roll 1: stay",
        "on roll 1 at 4: if d2 == 1 { stay }",
        "on roll 1 at 4 { stay; skip 1 }",
        "on roll 1 at 4 { stay; roll again }",
        "snake 6 -> 4; on roll 3: stay",
    ] {
        warns(&format!("{two}; players 1; {rule}"), &[]);
    }
}

#[test]
fn a_counter_is_a_tally_if_its_ranges_show_that_it_cannot_fault() {
    let states = |rule: &str| {
        let game = Game::parse(&format!("board 9; counter a 0..9; counter b 0..9; on roll: a += 1; {rule}")).unwrap();
        game.analyze(&snl::AnalysisOptions::default().players(1)).unwrap().states
    };
    assert_eq!(states("cell 3: b = 9 / (a + 1)"), states("cell 3: b = 1"));
}

#[test]
fn the_last_line_the_json_and_the_status_agree() {
    let folder = Folder::with_game("board 12; dice 2d6; allow dead_end");
    for (game, proved) in [("classic", true), ("game.snl", false)] {
        assert_eq!(folder.snl(&["check", game]).ok().contains("no faults found"), !proved);
        assert!(folder.snl(&["check", game, "--format", "json"]).ok().contains(&format!("\"proved\":{proved}")));
    }
    folder.snl(&["check", "classic", "--require-proof"]).ok();
    assert!(
        folder.snl(&["check", "classic", "game.snl", "--require-proof"]).fails(1).contains("game.snl is not proved")
    );
}

#[test]
fn a_game_is_refused_for_a_fault_at_its_own_table_only() {
    let folder = Folder::with_game("board 6; players 2..4; cell 2: forward 1 / (4 - players)");
    for command in ["play", "simulate"] {
        folder.snl(&[command, "game.snl", "--players", "3", "--seed", "1"]).ok();
        assert!(
            folder
                .snl(&[command, "game.snl", "--players", "4", "--seed", "1"])
                .fails(1)
                .contains("--players 4 --rolls")
        );
    }
}
