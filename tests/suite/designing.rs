//! What a designer is told: `impact`, `compare --with` and `--vary`, minutes and drama.

use crate::common::{Folder, run};
use serde_json::Value;
use snl::{AnalysisOptions, Game, MeasureOptions, RuleKind, SimulationOptions};
use unicode_width::UnicodeWidthStr;

fn mean(rules: &str, players: usize) -> f64 {
    let options = AnalysisOptions::default().players(players).summary();
    Game::parse(rules).unwrap().analyze(&options).unwrap().turns.mean.unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<Value>, expected: f64) {
    let found = found.into().as_f64().unwrap();
    assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
}

#[track_caller]
fn assert_fits_a_terminal(text: &str) {
    assert!(text.lines().all(|line| line.width() <= 80), "{text}");
}

#[test]
fn each_removal_is_the_game_written_without_that_rule() {
    let rules = [
        "ladder 2 -> 14",
        "ladder 6 -> 17",
        "snake 17 -> 4",
        "cell 9, 11: skip 2",
        "cell 8: back 1 quietly",
        "on roll 6: roll again",
        "on ladder: skip 1",
        "before roll: if position == 1 { throw d4 }",
    ];
    let text = |left_out: usize| {
        let kept = (2..).zip(rules).map(|(line, rule)| if line == left_out { "" } else { rule });
        format!("board 20\n{}", kept.collect::<Vec<_>>().join("\n"))
    };
    for players in [1, 3] {
        let impact = Game::parse(&text(0)).unwrap().impact(&MeasureOptions::default().players(players)).unwrap();
        assert_eq!(impact.rules.len(), rules.len());
        for rule in &impact.rules {
            assert_near(rule.mean, mean(&text(rule.line), players));
            assert_near(rule.change, rule.mean.unwrap() - mean(&text(0), players));
        }
        assert!(impact.rules.is_sorted_by_key(|rule| -rule.minutes_change.unwrap().abs()));
    }
}

#[test]
fn the_snake_that_is_met_most_is_not_the_one_that_costs_most() {
    let impact = Game::parse("extends classic").unwrap().impact(&MeasureOptions::default()).unwrap();
    let worst = impact.rules.iter().find(|rule| matches!(rule.kind, RuleKind::Snake { .. })).unwrap();
    assert_eq!((worst.text.as_str(), worst.file.as_str()), ("snake 87 -> 24", "classic"));
    assert_near(worst.mean, mean("extends classic; clear 87", 2));
}

#[test]
fn a_rule_that_the_game_needs_comes_first_and_says_so() {
    let folder = Folder::with_game("board 10; dice 2d2; snake 9 -> 3; ladder 2 -> 5");
    let text = run(&folder, "impact game.snl --plot bars.svg").ok();
    assert!(text.contains("Without the snake on 9, the game may never end."), "{text}");
    assert!(folder.read("bars.svg").contains(">may never end<"));
    let first = &run(&folder, "impact game.snl --format json").json()["rules"][0];
    assert!(first["from"] == 9 && first["mean"].is_null() && first["endless"].as_f64() > Some(0.0), "{first}");

    folder.write("game.snl", "board 9; ladder 3 -> 5; on roll: if 1 / (position - 3) > 9 { stay }");
    assert!(run(&folder, "impact game.snl").ok().contains("Without the ladder on 3, the game meets a fault."));
    folder.write("game.snl", "board 9; cell 4: skip 1; on roll: if position == 4 { stay }");
    assert!(run(&folder, "impact game.snl").ok().contains("Without the rule `on roll`, the game always ends."));
    assert!(run(folder.write("game.snl", "board 9"), "impact game.snl").ok().contains("has no snake"));
}

