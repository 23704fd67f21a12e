//! Ludo and its kin in the commands that check, measure, format and explain a game.

use serde_json::{Value, json};

use crate::common::{Folder, repository, run};

#[track_caller]
fn figures(rules: &str, line: &str) -> Value {
    run(&Folder::with_game(rules), &format!("{line} game.snl --format json")).json()
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository("examples").join(name)).unwrap()
}

#[test]
fn the_built_in_game_passes_its_tests_and_has_no_fault() {
    let folder = Folder::new();
    assert!(run(&folder, "test ludo").ok().ends_with("3 passed, 0 failed\n"));
    let verdict = run(&folder, "check ludo --deny-warnings").ok();
    assert!(verdict.contains("arithmetic and cycles are proved for 1 to 4 players"), "{verdict}");
}

#[test]
fn ur_on_its_map_is_the_game_on_one_track() {
    let win = figures(&example("ur.snl"), "analyze --rule 'pieces 2' --summary --strategy best")["win"][0].clone();
    assert!((win.as_f64().unwrap() - 0.5185729075).abs() < 1e-9, "{win}");
}

/// With all four pieces waiting, these are the figures of OpenSpiel's `maedn` too.
#[test]
fn random_games_of_maedn_are_as_long_as_elsewhere() {
    for (players, pieces, rolls) in [(2, "4 at 1", 141.3), (4, "4 at 1", 416.5), (2, "4", 152.3), (4, "4", 436.7)] {
        let line =
            format!("simulate --players {players} --rule 'pieces {pieces}' --strategy random --games 2000 --seed 1");
        let found = &figures(&example("maedn.snl"), &line)["rolls"];
        let [mean, error] = ["mean", "std_error"].map(|key| found[key].as_f64().unwrap());
        assert!((mean - rolls).abs() < 4.0 * error && error < rolls / 100.0, "{found}, not {rolls}");
    }
}

/// From the start a 1 wins, by its extra move. A 2 leads to cell 2, from which it takes two throws on average.
#[test]
fn an_extra_move_is_no_roll_in_any_figure() {
    let rules = "board 3; dice d2; cell 1: extra move 2";
    assert_eq!(figures(rules, "analyze --players 1 --exact")["exact"]["rolls"], "2");
    for line in ["analyze --players 1", "analyze --players 3", "simulate --players 2 --games 500 --seed 1"] {
        let found = figures(rules, line);
        let [rolls, turns] = ["rolls", "turns"].map(|key| found[key]["mean"].as_f64().unwrap());
        assert!((rolls - turns).abs() < 1e-9, "{line}: {rolls} rolls in {turns} turns");
    }
    let shortest = figures("board 30; cell 1 { extra move 9; extra move 9; extra move 5 }", "solve");
    assert_eq!((&shortest["rolls"], &shortest["path"]), (&json!(2), &json!([0, 24, 30])));
}

#[test]
fn the_best_choices_say_which_extra_move_they_are_for() {
    let rules = "board 8; dice d2; pieces 2; players 1; overshoot win; cell 1 { extra move 2; extra move 3 }";
    let decisions = figures(rules, "strategy")["decisions"].to_string();
    assert!(decisions.contains(r#""extra_moves":{"waiting":[2,3],"played":0,"bonus":"none"}"#), "{decisions}");
}

#[test]
fn a_suggested_test_places_pieces_and_plays_extra_moves_out() {
    let folder =
        Folder::with_game("board 12; dice d2; pieces 2 at 5; cell 6 { goto start; extra move 3 }; cell 1: back 1\n");
    let suggested = run(&folder, "test game.snl --suggest").ok();
    folder.write("game.snl", folder.read("game.snl") + &suggested);
    assert!(suggested.contains("cell 6") && run(&folder, "test game.snl").ok().ends_with(" 0 failed\n"), "{suggested}");
}

#[test]
fn a_maps_columns_line_up() {
    let tidy = |text: &str| snl::format(text).unwrap();
    let untidy = "MAP {\n 9 10 .   # top\n\n.  corner 7; 1\t2 3\n}";
    assert_eq!(tidy(untidy), "map {\n  9  10     .  # top\n\n  .  corner 7\n  1  2      3\n}\n");
    assert_eq!(tidy("map{1   10;. 3}"), "map { 1 10; . 3 }\n");
}

#[test]
fn the_key_tells_each_rule_in_every_language() {
    let rules = std::fs::read_to_string(repository("tests/promises/routes.snl")).unwrap();
    let folder = Folder::with_game(&(rules + "must move if own(1..target) == 0\ncell 7: with chosen: back 1"));
    let key = |language| {
        let printed = run(&folder, &format!("render game.snl --language {language}")).ok();
        // The lines of this board begin far from the margin.
        let key = printed.lines().skip(1).skip_while(|line| line.is_empty() || line.starts_with(' '));
        key.collect::<Vec<_>>().join("\n")
    };
    insta::assert_snapshot!(["en", "es", "de", "hi", "id"].map(key).join("\n\n"));
}
