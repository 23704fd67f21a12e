//! What the whole-game checks prove, and the limits of the language.

use snl::{Error, Game, Script, Source};

/// The codes that compiling and checking give, in order.
fn codes(rules: &str) -> Vec<&'static str> {
    let diagnostics = match Game::parse(rules) {
        Ok(game) => game.check().diagnostics,
        Err(Error::Rules(diagnostics)) => *diagnostics,
        Err(other) => panic!("{other}"),
    };
    diagnostics.iter().map(|diagnostic| &diagnostic.code()["snl::".len()..]).collect()
}

#[track_caller]
fn check(rules: &str, expected: &[&str]) {
    assert_eq!(codes(rules), expected);
}

/// The rules are within a limit for `limit`, and past it for one more.
#[track_caller]
fn is_limited_to(limit: usize, rules: impl Fn(usize) -> String) {
    Game::parse(&rules(limit)).unwrap().play(Script::new([2])).map(drop).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(codes(&rules(limit + 1)), ["limit_exceeded"]);
}

#[test]
fn loops_that_end_are_no_cycles() {
    check("board 50; ladder 7 -> 12; cell 12: back 5 quietly", &[]);
    check("board 50; chain off; ladder 7 -> 12; snake 12 -> 7", &[]);
    check("board 50; counter bites 0..2; ladder 7 -> 12; cell 12: if bites < 2 { bites += 1; back 5 }", &[]);
    check("board 20; cell 5: if roll != 3 { forward 6 / (roll - 3) quietly }", &[]);
}

#[test]
fn a_jump_cycle_is_found_even_out_of_reach() {
    check("board 50; dice d[2, 4]; ladder 7 -> 13, 3 -> 7; snake 13 -> 7", &["jump_cycle"]);
    check("board 50; dice d[2, 4]; ladder 7 -> 13; cell 13: back 6", &["unreachable_cell", "unreachable_cell"]);
}

#[test]
fn lints_describe_the_whole_table() {
    check("board 20; players 2; cell 3: hold until relieved", &[]);
    check("board 20; cell 3: hold until relieved", &["stalemate"]);
    check("board 20; players 2; cell 3: if seat == 1 { eliminate }", &[]);
    check("board 20; players 3; cell 3: eliminate", &["stalemate"]);
    check("board 12; players 2; dice 2d6; on land at 11: if seat == 2 { back 5 }", &[]);
    check("board 12; players 2; dice 2d6; on land at 11: if seat == 3 { back 5 }", &["dead_end"]);
    check("board 12; players 3; finish all; dice 2d6; on land at 11: if seat == 2 { back 5 }", &["dead_end"]);
    check("board 9; players 2; on roll at 3 { if seat == 1 { stay; roll again } }", &["dead_end"]);
    let hogged = "board 10; players 3; on roll: if seat == 3 { roll again; stay }";
    check(hogged, &["dead_end"]);
    check(&format!("{hogged}; allow unreachable_goal"), &[]);
    check("board 10; on roll { roll again; stay }", &["unreachable_goal"]);
    check("board 20; cell 3: goto 5 / (seat - 2) quietly", &["arithmetic"]);
    check("board 9; players 1000; dice d[2, 4]", &["unreachable_goal"]);
    check("board 9; players 1000; cell 4: back 1 / (roll - 1) quietly", &["arithmetic"]);
}

#[test]
fn a_fault_that_needs_a_counter_is_found_though_no_rule_tests_it() {
    let race = "board 4; dice d2; on roll: a += 1; counter a 0..9; counter b 0..9";
    check(&format!("{race}; on roll 1: b = a / 2"), &[]);
    check(&format!("{race}; on roll 1: b = 1 / (a - 7)"), &["arithmetic"]);
    check(&format!("{race}; on roll 1: b = a * 1400000000 * 1000000000"), &["arithmetic"]);
    check(&format!("{race}; effect add(n): b = n * n; on roll 1: add(a * 500000000)"), &["arithmetic"]);
}