#[test]
fn impact_calls_no_noise_a_finding() {
    let folder = Folder::with_game(r#"board 40; overshoot win; collision swap; on roll 1: if d2 == 3 { stay }"#);
    let text = run(&folder, "impact game.snl --players 9 --games 300").ok();
    assert!(text.contains("cannot tell whether any one rule") && text.contains("`--games`"), "{text}");
    let rule = &run(&folder, "impact game.snl --players 9 --games 300 --format json").json()["rules"][0];
    assert!(rule["simulated"] == true && rule["std_error"].as_f64() > Some(0.0), "{rule}");
}

#[test]
fn each_with_lies_over_the_first_game_and_over_every_rule() {
    let line = "compare classic goose --players 2 --rule 'overshoot win' --with 'overshoot bounce' --with 'clear 87'";
    let variants = &run(&Folder::new(), &format!("{line} --format json")).json()["variants"];
    assert_near(variants[2]["turns"]["mean"].clone(), mean("extends classic; overshoot bounce", 2));
    assert_near(variants[3]["turns"]["mean"].clone(), mean("extends classic; overshoot win; clear 87", 2));
    assert!(run(&Folder::new(), "compare classic --with 'snake 3 -> 9'").fails(1).contains("--with:1:"));
    assert!(run(&Folder::new(), "compare classic").fails(2).contains("nothing to compare"));
}

#[test]
fn fifty_values_are_fifty_rows() {
    let folder = Folder::with_game("let size = 10; let unused = 1; board size");
    let text = run(&folder, "compare game.snl --vary size=11..60 --players 2 --plot sizes.svg").ok();
    assert_fits_a_terminal(&text);
    assert!(text.contains("The shortest is size = 11") && text.contains("The fairest is size = "), "{text}");
    assert_eq!(text.lines().filter(|line| line.contains('█')).count(), 50);
    assert!(folder.read("sizes.svg").contains(">Mean minutes<") && folder.read("sizes.svg").contains("worst seat"));
    assert!(run(&folder, "compare game.snl --vary unused=1..3").ok().contains("None is the shortest"));

    let variants = &run(&folder, "compare game.snl --vary SIZE=30,12 --format json").json()["variants"];
    assert!(variants[1]["value"] == 12 && variants[2].is_null());
    assert_near(variants[0]["turns"]["mean"].clone(), mean("board 30", 2));
}

#[test]
fn a_sweep_that_cannot_be_made_says_why() {
    let folder = Folder::with_game("let size = 10; board size");
    for (values, status, why) in [
        ("sise=1..3", 2, "did you mean `size`?"),
        ("size=9..3", 2, "did you mean 3..9?"),
        ("size=2..9000000000", 2, "at most 1,000 values"),
        ("size=two", 2, "not a whole number"),
        ("size=0,5", 1, "--vary"),
    ] {
        let said = run(&folder, &format!("compare game.snl --vary {values}")).fails(status);
        assert!(said.contains(why), "{said}");
    }
}

#[test]
fn minutes_count_rolls_and_not_missed_turns() {
    // Three rolls, and two missed turns.
    let folder = Folder::with_game("board 3; players 1; dice d[1, 1]; cell 1: skip 2");
    for command in ["analyze game.snl", "simulate game.snl --seed 1 --games 9", "impact game.snl"] {
        assert_near(run(&folder, &format!("{command} --format json")).json()["minutes"]["mean"].clone(), 0.5);
        let text = run(&folder, &format!("{command} --pace 40")).ok();
        assert!(text.contains("That is 2.0") && text.contains(" minutes, at 40 seconds a roll."), "{text}");
        run(&folder, &format!("{command} --pace NaN")).fails(2);
    }
}

#[test]
fn the_cure_for_uneven_seats_is_named_only_where_it_would_help() {
    let names_it = |flags: &str| {
        run(&Folder::new(), &format!("analyze classic --summary {flags}")).ok().contains("`finish round`")
    };
    assert!(names_it("--players 4"));
    assert!(!names_it("--players 1") && !names_it("--players 4 --rule 'finish round'"));
    assert!(!names_it("--players 2 --rule 'on roll: if seat == 1 and position < 9 { skip 3 }'"));
}

#[test]
fn drama_by_hand() {
    let drama = |rules: &str, players| {
        let game = Game::parse(&format!("board 8; dice d[1, 1]; overshoot win; {rules}")).unwrap();
        let drama = game.simulate(&SimulationOptions::default().players(players).games(5)).unwrap().drama;
        drama.map(|drama| (drama.lead_changes, drama.comeback))
    };
    assert_eq!(drama("", 1), None);
    // Drawing level takes nobody's lead.
    assert_eq!(drama("", 2), Some((0.0, Some(0.0))));
    // 1, 2, 3, 4, …: each of the seven rolls after the first takes the lead, and the winner led at half time.
    assert_eq!(drama("on roll: if position > 0 or seat == 2 { steps = 2 }", 2), Some((7.0, Some(0.0))));
    // The second seat trails 2 to 1 after three rolls, and wins with the sixth.
    assert_eq!(drama("on roll: if position == 2 and seat == 2 { steps = 9 }", 2), Some((1.0, Some(1.0))));
    // Both finish in the same round, so no game has one winner.
    assert_eq!(drama("finish round", 2), Some((0.0, None)));
}

#[test]
fn long_names_leave_room_for_the_bars() {
    let folder = Folder::with_game("extends classic; on land at 2, 3, 5, 7, 8, 10, 12, 13, 15, 17, 18, 20, 22: skip 9");
    assert_fits_a_terminal(run(&folder, "impact game.snl").ok().split_once("\n\n").unwrap().1);
    let with = "--with 'overshoot win; clear 47, 49, 56, 62, 64, 87, 93, 95, 98' ".repeat(3);
    assert_fits_a_terminal(run(&folder, &format!("compare game.snl {with}")).ok().split_once("\n\n").unwrap().1);
}
