//! `snl diff`, and the chain that `snl analyze` writes.

use serde_json::{Value, json};

use crate::common::{Folder, run};

/// Both games get `board 12` unless they have a board or a base.
fn both(base: &str, variant: &str) -> Folder {
    let whole = |text: &str| {
        format!("{}{text}", if text.starts_with("board") || text.starts_with("extends") { "" } else { "board 12; " })
    };
    let folder = Folder::new();
    folder.write("a.snl", whole(base)).write("b.snl", whole(variant));
    folder
}

#[track_caller]
fn report(base: &str, variant: &str, players: usize) -> Value {
    run(
        &both(base, variant),
        &format!("diff a.snl b.snl --players {players} --strategy random --games 1 --format json"),
    )
    .json()
}

#[track_caller]
fn alike(base: &str, variant: &str, players: usize) {
    let told = run(&both(base, variant), &format!("diff a.snl b.snl --players {players} --exit-code")).ok();
    assert!(told.contains("They play alike, which is proved"), "{told}");
}

/// The fewest rolls are these, and then the variant is so. The other way round they are as many.
#[track_caller]
fn apart(base: &str, variant: &str, players: usize, rolls: &[u32], then: &str) {
    let (found, back) = (report(base, variant, players), report(variant, base, players));
    assert_eq!(json!([found["witness"]["rolls"], found["then"][1], found["fewest"]]), json!([rolls, then, true]));
    assert_eq!(back["verdict"], found["verdict"]);
}

#[track_caller]
fn changes(base: &str, variant: &str, expected: &[&str]) {
    let line = |one: &Value| {
        let [kind, before, after] = ["kind", "before", "after"].map(|key| one[key].as_str().unwrap_or("-"));
        format!("{kind}: {before} => {after}")
    };
    assert_eq!(report(base, variant, 1)["changes"].as_array().unwrap().iter().map(line).collect::<Vec<_>>(), expected);
}