#[test]
fn faults_of_constants() {
    for (rules, expected) in [
        ("let a = b + 1; let b = a; let c = a; cell c: back b", "recursive_effect"),
        ("let a = 1 / 0; cell a: goto a; counter c a..a; cell 2: c += 1; ladder a -> a; dice d[a, a]", "arithmetic"),
        ("let a = -(-9223372036854775807 - 1); cell 2: back a", "arithmetic"),
        ("let a = 1 < 2; goal a", "type_mismatch"),
        ("let a = choose \"Q\" 1..2; players a", "type_mismatch"),
        ("let a = players; start a", "unknown_name"),
        ("let a = 1; cell 2: a += 1", "unknown_name"),
        ("effect e(n): forward d[1, n]; cell 2: e(2)", "unknown_name"),
        ("on roll 6 \"{roll}\": stay", "unknown_name"),
        ("let a = 1; effect A: stay; cell 2: a", "duplicate_name"),
        ("let a = 31; cell 2: goto a", "out_of_range"),
        ("let a = 101; cell 2: if ask \"Q\" a% { stay }", "out_of_range"),
        ("let a = 1; label 2 \"{a}\"", "unused"),
        ("let a = 3; dice 2d6; on roll a+6: stay", "syntax"),
        ("let a = 3; test \"t\" { rolls a }", "syntax"),
        ("spinner -1..3", "out_of_range"),
        ("spinner 1..6; dice d6", "duplicate_setting"),
    ] {
        assert_eq!(codes(&format!("board 30; {rules}")), [expected], "{rules}");
    }
    for word in ["at", "times", "any", "doubles", "step", "X", "d"] {
        check(&format!("board 30; let {word} = 1"), &["syntax"]);
        check(&format!("board 30; cell 2 {{ let {word} = 1; back {word} }}"), &[]);
    }
    check(
        "board 30; let a = 1; let b = 2; let c = 3; note \"{a}\"; on roll 1 \"{b}\" {}; test \"t\" { player A at c }",
        &[],
    );
}

#[test]
fn a_chain_of_constants_may_be_of_any_length() {
    let chain = |last: &str| {
        let links: String =
            (0..20_000).map(|link| format!("let c{link} = c{0} + 1 + c{0} - c{0}\n", link + 1)).collect();
        format!("board c0\n{links}let c20000 = {last}")
    };
    assert_eq!(Game::parse(&chain("2")).unwrap().play(Script::new([1])).unwrap().to_string().lines().count(), 1);
    assert!(codes(&chain("c0")).iter().all(|&code| code == "recursive_effect"));
    check(&format!("board n; let n = 9{}", " + n0".repeat(1000)).replace("; ", "; let n0 = 0; "), &[]);
}

#[test]
fn what_is_out_of_place_is_told_once() {
    let pick = r#"choose "Q" { "A": back 1; "B": back 2 }"#;
    for rules in [
        format!("cell 1: with others: {pick}"),
        format!("effect inner: {pick}; effect outer: inner; cell 1: with last: outer"),
        r#"cell 1: with leader: back choose "Q" 1..2"#.into(),
        r#"cell 1: choose "Q" { "A" if ask "Sure?" {} }"#.into(),
        r#"cell 1: choose "Q" { "A" if (choose "R" 1..2) == 1 {} }"#.into(),
        "on roll: throw d4".into(),
        "effect inner: throw d4; effect outer: inner; before roll: outer; on snake: outer".into(),
        "before roll: with others { back roll }".into(),
        "before roll: steps += 1".into(),
        "before roll: if die(1) > 1 {}".into(),
        "effect tell: say \"{roll}\"; before roll: tell".into(),
        r#"before roll: choose "Q" { "A": throw d4; "B": end turn }"#.into(),
    ] {
        assert_eq!(codes(&format!("board 30; {rules}")), ["misplaced_action"], "{rules}");
    }
    check(
        r#"board 9; counter c 0..2; before roll: if ask "Q" { let n = d2; c = choose "R" 1..n; say "{c} {from}" }"#,
        &[],
    );
    check(r#"board 9; cell 1: choose "Q" { "A" if roll > 0: forward d2; "B": with others: back 1 }"#, &[]);
}

#[test]
fn choices_and_spinners_are_limited() {
    is_limited_to(1000, |count| format!("board 9; cell 1: choose \"Q\" {{ {} }}", "\"A\" {}; ".repeat(count)));
    is_limited_to(1000, |count| format!("board 9; let n = {count}; cell 1: back choose \"Q\" (1 - n)..0"));
    is_limited_to(10_000, |count| format!("board 9; spinner 1..{count}"));
    is_limited_to(64, |depth| {
        format!("board 9; cell 2: {}stay{}", "choose \"Q\" { \"A\": ".repeat(depth), " }".repeat(depth))
    });
    check(r#"board 9; cell 2: back choose "Q" 0..(position * 500) quietly"#, &["limit_exceeded"]);
}

#[test]
fn lints_follow_choices() {
    let cancels =
        r#"board 9; cell 2 { choose "Q" { "A" if roll > 1: cancel move; "B" CONDITION: cancel turn }; back 1 }"#;
    check(&cancels.replace("CONDITION", ""), &["unreachable_action"]);
    check(&cancels.replace("CONDITION", "if roll > 5"), &[]);
    check(r#"board 9; cell 2: choose "Q" { "A" { cancel move; back 1 }; "B" {} }"#, &["unreachable_action"]);
    for (picks, pattern, is_possible) in [
        ("effect big: throw d8; before roll: if position > 2 { big }", "8", true),
        ("before roll: if position > 2 { throw d4 }", "6", true),
        ("before roll: throw d4", "6", false),
        (r#"before roll: choose "Q" { "A": throw d4; "B": throw d2 }"#, "6", false),
        ("before roll at 3: throw d8", "8 at 3", true),
        ("before roll at 3: throw d8", "8 at 4", false),
        ("before roll: throw d8; before roll at 3: throw d4", "8 at 3", false),
        ("spinner 1..4", "doubles", false),
    ] {
        let expected: &[&str] = if is_possible { &[] } else { &["impossible_roll"] };
        assert_eq!(codes(&format!("board 20; {picks}; on roll {pattern}: say \"hi\"")), expected, "{picks}");
    }
}

#[test]
fn each_trouble_is_told_once() {
    check("board 11; dice d[2, 4]; players 1..2; collision swap", &["unreachable_goal"]);
    check("board 12; dice 2d6; collision swap", &["dead_end"]);
    check("board 20; cell 3..4: eliminate; collision swap", &["stalemate"]);
    check("board 20; on land: back 1 / (position - position); collision swap", &["arithmetic"]);
    check("board 20; ladder 2 -> 9, 3 -> 9; cell 9: goto 2", &["effect_cycle"]);
    check("board 20; ladder 2 -> 9; cell 9: goto 2; cell 4: goto 5; cell 5: goto 4", &["effect_cycle", "effect_cycle"]);
    check("board 20; cell 2: goto 4 + d[0, 1]; cell 4, 5: goto 2", &["effect_cycle", "effect_cycle"]);
}

#[test]
fn cells_behind_another_fault_are_not_called_unreachable() {
    let walled = "board 20; dice d2; snake 3 -> 1, 4 -> 1, 9 -> 1";
    check(walled, &["unreachable_goal"]);
    check(&format!("{walled}; allow unreachable_goal"), &["unreachable_cell"]);
    check("board 20; dice d2; cell 3..4: back 1 / (roll - roll); snake 9 -> 1", &["arithmetic"]);
}

#[test]
fn only_what_was_proved_is_reported() {
    check("board 20; dice d[2, 4]; snake 9 -> 2; collision send home", &[]);
    check("board 20; dice d[2, 4]; snake 9 -> 2; collision send home; players 1..2", &["unreachable_cell"]);
    check("board 20; dice d[2, 4]; snake 9 -> 2; cell 4: if seat == 3 { goto 9 }", &[]);
    check("board 20; dice d[2, 4]; snake 9 -> 2; cell 4: if ask \"?\" 0% { goto 9 }", &[]);
    check("board 20; dice d[2, 4]; cell 8..9: skip 1", &[]);
}

#[test]
fn actions_after_a_cancel() {
    let dead = ["unreachable_action"];
    check("board 20; cell 3 { cancel move; back 1; skip 1 }", &dead);
    check("board 20; cell 3: if roll > 1 { cancel turn; skip 1 }", &dead);
    check("board 20; effect a: b; effect b: cancel move; cell 3 { a; skip 1 }", &dead);
    check("board 20; effect a { cancel move; skip 1 }; cell 3: a; cell 4: a", &dead);
    check(
        "board 20; cell 3 { if roll > 2 { cancel move } else if roll > 1 { cancel turn } else { cancel move }; skip 1 }",
        &dead,
    );
    check("board 20; on land at 3: cancel move; on land at 3: skip 1", &dead);
    check("board 20; on roll 6: cancel move; on roll 6 at 3: skip 1", &dead);
    check("board 20; on roll 6 at 3: cancel move; on roll 6: skip 1", &[]);
    check("board 20; on roll 6: skip 1; on roll 6: cancel move", &[]);
    check("board 20; cell 3 { if roll > 1 { cancel move }; skip 1 }", &[]);
    check("board 20; cell 3 { if roll > 1 { cancel move } else { back 1 }; skip 1 }", &[]);
    check("board 20; cell 3 { stay; end turn; say \"told\" }", &[]);
    check("board 20; allow unreachable_action; cell 3 { cancel move; skip 1 }", &[]);
    let warned = "board 20; cell 3 { cancel move; skip 1 }";
    assert!(Game::parse(warned).unwrap().play(Script::new([3, 4])).is_ok());
    assert!(Game::parse(&format!("{warned}; deny unreachable_action")).is_err());
}

#[test]
fn impossible_rolls() {
    check("board 20; on roll 5..9: roll again", &[]);
    check("board 20; on roll 3..3: roll again; on roll 4..3: stay", &["out_of_range"]);
    check("board 20; on roll 5..2: stay", &["out_of_range"]);
    check("board 20; on roll 3..3: roll again", &[]);
    check("board 20; dice d20 at 3; on roll 7: skip 1", &[]);
    check("board 20; dice d20 at 3; on roll 7 at 4: skip 1", &["impossible_roll"]);
    check("board 20; overshoot win; dice 3d6; on roll 3+6: skip 1", &["impossible_roll"]);
    check(
        "board 20; overshoot win; dice d4 and d6; on roll 6+3, 5+5: skip 1; on roll any 7: skip 1",
        &["impossible_roll"],
    );
    check("board 20; on roll 5: roll again; on roll 6 times 2: skip 1", &["impossible_roll"]);
    check("board 20; cell 6: roll again; on roll 6 times 2: skip 1", &[]);
    check("board 20; on throw 5: roll again; on throw 6 times 2: end turn", &["impossible_roll"]);
    check("board 20; on throw 6: roll again; on throw 6 times 3 { stay; end turn }", &[]);
    check("board 20; on roll 7 times 2: skip 1", &["impossible_roll"]);
}

#[test]
fn cells_at_the_edges_of_the_board() {
    check("board 1", &["out_of_range"]);
    check("board 9; cell 0: skip 1", &["out_of_range"]);
    check("board 9; label 0 \"Home\"; dice d4 at 0; on land at 1..5 step 1: stay", &[]);
    check("board 9; on land at 1..5 step 0: stay", &["out_of_range"]);
}

#[test]
fn a_jump_that_was_cleared_is_not_replaced() {
    check("extends classic; cell 80: skip 1", &["replaced_jump"]);
    check("extends classic; cell 80: skip 1; clear 80", &[]);
    check("extends classic; ladder 80 -> 99", &[]);
}

#[test]
fn only_the_mover_can_take_some_actions() {
    for action in [
        "with last: back 1",
        "swap with last",
        "roll again",
        "end turn",
        "stay",
        "cancel move",
        "cancel turn",
        "steps += 1",
    ] {
        check(&format!("board 9; cell 2: with others {{ {action} }}"), &["misplaced_action"]);
        check(&format!("board 9; effect e {{ {action} }}; cell 2: with others: e"), &["misplaced_action"]);
    }
}

#[test]
fn a_let_lasts_to_the_end_of_its_block() {
    check("board 9; cell 2 { let a = 1; if a > 0 { let a = 2 }; let a = 3 }", &["duplicate_name"]);
    check("board 9; cell 2 { if roll > 1 { let a = 1 }; skip a }", &["unknown_name"]);
    check("board 9; cell 2 { if roll > 1 { let a = 1 } else { let a = 2 }; let a = 3 }", &[]);
}

#[test]
fn each_setting_is_given_once() {
    let settings = [
        "game \"A\"",
        "extends classic",
        "layout spiral",
        "start 1",
        "goal 99",
        "players 2",
        "names \"A\"",
        "dice d6",
        "overshoot win",
        "chain on",
        "enter on 6",
        "collision swap",
        "finish all",
    ];
    settings.iter().for_each(|twice| check(&format!("board 100; {twice}; {twice}"), &["duplicate_setting"]));
}

#[test]
fn lint_levels() {
    let has_errors =
        |level: &str| Game::parse(&format!("board 12; dice 2d6; {level}")).unwrap().check().diagnostics.has_errors();
    assert_eq!(["", "warn dead_end", "allow dead_end"].map(has_errors), [true, false, false]);
    check("board 12; dice 2d6; allow dead_end", &[]);
    check("board 12; effect e: stay; deny unused", &["unused"]);
}

#[test]
fn a_broken_statement_causes_no_other_fault() {
    check("board: 100; ladder 3 -> 90", &["syntax"]);
    check("board 100; effect mine: skip +; cell 4: mine", &["syntax"]);
    check("board 100; counter key 0 - 1; cell 4: key = 1", &["syntax"]);
    check("board 100; chain: off; ladder 3 -> 9; snake 9 -> 3", &["syntax"]);
    check("board 100; goal = 68; snake 100 -> 3", &["syntax"]);
    check("extend classic; cell 4: goose", &["syntax"]);
    check("board 9; counter a 0..1; effect a: stay; cell 2: a", &["duplicate_name"]);
    check("extends classic; clear 16 47; cell 16: skip 1", &["syntax"]);
    check("extends goose; board 55; clear 56 63", &["syntax"]);
    check("board 1; ladder 3 -> 9", &["out_of_range"]);
}

#[test]
fn words_that_are_not_reserved_can_be_names() {
    check(
        "board 9; counter turns 0..1; counter d 0..1; effect label(cell): skip cell turns\ncell 2 {\nturns = d\nlabel(turns)\n}",
        &[],
    );
}

#[test]
fn many_dice_are_explored_by_their_sum() {
    let verdict =
        Game::parse("board 200; dice 16d6; overshoot win; on roll doubles, any 6: roll again").unwrap().check();
    assert!(verdict.diagnostics.is_empty() && verdict.unproved.is_empty(), "{verdict:?}");
}

#[test]
fn limits_on_sizes() {
    is_limited_to(1_000_000, |cells| format!("board {cells}"));
    is_limited_to(16, |dice| format!("board 9; dice {dice}d6"));
    is_limited_to(10_000, |faces| format!("board 9; dice d{faces}"));
    is_limited_to(1000, |players| format!("board 9; players {players}"));
    is_limited_to(256, |counters| {
        (0..counters).map(|n| format!("counter c{n} 0..1\n")).collect::<String>() + "board 9"
    });
    check(&"x;".repeat(1_200_001), &["limit_exceeded"]);
    check(&format!("board 9; clear 1{}", ",1".repeat(2_500_000)), &["limit_exceeded"]);
    check(&format!("board 9\n#{}", " ".repeat(32 << 20)), &["limit_exceeded"]);
    check(&format!("board 1000000\n{}", "on land at 1..999999 step 2: stay\n".repeat(30)), &["limit_exceeded"]);
}

#[test]
fn limits_on_nesting() {
    is_limited_to(64, |depth| format!("board 9; cell 2: back {}1{}", "(".repeat(depth), ")".repeat(depth)));
    is_limited_to(64, |depth| {
        format!("board 9; cell 2 {{ {} stay {}", "if roll > 1 {".repeat(depth - 1), "}".repeat(depth))
    });
    let calls = |depth: usize, body: &dyn Fn(String) -> String| {
        let effects = (1..depth).map(|n| format!("effect e{n} {{ {} }}\n", body(format!("e{}", n - 1))));
        format!("board 9; effect e0: stay; cell 2: e{}\n{}", depth - 1, effects.collect::<String>())
    };
    is_limited_to(64, |depth| calls(depth, &|call| call));
    // The cell's block, 50 effects of five levels and the innermost effect make 252.
    let deep = calls(51, &|call| format!("{} {call} }}}}}}}}", "if roll > 1 {".repeat(4)));
    is_limited_to(4, |more| {
        deep.replace("cell 2: e50", &format!("cell 2: {} e50 {}", "if roll > 1 {".repeat(more), "}".repeat(more)))
    });
    check(
        &deep.replace("effect e0: stay", &format!("effect e0: {}{}", "if roll > 1 {".repeat(9), "}".repeat(9))),
        &["limit_exceeded"],
    );
    check(&calls(20_000, &|call| call), &["limit_exceeded"]);
    check(&format!("board 9; cell 2: {}stay", "with last: ".repeat(10_000)), &["limit_exceeded"]);
}

#[test]
fn limits_on_bases() {
    struct Chain;
    impl snl::Loader for Chain {
        fn load(&self, _: &str, path: &str) -> std::io::Result<Source> {
            let text = path
                .parse::<u32>()
                .unwrap()
                .checked_sub(1)
                .map_or("board 9".into(), |next| format!("extends \"{next}\""));
            Ok(Source::new(path, text))
        }
    }
    let compile = |bases: u32| Game::compile(Source::new("top", format!("extends \"{}\"", bases - 1)), &Chain);
    compile(64).unwrap();
    assert!(compile(65).unwrap_err().to_string().contains("limit_exceeded"));
}

#[test]
fn limits_on_expressions_and_bodies() {
    for (first, more, last) in [("0", " + 0", ""), ("0", " mod 1", ""), ("", "- ", "roll")] {
        is_limited_to(1000, |operators| {
            format!("board 9; cell 2: back {first}{}{last} quietly", more.repeat(operators))
        });
    }
    is_limited_to(999, |nots| format!("board 9; cell 2: if {}roll > 1 {{}}", "not ".repeat(nots)));
    let deepest = format!("board 9; cell 2: back 0{}", " + 0".repeat(1000));
    assert_eq!(snl::format(&deepest).unwrap().matches('+').count(), 1000);
    let thousand = "stay;".repeat(1000);
    is_limited_to(0, |more| {
        format!("board 9; effect e {{ {thousand} }}; cell 2 {{ {}{} }}", "e;".repeat(100), "stay;".repeat(more))
    });
    let doubling: String = (1..60).map(|n| format!("effect e{n} {{ e{0}; e{0} }}\n", n - 1)).collect();
    check(&format!("board 9; effect e0 {{}}; cell 2: e59\n{doubling}"), &["limit_exceeded"]);
}

#[test]
fn faults_of_pieces_cards_and_rounds() {
    let luck = r#"cell 2: draw luck; deck luck"#;
    for (rules, expected) in [
        ("pieces 17".into(), "out_of_range"),
        ("pieces 0".into(), "out_of_range"),
        ("rounds 10001".into(), "out_of_range"),
        ("pieces 2; cell 2: hold until relieved".into(), "needs_one_piece"),
        ("pieces 2; cell 2: goto origin".into(), "needs_one_piece"),
        ("forbid move if d6 == 1".into(), "misplaced_action"),
        ("forbid move if roll".into(), "type_mismatch"),
        ("forbid move if position == 5".into(), "dead_end"),
        ("cell 2: back round".into(), "unknown_name"),
        ("colour 2 red; colour 2 blue".into(), "duplicate_cell"),
        ("colour 2 mauve".into(), "unknown_name"),
        ("cell 2: draw luck".into(), "unknown_name"),
        (r#"deck luck { card "A" }"#.into(), "unused"),
        (r#"deck d { card "A" }"#.into(), "syntax"),
        (r#"cell 2: if ask "Q" answer d6 { stay }"#.into(), "misplaced_action"),
        (r#"cell 2: if ask luck { stay }; deck luck { card "A": back 1 }"#.into(), "misplaced_action"),
        (r#"cell 2: with others: draw luck; deck luck { card "A": roll again }"#.into(), "misplaced_action"),
        (format!(r#"{luck} {{ card "A" x 0 }}"#), "out_of_range"),
        (format!(r#"{luck} {{ card "A" x 10001 }}"#), "limit_exceeded"),
        (format!(r#"{luck} {{ card "A": again_ }}; effect again_: draw luck"#), "recursive_effect"),
        (format!(r#"{luck} {{ card "A": forward 1; card "B" }}; cell 3: back 1"#), "effect_cycle"),
        (format!(r#"{luck} {{ card "A" }}; counter luck 0..1"#), "duplicate_name"),
    ] {
        let rules: String = rules;
        assert_eq!(codes(&format!("board 12; {rules}")), [expected], "{rules}");
    }
}

#[test]
fn a_limit_on_rounds_ends_all_but_an_endless_turn() {
    check("board 12; dice 2d6; rounds 5", &[]);
    check("board 9; dice d[2, 4]; rounds 5", &[]);
    check("board 9; rounds 5; on roll at 3 { stay; roll again }", &["dead_end"]);
    check("board 9; finish round; cell 3: goto 5 / (seat - 2) quietly", &["arithmetic"]);
}

#[test]
fn a_long_file_is_read_whole_wherever_its_mistakes_are() {
    let labels = |cells: std::ops::Range<u32>| cells.map(|cell| format!("label {cell} \"a\"\n")).collect::<String>();
    let file = |early, late| format!("board 12000\n{early}\n{}{late}\n{}", labels(1..9000), labels(9000..12000));
    let codes_of = |early, late| codes(&(file(early, late) + "let far = 12001; snake far -> 1"));
    assert_eq!(codes_of("", ""), ["out_of_range"]);
    assert_eq!(codes_of("snake 5 to 2", ""), ["syntax", "out_of_range"]);
    assert_eq!(codes_of("", "snake 5 to 2"), ["syntax", "out_of_range"]);
}