#[test]
fn only_the_meaning_of_a_rule_counts() {
    changes("let a = 2; cell 3, 5: back a", "cell 5 { BACK b } # why\nlet b = 1 + 1; cell 3: back 2; chain on", &[]);
    changes("cell 3..6: back 1", "extends \"a.snl\"; clear 4", &["cell: cell 4: back 1 => -"]);
    changes("snake 9 -> 2, 8 -> 1", "snake 8 -> 1; cell 9: goto 2", &["cell: snake 9 -> 2 => cell 9: goto 2"]);
    changes(
        "",
        "cell 2..8 step 3 \"Mud\" {BACK 1}",
        &[r#"cell: - => cell 2..8 step 3 "Mud" { back 1 }"#, r#"label: - => label 2, 5, 8 "Mud""#],
    );
    changes("rounds 3", "finish all", &["setting: finish first => finish all", "setting: rounds 3 => -"]);
    changes("", "board 13", &["setting: board 12 => board 13"]);
    changes(
        "let n = 1; cell 4: back n",
        "extends \"a.snl\"; let n = 2",
        &["constant: let n = 1 => let n = 2", "cell: cell 4: back n => cell 4: back n"],
    );
    changes(
        "effect bite: back 1; cell 4: bite; counter c 0..2; forbid move if c == 1",
        "effect bite: back 2; cell 4: bite; counter c 0..3",
        &[
            "effect: effect bite: back 1 => effect bite: back 2",
            "counter: counter c 0..2 => counter c 0..3",
            "move_rule: forbid move if c == 1 => -",
        ],
    );
}

#[test]
fn what_is_only_shown_is_listed_and_plays_alike() {
    let shown = r#"label 3, 4 "Pond"; note "Be kind"; message win "Hooray"; picture 2 "🐸""#;
    changes(
        "",
        shown,
        &[
            r#"label: - => label 3, 4 "Pond""#,
            r#"note: - => note "Be kind""#,
            r#"message: - => message win "Hooray""#,
            r#"picture: - => picture 2 "🐸""#,
        ],
    );
    alike("extends ludo", &format!("extends ludo; {shown}"), 4);
}

#[test]
fn other_rules_can_play_alike() {
    alike("board 2000; snake 1990 -> 4", "board 2000; cell 1990: back 1986", 6);
    alike("collision send home", "on collision: with occupants: goto start", 2);
    alike("cell 3: forward 2", "cell 3: extra move 2", 2);
    alike("cell 9: back 2d2", "cell 9: back d2 + d2; spinner 1..6", 2);
    let quiz = |name: &str| {
        format!("cell 2..8: if ask {name} {{ roll again }}; deck {name} {{ {} }}", "card \"?\"; ".repeat(60))
    };
    alike(&quiz("sums"), &quiz("verbs"), 2);
}

#[test]
fn pieces_ranks_turns_and_counters_tell_games_apart() {
    apart("", "pieces 2", 1, &[], "seat 1 is on 0 and 0");
    apart("", "cell 2: skip 1", 2, &[2, 1], "seat 2 rolls next");
    apart("board 3", "board 3; finish all", 3, &[3], "seat 2 rolls next");
    apart("rounds 1", "rounds 2", 2, &[1, 1], "seat 1 has no rank");
    apart("", "cell 2: if seat == 3 { back 1 }", 3, &[1, 1, 2], "seat 3 is on 1");
    alike("", "cell 2: skip 1", 1);
    // Neither game reads the counter, and it differs only where one of them stops counting.
    let tally = |most| format!("dice d2; counter c 0..{most}; cell 2 {{ c += 1; goto 0 }}");
    apart(&tally(2), &tally(3), 1, &[2, 2, 2], "`c` is 3 for seat 1");
}

#[test]
fn dice_tell_games_apart() {
    apart("", "dice d4", 1, &[5], "the die has no 5");
    apart("", "dice d[1, 2, 3, 4, 5, 6, 6]", 1, &[1], "the face 1 had a chance of 1 in 7");
    apart("dice 2d3", "dice 2d3; on roll 2+2: forward 1", 1, &[2, 2], "seat 1 is on 1");
    // The first throw of each value would not show it.
    apart("cell 1: forward 2d2 max", "cell 1: forward 0 * d2 + d2", 1, &[1, 2, 1], "seat 1 is on 2");
}

#[test]
fn cards_tell_games_apart() {
    let deck = |how: &str, last: &str| {
        format!("dice d2; cell 1..9: draw luck; deck luck {how} {{ card \"A\"; card \"B\"{last} }}")
    };
    apart(&deck("", ""), &deck("", ": forward 1 quietly"), 1, &[1, 2], "seat 1 is on 2");
    apart(&deck("put back", ""), &deck("", ""), 1, &[1, 1, 1, 1], "the deck has no card 1 left");
    apart(&deck("put back", ""), &deck("put back", " x 2"), 1, &[1, 1], "card 1 had a chance of 1 in 3");
    // One game puts the card back with the move.
    let undoing =
        |undo: &str| format!("dice d2; cell 1 {{ draw luck; {undo} }}; deck luck {{ card \"A\"; card \"B\" }}");
    apart(&undoing("cancel move"), &undoing("goto 0"), 1, &[1, 1, 1, 1], "the deck has no card 1 left");
}

#[test]
fn answers_and_choices_tell_games_apart() {
    let menu = |more: &str| format!("cell 2: choose \"?\" {{ \"Stay\" {{}}; \"Go\": forward 1{more} }}");
    apart(&menu("; \"Wait\" {}"), &menu(""), 1, &[2], "3 cannot be chosen");
    apart("", "cell 2: if ask \"?\" {}", 1, &[2], "the roll needs one more answer");
    apart("cell 2: if ask \"?\" 0% { back 1 }", "cell 2: if ask \"?\" 0% {}", 1, &[2], "seat 1 is on 2");
    apart(
        "cell 2: if ask \"?\" { back 1 }",
        "cell 2: if ask \"?\" 70% { back 1 }",
        1,
        &[2],
        "a yes had a chance of 70%",
    );
}

#[test]
fn handlers_in_another_order_are_no_change_but_are_played() {
    let (double, add) = ("on roll: steps = steps * 2", "on roll 1..6: steps += 1");
    let told = run(&both(&format!("{double}; {add}"), &format!("{add}; {double}")), "diff a.snl b.snl --exit-code");
    assert!(told.status == 1 && told.stdout.contains("No rule has changed, but for their order."), "{told:?}");
}

#[test]
fn a_fault_parts_the_games_and_takes_the_place_of_the_figures() {
    let found = report("", "cell 3: forward 1; cell 4: back 1", 1);
    assert_eq!(json!([found["then"][1], found["minutes"][1]]), json!(["the roll meets a fault", null]));
    assert!(found["minutes"][0].is_f64() && found["notes"][0].as_str().unwrap().starts_with("b.snl has a fault"));
}

#[test]
fn wrong_usage_says_what_to_do() {
    let folder = both("", "players 1..2");
    assert!(run(&folder, "diff a.snl").fails(2).contains("a.snl extends no other game"));
    assert!(run(&folder, "diff a.snl b.snl --players 3").fails(2).contains("b.snl: this game is for 1 to 2 players"));
    assert!(folder.snl_with_input(&["diff", "-", "-"], "board 9").fails(2).contains("only one of the two"));
}

#[test]
fn an_imported_board_has_its_own_places() {
    let folder = both("snake 9 -> 2", "");
    folder.write("b.json", "{\"size\": 12,\n\"snakes\": {\"9\": 3}}");
    let change = &run(&folder, "diff a.snl b.json --format json").json()["changes"][0];
    assert_eq!(json!([change["after"], change["file"], change["line"]]), json!(["snake 9 -> 3", "b.json", 2]));
}

#[test]
fn a_chain_has_three_formats() {
    let folder = Folder::with_game("board 2; dice d2; counter tally 0..9; cell 1 { tally += 1; skip 1 }");
    let written = |name: &str| {
        run(&folder, &format!("analyze game.snl --players 1 --chain {name}")).ok();
        folder.read(name)
    };
    insta::assert_snapshot!(["c.csv", "c.mtx", "c.DOT"].map(written).join("\n"));
}

#[test]
fn a_chain_that_is_refused_leaves_the_file_as_it_was() {
    let folder = Folder::with_game("board 3000; deck quiz from \"quiz.csv\"; cell 2: if ask quiz {}");
    folder.write("quiz.csv", "Sky?,blue\n").write("old.dot", "kept");
    assert!(run(&folder, "analyze game.snl --players 1 --chain old.dot").fails(1).contains("2,000 states"));
    assert!(run(&folder, "analyze game.snl --chain quiz.csv").fails(2).contains("is part of the game"));
    assert!(run(&folder, "analyze classic --players 8 --chain new.csv").fails(1).contains("seat fewer"));
    assert!(run(&folder, "analyze classic --chain new.txt").fails(2).contains(".csv, .mtx or .dot"));
    assert_eq!([folder.read("old.dot"), folder.read("quiz.csv")], ["kept", "Sky?,blue\n"]);
    assert!(!folder.path("new.csv").exists());
}
